// RUN: ods-opt %s --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f() {
  "x.y"() ({ ^entry(%a: index): affine.for %i = 0 to %a {} "x.z"() : () -> () }) : () -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    "x.y"() ({
// CHECK-NEXT:    ^bb0(%arg0: index):
// CHECK-NEXT:      affine.for %arg1 = 0 to %arg0 {
// CHECK-NEXT:      }
// CHECK-NEXT:      "x.z"() : () -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  affine.for %i = 0 to 2 {
    %a = "x.y"() : () -> index
    affine.for %j = 0 to %a {}
  }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    affine.for %arg0 = 0 to 2 {
// CHECK-NEXT:      %0 = "x.y"() : () -> index
// CHECK-NEXT:      affine.for %arg1 = 0 to %0 {
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
