// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%n: index) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  scf.parallel (%i, %j) = (%0, %1) to (%n, %4) step (%1, %4) {
    scf.parallel (%k) = (%1) to (%n) step (%4) { "x.use"(%i, %j, %k) : (index, index, index) -> () }
  }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %c1 = arith.constant 1 : index
// CHECK-NEXT:    %c4 = arith.constant 4 : index
// CHECK-NEXT:    scf.parallel (%arg1, %arg2) = (%c0, %c1) to (%arg0, %arg0) step (%c1, %c4) {
// CHECK-NEXT:      "x.use"(%arg1, %c1, %arg2) : (index, index, index) -> ()
// CHECK-NEXT:      scf.reduce 
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
