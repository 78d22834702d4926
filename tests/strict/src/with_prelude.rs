//! Declarations with both preludes in scope, where a path in generated code may look longer than it needs to be.

use renamed::constraint::AttrConstraint;
use renamed::prelude::*;

/// The dialect.
#[derive(Debug, Dialect)]
#[dialect(name = "p", crate = renamed, ops(Plain, Named, Counted), types(Unit, List), attrs(Hooked))]
#[dialect(interfaces(Inliner))]
pub struct Prelude;

impl Inliner for Prelude {}

/// An interface of types and attributes.
pub trait Marked {}

/// A type without parameters.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "p.unit", crate = renamed, interfaces(Marked), alias = "unit")]
pub struct Unit;

impl Marked for Unit {}

/// A type with constraints and defaults.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "p.list", crate = renamed, format = "`<` $name `[` $of `]` (`,` $size^)? (`:` $body^)? `>`")]
pub struct List {
    /// What it is called.
    pub name: String,
    /// What it holds.
    #[param(AnyInteger)]
    pub of: Vec<Type>,
    /// How many.
    #[param(default = 1)]
    pub size: u32,
    /// What may name it again.
    pub body: RecursiveBody<Type>,
}

/// An attribute whose hooks are closures.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "p.hooked", crate = renamed, interfaces(Marked))]
#[attr(parse = |parser, _| parser.expect(Token::Question).map(|()| Self), print = |_, printer| printer.text("?"))]
#[attr(verify = |_, _| Ok(()), alias = |_, _| None)]
pub struct Hooked;

impl Marked for Hooked {}

/// An op from a struct.
#[derive(Debug, Op)]
#[op(name = "p.plain", crate = renamed, interfaces(SymbolOpInterface), format = "$count attr-dict")]
pub struct Plain {
    /// A required attribute.
    #[attr(I64Attr)]
    pub count: <I64Attr as AttrConstraint>::Value,
    /// One with a default.
    #[attr(I64Attr, default = 1)]
    pub step: i64,
    /// An optional one.
    #[attr(StrAttr)]
    pub label: Option<String>,
}

impl SymbolOpInterface for PlainHandle {}

define_ops! {
    #![derive(Clone, Debug, PartialEq, Eq)]

    class Base { crate = renamed; operands(input: I32); }

    /// Ends in an optional attribute.
    pub op Named("p.named"): Base {
        attributes(flag: UnitAttr, label: Optional<StrAttr>);
        interfaces(SymbolOpInterface);
        patterns(|_, _| false);
        fold = |op, ir| Some(op.input(ir)).filter(|_| op.flag(ir));
        format = "$input (`flag` $flag^)? attr-dict";
    }
    /// Ends in a required one.
    pub op Counted("p.counted"): Base + TypesMatchWith(input, output, |_, ty| Some(ty)) {
        results(output: AnyType);
        properties(seed: I64Prop = 0);
        attributes(count: I64Attr);
        format = "$input `,` $count prop-dict attr-dict `:` type($input)";
    }
}

impl SymbolOpInterface for NamedHandle {}
