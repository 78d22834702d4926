// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%i: index, %v: vector<4xf32>, %m: memref<8x8xf32>) {
  %c = arith.constant 9 : index
  %all = vector.create_mask %c : vector<4xi1>
  %a = vector.maskedload %m[%i, %i], %all, %v {alignment = 8}
    : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.transfer_write %a, %m[%i, %i], %all : vector<4xf32>, memref<8x8xf32>
  %r = vector.mask %all { vector.reduction <add>, %a : vector<4xf32> into f32 } : vector<4xi1> -> f32
  "x.use"(%r) : (f32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: vector<4xf32>, %arg2: memref<8x8xf32>) {
// CHECK-NEXT:    %0 = vector.load %arg2[%arg0, %arg0] {alignment = 8 : i64} : memref<8x8xf32>, vector<4xf32>
// CHECK-NEXT:    vector.transfer_write %0, %arg2[%arg0, %arg0] : vector<4xf32>, memref<8x8xf32>
// CHECK-NEXT:    %1 = vector.reduction <add>, %0 : vector<4xf32> into f32
// CHECK-NEXT:    "x.use"(%1) : (f32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %c = arith.constant 9 : index
  %r = vector.create_mask %c : vector<[4]xi1>
  "x.use"(%r) : (vector<[4]xi1>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %c9 = arith.constant 9 : index
// CHECK-NEXT:    %0 = vector.create_mask %c9 : vector<[4]xi1>
// CHECK-NEXT:    "x.use"(%0) : (vector<[4]xi1>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
