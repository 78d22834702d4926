//! Translates `Pat` and `Pattern` into rules.
//!
//! What is in C++ becomes a stub that gives `None`, so its rule does not apply until that is written.

mod left;
mod predicates;
mod right;
mod stubs;

use std::collections::{BTreeMap, HashMap, HashSet};

use ods_codegen::{check, code, expand, front};
use ods_format::model::{Arity, Slot};

use super::fields::Field;
use super::modules::Job;
use super::names::{self, Scope};
use super::op_names::op_name;
use super::report::Gap;
use super::values::Kind;
use super::writer::Item;
use super::{Importer, classes, newer, paths, prose};
use crate::tablegen::{LoweredOp, Node, Record, Records};

/// The longest line of a rule that is not broken.
const WIDTH: usize = 100;

/// Why a pattern cannot be a rule, to complete "it is left out, as …".
type Obstacle = String;

/// What rules need to know of an imported op.
#[derive(Clone)]
pub struct OpFacts {
    rust: String,
    /// The operands and attributes, in the order of the record. One that has no field is `None`.
    arguments: Vec<Option<Typed>>,
    results: Vec<Typed>,
    is_commutative: bool,
    has_regions_or_successors: bool,
    result_types: ResultTypes,
}

/// Whether an op's `build` works out the types of its results.
#[derive(Clone)]
enum ResultTypes {
    Known(bool),
    /// It needs a stub for that.
    InCpp,
    /// The macro's own code tells that from this declaration, which is slow, and so waits until a rule asks.
    Declared(String),
}

/// A field, a variable or an expression, with its Rust type.
#[derive(Clone, PartialEq)]
struct Typed {
    rust: String,
    ty: String,
    /// For an attribute: its constraint, and the kind of the value that stands for it.
    attribute: Option<(String, Kind)>,
    /// Whether it is a field that is `None` where MLIR's patterns see a default.
    hides_default: bool,
}

impl Typed {
    fn plain(rust: impl Into<String>, ty: &str) -> Self {
        let attribute =
            (ty == "Attribute").then(|| ("AnyAttr".to_owned(), Kind::Other("Attribute")));
        Self { rust: rust.into(), ty: ty.to_owned(), attribute, hides_default: false }
    }

    fn is_optional(&self) -> bool {
        self.ty.starts_with("Option<")
    }

    /// Whether it is an attribute with the constraint `wanted`, or with a confined one. Others may have the same Rust
    /// values, and yet no attribute in common with it.
    fn is_of(&self, wanted: &str) -> bool {
        self.attribute.as_ref().is_some_and(|(own, _)| {
            let base = own.trim_start_matches("ConfinedAttr<").strip_prefix(wanted);
            own == wanted || base.is_some_and(|rest| rest.starts_with(','))
        })
    }

    /// Whether its type is known to be `Copy`.
    fn is_copied(&self) -> bool {
        let ty = self.present_type();
        ty.starts_with(char::is_lowercase) && !ty.contains(':')
            || ["Value", "Type", "Attribute"].contains(&ty)
    }

    /// Its type without the `Option` of an optional field.
    fn present_type(&self) -> &str {
        self.ty
            .strip_prefix("Option<")
            .and_then(|inner| inner.strip_suffix('>'))
            .unwrap_or(&self.ty)
    }
}

impl OpFacts {
    /// `declaration` is `None` if the types need a stub, so that rules give them themselves.
    pub fn new(
        rust: &str,
        lowered: &LoweredOp,
        fields: &[Field],
        traits: &[String],
        declaration: Option<&classes::Op>,
    ) -> Self {
        let op = &lowered.op;
        let typed = |slot: Slot| {
            let field = fields.iter().find(|field| field.slot == slot)?;
            let attribute = field.constraint.clone().zip(field.kind.clone());
            let (rust, ty) = (op.field(slot).ident.clone(), field.ty.clone());
            Some(Typed { rust, ty, attribute, hides_default: field.hides_default })
        };
        let arguments =
            op.fields.iter().filter(|slot| matches!(slot, Slot::Operand(_) | Slot::Attribute(_)));
        Self {
            rust: rust.to_owned(),
            arguments: arguments.map(|&slot| typed(slot)).collect(),
            results: (0..op.results.len()).filter_map(|index| typed(Slot::Result(index))).collect(),
            is_commutative: traits.iter().any(|listed| listed == "Commutative"),
            has_regions_or_successors: !op.regions.is_empty()
                || op.fields.iter().any(|&slot| {
                    matches!(slot, Slot::Successor(_)) && op.arity(slot) == Arity::One
                }),
            result_types: declaration.map_or(ResultTypes::InCpp, |op| {
                ResultTypes::Declared(op.shape.declaration(&op.head(), None).rust())
            }),
        }
    }

    fn infers_types(&self) -> bool {
        match &self.result_types {
            ResultTypes::Known(infers) => *infers,
            ResultTypes::InCpp => false,
            ResultTypes::Declared(rust) => {
                let read = front::define_ops(rust.parse().unwrap_or_default());
                check::family(read).item.iter().any(|op| !expand::takes_result_types(op))
            }
        }
    }
}

pub fn root(pattern: Record<'_>) -> Option<Record<'_>> {
    pattern.node("sourcePattern").operator().filter(|operator| operator.is("Op"))
}

/// The patterns that belong to an import: those rooted in its own dialects, and all of the files that were named.
/// Then come the others.
pub fn of_dialects(
    records: &Records,
    is_own: impl Fn(&str) -> bool,
) -> (Vec<Record<'_>>, Vec<Record<'_>>) {
    let is_wanted = |pattern: &Record| {
        records.is_in_root(*pattern) || root(*pattern).is_some_and(|op| is_own(op.dialect_name()))
    };
    // LLVM's instruction selection has a class of the same name.
    let all = records.of_class("Pattern").into_iter();
    all.filter(|pattern| pattern.node("sourcePattern").operator().is_some()).partition(is_wanted)
}

/// Each op that `pattern` matches or builds.
pub fn ops(pattern: Record<'_>) -> Vec<Record<'_>> {
    let built = ["resultPatterns", "supplementalPatterns"]
        .into_iter()
        .flat_map(|field| pattern.nodes(field));
    [pattern.node("sourcePattern")].into_iter().chain(built).flat_map(Node::ops).collect()
}

fn benefit(pattern: Record) -> (i64, i64) {
    let added =
        pattern.node("benefitDelta").arguments().first().and_then(|added| added.int()).unwrap_or(0);
    let ops = i64::try_from(pattern.node("sourcePattern").ops().len()).unwrap_or(0);
    (ops, ops.saturating_add(added).clamp(0, u32::MAX.into()))
}

/// Of patterns with one root and one benefit, MLIR tries first the one whose name is first. We go by the text.
fn in_order_of_trial(mut patterns: Vec<Record>) -> Vec<Record> {
    let mut rivals: HashMap<_, Vec<usize>> = HashMap::new();
    for (position, &pattern) in patterns.iter().enumerate() {
        rivals
            .entry((root(pattern).map(|op| op.name), benefit(pattern).1))
            .or_default()
            .push(position);
    }
    for positions in rivals.into_values() {
        let mut sorted: Vec<_> = positions.iter().map(|&position| patterns[position]).collect();
        sorted.sort_by_cached_key(|pattern| {
            // A longer run of digits is a greater number.
            let runs =
                pattern.name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
            Vec::from_iter(runs.map(|run| {
                if run[0].is_ascii_digit() { (b'0', run.len(), run) } else { (run[0], 0, run) }
            }))
        });
        positions
            .into_iter()
            .zip(sorted)
            .for_each(|(position, pattern)| patterns[position] = pattern);
    }
    patterns
}

/// One pattern on its way to Rust.
struct Translation<'i, 'a> {
    importer: &'i mut Importer<'a>,
    pattern: Record<'a>,
    scope: Scope,
    /// What each symbol stands for: one thing, or the results of an op.
    symbols: HashMap<&'a str, Vec<Typed>>,
    /// The results of the root.
    results: Vec<Typed>,
    /// The variables that guards and results are given.
    used: HashSet<String>,
    /// The variables that the source binds more than once.
    repeated: HashSet<String>,
    guards: Vec<String>,
    /// The statements of the right side, if each new op gets a name.
    statements: Option<Vec<String>>,
    stubs: Vec<String>,
}

impl<'a> Translation<'_, 'a> {
    fn variable(&mut self, wish: &str) -> String {
        self.scope.claim(&[names::snake(wish, "value")])
    }

    fn facts(&self, op: Record) -> Result<OpFacts, Obstacle> {
        self.importer
            .op_facts
            .get(op.name)
            .cloned()
            .ok_or_else(|| format!("the op {} is not imported", code(op.name)))
    }

    /// What a symbol stands for. `name__1` is the second result of `name`.
    fn lookup(&mut self, symbol: &str) -> Result<Vec<Typed>, Obstacle> {
        let (name, index) = split_symbol(symbol);
        let all = self.symbols.get(name);
        let found = match index {
            Some(index) => all.and_then(|all| all.get(index)).map(|one| vec![one.clone()]),
            None => all.cloned(),
        };
        let found =
            found.ok_or_else(|| format!("nothing binds {}", code(&format!("${symbol}"))))?;
        self.used.extend(found.iter().map(|one| one.rust.clone()));
        Ok(found)
    }

    fn lookup_one(&mut self, symbol: &str) -> Result<Typed, Obstacle> {
        let mut all = self.lookup(symbol)?;
        all.pop()
            .filter(|_| all.is_empty())
            .ok_or_else(|| format!("{} is not one value", code(&format!("${symbol}"))))
    }

    /// The rule, after its name and the colon.
    fn sides(&mut self, names_each_op: bool) -> Result<[String; 3], Obstacle> {
        let left = self.root(self.pattern.node("sourcePattern"))?;
        for constraint in self.pattern.nodes("constraints") {
            let guard = self.constraint(constraint)?;
            self.guards.push(guard);
        }
        self.statements = names_each_op.then(Vec::new);
        let right = self.replacement()?;
        let guard = self.guards.join(" && ");
        // C++ need not look at all that it is given.
        let is_outside_name = |letter: char| !letter.is_alphanumeric() && !"_#".contains(letter);
        let words = [&guard, &right].into_iter().flat_map(|code| code.split(is_outside_name));
        let used = words.filter(|word| self.used.contains(*word)).map(str::to_owned);
        Ok([left.write(&used.chain(self.repeated.iter().cloned()).collect()), guard, right])
    }
}

fn split_symbol(symbol: &str) -> (&str, Option<usize>) {
    match symbol.rsplit_once("__").map(|(name, index)| (name, index.parse())) {
        Some((name, Ok(index))) => (name, Some(index)),
        _ => (symbol, None),
    }
}

impl<'a> Importer<'a> {
    /// Lists the patterns that only an include has brought, by the dialect in which they are rooted.
    pub(super) fn report_foreign(&mut self, patterns: &[Record<'a>]) {
        let mut counts = BTreeMap::<_, usize>::new();
        for op in patterns.iter().filter_map(|&pattern| root(pattern)) {
            *counts.entry(op.dialect_name()).or_default() += 1;
        }
        for (dialect, count) in counts {
            let text = format!(
                "the included patterns that are rooted in this dialect ({count}) are left out; \
                 import their file, or this dialect"
            );
            self.report.add(Gap::Behaviour, &prose::one_line(dialect), &text);
        }
    }

    /// Tells rules about an op that another crate holds, if it has the fields of its record.
    pub(super) fn learn_provided_op(&mut self, record: Record<'a>) {
        let Some(entry) = self.provided.get(&op_name(record)) else { return };
        let mut lowered = newer::lower_op(record);
        if self.op_facts.contains_key(record.name)
            || [entry.operands.len(), entry.results.len()]
                != [lowered.op.operands.len(), lowered.op.results.len()]
        {
            return;
        }
        let mut fields = Vec::new();
        for slot in lowered.op.fields.clone() {
            let op = &mut lowered.op;
            match slot {
                Slot::Operand(index) => {
                    op.operands[index].field.ident.clone_from(&entry.operands[index])
                }
                Slot::Result(index) => {
                    op.results[index].field.ident.clone_from(&entry.results[index])
                }
                Slot::Attribute(index) => {
                    let field = self.field(&mut lowered, slot);
                    let names = &mut lowered.op.attributes[index].field;
                    let plain = |constraint: &str| {
                        let inner = constraint
                            .trim_start_matches("ConfinedAttr<")
                            .trim_start_matches("IntEnumAttr<");
                        paths::bare(inner.split([',', '>']).next().unwrap_or(inner)).to_owned()
                    };
                    let is_alike = |[name, _, constraint, default]: &&[String; 4]| {
                        *name == names.name
                            && Some(plain(constraint)) == field.constraint.as_deref().map(plain)
                            && default.is_empty() != field.ty.starts_with("Option<")
                    };
                    if let Some([_, ident, ..]) = entry.members.iter().find(is_alike) {
                        names.ident.clone_from(ident);
                        fields.push(field);
                    }
                    continue;
                }
                _ => continue,
            }
            fields.push(Field::new(slot, "", "Value", op.arity(slot)));
        }
        let is_commutative =
            lowered.traits.iter().any(|record| record.text("trait") == "IsCommutative");
        let facts = OpFacts::new(&entry.path, &lowered, &fields, &[], None);
        let result_types = ResultTypes::Known(entry.is_buildable);
        self.op_facts.insert(record.name, OpFacts { is_commutative, result_types, ..facts });
    }

    /// Declares a set of rules for each file of `patterns` and each dialect that they are rooted in. Returns the paths
    /// of the sets.
    pub(super) fn rules(&mut self, patterns: Vec<Record<'a>>) -> Vec<String> {
        let mut sets = BTreeMap::<_, Vec<_>>::new();
        for pattern in patterns {
            let rooted = root(pattern).map(Record::dialect_name).filter(|name| self.is_own(name));
            let dialect =
                rooted.or(self.own.first().map(|own| own.text("name"))).unwrap_or_default();
            sets.entry((dialect, pattern.place().0)).or_default().push(pattern);
        }
        let declare = |((dialect, file), patterns)| {
            self.dialect = dialect;
            self.rule_set(file, patterns)
        };
        sets.into_iter().map(declare).collect()
    }

    fn rule_set(&mut self, file: &str, patterns: Vec<Record<'a>>) -> String {
        let (module, stem) = (self.module(), file.rsplit_once('.').map_or(file, |(stem, _)| stem));
        let wish = if stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
            names::shouty(stem)
        } else {
            "RULES".to_owned()
        };
        let set = self.modules.claim_path(&module, &[wish.clone(), wish + "_RULES"]);
        let mut body = Item::default();
        body.docs(&format!(
            "The patterns of {}.",
            if file.is_empty() { "the source".to_owned() } else { code(&prose::one_line(file)) }
        ));
        body.fixed(format!("pub set {set};"));
        for pattern in in_order_of_trial(patterns) {
            let matched = Vec::from_iter(
                pattern.node("sourcePattern").ops().iter().map(|op| op.text("opName")),
            );
            let built =
                Vec::from_iter(ops(pattern).iter().skip(matched.len()).map(|op| op.text("opName")));
            let wishes = match root(pattern).filter(|_| pattern.is_anonymous()) {
                Some(op) => vec![
                    format!("{}_rule", op.text("opName")),
                    format!("{}_rule", matched.join("_of_")),
                    format!("{}_to_{}", matched.join("_of_"), built.first().unwrap_or(&"value")),
                    format!("{}_at_line_{}", op.text("opName"), pattern.place().1),
                ],
                None => vec![pattern.name.to_owned(), format!("{}_of_{stem}", pattern.name)],
            };
            let name = self.modules.claim(
                &module,
                &Vec::from_iter(wishes.iter().map(|wish| names::snake(wish, "rule"))),
            );
            body.fixed("");
            match self.rule(pattern, &name) {
                Ok((rule, stubs)) => {
                    self.report.rule_count += 1;
                    self.stubs.note_subject(&name, &stubs.join(" "));
                    body.fixed(rule);
                }
                Err(obstacle) => {
                    let (file, line) = pattern.place();
                    let which = match pattern.is_anonymous() {
                        true => format!("at {}", code(&format!("{file}:{line}"))),
                        false => code(pattern.name),
                    };
                    self.leave(
                        &mut body,
                        Gap::Behaviour,
                        &name,
                        &format!("the pattern {which} is left out, as {obstacle}"),
                    );
                }
            }
        }
        self.modules.add(
            &module,
            Job::Rules,
            Item::invocation("ods_runtime::define_rules", &[body]),
        );
        set
    }

    /// The text of a rule, and the stubs that it waits for.
    fn rule(&mut self, pattern: Record<'a>, name: &str) -> Result<(String, Vec<String>), Obstacle> {
        let mut translate = |names_each_op| {
            let mut translation = Translation {
                importer: self,
                pattern,
                scope: Scope::default(),
                symbols: HashMap::new(),
                results: Vec::new(),
                used: HashSet::new(),
                repeated: HashSet::new(),
                guards: Vec::new(),
                statements: None,
                stubs: Vec::new(),
            };
            ["ir", "ctx", "builder"].into_iter().for_each(|taken| _ = translation.variable(taken));
            translation.sides(names_each_op).map(|sides| (sides, translation.stubs))
        };
        // One tree reads best. But if any op needs a name they all get one, so that they are built in MLIR's order.
        let ([left, guard, right], stubs) = translate(false).or_else(|_| translate(true))?;

        let (by_default, benefit) = benefit(pattern);
        let mut text =
            if benefit == by_default { String::new() } else { format!("#[benefit({benefit})]\n") };
        let matched = pattern.node("sourcePattern").ops();
        if matched
            .iter()
            .any(|op| self.op_facts.get(op.name).is_some_and(|facts| facts.is_commutative))
        {
            text.push_str("#[in_order]\n");
        }
        let guard = if guard.len() < WIDTH { guard } else { guard.replace(" && ", "\n    && ") };
        let guard = (!guard.is_empty()).then(|| format!("if {guard}"));
        let parts = Vec::from_iter(
            [format!("rule {name}: {left}")]
                .into_iter()
                .chain(guard)
                .chain([format!("=> {right};")]),
        );
        let is_short = paths::shortest(&parts.concat()).len() < WIDTH && !right.contains('\n');
        text += &if is_short { parts.join(" ") } else { parts.join("\n").replace('\n', "\n    ") };

        let tokens = text.parse().map_err(|_| "it cannot be written in Rust".to_owned())?;
        match expand::rule_mistakes(tokens).first() {
            Some(mistake) => Err(mistake.diagnostic.message.clone()),
            None => Ok((text, stubs)),
        }
    }
}
