// RUN: ods-opt %s --canonicalize --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --split-input-file > /dev/null

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f(%i: i32, %s: !s) -> i32 {
  %t = llvm.insertvalue %i, %s[1, 0] : !s
  %a = llvm.extractvalue %t[1] : !s
  %r = llvm.extractvalue %a[0] : !llvm.struct<(i32, f32)>
  llvm.return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f(%arg0: i32, %arg1: !llvm.struct<(i32, struct<(i32, f32)>)>) -> i32 {
// CHECK-NEXT:    llvm.return %arg0 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f(%i: i32, %s: !s) -> i32 {
  %t = llvm.insertvalue %i, %s[1, 0] : !s
  %r = llvm.extractvalue %t[0] : !s
  llvm.return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f(%arg0: i32, %arg1: !llvm.struct<(i32, struct<(i32, f32)>)>) -> i32 {
// CHECK-NEXT:    %0 = llvm.extractvalue %arg1[0] : !llvm.struct<(i32, struct<(i32, f32)>)> 
// CHECK-NEXT:    llvm.return %0 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f(%i: i32, %s: !s) -> !llvm.struct<(i32, f32)> {
  %t = llvm.insertvalue %i, %s[1, 0] : !s
  %r = llvm.extractvalue %t[1] : !s
  llvm.return %r : !llvm.struct<(i32, f32)>
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f(%arg0: i32, %arg1: !llvm.struct<(i32, struct<(i32, f32)>)>) -> !llvm.struct<(i32, f32)> {
// CHECK-NEXT:    %0 = llvm.insertvalue %arg0, %arg1[1, 0] : !llvm.struct<(i32, struct<(i32, f32)>)> 
// CHECK-NEXT:    %1 = llvm.extractvalue %0[1] : !llvm.struct<(i32, struct<(i32, f32)>)> 
// CHECK-NEXT:    llvm.return %1 : !llvm.struct<(i32, f32)>
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f(%i: i32, %s: !s) -> f32 {
  %t = llvm.insertvalue %i, %s[1, 0] : !s
  %z = llvm.mlir.zero : !s
  %r = llvm.extractvalue %z[1, 1] : !s
  llvm.return %r : f32
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f(%arg0: i32, %arg1: !llvm.struct<(i32, struct<(i32, f32)>)>) -> f32 {
// CHECK-NEXT:    %0 = llvm.mlir.constant(0.000000e+00 : f32) : f32
// CHECK-NEXT:    llvm.return %0 : f32
// CHECK-NEXT:  }
// CHECK-NEXT:}
