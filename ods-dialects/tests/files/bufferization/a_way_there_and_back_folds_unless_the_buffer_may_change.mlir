// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%t: tensor<4xf32>) {
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %1 = bufferization.to_tensor %0 : memref<4xf32> to tensor<4xf32>
  "x.use"(%1) : (tensor<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4xf32>) {
// CHECK-NEXT:    "x.use"(%arg0) : (tensor<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32> "x.write"(%0) : (memref<4xf32>) -> ()
  %1 = bufferization.to_tensor %0 : memref<4xf32> to tensor<4xf32>
  "x.use"(%1) : (tensor<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4xf32>) {
// CHECK-NEXT:    %0 = bufferization.to_buffer %arg0 : tensor<4xf32> to memref<4xf32>
// CHECK-NEXT:    "x.write"(%0) : (memref<4xf32>) -> ()
// CHECK-NEXT:    %1 = bufferization.to_tensor %0 : memref<4xf32> to tensor<4xf32>
// CHECK-NEXT:    "x.use"(%1) : (tensor<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%m: memref<4xf32>) {
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %1 = bufferization.to_buffer %0 : tensor<4xf32> to memref<4xf32>
  "x.use"(%1) : (memref<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: memref<4xf32>) {
// CHECK-NEXT:    "x.use"(%arg0) : (memref<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
