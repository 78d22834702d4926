//! The text of builtin types, attributes and locations.

use ods_runtime::prelude::*;
use ods_runtime::{LocationKind, limits};

fn context() -> Context {
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true);
    ctx
}

/// The attribute as it prints, or the message that refuses it.
fn reprint(text: &str) -> String {
    let ctx = context();
    match Attribute::parse(&ctx, text) {
        Ok(attribute) => format!("{:#}", attribute.display(&ctx)),
        Err(error) => format!("error: {}", error.diagnostic().message),
    }
}

fn reprint_file(text: &str, options: PrintOptions) -> String {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    match ir.parse(text) {
        Ok(module) => module.print_with(&ir, options),
        Err(error) => format!("error: {}", error.diagnostic().message),
    }
}

#[test]
fn normal_forms_print_as_they_are() {
    let forms = r#"
        tuple<i1, si7, ui128, index, none, bf16, f8E4M3FN, complex<f32>, tuple<>>
        (i1, () -> ()) -> (() -> i1)
        tensor<0x?x4xvector<2x[4]xf32>, "encoding">
        tuple<tensor<*xi1>, memref<*xi1, 2>, vector<f32>>
        memref<4x?xf32, strided<[?, -1], offset: 8>, 1 : i32>
        memref<4xf32, affine_map<(d0)[s0] -> (d0 * 2 + s0)>>
        [1, 1 : i32, true, 2.500000e+00, 0x7FF0000000000000 : f64, unit, "\0A\22\\\FF" : i8]
        {a, "b c" = 1 : i64, d = @x::@"y z"}
        -170141183460469231731687303715884105728 : i128
        [1.000000e-01 : f32, 0.333333343 : f32, 0x4B3C614E : f32, 6.000000e+00 : f4E2M1FN]
        0.100000000000000005551 : f80
        dense<[[1, 2], [3, -4]]> : tensor<2x2xi4>
        dense<(1.000000e+00,2.000000e+00)> : tensor<3xcomplex<f16>>
        dense<["a", "b"]> : tensor<2x!any.string>
        dense<> : tensor<0xi1>
        sparse<[[0, 1], [1, 0]], [true, false]> : tensor<2x2xi1>
        [array<i1: true>, array<f32: 1.000000e+00>, array<ui8: 255>, array<i64>]
        affine_map<(d0, d1)[s0] -> (d0 - d1 * 3 - 1, -(d0 + s0), (d0 floordiv 2) mod s0)>
        affine_set<(d0) : (d0 - 1 >= 0, d0 == 0)>
        [distinct[0]<>, distinct[1]<2 : i8>, distinct[0]<>]
        loc(callsite("f"("a":1:2 to :5) at fused<1 : i8>["b":1:2 to 3:4, "g"]))
        [#any.thing<"]", (a) -> b> : i8, #any<1 + 2>, !any.type]
    "#;
    for form in forms.trim().lines().map(str::trim) {
        assert_eq!(reprint(form), form);
    }
}

#[test]
fn other_forms_are_normalized() {
    for (text, normal) in [
        ("0xFF : i8", "-1 : i8"),
        ("1000.0 : f8E4M3FN", "0x7F : f8E4M3FN"),
        ("tensor< 2 x 3xi8 >", "tensor<2x3xi8>"),
        ("memref<2xi8, affine_map<(i) -> (i)>, 0>", "memref<2xi8>"),
        ("{b = unit, a = []}", "{a = [], b}"),
        (
            "dense<[1,2, 0x3, - 4 , 5,\n6]> : vector<6xi8>",
            "dense<[1, 2, 3, -4, 5, 6]> : vector<6xi8>",
        ),
        (
            "dense<[-0.5, 2., 1.e1, 0.25]> : vector<4xf16>",
            "dense<[-5.000000e-01, 2.000000e+00, 1.000000e+01, 2.500000e-01]> : vector<4xf16>",
        ),
        ("dense<(true,true)> : tensor<complex<i1>>", "dense<(true,false)> : tensor<complex<i1>>"),
        ("dense<[7, 7]> : vector<2xi8>", "dense<7> : vector<2xi8>"),
        (r#"dense<"0x05"> : tensor<3xi1>"#, "dense<[true, false, true]> : tensor<3xi1>"),
        (
            "affine_map<(i, j) -> (2 + j + i + 1, i - (i floordiv 4) * 4)>",
            "affine_map<(d0, d1) -> (d0 + d1 + 3, d0 mod 4)>",
        ),
        ("affine_set<(i) : (i <= 5)>", "affine_set<(d0) : (-d0 + 5 >= 0)>"),
        (r#"loc(fused[unknown, "a", fused["a"]])"#, r#"loc("a")"#),
        ("#any<thing<1>>", "#any.thing<1>"),
    ] {
        assert_eq!(reprint(text), normal);
    }
}

#[test]
fn long_lists_print_in_hexadecimal_and_read_back() {
    for (ty, start) in [("i16", "dense<\"0x01000000"), ("i1", "dense<\"0x4992")] {
        let items: Vec<_> = (0..101).map(|at| if at % 3 == 0 { "1" } else { "0" }).collect();
        let printed = reprint(&format!("dense<[{}]> : tensor<101x{ty}>", items.join(", ")));
        assert!(printed.starts_with(start), "{printed}");
        assert_eq!(reprint(&printed), printed);
    }
}

#[test]
fn mistakes_are_explained() {
    for (text, message) in [
        ("256 : i8", "out of range for `i8`"),
        ("-1 : ui8", "out of range for `ui8`"),
        ("1 : f32", "write `1.0`"),
        ("tensor<2i8>", "expected `x` after the size"),
        ("vector<?xi8>", "positive constants"),
        ("memref<2xi8, strided<[1, 1]>>", "the layout has rank 2"),
        ("{a, a}", "`a` is given twice"),
        ("dense<[[1], 2]> : tensor<2x1xi8>", "differs in shape"),
        ("dense<[1, [2]]> : tensor<2x1xi8>", "differs in shape"),
        ("dense<[1, ]> : tensor<1xi8>", "expected a number"),
        ("dense<[1]> : tensor<2xi8>", "the shape [1]"),
        ("sparse<[[2]], [1]> : tensor<2xi8>", "the index 2 is outside"),
        ("affine_map<(i, j) -> (i * j)>", "not affine"),
        ("#any.thing<(>", "does not match"),
        ("\"open", "no closing"),
        ("#missing", "is not defined"),
        ("[1,\u{A0}2]", "U+00A0"),
    ] {
        assert!(reprint(text).contains(message), "{text}: {}", reprint(text));
    }
}

#[test]
fn nesting_is_safe_up_to_the_limit_and_refused_past_it() {
    let limit = limits::NESTING as usize;
    for (open, inner, close) in [("tuple<", "i1", ">"), ("[", "1", "]"), ("{a = ", "true", "}")] {
        let nested = |depth| format!("{}{inner}{}", open.repeat(depth), close.repeat(depth));
        assert_eq!(reprint(&nested(limit)), nested(limit));
        assert!(reprint(&nested(limit + 1)).contains("limit"));
    }
}

#[test]
fn absurd_input_names_a_limit() {
    let chain = |body: &str, count| {
        let links = (0..count)
            .map(|at: u32| format!("#a{} = {}\n", at + 1, body.replace('N', &at.to_string())));
        format!("#a0 = 1\n{}", links.collect::<String>())
    };
    let terms: Vec<_> = (2..20_000).map(|by| format!("d0 floordiv {by}")).collect();
    for text in [
        chain("[#aN]", 2000),
        chain("[#aN, #aN]", 60),
        "#a = 1 : i99999999999".to_owned(),
        "#a = -1 : i16777215".to_owned(),
        format!("#a = {} : i8", "9".repeat(100_000)),
        format!("#a = affine_map<(d0) -> ({})>", terms.join(" + ")),
    ] {
        let message = reprint_file(&text, PrintOptions::new());
        assert!(message.starts_with("error") && message.contains("limit"), "{message:.200}");
    }
}

#[test]
fn aliases_are_ordered_by_depth_and_locations_come_last() {
    let text = r#"#loc2 = loc("early")
#map = affine_map<(d0) -> (d0 + 1)>
#distinct = distinct[0]<#map>
module {
  "any.op"() {a = #distinct, b = #loc2} : () -> () loc(#loc3)
} loc(#loc)
#loc = loc("f":1:1)
#loc1 = loc("f":2:2)
#loc3 = loc(callsite(#loc1 at #loc2))
"#;
    assert_eq!(reprint_file(text, PrintOptions::new().locations(true)), text);
}

#[test]
fn resources_survive() {
    let text = r#"module {
  "any.op"() {a = dense_resource<data> : tensor<1xi8>, b = dense_resource<"no data"> : tensor<1xi8>} : () -> ()
}

{-#
  dialect_resources: {
    builtin: {
      data: "0x010000002A"
    }
  },
  external_resources: {
    tool: {
      flag: true,
      note: "text"
    }
  }
#-}
"#;
    assert_eq!(reprint_file(text, PrintOptions::new()), text);
}

#[test]
fn positions_survive_packing_at_every_size() {
    let ctx = context();
    let file = Name::new(&ctx, "f");
    for line in [0, 1, 4095, 4096, 1 << 25, u32::MAX] {
        for column in [0, 1, 16_383, 16_384, 1 << 30, u32::MAX] {
            let place = (line, column);
            let location = Location::file(&ctx, file, line, column);
            assert_eq!(location.kind(&ctx), LocationKind::File { file, start: place, end: place });
        }
    }
}

#[test]
fn every_line_end_counts_once() {
    let ctx = context();
    let file = Name::new(&ctx, "f");
    let mut parser =
        Parser::new(&ctx, ods_runtime::Source::new("f", b"\xEF\xBB\xBFa\r\n// \xE9\rb\n  c"));
    let mut seen = Vec::new();
    while parser.token() != Token::Eof {
        seen.push((parser.offset(), parser.location()));
        parser.advance();
    }
    for ((offset, location), (line, column)) in seen.into_iter().zip([(1, 1), (3, 1), (4, 3)]) {
        assert_eq!(location, Location::file(&ctx, file, line, column));
        assert_eq!(parser.location_at(offset), location);
    }
}

#[test]
fn threads_agree_on_ids() {
    let ctx = context();
    let make = || {
        (0..2000)
            .map(|value| Attribute::integer(&ctx, Type::integer(&ctx, 20), value))
            .collect::<Vec<_>>()
    };
    let [first, second] = std::thread::scope(|scope| {
        [scope.spawn(make), scope.spawn(make)].map(|t| t.join().unwrap())
    });
    assert_eq!(first, second);
}

#[test]
fn wide_floats_keep_the_digits_that_f64_lacks() {
    let ctx = ods_runtime::Context::new();
    for text in [
        "0x3FFF8000000000000001 : f80",
        "0x3FFF0000000000000000000000000001 : f128",
        "1.500000e+00 : f128",
    ] {
        assert_eq!(
            ods_runtime::Attribute::parse(&ctx, text).unwrap().display(&ctx).to_string(),
            text
        );
    }
}

#[test]
fn types_that_start_alike_are_read_apart() {
    // Counting angle brackets finds the wrong end of most of these.
    let types = [
        r#"tensor<1xi8, "a>b">"#,
        r#"tensor<1xi8, "a>c">"#,
        r#"tensor<1xi8, "<">"#,
        "tuple<() -> i1>",
        "tuple<() -> i8>",
        "tuple<tuple<i1>>",
        "tuple<tuple<i1>, i1>",
    ];
    let text = format!("[{0}, {0}]", types.join(", "));
    assert_eq!(reprint(&text), text);
}

#[test]
fn a_type_that_was_read_before_still_counts_its_lines_and_levels() {
    let ctx = context();
    let error = Ir::new(&ctx).parse("!a = tuple<\ni1>\n!b = tuple<\ni1>\n?").unwrap_err();
    assert!(error.to_string().starts_with("<input>:5:1:"), "{error}");

    let nested = |depth: u32| "tuple<".repeat(depth as usize) + &">".repeat(depth as usize);
    let text = format!("!a = {}\n!b = {}", nested(4), nested(limits::NESTING + 9));
    assert!(Ir::new(&ctx).parse(&text).unwrap_err().to_string().contains("nests past the limit"));
}

#[test]
fn an_alias_is_found_wherever_an_op_holds_it() {
    let ty = "memref<4xi8, affine_map<(d0) -> (d0 + 1)>>";
    let holders = [
        format!(r#""x.y"() : () -> {ty}"#),
        format!(r#""x.y"() {{a = [{ty}]}} : () -> ()"#),
        format!(
            r#""x.y"() ({{ ^a: "x.z"() : () -> () ^b(%x: {ty}): "x.z"() : () -> () }}) : () -> ()"#
        ),
    ];
    for (holder, others) in holders.iter().flat_map(|holder| [(holder, 1), (holder, 2000)]) {
        let plain = r#""x.plain"() : () -> i8 "#.repeat(others);
        let text = format!(r#"{plain} "x.around"() ({{ {holder} }}) : () -> ()"#);
        let printed = reprint_file(&text, PrintOptions::new());
        assert!(printed.starts_with("#map = ") && printed.contains("xi8, #map>"), "{printed}");
    }
}

#[test]
fn distinct_attributes_are_numbered_in_order_in_a_large_module() {
    let ops = (0..21_000).map(|at| format!("  \"x.y\"() {{a = distinct[{at}]<>}} : () -> ()\n"));
    let text = format!("module {{\n{}}}\n", ops.collect::<String>());
    assert!(reprint_file(&text, PrintOptions::new()) == text);
}

#[test]
fn long_lists_of_floats_are_read_as_single_ones_are() {
    for ty in ["f32", "f64"] {
        let numbers =
            ["-0.0", "1.000000e-03", "-123456789.125", "2.5e+100", "3.0E-123", "0.1", "7."];
        let ctx = context();
        let list = format!("dense<[{}]> : tensor<7x{ty}>", numbers.join(", "));
        let singles =
            numbers.map(|number| Attribute::parse(&ctx, &format!("{number} : {ty}")).unwrap());
        let both = Attribute::parse(&ctx, &format!("[{list}, {list}]")).unwrap();
        let wanted =
            Attribute::dense(&ctx, both.as_array(&ctx).unwrap()[0].ty(&ctx).unwrap(), &singles)
                .unwrap();
        assert_eq!(both, Attribute::array(&ctx, &[wanted, wanted]));
    }
}

#[test]
fn a_signature_is_known_by_its_line_only_if_it_ends_there() {
    let text = r#"
        "x.a"() : () -> (i1,
          i8)
        "x.b"() : () -> (i1,
          i16)
        "x.c"() : () -> i1 "x.d"() : () -> i8
        "x.e"() : () -> i1 "x.d"() : () -> i8
        "x.f"() : () -> i8 // (i1)
        "x.g"() : () -> i8 // (i1)
        "x.h"() : () -> i8
    "#;
    let printed = reprint_file(text, PrintOptions::new());
    let results: Vec<_> =
        printed.lines().filter_map(|line| Some(line.split_once("-> ")?.1)).collect();
    assert_eq!(results, ["(i1, i8)", "(i1, i16)", "i1", "i8", "i1", "i8", "i8", "i8", "i8"]);
}

#[test]
fn numbers_of_one_magnitude_are_read_apart() {
    let text =
        "[1, -1, 1 : i8, 1.000000e+00, -1.000000e+00, 1.000000e+00 : f32, 4607182418800017408]";
    assert_eq!(reprint(&format!("[{text}, {text}]")), format!("[{text}, {text}]"));
    assert!(reprint("[1.0, 4607182418800017408 : f64]").contains("needs a decimal point"));
    let long = "[18446744073709551616 : i128, 18446744073709551617 : i128]";
    assert_eq!(reprint(long), long);
}
