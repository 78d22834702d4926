//! Types, attributes and enums that a dialect declares.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "d", ops(Use))]
#[dialect(types(Handle, Pointer, Record, Array, Tile, Either, Pair, Manual))]
#[dialect(attrs(Math, Mode, Speed, Range, Tagged))]
struct D;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "d.handle", memref_element)]
struct Handle;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "d.ptr", format = "`<` $to (`,` $space^)? `>`")]
struct Pointer {
    #[param(NotType<NoneType>)]
    to: Type,
    #[param(default = 0)]
    space: u32,
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "d.record", format = "`<` $name (`,` `(` $fields^ `)`)? `>`")]
struct Record {
    name: String,
    fields: RecursiveBody<Vec<Type>>,
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "d.array", format = "`<` custom<Sizes>($shape) `` $element `>`", verify = Self::check)]
struct Array {
    shape: Vec<i64>,
    element: Type,
}

impl Array {
    fn check(&self, _: &Context) -> Result {
        if self.shape.is_empty() { Err(Error::message("an array needs a size")) } else { Ok(()) }
    }
}

struct Sizes;

impl Sizes {
    fn parse(parser: &mut Parser) -> Result<Vec<i64>> {
        parser.shape_prefix()
    }

    fn print(printer: &mut Printer, shape: &[i64]) {
        printer.shape_prefix(shape);
    }
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "d.tile", format = "`<` struct(params) `>`", rename_all = "camelCase", alias = "tile2")]
struct Tile {
    row_sizes: Vec<u32>,
    mode: Option<Mode>,
    #[param(default = true)]
    packed: bool,
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "d.either", format = "`<` (`none`):(`some` $inner^)? `>`")]
struct Either {
    inner: Option<Type>,
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "d.pair", format = "`<` $first `,` qualified($second) `,` $third `>`")]
struct Pair {
    first: Pointer,
    second: Pointer,
    #[param(Pointer)]
    third: Type,
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "d.manual", parse = |p: &mut Parser| p.angled(Parser::integer).map(|n| Manual(Opaque(n))))]
#[ty(print = |this: &Manual, p: &mut Printer| p.text(&format!("<{}>", this.0.0)))]
struct Manual(Opaque);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Opaque(u8);

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
enum Order {
    LessEqual = 3,
    #[case("<>")]
    Differs,
}

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(flags(none = 0, read = 1, write = 1 << 1))]
struct Access(u32);

#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(flags(none = 0, a = 1, b = 2, c = 4, ab = a | b), separator = ",", primary_groups)]
#[attr(name = "d.math", format = "`<` $value `>`")]
struct Math(u8);

#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "d.mode")]
enum Mode {
    Slow,
    Fast,
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "d.speed", format = "`<` $value `>`", transparent)]
struct Speed(Mode);

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "d.range", format = "`<` params `>`")]
struct Range {
    low: i64,
    high: Option<i64>,
    label: Option<String>,
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "d.tagged", format = "`<` $tag `>`")]
struct Tagged {
    tag: i32,
    #[param(self_type)]
    ty: Type,
}

#[derive(Op)]
#[op(name = "d.use")]
#[op(format = "$order $access (`math` `` $math^)? $speed $range attr-dict `:` type($pointer)")]
struct Use {
    #[attr(Order)]
    order: Order,
    #[attr(Access)]
    access: Access,
    #[attr(Math)]
    math: Option<Math>,
    #[attr(Speed)]
    speed: Mode,
    #[attr(Range)]
    range: Range,
    #[result(Pointer)]
    pointer: Value,
}

fn context() -> Context {
    let mut ctx = Context::new();
    ctx.register::<D>();
    ctx
}

fn reprint(text: &str) -> String {
    let ctx = context();
    match Attribute::parse(&ctx, text) {
        Ok(attribute) => attribute.display(&ctx).to_string(),
        Err(error) => error.diagnostic().message.clone(),
    }
}

#[test]
fn formats_print_what_they_read() {
    for text in [
        "!d.handle",
        "memref<2x!d.handle>",
        "!d.ptr<i32>",
        "!d.ptr<!d.ptr<f32>, 3>",
        "!d.array<4x?xi8>",
        "!d.tile<rowSizes = 1, 2>",
        "!d.tile<rowSizes = 1, 2, mode = fast, packed = false>",
        "!d.either<none>",
        "!d.either<some i1>",
        "!d.pair<<i1>, !d.ptr<i8>, <i16>>",
        "!d.manual<7>",
        r#"!d.record<"list", (i32, !d.ptr<!d.record<"list">>)>"#,
        "#d.math<none>",
        "#d.math<ab,c>",
        "#d<mode slow>",
        "#d.speed<fast>",
        "#d.range<-1>",
        r#"#d.range<1, "one">"#,
        r#"#d.range<1, 2, "two">"#,
        "#d.tagged<1>",
        "#d.tagged<1> : i8",
    ] {
        assert_eq!(reprint(text), text);
    }
}

#[test]
fn other_spellings_are_normalized() {
    for (text, normal) in [
        ("!d<ptr<i32, 0>>", "!d.ptr<i32>"),
        ("!d.tile<packed = true, rowSizes = 4>", "!d.tile<rowSizes = 4>"),
        ("!d.pair<!d.ptr<i1>, <i8>, !d.ptr<i16>>", "!d.pair<<i1>, !d.ptr<i8>, <i16>>"),
        ("#d.math<c, b, a>", "#d.math<ab,c>"),
        (r#"#d<mode "fast">"#, "#d<mode fast>"),
    ] {
        assert_eq!(reprint(text), normal);
    }
}

#[test]
fn mistakes_are_explained() {
    for (text, message) in [
        ("!d.ptr<none>", "`to` of `!d.ptr` must be anything but none, but is `none`"),
        ("!d.array<i8>", "an array needs a size"),
        ("!d.handel", "did you mean"),
        ("!d.handle<1>", "expected the end of the type, found `<`"),
        ("memref<2x!d.ptr<i1>>", "a memref cannot hold"),
        ("!d.tile<mode = slow>", "expected `, rowSizes = ...`"),
        ("!d.tile<mode = slow, mode = fast>", "expected `rowSizes` or `packed`, found `mode`"),
        ("!d.pair<!d.handle, <i1>, <i1>>", "expected a `!d.ptr`, found `!d.handle`"),
        ("#d<mode quick>", "expected `slow` or `fast`, found `quick`"),
        (r#"tuple<!d.record<"r", (i1)>, !d.record<"r", (i8)>>"#, "a different body"),
    ] {
        assert!(reprint(text).contains(message), "{text}: {}", reprint(text));
    }
}

#[test]
fn a_recursive_type_is_built_in_two_steps() -> Result {
    let ctx = context();
    let named = Record { name: "node".into(), fields: RecursiveBody::default() }.intern(&ctx)?;
    let next = Pointer { to: named, space: 0 }.intern(&ctx)?;
    let whole =
        Record { name: "node".into(), fields: RecursiveBody::new(vec![next]) }.intern(&ctx)?;
    assert_eq!(whole, named);
    assert_eq!(named.get::<Record>(&ctx).and_then(|record| record.fields.get()), Some(&vec![next]));
    let mut parts = 0;
    ods_runtime::Element::from(named).walk(&ctx, |_| parts += 1);
    assert_eq!(parts, 2);
    Ok(())
}

#[test]
fn only_a_type_without_parameters_is_buildable() {
    let ctx = context();
    assert_eq!(Handle::BUILD.map(|build| build(&ctx)), Type::parse(&ctx, "!d.handle").ok());
    assert!(Pointer::BUILD.is_none());
}

#[test]
fn enums_know_their_bits_and_spellings() {
    assert_eq!(
        (Order::Differs.to_bits(), Order::from_bits(3), Order::from_bits(0)),
        (4, Some(Order::LessEqual), None)
    );
    assert_eq!((Access::READ | Access::WRITE).spelling(), "read|write");
    assert_eq!((Math::from_spelling("b, a"), Math::from_bits(8)), (Some(Math::AB), None));
    assert!(Math::AB.contains(Math::A) && (Math::AB & Math::C).is_empty());
}

#[test]
fn ops_use_the_short_forms_and_aliases() -> Result {
    let ctx = context();
    let text = r#"!tile2 = !d.tile<rowSizes = 1>
!tile2_1 = !d.tile<rowSizes = 2>
module {
  %0 = d.use less_equal read math<a> <slow> <1> : <!tile2>
  %1 = d.use "<>" "read|write" <fast> <1, 2> : <!tile2_1>
}
"#;
    let mut ir = Ir::new(&ctx);
    assert_eq!(ir.parse(text)?.print(&ir), text);
    Ok(())
}

#[test]
fn one_attribute_is_written_as_each_of_its_uses_asks() -> Result {
    let ctx = context();
    let op = "d.use less_equal read math<a> <slow> <1> {m = #d.math<a>} : <i8>";
    let mut ir = Ir::new(&ctx);
    let printed = ir.parse(&format!("%0 = {op} %1 = {op}"))?.print(&ir);
    assert_eq!(printed.matches(op).count(), 2, "{printed}");
    Ok(())
}

#[test]
fn an_attribute_that_was_read_before_may_have_a_type_now() {
    let mut ctx = context();
    ctx.allow_unregistered_dialects(true);
    let text = "[#x.y<1>, #x.y<1> : i8, #x.y<1>, #x.y, #x.y<1>]";
    assert_eq!(Attribute::parse(&ctx, text).unwrap().display(&ctx).to_string(), text);
}

#[test]
fn an_alias_is_found_through_any_part_of_a_recursive_type() -> Result {
    let mut ctx = context();
    ctx.allow_unregistered_dialects(true);
    let named = Record { name: "node".into(), fields: RecursiveBody::default() }.intern(&ctx)?;
    let next = Pointer { to: named, space: 0 }.intern(&ctx)?;
    let tile = Type::parse(&ctx, "!d.tile<rowSizes = 1>")?;
    Record { name: "node".into(), fields: RecursiveBody::new(vec![next, tile]) }.intern(&ctx)?;
    // The outer op is looked at first, but the inner one is written first, and so decides the numbers.
    let (named, next) = (named.display(&ctx), next.display(&ctx));
    let text = format!(
        r#""x.outer"() ({{ "x.a"() : () -> {next} "x.b"() : () -> !d.tile<rowSizes = 2> }}) : () -> {named}"#
    );
    let mut ir = Ir::new(&ctx);
    let printed = ir.parse(&text)?.print(&ir);
    assert!(printed.starts_with("!tile2 = !d.tile<rowSizes = 1>\n!tile2_1 = "), "{printed}");
    Ok(())
}
