// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f() {
  %i = "x.get"() : () -> i25
  %w = arith.sitofp %i : i25 to f32
  %r = arith.truncf %w : f32 to bf16
  "x.use"(%r) : (bf16) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %0 = "x.get"() : () -> i25
// CHECK-NEXT:    %1 = arith.sitofp %0 : i25 to bf16
// CHECK-NEXT:    "x.use"(%1) : (bf16) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %i = "x.get"() : () -> i24
  %w = arith.uitofp %i : i24 to f32
  %r = arith.truncf %w : f32 to bf16
  "x.use"(%r) : (bf16) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %0 = "x.get"() : () -> i24
// CHECK-NEXT:    %1 = arith.uitofp %0 : i24 to bf16
// CHECK-NEXT:    "x.use"(%1) : (bf16) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %i = "x.get"() : () -> i26
  %w = arith.sitofp %i : i26 to f32
  %r = arith.truncf %w : f32 to bf16
  "x.use"(%r) : (bf16) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %0 = "x.get"() : () -> i26
// CHECK-NEXT:    %1 = arith.sitofp %0 : i26 to f32
// CHECK-NEXT:    %2 = arith.truncf %1 : f32 to bf16
// CHECK-NEXT:    "x.use"(%2) : (bf16) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %i = "x.get"() : () -> i25
  %w = arith.uitofp %i : i25 to f32
  %r = arith.truncf %w : f32 to bf16
  "x.use"(%r) : (bf16) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %0 = "x.get"() : () -> i25
// CHECK-NEXT:    %1 = arith.uitofp %0 : i25 to f32
// CHECK-NEXT:    %2 = arith.truncf %1 : f32 to bf16
// CHECK-NEXT:    "x.use"(%2) : (bf16) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
