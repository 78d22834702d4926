//! Where MLIR's printers put spaces.

use super::Whitespace;

/// Decides the space before each element, from the elements before it in the format.
///
/// The state runs through the format from left to right, into and out of every branch. It does not depend on what
/// is printed at run time, which is why an empty list can leave two spaces in a row.
#[derive(Clone, Copy, Debug)]
pub struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
}

impl Spacing {
    /// The state after the name of an op, a type or an attribute.
    pub(crate) const AFTER_NAME: Spacing = Spacing { wants_space: true, after_punctuation: false };

    /// Whether a space goes before this literal.
    pub(crate) fn literal(&mut self, text: &str) -> bool {
        let closes = matches!(text, ">" | ")" | "}" | "]" | ",");
        let opens = matches!(text, "<" | "(" | "{" | "[");
        let hugs = closes || (opens && !self.after_punctuation);
        let space = self.wants_space && !hugs;
        *self = Spacing { wants_space: !opens, after_punctuation: !ods_tokens::is_keyword(text) };
        space
    }

    /// Whether a space goes before a variable, a type or a custom directive.
    pub fn value(&mut self) -> bool {
        let space = self.wants_space || !self.after_punctuation;
        *self = Spacing { wants_space: true, after_punctuation: false };
        space
    }

    /// Passes a whitespace literal.
    pub(crate) fn whitespace(&mut self, whitespace: Whitespace) {
        if whitespace != Whitespace::Newline {
            *self =
                Spacing { wants_space: false, after_punctuation: whitespace == Whitespace::Glue };
        }
    }

    /// Passes a whitespace literal in the format of a type or an attribute.
    pub(crate) fn whitespace_among_parameters(&mut self, whitespace: Whitespace) {
        self.wants_space = false;
        self.after_punctuation |= whitespace == Whitespace::Glue;
    }

    /// Passes a dictionary, which writes its own space.
    pub(crate) fn dictionary(&mut self) {
        self.after_punctuation = false;
    }
}
