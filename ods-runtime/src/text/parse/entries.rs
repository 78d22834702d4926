//! Reads the types and attributes that bytecode holds as text.

use foldhash::HashMap;

use super::file::Distinct;
use super::{Parser, Token};
use crate::{Context, Element, Name, Resource, Result, Source};

/// What the names and numbers in such texts stand for, from one to the next.
#[derive(Default)]
pub(crate) struct SharedNames {
    distinct: HashMap<u64, Distinct>,
    pub(crate) resources: HashMap<Name, Resource>,
}

impl SharedNames {
    pub(crate) fn forget_distinct(&mut self) {
        self.distinct = HashMap::default();
    }

    /// The number in the context of the distinct attribute that has the number `id` in the file.
    pub(crate) fn serial(&mut self, ctx: &Context, id: u64) -> u64 {
        self.distinct
            .entry(id)
            .or_insert_with(|| Distinct { serial: ctx.uniquer.new_serial(), referenced: None })
            .serial
    }

    fn swap(&mut self, parser: &mut Parser<'_>) {
        std::mem::swap(&mut self.distinct, &mut parser.definitions.names.distinct);
        std::mem::swap(&mut self.resources, &mut parser.definitions.names.resources);
    }
}

impl<'a> Parser<'a> {
    /// The type or the attribute that is all of `source`.
    pub(crate) fn element_of(
        ctx: &'a Context,
        source: Source<'a>,
        is_type: bool,
        names: &mut SharedNames,
        expansion_left: &mut u64,
    ) -> Result<Element> {
        let mut parser = Self { expansion_left: *expansion_left, ..Self::for_file(ctx, source) };
        names.swap(&mut parser);
        let element = if is_type { parser.ty()?.into() } else { parser.attribute()?.into() };
        names.swap(&mut parser);
        *expansion_left = parser.expansion_left;
        parser.expect(Token::Eof).map(|()| element)
    }
}
