//! Folds values with random constants put in for what they are computed from.

use foldhash::HashMap;

use super::constants::random_constant;
use crate::define::op::rewrite_hooks::{Folded, assuming};
use crate::tools::testing::choices::Choices;
use crate::tools::testing::samples::Samples;
use crate::transform::rewrite::rules::numbers;
use crate::{Attribute, Ir, OpId, Value};

/// One choice of constants, and what follows from it.
pub(super) struct Evaluation {
    inputs: Vec<(Value, Attribute)>,
    known: HashMap<Value, Option<Attribute>>,
}

impl Evaluation {
    /// Chooses a constant for each value that `root` depends on, and that no registered op defines.
    pub(super) fn draw(ir: &mut Ir, root: OpId, samples: &Samples, choices: &mut Choices) -> Self {
        let (mut inputs, mut seen) = (Vec::new(), Vec::new());
        let mut pending: Vec<Value> = root.operands(ir).iter().rev().copied().collect();
        while let Some(value) = pending.pop() {
            if seen.contains(&value) {
                continue;
            }
            seen.push(value);
            match value.defining_op(ir).filter(|op| op.definition(ir).is_some()) {
                Some(op) => pending.extend(op.operands(ir).iter().rev()),
                None => {
                    let constant = random_constant(ir, root, value.ty(ir), samples, choices);
                    inputs.extend(constant.map(|constant| (value, constant)));
                }
            }
        }
        let known = inputs.iter().map(|&(value, constant)| (value, Some(constant))).collect();
        Self { inputs, known }
    }

    pub(super) fn of_all(&mut self, ir: &Ir, values: &[Value]) -> Vec<Option<Attribute>> {
        values.iter().map(|&value| self.of(ir, value)).collect()
    }

    fn of(&mut self, ir: &Ir, value: Value) -> Option<Attribute> {
        if let Some(&known) = self.known.get(&value) {
            return known;
        }
        // In a graph, a value may depend on itself.
        self.known.insert(value, None);
        let op = value.defining_op(ir)?;
        let operands =
            op.operands(ir).iter().filter_map(|&operand| Some((operand, self.of(ir, operand)?)));
        let folds = assuming(operands.collect::<Vec<_>>().into_iter(), || op.folds(ir))?;
        let constant = match folds[op.results(ir).iter().position(|result| *result == value)?] {
            Folded::Constant(constant) => Some(constant),
            Folded::Value(other) => self.of(ir, other),
        };
        self.known.insert(value, constant);
        constant
    }

    /// Describes the first result that is known both times, and is not the same.
    pub(super) fn difference(
        &self,
        ir: &Ir,
        before: &[Option<Attribute>],
        after: &[Option<Attribute>],
    ) -> Option<String> {
        let ctx = ir.ctx();
        let is_nan = |constant| numbers::float(ctx, constant).is_some_and(|float| float.is_nan());
        let (index, before, after) =
            before.iter().zip(after).enumerate().find_map(|(index, pair)| {
                let (before, after) = pair.0.zip(*pair.1)?;
                (before != after && !(is_nan(before) && is_nan(after)))
                    .then_some((index, before, after))
            })?;
        let inputs = Vec::from_iter(
            self.inputs.iter().map(|(_, constant)| constant.display(ctx).to_string()),
        );
        let (before, after) = (before.display(ctx), after.display(ctx));
        Some(format!(
            "for the inputs [{}], result #{index} was {before} and is now {after}",
            inputs.join(", ")
        ))
    }
}
