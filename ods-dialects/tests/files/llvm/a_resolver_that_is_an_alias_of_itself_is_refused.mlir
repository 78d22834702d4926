// RUN: ods-opt %s --verify-diagnostics

llvm.mlir.alias @a : i8 {
  %0 = llvm.mlir.addressof @a : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
// expected-error @+1 {{'llvm.mlir.ifunc' op has a resolver that is an alias of itself}}
llvm.mlir.ifunc @f : !llvm.func<void ()>, !llvm.ptr @a
