//! What a format's printer writes, and where its parser looks ahead.

use super::presence::Part;
use super::tokens::Tokens;
use crate::Span;

pub(super) enum Step {
    Space,
    Newline,
    Text(Text),
    Probe(Probe),
    Branch(Branch),
}

/// Something that is printed.
pub(super) struct Text {
    pub starts: Tokens,
    /// What its full form starts with, if this is the short form of an attribute or a type.
    pub full: Option<Tokens>,
    /// How it might look; empty if that follows from the token it starts with.
    pub sample: String,
    pub span: Span,
}

/// A place where the parser would misread any of some tokens.
#[derive(Clone)]
pub(super) struct Probe {
    pub kind: ProbeKind,
    pub takes: Tokens,
    /// The probe exists only if these sets overlap.
    pub given: Option<(Tokens, Tokens)>,
    /// The element that does the misreading.
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ProbeKind {
    /// For the comma that continues a list.
    ListGoesOn,
    /// For a value that was left out.
    Absent,
    /// For a dictionary that was empty.
    Dictionary,
    /// For the opener of a group whose first branch was not printed; the span covers its second branch.
    Opener(Span),
    /// For one more clause of an `oilist`.
    Clause,
    /// For more of an attribute or a type.
    ValueGoesOn,
    /// For the two colons that continue a symbol reference.
    TwoColons,
    /// The lexer's, for more of the same token. A space satisfies it.
    Sticks,
    /// One that only MLIR's parser makes.
    MlirOnly,
}

/// A choice that the printer makes.
pub(super) struct Branch {
    pub any_of: Vec<Part>,
    pub present: Vec<Step>,
    pub absent: Vec<Step>,
    /// The second way exists only if these sets overlap.
    pub absent_given: Option<(Tokens, Tokens)>,
}
