//! Sets of rewrite patterns.

use foldhash::HashMap;

use super::rules::Rule;
use super::{Applied, Rules};
use crate::{Builder, OpDef, OpHandle, OpId};

struct Entry<F: ?Sized> {
    name: &'static str,
    /// Only a rule has one.
    benefit: Option<u32>,
    function: Box<F>,
}

/// Functions that each handle one kind of op, or any, in the order that they are to be tried.
pub(super) struct ByOp<F: ?Sized> {
    typed: HashMap<usize, Vec<Entry<F>>>,
    any: Vec<Entry<F>>,
}

impl<F: ?Sized> Default for ByOp<F> {
    fn default() -> Self {
        Self { typed: HashMap::default(), any: Vec::new() }
    }
}

fn key(definition: &'static OpDef) -> usize {
    std::ptr::from_ref(definition).addr()
}

impl<F: ?Sized> ByOp<F> {
    pub(super) fn add(
        &mut self,
        definition: Option<&'static OpDef>,
        name: &'static str,
        function: Box<F>,
    ) {
        definition
            .map_or(&mut self.any, |definition| self.typed.entry(key(definition)).or_default())
            .push(Entry { name, benefit: None, function });
    }

    /// Adds the function of a rule, in front of the first rule with less benefit.
    pub(super) fn add_rule(&mut self, rule: &Rule, function: Box<F>) {
        let entries = self.typed.entry(key(rule.root())).or_default();
        let is_worse = |entry: &Entry<F>| entry.benefit.is_some_and(|own| own < rule.benefit);
        let position = entries.iter().position(is_worse).unwrap_or(entries.len());
        entries.insert(position, Entry { name: rule.name, benefit: Some(rule.benefit), function });
    }

    #[inline]
    pub(super) fn get(
        &self,
        definition: Option<&'static OpDef>,
    ) -> impl Iterator<Item = (&'static str, &F)> {
        let typed = definition
            .filter(|_| !self.typed.is_empty())
            .and_then(|definition| self.typed.get(&key(definition)));
        typed.into_iter().flatten().chain(&self.any).map(|entry| (entry.name, &*entry.function))
    }
}

type Apply = dyn Fn(OpId, &mut Builder) -> bool + Send + Sync;

/// Patterns for a [`Rewriter`](super::Rewriter).
///
/// A pattern gets an op and a builder that stands in front of it. It says whether it applied, as a `bool` or an
/// `Option<()>`, and changes nothing if it did not.
#[derive(Default)]
pub struct Patterns {
    pub(super) own: ByOp<Apply>,
    pub(super) has_declared: bool,
}

impl std::fmt::Debug for Patterns {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Patterns").finish_non_exhaustive()
    }
}

impl Patterns {
    /// No patterns.
    pub fn new() -> Self {
        Self::default()
    }

    /// The patterns that each op lists under `rules(…)` and `patterns(…)`.
    pub fn canonical() -> Self {
        Self { has_declared: true, ..Self::default() }
    }

    /// Adds a pattern for the ops that `H` is a handle to. The action handler sees it under `name`.
    #[must_use]
    pub fn with<H: OpHandle, R: Applied>(
        mut self,
        name: &'static str,
        pattern: impl Fn(H, &mut Builder) -> R + Send + Sync + 'static,
    ) -> Self {
        self.own.add(
            Some(H::DEFINITION),
            name,
            Box::new(move |op, builder| pattern(H::assume(op), builder).applied()),
        );
        self
    }

    /// Adds a set of rules. Of the rules for one op, those with more benefit are tried first.
    #[must_use]
    pub fn rules(mut self, rules: &Rules) -> Self {
        for rule in rules.rules {
            self.own.add_rule(rule, Box::new(|op, builder| rule.apply(op, builder)));
        }
        self
    }

    /// Adds a pattern that is tried on every op.
    #[must_use]
    pub fn with_any<R: Applied>(
        mut self,
        name: &'static str,
        pattern: impl Fn(OpId, &mut Builder) -> R + Send + Sync + 'static,
    ) -> Self {
        self.own.add(None, name, Box::new(move |op, builder| pattern(op, builder).applied()));
        self
    }
}
