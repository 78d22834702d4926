// RUN: ods-opt %s --canonicalize \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func @f(%i: index, %x: f32, %v: vector<4xf32>, %k: vector<4xi1>, %m: memref<8x8xf32>, %t: tensor<8x8xf32>) {
  %a = vector.transfer_write %v, %t[%i, %i] : vector<4xf32>, tensor<8x8xf32>
  %b = vector.transfer_read %m[%i, %i], %x : memref<8x8xf32>, vector<4xf32>
  vector.mask %k { vector.transfer_write %v, %m[%i, %i] : vector<4xf32>, memref<8x8xf32> } : vector<4xi1>
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: f32, %arg2: vector<4xf32>, %arg3: vector<4xi1>, %arg4: memref<8x8xf32>, %arg5: tensor<8x8xf32>) {
// CHECK-NEXT:    vector.mask %arg3 { vector.transfer_write %arg2, %arg4[%arg0, %arg0] : vector<4xf32>, memref<8x8xf32> } : vector<4xi1>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
