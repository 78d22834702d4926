//! The pass `to-llvm`, which turns what `lower-fix` and `convert-scf-to-cf` leave into the `llvm` dialect.

use std::collections::HashMap;

use ods_dialects::llvm::{self, ICmpPredicate, Signature, VoidType, intr};
use ods_dialects::{arith, cf, func};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Conversion, Lowered};

/// Moves the body of `old` into an `llvm.func`, which takes its place.
fn lower_function(ir: &mut Ir, old: func::FuncHandle) -> Result<(String, llvm::FuncHandle)> {
    let (ctx, name, (inputs, results)) = (ir.ctx(), old.sym_name(ir), old.signature(ir));
    ensure!(results.len() <= 1, old, ir, "has several results, so it must be inlined first");
    let result = results.first().copied().unwrap_or(VoidType.intern(ctx)?);
    let signature = Signature { result, params: inputs.to_vec(), variadic: false }.intern(ctx)?;
    let b = &mut Builder::before(ir, *old);
    let new = llvm::Func::build(b, name, signature);
    let body = old.body(b);
    new.body(b).take_blocks(b, body);
    b.erase(old);
    Ok((name.to_owned(), new))
}

/// Leaves only ops that `mlir-translate --mlir-to-llvmir` knows.
///
/// # Errors
/// If there is an op of `arith`, `cf` or `func` that those two passes do not make.
pub fn to_llvm(ir: &mut Ir, module: OpId) -> Result {
    let old = Vec::from_iter(module.walk(ir).filter_map(|op| op.cast(ir)));
    let functions: HashMap<_, _> =
        old.into_iter().map(|old| lower_function(ir, old)).collect::<Result<_>>()?;
    let mut conversion = Conversion::new()
        .illegal_dialect::<arith::ArithDialect>()
        .illegal_dialect::<cf::CfDialect>()
        .illegal_dialect::<func::FuncDialect>()
        .lower("constant", |op: arith::ConstantHandle, b, _| {
            Some(Lowered::by(llvm::Constant::build(b, op.value(b), op.result(b).ty(b))))
        })
        .lower("sitofp", |op: arith::SIToFPHandle, b, _| {
            Some(Lowered::by(llvm::SIToFP::build(b, op.operands(b)[0], op.results(b)[0].ty(b))))
        })
        .lower("cmpi", |op: arith::CmpIHandle, b, _| {
            let predicate = ICmpPredicate::from_spelling(&op.predicate(b).spelling())?;
            Some(Lowered::by(llvm::ICmp::build(b, predicate, op.lhs(b), op.rhs(b))))
        })
        .lower("br", |op: cf::BrHandle, b, _| {
            let old = op.read(b);
            Some(Lowered::by(llvm::Br::build(b, &old.dest_operands, old.dest)))
        })
        .lower("cond_br", |op: cf::CondBrHandle, b, _| {
            let old = op.read(b);
            let (yes, no) = (&old.true_dest_operands, &old.false_dest_operands);
            Some(Lowered::by(llvm::CondBr::build(
                b,
                old.condition,
                yes,
                no,
                old.true_dest,
                old.false_dest,
            )))
        })
        .lower("return", |op: func::ReturnHandle, b, _| {
            Some(Lowered::by(llvm::Return::build(b, op.id().operands(b).first().copied())))
        })
        .lower("call", move |op: func::CallHandle, b, _| {
            let arguments = op.id().operands(b).to_vec();
            Some(Lowered::by(llvm::Call::direct(b, *functions.get(op.callee(b))?, &arguments)))
        });
    macro_rules! binary {
        ($($old:ident => $new:ty),*) => {$(
            conversion = conversion.lower(stringify!($old), |op: arith::$old, b, _| {
                Some(Lowered::by(<$new>::build(b, op.lhs(b), op.rhs(b))))
            });
        )*};
    }
    binary!(AddIHandle => llvm::Add, MulIHandle => llvm::Mul, MulFHandle => llvm::FMul);
    binary!(ShLIHandle => llvm::Shl, ShRSIHandle => llvm::AShr);
    binary!(MaxSIHandle => intr::Smax, MinSIHandle => intr::Smin);
    conversion.run(ir, module)
}
