//! Reads optional groups and their anchors.

use super::{Pair, Reader, Rule};
use crate::Span;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Group, Node, NodeKind};

impl Reader<'_> {
    pub(super) fn group(&mut self, pair: Pair, span: Span) -> NodeKind {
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
