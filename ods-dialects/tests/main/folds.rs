//! Folds are exact, and patterns keep the meaning.

use insta::assert_snapshot;

/// What the result `%r` of type `ty` comes to: the value of a constant, or else the text that is left.
#[track_caller]
fn folded(text: &str, ty: &str) -> String {
    let used = format!("{text}\n\"x.use\"(%r) : ({ty}) -> ()");
    let printed = crate::body(
        "%x: i8, %y: i8, %f: f32, %p: i1, %n: index",
        &used,
        "canonicalize{test-convergence}",
    )
    .unwrap();
    let lines: Vec<&str> = printed.lines().collect();
    match lines[..] {
        [only] => only.split(['(', ')']).nth(1).unwrap().into(),
        [constant, _] if constant.contains(".constant ") => {
            constant.split_once(".constant ").unwrap().1.into()
        }
        _ => printed,
    }
}

fn binary(op: &str, a: &str, b: &str, ty: &str) -> String {
    let operand = |name: &str, text: &str| match text.starts_with('%') {
        true => (String::new(), text.to_owned()),
        false => (format!("{name} = arith.constant {text} : {ty}\n"), name.to_owned()),
    };
    let ((first, a), (second, b)) = (operand("%a", a), operand("%b", b));
    folded(
        &format!("{first}{second}%r = {op} {a}, {b} : {ty}"),
        if op.contains("cmp") { "i1" } else { ty },
    )
}

#[test]
fn integer_folds_agree_with_rust_at_the_edges() {
    let edges = [-128i8, -127, -7, -2, -1, 0, 1, 2, 7, 8, 127];
    let rounded = |a: i8, b: i8, round: fn(f64) -> f64| {
        a.checked_div(b).map(|_| round(f64::from(a) / f64::from(b)) as i8)
    };
    for (a, b) in edges.into_iter().flat_map(|a| edges.map(|b| (a, b))) {
        let (x, y) = (a.cast_unsigned(), b.cast_unsigned());
        let expected = [
            ("addi", Some(a.wrapping_add(b))),
            ("muli", Some(a.wrapping_mul(b))),
            ("divsi", a.checked_div(b)),
            ("divui", x.checked_div(y).map(u8::cast_signed)),
            ("remui", x.checked_rem(y).map(u8::cast_signed)),
            ("ceildivsi", rounded(a, b, f64::ceil)),
            ("floordivsi", rounded(a, b, f64::floor)),
            ("ceildivui", (y != 0).then(|| x.div_ceil(y).cast_signed())),
            ("shrsi", a.checked_shr(y.into())),
            ("shli", a.checked_shl(y.into())),
            ("minui", Some(x.min(y).cast_signed())),
            ("maxsi", Some(a.max(b))),
        ];
        for (op, expected) in expected {
            let actual = binary(&format!("arith.{op}"), &a.to_string(), &b.to_string(), "i8");
            match expected {
                Some(value) => assert_eq!(actual, format!("{value} : i8"), "{op} {a}, {b}"),
                None => {
                    assert!(actual.contains(op), "{op} {a}, {b} is undefined, but gave {actual}")
                }
            }
        }
    }
}

#[test]
fn float_folds_keep_signed_zeros_and_nans() {
    const NAN: &str = "0x7FC00000";
    for (op, right) in [("addf", "-0.0"), ("subf", "0.0"), ("mulf", "1.0"), ("divf", "1.0")] {
        assert_eq!(binary(&format!("arith.{op}"), "%f", right, "f32"), "%arg2");
    }
    for (op, right) in
        [("addf", "0.0"), ("subf", "-0.0"), ("mulf", "0.0"), ("subf", "%f"), ("divf", "%f")]
    {
        assert!(binary(&format!("arith.{op}"), "%f", right, "f32").contains(op));
    }
    assert_eq!(binary("arith.maximumf", "-0.0", "0.0", "f32"), "0.000000e+00 : f32");
    assert_eq!(binary("arith.minimumf", "0.0", "-0.0", "f32"), "-0.000000e+00 : f32");
    assert_eq!(binary("arith.maximumf", "1.0", NAN, "f32"), "0x7FC00000 : f32");
    assert_eq!(binary("arith.maxnumf", NAN, "1.0", "f32"), "1.000000e+00 : f32");
    assert_eq!(binary("arith.cmpf one,", "%f", NAN, "f32"), "false");
    assert_eq!(binary("arith.cmpf ueq,", "1.0", NAN, "f32"), "true");
    assert_snapshot!(binary("arith.cmpf oeq,", "%f", "%f", "f32"), @r#"
    %0 = arith.cmpf oeq, %arg2, %arg2 : f32
    "x.use"(%0) : (i1) -> ()
    "#);
}

#[test]
fn constants_fold_element_by_element() {
    assert_eq!(
        binary("arith.addi", "dense<[1, 127]>", "dense<1>", "vector<2xi8>"),
        "dense<[2, -128]> : vector<2xi8>"
    );
    let compare = "%a = arith.constant dense<[1, 2]> : tensor<2xi8> %b = arith.constant dense<2> : tensor<2xi8>
        %r = arith.cmpi slt, %a, %b : tensor<2xi8>";
    assert_eq!(folded(compare, "tensor<2xi1>"), "dense<[true, false]> : tensor<2xi1>");
}

#[test]
fn casts_fold_only_where_nothing_is_lost() {
    assert_eq!(
        folded("%a = arith.extsi %x : i8 to i32 %r = arith.trunci %a : i32 to i8", "i8"),
        "%arg0"
    );
    let printed = folded(
        "%a = arith.index_cast %n : index to i8 %r = arith.index_cast %a : i8 to index",
        "index",
    );
    assert_snapshot!(printed, @r#"
    %0 = arith.index_cast %arg4 : index to i8
    %1 = arith.index_cast %0 : i8 to index
    "x.use"(%1) : (index) -> ()
    "#);
    assert_snapshot!(folded("%a = arith.constant 300.0 : f32 %r = arith.fptosi %a : f32 to i8", "i8"), @r#"
    %cst = arith.constant 3.000000e+02 : f32
    %0 = arith.fptosi %cst : f32 to i8
    "x.use"(%0) : (i8) -> ()
    "#);
    assert_eq!(
        folded("%a = arith.constant -0.0 : f32 %r = arith.bitcast %a : f32 to i32", "i32"),
        "-2147483648 : i32"
    );
}

#[test]
fn two_conversions_to_floats_become_one_only_if_the_first_is_exact() {
    let merges = |op: &str, width: u32| {
        let text = format!(
            r#"%i = "x.get"() : () -> i{width}
            %w = arith.{op} %i : i{width} to f32  %r = arith.truncf %w : f32 to bf16"#
        );
        !folded(&text, "bf16").contains("truncf")
    };
    assert!(merges("sitofp", 25) && merges("uitofp", 24));
    assert!(!merges("sitofp", 26) && !merges("uitofp", 25));
}

#[test]
fn a_rounding_goes_only_where_flags_or_a_mode_allow() {
    let there_and_back = |first: &str, second: &str| {
        let text = format!(
            "%h = arith.truncf %f {first} : f32 to f16 %r = arith.extf %h {second} : f16 to f32"
        );
        folded(&text, "f32") == "%arg2"
    };
    const CONTRACT: &str = "fastmath<contract>";
    assert!(
        there_and_back(CONTRACT, CONTRACT)
            && !there_and_back("", CONTRACT)
            && !there_and_back(CONTRACT, "")
    );
    let rounded = |mode: &str| {
        folded(
            &format!("%a = arith.constant 2049.0 : f32 %r = arith.truncf %a {mode} : f32 to f16"),
            "f16",
        )
    };
    assert_eq!(rounded("upward"), "2.050000e+03 : f16");
    assert!(rounded("").contains("truncf"));
    let times_zero = |flags: &str| {
        folded(
            &format!(
                "%a = arith.constant 0.0 : f32 %r = arith.mulf %f, %a fastmath<{flags}> : f32"
            ),
            "f32",
        )
    };
    assert_eq!(times_zero("nnan,nsz"), "0.000000e+00 : f32");
    assert!(times_zero("nnan").contains("mulf") && times_zero("nsz").contains("mulf"));
}

#[test]
fn poison_spreads_unless_it_is_selected_away() {
    let text = "%a = ub.poison : i8 %b = arith.addi %x, %a : i8 %r = arith.extsi %b : i8 to i32";
    assert_snapshot!(folded(text, "i32"), @r#"
    %0 = ub.poison : i32
    "x.use"(%0) : (i32) -> ()
    "#);
    assert_eq!(folded("%a = ub.poison : i8 %r = arith.select %p, %a, %y : i8", "i8"), "%arg1");
}

#[test]
fn a_constant_mask_selects_element_by_element() {
    let text = "%m = arith.constant dense<[true, false]> : vector<2xi1>
        %a = arith.constant dense<[1, 2]> : vector<2xi8> %b = arith.constant dense<7> : vector<2xi8>
        %r = arith.select %m, %a, %b : vector<2xi1>, vector<2xi8>";
    assert_eq!(folded(text, "vector<2xi8>"), "dense<[1, 7]> : vector<2xi8>");
}

/// The format has three digits, so that most integers of six bits are rounded.
#[test]
fn comparing_before_a_conversion_gives_the_same_for_every_integer() {
    let all = format!("dense<{:?}> : vector<64xi6>", (0..64).collect::<Vec<_>>());
    let predicates = ["oeq", "une", "olt", "ule", "ogt", "uge", "ord"];
    let bounds = [
        "-40.0", "-32.0", "-8.0", "-7.0", "-1.5", "-0.0", "0.5", "7.0", "8.0", "10.0", "64.0",
        "0x7C",
    ];
    let mut compared_early = 0;
    for conversion in ["sitofp", "uitofp"] {
        for (predicate, bound) in predicates.iter().flat_map(|a| bounds.map(|b| (a, b))) {
            let text = format!(
                r#"%i = "x.get"() : () -> vector<64xi6>
                %a = arith.{conversion} %i : vector<64xi6> to vector<64xf8E5M2>
                %b = arith.constant dense<{bound}> : vector<64xf8E5M2>
                %r = arith.cmpf {predicate}, %a, %b : vector<64xf8E5M2>
                "x.use"(%r) : (vector<64xi1>) -> ()"#
            );
            let rewritten = crate::body("", &text, "canonicalize").unwrap();
            compared_early += usize::from(!rewritten.contains("cmpf"));
            let [before, after] = [text, rewritten].map(|text| {
                let given = text.replace(
                    r#""x.get"() : () -> vector<64xi6>"#,
                    &format!("arith.constant {all}"),
                );
                crate::body("", &given, "canonicalize").unwrap()
            });
            assert_eq!(before, after, "{conversion} {predicate} {bound}");
        }
    }
    assert!(compared_early > 80, "{compared_early}");
}

#[test]
fn index_folds_hold_for_both_widths() {
    let divide = |a: i64| {
        folded(
            &format!("%a = index.constant {a} %b = index.constant 2 %r = index.divu %a, %b"),
            "index",
        )
    };
    assert_eq!(divide(9), "4");
    assert_snapshot!(divide(1 << 32), @r#"
    %idx4294967296 = index.constant 4294967296
    %idx2 = index.constant 2
    %0 = index.divu %idx4294967296, %idx2
    "x.use"(%0) : (index) -> ()
    "#);
}

#[test]
fn known_control_flow_goes() {
    let cases = [
        (
            "%t = arith.constant false %r = scf.if %t -> i8 { scf.yield %x : i8 } else { scf.yield %y : i8 }",
            "%arg1",
        ),
        (
            "%r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i8 { scf.yield %y : i8 }",
            "%arg0",
        ),
        (
            "%0 = index.constant 0 %1 = index.constant 1 %r = scf.for \
                %i = %0 to %1 step %1 iter_args(%a = %x) -> i8 { scf.yield %y : i8 }",
            "%arg1",
        ),
        (
            "%0 = index.constant 0 %r = scf.for %i = %0 to %n step %n iter_args(%a = %x) -> i8 { scf.yield %a : i8 }",
            "%arg0",
        ),
        (
            "%t = arith.constant false %r = scf.while (%a = %x) : (i8) -> i8 { scf.condition(%t) %a : i8 } do { \
                ^b(%b: i8): scf.yield %y : i8 }",
            "%arg0",
        ),
        (
            "%c = index.constant 3 %r = scf.index_switch %c -> i8 case 3 { scf.yield %y : i8 } default { scf.yield %x \
                : i8 }",
            "%arg1",
        ),
        (
            "%c = arith.constant 2 : i8 cf.switch %c : i8, [default: ^a(%x : i8), 2: ^a(%y : i8)] ^a(%r: i8):",
            "%arg1",
        ),
        ("cf.cond_br %p, ^a, ^b ^a: cf.br ^c(%x : i8) ^b: cf.br ^c(%x : i8) ^c(%r: i8):", "%arg0"),
        (
            "%c = arith.constant 3 : i8 %a = arith.addi %x, %c : i8 %b = arith.addi %c, %a : i8 \
                %d = arith.subi %b, %c : i8 %r = arith.subi %d, %c : i8",
            "%arg0",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(folded(text, "i8"), expected, "{text}");
    }
}

#[test]
fn a_cycle_of_empty_blocks_is_left_alone() {
    let text = "cf.cond_br %p, ^a, ^end ^a: cf.br ^b ^b: cf.br ^a ^end:";
    let printed = crate::body("%p: i1", text, "canonicalize{test-convergence}").unwrap();
    assert_snapshot!(printed, @"
    cf.cond_br %arg0, ^bb1, ^bb2
      ^bb1:  // 2 preds: ^bb0, ^bb1
    cf.br ^bb1
      ^bb2:  // pred: ^bb0
    ");
}

#[test]
fn a_constant_callee_is_called_directly() {
    let text = "%f = constant @g : (i32) -> () call_indirect %f(%x) : (i32) -> ()";
    assert_eq!(
        crate::body("%x: i32", text, "canonicalize").unwrap(),
        "call @g(%arg0) : (i32) -> ()"
    );
}

#[test]
fn a_callee_that_never_returns_is_inlined_with_a_branch() {
    let mut ctx = ods_runtime::Context::new();
    ods_dialects::register_all(&mut ctx);
    let mut ir = ods_runtime::Ir::new(&ctx);
    let text = "func.func private @stop() -> i8 { ub.unreachable } func.func @f() -> i8 { %0 = call @stop() \
        : () -> i8 return %0 : i8 }";
    let module = ir.parse(text).unwrap();
    ods_runtime::pass::PassManager::new()
        .pass(ods_runtime::pass::Inline::default())
        .run(&mut ir, module)
        .unwrap();
    assert_eq!(
        module.print(&ir),
        "module {\n  func.func @f() -> i8 {\n    ub.unreachable\n  }\n}\n"
    );
}

#[test]
fn no_op_is_replaced_by_its_own_result() {
    let dead_loop = "%t = arith.constant true
        cf.cond_br %t, ^exit, ^head(%x, %t : i32, i1)
      ^body:
        %r = scf.if %c -> i32 { func.call @g(%x) : (i32) -> () scf.yield %y : i32 } else { %z = arith.addi %y, %x \
            : i32 scf.yield %z : i32 }
        cf.br ^head(%r, %t : i32, i1)
      ^head(%y: i32, %c: i1):
        call @g(%y) : (i32) -> ()
        cf.br ^body
      ^exit:";
    assert_eq!(crate::body("%x: i32", dead_loop, "canonicalize").unwrap(), "");
    let graph = r#""x.graph"() ({
        %r = scf.for %i = %n to %n step %n iter_args(%a = %r) -> i32 { scf.yield %a : i32 }
        "x.use"(%r) : (i32) -> ()
    }) : () -> ()"#;
    assert_snapshot!(crate::body("%n: index", graph, "canonicalize").unwrap(), @r#"
    "x.graph"() ({
      %0 = scf.for %arg1 = %arg0 to %arg0 step %arg0 iter_args(%arg2 = %0) -> (i32) {
        scf.yield %arg2 : i32
      }
      "x.use"(%0) : (i32) -> ()
    }) : () -> ()
    "#);
}

#[test]
fn no_rule_looks_through_an_op_that_is_its_own_operand() {
    let graph = r#""x.graph"() ({
        %one = arith.constant 1 : i8  %a = arith.addi %b, %one : i8  %b = arith.addi %a, %one : i8
        %r = arith.addi %b, %one : i8
        "x.use"(%r) : (i8) -> ()
    }) : () -> ()"#;
    crate::body("", graph, "canonicalize{test-convergence}").unwrap();
}

#[test]
fn no_pattern_follows_a_cycle_without_end() {
    let cycle =
        |op: &str| format!("%a = {}  %b = {}", op.replace('$', "%b"), op.replace('$', "%a"));
    let forall =
        "scf.forall (%i) in (%n) shared_outs(%o = $) -> tensor<?xi8> { scf.forall.in_parallel {
        tensor.parallel_insert_slice %u into %o[%i] [1] [1] : tensor<1xi8> into tensor<?xi8> } }";
    for (link, user, ty) in [
        ("arith.xori $, %true : i1", "arith.select %a, %n, %m : index", "index"),
        ("arith.negf $ : f32", "arith.mulf %a, %b : f32", "f32"),
        ("arith.negf $ : f32", "arith.divf %a, %b : f32", "f32"),
        (
            "tensor.cast $ : tensor<?xi8> to tensor<?xi8>",
            "tensor.dim %a, %n : tensor<?xi8>",
            "index",
        ),
        ("memref.cast $ : memref<?xi8> to memref<?xi8>", "memref.load %a[%n] : memref<?xi8>", "i8"),
        (forall, "tensor.dim %a, %n : tensor<?xi8>", "index"),
    ] {
        let graph = format!(
            r#""x.graph"() ({{
                %true = arith.constant true  {}  %r = {user}  "x.use"(%r) : ({ty}) -> ()
            }}) : () -> ()"#,
            cycle(link)
        );
        let arguments = "%n: index, %m: index, %u: tensor<1xi8>";
        assert!(crate::body(arguments, &graph, "canonicalize{test-convergence}").is_ok(), "{user}");
    }
    let layouts = r#""x.graph"() ({
        %a = memref.cast %b : memref<?xi8, strided<[1]>> to memref<?xi8>
        %b = memref.cast %a : memref<?xi8> to memref<?xi8, strided<[1]>>
        %r = memref.load %a[%n] : memref<?xi8>  "x.use"(%r) : (i8) -> ()
    }) : () -> ()"#;
    crate::body("%n: index", layouts, "canonicalize{test-convergence}").unwrap();
}
