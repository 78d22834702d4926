//! Constraints: what an operand, result, attribute or region must be.
//!
//! They keep their ODS names, and are ordinary Rust types. Lists are tuples: `AnyTypeOf<(I32, Index)>`.
//!
//! A field names its constraint, and the verifier holds the op to it:
//!
//! ```
//! use ods_runtime::prelude::*;
//!
//! #[derive(Dialect)]
//! #[dialect(name = "demo", ops(Sink))]
//! pub struct Demo;
//!
//! #[derive(Op)]
//! #[op(name = "demo.sink")]
//! pub struct Sink {
//!     #[operand(AnyTypeOf<(I32, Index)>)]
//!     pub input: Value,
//! }
//! ```

mod attributes;
mod numbers;
mod regions;
mod types;

pub(crate) use attributes::forms;
pub use attributes::*;
pub use numbers::{Num, NumberList};
pub use regions::*;
pub use types::*;

use crate::{
    AttrDef, Attribute, Context, Ir, Parser, Printer, Region, Result, Syntax, Type, TypeDef,
};

/// A set of types.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a type constraint",
    label = "not a type constraint",
    note = "use one such as `AnyType`, `I32` or `AnyFloat`, a type declared with `#[derive(Type)]`, \
            or implement `TypeConstraint`"
)]
pub trait TypeConstraint: 'static {
    /// Makes the only type in the set, if there is only one. A format may then leave the type out.
    const BUILD: Option<fn(&Context) -> Type> = None;

    /// The declared type that all members are, if there is one. A format then prints them without their prefix.
    const KIND: Option<&'static TypeDef> = None;

    /// How the types are written, for the round-trip warnings.
    const SYNTAX: Syntax = Syntax::UNKNOWN;

    /// What the types are, to complete "must be …".
    fn summary() -> String;

    /// Whether `ty` is in the set.
    fn matches(ctx: &Context, ty: Type) -> bool;
}

/// A set of attributes, with the Rust value that stands for each and the way that a format writes it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an attribute constraint",
    label = "not an attribute constraint",
    note = "use one such as `I64Attr`, `StrAttr` or `AnyAttr`, one declared with `#[derive(Attr)]` or \
            `#[derive(Enum)]`, or implement `AttrConstraint`"
)]
pub trait AttrConstraint: 'static {
    /// What the field of an op's struct holds, such as `String`.
    type Value;

    /// What accessors give and builders take, such as `&str`.
    type View<'a>: Copy;

    /// Whether it admits attributes of any kind, so that a format may not follow it with `:`.
    const TAKES_COLON: bool = false;

    /// The declared attribute that all members are, if there is one. `qualified(…)` then keeps their prefix.
    const KIND: Option<&'static AttrDef> = None;

    /// Whether a parameter is written as an op's format writes it, and not in full.
    #[doc(hidden)]
    const HAS_SHORT_FORM: bool = Self::KIND.is_some();

    /// How to get at the enum that it holds, if it holds just one.
    #[doc(hidden)]
    const ENUM: Option<&'static forms::HeldEnum> = None;

    /// What a property holds if it is never set.
    const ZERO: Option<fn(&Context) -> Attribute> = None;

    /// How bytecode stores a property.
    #[doc(hidden)]
    const STORAGE: forms::Storage =
        forms::Storage::Plain { zero: Self::ZERO, is_enum: Self::ENUM.is_some() };

    /// Whether a property that holds [`ZERO`](Self::ZERO) has its default, which `prop-dict` then leaves out.
    const DEFAULTS_TO_ZERO: bool = false;

    /// Whether every member has a type, so that a trait can give a value the same one.
    const TYPED: bool = false;

    /// How the attributes are written, for the round-trip warnings.
    const SYNTAX: Syntax = Syntax::UNKNOWN;

    /// What the attributes are, to complete "must be …".
    fn summary() -> String;

    /// Whether `attr` is in the set.
    fn matches(ctx: &Context, attr: Attribute) -> bool;

    /// The Rust value of `attr`; `None` if it is of the wrong kind.
    fn view(ctx: &Context, attr: Attribute) -> Option<Self::View<'_>>;

    /// The attribute for a Rust value.
    fn build(ctx: &Context, view: Self::View<'_>) -> Attribute;

    /// The same for a value from a text, which the attribute's verifier may refuse.
    #[doc(hidden)]
    fn try_build(ctx: &Context, view: Self::View<'_>) -> Result<Attribute> {
        Ok(Self::build(ctx, view))
    }

    /// Copies a view.
    fn to_value(view: Self::View<'_>) -> Self::Value;

    /// Borrows a value.
    fn as_view(value: &Self::Value) -> Self::View<'_>;

    /// Reads the attribute where a format names it.
    ///
    /// # Errors
    /// If the text is no such attribute.
    fn parse(parser: &mut Parser) -> Result<Attribute> {
        parser.attribute()
    }

    /// Whether the attribute comes next, where it opens an optional group.
    fn is_next(parser: &Parser) -> bool {
        parser.at_attribute()
    }

    /// Writes the attribute where a format names it.
    fn print(printer: &mut Printer, attr: Attribute) {
        printer.attribute(attr);
    }

    /// Reads the attribute as a member of an `ArrayProp`, where a comma ends it.
    #[doc(hidden)]
    fn parse_member(parser: &mut Parser) -> Result<Attribute> {
        Self::parse(parser)
    }

    /// Writes it so.
    #[doc(hidden)]
    fn print_member(printer: &mut Printer, attr: Attribute) {
        Self::print(printer, attr);
    }
}

/// A set of regions.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a region constraint",
    label = "not a region constraint",
    note = "use one such as `AnyRegion` or `SizedRegion<1>`, or implement `RegionConstraint`"
)]
pub trait RegionConstraint: 'static {
    /// What the regions are, to complete "must be …".
    fn summary() -> String;

    /// Whether `region` is in the set.
    fn matches(ir: &Ir, region: Region) -> bool;
}

impl Type {
    /// Whether the type meets the constraint `C`, which may be a declared type or a tuple of choices.
    #[inline]
    pub fn is<C: TypeConstraint>(self, ctx: &Context) -> bool {
        C::matches(ctx, self)
    }
}
