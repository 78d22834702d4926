//! A test that a dialect reads back what it prints.
//!
//! ```
//! # use ods_runtime::builtin::BuiltinDialect as MyDialect;
//! ods_runtime::testing::round_trip::<MyDialect>();
//! ```

mod choices;
mod instance;
mod samples;

use std::collections::BTreeSet;
use std::io::Write;

use choices::Choices;
use instance::Generator;
use samples::Samples;

use crate::{Context, Dialect, DialectDef, Ir, OpDef, OpId, PrintOptions, Source};

/// How many random instances are tried for each valid one that is wanted.
const TRIES_PER_CASE: usize = 40;

/// Prints seeded random instances of every op of `D`, and checks that parsing gives the same IR.
///
/// # Panics
/// If one does not survive, with the smallest such instance that can be found.
pub fn round_trip<D: Dialect>() {
    match RoundTrip::new::<D>().run() {
        Ok(untested) if untested.is_empty() => {}
        // Not `eprintln!`, which the test harness hides when a test passes.
        Ok(untested) => {
            _ = writeln!(
                std::io::stderr(),
                "no valid random instance was found of: {}",
                untested.join(", ")
            )
        }
        Err(failure) => panic!("{failure}"),
    }
}

/// [`round_trip`], with its settings.
#[derive(Debug)]
pub struct RoundTrip {
    ctx: Context,
    dialect: &'static DialectDef,
    seed: u64,
    cases: usize,
    examples: Vec<String>,
}

/// IR that does not read back.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The name of the op that was being tested. The fault may lie with one that was made to go with it.
    pub op: &'static str,
    /// The IR, in generic form.
    pub generic: String,
    /// What was printed for it.
    pub printed: String,
    /// What that was read as, in generic form, or why it could not be read.
    pub read: String,
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { op, generic, printed, read } = self;
        write!(
            f,
            "IR that tests '{op}' does not read back. This IR:\n{generic}is printed \
             as:\n{printed}which reads as:\n{read}"
        )
    }
}

impl std::error::Error for Failure {}

impl RoundTrip {
    /// A test of every op of `D`.
    pub fn new<D: Dialect>() -> Self {
        let mut ctx = Context::new();
        ctx.allow_unregistered_dialects(true).enable_threading(false).register::<D>();
        Self { ctx, dialect: D::DEFINITION, seed: 0, cases: 32, examples: Vec::new() }
    }

    /// Chooses other instances.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many valid instances of each op to check. The default is 32.
    #[must_use]
    pub fn cases(self, cases: usize) -> Self {
        Self { cases, ..self }
    }

    /// Adds MLIR text whose ops are checked too, and whose types and attributes are used in random instances.
    /// It covers the ops whose verifiers no random instance gets past.
    #[must_use]
    pub fn example(mut self, text: &str) -> Self {
        self.examples.push(text.into());
        self
    }

    /// Runs `setup` on the context, to register the dialects that examples use.
    #[must_use]
    pub fn setup(mut self, setup: impl FnOnce(&mut Context)) -> Self {
        setup(&mut self.ctx);
        self
    }

    /// Runs the test, and returns the ops of which no valid instance was found. Ops that waive a round-trip
    /// warning are left out.
    ///
    /// # Errors
    /// With the first op that does not read back, in its smallest instance.
    ///
    /// # Panics
    /// If an example is not valid.
    pub fn run(&self) -> Result<Vec<&'static str>, Failure> {
        let (mut samples, mut tested) = (Samples::new(&self.ctx, self.dialect), BTreeSet::new());
        for text in &self.examples {
            let mut ir = Ir::new(&self.ctx);
            let module =
                ir.parse(Source::new("<example>", text)).unwrap_or_else(|error| panic!("{error}"));
            samples.learn(&ir, module);
            tested.extend(module.walk(&ir).filter_map(|op| op.definition(&ir)).map(|op| op.name));
            reads_back(&mut ir, module)?;
        }
        let ops = self.dialect.ops.iter().filter(|op| !op.waives_round_trip);
        for &op in ops.clone() {
            let seeds = (0..self.cases * TRIES_PER_CASE)
                .map(|number| Choices::random((self.seed, op.name, number)));
            let mut valid = seeds.filter_map(|mut choices| {
                Some((self.try_instance(op, &samples, &mut choices)?, choices))
            });
            for (verdict, choices) in valid.by_ref().take(self.cases) {
                tested.insert(op.name);
                verdict.map_err(|failure| {
                    choices
                        .shrink(failure, |smaller| self.try_instance(op, &samples, smaller)?.err())
                })?;
            }
        }
        Ok(ops.map(|op| op.name).filter(|name| !tested.contains(name)).collect())
    }

    /// The verdict on the instance that `choices` describe; `None` if it is not valid.
    fn try_instance(
        &self,
        op: &'static OpDef,
        samples: &Samples,
        choices: &mut Choices,
    ) -> Option<Result<(), Failure>> {
        let mut ir = Ir::new(&self.ctx);
        let module = Generator::new(&mut ir, samples, choices).module(op)?;
        let is_waived = |op: OpId| op.definition(&ir).is_some_and(|op| op.waives_round_trip);
        let is_valid = !module.walk(&ir).any(is_waived)
            && crate::verify::verify_without_symbol_uses(module, &ir).is_ok();
        is_valid.then(|| check(&mut ir, module, op.name))
    }
}

/// Checks that `module`, which must be valid, reads back from its custom and its generic form. Attributes that
/// equal their defaults may be dropped from it.
///
/// # Errors
/// If it does not.
pub fn reads_back(ir: &mut Ir, module: OpId) -> Result<(), Failure> {
    check(ir, module, "builtin.module")
}

fn check(ir: &mut Ir, module: OpId, op: &'static str) -> Result<(), Failure> {
    let printed = module.print_with(ir, PrintOptions::new().assume_verified(true));
    let generic = essence(ir, module);
    for printed in [printed, generic.clone()] {
        let read = match ir.parse_unverified(Source::new("<printed>", &printed)) {
            Ok(again) => essence(ir, again),
            Err(error) => format!("{error}\n"),
        };
        if read != generic {
            return Err(Failure { op, generic, printed, read });
        }
    }
    Ok(())
}

/// The generic form, after the attributes that equal their defaults are made alike.
fn essence(ir: &mut Ir, module: OpId) -> String {
    for op in module.walk(ir).collect::<Vec<_>>() {
        for (slot, info) in op.kind(ir).slots.iter().enumerate() {
            if op.slots(ir)[slot].is_some() && op.slots(ir)[slot] == info.default {
                op.set_slot(ir, slot, info.initial);
            }
        }
    }
    module.print_with(ir, PrintOptions::new().generic(true).local_scope(true)) + "\n"
}
