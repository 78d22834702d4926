// RUN: ods-opt %s --cse --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --cse --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%m: memref<4x4xf32>) {
  linalg.map outs(%m : memref<4x4xf32>) (%a: f32) {
    %outer = linalg.index 0 : index
    %again = linalg.index 0 : index
    linalg.map outs(%m : memref<4x4xf32>) (%b: f32) {
      %inner = linalg.index 0 : index
      "demo.use"(%outer, %again, %inner) : (index, index, index) -> ()
      linalg.yield %b : f32
    }
    linalg.yield %a : f32
  }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: memref<4x4xf32>) {
// CHECK-NEXT:    linalg.map outs(%arg0 : memref<4x4xf32>)
// CHECK-NEXT:      (%init: f32) {
// CHECK-NEXT:        %0 = linalg.index 0 : index
// CHECK-NEXT:        linalg.map outs(%arg0 : memref<4x4xf32>)
// CHECK-NEXT:          (%init_0: f32) {
// CHECK-NEXT:            %1 = linalg.index 0 : index
// CHECK-NEXT:            "demo.use"(%0, %0, %1) : (index, index, index) -> ()
// CHECK-NEXT:            linalg.yield %init_0 : f32
// CHECK-NEXT:          }
// CHECK-NEXT:        linalg.yield %init : f32
// CHECK-NEXT:      }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
