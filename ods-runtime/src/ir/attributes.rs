//! An op's attributes: the inherent ones that its declaration names, in numbered slots, and the discardable rest.

use super::{Change, Ir, OpId};
use crate::{Attribute, Name};

impl OpId {
    /// The inherent attributes, by slot. An unregistered op has one slot, for its properties.
    #[inline]
    #[track_caller]
    pub(crate) fn slots<'i>(self, ir: &'i Ir) -> &'i [Option<Attribute>] {
        let data = ir.op(self);
        &ir.slots[data.slots as usize..][..data.kind.slots.len()]
    }

    #[track_caller]
    pub(crate) fn set_slot(self, ir: &mut Ir, slot: usize, value: Option<Attribute>) {
        if self.slots(ir)[slot] != value {
            let start = ir.op(self).slots as usize;
            ir.slots[start + slot] = value;
            ir.record(Change::Modified(self));
        }
    }

    /// The attribute called `name`, inherent or discardable.
    #[inline(always)]
    #[track_caller]
    pub fn attr(self, ir: &Ir, name: &str) -> Option<Attribute> {
        let data = ir.op(self);
        match data.kind.slot_named(name) {
            Some(slot) => ir.slots[data.slots as usize + slot],
            None if data.kind.definition().is_some()
                && self.discardable_dictionary(ir) == Attribute::EMPTY_DICTIONARY =>
            {
                None
            }
            None => self.undeclared_attr(ir, name),
        }
    }

    #[inline(never)]
    fn undeclared_attr(self, ir: &Ir, name: &str) -> Option<Attribute> {
        let named = |entries: &[(Name, Attribute)]| {
            entries
                .iter()
                .find(|(key, _)| key.as_bytes(ir.ctx) == name.as_bytes())
                .map(|(_, value)| *value)
        };
        self.opaque_properties(ir)
            .and_then(|properties| named(properties.as_dictionary(ir.ctx)?))
            .or_else(|| named(self.discardable_attrs(ir)))
    }

    /// Sets the attribute called `name`. It is inherent if the op's declaration names it, or else discardable.
    #[track_caller]
    pub fn set_attr<'c>(self, ir: &mut impl AsMut<Ir<'c>>, name: &str, value: Attribute) {
        let ir = ir.as_mut();
        self.change_attr(ir, name, Some(value));
    }

    /// Removes the attribute called `name`, and returns it.
    #[track_caller]
    pub fn remove_attr<'c>(self, ir: &mut impl AsMut<Ir<'c>>, name: &str) -> Option<Attribute> {
        let ir = ir.as_mut();
        let old = self.attr(ir, name)?;
        self.change_attr(ir, name, None);
        Some(old)
    }

    #[track_caller]
    fn change_attr(self, ir: &mut Ir, name: &str, value: Option<Attribute>) {
        if let Some(slot) = self.kind(ir).slot_named(name) {
            return self.set_slot(ir, slot, value);
        }
        let (ctx, name) = (ir.ctx, Name::new(ir.ctx, name));
        let changed = |entries: &[(Name, Attribute)]| -> Vec<_> {
            entries
                .iter()
                .copied()
                .filter(|(key, _)| *key != name)
                .chain(value.map(|value| (name, value)))
                .collect()
        };
        let properties =
            self.opaque_properties(ir).and_then(|properties| properties.as_dictionary(ctx));
        match properties.filter(|entries| entries.iter().any(|(key, _)| *key == name)) {
            Some(entries) => {
                self.set_slot(ir, 0, Some(Attribute::dictionary(ctx, &changed(entries))))
            }
            None => self.set_discardable_attrs(ir, &changed(self.discardable_attrs(ir))),
        }
    }

    /// What an unregistered op has between `<` and `>`.
    #[track_caller]
    pub fn opaque_properties(self, ir: &Ir) -> Option<Attribute> {
        self.definition(ir).map_or_else(|| self.slots(ir)[0], |_| None)
    }

    /// The inherent attributes and properties that are present, sorted by name.
    #[track_caller]
    pub fn inherent_attrs<'i>(
        self,
        ir: &'i Ir,
    ) -> impl Iterator<Item = (Name, Attribute)> + use<'i> {
        let (kind, slots) = (self.kind(ir), self.slots(ir));
        kind.slots_by_name
            .iter()
            .filter_map(move |&slot| Some((kind.slots[slot].name, slots[slot]?)))
    }

    /// The attributes that the op's declaration does not name, sorted by name.
    #[inline]
    #[track_caller]
    pub fn discardable_attrs<'c>(self, ir: &Ir<'c>) -> &'c [(Name, Attribute)] {
        match self.discardable_dictionary(ir) {
            Attribute::EMPTY_DICTIONARY => &[],
            dictionary => dictionary.as_dictionary(ir.ctx).unwrap_or_default(),
        }
    }

    /// Replaces all discardable attributes.
    #[track_caller]
    pub fn set_discardable_attrs<'c>(
        self,
        ir: &mut impl AsMut<Ir<'c>>,
        entries: &[(Name, Attribute)],
    ) {
        let ir = ir.as_mut();
        let dictionary = Attribute::dictionary(ir.ctx, entries);
        self.set_discardable_dictionary(ir, dictionary);
    }

    #[track_caller]
    pub(super) fn set_discardable_dictionary(self, ir: &mut Ir, dictionary: Attribute) {
        if self.discardable_dictionary(ir) != dictionary {
            ir.extras_mut(self).discardable = dictionary;
            ir.record(Change::Modified(self));
        }
    }
}
