// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func private @g(i32)
func.func @f(%x: i32) {
  %t = arith.constant true
  cf.cond_br %t, ^exit, ^head(%x, %t : i32, i1)
^body:
  %r = scf.if %c -> i32 {
    func.call @g(%x) : (i32) -> ()
    scf.yield %y : i32
  } else {
    %z = arith.addi %y, %x : i32
    scf.yield %z : i32
  }
  cf.br ^head(%r, %t : i32, i1)
^head(%y: i32, %c: i1):
  call @g(%y) : (i32) -> ()
  cf.br ^body
^exit:
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func private @g(i32)
// CHECK-NEXT:  func.func @f(%arg0: i32) {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index) {
  "x.graph"() ({
    %r = scf.for %i = %n to %n step %n iter_args(%a = %r) -> i32 { scf.yield %a : i32 }
    "x.use"(%r) : (i32) -> ()
  }) : () -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    "x.graph"() ({
// CHECK-NEXT:      %0 = scf.for %arg1 = %arg0 to %arg0 step %arg0 iter_args(%arg2 = %0) -> (i32) {
// CHECK-NEXT:        scf.yield %arg2 : i32
// CHECK-NEXT:      }
// CHECK-NEXT:      "x.use"(%0) : (i32) -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
