//! What the parser, the printer and the checks of an `each` share.

use ods_format::Span;
use ods_format::checked::{Column, Each, Element, ElementKind, Format};
use ods_format::model::Slot;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::{number, part, values_of, vetted};
use crate::model::Op;

/// An `each` whose row is being written.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub each: &'a Each,
    pub span: Span,
}

impl Row<'_> {
    /// The constant that lists its columns.
    pub fn columns(self) -> syn::Ident {
        format_ident!("__EACH_{}", self.span.start)
    }

    pub fn position(self, column: Column) -> Literal {
        let position = self.each.columns.iter().position(|&known| known == column);
        number(position.expect("the binder lists every column of a row"))
    }

    /// The position of a column that has the values of `slot`.
    pub fn position_of_values(self, slot: Slot) -> Literal {
        let is_named = self.each.columns.contains(&Column::Slot(slot));
        self.position(if is_named { Column::Slot(slot) } else { Column::Types(slot) })
    }

    /// The runtime's description of one column.
    pub fn column(self, column: Column) -> TokenStream {
        let (columns, position) = (self.columns(), self.position(column));
        quote!(#columns[#position])
    }
}

/// The column that a variable or a `type(…)` in a row stands for.
pub(super) fn column_of(element: &Element) -> Option<Column> {
    match element.kind {
        ElementKind::Type { of, .. } => of.slot().map(Column::Types),
        _ => element.slot().map(Column::Slot),
    }
}

/// The constraint of the items of an attribute.
pub(super) fn item_constraint(op: &Op, index: usize) -> TokenStream {
    let list = op.attr_constraint(index);
    vetted::placed(op, Slot::Attribute(index), quote!(<#list as __ods::ListConstraint>::Item))
}

/// The constants of all the `each`es of a format.
pub(super) fn columns(op: &Op, format: &Format) -> TokenStream {
    let mut constants = TokenStream::new();
    format.walk(|element| {
        let ElementKind::Each(each) = &element.kind else { return };
        let columns = each.columns.iter().map(|&column| match column {
            Column::Slot(slot @ Slot::Attribute(index)) => {
                let (list, index) = (op.attr_constraint(index), number(index));
                let rule = vetted::placed(op, slot, quote!(<#list as __ods::ListConstraint>::RULE));
                quote!(__ods::Column::Items(#index, #rule))
            }
            Column::Slot(slot) => {
                let part = part(slot);
                quote!(__ods::Column::Part(#part))
            }
            Column::Types(slot) => {
                let values = values_of(slot);
                quote!(__ods::Column::Types(#values))
            }
        });
        let name = Row { each, span: element.span }.columns();
        constants.extend(quote!(const #name: &[__ods::Column] = &[#(#columns),*];));
    });
    constants
}
