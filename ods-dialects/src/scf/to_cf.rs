//! The pass `convert-scf-to-cf`.
//!
//! Each op with regions is lowered in the same three steps: split its block, move the blocks of its regions into the
//! gap, and turn their terminators into branches. `scf.forall` and `scf.parallel` only become simpler loops, which the
//! conversion then lowers in turn.

use ods_runtime::build;
use ods_runtime::pass::Pass;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Conversion, Lowered, Lowering};

use super::shared::{is_foreign_exit, terminator};
use super::{
    ConditionHandle, ExecuteRegionHandle, For, ForHandle, ForallHandle, IfHandle,
    IndexSwitchHandle, ParallelHandle, ReduceHandle, ReduceReturnHandle, ScfDialect, WhileHandle,
    YieldHandle,
};
use crate::arith::{self, CmpIPredicate};
use crate::cf;

/// Lowers every op of `scf` to blocks and the branches of `cf`. Parallel loops then run in order.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ConvertToCf;

impl Pass for ConvertToCf {
    fn name(&self) -> &'static str {
        "convert-scf-to-cf"
    }

    fn run(&self, ir: &mut Ir, op: OpId) -> Result {
        Conversion::new()
            .illegal_dialect::<ScfDialect>()
            .backwards(true)
            .lower("for-to-branches", lower_for)
            .lower("while-to-branches", lower_while)
            .lower("if-to-branches", lower_if)
            .lower("index-switch-to-branches", lower_index_switch)
            .lower("execute-region-to-branches", lower_execute_region)
            .lower("parallel-to-for", lower_parallel)
            .lower("forall-to-for", lower_forall)
            .run(ir, op)
    }
}

/// Declines unless the region around `op` may have several blocks.
fn check_place(op: OpId, ir: &Ir, lowering: &Lowering) -> Option<()> {
    let parent = op.parent_op(ir)?;
    if parent.has_trait::<SingleBlock>(ir) || parent.has_trait::<HasOnlyGraphRegion>(ir) {
        return lowering.decline(format_args!("'{}' can hold only one block", parent.name(ir)));
    }
    let last = op.parent_block(ir)?.last_op(ir)?;
    if !last.might_have_trait::<Terminator>(ir) {
        return lowering.decline("its block has no terminator");
    }
    Some(())
}

/// The place between the two halves of a block that was split behind an op. The op's builder is in the first half.
struct Gap {
    region: Region,
    /// The second half.
    after: Block,
}

impl Gap {
    fn open(op: OpId, b: &mut Builder, lowering: &Lowering) -> Option<Self> {
        check_place(op, b, lowering)?;
        let (block, region, next) = (op.parent_block(b)?, op.parent_region(b)?, op.next(b)?);
        Some(Self { region, after: block.split_before(b, next) })
    }

    fn add_block(&self, ir: &mut Ir) -> Block {
        let block = Block::new(ir);
        block.move_to(ir, self.region, Some(self.after));
        block
    }

    /// Moves the blocks of `source` here, and gives the first. Each `scf.yield` becomes a branch to `next`.
    fn take(&self, ir: &mut Ir, source: Region, next: Block) -> Option<Block> {
        let entry = source.entry(ir);
        while let Some(block) = source.entry(ir) {
            block.move_to(ir, self.region, Some(self.after));
            if let Some(end) = block.last_op(ir).and_then(|end| end.cast::<YieldHandle>(ir)) {
                let b = &mut Builder::before(ir, end);
                build!(b, cf::Br(end.results(b), next));
                b.erase(end);
            }
        }
        entry
    }
}

/// Gives `block` one argument for each result of `op`.
fn add_results(ir: &mut Ir, block: Block, op: OpId) -> Vec<Value> {
    let (types, location) = (ir.types_of(op.results(ir)), op.location(ir));
    types.into_iter().map(|ty| block.add_argument(ir, ty, location)).collect()
}

/// LLVM wants a loop's annotations on the branch that goes back.
fn keep_annotations(ir: &mut Ir, op: OpId, branch: OpId) {
    let ctx = ir.ctx();
    let mut kept = op.discardable_attrs(ir).to_vec();
    kept.retain(|(_, value)| match value.kind(ctx) {
        AttrKind::Opaque { dialect, .. } => dialect.as_bytes(ctx) == b"llvm",
        _ => value.definition(ctx).is_some_and(|known| known.name().starts_with("llvm.")),
    });
    branch.set_discardable_attrs(ir, &kept);
}

fn lower_for(op: ForHandle, b: &mut Builder, lowering: &Lowering) -> Option<Lowered> {
    let (header, end) = (op.region(b).entry(b)?, terminator::<YieldHandle>(b, op.region(b))?);
    let (counter, carried) = (op.counter(b), op.carried(b).to_vec());
    let gap = Gap::open(*op, b, lowering)?;

    // The old block keeps the arguments, and so becomes the one that tests the counter.
    let body = gap.add_block(b);
    header.move_to(b, gap.region, Some(body));
    while let Some(inner) = header.first_op(b) {
        inner.move_to(b, InsertPoint::End(body));
    }
    let initial = [&[op.lower_bound(b)], op.init_args(b)].concat();
    cf::Br::build(b, &initial, header);

    b.set_point(InsertPoint::End(header));
    let less = if op.unsigned_cmp(b) { CmpIPredicate::Ult } else { CmpIPredicate::Slt };
    let goes_on = arith::CmpI::build(b, less, counter, op.upper_bound(b));
    build!(b, cf::CondBr(goes_on, [], [], body, gap.after));

    b.set_point(InsertPoint::End(body));
    let next = arith::AddI::build(b, counter, op.step(b)).result(b);
    let next = [&[next], end.results(b)].concat();
    let back = cf::Br::build(b, &next, header);
    keep_annotations(b, *op, *back);
    b.erase(end);
    Some(carried.into())
}

fn lower_while(op: WhileHandle, b: &mut Builder, lowering: &Lowering) -> Option<Lowered> {
    let (before, after) = (op.before(b).entry(b)?, op.after(b).entry(b)?);
    let test = terminator::<ConditionHandle>(b, op.before(b))?;
    let end = terminator::<YieldHandle>(b, op.after(b))?;
    let only_forwards = end.previous(b).is_none() && end.results(b) == after.arguments(b);
    let gap = Gap::open(*op, b, lowering)?;

    build!(b, cf::Br(op.inits(b), before));
    let [first, second] = [op.before(b), op.after(b)];
    gap.take(b, first, before);
    if !only_forwards {
        gap.take(b, second, before);
    }

    // The first region dominates what follows the loop, so its values need not be passed there. Only in dead code
    // can one of them be a result of the loop itself.
    let passed = test.args(b).to_vec();
    let is_circular = passed.iter().any(|value| value.defining_op(b) == Some(*op));
    let leaving = if is_circular { &passed[..] } else { &[] };
    let results = if is_circular { add_results(b, gap.after, *op) } else { passed.clone() };
    let (b, again) = (&mut Builder::before(b, test), if only_forwards { before } else { after });
    cf::CondBr::build(b, test.condition(b), &passed, leaving, again, gap.after);
    b.erase(test);
    let back = again.last_op(b)?;
    keep_annotations(b, *op, back);
    Some(results.into())
}

fn lower_if(op: IfHandle, b: &mut Builder, lowering: &Lowering) -> Option<Lowered> {
    let regions = [op.then_region(b), op.else_region(b)];
    let gap = Gap::open(*op, b, lowering)?;
    let join = if op.results(b).is_empty() { gap.after } else { Block::new(b) };
    let [then, otherwise] = regions.map(|region| gap.take(b, region, join).unwrap_or(join));
    if join != gap.after {
        join.move_to(b, gap.region, Some(gap.after));
        cf::Br::build(&mut b.at(InsertPoint::End(join)), &[], gap.after);
    }
    cf::CondBr::build(b, op.condition(b), &[], &[], then, otherwise);
    Some(add_results(b, join, *op).into())
}

fn lower_index_switch(
    op: IndexSwitchHandle,
    b: &mut Builder,
    lowering: &Lowering,
) -> Option<Lowered> {
    let (ctx, cases, default) = (b.ctx(), op.cases(b), op.default_region(b));
    // MLIR cannot read back a negative case of 64 bits, so count from the lowest.
    let lowest = cases.iter().copied().fold(0, i64::min);
    let numbers: Vec<i64> = cases.iter().map(|case| case.wrapping_sub(lowest)).collect();
    let numbers = Type::vector(ctx, &[i64::try_from(cases.len()).ok()?], Type::I64)
        .and_then(|ty| Attribute::dense_integers(ctx, ty, &numbers));
    let gap = Gap::open(*op, b, lowering)?;

    let take = |ir: &mut Ir, region| gap.take(ir, region, gap.after).unwrap_or(gap.after);
    let regions = op.case_regions(b).to_vec();
    let blocks: Vec<Block> = regions.into_iter().map(|region| take(b, region)).collect();
    let default = take(b, default);
    // With fewer bits, a large index could be taken for a case.
    let mut flag = arith::IndexCast::build(b, op.arg(b), Type::I64).output(b);
    if lowest != 0 {
        let lowest = arith::Constant::integer(b, Type::I64, lowest);
        flag = arith::SubI::build(b, flag, lowest).result(b);
    }
    let switch = cf::Switch::build(b, flag, &[], &vec![&[][..]; blocks.len()], default, &blocks);
    // Without cases there is no vector to hold them, and the switch needs none.
    switch.set_case_values(b, numbers.ok());
    Some(add_results(b, gap.after, *op).into())
}

fn lower_execute_region(
    op: ExecuteRegionHandle,
    b: &mut Builder,
    lowering: &Lowering,
) -> Option<Lowered> {
    let region = op.region(b);
    let exit = |block: Block| block.last_op(b).filter(|&end| is_foreign_exit(b, end));
    if let Some(end) = region.blocks(b).find_map(exit) {
        return lowering
            .decline(format_args!("'{}' leaves it, and is no 'scf.yield'", end.name(b)));
    }
    let gap = Gap::open(*op, b, lowering)?;
    let entry = gap.take(b, region, gap.after).unwrap_or(gap.after);
    cf::Br::build(b, &[], entry);
    Some(add_results(b, gap.after, *op).into())
}

/// Loops inside each other, of which the innermost is still empty.
struct Nest {
    counters: Vec<Value>,
    /// The values that the innermost loop carries.
    carried: Vec<Value>,
    /// What the outermost loop gives.
    results: Vec<Value>,
    /// The end of the innermost loop, if there is any.
    end: Option<YieldHandle>,
}

impl Nest {
    /// Builds one `scf.for` for each lower bound, upper bound and step, and leaves `b` in the innermost.
    fn build(b: &mut Builder, [lower, upper, step]: [&[Value]; 3], initial: &[Value]) -> Self {
        let (carried, results) = (initial.to_vec(), initial.to_vec());
        let mut nest = Self { counters: Vec::new(), carried, results, end: None };
        for ((&lower, &upper), &step) in lower.iter().zip(upper).zip(step) {
            let new = For::build_with(b, [lower, upper, step], &nest.carried, |_, _, carried| {
                carried.to_vec()
            });
            let results = new.results(b).to_vec();
            match nest.end {
                Some(outer) => outer.set_operands(b, &results),
                None => nest.results = results,
            }
            nest.counters.push(new.counter(b));
            nest.carried = new.carried(b).to_vec();
            nest.end = terminator(b, new.region(b));
            nest.end.inspect(|end| _ = b.set_point(InsertPoint::Before(**end)));
        }
        nest
    }
}

fn lower_parallel(op: ParallelHandle, b: &mut Builder, lowering: &Lowering) -> Option<Lowered> {
    check_place(*op, b, lowering)?;
    let (body, reduce) = (op.region(b).entry(b)?, terminator::<ReduceHandle>(b, op.region(b))?);
    let combiners = (reduce.reductions(b).iter())
        .map(|&region| Some((region.entry(b)?, terminator::<ReduceReturnHandle>(b, region)?)))
        .collect::<Option<Vec<_>>>()?;
    let parts = op.read(b);
    let nest =
        Nest::build(b, [&parts.lower_bound, &parts.upper_bound, &parts.step], &parts.init_vals);
    let point = b.point()?;
    body.inline_at(b, point, &nest.counters);

    let mut next = Vec::new();
    for (index, (combiner, end)) in combiners.into_iter().enumerate() {
        let pair = [nest.carried[index], reduce.operands(b)[index]];
        combiner.inline_at(b, point, &pair);
        next.push(end.result(b));
        b.erase(end);
    }
    b.erase(reduce);
    nest.end.inspect(|end| end.set_operands(b, &next));
    Some(nest.results.into())
}

fn lower_forall(op: ForallHandle, b: &mut Builder, lowering: &Lowering) -> Option<Lowered> {
    if !op.outputs(b).is_empty() {
        return lowering.decline("it has shared outputs, which must be bufferized first");
    }
    check_place(*op, b, lowering)?;
    let body = op.region(b).entry(b)?;
    let end = body.last_op(b)?;
    let parts = op.read(b);
    let mut values = |fixed: &[i64], dynamic: &[Value]| -> Vec<Value> {
        let mut dynamic = dynamic.iter().copied();
        let value = |&number| {
            let given = if number == DYNAMIC { dynamic.next() } else { None };
            given.unwrap_or_else(|| arith::Constant::integer(b, Type::INDEX, number))
        };
        fixed.iter().map(value).collect()
    };
    let lower = values(&parts.static_lower_bound, &parts.dynamic_lower_bound);
    let upper = values(&parts.static_upper_bound, &parts.dynamic_upper_bound);
    let step = values(&parts.static_step, &parts.dynamic_step);
    let nest = Nest::build(b, [&lower, &upper, &step], &[]);
    let point = b.point()?;
    b.erase(end);
    body.inline_at(b, point, &nest.counters);
    Some(Lowered::Erased)
}
