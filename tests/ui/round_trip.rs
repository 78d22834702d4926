//! The mistakes under "Round-trip warnings" in docs/errors.md.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(ops(ListBeforeComma, OpenEnd, TakesFollower, OpenerRepeated, BranchesAlike))]
#[dialect(ops(AmbiguousBrace, ValueGoesOn, TokensGlued, LostValue, AbsentValue))]
#[dialect(name = "demo")]
struct Demo;

define_ops! {
    op ListBeforeComma("demo.list_before_comma") {
        operands(xs: Variadic<I32>, y: I32);
        format = "$xs `,` $y attr-dict";
    }
    op OpenEnd("demo.open_end") {
        operands(values: Variadic<I32>);
        format = "$values attr-dict";
    }
    op TakesFollower("demo.takes_follower") {
        operands(a: Optional<I32>, b: I32);
        format = "`(` $a $b `)` attr-dict";
    }
    op OpenerRepeated("demo.opener_repeated") {
        operands(a: I32, b: Optional<I32>, c: I32);
        format = "$a (`,` $b^)? `,` $c attr-dict";
    }
    op BranchesAlike("demo.branches_alike") {
        attributes(fast: UnitAttr);
        format = "(`mode` `=` `fast` $fast^):(`mode` `=` `slow`)? attr-dict";
    }
    op AmbiguousBrace("demo.ambiguous_brace") {
        regions(body);
        format = "($body^)? attr-dict";
    }
    op ValueGoesOn("demo.value_goes_on") {
        attributes(owner: FlatSymbolRefAttr, member: FlatSymbolRefAttr);
        format = "$owner `:` `:` $member attr-dict";
    }
    op TokensGlued("demo.tokens_glued") {
        operands(a);
        attributes(lanes: I64Attr);
        format = "$a `:` type($a) `<` $lanes `>` attr-dict";
    }
    op LostValue("demo.lost_value") {
        operands(low: Optional<I32>, high: Optional<I32>);
        format = "(`[` $low^ `to` $high `]`)? attr-dict";
    }
    op AbsentValue("demo.absent_value") {
        attributes(label: Optional<StrAttr>);
        format = "`as` $label attr-dict";
    }
}

// A dialect can make them errors.
#[derive(Dialect)]
#[dialect(name = "strict", ops(Pick, Waived), deny(round_trip))]
struct Strict;

define_ops! {
    class Picks { operands(xs: Variadic<I32>, y: I32); format = "$xs `,` $y attr-dict"; }
    op Pick("strict.pick"): Picks;
    op Waived("strict.waived"): Picks { allow(list_before_comma); }
}

fn main() {}
