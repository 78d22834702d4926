// RUN: ods-opt %s --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%v: vector<4xf32>) {
  %0 = vector.outerproduct %v, %v {kind = #vector.kind<mul>} : vector<4xf32>, vector<4xf32>
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<4xf32>) {
// CHECK-NEXT:    %0 = vector.outerproduct %arg0, %arg0 {kind = #vector.kind<mul>} : vector<4xf32>, vector<4xf32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%x: f32, %v: vector<4xf32>, %k: vector<4xi1>) {
  %0:2 = vector.mask %k { vector.yield %v, %x : vector<4xf32>, f32 } : vector<4xi1> -> (vector<4xf32>, f32)
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: f32, %arg1: vector<4xf32>, %arg2: vector<4xi1>) {
// CHECK-NEXT:    %0:2 = vector.mask %arg2 { vector.yield %arg1, %arg0 : vector<4xf32>, f32 } : vector<4xi1> -> (vector<4xf32>, f32)
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  "vector.print"() <{punctuation = #vector.punctuation<newline>}> : () -> ()
  %vscale = vector.vscale
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    "vector.print"() <{punctuation = #vector.punctuation<newline>}> : () -> ()
// CHECK-NEXT:    %vscale = vector.vscale
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%k: vector<4xi1>) {
  "vector.mask"(%k) ({
    "far.op"() : () -> ()
    vector.yield {note}
  }) : (vector<4xi1>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<4xi1>) {
// CHECK-NEXT:    "vector.mask"(%arg0) ({
// CHECK-NEXT:      "far.op"() : () -> ()
// CHECK-NEXT:      vector.yield {note}
// CHECK-NEXT:    }) : (vector<4xi1>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: vector<4xf32>, %k: vector<4xi1>) {
  %0 = vector.mask %k { "far.op"(%v) : (vector<4xf32>) -> f32 } : vector<4xi1> -> f32
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<4xf32>, %arg1: vector<4xi1>) {
// CHECK-NEXT:    %0 = vector.mask %arg1 { "far.op"(%arg0) : (vector<4xf32>) -> f32 } : vector<4xi1> -> f32
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  "vector.of_a_later_release"() : () -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    "vector.of_a_later_release"() : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
