#!/bin/sh
# Lowers a file of the `fix` dialect and runs it. It needs LLVM 22's mlir-translate and lli.
set -eu
here=$(dirname "$0")
cargo run -q --manifest-path "$here/Cargo.toml" -- "${1:-$here/sample.mlir}" \
  --inline --lower-fix --convert-scf-to-cf --to-llvm |
  mlir-translate-22 --mlir-to-llvmir |
  lli-22 --dlopen="$(llvm-config-22 --libdir)/libmlir_c_runner_utils.so"
