//! Every op reads back, and hand-written syntax is MLIR's.

use insta::assert_snapshot;
use ods_dialects::*;
use ods_runtime::Dialect;
use ods_runtime::testing::RoundTrip;

const LOOPS: &str = "scf.for unsigned %arg4 = %arg1 to %arg1 step %arg1  : i32 {
}
%0 = scf.for %arg4 = %arg0 to %arg0 step %arg0 iter_args(%arg5 = %arg1) -> (i32) {
  scf.yield %arg5 : i32
} {note}
%1 = scf.while (%arg4 = %0) : (i32) -> index {
  scf.condition(%arg2) %arg0 : index
} do {
^bb0(%arg4: index):
  scf.yield %0 : i32
} attributes {note}
%2 = scf.parallel (%arg4) = (%arg0) to (%1) step (%arg0) init (%arg1) -> i32 {
  scf.reduce(%0 : i32) {
  ^bb0(%arg5: i32, %arg6: i32):
    scf.reduce.return %arg5 : i32
  }
}
%3 = scf.forall (%arg4, %arg5) = (1, %arg0) to (4, %1) step (2, 1) shared_outs(%arg6 = %arg3) -> (tensor<4xf32>) {
  scf.forall.in_parallel {
    tensor.parallel_insert_slice %arg3 into %arg6[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  }
}
scf.forall (%arg4) in (%arg0) {
}
scf.if %arg2 {
} else {
}
%4 = scf.execute_region -> i32 no_inline {
  cf.switch %arg1 : i32, [
    default: ^bb1(%0 : i32),
    4294967295: ^bb1(%2 : i32)
  ]
^bb1(%5: i32):  // 2 preds: ^bb0, ^bb0
  scf.yield %5 : i32
}
scf.index_switch %arg0 
case -2 {
  scf.yield
}
default {
}";
const ARGUMENTS: &str = "%arg0: index, %arg1: i32, %arg2: i1, %arg3: tensor<4xf32>";

/// Ops whose verifiers random instances do not get past.
const RARE: &str = "memref.global \"private\" constant @table : memref<2xi32> = dense<[1, 2]>
func.func @rare(%i: index, %m: memref<4xf32>, %tag: memref<1xi32>, %t: tensor<4x4xf32>, %at: tensor<2x2xindex>, \
    %part: tensor<2xf32>) {
  %0 = memref.alloca(%i) {alignment = 8} : memref<?xf32>
  %1 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  }
  memref.dma_start %m[%i], %m[%i], %i, %tag[%i], %i, %i : memref<4xf32>, memref<4xf32>, memref<1xi32>
  %2 = tensor.gather %t[%at] gather_dims([0, 1]) : (tensor<4x4xf32>, tensor<2x2xindex>) -> tensor<2xf32>
  %3 = tensor.scatter %part into %t[%at] scatter_dims([0, 1]) unique \
      : (tensor<2xf32>, tensor<4x4xf32>, tensor<2x2xindex>) -> tensor<4x4xf32>
  %4 = memref.reinterpret_cast %m to offset: [0], sizes: [%i], strides: [1] : memref<4xf32> to memref<?xf32>
  %5 = memref.subview %m[0] [%i] [1] : memref<4xf32> to memref<?xf32, strided<[1]>>
  %6 = tensor.extract_slice %t[0, %i] [1, 2] [1, 1] : tensor<4x4xf32> to tensor<2xf32>
  %7 = tensor.pad %part nofold low[1] high[%i] {
  ^bb0(%j: index):
    tensor.yield %1 : f32
  } : tensor<2xf32> to tensor<?xf32>
  return
}";

fn reads_back<D: Dialect>() {
    let test = RoundTrip::new::<D>().setup(register_all).cases(12).example(RARE);
    test.example(&format!("func.func @f({ARGUMENTS}) {{ {LOOPS} return }}")).run_strict();
}

macro_rules! round_trips {
    ($($module:ident::$dialect:ident)*) => {$(
        #[test]
        fn $module() {
            reads_back::<$module::$dialect>();
        }
    )*};
}
round_trips!(arith::ArithDialect cf::CfDialect complex::ComplexDialect);
round_trips!(func::FuncDialect index::IndexDialect math::MathDialect);
round_trips!(memref::MemRefDialect scf::ScfDialect tensor::TensorDialect ub::UbDialect);

#[test]
fn control_flow_prints_as_it_is_written() {
    assert_eq!(crate::body(ARGUMENTS, LOOPS, "").unwrap(), LOOPS);
}

#[test]
fn a_conditional_is_built_from_closures() {
    use ods_dialects::{arith::Constant, scf::If};
    use ods_runtime::prelude::*;

    let mut ctx = Context::new();
    ods_dialects::register_all(&mut ctx);
    let mut ir = Ir::new(&ctx);
    let module = ods_runtime::builtin::Module::build(&mut Builder::new(&mut ir));
    let top = module.block(&mut ir);
    let b = &mut Builder::at_end(&mut ir, top);
    let yes = Constant::integer(b, Type::I1, 1);
    If::build_with(b, yes, &[Type::I1], |b| vec![Constant::integer(b, Type::I1, 0)], |_| vec![yes]);
    assert_snapshot!(module.print(&ir), @"
    module {
      %true = arith.constant true
      %0 = scf.if %true -> (i1) {
        %false = arith.constant false
        scf.yield %false : i1
      } else {
        scf.yield %true : i1
      }
    }
    ");
}
