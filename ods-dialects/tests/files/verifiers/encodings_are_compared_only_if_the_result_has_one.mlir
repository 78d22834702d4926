// RUN: ods-opt %s --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --split-input-file --verify-diagnostics --mlir-print-debuginfo \
// RUN:   | ods-opt --split-input-file > /dev/null

func.func @f(%a: tensor<4xi32>, %b: tensor<4xi32, 1>) {
  %0 = "arith.addi"(%a, %b) : (tensor<4xi32>, tensor<4xi32, 1>) -> tensor<4xi32>
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4xi32>, %arg1: tensor<4xi32, 1 : i64>) {
// CHECK-NEXT:    %0 = "arith.addi"(%arg0, %arg1) <{overflowFlags = #arith.overflow<none>}> : (tensor<4xi32>, tensor<4xi32, 1 : i64>) -> tensor<4xi32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%a: tensor<4xi32, 1>, %b: tensor<4xi32>) {
  // expected-error @+1 {{'arith.addi' op must have operands and results of one type, but has 'tensor<4xi32>' and 'tensor<4xi32, 1 : i64>'}}
  %0 = "arith.addi"(%a, %b) : (tensor<4xi32, 1>, tensor<4xi32>) -> tensor<4xi32, 1>
  return
}
