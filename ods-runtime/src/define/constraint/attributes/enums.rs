//! Constraints that keep an enum in an integer.

use super::*;
use crate::Enum;
use crate::define::enums::Quoting;

macro_rules! integer_enums {
    ($($(#[$doc:meta])* $name:ident: $quoting:ident;)*) => {
        attr_constraints! {$(
            $(#[$doc])*
            $name[E: Enum][E] E: E::CASES.summary(), |ctx, attr| Self::view(ctx, attr).is_some(), {
                const SYNTAX: Syntax = E::SYNTAX;
                const ZERO: Option<fn(&Context) -> Attribute> = Some(|ctx| E::CASES.attribute(ctx, 0));
                by_copy!(E);

                #[inline]
                fn view(ctx: &Context, attr: Attribute) -> Option<E> {
                    E::from_bits(E::CASES.bits_of(ctx, attr)?)
                }

                fn build(ctx: &Context, value: E) -> Attribute {
                    E::CASES.attribute(ctx, value.to_bits())
                }

                fn parse(parser: &mut Parser) -> Result<Attribute> {
                    Ok(E::CASES.attribute(parser.ctx(), E::CASES.parse_one(parser)?))
                }

                fn is_next(parser: &Parser) -> bool {
                    E::CASES.is_next(parser)
                }

                fn print(printer: &mut Printer, attr: Attribute) {
                    match E::CASES.bits_of(printer.ctx(), attr) {
                        Some(bits) => E::CASES.print(printer, bits, Quoting::$quoting),
                        None => printer.attribute(attr),
                    }
                }
            }
        )*}
    };
}

integer_enums! {
    /// The enum `E`, kept in an integer as by ODS's `I32EnumAttr`. An enum that does not also
    /// derive `Attr` is this constraint already.
    IntEnumAttr: UnlessOneFlag;
    /// The enum `E` as a property.
    EnumProp: UnlessOneName;
}

/// The word before the angle brackets of a [`NamedEnumProp`].
pub trait PropName: 'static {
    /// That word.
    const NAME: &'static str;
}

attr_constraints! {
    /// An enum that is kept as an integer, and written as `name<case>`.
    NamedEnumProp[E: Enum, N: PropName][E, N] (E, N): EnumProp::<E>::summary(),
        |ctx, attr| EnumProp::<E>::matches(ctx, attr), {
        const SYNTAX: Syntax = Syntax::starts_with(&[N::NAME]);
        const ZERO: Option<fn(&Context) -> Attribute> = EnumProp::<E>::ZERO;
        value_of!(EnumProp<E>);

        fn parse(parser: &mut Parser) -> Result<Attribute> {
            parser.expect_keyword(N::NAME)?;
            let bits = parser.angled(|parser| E::CASES.parse(parser))?;
            Ok(E::CASES.attribute(parser.ctx(), bits))
        }

        fn is_next(parser: &Parser) -> bool {
            parser.at_keyword(N::NAME)
        }

        fn print(printer: &mut Printer, attr: Attribute) {
            let Some(bits) = E::CASES.bits_of(printer.ctx(), attr) else { return printer.attribute(attr) };
            printer.text(N::NAME);
            printer.text("<");
            E::CASES.print(printer, bits, Quoting::Never);
            printer.text(">");
        }
    }
}
