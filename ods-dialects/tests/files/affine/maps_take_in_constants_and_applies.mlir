// RUN: ods-opt %s --canonicalize \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func @f(%n: index, %k: index, %x: f32, %m: memref<?xf32>) {
  %c2 = arith.constant 2 : index
  affine.for %i = %c2 to %n {
    %a = affine.apply affine_map<(d0, d1) -> (d0 * 2 + d1)>(%i, %c2)
    %b = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%a, %k)
    affine.if affine_set<(d0) : (d0 >= 0)>(%a) {
      affine.parallel (%j) = (%c2) to (%a) { affine.store %x, %m[%b + %j] : memref<?xf32> }
    } else {
    }
  }
  return
}

//      CHECK:#set = affine_set<(d0) : (d0 * 2 + 2 >= 0)>
// CHECK-NEXT:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: index, %arg2: f32, %arg3: memref<?xf32>) {
// CHECK-NEXT:    affine.for %arg4 = 2 to %arg0 {
// CHECK-NEXT:      affine.if #set(%arg4) {
// CHECK-NEXT:        affine.parallel (%arg5) = (2) to (%arg4 * 2 + 2) {
// CHECK-NEXT:          affine.store %arg2, %arg3[%arg4 * 2 + symbol(%arg1) + %arg5 + 2] : memref<?xf32>
// CHECK-NEXT:        }
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
