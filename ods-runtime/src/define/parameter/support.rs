//! What the code of `#[derive(Type)]`, `#[derive(Attr)]` and `#[derive(Enum)]` calls.

use std::convert::Infallible;
use std::marker::PhantomData;

use crate::define::constraint::QuotedFlags;
pub use crate::define::constraint::forms::{EnumIn, HeldEnum, NoEnum};
pub use crate::define::constraint::{AttrConstraint, IntEnumAttr, TypeConstraint};
pub use crate::define::enums::Cases;
use crate::define::enums::Quoting;
pub use crate::define::interface_table::{Cast, InterfaceImpl};
use crate::support::wording;
pub use crate::text::LastComma;
pub use crate::values::dialect_value::Declared;
use crate::{
    Attribute, Context, DialectAttr, DialectType, Element, Enum, Error, Parameter, Parser, Printer,
    Replacements, Result, Syntax, Token, Type,
};

/// How a field of type `T` is read, written and checked.
pub trait Codec<T> {
    const SYNTAX: Syntax;
    fn parse(parser: &mut Parser<'_>) -> Result<T>;
    fn is_next(parser: &Parser<'_>) -> bool;
    fn print(printer: &mut Printer<'_>, value: &T, qualified: bool);

    /// Whether a value is next, or nothing is known of what one starts with.
    fn may_be_next(parser: &Parser<'_>) -> bool {
        (const { Self::SYNTAX.tokens.takes.is_unknown() }) || Self::is_next(parser)
    }

    /// What the value must be and what it is, if that is not so.
    fn fault(_ctx: &Context, _value: &T) -> Option<(String, String)> {
        None
    }
}

/// Is implemented by nothing. It bounds a second impl of a trait, because with only one rustc would settle on that,
/// and complain of each of its bounds in its own words.
pub trait Never {}

/// Gives the codec of a field without a constraint, so that a wrong type draws a single error.
#[diagnostic::on_unimplemented(
    message = "a format cannot read or write a `{Self}`",
    label = "not a `Parameter`",
    note = "it can do so with integers, `bool`, `Float`, `String`, `Type`, `Attribute`, what has \
            `#[derive(Enum)]`, `#[derive(Type)]` or `#[derive(Attr)]`, and an `Option` or a `Vec` of those",
    note = "implement `Parameter` for it, or give it to a `custom<...>` directive"
)]
pub trait AsParameter<Choice>: Sized {
    type Codec: Codec<Self>;
}

#[diagnostic::do_not_recommend]
impl<T: Parameter> AsParameter<()> for T {
    type Codec = Plain;
}

#[diagnostic::do_not_recommend]
impl<T: Parameter + Never> AsParameter<Infallible> for T {
    type Codec = Plain;
}

/// The same for a field of the type `T` with this constraint.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a constraint on a `{T}`",
    label = "does not suit the field",
    note = "a `Type` takes a type constraint such as `AnyFloat`, an `Attribute` one such as `StrAttr`, and other \
            fields need none"
)]
pub trait Constrains<T, Choice> {
    type Codec: Codec<T>;
}

#[diagnostic::do_not_recommend]
impl<C, T> Constrains<T, ()> for C
where
    Constrained<C>: Codec<T>,
{
    type Codec = Constrained<C>;
}

#[diagnostic::do_not_recommend]
impl<C: Never, T: Parameter> Constrains<T, Infallible> for C {
    type Codec = Plain;
}

/// A field without a constraint.
pub struct Plain;

impl<T: Parameter> Codec<T> for Plain {
    const SYNTAX: Syntax = T::SYNTAX;

    fn parse(parser: &mut Parser<'_>) -> Result<T> {
        T::parse(parser)
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        T::is_next(parser)
    }

    fn print(printer: &mut Printer<'_>, value: &T, qualified: bool) {
        if qualified { value.print_qualified(printer) } else { value.print(printer) }
    }
}

/// A field with the constraint `C`.
pub struct Constrained<C>(PhantomData<C>);

impl<C: TypeConstraint> Codec<Type> for Constrained<C> {
    const SYNTAX: Syntax =
        if C::KIND.is_some() { C::SYNTAX } else { Syntax::of(C::SYNTAX.tokens.as_any_type()) };

    fn parse(parser: &mut Parser<'_>) -> Result<Type> {
        match C::KIND {
            Some(kind) => parser.stripped_type_of(kind),
            None => parser.ty(),
        }
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        C::KIND.map_or(parser.at_type(), |kind| {
            parser.token() == Token::Bang || (kind.is_next)(parser)
        })
    }

    fn print(printer: &mut Printer<'_>, &ty: &Type, qualified: bool) {
        if qualified || C::KIND.is_none() { printer.ty(ty) } else { printer.stripped_type(ty) }
    }

    fn fault(ctx: &Context, &ty: &Type) -> Option<(String, String)> {
        (!C::matches(ctx, ty)).then(|| (C::summary(), ty.display(ctx).to_string()))
    }
}

impl<C: AttrConstraint> Codec<Attribute> for Constrained<C> {
    const SYNTAX: Syntax =
        if C::HAS_SHORT_FORM { C::SYNTAX } else { Syntax::of(C::SYNTAX.tokens.as_any_attribute()) };

    fn parse(parser: &mut Parser<'_>) -> Result<Attribute> {
        if C::HAS_SHORT_FORM && !at_full_array::<C>(parser) {
            C::parse(parser)
        } else {
            parser.attribute()
        }
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        if C::HAS_SHORT_FORM {
            C::is_next(parser) || at_full_array::<C>(parser)
        } else {
            parser.at_attribute()
        }
    }

    fn print(printer: &mut Printer<'_>, &attr: &Attribute, qualified: bool) {
        if qualified || !C::HAS_SHORT_FORM {
            printer.attribute(attr)
        } else {
            C::print(printer, attr)
        }
    }

    fn fault(ctx: &Context, &attr: &Attribute) -> Option<(String, String)> {
        (!C::matches(ctx, attr)).then(|| (C::summary(), attr.display(ctx).to_string()))
    }
}

/// The parser of a declared attribute reads its full form too, and that of a dense array does not.
fn at_full_array<C: AttrConstraint>(parser: &Parser<'_>) -> bool {
    C::KIND.is_none() && parser.at_keyword("array")
}

impl<E: Enum> Codec<E> for Constrained<QuotedFlags<E>> {
    const SYNTAX: Syntax = QuotedFlags::<E>::SYNTAX;

    fn parse(parser: &mut Parser<'_>) -> Result<E> {
        bound(E::from_bits(E::CASES.parse_property(parser)?))
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        E::CASES.is_next(parser)
    }

    fn print(printer: &mut Printer<'_>, value: &E, _: bool) {
        E::CASES.print(printer, value.to_bits(), Quoting::IfSeveralFlags);
    }
}

/// A list whose items have the codec `C`.
pub struct Each<C>(PhantomData<C>);

impl<T, C: Codec<T>> Codec<Vec<T>> for Each<C> {
    const SYNTAX: Syntax = Syntax::of(C::SYNTAX.tokens.listed());

    fn parse(parser: &mut Parser<'_>) -> Result<Vec<T>> {
        list(parser, C::is_next, C::parse)
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        C::is_next(parser)
    }

    fn print(printer: &mut Printer<'_>, items: &Vec<T>, qualified: bool) {
        printer.comma_separated(items, |printer, item| C::print(printer, item, qualified));
    }

    fn fault(ctx: &Context, items: &Vec<T>) -> Option<(String, String)> {
        items.iter().find_map(|item| C::fault(ctx, item))
    }
}

/// A list with the codec `C`, between square brackets.
pub struct Bracketed<C>(PhantomData<C>);

impl<T, C: Codec<T>> Codec<T> for Bracketed<C> {
    const SYNTAX: Syntax = Syntax::starts_with(&["["]);

    fn parse(parser: &mut Parser<'_>) -> Result<T> {
        parser.expect(Token::LSquare)?;
        let list = C::parse(parser)?;
        parser.expect(Token::RSquare).map(|()| list)
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        parser.token() == Token::LSquare
    }

    fn print(printer: &mut Printer<'_>, list: &T, qualified: bool) {
        printer.text("[");
        C::print(printer, list, qualified);
        printer.text("]");
    }

    fn fault(ctx: &Context, list: &T) -> Option<(String, String)> {
        C::fault(ctx, list)
    }
}

/// An optional field whose value has the codec `C`. It is read only once it is known to be there.
pub struct Present<C>(PhantomData<C>);

impl<T, C: Codec<T>> Codec<Option<T>> for Present<C> {
    const SYNTAX: Syntax = C::SYNTAX;

    fn parse(parser: &mut Parser<'_>) -> Result<Option<T>> {
        C::parse(parser).map(Some)
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        C::is_next(parser)
    }

    fn print(printer: &mut Printer<'_>, value: &Option<T>, qualified: bool) {
        value.iter().for_each(|value| C::print(printer, value, qualified));
    }

    fn fault(ctx: &Context, value: &Option<T>) -> Option<(String, String)> {
        C::fault(ctx, value.as_ref()?)
    }
}

/// Turns what [`Codec::fault`] found in a field into an error.
pub fn check(owner: &str, field: &str, fault: Option<(String, String)>) -> Result {
    let Some((wanted, found)) = fault else { return Ok(()) };
    Err(Error::message(format!("`{field}` of `{owner}` must be {wanted}, but is `{found}`")))
}

/// Reads any number of items. A comma that no item follows is left for the format.
pub fn list<'a, T>(
    parser: &mut Parser<'a>,
    is_next: fn(&Parser<'a>) -> bool,
    parse: fn(&mut Parser<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    let mut more = is_next(parser);
    while more {
        items.push(parse(parser)?);
        more = LastComma::Left.continues(parser, is_next);
    }
    Ok(items)
}

/// Walks a field if it is a [`Parameter`], and otherwise falls back on [`NoParts`].
pub struct Parts<'a, T>(pub &'a T);

impl<T: Parameter> Parts<'_, T> {
    pub fn walk(self, visit: &mut dyn FnMut(Element)) {
        self.0.for_each_part(visit);
    }
}

/// The same, to replace what the field holds.
pub struct PartsMut<'a, T>(pub &'a mut T);

impl<T: Parameter> PartsMut<'_, T> {
    pub fn replace(self, parts: &mut Replacements<'_>) {
        self.0.replace_parts(parts);
    }
}

pub trait NoParts: Sized {
    fn walk(self, _: &mut dyn FnMut(Element)) {}
    fn replace(self, _: &mut Replacements<'_>) {}
}

impl<T> NoParts for Parts<'_, T> {}
impl<T> NoParts for PartsMut<'_, T> {}

/// Replaces the parts of a declared type or attribute that is held by value.
pub fn replace_parts<T: Declared>(value: &mut T, parts: &mut Replacements<'_>) {
    if let Some(rebuilt) = value.with_parts(parts) {
        *value = rebuilt;
    }
}

/// The commas between the members of `params` or `struct(...)`, some of which may be left out.
#[derive(Default)]
pub struct Commas(bool);

impl Commas {
    /// Reads the comma before a member that must be there.
    pub fn require(&mut self, parser: &mut Parser<'_>) -> Result {
        if std::mem::replace(&mut self.0, true) { parser.expect(Token::Comma) } else { Ok(()) }
    }

    /// Whether a member that may be left out is there. If so, this reads the comma before it.
    pub fn find<'a>(&mut self, parser: &mut Parser<'a>, is_next: fn(&Parser<'a>) -> bool) -> bool {
        let found = match self.0 {
            true => LastComma::Left.continues(parser, is_next),
            false => is_next(parser),
        };
        self.0 |= found;
        found
    }

    /// Writes the comma before a member, and `key`.
    pub fn write(&mut self, printer: &mut Printer<'_>, key: &str) {
        if std::mem::replace(&mut self.0, true) {
            printer.text(", ");
        }
        printer.text(key);
    }
}

/// Whether one of the keys of a `struct(...)` is next.
pub fn at_key(parser: &Parser<'_>, keys: &[(&str, bool)]) -> bool {
    keys.iter().any(|(key, _)| parser.at_keyword(key))
}

/// Reads `key = value` pairs in any order. Each key says whether it is required; `value` reads the
/// value of the key at an index.
pub fn keyed<'a>(
    parser: &mut Parser<'a>,
    keys: &[(&str, bool)],
    comma: LastComma,
    value: &mut dyn FnMut(&mut Parser<'a>, usize) -> Result,
) -> Result {
    let mut missing: smallvec::SmallVec<[usize; 16]> = (0..keys.len()).collect();
    let required = |missing: &[usize]| missing.iter().map(|&at| keys[at]).find(|key| key.1);
    let mut more = required(&missing).is_some() || at_key(parser, keys);
    while more {
        let Some(found) = missing.iter().position(|&at| parser.at_keyword(keys[at].0)) else {
            let names = missing.iter().map(|&at| format!("`{}`", keys[at].0));
            return Err(parser.expected(&wording::list(names, "or")));
        };
        parser.advance();
        parser.expect(Token::Equal)?;
        value(parser, missing.remove(found))?;
        let is_missing = |parser: &Parser| missing.iter().any(|&at| parser.at_keyword(keys[at].0));
        more = !missing.is_empty() && comma.continues(parser, is_missing);
    }
    required(&missing).map_or(Ok(()), |(key, _)| Err(parser.expected(&format!("`, {key} = ...`"))))
}

/// The value of a field that the format has read on every path.
pub fn bound<T>(value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::message("a parameter was not read"))
}

pub fn parse_enum<E: Enum>(parser: &mut Parser<'_>) -> Result<E> {
    bound(E::from_bits(E::CASES.parse(parser)?))
}

pub fn enum_is_next<E: Enum>(parser: &Parser<'_>) -> bool {
    E::CASES.is_next(parser)
}

pub fn print_enum<E: Enum>(printer: &mut Printer<'_>, value: E) {
    E::CASES.print(printer, value.to_bits(), Quoting::Never);
}

/// Reads a declared type that is held by value.
pub fn parse_type<T: DialectType + Clone>(parser: &mut Parser<'_>) -> Result<T> {
    bound(parser.stripped_type::<T>()?.get(parser.ctx()).cloned())
}

pub fn print_type<T: DialectType + Clone>(printer: &mut Printer<'_>, value: &T, qualified: bool) {
    match value.clone().intern(printer.ctx()) {
        Ok(ty) if qualified => printer.ty(ty),
        Ok(ty) => printer.stripped_type(ty),
        Err(_) => value.print(printer),
    }
}

/// Reads a declared attribute that is held by value.
pub fn parse_attr<T: DialectAttr + Clone>(parser: &mut Parser<'_>) -> Result<T> {
    bound(parser.stripped_attribute::<T>(None)?.get(parser.ctx()).cloned())
}

pub fn print_attr<T: DialectAttr + Clone>(printer: &mut Printer<'_>, value: &T, qualified: bool) {
    match value.clone().intern(printer.ctx()) {
        Ok(attr) if qualified => printer.attribute(attr),
        Ok(attr) => printer.stripped_attribute(attr),
        Err(_) => value.print(printer),
    }
}

/// The result of interning a value where there is no way to report an error.
#[track_caller]
pub fn valid<T>(interned: Result<T>) -> T {
    match interned {
        Ok(value) => value,
        Err(error) => panic!("{}", error.diagnostic().message),
    }
}
