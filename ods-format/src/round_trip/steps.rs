//! What a format's printer writes, and where its parser looks ahead.

use ods_tokens::{class, is_keyword};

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
    /// What makes a parser believe that it is there.
    pub takes: Tokens,
    /// What its full form starts with, if this is the short form of an attribute or a type.
    pub full: Option<Tokens>,
    /// How it might look; empty if that follows from the token it starts with.
    pub sample: String,
    /// Whether it is one token, so that the next text has the second.
    pub is_literal: bool,
    pub place: Place,
}

/// Where a step comes from.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Place {
    pub span: Span,
    /// What messages call it, where one element such as `params` stands for several things.
    pub name: Option<String>,
}

/// A place where the parser would misread any of some tokens.
#[derive(Clone)]
pub(super) struct Probe {
    pub kind: ProbeKind,
    pub takes: Tokens,
    /// The probe exists only if these sets overlap.
    pub given: Option<(Tokens, Tokens)>,
    /// If the parser can look at one more token: those at which it goes on.
    pub second: Option<Tokens>,
    /// The element that does the misreading.
    pub place: Place,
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
    /// For a comma that continues an attribute or a type, which has a test of its own for what follows that.
    AfterComma,
    /// For the two colons that continue a symbol reference.
    TwoColons,
    /// The lexer's, for more of the same token. A space satisfies it.
    Sticks,
    /// One that only MLIR's parser makes.
    MlirOnly,
    /// MLIR's parser wants a value here, whatever comes next.
    MlirNeedsValue,
}

/// A choice that the printer makes.
pub(super) struct Branch {
    pub any_of: Vec<Part>,
    pub present: Vec<Step>,
    pub absent: Vec<Step>,
    /// The second way exists only if these sets overlap.
    pub absent_given: Option<(Tokens, Tokens)>,
}

/// What a keyword would swallow.
pub(super) const AFTER_KEYWORD: &[&str] = &[class::WORD, "..."];

impl Probe {
    pub fn new(kind: ProbeKind, takes: Tokens, span: Span) -> Probe {
        Probe { kind, takes, given: None, second: None, place: Place { span, name: None } }
    }
}

impl Step {
    pub fn probe(kind: ProbeKind, takes: Tokens, span: Span) -> Step {
        Step::Probe(Probe::new(kind, takes, span))
    }

    /// A probe for a comma that one of `second` follows.
    pub fn comma_probe(kind: ProbeKind, second: Tokens, span: Span) -> Step {
        Step::Probe(Probe { second: Some(second), ..Probe::new(kind, Tokens::of(&[","]), span) })
    }

    /// Text of several tokens, of which the first is `start`.
    pub fn text(start: &str, sample: impl Into<String>, span: Span) -> Step {
        Step::Text(Text { sample: sample.into(), ..Text::value(Tokens::of(&[start]), span) })
    }

    /// One token, and the probe for what would become part of it.
    pub fn literal(token: &str, span: Span) -> [Step; 2] {
        let sticks: &[&str] = match token {
            _ if is_keyword(token) => AFTER_KEYWORD,
            "-" => &[">"],
            _ => &[],
        };
        let text = Text::value(Tokens::of(&[token]), span);
        [
            Step::Text(Text { sample: token.to_owned(), is_literal: true, ..text }),
            Step::probe(ProbeKind::Sticks, Tokens::of(sticks), span),
        ]
    }

    pub fn branch(any_of: Vec<Part>, present: Vec<Step>, absent: Vec<Step>) -> Step {
        Step::Branch(Branch { any_of, present, absent, absent_given: None })
    }

    /// Gives a name to all within it that has none.
    pub fn name(&mut self, name: &str) {
        match self {
            Step::Text(Text { place, .. }) | Step::Probe(Probe { place, .. }) => {
                place.name.get_or_insert_with(|| name.to_owned());
            }
            Step::Branch(branch) => {
                branch.present.iter_mut().chain(&mut branch.absent).for_each(|step| step.name(name))
            }
            Step::Space | Step::Newline => {}
        }
    }
}

impl Text {
    pub fn value(starts: Tokens, span: Span) -> Text {
        let place = Place { span, name: None };
        Text {
            takes: starts.clone(),
            starts,
            full: None,
            sample: String::new(),
            is_literal: false,
            place,
        }
    }
}
