// RUN: ods-opt %s --control-flow-sink \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --control-flow-sink --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func private @g(i32)
func.func @f(%p: i1, %n: index, %x: i32) {
  %a = arith.muli %x, %x : i32
  %b = arith.addi %a, %x : i32
  %shared = arith.subi %x, %x : i32
  %looped = arith.xori %x, %x : i32
  scf.if %p { func.call @g(%b) : (i32) -> () func.call @g(%shared) : (i32) -> () }
  else { func.call @g(%shared) : (i32) -> () }
  scf.for %i = %n to %n step %n { func.call @g(%looped) : (i32) -> () }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func private @g(i32)
// CHECK-NEXT:  func.func @f(%arg0: i1, %arg1: index, %arg2: i32) {
// CHECK-NEXT:    %0 = arith.subi %arg2, %arg2 : i32
// CHECK-NEXT:    %1 = arith.xori %arg2, %arg2 : i32
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      %2 = arith.muli %arg2, %arg2 : i32
// CHECK-NEXT:      %3 = arith.addi %2, %arg2 : i32
// CHECK-NEXT:      func.call @g(%3) : (i32) -> ()
// CHECK-NEXT:      func.call @g(%0) : (i32) -> ()
// CHECK-NEXT:    } else {
// CHECK-NEXT:      func.call @g(%0) : (i32) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.for %arg3 = %arg1 to %arg1 step %arg1 {
// CHECK-NEXT:      func.call @g(%1) : (i32) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
