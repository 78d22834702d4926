// RUN: ods-opt %s --canonicalize \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func @f(%p: i1, %t: tensor<4xf32>, %m: memref<4xf32>) {
  %no = arith.constant false
  %0 = bufferization.dealloc (%m : memref<4xf32>) if (%no) retain (%m : memref<4xf32>)
  bufferization.dealloc (%m, %m : memref<4xf32>, memref<4xf32>) if (%0, %p)
  %1 = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  %2 = bufferization.materialize_in_destination %t in %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i1, %arg1: tensor<4xf32>, %arg2: memref<4xf32>) {
// CHECK-NEXT:    bufferization.dealloc (%arg2 : memref<4xf32>) if (%arg0)
// CHECK-NEXT:    bufferization.materialize_in_destination %arg1 in writable %arg2 : (tensor<4xf32>, memref<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
