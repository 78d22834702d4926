//! Constraints that stand in for an op's own, where its format writes the attribute in another form.

use std::marker::PhantomData;

use super::*;
use crate::define::enums::{Cases, Quoting};
use crate::{Enum, Error};

/// The enum that the attributes of some constraint hold.
pub struct HeldEnum {
    cases: &'static Cases,
    syntax: Syntax,
    /// Whether the attribute's format is just the enum in angle brackets.
    is_angled: bool,
    bits: fn(&Context, Attribute) -> Option<u64>,
    attribute: fn(&Context, u64) -> Result<Attribute>,
}

/// Finds the enum in the constraint `C`, and falls back on [`NoEnum`] if there is none.
pub struct EnumIn<C, const IS_ANGLED: bool>(PhantomData<C>);

impl<C: AttrConstraint<Value: Enum>, const IS_ANGLED: bool> EnumIn<C, IS_ANGLED> {
    /// That enum.
    pub const HELD: Option<&'static HeldEnum> = Some(&HeldEnum {
        cases: C::Value::CASES,
        syntax: <C::Value as Enum>::SYNTAX,
        is_angled: IS_ANGLED,
        bits: |ctx, attr| Some(C::to_value(C::view(ctx, attr)?).to_bits()),
        attribute: |ctx, bits| {
            let value = C::Value::from_bits(bits)
                .ok_or_else(|| Error::message("the enum has no such value"))?;
            C::try_build(ctx, C::as_view(&value))
        },
    });
}

/// What [`EnumIn`] gives for any other constraint.
pub trait NoEnum {
    /// Nothing.
    const HELD: Option<&'static HeldEnum> = None;
}

impl<C, const IS_ANGLED: bool> NoEnum for EnumIn<C, IS_ANGLED> {}

impl HeldEnum {
    fn parse(
        &self,
        parser: &mut Parser,
        read: fn(&Cases, &mut Parser) -> Result<u64>,
    ) -> Result<Attribute> {
        let (offset, bits) = (parser.offset(), read(self.cases, parser)?);
        parser.located(offset, (self.attribute)(parser.ctx(), bits))
    }

    fn print(&self, printer: &mut Printer, attr: Attribute, quoting: Quoting) {
        match (self.bits)(printer.ctx(), attr) {
            Some(bits) => self.cases.print(printer, bits, quoting),
            None => printer.attribute(attr),
        }
    }

    fn has_commas(&self) -> bool {
        self.cases.separator.is_some_and(|separator| separator.trim() == ",")
    }
}

/// All the items of the constraint `C` but its text.
macro_rules! members_of {
    ($other:ty) => {
        const ZERO: Option<fn(&Context) -> Attribute> = <$other>::ZERO;
        const DEFAULTS_TO_ZERO: bool = <$other>::DEFAULTS_TO_ZERO;
        value_of!($other);

        fn summary() -> String {
            <$other>::summary()
        }

        fn matches(ctx: &Context, attr: Attribute) -> bool {
            <$other>::matches(ctx, attr)
        }
    };
}

/// `C` in `enum(…)` or `quoted-enum(…)`. That it holds an enum is asserted elsewhere, with a better message.
pub struct BareEnum<C, const IS_QUOTED: bool>(PhantomData<C>);

impl<C: AttrConstraint, const IS_QUOTED: bool> AttrConstraint for BareEnum<C, IS_QUOTED> {
    const SYNTAX: Syntax = match C::ENUM {
        Some(held) if IS_QUOTED => held.syntax,
        Some(held) => held.syntax.after_comma(held.cases.after_comma),
        None => Syntax::UNKNOWN,
    };
    members_of!(C);

    fn parse(parser: &mut Parser) -> Result<Attribute> {
        match C::ENUM {
            Some(held) => {
                held.parse(parser, if IS_QUOTED { Cases::parse_one } else { Cases::parse_property })
            }
            None => C::parse(parser),
        }
    }

    fn is_next(parser: &Parser) -> bool {
        C::ENUM.is_some_and(|held| held.cases.is_next(parser))
    }

    fn print(printer: &mut Printer, attr: Attribute) {
        match C::ENUM {
            Some(held) => held.print(
                printer,
                attr,
                if IS_QUOTED { Quoting::UnlessOneFlag } else { Quoting::Never },
            ),
            None => C::print(printer, attr),
        }
    }
}

/// `C` after its key in `prop-list`. An enum drops its angle brackets, and gains square ones if it has commas.
pub struct ListedValue<C>(PhantomData<C>);

impl<C: AttrConstraint> AttrConstraint for ListedValue<C> {
    members_of!(C);

    fn parse(parser: &mut Parser) -> Result<Attribute> {
        match C::ENUM.filter(|held| held.is_angled) {
            Some(held) if held.has_commas() => {
                parser.expect(Token::LSquare)?;
                let attr = held.parse(parser, Cases::parse_property)?;
                parser.expect(Token::RSquare).map(|()| attr)
            }
            Some(held) => held.parse(parser, Cases::parse_property),
            None => C::parse_member(parser),
        }
    }

    fn print(printer: &mut Printer, attr: Attribute) {
        let Some(held) = C::ENUM.filter(|held| held.is_angled) else {
            return C::print_member(printer, attr);
        };
        let [open, close] = if held.has_commas() { ["[", "]"] } else { ["", ""] };
        printer.text(open);
        held.print(printer, attr, Quoting::Never);
        printer.text(close);
    }
}

/// What C++ keeps a property as, which decides how bytecode stores it.
#[derive(Clone, Copy, Debug)]
pub enum Storage {
    /// A number, a flag, a string or a list of numbers, if its zero is one; and else an attribute.
    Plain {
        /// What it holds if it is never set.
        zero: Option<fn(&Context) -> Attribute>,
        /// Whether the number stands for an enum, and so has no sign.
        is_enum: bool,
    },
    /// A flag that is `unit` when it is set.
    Unit,
    /// Any number of members.
    List(&'static Storage),
    /// At most one.
    Optional(&'static Storage),
}
