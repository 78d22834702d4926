//! The generator behind the ods macros: format checks and code emitters.
//!
//! **This crate is internal, and has no stable API.** Only `ods-macros` and `ods-gen` of exactly the same version use
//! it, and any release may change it. Depend on `ods-runtime`.
//!
//! It is a small compiler. A front end (`front`, or TableGen in `ods-gen`) lowers a declaration to the
//! `model`. `format` parses the op's format into a tree, and `bind` turns that tree into a
//! `checked` format, which is all that the emitters read.

#![allow(clippy::result_large_err, reason = "a diagnostic is made at most once for each mistake")]

#[doc(hidden)]
pub mod bind;
#[doc(hidden)]
pub mod checked;
#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod emit;
#[doc(hidden)]
pub mod format;
#[doc(hidden)]
pub mod front;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod params;
#[doc(hidden)]
pub mod round_trip;
#[cfg(test)]
mod tests;
