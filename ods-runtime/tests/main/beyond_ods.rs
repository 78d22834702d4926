//! The formats of `docs/beyond-ods.md`, on ops that are shaped like those which MLIR's users parse by hand.
#![deny(deprecated)]

use ods_runtime::directives::{CallSignature, SameOrFunctionalType};
use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(
    name = "t",
    ops(Launch, While, Module, Generic, Read, Switch, Table, Call, Negate, Select)
)]
#[dialect(ops(Chain, Pair, Concat, Lambda, Scope, End, Pick, Sum, Field))]
#[dialect(ops(Forall, Load, Reserve, Triple, Scaled, Weigh, Split, Catch))]
struct T;

define_ops! {
    class Holder: SingleBlock + NoTerminator {}
    class Elementwise {
        results(result);
    }

    /// As `gpu.launch`: the text has the arguments in another order than the block.
    op Launch("t.launch"): Holder {
        operands(grid: Index, block: Index, cluster: Optional<Index>);
        attributes(shared_count: I64Attr = 0);
        regions(body(
            block_id: Index, thread_id: Index, grid_size: Index, block_size: Index, cluster_size: Optional<Index>,
            #[length = |op, ir| op.shared_count(ir) as usize] shared: Variadic<AnyMemRef>,
            private: Variadic<AnyMemRef>,
        ));
        traits(AllTypesMatch(cluster, cluster_size));
        format = "(`clusters` `(` $cluster_size^ `=` $cluster `)`)?
            `blocks` `(` $block_id `)` `in` ` ` `(` $grid_size `=` $grid `)`
            `threads` `(` $thread_id `)` `in` ` ` `(` $block_size `=` $block `)`
            (`workgroup` `(` each($shared `:` type($shared))^ `)`)? implied<count>($shared_count, type($shared))
            (`private` `(` each($private `:` type($private))^ `)`)? $body attr-dict";
    }
    /// As `stablehlo.while`: both regions use the same names.
    op While("t.while"): Holder {
        operands(inits: Variadic<AnyType>);
        results(results: Variadic<AnyType>);
        regions(cond(tested: Variadic<AnyType>), body(carried: Variadic<AnyType>));
        traits(AllTypesMatch(inits, results, tested, carried));
        format = "`(` each($tested `=` $inits) `)` (`:` type($inits)^)? attr-dict-with-keyword
            implied($carried, $tested) `cond` $cond `do` $body";
    }
    /// As `hw.module`: the ports have names, directions and types.
    op Module("t.module"): Holder {
        attributes(outputs: Optional<StrArrayAttr>, output_types: Optional<TypeArrayAttr>);
        regions(body(inputs: Variadic<AnyType>));
        format = "`(` each(`in` $inputs `:` type($inputs)) `)` (`out` `(` each($outputs `:` $output_types)^ `)`)?
            $body attr-dict";
    }
    /// As `linalg.generic`: the label has the arguments, whose types follow from the operands'.
    op Generic("t.generic"): Holder {
        operands(ins: Variadic<AnyMemRef>, outs: Variadic<AnyMemRef>);
        regions(body(read: Variadic<AnyType>, written: Variadic<AnyType>));
        traits(TypesMatchWith(ins, read, element), TypesMatchWith(outs, written, element));
        format = "(`ins` `(` $ins^ `:` type($ins) `)`)? (`outs` `(` $outs^ `:` type($outs) `)`)? $body attr-dict";
    }
    /// As `vector.transfer_read`: types from a chain, and from the value of an attribute.
    op Read("t.read") {
        operands(base: AnyMemRef, padding, mask: Optional<AnyType>);
        attributes(lanes: I64Attr);
        results(vector);
        traits(TypesMatchWith(base, padding, element));
        format = "$base `,` $padding (`mask` $mask^)? `lanes` $lanes attr-dict `:` type($base) `,` type($vector)
            implied<mask_type>(type($mask), $lanes)";
    }
    op Switch("t.switch"): Terminator {
        operands(passed: VariadicOfVariadic<AnyType>);
        attributes(cases: DenseI32ArrayAttr);
        successors(targets: Variadic<AnySuccessor>);
        format = "`[` each($cases `to` $targets (`(` $passed^ `:` type($passed) `)`)?) `]` attr-dict";
    }
    op Table("t.table"): Holder {
        attributes(keys: StrArrayAttr);
        regions(arms: Variadic<AnyRegion>);
        format = "attr-dict-with-keyword each<`or`>(`case` $keys $arms) `end`";
    }
    op Call("t.call") {
        operands(arguments: Variadic<AnyType>);
        attributes(arg_attrs: Optional<DictArrayAttr>, res_attrs: Optional<DictArrayAttr>);
        results(results: Variadic<AnyType>);
        format = "`(` $arguments `)` attr-dict
            `:` custom<CallSignature>(type($arguments), type($results), $arg_attrs, $res_attrs)";
        can_print = CallSignature::can_print;
    }
    op Negate("t.negate"): Elementwise {
        operands(input);
        format = "$input attr-dict `:` custom<SameOrFunctionalType>(ref(operands), type(operands), type(results))";
    }
    op Select("t.select"): Elementwise {
        operands(condition, yes, no);
        format = "$condition `?` $yes `,` $no attr-dict
            `:` custom<SameOrFunctionalType>(ref(operands), type(operands), type(results))";
    }
    op Chain("t.chain") {
        operands(buffer: AnyMemRef, value);
        results(old);
        traits(AllTypesMatch(value, old), TypesMatchWith(buffer, value, element));
        format = "$value `into` $buffer attr-dict `:` type($buffer)";
    }
    op Pair("t.pair") {
        operands(first, second);
        results(pair);
        traits(TypesMatchWith((first, second), pair, |ctx, a, b| Some(Type::tuple(ctx, &[a, b]))));
        format = "$first `,` $second attr-dict `:` type($first) `,` type($second)";
    }
    op Concat("t.concat") {
        operands(head, rest: Variadic<AnyType>);
        results(all: Variadic<AnyType>);
        traits(RangedTypesMatchWith((head, rest), all, |_, a, b| Some([a, b].concat())));
        format = "$head `[` $rest `]` attr-dict `:` type($head) `[` type($rest) `]`";
    }
    op Scope("t.scope"): SingleBlockImplicitTerminator<End> {
        results(results: Variadic<AnyType>);
        regions(first, second);
        format = "arrow-type($results) with-terminator($first) `and` with-terminator($second, $results) attr-dict";
    }
    op End("t.end"): Terminator {
        format = "attr-dict";
    }
    /// The comma after the rows needs the token after it.
    op Pick("t.pick") {
        operands(values: Variadic<Index>);
        attributes(weights: DenseF32ArrayAttr, #[in_dictionary] note: Optional<I32Attr>);
        format = "each($values `*` $weights) `,` `done` attr-dict";
    }
    op Sum("t.sum") {
        operands(#[default_type = Type::F32] terms: Variadic<AnyFloat>);
        results(#[default_type = |ctx| Type::complex(ctx, Type::F32).unwrap()] sum);
        format = "`(` $terms `)` attr-dict (`to` type($sum)^)?";
    }
    op Forall("t.forall"): Holder {
        operands(bounds: Variadic<Index>);
        regions(body(counters: Variadic<Index>, scratch: Variadic<Index>));
        traits(AllTypesMatch(bounds, counters));
        format = "`(` $counters `)` `in` `(` $bounds `)` `with` `(` $scratch `)` $body attr-dict";
    }
    /// As `affine.load`: an attribute divides the indices.
    op Load("t.load") {
        operands(indices(
            #[length = |op, ir| op.rank(ir) as usize] dims: Variadic<Index>,
            symbols: Variadic<Index>,
        ): Variadic<Index>);
        attributes(rank: I64Attr);
        format = "$rank `(` $dims `)` `[` $symbols `]` attr-dict";
    }
    op Reserve("t.reserve") {
        operands(#[default_type = Type::INDEX] size: Optional<AnyType>);
        operands(#[default_type = Type::INDEX] strides: Variadic<AnyType>);
        operands(#[default_type = Type::INDEX] limit: Optional<AnyType>);
        format = "(`size` $size^ (`:` type($size)^)?)? `[` $strides (`:` type($strides)^)? `]`
            (`limit` $limit `:` type($limit)^)? attr-dict";
    }
    /// The type is printed for the last result, and `build` takes it for the first.
    op Triple("t.triple") {
        results(first, second, third);
        traits(AllTypesMatch(first, second), AllTypesMatch(second, third));
        format = "attr-dict `:` type($third)";
    }
    /// No type is lost with `factor`, as the constraint of `flag` builds its own.
    op Scaled("t.scaled") {
        operands(value, factor: Optional<AnyType>, flag: I1);
        traits(AllTypesMatch(value, factor), TypesMatchWith(factor, flag, |_, _| Some(Type::I1)));
        format = "$value (`by` $factor^)? `if` $flag attr-dict `:` type($value)";
    }
    op Weigh("t.weigh") {
        operands(values: Variadic<Index>);
        properties(weights: ArrayProp<I64Prop>);
        format = "`(` each($values `*` $weights) `)` attr-dict";
    }
    op Split("t.split") {
        results(head, rest: Variadic<AnyType>);
        format = "attr-dict arrow-type($head) `and` `[` type($rest) `]`";
    }
    /// The arguments are not lost with the region, as it has none without a block.
    op Catch("t.catch"): Holder {
        regions(handler(caught: Variadic<Index>));
        format = "attr-dict (`on` `(` $caught `)` $handler^)?";
    }
    op Field("t.field") {
        operands(tuple: AnyTuple);
        attributes(index: I64Attr);
        format = "$tuple custom<Last>($index, later(type($tuple))) attr-dict `:` type($tuple)";
    }
}

#[derive(Op)]
#[op(name = "t.lambda", traits(NoTerminator, SingleBlock))]
#[op(format = "$input `:` type($input) (`and` $more^)? $body attr-dict")]
struct Lambda {
    #[region(arguments(input: AnyInteger, more: Variadic<Index>))]
    body: Region,
}

fn element(ctx: &Context, shaped: Type) -> Option<Type> {
    shaped.element_type(ctx)
}

fn count(_: &Context, types: &[Type]) -> Result<i64> {
    Ok(types.len() as i64)
}

fn mask_type(ctx: &Context, lanes: i64) -> Result<Type> {
    Type::vector(ctx, &[lanes], Type::I1)
}

/// An index, or `last`.
struct Last;

impl Last {
    fn last(ctx: &Context, tuple: Type) -> i64 {
        tuple.as_tuple(ctx).map_or(0, <[_]>::len) as i64 - 1
    }

    fn parse(parser: &mut Parser) -> Result<Option<i64>> {
        if parser.eat_keyword("last") { Ok(None) } else { parser.integer().map(Some) }
    }

    fn resolve(parser: &mut Parser, written: Option<i64>, tuple: Type) -> Result<i64> {
        let last = Self::last(parser.ctx(), tuple);
        written
            .or((last >= 0).then_some(last))
            .ok_or_else(|| Error::message("an empty tuple has no last member"))
    }

    fn print(printer: &mut Printer, index: i64, tuple: Type) {
        if index >= 0 && index == Self::last(printer.ctx(), tuple) {
            printer.text("last")
        } else {
            printer.integer(index)
        }
    }
}

const VALUES: &str =
    r#"%0:5 = "x.values"() : () -> (index, f32, memref<4xf32>, vector<2xi1>, tuple<i1, i8>)"#;

fn context() -> Context {
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true).register::<T>();
    ctx
}

/// The lines of `module` after its first op, without their indentation.
fn printed(ir: &Ir, module: OpId, options: PrintOptions) -> String {
    let text = module.print_with(ir, options);
    let lines: Vec<_> = text.lines().skip(2).map(str::trim).collect();
    lines[..lines.len() - 1].join(" ")
}

fn reprint(text: &str) -> Result<String> {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(&format!("{VALUES}\n{text}"))?;
    let text = printed(&ir, module, PrintOptions::new());
    ods_runtime::testing::reads_back(&mut ir, module).unwrap();
    Ok(text)
}

#[test]
fn each_op_prints_as_it_is_written() {
    for text in [
        "t.launch blocks(%arg0) in (%arg2 = %0#0) threads(%arg1) in (%arg3 = %0#0) { }",
        "t.launch clusters(%arg4 = %0#0) blocks(%arg0) in (%arg2 = %0#0) threads(%arg1) in (%arg3 = %0#0) \
         workgroup(%arg5 : memref<i1>, %arg6 : memref<i8>) private(%arg7 : memref<f32>) { }",
        "%1:2 = t.while(%arg0 = %0#0, %arg1 = %0#1) : index, f32 cond { \"x.use\"(%arg0) : (index) -> () } \
         do { \"x.use\"(%arg1) : (f32) -> () }",
        "t.while() cond { } do { }",
        "t.module(in %arg0 : i1, in %arg1 : i8) out(\"sum\" : i8, \"carry\" : i1) { }",
        "t.generic ins(%0#2, %0#2 : memref<4xf32>, memref<4xf32>) outs(%0#2 : memref<4xf32>) { \
         ^bb0(%arg0: f32, %arg1: f32, %arg2: f32): }",
        "%1 = t.read %0#2, %0#1 mask %0#3 lanes 2 : memref<4xf32>, vector<2xf32>",
        "%1 = t.read %0#2, %0#1 lanes 0 : memref<4xf32>, vector<2xf32>",
        "t.table case \"a\" { } or case \"b\" { } end",
        "t.table end",
        "%1 = t.call(%0#0, %0#1) : (index, f32 {x.a}) -> (i1 {x.b})",
        "%1 = t.negate %0#1 : f32",
        "%1 = t.select %0#0 ? %0#1, %0#1 : (index, f32, f32) -> f32",
        "%1 = t.select %0#1 ? %0#1, %0#1 : f32",
        "%1 = t.chain %0#1 into %0#2 : memref<4xf32> \"x.use\"(%1) : (f32) -> ()",
        "%1 = t.pair %0#0, %0#1 : index, f32 \"x.use\"(%1) : (tuple<index, f32>) -> ()",
        "%1:3 = t.concat %0#0[%0#1, %0#1] : index[f32, f32]",
        "t.scope { t.end } and { }",
        "%1 = t.scope -> i1 { t.end } and { t.end }",
        "%1:2 = t.scope -> (i1, i8) { t.end } and { t.end }",
        "%1 = t.scope -> (() -> ()) { t.end } and { t.end }",
        "t.pick %0#0 * 5.000000e-01, %0#0 * 2.000000e+00, done",
        "%1 = t.sum(%0#1, %0#1) \"x.use\"(%1) : (complex<f32>) -> ()",
        "%1 = t.sum() to i1",
        "t.field %0#4 last : tuple<i1, i8>",
        "t.field %0#4 0 : tuple<i1, i8>",
        "t.lambda %arg0 : i8 and %arg1, %arg2 { }",
        "t.forall(%arg0) in(%0#0) with(%arg1, %arg2) { }",
        "t.load 1(%0#0) [%0#0]",
        "t.reserve size %0#0[%0#0, %0#0] limit %0#0 : index",
        "t.reserve size %0#1 : f32[%0#0, %0#1 : index, f32]",
        "%1 = \"x.flag\"() : () -> i1 t.scaled %0#1 if %1 : f32",
        "%head, %rest = t.split -> i1 and[i8]",
        "t.catch",
        "t.catch on(%arg0) { }",
        "t.weigh(%0#0 * 2, %0#0 * -1)",
    ] {
        assert_eq!(reprint(text).unwrap(), text);
    }
}

#[test]
fn the_cases_of_a_switch_keep_their_lists_apart() {
    let switch = "t.switch[1 to ^bb1(%0#0, %0#1 : index, f32), 2 to ^bb1, -3 to ^bb1(%0#1 : f32)]";
    let wrap = |op: &str| format!("\"x.scope\"() ({{ {op} ^bb1: t.end }}) : () -> ()");
    assert!(reprint(&wrap(switch)).unwrap().contains(switch));
    let shifted = "t.switch[1 to ^bb1(%0#0 : index, f32), 2 to ^bb1(%0#1, %0#1 : f32)]";
    assert!(reprint(&wrap(shifted)).unwrap_err().to_string().contains("1 operand"));
}

#[test]
fn what_the_text_cannot_show_is_printed_in_generic_form() {
    for text in [
        // Lists of different lengths, an empty optional one, and a region that has no argument to name.
        r#""t.pick"(%0#0) <{weights = array<f32>}> {a, note = 1 : i32, z} : (index) -> ()"#,
        r#""t.module"() <{output_types = [], outputs = []}> ({ ^bb0: }) : () -> ()"#,
        r#""t.lambda"() ({ }) : () -> ()"#,
        // A type that the format takes for the default.
        r#"%1 = "x.half"() : () -> f16 %2 = "t.sum"(%1) : (f16) -> i1"#,
        r#""t.call"() <{arg_attrs = []}> : () -> ()"#,
    ] {
        assert_eq!(reprint(text).unwrap(), text);
    }
}

#[test]
fn wrong_text_and_wrong_arguments_are_explained() {
    let errors = [
        "%1 = t.while(%a = %0#0, %b = %0#1) : index cond {} do {}",
        "t.while(%a = ) cond {} do {}",
        "t.while(%a = %0#0, %a = %0#0) : index, index cond {} do {}",
        "t.lambda %a : f32 {}",
        "t.lambda %a : i8 { ^bb0: }",
        r#""t.lambda"() ({ ^bb0: }) : () -> ()"#,
        r#""t.lambda"() ({ ^bb0(%a: i1, %b: i1): }) : () -> ()"#,
        "t.generic ins(%0#2 : memref<4xf32>) { ^bb0(%a: i1): }",
        "t.generic ins(%0#2 : memref<4xf32>) { ^bb0(%a: f32, %b: f32): }",
        r#"%1 = "t.pair"(%0#0, %0#1) : (index, f32) -> i1"#,
        r#""t.launch"(%0#0, %0#0) <{shared_count = -1}>
            ({ ^bb0(%a: index, %b: index, %c: index, %d: index): }) : (index, index) -> ()"#,
        "t.forall(%i, %j) in(%0#0) with() {}",
        "t.forall() in(%0#0) with(%a) {}",
        "%1:2 = t.split -> (i1, i8) and []",
        "%1 = t.split and [i8]",
        "t.load 0(%0#0) [%0#0]",
        "t.launch clusters(= %0#0) blocks(%a) in (%b = %0#0) threads(%c) in (%d = %0#0) private(%e : index) {}",
        "t.table attributes {keys = [\"b\"]} case \"a\" {} end",
        "%1 = \"x.empty\"() : () -> tuple<> t.field %1 last : tuple<>",
    ]
    .map(|text| reprint(text).unwrap_err().to_string().lines().next().unwrap().to_owned());
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn a_typed_argument_keeps_its_location() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let text =
        r#"t.module(in %a : i1 loc("a"), in %b : i8 loc("b")) {} t.lambda %c : i8 loc("c") {}"#;
    let module = ir.parse(&format!("{VALUES} {text}")).unwrap();
    let text = module.print_with(&ir, PrintOptions::new().locations(true).local_scope(true));
    assert!(text.contains(r#"(in %arg0 : i1 loc("a"), in %arg1 : i8 loc("b"))"#), "{text}");
    assert!(text.contains(r#"t.lambda %arg0 : i8 loc("c") {"#), "{text}");
}

#[test]
fn a_filled_region_has_the_arguments_that_its_op_declares() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(VALUES).unwrap();
    let source = module.walk(&ir).find(|op| op.results(&ir).len() == 5).unwrap();
    let [index, float, buffer, ..] = *source.results(&ir) else { unreachable!() };
    let b = &mut Builder::after(&mut ir, source);

    let generic = Generic::build(b, &[buffer, buffer], &[buffer]);
    assert!(generic.read(b).is_empty());
    generic.fill_body(b, |_, read, written| assert_eq!((read.len(), written.len()), (2, 1)));
    While::build(b, &[])
        .fill_cond(b, |_, _| {})
        .fill_body(b, |_, carried| assert!(carried.is_empty()));
    let lambda = Lambda::build(b).fill_body(b, Type::I8, &[Type::INDEX], |inside, input, _| {
        Pair::build(inside, input, index);
    });
    assert_eq!((lambda.input(b).ty(b), lambda.more(b).len()), (Type::I8, 1));
    assert_eq!(Chain::build(b, buffer, float).old(b).ty(b), Type::F32);
    assert_eq!(Triple::build(b, Type::I8).third(b).ty(b), Type::I8);
    module.verify(&ir).unwrap();
}

#[test]
fn random_instances_read_back() {
    ods_runtime::testing::RoundTrip::new::<T>().cases(64).run_strict();
}
