//! Constraints on attributes.

/// The items of a constraint whose Rust value is `Copy`, and so is its own view.
macro_rules! by_copy {
    ($value:ty) => {
        type Value = $value;
        type View<'a> = $value;

        fn to_value(view: $value) -> $value {
            view
        }

        fn as_view(value: &$value) -> $value {
            *value
        }
    };
}

/// The items of a constraint whose view borrows a string or a slice.
macro_rules! by_reference {
    ($value:ty => $view:ty) => {
        type Value = $value;
        type View<'a> = &'a $view;

        fn to_value(view: &$view) -> $value {
            view.to_owned()
        }

        fn as_view(value: &$value) -> &$view {
            value
        }
    };
}

/// The items of a constraint whose Rust value is the attribute itself.
macro_rules! as_itself {
    () => {
        by_copy!(Attribute);

        fn view(_: &Context, attr: Attribute) -> Option<Attribute> {
            Some(attr)
        }

        fn build(_: &Context, attr: Attribute) -> Attribute {
            attr
        }
    };
}

/// The items of a constraint that implies the type, which a format then leaves out.
macro_rules! implies_type {
    (|$ctx:pat_param| $ty:expr, next: |$parser:ident| $next:expr) => {
        const TYPED: bool = true;

        fn parse(parser: &mut Parser) -> Result<Attribute> {
            let $ctx = parser.ctx();
            parser.attribute_of_type($ty)
        }

        fn is_next($parser: &Parser) -> bool {
            $next
        }

        fn print(printer: &mut Printer, attr: Attribute) {
            printer.attribute_without_type(attr);
        }
    };
}

/// Takes the Rust value from another constraint.
macro_rules! value_of {
    ($other:ty) => {
        type Value = <$other as AttrConstraint>::Value;
        type View<'a> = <$other as AttrConstraint>::View<'a>;

        fn view(ctx: &Context, attr: Attribute) -> Option<Self::View<'_>> {
            <$other>::view(ctx, attr)
        }

        fn build(ctx: &Context, view: Self::View<'_>) -> Attribute {
            <$other>::build(ctx, view)
        }

        fn to_value(view: Self::View<'_>) -> Self::Value {
            <$other>::to_value(view)
        }

        fn as_view(value: &Self::Value) -> Self::View<'_> {
            <$other>::as_view(value)
        }
    };
}

/// Takes the text from another constraint.
macro_rules! text_of {
    ($other:ty) => {
        const TYPED: bool = <$other>::TYPED;
        const TAKES_COLON: bool = <$other>::TAKES_COLON;
        const KIND: Option<&'static $crate::AttrDef> = <$other>::KIND;
        const HAS_SHORT_FORM: bool = <$other>::HAS_SHORT_FORM;
        const ENUM: Option<&'static forms::HeldEnum> = <$other>::ENUM;
        const SYNTAX: Syntax = <$other>::SYNTAX;
        const STORAGE: forms::Storage = <$other>::STORAGE;

        fn parse(parser: &mut Parser) -> Result<Attribute> {
            <$other>::parse(parser)
        }

        fn is_next(parser: &Parser) -> bool {
            <$other>::is_next(parser)
        }

        fn print(printer: &mut Printer, attr: Attribute) {
            <$other>::print(printer, attr);
        }

        fn parse_member(parser: &mut Parser) -> Result<Attribute> {
            <$other>::parse_member(parser)
        }

        fn print_member(printer: &mut Printer, attr: Attribute) {
            <$other>::print_member(printer, attr);
        }
    };
}

/// Declares constraints, each with its summary, its test and its other items.
macro_rules! attr_constraints {
    ($(
        $(#[$doc:meta])*
        $name:ident $([$($generics:tt)*] [$($arguments:tt)*] $marker:ty)?:
        $summary:expr, |$ctx:pat_param, $attr:pat_param| $test:expr, { $($items:tt)* }
    )*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name $(<$($generics)*>(std::marker::PhantomData<$marker>))?;

        impl $(<$($generics)*>)? AttrConstraint for $name $(<$($arguments)*>)? {
            $($items)*

            fn summary() -> String {
                $summary.into()
            }

            #[inline]
            fn matches($ctx: &Context, $attr: Attribute) -> bool {
                $test
            }
        }
    )*};
}

mod arrays;
mod confined;
mod elements;
mod enums;
pub(crate) mod forms;
mod numbers;
mod properties;
mod simple;

pub use arrays::*;
pub use confined::*;
pub use elements::*;
pub use enums::*;
pub use numbers::*;
pub use properties::*;
pub use simple::*;

use ods_tokens::Syntax as Stock;

use super::{AttrConstraint, NumberList, TypeConstraint};
use crate::{Attribute, Context, Parser, Printer, Result, Syntax, Token, Type};
