#!/bin/sh
# Lowers a file of the `fix` dialect and runs it. It needs MLIR 22's mlir-opt and mlir-runner.
set -eu
here=$(dirname "$0")
cargo run -q --manifest-path "$here/Cargo.toml" -- "${1:-$here/sample.mlir}" --inline --lower-fix |
  mlir-opt-22 --convert-to-llvm |
  mlir-runner-22 --entry-point-result=void --shared-libs="$(llvm-config-22 --libdir)/libmlir_c_runner_utils.so"
