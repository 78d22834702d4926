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
