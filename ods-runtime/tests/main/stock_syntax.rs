//! Properties, parameters and directives that ODS has in stock are written as MLIR writes them.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(
    name = "s",
    ops(Grant, Wrap, Legacy, Pick, Tile, Full, Pair),
    types(Grid, Sheet),
    attrs(Big, Layout)
)]
#[dialect(ops(Walls, Offer))]
struct Stock;

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(flags(none = 0, get = 1, put = 2, run = 4))]
struct Rights(u32);

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(separator = ", ", flags(none = 0, left = 1, right = 2))]
struct Sides(u32);

struct May;

impl PropName for May {
    const NAME: &str = "may";
}

define_ops! {
    op Grant("s.grant") { properties(rights: EnumProp<Rights>); format = "$rights attr-dict"; }
    op Wrap("s.wrap") {
        properties(sides: EnumProp<Sides>, label: StringProp);
        format = "$sides `,` `as` $label attr-dict";
    }
    op Legacy("s.legacy") {
        properties(plain: QuotedFlags<Rights>, named: NamedEnumProp<Rights, May, QuotedFlags<Rights>>);
        format = "$plain $named attr-dict";
    }
    op Pick("s.pick") {
        properties(seed: OptionalProp<I64Prop>, tries: ConfinedProp<OptionalProp<I32Prop>, ArrayMaxCount<1>>);
        format = "(`seed` $seed^)? oilist(`tries` $tries) attr-dict";
    }
    op Full("s.full") { attributes(sizes: DenseI64ArrayAttr); format = "qualified($sizes) attr-dict"; }
    op Walls("s.walls") {
        properties(
            sides: ArrayProp<EnumProp<Sides>>,
            gaps: ArrayProp<OptionalProp<QuotedFlags<Sides>>>,
            rights: ArrayProp<EnumProp<Rights>>,
        );
        format = "$sides $gaps $rights attr-dict";
    }
    op Offer("s.offer") {
        properties(rights: OptionalProp<EnumProp<Rights>>);
        format = "`of` ($rights^)? `now` attr-dict";
    }
    op Pair("s.pair") { properties(a: IntEnumAttr<Sides>, b: IntEnumAttr<Sides>); format = "$a `,` $b attr-dict"; }
    op Tile("s.tile") {
        attributes(sizes: DenseI64ArrayAttr, steps: Optional<DenseI64ArrayAttr>);
        format = "custom<DimensionList>($sizes) `by` `(` (custom<DimensionList>($steps)^)? `)` attr-dict";
    }
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "s.grid", format = "`<` custom<DimensionList>($sizes) `` `x` `` $element `>`")]
struct Grid {
    sizes: Vec<i64>,
    element: Type,
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "s.sheet", format = "`<` (custom<DimensionList>($sizes)^)? `>`")]
struct Sheet {
    sizes: Option<Vec<i64>>,
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "s.big", format = "`<` $value `>`")]
struct Big(Int);

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "s.layout", format = "`<` struct(params) `>`")]
struct Layout {
    #[param(DenseI32ArrayAttr)]
    lanes: Option<Attribute>,
    #[param(QuotedFlags<Rights>)]
    rights: Option<Rights>,
}

fn context() -> Context {
    let mut ctx = Context::new();
    ctx.register::<Stock>();
    ctx
}

/// How an op is printed, or why it is refused.
fn op(text: &str) -> String {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    match ir.parse(text) {
        Ok(module) => module.print(&ir).lines().nth(1).unwrap().trim().to_owned(),
        Err(error) => error.to_string(),
    }
}

/// The same for a type or an attribute.
fn value(text: &str) -> String {
    let ctx = context();
    Attribute::parse(&ctx, text)
        .map_or_else(|error| error.to_string(), |read| read.display(&ctx).to_string())
}

#[track_caller]
fn unchanged(reprint: fn(&str) -> String, texts: &[&str]) {
    texts.iter().for_each(|text| assert_eq!(reprint(text), *text));
}

#[test]
fn the_flags_of_a_property_are_bare() {
    unchanged(
        op,
        &[
            "s.grant none",
            "s.grant get|put|run",
            r#"s.wrap left, right, as "a""#,
            r#"s.wrap left, as "a""#,
        ],
    );
    assert!(op("s.grant get|pot").contains("expected `none`, `get`, `put` or `run`"));
}

#[test]
fn quoted_flags_are_still_read() {
    unchanged(op, &["s.pair left, right", r#"s.pair "left, right", left"#]);
    assert_eq!(op(r#"s.grant "get|put""#), "s.grant get|put");
    assert_eq!(op(r#"s.wrap "left, right", as "a""#), r#"s.wrap left, right, as "a""#);
}

#[test]
fn several_flags_are_quoted_on_request() {
    unchanged(op, &[r#"s.legacy "get|put" may<"get|run">"#, "s.legacy none may<get>"]);
    unchanged(value, &[r#"#s.layout<rights = "get|put">"#, "#s.layout<rights = none>"]);
}

#[test]
fn an_optional_property_anchors_a_group_or_a_clause() {
    unchanged(op, &["s.pick", "s.pick seed 0", "s.pick tries 2", "s.pick seed -1 tries 0"]);
    assert_eq!(op("s.pick seed none"), "s.pick");
}

#[test]
fn flags_with_commas_stay_apart_in_a_list() {
    unchanged(op, &[r#"s.walls ["left, right", left, right] [left, right, none] [get|put, run]"#]);
}

#[test]
fn an_optional_property_keeps_a_case_named_none() {
    unchanged(op, &["s.offer of now", "s.offer of some<none> now", "s.offer of get|put now"]);
    assert_eq!(op(r#""s.offer"() <{rights = [0 : i32]}> : () -> ()"#), "s.offer of some<none> now");
}

#[test]
fn the_builder_takes_an_optional_property() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let pick = Pick::build(&mut Builder::new(&mut ir), Some(3), None);
    assert_eq!((pick.seed(&ir), pick.tries(&ir)), (Some(3), None));
}

#[test]
fn a_qualified_dense_array_is_written_in_full() {
    unchanged(op, &["s.full array<i64: 1, 2>"]);
    assert_eq!(op("s.full [1, 2]"), "s.full array<i64: 1, 2>");
}

#[test]
fn dimension_lists_serve_ops_and_types() {
    unchanged(op, &["s.tile 8x?x4 by()", "s.tile [] by([])", "s.tile 0x0x1 by(-1x-2)"]);
    unchanged(value, &["!s.sheet<>", "!s.sheet<[]>", "!s.sheet<?>", "!s.sheet<0x4>"]);
    assert_eq!(value("!s.sheet< 8 x ? x 4 >"), "!s.sheet<8x?x4>");
    for wrong in ["!s.sheet<8x>", "!s.sheet<[8]>", "!s.sheet<-?>", "!s.sheet<99999999999999999999>"]
    {
        assert!(Type::parse(&context(), wrong).is_err(), "{wrong}");
    }
}

#[test]
fn a_dimension_list_leaves_the_last_x() {
    unchanged(
        value,
        &["!s.grid<8x?xf32>", "!s.grid<0xf32>", "!s.grid<2x!s.sheet<4>>", "!s.grid<[]xf32>"],
    );
    assert_eq!(value("!s.grid<8 x 4 x f32>"), "!s.grid<8x4xf32>");
}

#[test]
fn an_int_has_any_size() {
    unchanged(
        value,
        &[
            "#s.big<0>",
            "#s.big<9223372036854775808>",
            "#s.big<-340282366920938463463374607431768211456>",
        ],
    );
    let ctx = context();
    let least = Big(Int::new(64, i64::MIN)).intern(&ctx).unwrap();
    assert_eq!(Attribute::parse(&ctx, "#s.big<-9223372036854775808>").unwrap(), least);
    assert!(value("#s.big<1.5>").contains("expected an integer"));
}

#[test]
fn a_dense_array_is_a_parameter_in_short_form() {
    unchanged(value, &["#s.layout<lanes = [1, 2]>", "#s.layout<lanes = []>"]);
    assert_eq!(value("#s.layout<lanes = array<i32: 1, 2>>"), "#s.layout<lanes = [1, 2]>");
}
