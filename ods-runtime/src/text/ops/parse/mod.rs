//! Reads ops from text.

mod depth;
mod format;
mod op;
mod pieces;
#[cfg(feature = "driver")]
#[cfg_attr(not(feature = "lsp"), allow(dead_code, reason = "only editors ask where things are"))]
pub(crate) mod record;
#[cfg(feature = "driver")]
mod recovery;
mod region;
mod scoped;
#[cfg(feature = "driver")]
mod skip;
mod stencil;
mod values;

#[cfg(feature = "bytecode")]
pub(crate) use depth::{check_elements, regions_too_deep};
pub use format::{FormatParser, Member, Values, only};
pub use region::Argument;
pub use values::Operand;

use foldhash::HashMap;

use crate::builtin::Module;
use crate::text::{Key, TrailingLocation};
use crate::{
    Block, Builder, Ir, Location, Name, OpId, OpKind, Parser, Result, Source, Token, Value,
};

/// Reads the parts of an op: operands, regions and successors. Hand-written syntax and custom directives get one.
///
/// It dereferences to the [`Parser`] of tokens, types and attributes.
pub struct OpParser<'a, 'c> {
    text: Parser<'a>,
    source: &'a [u8],
    ir: &'a mut Ir<'c>,
    values: values::ValueNames<'a>,
    labels: region::Labels<'a>,
    /// By the token that names them: a bare name, or a string with its quotes.
    kinds: HashMap<Key<'a>, &'c OpKind>,
    /// By default dialect and the name without it.
    short_kinds: HashMap<(usize, Key<'a>), &'c OpKind>,
    default_dialect: &'static str,
    depth: usize,
    /// Whether regions were so deep that the levels which the text leaves out count.
    is_near_depth_limit: bool,
    /// The names on the left of the ops that are being read, innermost last.
    result_names: Vec<op::ResultName>,
    deferred_locations: Vec<(Located, usize)>,
    spare_drafts: Vec<format::Draft>,
    /// What is to be done to the ops that are being read once they are made, innermost last.
    finishers: Vec<Finisher<'c>>,
    stencils: Box<stencil::LineStencils<'a, 'c>>,
    attempts: pieces::Attempts,
    /// Set if reading goes on after an error.
    #[cfg(feature = "driver")]
    recovery: Option<Box<recovery::Recovery<'a>>>,
}

/// What a file of text or bytecode comes to.
#[derive(Clone, Copy)]
pub(crate) struct ReadFile {
    pub(crate) module: OpId,
    /// Whether the file is not one module, and so was put into one.
    #[cfg_attr(not(feature = "driver"), expect(dead_code))]
    pub(crate) is_module_implied: bool,
}

type Finisher<'c> = Box<dyn FnOnce(OpId, &mut Ir<'c>) -> Result + Send>;

#[derive(Clone, Copy)]
enum Located {
    Op(OpId),
    Argument(Value),
}

impl<'a> std::ops::Deref for OpParser<'a, '_> {
    type Target = Parser<'a>;

    #[inline]
    fn deref(&self) -> &Parser<'a> {
        &self.text
    }
}

impl std::ops::DerefMut for OpParser<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.text
    }
}

impl std::fmt::Debug for OpParser<'_, '_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OpParser").field("offset", &self.offset()).finish_non_exhaustive()
    }
}

impl Ir<'_> {
    /// Reads and verifies MLIR text, and returns its module. Text that is not one module is put into one.
    ///
    /// # Errors
    /// With the first fault, which displays with its position and its line.
    pub fn parse<'s>(&mut self, source: impl Into<Source<'s>>) -> Result<OpId> {
        let source = source.into();
        let module = self.parse_unverified(source)?;
        crate::verify::verify(module, self)
            .map_err(|error| error.rendered(self.ctx(), Some(&source)))?;
        Ok(module)
    }

    /// Like [`Ir::parse`], without verifying.
    ///
    /// # Errors
    /// If the text cannot be read.
    pub fn parse_unverified<'s>(&mut self, source: impl Into<Source<'s>>) -> Result<OpId> {
        self.parse_file(source.into()).map(|file| file.module)
    }

    pub(crate) fn parse_file(&mut self, source: Source<'_>) -> Result<ReadFile> {
        let ctx = self.ctx();
        let name = Name::new(ctx, source.name);
        let (lines, values) = census(source.text);
        let (ops, operands) =
            (lines.min(source.text.len() / 16), values.min(source.text.len() / 8));
        // Ids are never reused, so passes need room too: lowering `scf` about doubles their number.
        self.start_reading(3 * ops, 2 * operands);
        let block = Block::new(self);
        let mut parser = OpParser::new(self, source);
        parser.values.expect(ops + ops / 4);
        let rendered = |error: crate::Error| error.rendered(ctx, Some(&source));
        parser.file(block).map_err(rendered)?;
        let is_near_depth_limit = parser.is_near_depth_limit;
        let file = self.file_of(block, name);
        if is_near_depth_limit {
            depth::check_regions(file.module, self).map_err(rendered)?;
        }
        depth::check_elements(file.module, self).map_err(rendered)?;
        Ok(file)
    }

    /// The module that is all of `block`, or else a new one around it.
    pub(crate) fn file_of(&mut self, block: Block, name: Name) -> ReadFile {
        let ctx = self.ctx();
        let only = block.first_op(self).filter(|op| op.next(self).is_none());
        let own = only.filter(|op| op.is::<crate::builtin::ModuleHandle>(self));
        if let Some(module) = own {
            module.detach(self);
            block.erase(self);
            self.end_reading(block);
            return ReadFile { module, is_module_implied: false };
        }
        let module =
            Module::build(Builder::new(self).set_location(Location::file(ctx, name, 0, 0)));
        block.move_to(self, module.body(self), None);
        self.end_reading(block);
        ReadFile { module: module.into(), is_module_implied: true }
    }
}

impl<'a, 'c> OpParser<'a, 'c> {
    fn new(ir: &'a mut Ir<'c>, source: Source<'a>) -> Self {
        Self {
            text: Parser::for_file(ir.ctx(), source),
            source: source.text,
            ir,
            values: values::ValueNames::default(),
            labels: None,
            kinds: HashMap::default(),
            short_kinds: HashMap::default(),
            default_dialect: "builtin",
            depth: 0,
            is_near_depth_limit: false,
            result_names: Vec::new(),
            deferred_locations: Vec::new(),
            spare_drafts: Vec::new(),
            finishers: Vec::new(),
            stencils: Box::default(),
            attempts: pieces::Attempts::default(),
            #[cfg(feature = "driver")]
            recovery: None,
        }
    }

    /// The IR that is being built.
    #[inline]
    pub fn ir(&mut self) -> &mut Ir<'c> {
        self.note_dependence_on_place();
        self.ir
    }

    fn is_recovering(&self) -> bool {
        #[cfg(feature = "driver")]
        return self.recovery.is_some();
        #[cfg(not(feature = "driver"))]
        false
    }

    fn file(&mut self, block: Block) -> Result {
        while self.token() != Token::Eof {
            if !self.top_level_item()? {
                self.op()?.append_to(self.ir, block);
                self.try_pieces(block, 0)?;
            }
        }
        self.check_labels_defined()?;
        self.finish_values()?;
        for (subject, deferred) in std::mem::take(&mut self.deferred_locations) {
            let location = self.resolve_location(deferred)?;
            self.locate(subject, Some(TrailingLocation::Known(location)));
        }
        Ok(())
    }

    fn locate(&mut self, subject: Located, location: Option<TrailingLocation>) {
        match (subject, location) {
            (_, None) => {}
            (_, Some(TrailingLocation::Deferred(deferred))) => {
                self.deferred_locations.push((subject, deferred))
            }
            (Located::Op(op), Some(TrailingLocation::Known(location))) => {
                op.set_location(self.ir, location)
            }
            (Located::Argument(value), Some(TrailingLocation::Known(location))) => {
                value.set_location(self.ir, location)
            }
        }
    }

    /// Like [`Parser::comma_separated`], for items that may be operands, regions or successors.
    pub fn comma_separated(&mut self, mut item: impl FnMut(&mut Self) -> Result) -> Result {
        item(self)?;
        while self.eat(Token::Comma) {
            item(self)?;
        }
        Ok(())
    }

    /// Like [`Parser::delimited`], for such items.
    pub fn delimited(
        &mut self,
        open: Token,
        close: Token,
        item: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        self.expect(open)?;
        self.list_until(close, item)
    }

    /// Like [`Parser::angled`], for such items.
    pub fn angled<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(Token::Less)?;
        let value = inside(self)?;
        self.expect(Token::Greater).map(|()| value)
    }

    /// Reads `item, item, …` up to and including `close`. The list may be empty.
    pub(crate) fn list_until(
        &mut self,
        close: Token,
        item: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        if self.token() != close {
            self.comma_separated(item)?;
        }
        self.expect(close)
    }
}

/// About how many lines and names of values `text` has, by a sample of it.
fn census(text: &[u8]) -> (usize, usize) {
    const SAMPLED: usize = 1 << 10;
    const MOST_SAMPLES: usize = 128;
    text.chunks((16 * SAMPLED).max(text.len() / MOST_SAMPLES)).fold(
        (0, 0),
        |(lines, values), piece| {
            let sample = &piece[..piece.len().min(SAMPLED)];
            let count =
                |byte| memchr::memchr_iter(byte, sample).count() * piece.len() / sample.len();
            (lines + count(b'\n'), values + count(b'%'))
        },
    )
}

fn lossy(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}
