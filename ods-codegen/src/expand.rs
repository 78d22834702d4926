//! The macros: each reads, checks and emits. What has mistakes still gets its items, so that its uses compile.

use ods_format::model::Family;
use proc_macro2::TokenStream;
use syn::DeriveInput;

use crate::{Mistake, check, emit, front, relay};

pub use crate::emit::{family as checked_family, op as checked_op};

/// Expands `#[derive(Op)]`.
pub fn derive_op(input: &DeriveInput) -> TokenStream {
    let checked = check::op(front::derive_op(input));
    // Stubs for a generic struct would each be blamed for its missing parameters.
    with_errors(&checked.errors, input.generics.params.is_empty().then(|| emit::op(&checked)))
}

/// Expands `define_ops!`. It first sends for each class that it uses, and is then called again.
pub fn define_ops(input: TokenStream) -> TokenStream {
    let items = front::Items::read(input.clone());
    if let Some(class) = items.awaited() {
        return relay::send_for(class, items.runtime(), &input);
    }
    let passed_on: TokenStream = items.uses.iter().filter_map(relay::pass_on).collect();
    let front::Resolved { ops, shared } = items.resolve();
    let family = check::family(ops);
    let ops = emit::family(&family.item).into_iter();
    with_errors(&family.errors, ops.chain(shared.iter().map(relay::offer)).chain([passed_on]))
}

/// Expands `define_rules!`.
pub fn define_rules(input: TokenStream) -> TokenStream {
    let checked = check::rules(front::define_rules(input));
    with_errors(&checked.errors, [emit::rules(&checked.item)])
}

/// The mistakes that the tokens of a `define_rules!` show.
pub fn rule_mistakes(input: TokenStream) -> Vec<Mistake> {
    check::rules(front::define_rules(input)).errors
}

/// Whether the op's `build` takes the types of some results.
pub fn takes_result_types(op: &check::Checked<crate::model::Op>) -> bool {
    emit::takes_result_types(&op.item, op.format.as_ref())
}

/// Expands `#[derive(Dialect)]`.
pub fn derive_dialect(input: &DeriveInput) -> TokenStream {
    let read = front::derive_dialect(input);
    with_errors(&read.errors, [emit::dialect(&read)])
}

/// Expands `#[derive(Encode)]`.
pub fn derive_encode(input: &DeriveInput) -> TokenStream {
    emit::encode(input)
}

/// Expands `#[derive(Type)]`.
pub fn derive_type(input: &DeriveInput) -> TokenStream {
    attr_or_type(input, Family::Type)
}

/// Expands `#[derive(Attr)]`.
pub fn derive_attr(input: &DeriveInput) -> TokenStream {
    attr_or_type(input, Family::Attr)
}

/// Expands `#[derive(Enum)]`.
pub fn derive_enum(input: &DeriveInput) -> TokenStream {
    let read = front::derive_enum(input);
    with_errors(&read.errors, [emit::enumeration(&read.item)])
}

fn attr_or_type(input: &DeriveInput, family: Family) -> TokenStream {
    let checked = check::attr_or_type(front::derive_attr_or_type(input, family));
    // The first error about each float type has a place of its own among the items.
    let is_placed =
        |error: &&Mistake| checked.item.floats.iter().any(|(_, placed)| placed.is_same(error));
    let errors: Vec<_> = checked.errors.iter().filter(|error| !is_placed(error)).cloned().collect();
    with_errors(&errors, [emit::attr_or_type(&checked)])
}

fn with_errors(errors: &[Mistake], items: impl IntoIterator<Item = TokenStream>) -> TokenStream {
    errors.iter().map(Mistake::to_compile_error).chain(items).collect()
}
