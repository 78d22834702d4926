//! Writes `!dialect.type<...>` and `#dialect.attribute<...>`.

use super::Printer;
use crate::text::lexer::Lexer;
use crate::values::dialect_value::Stored;
use crate::{AttrKind, Attribute, Element, Name, RecursiveBody, Type, TypeKind};

/// Whether the text after a dialect's name reads back after a `.`, without `<` and `>` around it.
fn is_pretty(body: &[u8]) -> bool {
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_');
    let rest = &body[body.iter().take_while(in_name).count()..];
    body.first().is_some_and(u8::is_ascii_alphabetic)
        && match rest {
            [] => true,
            [b'<', inside @ .., b'>'] => !closes_early(inside),
            _ => false,
        }
}

/// Whether a `>` in `inside` closes the `<` before it, as in `a<1> b<2>`.
fn closes_early(inside: &[u8]) -> bool {
    let (lexer, mut open, mut at) = (std::cell::LazyCell::new(|| Lexer::new(inside)), 0usize, 0);
    while let Some(&byte) = inside.get(at) {
        match byte {
            b'<' | b'(' => open += 1,
            b'>' if at > 0 && inside[at - 1] == b'-' => {}
            b'>' if open == 0 => return true,
            b'>' if inside.get(at + 1) == Some(&b'=') => {}
            b'>' | b')' => open = open.saturating_sub(1),
            b'"' => at = lexer.string_end(at).map_or(inside.len(), |end| end - 1),
            _ => {}
        }
        at += 1;
    }
    false
}

impl Printer<'_> {
    fn symbol(&mut self, sigil: &str, dialect: &str, body: impl FnOnce(&mut Self)) {
        self.wrapped(sigil, ".", |printer| printer.text(dialect));
        let start = self.out.len();
        body(self);
        if !is_pretty(&self.out[start..]) {
            self.out[start - 1] = b'<';
            self.text(">");
        }
    }

    pub(super) fn opaque(&mut self, sigil: &str, dialect: Name, data: Name) {
        let ctx = self.ctx;
        self.symbol(sigil, dialect.as_str(ctx), |p| p.carried(data.as_bytes(ctx)));
    }

    pub(super) fn declared(&mut self, sigil: &str, name: &str, item: &dyn Stored) {
        self.named(sigil, name, |printer| item.print(printer));
    }

    fn named(&mut self, sigil: &str, name: &str, parameters: impl FnOnce(&mut Self)) {
        let (dialect, mnemonic) = name.split_once('.').unwrap_or((name, ""));
        self.symbol(sigil, dialect, |printer| {
            printer.text(mnemonic);
            parameters(printer);
        });
    }

    /// Writes the item's parameters alone, and tells whether that came to anything. If they start with the item's own
    /// `sigil`, a parser would take them for its full form, and so that is written.
    fn parameters(&mut self, sigil: &str, name: &str, element: Element, item: &dyn Stored) -> bool {
        let start = self.out.len();
        self.aliased(element, |printer| {
            item.print(printer);
            if printer.out[start..].trim_ascii_start().starts_with(sigil.as_bytes()) {
                // To print them again would take time exponential in the nesting.
                let body = printer.out.split_off(start);
                printer.named(sigil, name, |printer| printer.out.extend_from_slice(&body));
            }
        });
        self.out.len() != start
    }

    /// Writes a type without its `!dialect.name`, for a reader that knows which kind comes.
    pub fn stripped_type(&mut self, ty: Type) {
        match ty.kind(self.ctx) {
            TypeKind::Dialect(value)
                if self.parameters("!", value.definition.name, ty.into(), &*value.item) => {}
            _ => self.ty(ty),
        }
    }

    /// Writes an attribute without its `#dialect.name`, for a reader that knows which kind comes. One whose own type
    /// would be lost that way is written in full.
    pub fn stripped_attribute(&mut self, attribute: Attribute) {
        match attribute.kind(self.ctx) {
            AttrKind::Dialect(value)
                if !value.item.needs_type_suffix(self.ctx)
                    && self.parameters(
                        "#",
                        value.definition.name,
                        attribute.into(),
                        &*value.item,
                    ) => {}
            _ => self.attribute(attribute),
        }
    }

    /// Whether a recursive body is to be written: it is set, and this is not already inside it,
    /// where the name alone stands for its owner.
    pub fn shows_body<T>(&self, body: &RecursiveBody<T>) -> bool {
        body.get().is_some() && !self.open.contains(&std::ptr::from_ref(body).addr())
    }

    /// Lets `write` write a recursive body, if [`Printer::shows_body`] says so.
    pub fn recursive_body<T>(
        &mut self,
        body: &RecursiveBody<T>,
        write: impl FnOnce(&mut Self, &T),
    ) {
        if let Some(value) = body.get().filter(|_| self.shows_body(body)) {
            self.open.push(std::ptr::from_ref(body).addr());
            write(self, value);
            self.open.pop();
        }
    }
}
