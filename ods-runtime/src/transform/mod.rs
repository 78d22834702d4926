//! What changes IR: rewriting, inlining and passes.

pub mod inline;
pub mod pass;
pub mod rewrite;
