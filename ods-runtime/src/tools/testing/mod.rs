//! Tests that a dialect reads back what it prints, and that [its rules](check_rules) are sound.
//!
//! ```
//! # use ods_runtime::builtin::BuiltinDialect as MyDialect;
//! ods_runtime::testing::round_trip_strict::<MyDialect>();
//! ```

mod choices;
mod instance;
mod rules;
mod samples;
mod signature;
mod texts;
mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use choices::Choices;
use instance::Generator;
pub use rules::{RuleCheck, RuleFailure, check_rules};
use samples::Samples;
use values::Definition;

use crate::{
    Attribute, Context, Dialect, DialectDef, Error, Ir, OpDef, OpId, PrintOptions, Source,
};

/// How many random instances are tried for each valid one that is wanted.
const TRIES_PER_CASE: usize = 40;
/// How many are tried before an op is given up, if none is valid.
const TRIES_FOR_ANY: usize = 3000;

/// Prints seeded random instances of every op, type and attribute of `D`, and checks that parsing gives the same.
/// Those of which no valid instance is found are named on standard error.
///
/// # Panics
/// If one does not survive, with the smallest such instance that can be found.
#[track_caller]
pub fn round_trip<D: Dialect>() {
    match RoundTrip::new::<D>().untested() {
        Ok(untested) if untested.is_empty() => {}
        Ok(untested) => {
            let names: Vec<_> = untested.iter().map(Untested::name).collect();
            // Not `eprintln!`, which the test harness hides when a test passes.
            _ = writeln!(
                std::io::stderr(),
                "no valid random instance was found of: {}",
                names.join(", ")
            );
        }
        Err(failure) => panic!("{failure}"),
    }
}

/// Like [`round_trip`], but nothing may be left untested.
///
/// # Panics
/// As [`RoundTrip::run_strict`] does.
#[track_caller]
pub fn round_trip_strict<D: Dialect>() {
    RoundTrip::new::<D>().run_strict();
}

/// A context for random instances, whose operands come from unregistered ops.
fn context_with<D: Dialect>() -> Context {
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true).enable_threading(false).register::<D>();
    ctx
}

/// Rewrites an op in place to one form among those that mean the same.
type Normalize = fn(&mut Ir, OpId);

/// [`round_trip`], with its settings.
#[derive(Debug)]
pub struct RoundTrip {
    ctx: Context,
    dialect: &'static DialectDef,
    seed: u64,
    cases: usize,
    examples: Vec<String>,
    normalize: Normalize,
}

/// IR, or a type or an attribute, that does not read back.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The name of the op, type or attribute that was being tested. The fault may lie with one that was made to go
    /// with it.
    pub op: &'static str,
    /// The IR, in generic form; or the struct of the type or attribute, as `Debug` shows it.
    pub generic: String,
    /// What was printed for it.
    pub printed: String,
    /// What that was read as, in the same form, or why it could not be read.
    pub read: String,
    subject: Subject,
}

#[derive(Clone, Copy, Debug)]
enum Subject {
    Ir,
    Value,
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { op, generic, printed, read, subject } = self;
        match subject {
            Subject::Ir => writeln!(f, "IR that tests '{op}' does not read back. This IR:")?,
            Subject::Value => writeln!(f, "a value of '{op}' does not read back. This value:")?,
        }
        write!(f, "{generic}is printed as:\n{printed}which reads as:\n{read}")
    }
}

impl std::error::Error for Failure {}

/// Something of which no valid instance was found.
enum Untested {
    /// An op, and what was most often wrong with it.
    Op(&'static str, String),
    Value(Definition),
}

impl Untested {
    fn name(&self) -> String {
        match self {
            Self::Op(name, _) => (*name).to_owned(),
            Self::Value(definition) => definition.to_string(),
        }
    }
}

impl RoundTrip {
    /// A test of every op, type and attribute of `D`.
    pub fn new<D: Dialect>() -> Self {
        Self {
            ctx: context_with::<D>(),
            dialect: D::DEFINITION,
            seed: 0,
            cases: 32,
            examples: Vec::new(),
            normalize: |_, _| {},
        }
    }

    /// Chooses other instances.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many valid instances of each op to check. The default is 32, which is also the least for
    /// types and attributes.
    #[must_use]
    pub fn cases(self, cases: usize) -> Self {
        Self { cases, ..self }
    }

    /// Adds MLIR text whose ops, types and attributes are checked too. The types and attributes are also used in
    /// random instances. It covers the verifiers that no random instance gets past.
    #[must_use]
    pub fn example(mut self, text: &str) -> Self {
        self.examples.push(text.into());
        self
    }

    /// Has `normalize` rewrite each op in place before two modules are compared. It is for syntax that writes several
    /// ops alike because they mean the same, as affine subscripts do with maps that number their dimensions differently.
    #[must_use]
    pub fn normalize(self, normalize: fn(&mut Ir, OpId)) -> Self {
        Self { normalize, ..self }
    }

    /// Runs `setup` on the context, to register the dialects that examples use.
    #[must_use]
    pub fn setup(mut self, setup: impl FnOnce(&mut Context)) -> Self {
        setup(&mut self.ctx);
        self
    }

    /// Runs the test, and returns the ops of which no valid instance was found. Whatever waives a round-trip
    /// warning is left out.
    ///
    /// # Errors
    /// With the first type, attribute or op that does not read back, in its smallest instance.
    ///
    /// # Panics
    /// If an example is not valid.
    pub fn run(&self) -> Result<Vec<&'static str>, Failure> {
        let op = |untested| if let Untested::Op(name, _) = untested { Some(name) } else { None };
        Ok(self.untested()?.into_iter().filter_map(op).collect())
    }

    /// Runs the test, and demands a valid instance of every op, type and attribute that waives no round-trip warning.
    ///
    /// # Panics
    /// If something does not read back or is left untested, or if an example is not valid.
    #[track_caller]
    pub fn run_strict(&self) {
        let untested = match self.untested() {
            Ok(untested) => untested,
            Err(failure) => panic!("{failure}"),
        };
        let line = |untested: &Untested| match untested {
            Untested::Op(name, reason) => format!("  {name}, mostly because: {reason}\n"),
            Untested::Value(definition) => format!("  {definition}\n"),
        };
        assert!(
            untested.is_empty(),
            "no valid random instance was found of:\n{}help: give an instance of each, as in \
             `RoundTrip::new::<MyDialect>().example(text).run_strict()`",
            untested.iter().map(line).collect::<String>()
        );
    }

    fn untested(&self) -> Result<Vec<Untested>, Failure> {
        let (mut samples, mut in_examples) =
            (Samples::new(&self.ctx, self.dialect.name, self.seed, self.cases), BTreeSet::new());
        let mut examples = Vec::new();
        for text in &self.examples {
            let mut ir = Ir::new(&self.ctx);
            let module =
                ir.parse(Source::new("<example>", text)).unwrap_or_else(|error| panic!("{error}"));
            samples.learn(&ir, module);
            in_examples
                .extend(module.walk(&ir).filter_map(|op| op.definition(&ir)).map(|op| op.name));
            examples.push((ir, module));
        }
        // Types and attributes come first, so that no op is blamed for them.
        let mut untested = self.test_values(&samples)?;
        examples
            .iter_mut()
            .try_for_each(|(ir, module)| check(ir, *module, "builtin.module", self.normalize))?;
        for &op in self.dialect.ops.iter().filter(|op| !op.waives_round_trip) {
            let is_in_example = in_examples.contains(op.name);
            let mut reason =
                self.test_op(op, &samples, if is_in_example { 0 } else { TRIES_FOR_ANY })?;
            if reason.is_some() && !is_in_example && samples.widen() {
                reason = self.test_op(op, &samples, TRIES_FOR_ANY)?;
            }
            untested.extend(
                reason.filter(|_| !is_in_example).map(|reason| Untested::Op(op.name, reason)),
            );
        }
        Ok(untested)
    }

    fn test_values(&self, samples: &Samples) -> Result<Vec<Untested>, Failure> {
        let ctx = &self.ctx;
        let types = self.dialect.types.iter().map(|ty| Definition::of_type(ty));
        let definitions =
            types.chain(self.dialect.attrs.iter().map(|attr| Definition::of_attribute(attr)));
        let mut untested = Vec::new();
        for definition in definitions.filter(|definition| !definition.waives_round_trip) {
            let all = samples.declared.iter().copied();
            let mut own =
                all.filter(|&value| Definition::of(ctx, value) == Some(definition)).peekable();
            untested.extend(own.peek().is_none().then_some(Untested::Value(definition)));
            own.try_for_each(|value| values::check(ctx, value))?;
        }
        Ok(untested)
    }

    /// Checks random instances of `op`, with at least `tries_for_any` tries to find the first. If none is valid, it
    /// gives the commonest reason.
    fn test_op(
        &self,
        op: &'static OpDef,
        samples: &Samples,
        tries_for_any: usize,
    ) -> Result<Option<String>, Failure> {
        let (mut valid, mut reasons) = (0, BTreeMap::<String, usize>::new());
        for number in 0.. {
            let tries =
                (self.cases * TRIES_PER_CASE).max(if valid == 0 { tries_for_any } else { 0 });
            if valid == self.cases || number >= tries {
                break;
            }
            let mut choices = Choices::random((self.seed, op.name, number));
            match self.try_instance(op, samples, &mut choices) {
                Ok(Ok(())) => valid += 1,
                Ok(Err(failure)) => {
                    return Err(choices.shrink(failure, |smaller| {
                        self.try_instance(op, samples, smaller).ok()?.err()
                    }));
                }
                Err(error) => {
                    *reasons.entry(error.diagnostic().message.to_string()).or_default() += 1
                }
            }
        }
        let commonest = reasons.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default().0;
        Ok((valid == 0).then_some(commonest))
    }

    /// The verdict on the instance that `choices` describe, or why it is not valid.
    fn try_instance<'c>(
        &'c self,
        op: &'static OpDef,
        samples: &Samples<'c>,
        choices: &mut Choices,
    ) -> Result<Result<(), Failure>, Error> {
        let mut ir = Ir::new(&self.ctx);
        let module = Generator::new(&mut ir, samples, choices).module(op)?;
        if let Some(waived) =
            module.walk(&ir).filter_map(|op| op.definition(&ir)).find(|op| op.waives_round_trip)
        {
            return Err(Error::message(format!(
                "it needs '{}', which waives a round-trip warning",
                waived.name
            )));
        }
        crate::verify::verify_without_symbol_uses(module, &ir)?;
        Ok(check(&mut ir, module, op.name, self.normalize))
    }
}

/// Checks that `module`, which must be valid, reads back from its custom and its generic form. Attributes that
/// equal their defaults may be dropped from it.
///
/// # Errors
/// If it does not.
pub fn reads_back(ir: &mut Ir, module: OpId) -> Result<(), Failure> {
    check(ir, module, "builtin.module", |_, _| {})
}

fn check(ir: &mut Ir, module: OpId, op: &'static str, normalize: Normalize) -> Result<(), Failure> {
    let printed = module.print_with(ir, PrintOptions::new().assume_verified(true));
    let generic = essence(ir, module, normalize);
    for printed in [printed, generic.clone()] {
        let read = match ir.parse_unverified(Source::new("<printed>", &printed)) {
            Ok(again) => essence(ir, again, normalize),
            Err(error) => format!("{error}\n"),
        };
        if read != generic {
            return Err(Failure { op, generic, printed, read, subject: Subject::Ir });
        }
    }
    Ok(())
}

/// The generic form, after the attributes that mean the same are made alike.
fn essence(ir: &mut Ir, module: OpId, normalize: Normalize) -> String {
    for op in module.walk(ir).collect::<Vec<_>>() {
        normalize(ir, op);
        for (slot, info) in op.kind(ir).slots.iter().enumerate() {
            if op.slots(ir)[slot].is_some() && op.slots(ir)[slot] == info.default {
                op.set_slot(ir, slot, info.initial);
            }
        }
        for (slot, declared) in op.definition(ir).map_or(&[][..], |op| op.attrs).iter().enumerate()
        {
            // A `UnitProp` is set by `true` as well as by `unit`.
            let is_unit_property =
                declared.rule.zero.is_some() && (declared.rule.matches)(ir.ctx(), Attribute::UNIT);
            if declared.is_property
                && is_unit_property
                && op.slots(ir)[slot] == Some(Attribute::TRUE)
            {
                op.set_slot(ir, slot, Some(Attribute::UNIT));
            }
        }
    }
    module.print_with(ir, PrintOptions::new().generic(true).local_scope(true)) + "\n"
}
