// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%x: i8, %y: i8, %n: index) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  %r:3 = scf.for %i = %0 to %n step %1 iter_args(%a = %x, %b = %x, %c = %y) -> (i8, i8, i8) {
    %sum = arith.addi %a, %b : i8
    scf.yield %sum, %sum, %sum : i8, i8, i8
  }
  "x.use"(%r#0, %r#1, %r#2) : (i8, i8, i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i8, %arg1: i8, %arg2: index) {
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %c1 = arith.constant 1 : index
// CHECK-NEXT:    %0:2 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %arg0, %arg5 = %arg1) -> (i8, i8) {
// CHECK-NEXT:      %1 = arith.addi %arg4, %arg4 : i8
// CHECK-NEXT:      scf.yield %1, %1 : i8, i8
// CHECK-NEXT:    }
// CHECK-NEXT:    "x.use"(%0#0, %0#0, %0#1) : (i8, i8, i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
