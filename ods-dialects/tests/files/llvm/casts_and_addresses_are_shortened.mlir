// RUN: ods-opt %s --canonicalize --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --split-input-file > /dev/null

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f(%i: i32) -> i32 {
  %a = llvm.bitcast %i : i32 to f32
  %b = llvm.bitcast %a : f32 to vector<2xi16>
  %r = llvm.bitcast %b : vector<2xi16> to i32
  llvm.return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f(%arg0: i32) -> i32 {
// CHECK-NEXT:    llvm.return %arg0 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f(%i: i32, %p: !llvm.ptr) -> !llvm.ptr {
  %n = llvm.mlir.constant(3 : i64) : i64
  %a = llvm.getelementptr %p[0] : (!llvm.ptr) -> !llvm.ptr, i8
  %r = llvm.getelementptr %a[%i, %n] : (!llvm.ptr, i32, i64) -> !llvm.ptr, !llvm.array<4 x i8>
  llvm.return %r : !llvm.ptr
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f(%arg0: i32, %arg1: !llvm.ptr) -> !llvm.ptr {
// CHECK-NEXT:    %0 = llvm.getelementptr %arg1[%arg0, 3] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<4 x i8>
// CHECK-NEXT:    llvm.return %0 : !llvm.ptr
// CHECK-NEXT:  }
// CHECK-NEXT:}
