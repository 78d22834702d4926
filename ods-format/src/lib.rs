//! Checks the assembly formats of ops, types and attributes.
//!
//! **This crate is internal, and has no stable API.** The macros of `ods-runtime` and the program `ods-gen` share it.
//! It knows neither Rust's syntax nor TableGen's: each lowers its declarations to the [`model`], and calls [`check`].
//!
//! ```
//! use ods_format::model::{Declaration, Family, Language};
//!
//! let mut op = Declaration::new(Family::Op, Language::Rust, "demo.nop".into());
//! op.format = Some("`now`".into());
//! assert_eq!(ods_format::check(&op).errors[0].message, "the format has no `attr-dict`");
//! ```

#![allow(clippy::result_large_err, reason = "a diagnostic is made at most once for each mistake")]

mod bind;
pub mod checked;
pub mod diagnostic;
pub mod model;
pub mod openings;
pub mod round_trip;
mod span;
pub mod syntax;

pub use span::Span;

use checked::{Format, Obligation};
use diagnostic::Diagnostic;
use model::Declaration;
use round_trip::{Analysis, Findings, Outline};

/// All that there is to say of a declaration's format.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The format, if there is one and it has no errors.
    pub format: Option<Format>,
    /// Every independent mistake.
    pub errors: Vec<Diagnostic>,
    /// The rules that only rustc can decide.
    pub obligations: Vec<Obligation>,
    /// What may not read back.
    pub findings: Findings,
    /// How the short form of a type or an attribute looks to the format around it.
    pub outline: Option<Outline>,
}

/// Parses the format of `declaration`, binds it to the slots, and finds what cannot be read back.
pub fn check(declaration: &Declaration) -> Outcome {
    let Some(text) = &declaration.format else { return Outcome::default() };
    let parsed = syntax::parse(text);
    let bind::Bound { format, errors, obligations } = bind::bind(declaration, text, parsed);
    let Some(format) = format else { return Outcome { errors, obligations, ..Outcome::default() } };
    let Analysis { findings, lookaheads, outline } = round_trip::analyse(declaration, &format);
    Outcome {
        format: Some(Format { lookaheads, ..format }),
        errors,
        obligations,
        findings,
        outline,
    }
}

/// Just the [`Outcome::outline`] of a type or an attribute, which is quicker to find than the rest.
pub fn outline(declaration: &Declaration) -> Option<Outline> {
    let text = declaration.format.as_ref()?;
    let format = bind::bind(declaration, text, syntax::parse(text)).format?;
    Some(round_trip::outline(declaration, &format))
}
