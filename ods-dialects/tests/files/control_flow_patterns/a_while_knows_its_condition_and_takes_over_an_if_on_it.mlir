// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%x: i8, %y: i8) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  %r:2 = scf.while (%a = %x, %same = %y) : (i8, i8) -> (i8, i8) {
    %b = "x.get"(%same) : (i8) -> i8
    %c = arith.cmpi slt, %a, %y : i8
    %d = scf.if %c -> i8 {
      %v = "x.get"(%b) : (i8) -> i8
      scf.yield %v : i8
    } else { scf.yield %a : i8 }
    scf.condition(%c) %a, %d : i8, i8
  } do {
  ^body(%e: i8, %f: i8):
    %never = arith.cmpi sge, %e, %y : i8
    "x.use"(%never) : (i1) -> ()
    scf.yield %f, %y : i8, i8
  }
  "x.use"(%r#1) : (i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i8, %arg1: i8) {
// CHECK-NEXT:    %false = arith.constant false
// CHECK-NEXT:    %0:2 = scf.while (%arg2 = %arg0) : (i8) -> (i8, i8) {
// CHECK-NEXT:      %1 = "x.get"(%arg1) : (i8) -> i8
// CHECK-NEXT:      %2 = arith.cmpi slt, %arg2, %arg1 : i8
// CHECK-NEXT:      scf.condition(%2) %arg2, %1 : i8, i8
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%arg2: i8, %arg3: i8):
// CHECK-NEXT:      %1 = "x.get"(%arg3) : (i8) -> i8
// CHECK-NEXT:      "x.use"(%false) : (i1) -> ()
// CHECK-NEXT:      scf.yield %1 : i8
// CHECK-NEXT:    }
// CHECK-NEXT:    "x.use"(%0#0) : (i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
