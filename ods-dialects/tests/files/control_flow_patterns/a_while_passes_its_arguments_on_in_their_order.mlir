// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%p: i1, %q: i1, %x: i8) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  %r:2 = scf.while (%a = %x, %b = %p) : (i8, i1) -> (i1, i8) {
    scf.condition(%q) %b, %a : i1, i8
  } do {
  ^body(%c: i1, %d: i8):
    %next:2 = "x.get"(%c, %d) : (i1, i8) -> (i8, i1)
    scf.yield %next#0, %next#1 : i8, i1
  }
  "x.use"(%r#0, %r#1) : (i1, i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i1, %arg1: i1, %arg2: i8) {
// CHECK-NEXT:    %0:2 = scf.while (%arg3 = %arg2, %arg4 = %arg0) : (i8, i1) -> (i8, i1) {
// CHECK-NEXT:      scf.condition(%arg1) %arg3, %arg4 : i8, i1
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%arg3: i8, %arg4: i1):
// CHECK-NEXT:      %1:2 = "x.get"(%arg4, %arg3) : (i1, i8) -> (i8, i1)
// CHECK-NEXT:      scf.yield %1#0, %1#1 : i8, i1
// CHECK-NEXT:    }
// CHECK-NEXT:    "x.use"(%0#1, %0#0) : (i1, i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
