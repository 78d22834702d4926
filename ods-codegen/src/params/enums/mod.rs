//! `#[derive(Enum)]`: plain enums, and sets of flags on a struct around an integer.

mod emit;
mod read;

pub(super) use emit::emit;
pub(super) use read::read;
use syn::{Ident, Path};

pub(super) struct Enum {
    ident: Ident,
    krate: Path,
    /// Of the integer attribute that holds a value.
    width: u32,
    cases: Vec<Case>,
    flags: Option<Flags>,
    /// Whether `#[derive(Attr)]` makes it a constraint instead.
    is_attribute: bool,
}

struct Case {
    /// The variant, or the constant that is made for a flag.
    ident: Ident,
    spelling: String,
    /// The bits of a flag. A variant's are its discriminant, which only rustc knows.
    bits: u64,
}

struct Flags {
    separator: String,
    primary_groups: bool,
}
