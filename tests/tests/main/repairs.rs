//! The repairs in docs/errors.md, which must compile without a warning.
#![deny(deprecated)]
#![allow(dead_code)]

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(ops(UnexpectedToken, Unclosed, TooDeep, BadLiteral, UnknownDirective))]
#[dialect(ops(DirectiveArguments, GroupSyntax, NoAnchor, SeveralAnchors, ClauseKeyword))]
#[dialect(ops(UnknownVariable, BoundTwice, TypeBoundTwice, Overlap, NeverBound, MissingType))]
#[dialect(ops(UntypedAttribute, MissingAttrDict, BareResult, Misplaced, TypeArgument))]
#[dialect(ops(QualifiedArgument, CustomArgument, RefArgument, RefBeforeBinding, BadAnchor))]
#[dialect(ops(GroupOpener, GroupMember, ClauseMember, ClauseClash, ColonClash, BraceClash))]
#[dialect(ops(ListBeforeComma, OpenEnd, TakesFollower, OpenerRepeated, BranchesAlike))]
#[dialect(ops(AmbiguousBrace, ValueGoesOn, TokensGlued, LostValue, AbsentValue, Declaration))]
#[dialect(ops(UnknownOption, RepeatedOption, ConflictingOptions, DuplicateName, ListNotLast))]
#[dialect(ops(ArgumentOrder, RowMember, RowOpener, ImpliedArgument, UnknownLength, BadFlow))]
#[dialect(ops(BadTrait, CustomNotRust, EnumArgument, Stop, Show, Scope, Negate))]
#[dialect(name = "demo")]
struct Demo;

define_ops! {
    op ArgumentOrder("demo.argument_order") {
        regions(body(item));
        format = "$item `:` type($item) $body attr-dict";
    }
    op BadFlow("demo.bad_flow") {
        results(results: Variadic<AnyType>);
        regions(body);
        flow(_ -> body, body -> results);
    }
    op RowMember("demo.row_member") {
        operands(base: Index, offsets: Variadic<Index>);
        format = "$base `[` each(`+` $offsets) `]` attr-dict";
    }
    op RowOpener("demo.row_opener") {
        operands(lists: VariadicOfVariadic<Index>);
        format = "`<` each(`[` $lists `]`) `>` attr-dict";
    }
    op ImpliedArgument("demo.implied_argument") {
        operands(input);
        results(output);
        format = "$input attr-dict `:` type($input) implied(type($output), type($input))";
    }
    op UnknownLength("demo.unknown_length") {
        operands(inputs: Variadic<AnyType>);
        regions(body(items: Variadic<AnyType>, extra: Variadic<AnyType>));
        traits(NoTerminator, AllTypesMatch(inputs, items));
    }
    op UnexpectedToken("demo.unexpected_token") {
        operands(a: I32, b: I32);
        format = "$a `,` $b attr-dict";
    }
    op Unclosed("demo.unclosed") {
        operands(a: I32);
        format = "$a attr-dict `:` type($a)";
    }
    op TooDeep("demo.too_deep") {
        format = "attr-dict";
    }
    op BadLiteral("demo.bad_literal") {
        operands(a: I32);
        format = "`up` `to` $a attr-dict";
    }
    op UnknownDirective("demo.unknown_directive") {
        format = "attr-dict";
    }
    op DirectiveArguments("demo.directive_arguments") {
        operands(a: AnyType);
        results(r: AnyType);
        format = "$a attr-dict `:` functional-type($a, $r)";
    }
    op GroupSyntax("demo.group_syntax") {
        operands(a: I32);
        format = "`(` $a `)` attr-dict";
    }
    op NoAnchor("demo.no_anchor") {
        operands(step: Optional<I32>);
        format = "(`by` $step^)? attr-dict";
    }
    op SeveralAnchors("demo.several_anchors") {
        operands(low: Optional<I32>, high: Optional<I32>);
        format = "(`from` $low^)? (`to` $high^)? attr-dict";
    }
    op ClauseKeyword("demo.clause_keyword") {
        operands(step: Optional<I32>);
        format = "oilist(`by` $step) attr-dict";
    }
    op UnknownVariable("demo.unknown_variable") {
        operands(input: I32);
        format = "$input attr-dict";
    }
    op BoundTwice("demo.bound_twice") {
        operands(a: I32);
        format = "$a attr-dict";
    }
    op TypeBoundTwice("demo.type_bound_twice") {
        operands(a: AnyType);
        format = "$a attr-dict `:` type($a)";
    }
    op Overlap("demo.overlap") {
        operands(a: I32, b: I32);
        format = "operands attr-dict";
    }
    op NeverBound("demo.never_bound") {
        operands(a: I32, b: I32);
        format = "$a `,` $b attr-dict";
    }
    op MissingType("demo.missing_type") {
        operands(lhs, rhs);
        format = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)";
    }
    op UntypedAttribute("demo.untyped_attribute") {
        traits(AllTypesMatch(value, r));
        attributes(value: TypedAttr);
        results(r: AnyType);
        format = "attr-dict `(` $value `)`";
    }
    op MissingAttrDict("demo.missing_attr_dict") {
        operands(a: I32);
        format = "$a attr-dict";
    }
    op BareResult("demo.bare_result") {
        results(r: AnyType);
        format = "attr-dict `:` type($r)";
    }
    op Misplaced("demo.misplaced") {
        operands(a: I32);
        format = "`from` $a attr-dict";
    }
    op TypeArgument("demo.type_argument") {
        attributes(element: TypeAttr);
        format = "$element attr-dict";
    }
    op QualifiedArgument("demo.qualified_argument") {
        operands(a: AnyType);
        format = "$a attr-dict `:` qualified(type($a))";
    }
    op EnumArgument("demo.enum_argument") {
        attributes(level: I64Attr);
        format = "$level attr-dict";
    }
    op CustomArgument("demo.custom_argument") {
        operands(values: Variadic<I32>);
        format = "custom<List>($values) attr-dict";
    }
    op RefArgument("demo.ref_argument") {
        operands(a: I32);
        format = "$a custom<Look>(ref($a)) attr-dict";
    }
    op RefBeforeBinding("demo.ref_before_binding") {
        operands(a: I32);
        format = "$a custom<Look>(ref($a)) attr-dict";
    }
    op BadAnchor("demo.bad_anchor") {
        attributes(step: I64Attr = 1);
        format = "(`by` $step^)? attr-dict";
    }
    op GroupOpener("demo.group_opener") {
        results(r: Optional<AnyType>);
        format = "attr-dict (`:` type($r)^)?";
    }
    op GroupMember("demo.group_member") {
        operands(a: I32, step: Optional<I32>);
        format = "(`by` $step^)? `of` $a attr-dict";
    }
    op ClauseMember("demo.clause_member") {
        attributes(step: Optional<I64Attr>);
        format = "oilist(`by` $step) attr-dict";
    }
    op ClauseClash("demo.clause_clash") {
        operands(limit: I32, step: Optional<I32>);
        format = "oilist(`by` $step) `to` $limit attr-dict";
    }
    op ColonClash("demo.colon_clash") {
        attributes(value: AnyAttr);
        results(r: AnyType);
        format = "`(` $value `)` attr-dict `:` type($r)";
    }
    op BraceClash("demo.brace_clash") {
        regions(body);
        format = "attr-dict-with-keyword $body";
    }
    op ListBeforeComma("demo.list_before_comma") {
        operands(xs: Variadic<I32>, y: I32);
        format = "`[` $xs `]` `,` $y attr-dict";
    }
    op OpenEnd("demo.open_end") {
        operands(#[non_empty] values: Variadic<I32>);
        format = "$values attr-dict";
    }
    op TakesFollower("demo.takes_follower") {
        operands(a: Optional<I32>, b: I32);
        format = "`(` $b (`,` $a^)? `)` attr-dict";
    }
    op OpenerRepeated("demo.opener_repeated") {
        operands(a: I32, b: Optional<I32>, c: I32);
        format = "$a `,` $c (`,` $b^)? attr-dict";
    }
    op BranchesAlike("demo.branches_alike") {
        attributes(fast: UnitAttr);
        format = "`mode` `=` (`fast` $fast^):(`slow`)? attr-dict";
    }
    op AmbiguousBrace("demo.ambiguous_brace") {
        regions(body);
        format = "($body^)? attr-dict-with-keyword";
    }
    op ValueGoesOn("demo.value_goes_on") {
        attributes(owner: FlatSymbolRefAttr, member: FlatSymbolRefAttr);
        format = "$owner `:` $member attr-dict";
    }
    op TokensGlued("demo.tokens_glued") {
        operands(a);
        attributes(lanes: I64Attr);
        format = "$a `:` type($a) ` ` `<` $lanes `>` attr-dict";
    }
    op LostValue("demo.lost_value") {
        operands(low: Optional<I32>, high: Optional<I32>);
        format = "`[` $low `to` $high `]` attr-dict";
    }
    op AbsentValue("demo.absent_value") {
        attributes(label: Optional<StrAttr>);
        format = "(`as` $label^)? attr-dict";
    }
    op Declaration("demo.declaration") {
        format = "attr-dict";
    }
    op UnknownOption("demo.unknown_option") {
        format = "attr-dict";
    }
    op RepeatedOption("demo.repeated_option") {
        format = "attr-dict";
    }
    op ConflictingOptions("demo.conflicting_options") {
        operands(#[non_empty] a: Variadic<I32>);
    }
    op DuplicateName("demo.duplicate_name") {
        operands(value: I32);
        results(result: I32);
    }
    op ListNotLast("demo.list_not_last") {
        regions(otherwise, cases: Variadic<AnyRegion>);
    }
    op BadTrait("demo.bad_trait") {
        operands(a: AnyType, b: AnyType);
        traits(AllTypesMatch(a, b));
    }
    op CustomNotRust("demo.custom_not_rust") {
        operands(values: Variadic<I32>);
        format = "custom<List>($values) attr-dict";
    }
}

#[derive(Op)]
#[op(name = "demo.stop")]
struct Stop;

#[derive(Op)]
#[op(name = "demo.show")]
struct Show {
    #[operand]
    input: Value,
}

#[derive(Op)]
#[op(name = "demo.scope")]
struct Scope {
    #[region]
    body: Region,
}

define_ops! {
    class Unary<T> { operands(input: T); }
    op Negate("demo.negate"): Unary<AnyFloat>;
}

#[derive(Dialect)]
#[dialect(name = "timer", ops(Wait))]
struct Timer;
define_ops! { op Wait("timer.wait"); }

#[derive(Dialect)]
#[dialect(name = "clock", ops(Tick, Tock))]
struct Clock;
define_ops! { op Tick("clock.tick"); op Tock("clock.tock"); }

#[derive(Dialect)]
#[dialect(name = "units")]
#[dialect(types(Metre))]
#[dialect(attrs(Exact, Span))]
struct Units;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "units.metre")]
struct Metre;

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "units.exact")]
struct Exact;

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "units.span", format = "`<` $low `until` $high `>`")]
struct Span {
    low: i64,
    high: i64,
}

#[derive(Dialect)]
#[dialect(name = "calls")]
#[dialect(interfaces(Inliner))]
struct Calls;
impl Inliner for Calls {}

#[derive(Dialect)]
#[dialect(name = "value", ops(WrongConstraint, IncompleteOp))]
struct Values;

define_ops! {
    op WrongConstraint("value.wrong_constraint") {
        attributes(count: I64Attr);
    }
    op IncompleteOp("value.incomplete_op") {
        traits(ConstantLike);
        results(truth: I1);
        fold = |_, _| Some(Attribute::TRUE);
    }
}

struct List;

impl List {
    fn parse(parser: &mut OpParser) -> Result<Vec<Operand>> {
        parser.operands()
    }

    fn print(printer: &mut OpPrinter, values: &[Value]) {
        printer.values(values);
    }
}

struct Look;

impl Look {
    fn parse(parser: &mut OpParser, _: Operand) -> Result {
        parser.expect_keyword("seen")
    }

    fn print(printer: &mut OpPrinter, _: Value) {
        printer.text("seen");
    }
}

#[derive(Dialect)]
#[dialect(name = "loose", ops(Unnamed))]
struct Loose;

define_ops! {
    op Unnamed("loose.unnamed"): Symbol { allow(incomplete_op); }
}

#[test]
fn a_symbol_may_keep_its_name_among_its_undeclared_attributes() {
    let mut ctx = Context::new();
    ctx.register::<Loose>();
    let named = r#""loose.unnamed"() {sym_name = "a"} : () -> ()"#;
    assert!(Ir::new(&ctx).parse(named).is_ok());
    assert!(Ir::new(&ctx).parse(&[named; 2].join("\n")).is_err());
}

mod rules {
    use ods_dialects::arith::{AddI, ExtSI, MulI, SubI};
    use ods_runtime::define_rules;
    use ods_runtime::prelude::*;

    define_rules! {
        rule narrow: AddI { lhs: x is I1, rhs: x } => int(0);
        rule zero: AddI { lhs: x, rhs: int(0) } => x;
        rule one: MulI { lhs: x, rhs: int(1) } => x;
        rule twice: MulI { lhs: x, rhs: int(2) } => AddI { lhs: x, rhs: x };
        rule raw: SubI { lhs, rhs: int(0) } => lhs;
        rule wide: SubI { lhs: x, rhs: x } => ExtSI { input: int(0) -> Type::I1 };
        #[in_order] rule swap: AddI { lhs: x @ constant(_), rhs: y } if y.constant(ir).is_none() => AddI { lhs: y, rhs: x };
    }
}
