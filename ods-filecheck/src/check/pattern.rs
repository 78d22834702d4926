//! What follows the colon of a directive: text, `{{regex}}` and `[[variables]]`.

use std::collections::HashMap;
use std::ops::Range;

use super::Options;
use super::directives::Kind;
use super::numbers::{Format, Number};
use crate::regex::{self, Node};

enum Value {
    Text(Vec<u8>),
    Number(i128, Format),
}

#[derive(Default)]
pub(super) struct Variables(HashMap<String, Value>);

impl Variables {
    /// Takes the `NAME=text` or `#NAME=number` of a `-D`.
    pub(super) fn define(&mut self, definition: &str) -> Result<(), String> {
        let malformed = || format!("`-D{definition}` must be `-DNAME=text` or `-D#NAME=number`");
        let (name, value) = definition.split_once('=').ok_or_else(malformed)?;
        if let Some(name) = name.strip_prefix('#') {
            let number = Number::parse(&format!("{name}:{value}"), 0)?;
            let (value, format) = number.evaluate(self)?;
            let (name, value) = number.defines.zip(value).ok_or_else(malformed)?;
            return self.set(&name, Value::Number(value, format));
        }
        let Some((name, "")) = split_name(name) else { return Err(malformed()) };
        self.set(name, Value::Text(value.into()))
    }

    pub(super) fn keep_only_globals(&mut self) {
        self.0.retain(|name, _| name.starts_with('$'));
    }

    fn set(&mut self, name: &str, value: Value) -> Result<(), String> {
        let kind = std::mem::discriminant(&value);
        match self.0.insert(name.into(), value) {
            Some(old) if std::mem::discriminant(&old) != kind => {
                Err(format!("`{name}` cannot be both a text and a number"))
            }
            _ => Ok(()),
        }
    }

    fn text(&self, name: &str) -> Result<&[u8], String> {
        match self.0.get(name) {
            Some(Value::Text(text)) => Ok(text),
            Some(Value::Number(..)) => Err(format!("`{name}` is a number; write `[[#{name}]]`")),
            None => Err(format!("the variable `{name}` is not defined")),
        }
    }

    pub(super) fn number(&self, name: &str) -> Result<(i128, Format), String> {
        match self.0.get(name) {
            Some(Value::Number(value, format)) => Ok((*value, *format)),
            _ => Err(format!("the numeric variable `{name}` is not defined")),
        }
    }
}

/// The name of a variable that `text` starts with, and the rest.
pub(super) fn split_name(text: &str) -> Option<(&str, &str)> {
    let bare = text.strip_prefix('$').unwrap_or(text);
    let rest = bare.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    (bare.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_'))
        .then(|| text.split_at(text.len() - rest.len()))
}

enum Piece {
    Fixed(Node),
    Define(String, Node),
    Use(String),
    Number(Number),
}

pub(super) struct Pattern(Vec<Piece>);

impl Pattern {
    pub(super) fn parse(
        text: &str,
        kind: Kind,
        is_literal: bool,
        line: usize,
        options: &Options,
    ) -> Result<Self, String> {
        let mut rest =
            if options.keeps_margins() { text } else { text.trim_end_matches([' ', '\t']) };
        let fixed = |text: &str| Piece::Fixed(Node::Text(text.into()));
        match (kind, rest) {
            (Kind::Empty, "") => return Ok(Self(vec![fixed("\n"), Piece::Fixed(Node::LineEnd)])),
            (Kind::Empty, _) => return Err("`-EMPTY` takes no pattern".into()),
            (_, "") => return Err("the pattern is empty".into()),
            _ if is_literal => return Ok(Self(vec![fixed(rest)])),
            _ => {}
        }
        let mut pattern = Self(Vec::new());
        while !rest.is_empty() {
            let piece;
            if let Some(after) = rest.strip_prefix("{{") {
                let (inside, after) = after.split_once("}}").ok_or("a `{{` is not closed")?;
                (piece, rest) = (Piece::Fixed(regex::parse(inside)?), after);
            } else if let Some(after) = rest.strip_prefix("[[").filter(|it| !it.starts_with('[')) {
                if kind == Kind::Label {
                    return Err("a label can neither define nor use a variable".into());
                }
                let end = end_of_variable(after)?;
                (piece, rest) = (pattern.variable(&after[..end], line)?, &after[end + 2..]);
            } else {
                let opens = |at: &usize| {
                    matches!(rest.as_bytes()[*at..], [b'{', b'{', ..] | [b'[', b'[', ..])
                };
                let end = (1..rest.len()).find(opens).unwrap_or(rest.len());
                (piece, rest) = (fixed(&rest[..end]), &rest[end..]);
            }
            pattern.0.push(piece);
        }
        if options.match_full_lines && kind != Kind::Not {
            let (start, end) = if options.strict_whitespace { ("^", "$") } else { ("^ *", " *$") };
            pattern.0.insert(0, Piece::Fixed(regex::parse(start)?));
            pattern.0.push(Piece::Fixed(regex::parse(end)?));
        }
        Ok(pattern)
    }

    /// Reads what stands between `[[` and `]]`.
    fn variable(&self, text: &str, line: usize) -> Result<Piece, String> {
        let is_line = text.starts_with("@LINE") && !text.contains([' ', '\t']);
        if let Some(text) = text.strip_prefix('#').or(is_line.then_some(text)) {
            let number = Number::parse(text, line)?;
            let is_defined_here = |name: &&str| {
                (self.0.iter()).any(
                    |piece| matches!(piece, Piece::Number(it) if it.defines.as_deref() == Some(name)),
                )
            };
            if let Some(name) = number.uses().find(is_defined_here) {
                return Err(format!(
                    "the number `{name}` cannot be used on the line that defines it"
                ));
            }
            return Ok(Piece::Number(number));
        }
        match split_name(text) {
            Some((name, "")) => Ok(Piece::Use(name.into())),
            Some((name, ":")) => Ok(Piece::Define(name.into(), Node::Text(Vec::new()))),
            Some((name, rest)) if let Some(regex) = rest.strip_prefix(':') => {
                Ok(Piece::Define(name.into(), regex::parse(regex)?))
            }
            _ => Err(format!(
                "`[[{text}]]` is no variable; to match such text, write `{{LITERAL}}` before the colon"
            )),
        }
    }

    /// Where it first matches in `text`. The variables that it defines are then set.
    pub(super) fn find(
        &self,
        text: &[u8],
        variables: &mut Variables,
    ) -> Result<Option<Range<usize>>, String> {
        let (mut nodes, mut defined) = (Vec::new(), Vec::<(&str, Option<Format>)>::new());
        for piece in &self.0 {
            let (node, defines) = match piece {
                Piece::Fixed(node) => (node.clone(), None),
                Piece::Define(name, node) => (node.clone(), Some((name.as_str(), None))),
                Piece::Use(name) => match defined.iter().rposition(|it| *it == (name, None)) {
                    Some(capture) => (Node::Again(capture), None),
                    None => (Node::Text(variables.text(name)?.into()), None),
                },
                Piece::Number(number) => {
                    let (value, format) = number.evaluate(variables)?;
                    let node = match value {
                        Some(value) => Node::Text(format.write(value)?.into()),
                        None => format.any()?,
                    };
                    (node, number.defines.as_deref().map(|name| (name, Some(format))))
                }
            };
            nodes.push(match defines {
                Some(_) => Node::Capture(defined.len(), Box::new(node)),
                None => node,
            });
            defined.extend(defines);
        }
        let Some(found) = regex::find(&Node::Sequence(nodes), defined.len(), text)? else {
            return Ok(None);
        };
        for ((name, format), span) in defined.into_iter().zip(found.captures) {
            let value = match format {
                Some(it) => Value::Number(it.read(&String::from_utf8_lossy(&text[span]))?, it),
                None => Value::Text(text[span].into()),
            };
            variables.set(name, value)?;
        }
        Ok(Some(found.span))
    }

    /// A line for each variable that it uses, with the value.
    pub(super) fn values(&self, variables: &Variables) -> String {
        let names = self.0.iter().flat_map(|piece| match piece {
            Piece::Use(name) => vec![name.as_str()],
            Piece::Number(number) => number.uses().collect(),
            _ => Vec::new(),
        });
        let lines = names.filter_map(|name| {
            let value = match variables.0.get(name)? {
                Value::Text(text) => format!("`{}`", String::from_utf8_lossy(text)),
                Value::Number(value, _) => value.to_string(),
            };
            Some(format!("\n  where {name} is {value}"))
        });
        lines.collect()
    }
}

/// The offset of the `]]` that closes no `[` of a regular expression.
fn end_of_variable(text: &str) -> Result<usize, &'static str> {
    let (mut at, mut depth) = (0, 0usize);
    loop {
        match text.as_bytes().get(at..).unwrap_or_default() {
            [] => return Err("a `[[` is not closed"),
            [b']', b']', ..] if depth == 0 => return Ok(at),
            [b']', ..] => {
                depth = depth.checked_sub(1).ok_or(
                    "a `[[` starts a variable; to match such text, write `{LITERAL}` before the colon",
                )?;
            }
            [b'[', ..] => depth += 1,
            [b'\\', ..] => at += 1,
            _ => {}
        }
        at += 1;
    }
}
