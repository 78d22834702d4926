// RUN: ods-opt %s --canonicalize --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --split-input-file > /dev/null

memref.global constant @g : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
func.func @e() { return }
func.func @f() -> i32 {
  %g = memref.get_global @g : memref<2x3xi32>
  %r = affine.load %g[1, 1] : memref<2x3xi32>
  return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  memref.global constant @g : memref<2x3xi32> = dense<{{\[\[}}1, 2, 3], [4, 5, 6]]>
// CHECK-NEXT:  func.func @e() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @f() -> i32 {
// CHECK-NEXT:    %c5_i32 = arith.constant 5 : i32
// CHECK-NEXT:    return %c5_i32 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

memref.global constant @g : memref<2x3xi32> = dense<7>
func.func @e() { return }
func.func @f(%n: index) -> i32 {
  %g = memref.get_global @g : memref<2x3xi32>
  %r = affine.load %g[%n, 0] : memref<2x3xi32>
  return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  memref.global constant @g : memref<2x3xi32> = dense<7>
// CHECK-NEXT:  func.func @e() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @f(%arg0: index) -> i32 {
// CHECK-NEXT:    %c7_i32 = arith.constant 7 : i32
// CHECK-NEXT:    return %c7_i32 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

memref.global constant @g : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
func.func @e() { return }
func.func @f(%n: index) -> i32 {
  %g = memref.get_global @g : memref<2x3xi32>
  %r = affine.load %g[%n, 0] : memref<2x3xi32>
  return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  memref.global constant @g : memref<2x3xi32> = dense<{{\[\[}}1, 2, 3], [4, 5, 6]]>
// CHECK-NEXT:  func.func @e() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @f(%arg0: index) -> i32 {
// CHECK-NEXT:    %0 = memref.get_global @g : memref<2x3xi32>
// CHECK-NEXT:    %1 = affine.load %0[symbol(%arg0), 0] : memref<2x3xi32>
// CHECK-NEXT:    return %1 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

memref.global constant @g : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
func.func @e() { return }
func.func @f() -> i32 {
  %g = memref.get_global @g : memref<2x3xi32>
  %r = affine.load %g[0, 3] : memref<2x3xi32>
  return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  memref.global constant @g : memref<2x3xi32> = dense<{{\[\[}}1, 2, 3], [4, 5, 6]]>
// CHECK-NEXT:  func.func @e() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @f() -> i32 {
// CHECK-NEXT:    %0 = memref.get_global @g : memref<2x3xi32>
// CHECK-NEXT:    %1 = affine.load %0[0, 3] : memref<2x3xi32>
// CHECK-NEXT:    return %1 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

memref.global constant @g : memref<2x3xi32> = uninitialized
func.func @e() { return }
func.func @f() -> i32 {
  %g = memref.get_global @g : memref<2x3xi32>
  %r = affine.load %g[0, 0] : memref<2x3xi32>
  return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  memref.global constant @g : memref<2x3xi32> = uninitialized
// CHECK-NEXT:  func.func @e() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @f() -> i32 {
// CHECK-NEXT:    %0 = memref.get_global @g : memref<2x3xi32>
// CHECK-NEXT:    %1 = affine.load %0[0, 0] : memref<2x3xi32>
// CHECK-NEXT:    return %1 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

memref.global constant @g : memref<2x3xui8> = dense<[[1, 2, 3], [4, 5, 6]]>
func.func @e() { return }
func.func @f() -> ui8 {
  %g = memref.get_global @g : memref<2x3xui8>
  %r = affine.load %g[0, 0] : memref<2x3xui8>
  return %r : ui8
}

//      CHECK:module {
// CHECK-NEXT:  memref.global constant @g : memref<2x3xui8> = dense<{{\[\[}}1, 2, 3], [4, 5, 6]]>
// CHECK-NEXT:  func.func @e() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @f() -> ui8 {
// CHECK-NEXT:    %0 = memref.get_global @g : memref<2x3xui8>
// CHECK-NEXT:    %1 = affine.load %0[0, 0] : memref<2x3xui8>
// CHECK-NEXT:    return %1 : ui8
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

memref.global  @g : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
func.func @e() { return }
func.func @f() -> i32 {
  %g = memref.get_global @g : memref<2x3xi32>
  %r = affine.load %g[0, 0] : memref<2x3xi32>
  return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  memref.global @g : memref<2x3xi32> = dense<{{\[\[}}1, 2, 3], [4, 5, 6]]>
// CHECK-NEXT:  func.func @e() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @f() -> i32 {
// CHECK-NEXT:    %0 = memref.get_global @g : memref<2x3xi32>
// CHECK-NEXT:    %1 = affine.load %0[0, 0] : memref<2x3xi32>
// CHECK-NEXT:    return %1 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}
