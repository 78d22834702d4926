//! Reads directives, and checks that each has the arguments that it takes.

use super::{Pair, Reader, Rule};
use crate::Span;
use crate::diagnostic::{Code, Diagnostic, closest};
use crate::syntax::{Directive, Node, NodeKind, Whitespace};

/// The directives that do not have the plain shape.
const SPECIAL: [&str; 4] = ["custom", "oilist", "each", "implied"];

impl Reader<'_> {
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

    pub(super) fn directive(&mut self, pair: Pair, span: Span) -> NodeKind {
        let mut word = (pair.as_str(), span);
        let (mut name, mut separator, mut list) = (None, None, None);
        for part in pair.into_inner() {
            for part in if part.as_rule() == Rule::unknown_rest {
                part.into_inner().collect()
            } else {
                vec![part]
            } {
                match part.as_rule() {
                    Rule::custom_name => name = Some(part.into_inner().as_str()),
                    Rule::separator => {
                        separator = part.into_inner().next().map(|text| self.node(text))
                    }
                    Rule::arguments | Rule::clauses => list = Some(part),
                    _ => word = (part.as_str(), self.span(&part)),
                }
            }
        }
        let (word, word_span) = word;
        let known = SPECIAL.contains(&word) || Directive::named(word).is_some();
        if !known {
            return self.unknown_directive(word, word_span, list);
        }
        let runs = list.map(|list| self.separated(list));
        match Directive::named(word) {
            Some(directive) => self.plain(directive, runs, span),
            None if word == "custom" => self.custom(name, runs, span),
            None if word == "each" => self.each(separator, runs, span),
            None if word == "implied" => self.implied(name, runs, span),
            None => self.oilist(separator, runs, span),
        }
    }

    fn unknown_directive(&mut self, word: &str, span: Span, list: Option<Pair>) -> NodeKind {
        let names = Directive::ALL.iter().map(|directive| directive.name()).chain(SPECIAL);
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
            Directive::Enum => (1..=1, "one argument", "enum($kind)"),
            Directive::QuotedEnum => (1..=1, "one argument", "quoted-enum($flags)"),
            Directive::Ref => (1..=1, "one argument", "ref($value)"),
            Directive::Later => (1..=1, "one argument", "later(type($value))"),
            Directive::ArrowType => (1..=1, "one argument", "arrow-type($results)"),
            Directive::ArrowTypeList => (1..=1, "one argument", "arrow-type-list($results)"),
            Directive::WithTerminator => (1..=2, "one or two arguments", "with-terminator($body)"),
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
        let reserved = |name: &&str| {
            matches!(*name, "custom" | "oilist")
                || Directive::named(name).is_some_and(Directive::is_mlirs)
        };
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

    fn each(
        &mut self,
        separator: Option<Node>,
        runs: Option<Vec<Vec<Node>>>,
        span: Span,
    ) -> NodeKind {
        let error = |message: &str, span, help: &str| {
            Diagnostic::new(Code::DirectiveArguments, message).at(span).help(help)
        };
        let runs = runs.unwrap_or_default();
        let row = runs.concat();
        if runs.len() != 1 || row.is_empty() {
            let message = "`each` takes the elements of one row, with no commas between them";
            let help = "write it like this: each($names `=` $values)";
            return self.invalid(error(message, span, help), row);
        }
        let separator = match separator.map(|node| (node.kind, node.span)) {
            None => Some(",".to_owned()),
            Some((NodeKind::Literal(text), _)) => Some(text),
            Some((NodeKind::Whitespace(Whitespace::Glue), _)) => None,
            Some((_, span)) => {
                let message = "whitespace cannot separate rows, as a parser skips it";
                let help =
                    "write each<``>(...) for no separator, and start the row with the whitespace";
                return self.invalid(error(message, span, help), row);
            }
        };
        NodeKind::Each { separator, row }
    }

    fn implied(
        &mut self,
        name: Option<&str>,
        runs: Option<Vec<Vec<Node>>>,
        span: Span,
    ) -> NodeKind {
        let (most, message) = match name {
            Some(_) => (usize::MAX, "`implied` takes what is implied, and then by what"),
            None => (2, "without a function, `implied` takes what is implied and what it equals"),
        };
        let error = || {
            Diagnostic::new(Code::DirectiveArguments, message)
                .at(span)
                .help("write it like this: implied<function>(type($result), $kind)")
        };
        match self.arguments(runs, 2..=most, error) {
            Ok(arguments) => NodeKind::Implied { function: name.map(str::to_owned), arguments },
            Err(invalid) => invalid,
        }
    }

    fn oilist(
        &mut self,
        separator: Option<Node>,
        runs: Option<Vec<Vec<Node>>>,
        span: Span,
    ) -> NodeKind {
        const EXAMPLE: &str = "write it like this: oilist(`low` $low | `high` $high)";
        let Some(clauses) = runs else {
            let error = Diagnostic::new(
                Code::DirectiveArguments,
                "`oilist` needs its clauses in parentheses",
            );
            return self.invalid(error.at(span).help(EXAMPLE), Vec::new());
        };
        let mut sound = true;
        if let Some(Node { kind: NodeKind::Whitespace(_), span }) = separator {
            let message = "whitespace cannot separate clauses, as a parser skips it";
            let error = Diagnostic::new(Code::DirectiveArguments, message).at(span);
            self.errors.push(error.help("write oilist<`,`>(...), or oilist(...) for no separator"));
            sound = false;
        }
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
        match sound {
            true => NodeKind::Oilist { separator: separator.map(Box::new), clauses },
            false => NodeKind::Invalid(clauses.concat()),
        }
    }
}
