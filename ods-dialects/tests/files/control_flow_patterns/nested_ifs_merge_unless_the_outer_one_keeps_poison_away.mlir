// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%p: i1, %x: i8, %y: i8) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  %s = arith.muli %x, %y : i8
  %c = arith.cmpi eq, %s, %x : i8 scf.if %p { scf.if %c { "x.use"() : () -> () } }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i1, %arg1: i8, %arg2: i8) {
// CHECK-NEXT:    %0 = arith.muli %arg1, %arg2 : i8
// CHECK-NEXT:    %1 = arith.cmpi eq, %0, %arg1 : i8
// CHECK-NEXT:    %2 = arith.andi %arg0, %1 : i1
// CHECK-NEXT:    scf.if %2 {
// CHECK-NEXT:      "x.use"() : () -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%p: i1, %x: i8, %y: i8) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  %s = arith.shli %x, %y : i8
  %c = arith.cmpi eq, %s, %x : i8 scf.if %p { scf.if %c { "x.use"() : () -> () } }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i1, %arg1: i8, %arg2: i8) {
// CHECK-NEXT:    %0 = arith.shli %arg1, %arg2 : i8
// CHECK-NEXT:    %1 = arith.cmpi eq, %0, %arg1 : i8
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      scf.if %1 {
// CHECK-NEXT:        "x.use"() : () -> ()
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
