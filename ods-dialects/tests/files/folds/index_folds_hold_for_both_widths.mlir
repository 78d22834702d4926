// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f() {
  %a = index.constant 9
  %b = index.constant 2
  %r = index.divu %a, %b
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %idx4 = index.constant 4
// CHECK-NEXT:    "x.use"(%idx4) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %a = index.constant 4294967296
  %b = index.constant 2
  %r = index.divu %a, %b
  "x.use"(%r) : (index) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %idx4294967296 = index.constant 4294967296
// CHECK-NEXT:    %idx2 = index.constant 2
// CHECK-NEXT:    %0 = index.divu %idx4294967296, %idx2
// CHECK-NEXT:    "x.use"(%0) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
