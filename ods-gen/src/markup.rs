//! Keeps the Markdown that we write from holding live HTML or images, whoever wrote its parts.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// The extensions that both rustdoc and GitHub have.
pub const EXTENSIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_FOOTNOTES).union(Options::ENABLE_STRIKETHROUGH);

/// How often to look again. An escape can uncover more, as when a line is no longer HTML and so is read as Markdown.
const ROUNDS: usize = 8;

/// `markdown` with a backslash before whatever would start a tag or an image outside code.
pub fn inert(markdown: &str) -> String {
    let mut text = markdown.to_owned();
    for _ in 0..ROUNDS {
        let places = live_places(&text);
        if places.is_empty() {
            return text;
        }
        text = with_backslashes(&text, &places);
    }
    // Escaping inside code too is ugly, and certain.
    with_backslashes(&text, &openers(&text, 0..text.len()).collect::<Vec<_>>())
}

fn live_places(text: &str) -> Vec<usize> {
    let (mut places, mut in_code) = (Vec::new(), false);
    for (event, range) in Parser::new_ext(text, EXTENSIONS).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(_)) => in_code = true,
            Event::End(TagEnd::CodeBlock) => in_code = false,
            Event::Start(Tag::Image { .. }) => places.push(range.start + 1),
            // What is text to this parser may be a tag to a laxer one.
            Event::Html(_) | Event::InlineHtml(_) | Event::Text(_) if !in_code => {
                places.extend(openers(text, range));
            }
            _ => {}
        }
    }
    places.sort_unstable();
    places.dedup();
    places
}

/// The places in `range` of each `<` that could open a tag, and of each `[` that could open an image.
fn openers(text: &str, range: Range<usize>) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    range.filter(move |&at| match (bytes[at], bytes.get(at + 1)) {
        (b'<', Some(next)) if next.is_ascii_alphabetic() || b"/!?".contains(next) => {
            !is_escaped(text, at)
        }
        (b'[', _) => text[..at].ends_with('!') && !is_escaped(text, at - 1),
        _ => false,
    })
}

/// Whether a backslash escapes the character at `at`. Two backslashes only escape each other.
pub fn is_escaped(text: &str, at: usize) -> bool {
    text.as_bytes()[..at].iter().rev().take_while(|byte| **byte == b'\\').count() % 2 == 1
}

fn with_backslashes(text: &str, places: &[usize]) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for &place in places {
        out.extend([&text[done..place], "\\"]);
        done = place;
    }
    out + &text[done..]
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn is_live(markdown: &str) -> bool {
        Parser::new_ext(markdown, EXTENSIONS).any(|event| {
            matches!(event, Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }))
        })
    }

    /// Every text of four pieces that could hide or uncover markup.
    pub fn tricky_texts() -> impl Iterator<Item = String> {
        const PIECES: [&str; 12] = [
            "\\",
            "<img src=x>",
            "![i](http://a.b/c)",
            "!",
            "[i](http://a.b)",
            "`",
            "\n```\n",
            "\n\n",
            "\n<div>\n",
            "    ",
            "<!-- ",
            "\n[i]: x\n![i]",
        ];
        (0..PIECES.len().pow(4)).map(|number| {
            (0..4).map(|digit| PIECES[number / PIECES.len().pow(digit) % PIECES.len()]).collect()
        })
    }

    #[test]
    fn nothing_stays_live_whatever_precedes_it() {
        assert!(tricky_texts().any(|text| is_live(&text)));
        for text in tricky_texts() {
            assert!(!is_live(&inert(&text)), "{text:?}");
        }
    }

    #[test]
    fn code_and_links_are_left_alone() {
        let text = "`a<b>` [c](http://d.e) <http://f.g> 1 < 2\n\n```\n<h> ![i](j)\n```\n";
        assert_eq!(inert(text), text);
    }
}
