//! The attributes that a format writes in another form than their own.

use ods_format::checked::{AttrForm, Format};
use ods_format::model::Slot;
use proc_macro2::TokenStream;
use quote::quote;

use super::{number, size_slots, vetted};
use crate::model::Op;

/// The constraint that reads and writes an attribute.
pub(super) fn constraint(op: &Op, format: Option<&Format>, index: usize) -> TokenStream {
    let own = op.attr_constraint(index);
    let stand_in = match format.and_then(|format| format.form_of(index)) {
        None => return quote!(#own),
        Some(AttrForm::Enum) => quote!(__ods::BareEnum<#own, false>),
        Some(AttrForm::QuotedEnum) => quote!(__ods::BareEnum<#own, true>),
        Some(AttrForm::Listed) => quote!(__ods::ListedValue<#own>),
    };
    vetted::placed(op, Slot::Attribute(index), stand_in)
}

/// The slots of `prop-list`, in its order.
pub(super) fn members(op: &Op, format: &Format) -> TokenStream {
    let is_flat = |operands| if operands { format.all_operands } else { format.all_result_types };
    let sizes = size_slots(op).filter(|(_, operands)| is_flat(*operands)).map(|(slot, _)| slot);
    let members = sizes.chain(format.listed_attributes()).map(|slot| {
        let is_flag = op.attributes.get(slot).is_some_and(|attribute| attribute.is_flag());
        let (slot, member) = (number(slot), if is_flag { quote!(Flag) } else { quote!(Value) });
        quote!((#slot, __ods::Member::#member))
    });
    quote!(&[#(#members),*])
}
