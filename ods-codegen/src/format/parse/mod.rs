//! Turns the pieces of a format into a tree, and reports what the scanner let through only to keep going.

mod directives;
mod groups;
mod scan;

use self::scan::{Kind, List, Piece};
use super::{Node, NodeKind, Parsed, Span, Whitespace};
use crate::diagnostic::{Code, Diagnostic};

const PUNCTUATION: [&str; 17] =
    [":", ",", "=", "<", ">", "(", ")", "[", "]", "{", "}", "?", "+", "-", "*", "->", "..."];

/// Every phase recurses on the tree, so its depth is bounded before any of them runs.
const MAX_DEPTH: usize = 48;

/// Parses a format. Any text gives a tree.
pub fn parse(text: &str) -> Parsed {
    let mut reader = Reader { text, errors: Vec::new(), garbled: false };
    let nodes = match too_deep(text) {
        Some(start) => reader.give_up(
            Diagnostic::new(
                Code::TooDeep,
                format!("the format nests more than {MAX_DEPTH} parentheses deep"),
            )
            .at(Span { start, end: start + 1 })
            .help("move the inner part into a `custom` directive"),
        ),
        None => scan::pieces(text).into_iter().map(|piece| reader.node(piece)).collect(),
    };
    if reader.garbled {
        // Whatever comes after the first imbalance was read out of step.
        reader.errors.sort_by_key(|error| error.labels.first().map(|label| label.span.end));
        reader.errors.truncate(1);
    }
    Parsed { nodes, errors: reader.errors, garbled: reader.garbled }
}

/// Whether MLIR's lexer reads `text` as one bare identifier.
pub fn is_keyword(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '.'))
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

    fn node(&mut self, Piece { kind, span }: Piece) -> Node {
        let kind = match kind {
            Kind::Literal(text) => self.literal(text, span),
            Kind::String(Some(text)) => NodeKind::String(text.replace("\\\"", "\"")),
            Kind::String(None) => self.unclosed(span, "string", "double quote"),
            Kind::Variable(name) => NodeKind::Variable(name.to_owned()),
            Kind::Group { branches, colon, question } => {
                self.group(branches, colon, question, span)
            }
            Kind::Directive(call) => self.directive(call, span),
            Kind::Mark | Kind::Stray => self.stray(span),
        };
        Node { kind, span }
    }

    fn unclosed(&mut self, span: Span, what: &str, quote: &str) -> NodeKind {
        let error = Diagnostic::new(Code::Unclosed, format!("this {what} is never closed"));
        NodeKind::Invalid(self.give_up(error.at(span).help(format!("end it with a {quote}"))))
    }

    fn literal(&mut self, text: Option<&str>, span: Span) -> NodeKind {
        match text {
            None => self.unclosed(span, "literal", "backtick"),
            Some("") => NodeKind::Whitespace(Whitespace::Glue),
            Some(" ") => NodeKind::Whitespace(Whitespace::Space),
            Some("\\n") => NodeKind::Whitespace(Whitespace::Newline),
            Some(text) => {
                if !is_keyword(text) && !PUNCTUATION.contains(&text) {
                    self.errors.push(bad_literal(text, span, self.text));
                }
                NodeKind::Literal(text.to_owned())
            }
        }
    }

    fn stray(&mut self, span: Span) -> NodeKind {
        let text = span.of(self.text);
        let help = match text {
            "^" => "`^` marks the anchor of an optional group, and goes after an element directly inside it: (`by` $step^)?".to_owned(),
            "?" => "`?` ends an optional group: (`by` $step^)?; to print it, put it in backticks".to_owned(),
            "|" => "`|` separates the clauses of an `oilist`: oilist(`a` $a | `b` $b)".to_owned(),
            "$" => "write the name of a field straight after the `$`".to_owned(),
            ")" => "remove it, or put it in backticks to print it".to_owned(),
            _ if PUNCTUATION.contains(&text) => format!("to print it, put it in backticks: `{text}`"),
            _ => "a format is made of `literals`, $variables, directives and (groups)?".to_owned(),
        };
        let message = format!("unexpected `{}` in the format", text.escape_debug());
        self.invalid(
            Diagnostic::new(Code::UnexpectedToken, message).at(span).help(help),
            Vec::new(),
        )
    }

    /// What stands between a pair of parentheses.
    fn enclosed<'p>(&mut self, List { start, items, closed }: List<'p>) -> Vec<Piece<'p>> {
        if !closed {
            let end = items.last().map_or(start + 1, |last| last.span.end);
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
    let valid = |piece: &str| is_keyword(piece) || PUNCTUATION.contains(&piece);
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
    } else if characters.iter().all(|piece| PUNCTUATION.contains(piece)) {
        format!("a literal is one token: write {}", quoted(&characters, " `` "))
    } else {
        format!(
            "a literal is a keyword (a letter or `_`, then letters, digits, `_`, `$` and `.`) or one of {}",
            PUNCTUATION.join(" ")
        )
    };
    Diagnostic::new(Code::BadLiteral, format!("`{}` is not a valid literal", text.escape_debug()))
        .at(span)
        .help(help)
}
