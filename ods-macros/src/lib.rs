//! The macros of `ods-runtime`, which re-exports them. Depend on that crate, not on this one.
//!
//! A path such as `docs/format.md` in these pages names a guide in the repository.

use ods_codegen::expand;
use proc_macro::TokenStream;
use syn::parse_macro_input;

#[doc = include_str!("../docs/op.md")]
// `attribute` and `property` are only likely slips. Were they not listed, rustc would add an error to ours.
#[proc_macro_derive(
    Op,
    attributes(op, operand, result, attr, prop, region, successor, attribute, property)
)]
pub fn derive_op(input: TokenStream) -> TokenStream {
    expand::derive_op(&parse_macro_input!(input)).into()
}

#[doc = include_str!("../docs/define_ops.md")]
#[proc_macro]
pub fn define_ops(input: TokenStream) -> TokenStream {
    expand::define_ops(input.into()).into()
}

#[doc = include_str!("../docs/define_rules.md")]
#[proc_macro]
pub fn define_rules(input: TokenStream) -> TokenStream {
    expand::define_rules(input.into()).into()
}

#[doc = include_str!("../docs/dialect.md")]
#[proc_macro_derive(Dialect, attributes(dialect))]
pub fn derive_dialect(input: TokenStream) -> TokenStream {
    expand::derive_dialect(&parse_macro_input!(input)).into()
}

#[doc = include_str!("../docs/type.md")]
#[proc_macro_derive(Type, attributes(ty, param, attr))]
pub fn derive_type(input: TokenStream) -> TokenStream {
    expand::derive_type(&parse_macro_input!(input)).into()
}

#[doc = include_str!("../docs/attr.md")]
#[proc_macro_derive(Attr, attributes(attr, param, ty))]
pub fn derive_attr(input: TokenStream) -> TokenStream {
    expand::derive_attr(&parse_macro_input!(input)).into()
}

#[doc = include_str!("../docs/enum.md")]
#[proc_macro_derive(Enum, attributes(cases, case))]
pub fn derive_enum(input: TokenStream) -> TokenStream {
    expand::derive_enum(&parse_macro_input!(input)).into()
}

/// Gives a type or an attribute, or a part of one, a form in bytecode: its fields in order, each as its own `Encode`
/// says. An enum must also derive `Enum`, and is stored as its number.
///
/// It needs the feature `bytecode` of `ods-runtime`. `docs/bytecode.md` has an example.
#[proc_macro_derive(Encode)]
pub fn derive_encode(input: TokenStream) -> TokenStream {
    expand::derive_encode(&parse_macro_input!(input)).into()
}
