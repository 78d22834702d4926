// RUN: ods-opt %s --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --split-input-file --verify-diagnostics --mlir-print-debuginfo \
// RUN:   | ods-opt --split-input-file > /dev/null

module attributes {dlti.dl_spec = #dlti.dl_spec<"a" = 1>} { module attributes {dlti.dl_spec = #dlti.dl_spec<"a" = 1, "b" = 2>} {  } }

//      CHECK:module attributes {dlti.dl_spec = #dlti.dl_spec<"a" = 1 : i64>} {
// CHECK-NEXT:  module attributes {dlti.dl_spec = #dlti.dl_spec<"a" = 1 : i64, "b" = 2 : i64>} {
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

// expected-error @+1 {{'builtin.module' op has a data layout whose entry for `"a"` conflicts with that of a module around it}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"a" = 1>} { module attributes {dlti.dl_spec = #dlti.dl_spec<"a" = 2>} {  } }

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[64, 64, 64]> : vector<3xi64>>} { module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[64, 32, 64]> : vector<3xi64>>} {  } }

//      CHECK:module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<64> : vector<3xi64>>} {
// CHECK-NEXT:  module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[64, 32, 64]> : vector<3xi64>>} {
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

// expected-error @+1 {{'builtin.module' op has a data layout whose entry for `!llvm.ptr` conflicts with that of a module around it}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[64, 32, 64]> : vector<3xi64>>} { module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[64, 64, 64]> : vector<3xi64>>} {  } }

// -----

// expected-error @+1 {{'builtin.module' op has a data layout whose entry for `!llvm.ptr` conflicts with that of a module around it}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[64, 32, 64]> : vector<3xi64>>} { module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[32, 32, 64]> : vector<3xi64>>} {  } }
