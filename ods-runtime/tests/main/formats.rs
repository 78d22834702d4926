//! Every element of the format language, parsed and printed.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "f", attrs(Mode), types(Ref))]
#[dialect(ops(
    Literals, Spaces, Arities, Nested, Attrs, Enums, Props, Keyword, Flat, Functional, Qualified,
    Groups
))]
#[dialect(ops(
    Clauses, Regions, AllRegions, Jump, AllJumps, Pair, Tied, Inferred, Segments, Implicit, End,
    Lossy
))]
#[dialect(ops(Guarded, Scoped, Listed))]
struct F;

#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "f.mode", format = "`<` $value `>`")]
enum Mode {
    Slow,
    Fast,
}

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Color {
    Red,
    Green,
}

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(flags(none = 0, read = 1, write = 2))]
struct Access(u32);

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "f.ref", format = "`<` $to `>`")]
struct Ref {
    to: Type,
}

define_ops! {
    op Literals("f.literals") {
        format = "`(` `)` `[` `]` `<` `>` `{` `}` `:` `,` `=` `->` `+` `-` `*` `?` `...` `word` attr-dict";
    }
    op Spaces("f.spaces") { format = "`a` `` `(` `)` ` ` `[` `]` `\\n` `b` attr-dict"; }
    op Arities("f.arities") {
        operands(one: I32, maybe: Optional<AnyType>, many: Variadic<I32>);
        format = "$one `[` $many `]` (`,` $maybe^ `:` type($maybe))? attr-dict";
    }
    op Nested("f.nested") {
        operands(lists: VariadicOfVariadic<AnyType>);
        format = "`[` $lists `:` type($lists) `]` attr-dict";
    }
    op Attrs("f.attrs") {
        attributes(
            name: SymbolNameAttr,
            count: I64Attr,
            label: Optional<StrAttr>,
            step: I64Attr = 1,
            quick: UnitAttr,
            hidden: I32Attr = 7,
        );
        format = "$name $count (`as` $label^)? (`by` $step^)? (`quick` $quick^)? attr-dict";
    }
    op Enums("f.enums") {
        attributes(color: Color, access: Access, mode: Mode);
        format = "$color `,` $access `,` $mode attr-dict";
    }
    op Props("f.props") {
        properties(shown: I64Prop, rest: StringProp);
        format = "$shown prop-dict attr-dict";
    }
    op Keyword("f.keyword") { format = "attr-dict-with-keyword"; }
    op Flat("f.flat") {
        operands(a: AnyType, rest: Variadic<AnyType>);
        results(all: Variadic<AnyType>);
        format = "operands attr-dict `:` type(operands) `->` `(` type(results) `)`";
    }
    op Functional("f.functional") {
        operands(inputs: Variadic<AnyType>);
        results(outputs: Variadic<AnyType>);
        format = "`(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)";
    }
    op Qualified("f.qualified") {
        attributes(mode: Mode);
        results(short: Ref, long: Ref);
        format = "qualified($mode) attr-dict `to` type($short) `,` qualified(type($long))";
    }
    op Groups("f.groups") {
        operands(value: Optional<I32>);
        attributes(off: UnitAttr);
        format = "`(` ($value^):(`nothing`)? `)` (`on`):(`off` $off^)? attr-dict";
    }
    op Clauses("f.clauses") {
        operands(size: Optional<I32>);
        attributes(nowait: UnitAttr, name: Optional<StrAttr>);
        format = "oilist(`size` `(` $size `)` | `nowait` $nowait | `name` $name) attr-dict";
    }
    op Regions("f.regions"): NoTerminator {
        regions(first, second, rest: Variadic<AnyRegion>);
        format = "$first (`else` $second^)? `[` $rest `]` attr-dict";
    }
    op AllRegions("f.all_regions"): NoTerminator {
        regions(first, second);
        format = "regions attr-dict";
    }
    op Jump("f.jump"): Terminator {
        successors(first, rest: Variadic<AnySuccessor>);
        format = "$first `[` $rest `]` attr-dict";
    }
    op AllJumps("f.all_jumps"): Terminator {
        successors(first, second);
        format = "successors attr-dict";
    }
    op Pair("f.pair") {
        operands(a: AnyType, b: AnyType);
        attributes(gap: I64Attr);
        format = "$a `:` type($a) custom<Second>($b, type($b), $gap, ref(type($a)), \"'~'\") attr-dict";
    }
    op Tied("f.tied"): AllTypesMatch(value, same) + TypesMatchWith(same, input, wrapped) {
        attributes(value: TypedAttr);
        operands(input: AnyType);
        results(same: AnyType);
        format = "$input `=` $value `to` type($same) attr-dict";
    }
    op Inferred("f.inferred") {
        operands(input: AnyType);
        results(output: AnyType);
        format = "$input attr-dict `:` type($input)";
        infer = |op, ir| Ok(vec![Type::tuple(ir.ctx(), &[op.input(ir).ty(ir)])]);
    }
    op Segments("f.segments") {
        results(xs: Variadic<AnyType>, ys: Variadic<AnyType>);
        format = "`(` type($xs) `)` `(` type($ys) `)` attr-dict";
    }
    op Implicit("f.implicit"): SingleBlockImplicitTerminator<End> {
        regions(body);
        format = "$body attr-dict";
    }
    op End("f.end"): Terminator { format = "attr-dict"; }
    op Lossy("f.lossy") {
        operands(low: Optional<I32>, high: Optional<I32>);
        format = "(`[` $low^ `to` $high `]`)? attr-dict";
        allow(round_trip);
    }
    op Guarded("f.guarded") {
        attributes(sizes: Optional<DenseI64ArrayAttr>);
        format = "(custom<Sizes>($sizes)^)? attr-dict";
    }
    op Scoped("f.scoped"): Terminator {
        regions(body);
        successors(next);
        format = "custom<Scope>($body, $next, attr-dict)";
    }
    op Listed("f.listed") {
        operands(dynamic: Variadic<Index>);
        attributes(fixed: DenseI64ArrayAttr);
        format = "custom<DynamicIndexList>($dynamic, $fixed) attr-dict";
    }
}

fn wrapped(ctx: &Context, ty: Type) -> Option<Type> {
    Some(Type::tuple(ctx, &[ty]))
}

/// An operand of the type that came before, and a number.
struct Second;

impl Second {
    fn parse(parser: &mut OpParser, first: Type, _: char) -> Result<(Operand, Type, i64)> {
        Ok((parser.operand()?, first, parser.integer()?))
    }

    fn print(printer: &mut OpPrinter, value: Value, _: Type, gap: i64, _: Type, sign: char) {
        printer.value(value);
        printer.text(&format!(" {}", if sign == '~' { gap } else { -gap }));
    }
}

struct Sizes;

impl Sizes {
    fn is_next(parser: &OpParser) -> bool {
        parser.token() == Token::Less
    }

    fn parse(parser: &mut OpParser) -> Result<Option<Vec<i64>>> {
        parser.angled(|parser| Ok(Some(vec![parser.integer()?])))
    }

    fn print(printer: &mut OpPrinter, sizes: Option<&[i64]>) {
        printer.text(&format!("<{}>", sizes.unwrap()[0]));
    }
}

struct Scope;

type Entries = Vec<(Name, Attribute)>;

impl Scope {
    fn parse(parser: &mut OpParser) -> Result<(Region, Block, Entries)> {
        let (region, next, attrs) =
            (parser.region(&[])?, parser.successor()?, parser.optional_dictionary()?);
        Ok((region, next, attrs.as_dictionary(parser.ctx()).unwrap().to_vec()))
    }

    fn print(printer: &mut OpPrinter, body: Region, next: Block, attrs: &[(Name, Attribute)]) {
        printer.region(body, RegionStyle::FULL);
        printer.text(" ");
        printer.successor(next);
        printer.optional_dictionary(Attribute::dictionary(printer.ctx(), attrs));
    }
}

/// Prints `op`, which may use `%0` and `%1` (`i32`), `%2` (`tuple<i32>`), `%3` (`index`) and `^bb1`.
fn print_with(op: &str, options: PrintOptions) -> Result<String> {
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true).register::<F>();
    let values = ["i32", "i32", "tuple<i32>", "index"]
        .iter()
        .zip(0..)
        .map(|(ty, n)| format!("%{n} = \"t.v\"() : () -> {ty}\n"));
    let end = if op.contains('^') { "" } else { "\"t.end\"() : () -> ()" };
    let text = format!(
        "\"t.scope\"() ({{\n{}{op}\n{end}\n^bb1:\n\"t.end\"() : () -> ()\n}}) : () -> ()",
        values.collect::<String>()
    );
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(&text)?;
    let op = module.walk(&ir).find(|op| op.name(&ir).starts_with("f.")).unwrap();
    Ok(op.print_with(&ir, options))
}

fn print(op: &str) -> Result<String> {
    print_with(op, PrintOptions::new())
}

/// Checks that `custom` prints as itself, that its generic form holds `generic`, and that this prints as `custom`.
#[track_caller]
fn check(custom: &str, generic: &str) {
    assert_eq!(print(custom).unwrap(), custom);
    let whole = print_with(custom, PrintOptions::new().generic(true)).unwrap();
    assert!(whole.contains(generic), "{whole}");
    assert_eq!(print(&whole).unwrap(), custom);
}

#[track_caller]
fn refuses(text: &str, message: &str) {
    let error = print(text).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn literals_and_whitespace() {
    check("f.literals() [] <> {} :, = -> + - * ? ... word", "\"f.literals\"() : () -> ()");
    check("f.spaces a() []\n b", "\"f.spaces\"()");
    refuses("f.spaces a() [] c", "expected `b`");
}

#[test]
fn operands_of_every_arity() {
    check("f.arities %0[]", "(%0) <{operandSegmentSizes = array<i32: 1, 0, 0>}>");
    check(
        "f.arities %0[%1, %0], %3 : index",
        "(%0, %3, %1, %0) <{operandSegmentSizes = array<i32: 1, 1, 2>}>",
    );
    check(
        "f.nested[(%0, %3), () : (i32, index), ()]",
        "(%0, %3) <{lists_sizes = array<i32: 2, 0>}>",
    );
    check("f.nested[ : ]", "<{lists_sizes = array<i32>}>");
    refuses("f.arities %3[]", "expected '%3' to be 'i32'");
}

#[test]
fn attributes_and_their_elision() {
    check("f.attrs @a 3", "<{count = 3 : i64, hidden = 7 : i32, name = \"a\", step = 1 : i64}>");
    check(
        "f.attrs @a 3 as \"x\" by 2 quick {extra, hidden = 1 : i32}",
        "hidden = 1 : i32, label = \"x\", name = \"a\", quick, step = 2 : i64}> {extra}",
    );
    assert_eq!(print("f.attrs @a 3 by 1 {hidden = 7 : i32}").unwrap(), "f.attrs @a 3");
    refuses("f.attrs @a 3 {count = 4}", "'count' is given twice");
    refuses("f.attrs @a 3 {hidden = 1}", "attribute 'hidden' must be");
}

#[test]
fn enums() {
    check(
        "f.enums green, read, <fast>",
        "<{access = 1 : i32, color = 1 : i32, mode = #f.mode<fast>}>",
    );
    check("f.enums red, \"read|write\", <slow>", "access = 3 : i32");
}

#[test]
fn dictionaries() {
    check("f.props 4 <{rest = \"r\"}> {a}", "<{rest = \"r\", shown = 4 : i64}> {a}");
    check("f.keyword attributes {a = 1 : i8}", "() {a = 1 : i8}");
    check("f.keyword", "\"f.keyword\"()");
    refuses("f.props 4 <{shown = 5}>", "takes no property 'shown'");
}

#[test]
fn flat_lists_and_functional_types() {
    check("%4:2 = f.flat %0, %3 : i32, index -> (i1, i8)", "(%0, %3) : (i32, index) -> (i1, i8)");
    check("f.flat %0 : i32 -> ()", "(%0) : (i32) -> ()");
    check("%4 = f.functional(%0) : (i32) -> (() -> i1)", "(%0) : (i32) -> (() -> i1)");
    check("%xs, %ys:2 = f.segments(i1) (i8, i8)", "<{resultSegmentSizes = array<i32: 1, 2>}>");
    refuses("f.flat %0, %1 : i32 -> ()", "one type for each operand");
}

#[test]
fn known_kinds_lose_their_prefix_unless_qualified() {
    check(
        "%short, %long = f.qualified #f.mode<slow> to <i1>, !f.ref<i8>",
        "-> (!f.ref<i1>, !f.ref<i8>)",
    );
}

#[test]
fn groups_with_else_branches() {
    check("f.groups(%0) on", "(%0) :");
    check("f.groups( nothing) off", "() <{off}>");
}

#[test]
fn clauses_come_in_any_order_but_once() {
    check("f.clauses", "\"f.clauses\"() :");
    check("f.clauses size(%0) nowait name \"n\"", "(%0) <{name = \"n\", nowait}>");
    assert_eq!(print("f.clauses nowait size(%0)").unwrap(), "f.clauses size(%0) nowait");
    refuses("f.clauses nowait nowait", "`nowait` is given twice");
}

#[test]
fn regions() {
    check("f.regions {\n}[]", "({\n}, {\n})");
    check("f.regions {\n} else {\n  f.keyword\n}[{\n}, {\n}]", "}, {\n}, {\n})");
    check("f.all_regions {\n}, {\n  f.keyword\n}", "({\n}, {\n  \"f.keyword\"");
    check("f.implicit {\n}", "\"f.end\"()");
    check("f.implicit {\n  f.end {kept}\n}", "\"f.end\"() {kept}");
}

#[test]
fn successors() {
    check("f.jump ^bb1[]", "()[^bb1]");
    check("f.jump ^bb1[^bb1, ^bb1]", "()[^bb1, ^bb1, ^bb1]");
    check("f.all_jumps ^bb1, ^bb1", "()[^bb1, ^bb1]");
}

#[test]
fn custom_directives() {
    check("f.pair %0 : i32 %1 5", "(%0, %1) <{gap = 5 : i64}> : (i32, i32)");
    check("f.guarded <3>", "<{sizes = array<i64: 3>}>");
    check("f.guarded", "\"f.guarded\"() :");
    check("f.scoped {\n} ^bb1 {a}", "()[^bb1] ({\n}) {a}");
    check("f.listed [4, %3]", "(%3) <{fixed = array<i64: 4, -9223372036854775808>}>");
}

#[test]
fn types_that_are_left_out() {
    check("%4 = f.tied %2 = 1 : i32 to i32", ": (tuple<i32>) -> i32");
    check("%4 = f.inferred %0 : i32", ": (i32) -> tuple<i32>");
    refuses("%4 = \"f.inferred\"(%0) : (i32) -> i32", "must have the result type 'tuple<i32>'");
    refuses("%4 = f.tied %2 = 1 : i8 to i32", "one type for 'value' and 'same'");
}

#[test]
fn what_a_format_cannot_show_is_printed_in_generic_form() {
    check("f.lossy[%0 to %1]", "array<i32: 1, 1>");
    let only_high = "\"f.lossy\"(%0) <{operandSegmentSizes = array<i32: 0, 1>}> : (i32) -> ()";
    assert_eq!(print(only_high).unwrap(), only_high);
    let empty_block = "\"f.all_regions\"() ({\n^bb0:\n}, {\n}) : () -> ()";
    assert!(
        print(&empty_block.replace("-> ()", "-> ()\n\"t.end\"() : () -> ()"))
            .unwrap()
            .starts_with(empty_block)
    );
}

#[test]
fn builders_accessors_and_setters_agree() {
    let mut ctx = Context::new();
    ctx.register::<F>();
    let mut ir = Ir::new(&ctx);
    let block = Block::new(&mut ir);
    let [a, b] = [(); 2].map(|()| block.add_argument(&mut ir, Type::I32, Location::UNKNOWN));
    let builder = &mut Builder::at_end(&mut ir, block);

    let op = Arities::build(builder, a, None, &[b])
        .set_maybe(builder, Some(a))
        .set_many(builder, &[b, b]);
    let Arities { one, maybe, many } = op.read(builder);
    assert_eq!((one, maybe, many), (a, Some(a), vec![b, b]));
    let nested = Nested::build(builder, &[&[a], &[]]).set_lists(builder, &[&[], &[a, b]]);
    nested.erase_operands(builder, |index| index == 0);
    assert_eq!(nested.read(builder).lists, [vec![], vec![b]]);
    let attrs =
        Attrs::build(builder, "n", 3).set_label(builder, Some("l")).set_quick(builder, true);
    assert_eq!(
        (attrs.name(builder), attrs.label(builder), attrs.step(builder), attrs.quick(builder)),
        ("n", Some("l"), 1, true)
    );
    assert_eq!(
        Inferred::build(builder, a).output(builder).ty(builder),
        Type::tuple(&ctx, &[Type::I32])
    );
    assert_eq!(Regions::build(builder, 2).rest(builder).len(), 2);
    block.ops(&ir).for_each(|op| op.verify(&ir).unwrap());
}
