// RUN: ods-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

// expected-error @+1 {{'builtin.module' op has a data layout whose entry for `index` must be an integer}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = unit>} {  }

// -----

// expected-error @+1 {{'builtin.module' op has a data layout whose entry for `f32` must be dense `i64` elements: an alignment, and perhaps a preferred one that is no less}}
module attributes {dlti.dl_spec = #dlti.dl_spec<f32 = dense<8> : vector<2xi32>>} {  }

// -----

// expected-error @+1 {{'builtin.module' op has a data layout whose entry for `i32` must be dense `i64` elements: an alignment, and perhaps a preferred one that is no less}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = dense<[64, 32]> : vector<2xi64>>} {  }

// -----

// expected-error @+1 {{'builtin.module' op has a data layout whose entry for `vector<2xi8>` cannot be given: that type takes none}}
module attributes {dlti.dl_spec = #dlti.dl_spec<vector<2xi8> = 1>} {  }

// -----

// expected-error @+1 {{'builtin.module' op has a data layout whose entry for `!llvm.void` cannot be given: that type takes none}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.void = 1>} {  }

// -----

// expected-error @+1 {{'builtin.module' op has a data layout whose entry for `!llvm.ptr` must be dense `i64` elements: a size, an alignment, a preferred alignment that is no less, and perhaps the width of an index}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<64> : vector<2xi64>>} {  }

// -----

// expected-error @+1 {{'builtin.module' op has a data layout whose entry for `!llvm.struct<(i8)>` cannot be given; `!llvm.struct<()>` stands for all structs}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.struct<(i8)> = dense<64> : vector<2xi64>>} {  }

// -----

// expected-error @+1 {{'builtin.module' op has a data layout whose entry for `"dlti.endianness"` must be "big" or "little"}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {  }

// -----

// expected-error @+1 {{'builtin.module' op has a data layout whose entry for `"dlti.colour"` is none that `dlti` defines}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.colour" = 1>} {  }

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<!far.ty = 1, "far.key" = 2>} {  }

//      CHECK:module attributes {dlti.dl_spec = #dlti.dl_spec<!far.ty = 1 : i64, "far.key" = 2 : i64>} {
// CHECK-NEXT:}
