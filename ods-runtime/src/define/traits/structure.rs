//! Traits about where an op stands and what it holds.

use std::marker::PhantomData;

use super::{Flags, OpTrait, op_traits};
use crate::support::wording;
use crate::{Ir, Op, OpId, OpList, Result, ensure};

op_traits! {
    sees_only_types = false;

    /// The op ends a block.
    Terminator: TERMINATOR => |op, ir| {
        ensure!(op.parent_block(ir).is_some() && op.next(ir).is_none(), op, ir, "must be the last op of its block");
        Ok(())
    };
    /// A region of the op that has one block needs no terminator.
    NoTerminator: NO_TERMINATOR;
    /// Each of the op's regions has at most one block.
    SingleBlock: SINGLE_BLOCK => |op, ir| {
        at_most_one_block(op, ir)?;
        let empty = |region: &crate::Region| region.entry(ir).is_some_and(|block| block.first_op(ir).is_none());
        ensure!(op.has_trait::<NoTerminator>(ir) || !op.regions(ir).iter().any(empty), op, ir, "has an empty block");
        Ok(())
    };
    /// Nothing inside the op uses a value from outside it.
    IsolatedFromAbove: ISOLATED;
    /// The entry blocks of the op's regions have no arguments.
    NoRegionArguments => |op, ir| {
        match op.regions(ir).iter().position(|region| !region.arguments(ir).is_empty()) {
            Some(index) => Err(op.error(ir, format_args!("region #{index} must have no arguments"))),
            None => Ok(()),
        }
    };
    /// The op's regions are graphs of one block, in which a value may be used before it is defined.
    HasOnlyGraphRegion: GRAPH => at_most_one_block;
    /// The op is a terminator that hands its operands to the op around it.
    ReturnLike: RETURN_LIKE => |op, ir| {
        let plain = op.results(ir).is_empty() && op.successors(ir).is_empty();
        ensure!(plain, op, ir, "returns, and so can have neither results nor successors");
        Ok(())
    };
    /// The op has no operands, and one result that is known at compile time. Its `fold` gives the value.
    ConstantLike: CONSTANT;
    /// The order of the op's operands does not matter.
    Commutative: COMMUTATIVE;
    /// Applying the op twice is the same as applying it once.
    Idempotent: IDEMPOTENT;
    /// Applying the op twice gives the operand back.
    Involution: INVOLUTION;
    /// What is allocated on the stack inside the op is freed when the op ends.
    AutomaticAllocationScope;
    /// The op opens a scope for the symbols of affine expressions.
    AffineScope;
    /// The op's memref operands and results may be given an identity layout.
    MemRefsNormalizable;
    /// The op defines a symbol, with the attributes `sym_name` and `sym_visibility`.
    Symbol: SYMBOL => crate::define::symbols::verify_symbol;
    /// The op's one block holds symbols, whose names differ.
    SymbolTable: SYMBOL_TABLE => |op, ir| {
        let one_block = matches!(op.regions(ir), [region] if region.single_block(ir).is_some());
        ensure!(one_block, op, ir, "is a symbol table, and so must have one region of one block");
        Ok(())
    };
}

/// The op's regions are graphs of one block, which needs no terminator.
pub type GraphRegionNoTerminator = (NoTerminator, SingleBlock, HasOnlyGraphRegion);

fn at_most_one_block(op: OpId, ir: &Ir) -> Result {
    match op.regions(ir).iter().position(|region| region.blocks(ir).nth(1).is_some()) {
        Some(index) => {
            Err(op.error(ir, format_args!("region #{index} must have at most one block")))
        }
        None => Ok(()),
    }
}

/// Each region has at most one block, which ends in a `T`. A format leaves that op out when it holds nothing.
#[derive(Debug)]
pub struct SingleBlockImplicitTerminator<T>(PhantomData<T>);

impl<T: Op> OpTrait for SingleBlockImplicitTerminator<T> {
    const FLAGS: Flags = Flags::SINGLE_BLOCK;
    const IMPLICIT_TERMINATOR: Option<&'static str> = Some(T::NAME);

    fn verify(op: OpId, ir: &Ir) -> Result {
        SingleBlock::verify(op, ir)?;
        ends_in(op, ir, T::NAME)
    }
}

fn ends_in(op: OpId, ir: &Ir, terminator: &str) -> Result {
    let mut last_ops = op.regions(ir).iter().filter_map(|region| region.entry(ir)?.last_op(ir));
    match last_ops.find(|last| last.name(ir) != terminator) {
        Some(last) => Err(op
            .error(ir, format_args!("must have regions that end in '{terminator}'"))
            .with_note(last.location(ir), format!("this one ends in '{}'", last.name(ir)))),
        None => Ok(()),
    }
}

/// The op stands directly inside a `P`, which may be a tuple of ops.
#[derive(Debug)]
pub struct HasParent<P>(PhantomData<P>);

/// The op stands directly inside one of a tuple of ops.
pub type ParentOneOf<P> = HasParent<P>;

impl<P: OpList> OpTrait for HasParent<P> {
    const PARENTS: &'static [&'static str] = P::NAMES;

    fn verify(op: OpId, ir: &Ir) -> Result {
        stands_in(op, ir, P::NAMES)
    }
}

fn stands_in(op: OpId, ir: &Ir, parents: &[&str]) -> Result {
    if op.parent_op(ir).is_some_and(|parent| parents.contains(&parent.name(ir))) {
        return Ok(());
    }
    let parents = wording::list(parents.iter().map(|name| format!("'{name}'")), "or");
    Err(op.error(ir, format_args!("must stand directly inside {parents}")))
}

/// The op changes what the ops inside it do, as `vector.mask` does. [`Cse`](crate::pass::Cse)
/// replaces none of those by one from outside.
#[derive(Debug)]
pub struct QualifiesNestedOps;

impl OpTrait for QualifiesNestedOps {}

/// The op's results depend on the op around it, as those of `linalg.index` do. [`Cse`](crate::pass::Cse)
/// merges two of them only as it would two reads.
#[derive(Debug)]
pub struct DependsOnParent;

impl OpTrait for DependsOnParent {}

impl crate::Region {
    /// Whether the order of its ops may mean nothing, so that a use can come before its definition.
    #[inline(never)]
    pub(crate) fn is_graph(self, ir: &Ir) -> bool {
        let says_so = |op: crate::OpId| {
            let kinds = op.interface_ref::<dyn crate::define::interfaces::RegionKindInterface>(ir);
            kinds.is_some_and(|kinds| kinds.with(|kinds| kinds.is_graph(ir, self)))
        };
        self.single_block(ir).is_some()
            && self
                .parent_op(ir)
                .is_some_and(|op| op.might_have_trait::<HasOnlyGraphRegion>(ir) || says_so(op))
    }
}
