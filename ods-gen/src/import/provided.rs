//! The dialects that other crates hold, which an import names and does not copy.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use ods_codegen::{expand, front, spelt};
use ods_format::model::{Family, Slot};
use serde::{Deserialize, Serialize};

use super::paths;
use crate::rust::{self, Declaration, Declared};
use crate::tablegen::Record;

/// The crate of the dialects that we ship.
pub const SHIPPED: &str = "ods_dialects";

/// What one of another crate's macros declares.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// `demo`, `demo.add`, `!demo.pointer`, `#demo.range`, or for an enum `demo/Order`.
    pub name: String,
    pub path: String,
    /// The dialects that a dialect depends on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub depends: Vec<String>,
    /// The Rust names of an op's operands.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub operands: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<String>,
    /// Attributes, parameters or cases: the name in the text and in Rust, the constraint or type, and any default.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<[String; 4]>,
    /// The enum that an op's field holds for an attribute.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub held: String,
    /// Whether an op's `build` works out all result types, or a type has no parameters.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_buildable: bool,
}

#[derive(Clone, Default)]
pub struct Provided {
    entries: BTreeMap<String, Entry>,
    /// The paths of the constraints, traits and interfaces that an import made in another crate, by their keys.
    pub exports: BTreeMap<String, String>,
}

/// What tells a record that belongs to no dialect in any import.
pub fn export_key(record: Record) -> String {
    let name = if record.is_anonymous() {
        record.text("summary")
    } else {
        record.name.trim_end_matches('\'')
    };
    super::digest(&format!("{name} {}", record.place().0))
}

impl Provided {
    pub fn shipped() -> Provided {
        let lines = include_str!("shipped.jsonl").lines();
        Provided::of(
            lines.map(|line| serde_json::from_str(line).expect("a test keeps the list sound")),
        )
    }

    fn of(entries: impl IntoIterator<Item = Entry>) -> Provided {
        let entries = entries.into_iter().map(|entry| (entry.name.clone(), entry)).collect();
        Provided { entries, exports: BTreeMap::new() }
    }

    /// The dialects of the crate in `folder`, whose library is called `library`. All that a dialect lists must be
    /// public in the module of the dialect's own struct.
    pub fn of_crate(folder: &Path, library: &str) -> Result<Provided> {
        let source = folder.join("src");
        let files = rust::read_without_tests(&source.join("lib.rs"))?;
        let module_of = |file: &rust::RustFile| {
            let inside = file
                .source
                .path
                .strip_prefix(&source)
                .unwrap_or(&file.source.path)
                .with_extension("");
            let names = inside.iter().map(|name| name.to_string_lossy().into_owned());
            Vec::from_iter(
                [library.to_owned()]
                    .into_iter()
                    .chain(names.filter(|name| name != "mod" && name != "lib")),
            )
        };
        let read: Vec<_> = files
            .iter()
            .map(|file| (module_of(file), file, Declared::new(&file.declarations)))
            .collect();
        let dialects = || {
            read.iter().flat_map(|(module, _, declared)| {
                declared.dialects.iter().map(move |one| (module, one))
            })
        };
        let mut entries = Vec::new();
        for (module, dialect) in dialects() {
            let path =
                |ident: &dyn ToString| format!("{}::{}", module.join("::"), ident.to_string());
            let by_struct = |wanted: &syn::Path| {
                let wanted = spelt(wanted);
                let own = dialects().find(|(_, other)| other.ident == paths::bare(&wanted));
                own.map(|(_, other)| other.name.clone())
            };
            let depends = dialect.depends.iter().filter_map(by_struct).collect();
            entries.push(Entry {
                name: dialect.name.clone(),
                path: path(&dialect.ident),
                depends,
                ..Entry::default()
            });
            for (own_module, file, declared) in &read {
                let mut own = members(declared);
                own.retain(|entry| dialect_of(&entry.name) == dialect.name);
                own.extend(
                    enums(&file.declarations, &dialect.name)
                        .filter(|_| own_module.starts_with(module)),
                );
                entries.extend(own.into_iter().map(|entry| {
                    let held =
                        if entry.held.is_empty() { String::new() } else { path(&entry.held) };
                    Entry { path: path(&entry.path), held, ..entry }
                }));
            }
        }
        if entries.is_empty() {
            bail!("{} declares no dialect", source.join("lib.rs").display());
        }
        Ok(Provided::of(entries))
    }

    /// Adds the dialects of `other`, in place of any of the same names.
    pub fn add(&mut self, other: Provided) {
        self.remove(&Vec::from_iter(other.dialects().map(|dialect| dialect.name.as_str())));
        self.entries.extend(other.entries);
        self.exports.extend(other.exports);
    }

    /// Drops the dialects with these `names`, and those that would bring them along.
    pub fn remove(&mut self, names: &[&str]) {
        let mut gone: Vec<String> = names.iter().map(|&name| name.to_owned()).collect();
        while let Some(next) = self.dialects().find(|dialect| {
            !gone.contains(&dialect.name) && dialect.depends.iter().any(|name| gone.contains(name))
        }) {
            gone.push(next.name.clone());
        }
        self.entries.retain(|name, _| !gone.iter().any(|dialect| dialect == dialect_of(name)));
    }

    pub fn exported(&self, key: &str) -> Option<String> {
        self.exports.get(key).cloned()
    }

    /// The names of the crates.
    pub fn crates(&self) -> impl Iterator<Item = &str> {
        self.dialects().filter_map(|dialect| dialect.path.split("::").next())
    }

    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.entries.get(name)
    }

    pub fn dialects(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values().filter(|entry| dialect_of(&entry.name) == entry.name)
    }

    /// The dialect with this name, or an error that lists the others.
    pub fn dialect(&self, name: &str) -> Result<&Entry> {
        self.dialects().find(|dialect| dialect.name == name).with_context(|| {
            let names = Vec::from_iter(self.dialects().map(|dialect| dialect.name.as_str()));
            format!(
                "there is no dialect `{name}` to add; there are {}",
                ods_format::diagnostic::quoted_list(&names, "and")
            )
        })
    }

    /// The entries whose names start with `prefix`.
    pub fn starting<'p>(&'p self, prefix: &'p str) -> impl Iterator<Item = &'p Entry> {
        self.entries.values().filter(move |entry| entry.name.starts_with(prefix))
    }

    /// The dialect to which the Rust item at `path` belongs.
    pub fn owner(&self, path: &str) -> Option<&Entry> {
        let entry = self
            .entries
            .values()
            .find(|entry| format!("{path}::").starts_with(&format!("{}::", entry.path)))?;
        self.get(dialect_of(&entry.name))
    }
}

fn dialect_of(name: &str) -> &str {
    name.trim_start_matches(['!', '#']).split(['.', '/']).next().unwrap_or(name)
}

/// The ops, types and attributes, with bare names for paths.
fn members(declared: &Declared) -> Vec<Entry> {
    let ops = declared.ops.iter().map(|checked| {
        let op = &checked.item;
        let idents = |values: &[ods_format::model::ValueSlot]| {
            values.iter().map(|value| value.field.ident.clone()).collect()
        };
        let attribute = |index| {
            let field = op.field(Slot::Attribute(index));
            let optional = if op.attributes[index].presence == ods_format::model::Presence::Optional
            {
                "None"
            } else {
                ""
            };
            [
                field.name.clone(),
                field.ident.clone(),
                spelt(op.attr_constraint(index)),
                optional.to_owned(),
            ]
        };
        Entry {
            name: op.name.clone(),
            path: op.ident.to_string(),
            operands: idents(&op.operands),
            results: idents(&op.results),
            members: (0..op.attributes.len()).map(attribute).collect(),
            is_buildable: !expand::takes_result_types(checked),
            ..Entry::default()
        }
    });
    let definitions = declared.definitions.iter().map(|checked| {
        let def = &checked.item;
        let member = |(name, ident, ty, default): (&str, &syn::Ident, _, Option<&syn::Expr>)| {
            // Any other default may name what is private.
            let default = default.filter(|default| matches!(default, syn::Expr::Lit(_)));
            [name.to_owned(), ident.to_string(), spelt(ty), spelt(&default)]
        };
        Entry {
            name: format!("{}{}", if def.family == Family::Type { '!' } else { '#' }, def.name),
            path: def.ident.to_string(),
            members: def.fields().map(member).collect(),
            held: def.held().map(spelt).unwrap_or_default(),
            is_buildable: !def.has_parameters(),
            ..Entry::default()
        }
    });
    ops.chain(definitions).collect()
}

fn enums<'d>(
    declarations: &'d [Declaration],
    dialect: &'d str,
) -> impl Iterator<Item = Entry> + 'd {
    declarations.iter().filter_map(move |declaration| {
        let Declaration::Derive(derive, input) = declaration else { return None };
        let read = (derive == "Enum").then(|| front::derive_enum(input).item)?;
        let case = |(ident, spelling): (&syn::Ident, &str)| {
            [spelling.to_owned(), ident.to_string(), String::new(), String::new()]
        };
        let (path, members) = (read.ident.to_string(), read.cases().map(case).collect());
        Some(Entry { name: format!("{dialect}/{path}"), path, members, ..Entry::default() })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_of_shipped_dialects_is_current() {
        let here = Path::new(env!("CARGO_MANIFEST_DIR"));
        let read = || Provided::of_crate(&here.join("../ods-dialects"), SHIPPED).unwrap();
        let provided = std::thread::scope(|scope| {
            std::thread::Builder::new()
                .stack_size(rust::STACK)
                .spawn_scoped(scope, read)
                .unwrap()
                .join()
                .unwrap()
        });
        let lines: String = provided
            .entries
            .values()
            .map(|entry| serde_json::to_string(entry).unwrap() + "\n")
            .collect();
        if std::env::var_os("INSTA_UPDATE").is_some_and(|mode| mode == "always") {
            return std::fs::write(here.join("src/import/shipped.jsonl"), lines).unwrap();
        }
        assert!(lines == include_str!("shipped.jsonl"), "run this test with INSTA_UPDATE=always");
    }

    #[test]
    fn a_dialect_goes_with_those_that_it_depends_on() {
        let mut shipped = Provided::shipped();
        shipped.remove(&["cf"]);
        let is_there = |name| shipped.get(name).is_some();
        assert_eq!(
            ["arith.addi", "cf", "func", "func.call"].map(is_there),
            [true, false, false, false]
        );
    }
}
