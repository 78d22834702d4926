// RUN: ods-opt %s --canonicalize=test-convergence \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func @f(%p: i1) {
  cf.cond_br %p, ^a, ^end
^a: cf.br ^b
^b: cf.br ^a ^end:
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i1) {
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:  // 2 preds: ^bb0, ^bb1
// CHECK-NEXT:    cf.br ^bb1
// CHECK-NEXT:  ^bb2:  // pred: ^bb0
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
