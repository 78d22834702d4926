//! Tests of the runtime through its public API.

mod builtin_text;
mod builtin_values;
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
mod nested_pipelines;
mod numbers;
mod ods_meanings;
mod op_text;
mod passes;
mod read_back;
mod rewriting;
mod round_trip;
mod symbol_references;
mod toy;
mod verifier;
