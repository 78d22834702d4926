//! What an op's results are known to be.

use smallvec::SmallVec;

use super::Tie;
use super::rewrite_hooks::{Folded, Folds};
use crate::define::traits::{Idempotent, Involution};
use crate::{Ir, OpId, Type, Value};

impl OpId {
    /// What the op's results are known to be, by its `fold` function or its traits. The IR is not changed.
    ///
    /// # Panics
    /// In a debug build, if the function gives a value of the wrong type, or too few or too many.
    pub fn fold(self, ir: &Ir) -> Option<Vec<Folded>> {
        self.folds(ir).map(SmallVec::into_vec)
    }

    #[inline]
    pub(crate) fn folds(self, ir: &Ir) -> Option<Folds> {
        let by_traits =
            || fold_by_traits(self, ir).map(|value| [value.into()].into_iter().collect());
        let declared = self.definition(ir)?.fold.and_then(|fold| fold(self, ir));
        if cfg!(debug_assertions) {
            check_folds(ir, self, declared.as_deref().unwrap_or_default());
        }
        let folds: Folds = declared.or_else(by_traits)?;
        // In a graph or in dead code, an op can be its own operand.
        let fits = |(folded, result): (&Folded, &Value)| match folded {
            Folded::Value(value) => {
                value.ty(ir) == result.ty(ir) && value.defining_op(ir) != Some(self)
            }
            Folded::Constant(_) => true,
        };
        let results = self.results(ir);
        (!folds.is_empty() && folds.len() == results.len() && folds.iter().zip(results).all(fits))
            .then_some(folds)
    }
}

fn fold_by_traits(op: OpId, ir: &Ir) -> Option<Value> {
    let twin = |value: &Value| {
        value.defining_op(ir).filter(|inner| std::ptr::eq(inner.kind(ir), op.kind(ir)))
    };
    match op.operands(ir) {
        [a, b] if a == b && op.has_trait::<Idempotent>(ir) => Some(*a),
        [inner] if op.has_trait::<Idempotent>(ir) => twin(inner).map(|_| *inner),
        [inner] if op.has_trait::<Involution>(ir) => twin(inner)?.operands(ir).first().copied(),
        _ => None,
    }
}

/// Checks what the `fold` function of `op` returned. A debug build panics if it is wrong.
fn check_folds(ir: &Ir, op: OpId, folds: &[Folded]) {
    let (name, results) = (op.name(ir), op.results(ir));
    debug_assert!(
        folds.is_empty() || folds.len() == results.len(),
        "the fold of '{name}' gave {} values for {} results",
        folds.len(),
        results.len()
    );
    for (index, folded) in folds.iter().enumerate().take(results.len()) {
        if let Folded::Value(value) = folded {
            // `SameOperandsAndResultType` lets shapes differ in what they know, which no fold should have to think of.
            let elements =
                [value, &results[index]].map(|value| value.ty(ir).element_type(ir.ctx()));
            let is_alike = elements[0].is_some() && elements[0] == elements[1];
            if !(is_alike && has_one_type(ir, op)) {
                check_folded_type(ir, op, index, value.ty(ir));
            }
        }
    }
}

fn has_one_type(ir: &Ir, op: OpId) -> bool {
    op.definition(ir)
        .is_some_and(|op| op.ties.iter().any(|tie| matches!(tie, Tie::OperandsAndResults)))
}

/// Checks that result `index` of `op` has the type `found`, which it was folded to.
pub(crate) fn check_folded_type(ir: &Ir, op: OpId, index: usize, found: Type) {
    let wanted = op.results(ir)[index].ty(ir);
    debug_assert!(
        found == wanted,
        "the fold of '{}' gave a value of the type '{}' for result #{index}, which has the type '{}'",
        op.name(ir),
        found.display(ir.ctx()),
        wanted.display(ir.ctx())
    );
}
