// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%x: i8) {
  %a = ub.poison : i8
  %b = arith.addi %x, %a : i8
  %r = arith.extsi %b : i8 to i32
  "x.use"(%r) : (i32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i8) {
// CHECK-NEXT:    %0 = ub.poison : i32
// CHECK-NEXT:    "x.use"(%0) : (i32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%y: i8, %p: i1) {
  %a = ub.poison : i8
  %r = arith.select %p, %a, %y : i8
  "x.use"(%r) : (i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i8, %arg1: i1) {
// CHECK-NEXT:    "x.use"(%arg0) : (i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
