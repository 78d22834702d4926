// RUN: ods-opt %s '--pass-pipeline=builtin.module(sccp, reconcile-unrealized-casts)' --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s '--pass-pipeline=builtin.module(sccp, reconcile-unrealized-casts)' --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%n: index, %m: index) {
  %zero = arith.subi %n, %n : index
  scf.parallel (%i) = (%n) to (%m) step (%zero) { "x.op"() : () -> () }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: index) {
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %0 = builtin.unrealized_conversion_cast %c0 : index to index
// CHECK-NEXT:    scf.parallel (%arg2) = (%arg0) to (%arg1) step (%0) {
// CHECK-NEXT:      "x.op"() : () -> ()
// CHECK-NEXT:      scf.reduce 
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
