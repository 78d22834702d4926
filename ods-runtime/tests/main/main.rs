//! Tests of the runtime through its public API.

mod beyond_ods;
mod builtin_text;
mod builtin_values;
mod bytecode;
mod carried;
mod constraints;
mod contracts;
mod corner_cases;
mod declared;
mod effects;
mod formats;
mod hygiene;
mod inliner;
mod ir;
mod lookahead;
mod misuse;
mod nested_pipelines;
mod newer_formats;
mod numbers;
mod ods_meanings;
mod op_text;
mod passes;
mod random_edits;
mod read_back;
mod rewriting;
mod round_trip;
mod shaped_types;
mod stencils;
mod stock_syntax;
mod symbol_references;
mod tensor_dialect;
mod threads;
mod toy;
mod verifier;

use proptest::test_runner::{Config, RngSeed};

/// Makes a property try the same `cases` inputs in every run, so that a failure needs no file to be repeated.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
