//! The stencils of an op with a region: one for its *head*, the line up to the `{`, and one for each *tail* that has
//! followed that head, the line from the `}` on.
//!
//! That of a head has the types of the region's arguments after its operands. That of a tail has the op.

use smallvec::SmallVec;

use super::{Header, Holes, LineStencils, number};
use crate::text::lexer::Lexer;
use crate::text::ops::parse::{Argument, OpParser};
use crate::text::ops::stencils::Word;
use crate::{Location, OpId, Region, Result, Token, Type, Value};

/// A head whose op is being read by its format.
pub(super) struct Head {
    start: usize,
    pub(super) key: SmallVec<[Word; 32]>,
    pub(super) values: Holes<Value>,
    pub(super) new_names: u16,
    types: SmallVec<[Type; 8]>,
    pub(super) expansion: u64,
}

/// All of such an op that comes before its tail.
pub(super) struct BeforeTail {
    pub(super) head: Head,
    pub(super) region: Region,
    pub(super) is_completed: bool,
    /// Where the tail starts.
    pub(super) end: usize,
}

impl Head {
    pub(super) fn argument_types(&self) -> impl Iterator<Item = usize> {
        self.types.iter().map(|ty| ty.index())
    }
}

/// A region that was read after a known head, but has a new tail. Its op is then read by its format, which gets this.
pub(in super::super) struct ReadRegion<'a> {
    start: usize,
    region: Region,
    /// At its `}`.
    end: Lexer<'a>,
}

impl<'a> OpParser<'a, '_> {
    /// Reads the op whose head has the stencil at `place`.
    #[inline(never)]
    pub(super) fn op_from_head(
        &mut self,
        place: usize,
        location: Location,
    ) -> Option<Result<OpId>> {
        let (name, LineStencils { table, line, kinds, .. }) = (*self.lexer(), &*self.stencils);
        let (header, rest) = Header::of(table.at(place))?;
        // The types of the operands may be in the tail, but a directive may have checked them before the region.
        (!header.manner.has_directive || header.has_types(rest, &line.values, self.ir))
            .then_some(())?;
        let (_, types) = header.operands(rest);
        let (kind, values, brace) = (kinds[header.kind as usize], line.values, line.passed(name));
        let mut arguments = SmallVec::<[Argument; 4]>::new();
        for (name, ty) in line.new_names().zip(types) {
            arguments.push(self.argument_in_line(name, Type::from_index(number(ty))));
        }
        let outer = self.default_dialect;
        if name.token != Token::String {
            self.default_dialect = kind.definition()?.default_dialect;
        }
        self.resume_at(brace);
        let region = match self.region_up_to_brace(&arguments) {
            Ok(region) => region,
            Err(error) => return Some(Err(error)),
        };
        self.default_dialect = outer;
        self.stencils.wanted = None;
        let has_plain_tail = self.scan_tail(place).is_some();
        if has_plain_tail
            && let Some(outcome) = self.op_from_tail((region, arguments.len()), &values, location)
        {
            return Some(outcome);
        }
        let end = *self.lexer();
        self.stencils.read_region = Some(ReadRegion { start: brace.start, region, end });
        self.resume_at(name);
        if has_plain_tail {
            let LineStencils { table, line, .. } = &mut *self.stencils;
            line.scan(&name, table.hasher())?;
            line.resolve(self.source, &self.values);
            self.want_stencil();
        }
        None
    }

    #[inline(always)]
    fn scan_tail(&mut self, head: usize) -> Option<()> {
        let LineStencils { table, line, .. } = &mut *self.stencils;
        line.scan_tail(self.text.lexer(), head, table.hasher())
    }

    /// Makes the op, if the tail that was scanned has a stencil.
    #[inline(always)]
    fn op_from_tail(
        &mut self,
        (region, arguments): (Region, usize),
        values: &Holes<Value>,
        location: Location,
    ) -> Option<Result<OpId>> {
        let LineStencils { table, line, kinds, .. } = &mut *self.stencils;
        // A format may refuse an empty region.
        let entry = region.entry(self.ir)?;
        let place = table.find_hashed(line.key(), line.hasher)?;
        let (header, rest) = Header::of(table.at(place))?;
        let kind = kinds[header.kind as usize];
        (header.holds(kind, values.all(), self.default_dialect)
            && header.has_types(rest, values, self.ir))
        .then_some(())?;
        self.text.skip_line(line.end, header.expansion.into())?;
        if header.completes {
            self.ir.complete_region(kind, region, location);
        }
        let op = header.create(self.ir, (kind, location), rest, values);
        header.add_regions(self.ir, op, Some(region));
        self.stencils.table.reward(kind);
        let fits_mould =
            entry.arguments(self.ir).len() == arguments && entry.first_op(self.ir).is_some();
        Some(header.finish(self.ir, op, fits_mould))
    }

    /// Like [`OpParser::region_up_to_brace`], for a format, whose op may be wanted as a stencil.
    pub(in super::super) fn watched_region(&mut self, arguments: &[Argument]) -> Result<Region> {
        let (head, start) = (self.plain_head(arguments), self.offset());
        let region = match self.stencils.read_region.take().filter(|read| read.start == start) {
            Some(ReadRegion { region, end, .. }) => {
                self.resume_at(end);
                region
            }
            None => self.region_up_to_brace(arguments)?,
        };
        if let Some(head) = head.filter(|_| !region.is_empty(self.ir)) {
            let is_scanned = self.scan_tail(0);
            self.stencils.wanted = is_scanned.map(|()| (head.start, self.start_watching()));
            let before = BeforeTail { head, region, is_completed: false, end: self.offset() };
            self.stencils.before_tail = Some(Box::new(before));
        }
        Ok(region)
    }

    /// The line that is wanted, if it ends here, and its new names are those of the `arguments`.
    fn plain_head(&mut self, arguments: &[Argument]) -> Option<Head> {
        let ((start, before), line) = (self.stencils.wanted.take()?, &self.stencils.line);
        let names = line.new_names().map(|name| Some(name.offset));
        let is_plain = line.is_head
            && !self.is_recovering()
            && names.eq(arguments.iter().map(Argument::offset_if_unlocated));
        let expansion = is_plain.then(|| self.expansion_of_plain_line(start, before))??;
        Some(Head {
            start,
            key: SmallVec::from_slice(line.key()),
            values: line.values,
            new_names: line.new_names,
            types: arguments.iter().map(|argument| argument.ty).collect(),
            expansion,
        })
    }

    /// Notes that the format has had `region` completed.
    pub(in super::super) fn note_completion(&mut self, region: Region) {
        if let Some(before) = self.stencils.before_tail.as_mut().filter(|own| own.region == region)
        {
            before.is_completed = true;
        }
    }
}
