//! What changes IR: rewriting, inlining and passes.
//!
//! Start at `rewrite`, which changes one op at a time, then read `pass`, which runs whole pipelines.

pub mod inline;
pub mod pass;
pub mod rewrite;
