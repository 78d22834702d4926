//! Writes the Rust for what was checked. It cannot fail.

mod assertion;
mod builder;
mod definition;
mod derives;
mod dialect;
mod directive;
mod documented;
mod each;
mod encode;
mod entry_block;
mod enumeration;
mod flow;
mod forms;
mod handle;
mod hooks;
mod implied;
mod lints;
mod lossless;
mod parameters;
mod parser;
mod printer;
mod probes;
mod reference;
mod round_trip;
mod rules;
mod sharing;
mod steps;
mod vetted;

pub(crate) use builder::takes_result_types;
pub(crate) use dialect::emit as dialect;
pub use encode::encode;
pub(crate) use enumeration::emit as enumeration;
pub(crate) use parameters::emit as attr_or_type;
pub use reference::{backticks, code, reference};
pub(crate) use rules::emit as rules;

use ods_format::checked::{Format, TypeList};
use ods_format::model::{Segments, Slot};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote};

use self::sharing::{Originals, Shareable};
use crate::check::Checked;
use crate::model::{Op, doc_text};

/// The items of each op of a `define_ops!`, with its struct. Those of an op may refer to an earlier one.
pub fn family(ops: &[Checked<Op>]) -> Vec<TokenStream> {
    let mut originals = Originals::default();
    // Beside a mistake, each op stands by itself.
    ops.iter().map(|op| with_struct(op, (!op.is_beside_errors).then_some(&mut originals))).collect()
}

fn with_struct(checked: &Checked<Op>, originals: Option<&mut Originals>) -> TokenStream {
    let op = &checked.item;
    let (aliases, snapshot) = (vetted::aliases(op), handle::snapshot_struct(op));
    [aliases, snapshot, op_items(checked, &TokenStream::new(), originals)].into_iter().collect()
}

/// All that goes with an op's struct. An op with errors gets the same without its syntax, so that its uses compile.
pub fn op(checked: &Checked<Op>) -> TokenStream {
    op_items(checked, &vetted::aliases(&checked.item), None)
}

fn op_items(
    checked: &Checked<Op>,
    aliases: &TokenStream,
    originals: Option<&mut Originals>,
) -> TokenStream {
    let (op, format) =
        (&vetted::constraints(&checked.item, &quote!(__ods)), checked.format.as_ref());
    let (krate, cfgs) = (&op.krate, op.cfgs().collect::<Vec<_>>());
    let (handle, lints) = (handle::handle_struct(op), lints::op(op, checked));
    let code = Shareable::new(op, format);
    let description = doc_text(op.docs());
    let definition = match originals {
        // Its own `can_print` may call one of the functions.
        Some(originals) if op.hooks.can_print.is_none() => code.among(originals, op, &description),
        _ => code.alone(checked.valid_name(&op.name), &description),
    };
    let interfaces = definition::interface_impls(op);
    let (accessors, builder) = (handle::impls(op, checked), builder::emit(op, format));
    let fillers = entry_block::emit(op, format);
    let items = quote!(#aliases #definition #interfaces #accessors #builder #fillers #lints);
    let items = vetted::with_arities_in_scope(op, items);
    quote! {
        #handle
        #(#cfgs)*
        // Our paths carry the user's spans where an error should point at them.
        #[allow(unused_qualifications, clippy::type_complexity)]
        const _: () = {
            use #krate::__private as __ods;
            #items
        };
    }
}

/// A variable of ours, which neither hides nor is hidden by one of the user's.
fn local(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

/// Puts the items of a type, an attribute or an enum where `__ods` is the runtime and `__params` is
/// what they call in it.
fn scoped(krate: &syn::Path, items: &TokenStream) -> TokenStream {
    quote! {
        const _: () = {
            use #krate as __ods;
            use #krate::__private::params as __params;
            #items
        };
    }
}

/// The runtime's token for a literal, unless that is a keyword.
fn punctuation(literal: &str) -> Option<TokenStream> {
    let (_, name) = ods_tokens::PUNCTUATION.into_iter().find(|(text, _)| *text == literal)?;
    let name = format_ident!("{name}");
    Some(quote!(__ods::Token::#name))
}

/// Rust that stands in a format. Errors about it point at the format, and its names are looked up there.
fn code_in_format(text: &str, format_span: Span) -> TokenStream {
    syn::LitStr::new(text, format_span).parse().unwrap_or_default()
}

/// The test of the parser `p` for a keyword, punctuation, or the sigil of a value or a block.
fn at_token(token: &str) -> TokenStream {
    let p = local("p");
    let kind = match token {
        "%" => Some(quote!(__ods::Token::Percent)),
        "^" => Some(quote!(__ods::Token::Caret)),
        _ => punctuation(token),
    };
    kind.map_or_else(|| quote!(#p.at_keyword(#token)), |kind| quote!(#p.token() == #kind))
}

fn number(index: usize) -> Literal {
    Literal::usize_unsuffixed(index)
}

/// The runtime's name for a part that may be absent.
fn part(slot: Slot) -> TokenStream {
    let (kind, index) = variant(slot);
    quote!(__ods::Part::#kind(#index))
}

/// The runtime's name for a part that has a type.
fn typed_slot(slot: Slot) -> TokenStream {
    let (kind, index) = variant(slot);
    quote!(__ods::Slot::#kind(#index))
}

fn variant(slot: Slot) -> (Ident, Literal) {
    let (kind, index) = match slot {
        Slot::Operand(index) => ("Operand", index),
        Slot::Result(index) => ("Result", index),
        Slot::Attribute(index) => ("Attr", index),
        Slot::Region(index) => ("Region", index),
        Slot::Successor(index) => ("Successor", index),
        Slot::Subgroup(index) => ("Subgroup", index),
    };
    (format_ident!("{kind}"), number(index))
}

/// The runtime's name for a list of values.
fn values(list: TypeList) -> TokenStream {
    match (list.slot(), list) {
        (Some(slot), _) => values_of(slot),
        (None, TypeList::Operands) => quote!(__ods::Values::Operands),
        (None, _) => quote!(__ods::Values::Results),
    }
}

/// The same for the values of a slot.
fn values_of(slot: Slot) -> TokenStream {
    let (kind, index) = variant(slot);
    quote!(__ods::Values::#kind(#index))
}

/// The slots after the declared ones, which hold segment sizes, each with whether it is the operands'.
fn size_slots(op: &Op) -> impl Iterator<Item = (usize, bool)> {
    let stored = [(op.operand_segments, true), (op.result_segments, false)]
        .into_iter()
        .filter(|(how, _)| *how == Segments::Stored);
    (op.attributes.len()..).zip(stored.map(|(_, operands)| operands))
}

/// `attr-dict` or `prop-dict`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dictionary {
    Attributes,
    Properties,
}

/// The attribute slots that a dictionary leaves out.
fn shown_slots(op: &Op, format: &Format, dictionary: Dictionary) -> Vec<usize> {
    let for_properties = dictionary == Dictionary::Properties;
    let all = format.has_prop_dict && !for_properties;
    // The text of a list of lists shows their lengths. MLIR's `prop-dict` repeats them even so.
    let is_implied = |index| {
        !for_properties
            && !format.all_operands
            && op.operands.iter().any(|operand| operand.sizes == Some(index))
    };
    let declared = (0..op.attributes.len())
        .filter(|&index| all || format.shown_attributes[index] || is_implied(index));
    let is_flat = |operands| if operands { format.all_operands } else { format.all_result_types };
    let sizes =
        size_slots(op).filter(|(_, operands)| all || !is_flat(*operands)).map(|(slot, _)| slot);
    declared.chain(sizes).collect()
}
