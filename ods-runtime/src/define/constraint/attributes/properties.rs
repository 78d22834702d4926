//! The properties of ODS. Each is kept as the attribute that the generic form shows for it.

use ods_tokens::Set;

use super::*;

/// A 32-bit integer.
pub type I32Prop = I32Attr;
/// A 64-bit integer.
pub type I64Prop = I64Attr;
/// `true` or `false`.
pub type BoolProp = BoolAttr;
/// A string.
pub type StringProp = StrAttr;
/// A `P` that also meets the [`AttrPredicate`] `Q`.
pub type ConfinedProp<P, Q> = ConfinedAttr<P, Q>;
/// A list of [`I32Prop`] or [`I64Prop`], kept as a dense array.
pub type IntArrayProp<P> = DenseArrayAttrBase<<P as AttrConstraint>::Value>;

attr_constraints! {
    /// A flag that is written `unit` or `unit_absent` where a format names it.
    UnitProp: "unit, true or false", |ctx, attr| Self::view(ctx, attr).is_some(), {
        const SYNTAX: Syntax = Syntax::of(Stock::UNIT_PROPERTY);
        const ZERO: Option<fn(&Context) -> Attribute> = BoolAttr::ZERO;
        const STORAGE: forms::Storage = forms::Storage::Unit;
        by_copy!(bool);

        fn view(ctx: &Context, attr: Attribute) -> Option<bool> {
            if attr == Attribute::UNIT { Some(true) } else { attr.as_bool(ctx) }
        }

        fn build(_: &Context, value: bool) -> Attribute {
            if value { Attribute::UNIT } else { Attribute::FALSE }
        }

        fn parse(parser: &mut Parser) -> Result<Attribute> {
            if !Self::is_next(parser) {
                return Err(parser.expected("`unit` or `unit_absent`"));
            }
            Ok(Self::build(parser.ctx(), parser.keyword()? == "unit"))
        }

        fn is_next(parser: &Parser) -> bool {
            matches!(parser.token_text(), b"unit" | b"unit_absent")
        }

        fn print(printer: &mut Printer, attr: Attribute) {
            printer.text(if attr == Attribute::FALSE { "unit_absent" } else { "unit" });
        }
    }

    /// A list of `P`. A format writes each member as a `P`, between square brackets.
    ArrayProp[P: AttrConstraint][P] P: TypedArrayAttrBase::<P>::summary(),
    |ctx, attr| TypedArrayAttrBase::<P>::matches(ctx, attr), {
        const SYNTAX: Syntax = Syntax::starts_with(&["["]);
        const ZERO: Option<fn(&Context) -> Attribute> = ArrayAttr::ZERO;
        const STORAGE: forms::Storage = forms::Storage::List(&P::STORAGE);
        value_of!(TypedArrayAttrBase<P>);

        fn parse(parser: &mut Parser) -> Result<Attribute> {
            let mut items = Vec::new();
            parser.delimited(Token::LSquare, Token::RSquare, |p| P::parse_member(p).map(|item| items.push(item)))?;
            Ok(Attribute::array(parser.ctx(), &items))
        }

        fn is_next(parser: &Parser) -> bool {
            parser.token() == Token::LSquare
        }

        fn print(printer: &mut Printer, attr: Attribute) {
            printer.text("[");
            printer.comma_separated(attr.as_array(printer.ctx()).unwrap_or_default().iter().copied(), P::print_member);
            printer.text("]");
        }
    }
}

/// A `P` or nothing, kept as an array of at most one. A format writes `none` or the `P`, which is
/// wrapped in `some<...>` unless `BARE`. A `P` that is itself written `none` is always wrapped.
#[derive(Debug)]
pub struct OptionalProp<P, const BARE: bool = true>(std::marker::PhantomData<P>);

impl<P: AttrConstraint, const BARE: bool> AttrConstraint for OptionalProp<P, BARE> {
    type Value = Option<P::Value>;
    type View<'a> = Option<P::View<'a>>;
    const SYNTAX: Syntax = Syntax::of(if BARE {
        let tokens: &[&str] =
            if P::SYNTAX.tokens.starts.meets("none") { &["none", "some"] } else { &["none"] };
        let starts = Set { tokens, more: &[P::SYNTAX.tokens.starts] };
        let takes = Set { tokens, more: &[P::SYNTAX.tokens.takes] };
        let sticks = Set { tokens: &[Syntax::WORD], more: &[P::SYNTAX.tokens.sticks] };
        Stock { starts, qualified: starts, takes, sticks, ..P::SYNTAX.tokens }
    } else {
        Stock::OPTIONAL_PROPERTY
    });
    const DEFAULTS_TO_ZERO: bool = true;
    const STORAGE: forms::Storage = forms::Storage::Optional(&P::STORAGE);
    const ZERO: Option<fn(&Context) -> Attribute> = ArrayAttr::ZERO;

    fn summary() -> String {
        format!("an array that is empty or holds {}", P::summary())
    }

    fn matches(ctx: &Context, attr: Attribute) -> bool {
        ConfinedAttr::<TypedArrayAttrBase<P>, ArrayMaxCount<1>>::matches(ctx, attr)
    }

    fn view(ctx: &Context, attr: Attribute) -> Option<Self::View<'_>> {
        attr.as_array(ctx)?.first().map_or(Some(None), |&only| P::view(ctx, only).map(Some))
    }

    fn build(ctx: &Context, view: Self::View<'_>) -> Attribute {
        Attribute::array(ctx, view.map(|view| P::build(ctx, view)).as_slice())
    }

    fn to_value(view: Self::View<'_>) -> Self::Value {
        view.map(P::to_value)
    }

    fn as_view(value: &Self::Value) -> Self::View<'_> {
        value.as_ref().map(P::as_view)
    }

    fn parse(parser: &mut Parser) -> Result<Attribute> {
        Self::parse_with(parser, P::parse)
    }

    fn is_next(parser: &Parser) -> bool {
        parser.at_keyword("none")
            || if BARE {
                P::is_next(parser) || parser.at_tokens(SOME_NONE)
            } else {
                parser.at_keyword("some")
            }
    }

    fn print(printer: &mut Printer, attr: Attribute) {
        Self::print_with(printer, attr, P::print);
    }

    fn parse_member(parser: &mut Parser) -> Result<Attribute> {
        Self::parse_with(parser, P::parse_member)
    }

    fn print_member(printer: &mut Printer, attr: Attribute) {
        Self::print_with(printer, attr, P::print_member);
    }
}

/// How a value that is written `none` starts, where the others are bare.
const SOME_NONE: &[&str] = &["some", "<", "none"];

impl<P: AttrConstraint, const BARE: bool> OptionalProp<P, BARE> {
    fn parse_with(
        parser: &mut Parser,
        bare: fn(&mut Parser) -> Result<Attribute>,
    ) -> Result<Attribute> {
        let value = if parser.eat_keyword("none") {
            None
        } else if BARE && !parser.at_tokens(SOME_NONE) {
            Some(bare(parser)?)
        } else {
            parser.expect_keyword("some")?;
            Some(parser.angled(P::parse)?)
        };
        Ok(Attribute::array(parser.ctx(), value.as_slice()))
    }

    fn print_with(printer: &mut Printer, attr: Attribute, bare: fn(&mut Printer, Attribute)) {
        let Some(&[only]) = attr.as_array(printer.ctx()) else { return printer.text("none") };
        if BARE {
            let start = printer.out.len();
            bare(printer, only);
            // MLIR leaves it at that, and reads it back as nothing.
            if printer.out[start..] != *b"none" {
                return;
            }
            printer.out.truncate(start);
        }
        printer.text("some<");
        P::print(printer, only);
        printer.text(">");
    }
}

/// The type of a field whose constraint is an [`OptionalProp`]. A field that says `Option` may be absent instead.
pub type OptionalValue<T> = Option<T>;
