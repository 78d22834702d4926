// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%p: i1, %x: i8) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  "x.graph"() ({
    scf.if %p { "x.use"(%a) : (i8) -> () }
    %a = scf.if %p -> i8 {
      %v = "x.get"() : () -> i8
      scf.yield %v : i8
    } else { scf.yield %x : i8 }
  }) : () -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i1, %arg1: i8) {
// CHECK-NEXT:    "x.graph"() ({
// CHECK-NEXT:      scf.if %arg0 {
// CHECK-NEXT:        "x.use"(%0) : (i8) -> ()
// CHECK-NEXT:      }
// CHECK-NEXT:      %0 = scf.if %arg0 -> (i8) {
// CHECK-NEXT:        %1 = "x.get"() : () -> i8
// CHECK-NEXT:        scf.yield %1 : i8
// CHECK-NEXT:      } else {
// CHECK-NEXT:        scf.yield %arg1 : i8
// CHECK-NEXT:      }
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
