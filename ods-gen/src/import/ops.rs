//! Translates ops.

use ods_codegen::code;
use ods_format::checked::{ElementKind, Format};
use ods_format::diagnostic;
use ods_format::model::{Arity, Declaration, Slot};
use ods_format::round_trip::{Findings, Overlap, Owner};

use super::classes::{Op, OpOption, Shape};
use super::fields::{Field, name_fields, uses_camel_case};
use super::patterns::OpFacts;
use super::report::Gap;
use super::traits::Traits;
use super::writer::{self, Item};
use super::{Importer, cpp, effects, names, newer, paths, prose, reach};
use crate::tablegen::{LoweredOp, Record};

/// The op that is being translated.
pub struct Subject<'a> {
    pub record: Record<'a>,
    /// Its name in the IR.
    pub name: String,
    pub path: String,
}

impl Subject<'_> {
    /// Its Rust name without the `Op`.
    pub fn stem(&self) -> &str {
        let name = paths::bare(&self.path);
        name.strip_suffix("Op").unwrap_or(name)
    }

    pub fn handle(&self) -> String {
        format!("{}Handle", self.path)
    }
}

/// What is known of an op so far.
pub struct Draft<'a> {
    pub subject: Subject<'a>,
    pub lowered: LoweredOp<'a>,
    pub fields: Vec<Field>,
    pub traits: Traits<'a>,
    pub options: Vec<OpOption>,
    /// Its docs and comments.
    pub prelude: Item,
}

impl Draft<'_> {
    /// Adds `member` to the option `key(…)`, unless it is there.
    pub fn list(&mut self, key: &'static str, member: impl Into<String>) {
        let option = OpOption::Member(key, member.into());
        self.options.extend((!self.options.contains(&option)).then_some(option));
    }

    fn waits(&self) -> bool {
        self.options.iter().any(|option| matches!(option, OpOption::Member("stubs", _)))
    }
}

impl<'a> Importer<'a> {
    pub(super) fn op(&mut self, record: Record<'a>, path: &str) -> Op<'a> {
        let mut draft = self.draft(record, path);
        let is_camel = uses_camel_case(&draft.lowered.op, &draft.fields);
        draft
            .options
            .extend(is_camel.then(|| OpOption::Value("rename_all", "\"camelCase\"".to_owned())));
        effects::members(&effects::on_op(&draft.lowered))
            .into_iter()
            .for_each(|effect| draft.list("effects", effect));
        self.implement_interfaces(&mut draft);
        let dialect = default_dialect(record)
            .map(|dialect| OpOption::Value("default_dialect", format!("{dialect:?}")));
        draft.options.extend(dialect);

        // From here on the model says what the Rust declaration does, which may be less than the record did.
        let infers = std::mem::take(&mut draft.lowered.op.infers);
        draft.lowered.op.type_rules.clone_from(&draft.traits.rules);
        let waits_for_types = self.give_syntax(&mut draft, infers);
        self.give_hooks(&mut draft, infers);

        let mut prelude = std::mem::take(&mut draft.prelude);
        let Draft { subject, lowered, fields, traits, .. } = &draft;
        let is_declared = |name: &str| {
            self.is_definition(name) || self.enums.values().any(|known| known.name == name)
        };
        self.reaches_ops &=
            !draft.waits() && reach::reaches_op(&lowered.op, fields, traits, is_declared);
        if self.is_own(self.dialect) {
            self.sample.consider(record, &lowered.op, fields, traits);
        }
        let mut shape = Shape {
            traits: traits.listed.clone(),
            options: draft.options.clone(),
            ..Shape::default()
        };
        for field in fields {
            let list = match field.slot {
                Slot::Result(_) => 1,
                Slot::Region(_) => 2,
                Slot::Successor(_) => 3,
                _ => 0,
            };
            shape.lists[list].push(field.entry(lowered, is_camel));
            for (gap, text) in &field.gaps {
                self.leave(
                    &mut prelude,
                    *gap,
                    &subject.name,
                    &format!("{}: {text}", lowered.op.describe(field.slot)),
                );
            }
        }
        let classes = record
            .classes()
            .filter(|class| !["Op", "Arguments", "Results"].contains(class))
            .collect();
        let op = Op { prelude, rust: path.to_owned(), name: subject.name.clone(), classes, shape };
        let facts = OpFacts::new(
            path,
            lowered,
            fields,
            &traits.listed,
            Some(&op).filter(|_| !waits_for_types),
        );
        self.op_facts.insert(record.name, facts);
        op
    }

    fn draft(&mut self, record: Record<'a>, path: &str) -> Draft<'a> {
        let mut lowered = newer::lower_op(record);
        let subject = Subject { record, name: lowered.op.name.clone(), path: path.to_owned() };
        name_fields(&mut lowered.op);
        let mut slots = lowered.op.fields.clone();
        slots.retain(|&slot| {
            !lowered
                .op
                .operands
                .iter()
                .any(|operand| operand.sizes.map(Slot::Attribute) == Some(slot))
        });
        let fields = slots.into_iter().map(|slot| self.field(&mut lowered, slot)).collect();
        let traits = self.traits(&lowered);
        let mut prelude = Item::default();
        prelude.docs(&prose::documentation_or(
            record.text("summary"),
            record.text("description"),
            &subject.name,
        ));
        Draft { subject, lowered, fields, traits, options: Vec::new(), prelude }
    }

    fn implement_interfaces(&mut self, draft: &mut Draft<'a>) {
        let is_symbol = draft.traits.listed.iter().any(|listed| listed == "Symbol");
        let mut interfaces = self.worst_cases(&draft.subject, &draft.lowered, is_symbol);
        let named =
            |field: &Field| (draft.lowered.op.field(field.slot).ident.clone(), field.ty.clone());
        let (fields, subject) = (Vec::from_iter(draft.fields.iter().map(named)), &draft.subject);
        for &declared in &draft.traits.interfaces {
            interfaces.push(self.implement(
                declared,
                (subject.record, &subject.handle(), &subject.name),
                &fields,
            ));
        }
        interfaces.into_iter().for_each(|interface| draft.list("interfaces", interface));
        if is_symbol && draft.lowered.op.find("sym_name").is_none() {
            draft
                .prelude
                .comment("Its `sym_name` is not declared, and stands among its other attributes.");
            draft.list("allow", "incomplete_op");
        }
    }

    /// Gives the op its format, or stubs for its parser and printer. Returns whether some of its types wait for C++.
    fn give_syntax(&mut self, draft: &mut Draft<'a>, infers: bool) -> bool {
        let (record, format) = (draft.subject.record, draft.lowered.op.format.clone());
        let formats = &self.request.formats;
        let of_class = || record.classes().rev().find_map(|class| formats.get(class));
        if let Some(own) = formats.get(&draft.subject.name).or_else(of_class) {
            draft.options.push(OpOption::Value("format", writer::format_literal(own)));
            return false;
        }
        let mut waits_for_types = false;
        let obstacle = match (record.flag("hasCustomAssemblyFormat"), &format) {
            (false, None) => None,
            _ if !ods_tokens::is_keyword(&draft.subject.name) => {
                Some("its name cannot be written without quotes".to_owned())
            }
            // A format wins, since a class may set the flag for those of its ops that have none.
            (true, None) => {
                draft.options.extend(self.syntax_hooks(&draft.subject));
                None
            }
            _ if !ods_format::check(&newer::lower_op(record).op).errors.is_empty() => {
                Some("its format has a mistake, which `ods-gen check` explains".to_owned())
            }
            _ => {
                self.stub_types(draft, infers);
                waits_for_types = draft.waits();
                self.give_format(draft).err()
            }
        };
        if let Some(obstacle) = obstacle {
            let format =
                format.map(|format| format!("; its format is {}", code(&prose::one_line(&format))));
            let text =
                format!("it is in generic form, as {obstacle}{}", format.unwrap_or_default());
            self.leave(&mut draft.prelude, Gap::Syntax, &draft.subject.name, &text);
        }
        waits_for_types
    }

    /// Adds the op's format, its stubs and its waivers, or says why it cannot have one.
    fn give_format(&mut self, draft: &mut Draft<'a>) -> Result<(), String> {
        let check = |op: &Declaration| {
            let checked = ods_format::check(op);
            let why = || {
                format!(
                    "without its C++ {}",
                    checked.errors.first().map_or("", |error| &error.message)
                )
            };
            Ok::<_, String>((checked.format.clone().ok_or_else(why)?, checked.findings))
        };
        let (format, _) = check(&draft.lowered.op)?;
        self.stub_short_forms(draft, &format);
        let (format, findings) = check(&draft.lowered.op)?;
        let text = self.stub_directives(draft, &format)?;
        draft.options.push(OpOption::Value("format", writer::format_literal(&text)));
        draft
            .traits
            .unknown_terminator
            .clone()
            .into_iter()
            .for_each(|stub| draft.list("stubs", stub));
        for (slot, class) in classes_in_cpp(&draft.lowered.op, &draft.fields, &format) {
            let text = format!(
                "the type of {} is written in full, where the C++ class {} may leave out its prefix",
                draft.lowered.op.describe(slot),
                code(&class)
            );
            self.leave(&mut draft.prelude, Gap::Syntax, &draft.subject.name, &text);
        }
        let waivers = self.waive(&mut draft.prelude, &draft.subject.name, &findings);
        waivers.into_iter().for_each(|waiver| draft.list("allow", waiver));
        Ok(())
    }

    /// Reports the round-trip warnings of `subject`, and returns their waivers.
    pub(super) fn waive(
        &mut self,
        item: &mut Item,
        subject: &str,
        findings: &Findings,
    ) -> Vec<String> {
        let mut waivers = Vec::new();
        // A stub does not say what its text starts with, so nothing is held against that.
        let asks_a_stub = |overlap: &Overlap| {
            let mut owners = overlap.sets.iter().flat_map(|set| &set.declared);
            !overlap.or_unknown && owners.any(|(owner, _)| matches!(owner, Owner::Directive(_)))
        };
        let warnings =
            findings.warnings.iter().filter(|warning| !warning.only_if.iter().any(asks_a_stub));
        for warning in warnings.map(|warning| &warning.diagnostic) {
            let (message, waiver) = (&warning.message, diagnostic::waiver(warning.code));
            item.comment(&format!("Waived, to keep MLIR's text: {message}."));
            self.report.add(Gap::RoundTrip, subject, message);
            waivers.extend((!waivers.contains(&waiver)).then_some(waiver));
        }
        waivers
    }

    fn give_hooks(&mut self, draft: &mut Draft<'a>, infers: bool) {
        let (record, name) = (draft.subject.record, draft.subject.name.clone());
        for (rule, _) in std::mem::take(&mut draft.traits.in_cpp) {
            let stub = self.predicate_stub(
                rule,
                &[
                    &names::camel(rule.text("rhs"), ""),
                    "Follows",
                    &names::camel(rule.text("lhs"), ""),
                ]
                .concat(),
            );
            draft.traits.listed.push(stub);
        }
        if infers
            && !draft.options.iter().any(|option| matches!(option, OpOption::Value("infer", _)))
        {
            self.check_inferred_types(draft);
        }
        draft.options.extend(self.hooks(&draft.subject));
        // A constant needs a `fold`. Without one, its value is unknown.
        if draft.traits.listed.iter().any(|listed| listed == "ConstantLike")
            && !record.flag("hasFolder")
        {
            draft.options.push(OpOption::Value("fold", "|_, _| None::<Attribute>".to_owned()));
        }
        if record.flag(newer::OWN_PROPERTY_PRINTER) {
            let text = "its properties are printed by C++; declare it by hand, with `custom<Name>(prop-dict)`";
            self.leave(&mut draft.prelude, Gap::Syntax, &name, text);
        }
        for interface in &draft.traits.unported {
            self.report.add(
                Gap::Behaviour,
                &name,
                &format!("MLIR's {interface} is not implemented"),
            );
        }
    }
}

/// The values whose types `format` shows, and are of a class that no record defines.
fn classes_in_cpp(op: &Declaration, fields: &[Field], format: &Format) -> Vec<(Slot, String)> {
    let mut found = Vec::new();
    format.walk(|element| {
        let ElementKind::Type { of, qualified: false } = element.kind else { return };
        let field = fields
            .iter()
            .find(|field| of.slot() == Some(field.slot) && op.arity(field.slot) == Arity::One);
        found.extend(field.and_then(|field| Some((field.slot, field.unknown_class.clone()?))));
    });
    found
}

/// The dialect that a `getDefaultDialect` in the op's C++ plainly returns.
fn default_dialect(record: Record) -> Option<String> {
    let body = cpp::body(super::hooks::inline_method(record, "getDefaultDialect")?);
    cpp::capture("return\"@\";", &body)
        .filter(|name| ods_tokens::is_keyword(name))
        .map(str::to_owned)
}
