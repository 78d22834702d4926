// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%n: index, %t: tensor<4xi8>, %u: tensor<1xi8>) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  %r = scf.forall (%i, %j) in (%1, 1) shared_outs(%s = %t) -> tensor<4xi8> {
    "x.use"(%s) : (tensor<4xi8>) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %s[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
      tensor.parallel_insert_slice %u into %s[2] [1] [1] : tensor<1xi8> into tensor<4xi8>
    }
  }
  scf.forall (%i, %j) = (%n, 0) to (%n, 4) step (1, 1) { "x.use"() : () -> () }
  scf.forall (%i, %j) in (%1, %4) { "x.use"(%i, %j) : (index, index) -> () } {mapping = [#x.a, #x.b]}
  "x.use"(%r) : (tensor<4xi8>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: tensor<4xi8>, %arg2: tensor<1xi8>) {
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    "x.use"(%arg1) : (tensor<4xi8>) -> ()
// CHECK-NEXT:    %inserted_slice = tensor.insert_slice %arg2 into %arg1[%c0] [1] [1] : tensor<1xi8> into tensor<4xi8>
// CHECK-NEXT:    %inserted_slice_0 = tensor.insert_slice %arg2 into %inserted_slice[2] [1] [1] : tensor<1xi8> into tensor<4xi8>
// CHECK-NEXT:    scf.forall (%arg3, %arg4) in (1, 4) {
// CHECK-NEXT:      "x.use"(%c0, %arg4) : (index, index) -> ()
// CHECK-NEXT:    } {mapping = [#x.a, #x.b]}
// CHECK-NEXT:    "x.use"(%inserted_slice_0) : (tensor<4xi8>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
