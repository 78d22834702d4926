//! Warns of an op that lacks what one of its traits, or its syntax, needs.

use crate::OpDef;
use crate::define::traits::Flags;
use crate::support::const_str::equal;

/// Has a deprecated `is_complete`, unless the op lacks nothing.
pub struct Lacks<const WHAT: u8>;

const NOTHING: u8 = 0;

impl Lacks<NOTHING> {
    /// Does nothing.
    pub fn is_complete() {}
}

macro_rules! lacks {
    ($($name:ident = $number:literal: $message:literal, $help:literal;)*) => {$(
        const $name: u8 = $number;

        impl Lacks<$number> {
            /// Does nothing, but draws a warning.
            #[deprecated = concat!($message, " [incomplete-op]\nhelp: ", $help)]
            pub fn is_complete() {}
        }
    )*};
}

lacks! {
    FOLD = 1: "this op is `ConstantLike` but has no `fold`, so its value is never known",
        "add `fold = function`, with a `fn(Handle, &Ir) -> Option<Attribute>` that gives the value";
    SYMBOL_NAME = 2: "this op is a `Symbol` but does not declare its name",
        "add the attribute `sym_name`, with the constraint `SymbolNameAttr`";
    TABLE_REGION = 3: "this op is a `SymbolTable` but does not have one region, so it never verifies",
        "give it exactly one region";
    FUNCTION_TYPE = 4: "`FunctionSyntax` keeps the signature in an attribute that this op does not declare",
        "add the attribute `function_type`, with the constraint `TypeAttrOf<FunctionType>`";
    FUNCTION_NAME = 5: "`FunctionSyntax` keeps the name in an attribute that this op does not declare",
        "add the attribute `sym_name`, with the constraint `SymbolNameAttr`";
    FUNCTION_BODY = 6: "`FunctionSyntax` reads a body, but this op does not have one region",
        "give it exactly one region";
}

/// The first thing that `op` lacks, as the argument of [`Lacks`].
pub const fn lack(op: &OpDef) -> u8 {
    // The compiler interprets this for nearly every op, and calls are what it is slowest at.
    const NEEDY: Flags = Flags::CONSTANT.union(Flags::SYMBOL).union(Flags::SYMBOL_TABLE);
    let (mut flags, mut traits) = (0, op.traits);
    while let [first, rest @ ..] = traits {
        flags |= first.flags.bits();
        traits = rest;
    }
    if flags & const { NEEDY.bits() } == 0 {
        NOTHING
    } else if flags & Flags::CONSTANT.bits() != 0 && op.fold.is_none() {
        FOLD
    } else if flags & Flags::SYMBOL.bits() != 0 && !declares(op, "sym_name") {
        SYMBOL_NAME
    } else if flags & Flags::SYMBOL_TABLE.bits() != 0 && op.regions.len() != 1 {
        TABLE_REGION
    } else {
        NOTHING
    }
}

/// The same for an op that is written with `FunctionSyntax`.
pub const fn lack_of_function(op: &OpDef) -> u8 {
    if !declares(op, "function_type") {
        FUNCTION_TYPE
    } else if !declares(op, "sym_name") {
        FUNCTION_NAME
    } else if op.regions.len() != 1 {
        FUNCTION_BODY
    } else {
        lack(op)
    }
}

const fn declares(op: &OpDef, attribute: &str) -> bool {
    let mut index = 0;
    while index < op.attrs.len() && !equal(op.attrs[index].name, attribute) {
        index += 1;
    }
    index < op.attrs.len()
}
