//! Interned strings.

use crate::Context;
use crate::support::key::Key;
use crate::values::uniquer::{Extent, table_id};

table_id! {
    /// An interned string. As in MLIR it holds bytes, which need not be UTF-8.
    Name
}

#[derive(PartialEq, Eq)]
pub(crate) struct NameData {
    text: Box<str>,
    /// The exact bytes, when `text` had to replace some of them.
    raw: Option<Box<[u8]>>,
}

impl NameData {
    #[inline]
    fn bytes(&self) -> &[u8] {
        self.raw.as_deref().unwrap_or(self.text.as_bytes())
    }
}

impl Name {
    /// Interns a string.
    pub fn new(ctx: &Context, text: &str) -> Self {
        Self::from_bytes(ctx, text.as_bytes())
    }

    /// Interns a string of any bytes.
    pub fn from_bytes(ctx: &Context, bytes: &[u8]) -> Self {
        let build = || {
            let text: Box<str> = String::from_utf8_lossy(bytes).into();
            let raw = (text.as_bytes() != bytes).then(|| bytes.into());
            (NameData { text, raw }, Extent::leaf(bytes.len()))
        };
        Self::from_index(ctx.uniquer.names.intern_by(
            Key(bytes),
            |name| Key(name.bytes()) == Key(bytes),
            build,
        ))
    }

    /// The string, with U+FFFD in place of bytes that are not UTF-8.
    #[inline]
    pub fn as_str(self, ctx: &Context) -> &str {
        &ctx.uniquer.names.get(self.index()).text
    }

    /// The exact bytes.
    #[inline]
    pub fn as_bytes(self, ctx: &Context) -> &[u8] {
        ctx.uniquer.names.get(self.index()).bytes()
    }
}
