//! The short ways to build, replace, declare and show.

use ods_dialects::arith::{self, AddI, CmpIPredicate, MulI};
use ods_dialects::func::{Call, CallHandle, Func, FuncHandle, Return};
use ods_runtime::prelude::*;
use ods_runtime::{ValueOwner, build, replace};

/// Runs `edit` in front of the `return` of `@f(%x: i32, %y: i32)`, and gives the text of the module.
fn edited(edit: impl FnOnce(&mut Builder, FuncHandle, [Value; 2])) -> String {
    let mut ctx = Context::new();
    ods_dialects::register_all(&mut ctx);
    let mut ir = Ir::new(&ctx);
    let module = ir.parse("func.func @f(%x: i32, %y: i32) { return }").unwrap();
    let [_, function, end] = module.walk(&ir).collect::<Vec<_>>()[..] else { unreachable!() };
    let function: FuncHandle = function.cast(&ir).unwrap();
    let arguments = function.parameters(&ir).try_into().unwrap();
    edit(&mut Builder::before(&mut ir, end), function, arguments);
    module.verify(&ir).unwrap();
    module.print(&ir)
}

#[test]
fn the_macros_build_what_the_functions_do() {
    let long = edited(|b, _, [x, y]| {
        let product = MulI::build(b, x, y).result(b);
        let sum = AddI::build(b, product, y).result(b);
        arith::CmpI::build(b, CmpIPredicate::Eq, sum, x);
        Call::build(b, "f", &[sum, x], &[]);
        Call::build(b, "f", &[sum, x], &[]);
    });
    let short = edited(|b, _, [x, y]| {
        let sum = build!(b, AddI(MulI::build(b, x, y), y));
        build!(b, arith::CmpI(CmpIPredicate::Eq, *sum, x,));
        let call = build!(b, Call(&String::from("f"), [sum, x], &[]));
        let mut owned = Builder::after(b, call);
        build!(owned, Call(call.callee(&owned), call.operands(&owned), []));
    });
    assert_eq!(short, long);
}

#[test]
fn an_op_is_replaced_by_a_list_a_value_or_an_op() {
    let text = edited(|b, _, [x, y]| {
        let [first, second, third, fourth] = [(); 4].map(|()| AddI::build(b, x, x));
        build!(b, Call("f", [first, second], []));
        build!(b, Call("f", [third, fourth], []));
        b.set_point(InsertPoint::Before(*first));
        let product = MulI::build(b, x, y);
        replace!(b, first, &product.operands(b)[1..]);
        replace!(b, second, [product]);
        replace!(b, third, build!(b, MulI(product, product)));
        replace!(b, fourth, x);
    });
    assert!(text.contains("@f(%arg1, %0)") && text.contains("@f(%1, %arg0)"), "{text}");
}

#[test]
#[should_panic(expected = "'func.call' has 0 results, and so is not one value")]
fn only_an_op_with_one_result_is_a_value() {
    edited(|b, _, [x, y]| _ = build!(b, Return([Call::build(b, "f", &[x, y], &[])])));
}

#[test]
fn functions_are_declared_once_and_defined_by_a_closure() {
    let text = edited(|b, function, _| {
        let module = function.parent_op(b).unwrap();
        let declare = |b: &mut Builder, name| Func::declare(b, module, name, &[Type::I8], &[]);
        assert_eq!(declare(b, "g").unwrap(), declare(b, "g").unwrap());
        let clash = declare(b, "f").unwrap_err().into_diagnostic().message;
        assert_eq!(clash, "'func.func' op has the name @f, but is no function '(i8) -> ()'");
        Func::build_with(&mut Builder::before(b, function), "id", &[Type::I1], |_, x| x.to_vec());
    });
    assert!(text.contains("func.func private @g(i8)"), "{text}");
    assert!(text.contains("@id(%arg0: i1) -> i1 {\n    return %arg0 : i1"), "{text}");
}

#[test]
fn a_callee_is_made_from_a_name() {
    edited(|b, _, arguments| {
        let call: CallHandle = Call::build(b, "f", &arguments, &[]);
        assert_eq!(Callee::named(b, call.callee(b)), call.call_target(b));
    });
}

#[test]
fn a_block_argument_is_inserted_in_its_place() {
    let text = edited(|b, function, [x, y]| {
        let (entry, location) = (function.body(b).entry(b).unwrap(), y.location(b));
        let new = entry.insert_argument(b, 1, Type::F32, Location::UNKNOWN);
        let owners = [0, 1, 2].map(|index| ValueOwner::Block(entry, index));
        assert_eq!([x, new, y].map(|value| value.owner(b)), owners);
        assert_eq!([new.location(b), y.location(b)], [Location::UNKNOWN, location]);
        let ty = Type::function(b.ctx(), &b.types_of(entry.arguments(b)), &[]);
        function.set_function_type(b, ty);
    });
    assert!(text.contains("@f(%arg0: i32, %arg1: f32, %arg2: i32)"), "{text}");
}

#[test]
fn ids_are_shown_as_what_they_stand_for() {
    edited(|b, _, [x, _]| {
        let sum = AddI::build(b, x, x);
        let result = sum.result(b);
        assert_eq!(
            format!("{:?}", b.show(Some(x))),
            r#"Some(argument #0 of a block in 'func.func' : i32 loc("<input>":1:14))"#
        );
        assert_eq!(b.show(sum).to_string(), "%0 = arith.addi %arg0, %arg0 : i32");
        b.erase(sum);
        assert!(b.show([result]).to_string().ends_with("which was erased]"));
        assert!(b.show(sum).to_string().ends_with("which was erased"));
    });
}

#[test]
fn dense_floats_are_rounded_to_their_type() {
    let ctx = Context::new();
    let dense = |element, values: &[f64]| {
        let attr = Attribute::dense_floats(&ctx, Type::tensor(&ctx, &[2], element)?, values)?;
        Ok::<_, Error>(attr.display(&ctx).to_string())
    };
    let shown = "dense<[1.500000e+00, 2.048000e+03]> : tensor<2xf16>";
    assert_eq!(dense(Type::F16, &[1.5, 2048.5]).unwrap(), shown);
    assert_eq!(dense(Type::F32, &[1.0]).unwrap(), "dense<1.000000e+00> : tensor<2xf32>");
    assert!(dense(Type::I32, &[1.0]).is_err() && dense(Type::F32, &[1.0, 2.0, 3.0]).is_err());
}
