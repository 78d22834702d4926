//! Inlining one region or one call. All that can refuse is asked before anything changes.

use super::{Inliner, depth, stack};
use crate::define::interfaces::{CallOpInterface, CallableOpInterface};
use crate::define::traits::{Flags, SingleBlock};
use crate::transform::rewrite::validity;
use crate::{
    Block, Builder, InsertPoint, Ir, Location, Mapping, OpId, Region, SymbolTables, Type, Value,
};

/// What becomes of the region that is inlined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transfer {
    /// It stays, and a copy is inlined.
    Clone,
    /// Its blocks are moved, which leaves it empty.
    Move,
}

/// Why nothing was inlined. The IR is exactly as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Refusal {
    /// The ops are not a call and a callable with a body.
    NoBody,
    /// The numbers or types of arguments or results differ, and no cast bridges them.
    Signature,
    /// The destination is inside what would be moved, or the call is passed its own result.
    Recursive,
    /// The destination cannot hold the blocks that would be needed.
    NeedsSingleBlock,
    /// The dialect of this op forbids it, or has no [`Inliner`]; or the op would make the stack grow with a loop.
    Illegal(OpId),
    /// Regions would nest about as deeply as [`limits::REGION_DEPTH`](crate::limits::REGION_DEPTH), or more.
    TooDeep,
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::NoBody => "there is no body to inline",
            Self::Signature => "the arguments or results do not match",
            Self::Recursive => "it would have to go into itself",
            Self::NeedsSingleBlock => "the destination cannot have more blocks",
            Self::Illegal(_) => "a dialect forbids it",
            Self::TooDeep => "its regions would nest too deeply",
        })
    }
}

impl std::error::Error for Refusal {}

fn inliner(ir: &Ir, op: OpId) -> Result<&'static dyn Inliner, Refusal> {
    op.dialect_interface(ir).ok_or(Refusal::Illegal(op))
}

fn ask(ir: &Ir, op: OpId, question: impl FnOnce(&dyn Inliner) -> bool) -> Result<(), Refusal> {
    if question(inliner(ir, op)?) { Ok(()) } else { Err(Refusal::Illegal(op)) }
}

/// An inlining that nothing refuses.
struct Plan {
    source: Region,
    site: OpId,
    transfer: Transfer,
    is_single_block: bool,
    /// Where its stack allocations go, unless they stay in place.
    hoists_to: Option<Block>,
}

impl Plan {
    fn new(
        ir: &mut Ir,
        source: Region,
        site: OpId,
        arguments: &[Value],
        result_types: &[Type],
        transfer: Transfer,
        symbols: &mut SymbolTables,
    ) -> Result<Self, Refusal> {
        let results = result_types.len();
        let destination =
            site.parent_region(ir).filter(|_| !source.is_empty(ir)).ok_or(Refusal::NoBody)?;
        let owner = destination.parent_op(ir).ok_or(Refusal::NoBody)?;
        if site.uses_itself(ir) || (transfer == Transfer::Move && source.contains(ir, destination))
        {
            return Err(Refusal::Recursive);
        }
        ask(ir, owner, |dialect| dialect.can_inline_region(ir, destination, source, transfer))?;
        ask(ir, owner, |dialect| dialect.can_bind_arguments(ir, destination, source, arguments))?;
        for top in source.ops(ir) {
            let mut walk = top.walk(ir);
            while let Some(op) = walk.next() {
                let dialect = inliner(ir, op)?;
                if !dialect.can_inline_op(ir, op, destination, transfer) {
                    return Err(Refusal::Illegal(op));
                }
                if !op.regions(ir).is_empty() && !dialect.looks_inside(ir, op) {
                    walk.skip_regions();
                }
            }
        }
        if depth::is_too_deep(ir, source, site) {
            return Err(Refusal::TooDeep);
        }
        let hoists_to = stack::hoisting_target(ir, source, site, symbols)?;

        let is_single_block = match source.single_block(ir).map(|block| block.terminator(ir)) {
            Some(Some(terminator)) => inliner(ir, terminator)?.allows_single_block(ir, terminator),
            Some(None) if results > 0 => return Err(Refusal::Signature),
            Some(None) => true,
            None => false,
        };
        let terminators = || source.blocks(ir).filter_map(|block| block.terminator(ir));
        let returns = |op: &OpId| is_single_block || op.kind(ir).flags.contains(Flags::RETURN_LIKE);
        if terminators().filter(returns).any(|op| op.operands(ir).len() != results) {
            return Err(Refusal::Signature);
        }
        if !is_single_block {
            terminators().try_for_each(|op| ask(ir, op, |dialect| dialect.can_branch(ir, op)))?;
            if !admits_more_blocks(ir, owner, destination) {
                return Err(Refusal::NeedsSingleBlock);
            }
        }
        if !can_cast_returned(ir, source, site, result_types) {
            return Err(Refusal::Signature);
        }
        Ok(Self { source, site, transfer, is_single_block, hoists_to })
    }

    /// Puts the blocks in front of the site, and returns the values that stand for their results. `exposed` gains the
    /// ops that can now see what defines an operand.
    fn carry_out(
        &self,
        ir: &mut Ir,
        arguments: &[Value],
        result_types: &[Type],
        caller: Option<Location>,
        exposed: &mut Vec<OpId>,
    ) -> Vec<Value> {
        let (site, head) = (self.site, InsertPoint::Before(self.site).block(ir));
        let body = match self.transfer {
            Transfer::Clone => ir.clone_region(self.source, &mut Mapping::new()),
            Transfer::Move => self.source,
        };
        caller.into_iter().for_each(|caller| depth::add_call_site(ir, body, caller));
        self.hoists_to.into_iter().for_each(|target| stack::hoist(ir, body, target));
        let blocks: Vec<Block> = body.blocks(ir).collect();
        for (index, argument) in arguments.iter().enumerate() {
            substitute(ir, blocks[0].arguments(ir)[index], *argument, exposed);
        }
        blocks[0].erase_arguments(ir, |_| true);
        let (destination, next) =
            (head.parent_region(ir).expect("the plan found a region"), head.next(ir));
        blocks.iter().for_each(|block| block.move_to(ir, destination, next));
        inliner(ir, site).into_iter().for_each(|dialect| dialect.post_process(ir, site, &blocks));

        if self.is_single_block {
            let mut results = Vec::new();
            if let Some((terminator, Ok(dialect))) =
                blocks[0].terminator(ir).map(|op| (op, inliner(ir, op)))
            {
                results = dialect.returned_values(&mut Builder::before(ir, terminator), terminator);
                let point = InsertPoint::Before(terminator);
                results = cast_all(ir, site, point, &results, result_types).unwrap_or(results);
                terminator.erase(ir);
            }
            blocks[0].inline_at(ir, InsertPoint::Before(site), &[]);
            return results;
        }
        let after = head.split_before(ir, site);
        after.move_to(ir, destination, next);
        let results =
            result_types.iter().map(|ty| after.add_argument(ir, *ty, site.location(ir))).collect();
        for block in &blocks {
            if let Some((terminator, Ok(dialect))) =
                block.terminator(ir).map(|op| (op, inliner(ir, op)))
            {
                if returns_other_types(ir, terminator, result_types) {
                    let (point, values) =
                        (InsertPoint::Before(terminator), terminator.operands(ir).to_vec());
                    let values = cast_all(ir, site, point, &values, result_types).unwrap_or(values);
                    terminator.set_operands(ir, &values);
                }
                dialect.branch_from_terminator(
                    &mut Builder::before(ir, terminator),
                    terminator,
                    after,
                );
            }
        }
        blocks[0].inline_at(ir, InsertPoint::End(head), &[]);
        results
    }
}

/// Makes the users of `old` use `new`, and adds them to `exposed` if their verifiers can now see a definition.
fn substitute(ir: &mut Ir, old: Value, new: Value, exposed: &mut Vec<OpId>) {
    if new.defining_op(ir).is_some() {
        exposed.extend(old.users(ir));
    }
    old.replace_uses(ir, new);
}

/// Keeps the `exposed` ops valid. Each is looked at once, however many of its operands changed.
pub(super) fn keep_valid(ir: &mut Ir, mut exposed: Vec<OpId>) {
    exposed.sort_unstable();
    exposed.dedup();
    validity::hide_refused_operands(ir, exposed);
}

/// Whether `terminator` returns as many values as there are `types`, but not of those.
fn returns_other_types(ir: &Ir, terminator: OpId, types: &[Type]) -> bool {
    let values = terminator.operands(ir);
    terminator.successors(ir).is_empty()
        && values.len() == types.len()
        && values.iter().zip(types).any(|(value, ty)| value.ty(ir) != *ty)
}

/// Whether the dialect of `site` can cast all that `source` returns to `types`. It tries aside, and leaves no trace.
fn can_cast_returned(ir: &mut Ir, source: Region, site: OpId, types: &[Type]) -> bool {
    let terminators = source.blocks(ir).filter_map(|block| block.terminator(ir));
    let differing: Vec<OpId> =
        terminators.filter(|op| returns_other_types(ir, *op, types)).collect();
    differing.into_iter().all(|terminator| {
        let (aside, values) = (Block::new(ir), terminator.operands(ir).to_vec());
        let casts = cast_all(ir, site, InsertPoint::End(aside), &values, types);
        aside.erase(ir);
        casts.is_some()
    })
}

/// Whether `source` is inlined without splitting the block that it goes into.
pub(super) fn is_spliced(ir: &Ir, source: Region) -> bool {
    source.single_block(ir).is_some_and(|block| {
        block
            .terminator(ir)
            .is_none_or(|op| ask(ir, op, |dialect| dialect.allows_single_block(ir, op)).is_ok())
    })
}

/// Whether `region` of `owner` would still be valid with several blocks.
fn admits_more_blocks(ir: &mut Ir, owner: OpId, region: Region) -> bool {
    let one_block = Flags::NO_TERMINATOR | Flags::GRAPH;
    if owner.might_have_trait::<SingleBlock>(ir)
        || owner.kind(ir).flags.intersects(one_block)
        || region.is_graph(ir)
    {
        return false;
    }
    let declared = owner
        .definition(ir)
        .and_then(|op| op.regions.get(region.position(ir)).or(op.regions.last()));
    let probe = region.add_block(ir, &[]);
    let admits = declared.is_some_and(|declared| (declared.matches)(ir, region));
    probe.erase(ir);
    admits
}

/// Inlines `source` in place of the op `site`, whose results become the values that the region returns.
///
/// `arguments` stand for the region's own. With a `caller`, the inlined ops get call-site locations.
///
/// # Errors
/// If a dialect forbids it or the types differ. The IR is then exactly as it was.
pub fn inline_region(
    ir: &mut Ir,
    source: Region,
    site: OpId,
    arguments: &[Value],
    caller: Option<Location>,
    transfer: Transfer,
) -> Result<(), Refusal> {
    if arguments.iter().any(|argument| argument.defining_op(ir) == Some(site)) {
        return Err(Refusal::Recursive);
    }
    let result_types = ir.types_of(site.results(ir));
    let mut returns = source
        .blocks(ir)
        .filter_map(|block| block.terminator(ir))
        .filter(|op| op.kind(ir).flags.contains(Flags::RETURN_LIKE));
    if ir.types_of(arguments) != ir.types_of(source.arguments(ir))
        || returns.any(|op| ir.types_of(op.operands(ir)) != result_types)
    {
        return Err(Refusal::Signature);
    }
    drop(returns);
    let mut exposed = Vec::new();
    let results =
        Plan::new(ir, source, site, arguments, &result_types, transfer, &mut SymbolTables::new())?
            .carry_out(ir, arguments, &result_types, caller, &mut exposed);
    exposed.extend(site.results(ir).iter().flat_map(|result| result.users(ir)));
    site.replace_with(ir, &results);
    keep_valid(ir, exposed);
    Ok(())
}

/// Inlines the body of `callable` in place of `call`, with casts where their types differ.
///
/// # Errors
/// If a dialect forbids it or has no cast that is needed. The IR is then exactly as it was.
pub fn inline_call(
    ir: &mut Ir,
    call: OpId,
    callable: OpId,
    transfer: Transfer,
) -> Result<(), Refusal> {
    let mut exposed = Vec::new();
    replace_call(ir, call, callable, transfer, &mut SymbolTables::new(), &mut exposed)
        .map(|()| keep_valid(ir, exposed))
}

/// Like [`inline_call`], but leaves the `exposed` ops for [`keep_valid`].
pub(super) fn replace_call(
    ir: &mut Ir,
    call: OpId,
    callable: OpId,
    transfer: Transfer,
    symbols: &mut SymbolTables,
    exposed: &mut Vec<OpId>,
) -> Result<(), Refusal> {
    let (caller, callee) = call
        .interface_ref::<dyn CallOpInterface>(ir)
        .zip(callable.interface_ref::<dyn CallableOpInterface>(ir))
        .ok_or(Refusal::NoBody)?;
    let source = callee.with(|callee| callee.callable_region(ir)).ok_or(Refusal::NoBody)?;
    let (passed, result_types) = (
        caller.with(|caller| caller.call_arguments(ir)).to_vec(),
        callee.with(|callee| callee.signature(ir)).1,
    );
    if passed.len() != source.arguments(ir).len() || call.results(ir).len() != result_types.len() {
        return Err(Refusal::Signature);
    }
    ask(ir, call, |dialect| dialect.can_inline_call(ir, call, callable, transfer))?;
    let plan = Plan::new(ir, source, call, &passed, result_types, transfer, symbols)?;

    // Casts are built aside, so that a missing one leaves no trace.
    let (entering, leaving) = (Block::new(ir), Block::new(ir));
    let returned: Vec<Value> =
        result_types.iter().map(|ty| leaving.add_argument(ir, *ty, call.location(ir))).collect();
    let (argument_types, wanted_types) =
        (ir.types_of(source.arguments(ir)), ir.types_of(call.results(ir)));
    let Some((mut arguments, results)) = cast_all(
        ir,
        call,
        InsertPoint::End(entering),
        &passed,
        &argument_types,
    )
    .zip(cast_all(ir, call, InsertPoint::End(leaving), &returned, &wanted_types)) else {
        ir.erase_blocks(&[entering, leaving]);
        return Err(Refusal::Signature);
    };
    entering.inline_at(ir, InsertPoint::Before(call), &[]);

    let adjuster = inliner(ir, callable).ok();
    if let Some(dialect) = &adjuster {
        for (index, argument) in arguments.iter_mut().enumerate() {
            let attrs = callable.argument_attrs(ir, index);
            *argument = dialect.adjust_argument(
                &mut Builder::before(ir, call),
                call,
                callable,
                *argument,
                attrs,
            );
        }
    }
    let mut values = plan.carry_out(ir, &arguments, result_types, Some(call.location(ir)), exposed);
    if let Some(dialect) = &adjuster {
        for (index, value) in values.iter_mut().enumerate() {
            let attrs = callable.result_attrs(ir, index);
            *value = dialect.adjust_result(
                &mut Builder::before(ir, call),
                call,
                callable,
                *value,
                attrs,
            );
        }
    }
    for (index, result) in results.into_iter().enumerate() {
        exposed.extend(call.results(ir)[index].users(ir));
        call.results(ir)[index].replace_uses(ir, result);
    }
    leaving.inline_at(ir, InsertPoint::Before(call), &values);
    call.erase(ir);
    Ok(())
}

/// `values` as `types`, with the casts that `call`'s dialect builds at `point`.
fn cast_all(
    ir: &mut Ir,
    call: OpId,
    point: InsertPoint,
    values: &[Value],
    types: &[Type],
) -> Option<Vec<Value>> {
    let (dialect, location) = (inliner(ir, call).ok(), call.location(ir));
    let mut builder = Builder::new(ir);
    builder.set_point(point).set_location(location);
    let cast = |(value, ty): (&Value, &Type)| {
        if value.ty(&builder) == *ty {
            Some(*value)
        } else {
            dialect?.materialize_cast(&mut builder, *value, *ty)
        }
    };
    values.iter().zip(types).map(cast).collect()
}
