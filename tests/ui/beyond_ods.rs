//! Mistakes with what docs/beyond-ods.md describes. Each op has one.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(ops(ArgumentOrder, RowMember, RowOpener, ImpliedArgument, UnknownLength))]
#[dialect(ops(HalfNamed, UntypedArgument, AllRegions, WholeAndPart, TypedTwice))]
#[dialect(ops(ListOfRegions, SingleWithParts, AttributeWithParts, LengthOfOne, WrongLength))]
#[dialect(ops(UncountedDefault, TypeWithoutDefault, CommasInEach, SpaceAsSeparator, EachOfNothing))]
#[dialect(ops(DictionaryInEach, NoListAttribute, OptionalInRow, RefInRow, ImpliedTooEarly))]
#[dialect(ops(ImpliedInGroup, ImpliedOfOtherKind, LaterAlone, LaterInGroup, TerminatorOfOperand))]
#[dialect(ops(ListAmongSources, RowsBeforeComma, RowsAtTheEnd, ArrowTwice, RustArguments))]
#[dialect(name = "demo")]
struct Demo;

define_ops! {
    op ArgumentOrder("demo.argument_order") {
        regions(body(item));
        format = "$item $body attr-dict `:` type($item)";
    }
    op RowMember("demo.row_member") {
        operands(base: Index, offsets: Variadic<Index>);
        format = "`[` each($base `+` $offsets) `]` attr-dict";
    }
    op RowOpener("demo.row_opener") {
        operands(lists: VariadicOfVariadic<Index>);
        format = "`<` each($lists) `>` attr-dict";
    }
    op ImpliedArgument("demo.implied_argument") {
        operands(input);
        results(output);
        format = "$input attr-dict `:` type($input) implied(type($output), $input)";
    }
    op UnknownLength("demo.unknown_length") {
        operands(inputs: Variadic<AnyType>);
        regions(body(items: Variadic<AnyType>, extra: Variadic<AnyType>));
        traits(NoTerminator);
    }
    op HalfNamed("demo.half_named") {
        regions(body(a: Index, b: Index));
        format = "$a $body attr-dict";
    }
    op UntypedArgument("demo.untyped_argument") {
        regions(body(a));
        format = "$a $body attr-dict";
    }
    op AllRegions("demo.all_regions") {
        regions(body(a: Index));
        format = "$a regions attr-dict";
    }
    op WholeAndPart("demo.whole_and_part") {
        operands(all(a: Index, b: Index): Variadic<Index>);
        format = "$a `[` $all `]` attr-dict";
    }
    op TypedTwice("demo.typed_twice") {
        operands(all(a, b): Variadic<AnyType>);
        format = "$a `,` $b attr-dict `:` type($a) `to` `(` type($all) `)`";
    }
    op ListOfRegions("demo.list_of_regions") {
        regions(cases(a: Index): Variadic<AnyRegion>);
    }
    op SingleWithParts("demo.single_with_parts") {
        operands(one(a: Index): Index);
    }
    op AttributeWithParts("demo.attribute_with_parts") {
        attributes(count(a): I64Attr);
    }
    op LengthOfOne("demo.length_of_one") {
        regions(body(#[length = |_, _| 1] a: Index));
    }
    op WrongLength("demo.wrong_length") {
        regions(body(#[length = count] a: Variadic<Index>));
    }
    op UncountedDefault("demo.uncounted_default") {
        results(#[default_type = Type::INDEX] all: Variadic<AnyType>);
    }
    op TypeWithoutDefault("demo.type_without_default") {
        operands(a);
        format = "$a attr-dict (`:` type($a)^)?";
    }
    op CommasInEach("demo.commas_in_each") {
        operands(a: Variadic<Index>, b: Variadic<Index>);
        format = "each($a, $b) attr-dict";
    }
    op SpaceAsSeparator("demo.space_as_separator") {
        operands(a: Variadic<Index>);
        format = "`[` each<` `>($a) `]` attr-dict";
    }
    op EachOfNothing("demo.each_of_nothing") {
        format = "each(`x`) attr-dict";
    }
    op DictionaryInEach("demo.dictionary_in_each") {
        operands(a: Variadic<Index>);
        format = "`[` each($a attr-dict) `]`";
    }
    op NoListAttribute("demo.no_list_attribute") {
        attributes(a: I64Attr);
        format = "`[` each($a) `]` attr-dict";
    }
    op OptionalInRow("demo.optional_in_row") {
        operands(a: Variadic<Index>, b: Variadic<Index>);
        format = "`[` each($a (`to` $b^)?) `]` attr-dict";
    }
    op RefInRow("demo.ref_in_row") {
        operands(a: Variadic<AnyType>);
        format = "`[` each($a custom<X>(ref($a), type($a))) `]` attr-dict";
    }
    op ImpliedTooEarly("demo.implied_too_early") {
        operands(a);
        results(r);
        format = "$a implied(type($r), type($a)) attr-dict `:` type($a)";
    }
    op ImpliedInGroup("demo.implied_in_group") {
        operands(a: Optional<AnyType>);
        results(r: Optional<AnyType>);
        format = "(`of` $a^ `:` type($a) implied(type($r), type($a)))? attr-dict";
    }
    op ImpliedOfOtherKind("demo.implied_of_other_kind") {
        operands(a);
        attributes(k: TypeAttr);
        format = "$a attr-dict `:` type($a) implied($k, type($a))";
    }
    op LaterAlone("demo.later_alone") {
        operands(a: Index);
        format = "$a later($a) attr-dict";
    }
    op LaterInGroup("demo.later_in_group") {
        operands(a: Optional<Index>, b);
        format = "(`of` custom<X>($a, later(type($b)))^)? `to` $b attr-dict `:` type($b)";
    }
    op TerminatorOfOperand("demo.terminator_of_operand") {
        operands(a: Index);
        format = "with-terminator($a) attr-dict";
    }
    op ListAmongSources("demo.list_among_sources") {
        operands(a, b: Variadic<AnyType>);
        results(r);
        traits(TypesMatchWith((a, b), r, count));
    }
    op RowsBeforeComma("demo.rows_before_comma") {
        operands(a: Variadic<Index>, b: Index);
        format = "each($a) `,` $b attr-dict";
    }
    op RowsAtTheEnd("demo.rows_at_the_end") {
        operands(a: Variadic<Index>);
        format = "attr-dict `of` each<``>($a)";
    }
    op ArrowTwice("demo.arrow_twice") {
        results(a: Variadic<AnyType>, b: Variadic<AnyType>);
        format = "attr-dict arrow-type($a) arrow-type($b)";
    }
}

fn count() {}

#[derive(Dialect)]
#[dialect(name = "chains", ops(Circle, LostSource))]
struct Chains;

define_ops! {
    op Circle("chains.circle") {
        results(a: AnyFloat, b, c);
        traits(AllTypesMatch(a, b), AllTypesMatch(b, c));
        format = "attr-dict `:` type($c)";
    }
    op LostSource("chains.lost_source") {
        operands(a, b: Optional<AnyType>, c: AnyFloat);
        traits(AllTypesMatch(a, b), AllTypesMatch(b, c));
        format = "$a (`by` $b^)? `to` $c attr-dict `:` type($a)";
    }
}

#[derive(Op)]
#[op(name = "demo.rust_arguments")]
struct RustArguments {
    #[region(arguments(items: Vec<Value>))]
    body: Region,
}

fn main() {}
