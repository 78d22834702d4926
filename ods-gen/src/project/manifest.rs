//! Reads and extends `Cargo.toml`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, InlineTable, value};

use super::settings::seen_from;
use crate::import::{Imported, SHIPPED};
use crate::runtime::Dependency;
use crate::source::Source;

pub struct Names {
    package: String,
    pub library: String,
}

fn parse(text: &str, path: &Path) -> Result<DocumentMut> {
    text.parse().with_context(|| format!("cannot read {}", path.display()))
}

/// The names of the crate in `folder`.
pub fn names(folder: &Path) -> Result<Names> {
    let source = Source::read(&folder.join("Cargo.toml"))?;
    let manifest = parse(&source.text, &source.path)?;
    let name = |table: &str| manifest.get(table)?.get("name")?.as_str();
    let package =
        name("package").with_context(|| format!("{} names no package", source.path.display()))?;
    Ok(Names {
        package: package.to_owned(),
        library: name("lib").unwrap_or(package).replace('-', "_"),
    })
}

/// The text of the manifest at `path`, with the crates that `imported` needs. `externs` are the folders of some.
pub fn with_dependencies(
    text: &str,
    path: &Path,
    imported: &Imported,
    externs: &[PathBuf],
) -> Result<String> {
    let (mut manifest, folder) =
        (parse(text, path)?, path.parent().unwrap_or(Path::new("")).join("."));
    let malformed = || format!("cannot add to the `[dependencies]` of {}", path.display());
    let dependencies = manifest
        .entry("dependencies")
        .or_insert(toml_edit::table())
        .as_table_like_mut()
        .with_context(malformed)?;
    if !dependencies.contains_key("ods-runtime") {
        dependencies
            .insert("ods-runtime", format!("{{ {} }}", Dependency::new(None)?.keys).parse()?);
    }
    for other in externs {
        let entry = InlineTable::from_iter([(
            "path",
            seen_from(&folder, other).to_string_lossy().into_owned(),
        )]);
        dependencies.entry(&names(other)?.package).or_insert(value(entry));
    }
    let shipped = imported
        .registered
        .iter()
        .filter_map(|path| path.strip_prefix(SHIPPED)?.split("::").nth(1));
    let features: BTreeSet<_> = shipped.collect();
    if features.is_empty() {
        return Ok(manifest.to_string());
    }
    if !dependencies.contains_key("ods-dialects") {
        let entry = beside_runtime(dependencies.get("ods-runtime").with_context(malformed)?);
        dependencies.insert("ods-dialects", value(entry));
    }
    let entry = dependencies.get_mut("ods-dialects").with_context(malformed)?;
    if let Some(version) = entry.as_str() {
        *entry = value(InlineTable::from_iter([("version", version)]));
    }
    let listed = entry
        .as_table_like_mut()
        .and_then(|entry| entry.entry("features").or_insert(value(Array::new())).as_array_mut());
    let listed = listed.with_context(malformed)?;
    for feature in features {
        if listed.iter().all(|own| own.as_str() != Some(feature)) {
            listed.push(feature);
        }
    }
    Ok(manifest.to_string())
}

/// A dependency on `ods-dialects` from where the one on the `runtime` points.
fn beside_runtime(runtime: &toml_edit::Item) -> InlineTable {
    let mut entry = InlineTable::from_iter(runtime.as_str().map(|version| ("version", version)));
    for key in ["version", "git", "rev", "branch", "tag", "registry", "workspace", "path"] {
        let Some(own) = runtime.get(key).and_then(|own| own.as_value()) else { continue };
        let folder = own
            .as_str()
            .filter(|_| key == "path")
            .map(|path| Path::new(path).with_file_name("ods-dialects"));
        entry.insert(
            key,
            folder.map_or(own.clone(), |folder| folder.to_string_lossy().as_ref().into()),
        );
    }
    entry.insert("default-features", false.into());
    entry.fmt();
    entry
}
