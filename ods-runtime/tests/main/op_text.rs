//! The text of ops: names, scopes, locations and errors.

use insta::assert_snapshot;
use ods_runtime::Source;
use ods_runtime::prelude::*;

use crate::toy;

fn print(text: &str, options: PrintOptions) -> Result<String> {
    let mut ctx = toy::context();
    ctx.register::<Names>();
    let mut ir = Ir::new(&ctx);
    Ok(ir.parse(Source::new("in.mlir", text))?.print_with(&ir, options))
}

#[derive(Dialect)]
#[dialect(name = "n", ops(Named, Mute, Table))]
struct Names;

define_ops! {
    op Mute("n.mute") {
        parse = |parser, op| parser.attr_dict(op);
        print = |_, printer| printer.attr_dict(&[]);
    }
    op Table("n.table") {
        operands(values: Variadic<I64>);
        attributes(kind: TypeAttr);
        parse = |parser, op| {
            let mut values = Vec::new();
            parser.angled(|parser| parser.comma_separated(|parser| parser.operand().map(|value| values.push(value))))?;
            op.add_operands(&parser.resolve_all(&values, &vec![Type::I64; values.len()])?);
            let (ctx, (inputs, results)) = (parser.ctx(), parser.signature()?);
            op.set_attr(ctx, "kind", Attribute::from_type(ctx, Type::function(ctx, &inputs, &results)));
            Ok(())
        };
        print = |op, printer| {
            printer.text(" <");
            printer.values(op.values(printer.ir()));
            printer.text("> ");
            printer.ty(op.kind(printer.ir()));
        };
    }
    op Named("n.named") {
        attributes(hint: StrAttr);
        results(results: Variadic<AnyType>);
        regions(body);
        format = "$hint `(` type($results) `)` $body attr-dict";
        result_names = |op, ir, namer| op.results(ir).iter().take(1).for_each(|first| namer.value(*first, op.hint(ir)));
        argument_names = |op, body, ir, namer| {
            body.arguments(ir).iter().take(1).for_each(|first| namer.value(*first, op.hint(ir)))
        };
        block_names = |op, ir, namer| op.body(ir).blocks(ir).for_each(|block| namer.block(block, op.hint(ir)));
    }
}

#[test]
fn closures_serve_as_syntax() {
    assert_snapshot!(print("n.mute {a}", PrintOptions::new()).unwrap(), @"
    module {
      n.mute {a}
    }
    ");
}

#[test]
fn hints_are_made_legal_and_unique() {
    let text = r#"%a:2 = n.named "x" (i1, i1) {} %b = n.named "x" (i1) {} %c = n.named "1 é" (i1) {}
        %d = n.named "" (i1) {}
        n.named "arg0" () { ^a(%p: i1, %q: i1): "x.br"(%a#1)[^b] : (i1) -> () ^b: "x.end"() : () -> () }"#;
    let printed = print(text, PrintOptions::new()).unwrap();
    assert_snapshot!(printed, @r#"
    module {
      %x:2 = n.named "x"(i1, i1) {
      }
      %x_0 = n.named "x"(i1) {
      }
      %_1_C3A9 = n.named "1 \C3\A9"(i1) {
      }
      %0 = n.named ""(i1) {
      }
      n.named "arg0"() {
      ^arg0(%arg0: i1, %arg0_1: i1):
        "x.br"(%x#1)[^bb1] : (i1) -> ()
      ^bb1:  // pred: ^arg0
        "x.end"() : () -> ()
      }
    }
    "#);
    assert_eq!(print(&printed, PrintOptions::new()).unwrap(), printed);
}

#[test]
fn sibling_regions_share_numbers_except_in_generic_form() {
    let text = "toy.scope { %a = load } toy.scope { %a = load } %b = toy.load";
    let numbers = |generic| {
        print(text, PrintOptions::new().generic(generic))
            .unwrap()
            .split('%')
            .skip(1)
            .map(|rest| &rest[..1])
            .collect::<String>()
    };
    assert_eq!((numbers(false), numbers(true)), ("110".into(), "210".into()));
}

#[test]
fn locations_may_be_defined_after_their_use() {
    let text = "toy.func @f(%a: i8 loc(#later)) { return loc(#later) }\n#later = loc(\"b\":2:3)";
    let printed = print(text, PrintOptions::new().locations(true).local_scope(true)).unwrap();
    assert_eq!(
        printed,
        "module {\n  toy.func @f(%arg0: i8 loc(\"b\":2:3)) {\n    return loc(\"b\":2:3)\n  } loc(\"in.mlir\":1:1)\n} \
            loc(\"in.mlir\":0:0)"
    );
}

#[test]
fn an_error_shows_its_place_its_line_and_related_places() {
    let error =
        print("%0 = toy.load\n  %0 = toy.load", PrintOptions::new()).unwrap_err().to_string();
    let expected = "in.mlir:2:3: error: '%0' is already defined\n  %0 = toy.load\n  ^\n\
        in.mlir:1:6: note: the earlier definition is here\n%0 = toy.load\n     ^";
    assert_eq!(error, expected);
}

#[test]
fn each_mistake_in_the_text_is_named() {
    let cases = [
        ("toy.laod", "unknown op 'toy.laod'; did you mean 'toy.load'?"),
        ("load", "did you mean 'toy.load'?"),
        ("other.op", "the dialect 'other' is not registered"),
        (r#""toy.lod"() : () -> ()"#, "the dialect 'toy' has no op 'toy.lod'"),
        ("toy.store %x", "'%x' is not defined"),
        ("%x = toy.load toy.store %x#1", "'%x' stands for 1 value, so there is no #1"),
        ("%x, %y = toy.load", "has 1 result, but the names before `=` stand for 2"),
        (r#"toy.store %x %x = "x.y"() : () -> i8"#, "expected '%x' to be 'i64', but it is 'i8'"),
        ("toy.func @f() { jump ^nowhere }", "this region has no block '^nowhere'"),
        ("toy.func @f() { ^a: return ^a: return }", "the block '^a' is already defined"),
        ("toy.func @f() { return", "expected an op or `}`"),
        (r#""toy.mark"() <{a}> : () -> ()"#, "'toy.mark' has no properties"),
        (&"toy.scope {".repeat(5000), "more than 2048 deep"),
        ("t\0o\0y\0", "UTF-16"),
    ];
    for (text, message) in cases {
        let error = print(text, PrintOptions::new()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn zero_bytes_are_spaces_and_a_name_without_a_dot_has_no_dialect() {
    assert_eq!(
        print("  \0 \"toy\"() : () -> ()", PrintOptions::new()).unwrap(),
        "module {\n  \"toy\"() : () -> ()\n}\n"
    );
}

#[test]
fn ir_that_is_not_valid_prints_in_generic_form() {
    let ctx = toy::context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse("%0 = toy.constant 1").unwrap();
    toy::find(&ir, module, "toy.constant").remove_attr(&mut ir, "value");
    assert_snapshot!(module.print(&ir), @r#"
    "builtin.module"() ({
      %0 = "toy.constant"() : () -> i64
    }) : () -> ()
    "#);
}

#[test]
fn a_large_module_is_verified_and_printed_alike_on_many_threads() {
    let function = |n| {
        format!(
            "toy.func @f{n}() {{ {} return {{m = affine_map<(d0) -> (d0 + {n})>}} }}\n",
            "mark ".repeat(100)
        )
    };
    let text: String = (0..250).map(function).collect();
    let outcome = |threading, text: &str| {
        let mut ctx = toy::context();
        ctx.enable_threading(threading);
        let mut ir = Ir::new(&ctx);
        ir.parse(text)
            .map(|module| module.print(&ir))
            .map_err(|error| error.diagnostic().location.position(&ctx).unwrap().1)
    };
    assert_eq!(outcome(true, &text).unwrap(), outcome(false, &text).unwrap());
    let spoilt =
        text.replace("@f77() {", "@f77() { return").replace("@f200() {", "@f200() { return");
    assert_eq!(outcome(true, &spoilt), Err(78));
}

#[test]
fn hand_written_syntax_reads_operands_in_lists_and_a_signature_through_its_alias() {
    let text = "!f = (i8) -> f32  %x = toy.load  n.table <%x, %x> !f";
    assert_snapshot!(print(text, PrintOptions::new()).unwrap(), @"
    module {
      %0 = toy.load
      n.table <%0, %0> (i8) -> f32
    }
    ");
    let error = print("%x = toy.load  n.table <%x> i8", PrintOptions::new()).unwrap_err();
    assert!(error.to_string().starts_with("in.mlir:1:29: error: expected a function type"));
}

#[test]
fn names_of_every_length_are_kept_apart() {
    let names: Vec<_> =
        (0..12).flat_map(|len| ["a", "b"].map(|last| "n".repeat(len) + last)).collect();
    let ops: String = names.iter().map(|name| format!(
        "  %{name}:2 = n.named \"{name}\"(i1, i8) {{\n  }}\n  \"x.use\"(%{name}#1, %{name}#0) : (i8, i1) -> ()\n"
    )).collect();
    let text = format!("module {{\n{ops}}}\n");
    assert_eq!(print(&text, PrintOptions::new()).unwrap(), text);
    for name in ["short", "not_short_at_all"] {
        let inner = format!(r#""x.y"() ({{ %{name} = "x.z"() : () -> i1 }}) : () -> ()"#);
        let after = print(
            &format!(r#"{inner} {inner} "x.use"(%{name}) : (i1) -> ()"#),
            PrintOptions::new(),
        );
        assert!(after.unwrap_err().to_string().contains("is not defined"));
    }
}

#[test]
fn threads_keep_the_numbers_of_distinct_attributes_and_the_blobs() {
    let holder = |n| {
        format!(
            r#""a.b"() <{{d = distinct[{n}]<>, r = dense_resource<r{n}> : tensor<1xi8>}}> : () -> ()"#
        )
    };
    let filler = "toy.mark\n".repeat(11_000);
    let blobs =
        r#"{-# dialect_resources: { builtin: { r0: "0x0100000001", r1: "0x0100000002" } } #-}"#;
    let text = format!("{filler}{}{filler}{}{blobs}", holder(0), holder(1));
    let plain = PrintOptions::new();
    for options in [plain, plain.locations(true), plain.local_scope(true)] {
        let [threaded, alone] = [true, false].map(|threading| {
            let mut ctx = toy::context();
            ctx.enable_threading(threading);
            let mut ir = Ir::new(&ctx);
            ir.parse(&text).unwrap().print_with(&ir, options)
        });
        assert!(threaded == alone && threaded.contains("distinct[1]"), "{options:?}");
    }
}
