//! Moves the parser by other steps than a token, and tells where it is.

use super::{Parser, Token};
use crate::Location;
use crate::text::ends_line;
use crate::text::lexer::Lexer;

impl<'a> Parser<'a> {
    /// Steps over the next token and ` = `, if a keyword or a string follows. Until [`Parser::end_glance`], only the
    /// kind and the start of that are known.
    #[inline(always)]
    pub(crate) fn glance_past_equal(&mut self) -> bool {
        let token = match self.lexer.source[self.lexer.end..] {
            [b' ', b'=', b' ', b'a'..=b'z', ..] => Token::Keyword,
            [b' ', b'=', b' ', b'"', ..] => Token::String,
            _ => return false,
        };
        let start = self.lexer.end + 3;
        (self.lexer.token, self.lexer.start, self.lexer.end) = (token, start, start);
        true
    }

    pub(crate) fn end_glance(&mut self) {
        if self.lexer.end == self.lexer.start {
            self.advance();
        }
    }

    #[inline]
    pub(crate) fn lexer(&self) -> &Lexer<'a> {
        &self.lexer
    }

    /// The location of the token that `lexer` is at.
    #[cfg(feature = "driver")]
    pub(crate) fn location_of(&self, lexer: Lexer<'a>) -> Location {
        self.position(lexer.line, lexer.start - lexer.line_start)
    }

    /// Goes on from where `lexer` is, before or after the next token.
    #[inline]
    pub(crate) fn resume_at(&mut self, lexer: Lexer<'a>) {
        self.lexer = lexer;
    }

    /// The location of the next token.
    #[inline]
    pub fn location(&self) -> Location {
        self.position(self.lexer.line, self.lexer.start - self.lexer.line_start)
    }

    /// The location of `offset` in the line of the next token, for a caller that shows it to no directive.
    #[inline]
    pub(crate) fn location_in_line(&self, offset: usize) -> Location {
        self.unwatched_position(self.lexer.line, offset - self.lexer.line_start)
    }

    #[inline]
    fn position(&self, lines_before: u32, bytes_before: usize) -> Location {
        self.note_dependence_on_place();
        self.unwatched_position(lines_before, bytes_before)
    }

    #[inline]
    fn unwatched_position(&self, lines_before: u32, bytes_before: usize) -> Location {
        let column = u32::try_from(bytes_before + 1).unwrap_or(u32::MAX);
        Location::file(self.ctx, self.file, self.first_line.saturating_add(lines_before), column)
    }

    /// The location of an offset that [`Parser::offset`] gave.
    pub fn location_at(&self, offset: usize) -> Location {
        if (self.lexer.line_start..=self.lexer.end).contains(&offset) {
            return self.position(self.lexer.line, offset - self.lexer.line_start);
        }
        let starts = self.line_starts.get_or_init(|| {
            let ends = memchr::memchr2_iter(b'\n', b'\r', self.source);
            let later = ends.filter(|&at| ends_line(self.source, at)).map(|at| at + 1);
            std::iter::once(Lexer::first_offset(self.source)).chain(later).collect()
        });
        let line = starts.partition_point(|&start| start <= offset).saturating_sub(1);
        self.position(line as u32, offset.saturating_sub(starts[line]))
    }
}
