//! Says where a new crate finds `ods-runtime`.

use std::path::Path;

use anyhow::{Context, Result};

/// The keys of the dependency that `--runtime` asks for, or else of the runtime that this program came with.
pub fn dependency(wanted: Option<&str>) -> Result<String> {
    match wanted {
        Some(url) if url.contains("://") => Ok(git(url)),
        Some(url) if url.starts_with("git@") => {
            Ok(git(&format!("ssh://{}", url.replacen(':', "/", 1))))
        }
        Some(path) => folder(Path::new(path))
            .with_context(|| format!("--runtime: there is no Cargo.toml in {path}")),
        None => Ok(installed_from_git()
            .or_else(checkout)
            .unwrap_or_else(|| key("version", env!("CARGO_PKG_VERSION")))),
    }
}

/// A JSON string is also a TOML string.
fn key(name: &str, value: &str) -> String {
    format!("{name} = {}", serde_json::Value::from(value))
}

/// `URL` or `URL#REV`.
fn git(url: &str) -> String {
    match url.rsplit_once('#') {
        Some((url, rev)) => format!("{}, {}", key("git", url), key("rev", rev)),
        None => key("git", url),
    }
}

/// The runtime's own folder, or the repository around it.
fn folder(folder: &Path) -> Option<String> {
    let candidates = [folder.join("ods-runtime"), folder.to_owned()];
    let found = candidates.into_iter().find(|candidate| candidate.join("Cargo.toml").is_file())?;
    Some(key("path", found.canonicalize().ok()?.to_str()?))
}

/// `cargo install` records the source of each program above the folder that it puts it in.
fn installed_from_git() -> Option<String> {
    let program = std::env::current_exe().ok()?.canonicalize().ok()?;
    let record = std::fs::read_to_string(program.parent()?.parent()?.join(".crates.toml")).ok()?;
    let start = concat!("\"", env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"), " (git+");
    let (source, _) =
        record.lines().find_map(|line| line.strip_prefix(start))?.rsplit_once(")\"")?;
    let (url, rev) = source.rsplit_once('#')?;
    // The query names the branch or the tag that was asked for.
    Some(git(&format!("{}#{rev}", url.split('?').next()?)))
}

/// The clone in which this program was built, if it is still there and is not a copy in cargo's cache.
fn checkout() -> Option<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent()?;
    let is_clone = root.join("Cargo.toml").is_file() && !root.join(".cargo-ok").exists();
    is_clone.then(|| folder(&root.join("ods-runtime"))).flatten()
}
