//! What the round-trip warnings need while the compiler evaluates constants.

pub use ods_tokens::overlap;

/// The value of each constant that a type has not declared; an inherent one takes precedence.
pub trait Undeclared {
    /// The tokens that a custom directive can start with.
    const STARTS: &'static [&'static str] = &[];
}

impl<T: ?Sized> Undeclared for T {}
