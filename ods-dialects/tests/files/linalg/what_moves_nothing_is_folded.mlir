// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%t: tensor<4x4xf32>) {
  %y = linalg.transpose ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) permutation = [0, 1] "demo.use"(%y) : (tensor<4x4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4x4xf32>) {
// CHECK-NEXT:    "demo.use"(%arg0) : (tensor<4x4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%t: tensor<4x4xf32>) {
  %c = arith.constant dense<1.0> : tensor<2x2x2x2xf32>
  %y = linalg.unpack %c inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %t : tensor<2x2x2x2xf32> -> tensor<4x4xf32> "demo.use"(%y) : (tensor<4x4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4x4xf32>) {
// CHECK-NEXT:    %cst = arith.constant dense<1.000000e+00> : tensor<4x4xf32>
// CHECK-NEXT:    "demo.use"(%cst) : (tensor<4x4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%t: tensor<4x4xf32>) {
  %y = linalg.copy ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32> "demo.use"(%y) : (tensor<4x4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4x4xf32>) {
// CHECK-NEXT:    "demo.use"(%arg0) : (tensor<4x4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%t: tensor<4x4xf32>) {
  %y = linalg.broadcast ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) dimensions = [] "demo.use"(%y) : (tensor<4x4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4x4xf32>) {
// CHECK-NEXT:    "demo.use"(%arg0) : (tensor<4x4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%t: tensor<4x4xf32>, %p: tensor<2x2x2x2xf32>) {
  %c = linalg.pack %t inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %p : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  %y = linalg.unpack %c inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %t : tensor<2x2x2x2xf32> -> tensor<4x4xf32> "demo.use"(%y) : (tensor<4x4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<2x2x2x2xf32>) {
// CHECK-NEXT:    "demo.use"(%arg0) : (tensor<4x4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%m: memref<4x4xf32>) {
  %c = memref.cast %m : memref<4x4xf32> to memref<?x?xf32>
  %o = "demo.buffer"() : () -> memref<?x?xf32>
  linalg.transpose ins(%c : memref<?x?xf32>) outs(%o : memref<?x?xf32>) permutation = [1, 0]
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: memref<4x4xf32>) {
// CHECK-NEXT:    %cast = memref.cast %arg0 : memref<4x4xf32> to memref<?x?xf32>
// CHECK-NEXT:    %0 = "demo.buffer"() : () -> memref<?x?xf32>
// CHECK-NEXT:    linalg.transpose ins(%cast : memref<?x?xf32>) outs(%0 : memref<?x?xf32>) permutation = [1, 0] 
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%m: memref<4x4xf32>, %x: f32) {
  %c = memref.cast %m : memref<4x4xf32> to memref<?x?xf32> linalg.fill ins(%x : f32) outs(%c : memref<?x?xf32>)
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: memref<4x4xf32>, %arg1: f32) {
// CHECK-NEXT:    linalg.fill ins(%arg1 : f32) outs(%arg0 : memref<4x4xf32>)
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
