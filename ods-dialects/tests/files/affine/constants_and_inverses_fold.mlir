// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f() {
  %c7 = arith.constant 7 : index
  %r = affine.apply affine_map<(d0) -> (-d0 floordiv 2)>(%c7)
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %c-4 = arith.constant -4 : index
// CHECK-NEXT:    "x.use"(%c-4) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %k: index) {
  %c7 = arith.constant 7 : index
  %r = affine.apply affine_map<(d0, d1) -> (d1)>(%n, %k)
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: index) {
// CHECK-NEXT:    "x.use"(%arg1) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %c7 = arith.constant 7 : index
  %r = affine.apply affine_map<()[s0] -> (1 floordiv (s0 - 7))>()[%c7]
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:#map = affine_map<() -> (1 floordiv 0)>
// CHECK-NEXT:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %0 = affine.apply #map()
// CHECK-NEXT:    "x.use"(%0) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %c7 = arith.constant 7 : index
  %r = affine.min affine_map<(d0) -> (d0, 5)>(%c7)
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %c5 = arith.constant 5 : index
// CHECK-NEXT:    "x.use"(%c5) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %c7 = arith.constant 7 : index
  %r = affine.max affine_map<(d0) -> (d0, 5)>(%c7)
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %c7 = arith.constant 7 : index
// CHECK-NEXT:    "x.use"(%c7) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index) {
  %c7 = arith.constant 7 : index
  %r = affine.max affine_map<(d0, d1) -> (d0, d1)>(%n, %n)
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    "x.use"(%arg0) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %c7 = arith.constant 7 : index %q, %r = affine.delinearize_index %c7 into (4) : index, index
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %c3 = arith.constant 3 : index
// CHECK-NEXT:    "x.use"(%c3) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %k: index) {
  %c7 = arith.constant 7 : index %q, %r = affine.delinearize_index %n into (%k, %c7) : index, index
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: index) {
// CHECK-NEXT:    %0:2 = affine.delinearize_index %arg0 into (%arg1, 7) : index, index
// CHECK-NEXT:    "x.use"(%0#1) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index) {
  %c7 = arith.constant 7 : index
  %r = affine.linearize_index [%c7, %c7] by (%n, 10) : index
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    %c77 = arith.constant 77 : index
// CHECK-NEXT:    "x.use"(%c77) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %k: index) {
  %c7 = arith.constant 7 : index
  %p:2 = affine.delinearize_index %n into (%k) : index, index
  %r = affine.linearize_index [%p#0, %p#1] by (9, %k) : index
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: index) {
// CHECK-NEXT:    "x.use"(%arg0) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %k: index) {
  %c7 = arith.constant 7 : index
  %l = affine.linearize_index disjoint [%n, %k] by (4) : index %q, %r = affine.delinearize_index %l into (4) : index, index
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: index) {
// CHECK-NEXT:    "x.use"(%arg1) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %k: index) {
  %c7 = arith.constant 7 : index
  %l = affine.linearize_index [%n, %k] by (4) : index %q, %r = affine.delinearize_index %l into (4) : index, index
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: index) {
// CHECK-NEXT:    %0 = affine.linearize_index [%arg0, %arg1] by (4) : index
// CHECK-NEXT:    %1:2 = affine.delinearize_index %0 into (4) : index, index
// CHECK-NEXT:    "x.use"(%1#1) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index) {
  %c7 = arith.constant 7 : index
  %r = affine.for %i = 7 to %c7 iter_args(%a = %n) -> index { affine.yield %i : index }
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    "x.use"(%arg0) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %k: index) {
  %c7 = arith.constant 7 : index
  %r = affine.for %i = 0 to %c7 iter_args(%a = %n) -> index { affine.yield %k : index }
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: index) {
// CHECK-NEXT:    "x.use"(%arg1) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %k: index) {
  %c7 = arith.constant 7 : index
  %r = affine.for %i = 0 to %n iter_args(%a = %n) -> index { affine.yield %k : index }
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: index) {
// CHECK-NEXT:    %0 = affine.for %arg2 = 0 to %arg0 iter_args(%arg3 = %arg0) -> (index) {
// CHECK-NEXT:      affine.yield %arg1 : index
// CHECK-NEXT:    }
// CHECK-NEXT:    "x.use"(%0) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %k: index) {
  %c7 = arith.constant 7 : index
  %r = affine.if affine_set<(d0) : (d0 == 0)>(%c7) -> index { affine.yield %n : index } else { affine.yield %k : index }
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: index) {
// CHECK-NEXT:    "x.use"(%arg1) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
