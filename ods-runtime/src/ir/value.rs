//! Values and their uses.

use super::{ArgumentData, Block, Change, Id, Ir, OpId, Origin, Region, Value};
use crate::{Location, OpHandle, Type};

/// What defines a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueOwner {
    /// An op, as its result of this number.
    Op(OpId, usize),
    /// A block, as its argument of this number.
    Block(Block, usize),
}

/// One place where a value is an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Use {
    /// The op that uses the value.
    pub op: OpId,
    /// Which of its operands the value is.
    pub index: usize,
}

impl Value {
    /// The type, unless the value was erased.
    #[inline(always)]
    pub(crate) fn live_type(self, ir: &Ir) -> Option<Type> {
        let data = &ir.values[self.index()];
        (!data.is_erased()).then_some(data.ty)
    }

    /// The value's type.
    #[inline]
    #[track_caller]
    pub fn ty(self, ir: &Ir) -> Type {
        ir.value(self).ty
    }

    /// Changes the value's type.
    #[track_caller]
    pub fn set_type<'c>(self, ir: &mut impl AsMut<Ir<'c>>, ty: Type) {
        let ir = ir.as_mut();
        if let Some(op) = self.defining_op(ir) {
            ir.record(Change::Modified(op));
        }
        ir.version += 1;
        ir.values[self.index()].ty = ty;
        ir.moulds.spoil();
    }

    /// What defines the value.
    ///
    /// # Panics
    /// During parsing, if the value is used before its definition.
    #[inline]
    #[track_caller]
    pub fn owner(self, ir: &Ir) -> ValueOwner {
        match ir.value(self).origin() {
            Origin::Result(op) => ValueOwner::Op(op, self.index() - op.results(ir)[0].index()),
            Origin::Argument(index) => {
                let ArgumentData { block, position, .. } = ir.arguments[index];
                ValueOwner::Block(block, position as usize)
            }
            Origin::Placeholder | Origin::Erased => panic!("{self:?} is not defined yet"),
        }
    }

    /// The op whose result this is; `None` for a block argument.
    #[inline]
    #[track_caller]
    pub fn defining_op(self, ir: &Ir) -> Option<OpId> {
        match ir.value(self).origin() {
            Origin::Result(op) => Some(op),
            _ => None,
        }
    }

    /// The op whose result this is, if it is of the kind that `H` is a handle to.
    #[track_caller]
    pub fn defined_by<H: OpHandle>(self, ir: &Ir) -> Option<H> {
        self.defining_op(ir)?.cast(ir)
    }

    /// The block that the value is an argument of, or that holds its op.
    #[inline]
    #[track_caller]
    pub fn parent_block(self, ir: &Ir) -> Option<Block> {
        match ir.value(self).origin() {
            Origin::Result(op) => op.parent_block(ir),
            Origin::Argument(index) => Some(ir.arguments[index].block),
            Origin::Placeholder | Origin::Erased => None,
        }
    }

    /// The region of [`Value::parent_block`].
    #[track_caller]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.parent_block(ir)?.parent_region(ir)
    }

    /// The location of the argument, or of the defining op.
    #[track_caller]
    pub fn location(self, ir: &Ir) -> Location {
        match ir.value(self).origin() {
            Origin::Result(op) => op.location(ir),
            Origin::Argument(index) => ir.arguments[index].location,
            Origin::Placeholder | Origin::Erased => Location::UNKNOWN,
        }
    }

    /// Changes what [`Value::location`] gives.
    #[track_caller]
    pub fn set_location<'c>(self, ir: &mut impl AsMut<Ir<'c>>, location: Location) {
        let ir = ir.as_mut();
        match self.owner(ir) {
            ValueOwner::Op(op, _) => op.set_location(ir, location),
            ValueOwner::Block(..) => ir.argument_mut(self).location = location,
        }
    }

    /// Whether the value's op or block was erased.
    #[inline]
    pub fn is_erased(self, ir: &Ir) -> bool {
        ir.values[self.index()].is_erased()
    }

    /// The places where the value is used, newest first.
    #[track_caller]
    pub fn uses<'i, 'c>(self, ir: &'i Ir<'c>) -> impl Iterator<Item = Use> + Clone + use<'i, 'c> {
        ir.value(self);
        ir.listed_operands()
            .uses(self)
            .map(|(entry, op)| Use { op, index: entry - ir.op(op).operands.start as usize })
    }

    /// The ops that use the value, once for each use.
    #[track_caller]
    pub fn users<'i>(self, ir: &'i Ir) -> impl Iterator<Item = OpId> + Clone + use<'i> {
        ir.value(self);
        ir.listed_operands().uses(self).map(|(_, op)| op)
    }

    /// Whether any op uses the value.
    #[inline]
    #[track_caller]
    pub fn is_used(self, ir: &Ir) -> bool {
        self.users(ir).next().is_some()
    }

    /// Whether the value is used exactly once.
    #[track_caller]
    pub fn has_one_use(self, ir: &Ir) -> bool {
        self.users(ir).take(2).count() == 1
    }

    /// Makes every use of this value a use of `new`.
    #[track_caller]
    pub fn replace_uses<'c>(self, ir: &mut impl AsMut<Ir<'c>>, new: Value) {
        let ir = ir.as_mut();
        ir.value(self);
        ir.value(new);
        if self == new {
            return;
        }
        loop {
            let Some((entry, op)) = ir.listed_operands().uses(self).next() else { break };
            ir.listed_operands_mut().set(entry, new);
            ir.record(Change::Modified(op));
        }
        ir.record(Change::UseRemoved(self));
    }

    /// Makes the uses that `chosen` picks uses of `new`.
    #[track_caller]
    pub fn replace_uses_if(
        self,
        ir: &mut Ir,
        new: Value,
        mut chosen: impl FnMut(&Ir, Use) -> bool,
    ) {
        let uses: Vec<Use> = self.uses(ir).filter(|place| chosen(ir, *place)).collect();
        for place in uses {
            place.op.set_operand(ir, place.index, new);
        }
    }
}

impl Ir<'_> {
    pub(crate) fn new_placeholder(&mut self, ty: Type) -> Value {
        self.new_value(ty, Origin::Placeholder)
    }

    pub(crate) fn resolve_placeholder(&mut self, placeholder: Value, value: Value) {
        placeholder.replace_uses(self, value);
        self.values[placeholder.index()].erase();
    }

    /// The types of `values`.
    #[track_caller]
    pub fn types_of(&self, values: &[Value]) -> Vec<Type> {
        let mut types = Vec::with_capacity(values.len());
        for value in values {
            types.push(value.ty(self));
        }
        types
    }
}

#[cfg(feature = "bytecode")]
impl Value {
    /// Makes [`Value::uses`] give the value's `uses` in this order.
    pub(crate) fn order_uses(self, ir: &mut Ir, uses: &[Use]) {
        for place in uses.iter().rev() {
            let entry = ir.op(place.op).operands.start as usize + place.index;
            ir.listed_operands_mut().set(entry, self);
        }
    }
}

#[cfg(feature = "bytecode")]
impl Ir<'_> {
    /// Whether it is plain to see that the uses of each value inside `root` are in the reverse order of a walk.
    pub(crate) fn has_uses_in_order(&self, root: OpId) -> bool {
        // Readers make ops in the order of the file, except that one with regions may come after those, and that a
        // format may have several regions in any order.
        let keeps_order = |region: &super::RegionData| {
            region.number == 0 && region.parent.is_none_or(|op| op.operands(self).is_empty())
        };
        if self.is_as_read()
            && !self.operands.is_listed()
            && self.regions.iter().flatten().all(keeps_order)
        {
            return true;
        }
        let spans = root.walk(self).map(|op| self.op(op).operands).filter(|span| span.len != 0);
        !self.operands.is_listed() && spans.is_sorted_by_key(|span| span.start)
    }
}
