// RUN: ods-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file | FileCheck %s --match-full-lines --strict-whitespace

func.func @f() {
  %0 = ub.poison : tuple<vector<2x!far.t>, memref<2x!far.t>, complex<!far.t>, memref<*xf32, #far.space>>
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %0 = ub.poison : tuple<vector<2x!far.t>, memref<2x!far.t>, complex<!far.t>, memref<*xf32, #far.space>>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%i: index) {
  %0 = memref.alloc()[%i] : memref<4xf32, #far.layout>
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    %alloc = memref.alloc()[%arg0] : memref<4xf32, #far.layout>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%m: memref<4xf32>) {
  %0 = memref.subview %m[1][2][1] : memref<4xf32> to memref<2xf32, #far.layout>
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: memref<4xf32>) {
// CHECK-NEXT:    %subview = memref.subview %arg0[1] [2] [1] : memref<4xf32> to memref<2xf32, #far.layout>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%l: memref<4xf32, #far.layout, 1>) {
  %0 = memref.cast %l : memref<4xf32, #far.layout, 1> to memref<4xf32, 1>
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: memref<4xf32, #far.layout, 1>) {
// CHECK-NEXT:    %cast = memref.cast %arg0 : memref<4xf32, #far.layout, 1> to memref<4xf32, 1>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%l: memref<4xf32, #far.layout, 1>) {
  %0 = memref.transpose %l (d0) -> (d0) : memref<4xf32, #far.layout, 1> to memref<4xf32, 1>
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: memref<4xf32, #far.layout, 1>) {
// CHECK-NEXT:    %transpose = memref.transpose %arg0 (d0) -> (d0) : memref<4xf32, #far.layout, 1> to memref<4xf32, 1>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%l: memref<4xf32, #far.layout, 1>) {
  %0 = memref.expand_shape %l [[0, 1]] output_shape [2, 2]
    : memref<4xf32, #far.layout, 1> into memref<2x2xf32, 1>
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: memref<4xf32, #far.layout, 1>) {
// CHECK-NEXT:    %expand_shape = memref.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [2, 2] : memref<4xf32, #far.layout, 1> into memref<2x2xf32, 1>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %0 = arith.constant #far.elements<1> : tensor<2xi8>
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant #far.elements<1> : tensor<2xi8>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  scf.forall (%a) in (4) {} {mapping = [#far.thread<x>, #far.mask<3>]}
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    scf.forall (%arg0) in (4) {
// CHECK-NEXT:    } {mapping = [#far.thread<x>, #far.mask<3>]}
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%t: tensor<4xf32>) {
  "far.combine"() ({
    tensor.parallel_insert_slice %t into %t[0][4][1]
      : tensor<4xf32> into tensor<4xf32>
  }) : () -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4xf32>) {
// CHECK-NEXT:    "far.combine"() ({
// CHECK-NEXT:      tensor.parallel_insert_slice %arg0 into %arg0[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^bb0(%x: f32):
    %y = "far.add"(%x) : (f32) -> f32
    memref.atomic_yield %y : f32
  }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: memref<4xf32>, %arg1: index) {
// CHECK-NEXT:    %0 = memref.generic_atomic_rmw %arg0[%arg1] : memref<4xf32> {
// CHECK-NEXT:    ^bb0(%arg2: f32):
// CHECK-NEXT:      %1 = "far.add"(%arg2) : (f32) -> f32
// CHECK-NEXT:      memref.atomic_yield %1 : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{'memref.subview' op has a slice of shape [3], which is not its sizes [2] with or without their ones}}
  %0 = memref.subview %m[1][2][1] : memref<4xf32> to memref<3xf32, #far.layout>
  return
}

// -----

func.func @f(%l: memref<4xf32, #far.layout, 1>) {
  // expected-error @+1 {{'memref.cast' op must keep the memory space}}
  %0 = memref.cast %l : memref<4xf32, #far.layout, 1> to memref<4xf32, 2>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'scf.forall' op must have a device mapping for each of its 2 dimensions, and at most one mask}}
  scf.forall (%a, %b) in (4, 4) {} {mapping = [#far.thread<x>]}
  return
}
