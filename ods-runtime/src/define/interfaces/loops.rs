//! Ops that run regions again and again.

use crate::define::op::rewrite_hooks::Folded;
use crate::{Ir, Region, Value};

/// A loop. An op whose `flow` has a cycle is one without further code.
pub trait LoopLikeOpInterface {
    /// The regions that may run more than once. A value from outside them is the same in every round.
    fn loop_regions(&self, ir: &Ir) -> Vec<Region>;

    /// Its induction variables, as far as they are known.
    fn loop_counters(&self, ir: &Ir) -> Vec<LoopCounter> {
        let _ = ir;
        Vec::new()
    }
}

/// An integer argument of a loop's body that starts at `lower`, grows by a positive `step`, and stays below `upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoopCounter {
    /// The argument.
    pub value: Value,
    /// Its first value.
    pub lower: Folded,
    /// The bound that it does not reach.
    pub upper: Folded,
    /// What is added after each round.
    pub step: Folded,
    /// Whether it is compared with the bound as a number without a sign.
    pub is_unsigned: bool,
}

impl LoopCounter {
    /// A signed counter. Each bound is a value or an integer attribute.
    pub fn new(
        value: Value,
        lower: impl Into<Folded>,
        upper: impl Into<Folded>,
        step: impl Into<Folded>,
    ) -> Self {
        Self {
            value,
            lower: lower.into(),
            upper: upper.into(),
            step: step.into(),
            is_unsigned: false,
        }
    }

    /// Says whether it is compared without a sign.
    #[must_use]
    pub fn unsigned(self, is_unsigned: bool) -> Self {
        Self { is_unsigned, ..self }
    }
}
