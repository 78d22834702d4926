// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%n: index, %m: index) {
  "x.graph"() ({
    %true = arith.constant true
    %a = arith.xori %b, %true : i1
    %b = arith.xori %a, %true : i1
    %r = arith.select %a, %n, %m : index
    "x.use"(%r) : (index) -> ()
  }) : () -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: index) {
// CHECK-NEXT:    "x.graph"() ({
// CHECK-NEXT:      %true = arith.constant true
// CHECK-NEXT:      %0 = arith.xori %1, %true : i1
// CHECK-NEXT:      %1 = arith.xori %0, %true : i1
// CHECK-NEXT:      %2 = arith.select %0, %arg0, %arg1 : index
// CHECK-NEXT:      "x.use"(%2) : (index) -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  "x.graph"() ({
    %true = arith.constant true
    %a = arith.negf %b : f32
    %b = arith.negf %a : f32
    %r = arith.mulf %a, %b : f32
    "x.use"(%r) : (f32) -> ()
  }) : () -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    "x.graph"() ({
// CHECK-NEXT:      %0 = arith.negf %1 : f32
// CHECK-NEXT:      %1 = arith.negf %0 : f32
// CHECK-NEXT:      %2 = arith.mulf %0, %1 : f32
// CHECK-NEXT:      "x.use"(%2) : (f32) -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  "x.graph"() ({
    %true = arith.constant true
    %a = arith.negf %b : f32
    %b = arith.negf %a : f32
    %r = arith.divf %a, %b : f32
    "x.use"(%r) : (f32) -> ()
  }) : () -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    "x.graph"() ({
// CHECK-NEXT:      %0 = arith.negf %1 : f32
// CHECK-NEXT:      %1 = arith.negf %0 : f32
// CHECK-NEXT:      %2 = arith.divf %0, %1 : f32
// CHECK-NEXT:      "x.use"(%2) : (f32) -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index) {
  "x.graph"() ({
    %true = arith.constant true
    %a = tensor.cast %b : tensor<?xi8> to tensor<?xi8>
    %b = tensor.cast %a : tensor<?xi8> to tensor<?xi8>
    %r = tensor.dim %a, %n : tensor<?xi8>
    "x.use"(%r) : (index) -> ()
  }) : () -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    "x.graph"() ({
// CHECK-NEXT:      %cast = tensor.cast %cast : tensor<?xi8> to tensor<?xi8>
// CHECK-NEXT:      %dim = tensor.dim %cast, %arg0 : tensor<?xi8>
// CHECK-NEXT:      "x.use"(%dim) : (index) -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index) {
  "x.graph"() ({
    %true = arith.constant true
    %a = memref.cast %b : memref<?xi8> to memref<?xi8>
    %b = memref.cast %a : memref<?xi8> to memref<?xi8>
    %r = memref.load %a[%n] : memref<?xi8>
    "x.use"(%r) : (i8) -> ()
  }) : () -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    "x.graph"() ({
// CHECK-NEXT:      %cast = memref.cast %cast : memref<?xi8> to memref<?xi8>
// CHECK-NEXT:      %0 = memref.load %cast[%arg0] : memref<?xi8>
// CHECK-NEXT:      "x.use"(%0) : (i8) -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %u: tensor<1xi8>) {
  "x.graph"() ({
    %true = arith.constant true
    %a = scf.forall (%i) in (%n) shared_outs(%o = %b) -> tensor<?xi8> {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %u into %o[%i] [1] [1] : tensor<1xi8> into tensor<?xi8>
      }
    }
    %b = scf.forall (%i) in (%n) shared_outs(%o = %a) -> tensor<?xi8> {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %u into %o[%i] [1] [1] : tensor<1xi8> into tensor<?xi8>
      }
    }
    %r = tensor.dim %a, %n : tensor<?xi8>
    "x.use"(%r) : (index) -> ()
  }) : () -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: tensor<1xi8>) {
// CHECK-NEXT:    "x.graph"() ({
// CHECK-NEXT:      %0 = scf.forall (%arg2) in (%arg0) shared_outs(%arg3 = %1) -> (tensor<?xi8>) {
// CHECK-NEXT:        scf.forall.in_parallel {
// CHECK-NEXT:          tensor.parallel_insert_slice %arg1 into %arg3[%arg2] [1] [1] : tensor<1xi8> into tensor<?xi8>
// CHECK-NEXT:        }
// CHECK-NEXT:      }
// CHECK-NEXT:      %1 = scf.forall (%arg2) in (%arg0) shared_outs(%arg3 = %0) -> (tensor<?xi8>) {
// CHECK-NEXT:        scf.forall.in_parallel {
// CHECK-NEXT:          tensor.parallel_insert_slice %arg1 into %arg3[%arg2] [1] [1] : tensor<1xi8> into tensor<?xi8>
// CHECK-NEXT:        }
// CHECK-NEXT:      }
// CHECK-NEXT:      %dim = tensor.dim %0, %arg0 : tensor<?xi8>
// CHECK-NEXT:      "x.use"(%dim) : (index) -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index) {
  "x.graph"() ({
    %a = memref.cast %b : memref<?xi8, strided<[1]>> to memref<?xi8>
    %b = memref.cast %a : memref<?xi8> to memref<?xi8, strided<[1]>>
    %r = memref.load %a[%n] : memref<?xi8>
    "x.use"(%r) : (i8) -> ()
  }) : () -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    "x.graph"() ({
// CHECK-NEXT:      %cast = memref.cast %cast_0 : memref<?xi8, strided<[1]>> to memref<?xi8>
// CHECK-NEXT:      %cast_0 = memref.cast %cast : memref<?xi8> to memref<?xi8, strided<[1]>>
// CHECK-NEXT:      %0 = memref.load %cast[%arg0] : memref<?xi8>
// CHECK-NEXT:      "x.use"(%0) : (i8) -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
