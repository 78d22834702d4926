// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%i: index, %v: vector<4xf32>, %w: vector<2x4xf32>) {
  %c = arith.constant 1 : index
  %a = vector.insert %v, %w[0] : vector<4xf32> into vector<2x4xf32>
  %b = vector.extract %a[%c] : vector<4xf32> from vector<2x4xf32>
  %r = vector.extract %b[%i] : f32 from vector<4xf32>
  "x.use"(%r) : (f32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: vector<4xf32>, %arg2: vector<2x4xf32>) {
// CHECK-NEXT:    %0 = vector.extract %arg2[1, %arg0] : f32 from vector<2x4xf32>
// CHECK-NEXT:    "x.use"(%0) : (f32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
