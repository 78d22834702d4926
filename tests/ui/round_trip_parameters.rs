//! The round-trip warnings of types and attributes. `ods-gen check` must give the same, and its tests compare them.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "units", attrs(Span, Row, Place, Grid, Knob, Hop, Pair, Rights, Sizes, Boxed, Many, Maybe, Waived))]
#[dialect(types(Tile, Shape), ops(Twice, Padded, Cast, Seeded, Tiled))]
struct Units;

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "units.span", format = "`<` `[` $low `,` $high `)` `>`")]
struct Span {
    low: i64,
    high: i64,
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "units.row", format = "`<` $value `>`")]
struct Row(i64);

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "units.place", format = "`<` $id (`,` $row^)? (`,` $col^)? `>`")]
struct Place { id: i64, row: Option<Row>, col: Option<Row> }

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "units.grid", format = "`<` $xs `,` $last `>`")]
struct Grid { xs: Vec<i64>, last: i64 }

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "units.knob", format = "`<` $a (`by` $b^ `and` $c)? `>`")]
struct Knob { a: i64, b: Option<i64>, c: Option<i64> }

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "units.hop", format = "`<` $what `:` $ty `>`")]
struct Hop { #[param(StrAttr)] what: Attribute, ty: Type }

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "units.pair", format = "`<` params `>`")]
struct Pair { id: i64, low: Option<i64>, high: Option<i64> }

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "units.tile", format = "`<` $h `` `x` `` $w `>`")]
struct Tile { h: u32, w: u32 }

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "units.maybe", format = "`<` $value `>`")]
struct Maybe(Option<Vec<i64>>);

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "units.waived", format = "`<` $xs `,` $last `>`", allow(list_before_comma))]
struct Waived { xs: Vec<i64>, last: i64 }

// These are sound by themselves, and read on into the format around them.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(flags(none = 0, get = 1, put = 2), separator = ", ")]
#[attr(name = "units.rights")]
struct Rights(u32);

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "units.sizes", format = "`of` $value")]
struct Sizes(Vec<i64>);

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "units.boxed", format = "`box` $value")]
struct Boxed(Sizes);

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "units.shape", format = "`<` $rank `>` (`to` $bound^)?")]
struct Shape { rank: u8, bound: Option<u8> }

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "units.many", format = "`<` $value `>`")]
struct Many(Vec<Rights>);

define_ops! {
    op Twice("units.twice") {
        attributes(a: Rights, b: Rights);
        format = "$a `,` $b attr-dict";
    }
    op Padded("units.padded") {
        attributes(sizes: Boxed, pad: I64Attr);
        format = "`(` $sizes `,` $pad `)` attr-dict";
    }
    op Cast("units.cast") {
        operands(input: Shape);
        results(output);
        format = "$input attr-dict `:` type($input) `to` type($output)";
    }
    op Seeded("units.seeded") {
        properties(seed: OptionalProp<I64Prop>, count: I64Prop);
        format = "($seed^)? $count attr-dict";
    }
    op Tiled("units.tiled") {
        attributes(count: Optional<I64Attr>, sizes: DenseI64ArrayAttr);
        format = "($count^)? custom<DimensionList>($sizes) attr-dict";
    }
}

#[derive(Dialect)]
#[dialect(name = "strict", types(Denied), deny(round_trip))]
struct Strict;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "strict.denied", format = "`<` $a $b `>`")]
struct Denied { a: Option<i64>, b: i64 }

fn main() {}
