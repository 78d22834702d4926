//! Translates ops.

use ods_codegen::code;
use ods_format::checked::ElementKind;
use ods_format::diagnostic;
use ods_format::model::{Arity, Declaration, Slot};
use ods_format::round_trip::Findings;

use super::fields::{Field, lacks_syntax, name_fields, uses_camel_case};
use super::patterns::OpFacts;
use super::report::Gap;
use super::writer::{self, Item};
use super::{Importer, cpp, effects, newer, prose, reach};
use crate::tablegen::Record;

impl<'a> Importer<'a> {
    pub(super) fn op(&mut self, record: Record<'a>, name: &str) -> Item {
        let mut lowered = newer::lower_op(record);
        let subject = lowered.op.name.clone();
        name_fields(&mut lowered.op);
        let is_sizes = |op: &Declaration, slot| {
            op.operands.iter().any(|operand| operand.sizes.map(Slot::Attribute) == Some(slot))
        };
        let slots: Vec<_> = lowered
            .op
            .fields
            .iter()
            .copied()
            .filter(|&slot| !is_sizes(&lowered.op, slot))
            .collect();
        let mut fields: Vec<_> =
            slots.into_iter().map(|slot| self.field(&mut lowered, slot)).collect();
        let mut traits = self.traits(&lowered);

        let mut item = Item::default();
        item.docs(&prose::documentation_or(
            record.text("summary"),
            record.text("description"),
            &subject,
        ));
        let mut options = vec![format!("name = {subject:?}")];
        let is_camel = uses_camel_case(&lowered.op, &fields);
        options.extend(is_camel.then(|| "rename_all = \"camelCase\"".to_owned()));
        // Stubs may yet add traits.
        let place_of_traits = options.len();
        options.extend(effects::option(&effects::on_op(&lowered)));
        let is_symbol = traits.listed.iter().any(|listed| listed == "Symbol");
        let (interfaces, stand_ins) = self.worst_cases(record, &lowered, name, is_symbol);
        options.extend(writer::list("interfaces", &interfaces));
        if is_symbol && lowered.op.find("sym_name").is_none() {
            item.comment("Its `sym_name` is not declared, and stands among its other attributes.");
            options.push("allow(incomplete_op)".to_owned());
        }
        options.extend(
            default_dialect(record).map(|dialect| format!("default_dialect = {dialect:?}")),
        );

        // From here on the model says what the Rust declaration does, which may be less than the record did.
        let was_valid = ods_format::check(&newer::lower_op(record).op).errors.is_empty();
        let infers = std::mem::take(&mut lowered.op.infers);
        lowered.op.type_rules.clone_from(&traits.rules);
        let (mut stubs, mut waits_for_types) = (Vec::new(), false);
        let obstacle = match (record.flag("hasCustomAssemblyFormat"), &lowered.op.format) {
            (true, _) | (_, Some(_)) if !ods_tokens::is_keyword(&subject) => {
                Some("its name cannot be written without quotes".to_owned())
            }
            // A format wins, since a class may set the flag for those of its ops that have none.
            (true, None) => Some(
                "its syntax is written in C++; give it a `format`, or `parse` and `print`"
                    .to_owned(),
            ),
            (_, Some(_)) if !was_valid => {
                Some("its format has a mistake, which `ods-gen check` explains".to_owned())
            }
            (_, Some(_)) if traits.has_unknown_terminator => {
                Some("its regions leave out a terminator of another dialect".to_owned())
            }
            (_, Some(_)) => {
                let infer = self.stub_types(
                    (&mut lowered, name),
                    &mut fields,
                    infers,
                    &mut traits,
                    &mut stubs,
                );
                options.extend(infer);
                waits_for_types = !stubs.is_empty();
                self.syntax((&lowered.op, name), &fields, &mut item, &mut options, &mut stubs).err()
            }
            (false, None) => None,
        };
        options.splice(place_of_traits..place_of_traits, writer::list("traits", &traits.listed));
        options.extend(writer::list("stubs", &stubs));
        if let Some(obstacle) = obstacle {
            let format = lowered
                .op
                .format
                .as_ref()
                .map(|format| format!("; its format is {}", code(&prose::one_line(format))));
            self.leave(
                &mut item,
                Gap::Syntax,
                &subject,
                &format!("it is in generic form, as {obstacle}{}", format.unwrap_or_default()),
            );
        }
        self.leave_hooks(record, &subject, &traits, &mut item);
        // A constant needs a `fold`. Until its own is ported, its value is unknown.
        let is_constant = traits.listed.iter().any(|listed| listed == "ConstantLike");
        options.extend(is_constant.then(|| "fold = |_, _| None::<Attribute>".to_owned()));

        item.code("#[derive(Op)]").attribute("op", &options);
        item.code(if fields.is_empty() {
            format!("pub struct {name};")
        } else {
            format!("pub struct {name} {{")
        });
        for field in &fields {
            self.write_field(&lowered, field, is_camel, &mut item);
        }
        item.code(if fields.is_empty() { "" } else { "}" }).append(&stand_ins);
        let is_declared = |name: &str| {
            self.is_definition(name) || self.enums.values().any(|known| known.name == name)
        };
        self.reaches_ops &=
            stubs.is_empty() && reach::reaches_op(&lowered.op, &fields, &traits, is_declared);
        if record.dialect_name() == self.report.dialect {
            self.sample.consider(record, &lowered.op, &fields, &traits);
        }
        let declaration = Some(&item).filter(|_| !waits_for_types);
        self.op_facts.insert(
            record.name,
            OpFacts::new(name, &lowered, &fields, &traits.listed, declaration),
        );
        item
    }

    /// Adds the op's format and its waivers to `options`, or says why it cannot have one.
    fn syntax(
        &mut self,
        (op, rust): (&Declaration, &str),
        fields: &[Field],
        item: &mut Item,
        options: &mut Vec<String>,
        stubs: &mut Vec<String>,
    ) -> Result<(), String> {
        let checked = ods_format::check(op);
        let Some(format) = &checked.format else {
            return Err(format!(
                "without its C++ {}",
                checked.errors.first().map_or("", |error| &error.message)
            ));
        };
        let mut unwritable = None;
        format.walk(|element| match &element.kind {
            ElementKind::Attribute { index, qualified: false } => {
                unwritable = unwritable
                    .or(Some(Slot::Attribute(*index)).filter(|&slot| lacks_syntax(fields, slot)))
            }
            ElementKind::Type { of, qualified: false } => {
                unwritable = unwritable.or(of
                    .slot()
                    .filter(|&slot| op.arity(slot) == Arity::One && lacks_syntax(fields, slot)))
            }
            _ => {}
        });
        let mut listed = format.listed_attributes().map(Slot::Attribute);
        let unwritable = unwritable.or(listed.find(|&slot| lacks_syntax(fields, slot)));
        if let Some(slot) = unwritable {
            return Err(format!("the text of its {} is written by C++", op.describe(slot)));
        }
        options.push(writer::format_option(&self.stub_directives(
            (op, rust),
            fields,
            format,
            stubs,
        )?));
        format.walk(|element| {
            let ElementKind::Type { of, qualified: false } = element.kind else { return };
            let field = fields
                .iter()
                .find(|field| of.slot() == Some(field.slot) && op.arity(field.slot) == Arity::One);
            if let Some((slot, class)) =
                field.and_then(|field| Some((field.slot, field.unknown_class.as_ref()?)))
            {
                let text = format!(
                    "the type of {} is written in full, where the C++ class {} may leave \
                    out its prefix",
                    op.describe(slot),
                    code(class)
                );
                self.leave(item, Gap::Syntax, &op.name, &text);
            }
        });
        options.extend(self.waive(item, &op.name, &checked.findings));
        Ok(())
    }

    /// Reports the round-trip warnings of `subject`, and returns the option that waives them.
    pub(super) fn waive(
        &mut self,
        item: &mut Item,
        subject: &str,
        findings: &Findings,
    ) -> Option<String> {
        let mut waivers = Vec::new();
        for warning in findings.warnings.iter().map(|warning| &warning.diagnostic) {
            let (message, waiver) = (&warning.message, diagnostic::waiver(warning.code));
            item.comment(&format!("Waived, to keep MLIR's text: {message}."));
            self.report.add(Gap::RoundTrip, subject, message);
            waivers.extend((!waivers.contains(&waiver)).then_some(waiver));
        }
        writer::list("allow", &waivers)
    }

    fn leave_hooks(
        &mut self,
        record: Record,
        subject: &str,
        traits: &super::traits::Traits,
        item: &mut Item,
    ) {
        let flagged = |hooks: &[(&str, &str)]| {
            hooks
                .iter()
                .filter(|(flag, _)| record.flag(flag))
                .map(|(_, text)| (*text).to_owned())
                .collect::<Vec<_>>()
        };
        let verifiers = flagged(&[
            ("hasVerifier", "its verifier to `verify`"),
            ("hasRegionVerifier", "its region verifier to `verify_regions`"),
        ]);
        if !verifiers.is_empty() {
            self.leave(item, Gap::Check, subject, &format!("port {}", verifiers.join(" and ")));
        }
        let transformers = traits.in_cpp.iter().map(|(rule, _)| {
            let transformer = cpp::shortened(&cpp::normal(rule.text("transformer")));
            format!("{}, by {}", code(rule.text("summary")), code(&transformer))
        });
        for unchecked in traits.unchecked.iter().cloned().chain(transformers) {
            self.leave(item, Gap::Check, subject, &format!("verify {unchecked}"));
        }
        if record.text("extraClassDeclaration").contains("getAsmResultNames")
            || names_results(record)
        {
            self.leave(
                item,
                Gap::Syntax,
                subject,
                "its results are named by C++; port that to `result_names`",
            );
        }
        if record.flag(newer::OWN_PROPERTY_PRINTER) {
            let text = "its properties are printed by C++; port that to `custom<Name>(prop-dict)`";
            self.leave(item, Gap::Syntax, subject, text);
        }
        let canonicalizer = "its canonicalizer to `rules` or `patterns`";
        let mut others = flagged(&[
            ("hasFolder", "its folder to `fold`"),
            ("hasCanonicalizer", canonicalizer),
            ("hasCanonicalizeMethod", canonicalizer),
        ]);
        others.extend(traits.unported.iter().cloned());
        if !others.is_empty() {
            self.leave(item, Gap::Behaviour, subject, &format!("port {}", others.join("; port ")));
        }
    }
}

/// The dialect that a `getDefaultDialect` in the op's C++ plainly returns.
fn default_dialect(record: Record) -> Option<String> {
    let code = cpp::normal(&format!(
        "{} {}",
        record.text("extraClassDeclaration"),
        record.text("extraClassDefinition")
    ));
    let name = code.split_once("getDefaultDialect(){return\"")?.1.split_once("\";}")?.0;
    ods_tokens::is_keyword(name).then(|| name.to_owned())
}

fn names_results(record: Record) -> bool {
    record
        .defs("traits")
        .iter()
        .any(|declared| declared.texts("alwaysOverriddenMethods").contains(&"getAsmResultNames"))
}
