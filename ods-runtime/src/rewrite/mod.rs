//! Rewriting: folds, patterns, and the drivers that apply them.

pub(crate) mod hooks;

pub use hooks::Folded;
