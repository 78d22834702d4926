// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%x: i8, %y: i8) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  cf.switch %x : i8, [default: ^rest, 1: ^one, 2: ^end(%x : i8)]
^one:
  "x.use"() : () -> () cf.switch %x : i8, [default: ^end(%x : i8), 1: ^end(%y : i8)]
^rest: cf.switch %x : i8, [
  default: ^end(%x : i8), 2: ^end(%y : i8), 3: ^on(%x : i8), 3: ^end(%y : i8), 4: ^on(%y : i8)
  ]
^on(%z: i8): cf.br ^end(%z : i8)
^end(%r: i8):
  "x.use"(%r) : (i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i8, %arg1: i8) {
// CHECK-NEXT:    cf.switch %arg0 : i8, [
// CHECK-NEXT:      default: ^bb2,
// CHECK-NEXT:      1: ^bb1,
// CHECK-NEXT:      2: ^bb3(%arg0 : i8)
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb1:  // pred: ^bb0
// CHECK-NEXT:    "x.use"() : () -> ()
// CHECK-NEXT:    cf.br ^bb3(%arg1 : i8)
// CHECK-NEXT:  ^bb2:  // pred: ^bb0
// CHECK-NEXT:    cf.switch %arg0 : i8, [
// CHECK-NEXT:      default: ^bb3(%arg0 : i8),
// CHECK-NEXT:      4: ^bb3(%arg1 : i8)
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb3(%0: i8):  // 4 preds: ^bb0, ^bb1, ^bb2, ^bb2
// CHECK-NEXT:    "x.use"(%0) : (i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
