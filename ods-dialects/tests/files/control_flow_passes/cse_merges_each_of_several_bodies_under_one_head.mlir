// RUN: ods-opt %s --cse \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --cse --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func private @g(i32)
func.func @f(%p: i1, %x: i32, %y: i32, %z: i32) {
  %r0 = scf.if %p -> i32 { scf.yield %x : i32 } else { scf.yield %x : i32 }
  func.call @g(%r0) : (i32) -> ()%r1 = scf.if %p -> i32 { scf.yield %y : i32 } else { scf.yield %x : i32 }
  func.call @g(%r1) : (i32) -> ()%r2 = scf.if %p -> i32 { scf.yield %z : i32 } else { scf.yield %x : i32 }
  func.call @g(%r2) : (i32) -> ()%r3 = scf.if %p -> i32 { scf.yield %y : i32 } else { scf.yield %x : i32 }
  func.call @g(%r3) : (i32) -> ()%r4 = scf.if %p -> i32 { scf.yield %x : i32 } else { scf.yield %x : i32 }
  func.call @g(%r4) : (i32) -> ()%r5 = scf.if %p -> i32 { scf.yield %z : i32 } else { scf.yield %x : i32 }
  func.call @g(%r5) : (i32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func private @g(i32)
// CHECK-NEXT:  func.func @f(%arg0: i1, %arg1: i32, %arg2: i32, %arg3: i32) {
// CHECK-NEXT:    %0 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:      scf.yield %arg1 : i32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %arg1 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    call @g(%0) : (i32) -> ()
// CHECK-NEXT:    %1 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:      scf.yield %arg2 : i32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %arg1 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    call @g(%1) : (i32) -> ()
// CHECK-NEXT:    %2 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:      scf.yield %arg3 : i32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %arg1 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    call @g(%2) : (i32) -> ()
// CHECK-NEXT:    call @g(%1) : (i32) -> ()
// CHECK-NEXT:    call @g(%0) : (i32) -> ()
// CHECK-NEXT:    call @g(%2) : (i32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
