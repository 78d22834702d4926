//! A plain enum, or a set of flags on a struct around an integer.

use syn::{Ident, Path};

/// What `#[derive(Enum)]` declares.
pub struct Enum {
    /// The name of the Rust item.
    pub ident: Ident,
    pub(crate) krate: Path,
    /// Of the integer attribute that holds a value.
    pub(crate) width: u32,
    pub(crate) cases: Vec<Case>,
    pub(crate) flags: Option<Flags>,
    /// Whether `#[derive(Attr)]` makes it a constraint instead.
    pub(crate) is_attribute: bool,
}

pub(crate) struct Case {
    /// The variant, or the constant that is made for a flag.
    pub ident: Ident,
    pub spelling: String,
    /// The bits of a flag. A variant's are its discriminant, which only rustc knows.
    pub bits: u64,
}

pub(crate) struct Flags {
    pub separator: String,
    pub primary_groups: bool,
}

impl Enum {
    /// The Rust name and the spelling of each case.
    pub fn cases(&self) -> impl Iterator<Item = (&Ident, &str)> {
        self.cases.iter().map(|case| (&case.ident, case.spelling.as_str()))
    }

    /// How its values are written.
    pub fn syntax(&self) -> ods_format::model::Syntax {
        let spellings: Vec<_> = self.cases.iter().map(|case| case.spelling.as_str()).collect();
        ods_format::model::Syntax::of_enum(&spellings, self.flags.is_some())
    }

    /// The same where flags print bare, as in a parameter.
    pub fn bare_syntax(&self) -> ods_format::model::Syntax {
        self.syntax().with_separator(self.flags.as_ref().map_or("", |flags| &flags.separator))
    }
}
