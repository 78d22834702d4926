//! Translates ops.

use heck::ToLowerCamelCase;
use ods_codegen::checked::ElementKind;
use ods_codegen::emit::code;
use ods_codegen::model::{Arity, Fact, Op, Presence, Slot};
use ods_codegen::{bind, round_trip};

use super::names::{self, Scope};
use super::report::Gap;
use super::values::Kind;
use super::writer::{self, Item};
use super::{Importer, cpp, prose};
use crate::tablegen::{self, LoweredOp, Record};

/// A field of an op's struct.
pub struct Field {
    pub slot: Slot,
    marker: &'static str,
    /// The constraint, unless it admits everything, and then the marker's options.
    pub constraint: Option<String>,
    options: Vec<String>,
    ty: String,
    gaps: Vec<(Gap, String)>,
    /// Whether a format can show it as MLIR does.
    has_syntax: bool,
    /// The C++ class that may print its type in a short form, if no record defines it.
    unknown_class: Option<String>,
}

impl Field {
    fn new(slot: Slot, marker: &'static str, item: &str, arity: Arity) -> Field {
        let ty = match arity {
            Arity::One => item.to_owned(),
            Arity::Optional => format!("Option<{item}>"),
            Arity::Variadic => format!("Vec<{item}>"),
            Arity::Nested => format!("Vec<Vec<{item}>>"),
        };
        Field {
            slot,
            marker,
            constraint: None,
            options: Vec::new(),
            ty,
            gaps: Vec::new(),
            has_syntax: true,
            unknown_class: None,
        }
    }
}

impl<'a> Importer<'a> {
    pub(super) fn op(&mut self, record: Record<'a>, name: &str) -> Item {
        let mut lowered = tablegen::lower_op(record);
        let subject = lowered.op.name.clone();
        name_fields(&mut lowered.op);
        let is_sizes = |op: &Op, slot| {
            op.operands.iter().any(|operand| operand.sizes.map(Slot::Attribute) == Some(slot))
        };
        let slots: Vec<_> = lowered
            .op
            .fields
            .iter()
            .copied()
            .filter(|&slot| !is_sizes(&lowered.op, slot))
            .collect();
        let fields: Vec<_> = slots.into_iter().map(|slot| self.field(&mut lowered, slot)).collect();
        let traits = self.traits(&lowered);

        let mut item = Item::default();
        item.docs(&prose::documentation_or(
            record.text("summary"),
            record.text("description"),
            &subject,
        ));
        let mut options = vec![format!("name = {subject:?}")];
        let is_camel = uses_camel_case(&lowered.op, &fields);
        options.extend(is_camel.then(|| "rename_all = \"camelCase\"".to_owned()));
        options.extend(writer::list("traits", &traits.listed));
        options.extend(
            default_dialect(record).map(|dialect| format!("default_dialect = {dialect:?}")),
        );
        let verify = (!traits.checks.is_empty())
            .then(|| self.scope.claim(&[names::snake(&format!("verify_{name}"), "")]));
        options.extend(verify.iter().map(|function| format!("verify = {function}")));

        // From here on the model says what the Rust declaration does, which may be less than the record did.
        let was_valid = bind::check(tablegen::lower_op(record).op).errors.is_empty();
        let infers = lowered.op.hooks.infer.take().is_some();
        lowered.op.type_rules.clone_from(&traits.rules);
        let obstacle = match (record.flag("hasCustomAssemblyFormat"), &lowered.op.format) {
            (true, _) => Some(
                "its syntax is written in C++; give it a `format`, or `parse` and `print`"
                    .to_owned(),
            ),
            (_, Some(_)) if !was_valid => {
                Some("its format has a mistake, which `ods-gen check` explains".to_owned())
            }
            (_, Some(_)) if traits.has_unknown_terminator => {
                Some("its regions leave out a terminator of another dialect".to_owned())
            }
            _ => self.syntax(&lowered.op, &fields, infers, &mut item, &mut options).err(),
        };
        if let Some(obstacle) = obstacle {
            let format =
                lowered.op.format.as_ref().map(|format| {
                    format!("; its format is {}", code(&prose::one_line(&format.text)))
                });
            self.leave(
                &mut item,
                Gap::Syntax,
                &subject,
                &format!("it is in generic form, as {obstacle}{}", format.unwrap_or_default()),
            );
        }
        self.leave_hooks(record, &subject, &traits, &mut item);

        item.code("#[derive(Op)]").attribute("op", &options);
        item.code(if fields.is_empty() {
            format!("pub struct {name};")
        } else {
            format!("pub struct {name} {{")
        });
        for field in &fields {
            self.write_field(&lowered, field, is_camel, &mut item);
        }
        item.code(if fields.is_empty() { "" } else { "}" });
        if let Some(function) = verify {
            item.blank_line().code(format!(
                "fn {function}(op: {name}Handle, ir: &Ir) -> Result {{ {} }}",
                traits.checks.join("?;")
            ));
        }
        self.sample.consider(record, &lowered.op, &fields, &traits);
        item
    }

    /// Adds the op's format and its waivers to `options`, or says why it cannot have one.
    fn syntax(
        &mut self,
        op: &Op,
        fields: &[Field],
        infers: bool,
        item: &mut Item,
        options: &mut Vec<String>,
    ) -> Result<(), String> {
        let Some(source) = &op.format else { return Ok(()) };
        let checked = bind::check(op.clone());
        let Some(format) = &checked.format else {
            let needs =
                if infers { " (C++ infers its result types; port that to `infer`)" } else { "" };
            return Err(format!(
                "without its C++ {}{needs}",
                checked.errors.first().map_or("", |error| &error.message)
            ));
        };
        let (mut directives, mut unwritable) = (Vec::new(), None);
        format.walk(|element| match &element.kind {
            ElementKind::Custom(custom) if !directives.contains(&code(&custom.name)) => {
                directives.push(code(&custom.name))
            }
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
        if !directives.is_empty() {
            return Err(format!(
                "its custom directives are written in C++: {}",
                directives.join(", ")
            ));
        }
        if let Some(slot) = unwritable {
            return Err(format!("the text of its {} is written by C++", op.describe(slot)));
        }
        options.push(writer::format_option(&source.text));
        format.walk(|element| {
            let ElementKind::Type { of, qualified: false } = element.kind else { return };
            let field = fields.iter().find(|field| of.slot() == Some(field.slot) && op.arity(field.slot) == Arity::One);
            if let Some((slot, class)) = field.and_then(|field| Some((field.slot, field.unknown_class.as_ref()?))) {
                let text = format!("the type of {} is written in full, where the C++ class {} may leave out its prefix", op.describe(slot), code(class));
                self.leave(item, Gap::Syntax, &op.name, &text);
            }
        });
        let mut waivers = Vec::new();
        for warning in round_trip::analyse(op, format).warnings {
            let (message, waiver) =
                (&warning.diagnostic.message, round_trip::waiver(warning.diagnostic.code));
            item.comment(&format!("Waived, to keep MLIR's text: {message}."));
            self.report.add(Gap::RoundTrip, &op.name, message);
            waivers.extend((!waivers.contains(&waiver)).then_some(waiver));
        }
        options.extend(writer::list("allow", &waivers));
        Ok(())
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
        for unchecked in &traits.unchecked {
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
        let canonicalizer = "its canonicalizer to `patterns`";
        let mut others = flagged(&[
            ("hasFolder", "its folder to `fold`"),
            ("hasCanonicalizer", canonicalizer),
            ("hasCanonicalizeMethod", canonicalizer),
        ]);
        others.extend(traits.unported.iter().cloned());
        if !others.is_empty() {
            self.leave(item, Gap::Behaviour, subject, &format!("port {}", others.join(", ")));
        }
    }

    fn write_field(&mut self, lowered: &LoweredOp, field: &Field, is_camel: bool, item: &mut Item) {
        let (op, names) = (&lowered.op, lowered.op.field(field.slot));
        item.docs(&prose::documentation(
            lowered.variables.get(&field.slot).map_or("", |variable| variable.text("summary")),
            "",
        ));
        for (gap, text) in &field.gaps {
            self.leave(item, *gap, &op.name, &format!("{}: {text}", op.describe(field.slot)));
        }
        let implied =
            if is_camel { names.rust_name().to_lower_camel_case() } else { names.rust_name() };
        // Only among several results does it show that one has no name.
        let shows = !names.name.is_empty()
            || (matches!(field.slot, Slot::Result(_)) && op.results.len() > 1);
        let rename = (shows && implied != names.name).then(|| format!("rename = {:?}", names.name));
        let options: Vec<_> =
            field.constraint.iter().chain(&field.options).cloned().chain(rename).collect();
        item.marker(field.marker, &options).code(format!("pub {}: {},", names.ident, field.ty));
    }

    /// Translates a slot, and brings the model's facts about it into line.
    fn field(&mut self, lowered: &mut LoweredOp<'a>, slot: Slot) -> Field {
        let (record, op) = (lowered.constraints[&slot], &mut lowered.op);
        let arity = op.arity(slot);
        match slot {
            Slot::Attribute(index) => self.attribute_field(op, index, record),
            Slot::Operand(index) | Slot::Result(index) => {
                let constraint = self.type_constraint(record.base());
                let is_operand = matches!(slot, Slot::Operand(_));
                let mut field =
                    Field::new(slot, if is_operand { "operand" } else { "result" }, "Value", arity);
                let value =
                    if is_operand { &mut op.operands[index] } else { &mut op.results[index] };
                value.buildable = constraint.buildable.into();
                field.constraint = Some(constraint.rust).filter(|rust| rust != "AnyType");
                field.options.extend(value.non_empty.then(|| "non_empty".to_owned()));
                let sizes = record.text("segmentAttrName");
                field.options.extend(
                    (arity == Arity::Nested && sizes != format!("{}_sizes", value.field.name))
                        .then(|| format!("sizes = {sizes:?}")),
                );
                let class = cpp::normal(record.text("cppType"));
                match self.definition_of_class(&class) {
                    Some(def) => field.has_syntax = self.definition(def).has_short_form,
                    None if class.contains("::")
                        && !self.interfaces.contains(cpp::last_name(&class)) =>
                    {
                        field.unknown_class = Some(class)
                    }
                    None => {}
                }
                field
            }
            Slot::Region(_) | Slot::Successor(_) => {
                let (marker, item) = if matches!(slot, Slot::Region(_)) {
                    ("region", "Region")
                } else {
                    ("successor", "Block")
                };
                let mut field = Field::new(slot, marker, item, arity);
                let test =
                    record.def("predicate").map(cpp::condition).filter(|test| test != "true");
                let sized = [
                    ("hasNItems", "SizedRegion"),
                    ("hasNItemsOrMore", "MinSizedRegion"),
                    ("hasNItemsOrLess", "MaxSizedRegion"),
                ];
                let count = |function| {
                    u32::try_from(cpp::number(&format!("{function}($_self,@)"), test.as_deref()?)?)
                        .ok()
                };
                field.constraint = sized
                    .iter()
                    .find_map(|(function, rust)| Some(format!("{rust}<{}>", count(function)?)));
                field.gaps.extend(
                    test.iter()
                        .filter(|_| field.constraint.is_none())
                        .map(|test| (Gap::Check, format!("verify {}", code(test)))),
                );
                field
            }
        }
    }

    fn attribute_field(&mut self, op: &mut Op, index: usize, record: Record<'a>) -> Field {
        let (slot, attribute) = (Slot::Attribute(index), &mut op.attributes[index]);
        let marker = if attribute.property { "prop" } else { "attr" };
        let constraint = if attribute.property {
            self.property_constraint(record)
        } else {
            Some(self.attr_constraint(record))
        };
        let Some(constraint) = constraint else {
            attribute.presence = Presence::Optional;
            let gaps = vec![(
                Gap::Syntax,
                format!(
                    "its C++ type {} is kept as any attribute",
                    code(&cpp::normal(record.text("storageType")))
                ),
            )];
            return Field {
                constraint: Some("AnyAttr".to_owned()),
                gaps,
                has_syntax: false,
                ..Field::new(slot, marker, "Attribute", Arity::Optional)
            };
        };
        let mut gaps: Vec<_> = constraint
            .unchecked
            .iter()
            .map(|what| (Gap::Check, format!("verify {what}")))
            .collect();
        let (mut rust, mut default) = (constraint.rust.clone(), None);
        if attribute.presence.is_unit() {
            rust = if attribute.property { "UnitProp" } else { "UnitAttr" }.to_owned();
        } else if attribute.presence.default().is_some() {
            default = self.default_value(&constraint.kind, record.text("defaultValue"));
            if default.is_none() {
                gaps.push((
                    Gap::Syntax,
                    format!(
                        "give it the default {}",
                        code(&cpp::normal(record.text("defaultValue")))
                    ),
                ));
                attribute.presence = Presence::Optional;
            }
        }
        attribute.facts.typed = constraint.typed.into();
        attribute.facts.optional_parser = true;
        attribute.facts.reads_colon = constraint.is_generic().into();
        if constraint.is_generic() {
            attribute.facts.reads_colon_qualified = Fact::Yes;
            attribute.syntax = Some(tablegen::any_attribute());
        }
        let is_optional = attribute.presence.is_optional() && !attribute.presence.is_unit();
        let kind = if attribute.presence.is_unit() { Kind::Bool } else { constraint.kind };
        Field {
            constraint: Some(rust),
            options: default.map(|value| format!("default = {value}")).into_iter().collect(),
            gaps,
            has_syntax: constraint.has_syntax,
            ..Field::new(
                slot,
                marker,
                &field_type(&kind),
                if is_optional { Arity::Optional } else { Arity::One },
            )
        }
    }
}

/// The macro takes a field's `Option` for its arity, so a value that is itself one goes by another name.
fn field_type(kind: &Kind) -> String {
    match kind {
        Kind::Optional(member) => {
            format!("ods_runtime::constraint::OptionalValue<{}>", member.rust())
        }
        _ => kind.rust(),
    }
}

fn lacks_syntax(fields: &[Field], slot: Slot) -> bool {
    fields.iter().any(|field| field.slot == slot && !field.has_syntax)
}

/// Gives each field a Rust name that is no other field's name in either language.
fn name_fields(op: &mut Op) {
    let mut scope = Scope::default();
    let mut slots = op.fields.clone();
    // Those that keep their name choose first.
    slots.sort_by_key(|&slot| {
        names::snake(&op.field(slot).name, "").trim_start_matches("r#") != op.field(slot).name
            || op.field(slot).name.is_empty()
    });
    for slot in slots {
        let name = scope.claim(&[names::snake(&op.field(slot).name, op.kind_of(slot))]);
        let field = match slot {
            Slot::Operand(index) => &mut op.operands[index].field,
            Slot::Result(index) => &mut op.results[index].field,
            Slot::Attribute(index) => &mut op.attributes[index].field,
            Slot::Region(index) => &mut op.regions[index].field,
            Slot::Successor(index) => &mut op.successors[index].field,
        };
        field.ident = syn::parse_str(&name).unwrap_or_else(|_| field.ident.clone());
    }
}

/// Whether `rename_all = "camelCase"` saves more renames than it needs.
fn uses_camel_case(op: &Op, fields: &[Field]) -> bool {
    let named =
        || fields.iter().map(|field| op.field(field.slot)).filter(|field| !field.name.is_empty());
    let fitting = |respell: fn(&str) -> String| {
        named().filter(|field| respell(&field.rust_name()) == field.name).count()
    };
    fitting(str::to_lower_camel_case) > fitting(str::to_owned)
}

/// The dialect that a `getDefaultDialect` in the op's C++ plainly returns.
fn default_dialect(record: Record) -> Option<String> {
    let code = cpp::normal(&format!(
        "{} {}",
        record.text("extraClassDeclaration"),
        record.text("extraClassDefinition")
    ));
    let name = code.split_once("getDefaultDialect(){return\"")?.1.split_once("\";}")?.0;
    ods_codegen::format::is_keyword(name).then(|| name.to_owned())
}

fn names_results(record: Record) -> bool {
    record
        .defs("traits")
        .iter()
        .any(|declared| declared.texts("alwaysOverriddenMethods").contains(&"getAsmResultNames"))
}
