// RUN: ods-opt %s --convert-scf-to-cf --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --convert-scf-to-cf --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%p: i1, %x: i32) {
  %r = scf.while (%a = %x) : (i32) -> i32 { scf.condition(%p) %a : i32 }
  do {
  ^bb0(%b: i32):
    %c = arith.addi %b, %b : i32
    scf.yield %c : i32
  }
  %s = scf.while (%a = %r) : (i32) -> i32 {
    %c = arith.muli %a, %a : i32
    scf.condition(%p) %c : i32
  }
  do {
  ^bb0(%b: i32):
    scf.yield %b : i32
  }
  "x.use"(%s) : (i32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i1, %arg1: i32) {
// CHECK-NEXT:    cf.br ^bb1(%arg1 : i32)
// CHECK-NEXT:  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb2
// CHECK-NEXT:    cf.cond_br %arg0, ^bb2(%0 : i32), ^bb3
// CHECK-NEXT:  ^bb2(%1: i32):  // pred: ^bb1
// CHECK-NEXT:    %2 = arith.addi %1, %1 : i32
// CHECK-NEXT:    cf.br ^bb1(%2 : i32)
// CHECK-NEXT:  ^bb3:  // pred: ^bb1
// CHECK-NEXT:    cf.br ^bb4(%0 : i32)
// CHECK-NEXT:  ^bb4(%3: i32):  // 2 preds: ^bb3, ^bb4
// CHECK-NEXT:    %4 = arith.muli %3, %3 : i32
// CHECK-NEXT:    cf.cond_br %arg0, ^bb4(%4 : i32), ^bb5
// CHECK-NEXT:  ^bb5:  // pred: ^bb4
// CHECK-NEXT:    "x.use"(%4) : (i32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
