//! Constraints that keep an enum in an integer.

use super::*;
use crate::Enum;
use crate::define::enums::Quoting;

macro_rules! integer_enums {
    ($($(#[$doc:meta])* $name:ident: $parse:ident, $quoting:ident, $after_comma:expr;)*) => {
        attr_constraints! {$(
            $(#[$doc])*
            $name[E: Enum][E] E: E::CASES.summary(), |ctx, attr| Self::view(ctx, attr).is_some(), {
                const SYNTAX: Syntax = E::SYNTAX.after_comma($after_comma);
                const ZERO: Option<fn(&Context) -> Attribute> = Some(|ctx| E::CASES.attribute(ctx, 0));
                const ENUM: Option<&'static forms::HeldEnum> = forms::EnumIn::<Self, false>::HELD;
                by_copy!(E);

                #[inline]
                fn view(ctx: &Context, attr: Attribute) -> Option<E> {
                    E::from_bits(E::CASES.bits_of(ctx, attr)?)
                }

                fn build(ctx: &Context, value: E) -> Attribute {
                    E::CASES.attribute(ctx, value.to_bits())
                }

                fn parse(parser: &mut Parser) -> Result<Attribute> {
                    Ok(E::CASES.attribute(parser.ctx(), E::CASES.$parse(parser)?))
                }

                fn is_next(parser: &Parser) -> bool {
                    E::CASES.is_next(parser)
                }

                fn print(printer: &mut Printer, attr: Attribute) {
                    print::<E>(printer, attr, Quoting::$quoting);
                }

                fn parse_member(parser: &mut Parser) -> Result<Attribute> {
                    if reads_commas::<Self>() { IntEnumAttr::<E>::parse(parser) } else { Self::parse(parser) }
                }

                fn print_member(printer: &mut Printer, attr: Attribute) {
                    let quoting = if reads_commas::<Self>() { Quoting::IfSeveralFlags } else { Quoting::$quoting };
                    print::<E>(printer, attr, quoting);
                }
            }
        )*}
    };
}

fn print<E: Enum>(printer: &mut Printer, attr: Attribute, quoting: Quoting) {
    match E::CASES.bits_of(printer.ctx(), attr) {
        Some(bits) => E::CASES.print(printer, bits, quoting),
        None => printer.attribute(attr),
    }
}

/// Whether the bare flags of `C` have commas between them, as the members of a list do.
const fn reads_commas<C: AttrConstraint>() -> bool {
    !C::SYNTAX.tokens.after_comma.tokens.is_empty()
}

integer_enums! {
    /// The enum `E`, kept in an integer as by ODS's `I32EnumAttr`. An enum that does not also
    /// derive `Attr` is this constraint already.
    IntEnumAttr: parse_one, UnlessOneFlag, &[];
    /// The enum `E` as a property. Its flags are written bare, as in `read|write`.
    EnumProp: parse_property, Never, E::CASES.after_comma;
    /// Flags that are quoted if several are set, as in `"read|write"`. It is the constraint of a property or a
    /// parameter whose enum has `printBitEnumQuoted` in ODS, as an `I32BitEnumAttr` does.
    QuotedFlags: parse_property, IfSeveralFlags, E::CASES.after_comma;
}

/// The word before the angle brackets of a [`NamedEnumProp`].
pub trait PropName: 'static {
    /// That word.
    const NAME: &'static str;
}

/// An enum that is kept as an integer, and written as `name<case>`. The property `P` writes the case.
#[derive(Debug)]
pub struct NamedEnumProp<E: Enum, N: PropName, P = EnumProp<E>>(
    std::marker::PhantomData<(E, N, P)>,
);

impl<E: Enum, N: PropName, P: AttrConstraint<Value = E>> AttrConstraint for NamedEnumProp<E, N, P> {
    const SYNTAX: Syntax = Syntax::starts_with(&[N::NAME]);
    const ZERO: Option<fn(&Context) -> Attribute> = EnumProp::<E>::ZERO;
    const STORAGE: forms::Storage = EnumProp::<E>::STORAGE;
    value_of!(EnumProp<E>);

    fn summary() -> String {
        P::summary()
    }

    fn matches(ctx: &Context, attr: Attribute) -> bool {
        P::matches(ctx, attr)
    }

    fn parse(parser: &mut Parser) -> Result<Attribute> {
        parser.expect_keyword(N::NAME)?;
        let bits = parser.angled(|parser| E::CASES.parse(parser))?;
        Ok(E::CASES.attribute(parser.ctx(), bits))
    }

    fn is_next(parser: &Parser) -> bool {
        parser.at_keyword(N::NAME)
    }

    fn print(printer: &mut Printer, attr: Attribute) {
        printer.text(N::NAME);
        printer.text("<");
        P::print(printer, attr);
        printer.text(">");
    }
}
