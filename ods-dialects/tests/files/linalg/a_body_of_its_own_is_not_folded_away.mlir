// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%v: tensor<4xf32>, %x: f32) {
  %y = "linalg.transpose"(%v, %v) <{permutation = array<i64: 0>}> ({
  ^bb0(%in: f32, %out: f32):
    linalg.yield %x : f32
  }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  "demo.use"(%y) : (tensor<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4xf32>, %arg1: f32) {
// CHECK-NEXT:    %transposed = "linalg.transpose"(%arg0, %arg0) <{permutation = array<i64: 0>}> ({
// CHECK-NEXT:    ^bb0(%arg2: f32, %arg3: f32):
// CHECK-NEXT:      linalg.yield %arg1 : f32
// CHECK-NEXT:    }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    "demo.use"(%transposed) : (tensor<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: tensor<4xf32>) {
  %y = "linalg.transpose"(%v, %v) <{permutation = array<i64: 0>}> ({
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  "demo.use"(%y) : (tensor<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4xf32>) {
// CHECK-NEXT:    "demo.use"(%arg0) : (tensor<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: tensor<4xf32>, %x: f32) {
  %y = "linalg.broadcast"(%v, %v) <{dimensions = array<i64>}> ({
  ^bb0(%in: f32, %out: f32):
    linalg.yield %x : f32
  }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  "demo.use"(%y) : (tensor<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4xf32>, %arg1: f32) {
// CHECK-NEXT:    %broadcasted = "linalg.broadcast"(%arg0, %arg0) <{dimensions = array<i64>}> ({
// CHECK-NEXT:    ^bb0(%arg2: f32, %arg3: f32):
// CHECK-NEXT:      linalg.yield %arg1 : f32
// CHECK-NEXT:    }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    "demo.use"(%broadcasted) : (tensor<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: tensor<4xf32>) {
  %y = "linalg.broadcast"(%v, %v) <{dimensions = array<i64>}> ({
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  "demo.use"(%y) : (tensor<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4xf32>) {
// CHECK-NEXT:    "demo.use"(%arg0) : (tensor<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: tensor<4xf32>, %x: f32) {
  %y = "linalg.copy"(%v, %v) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%in: f32, %out: f32):
    linalg.yield %x : f32
  }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  "demo.use"(%y) : (tensor<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4xf32>, %arg1: f32) {
// CHECK-NEXT:    %0 = "linalg.copy"(%arg0, %arg0) <{operandSegmentSizes = array<i32: 1, 1>}> ({
// CHECK-NEXT:    ^bb0(%arg2: f32, %arg3: f32):
// CHECK-NEXT:      linalg.yield %arg1 : f32
// CHECK-NEXT:    }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    "demo.use"(%0) : (tensor<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: tensor<4xf32>) {
  %y = "linalg.copy"(%v, %v) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  "demo.use"(%y) : (tensor<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4xf32>) {
// CHECK-NEXT:    "demo.use"(%arg0) : (tensor<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
