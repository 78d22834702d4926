//! `ods-gen new`.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::import::Imported;

/// Makes a crate in `folder`, around an imported dialect or else a small one to start from.
pub fn run(folder: &Path, imported: Option<&Imported>, runtime: Option<&str>) -> Result<()> {
    let names = Names::of(folder)?;
    let dialect_struct = imported.map_or_else(
        || format!("{}Dialect", names.dialect.to_upper_camel_case()),
        |imported| imported.dialect.clone(),
    );
    let program = format!("{}-opt", names.stem);
    let fill = |template: &str| {
        let values = [
            ("@PACKAGE@", &names.package),
            ("@LIBRARY@", &names.package.replace('-', "_")),
            ("@PROGRAM@", &program),
            ("@DIALECT@", &names.dialect),
            ("@STRUCT@", &dialect_struct),
        ];
        values.iter().fold(template.to_owned(), |text, (key, value)| text.replace(key, value))
    };
    let mut files = vec![
        (
            "Cargo.toml",
            fill(include_str!("../templates/Cargo.toml.in"))
                .replace("@RUNTIME@", &dependency(runtime)?),
        ),
        ("src/main.rs", fill(include_str!("../templates/main.rs.in"))),
        ("tests/text.rs", fill(include_str!("../templates/tests.rs.in"))),
    ];
    match imported {
        Some(imported) => files.extend([
            ("src/lib.rs", imported.rust.clone()),
            ("sample.mlir", imported.sample.clone()),
            ("PORTING.md", imported.report.markdown()),
        ]),
        None => files.extend([
            ("src/lib.rs", fill(include_str!("../templates/starter.rs.in"))),
            ("sample.mlir", fill(include_str!("../templates/starter.mlir"))),
        ]),
    }
    if folder.join(".gitignore").symlink_metadata().is_err() {
        files.push((".gitignore", "/target\n".to_owned()));
    }
    write_all(folder, &files)?;

    if let Some(imported) = imported {
        eprintln!("{} PORTING.md has the list.", imported.report.summary());
    }
    eprintln!("Made {}. In it, try `cargo run -- sample.mlir` and `cargo test`.", folder.display());
    Ok(())
}

/// Writes every file, or none if one of them is there already.
fn write_all(folder: &Path, files: &[(&str, String)]) -> Result<()> {
    let taken: Vec<_> = files
        .iter()
        .map(|(name, _)| *name)
        .filter(|name| folder.join(name).symlink_metadata().is_ok())
        .collect();
    if !taken.is_empty() {
        bail!(
            "{} already has {}, so nothing was written; choose another folder",
            folder.display(),
            taken.join(", ")
        );
    }
    for parent in files
        .iter()
        .filter_map(|(name, _)| Path::new(name).parent())
        .map(|parent| folder.join(parent))
    {
        fs::create_dir_all(&parent)
            .with_context(|| format!("cannot make the folder {}", parent.display()))?;
    }
    for (name, text) in files {
        let path = folder.join(name);
        File::create_new(&path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// The names that follow from the folder's.
struct Names {
    stem: String,
    package: String,
    dialect: String,
}

impl Names {
    fn of(folder: &Path) -> Result<Names> {
        let full = folder
            .canonicalize()
            .or_else(|_| std::path::absolute(folder))
            .context("the folder needs a name")?;
        let name = full.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let words: Vec<_> = name
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty())
            .collect();
        let stem = match words.join("-") {
            stem if stem.starts_with(|c: char| c.is_ascii_alphabetic()) => stem,
            stem => format!("my-{stem}").trim_end_matches('-').to_owned(),
        };
        let library = stem.replace('-', "_");
        let is_taken = [
            "std",
            "core",
            "alloc",
            "test",
            "proc_macro",
            "gen",
            "ods_runtime",
            "ods_macros",
            "ods_codegen",
        ]
        .contains(&library.as_str());
        let package = if is_taken || syn::parse_str::<syn::Ident>(&library).is_err() {
            format!("{stem}-dialect")
        } else {
            stem.clone()
        };
        let dialect =
            if stem == "builtin" { "my_builtin".to_owned() } else { stem.to_snake_case() };
        Ok(Names { stem, package, dialect })
    }
}

/// The value of the `ods-runtime` line in Cargo.toml.
fn dependency(runtime: Option<&str>) -> Result<String> {
    // A JSON string is also a TOML string.
    let table = |key: &str, value: &str| format!("{key} = {}", serde_json::Value::from(value));
    let at = |folder: &Path| {
        let candidates = [folder.join("ods-runtime"), folder.to_owned()];
        let found =
            candidates.into_iter().find(|candidate| candidate.join("Cargo.toml").is_file())?;
        Some(table("path", found.canonicalize().ok()?.to_str()?))
    };
    match runtime {
        Some(url) if url.contains("://") => Ok(table("git", url)),
        Some(url) if url.starts_with("git@") => {
            Ok(table("git", &format!("ssh://{}", url.replacen(':', "/", 1))))
        }
        Some(path) => at(Path::new(path))
            .with_context(|| format!("--runtime: there is no Cargo.toml in {path}")),
        // A release that was installed from a registry has no sources beside it, and its runtime is there too.
        None => Ok(at(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../ods-runtime"))
            .unwrap_or_else(|| format!("version = \"={}\"", env!("CARGO_PKG_VERSION")))),
    }
}
