// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%n: index) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  scf.parallel (%i, %j) = (%0, %0) to (%1, %n) step (%1, %1) {
    "x.use"(%i, %j) : (index, index) -> ()
  } {mapping = [#x.a, #x.b]}
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %c1 = arith.constant 1 : index
// CHECK-NEXT:    scf.parallel (%arg1, %arg2) = (%c0, %c0) to (%c1, %arg0) step (%c1, %c1) {
// CHECK-NEXT:      "x.use"(%arg1, %arg2) : (index, index) -> ()
// CHECK-NEXT:      scf.reduce 
// CHECK-NEXT:    } {mapping = [#x.a, #x.b]}
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  scf.parallel (%i) = (%0) to (%n) step (%1) {
    scf.parallel (%j) = (%0) to (%n) step (%1) { "x.use"(%i, %j) : (index, index) -> () } {mapping = [#x.a]}
  } {mapping = [#x.a]}
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %c1 = arith.constant 1 : index
// CHECK-NEXT:    scf.parallel (%arg1) = (%c0) to (%arg0) step (%c1) {
// CHECK-NEXT:      scf.parallel (%arg2) = (%c0) to (%arg0) step (%c1) {
// CHECK-NEXT:        "x.use"(%arg1, %arg2) : (index, index) -> ()
// CHECK-NEXT:        scf.reduce 
// CHECK-NEXT:      } {mapping = [#x.a]}
// CHECK-NEXT:      scf.reduce 
// CHECK-NEXT:    } {mapping = [#x.a]}
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
