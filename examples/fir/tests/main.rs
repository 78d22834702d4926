//! Tests that need no Flang.

use insta::assert_snapshot;
use ods_dialects::func::FuncHandle;
use ods_fir::bounds::Bounds;
use ods_fir::codegen::FirCg;
use ods_fir::{Fir, passes};
use ods_runtime::pass::{Inline, Pass};
use ods_runtime::prelude::*;
use ods_runtime::testing::RoundTrip;

const EVERY_OP: &str = include_str!("every_op.mlir");

fn context() -> Context {
    let mut ctx = Context::new();
    ods_fir::register(&mut ctx);
    ctx
}

/// What `pass` makes of `text`, after that was read back and so verified.
fn after(pass: impl Fn(&mut Ir, OpId) -> Result, text: &str) -> Result<String> {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(text)?;
    pass(&mut ir, module)?;
    let printed = module.print(&ir);
    Ok(ir.parse(printed.as_str())?.print(&ir))
}

#[test]
fn every_op_reads_back_in_both_forms() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(EVERY_OP).unwrap();
    for op in Fir::DEFINITION.ops() {
        assert!(
            module.walk(&ir).any(|used| used.name(&ir) == op.name()),
            "{} is missing",
            op.name()
        );
    }
    let generic = module.print_with(&ir, PrintOptions::new().generic(true));
    assert_eq!(ir.parse(generic.as_str()).unwrap().print(&ir).trim_end(), EVERY_OP.trim_end());
}

#[test]
fn random_ops_read_back() {
    RoundTrip::new::<Fir>().setup(ods_fir::register).cases(12).example(EVERY_OP).run_strict();
}

#[test]
fn random_ops_of_code_generation_read_back() {
    let extended = after(passes::cg_rewrite, EVERY_OP).unwrap();
    RoundTrip::new::<FirCg>().setup(ods_fir::register).cases(12).example(&extended).run_strict();
}

#[test]
fn wrong_ops_are_refused() {
    let cases = [
        ("fir.shape %i : (index) -> !fir.shape<2>", "needs 1 for each of its 2 dimensions"),
        ("fir.shape_shift : () -> !fir.shapeshift<0>", "must have 1 to 16 dimensions"),
        ("fir.slice %i, %i : (index, index) -> !fir.slice<1>", "needs 3 for each"),
        (
            "fir.embox %scalar(%shape) : (!fir.ref<f32>, !fir.shape<1>) -> !fir.box<f32>",
            "takes no shape",
        ),
        (
            "fir.embox %scalar typeparams %i : (!fir.ref<f32>, index) -> !fir.box<f32>",
            "'f32' takes 0",
        ),
        ("fir.rebox %box : (!fir.box<!array>) -> !fir.box<f32>", "its operands make rank 1"),
        (
            "fir.rebox %box : (!fir.box<!array>) -> !fir.box<!fir.array<?xi32>>",
            "cannot view elements",
        ),
        (
            "fir.array_coor %ref(%shift) %i : (!fir.ref<!array>, !fir.shift<1>, index) -> !fir.ref<f32>",
            "not a shift",
        ),
        (
            "fir.array_coor %ref(%shape) %i, %i : (!fir.ref<!array>, !fir.shape<1>, index, index) -> !fir.ref<f32>",
            "2 indices",
        ),
        (
            "fir.declare %ref {uniq_name = \"x\"} : (!fir.ref<!array>) -> !fir.ref<!array>",
            "needs its extents",
        ),
        (
            "fir.coordinate_of %ref, size : (!fir.ref<!array>) -> !fir.ref<f32>",
            "no component `size`",
        ),
        (
            "fir.coordinate_of %ref, %i, %i : (!fir.ref<!array>, index, index) -> !fir.ref<f32>",
            "goes on past 'f32'",
        ),
        ("fir.convert %box : (!fir.box<!array>) -> !llvm.ptr", "cannot convert"),
        ("fir.alloca !array", "cannot tell the size"),
        ("fir.alloca !fir.ref<f32>", "must be"),
        ("fir.undefined !fir.type<t{a:i8,a:i8}>", "declared twice"),
    ];
    for (op, message) in cases {
        let text = format!(
            "!array = !fir.array<?xf32>
            func.func @f(%i: index, %scalar: !fir.ref<f32>, %ref: !fir.ref<!array>, %box: !fir.box<!array>,
                         %shape: !fir.shape<1>, %shift: !fir.shift<1>) {{\n %0 = {op}\n return\n }}"
        );
        let error = after(|_, _| Ok(()), &text).expect_err(op).to_string();
        assert!(error.contains(message), "{op}: {error}");
    }
}

#[test]
fn bounds_are_the_same_from_each_op() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let text = "func.func @f(%origin: i32, %extent: index, %hidden: !fir.shape<1>) {
        %0 = fir.shape %extent : (index) -> !fir.shape<1>
        %1 = fir.shift %origin : (i32) -> !fir.shift<1>
        %2 = fir.shape_shift %origin, %extent : (i32, index) -> !fir.shapeshift<1>
        return
    }";
    let module = ir.parse(text).unwrap();
    let body = module.walk(&ir).find_map(|op| op.cast::<FuncHandle>(&ir)).unwrap().body(&ir);
    let (&[origin, extent, hidden], ops) = (body.arguments(&ir), body.ops(&ir).collect::<Vec<_>>())
    else {
        panic!()
    };
    let [shape, shift, both] =
        [0, 1, 2].map(|at| Bounds::of(&ir, ops[at].results(&ir)[0]).unwrap());
    assert_eq!(shape, Bounds { extents: vec![extent], origins: vec![] });
    assert_eq!(shift, Bounds { extents: vec![], origins: vec![origin] });
    assert_eq!(both, Bounds { extents: vec![extent], origins: vec![origin] });
    assert_eq!(Bounds::of(&ir, hidden), None);

    for bounds in [shape, both] {
        bounds.shift_indices(&mut Builder::before(&mut ir, ops[3]), &[extent]);
    }
    assert_snapshot!(module.print(&ir), @"
    module {
      func.func @f(%arg0: i32, %arg1: index, %arg2: !fir.shape<1>) {
        %0 = fir.shape %arg1 : (index) -> !fir.shape<1>
        %1 = fir.shift %arg0 : (i32) -> !fir.shift<1>
        %2 = fir.shape_shift %arg0, %arg1 : (i32, index) -> !fir.shapeshift<1>
        %c1 = arith.constant 1 : index
        %3 = arith.addi %arg1, %c1 : index
        %4 = fir.convert %arg0 : (i32) -> index
        %5 = arith.addi %arg1, %4 : index
        return
      }
    }
    ");
}

#[test]
fn cg_rewrite_spells_out_bounds_and_drops_the_rest() {
    let text = "!array = !fir.array<4xf32>
    func.func @f(%a: !fir.ref<!array>, %origin: index, %extent: index) -> (!fir.ref<f32>, !fir.box<!array>) {
        %scope = fir.dummy_scope : !fir.dscope
        %shape = fir.shape_shift %origin, %extent : (index, index) -> !fir.shapeshift<1>
        %x = fir.declare %a(%shape) dummy_scope %scope {uniq_name = \"x\"} \
            : (!fir.ref<!array>, !fir.shapeshift<1>, !fir.dscope) -> !fir.ref<!array>
        %first = fir.array_coor %x(%shape) %origin : (!fir.ref<!array>, !fir.shapeshift<1>, index) -> !fir.ref<f32>
        %whole = fir.embox %x : (!fir.ref<!array>) -> !fir.box<!array>
        return %first, %whole : !fir.ref<f32>, !fir.box<!array>
    }";
    let rewritten = after(passes::cg_rewrite, text).unwrap();
    let ops: Vec<_> = rewritten
        .lines()
        .filter_map(|line| line.strip_prefix("    ")?.split(" : ").next())
        .collect();
    let expected = [
        "%0 = fircg.ext_array_coor %arg0(%arg2) origin %arg1<%arg1>",
        "%c4 = arith.constant 4",
        "%1 = fircg.ext_embox %arg0(%c4)",
        "return %0, %1",
    ];
    assert_eq!(ops, expected);
}

#[test]
fn cg_rewrite_reports_a_shape_that_it_cannot_see() {
    let text = "func.func @f(%a: !fir.box<!fir.array<?xf32>>, %shift: !fir.shift<1>) {
        %0 = fir.rebox %a(%shift) : (!fir.box<!fir.array<?xf32>>, !fir.shift<1>) -> !fir.box<!fir.array<?xf32>>
        return
    }";
    assert!(
        after(passes::cg_rewrite, text)
            .unwrap_err()
            .to_string()
            .contains("its shape does not come straight")
    );
}

/// Two calls of the runtime's `SUM`, with `%mask` made by `mask`.
fn sums(array: &str, dim: i32, mask: &str) -> String {
    let signature = "(!fir.box<none>, !fir.ref<i8>, i32, i32, !fir.box<none>) -> f32";
    let call =
        format!("fir.call @_FortranASumReal4(%erased, %file, %dim, %dim, %mask) : {signature}");
    format!(
        "func.func private @_FortranASumReal4{signature}
        func.func @f(%a: !fir.box<{array}>, %m: !fir.box<!fir.array<?x?x!fir.logical<1>>>, %file: !fir.ref<i8>) {{
            %dim = arith.constant {dim} : i32
            %erased = fir.convert %a : (!fir.box<{array}>) -> !fir.box<none>
            %mask = {mask} !fir.box<none>
            %0 = {call}
            %1 = {call}
            return
        }}"
    )
}

const OPTIONAL_MASK: &str = "fir.convert %m : (!fir.box<!fir.array<?x?x!fir.logical<1>>>) ->";

#[test]
fn a_reduction_is_generated_once() {
    let simplified =
        after(passes::simplify_intrinsics, &sums("!fir.array<2x?xf32>", 0, "fir.absent")).unwrap();
    assert_eq!(simplified.matches("fir.call @_ods_sum_f32x2_to_f32(").count(), 2);
    assert_eq!(simplified.matches("func.func private @_ods_").count(), 1);
    assert_eq!(simplified.matches("fir.do_loop").count(), 2);
}

#[test]
fn an_optional_mask_is_tested_for() {
    let simplified =
        after(passes::simplify_intrinsics, &sums("!fir.array<2x?xf32>", 0, OPTIONAL_MASK)).unwrap();
    for part in [
        "fir.is_present %arg1",
        "fir.call @_ods_sum_f32x2_mask_l1x2_to_f32(",
        "fir.call @_ods_sum_f32x2_to_f32(",
    ] {
        assert_eq!(simplified.matches(part).count(), 2, "{simplified}");
    }
}

#[test]
fn each_intrinsic_gets_a_valid_function() {
    let (erased, at) = ("!fir.box<none>", "!fir.ref<i8>, i32");
    let cases = [
        (
            "MaxvalReal10",
            "%x, %file, %one, %one, %l",
            format!("({erased}, {at}, i32, {erased}) -> f80"),
            "maxval_f80x1_mask_l2x1_to_f80",
        ),
        (
            "Count",
            "%l, %file, %one, %one",
            format!("({erased}, {at}, i32) -> i64"),
            "count_l2x1_to_i64",
        ),
        ("Any", "%l, %file, %one, %one", format!("({erased}, {at}, i32) -> i1"), "any_l2x1_to_i1"),
        ("All", "%l, %file, %one, %one", format!("({erased}, {at}, i32) -> i1"), "all_l2x1_to_i1"),
        (
            "DotProductReal10",
            "%x, %n, %file, %one",
            format!("({erased}, {erased}, {at}) -> f80"),
            "dot_product_i8x1_f80x1_to_f80",
        ),
        (
            "MinlocInteger1",
            "%out, %n, %one, %file, %one, %l, %yes",
            format!("(!fir.ref<{erased}>, {erased}, i32, {at}, {erased}, i1) -> ()"),
            "minloc_back_i8x1_mask_l2x1_to_i8",
        ),
        (
            "MaxlocDim",
            "%out, %x, %one, %one, %file, %one, %l, %yes",
            format!("(!fir.ref<{erased}>, {erased}, i32, i32, {at}, {erased}, i1) -> ()"),
            "maxloc_dim_back_f80x1_mask_l2x1_to_i8",
        ),
    ];
    for (name, arguments, signature, generated) in cases {
        let vectors = [("x", "f80"), ("n", "i8"), ("l", "!fir.logical<2>")].map(|(name, element)| {
            let ty = format!("!fir.box<!fir.array<?x{element}>>");
            format!("%typed_{name} = fir.undefined {ty}\n %{name} = fir.convert %typed_{name} : ({ty}) -> {erased}\n")
        });
        let text = format!(
            "func.func private @_FortranA{name}{signature}
            func.func @f(%out: !fir.ref<{erased}>, %file: !fir.ref<i8>) {{
                %one = arith.constant 1 : i32
                %yes = arith.constant true
                {}
                fir.call @_FortranA{name}({arguments}) : {signature}
                return
            }}",
            vectors.concat()
        );
        let simplified = after(passes::simplify_intrinsics, &text).unwrap();
        assert!(simplified.contains(&format!("fir.call @_ods_{generated}(")), "{simplified}");
    }
}

#[test]
fn doubtful_calls_are_left_to_the_runtime() {
    let cases = [
        ("!fir.array<*:f32>", 0, "fir.absent"),
        ("!fir.array<?xf64>", 0, "fir.absent"),
        ("!fir.array<?xf32>", 2, "fir.absent"),
        ("!fir.array<?xf32>", 0, OPTIONAL_MASK),
        ("!fir.array<?xf32>", 0, "fir.undefined"),
    ];
    for (array, dim, mask) in cases {
        let text = sums(array, dim, mask);
        assert_eq!(
            after(passes::simplify_intrinsics, &text).unwrap(),
            after(|_, _| Ok(()), &text).unwrap()
        );
    }
}

#[test]
fn calls_are_inlined_unless_forbidden() {
    let text = "func.func private @get(%a: !fir.ref<f32>) -> f32 {
        %0 = fir.load %a : !fir.ref<f32>
        return %0 : f32
    }
    func.func @f(%a: !fir.ref<f32>) -> (f32, f32) {
        %0 = fir.call @get(%a) : (!fir.ref<f32>) -> f32
        %1 = fir.call @get(%a) {inline_attr = #fir.inline_attrs<no_inline>} : (!fir.ref<f32>) -> f32
        return %0, %1 : f32, f32
    }";
    let inlined = after(|ir, op| Inline::default().run(ir, op), text).unwrap();
    assert_eq!((inlined.matches("fir.load").count(), inlined.matches("fir.call").count()), (2, 1));
}

#[test]
fn a_stack_allocation_is_hoisted_out_of_the_loop_that_it_is_inlined_into() {
    let inlined = |order: &str| {
        let text = format!(
            "func.func private @scratch() {{ %0 = fir.alloca i32  %1 = fir.load %0 : !fir.ref<i32>
                fir.store %1 to %0 : !fir.ref<i32>  return }}
            func.func @f(%n: index) {{
                fir.do_loop %i = %n to %n step %n {order} {{ fir.call @scratch() : () -> () }} return
            }}"
        );
        after(|ir, op| Inline::default().run(ir, op), &text).unwrap()
    };
    let text = inlined("");
    assert_snapshot!(text, @"
    module {
      func.func @f(%arg0: index) {
        %0 = fir.alloca i32
        fir.do_loop %arg1 = %arg0 to %arg0 step %arg0 {
          %1 = fir.load %0 : !fir.ref<i32>
          fir.store %1 to %0 : !fir.ref<i32>
        }
        return
      }
    }
    ");
    assert_snapshot!(inlined("unordered"), @"
    module {
      func.func private @scratch() {
        %0 = fir.alloca i32
        %1 = fir.load %0 : !fir.ref<i32>
        fir.store %1 to %0 : !fir.ref<i32>
        return
      }
      func.func @f(%arg0: index) {
        fir.do_loop %arg1 = %arg0 to %arg0 step %arg0 unordered {
          fir.call @scratch() : () -> ()
        }
        return
      }
    }
    ");
}

#[test]
fn an_unregistered_type_may_be_converted_and_looked_into() {
    let mut ctx = context();
    ctx.allow_unregistered_dialects(true);
    let text = "func.func @f(%x: !far.number, %p: !fir.ref<!far.pair>, %i: i32) {
        %0 = fir.convert %x : (!far.number) -> f32
        %1 = fir.coordinate_of %p, %i : (!fir.ref<!far.pair>, i32) -> !fir.ref<f32>
        %2 = fir.alloca !far.string(%i : i32)
        return
    }";
    Ir::new(&ctx).parse(text).unwrap();
    let error = Ir::new(&ctx).parse(&text.replace("!far.number", "!llvm.ptr")).unwrap_err();
    assert!(error.to_string().contains("cannot convert"), "{error}");
}
