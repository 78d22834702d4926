// RUN: ods-opt %s --inline \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --inline --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func private @sum(%v: vector<4xf32>, %k: vector<4xi1>) -> f32 {
  %0 = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %0 : f32
}
func.func @f(%v: vector<4xf32>, %k: vector<4xi1>) -> f32 {
  %0 = call @sum(%v, %k) : (vector<4xf32>, vector<4xi1>) -> f32
  return %0 : f32
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<4xf32>, %arg1: vector<4xi1>) -> f32 {
// CHECK-NEXT:    %0 = vector.mask %arg1 { vector.reduction <add>, %arg0 : vector<4xf32> into f32 } : vector<4xi1> -> f32
// CHECK-NEXT:    return %0 : f32
// CHECK-NEXT:  }
// CHECK-NEXT:}
