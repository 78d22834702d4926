// RUN: ods-opt %s --canonicalize \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func @f(%x: tensor<?xi8>) -> tensor<?xi8> {
  %zero = arith.constant dense<0> : tensor<4xi8>
  %r = "arith.muli"(%x, %zero) : (tensor<?xi8>, tensor<4xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<?xi8>) -> tensor<?xi8> {
// CHECK-NEXT:    %cst = arith.constant dense<0> : tensor<4xi8>
// CHECK-NEXT:    %0 = "arith.muli"(%arg0, %cst) <{overflowFlags = #arith.overflow<none>}> : (tensor<?xi8>, tensor<4xi8>) -> tensor<?xi8>
// CHECK-NEXT:    return %0 : tensor<?xi8>
// CHECK-NEXT:  }
// CHECK-NEXT:}
