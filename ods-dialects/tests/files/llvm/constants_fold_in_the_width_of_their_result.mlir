// RUN: ods-opt %s --canonicalize --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --split-input-file > /dev/null

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f() -> i32 {
  %a = llvm.mlir.constant(-1 : index) : i8
  %b = llvm.zext %a : i8 to i32
  %c = llvm.mlir.constant(4 : i64) : i32
  %d = llvm.shl %b, %c : i32
  %r = llvm.or %d, %c : i32
  llvm.return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f() -> i32 {
// CHECK-NEXT:    %0 = llvm.mlir.constant(4084 : i32) : i32
// CHECK-NEXT:    llvm.return %0 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f() -> i32 {
  %a = llvm.mlir.constant(32 : i32) : i32
  %r = llvm.shl %a, %a : i32
  llvm.return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f() -> i32 {
// CHECK-NEXT:    %0 = llvm.mlir.constant(32 : i32) : i32
// CHECK-NEXT:    %1 = llvm.shl %0, %0 : i32
// CHECK-NEXT:    llvm.return %1 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}
