// RUN: ods-opt %s --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --split-input-file --verify-diagnostics --mlir-print-debuginfo \
// RUN:   | ods-opt --split-input-file > /dev/null

module attributes {llvm.data_layout = ""} {}

//      CHECK:module attributes {llvm.data_layout = ""} {
// CHECK-NEXT:}

// -----

module attributes {llvm.data_layout = "e-m:e-p270:32:32-pe1:64:64:64:32-i64:64-f80:128-a:0:32-n8:16-ni:1-Fi8-S128-A5"} {}

//      CHECK:module attributes {llvm.data_layout = "e-m:e-p270:32:32-pe1:64:64:64:32-i64:64-f80:128-a:0:32-n8:16-ni:1-Fi8-S128-A5"} {
// CHECK-NEXT:}

// -----

// expected-error @+1 {{'builtin.module' op has an 'llvm.data_layout' whose part "" is not valid}}
module attributes {llvm.data_layout = "e-"} {}

// -----

// expected-error @+1 {{'builtin.module' op has an 'llvm.data_layout' whose part "ex" is not valid}}
module attributes {llvm.data_layout = "e-ex"} {}

// -----

// expected-error @+1 {{'builtin.module' op has an 'llvm.data_layout' whose part "m:q" is not valid}}
module attributes {llvm.data_layout = "e-m:q"} {}

// -----

// expected-error @+1 {{'builtin.module' op has an 'llvm.data_layout' whose part "i8:16" is not valid}}
module attributes {llvm.data_layout = "e-i8:16"} {}

// -----

// expected-error @+1 {{'builtin.module' op has an 'llvm.data_layout' whose part "i32:32:16" is not valid}}
module attributes {llvm.data_layout = "e-i32:32:16"} {}

// -----

// expected-error @+1 {{'builtin.module' op has an 'llvm.data_layout' whose part "i32:24" is not valid}}
module attributes {llvm.data_layout = "e-i32:24"} {}

// -----

// expected-error @+1 {{'builtin.module' op has an 'llvm.data_layout' whose part "p:32:32:32:64" is not valid}}
module attributes {llvm.data_layout = "e-p:32:32:32:64"} {}

// -----

// expected-error @+1 {{'builtin.module' op has an 'llvm.data_layout' whose part "pu:8:8" is not valid}}
module attributes {llvm.data_layout = "e-pu:8:8"} {}

// -----

// expected-error @+1 {{'builtin.module' op has an 'llvm.data_layout' whose part "ni:0" is not valid}}
module attributes {llvm.data_layout = "e-ni:0"} {}

// -----

// expected-error @+1 {{'builtin.module' op has an 'llvm.data_layout' whose part "S0" is not valid}}
module attributes {llvm.data_layout = "e-S0"} {}

// -----

// expected-error @+1 {{'builtin.module' op has an 'llvm.data_layout' whose part "é" is not valid}}
module attributes {llvm.data_layout = "e-é"} {}
