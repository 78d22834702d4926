//! Checks that each operand is defined where its user can see it: dominance and isolation.

use std::cell::OnceCell;

use foldhash::HashMap;

use crate::define::traits::IsolatedFromAbove;
use crate::{Block, Dominators, Ir, OpId, Region, Result, Value};

/// How many of the outermost scopes are found by looking at each.
const SHALLOW: usize = 16;

/// The regions around the op that is being verified.
#[derive(Default)]
pub(super) struct Scopes {
    /// Outermost first.
    stack: Vec<Scope>,
    /// The depth of each region past the [`SHALLOW`] ones, so that a use costs the same at any depth.
    deep: HashMap<Region, usize>,
}

struct Scope {
    region: Region,
    /// The block and the op in it that hold, or are, the op that is being verified.
    place: Option<(Block, OpId)>,
    /// The innermost isolated op at or around this scope, and the depth of its region.
    isolated_by: Option<(OpId, usize)>,
    /// Left unbuilt if only values of the entry block and of a user's own block are used.
    dominators: OnceCell<Dominators>,
}

impl Scope {
    fn dominators(&self, ir: &Ir) -> &Dominators {
        self.dominators.get_or_init(|| Dominators::new(ir, self.region))
    }

    /// Whether `value`, which is defined in `home`, a block of this region, can be used at `self.place`.
    #[inline]
    fn can_use(&self, ir: &Ir, value: Value, home: Block) -> bool {
        let Some((block, user)) = self.place else { return true };
        if home == block {
            return value.defining_op(ir).is_none_or(|definition| definition.is_before(ir, user))
                || self.region.is_graph(ir);
        }
        home.is_entry(ir) || self.dominators(ir).dominates(home, block)
    }
}

impl Scopes {
    /// The regions that hold `root`.
    pub(super) fn around(ir: &Ir, root: OpId) -> Self {
        let mut scopes = Self::default();
        let mut chain: Vec<OpId> = std::iter::once(root).chain(root.ancestors(ir)).collect();
        while let Some(op) = chain.pop() {
            if let (Some(block), Some(region), Some(parent)) =
                (op.parent_block(ir), op.parent_region(ir), op.parent_op(ir))
            {
                scopes.enter(ir, parent, region);
                scopes.stand_at(block, op);
            }
        }
        scopes
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, ir: &Ir, op: OpId, region: Region) {
        let (depth, outer) =
            (self.stack.len(), self.stack.last().and_then(|scope| scope.isolated_by));
        if depth >= SHALLOW {
            self.deep.insert(region, depth);
        }
        self.stack.push(Scope {
            region,
            place: None,
            isolated_by: op.has_trait::<IsolatedFromAbove>(ir).then_some((op, depth)).or(outer),
            dominators: OnceCell::new(),
        });
    }

    #[inline(always)]
    pub(super) fn leave(&mut self) {
        if let Some(scope) = self.stack.pop().filter(|_| self.stack.len() >= SHALLOW) {
            self.deep.remove(&scope.region);
        }
    }

    fn depth_of(&self, region: Region) -> Option<usize> {
        let shallow = self.stack.iter().take(SHALLOW).position(|scope| scope.region == region);
        shallow.or_else(|| self.deep.get(&region).copied())
    }

    #[inline]
    pub(super) fn stand_at(&mut self, block: Block, op: OpId) {
        if let Some(scope) = self.stack.last_mut() {
            scope.place = Some((block, op));
        }
    }

    #[inline(never)]
    pub(super) fn check_operands(&self, ir: &Ir, op: OpId) -> Result {
        let Some(innermost) = self.stack.last() else { return Ok(()) };
        for (index, &value) in op.operands(ir).iter().enumerate() {
            let home = value.parent_block(ir);
            let nearby = home.filter(|home| home.parent_region(ir) == Some(innermost.region));
            if !nearby.is_some_and(|home| innermost.can_use(ir, value, home)) {
                self.check_distant(ir, op, index, innermost)?;
            }
        }
        Ok(())
    }

    fn check_distant(&self, ir: &Ir, op: OpId, index: usize, innermost: &Scope) -> Result {
        let value = op.operands(ir)[index];
        let fault = |what: &str| {
            op.error(ir, format_args!("operand #{index} {what}"))
                .with_note(value.location(ir), "it is defined here")
        };
        let mut visible = false;
        if let Some(home) = value.parent_block(ir) {
            let depth = home.parent_region(ir).and_then(|region| self.depth_of(region));
            if let Some((isolated, barrier)) = innermost.isolated_by
                && depth.is_none_or(|depth| depth < barrier)
                && !value
                    .parent_block(ir)
                    .and_then(|block| block.parent_op(ir))
                    .is_some_and(|owner| isolated.contains(ir, owner))
            {
                return Err(fault(&format!(
                    "comes from outside '{}', which is isolated from above",
                    isolated.name(ir)
                )));
            }
            visible = depth.is_some_and(|depth| self.stack[depth].can_use(ir, value, home));
        }
        // Code that never runs may use anything.
        if visible
            || innermost
                .place
                .is_some_and(|(block, _)| !innermost.dominators(ir).is_reachable(block))
        {
            return Ok(());
        }
        Err(fault("is used where its definition does not dominate"))
    }
}
