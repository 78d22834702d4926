// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f() {
  "x.graph"() ({
    %one = arith.constant 1 : i8
    %a = arith.addi %b, %one : i8
    %b = arith.addi %a, %one : i8
    %r = arith.addi %b, %one : i8
    "x.use"(%r) : (i8) -> ()
  }) : () -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    "x.graph"() ({
// CHECK-NEXT:      %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT:      %0 = arith.addi %0, %c2_i8 : i8
// CHECK-NEXT:      %1 = arith.addi %0, %c2_i8 : i8
// CHECK-NEXT:      "x.use"(%1) : (i8) -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
