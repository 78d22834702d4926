// RUN: ods-opt %s --inline \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --inline --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

llvm.func @g(%c: i1, %i: i32) -> i32 {
  llvm.cond_br %c, ^a, ^b
^a:
  llvm.return %i : i32
^b: llvm.unreachable
}
llvm.func @f(%c: i1, %i: i32) -> i32 {
  %r = llvm.call @g(%c, %i) : (i1, i32) -> i32
  llvm.return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @g(%arg0: i1, %arg1: i32) -> i32 {
// CHECK-NEXT:    llvm.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:  // pred: ^bb0
// CHECK-NEXT:    llvm.return %arg1 : i32
// CHECK-NEXT:  ^bb2:  // pred: ^bb0
// CHECK-NEXT:    llvm.unreachable
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.func @f(%arg0: i1, %arg1: i32) -> i32 {
// CHECK-NEXT:    llvm.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:  // pred: ^bb0
// CHECK-NEXT:    llvm.br ^bb3(%arg1 : i32)
// CHECK-NEXT:  ^bb2:  // pred: ^bb0
// CHECK-NEXT:    llvm.unreachable
// CHECK-NEXT:  ^bb3(%0: i32):  // pred: ^bb1
// CHECK-NEXT:    llvm.return %0 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}
