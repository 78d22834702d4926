// RUN: ods-opt %s --convert-scf-to-cf --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --convert-scf-to-cf --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%p: i1, %x: i32) {
  %r = scf.if %p -> i32 {
    %s = scf.execute_region -> i32 {
      cf.cond_br %p, ^a, ^b
    ^a:
      scf.yield %x : i32
    ^b:
      %one = arith.constant 1 : i32
      scf.yield %one : i32
    }
    scf.yield %s : i32
  } else { scf.yield %x : i32 }
  scf.if %p { "x.use"(%r) : (i32) -> () }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i1, %arg1: i32) {
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb6
// CHECK-NEXT:  ^bb1:  // pred: ^bb0
// CHECK-NEXT:    cf.br ^bb2
// CHECK-NEXT:  ^bb2:  // pred: ^bb1
// CHECK-NEXT:    cf.cond_br %arg0, ^bb3, ^bb4
// CHECK-NEXT:  ^bb3:  // pred: ^bb2
// CHECK-NEXT:    cf.br ^bb5(%arg1 : i32)
// CHECK-NEXT:  ^bb4:  // pred: ^bb2
// CHECK-NEXT:    %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:    cf.br ^bb5(%c1_i32 : i32)
// CHECK-NEXT:  ^bb5(%0: i32):  // 2 preds: ^bb3, ^bb4
// CHECK-NEXT:    cf.br ^bb7(%0 : i32)
// CHECK-NEXT:  ^bb6:  // pred: ^bb0
// CHECK-NEXT:    cf.br ^bb7(%arg1 : i32)
// CHECK-NEXT:  ^bb7(%1: i32):  // 2 preds: ^bb5, ^bb6
// CHECK-NEXT:    cf.br ^bb8
// CHECK-NEXT:  ^bb8:  // pred: ^bb7
// CHECK-NEXT:    cf.cond_br %arg0, ^bb9, ^bb10
// CHECK-NEXT:  ^bb9:  // pred: ^bb8
// CHECK-NEXT:    "x.use"(%1) : (i32) -> ()
// CHECK-NEXT:    cf.br ^bb10
// CHECK-NEXT:  ^bb10:  // 2 preds: ^bb8, ^bb9
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
