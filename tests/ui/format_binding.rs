//! The mistakes under "What a format binds" in docs/errors.md.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(ops(UnknownVariable, BoundTwice, TypeBoundTwice, Overlap, NeverBound, MissingType))]
#[dialect(ops(UntypedAttribute, MissingAttrDict, BareResult, Misplaced, TypeArgument))]
#[dialect(ops(QualifiedArgument, CustomArgument, RefArgument, RefBeforeBinding, BadAnchor))]
#[dialect(ops(GroupOpener, GroupMember, ClauseMember, ClauseClash, ColonClash, BraceClash))]
#[dialect(name = "demo")]
struct Demo;

define_ops! {
    op UnknownVariable("demo.unknown_variable") {
        operands(input: I32);
        format = "$inptu attr-dict";
    }
    op BoundTwice("demo.bound_twice") {
        operands(a: I32);
        format = "$a `,` $a attr-dict";
    }
    op TypeBoundTwice("demo.type_bound_twice") {
        operands(a: AnyType);
        format = "$a attr-dict `:` type($a) `->` type($a)";
    }
    op Overlap("demo.overlap") {
        operands(a: I32, b: I32);
        format = "$a `,` operands attr-dict";
    }
    op NeverBound("demo.never_bound") {
        operands(a: I32, b: I32);
        format = "$a attr-dict";
    }
    op MissingType("demo.missing_type") {
        operands(lhs, rhs);
        format = "$lhs `,` $rhs attr-dict `:` type($lhs)";
    }
    op UntypedAttribute("demo.untyped_attribute") {
        traits(AllTypesMatch(value, r));
        attributes(value: ArrayAttr);
        results(r: AnyType);
        format = "attr-dict `(` $value `)`";
    }
    op MissingAttrDict("demo.missing_attr_dict") {
        operands(a: I32);
        format = "$a";
    }
    op BareResult("demo.bare_result") {
        results(r: AnyType);
        format = "attr-dict `:` $r";
    }
    op Misplaced("demo.misplaced") {
        operands(a: I32);
        format = "\"from\" $a attr-dict";
    }
    op TypeArgument("demo.type_argument") {
        attributes(element: TypeAttr);
        format = "type($element) attr-dict";
    }
    op QualifiedArgument("demo.qualified_argument") {
        operands(a: AnyType);
        format = "$a attr-dict `:` qualified($a)";
    }
    op CustomArgument("demo.custom_argument") {
        operands(values: Variadic<I32>);
        format = "custom<List>(operands) attr-dict";
    }
    op RefArgument("demo.ref_argument") {
        operands(a: I32);
        format = "$a custom<Look>(ref(`a`)) attr-dict";
    }
    op RefBeforeBinding("demo.ref_before_binding") {
        operands(a: I32);
        format = "custom<Look>(ref($a)) $a attr-dict";
    }
    op BadAnchor("demo.bad_anchor") {
        attributes(step: I64Attr);
        format = "(`by` $step^)? attr-dict";
    }
    op GroupOpener("demo.group_opener") {
        results(r: Optional<AnyType>);
        format = "attr-dict (type($r)^)?";
    }
    op GroupMember("demo.group_member") {
        operands(a: I32, step: Optional<I32>);
        format = "(`by` $step^ `of` $a)? attr-dict";
    }
    op ClauseMember("demo.clause_member") {
        attributes(step: I64Attr);
        format = "oilist(`by` $step) attr-dict";
    }
    op ClauseClash("demo.clause_clash") {
        operands(limit: I32, step: Optional<I32>);
        format = "oilist(`by` $step) `by` $limit attr-dict";
    }
    op ColonClash("demo.colon_clash") {
        attributes(value: AnyAttr);
        results(r: AnyType);
        format = "$value attr-dict `:` type($r)";
    }
    op BraceClash("demo.brace_clash") {
        regions(body);
        format = "attr-dict $body";
    }
}

fn main() {}
