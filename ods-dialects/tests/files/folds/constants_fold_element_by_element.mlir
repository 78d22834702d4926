// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f() {
  %a = arith.constant dense<[1, 127]> : vector<2xi8>
  %b = arith.constant dense<1> : vector<2xi8>
  %r = arith.addi %a, %b : vector<2xi8>
  "x.use"(%r) : (vector<2xi8>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant dense<[2, -128]> : vector<2xi8>
// CHECK-NEXT:    "x.use"(%cst) : (vector<2xi8>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %a = arith.constant dense<[1, 2]> : tensor<2xi8>
  %b = arith.constant dense<2> : tensor<2xi8>
  %r = arith.cmpi slt, %a, %b : tensor<2xi8>
  "x.use"(%r) : (tensor<2xi1>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant dense<[true, false]> : tensor<2xi1>
// CHECK-NEXT:    "x.use"(%cst) : (tensor<2xi1>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
