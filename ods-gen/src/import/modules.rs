//! The modules of an import, and which of them each thing belongs in.

use std::collections::BTreeMap;

use super::names::{self, Scope};
use super::writer::Item;
use super::{Importer, cpp, paths};
use crate::tablegen::Record;

/// Holds what belongs to none of several dialects. Its names are in scope in every other module.
pub const SHARED: &str = "shared";
pub const PASSES: &str = "passes";

/// What a part of a module is for. Each is a file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Job {
    /// What stands in `mod.rs` itself.
    Main,
    Ops,
    Types,
    Attributes,
    Enums,
    /// The entries of the `define_constraints!` that starts the next file.
    NamedConstraints,
    Constraints,
    Interfaces,
    Rules,
    Passes,
}

impl Job {
    const FILES: [&str; 10] = [
        "mod",
        "ops",
        "types",
        "attributes",
        "enums",
        "constraints",
        "constraints",
        "interfaces",
        "rules",
        "declarations",
    ];

    pub fn file(self) -> &'static str {
        Self::FILES[self as usize]
    }
}

pub struct Module {
    /// What it holds, as a sentence in Markdown.
    pub about: String,
    pub items: BTreeMap<Job, Vec<Item>>,
    scope: Scope,
}

impl Module {
    /// Puts the named constraints into their macro.
    pub fn finish(&mut self) {
        if let Some(entries) = self.items.remove(&Job::NamedConstraints) {
            let item = Item::invocation("ods_runtime::define_constraints", &entries);
            self.items.entry(Job::Constraints).or_default().insert(0, item);
        }
    }
}

pub struct Modules {
    pub all: BTreeMap<String, Module>,
    /// The one module, if all is to go into that.
    pub only: Option<String>,
    /// The crates that it names, which no module may hide.
    pub crates: Vec<String>,
}

impl Modules {
    /// The module of a dialect.
    pub fn of_dialect(&self, dialect: &str) -> String {
        let name = names::snake(dialect, "dialect");
        let taken = [
            SHARED,
            PASSES,
            paths::PORTED,
            "lib",
            "main",
            "std",
            "core",
            "ods_runtime",
            "ods_dialects",
        ];
        match name.strip_prefix("r#") {
            _ if let Some(only) = &self.only => only.clone(),
            None if !taken.contains(&&*name)
                && !self.crates.contains(&name)
                && !Job::FILES.contains(&&*name) =>
            {
                name
            }
            word => format!("{}_dialect", word.unwrap_or(&name)),
        }
    }

    pub fn get(&mut self, name: &str) -> &mut Module {
        self.all.entry(name.to_owned()).or_insert_with(|| Module {
            about: match name {
                PASSES => "The passes, with their options.",
                _ => "What the dialects share.",
            }
            .to_owned(),
            items: BTreeMap::new(),
            scope: Scope::of_items(),
        })
    }

    /// The first of `wishes` that is free in `module`, and in the modules that see it or that it sees.
    pub fn claim(&mut self, module: &str, wishes: &[String]) -> String {
        self.get(module);
        let meets = |other: &str| other == module || other == SHARED || module == SHARED;
        let name = names::first_free(wishes, |name| {
            !self.all.iter().any(|(other, holder)| meets(other) && holder.scope.has(name))
        });
        self.get(module).scope.claim(&[name])
    }

    /// The same, as a path.
    pub fn claim_path(&mut self, module: &str, wishes: &[String]) -> String {
        paths::of(module, &self.claim(module, wishes))
    }

    pub fn add(&mut self, module: &str, job: Job, item: Item) {
        self.get(module).items.entry(job).or_default().push(item);
    }
}

impl<'a> Importer<'a> {
    /// The module of the dialect that is being translated.
    pub(super) fn module(&self) -> String {
        self.modules.of_dialect(self.dialect)
    }

    /// The module for what no dialect owns.
    pub(super) fn common_module(&self) -> String {
        match &self.own[..] {
            [only] => self.modules.of_dialect(only.text("name")),
            _ => SHARED.to_owned(),
        }
    }

    /// The module for a record that names no dialect, such as a constraint, an enum or an interface.
    pub(super) fn home(&self, record: Record) -> String {
        let namespace = cpp::normal(record.text("cppNamespace"));
        let by_namespace = |dialect: &&Record| {
            let own = cpp::normal(dialect.text("cppNamespace"));
            !own.is_empty()
                && own != "mlir"
                && format!("{namespace}::").starts_with(&format!("{own}::"))
        };
        let by_prefix = |dialect: &&Record| names::has_prefix(record.name, dialect.text("name"));
        // A file or a folder may be that of one dialect.
        let alone = |is_beside: &dyn Fn(&Record) -> bool| {
            let mut dialects = self.own.iter().filter(|dialect| is_beside(dialect));
            dialects.next().filter(|_| dialects.next().is_none())
        };
        let folder = |record: Record| {
            self.records.path_of(record)?.canonicalize().ok()?.parent().map(ToOwned::to_owned)
        };
        let owner =
            (self.own.iter().filter(by_namespace).max_by_key(|own| own.text("cppNamespace").len()))
                .or_else(|| self.own.iter().find(by_prefix))
                .or_else(|| {
                    alone(&|dialect| {
                        names::has_prefix(&names::snake(record.place().0, ""), dialect.text("name"))
                    })
                })
                .or_else(|| {
                    alone(&|dialect| folder(record).is_some() && folder(*dialect) == folder(record))
                });
        owner.map_or_else(
            || self.common_module(),
            |owner| self.modules.of_dialect(owner.text("name")),
        )
    }

    /// The name of the dialect in whose C++ namespace an enum is.
    pub(super) fn dialect_of_namespace(&self, record: Record) -> Option<&'a str> {
        let namespace = cpp::normal(record.text("cppNamespace"));
        let mut dialects = self.own.iter().copied().chain(self.records.of_class("Dialect"));
        let found = dialects.find(|dialect| cpp::normal(dialect.text("cppNamespace")) == namespace);
        found.map(|dialect| dialect.text("name"))
    }

    /// Adds an item to the module that its `path` names.
    pub(super) fn declare(&mut self, path: &str, job: Job, item: Item) {
        self.stubs.note_contents(path, &item.rust());
        self.modules.add(paths::module(path), job, item);
    }
}
