// RUN: ods-opt %s \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func @f(%arg0: tensor<?xi8>, %arg1: tensor<4xi8>) {
  %0 = "arith.andi"(%arg0, %arg1) : (tensor<?xi8>, tensor<4xi8>) -> tensor<?xi8>
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<?xi8>, %arg1: tensor<4xi8>) {
// CHECK-NEXT:    %0 = "arith.andi"(%arg0, %arg1) : (tensor<?xi8>, tensor<4xi8>) -> tensor<?xi8>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
