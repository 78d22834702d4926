// RUN: ods-opt %s --control-flow-sink \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --control-flow-sink --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func private @g(i32)
func.func @f(%p: i1, %x: i32) {
  %a = arith.muli %x, %x : i32
  %inner = scf.if %p -> i32 {
    %r = scf.if %p -> i32 { scf.yield %a : i32 } else { scf.yield %x : i32 }
    scf.yield %r : i32
  } else { scf.yield %x : i32 }
  scf.if %p { func.call @g(%inner) : (i32) -> () }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func private @g(i32)
// CHECK-NEXT:  func.func @f(%arg0: i1, %arg1: i32) {
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      %0 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:        %1 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:          %2 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:          scf.yield %2 : i32
// CHECK-NEXT:        } else {
// CHECK-NEXT:          scf.yield %arg1 : i32
// CHECK-NEXT:        }
// CHECK-NEXT:        scf.yield %1 : i32
// CHECK-NEXT:      } else {
// CHECK-NEXT:        scf.yield %arg1 : i32
// CHECK-NEXT:      }
// CHECK-NEXT:      func.call @g(%0) : (i32) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
