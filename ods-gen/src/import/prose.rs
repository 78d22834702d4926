//! Turns TableGen's descriptions into Markdown that rustdoc neither runs nor complains of.

use std::ops::Range;

use ods_codegen::{backticks, code};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::markup::{self, EXTENSIONS};

/// The languages that a fenced block keeps. rustdoc takes several other words, and no word at all, for Rust.
const LANGUAGES: [&str; 11] =
    ["text", "mlir", "llvm", "c", "cpp", "c++", "python", "fortran", "tablegen", "ebnf", "ptx"];

/// Text without the characters that end a comment, or that rustc refuses in one.
pub fn harmless(text: &str) -> String {
    let is_hidden = |c: char| {
        (c.is_control() && c != '\n')
            || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{E000}')
    };
    text.replace('\t', "    ").replace(is_hidden, "")
}

/// The same, on one line.
pub fn one_line(text: &str) -> String {
    harmless(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A summary as a sentence, and then a description.
pub fn documentation(summary: &str, description: &str) -> String {
    let mut summary = one_line(summary);
    if let Some(first) = summary.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if summary.ends_with(|c: char| c.is_alphanumeric() || matches!(c, ')' | '`')) {
        summary.push('.');
    }
    let text = format!("{summary}\n\n{}", dedent(&harmless(description)));
    let text = text.trim();
    let tamed = tame(text);
    if edits(&tamed).is_empty() && markup::inert(&tamed) == tamed {
        return tamed;
    }
    let fence = backticks(text, 3);
    format!("{fence}text\n{text}\n{fence}")
}

/// The same, or just the name if there is nothing to say.
pub fn documentation_or(summary: &str, description: &str, name: &str) -> String {
    Some(documentation(summary, description))
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| code(&one_line(name)))
}

pub fn dedent(text: &str) -> String {
    // The first line follows the opening bracket, and so has no say.
    let indentation = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let common = text
        .lines()
        .skip(1)
        .filter(|line| !line.trim().is_empty())
        .map(indentation)
        .min()
        .unwrap_or(0);
    let lines = text.lines().enumerate().map(|(index, line)| {
        if index == 0 { line.trim() } else { line.get(common..).unwrap_or_default().trim_end() }
    });
    lines.collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned()
}

/// One edit can uncover another, as when a line is no longer HTML.
fn tame(text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..4 {
        text = markup::inert(&text);
        let mut edits = edits(&text);
        edits.sort_by_key(|(range, _)| range.start);
        for (range, replacement) in edits.into_iter().rev() {
            text.replace_range(range, &replacement);
        }
    }
    text
}

/// The replacements that leave only plain Markdown, with all code marked as not Rust.
fn edits(text: &str) -> Vec<(Range<usize>, String)> {
    let mut edits = Vec::new();
    let (mut in_code, mut in_link) = (false, false);
    for (event, range) in Parser::new_ext(text, EXTENSIONS).into_offset_iter() {
        let written = &text[range.clone()];
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                in_code = true;
                edits.extend(code_block(text, range, &kind));
            }
            Event::End(TagEnd::CodeBlock) => in_code = false,
            // Only a link to the web leads anywhere from here.
            Event::Start(Tag::Link { dest_url, .. }) if dest_url.starts_with("http") => {
                in_link = true
            }
            Event::Start(Tag::Link { .. }) => {
                edits.push((range.start..range.start, "\\".to_owned()))
            }
            Event::End(TagEnd::Link) => in_link = false,
            Event::Text(_) if !in_code && !in_link => {
                edits.extend(escaped_brackets(text, range.clone()));
                for (at, _) in written.match_indices("http").filter(|(at, _)| {
                    written[*at..].starts_with("http://") || written[*at..].starts_with("https://")
                }) {
                    let rest = &text[range.start + at..];
                    let url = rest
                        .split(|c: char| c.is_whitespace() || "<>[]()`\"".contains(c))
                        .next()
                        .unwrap_or(rest)
                        .trim_end_matches(['.', ',', ';']);
                    let (start, end) = (range.start + at, range.start + at + url.len());
                    edits.extend([(start..start, "<".to_owned()), (end..end, ">".to_owned())]);
                }
            }
            _ => {}
        }
    }
    edits
}

fn escaped_brackets(
    text: &str,
    range: Range<usize>,
) -> impl Iterator<Item = (Range<usize>, String)> {
    let places = text[range.clone()].match_indices('[').map(move |(at, _)| range.start + at);
    places.filter(|&at| !markup::is_escaped(text, at)).map(|at| (at..at, "\\".to_owned()))
}

fn code_block(
    text: &str,
    range: Range<usize>,
    kind: &CodeBlockKind,
) -> Vec<(Range<usize>, String)> {
    let block = &text[range.clone()];
    match kind {
        CodeBlockKind::Fenced(language) if LANGUAGES.contains(&&**language) => Vec::new(),
        CodeBlockKind::Fenced(_) => {
            let opener = block.lines().next().unwrap_or_default();
            let fence = opener.len() - opener.trim_start().trim_start_matches(['`', '~']).len();
            vec![(range.start + fence..range.start + opener.len(), "text".to_owned())]
        }
        CodeBlockKind::Indented => {
            let line = text[..range.start].rfind('\n').map_or(0, |newline| newline + 1);
            let fence = format!(
                "{}{}",
                " ".repeat((range.start - line).saturating_sub(4)),
                backticks(block, 3)
            );
            let end = range.start + block.trim_end().len();
            vec![(line..line, format!("{fence}text\n")), (end..end, format!("\n{fence}"))]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::documentation;
    use crate::markup::tests::{is_live, tricky_texts};

    #[test]
    fn no_description_becomes_html_or_an_image() {
        for text in tricky_texts().step_by(7) {
            assert!(!is_live(&documentation("", &text)), "{text:?}");
        }
    }

    #[test]
    fn no_code_is_left_for_rustdoc_to_run() {
        let text = documentation(
            "adds",
            "\n  As in:\n\n      x = y\n\n  ```\n  a\n  ```\n  ~~~rust,no_run\n  b\n  ~~~\n",
        );
        assert_eq!(
            text,
            "Adds.\n\nAs in:\n\n```text\n    x = y\n```\n\n```text\na\n```\n~~~text\nb\n~~~"
        );
        assert!(documentation("", "a\n\n>     quoted code").starts_with(['a', '`']));
    }

    #[test]
    fn brackets_tags_and_addresses_stay_text() {
        let text = documentation(
            "",
            "x[i] is a vector<f32> `y[j]`, see [a](b.md) and https://a.b/c.\r\u{202E}",
        );
        assert_eq!(text, "x\\[i] is a vector\\<f32> `y[j]`, see \\[a](b.md) and <https://a.b/c>.");
    }
}
