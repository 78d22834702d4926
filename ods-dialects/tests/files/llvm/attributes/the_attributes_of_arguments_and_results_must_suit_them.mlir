// RUN: ods-opt %s --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --split-input-file --verify-diagnostics --mlir-print-debuginfo \
// RUN:   | ods-opt --split-input-file > /dev/null

func.func private @f(!llvm.ptr {llvm.byval = i8, llvm.align = 4}) -> (i8 {llvm.signext})

//      CHECK:module {
// CHECK-NEXT:  func.func private @f(!llvm.ptr {llvm.align = 4 : i64, llvm.byval = i8}) -> (i8 {llvm.signext})
// CHECK-NEXT:}

// -----

func.func private @f(memref<f32> {llvm.noalias, llvm.other = 1})

//      CHECK:module {
// CHECK-NEXT:  func.func private @f(memref<f32> {llvm.noalias, llvm.other = 1 : i64})
// CHECK-NEXT:}

// -----

// expected-error @+1 {{'func.func' op has 'llvm.noalias' on argument #0, which is not a pointer}}
func.func private @f(i32 {llvm.noalias})

// -----

// expected-error @+1 {{'func.func' op has 'llvm.zeroext' on argument #0, which is not an integer}}
func.func private @f(f32 {llvm.zeroext})

// -----

// expected-error @+1 {{'func.func' op has 'llvm.noundef' on argument #0, which takes no value}}
func.func private @f(i32 {llvm.noundef = 1})

// -----

// expected-error @+1 {{'func.func' op has 'llvm.sret' on argument #0, which takes a type}}
func.func private @f(!llvm.ptr {llvm.sret})

// -----

// expected-error @+1 {{'func.func' op has 'llvm.align' on result #0, which takes an integer}}
func.func private @f() -> (!llvm.ptr {llvm.align})

// -----

// expected-error @+1 {{'func.func' op has 'llvm.readonly' on result #0, but that is only for arguments}}
func.func private @f() -> (!llvm.ptr {llvm.readonly})

// -----

// expected-error @+1 {{'func.func' op has 'llvm.noundef' on a result that is void}}
func.func private @f() -> (!llvm.void {llvm.noundef})
