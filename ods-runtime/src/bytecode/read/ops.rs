//! The section of ops.

mod attributes;

use attributes::Stored;
use smallvec::SmallVec;

use super::Reader;
use super::sections::StoredName;
use super::use_lists::UseLists;
use crate::bytecode::format::{self, has, section};
use crate::bytecode::properties::{self, Plan};
use crate::ir::FlatOp;
use crate::support::limits::REGION_DEPTH;
use crate::support::memo::Memo;
use crate::support::packed_ids::PackedIds;
use crate::support::stack::with_stack;
use crate::text::ops::parse::{check_elements, regions_too_deep};
use crate::verify::check_unregistered;
use crate::{Block, Ir, Location, OpId, OpKind, Region, Result, Type, Value};

struct OpReader<'r, 'a, 'c> {
    reader: &'r mut Reader<'a>,
    ir: &'r mut Ir<'c>,
    names: &'r [StoredName],
    /// For each of the names that has been used.
    kinds: Vec<Option<(&'c OpKind, Plan)>>,
    properties: &'r [&'a [u8]],
    decoded: attributes::Known,
    /// Those of the op that is being read.
    operands: Vec<Value>,
    result_types: Vec<Type>,
    /// Those of the open regions. One that is used before its definition is a placeholder until then.
    values: Vec<Option<Value>>,
    /// The first that the innermost isolated op can see, which it numbers zero.
    first_value: usize,
    /// The next to be defined, unless the innermost region has defined all.
    next_value: usize,
    /// How many more values and blocks the section has bytes for.
    room: usize,
    depth: usize,
    use_lists: UseLists,
    moulds: Memo<MouldKey, u32>,
    mould_count: u32,
}

/// What tells the mould of an op without regions and successors: the numbers of its decoded attributes, of its
/// operands and of its results, and then the types of those.
type MouldKey = (u64, (u64, u64));

/// Reads the ops at the top of a file into a new block.
pub(super) fn read<'a>(
    reader: &mut Reader<'a>,
    ir: &mut Ir,
    names: &[StoredName],
    properties: &[&'a [u8]],
) -> Result<Block> {
    let room = reader.rest.len();
    ir.start_reading(room / 4, room / 3);
    let block = Block::new(ir);
    let mut ops = OpReader {
        reader,
        ir,
        names,
        kinds: vec![None; names.len()],
        properties,
        decoded: attributes::Known::new(names.len(), properties.len()),
        operands: Vec::new(),
        result_types: Vec::new(),
        values: Vec::new(),
        first_value: 0,
        next_value: 0,
        room,
        depth: 0,
        use_lists: UseLists::default(),
        moulds: Memo::default(),
        mould_count: 0,
    };
    ops.block(block, &[])?;
    ops.use_lists.apply(ops.reader, ops.ir)?;
    block.ops(ir).try_for_each(|op| check_elements(op, ir)).map(|()| block)
}

impl<'a, 'c> OpReader<'_, 'a, 'c> {
    /// A number of values or blocks.
    fn claim(&mut self) -> Result<usize> {
        let count = self.reader.count()?;
        self.room = self.room.checked_sub(count).ok_or_else(|| self.reader.cut_short())?;
        Ok(count)
    }

    fn region(&mut self, region: Region) -> Result {
        let blocks = SmallVec::<[Block; 8]>::from_iter(
            (0..self.claim()?).map(|_| region.add_block(self.ir, &[])),
        );
        if blocks.is_empty() {
            return Ok(());
        }
        let (start, count) = (self.values.len(), self.claim()?);
        let outer = std::mem::replace(&mut self.next_value, start);
        self.values.resize(start + count, None);
        blocks.iter().try_for_each(|&block| self.block(block, &blocks))?;
        if self.next_value != self.values.len() {
            return Err(self.reader.error("a region has fewer values than it says"));
        }
        self.values.truncate(start);
        self.next_value = outer;
        Ok(())
    }

    #[inline]
    fn define(&mut self, value: Value) -> Result {
        let slot = self.values.get_mut(self.next_value);
        if let Some(placeholder) = slot
            .ok_or_else(|| self.reader.error("a region has more values than it says"))?
            .replace(value)
        {
            self.ir.resolve_placeholder(placeholder, value);
            self.use_lists.sort(value);
        }
        self.next_value += 1;
        Ok(())
    }

    fn block(&mut self, block: Block, siblings: &[Block]) -> Result {
        let ((ops, has_arguments), version) = (self.reader.flagged()?, self.reader.version);
        if has_arguments {
            for _ in 0..self.reader.count()? {
                let (ty, has_location) = match version >= format::OPTIONAL_ARGUMENT_LOCATIONS {
                    true => self.reader.flagged()?,
                    false => (self.reader.number_as()?, true),
                };
                let (ty, location) = (
                    self.reader.type_at(ty)?,
                    if has_location { self.reader.location()? } else { Location::UNKNOWN },
                );
                let argument = block.add_argument(self.ir, ty, location);
                self.define(argument)?;
            }
            if version >= format::USE_LISTS && self.reader.byte()? != 0 {
                self.use_lists.read(self.reader, block.arguments(self.ir))?;
            }
        }
        (0..ops).try_for_each(|_| self.op(block, siblings))
    }

    fn op(&mut self, block: Block, siblings: &[Block]) -> Result {
        let name = self.reader.index(self.names.len(), "op name")?;
        let kind = match &self.kinds[name] {
            Some((kind, _)) => *kind,
            None => self.first_use(name)?,
        };
        let (parts, location) = (self.reader.byte()?, self.reader.location()?);
        let has = |part| parts & part != 0;
        let dictionary = has(has::ATTRIBUTES).then(|| self.reader.attribute()).transpose()?;
        let set = has(has::PROPERTIES)
            .then(|| self.reader.index(self.properties.len(), "set of properties"))
            .transpose()?;
        let attributes = self.attributes(kind, Stored { name, set, dictionary })?;
        self.result_types.clear();
        for _ in 0..self.count_if(has(has::RESULTS))? {
            self.result_types.push(self.reader.ty()?);
        }
        self.operands.clear();
        for _ in 0..self.count_if(has(has::OPERANDS))? {
            let index = self.first_value
                + self.reader.index(self.values.len() - self.first_value, "value")?;
            self.operands.push(
                *self.values[index].get_or_insert_with(|| self.ir.new_placeholder(Type::NONE)),
            );
        }
        let op = self.ir.create_flat(FlatOp {
            kind,
            location,
            operands: self.operands.iter().copied(),
            result_types: self.result_types.iter().copied(),
            slots: self.decoded.slots(attributes, kind).iter().copied(),
            discardable: attributes.discardable,
        });
        if has(has::SUCCESSORS) {
            self.successors(op, siblings)?;
        } else if !has(has::REGIONS)
            && let Some(number) = self.mould(attributes.number)
        {
            self.ir.note_mould(op, number);
        }
        op.append_to(self.ir, block);
        if has(has::USE_LISTS) && self.reader.version >= format::USE_LISTS {
            self.use_lists.read(self.reader, op.results(self.ir))?;
        }
        for index in 0..op.results(self.ir).len() {
            self.define(op.results(self.ir)[index])?;
        }
        if has(has::REGIONS) {
            let (count, is_isolated) = self.reader.flagged()?;
            self.room = self.room.checked_sub(count).ok_or_else(|| self.reader.cut_short())?;
            let regions =
                SmallVec::<[Region; 2]>::from_iter((0..count).map(|_| Region::new(self.ir)));
            self.ir.adopt_regions(op, &regions);
            with_stack(|| self.regions(&regions, is_isolated))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn successors(&mut self, op: OpId, siblings: &[Block]) -> Result {
        let mut blocks = SmallVec::<[Block; 4]>::new();
        for _ in 0..self.reader.count()? {
            blocks.push(siblings[self.reader.index(siblings.len(), "block")?]);
        }
        op.set_successors(self.ir, &blocks);
        Ok(())
    }

    /// The mould of the op that was just read, which has the `attributes` of that number. If an operand is a
    /// placeholder, the op loses it when that is replaced.
    #[inline(always)]
    fn mould(&mut self, attributes: u32) -> Option<u32> {
        let mut types = PackedIds::default();
        self.operands.iter().for_each(|operand| types.push(operand.ty(self.ir).index()));
        self.result_types.iter().for_each(|ty| types.push(ty.index()));
        let counts = (self.operands.len() << 8 | self.result_types.len()) as u64;
        let key = (u64::from(attributes) << 16 | counts, types.finish()?);
        Some(self.moulds.get(&key).copied().unwrap_or_else(|| {
            self.mould_count += 1;
            self.moulds.insert(key, self.mould_count);
            self.mould_count
        }))
    }

    #[inline]
    fn count_if(&mut self, is_present: bool) -> Result<usize> {
        if is_present { self.reader.count() } else { Ok(0) }
    }

    fn regions(&mut self, regions: &[Region], is_isolated: bool) -> Result {
        if self.depth > REGION_DEPTH {
            return Err(self.reader.error(regions_too_deep()));
        }
        let (first_value, mut after) = (self.first_value, None);
        if is_isolated {
            self.first_value = self.values.len();
            if self.reader.version >= format::ISOLATED_SECTIONS {
                let section = self.reader.inner_section(section::OPS)?;
                after = Some(std::mem::replace(&mut self.reader.rest, section));
            }
        }
        self.depth += 1;
        regions.iter().try_for_each(|&region| self.region(region))?;
        self.depth -= 1;
        if let Some(after) = after {
            self.reader.expect_end()?;
            self.reader.rest = after;
        }
        self.first_value = first_value;
        Ok(())
    }

    #[cold]
    fn first_use(&mut self, name: usize) -> Result<&'c OpKind> {
        let kind = self.ir.ctx().op_kind_named(self.names[name].name);
        if kind.definition().is_none() {
            check_unregistered(self.ir, kind)?;
        }
        self.kinds[name] = Some((kind, properties::plan(kind, self.reader.version)));
        Ok(kind)
    }
}
