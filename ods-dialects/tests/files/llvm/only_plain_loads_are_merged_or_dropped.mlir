// RUN: ods-opt %s --cse --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --cse --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --split-input-file > /dev/null

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f(%p: !llvm.ptr) -> i32 {
  %a = llvm.load %p : !llvm.ptr -> i32
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f(%arg0: !llvm.ptr) -> i32 {
// CHECK-NEXT:    %0 = llvm.load %arg0 : !llvm.ptr -> i32
// CHECK-NEXT:    llvm.return %0 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f(%p: !llvm.ptr) -> i32 {
  %a = llvm.load volatile %p : !llvm.ptr -> i32
  %r = llvm.load volatile %p : !llvm.ptr -> i32
  llvm.return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f(%arg0: !llvm.ptr) -> i32 {
// CHECK-NEXT:    %0 = llvm.load volatile %arg0 : !llvm.ptr -> i32
// CHECK-NEXT:    %1 = llvm.load volatile %arg0 : !llvm.ptr -> i32
// CHECK-NEXT:    llvm.return %1 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f(%p: !llvm.ptr) -> i32 {
  %a = llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i32
  %r = llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i32
  llvm.return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f(%arg0: !llvm.ptr) -> i32 {
// CHECK-NEXT:    %0 = llvm.load %arg0 atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
// CHECK-NEXT:    %1 = llvm.load %arg0 atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
// CHECK-NEXT:    llvm.return %1 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f() -> i32 {
  %a = llvm.inline_asm "", "=r" : () -> i32
  %r = llvm.inline_asm "", "=r" : () -> i32
  llvm.return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f() -> i32 {
// CHECK-NEXT:    %0 = llvm.inline_asm "", "=r"  : () -> i32
// CHECK-NEXT:    llvm.return %0 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

!s = !llvm.struct<(i32, struct<(i32, f32)>)>
llvm.func @f() -> i32 {
  %a = llvm.inline_asm has_side_effects "", "=r" : () -> i32
  %r = llvm.inline_asm has_side_effects "", "=r" : () -> i32
  llvm.return %r : i32
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @f() -> i32 {
// CHECK-NEXT:    %0 = llvm.inline_asm has_side_effects "", "=r"  : () -> i32
// CHECK-NEXT:    %1 = llvm.inline_asm has_side_effects "", "=r"  : () -> i32
// CHECK-NEXT:    llvm.return %1 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}
