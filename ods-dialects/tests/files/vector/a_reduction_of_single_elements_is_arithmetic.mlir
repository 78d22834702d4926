// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f() {
  %a, %b = "x.make"() : () -> (vector<4xf32>, vector<4xf32>)
  %r = vector.multi_reduction <add>, %a, %b [] : vector<4xf32> to vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %0:2 = "x.make"() : () -> (vector<4xf32>, vector<4xf32>)
// CHECK-NEXT:    %1 = arith.addf %0#1, %0#0 : vector<4xf32>
// CHECK-NEXT:    "x.use"(%1) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %a, %b = "x.make"() : () -> (vector<4x1xi8>, vector<4xi8>)
  %r = vector.multi_reduction <mul>, %a, %b [1] : vector<4x1xi8> to vector<4xi8>
  "x.use"(%r) : (vector<4xi8>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %0:2 = "x.make"() : () -> (vector<4x1xi8>, vector<4xi8>)
// CHECK-NEXT:    %1 = vector.shape_cast %0#0 : vector<4x1xi8> to vector<4xi8>
// CHECK-NEXT:    %2 = arith.muli %0#1, %1 : vector<4xi8>
// CHECK-NEXT:    "x.use"(%2) : (vector<4xi8>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %a, %b = "x.make"() : () -> (vector<1x1xf32>, f32)
  %r = vector.multi_reduction <maxnumf>, %a, %b [0, 1] : vector<1x1xf32> to f32
  "x.use"(%r) : (f32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %0:2 = "x.make"() : () -> (vector<1x1xf32>, f32)
// CHECK-NEXT:    %1 = vector.extract %0#0[0, 0] : f32 from vector<1x1xf32>
// CHECK-NEXT:    %2 = arith.maxnumf %0#1, %1 : f32
// CHECK-NEXT:    "x.use"(%2) : (f32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %a, %b = "x.make"() : () -> (vector<4x2xf32>, vector<4xf32>)
  %r = vector.multi_reduction <add>, %a, %b [1] : vector<4x2xf32> to vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %0:2 = "x.make"() : () -> (vector<4x2xf32>, vector<4xf32>)
// CHECK-NEXT:    %1 = vector.multi_reduction <add>, %0#0, %0#1 [1] : vector<4x2xf32> to vector<4xf32>
// CHECK-NEXT:    "x.use"(%1) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %a, %b = "x.make"() : () -> (vector<4x[1]xf32>, vector<4xf32>)
  %r = vector.multi_reduction <add>, %a, %b [1] : vector<4x[1]xf32> to vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %0:2 = "x.make"() : () -> (vector<4x[1]xf32>, vector<4xf32>)
// CHECK-NEXT:    %1 = vector.multi_reduction <add>, %0#0, %0#1 [1] : vector<4x[1]xf32> to vector<4xf32>
// CHECK-NEXT:    "x.use"(%1) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %a, %b = "x.make"() : () -> (vector<1xui8>, ui8)
  %r = vector.multi_reduction <add>, %a, %b [0] : vector<1xui8> to ui8
  "x.use"(%r) : (ui8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %0:2 = "x.make"() : () -> (vector<1xui8>, ui8)
// CHECK-NEXT:    %1 = vector.multi_reduction <add>, %0#0, %0#1 [0] : vector<1xui8> to ui8
// CHECK-NEXT:    "x.use"(%1) : (ui8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %a, %b = "x.make"() : () -> (vector<1xf32>, f32)
  %r = vector.multi_reduction <xor>, %a, %b [0] : vector<1xf32> to f32
  "x.use"(%r) : (f32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %0:2 = "x.make"() : () -> (vector<1xf32>, f32)
// CHECK-NEXT:    %1 = vector.multi_reduction <xor>, %0#0, %0#1 [0] : vector<1xf32> to f32
// CHECK-NEXT:    "x.use"(%1) : (f32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: vector<4xf32>, %k: vector<4xi1>) {
  %r = vector.mask %k { vector.multi_reduction <add>, %v, %v [] : vector<4xf32> to vector<4xf32> }
    : vector<4xi1> -> vector<4xf32>
  "x.use"(%r) : (vector<4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<4xf32>, %arg1: vector<4xi1>) {
// CHECK-NEXT:    %0 = vector.mask %arg1 { vector.multi_reduction <add>, %arg0, %arg0 [] : vector<4xf32> to vector<4xf32> } : vector<4xi1> -> vector<4xf32>
// CHECK-NEXT:    "x.use"(%0) : (vector<4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
