//! Reads the `use` lines of a `define_ops!`, which name the classes of other macros.

use ods_format::diagnostic::Code;
use proc_macro2::{Span, TokenStream};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Ident, Token, UseTree, Visibility};

use crate::Mistake;
use crate::rust::is_doc_comment;

/// One class that a `use` names.
#[derive(Clone)]
pub struct Use {
    /// With a visibility, other macros can take the class from here too.
    pub vis: Visibility,
    /// The `::` before the name of a crate.
    pub root: Option<Token![::]>,
    /// The path of the module that has the class.
    pub module: Vec<Ident>,
    /// Its name there.
    pub class: Ident,
    /// Its name here.
    pub name: Ident,
}

impl Use {
    pub(super) fn clash(&self) -> Mistake {
        let Use { class, name, .. } = self;
        Mistake::new(
            Code::DuplicateName,
            format!("this macro has a class named `{name}` of its own"),
        )
        .on(name.span())
        .help(format!("remove this, or give it another name with `{class} as Name`"))
    }

    pub(super) fn unreadable(&self) -> Mistake {
        Mistake::new(Code::BadClass, format!("class `{}` cannot be read", self.class))
            .on(self.class.span())
            .help("build both crates with one version of `ods-runtime`")
    }
}

const USAGE: &str =
    "write `use path::to::Class;`, `use path::Class as Name;` or `use path::{A, B};`";

/// The classes in what follows the word `use`.
pub(super) fn read_use(
    attrs: &[Attribute],
    vis: &Visibility,
    tokens: TokenStream,
    slips: &mut Vec<Mistake>,
) -> Vec<Use> {
    if let Some(attr) = attrs.iter().find(|attr| !is_doc_comment(attr)) {
        let help = "remove it; a `cfg` can go on the class, on an op, or on the whole macro";
        slips.push(slip(attr.path().span(), "a `use` in `define_ops!` takes no attributes", help));
    }
    let read =
        |input: ParseStream| Ok((input.parse::<Option<Token![::]>>()?, input.parse::<UseTree>()?));
    let (root, tree) = match read.parse2(tokens) {
        Ok(read) => read,
        Err(error) => {
            slips.push(Mistake::from(error).help(USAGE));
            return Vec::new();
        }
    };
    let (mut uses, mut pending) = (Vec::new(), vec![(Vec::new(), tree)]);
    while let Some((mut module, tree)) = pending.pop() {
        let (class, name) = match tree {
            UseTree::Name(leaf) => (leaf.ident.clone(), leaf.ident),
            UseTree::Rename(leaf) => (leaf.ident, leaf.rename),
            UseTree::Path(path) => {
                module.push(path.ident);
                pending.push((module, *path.tree));
                continue;
            }
            UseTree::Group(group) => {
                pending.extend(group.items.into_iter().rev().map(|tree| (module.clone(), tree)));
                continue;
            }
            other => {
                let help =
                    "name each class; constraints, traits and hooks are imported outside the macro";
                slips.push(slip(other.span(), "a `use` in `define_ops!` cannot have a `*`", help));
                continue;
            }
        };
        let is_no_name = |word: &&Ident| {
            ["self", "super", "crate", "$crate", "_"].iter().any(|other| word == other)
        };
        let misnamed = [&class, &name].into_iter().find(is_no_name).map(Ident::span);
        match misnamed {
            Some(site) => slips.push(slip(site, "expected the name of a class", USAGE)),
            None => uses.push(Use { vis: vis.clone(), root, module, class, name }),
        }
    }
    uses
}

fn slip(site: Span, message: &str, help: &str) -> Mistake {
    Mistake::new(Code::BadClass, message).on(site).help(help)
}
