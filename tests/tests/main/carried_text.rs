//! What a dialect that is half ported needs: text that it cannot read yet comes out as it went in.

use insta::assert_snapshot;
use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "half", ops(Use), types(Brush), attrs(Tint), allow_unknown_types)]
struct Half;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "half.brush", format = "`` $value")]
struct Brush(Verbatim);

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "half.tint", format = "`` $value")]
struct Tint(Verbatim);

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(separator = ", ", flags(none = 0, left = 1, right = 2))]
struct Sides(u32);

struct Wraps;

impl PropName for Wraps {
    const NAME: &str = "wraps";
}

define_ops! {
    op Use("half.use") {
        attributes(tint: Tint);
        properties(sides: NamedEnumProp<Sides, Wraps> = Sides::NONE, soft: UnitProp);
        results(brush: Brush, other);
        format = "$tint ($sides^)? (`soft` $soft^)? attr-dict `:` type($brush) `,` type($other)";
    }
}

fn printed(text: &str) -> Result<String> {
    let mut ctx = Context::new();
    ctx.register::<Half>();
    let mut ir = Ir::new(&ctx);
    Ok(ir.parse(text)?.print(&ir))
}

#[test]
fn text_is_kept_as_written() {
    let lines = [
        "%brush, %other = half.use <a -> [b, \">\"]> wraps<left, right> soft : <1 x ?>, !half.unlisted<(2)>",
        "%brush, %other = half.use <> {a = #half<tint deep red>, b = #half.unlisted} : !half.brush, !half.brush",
    ];
    for line in lines {
        assert_eq!(printed(line).unwrap(), format!("module {{\n  {line}\n}}\n"));
    }
}

#[test]
fn brackets_must_balance_and_other_dialects_are_still_unknown() {
    assert!(printed("%0:2 = half.use <(> : <>, i1").is_err());
    assert!(printed("%0:2 = half.use <> : <>, !other.type").is_err());
}

#[test]
fn random_instances_read_back() {
    ods_runtime::testing::round_trip_strict::<Half>();
}

#[test]
fn an_alias_in_the_text_keeps_its_meaning() {
    let text = "#map = affine_map<(d0) -> (d0 * 2)>
        %0:2 = half.use <#map> {a = distinct[4]<>} : <distinct[7]<>, distinct[4]<>>, i1";
    assert_snapshot!(printed(text).unwrap(), @"
    module {
      %brush, %other = half.use <affine_map<(d0) -> (d0 * 2)>> {a = distinct[0]<>} : <distinct[1]<>, distinct[0]<>>, i1
    }
    ");
}

#[test]
fn long_text_counts_towards_the_limit_on_what_aliases_expand_to() {
    let text =
        format!("#a = #half.tint<{}>\n#b = [{}#a]", "x".repeat(100_000), "#a, ".repeat(2000));
    assert!(printed(&text).unwrap_err().to_string().contains("past the limit"));
}
