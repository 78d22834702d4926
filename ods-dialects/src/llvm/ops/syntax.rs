//! The custom directives that several ops share.

use ods_runtime::prelude::*;

/// A space and the keyword of an enum, or nothing for the case whose number is zero.
pub(super) struct Word;

impl Word {
    pub(super) fn parse<E: Enum>(parser: &mut OpParser) -> Result<E> {
        let keyword = Some(parser.spelling()).filter(|_| parser.token() == Token::Keyword);
        let written = keyword.and_then(|keyword| E::from_spelling(str::from_utf8(keyword).ok()?));
        if written.is_some() {
            parser.advance();
        }
        written.or_else(|| E::from_bits(0)).ok_or_else(|| parser.expected("a keyword"))
    }

    pub(super) fn print<E: Enum>(printer: &mut OpPrinter, value: E) {
        if value.to_bits() != 0 {
            printer.text(" ");
            printer.text(&value.spelling());
        }
    }
}

/// A [`Word`] for an optional attribute, which the parser always sets.
pub(super) struct OptionalWord;

impl OptionalWord {
    pub(super) fn parse<E: Enum>(parser: &mut OpParser) -> Result<Option<E>> {
        Word::parse(parser).map(Some)
    }

    pub(super) fn print<E: Enum>(printer: &mut OpPrinter, value: Option<E>) {
        value.into_iter().for_each(|value| Word::print(printer, value));
    }
}

/// A [`Word`] that may be left out, but is always printed, and without the space.
pub(super) struct ShownWord;

impl ShownWord {
    pub(super) fn parse<E: Enum>(parser: &mut OpParser) -> Result<E> {
        Word::parse(parser)
    }

    pub(super) fn print<E: Enum>(printer: &mut OpPrinter, value: E) {
        printer.text(&value.spelling());
    }
}

/// The keyword of an enum, in quotes.
pub(super) struct Quoted;

impl Quoted {
    pub(super) fn parse<E: Enum>(parser: &mut OpParser) -> Result<E> {
        let (start, text) = (parser.offset(), parser.string()?);
        let text = String::from_utf8_lossy(&text);
        E::from_spelling(&text)
            .ok_or_else(|| parser.error_at(start, format!("there is no predicate \"{text}\"")))
    }

    pub(super) fn print<E: Enum>(printer: &mut OpPrinter, value: E) {
        printer.string(value.spelling().as_bytes());
    }
}

/// Whether a signature can show these dictionaries for `count` values: there is one for each, and not all are empty.
pub(super) fn shows_attrs(attrs: Option<Items<DictionaryAttr>>, count: usize) -> bool {
    attrs.is_none_or(|attrs| {
        attrs.len() == count && attrs.iter().any(|attrs| attrs != Attribute::EMPTY_DICTIONARY)
    })
}
