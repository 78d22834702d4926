// RUN: ods-opt %s --sccp \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --sccp --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func private @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func @f(%n: index, %x: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %r:2 = scf.for %i = %n to %n step %n iter_args(%same = %one, %grows = %one) -> (i32, i32) {
    %product = arith.muli %same, %same : i32
    %sum = arith.addi %grows, %same : i32
    scf.yield %product, %sum : i32, i32
  }
  %two = call @twice(%r#0) : (i32) -> i32
  %p = arith.cmpi sgt, %two, %one : i32
  cf.cond_br %p, ^end(%two : i32), ^end(%x : i32)
^end(%y: i32):
  return %y, %r#1 : i32, i32
}

//      CHECK:module {
// CHECK-NEXT:  func.func private @twice(%arg0: i32) -> i32 {
// CHECK-NEXT:    %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:    %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT:    return %c2_i32 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: i32) -> (i32, i32) {
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT:    %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:    %0:2 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %c1_i32, %arg4 = %c1_i32) -> (i32, i32) {
// CHECK-NEXT:      %3 = arith.addi %arg4, %c1_i32 : i32
// CHECK-NEXT:      scf.yield %c1_i32, %3 : i32, i32
// CHECK-NEXT:    }
// CHECK-NEXT:    %1 = call @twice(%c1_i32) : (i32) -> i32
// CHECK-NEXT:    cf.cond_br %true, ^bb1(%c2_i32 : i32), ^bb1(%arg1 : i32)
// CHECK-NEXT:  ^bb1(%2: i32):  // 2 preds: ^bb0, ^bb0
// CHECK-NEXT:    return %c2_i32, %0#1 : i32, i32
// CHECK-NEXT:  }
// CHECK-NEXT:}
