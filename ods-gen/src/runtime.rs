//! Says where a new crate finds `ods-runtime`.

use std::path::Path;

use anyhow::{Context, Result};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A dependency on the runtime.
pub struct Dependency {
    /// What says where it is, in Cargo.toml.
    pub keys: String,
    /// Its source as Cargo.lock spells it, if cargo has that commit already.
    locked: Option<String>,
    /// Whether `ods-dialects` is to be had from the same place.
    pub has_dialects: bool,
}

impl Dependency {
    /// The runtime that `--runtime` asks for, or else the one that this program came with.
    pub fn new(wanted: Option<&str>) -> Result<Dependency> {
        let keys = match wanted {
            Some(url) if url.contains("://") => git(url),
            Some(url) if url.starts_with("git@") => {
                git(&format!("ssh://{}", url.replacen(':', "/", 1)))
            }
            Some(path) => folder(Path::new(path))
                .with_context(|| format!("--runtime: there is no Cargo.toml in {path}"))?,
            None if let Some((url, rev)) = installed_from_git() => {
                let locked = Some(format!("git+{url}?rev={rev}#{rev}"));
                return Ok(Dependency {
                    keys: git(&format!("{url}#{rev}")),
                    locked,
                    has_dialects: true,
                });
            }
            None => checkout().unwrap_or_else(|| key("version", VERSION)),
        };
        let has_dialects = beside(&keys, "ods-dialects").is_some();
        Ok(Dependency { keys, locked: None, has_dialects })
    }

    /// What says where the crate `name` is, if it is to be had from the same place.
    pub fn keys_of(&self, name: &str) -> Option<String> {
        beside(&self.keys, name)
    }

    /// The start of a Cargo.lock, which cargo completes. Without it, cargo asks the URL even for a commit that it has.
    pub fn lock_file(&self, package: &str, manifest: &str) -> Option<String> {
        let (package, source) = (key("name", package), key("source", self.locked.as_ref()?));
        let mut names = vec!["ods-dialects", "ods-filecheck", "ods-runtime"];
        names.retain(|name| manifest.contains(&format!("\n{name} =")));
        let entry =
            |name| format!("\n[[package]]\nname = \"{name}\"\nversion = \"{VERSION}\"\n{source}\n");
        let entries = String::from_iter(names.iter().map(entry));
        Some(format!(
            "version = 4\n\n[[package]]\n{package}\nversion = \"0.1.0\"\ndependencies = {names:?}\n{entries}"
        ))
    }
}

/// The keys of the crate `name` that comes with the runtime at `keys`. Beside a folder, it may be missing.
fn beside(keys: &str, name: &str) -> Option<String> {
    let Some(path) = keys.strip_prefix("path = ") else { return Some(keys.to_owned()) };
    let folder = Path::new(&serde_json::from_str::<String>(path).ok()?).with_file_name(name);
    folder.is_dir().then(|| key("path", &folder.to_string_lossy()))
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

/// The URL and the commit. `cargo install` records them above the folder that it puts the program in.
fn installed_from_git() -> Option<(String, String)> {
    let program = std::env::current_exe().ok()?.canonicalize().ok()?;
    let record = std::fs::read_to_string(program.parent()?.parent()?.join(".crates.toml")).ok()?;
    let start = concat!("\"", env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"), " (git+");
    let (source, _) =
        record.lines().find_map(|line| line.strip_prefix(start))?.rsplit_once(")\"")?;
    let (url, rev) = source.rsplit_once('#')?;
    // The query names the branch or the tag that was asked for.
    Some((url.split('?').next()?.to_owned(), rev.to_owned()))
}

/// The clone in which this program was built, if it is still there and is not a copy in cargo's cache.
fn checkout() -> Option<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent()?;
    let is_clone = root.join("Cargo.toml").is_file() && !root.join(".cargo-ok").exists();
    is_clone.then(|| folder(&root.join("ods-runtime"))).flatten()
}
