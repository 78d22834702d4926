//! Puts Rust together as text, and has `prettyplease` lay it out.
//!
//! `prettyplease` drops comments and spaces the tokens of helper attributes badly. Both travel through it as
//! marked doc comments, and are put back afterwards.

use anyhow::{Context, Result};

use super::{paths, prose};

/// Starts a doc comment that stands for a line of source. [`prose::harmless`] keeps it out of the user's text.
const MARK: char = '\u{E000}';
const WIDTH: usize = 96;

#[derive(Clone, PartialEq)]
enum Piece {
    Code(String),
    /// Rust that keeps its layout.
    Fixed(String),
    /// One line, which may hold the user's text.
    Comment(String),
}

/// The source of one or more items.
#[derive(Clone, Default, PartialEq)]
pub struct Item(Vec<Piece>);

impl Item {
    pub fn of(code: impl Into<String>) -> Item {
        Item(vec![Piece::Code(code.into())])
    }

    /// A call of the macro `name`, with empty lines between its `parts`.
    pub fn invocation(name: &str, parts: &[Item]) -> Item {
        let mut item = Item::default();
        item.fixed(format!("{name}! {{"));
        for (position, part) in parts.iter().enumerate() {
            if position > 0 { item.fixed("") } else { &mut item }.nest(part);
        }
        item.fixed("}");
        item
    }

    pub fn code(&mut self, code: impl Into<String>) -> &mut Self {
        self.0.push(Piece::Code(code.into()));
        self
    }

    /// Rust that is laid out already. An item of nothing else need not be one that `syn` can read.
    pub fn fixed(&mut self, code: impl Into<String>) -> &mut Self {
        self.0.push(Piece::Fixed(code.into()));
        self
    }

    /// Doc comments, from Markdown that is safe.
    pub fn docs(&mut self, markdown: &str) -> &mut Self {
        self.lines("///", markdown)
    }

    fn lines(&mut self, start: &str, text: &str) -> &mut Self {
        let line = |line| Piece::Comment(format!("{start} {line}").trim_end().to_owned());
        self.0.extend(text.lines().map(line));
        self
    }

    pub fn append(&mut self, other: &Item) -> &mut Self {
        self.0.extend_from_slice(&other.0);
        self
    }

    /// Appends `other`, which has only fixed code and comments, one level further in.
    pub fn nest(&mut self, other: &Item) -> &mut Self {
        self.0.extend(other.0.iter().map(|piece| match piece {
            Piece::Comment(line) => Piece::Comment(indented(line)),
            Piece::Code(code) | Piece::Fixed(code) => Piece::Fixed(indented(code)),
        }));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn comment(&mut self, text: &str) -> &mut Self {
        let words = prose::one_line(text);
        self.lines("//", &fill(words.split(' '), " ", WIDTH - 3).join("\n"))
    }

    /// A comment that shows foreign code with its own line breaks.
    pub fn quotation(&mut self, code: &str) -> &mut Self {
        // A condition comes as one line.
        let broken = |line| {
            fill(str::split(line, " && "), " && ", WIDTH)
                .join("\n    && ")
                .replace(" || ", "\n    || ")
        };
        let code = prose::harmless(code);
        let code = Vec::from_iter(
            code.lines()
                .map(|line| if line.len() > 2 * WIDTH { broken(line) } else { line.to_owned() }),
        )
        .join("\n");
        if code.trim().is_empty() {
            self
        } else {
            self.lines("//", &format!("\n{}", indented(&code)))
        }
    }

    /// `#[name(options)]`, as several attributes if the options do not fit a line.
    pub fn attribute(&mut self, name: &str, options: &[String]) -> &mut Self {
        for group in fill(options.iter().map(String::as_str), ", ", WIDTH - name.len() - 5) {
            self.fixed(format!("#[{name}({group})]"));
        }
        self
    }

    /// `#[name(options)]` as one attribute.
    pub fn marker(&mut self, name: &str, options: &[String]) -> &mut Self {
        self.fixed(format!("#[{name}({})]", options.join(", ")))
    }

    /// Its Rust, without the comments.
    pub fn rust(&self) -> String {
        let code = self.0.iter().filter_map(|piece| match piece {
            Piece::Code(code) | Piece::Fixed(code) => Some(code.as_str()),
            Piece::Comment(_) => None,
        });
        Vec::from_iter(code).join("\n")
    }

    /// Its text, in which `respell` has had each piece of Rust.
    pub fn render(&self, respell: impl Fn(&str) -> String) -> Result<String> {
        let is_fixed = !self.0.iter().any(|piece| matches!(piece, Piece::Code(_)));
        let kept = |text: &str| match is_fixed {
            true => format!("{text}\n"),
            false => text
                .lines()
                .map(|line| format!("#[doc = {:?}]\n", format!("{MARK}{line}")))
                .collect(),
        };
        let pieces = self.0.iter().map(|piece| match piece {
            Piece::Code(code) => respell(code) + "\n",
            Piece::Fixed(code) => kept(&respell(code)),
            Piece::Comment(line) => kept(line),
        });
        let source: String = pieces.collect();
        if is_fixed {
            return Ok(source);
        }
        let file = syn::parse_file(&source)
            .with_context(|| format!("the import is not valid Rust, which is a bug:\n{source}"))?;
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

pub fn indented(text: &str) -> String {
    let line = |line: &str| if line.is_empty() { String::new() } else { format!("    {line}") };
    Vec::from_iter(text.split('\n').map(line)).join("\n")
}

/// Joins as many pieces to a line as fit.
pub fn fill<'a>(pieces: impl Iterator<Item = &'a str>, between: &str, width: usize) -> Vec<String> {
    let (mut lines, mut used) = (Vec::<String>::new(), 0);
    for piece in pieces {
        let length = paths::shortest(piece).len();
        match lines.last_mut() {
            Some(line) if used + between.len() + length <= width => {
                *line += &format!("{between}{piece}");
                used += between.len() + length;
            }
            _ => {
                lines.push(piece.to_owned());
                used = length;
            }
        }
    }
    lines
}

/// A line of types, broken after commas if it is long.
pub fn wrapped(line: &str) -> String {
    fill(line.split(", "), ", ", WIDTH + 8).join(",\n        ")
}

/// The option `key(a, b, …)`, over several lines if it is long; nothing if there are no members.
pub fn list(key: &str, members: &[String]) -> Option<String> {
    match &fill(members.iter().map(String::as_str), ", ", WIDTH - 12)[..] {
        [] => None,
        [line] => Some(format!("{key}({line})")),
        lines => Some(format!("{key}(\n    {},\n)", lines.join(",\n    "))),
    }
}

/// A format as a string, with its own spacing evened out, and continued over lines if it is long.
pub fn format_literal(format: &str) -> String {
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
    format!("\"{}\"", lines.join(" \\\n    "))
}
