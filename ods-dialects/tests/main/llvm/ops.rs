//! The instructions: their text, their verifiers, their folds, inlining and the builders.

use ods_dialects::llvm::*;
use ods_runtime::builtin::Module;
use ods_runtime::prelude::*;

use crate::context;

pub const EVERY_OP: &str = include_str!("../../files/llvm/every_op.mlir");

/// The text of a symbol does not tell an absent `unnamed_addr` from one that is `None`, nor does that of an op
/// tell the two forms of `overflowFlags` apart.
pub fn normalize(ir: &mut Ir, op: OpId) {
    let ctx = ir.ctx();
    if let Some(flags) =
        op.attr(ir, "overflowFlags").and_then(|flags| OverflowProp::view(ctx, flags))
    {
        op.set_attr(ir, "overflowFlags", OverflowProp::build(ctx, flags));
    }
    let is_none = op.attr(ir, "unnamed_addr").and_then(|kind| kind.as_i64(ir.ctx())) == Some(0);
    if is_none && !op.is::<IFuncHandle>(ir) {
        op.remove_attr(ir, "unnamed_addr");
    }
}

#[test]
fn builders_work_out_types() -> Result {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = Module::build(&mut Builder::new(&mut ir));
    let (top, pointer) = (module.block(&mut ir), Pointer::of(&ctx, 0));
    let signature = Signature { result: Type::I32, params: vec![pointer], variadic: true };
    let printf = Func::declare(&mut ir, *module, "printf", signature.clone())?;
    assert_eq!(Func::declare(&mut ir, *module, "printf", signature.clone())?, printf);
    assert!(
        Func::declare(&mut ir, *module, "printf", Signature { variadic: false, ..signature })
            .is_err()
    );

    let pair = StructType::literal(&ctx, &[Type::I32, Type::F64])?;
    let b = &mut Builder::at_end(&mut ir, top);
    let text = Global::string(b, "text", "%d\n\0");
    let origin = Global::build_with(b, "origin", Linkage::Internal, |b| {
        let parts = [Constant::integer(b, Type::I32, 1), Constant::float(b, Type::F64, 2.0)];
        InsertValue::pack(b, pair, &parts)
    });
    Func::build_with(b, "show", &[Type::I64], |b, arguments| {
        let (format, slot, source) = (text.address(b), Alloca::one(b, pair), origin.address(b));
        let source = GetElementPtr::at(b, source, pair, &[arguments[0].into()]).res(b);
        let whole = Load::build(b, source, pair).res(b);
        assert!(ExtractValue::at(b, whole, &[2]).is_err());
        let (first, field) =
            (ExtractValue::at(b, whole, &[0]).unwrap(), GetElementPtr::field(b, slot, pair, 0));
        Store::build(b, first, field);
        let (address, ty) = (printf.address(b), printf.function_type(b));
        Call::indirect(b, address, ty, &[format]);
        Call::direct(b, printf, &[format, first]).result(b)
    })?;
    module.verify(&ir)?;
    insta::assert_snapshot!(module.print(&ir));
    Ok(())
}

/// One test has them all, since finding values of the types and attributes takes most of its time.
#[test]
#[ignore = "takes half a minute"]
fn every_op_type_and_attribute_reads_back() {
    // The step is not among the others, because MLIR prints one by itself in a way that it cannot read.
    let step = r#""test.op"() {a = #llvm<di_expression_elem DW_OP_pick(1)>} : () -> ()"#;
    ods_runtime::testing::RoundTrip::new::<LlvmDialect>()
        .cases(8)
        .example(EVERY_OP)
        .example(&super::intrinsics::examples())
        .example(super::attributes::EVERY_ATTRIBUTE)
        .example(step)
        .normalize(normalize)
        .run_strict();
}
