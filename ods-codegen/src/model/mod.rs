//! What the macros read: a [`Declaration`](ods_format::model::Declaration) for the format to be checked against, and
//! the Rust that goes with it.

mod attr_or_type;
mod dialect;
mod enumeration;
mod op;
pub(crate) mod rule;

pub use attr_or_type::AttrOrType;
pub(crate) use attr_or_type::{Absence, Parameter};
pub use dialect::Dialect;
pub use enumeration::Enum;
pub(crate) use enumeration::{Case, Flags};
pub use op::Op;
pub(crate) use op::{Arrow, FlowEnd, Hooks, RustField, Suspicion};

use syn::{Attribute, Expr, Path};

use crate::Mistake;

/// As much of a declaration as could be made out, and what is wrong with it outside its format.
pub struct Read<T> {
    /// What is declared.
    pub item: T,
    /// Every independent mistake.
    pub errors: Vec<Mistake>,
    /// Whether a field or a trait was lost to a mistake, so that checking the format would give false ones.
    pub(crate) is_incomplete: bool,
}

/// The traits that ask for the types of some slots to be alike in one respect.
pub const LIKENESSES: [&str; 4] =
    ["AllShapesMatch", "AllRanksMatch", "AllElementTypesMatch", "AllElementCountsMatch"];

/// The path of the runtime crate, unless the user names another.
pub(crate) fn default_crate() -> Path {
    syn::parse_quote!(::ods_runtime)
}

/// The text of doc comments, one line for each, without the space after `///`.
pub fn doc_text<'a>(attrs: impl IntoIterator<Item = &'a Attribute>) -> String {
    let line = |attr: &Attribute| match &attr.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) if attr.path().is_ident("doc") => {
            let text = text.value();
            Some(text.strip_prefix(' ').unwrap_or(&text).to_owned())
        }
        _ => None,
    };
    attrs.into_iter().filter_map(line).collect::<Vec<_>>().join("\n")
}
