// RUN: ods-opt %s --convert-scf-to-cf --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --convert-scf-to-cf --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

func.func @f(%x: i32) {
  %r = scf.for unsigned %i = %x to %x step %x iter_args(%sum = %x) -> i32 : i32 {
    %next = arith.muli %sum, %i : i32
    scf.yield %next : i32
  } {kept = #llvm.loop_annotation<mustProgress = true>, dropped}
  "x.use"(%r) : (i32) -> ()
  return
}

//      CHECK:#loop_annotation = #llvm.loop_annotation<mustProgress = true>
// CHECK-NEXT:module {
// CHECK-NEXT:  func.func @f(%arg0: i32) {
// CHECK-NEXT:    cf.br ^bb1(%arg0, %arg0 : i32, i32)
// CHECK-NEXT:  ^bb1(%0: i32, %1: i32):  // 2 preds: ^bb0, ^bb2
// CHECK-NEXT:    %2 = arith.cmpi ult, %0, %arg0 : i32
// CHECK-NEXT:    cf.cond_br %2, ^bb2, ^bb3
// CHECK-NEXT:  ^bb2:  // pred: ^bb1
// CHECK-NEXT:    %3 = arith.muli %1, %0 : i32
// CHECK-NEXT:    %4 = arith.addi %0, %arg0 : i32
// CHECK-NEXT:    cf.br ^bb1(%4, %3 : i32, i32) {kept = #loop_annotation}
// CHECK-NEXT:  ^bb3:  // pred: ^bb1
// CHECK-NEXT:    "x.use"(%1) : (i32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
