// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%n: index, %t: tensor<4xi8>, %u: tensor<1xi8>) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  %v = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %r:4 = scf.forall (%i, %j) in (1, %n) shared_outs(%a = %v, %b = %v, %c = %t, %d = %t)
  -> (tensor<?xi8>, tensor<?xi8>, tensor<4xi8>, tensor<4xi8>) {
    "x.use"(%a, %c) : (tensor<?xi8>, tensor<4xi8>) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %a[%j] [1] [1] : tensor<1xi8> into tensor<?xi8>
      tensor.parallel_insert_slice %u into %b[9] [1] [1] : tensor<1xi8> into tensor<?xi8>
      tensor.parallel_insert_slice %u into %d[%j] [1] [1] : tensor<1xi8> into tensor<4xi8>
    }
  }
  %size = tensor.dim %r#1, %0 : tensor<?xi8>
  "x.use"(%r#0, %r#1, %r#2, %size) : (tensor<?xi8>, tensor<?xi8>, tensor<4xi8>, index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: tensor<4xi8>, %arg2: tensor<1xi8>) {
// CHECK-NEXT:    %c4 = arith.constant 4 : index
// CHECK-NEXT:    %cast = tensor.cast %arg1 : tensor<4xi8> to tensor<?xi8>
// CHECK-NEXT:    %0:2 = scf.forall (%arg3) in (%arg0) shared_outs(%arg4 = %arg1, %arg5 = %cast) -> (tensor<4xi8>, tensor<?xi8>) {
// CHECK-NEXT:      %cast_1 = tensor.cast %arg4 : tensor<4xi8> to tensor<?xi8>
// CHECK-NEXT:      "x.use"(%cast_1, %arg1) : (tensor<?xi8>, tensor<4xi8>) -> ()
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %arg2 into %arg4[%arg3] [1] [1] : tensor<1xi8> into tensor<4xi8>
// CHECK-NEXT:        tensor.parallel_insert_slice %arg2 into %arg5[9] [1] [1] : tensor<1xi8> into tensor<?xi8>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    %cast_0 = tensor.cast %0#0 : tensor<4xi8> to tensor<?xi8>
// CHECK-NEXT:    "x.use"(%cast_0, %0#1, %arg1, %c4) : (tensor<?xi8>, tensor<?xi8>, tensor<4xi8>, index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
