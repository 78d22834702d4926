//! Turns pest's pairs into a tree, and reports what the grammar let through only to keep going.

use pest::Parser;

use self::grammar::{Grammar, Rule};
use super::{Directive, Group, Node, NodeKind, Parsed, Span, Whitespace};
use crate::diagnostic::{Code, Diagnostic, closest};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "format/grammar.pest"]
    pub struct Grammar;
}

type Pair<'a> = pest::iterators::Pair<'a, Rule>;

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
            Rule::word | Rule::custom | Rule::oilist | Rule::call | Rule::unknown => {
                self.directive(pair, span)
            }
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

    /// The runs of elements between the separators of a list.
    fn separated(&mut self, list: Pair) -> Vec<Vec<Node>> {
        let (mut runs, mut run) = (Vec::new(), Vec::new());
        for item in self.enclosed(list) {
            match item.as_rule() {
                Rule::comma | Rule::bar => runs.push(std::mem::take(&mut run)),
                _ => run.push(self.node(item)),
            }
        }
        runs.push(run);
        runs
    }

    fn directive(&mut self, pair: Pair, span: Span) -> NodeKind {
        let mut word = (pair.as_str(), span);
        let (mut name, mut list) = (None, None);
        for part in pair.into_inner() {
            for part in if part.as_rule() == Rule::unknown_rest {
                part.into_inner().collect()
            } else {
                vec![part]
            } {
                match part.as_rule() {
                    Rule::custom_name => name = Some(part.into_inner().as_str()),
                    Rule::arguments | Rule::clauses => list = Some(part),
                    _ => word = (part.as_str(), self.span(&part)),
                }
            }
        }
        let (word, word_span) = word;
        let known = matches!(word, "custom" | "oilist") || Directive::named(word).is_some();
        if !known {
            return self.unknown_directive(word, word_span, list);
        }
        let runs = list.map(|list| self.separated(list));
        match Directive::named(word) {
            Some(directive) => self.plain(directive, runs, span),
            None if word == "custom" => self.custom(name, runs, span),
            None => self.oilist(runs, span),
        }
    }

    fn unknown_directive(&mut self, word: &str, span: Span, list: Option<Pair>) -> NodeKind {
        let names =
            Directive::ALL.iter().map(|directive| directive.name()).chain(["custom", "oilist"]);
        let meant = closest(word, names);
        let error = Diagnostic::new(Code::UnknownDirective, format!("`{word}` is not a directive"))
            .at(span);
        self.errors.push(error.help(match meant {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if list.is_some() => format!("a directive of your own is called as `custom<{word}>(...)`"),
            None => format!("a keyword goes in backticks (`{word}`), and a variable starts with a dollar (${word})"),
        }));
        // The arguments are kept so that nothing in them is reported as missing, but not judged.
        let before = self.errors.len();
        let mut inner = list.map(|list| self.separated(list).concat()).unwrap_or_default();
        if !self.garbled {
            self.errors.truncate(before);
        }
        let guess = match meant.and_then(Directive::named) {
            Some(directive) => NodeKind::Directive(directive, Vec::new()),
            None => NodeKind::Variable(word.to_owned()),
        };
        inner.push(Node { kind: guess, span });
        NodeKind::Invalid(inner)
    }

    /// One argument from each run, if the list is well formed and its length is in `count`.
    fn arguments(
        &mut self,
        runs: Option<Vec<Vec<Node>>>,
        count: std::ops::RangeInclusive<usize>,
        error: impl FnOnce() -> Diagnostic,
    ) -> Result<Vec<Node>, NodeKind> {
        let runs = runs.unwrap_or_default();
        let well_formed = count.contains(&runs.len()) && runs.iter().all(|run| run.len() == 1);
        let nodes = runs.concat();
        if well_formed {
            Ok(nodes)
        } else if nodes.iter().any(|node| matches!(node.kind, NodeKind::Invalid(_))) {
            Err(NodeKind::Invalid(nodes))
        } else {
            Err(self.invalid(error(), nodes))
        }
    }

    fn plain(
        &mut self,
        directive: Directive,
        runs: Option<Vec<Vec<Node>>>,
        span: Span,
    ) -> NodeKind {
        let (count, takes, example) = match directive {
            Directive::Type => (1..=1, "one argument", "type($value)"),
            Directive::Qualified => (1..=1, "one argument", "qualified(type($value))"),
            Directive::Ref => (1..=1, "one argument", "ref($value)"),
            Directive::FunctionalType => {
                (2..=2, "two arguments", "functional-type(operands, results)")
            }
            Directive::Struct => {
                (1..=usize::MAX, "arguments with commas between them", "struct($a, $b)")
            }
            _ => return NodeKind::Directive(directive, Vec::new()),
        };
        let error = || {
            Diagnostic::new(
                Code::DirectiveArguments,
                format!("`{}` takes {takes}", directive.name()),
            )
            .at(span)
            .help(format!("write it like this: {example}"))
        };
        match self.arguments(runs, count, error) {
            Ok(nodes) => NodeKind::Directive(directive, nodes),
            // It was meant to give the types of both sides.
            Err(NodeKind::Invalid(mut nodes)) if directive == Directive::FunctionalType => {
                let both = [Directive::Operands, Directive::Results];
                nodes.extend(
                    both.map(|side| Node { kind: NodeKind::Directive(side, Vec::new()), span }),
                );
                NodeKind::Invalid(nodes)
            }
            Err(invalid) => invalid,
        }
    }

    fn custom(&mut self, name: Option<&str>, runs: Option<Vec<Vec<Node>>>, span: Span) -> NodeKind {
        let error = |message: &str| {
            Diagnostic::new(Code::DirectiveArguments, message)
                .at(span)
                .help("write it like this: custom<Name>($a, type($a))")
        };
        let reserved =
            |name: &&str| matches!(*name, "custom" | "oilist") || Directive::named(name).is_some();
        let Some(name) = name.filter(|name| !reserved(name)) else {
            // Without a well-formed name, the rest of the directive has been read as other elements.
            self.garbled |= runs.is_none();
            let error = error("`custom` needs a name of its own, in angle brackets");
            return self.invalid(error, runs.unwrap_or_default().concat());
        };
        match self.arguments(runs, 1..=usize::MAX, || {
            error("`custom` takes one or more arguments, with commas between them")
        }) {
            Ok(arguments) => NodeKind::Custom { name: name.to_owned(), arguments },
            Err(invalid) => invalid,
        }
    }

    fn oilist(&mut self, runs: Option<Vec<Vec<Node>>>, span: Span) -> NodeKind {
        const EXAMPLE: &str = "write it like this: oilist(`low` $low | `high` $high)";
        let Some(clauses) = runs else {
            let error = Diagnostic::new(
                Code::DirectiveArguments,
                "`oilist` needs its clauses in parentheses",
            );
            return self.invalid(error.at(span).help(EXAMPLE), Vec::new());
        };
        let mut sound = true;
        for clause in &clauses {
            let first = clause.first();
            match first.map(|node| &node.kind) {
                Some(NodeKind::Literal(_) | NodeKind::Whitespace(_)) => continue,
                Some(NodeKind::Invalid(_)) => {}
                _ => self.errors.push(
                    Diagnostic::new(
                        Code::ClauseKeyword,
                        "each clause of an `oilist` must start with a literal",
                    )
                    .at(first.map_or(span, |node| node.span))
                    .help(EXAMPLE),
                ),
            }
            sound = false;
        }
        if sound { NodeKind::Oilist(clauses) } else { NodeKind::Invalid(clauses.concat()) }
    }

    fn group(&mut self, pair: Pair, span: Span) -> NodeKind {
        let mut branches = Vec::new();
        let mut anchors = Vec::new();
        let (mut colon, mut question) = (false, false);
        let before = self.errors.len();
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::colon => colon = true,
                Rule::question => question = true,
                _ => {
                    let offset = branches.iter().map(Vec::len).sum();
                    branches.push(self.branch(part, offset, &mut anchors));
                }
            }
        }
        let shape = if colon && branches.len() < 2 {
            Some((
                "the `:` after a group must be followed by a second branch",
                "write (`a` $x^):(`b`)?, or put the `:` in backticks, after the `?`",
            ))
        } else if branches.iter().any(Vec::is_empty) {
            Some((
                "a branch of an optional group cannot be empty",
                "remove it; to print parentheses, write `(` `)`",
            ))
        } else if !question && anchors.is_empty() {
            Some((
                "bare parentheses make an optional group, which needs a `^` and a `?`",
                "to print parentheses, put each in backticks: `(` $x `)`",
            ))
        } else if !question {
            Some(("an optional group must end with `?`", "add `?` after the `)`"))
        } else {
            None
        };
        if let Some((message, help)) = shape {
            return self.invalid(
                Diagnostic::new(Code::GroupSyntax, message).at(span).help(help),
                branches.concat(),
            );
        }
        match anchors[..] {
            // A `^` in the wrong place has been reported already.
            [] if self.errors[before..].iter().any(|error| error.code == Code::UnexpectedToken) => {}
            [] => self.errors.push(
                Diagnostic::new(Code::NoAnchor, "this optional group has no anchor")
                    .at(span)
                    .help("put `^` after the variable whose presence decides whether the group is printed"),
            ),
            [_] => {}
            [(_, first), (_, second), ..] => self.errors.push(
                Diagnostic::new(Code::SeveralAnchors, "an optional group has only one anchor")
                    .at(second)
                    .label(first, "the first is here")
                    .help("keep one `^`, or give each anchor a group of its own"),
            ),
        }
        let mut branches = branches.into_iter();
        let (then, otherwise) =
            (branches.next().unwrap_or_default(), branches.next().unwrap_or_default());
        NodeKind::Group(Group { then, otherwise, anchor: anchors.first().map(|&(index, _)| index) })
    }

    fn branch(&mut self, pair: Pair, offset: usize, anchors: &mut Vec<(usize, Span)>) -> Vec<Node> {
        let mut nodes = Vec::new();
        for item in self.enclosed(pair) {
            if item.as_rule() == Rule::anchor && !nodes.is_empty() {
                anchors.push((offset + nodes.len() - 1, self.span(&item)));
            } else {
                nodes.push(self.node(item));
            }
        }
        nodes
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
