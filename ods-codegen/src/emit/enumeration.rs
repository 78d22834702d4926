//! The impls of an enum or a set of flags.

use ods_format::diagnostic::Code;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::assertion::assertion;
use super::{derives, local, scoped};
use crate::Mistake;
use crate::model::Enum;

pub(crate) fn emit(declared: &Enum) -> TokenStream {
    let Enum { ident, width, cases, .. } = declared;
    let (p, bits) = (local("p"), local("bits"));
    let mask = u64::MAX >> (64 - width);
    let (spellings, idents): (Vec<_>, Vec<_>) =
        cases.iter().map(|case| (&case.spelling, &case.ident)).unzip();
    let (values, to_bits, from_bits, separator, primary_groups, extra): (Vec<_>, _, _, _, _, _) =
        match &declared.flags {
            Some(flags) => {
                let (all, separator) =
                    (cases.iter().fold(0, |all, case| all | case.bits), &flags.separator);
                let values = cases.iter().map(|case| case.bits).map(|bits| quote!(#bits)).collect();
                let from_bits = quote!((#bits & !#all == 0).then_some(Self(#bits as _)));
                (
                    values,
                    quote!(self.0 as u64),
                    from_bits,
                    quote!(Some(#separator)),
                    flags.primary_groups,
                    flag_items(declared),
                )
            }
            None => {
                let values: Vec<_> =
                    idents.iter().map(|case| quote!(#ident::#case as u64 & #mask)).collect();
                let to_bits =
                    if cases.is_empty() { quote!(0) } else { quote!(self as u64 & #mask) };
                let from_bits = quote! {
                    #(if #bits == #values { return ::core::option::Option::Some(Self::#idents); })*
                    ::core::option::Option::None
                };
                let message = format!("a case of `{ident}` does not fit {width} bits");
                let error = Mistake::new(Code::Declaration, message).on(ident.span());
                let fits = assertion(
                    &quote!(true #(&& (#ident::#idents as i128).unsigned_abs() <= #mask as u128)*),
                    &error.help("set `#[cases(width = 64)]`"),
                );
                (values, to_bits, from_bits, quote!(None), false, quote!(const _: () = #fits;))
            }
        };
    let ods_format::model::Syntax { starts, takes, after_comma, sticks, .. } =
        declared.bare_syntax();
    let keywords = declared.bare_syntax().as_property().after_comma;
    let constraint = (!declared.is_attribute).then(|| constraint(declared));
    // If `#[derive(Attr)]` makes the same complaint, rustc shows it once.
    let needed = if declared.is_attribute { "AttrEnumDerives" } else { "EnumDerives" };
    let (derived, clause) = (derives::alias(ident, needed), derives::clause());
    scoped(
        &declared.krate,
        &quote! {
            #derived
            #[automatically_derived]
            #[allow(clippy::all, clippy::pedantic)]
            impl __ods::Enum for #ident #clause {
                const CASES: &'static __params::Cases = &__params::Cases {
                    names: &[#((#spellings, #values)),*],
                    width: #width,
                    separator: ::core::option::Option::#separator,
                    primary_groups: #primary_groups,
                    after_comma: &[#(#keywords),*],
                };
                const SYNTAX: __ods::Syntax =
                    __ods::Syntax::starts_with(&[#(#starts),*]).takes(&[#(#takes),*]).sticks(&[#(#sticks),*]);

                fn to_bits(self) -> u64 {
                    #to_bits
                }

                fn from_bits(#bits: u64) -> ::core::option::Option<Self> {
                    #from_bits
                }
            }

            #[automatically_derived]
            impl __ods::Parameter for #ident #clause {
                const SYNTAX: __ods::Syntax = <Self as __ods::Enum>::SYNTAX.after_comma(&[#(#after_comma),*]);

                fn parse(#p: &mut __ods::Parser<'_>) -> __ods::Result<Self> {
                    __params::parse_enum(#p)
                }

                fn is_next(#p: &__ods::Parser<'_>) -> bool {
                    __params::enum_is_next::<Self>(#p)
                }

                fn print(&self, #p: &mut __ods::Printer<'_>) {
                    __params::print_enum(#p, ::core::clone::Clone::clone(self));
                }
            }

            #constraint
            #extra
        },
    )
}

/// Makes the enum the constraint `IntEnumAttr<Self>`.
fn constraint(declared: &Enum) -> TokenStream {
    let (ident, ctx, attr, value, p) =
        (&declared.ident, local("ctx"), local("attr"), local("value"), local("p"));
    let clause = derives::clause();
    let inner = quote!(<__params::IntEnumAttr<Self> as __params::AttrConstraint>);
    quote! {
        #[automatically_derived]
        impl __params::AttrConstraint for #ident #clause {
            type Value = Self;
            type View<'a> = Self;
            const SYNTAX: __ods::Syntax = #inner::SYNTAX;
            const ENUM: ::core::option::Option<&'static __params::HeldEnum> = #inner::ENUM;
            const ZERO: ::core::option::Option<fn(&__ods::Context) -> __ods::Attribute> = #inner::ZERO;

            fn summary() -> ::std::string::String { #inner::summary() }
            fn matches(#ctx: &__ods::Context, #attr: __ods::Attribute) -> bool { #inner::matches(#ctx, #attr) }
            fn view(#ctx: &__ods::Context, #attr: __ods::Attribute) -> ::core::option::Option<Self> {
                #inner::view(#ctx, #attr)
            }
            fn build(#ctx: &__ods::Context, #value: Self) -> __ods::Attribute { #inner::build(#ctx, #value) }
            fn to_value(#value: Self) -> Self { #value }
            fn as_view(#value: &Self) -> Self { ::core::clone::Clone::clone(#value) }
            fn parse(#p: &mut __ods::Parser<'_>) -> __ods::Result<__ods::Attribute> { #inner::parse(#p) }
            fn is_next(#p: &__ods::Parser<'_>) -> bool { #inner::is_next(#p) }
            fn print(#p: &mut __ods::Printer<'_>, #attr: __ods::Attribute) { #inner::print(#p, #attr); }
        }
    }
}

fn flag_items(declared: &Enum) -> TokenStream {
    let (ident, other) = (&declared.ident, local("other"));
    let constants = declared.cases.iter().map(|case| {
        let (name, bits) = (&case.ident, Literal::u64_unsuffixed(case.bits));
        let doc =
            format!("The value that is written ``{}``.", case.spelling.replace(['`', '\n'], " "));
        quote!(#[doc = #doc] pub const #name: Self = Self(#bits);)
    });
    quote! {
        #[allow(dead_code)]
        impl #ident {
            #(#constants)*

            /// Whether every flag of `other` is set.
            #[must_use]
            pub const fn contains(self, #other: Self) -> bool {
                self.0 & #other.0 == #other.0
            }

            /// Whether no flag is set.
            #[must_use]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }
        }

        #[automatically_derived]
        impl ::core::ops::BitOr for #ident {
            type Output = Self;

            fn bitor(self, #other: Self) -> Self {
                Self(self.0 | #other.0)
            }
        }

        #[automatically_derived]
        impl ::core::ops::BitAnd for #ident {
            type Output = Self;

            fn bitand(self, #other: Self) -> Self {
                Self(self.0 & #other.0)
            }
        }
    }
}
