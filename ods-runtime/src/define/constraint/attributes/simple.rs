//! Constraints on strings, symbols, types and the other single attributes.

use super::*;
use crate::define::constraint::AnyType;
use crate::{AffineMap, IntegerSet, Location, Name};

/// The items of a constraint that is written as a keyword and more, or through an alias.
macro_rules! keyword_attribute {
    ($keyword:literal, $syntax:ident, $value:ty, $view:path, $build:expr) => {
        const SYNTAX: Syntax = Syntax::of(Stock::$syntax);
        by_copy!($value);

        fn view(ctx: &Context, attr: Attribute) -> Option<$value> {
            $view(attr, ctx)
        }

        fn build(ctx: &Context, value: $value) -> Attribute {
            $build(ctx, value)
        }

        fn is_next(parser: &Parser) -> bool {
            parser.at_keyword($keyword) || parser.token() == Token::Hash
        }
    };
}

fn location_attribute(ctx: &Context, location: Location) -> Attribute {
    Attribute::location(ctx, location)
}

attr_constraints! {
    /// Any attribute.
    AnyAttr: "any attribute", |_, _| true, {
        const TAKES_COLON: bool = true;
        const SYNTAX: Syntax = Syntax::ANY_ATTRIBUTE;
        as_itself!();
    }

    /// Any attribute that has a type.
    TypedAttr: "an attribute that has a type", |ctx, attr| attr.ty(ctx).is_some(), {
        const TYPED: bool = true;
        const SYNTAX: Syntax = Syntax::of(Stock::TYPED_ATTRIBUTE);
        as_itself!();
    }

    /// A flag, which is set by being there.
    UnitAttr: "unit", |_, attr| attr == Attribute::UNIT, {
        const SYNTAX: Syntax = Syntax::of(Stock::UNIT);
        by_copy!(bool);

        fn view(_: &Context, attr: Attribute) -> Option<bool> {
            (attr == Attribute::UNIT).then_some(true)
        }

        fn build(_: &Context, _: bool) -> Attribute {
            Attribute::UNIT
        }

        fn is_next(parser: &Parser) -> bool {
            parser.at_keyword("unit")
        }
    }

    /// A string.
    StrAttr: "a string", |ctx, attr| attr.as_name(ctx).is_some(), {
        const SYNTAX: Syntax = Syntax::STRING;
        const ZERO: Option<fn(&Context) -> Attribute> = Some(|ctx| Self::build(ctx, ""));
        by_reference!(String => str);
        implies_type!(|_| Type::NONE, next: |parser| parser.token() == Token::String);

        fn view(ctx: &Context, attr: Attribute) -> Option<&str> {
            attr.as_str(ctx)
        }

        fn build(ctx: &Context, text: &str) -> Attribute {
            Attribute::string(ctx, text)
        }
    }

    /// A string whose type is a `T`. A format leaves the type out if `T` admits only one.
    TypedStrAttr[T: TypeConstraint][T] T: format!("a string whose type is {}", T::summary()),
    |ctx, attr| StrAttr::matches(ctx, attr) && T::matches(ctx, attr.ty(ctx).unwrap_or(Type::NONE)), {
        const TYPED: bool = true;
        const SYNTAX: Syntax = match T::BUILD {
            Some(_) => Syntax::STRING,
            None => Syntax::STRING.goes_on(&[":"]).sticks(Stock::ANY_TYPE.sticks.tokens),
        };
        by_reference!(String => str);

        fn parse(parser: &mut Parser) -> Result<Attribute> {
            match T::BUILD {
                Some(build) => parser.attribute_of_type(build(parser.ctx())),
                None => parser.attribute(),
            }
        }

        fn is_next(parser: &Parser) -> bool {
            StrAttr::is_next(parser)
        }

        fn print(printer: &mut Printer, attr: Attribute) {
            match T::BUILD {
                Some(_) => printer.attribute_without_type(attr),
                None => printer.attribute(attr),
            }
        }

        fn view(ctx: &Context, attr: Attribute) -> Option<&str> {
            attr.as_str(ctx)
        }

        fn build(ctx: &Context, text: &str) -> Attribute {
            Attribute::typed_string(ctx, Name::new(ctx, text), T::BUILD.map_or(Type::NONE, |build| build(ctx)))
        }
    }

    /// The string that names a symbol where it is defined. A format writes it as `@name`.
    SymbolNameAttr: "a string", |ctx, attr| StrAttr::matches(ctx, attr), {
        const SYNTAX: Syntax = Syntax::SYMBOL_NAME;
        value_of!(StrAttr);

        fn parse(parser: &mut Parser) -> Result<Attribute> {
            Ok(Attribute::from_name(parser.ctx(), parser.symbol_name()?))
        }

        fn is_next(parser: &Parser) -> bool {
            parser.token() == Token::At
        }

        fn print(printer: &mut Printer, attr: Attribute) {
            match attr.as_name(printer.ctx()) {
                Some(name) => printer.symbol_name(name),
                None => printer.attribute(attr),
            }
        }
    }

    /// A reference to a symbol, which may be nested.
    SymbolRefAttr: "a symbol reference", |ctx, attr| attr.as_symbol(ctx).is_some(), {
        const SYNTAX: Syntax = Syntax::SYMBOL_REF;
        as_itself!();

        fn is_next(parser: &Parser) -> bool {
            matches!(parser.token(), Token::At | Token::Hash)
        }
    }

    /// A reference to a symbol of the nearest symbol table.
    FlatSymbolRefAttr: "a symbol reference that is not nested", |ctx, attr| attr.as_flat_symbol(ctx).is_some(), {
        by_reference!(String => str);
        text_of!(SymbolRefAttr);

        fn view(ctx: &Context, attr: Attribute) -> Option<&str> {
            Some(attr.as_flat_symbol(ctx)?.as_str(ctx))
        }

        fn build(ctx: &Context, name: &str) -> Attribute {
            Attribute::symbol(ctx, Name::new(ctx, name))
        }
    }

    /// An attribute that holds a `T`.
    TypeAttrOf[T: TypeConstraint][T] T: T::summary(),
    |ctx, attr| attr.as_type(ctx).is_some_and(|ty| T::matches(ctx, ty)), {
        const SYNTAX: Syntax = Syntax::ANY_TYPE;
        by_copy!(Type);

        fn view(ctx: &Context, attr: Attribute) -> Option<Type> {
            attr.as_type(ctx)
        }

        fn build(ctx: &Context, ty: Type) -> Attribute {
            Attribute::from_type(ctx, ty)
        }

        fn is_next(parser: &Parser) -> bool {
            parser.at_type()
        }
    }

    /// A dictionary.
    DictionaryAttr: "a dictionary", |ctx, attr| attr.as_dictionary(ctx).is_some(), {
        const SYNTAX: Syntax = Syntax::DICTIONARY;
        const ZERO: Option<fn(&Context) -> Attribute> = Some(|_| Attribute::EMPTY_DICTIONARY);
        as_itself!();

        fn is_next(parser: &Parser) -> bool {
            matches!(parser.token(), Token::LBrace | Token::Hash)
        }
    }

    /// A location.
    LocationAttr: "a location", |ctx, attr| attr.as_location(ctx).is_some(), {
        keyword_attribute!("loc", LOCATION, Location, Attribute::as_location, location_attribute);
    }

    /// An affine map.
    AffineMapAttr: "an affine map", |ctx, attr| attr.as_affine_map(ctx).is_some(), {
        keyword_attribute!("affine_map", AFFINE_MAP, AffineMap, Attribute::as_affine_map, Attribute::affine_map);
    }

    /// An integer set.
    IntegerSetAttr: "an integer set", |ctx, attr| attr.as_integer_set(ctx).is_some(), {
        keyword_attribute!("affine_set", INTEGER_SET, IntegerSet, Attribute::as_integer_set, Attribute::integer_set);
    }
}

/// An attribute that holds any type.
pub type TypeAttr = TypeAttrOf<AnyType>;
