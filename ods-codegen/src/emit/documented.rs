//! The signatures that rustdoc shows for accessors.
//!
//! rustdoc prints `<StrAttr as AttrConstraint>::View<'c>` as it stands. So under `cfg(doc)`, and only there, an
//! accessor spells out the view of a constraint that has a stock name.

use ods_format::model::{Presence, Slot};
use proc_macro2::TokenStream;
use syn::Visibility;

use crate::model::Op;
use crate::rust::is_named;
use crate::stock;

/// What the accessors of `slot` give and take, with the lifetime `'c`, if `op` is public and that is known.
pub(super) fn view(op: &Op, slot: Slot) -> Option<TokenStream> {
    let index = slot.attribute().filter(|_| !matches!(op.vis, Visibility::Inherited))?;
    let constraint = op.attr_constraint(index);
    let is_listed = |names: &[&str]| names.iter().any(|name| is_named(constraint, name));
    let (view, _) = stock::VIEWS.iter().find(|(_, names)| is_listed(names))?;
    view.parse().ok().filter(|_| op.attributes[index].presence != Presence::Unit)
}

/// A [`view`] as a parameter takes it, which need not live as long as the context.
pub(super) fn without_lifetime(view: &TokenStream) -> TokenStream {
    view.to_string().replace("'c", "").parse().unwrap_or_default()
}
