// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%f: f32) {
  %h = arith.truncf %f fastmath<contract> : f32 to f16
  %r = arith.extf %h fastmath<contract> : f16 to f32
  "x.use"(%r) : (f32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: f32) {
// CHECK-NEXT:    "x.use"(%arg0) : (f32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%f: f32) {
  %h = arith.truncf %f  : f32 to f16
  %r = arith.extf %h fastmath<contract> : f16 to f32
  "x.use"(%r) : (f32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: f32) {
// CHECK-NEXT:    %0 = arith.truncf %arg0 : f32 to f16
// CHECK-NEXT:    %1 = arith.extf %0 fastmath<contract> : f16 to f32
// CHECK-NEXT:    "x.use"(%1) : (f32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%f: f32) {
  %h = arith.truncf %f fastmath<contract> : f32 to f16
  %r = arith.extf %h  : f16 to f32
  "x.use"(%r) : (f32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: f32) {
// CHECK-NEXT:    %0 = arith.truncf %arg0 fastmath<contract> : f32 to f16
// CHECK-NEXT:    %1 = arith.extf %0 : f16 to f32
// CHECK-NEXT:    "x.use"(%1) : (f32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %a = arith.constant 2049.0 : f32
  %r = arith.truncf %a upward : f32 to f16
  "x.use"(%r) : (f16) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant 2.050000e+03 : f16
// CHECK-NEXT:    "x.use"(%cst) : (f16) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %a = arith.constant 2049.0 : f32
  %r = arith.truncf %a  : f32 to f16
  "x.use"(%r) : (f16) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant 2.049000e+03 : f32
// CHECK-NEXT:    %0 = arith.truncf %cst : f32 to f16
// CHECK-NEXT:    "x.use"(%0) : (f16) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%f: f32) {
  %a = arith.constant 0.0 : f32
  %r = arith.mulf %f, %a fastmath<nnan,nsz> : f32
  "x.use"(%r) : (f32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: f32) {
// CHECK-NEXT:    %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    "x.use"(%cst) : (f32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%f: f32) {
  %a = arith.constant 0.0 : f32
  %r = arith.mulf %f, %a fastmath<nnan> : f32
  "x.use"(%r) : (f32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: f32) {
// CHECK-NEXT:    %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %0 = arith.mulf %arg0, %cst fastmath<nnan> : f32
// CHECK-NEXT:    "x.use"(%0) : (f32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%f: f32) {
  %a = arith.constant 0.0 : f32
  %r = arith.mulf %f, %a fastmath<nsz> : f32
  "x.use"(%r) : (f32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: f32) {
// CHECK-NEXT:    %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %0 = arith.mulf %arg0, %cst fastmath<nsz> : f32
// CHECK-NEXT:    "x.use"(%0) : (f32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
