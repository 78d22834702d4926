//! The macros of `ods-runtime`, which re-exports them. Depend on that crate, not on this one.

use ods_codegen::{emit, params};
use proc_macro::TokenStream;
use syn::parse_macro_input;

/// Declares an op: its struct is a snapshot of one, and it gains a typed handle, a builder, a parser, a printer
/// and a verifier. The guide `docs/ops.md` lists the options.
#[proc_macro_derive(Op, attributes(op, operand, result, attr, prop, region, successor))]
pub fn derive_op(input: TokenStream) -> TokenStream {
    emit::derive_op(&parse_macro_input!(input)).into()
}

/// Declares a family of ops, with classes for what they share. Each is as if declared with `#[derive(Op)]`.
#[proc_macro]
pub fn define_ops(input: TokenStream) -> TokenStream {
    emit::define_ops(input.into()).into()
}

/// Declares a dialect: `#[dialect(name = "calc", ops(…), types(…), attrs(…), depends(…), interfaces(…))]`.
#[proc_macro_derive(Dialect, attributes(dialect))]
pub fn derive_dialect(input: TokenStream) -> TokenStream {
    emit::derive_dialect(&parse_macro_input!(input)).into()
}

/// Declares a type: `#[ty(name = "dialect.name", format = "…")]` on a struct of its parameters. The guide
/// `docs/types-and-attributes.md` lists the options.
#[proc_macro_derive(Type, attributes(ty, param))]
pub fn derive_type(input: TokenStream) -> TokenStream {
    params::derive_type(&parse_macro_input!(input)).into()
}

/// Declares an attribute: `#[attr(name = "dialect.name", format = "…")]` on a struct of its parameters, or on an
/// item that also derives `Enum`.
#[proc_macro_derive(Attr, attributes(attr, param))]
pub fn derive_attr(input: TokenStream) -> TokenStream {
    params::derive_attr(&parse_macro_input!(input)).into()
}

/// Gives a plain enum, or a struct of `#[cases(flags(…))]`, its text, and makes it a parameter and a constraint.
#[proc_macro_derive(Enum, attributes(cases, case))]
pub fn derive_enum(input: TokenStream) -> TokenStream {
    params::derive_enum(&parse_macro_input!(input)).into()
}
