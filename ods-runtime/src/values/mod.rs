//! The [`Context`](crate::Context) and what it uniques: names, types, attributes and locations. Also diagnostics.
//!
//! Start at `context`, then read `uniquer`, which makes equal values share one small id.

pub(crate) mod affine;
pub(crate) mod attributes;
pub(crate) mod carried_names;
pub(crate) mod context;
pub(crate) mod diagnostic;
pub(crate) mod dialect_value;
pub(crate) mod element;
pub(crate) mod location;
pub(crate) mod name;
pub(crate) mod number;
pub(crate) mod replace;
pub(crate) mod types;
pub(crate) mod uniquer;
