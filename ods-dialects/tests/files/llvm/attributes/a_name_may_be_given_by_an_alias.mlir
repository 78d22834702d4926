// RUN: ods-opt %s --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

#name = "a.c"
"test.op"() {file = #llvm.di_file<#name in "/">} : () -> ()

//      CHECK:#di_file = #llvm.di_file<"a.c" in "/">
// CHECK-NEXT:module {
// CHECK-NEXT:  "test.op"() {file = #di_file} : () -> ()
// CHECK-NEXT:}
