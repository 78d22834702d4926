#![allow(dead_code)]

use ods_runtime::prelude::*;

#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(flags(none = 0, read = 1, write = 2), separator = ", ")]
#[attr(name = "demo.access", format = "`<` $value `>`")]
struct Access(u32);

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "demo.modes", format = "$value")]
struct Modes(Vec<Access>);

#[derive(Dialect)]
#[dialect(name = "demo", ops(NoEnum, Flags, Opener, Keys), attrs(Access, Modes))]
struct Demo;

define_ops! {
    op Blank("demo.blank") { attributes(a: UnitAttr); format = "oilist<` `>(`a` $a) attr-dict"; }
    op Same("demo.same") { attributes(a: UnitAttr); format = "oilist<`a`>(`a` $a) attr-dict"; }
    op After("demo.after") { attributes(a: UnitAttr); format = "oilist<`,`>(`a` $a) `,` attr-dict"; }
    op Value("demo.value") { operands(a: I1); format = "enum($a) attr-dict"; }
    op Property("demo.property") { properties(a: EnumProp<Access>); format = "enum($a) attr-dict"; }
    op Qualified("demo.qualified") { attributes(a: Access); format = "qualified(enum($a)) attr-dict"; }
    op Row("demo.row") { attributes(a: ArrayAttr); format = "each(enum($a)) attr-dict"; }
    op Both("demo.both") { format = "prop-dict prop-list attr-dict"; }
    op Grouped("demo.grouped") { attributes(a: UnitAttr); format = "(`a` $a^ prop-list)? attr-dict"; }
}

define_ops! {
    op NoEnum("demo.no_enum") {
        attributes(level: I64Attr);
        format = "enum($level) attr-dict";
    }
}

define_ops! {
    op Flags("demo.flags") { attributes(a: Access); format = "enum($a) `,` `read` attr-dict"; }
    op Opener("demo.opener") { attributes(a: Optional<Access>); format = "(enum($a)^)? `none` attr-dict"; }
    op Keys("demo.keys") { attributes(modes: Modes, read: UnitAttr); format = "prop-list attr-dict"; }
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "demo.one", format = "`<` $size `>`")]
struct One {
    #[param(bracketed)]
    size: i64,
}

fn main() {}
