//! The mistakes under "The syntax of a format" in docs/errors.md.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(ops(UnexpectedToken, Unclosed, TooDeep, BadLiteral, UnknownDirective))]
#[dialect(ops(DirectiveArguments, GroupSyntax, NoAnchor, SeveralAnchors, ClauseKeyword))]
#[dialect(name = "demo")]
struct Demo;

define_ops! {
    op UnexpectedToken("demo.unexpected_token") {
        operands(a: I32, b: I32);
        format = "$a, $b attr-dict";
    }
    op Unclosed("demo.unclosed") {
        operands(a: I32);
        format = "$a attr-dict `:` type($a";
    }
    op TooDeep("demo.too_deep") {
        format = "(((((((((((((((((((((((((((((((((((((((((((((((((";
    }
    op BadLiteral("demo.bad_literal") {
        operands(a: I32);
        format = "`up to` $a attr-dict";
    }
    op UnknownDirective("demo.unknown_directive") {
        format = "attr_dict";
    }
    op DirectiveArguments("demo.directive_arguments") {
        operands(a: AnyType);
        results(r: AnyType);
        format = "$a attr-dict `:` functional-type($a)";
    }
    op GroupSyntax("demo.group_syntax") {
        operands(a: I32);
        format = "($a) attr-dict";
    }
    op NoAnchor("demo.no_anchor") {
        operands(step: Optional<I32>);
        format = "(`by` $step)? attr-dict";
    }
    op SeveralAnchors("demo.several_anchors") {
        operands(low: Optional<I32>, high: Optional<I32>);
        format = "(`from` $low^ `to` $high^)? attr-dict";
    }
    op ClauseKeyword("demo.clause_keyword") {
        operands(step: Optional<I32>);
        format = "oilist($step) attr-dict";
    }
}

fn main() {}
