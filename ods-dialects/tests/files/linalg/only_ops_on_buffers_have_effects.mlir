// RUN: ods-opt %s --cse \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --cse --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func @f(%t: tensor<4x4xf32>, %m: memref<4x4xf32>, %v: tensor<4xf32>, %x: f32, %k: tensor<4xi1>, %d: f64, %i: i32, %p: tensor<2x2x2x2xf32>, %s: tensor<?x?x?x?xf32>) {
  %mapped = linalg.map { arith.addf } ins(%t, %t : tensor<4x4xf32>, tensor<4x4xf32>) outs(%t : tensor<4x4xf32>)
  %mapped_0 = linalg.map outs(%t : tensor<4x4xf32>)
  (%init: f32) {
    %7 = linalg.index 1 : index
    linalg.yield %x : f32
  }
  %reduced = linalg.reduce { arith.addf } ins(%t : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [1]  {note}
  %transposed = linalg.transpose ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) permutation = [1, 0]  {note}
  %broadcasted = linalg.broadcast ins(%v : tensor<4xf32>) outs(%t : tensor<4x4xf32>) dimensions = [0]  {note}
  %pack = linalg.pack %t padding_value(%x : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %p : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  %unpack = linalg.unpack %p inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %t : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  %0 = linalg.softmax dimension(1) ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.select ins(%k, %v, %v : tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  linalg.fill_rng_2d ins(%d, %d, %i : f64, f64, i32) outs(%m : memref<4x4xf32>)
  %2 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %6 = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>} ins(%s, %s : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%s : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4x4xf32>, %arg1: memref<4x4xf32>, %arg2: tensor<4xf32>, %arg3: f32, %arg4: tensor<4xi1>, %arg5: f64, %arg6: i32, %arg7: tensor<2x2x2x2xf32>, %arg8: tensor<?x?x?x?xf32>) {
// CHECK-NEXT:    linalg.fill_rng_2d ins(%arg5, %arg5, %arg6 : f64, f64, i32) outs(%arg1 : memref<4x4xf32>)
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
