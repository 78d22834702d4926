// RUN: ods-opt %s --convert-scf-to-cf --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --convert-scf-to-cf --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%n: index, %x: i32) {
  %r = scf.index_switch %n -> i32
  case 4294967296 { scf.yield %x : i32 }
  case -2 {
    %one = arith.constant 1 : i32
    scf.yield %one : i32
  }
  default {
    %two = arith.constant 2 : i32
    scf.yield %two : i32
  }
  scf.index_switch %n default {
    "x.use"(%r) : (i32) -> ()
    scf.yield
  }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: i32) {
// CHECK-NEXT:    %0 = arith.index_cast %arg0 : index to i64
// CHECK-NEXT:    %c-2_i64 = arith.constant -2 : i64
// CHECK-NEXT:    %1 = arith.subi %0, %c-2_i64 : i64
// CHECK-NEXT:    cf.switch %1 : i64, [
// CHECK-NEXT:      default: ^bb3,
// CHECK-NEXT:      4294967298: ^bb1,
// CHECK-NEXT:      0: ^bb2
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb1:  // pred: ^bb0
// CHECK-NEXT:    cf.br ^bb4(%arg1 : i32)
// CHECK-NEXT:  ^bb2:  // pred: ^bb0
// CHECK-NEXT:    %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:    cf.br ^bb4(%c1_i32 : i32)
// CHECK-NEXT:  ^bb3:  // pred: ^bb0
// CHECK-NEXT:    %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT:    cf.br ^bb4(%c2_i32 : i32)
// CHECK-NEXT:  ^bb4(%2: i32):  // 3 preds: ^bb1, ^bb2, ^bb3
// CHECK-NEXT:    %3 = arith.index_cast %arg0 : index to i64
// CHECK-NEXT:    cf.switch %3 : i64, [
// CHECK-NEXT:      default: ^bb5]
// CHECK-NEXT:  ^bb5:  // pred: ^bb4
// CHECK-NEXT:    "x.use"(%2) : (i32) -> ()
// CHECK-NEXT:    cf.br ^bb6
// CHECK-NEXT:  ^bb6:  // pred: ^bb5
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
