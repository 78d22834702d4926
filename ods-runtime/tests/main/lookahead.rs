//! Formats that MLIR misreads and we do not, which must draw no warning.
#![deny(deprecated)]

use ods_runtime::prelude::*;
use ods_runtime::{Parser, Printer};

#[derive(Dialect)]
#[dialect(name = "t", attrs(Seat, Slice, Keyed, Tail, Outer, Bounds, Chain, ByHand, Holder))]
#[dialect(
    attrs(Tagged, Wrap, Extern, Word, Any, Shell),
    types(Even, Odd),
    ops(Lists, Options, Mark, Modes, Beside)
)]
struct T;

macro_rules! attrs {
    ($($name:ident $mnemonic:literal $format:literal { $($fields:tt)* })*) => {$(
        #[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
        #[attr(name = $mnemonic, format = $format)]
        struct $name { $($fields)* }
    )*};
}

attrs! {
    Seat "t.seat" "`<` $id (`,` `row` `=` $row^)? (`,` `col` `=` $col^)? `>`" {
        id: i64, row: Option<i64>, col: Option<i64>
    }
    Slice "t.slice" "`<` struct(params) `>`" { sizes: Vec<i64>, step: i64 }
    Keyed "t.keyed" "`<` struct($a, $b) (`,` $c^)? `>`" { a: i64, b: Option<i64>, c: Option<String> }
    Tail "t.tail" "`<` $a `>` (`,` $b^)?" { a: i64, b: Option<i64> }
    Outer "t.outer" "`<` $tail `,` $name `>`" { tail: Tail, name: String }
    Bounds "t.bounds" "`<` (`[` $a^ `]`)? (`to` `[` $b^ `]`)? `>`" {
        a: Option<Vec<i64>>, #[param(default = vec![1])] b: Vec<i64>
    }
    Holder "t.holder" "`<` $all (`or` $one^)? `>`" { all: Vec<ByHand>, one: Option<ByHand> }
    Tagged "t.tagged" "`<` $n `>`" { n: i64, #[param(self_type)] ty: Type }
    Wrap "t.wrap" "`<` $inner `>`" { inner: Tagged }
    Extern "t.extern" "`<` $ty `>`" { #[param(self_type)] ty: Type }
    Word "t.word" "`<` $n `>`" { n: i64, #[param(self_type, default = Type::I32)] ty: Type }
    Any "t.any" "$value" { value: Attribute }
    Shell "t.shell" "`<` $any `>`" { any: Any }
    // Its syntax ends in its own.
    Chain "t.chain" "`<` $head `>` (`then` $rest^)?" { head: i64, #[param(Self)] rest: Option<Attribute> }
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.even", format = "`e` (`of` $value^)?")]
struct Even(#[param(Odd)] Option<Type>);

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.odd", format = "`o` $value")]
struct Odd(#[param(ConfinedType<Even, AnyType>)] Type);

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.by_hand", parse = Self::read, print = Self::write)]
struct ByHand(i64);

impl ByHand {
    fn read(parser: &mut Parser, _: Option<Type>) -> Result<Self> {
        parser.angled(Parser::integer).map(Self)
    }

    fn write(&self, printer: &mut Printer) {
        printer.text(&format!("<{}>", self.0));
    }
}

define_ops! {
    op Lists("t.lists") {
        operands(xs: Variadic<AnyType>);
        regions(bodies: Variadic<AnyRegion>);
        attributes(n: I64Attr);
        traits(NoTerminator);
        format = "`(` $xs `,` $n `)` `:` type($xs) `,` `in` $bodies `,` `end` attr-dict";
    }
    op Options("t.options") {
        operands(x: I32, y: Optional<I32>);
        attributes(n: Optional<I64Attr>, name: StrAttr, tail: Tail);
        format = "$tail `,` $x (`,` $y^)? (`,` $n^)? `,` $name attr-dict";
    }
    op Modes("t.modes") {
        attributes(fast: UnitAttr);
        format = "(`mode` `fast` $fast^):(`mode` `slow`)? attr-dict";
    }
    op Beside("t.beside") {
        operands(x: I32);
        attributes(tail: Tail);
        format = "$x qualified($tail) attr-dict";
    }
    op Mark("t.mark") {
        attributes(tag: Tagged, outside: Extern, word: Word);
        format = "$tag `and` $outside `and` $word attr-dict";
    }
}

fn context() -> Context {
    let mut ctx = Context::new();
    ctx.register::<T>();
    ctx.allow_unregistered_dialects(true);
    ctx
}

#[test]
fn attributes_and_types_read_back() {
    let ctx = context();
    for text in [
        "#t.seat<1, col = 7>",
        "#t.seat<1, row = 2, col = 7>",
        "#t.slice<sizes = 1, 2, step = 3>",
        "#t.keyed<a = 1, \"c\">",
        "#t.keyed<a = 1, b = 2, \"c\">",
        "#t.outer<<1>, \"name\">",
        "#t.outer<<1>, 2, \"name\">",
        "#t.bounds<[]>",
        "#t.bounds<to[]>",
        "#t.holder<<1>, <2> or <3>>",
        "#t<chain<1> then <2> then <3>>",
        "!t<even e of  o  e>",
        "#t.shell< [1]>",
        "#t.shell<#t<any #t.seat<1>>>",
        "#t.wrap<<1>>",
        "#t.wrap<#t.tagged<1> : i8>",
        "#t.extern<i8> : i8",
        "#t.word<1> : none",
    ] {
        assert_eq!(Attribute::parse(&ctx, text).unwrap().display(&ctx).to_string(), text);
    }
}

#[test]
fn ops_read_back() {
    let ctx = context();
    for text in [
        "t.lists(%0, %0, 3) : i32, i32, in {\n  }, {\n  }, end",
        "t.lists(, 3) : , in , end",
        "t.options <1>, %0, \"a\"",
        "t.options <1>, 2, %0, 3, \"a\"",
        "t.options <1>, %0, %0, \"a\"",
        "t.beside %0 #t.tail<1>",
        "t.modes mode fast",
        "t.modes mode slow",
        "t.mark <1> and <i8> and <2>",
        "t.mark #t.tagged<1> : i8 and <i8> and #t.word<2> : i64",
    ] {
        let text = format!("module {{\n  %0 = \"x.y\"() : () -> i32\n  {text}\n}}\n");
        let mut ir = Ir::new(&ctx);
        let module = ir.parse(&text).unwrap_or_else(|error| panic!("{text}{error}"));
        assert_eq!(module.print(&ir), text);
    }
}
