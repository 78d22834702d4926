//! Puts the properties and the dictionary of an op into its slots, once for all the ops that have the same.

use foldhash::HashMap;

use super::OpReader;
use crate::bytecode::{Reader, properties};
use crate::ir::narrow;
use crate::{Attribute, Location, OpKind, OpState, Result};

/// What the file says of an op's attributes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Stored {
    pub(super) name: usize,
    pub(super) set: Option<usize>,
    pub(super) dictionary: Option<Attribute>,
}

/// What that comes to.
#[derive(Clone, Copy)]
pub(super) struct Decoded {
    pub(super) number: u32,
    pub(super) discardable: Attribute,
    /// Where its slots start.
    start: usize,
    /// How much of the limit on expansion its properties take.
    expansion: u64,
}

pub(super) struct Known {
    /// For each set of properties, and then for each name without any, what the last op had.
    last: Vec<Option<(Stored, Decoded)>>,
    sets: usize,
    all: HashMap<Stored, Decoded>,
    slots: Vec<Option<Attribute>>,
}

impl Known {
    pub(super) fn new(names: usize, sets: usize) -> Self {
        Self { last: vec![None; sets + names], sets, all: HashMap::default(), slots: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn slots(&self, decoded: Decoded, kind: &OpKind) -> &[Option<Attribute>] {
        &self.slots[decoded.start..][..kind.slots.len()]
    }
}

impl<'a, 'c> OpReader<'_, 'a, 'c> {
    #[inline(always)]
    pub(super) fn attributes(&mut self, kind: &'c OpKind, stored: Stored) -> Result<Decoded> {
        let place = stored.set.unwrap_or(self.decoded.sets + stored.name);
        let decoded = match self.decoded.last[place] {
            Some((last, decoded)) if last == stored => decoded,
            _ => return self.other_attributes(kind, stored, place),
        };
        self.reader.expand(decoded.expansion).map(|()| decoded)
    }

    #[inline(never)]
    fn other_attributes(
        &mut self,
        kind: &'c OpKind,
        stored: Stored,
        place: usize,
    ) -> Result<Decoded> {
        let decoded = match self.decoded.all.get(&stored).copied() {
            Some(decoded) => self.reader.expand(decoded.expansion).map(|()| decoded)?,
            None => self.decode(kind, stored)?,
        };
        self.decoded.last[place] = Some((stored, decoded));
        Ok(decoded)
    }

    fn decode(&mut self, kind: &'c OpKind, stored: Stored) -> Result<Decoded> {
        let (mut state, before) =
            (self.ir.op_state(kind, Location::UNKNOWN), self.reader.expansion_left);
        if let Some(set) = stored.set {
            self.decode_properties(stored.name, self.properties[set], &mut state)?;
        }
        if let Some(dictionary) = stored.dictionary {
            self.distribute(dictionary, false, &mut state)?;
        }
        let decoded = Decoded {
            number: narrow(self.decoded.all.len()),
            discardable: state.complete_attributes(self.ir.ctx()),
            start: self.decoded.slots.len(),
            expansion: before.saturating_sub(self.reader.expansion_left),
        };
        self.decoded.slots.extend_from_slice(&state.slots);
        self.decoded.all.insert(stored, decoded);
        self.ir.recycle(state);
        Ok(decoded)
    }

    fn decode_properties(
        &mut self,
        name: usize,
        stored: &'a [u8],
        state: &mut OpState<'c>,
    ) -> Result {
        self.reader.expand(stored.len() as u64)?;
        let Some((kind, plan)) = &self.kinds[name] else { return Ok(()) };
        match (kind.definition().is_some(), self.names[name].was_registered) {
            (false, true) => Err(self.reader.error(format_args!(
                "the properties of '{}' are in the op's own encoding, so its dialect must be registered to read them",
                kind.name()
            ))),
            (true, false) => {
                let dictionary = self.reader.within(stored, Reader::attribute)?;
                self.distribute(dictionary, true, state)
            }
            _ => self.reader.within(stored, |reader| properties::read(reader, plan, &mut state.slots)),
        }
    }

    /// Puts the entries of a dictionary into the slots of those names, and the others among the discardable attributes.
    fn distribute(
        &self,
        dictionary: Attribute,
        are_properties: bool,
        state: &mut OpState<'c>,
    ) -> Result {
        let (ctx, kind) = (self.ir.ctx(), state.kind());
        for &(name, value) in dictionary
            .as_dictionary(ctx)
            .ok_or_else(|| self.reader.error("expected a dictionary"))?
        {
            match kind.slot_for_entry(ctx, name, are_properties) {
                Some(slot) => _ = state.slots[slot].get_or_insert(value),
                None => state.discardable.push((name, value)),
            }
        }
        Ok(())
    }
}
