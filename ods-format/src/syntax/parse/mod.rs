//! Turns pest's pairs into a tree, and reports what the grammar let through only to keep going.

mod directives;
#[rustfmt::skip]
mod grammar;
mod groups;

use ods_tokens::{PUNCTUATION, is_keyword};
use pest::Parser;

use self::grammar::{Grammar, Rule};
use super::{Node, NodeKind, Parsed, Span, Whitespace};
use crate::diagnostic::{Code, Diagnostic};

type Pair<'a> = pest::iterators::Pair<'a, Rule>;

/// Every phase recurses on the tree, so its depth is bounded before any of them runs.
const MAX_DEPTH: usize = 48;
/// The search for text that is misread compares every optional part with every later one.
const MAX_VARIABLES: usize = 256;
/// Each diagnostic holds a copy of the format.
const MAX_BYTES: usize = 16 << 10;
/// Text with more mistakes than this is no format, and the rest would not help.
const MAX_ERRORS: usize = 64;

/// Parses a format. Any text gives a tree.
pub fn parse(text: &str) -> Parsed {
    let mut reader = Reader { text, errors: Vec::new(), garbled: false };
    let nodes = match past_limits(text) {
        Some(error) => reader.give_up(error),
        None => match Grammar::parse(Rule::format, text) {
            Ok(pairs) => {
                let items =
                    pairs.flat_map(Pair::into_inner).filter(|pair| pair.as_rule() != Rule::EOI);
                items.map(|pair| reader.node(pair)).collect()
            }
            Err(error) => {
                reader.give_up(Diagnostic::new(Code::UnexpectedToken, error.variant.message()))
            }
        },
    };
    if reader.garbled {
        // Whatever comes after the first imbalance was read out of step.
        reader.errors.sort_by_key(|error| error.labels.first().map(|label| label.span.end));
        reader.errors.truncate(1);
    }
    reader.errors.truncate(MAX_ERRORS);
    Parsed { nodes, errors: reader.errors, garbled: reader.garbled }
}

fn is_punctuation(text: &str) -> bool {
    PUNCTUATION.iter().any(|(known, _)| *known == text)
}

fn past_limits(text: &str) -> Option<Diagnostic> {
    let past = |code, start, what: String| {
        let error = Diagnostic::new(code, format!("the format {what}"));
        Some(
            error
                .at(Span { start, end: text.ceil_char_boundary(start + 1) })
                .help("move the inner part into a `custom` directive"),
        )
    };
    if let Some(start) = too_deep(text) {
        past(Code::TooDeep, start, format!("nests more than {MAX_DEPTH} parentheses deep"))
    } else if let Some((start, _)) = text.match_indices('$').nth(MAX_VARIABLES) {
        past(Code::TooLong, start, format!("has more than {MAX_VARIABLES} variables"))
    } else if text.len() > MAX_BYTES {
        past(
            Code::TooLong,
            text.floor_char_boundary(MAX_BYTES),
            format!("is longer than {MAX_BYTES} bytes"),
        )
    } else {
        None
    }
}

/// The position of the first parenthesis that is nested too deeply.
fn too_deep(text: &str) -> Option<usize> {
    let (mut depth, mut quote, mut escaped) = (0usize, None, false);
    text.bytes().position(|byte| {
        match (quote, byte) {
            (Some(b'"'), b'"') if escaped => {}
            (Some(open), _) if open == byte => quote = None,
            (None, b'`' | b'"') => quote = Some(byte),
            (None, b'(') => depth += 1,
            (None, b')') => depth = depth.saturating_sub(1),
            _ => {}
        }
        escaped = byte == b'\\';
        depth > MAX_DEPTH
    })
}

struct Reader<'a> {
    text: &'a str,
    errors: Vec<Diagnostic>,
    garbled: bool,
}

impl Reader<'_> {
    fn give_up(&mut self, error: Diagnostic) -> Vec<Node> {
        self.garbled = true;
        self.errors.push(error);
        Vec::new()
    }

    fn invalid(&mut self, error: Diagnostic, inner: Vec<Node>) -> NodeKind {
        self.errors.push(error);
        NodeKind::Invalid(inner)
    }

    /// A rule that ends in an optional part also takes the whitespace before it.
    fn span(&self, pair: &Pair) -> Span {
        let start = pair.as_span().start();
        Span { start, end: start + pair.as_str().trim_end_matches([' ', '\t', '\r', '\n']).len() }
    }

    fn node(&mut self, pair: Pair) -> Node {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::literal => self.literal(pair, span),
            Rule::string => self.string(pair, span),
            Rule::variable => NodeKind::Variable(pair.as_str()[1..].to_owned()),
            Rule::group => self.group(pair, span),
            Rule::word
            | Rule::custom
            | Rule::oilist
            | Rule::each
            | Rule::implied
            | Rule::call
            | Rule::unknown => self.directive(pair, span),
            _ => self.stray(span),
        };
        Node { kind, span }
    }

    /// The text between a pair of quotes, if the second is there.
    fn quoted<'p>(
        &mut self,
        pair: Pair<'p>,
        span: Span,
        what: &str,
        quote: &str,
    ) -> Option<&'p str> {
        let mut parts = pair.into_inner();
        let text = parts.next()?.as_str();
        if parts.next().is_none() {
            self.give_up(
                Diagnostic::new(Code::Unclosed, format!("this {what} is never closed"))
                    .at(span)
                    .help(format!("end it with a {quote}")),
            );
            return None;
        }
        Some(text)
    }

    fn string(&mut self, pair: Pair, span: Span) -> NodeKind {
        let text = self.quoted(pair, span, "string", "double quote");
        text.map_or(NodeKind::Invalid(Vec::new()), |text| {
            NodeKind::String(text.replace("\\\"", "\""))
        })
    }

    fn literal(&mut self, pair: Pair, span: Span) -> NodeKind {
        match self.quoted(pair, span, "literal", "backtick") {
            None => NodeKind::Invalid(Vec::new()),
            Some("") => NodeKind::Whitespace(Whitespace::Glue),
            Some(" ") => NodeKind::Whitespace(Whitespace::Space),
            Some("\\n") => NodeKind::Whitespace(Whitespace::Newline),
            Some(text) => {
                if !is_keyword(text) && !is_punctuation(text) {
                    self.errors.push(bad_literal(text, span, self.text));
                }
                NodeKind::Literal(text.to_owned())
            }
        }
    }

    fn stray(&mut self, span: Span) -> NodeKind {
        let text = span.of(self.text);
        let help = match text {
            "^" => "`^` marks the anchor of an optional group, and goes after an element directly \
                inside it: (`by` $step^)?"
                .to_owned(),
            "?" => "`?` ends an optional group: (`by` $step^)?; to print it, put it in backticks"
                .to_owned(),
            "|" => "`|` separates the clauses of an `oilist`: oilist(`a` $a | `b` $b)".to_owned(),
            "$" => "write the name of a field straight after the `$`".to_owned(),
            ")" => "remove it, or put it in backticks to print it".to_owned(),
            _ if is_punctuation(text) => format!("to print it, put it in backticks: `{text}`"),
            _ => "a format is made of `literals`, $variables, directives and (groups)?".to_owned(),
        };
        let message = format!("unexpected `{}` in the format", text.escape_debug());
        self.invalid(
            Diagnostic::new(Code::UnexpectedToken, message).at(span).help(help),
            Vec::new(),
        )
    }

    /// What stands between a pair of parentheses.
    fn enclosed<'p>(&mut self, pair: Pair<'p>) -> Vec<Pair<'p>> {
        let start = pair.as_span().start();
        let mut items: Vec<_> = pair.into_inner().collect();
        if items.pop_if(|last| last.as_rule() == Rule::close).is_none() {
            let end = items.last().map_or(start + 1, |last| self.span(last).end);
            self.give_up(
                Diagnostic::new(Code::Unclosed, "this `(` is never closed")
                    .label(Span { start: end, end }, "expected `)` by here")
                    .label(Span { start, end: start + 1 }, "opened here")
                    .help("add the `)`; to print a parenthesis, put it in backticks"),
            );
        }
        items
    }
}

fn bad_literal(text: &str, span: Span, format: &str) -> Diagnostic {
    let pieces: Vec<_> = text.split_whitespace().collect();
    let valid = |piece: &str| is_keyword(piece) || is_punctuation(piece);
    let quoted = |pieces: &[&str], between| {
        pieces.iter().map(|piece| format!("`{piece}`")).collect::<Vec<_>>().join(between)
    };
    let characters: Vec<_> = text.split_inclusive(|_| true).collect();
    let help = if text == "\n" {
        "a line break is a backslash and an `n`: in a Rust string write `\\\\n`, or use a raw string".to_owned()
    } else if format.matches('`').count() % 2 == 1 {
        "a backtick is missing here or just before".to_owned()
    } else if !pieces.is_empty() && pieces.iter().all(|piece| valid(piece)) {
        format!(
            "a literal is one token, and spaces are added for you: write {}",
            quoted(&pieces, " ")
        )
    } else if characters.iter().all(|piece| is_punctuation(piece)) {
        format!("a literal is one token: write {}", quoted(&characters, " `` "))
    } else {
        format!(
            "a literal is a keyword (a letter or `_`, then letters, digits, `_`, `$` and `.`) or one of {}",
            PUNCTUATION.map(|(text, _)| text).join(" ")
        )
    };
    Diagnostic::new(Code::BadLiteral, format!("`{}` is not a valid literal", text.escape_debug()))
        .at(span)
        .help(help)
}
