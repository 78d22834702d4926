//! Writes `!dialect.type<...>` and `#dialect.attribute<...>`.

use super::Printer;
use crate::declared::Stored;
use crate::{AttrKind, Attribute, Element, Name, Type, TypeKind};

/// Whether the text after a dialect's name reads back after a `.`, without `<` and `>` around it.
fn is_pretty(body: &[u8]) -> bool {
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_');
    let rest = &body[body.iter().take_while(in_name).count()..];
    body.first().is_some_and(u8::is_ascii_alphabetic) && matches!(rest, [] | [b'<', .., b'>'])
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
        self.symbol(sigil, dialect.as_str(ctx), |p| p.out.extend_from_slice(data.as_bytes(ctx)));
    }

    pub(super) fn declared(&mut self, sigil: &str, name: &str, item: &dyn Stored) {
        let (dialect, mnemonic) = name.split_once('.').unwrap_or((name, ""));
        self.symbol(sigil, dialect, |printer| {
            printer.text(mnemonic);
            item.print(printer);
        });
    }

    /// Writes the item's parameters alone, and tells whether that came to anything.
    fn parameters(&mut self, element: Element, item: &dyn Stored) -> bool {
        let start = self.out.len();
        self.aliased(element, |printer| item.print(printer));
        self.out.len() != start
    }

    /// Writes a type without its `!dialect.name`, for a reader that knows which kind comes.
    pub fn stripped_type(&mut self, ty: Type) {
        match ty.kind(self.ctx) {
            TypeKind::Dialect(value) if self.parameters(ty.into(), &*value.item) => {}
            _ => self.ty(ty),
        }
    }

    /// Writes an attribute without its `#dialect.name`, for a reader that knows which kind comes.
    pub fn stripped_attribute(&mut self, attribute: Attribute) {
        match attribute.kind(self.ctx) {
            AttrKind::Dialect(value) if self.parameters(attribute.into(), &*value.item) => {}
            _ => self.attribute(attribute),
        }
    }

    /// Writes the body of a type or attribute that may contain itself, unless this is already
    /// inside that body, where the name alone stands for it.
    pub fn recursive_body(&mut self, owner: impl Into<Element>, body: impl FnOnce(&mut Self)) {
        let owner = owner.into();
        if !self.open.contains(&owner) {
            self.open.push(owner);
            body(self);
            self.open.pop();
        }
    }
}
