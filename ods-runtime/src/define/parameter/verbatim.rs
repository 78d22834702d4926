//! A parameter that keeps text as it was written.

use crate::{Parameter, Parser, Printer, Result, Token};

/// All that follows the name of a type or an attribute, kept as text until someone writes its real syntax.
///
/// Texts that differ only in the spaces between their tokens are equal, and a context keeps the first. Other spellings
/// of one value are different values. Aliases inside the text are written out when it is read.
#[derive(Clone, Debug, Default)]
pub struct Verbatim(pub String);

impl Verbatim {
    /// The bytes that count: all inside strings, and outside them one space only where two words would run together.
    fn essence(&self) -> impl Iterator<Item = u8> {
        let is_word = |byte: u8| {
            byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.') || !byte.is_ascii()
        };
        let (mut in_string, mut is_escaped, mut last, mut has_gap) = (false, false, b' ', false);
        self.0
            .bytes()
            .flat_map(move |byte| {
                if !in_string && byte.is_ascii_whitespace() {
                    has_gap = true;
                    return [None, None];
                }
                let parts_words = std::mem::take(&mut has_gap) && is_word(last) && is_word(byte);
                in_string ^= byte == b'"' && !is_escaped;
                (is_escaped, last) = (in_string && byte == b'\\' && !is_escaped, byte);
                [parts_words.then_some(b' '), Some(byte)]
            })
            .flatten()
    }
}

impl PartialEq for Verbatim {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.essence().eq(other.essence())
    }
}

impl Eq for Verbatim {}

impl std::hash::Hash for Verbatim {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.essence().collect::<Vec<_>>().hash(state);
    }
}

impl Parameter for Verbatim {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.verbatim().map(|text| Self(String::from_utf8_lossy(&text).into_owned()))
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        parser.token() == Token::Less
    }

    fn print(&self, printer: &mut Printer<'_>) {
        // In `#dialect<name word>`, a space parts the name from the rest.
        printer.text(if self.0.is_empty() || self.0.starts_with('<') { "" } else { " " });
        printer.carried(self.0.as_bytes());
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::Verbatim;

    #[test]
    fn only_spaces_between_words_and_inside_strings_count() {
        let distinct = |texts: &[&str]| {
            texts.iter().map(|text| Verbatim((*text).into())).collect::<HashSet<_>>().len()
        };
        assert_eq!(distinct(&["<[4],f32 by 2>", "< [ 4 ], f32  by\n2 >"]), 1);
        assert_eq!(distinct(&["<a b>", "<ab>", r#"<"\", ">"#, r#"<"\",">"#]), 4);
    }
}
