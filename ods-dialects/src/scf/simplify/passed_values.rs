//! Prunes the values that an op passes into, between and out of its regions.
//!
//! They travel in lanes. Each *sender*, which is the op or a terminator, puts an operand into a lane, and that arrives
//! at the lane's *receivers*: a block argument, a result, or one of each.

use std::collections::HashMap;
use std::ops::Range;

use ods_runtime::ValueOwner;
use ods_runtime::prelude::*;

use super::{has_unknown_exit, is_outside, picked, terminators, with_results};
use crate::scf::{ConditionHandle, ForHandle, IfHandle, WhileHandle, YieldHandle};

/// Up to this many lanes are compared in pairs, which needs no table.
const COMPARED_IN_PAIRS: usize = 8;

/// A run of operands or of block arguments, one for each of some lanes.
#[derive(Clone)]
struct Port<T> {
    owner: T,
    /// How many operands or arguments come before the run.
    skip: usize,
    lanes: Range<usize>,
}

impl<T> Port<T> {
    fn position(&self, lane: usize) -> Option<usize> {
        self.lanes.contains(&lane).then(|| lane - self.lanes.start + self.skip)
    }

    fn lane(&self, position: usize) -> Option<usize> {
        Some(self.lanes.start + position.checked_sub(self.skip)?)
    }
}

/// The lanes of one op. Those that end in its results come first.
struct Lanes {
    op: OpId,
    results: usize,
    count: usize,
    /// The op itself, if it is a loop.
    entry: Option<Port<OpId>>,
    arguments: [Option<Port<Block>>; 2],
}

impl Lanes {
    fn of(ir: &Ir, op: OpId) -> Self {
        let results = op.results(ir).len();
        let block = |region: usize, skip, lanes| {
            Some(Port { owner: op.regions(ir)[region].entry(ir)?, skip, lanes })
        };
        let (count, entry, arguments) = if op.is::<ForHandle>(ir) {
            let entry = Port { owner: op, skip: 3, lanes: 0..results };
            (results, Some(entry), [block(0, 1, 0..results), None])
        } else if op.is::<WhileHandle>(ir) {
            let count = results + op.operands(ir).len();
            let entry = Port { owner: op, skip: 0, lanes: results..count };
            (count, Some(entry), [block(0, 0, results..count), block(1, 0, 0..results)])
        } else {
            (results, None, [None, None])
        };
        Self { op, results, count, entry, arguments }
    }

    /// The port of `end`, an op directly inside, if it is a sender.
    fn port_of(&self, ir: &Ir, end: OpId) -> Option<Port<OpId>> {
        if end.is::<ConditionHandle>(ir) {
            return Some(Port { owner: end, skip: 1, lanes: 0..self.results });
        }
        // In a loop, a yield starts the next round.
        let lanes = self.entry.as_ref().map_or(0..self.results, |entry| entry.lanes.clone());
        end.is::<YieldHandle>(ir).then_some(Port { owner: end, skip: 0, lanes })
    }

    fn senders(&self, ir: &Ir) -> impl Iterator<Item = Port<OpId>> {
        let ends = terminators(ir, self.op).filter_map(move |end| self.port_of(ir, end));
        self.entry.clone().into_iter().chain(ends)
    }

    fn sent(&self, ir: &Ir, lane: usize) -> impl Iterator<Item = Value> {
        self.senders(ir).filter_map(move |port| Some(port.owner.operands(ir)[port.position(lane)?]))
    }

    /// The block argument and the result of `lane`.
    fn receivers(&self, ir: &Ir, lane: usize) -> [Option<Value>; 2] {
        let argument = |port: &Port<Block>| Some(port.owner.arguments(ir)[port.position(lane)?]);
        [self.arguments.iter().flatten().find_map(argument), self.op.results(ir).get(lane).copied()]
    }

    fn is_used(&self, ir: &Ir, lane: usize) -> bool {
        self.receivers(ir, lane).into_iter().flatten().any(|value| value.is_used(ir))
    }

    /// The lane whose block argument `value` is.
    fn lane_of(&self, ir: &Ir, value: Value) -> Option<usize> {
        let ValueOwner::Block(block, position) = value.owner(ir) else { return None };
        self.arguments.iter().flatten().find(|port| port.owner == block)?.lane(position)
    }

    /// What is sent into `lane`, apart from what is passed on from other lanes.
    fn own_content(&self, ir: &Ir, lane: usize) -> Content {
        let own = self.sent(ir, lane).filter(|value| self.lane_of(ir, *value).is_none());
        own.map(|value| match is_outside(ir, self.op, value) {
            true => Content::Fixed(value),
            false => Content::Varies,
        })
        .try_fold(Content::Nothing, |a, b| Some(a.join(b)).filter(|all| *all != Content::Varies))
        .unwrap_or(Content::Varies)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Nothing,
    /// Always this value, which comes from outside the op.
    Fixed(Value),
    Varies,
}

impl Content {
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            _ if self == other => self,
            _ => Self::Varies,
        }
    }
}

/// A value that is always the same, that another lane has too, or that nothing uses, is not passed.
pub(in crate::scf) fn prune_passed_values(op: OpId, builder: &mut Builder) -> bool {
    let lanes = Lanes::of(builder, op);
    if lanes.count == 0 || op.cast(builder).is_some_and(|op| has_unknown_exit(builder, op)) {
        return false;
    }
    // An `scf.if` has a pattern of its own for what it takes from outside.
    (!op.is::<IfHandle>(builder) && bypass_fixed(&lanes, builder))
        | (lanes.count > 1 && bypass_repeated(&lanes, builder))
        | drop_unused(&lanes, builder)
}

/// Makes the users of a lane use other values, and returns whether there were any.
fn bypass(lanes: &Lanes, builder: &mut Builder, lane: usize, by: [Option<Value>; 2]) -> bool {
    let was_used = lanes.is_used(builder, lane);
    for (old, new) in lanes.receivers(builder, lane).into_iter().zip(by) {
        if let Some((old, new)) = old.zip(new) {
            old.replace_uses(builder, new);
        }
    }
    was_used
}

fn bypass_fixed(lanes: &Lanes, builder: &mut Builder) -> bool {
    let own = (0..lanes.count).map(|lane| lanes.own_content(builder, lane));
    if !own.clone().any(|content| matches!(content, Content::Fixed(_))) {
        return false;
    }
    let mut contents: Vec<Content> = own.collect();
    let mut takers = vec![Vec::new(); lanes.count];
    for lane in 0..lanes.count {
        let givers = lanes.sent(builder, lane).filter_map(|value| lanes.lane_of(builder, value));
        givers.for_each(|giver| takers[giver].push(lane));
    }
    let mut pending: Vec<usize> = (0..lanes.count).collect();
    while let Some(giver) = pending.pop() {
        for &taker in &takers[giver] {
            let joined = contents[taker].join(contents[giver]);
            if std::mem::replace(&mut contents[taker], joined) != joined {
                pending.push(taker);
            }
        }
    }
    let mut changed = false;
    for (lane, content) in contents.into_iter().enumerate() {
        // Compatible types may differ along a lane.
        if let Content::Fixed(value) = content
            && (lanes.receivers(builder, lane).iter().flatten())
                .all(|receiver| receiver.ty(builder) == value.ty(builder))
        {
            changed |= bypass(lanes, builder, lane, [Some(value); 2]);
        }
    }
    changed
}

fn bypass_repeated(lanes: &Lanes, builder: &mut Builder) -> bool {
    let ir: &Ir = builder;
    let has_result = |lane: usize| lane < lanes.results;
    let is_fed = |lane: &usize| lanes.sent(ir, *lane).next().is_some();
    let (all, mut seen) = ((0..lanes.count).filter(is_fed), HashMap::new());
    let with_first_twin = |lane: usize| {
        let first = if lanes.count <= COMPARED_IN_PAIRS {
            (0..lane).find(|&earlier| {
                has_result(earlier) == has_result(lane)
                    && lanes.sent(ir, earlier).eq(lanes.sent(ir, lane))
            })?
        } else {
            let sent: Vec<Value> = lanes.sent(ir, lane).collect();
            *seen.entry((has_result(lane), sent)).or_insert(lane)
        };
        (first != lane).then_some((lane, first))
    };
    let twins: Vec<(usize, usize)> = all.filter_map(with_first_twin).collect();
    twins.into_iter().fold(false, |changed, (lane, first)| {
        let kept = lanes.receivers(builder, first);
        bypass(lanes, builder, lane, kept) | changed
    })
}

fn drop_unused(lanes: &Lanes, builder: &mut Builder) -> bool {
    if (0..lanes.count).all(|lane| lanes.is_used(builder, lane)) {
        return false;
    }
    let needed = needed_lanes(lanes, builder);
    let is_dropped = |lane: Option<usize>| lane.is_some_and(|lane| !needed[lane]);
    for port in lanes.senders(builder).collect::<Vec<_>>() {
        port.owner.erase_operands(builder, |position| is_dropped(port.lane(position)));
    }
    for port in lanes.arguments.iter().flatten() {
        port.owner.erase_arguments(builder, |position| is_dropped(port.lane(position)));
    }
    let results = picked(lanes.op.results(builder), |lane| needed[lane]);
    if results.len() < lanes.results {
        with_results(lanes.op, builder, &results, &[]);
    }
    true
}

/// For each lane, whether its value reaches a use other than being passed on.
fn needed_lanes(lanes: &Lanes, ir: &Ir) -> Vec<bool> {
    let is_passed_on = |place: ods_runtime::Use| {
        place.op.parent_op(ir) == Some(lanes.op)
            && lanes.port_of(ir, place.op).is_some_and(|port| place.index >= port.skip)
    };
    let is_consumed = |lane: &usize| {
        let receivers = lanes.receivers(ir, *lane).into_iter().flatten();
        !receivers.flat_map(|value| value.uses(ir)).all(is_passed_on)
    };
    let mut pending: Vec<usize> = (0..lanes.count).filter(is_consumed).collect();
    let mut needed = vec![false; lanes.count];
    while let Some(lane) = pending.pop() {
        if !std::mem::replace(&mut needed[lane], true) {
            pending.extend(lanes.sent(ir, lane).filter_map(|value| lanes.lane_of(ir, value)));
        }
    }
    needed
}
