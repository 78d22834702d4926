// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%x: i8) {
  %a = arith.extsi %x : i8 to i32
  %r = arith.trunci %a : i32 to i8
  "x.use"(%r) : (i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i8) {
// CHECK-NEXT:    "x.use"(%arg0) : (i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index) {
  %a = arith.index_cast %n : index to i8
  %r = arith.index_cast %a : i8 to index
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    %0 = arith.index_cast %arg0 : index to i8
// CHECK-NEXT:    %1 = arith.index_cast %0 : i8 to index
// CHECK-NEXT:    "x.use"(%1) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %a = arith.constant 300.0 : f32
  %r = arith.fptosi %a : f32 to i8
  "x.use"(%r) : (i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant 3.000000e+02 : f32
// CHECK-NEXT:    %0 = arith.fptosi %cst : f32 to i8
// CHECK-NEXT:    "x.use"(%0) : (i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %a = arith.constant -0.0 : f32
  %r = arith.bitcast %a : f32 to i32
  "x.use"(%r) : (i32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %c-2147483648_i32 = arith.constant -2147483648 : i32
// CHECK-NEXT:    "x.use"(%c-2147483648_i32) : (i32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
