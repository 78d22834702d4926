//! Puts Rust together as text, and has `prettyplease` lay it out.
//!
//! `prettyplease` drops comments and spaces the tokens of helper attributes badly. Both travel through it as
//! marked doc comments, and are put back afterwards.

use std::fmt::Write;

use anyhow::{Context, Result};

use super::prose;

/// Starts a doc comment that stands for a line of source. [`prose::harmless`] keeps it out of the user's text.
const MARK: char = '\u{E000}';
const WIDTH: usize = 96;

/// The source of one or more items.
#[derive(Clone, Default)]
pub struct Item(String);

impl Item {
    pub fn code(&mut self, code: impl AsRef<str>) -> &mut Self {
        self.0.push_str(code.as_ref());
        self.0.push('\n');
        self
    }

    fn raw_line(&mut self, line: &str) {
        let _ = writeln!(self.0, "#[doc = {:?}]", format!("{MARK}{line}"));
    }

    /// Doc comments, from Markdown that is safe.
    pub fn docs(&mut self, markdown: &str) -> &mut Self {
        markdown.lines().for_each(|line| self.raw_line(format!("/// {line}").trim_end()));
        self
    }

    pub fn append(&mut self, other: &Item) -> &mut Self {
        self.code(&other.0)
    }

    pub fn todo(&mut self, text: &str) -> &mut Self {
        self.comment(&format!("TODO: {text}"))
    }

    pub fn comment(&mut self, text: &str) -> &mut Self {
        comment_lines(text).iter().for_each(|line| self.raw_line(line));
        self
    }

    /// `#[name(options)]`, as several attributes if the options do not fit a line.
    pub fn attribute(&mut self, name: &str, options: &[String]) -> &mut Self {
        for group in fill(options.iter().map(String::as_str), ", ", WIDTH - name.len() - 5) {
            format!("#[{name}({group})]").lines().for_each(|line| self.raw_line(line));
        }
        self
    }

    /// `#[name(options)]` as one attribute, or `#[name]`.
    pub fn marker(&mut self, name: &str, options: &[String]) -> &mut Self {
        let marker = match options {
            [] => format!("#[{name}]"),
            _ => format!("#[{name}({})]", options.join(", ")),
        };
        marker.lines().for_each(|line| self.raw_line(line));
        self
    }

    pub fn render(&self) -> Result<String> {
        let file = syn::parse_file(&self.0).with_context(|| {
            format!("the import is not valid Rust, which is a bug:\n{}", self.0)
        })?;
        let one_by_one = file.items.into_iter().map(|item| {
            prettyplease::unparse(&syn::File {
                shebang: None,
                frontmatter: None,
                attrs: Vec::new(),
                items: vec![item],
            })
        });
        Ok(one_by_one.collect::<Vec<_>>().join("\n").replace(&format!("///{MARK}"), ""))
    }
}

/// `text` as the lines of a comment.
pub fn comment_lines(text: &str) -> Vec<String> {
    fill(prose::one_line(text).split(' '), " ", WIDTH - 3)
        .iter()
        .map(|line| format!("// {line}"))
        .collect()
}

/// Joins as many pieces to a line as fit.
fn fill<'a>(pieces: impl Iterator<Item = &'a str>, between: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if line.len() + between.len() + piece.len() <= width => {
                *line += &format!("{between}{piece}")
            }
            _ => lines.push(piece.to_owned()),
        }
    }
    lines
}

/// The option `key(a, b, …)`, over several lines if it is long; nothing if there are no members.
pub fn list(key: &str, members: &[String]) -> Option<String> {
    match &fill(members.iter().map(String::as_str), ", ", WIDTH - 12)[..] {
        [] => None,
        [line] => Some(format!("{key}({line})")),
        lines => Some(format!("{key}(\n    {},\n)", lines.join(",\n    "))),
    }
}

/// The option `format = "…"`, with the format's own spacing evened out, and continued over lines if it is long.
pub fn format_option(format: &str) -> String {
    let (mut words, mut in_literal) = (vec![String::new()], false);
    for character in format.chars() {
        in_literal ^= character == '`';
        match words.last_mut() {
            Some(word) if in_literal || !character.is_whitespace() => {
                word.extend(character.escape_debug())
            }
            _ => words.push(String::new()),
        }
    }
    let lines =
        fill(words.iter().map(String::as_str).filter(|word| !word.is_empty()), " ", WIDTH - 18);
    format!("format = \"{}\"", lines.join(" \\\n    "))
}
