//! Places in a format.

/// A range of bytes in a format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last.
    pub end: usize,
}

impl Span {
    /// The part of `format` that it covers.
    pub fn of(self, format: &str) -> &str {
        &format[self.start..self.end]
    }

    /// The empty span after the last visible character of `format`.
    pub(crate) fn end_of(format: &str) -> Span {
        let end = format.trim_end().len();
        Span { start: end, end }
    }
}
