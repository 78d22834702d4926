//! Compiles and runs the Rust examples in the docs.
#![cfg(doctest)]

#[doc = include_str!("../../docs/format.md")]
mod format {}

#[doc = include_str!("../../docs/porting.md")]
mod porting {}
