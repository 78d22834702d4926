// RUN: ods-opt %s \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f(%i: i32) -> i32 {
  %r = "llvm.add"(%i, %i) <{overflowFlags = #llvm.overflow<nuw>}> : (i32, i32) -> i32
  llvm.return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f(%arg0: i32) -> i32 {
// CHECK-NEXT:    %0 = llvm.add %arg0, %arg0 overflow<nuw> : i32
// CHECK-NEXT:    llvm.return %0 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}
