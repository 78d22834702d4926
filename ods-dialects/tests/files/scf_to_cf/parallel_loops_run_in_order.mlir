// RUN: ods-opt %s --convert-scf-to-cf --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --convert-scf-to-cf --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%n: index, %x: i32) {
  %r = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%x) -> i32 {
    %v = "x.value"(%i, %j) : (index, index) -> i32
    scf.reduce(%v : i32) {
    ^bb0(%l: i32, %m: i32):
      %s = arith.subi %l, %m : i32
      scf.reduce.return %s : i32
    }
  }
  scf.forall (%i) in (%n) { "x.use"(%i, %r) : (index, i32) -> () }
  scf.forall () in () { "x.once"() : () -> () }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: i32) {
// CHECK-NEXT:    cf.br ^bb1(%arg0, %arg1 : index, i32)
// CHECK-NEXT:  ^bb1(%0: index, %1: i32):  // 2 preds: ^bb0, ^bb5
// CHECK-NEXT:    %2 = arith.cmpi slt, %0, %arg0 : index
// CHECK-NEXT:    cf.cond_br %2, ^bb2, ^bb6
// CHECK-NEXT:  ^bb2:  // pred: ^bb1
// CHECK-NEXT:    cf.br ^bb3(%arg0, %1 : index, i32)
// CHECK-NEXT:  ^bb3(%3: index, %4: i32):  // 2 preds: ^bb2, ^bb4
// CHECK-NEXT:    %5 = arith.cmpi slt, %3, %arg0 : index
// CHECK-NEXT:    cf.cond_br %5, ^bb4, ^bb5
// CHECK-NEXT:  ^bb4:  // pred: ^bb3
// CHECK-NEXT:    %6 = "x.value"(%0, %3) : (index, index) -> i32
// CHECK-NEXT:    %7 = arith.subi %4, %6 : i32
// CHECK-NEXT:    %8 = arith.addi %3, %arg0 : index
// CHECK-NEXT:    cf.br ^bb3(%8, %7 : index, i32)
// CHECK-NEXT:  ^bb5:  // pred: ^bb3
// CHECK-NEXT:    %9 = arith.addi %0, %arg0 : index
// CHECK-NEXT:    cf.br ^bb1(%9, %4 : index, i32)
// CHECK-NEXT:  ^bb6:  // pred: ^bb1
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %c1 = arith.constant 1 : index
// CHECK-NEXT:    cf.br ^bb7(%c0 : index)
// CHECK-NEXT:  ^bb7(%10: index):  // 2 preds: ^bb6, ^bb8
// CHECK-NEXT:    %11 = arith.cmpi slt, %10, %arg0 : index
// CHECK-NEXT:    cf.cond_br %11, ^bb8, ^bb9
// CHECK-NEXT:  ^bb8:  // pred: ^bb7
// CHECK-NEXT:    "x.use"(%10, %1) : (index, i32) -> ()
// CHECK-NEXT:    %12 = arith.addi %10, %c1 : index
// CHECK-NEXT:    cf.br ^bb7(%12 : index)
// CHECK-NEXT:  ^bb9:  // pred: ^bb7
// CHECK-NEXT:    "x.once"() : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
