//! Regions, blocks and their labels.

use std::ops::Range;

use foldhash::HashMap;

use super::{Located, OpParser, Operand, lossy};
use crate::support::limits::REGION_DEPTH;
use crate::support::stack::with_stack;
use crate::text::{Key, TrailingLocation};
use crate::{Attribute, Block, Error, Location, OpState, Region, Result, Token, Type};

/// An argument of a region that is named outside its braces, as a function's are.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub(super) name: Operand,
    /// Where the name is. Working that out from its offset later would take a table of all lines.
    position: Location,
    location: Option<TrailingLocation>,
    /// The argument's type. Set it if the text does not give it beside the name.
    pub ty: Type,
    /// The dictionary of attributes that followed the type.
    pub attrs: Attribute,
}

impl Argument {
    /// Where its name is, unless the text gives it a location.
    pub(super) fn offset_if_unlocated(&self) -> Option<usize> {
        self.location.is_none().then_some(self.name.offset)
    }
}

/// The labels of the region that is being read. Most regions have none.
pub(super) type Labels<'a> = Option<HashMap<Key<'a>, Label>>;

/// A table of labels starts with room for so many, which spares most functions its growing.
const FEW_LABELS: usize = 14;

pub(super) struct Label {
    pub(super) block: Block,
    is_defined: bool,
    /// Where it is defined, or else first used.
    offset: usize,
}

impl OpParser<'_, '_> {
    /// Reads `%name`, for an argument of type `ty`.
    ///
    /// # Errors
    /// If there is no name.
    pub fn argument(&mut self, ty: Type) -> Result<Argument> {
        let (position, name) = (self.location_in_line(self.offset()), self.value_name()?);
        Ok(Argument {
            name,
            position,
            ty,
            attrs: Attribute::EMPTY_DICTIONARY,
            location: self.trailing_location()?,
        })
    }

    /// Reads `%name: type`, then a dictionary of attributes if `with_attrs` allows one.
    ///
    /// # Errors
    /// If the text is otherwise.
    pub fn typed_argument(&mut self, with_attrs: bool) -> Result<Argument> {
        let (position, name) = (self.location_in_line(self.offset()), self.value_name()?);
        self.expect(Token::Colon)?;
        let ty = self.ty()?;
        let attrs =
            if with_attrs { self.optional_dictionary()? } else { Attribute::EMPTY_DICTIONARY };
        Ok(Argument { name, position, ty, attrs, location: self.trailing_location()? })
    }

    /// The argument whose `name` is in the line of the next token.
    #[inline]
    pub(super) fn argument_in_line(&self, name: Operand, ty: Type) -> Argument {
        let position = self.location_in_line(name.offset);
        Argument { name, position, ty, attrs: Attribute::EMPTY_DICTIONARY, location: None }
    }

    /// Reads `loc(…)` for `argument`, if that comes next.
    pub(super) fn read_location_of(&mut self, argument: &mut Argument) -> Result {
        argument.location = self.trailing_location()?.or(argument.location);
        Ok(())
    }

    /// Reads `{…}` as a dictionary attribute, which is empty if no brace comes next.
    ///
    /// # Errors
    /// If the dictionary is malformed.
    pub fn optional_dictionary(&mut self) -> Result<Attribute> {
        if self.token() == Token::LBrace {
            self.attribute()
        } else {
            Ok(Attribute::EMPTY_DICTIONARY)
        }
    }

    /// Reads the label of a block of the region that the op stands in.
    ///
    /// # Errors
    /// If there is none.
    pub fn successor(&mut self) -> Result<Block> {
        if self.token() != Token::Caret {
            return Err(self.expected("the label of a block, such as `^bb1`"));
        }
        Ok(self.label().block)
    }

    /// Reads the label that is next.
    fn label(&mut self) -> &mut Label {
        let name = self.token_range();
        self.advance();
        self.label_at(name)
    }

    /// The label whose `name` has this range.
    pub(super) fn label_at(&mut self, name: Range<usize>) -> &mut Label {
        let (offset, name) = (name.start, Key(&self.source[name]));
        let labels = self.labels.get_or_insert_with(|| {
            HashMap::with_capacity_and_hasher(FEW_LABELS, Default::default())
        });
        labels.entry(name).or_insert_with(|| Label {
            block: Block::new(self.ir),
            is_defined: false,
            offset,
        })
    }

    /// The block of the label whose `name` has this range, if that has been met.
    pub(super) fn block_named(&self, name: Range<usize>) -> Option<Block> {
        Some(self.labels.as_ref()?.get(&Key(&self.source[name]))?.block)
    }

    /// Reads `{…}`. If there are `arguments`, they are those of the entry block, which then has no label.
    ///
    /// # Errors
    /// If the region is malformed.
    pub fn region(&mut self, arguments: &[Argument]) -> Result<Region> {
        let region = self.watched_region(arguments)?;
        if !self.is_recovering() {
            self.advance();
        }
        Ok(region)
    }

    /// Reads a region, and stops at its `}`. A parser that recovers goes past that, as it may be missing.
    pub(super) fn region_up_to_brace(&mut self, arguments: &[Argument]) -> Result<Region> {
        if self.depth >= REGION_DEPTH / 2 {
            self.is_near_depth_limit = true;
            // One of the levels may be the module's.
            if self.depth > REGION_DEPTH {
                return Err(self.error(super::depth::regions_too_deep()));
            }
        }
        self.expect(Token::LBrace)?;
        let region = Region::new(self.ir);
        if arguments.is_empty() && self.token() == Token::RBrace {
            if self.is_recovering() {
                self.advance();
            }
            return Ok(region);
        }
        let (outer_labels, mark) = (self.labels.take(), self.values.mark());
        self.depth += 1;
        with_stack(|| self.blocks(region, arguments))?;
        self.depth -= 1;
        self.check_labels_defined()?;
        self.labels = outer_labels;
        self.values.forget_since(mark);
        Ok(region)
    }

    /// Completes a region of `op` as its traits allow: a `SingleBlock` op's gets a block, and that block gets the
    /// terminator of a `SingleBlockImplicitTerminator` op if it ends in none.
    pub fn complete_region(&mut self, op: &OpState, region: Region) {
        self.note_completion(region);
        self.ir.complete_region(op.kind(), region, op.location());
    }

    fn blocks(&mut self, region: Region, arguments: &[Argument]) -> Result {
        #[cfg(feature = "driver")]
        if self.recovery.is_some() {
            self.blocks_with_recovery(region, arguments);
            return Ok(());
        }
        let mut block = if self.token() == Token::Caret {
            if !arguments.is_empty() {
                return Err(self.labelled_entry());
            }
            self.block_header()?
        } else {
            let block = Block::new(self.ir);
            arguments.iter().try_for_each(|argument| self.define_argument(block, argument))?;
            block
        };
        loop {
            block.append_to(self.ir, region);
            let start = self.offset();
            while !matches!(self.token(), Token::Caret | Token::RBrace) {
                self.op()?.append_to(self.ir, block);
                self.try_pieces(block, start)?;
            }
            if self.token() == Token::RBrace {
                return Ok(());
            }
            block = self.block_header()?;
        }
    }

    #[cold]
    pub(super) fn labelled_entry(&self) -> Error {
        self.error("this region's arguments are named before it, so its first block has no label")
    }

    /// Reads `^label(arguments):`.
    pub(super) fn block_header(&mut self) -> Result<Block> {
        let (name, offset) = (self.token_text(), self.offset());
        let label = self.label();
        let (block, earlier) = (label.block, std::mem::replace(&mut label.offset, offset));
        if std::mem::replace(&mut label.is_defined, true) {
            let error =
                self.error_at(offset, format!("the block '{}' is already defined", lossy(name)));
            return Err(
                error.with_note(self.location_at(earlier), "the earlier definition is here")
            );
        }
        if self.eat(Token::LParen) {
            self.list_until(Token::RParen, |parser| {
                let argument = parser.typed_argument(false)?;
                parser.define_argument(block, &argument)
            })?;
        }
        self.expect(Token::Colon)?;
        Ok(block)
    }

    #[inline]
    pub(super) fn define_argument(&mut self, block: Block, argument: &Argument) -> Result {
        let value = block.add_argument(self.ir, argument.ty, argument.position);
        self.locate(Located::Argument(value), argument.location);
        self.define(argument.name, value, 1)
    }

    pub(super) fn check_labels_defined(&self) -> Result {
        if self.labels.is_none() {
            return Ok(());
        }
        self.undefined_labels().next().map_or(Ok(()), Err)
    }

    /// An error for each label that the region uses and lacks, in the order of the text.
    pub(super) fn undefined_labels(&self) -> impl Iterator<Item = Error> {
        let mut missing: Vec<_> =
            self.labels.iter().flatten().filter(|(_, label)| !label.is_defined).collect();
        missing.sort_unstable_by_key(|(_, label)| label.offset);
        missing.into_iter().map(|(name, label)| {
            self.error_at(label.offset, format!("this region has no block '{}'", lossy(name.0)))
        })
    }
}
