//! One run of a conversion.

use std::sync::Mutex;

use foldhash::{HashMap, HashSet};

use super::{Conversion, Lowered, Lowering, MAX_DEPTH, bridge};
use crate::builtin::UnrealizedConversionCastHandle;
use crate::ir::Id;
use crate::support::wording;
use crate::transform::rewrite::{casts, contracts};
use crate::values::types::quoted_types;
use crate::{ActionKind, Builder, Change, Error, Ir, OpId, Result, Value};

/// What came of one pattern on an op that is still there.
enum Attempt {
    Declined(&'static str, Option<String>),
    InPlace(&'static str),
    TooDeep,
}

pub(super) struct Run<'a, S> {
    conversion: &'a Conversion<S>,
    state: &'a mut S,
    attempts: HashMap<OpId, Vec<Attempt>>,
}

fn is_cast(ir: &Ir, op: OpId) -> bool {
    op.is::<UnrealizedConversionCastHandle>(ir)
}

impl<'a, S> Run<'a, S> {
    pub(super) fn new(conversion: &'a Conversion<S>, state: &'a mut S) -> Self {
        Self { conversion, state, attempts: HashMap::default() }
    }

    pub(super) fn lower_all(mut self, ir: &mut Ir, root: OpId) -> Result {
        let first_new = ir.op_capacity();
        // The next op is the last, and each comes with the number of lowerings that led to it.
        let mut pending: Vec<(OpId, usize)> = match self.conversion.is_backwards {
            true => root.walk_post_order(ir).filter(|op| *op != root).map(|op| (op, 0)).collect(),
            false => root.walk(ir).skip(1).map(|op| (op, 0)).collect(),
        };
        if !self.conversion.is_backwards {
            pending.reverse();
        }
        let (mut waiting, mut changes) = (ir.borrow_marks(), Vec::new());
        pending.iter().for_each(|&(op, _)| _ = waiting.insert(op));
        while let Some((op, depth)) = pending.pop() {
            if op.is_erased(ir) || !waiting.contains(op) {
                continue;
            }
            // Of the ops that a pattern made, too, the outer go first.
            if let Some(parent) = op.parent_op(ir).filter(|parent| waiting.contains(*parent))
                && self.conversion.is_backwards
            {
                pending.extend([(op, depth), (parent, depth)]);
                continue;
            }
            waiting.remove(op);
            if self.is_legal(ir, op) {
                continue;
            } else if depth == MAX_DEPTH {
                self.attempts.insert(op, vec![Attempt::TooDeep]);
                continue;
            }
            changes.clear();
            if ir.track_changes_in(&mut changes, |ir| self.lower(ir, op)) {
                // An op that was only moved keeps its turn, if that is still to come.
                let first = pending.len();
                pending.extend(changes.iter().filter_map(|change| match *change {
                    Change::Inserted(op) if waiting.insert(op) => Some((op, depth + 1)),
                    _ => None,
                }));
                if !self.conversion.is_backwards {
                    pending[first..].reverse();
                }
            }
        }
        ir.return_marks(waiting);

        let mut casts = Vec::new();
        for op in root.walk(ir).skip(1) {
            if !self.is_legal(ir, op) {
                return Err(self.explain(ir, op));
            }
            casts.extend((op.index() >= first_new && is_cast(ir, op)).then_some(op));
        }
        self.resolve_casts(ir, casts, first_new)
    }

    fn is_legal(&self, ir: &Ir, op: OpId) -> bool {
        let Conversion { legality, types, .. } = self.conversion;
        is_cast(ir, op)
            || legality.iter().rev().find_map(|rule| rule(op, ir, types)).unwrap_or(true)
    }

    /// Tries the patterns on `op`, and returns whether one applied.
    fn lower(&mut self, ir: &mut Ir, op: OpId) -> bool {
        let Conversion { types, patterns, .. } = self.conversion;
        let original = op.operands(ir).to_vec();
        let operand_types = &ir.types_of(&original);
        let (mut builder, mut split) = (Builder::before(ir, op), HashMap::default());
        for (index, (&operand, &ty)) in original.iter().zip(operand_types).enumerate() {
            match types.parts_of(builder.ctx(), ty)[..] {
                [new] if new == ty => {}
                [new] => {
                    let converted = bridge::join(&mut builder, &[operand], new);
                    op.set_operand(&mut builder, index, converted);
                }
                ref new => {
                    split
                        .entry(operand)
                        .or_insert_with(|| bridge::split(&mut builder, operand, new));
                }
            }
        }
        let mut lowering = Lowering { types, operand_types, split, reason: Mutex::new(None) };
        let mut attempts = Vec::new();
        let applied = patterns.get(op.definition(ir)).any(|(name, pattern)| {
            let lower = |ir: &mut Ir| {
                let lowered = pattern(op, &mut Builder::before(ir, op), &lowering, self.state);
                lowered.map(|lowered| self.finish(ir, name, op, lowered)).is_some()
            };
            let applied = ir.act(ActionKind::Pattern, name, op, |ir| {
                contracts::try_pattern(ir, name, op, lower)
            });
            if !applied {
                attempts.push(Attempt::Declined(name, lowering.take_reason()));
            } else if !op.is_erased(ir) && !self.is_legal(ir, op) {
                attempts.push(Attempt::InPlace(name));
            }
            applied
        });
        if !applied {
            op.set_operands(ir, &original);
        }
        if !op.is_erased(ir) && !attempts.is_empty() {
            self.attempts.insert(op, attempts);
        }
        applied
    }

    /// Does what the pattern called `name` has left to do.
    fn finish(&self, ir: &mut Ir, name: &str, op: OpId, lowered: Lowered) {
        let given = match lowered {
            // The pattern has seen to it itself.
            _ if op.is_erased(ir) => return,
            Lowered::ReplacedBy(other) if other == op => return,
            Lowered::InPlace => return,
            Lowered::Replaced(values) => values,
            Lowered::ReplacedBy(other) => other.results(ir).to_vec(),
            Lowered::Erased => {
                let mut builder = Builder::before(ir, op);
                for result in op.results(&builder).to_vec() {
                    if result.is_used(&builder) {
                        let ty = result.ty(&builder);
                        let nothing = bridge::join(&mut builder, &[], ty);
                        result.replace_uses(&mut builder, nothing);
                    }
                }
                return builder.erase(op);
            }
        };
        let (mut builder, count) = (Builder::before(ir, op), given.len());
        let Some(values) = self.conversion.types.replacements(&mut builder, op, given) else {
            panic!(
                "the pattern '{name}' must give one value for each result of '{}', or for each of its parts, \
                 but gave {}",
                op.name(ir),
                wording::count(count, "value")
            );
        };
        builder.replace(op, &values);
    }

    fn explain(&self, ir: &Ir, op: OpId) -> Error {
        let error = op.error(ir, "is illegal here, and no pattern lowers it");
        let notes = self.attempts.get(&op).into_iter().flatten().map(|attempt| match attempt {
            Attempt::Declined(name, None) => format!("the pattern '{name}' does not apply"),
            Attempt::Declined(name, Some(reason)) => {
                format!("the pattern '{name}' does not apply: {reason}")
            }
            Attempt::InPlace(name) => {
                format!("the pattern '{name}' changed it in place, and left it illegal")
            }
            Attempt::TooDeep => {
                format!("it came of {MAX_DEPTH} lowerings in a row; do patterns undo each other?")
            }
        });
        notes.fold(error, |error, note| error.with_note(op.location(ir), note))
    }

    fn resolve_casts(&self, ir: &mut Ir, mut casts: Vec<OpId>, first_new: usize) -> Result {
        // An earlier lowering may have left a cast that one of these undoes.
        let users = casts.iter().flat_map(|cast| cast.results(ir)).flat_map(|new| new.users(ir));
        let earlier = users.filter(|&user| user.index() < first_new && is_cast(ir, user));
        let mut seen = HashSet::default();
        let with_earlier: Vec<OpId> =
            casts.iter().copied().chain(earlier.filter(|&cast| seen.insert(cast))).collect();
        casts::reconcile(ir, &with_earlier);
        casts.retain(|cast| !cast.is_erased(ir));
        let all: HashSet<OpId> = casts.iter().copied().collect();
        // Blame a cast that an op needs, before one that only another cast does.
        casts.sort_by_cached_key(|cast| {
            cast.results(ir).iter().flat_map(|result| result.users(ir)).all(|op| all.contains(&op))
        });
        for cast in casts {
            let real = self.materialize(ir, cast, &all)?;
            cast.replace_with(ir, &real);
        }
        Ok(())
    }

    fn materialize(&self, ir: &mut Ir, cast: OpId, left: &HashSet<OpId>) -> Result<Vec<Value>> {
        let Conversion { materialize, materialize_parts, .. } = self.conversion;
        let (inputs, types) = (cast.operands(ir).to_vec(), ir.types_of(cast.results(ir)));
        let builder = &mut Builder::before(ir, cast);
        if let (&[input], &[ty], Some(materialize)) = (&inputs[..], &types[..], materialize)
            && let Some(value) = materialize(builder, input, ty)
        {
            return Ok(vec![value]);
        }
        // A type may also split into a single part.
        let values = materialize_parts.as_ref().and_then(|build| build(builder, &inputs, &types));
        let values = values.ok_or_else(|| bridge::unresolved(ir, cast, left))?;
        if ir.types_of(&values) != types {
            let given = quoted_types(ir.ctx(), ir.types_of(&values));
            let note = format!("`materialize_parts` gave {given} for it");
            return Err(bridge::unresolved(ir, cast, left).with_note(cast.location(ir), note));
        }
        Ok(values)
    }
}
