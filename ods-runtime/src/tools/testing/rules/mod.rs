//! A test of rewrite rules on random instances of their left sides.

mod constants;
mod evaluation;
mod left_side;

use std::collections::BTreeMap;

use super::choices::Choices;
use super::samples::Samples;
use super::{TRIES_FOR_ANY, TRIES_PER_CASE};
use crate::transform::rewrite::rules::Rule;
use crate::transform::rewrite::{Patterns, Rewriter, Rules};
use crate::verify::verify_without_symbol_uses;
use crate::{Builder, Context, Dialect, Ir, Mapping, OpId, PrintOptions, Source, Value};
use evaluation::Evaluation;

/// With how many sets of constants both sides of an instance are folded.
const DRAWS: usize = 8;
/// After how many rewrites an instance counts as endless. It has a handful of ops.
const MAX_REWRITES: usize = 1000;

/// Applies each of `rules` to seeded random instances of its left side. The outcome must verify, rewriting must end,
/// and where both sides fold for some constants, they must fold to the same.
///
/// # Panics
/// If a rule fails, with the smallest instance that can be found, or if it applies to none.
#[track_caller]
pub fn check_rules<D: Dialect>(rules: &Rules) {
    if let Err(failure) = RuleCheck::new::<D>(rules).run() {
        panic!("{failure}");
    }
}

/// [`check_rules`], with its settings.
#[derive(Debug)]
pub struct RuleCheck<'r> {
    ctx: Context,
    dialect: &'static str,
    rules: &'r Rules,
    seed: u64,
    cases: usize,
    examples: Vec<String>,
}

/// A rule that is wrong, or could not be tested.
#[derive(Clone)]
#[non_exhaustive]
pub struct RuleFailure {
    /// The name of the rule.
    pub rule: &'static str,
    /// What went wrong, with the IR before and after.
    pub problem: String,
}

impl std::fmt::Display for RuleFailure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the rule '{}' {}", self.rule, self.problem)
    }
}

// `unwrap` shows this, and IR is of no use with its line breaks escaped.
impl std::fmt::Debug for RuleFailure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for RuleFailure {}

/// What came of one instance.
enum Verdict {
    Passes,
    /// It is not valid, or the rule does not apply to it, for this reason.
    Unfit(String),
    Fails(String),
}

impl<'r> RuleCheck<'r> {
    /// A test of `rules`, in a context that has `D` and what it depends on.
    pub fn new<D: Dialect>(rules: &'r Rules) -> Self {
        let ctx = super::context_with::<D>();
        Self { ctx, dialect: D::DEFINITION.name, rules, seed: 0, cases: 32, examples: Vec::new() }
    }

    /// Chooses other instances.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// To how many instances to apply each rule. The default is 32.
    #[must_use]
    pub fn cases(self, cases: usize) -> Self {
        Self { cases, ..self }
    }

    /// Adds MLIR text whose ops are instances too, for the rules that no random instance satisfies.
    #[must_use]
    pub fn example(mut self, text: &str) -> Self {
        self.examples.push(text.into());
        self
    }

    /// Runs `setup` on the context, to register the other dialects that rules or examples use.
    #[must_use]
    pub fn setup(mut self, setup: impl FnOnce(&mut Context)) -> Self {
        setup(&mut self.ctx);
        self
    }

    /// Runs the test.
    ///
    /// # Errors
    /// With the first rule that fails, or that applies to no instance.
    ///
    /// # Panics
    /// If an example is not valid.
    pub fn run(&self) -> Result<(), RuleFailure> {
        let mut samples = Samples::new(&self.ctx, self.dialect, self.seed, self.cases);
        for text in &self.examples {
            let (ir, module) = self.parse(text);
            samples.learn(&ir, module);
        }
        self.rules.rules.iter().try_for_each(|rule| {
            let failure = |problem| RuleFailure { rule: rule.name, problem };
            let passed = self.test_examples(rule, &samples).map_err(failure)?;
            let mut unfit = self.test_random(rule, &samples, passed).map_err(failure)?;
            if unfit.is_some() && samples.widen() {
                unfit = self.test_random(rule, &samples, passed).map_err(failure)?;
            }
            unfit.map(failure).map_or(Ok(()), Err)
        })
    }

    fn parse(&self, text: &str) -> (Ir<'_>, OpId) {
        let mut ir = Ir::new(&self.ctx);
        let module =
            ir.parse(Source::new("<example>", text)).unwrap_or_else(|error| panic!("{error}"));
        (ir, module)
    }

    /// To how many ops of the examples the rule applies.
    fn test_examples(&self, rule: &Rule, samples: &Samples) -> Result<usize, String> {
        let mut passed = 0;
        for text in &self.examples {
            for nth in 0.. {
                let (mut ir, module) = self.parse(text);
                let is_root = |op: &OpId| {
                    op.definition(&ir).is_some_and(|own| std::ptr::eq(own, rule.root()))
                };
                let Some(root) = module.walk(&ir).filter(is_root).nth(nth) else { break };
                let choices = &mut Choices::random((self.seed, rule.name, nth));
                match self.judge(rule, &mut ir, [module, root], samples, choices) {
                    Verdict::Passes => passed += 1,
                    Verdict::Unfit(_) => {}
                    Verdict::Fails(problem) => return Err(problem),
                }
            }
        }
        Ok(passed)
    }

    /// Tests the rule on random instances. If it applies to none, nor to an example, this says why.
    fn test_random<'c>(
        &'c self,
        rule: &Rule,
        samples: &Samples<'c>,
        in_examples: usize,
    ) -> Result<Option<String>, String> {
        let (mut passed, mut reasons) = (0, BTreeMap::<String, usize>::new());
        for number in 0.. {
            let tries = (self.cases * TRIES_PER_CASE).max(if passed + in_examples == 0 {
                TRIES_FOR_ANY
            } else {
                0
            });
            if passed == self.cases || number >= tries {
                break;
            }
            let mut choices = Choices::random((self.seed, rule.name, number));
            match self.try_instance(rule, samples, &mut choices) {
                Verdict::Passes => passed += 1,
                Verdict::Unfit(reason) => *reasons.entry(reason).or_default() += 1,
                Verdict::Fails(problem) => {
                    return Err(choices.shrink(problem, |smaller| {
                        match self.try_instance(rule, samples, smaller) {
                            Verdict::Fails(problem) => Some(problem),
                            _ => None,
                        }
                    }));
                }
            }
        }
        if passed + in_examples > 0 || self.cases == 0 {
            return Ok(None);
        }
        // What the rule said of a valid instance tells more than why others were not valid.
        let telling =
            reasons.into_iter().max_by_key(|(reason, count)| (reason.starts_with("it"), *count));
        Ok(Some(format!(
            "applies to no random instance, mostly because: {}\n\
             help: if the rule is right, give it one, as in `RuleCheck::new::<MyDialect>(&RULES).example(text).run()`",
            telling.unwrap_or_default().0
        )))
    }

    fn try_instance<'c>(
        &'c self,
        rule: &Rule,
        samples: &Samples<'c>,
        choices: &mut Choices,
    ) -> Verdict {
        let mut ir = Ir::new(&self.ctx);
        match left_side::instance(&mut ir, samples, choices, rule.left) {
            Ok(ops) => self.judge(rule, &mut ir, ops, samples, choices),
            Err(error) => Verdict::Unfit(error.diagnostic().message.to_string()),
        }
    }

    fn judge(
        &self,
        rule: &Rule,
        ir: &mut Ir,
        [module, root]: [OpId; 2],
        samples: &Samples,
        choices: &mut Choices,
    ) -> Verdict {
        let original = ir.clone_op(module, &mut Mapping::default());
        let draws = if rule.is_exact { DRAWS } else { 0 };
        let mut evaluations: Vec<_> =
            (0..draws).map(|_| Evaluation::draw(ir, root, samples, choices)).collect();
        let results: Vec<Value> = root.results(ir).to_vec();
        let before: Vec<_> =
            evaluations.iter_mut().map(|known| known.of_all(ir, &results)).collect();
        let values = match rule.replacement(ir, root, None) {
            Ok(values) => values,
            Err(reason) => return Verdict::Unfit(reason.into_owned()),
        };
        Builder::before(ir, root).replace(root, &values);

        let fails = |ir: &Ir, problem: String| {
            let [before, after] = [original, module]
                .map(|op| op.print_with(ir, PrintOptions::new().local_scope(true)));
            Verdict::Fails(format!("{problem}\nThis IR:\n{before}\nbecomes:\n{after}"))
        };
        if let Err(error) = verify_without_symbol_uses(module, ir) {
            return fails(
                ir,
                format!("gives IR that is not valid: {}", error.diagnostic().message),
            );
        }
        for (mut known, before) in evaluations.into_iter().zip(before) {
            let after = known.of_all(ir, &values);
            if let Some(difference) = known.difference(ir, &before, &after) {
                return fails(ir, format!("changes a value: {difference}"));
            }
        }
        // Not both together: a set that lowers may well undo what is canonical.
        for (patterns, start) in
            [(Patterns::new().rules(self.rules), module), (Patterns::canonical(), original)]
        {
            let copy = ir.clone_op(start, &mut Mapping::default());
            if !Rewriter::new(&patterns).max_rewrites(MAX_REWRITES).run(ir, copy).converged {
                return fails(
                    ir,
                    format!("starts rewriting that has not ended after {MAX_REWRITES} steps"),
                );
            }
        }
        Verdict::Passes
    }
}
