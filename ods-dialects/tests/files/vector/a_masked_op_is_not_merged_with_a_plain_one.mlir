// RUN: ods-opt %s --cse --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --cse --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%v: vector<4xf32>, %k: vector<4xi1>) {
  %0 = vector.reduction <add>, %v : vector<4xf32> into f32
  %1 = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %2 = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  "x.use"(%0, %1, %2) : (f32, f32, f32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<4xf32>, %arg1: vector<4xi1>) {
// CHECK-NEXT:    %0 = vector.reduction <add>, %arg0 : vector<4xf32> into f32
// CHECK-NEXT:    %1 = vector.mask %arg1 { vector.reduction <add>, %arg0 : vector<4xf32> into f32 } : vector<4xi1> -> f32
// CHECK-NEXT:    "x.use"(%0, %1, %1) : (f32, f32, f32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
