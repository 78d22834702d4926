//! Lowering: replacing the ops of one dialect by those of others, with their types.
//!
//! This file says what a conversion is made of, and `run` carries it out.

mod bridge;
mod lowering;
mod retype;
mod run;
mod types;

pub use lowering::{Lowered, Lowering};
pub use types::TypeConverter;

use super::Rules;
use super::patterns::ByOp;
use crate::values::replace::Verdict;
use crate::{Builder, Context, Dialect, Ir, OpHandle, OpId, Result, Type, Value};

/// How often the result of a lowering may be lowered again. Patterns that undo each other run into this.
const MAX_DEPTH: usize = 64;

type Materialize = dyn Fn(&mut Builder, Value, Type) -> Option<Value> + Send + Sync;
type MaterializeParts = dyn Fn(&mut Builder, &[Value], &[Type]) -> Option<Vec<Value>> + Send + Sync;
type Lower<S> = dyn Fn(OpId, &mut Builder, &Lowering, &mut S) -> Option<Lowered> + Send + Sync;
type IsLegal = dyn Fn(OpId, &Ir, &TypeConverter) -> Option<bool> + Send + Sync;

/// Lowers the ops that are illegal until none is left.
///
/// A pattern sees its op with operands of the converted types, and returns `None`, having changed nothing, if it
/// does not apply. Casts bridge the old types and the new meanwhile, and none may be left at the end.
///
/// `S` is the state that the patterns share during one run. It may borrow, as from an analysis.
pub struct Conversion<S = ()> {
    types: TypeConverter,
    materialize: Option<Box<Materialize>>,
    materialize_parts: Option<Box<MaterializeParts>>,
    legality: Vec<Box<IsLegal>>,
    patterns: ByOp<Lower<S>>,
    is_backwards: bool,
}

impl<S> std::fmt::Debug for Conversion<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Conversion").finish_non_exhaustive()
    }
}

// This and `new` are for one `S` only, so that callers need not name it.
impl Default for Conversion {
    fn default() -> Self {
        Self::with_state()
    }
}

impl Conversion {
    /// A conversion in which every op is legal and every type stays.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lowers all that is inside `root`.
    ///
    /// # Errors
    /// If an illegal op or a cast is left. The IR is then partly lowered.
    pub fn run(&self, ir: &mut Ir, root: OpId) -> Result {
        self.run_with(ir, root, &mut ())
    }
}

impl<S> Conversion<S> {
    /// Like [`Conversion::new`], for patterns that [share state](Conversion::lower_with).
    pub fn with_state() -> Self {
        Self {
            types: TypeConverter::default(),
            materialize: None,
            materialize_parts: None,
            legality: Vec::new(),
            patterns: ByOp::default(),
            is_backwards: false,
        }
    }

    /// Makes every op of a dialect illegal. Of several rules about one op, the last counts.
    #[must_use]
    pub fn illegal_dialect<D: Dialect>(self) -> Self {
        self.legal_where(|op, ir, _| {
            op.kind(ir).dialect().filter(|dialect| dialect.name == D::NAME).map(|_| false)
        })
    }

    /// Makes the ops that `H` is a handle to legal exactly if `is_legal` says so.
    #[must_use]
    pub fn legal_if<H: OpHandle>(
        self,
        is_legal: impl Fn(H, &Ir, &TypeConverter) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.legal_where(move |op, ir, types| op.cast(ir).map(|op| is_legal(op, ir, types)))
    }

    /// Adds a rule for ops of any kind, which returns `None` for those that it has no view on.
    #[must_use]
    pub fn legal_where(
        mut self,
        is_legal: impl Fn(OpId, &Ir, &TypeConverter) -> Option<bool> + Send + Sync + 'static,
    ) -> Self {
        self.legality.push(Box::new(is_legal));
        self
    }

    /// Adds a rule that converts types, and returns `None` for those that it does not know. The last one counts.
    #[must_use]
    pub fn convert_types(
        mut self,
        rule: impl Fn(&Context, Type) -> Option<Type> + Send + Sync + 'static,
    ) -> Self {
        self.types
            .rules
            .push(Box::new(move |ctx, ty| Some(Verdict::Becomes(rule(ctx, ty)?.into()))));
        self
    }

    /// Like [`Conversion::convert_types`], for a type that becomes several or none. Its parts are converted in turn.
    #[must_use]
    pub fn split_types(
        mut self,
        rule: impl Fn(&Context, Type) -> Option<Vec<Type>> + Send + Sync + 'static,
    ) -> Self {
        self.types.rules.push(Box::new(move |ctx, ty| {
            let parts = rule(ctx, ty)?;
            Some(if parts == [ty] { Verdict::Becomes(ty.into()) } else { Verdict::Splits(parts) })
        }));
        self
    }

    /// Converts the parts of each type that no rule knows, such as the elements of a tensor. A type that splits can
    /// stand only in a list: in a tuple, or in a parameter that is a `Vec<Type>`.
    #[must_use]
    pub fn convert_inside_types(mut self, enable: bool) -> Self {
        self.types.looks_inside = enable;
        self
    }

    /// Says how to build a real cast where a lowered value meets an op that stays.
    #[must_use]
    pub fn materialize(
        mut self,
        cast: impl Fn(&mut Builder, Value, Type) -> Option<Value> + Send + Sync + 'static,
    ) -> Self {
        self.materialize = Some(Box::new(cast));
        self
    }

    /// Like [`Conversion::materialize`], for a type that splits: it builds a whole from its parts, or the parts of a
    /// whole. It must give one value of each of the types.
    #[must_use]
    pub fn materialize_parts(
        mut self,
        cast: impl Fn(&mut Builder, &[Value], &[Type]) -> Option<Vec<Value>> + Send + Sync + 'static,
    ) -> Self {
        self.materialize_parts = Some(Box::new(cast));
        self
    }

    /// Lowers the ops of a block from the last to the first, and still each before those inside it.
    ///
    /// Choose it if patterns split blocks. A split moves all that follows, so in the order of the text the time would
    /// be quadratic.
    #[must_use]
    pub fn backwards(mut self, enable: bool) -> Self {
        self.is_backwards = enable;
        self
    }

    /// Adds a pattern for the ops that `H` is a handle to. The action handler and errors call it `name`.
    #[must_use]
    pub fn lower<H: OpHandle>(
        self,
        name: &'static str,
        pattern: impl Fn(H, &mut Builder, &Lowering) -> Option<Lowered> + Send + Sync + 'static,
    ) -> Self {
        self.lower_with(name, move |op, builder, lowering, _| pattern(op, builder, lowering))
    }

    /// Like [`Conversion::lower`], for a pattern that also gets the state.
    #[must_use]
    pub fn lower_with<H: OpHandle>(
        mut self,
        name: &'static str,
        pattern: impl Fn(H, &mut Builder, &Lowering, &mut S) -> Option<Lowered> + Send + Sync + 'static,
    ) -> Self {
        self.patterns.add(
            Some(H::DEFINITION),
            name,
            Box::new(move |op, builder, lowering, state| {
                pattern(H::assume(op), builder, lowering, state)
            }),
        );
        self
    }

    /// Adds a set of rules as patterns. They see converted operands, and give the converted types of their roots.
    #[must_use]
    pub fn rules(mut self, rules: &Rules) -> Self {
        for rule in rules.rules {
            let pattern = |op, builder: &mut Builder, lowering: &Lowering, _: &mut S| match rule
                .replacement(builder, op, Some(lowering))
            {
                Ok(values) => Some(values.into()),
                Err(reason) => lowering.decline(reason),
            };
            self.patterns.add_rule(rule, Box::new(pattern));
        }
        self
    }

    /// Adds a pattern that is tried on every illegal op.
    #[must_use]
    pub fn lower_any(
        self,
        name: &'static str,
        pattern: impl Fn(OpId, &mut Builder, &Lowering) -> Option<Lowered> + Send + Sync + 'static,
    ) -> Self {
        self.lower_any_with(name, move |op, builder, lowering, _| pattern(op, builder, lowering))
    }

    /// Like [`Conversion::lower_any`], for a pattern that also gets the state.
    #[must_use]
    pub fn lower_any_with(
        mut self,
        name: &'static str,
        pattern: impl Fn(OpId, &mut Builder, &Lowering, &mut S) -> Option<Lowered>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.patterns.add(None, name, Box::new(pattern));
        self
    }

    /// Keeps the ops that `H` is a handle to, and only converts their types. That suits functions, calls, returns,
    /// branches and loops. A function's type is in its attribute `function_type`.
    ///
    /// Where a type splits, its parts take its place in the list, each with its entry of `arg_attrs` or `res_attrs`.
    #[must_use]
    pub fn retype<H: OpHandle>(self) -> Self {
        self.legal_if(|op: H, ir, types| types.has_legal_types(ir, op.id()))
            .lower("retype", |op: H, builder, lowering| retype::pattern(op.id(), builder, lowering))
    }

    /// Like [`Conversion::run`], with the state for the patterns.
    ///
    /// # Errors
    /// As for [`Conversion::run`].
    pub fn run_with(&self, ir: &mut Ir, root: OpId, state: &mut S) -> Result {
        run::Run::new(self, state).lower_all(ir, root)
    }
}
