//! Finds what has been written by hand in the modules of an import.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use ods_format::model::Family;
use syn::ext::IdentExt;
use syn::visit::Visit;

use crate::import::{Earlier, Stub, paths};
use crate::rust::{self, Declared};

/// The contents of each module's `ported.rs`, and of the modules that it declares.
#[derive(Default)]
pub struct HandWritten {
    modules: BTreeMap<String, Items>,
    /// The paths of the ops, types and attributes, by their names.
    pub declared: BTreeMap<String, String>,
}

#[derive(Default)]
struct Items {
    text: String,
    /// Names, and for each `impl` of a trait `Trait for Type`.
    ids: HashSet<String>,
    /// The types that have the constant `UNWRITTEN`.
    unwritten: HashSet<String>,
    /// Whether a `pub use crate::…::*` brings in items that are not seen here.
    has_outer_glob: bool,
}

/// The hand-written file of a `module` in `folder`, whether or not it is there yet.
pub fn file_of(folder: &Path, module: &str) -> PathBuf {
    let own = folder.join(module).join(paths::PORTED);
    Some(own.join("mod.rs")).filter(|path| path.exists()).unwrap_or(own.with_extension("rs"))
}

impl HandWritten {
    /// Reads those of the `modules` in `folder` that are there.
    pub fn read(folder: &Path, modules: impl IntoIterator<Item = String>) -> Result<HandWritten> {
        let mut found = HandWritten::default();
        for module in modules {
            let path = file_of(folder, &module);
            if !path.exists() {
                continue;
            }
            let mut items = Items::default();
            for file in rust::read_without_tests(&path)? {
                items.text += &file.source.text;
                items.visit_file(&file.syntax);
                let declared = Declared::new(&file.declarations);
                let ops = declared.ops.iter().map(|op| (op.item.name.clone(), &op.item.ident));
                let definitions = declared.definitions.iter().map(|def| {
                    let sigil = if def.item.family == Family::Type { '!' } else { '#' };
                    (format!("{sigil}{}", def.item.name), &def.item.ident)
                });
                found.declared.extend(
                    ops.chain(definitions)
                        .map(|(name, ident)| (name, paths::of(&module, &ident.to_string()))),
                );
            }
            found.modules.insert(module, items);
        }
        Ok(found)
    }

    /// What the importer needs to know of it, with the names that `stubs` had.
    pub fn earlier(&self, stubs: BTreeMap<String, String>) -> Earlier {
        let written = self.modules.iter().flat_map(|(module, items)| {
            items.ids.difference(&items.unwritten).map(move |name| paths::of(module, name))
        });
        Earlier { stubs, declared: self.declared.clone(), written: written.collect() }
    }

    /// Whether the `module` has an item with this name, or this `impl`.
    pub fn has(&self, module: &str, id: &str) -> bool {
        self.modules
            .get(module)
            .is_some_and(|items| items.ids.contains(id.trim_start_matches("r#")))
    }

    /// Whether the `module` may have items that [`Self::has`] does not know.
    pub fn may_have_more(&self, module: &str) -> bool {
        self.modules.get(module).is_some_and(|items| items.has_outer_glob)
    }

    /// Whether the code of `module` has `name` in more places than its declaration.
    pub fn uses(&self, module: &str, name: &str) -> bool {
        let lines = self.modules.get(module).into_iter().flat_map(|items| items.text.lines());
        let code =
            lines.filter(|line| !line.trim_start().starts_with("//") && !line.starts_with("impl"));
        let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        words.filter(|word| *word == name).count() > 1
    }

    /// Whether the item `name` of `module` is an op, a type or an attribute.
    pub fn declares(&self, module: &str, name: &str) -> bool {
        self.declared.values().any(|path| *path == paths::of(module, name))
    }

    /// Whether a stub still has its `TODO`.
    pub fn has_open(&self, stub: &Stub) -> bool {
        self.modules.get(&stub.module).is_some_and(|items| items.text.contains(&stub.mark()))
    }
}

impl Visit<'_> for Items {
    fn visit_item(&mut self, item: &syn::Item) {
        let ident = match item {
            syn::Item::Fn(item) => &item.sig.ident,
            syn::Item::Struct(item) => &item.ident,
            syn::Item::Enum(item) => &item.ident,
            syn::Item::Type(item) => &item.ident,
            syn::Item::Const(item) => &item.ident,
            // A macro such as `define_constraints!` may declare any name that follows a `type`, `attr` or `op`.
            syn::Item::Macro(item) => {
                let tokens = Vec::from_iter(
                    item.mac.tokens.clone().into_iter().map(|token| token.to_string()),
                );
                let named = tokens
                    .windows(2)
                    .filter(|pair| ["type", "attr", "op", "rule"].contains(&&*pair[0]));
                return self.ids.extend(named.map(|pair| pair[1].clone()));
            }
            _ => return syn::visit::visit_item(self, item),
        };
        self.ids.insert(ident.unraw().to_string());
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        let last = |path: &syn::Path| {
            path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
        };
        let syn::Type::Path(owner) = &*item.self_ty else { return };
        let is_mark = |member: &syn::ImplItem| matches!(member, syn::ImplItem::Const(own) if own.ident == "UNWRITTEN");
        self.unwritten.extend(item.items.iter().any(is_mark).then(|| last(&owner.path)));
        self.ids.extend(
            item.trait_
                .as_ref()
                .map(|(interface, _)| format!("{} for {}", last(interface), last(&owner.path))),
        );
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let tree = ods_codegen::spelt(&item.tree);
        let is_outer = !matches!(item.vis, syn::Visibility::Inherited)
            && tree.contains('*')
            && tree.matches("::").count() > 1;
        self.has_outer_glob |= is_outer && !tree.starts_with("self::");
        syn::visit::visit_item_use(self, item);
    }

    fn visit_use_name(&mut self, name: &syn::UseName) {
        self.ids.insert(name.ident.unraw().to_string());
    }

    fn visit_use_rename(&mut self, name: &syn::UseRename) {
        self.ids.insert(name.rename.unraw().to_string());
    }
}
