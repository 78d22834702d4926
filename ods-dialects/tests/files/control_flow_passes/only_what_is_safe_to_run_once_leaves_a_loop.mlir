// RUN: ods-opt %s --loop-invariant-code-motion \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --loop-invariant-code-motion --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func private @g(i32)
func.func @f(%n: index, %x: i32, %m: memref<i32>) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %both = arith.muli %x, %x : i32
      %inner = arith.index_cast %i : index to i32
      %may_trap = arith.divsi %both, %x : i32
      %read = memref.load %m[] : memref<i32>
      %sum = arith.addi %inner, %may_trap : i32
      func.call @g(%sum) : (i32) -> ()
    }
  }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func private @g(i32)
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: i32, %arg2: memref<i32>) {
// CHECK-NEXT:    %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:    scf.for %arg3 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT:      %1 = arith.index_cast %arg3 : index to i32
// CHECK-NEXT:      scf.for %arg4 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT:        %2 = arith.divsi %0, %arg1 : i32
// CHECK-NEXT:        %3 = memref.load %arg2[] : memref<i32>
// CHECK-NEXT:        %4 = arith.addi %1, %2 : i32
// CHECK-NEXT:        func.call @g(%4) : (i32) -> ()
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
