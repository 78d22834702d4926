//! Cuts a format into nested pieces.
//!
//! ```text
//! format    = element*
//! element   = literal | string | variable | group | directive | stray
//! literal   = "`" text "`"
//! string    = '"' text '"'
//! variable  = "$" name
//! group     = branch (":" branch)? "?"
//! branch    = "(" (element | "^")* ")"
//! directive = word ("<" word ">")? ("(" (element | "," | "|")* ")")?
//! ```
//!
//! Every text matches: closers may be missing, and `stray` takes what nothing else does. That lets the reader name
//! each mistake and carry on.

use crate::format::{Directive, Span};

const SPACE: [char; 5] = [' ', '\t', '\r', '\n', '\0'];

pub(super) struct Piece<'a> {
    pub kind: Kind<'a>,
    pub span: Span,
}

pub(super) enum Kind<'a> {
    /// The text between the backticks, if the second is there.
    Literal(Option<&'a str>),
    /// The same for double quotes.
    String(Option<&'a str>),
    Variable(&'a str),
    Group {
        branches: Vec<List<'a>>,
        colon: bool,
        question: bool,
    },
    Directive(Call<'a>),
    /// The `^`, `,` or `|` that has a meaning in the list around it.
    Mark,
    Stray,
}

pub(super) struct Call<'a> {
    pub word: Span,
    /// What is in angle brackets.
    pub name: Option<&'a str>,
    pub arguments: Option<List<'a>>,
}

/// What follows a `(`.
pub(super) struct List<'a> {
    pub start: usize,
    pub items: Vec<Piece<'a>>,
    pub closed: bool,
}

/// The pieces of a format. It recurses on parentheses, whose depth the caller has bounded.
pub(super) fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut scanner = Scanner { text, at: 0 };
    std::iter::from_fn(|| scanner.piece(None)).collect()
}

#[derive(Clone, Copy)]
struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

fn starts_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, mut wanted: impl FnMut(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// Takes `wanted` and the space before it, or else nothing.
    fn eat(&mut self, wanted: char) -> bool {
        let after = self.rest().trim_start_matches(SPACE).strip_prefix(wanted);
        after.inspect(|after| self.at = self.text.len() - after.len()).is_some()
    }

    fn word(&mut self) -> &'a str {
        self.take_while(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
    }

    fn piece(&mut self, mark: Option<char>) -> Option<Piece<'a>> {
        self.take_while(|c| SPACE.contains(&c));
        let (start, rest) = (self.at, self.rest());
        let kind = match rest.chars().next()? {
            '`' => Kind::Literal(self.quoted('`')),
            '"' => Kind::String(self.quoted('"')),
            '$' if starts_name(&rest[1..]) => {
                self.at += 1;
                Kind::Variable(self.take_while(|c| c.is_ascii_alphanumeric() || c == '_'))
            }
            '(' => self.group(),
            _ if starts_name(rest) => Kind::Directive(self.call()),
            first if Some(first) == mark => {
                self.at += 1;
                Kind::Mark
            }
            first => {
                match first {
                    '0'..='9' => _ = self.take_while(|c| c.is_ascii_digit()),
                    _ if !first.is_ascii() => _ = self.take_while(|c| !c.is_ascii()),
                    _ if rest.starts_with("...") => self.at += 3,
                    _ if rest.starts_with("->") => self.at += 2,
                    _ => self.at += 1,
                }
                Kind::Stray
            }
        };
        // What is never closed has taken the space at the end of the format.
        let end = start + self.text[start..self.at].trim_end_matches(SPACE).len();
        Some(Piece { kind, span: Span { start, end } })
    }

    /// In a string, as in TableGen's, a quote after any number of backslashes does not end it.
    fn quoted(&mut self, quote: char) -> Option<&'a str> {
        self.at += 1;
        let mut escapes = false;
        let text = self.take_while(|c| {
            let escaped = std::mem::replace(&mut escapes, c == '\\' && quote == '"');
            c != quote || escaped
        });
        self.eat(quote).then_some(text)
    }

    fn list(&mut self, mark: char) -> Option<List<'a>> {
        let start = self.eat('(').then(|| self.at - 1)?;
        let mut items = Vec::new();
        let closed = loop {
            if self.eat(')') {
                break true;
            }
            let Some(piece) = self.piece(Some(mark)) else { break false };
            items.push(piece);
        };
        Some(List { start, items, closed })
    }

    fn group(&mut self) -> Kind<'a> {
        let mut branches = Vec::from_iter(self.list('^'));
        let colon = self.eat(':');
        if colon {
            branches.extend(self.list('^'));
        }
        Kind::Group { branches, colon, question: self.eat('?') }
    }

    fn call(&mut self) -> Call<'a> {
        use Directive::{FunctionalType, Qualified, Ref, Struct, Type};
        let (start, word) = (self.at, self.word());
        let span = Span { start, end: self.at };
        let (name, arguments) = match Directive::named(word) {
            Some(Type | FunctionalType | Qualified | Ref | Struct) => (None, self.list(',')),
            None if word == "oilist" => (None, self.list('|')),
            // An unknown word keeps what is written as if it were its arguments.
            None if word == "custom" || self.rest().starts_with(['(', '<']) => {
                (self.bracketed_name(), self.list(','))
            }
            _ => (None, None),
        };
        Call { word: span, name, arguments }
    }

    fn bracketed_name(&mut self) -> Option<&'a str> {
        let mut ahead = *self;
        ahead.eat('<').then_some(())?;
        ahead.take_while(|c| SPACE.contains(&c));
        let name = Some(ahead.word()).filter(|name| starts_name(name) && ahead.eat('>'))?;
        *self = ahead;
        Some(name)
    }
}
