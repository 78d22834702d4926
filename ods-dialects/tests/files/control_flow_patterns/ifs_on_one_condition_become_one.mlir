// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%p: i1, %x: i8) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  %not = arith.xori %p, %true : i1
  %a = scf.if %not -> i8 {
    %v = "x.get"(%not) : (i1) -> i8
    scf.yield %v : i8
  } else { scf.yield %x : i8 }
  scf.if %p { "x.use"(%a, %p) : (i8, i1) -> () } else { "x.use"(%a) : (i8) -> () }
  scf.if %p { "x.use"() : () -> () } {marked}
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i1, %arg1: i8) {
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      "x.use"(%arg1, %true) : (i8, i1) -> ()
// CHECK-NEXT:    } else {
// CHECK-NEXT:      %0 = "x.get"(%true) : (i1) -> i8
// CHECK-NEXT:      "x.use"(%0) : (i8) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      "x.use"() : () -> ()
// CHECK-NEXT:    } {marked}
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
