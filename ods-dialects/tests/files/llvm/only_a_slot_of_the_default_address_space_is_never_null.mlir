// RUN: ods-opt %s --canonicalize --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --split-input-file > /dev/null

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f(%i: i32) -> i1 {
  %a = llvm.alloca %i x i8 : (i32) -> !llvm.ptr
  %n = llvm.mlir.zero : !llvm.ptr
  %r = llvm.icmp "ne" %n, %a : !llvm.ptr
  llvm.return %r : i1
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f(%arg0: i32) -> i1 {
// CHECK-NEXT:    %0 = llvm.mlir.constant(true) : i1
// CHECK-NEXT:    llvm.return %0 : i1
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f(%i: i32) -> i1 {
  %a = llvm.alloca %i x i8 : (i32) -> !llvm.ptr<5>
  %n = llvm.mlir.zero : !llvm.ptr<5>
  %r = llvm.icmp "ne" %n, %a : !llvm.ptr<5>
  llvm.return %r : i1
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f(%arg0: i32) -> i1 {
// CHECK-NEXT:    %0 = llvm.mlir.zero : !llvm.ptr<5>
// CHECK-NEXT:    %1 = llvm.alloca %arg0 x i8 : (i32) -> !llvm.ptr<5>
// CHECK-NEXT:    %2 = llvm.icmp "ne" %0, %1 : !llvm.ptr<5>
// CHECK-NEXT:    llvm.return %2 : i1
// CHECK-NEXT:  }
// CHECK-NEXT:}
