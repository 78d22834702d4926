//! What `define_rules!` expands to, and how a rule is applied.
//!
//! A rule's body is straight code that matches, and then builds. Where there are two orders of operands it asks the
//! [`Attempt`] for one, and is run again until each combination has had its turn.

pub mod building;
pub mod checks;
pub mod fields;
pub mod giving;
pub mod matching;
pub mod numbers;
pub mod shape;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::{Lowering, contracts};
use crate::values::types::quoted_types;
use crate::{ActionKind, Builder, Ir, OpDef, OpId, Type, Value};
use matching::Orders;
use shape::OpShape;

/// The rules of one `define_rules!`, which its line `set NAME;` declares.
///
/// Name it in an op's `rules(…)`, or give it to [`Patterns::rules`](super::Patterns::rules) or
/// [`Conversion::rules`](super::Conversion::rules).
pub struct Rules {
    pub(crate) rules: &'static [Rule],
    /// The rules by the address of their root's definition, and then from the highest benefit down.
    by_root: OnceLock<Vec<(usize, &'static Rule)>>,
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}

impl Rules {
    #[doc(hidden)]
    pub const fn new(rules: &'static [Rule]) -> Self {
        Self { rules, by_root: OnceLock::new() }
    }

    /// The names of the rules, in the order that they are written.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.rules.iter().map(|rule| rule.name)
    }

    /// Applies to `op` the best of the rules that fits it, and says whether there was one. A pattern may call this.
    pub fn apply(&self, op: impl Into<OpId>, builder: &mut Builder) -> bool {
        let op = op.into();
        let definition = op.definition(builder);
        definition.is_some_and(|root| self.rooted_at(root).any(|rule| rule.apply(op, builder)))
    }

    fn rooted_at(&self, definition: &'static OpDef) -> impl Iterator<Item = &'static Rule> {
        let address = |definition: &OpDef| std::ptr::from_ref(definition).addr();
        let all = self.by_root.get_or_init(|| {
            let mut all: Vec<_> =
                self.rules.iter().map(|rule| (address(rule.root()), rule)).collect();
            all.sort_by_key(|(root, rule)| (*root, Reverse(rule.benefit)));
            all
        });
        let wanted = address(definition);
        let from = all.partition_point(|(root, _)| *root < wanted);
        all[from..].iter().take_while(move |(root, _)| *root == wanted).map(|(_, rule)| *rule)
    }
}

/// Applies to `op` the best of `rules` that fits it. It serves an op's `rules(…)`.
pub fn apply_best(rules: &Rules, op: OpId, ir: &mut Ir) -> bool {
    op.definition(ir).is_some_and(|definition| {
        rules.rooted_at(definition).any(|rule| {
            ir.act(ActionKind::Pattern, rule.name, op, |ir| {
                contracts::try_pattern(ir, rule.name, op, |ir| {
                    rule.apply(op, &mut Builder::before(ir, op))
                })
            })
        })
    })
}

/// One rule.
pub struct Rule {
    /// The name of its function.
    pub name: &'static str,
    /// Of the rules for one op, those with more are tried first.
    pub benefit: u32,
    /// Whether it tries both orders of the operands of a commutative op.
    pub commutes: bool,
    /// Whether both sides always give the same numbers.
    pub is_exact: bool,
    /// Its left side, for tests to make instances of.
    pub left: &'static OpShape,
    /// Matches and builds, and gives what stands for the root's results.
    pub body: fn(&mut Attempt, &mut Builder) -> Option<Vec<Value>>,
}

/// Why a rule did not apply.
pub(crate) type Reason = Cow<'static, str>;

/// How far an attempt came.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Matching,
    Guarding,
    Building,
}

/// One run of a rule's body.
pub struct Attempt<'a> {
    root: OpId,
    lowering: Option<&'a Lowering<'a>>,
    orders: Orders,
    /// The ops of the left side, from the root on.
    matched: SmallVec<[OpId; 4]>,
    /// The ops that define the constants of the left side.
    constants: SmallVec<[OpId; 2]>,
    stage: Stage,
    /// What went wrong in building, if there is more to say than that an expression gave `None`.
    fault: Option<String>,
}

impl Attempt<'_> {
    fn refuse<T>(&mut self, fault: String) -> Option<T> {
        self.fault = Some(fault);
        None
    }

    /// The types that the values which stand for the root must have.
    fn goal(&self, ir: &Ir) -> Vec<Type> {
        self.converted_types(ir, self.root.results(ir))
    }

    fn converted_types(&self, ir: &Ir, values: &[Value]) -> Vec<Type> {
        let types = ir.types_of(values);
        match self.lowering {
            Some(lowering) => lowering.convert_all(ir.ctx(), &types),
            None => types,
        }
    }

    /// Lets `values` pass if they can stand for the root's results.
    fn admit(&mut self, ir: &Ir, values: Vec<Value>) -> Option<Vec<Value>> {
        // In a graph or in dead code, the root may be among the operands of its operands.
        if values.iter().any(|value| value.defining_op(ir) == Some(self.root)) {
            return self.refuse("it replaces the op by the op's own result".into());
        }
        let (ctx, goal, given) = (ir.ctx(), self.goal(ir), self.converted_types(ir, &values));
        if given == goal {
            return Some(values);
        }
        let [given, goal] = [given, goal].map(|types| quoted_types(ctx, types));
        self.refuse(format!("it gives {given} in place of {goal}"))
    }
}

impl Rule {
    pub(crate) fn root(&self) -> &'static OpDef {
        (self.left.definition)()
    }

    /// Replaces `op`, which must be of the root's kind, if the rule applies to it.
    pub fn apply(&self, op: OpId, builder: &mut Builder) -> bool {
        self.replacement(builder, op, None).map(|values| builder.replace(op, &values)).is_ok()
    }

    /// Builds what stands for the results of `root`, or leaves no trace.
    pub(crate) fn replacement(
        &self,
        ir: &mut Ir,
        root: OpId,
        lowering: Option<&Lowering>,
    ) -> Result<Vec<Value>, Reason> {
        let mut attempt = Attempt {
            root,
            lowering,
            orders: Orders::new(self.commutes),
            matched: SmallVec::new(),
            constants: SmallVec::new(),
            stage: Stage::Matching,
            fault: None,
        };
        let (mut furthest, before, mark) =
            (Stage::Matching, root.previous(ir), ir.journal_length());
        loop {
            let values = (self.body)(&mut attempt, &mut Builder::before(ir, root));
            if let Some(values) = values.and_then(|values| attempt.admit(ir, values)) {
                return Ok(values);
            }
            if attempt.stage == Stage::Building {
                root.erase_back_to(ir, before);
                // Told of the uses that came and went, the rewriter would try the root again, without end.
                ir.truncate_journal(mark);
            }
            furthest = furthest.max(attempt.stage);
            if !attempt.orders.advance() {
                return Err(match furthest {
                    Stage::Matching => "its left side does not match".into(),
                    Stage::Guarding => "its guard does not hold".into(),
                    Stage::Building => {
                        attempt.fault.map_or("its right side gives `None`".into(), Cow::Owned)
                    }
                });
            }
        }
    }
}
