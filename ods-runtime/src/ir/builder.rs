//! Making ops at a chosen place.

use super::{Block, Ir, Mapping, OpId, OpState, Region, Value};
use crate::{Location, Type};

/// A place between ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InsertPoint {
    /// In front of an op.
    Before(OpId),
    /// At the end of a block.
    End(Block),
}

impl InsertPoint {
    /// Behind `op`.
    ///
    /// # Panics
    /// If `op` is in no block.
    #[track_caller]
    pub fn after(ir: &Ir, op: impl Into<OpId>) -> Self {
        let op = op.into();
        match op.next(ir) {
            Some(next) => Self::Before(next),
            None => Self::End(Self::Before(op).block(ir)),
        }
    }

    /// At the start of `block`.
    #[track_caller]
    pub fn start(ir: &Ir, block: Block) -> Self {
        block.first_op(ir).map_or(Self::End(block), Self::Before)
    }

    /// The block that the place is in.
    ///
    /// # Panics
    /// If it is in front of an op that is in no block.
    #[track_caller]
    pub fn block(self, ir: &Ir) -> Block {
        match self {
            Self::Before(op) => {
                op.parent_block(ir).expect("an op that is in no block has no place beside it")
            }
            Self::End(block) => block,
        }
    }
}

/// An [`Ir`] with a place and a location for new ops. Every op's `build` function takes one.
///
/// It dereferences to the IR, so it can be passed wherever that is wanted.
#[derive(Debug)]
pub struct Builder<'i, 'c> {
    ir: &'i mut Ir<'c>,
    point: Option<InsertPoint>,
    location: Location,
}

impl<'i, 'c> Builder<'i, 'c> {
    /// A builder whose ops are in no block, and at an unknown location.
    pub fn new(ir: &'i mut Ir<'c>) -> Self {
        Self { ir, point: None, location: Location::UNKNOWN }
    }

    /// A builder whose ops go in front of `op`, and have its location.
    #[track_caller]
    pub fn before(ir: &'i mut Ir<'c>, op: impl Into<OpId>) -> Self {
        let op = op.into();
        Self { location: op.location(ir), point: Some(InsertPoint::Before(op)), ir }
    }

    /// A builder whose ops go behind `op`, in the order that they are made, and have its location.
    ///
    /// # Panics
    /// If `op` is in no block.
    #[track_caller]
    pub fn after(ir: &'i mut Ir<'c>, op: impl Into<OpId>) -> Self {
        let op = op.into();
        Self { location: op.location(ir), point: Some(InsertPoint::after(ir, op)), ir }
    }

    /// A builder whose ops go in front of those that `block` has now, and have the location of the op that holds it.
    #[track_caller]
    pub fn at_start(ir: &'i mut Ir<'c>, block: Block) -> Self {
        let point = Some(InsertPoint::start(ir, block));
        Self { point, ..Self::at_end(ir, block) }
    }

    /// A builder whose ops go to the end of `block`, and have the location of the op that holds it.
    #[track_caller]
    pub fn at_end(ir: &'i mut Ir<'c>, block: Block) -> Self {
        let location = block.parent_op(ir).map_or(Location::UNKNOWN, |op| op.location(ir));
        Self { ir, point: Some(InsertPoint::End(block)), location }
    }

    /// A builder for another place, with the same location. This one stays where it is.
    pub fn at(&mut self, point: InsertPoint) -> Builder<'_, 'c> {
        Builder { ir: self.ir, point: Some(point), location: self.location }
    }

    /// Adds a block to `region`, and lets `body` fill it. `body` gets a builder at its end, and its arguments.
    #[track_caller]
    pub fn fill<T>(
        &mut self,
        region: Region,
        argument_types: &[Type],
        body: impl FnOnce(&mut Builder<'_, 'c>, &[Value]) -> T,
    ) -> T {
        let block = region.add_block(self, argument_types);
        let arguments = block.arguments(self).to_vec();
        body(&mut self.at(InsertPoint::End(block)), &arguments)
    }

    /// Where new ops go.
    pub fn point(&self) -> Option<InsertPoint> {
        self.point
    }

    /// Changes where new ops go.
    pub fn set_point(&mut self, point: InsertPoint) -> &mut Self {
        self.point = Some(point);
        self
    }

    /// The location that new ops get.
    pub fn location(&self) -> Location {
        self.location
    }

    /// Changes the location that new ops get.
    pub fn set_location(&mut self, location: Location) -> &mut Self {
        self.location = location;
        self
    }

    /// Makes an op of any kind, and inserts it.
    #[track_caller]
    pub fn create(&mut self, state: OpState<'c>) -> OpId {
        let op = self.ir.create(state);
        self.insert(op)
    }

    /// Moves `op` to the builder's place.
    #[track_caller]
    pub fn insert(&mut self, op: impl Into<OpId>) -> OpId {
        let op = op.into();
        if let Some(point) = self.point {
            op.move_to(self.ir, point);
        }
        op
    }

    /// Makes the uses of `op`'s results use `values`, and erases it. The builder keeps its place.
    ///
    /// # Panics
    /// If there is not one value for each result.
    #[track_caller]
    pub fn replace(&mut self, op: impl Into<OpId>, values: &[Value]) {
        let op = op.into();
        self.step_over(op);
        op.replace_with(self.ir, values);
    }

    /// Erases `op`. The builder keeps its place.
    ///
    /// # Panics
    /// If one of its results is still used.
    #[track_caller]
    pub fn erase(&mut self, op: impl Into<OpId>) {
        let op = op.into();
        self.step_over(op);
        op.erase(self.ir);
    }

    #[track_caller]
    fn step_over(&mut self, op: OpId) {
        if self.point == Some(InsertPoint::Before(op)) {
            self.point = Some(InsertPoint::after(self.ir, op));
        }
    }

    /// Inserts a copy of `op`.
    #[track_caller]
    pub fn clone_op(&mut self, op: impl Into<OpId>, mapping: &mut Mapping) -> OpId {
        let copy = self.ir.clone_op(op.into(), mapping);
        self.insert(copy)
    }
}

impl<'c> std::ops::Deref for Builder<'_, 'c> {
    type Target = Ir<'c>;

    #[inline]
    fn deref(&self) -> &Ir<'c> {
        self.ir
    }
}

impl std::ops::DerefMut for Builder<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.ir
    }
}

// Edits take their IR through this and not through `DerefMut`, so that their other arguments may still read it.
impl<'c> AsMut<Ir<'c>> for Builder<'_, 'c> {
    #[inline]
    fn as_mut(&mut self) -> &mut Ir<'c> {
        self.ir
    }
}

impl AsMut<Self> for Ir<'_> {
    #[inline]
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
