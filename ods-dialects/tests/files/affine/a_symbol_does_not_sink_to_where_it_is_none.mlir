// RUN: ods-opt %s --control-flow-sink \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --control-flow-sink --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  %0 = arith.fptosi %x : f32 to i32
  %1 = arith.index_cast %0 : i32 to index
  affine.if affine_set<(d0) : (d0 >= 0)>(%n) { affine.store %x, %m[%1] : memref<?xf32> }
  return
}

//      CHECK:#set = affine_set<(d0) : (d0 >= 0)>
// CHECK-NEXT:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: f32, %arg2: memref<?xf32>) {
// CHECK-NEXT:    %0 = arith.fptosi %arg1 : f32 to i32
// CHECK-NEXT:    %1 = arith.index_cast %0 : i32 to index
// CHECK-NEXT:    affine.if #set(%arg0) {
// CHECK-NEXT:      affine.store %arg1, %arg2[%1] : memref<?xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
