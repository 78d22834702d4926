//! Draws carets under a format, since on stable Rust a span cannot point inside a string.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::Label;

/// The longest stretch of a line that is shown on either side of a label, in characters.
const CONTEXT: usize = 60;

/// Appends each line of `format` that has a label, with the labels under it.
pub(super) fn carets(format: &str, labels: &[Label], out: &mut String) {
    let line_of =
        |label: &Label| format[..label.span.start].rfind('\n').map_or(0, |newline| newline + 1);
    let mut starts: Vec<_> = labels.iter().map(line_of).collect();
    starts.sort_unstable();
    starts.dedup();
    for start in starts {
        let end = format[start..].find('\n').map_or(format.len(), |length| start + length);
        let mut here: Vec<_> =
            labels.iter().enumerate().filter(|(_, label)| line_of(label) == start).collect();
        here.sort_by_key(|(_, label)| label.span.start);
        let first = here[0].1.span.start;
        let last = here.iter().map(|(_, label)| label.span.end.min(end)).max().unwrap_or(end);

        let indented = first - format[start..first].trim_start().len();
        let from = format[indented..first]
            .char_indices()
            .nth_back(CONTEXT)
            .map_or(indented, |(at, _)| indented + at);
        let to = format[last..end].char_indices().nth(CONTEXT).map_or(end, |(at, _)| last + at);
        let before = if from > indented { "..." } else { "" };
        let after = if to < end { "..." } else { "" };
        let _ = write!(out, "\n  {before}{}{after}", visible(&format[from..to]).trim_end());

        for (index, label) in here {
            let column = before.len() + visible(&format[from..label.span.start]).width();
            let width = visible(&format[label.span.start..label.span.end.min(end)])
                .trim_end()
                .width()
                .max(1);
            let marks = if index == 0 { "^" } else { "-" }.repeat(width);
            let _ = write!(
                out,
                "\n  {}{}",
                " ".repeat(column),
                format!("{marks} {}", label.text).trim_end()
            );
        }
    }
}

/// The text with a space for each control character, whose width a terminal would choose.
fn visible(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Span;

    fn under(format: &str, word: &str) -> String {
        let start = format.find(word).unwrap();
        let mut out = String::new();
        carets(
            format,
            &[Label { span: Span { start, end: start + word.len() }, text: String::new() }],
            &mut out,
        );
        out
    }

    #[test]
    fn only_the_line_at_fault_is_shown() {
        assert_eq!(under("$a\r\n\t\t$b\t$c\r\n$d", "$c"), "\n  $b $c\n     ^^");
    }

    #[test]
    fn wide_characters_take_two_columns() {
        assert_eq!(under("`日本` `é` $c", "$c"), "\n  `日本` `é` $c\n             ^^");
    }

    #[test]
    fn long_lines_are_cut() {
        let shown = under(&format!("{0} $c {0}", "é".repeat(200)), "$c");
        let lines: Vec<_> = shown.lines().skip(1).collect();
        assert!(lines[0].starts_with("  ...") && lines[0].ends_with("..."));
        assert_eq!(lines[0].chars().position(|c| c == '$'), lines[1].find('^'));
    }
}
