//! Declare MLIR dialects in Rust: the IR, its text, its verifier and its passes.
