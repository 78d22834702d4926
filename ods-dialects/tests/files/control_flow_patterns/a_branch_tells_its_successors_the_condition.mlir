// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%p: i1, %q: i1, %x: i8, %y: i8) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  cf.cond_br %p, ^yes, ^no
^yes:
  "x.use"(%p) : (i1) -> () cf.cond_br %q, ^never, ^end(%x : i8)
^no: cf.cond_br %q, ^pick(%x : i8), ^pick(%y : i8)
^pick(%z: i8):
  "x.use"(%p) : (i1) -> () cf.br ^end(%z : i8)
^never: ub.unreachable
^end(%r: i8):
  "x.use"(%r) : (i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i1, %arg1: i1, %arg2: i8, %arg3: i8) {
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    %false = arith.constant false
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:  // pred: ^bb0
// CHECK-NEXT:    "x.use"(%true) : (i1) -> ()
// CHECK-NEXT:    cf.br ^bb3(%arg2 : i8)
// CHECK-NEXT:  ^bb2:  // pred: ^bb0
// CHECK-NEXT:    %0 = arith.select %arg1, %arg2, %arg3 : i8
// CHECK-NEXT:    "x.use"(%false) : (i1) -> ()
// CHECK-NEXT:    cf.br ^bb3(%0 : i8)
// CHECK-NEXT:  ^bb3(%1: i8):  // 2 preds: ^bb1, ^bb2
// CHECK-NEXT:    "x.use"(%1) : (i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
