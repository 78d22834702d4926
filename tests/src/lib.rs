//! Compiles and runs the Rust examples in the docs.
#![cfg(doctest)]

#[doc = include_str!("../../docs/format.md")]
mod format {}

#[doc = include_str!("../../docs/beyond-ods.md")]
mod beyond_ods {}

#[doc = include_str!("../../docs/porting.md")]
mod porting {}

#[doc = include_str!("../../docs/ops.md")]
mod ops {}

#[doc = include_str!("../../docs/traits-and-interfaces.md")]
mod traits_and_interfaces {}

#[doc = include_str!("../../docs/types-and-attributes.md")]
mod types_and_attributes {}

#[doc = include_str!("../../docs/ir.md")]
mod ir {}

#[doc = include_str!("../../docs/transformations.md")]
mod transformations {}

#[doc = include_str!("../../docs/rules.md")]
mod rules {}

#[doc = include_str!("../../docs/analyses.md")]
mod analyses {}

#[doc = include_str!("../../docs/bytecode.md")]
mod bytecode {}

#[doc = include_str!("../../docs/ods-opt.md")]
mod ods_opt {}

#[doc = include_str!("../../docs/testing.md")]
mod testing {}

#[doc = include_str!("../../docs/tutorial.md")]
mod tutorial {}

#[doc = include_str!("../../README.md")]
mod readme {}
