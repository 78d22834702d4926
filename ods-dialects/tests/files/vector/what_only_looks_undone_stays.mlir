// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%v: vector<4xf32>) {
  %a:4 = vector.to_elements %v : vector<4xf32>
  %r = vector.from_elements %a#1, %a#0, %a#2, %a#3 : vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<4xf32>) {
// CHECK-NEXT:    %0:4 = vector.to_elements %arg0 : vector<4xf32>
// CHECK-NEXT:    %1 = vector.from_elements %0#1, %0#0, %0#2, %0#3 : vector<4xf32>
// CHECK-NEXT:    "x.use"(%1) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: vector<4xf32>) {
  %r = vector.shuffle %v, %v [0, 5, 2, 3] : vector<4xf32>, vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<4xf32>) {
// CHECK-NEXT:    %0 = vector.shuffle %arg0, %arg0 [0, 5, 2, 3] : vector<4xf32>, vector<4xf32>
// CHECK-NEXT:    "x.use"(%0) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%i: index, %x: f32, %v: vector<4xf32>, %t: tensor<8x8xf32>) {
  %c = arith.constant 5 : index
  %a = vector.transfer_write %v, %t[%i, %c] : vector<4xf32>, tensor<8x8xf32>
  %r = vector.transfer_read %a[%i, %c], %x : tensor<8x8xf32>, vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: f32, %arg2: vector<4xf32>, %arg3: tensor<8x8xf32>) {
// CHECK-NEXT:    %c5 = arith.constant 5 : index
// CHECK-NEXT:    %0 = vector.transfer_write %arg2, %arg3[%arg0, %c5] : vector<4xf32>, tensor<8x8xf32>
// CHECK-NEXT:    %1 = vector.transfer_read %0[%arg0, %c5], %arg1 : tensor<8x8xf32>, vector<4xf32>
// CHECK-NEXT:    "x.use"(%1) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%i: index, %x: f32, %v: vector<4xf32>, %k: vector<4xi1>, %t: tensor<8x8xf32>) {
  %a = vector.transfer_write %v, %t[%i, %i] {in_bounds = [true]} : vector<4xf32>, tensor<8x8xf32>
  %r = vector.mask %k { vector.transfer_read %a[%i, %i], %x : tensor<8x8xf32>, vector<4xf32> }
    : vector<4xi1> -> vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: f32, %arg2: vector<4xf32>, %arg3: vector<4xi1>, %arg4: tensor<8x8xf32>) {
// CHECK-NEXT:    %0 = vector.transfer_write %arg2, %arg4[%arg0, %arg0] {in_bounds = [true]} : vector<4xf32>, tensor<8x8xf32>
// CHECK-NEXT:    %1 = vector.mask %arg3 { vector.transfer_read %0[%arg0, %arg0], %arg1 : tensor<8x8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
// CHECK-NEXT:    "x.use"(%1) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
