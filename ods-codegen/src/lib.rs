//! The generator behind the ods macros.
//!
//! **This crate is internal, and has no stable API.** Only `ods-macros` and `ods-gen` of exactly the same version use
//! it, and any release may change it. Depend on `ods-runtime`.
//!
//! [`expand`] drives three phases, none of which imports a later one: `front` reads Rust into the [`model`], [`check`]
//! has `ods-format` judge the formats, and `emit` writes Rust. Each gathers its mistakes and goes on, so that one
//! mistake gives one message.

#![allow(clippy::result_large_err, reason = "a mistake is described at most once")]

pub mod check;
mod emit;
pub mod expand;
pub mod front;
mod mistake;
pub mod model;
mod relay;
mod rust;
mod stock;
#[cfg(test)]
mod tests;

pub use emit::{backticks, code, reference};
pub use mistake::Mistake;
pub use rust::{last_segment, spelt};
pub use stock::stock_syntax;
