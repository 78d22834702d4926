// RUN: ods-opt %s --convert-scf-to-cf \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --convert-scf-to-cf --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func @f(%p: i1) {
  return
^a:
  %a = scf.while : () -> i32 { scf.condition(%p) %b : i32 }
  do {
  ^bb0(%unused: i32):
    scf.yield
  }
  return
^b:
  %b = scf.while : () -> i32 { scf.condition(%p) %a : i32 }
  do {
  ^bb0(%unused: i32):
    scf.yield
  }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i1) {
// CHECK-NEXT:    return
// CHECK-NEXT:  ^bb1:  // no predecessors
// CHECK-NEXT:    cf.br ^bb2
// CHECK-NEXT:  ^bb2:  // 2 preds: ^bb1, ^bb3
// CHECK-NEXT:    cf.cond_br %arg0, ^bb3(%1 : i32), ^bb4(%1 : i32)
// CHECK-NEXT:  ^bb3(%0: i32):  // pred: ^bb2
// CHECK-NEXT:    cf.br ^bb2
// CHECK-NEXT:  ^bb4(%1: i32):  // pred: ^bb2
// CHECK-NEXT:    return
// CHECK-NEXT:  ^bb5:  // no predecessors
// CHECK-NEXT:    cf.br ^bb6
// CHECK-NEXT:  ^bb6:  // 2 preds: ^bb5, ^bb7
// CHECK-NEXT:    cf.cond_br %arg0, ^bb7(%1 : i32), ^bb8
// CHECK-NEXT:  ^bb7(%2: i32):  // pred: ^bb6
// CHECK-NEXT:    cf.br ^bb6
// CHECK-NEXT:  ^bb8:  // pred: ^bb6
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
