//! The generator behind the ods macros: format checks and code emitters.
//!
//! It is a small compiler. A front end ([`front`], or TableGen in `ods-gen`) lowers a declaration to the
//! [`model`]. [`format`](mod@format) parses the op's format into a tree, and [`bind`] turns that tree into a
//! [`checked`] format, which is all that the emitters read.

#![allow(clippy::result_large_err, reason = "a diagnostic is made at most once for each mistake")]

pub mod bind;
pub mod checked;
pub mod diagnostic;
pub mod emit;
pub mod format;
pub mod front;
pub mod model;
pub mod params;
pub mod round_trip;
