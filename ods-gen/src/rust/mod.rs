//! Finds the declarations in Rust files, as far as their tokens tell.

mod classes;
mod modules;
mod nesting;
mod scopes;
mod syntax;

pub use modules::{from_text, read, read_without_tests};
pub use nesting::STACK;
pub use syntax::Syntaxes;

use std::collections::HashSet;

use ods_codegen::check::{self, Checked};
use ods_codegen::model::{AttrOrType, Dialect, Op};
use ods_codegen::{Mistake, front};
use ods_format::model::Family;
use proc_macro2::TokenStream;
use syn::punctuated::Punctuated;
use syn::visit::Visit;
use syn::{DeriveInput, Token};

use self::scopes::{Scope, Scopes};
use crate::source::Source;

/// A file, and every use of our macros in it.
pub struct RustFile {
    pub source: Source,
    pub syntax: syn::File,
    pub declarations: Vec<Declaration>,
}

/// One use of a macro.
pub enum Declaration {
    /// A derive, with the name of the macro.
    Derive(String, Box<DeriveInput>),
    /// The input of a `define_ops!`, after the classes that it takes from others.
    DefineOps(TokenStream),
}

/// What a file's macros declare.
#[derive(Default)]
pub struct Declared {
    pub ops: Vec<Checked<Op>>,
    pub definitions: Vec<Checked<AttrOrType>>,
    pub dialects: Vec<Dialect>,
    /// The errors that belong to no op, type or attribute.
    pub errors: Vec<Mistake>,
}

/// The declarations of a file, which is the module `scope`. Adds its names to `scopes`.
fn declarations(file: &syn::File, scope: Scope, scopes: &mut Scopes) -> Vec<Declaration> {
    let mut finder = Finder { found: Vec::new(), scope, scopes };
    finder.visit_file(file);
    finder.found
}

impl Declared {
    /// Every mistake.
    pub fn all_errors(&self) -> impl Iterator<Item = &Mistake> {
        let of_ops = self.ops.iter().flat_map(|op| &op.errors);
        of_ops.chain(self.definitions.iter().flat_map(|def| &def.errors)).chain(&self.errors)
    }

    /// Checks the declarations as the macros do, before rustc has its say.
    pub fn new(declarations: &[Declaration]) -> Declared {
        Self::resolved(declarations, None)
    }

    /// The same, with what `syntaxes` knows in place of rustc.
    pub fn resolved(declarations: &[Declaration], syntaxes: Option<&Syntaxes>) -> Declared {
        let mut declared = Declared::default();
        for declaration in declarations {
            match declaration {
                Declaration::Derive(name, input) if name == "Op" => {
                    let mut read = front::derive_op(input);
                    syntaxes.inspect(|known| known.resolve_op(&mut read.item));
                    declared.ops.push(check::op(read));
                }
                Declaration::Derive(name, input) if name == "Dialect" => {
                    let read = front::derive_dialect(input);
                    declared.dialects.push(read.item);
                    declared.errors.extend(read.errors);
                }
                Declaration::Derive(name, input) if name == "Enum" => {
                    declared.errors.extend(front::derive_enum(input).errors)
                }
                Declaration::Derive(name, input) => {
                    let family = if name == "Type" { Family::Type } else { Family::Attr };
                    let mut read = front::derive_attr_or_type(input, family);
                    syntaxes.inspect(|known| known.resolve_definition(&mut read.item));
                    declared.definitions.push(check::attr_or_type(read));
                }
                Declaration::DefineOps(tokens) => {
                    let mut read = front::define_ops(tokens.clone());
                    for op in &mut read.item {
                        syntaxes.inspect(|known| known.resolve_op(&mut op.item));
                    }
                    let family = check::family(read);
                    let of_ops = family.item.iter().flat_map(|op| &op.errors);
                    let sites: HashSet<_> = of_ops.map(|error| error.site.byte_range()).collect();
                    let others = family
                        .errors
                        .into_iter()
                        .filter(|error| !sites.contains(&error.site.byte_range()));
                    declared.errors.extend(others);
                    declared.ops.extend(family.item);
                }
            }
        }
        declared
    }
}

struct Finder<'a> {
    found: Vec<Declaration>,
    scope: Scope,
    scopes: &'a mut Scopes,
}

impl Finder<'_> {
    /// Visits a module, or a block if it has no `name`.
    fn within(&mut self, name: Option<&syn::Ident>, visit: impl FnOnce(&mut Self)) {
        let outer = self.scope;
        self.scope = self.scopes.add_scope(outer, name);
        visit(self);
        self.scope = outer;
    }

    fn derives(&mut self, input: &DeriveInput) {
        let lists = input.attrs.iter().filter(|attr| attr.path().is_ident("derive"));
        let paths = lists.filter_map(|attr| {
            attr.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated).ok()
        });
        for name in paths.flatten().filter_map(|path| Some(path.segments.last()?.ident.to_string()))
        {
            if ["Op", "Dialect", "Type", "Attr", "Enum"].contains(&name.as_str()) {
                self.found.push(Declaration::Derive(name, Box::new(input.clone())));
            }
        }
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.within(Some(&item.ident), |finder| syn::visit::visit_item_mod(finder, item));
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.within(None, |finder| syn::visit::visit_block(finder, block));
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.scopes.add_use(self.scope, item);
    }

    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        self.derives(&item.clone().into());
    }

    fn visit_item_enum(&mut self, item: &syn::ItemEnum) {
        self.derives(&item.clone().into());
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if call.path.segments.last().is_some_and(|last| last.ident == "define_ops") {
            self.scopes.add_macro(self.scope, &call.tokens);
            self.found.push(Declaration::DefineOps(call.tokens.clone()));
        }
    }
}

/// The offset in a string literal's source of the byte at `offset` in its value.
pub fn offset_in_literal(literal: &str, offset: usize) -> usize {
    let start = literal.find('"').map_or(0, |quote| quote + 1);
    if literal.starts_with('r') {
        return start + offset;
    }
    let (mut at, mut value_length) = (start, 0);
    while let Some(next) = literal[at..].chars().next() {
        let rest = &literal[at..];
        let (written, meant) = match rest.as_bytes() {
            [b'\\', b'\n', ..] => (rest.len() - rest[1..].trim_start().len(), 0),
            [b'\\', b'x', ..] => (4, 1),
            [b'\\', b'u', ..] => {
                let end = rest.find('}').unwrap_or(rest.len() - 1);
                let code = rest
                    .get(3..end)
                    .and_then(|digits| u32::from_str_radix(&digits.replace('_', ""), 16).ok());
                (end + 1, code.and_then(char::from_u32).map_or(1, char::len_utf8))
            }
            [b'\\', ..] => (2, 1),
            _ => (next.len_utf8(), next.len_utf8()),
        };
        if value_length >= offset && meant > 0 {
            break;
        }
        (at, value_length) = ((at + written).min(literal.len()), value_length + meant);
    }
    at
}

#[cfg(test)]
mod tests {
    use super::offset_in_literal;

    #[test]
    fn escapes_do_not_shift_offsets() {
        for literal in ["\"`\\\\n` \\u{e9}\\x41 \\\n    $x\"", "r#\"é \"a\" $x\"#"] {
            let value = syn::parse_str::<syn::LitStr>(literal).unwrap().value();
            assert!(
                literal[offset_in_literal(literal, value.find('$').unwrap())..].starts_with("$x")
            );
        }
    }
}
