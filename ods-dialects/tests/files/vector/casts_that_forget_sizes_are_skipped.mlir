// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%i: index, %x: f32, %m: memref<8x8xf32>, %t: tensor<8x8xf32>) {
  %a = memref.cast %m : memref<8x8xf32> to memref<?x?xf32>
  %b = tensor.cast %t : tensor<8x8xf32> to tensor<?x?xf32>
  %c = vector.transfer_read %b[%i, %i], %x : tensor<?x?xf32>, vector<4xf32>
  vector.store %c, %a[%i, %i] : memref<?x?xf32>, vector<4xf32>
  %r = vector.transfer_write %c, %b[%i, %i] : vector<4xf32>, tensor<?x?xf32>
  "x.use"(%r) : (tensor<?x?xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: f32, %arg2: memref<8x8xf32>, %arg3: tensor<8x8xf32>) {
// CHECK-NEXT:    %cast = tensor.cast %arg3 : tensor<8x8xf32> to tensor<?x?xf32>
// CHECK-NEXT:    %0 = vector.transfer_read %arg3[%arg0, %arg0], %arg1 : tensor<8x8xf32>, vector<4xf32>
// CHECK-NEXT:    vector.store %0, %arg2[%arg0, %arg0] : memref<8x8xf32>, vector<4xf32>
// CHECK-NEXT:    %1 = vector.transfer_write %0, %cast[%arg0, %arg0] : vector<4xf32>, tensor<?x?xf32>
// CHECK-NEXT:    "x.use"(%1) : (tensor<?x?xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
