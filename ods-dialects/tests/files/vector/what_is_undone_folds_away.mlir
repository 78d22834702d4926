// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%i: index, %v: vector<4xf32>, %w: vector<2x4xf32>) {
  %a = vector.insert %v, %w[%i] : vector<4xf32> into vector<2x4xf32>
  %r = vector.extract %a[%i] : vector<4xf32> from vector<2x4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: vector<4xf32>, %arg2: vector<2x4xf32>) {
// CHECK-NEXT:    "x.use"(%arg1) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: vector<4xf32>) {
  %a = vector.extract %v[1] : f32 from vector<4xf32>
  %r = vector.insert %a, %v[1] : f32 into vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<4xf32>) {
// CHECK-NEXT:    "x.use"(%arg0) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: vector<4xf32>) {
  %a = vector.shape_cast %v : vector<4xf32> to vector<2x2xf32>
  %b = vector.transpose %a, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %c = vector.transpose %b, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %r = vector.shape_cast %c : vector<2x2xf32> to vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<4xf32>) {
// CHECK-NEXT:    "x.use"(%arg0) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: vector<4xf32>) {
  %a = vector.bitcast %v : vector<4xf32> to vector<2xi64>
  %r = vector.bitcast %a : vector<2xi64> to vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<4xf32>) {
// CHECK-NEXT:    "x.use"(%arg0) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: vector<4xf32>) {
  %a:4 = vector.to_elements %v : vector<4xf32>
  %r = vector.from_elements %a#0, %a#1, %a#2, %a#3 : vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<4xf32>) {
// CHECK-NEXT:    "x.use"(%arg0) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: vector<4xf32>) {
  %r = vector.shuffle %v, %v [4, 5, 6, 7] : vector<4xf32>, vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<4xf32>) {
// CHECK-NEXT:    "x.use"(%arg0) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: vector<4xf32>, %k: vector<4xi1>) {
  %r = vector.mask %k { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<4xf32>, %arg1: vector<4xi1>) {
// CHECK-NEXT:    "x.use"(%arg0) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%i: index, %x: f32, %v: vector<4xf32>, %t: tensor<8x8xf32>) {
  %c = arith.constant 4 : index
  %a = vector.transfer_write %v, %t[%i, %c] : vector<4xf32>, tensor<8x8xf32>
  %r = vector.transfer_read %a[%i, %c], %x : tensor<8x8xf32>, vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: f32, %arg2: vector<4xf32>, %arg3: tensor<8x8xf32>) {
// CHECK-NEXT:    "x.use"(%arg2) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%i: index, %v: vector<4xf32>, %m: memref<8x8xf32>) {
  %c = arith.constant -1 : index
  %none = vector.create_mask %c : vector<4xi1>
  vector.maskedstore %m[%i, %i], %none, %v : memref<8x8xf32>, vector<4xi1>, vector<4xf32>
  %r = vector.expandload %m[%i, %i], %none, %v : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: vector<4xf32>, %arg2: memref<8x8xf32>) {
// CHECK-NEXT:    "x.use"(%arg1) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
