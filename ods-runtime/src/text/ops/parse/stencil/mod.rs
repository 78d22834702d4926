//! Makes an op from the [stencil](crate::text::ops::stencils) of an earlier line with the same text.
//!
//! A stencil is only a short cut. If anything about a line is in doubt, such as the type of a value, the line is read
//! by its format, which also finds the words for what is wrong.

mod line;
mod region;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use foldhash::HashMap;
use line::{Holes, Line};
use region::{BeforeTail, ReadRegion};
use smallvec::SmallVec;

use super::OpParser;
use crate::ir::FlatOp;
use crate::text::ops::stencils::{Stencils, are_distinct};
use crate::text::{Key, Progress, ends_line};
use crate::{Attribute, Block, Ir, Location, Name, OpId, OpKind, Region, Result, Type, Value};

#[derive(Default)]
pub(super) struct LineStencils<'a, 'c> {
    table: Stencils,
    line: Line,
    /// Where the op of that line starts and what had been read before the line, if it has no stencil yet.
    wanted: Option<(usize, Progress)>,
    /// The start of the op, if that line is its tail.
    before_tail: Option<Box<BeforeTail>>,
    pub(super) read_region: Option<ReadRegion<'a>>,
    kinds: Vec<&'c OpKind>,
    /// The position of each of `kinds`.
    kind_numbers: HashMap<Name, usize>,
    /// How many stencils of ops the parsers of this text have made. Each stands for a mould.
    pub(super) count: Arc<AtomicU32>,
}

/// How an op came about, besides what it holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Manner {
    /// Its name was written without its dialect.
    pub(super) is_short: bool,
    /// Its result types are inferred from the op, by a hook that may look at anything.
    pub(super) infers: bool,
    /// A custom directive has read some of it, and may have compared the names of its values or blocks.
    pub(super) has_directive: bool,
}

type Number = [u8; 4];

#[inline(always)]
fn number(bytes: &Number) -> usize {
    u32::from_le_bytes(*bytes) as usize
}

/// The start of a stencil. After it come, each as a [`Number`], the hole and the type of each operand, the result
/// types and the slots.
#[derive(Clone, Copy)]
struct Header {
    kind: u16,
    mould: u32,
    discardable: Attribute,
    /// How much of the limit on expansion its aliases use up.
    expansion: u32,
    /// As [`Line::new_names`].
    new_names: u16,
    operands: u8,
    results: u8,
    /// How many regions without blocks it ends with.
    empty_regions: u8,
    /// Whether the region that it has read is completed as its traits allow.
    completes: bool,
    manner: Manner,
}

impl Header {
    fn words(&self) -> [u32; 5] {
        let Manner { is_short, infers, has_directive } = self.manner;
        let flags = [is_short, infers, has_directive, self.completes];
        let flags = flags.into_iter().rfold(0, |bits, flag| bits << 1 | u8::from(flag));
        let small = u32::from_le_bytes([self.operands, self.results, self.empty_regions, flags]);
        let halves = u32::from(self.new_names) << 16 | u32::from(self.kind);
        [halves, self.mould, self.discardable.index() as u32, self.expansion, small]
    }

    /// The header of `stencil`, and what follows it.
    #[inline(always)]
    fn of(stencil: &[u8]) -> Option<(Self, &[Number])> {
        let (words, rest) = stencil.as_chunks().0.split_first_chunk::<5>()?;
        let [halves, mould, discardable, expansion, _] = words.map(u32::from_le_bytes);
        let [operands, results, empty_regions, flags] = words[4];
        let [is_short, infers, has_directive, completes] = [1, 2, 4, 8].map(|bit| flags & bit != 0);
        let header = Self {
            kind: halves as u16,
            new_names: (halves >> 16) as u16,
            mould,
            discardable: Attribute::from_index(discardable as usize),
            expansion,
            operands,
            results,
            empty_regions,
            completes,
            manner: Manner { is_short, infers, has_directive },
        };
        Some((header, rest))
    }

    /// Whether the stencil holds for a line with these `values`, inside an op with this `default_dialect`.
    #[inline(always)]
    fn holds(&self, kind: &OpKind, values: &[Value], default_dialect: &str) -> bool {
        let is_default =
            |(dialect, _): (&str, _)| Key(dialect.as_bytes()) == Key(default_dialect.as_bytes());
        (!self.manner.has_directive || are_distinct(values))
            && (!self.manner.is_short || kind.short_name.is_some_and(is_default))
    }

    /// The hole and the type of each operand, and what follows those in the `rest` of the stencil.
    #[inline(always)]
    fn operands<'s>(&self, rest: &'s [Number]) -> (&'s [[Number; 2]], &'s [Number]) {
        let (operands, rest) = rest.split_at(2 * usize::from(self.operands));
        (operands.as_chunks().0, rest)
    }

    /// Whether `values` have the types that the text gives them.
    #[inline(always)]
    fn has_types(&self, rest: &[Number], values: &Holes<Value>, ir: &Ir) -> bool {
        let mut differences = 0;
        for [hole, ty] in self.operands(rest).0 {
            let own = values.get(number(hole)).live_type(ir).map_or(usize::MAX, Type::index);
            differences |= own ^ number(ty);
        }
        differences == 0
    }

    /// Makes the op, without regions and successors, from the `rest` of the stencil.
    #[inline(always)]
    fn create<'c>(
        &self,
        ir: &mut Ir<'c>,
        (kind, location): (&'c OpKind, Location),
        rest: &[Number],
        values: &Holes<Value>,
    ) -> OpId {
        let (operands, rest) = self.operands(rest);
        let (results, slots) = rest.split_at(self.results.into());
        ir.create_flat(FlatOp {
            kind,
            location,
            operands: operands.iter().map(|[hole, _]| values.get(number(hole))),
            result_types: results.iter().map(|ty| Type::from_index(number(ty))),
            slots: (slots[..kind.slots.len()].iter())
                .map(|slot| number(slot).checked_sub(1).map(Attribute::from_index)),
            discardable: self.discardable,
        })
    }

    /// Gives `op` the `first` of its regions, if it has read one, and the others.
    #[inline(never)]
    fn add_regions(&self, ir: &mut Ir, op: OpId, first: Option<Region>) {
        if let (Some(only), 0) = (first, self.empty_regions) {
            return ir.adopt_regions(op, &[only]);
        }
        let empty = (0..self.empty_regions).map(|_| Region::new(ir));
        let regions: SmallVec<[Region; 4]> = first.into_iter().chain(empty).collect();
        ir.adopt_regions(op, &regions);
    }

    /// Returns `op` when it is whole. It `fits_mould` unless its region sets it apart from others of the stencil.
    #[inline(always)]
    fn finish(&self, ir: &mut Ir, op: OpId, fits_mould: bool) -> Result<OpId> {
        if self.manner.infers {
            ir.infer_results(op)?;
        } else if fits_mould {
            ir.note_mould(op, self.mould);
        }
        Ok(op)
    }
}

impl<'c> OpParser<'_, 'c> {
    /// Reads the op whose name is next, if its line has a stencil.
    #[inline(always)]
    pub(super) fn op_from_stencil(&mut self, location: Location) -> Option<Result<OpId>> {
        self.stencils.table.is_in_use().then(|| self.look_up_line(location))?
    }

    #[inline(never)]
    fn look_up_line(&mut self, location: Location) -> Option<Result<OpId>> {
        let LineStencils { table, line, wanted, .. } = &mut *self.stencils;
        *wanted = None;
        line.scan(self.text.lexer(), table.hasher())?;
        // The processor looks up the names while it waits for the stencil.
        let place = table.find_hashed(line.key(), line.hasher);
        line.resolve(self.source, &self.values);
        let Some(place) = place else {
            self.want_stencil();
            return None;
        };
        let LineStencils { table, line, kinds, .. } = &*self.stencils;
        let (header, rest) = Header::of(table.at(place))?;
        let kind = kinds[header.kind as usize];
        if header.new_names != line.new_names
            || !header.holds(kind, line.values.all(), self.default_dialect)
        {
            return None;
        } else if line.is_head {
            return self.op_from_head(place, location);
        } else if !header.has_types(rest, &line.values, self.ir)
            || line.has_labels() && header.manner.has_directive && !self.are_labels_distinct()
        {
            return None;
        }
        self.text.skip_line(line.end, header.expansion.into())?;
        let op = header.create(self.ir, (kind, location), rest, &line.values);
        if header.empty_regions > 0 {
            header.add_regions(self.ir, op, None);
        }
        if line.has_labels() {
            self.add_successors(op);
        }
        Some(header.finish(self.ir, op, true))
    }

    /// Has the line that was scanned, which starts here, watched while its format reads it.
    fn want_stencil(&mut self) {
        // Any other new name is a use before its definition.
        let is_wanted = self.stencils.line.is_head || self.stencils.line.new_names == 0;
        self.stencils.wanted = is_wanted.then(|| (self.offset(), self.text.start_watching()));
        self.stencils.before_tail = None;
    }

    #[inline(never)]
    fn are_labels_distinct(&self) -> bool {
        let labels = self.stencils.line.labels().map(|name| Key(&self.source[name]));
        are_distinct(&labels.collect::<SmallVec<[Key; 4]>>())
    }

    #[inline(never)]
    fn add_successors(&mut self, op: OpId) {
        let labels: SmallVec<[_; 4]> = self.stencils.line.labels().collect();
        let blocks: SmallVec<[Block; 4]> =
            labels.into_iter().map(|name| self.label_at(name).block).collect();
        op.set_successors(self.ir, &blocks);
    }

    /// Makes a stencil of `op`, which was just read from `start` on, if it is all that its text can mean.
    #[inline]
    pub(super) fn keep_stencil(&mut self, op: OpId, start: usize, manner: Option<Manner>) {
        if let (Some((wanted, before)), Some(manner)) = (self.stencils.wanted, manner)
            && wanted == start
        {
            self.add_stencil(op, start, before, manner);
        }
    }

    /// How much of the limit on expansion the line that was scanned has taken, if the parser has come from `start` to
    /// its end, and will always read it in the same way.
    fn expansion_of_plain_line(&self, start: usize, before: Progress) -> Option<u64> {
        let end = Some(self.offset())
            .filter(|at| *at == self.stencils.line.passed(*self.lexer()).start)?;
        // A carriage return by itself ends a line too, which would not be counted.
        let hides_line = memchr::memchr_iter(b'\r', &self.source[start..end])
            .any(|at| ends_line(self.source, start + at));
        self.text.expansion_of_plain_text(before).filter(|_| !hides_line)
    }

    #[inline(never)]
    fn add_stencil(
        &mut self,
        op: OpId,
        start: usize,
        before: Progress,
        manner: Manner,
    ) -> Option<()> {
        let front = self.stencils.before_tail.take();
        let head = front.as_ref().map(|front| &front.head);
        (head.is_none() || self.stencils.table.allows(op.kind(self.ir))).then_some(())?;
        let start = front.as_ref().map_or(start, |front| front.end);
        let expansion =
            self.expansion_of_plain_line(start, before)? + head.map_or(0, |head| head.expansion);
        let (ir, line) = (&*self.ir, &self.stencils.line);
        let (kind, operands, successors) = (op.kind(ir), op.operands(ir), op.successors(ir));
        let values = *head.map_or(&line.values, |head| &head.values);
        let empty_regions =
            op.regions(ir).strip_prefix(front.as_ref().map(|front| front.region).as_slice())?;
        // If a name is not that of an operand or a successor, it is part of a string or a comment.
        if line.is_head
            || self.stencils.table.is_full()
            || !are_distinct(values.all())
            || !values.all().iter().all(|value| operands.contains(value))
            || !operands.iter().all(|operand| values.all().contains(operand))
            || !are_distinct(successors)
            || !line
                .labels()
                .map(|name| self.block_named(name))
                .eq(successors.iter().copied().map(Some))
            || !empty_regions.iter().all(|region| region.is_empty(ir))
        {
            return None;
        }
        let LineStencils { table, line, kinds, kind_numbers, count, .. } = &mut *self.stencils;
        let header = Header {
            expansion: expansion.try_into().ok()?,
            operands: operands.len().try_into().ok()?,
            results: op.results(ir).len().try_into().ok()?,
            empty_regions: empty_regions.len().try_into().ok()?,
            kind: (*kind_numbers.entry(kind.name).or_insert_with(|| {
                kinds.push(kind);
                kinds.len() - 1
            }))
            .try_into()
            .ok()?,
            new_names: head.map_or(0, |head| head.new_names),
            mould: count.fetch_add(1, Ordering::Relaxed),
            discardable: op.discardable_dictionary(ir),
            completes: front.as_ref().is_some_and(|front| front.is_completed),
            manner,
        };
        let typed_holes = || {
            let hole = |operand| values.all().iter().position(|value| value == operand);
            (operands.iter())
                .filter_map(move |operand| Some([hole(operand)?, operand.ty(ir).index()]))
                .flatten()
        };
        if let Some(head) = head {
            let rest = typed_holes().chain(head.argument_types());
            line.set_head(table.insert(&head.key, |out| write(out, header, rest))?);
        }
        let types = op.results(ir).iter().map(|result| result.ty(ir).index());
        let slots = op.slots(ir).iter().map(|slot| slot.map_or(0, |value| value.index() + 1));
        table
            .insert(line.key(), |out| write(out, header, typed_holes().chain(types).chain(slots)))
            .map(drop)
    }
}

fn write(out: &mut Vec<u8>, header: Header, rest: impl Iterator<Item = usize>) {
    let words = header.words().into_iter().chain(rest.map(|word| word as u32));
    words.for_each(|word| out.extend_from_slice(&word.to_le_bytes()));
}
