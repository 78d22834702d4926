// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f() {
  affine.for %i = 0 to 8 {
    %r = affine.min affine_map<(d0)[s0] -> (d0, s0)>(%i)[%i]
    "x.use"(%r) : (index) -> ()
  }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    affine.for %arg0 = 0 to 8 {
// CHECK-NEXT:      "x.use"(%arg0) : (index) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
