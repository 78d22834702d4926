//! Translates the operands, results, attributes, regions and successors of an op.

use heck::ToLowerCamelCase;
use ods_codegen::code;
use ods_format::model::{Arity, Declaration, Fact, Presence, Slot};

use super::names::{self, Scope};
use super::report::Gap;
use super::values::Kind;
use super::writer::Item;
use super::{Importer, cpp, effects, prose};
use crate::tablegen::{LoweredOp, Record};

/// A field of an op's struct.
pub struct Field {
    pub slot: Slot,
    marker: &'static str,
    /// The constraint, unless it admits everything, and then the marker's options.
    pub constraint: Option<String>,
    options: Vec<String>,
    pub ty: String,
    /// The kind of value that stands for it, if it is an attribute.
    pub kind: Option<Kind>,
    /// Whether it is an `Option` that is `None` where MLIR's patterns see a default.
    pub hides_default: bool,
    gaps: Vec<(Gap, String)>,
    /// Whether a format can show it as MLIR does.
    has_syntax: bool,
    /// The C++ class that may print its type in a short form, if no record defines it.
    pub unknown_class: Option<String>,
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
            kind: None,
            hides_default: false,
            gaps: Vec::new(),
            has_syntax: true,
            unknown_class: None,
        }
    }

    /// Whether it is a dense array of `i64`, or an optional one.
    pub fn holds_sizes(&self) -> bool {
        let constraint =
            self.constraint.as_deref().unwrap_or_default().trim_start_matches("ConfinedAttr<");
        constraint.starts_with("DenseI64ArrayAttr") || constraint == "IntArrayProp<I64Prop>"
    }
}

impl<'a> Importer<'a> {
    pub(super) fn write_field(
        &mut self,
        lowered: &LoweredOp,
        field: &Field,
        is_camel: bool,
        item: &mut Item,
    ) {
        let (op, names) = (&lowered.op, lowered.op.field(field.slot));
        item.docs(&prose::documentation(
            lowered.variables.get(&field.slot).map_or("", |variable| variable.text("summary")),
            "",
        ));
        for (gap, text) in &field.gaps {
            self.leave(item, *gap, &op.name, &format!("{}: {text}", op.describe(field.slot)));
        }
        let implied = if is_camel {
            names.rust_name().to_lower_camel_case()
        } else {
            names.rust_name().to_owned()
        };
        // Only among several results does it show that one has no name.
        let shows = !names.name.is_empty()
            || (matches!(field.slot, Slot::Result(_)) && op.results.len() > 1);
        let rename = (shows && implied != names.name).then(|| format!("rename = {:?}", names.name));
        let variable = lowered.variables.get(&field.slot);
        let effects = variable.and_then(|variable| effects::option(&variable.defs("decorators")));
        let own = field.constraint.iter().chain(&field.options).cloned();
        let options: Vec<_> = own.chain(effects).chain(rename).collect();
        item.marker(field.marker, &options).code(format!("pub {}: {},", names.ident, field.ty));
    }

    /// Translates a slot, and brings the model's facts about it into line.
    pub(super) fn field(&mut self, lowered: &mut LoweredOp<'a>, slot: Slot) -> Field {
        let (record, op) = (lowered.constraints[&slot], &mut lowered.op);
        let arity = op.arity(slot);
        match slot {
            Slot::Subgroup(_) => unreachable!("TableGen has no subgroups"),
            Slot::Attribute(index) => self.attribute_field(op, index, record),
            Slot::Operand(index) | Slot::Result(index) => {
                let constraint = self.type_constraint(record.base());
                let is_operand = matches!(slot, Slot::Operand(_));
                let mut field =
                    Field::new(slot, if is_operand { "operand" } else { "result" }, "Value", arity);
                let value =
                    if is_operand { &mut op.operands[index] } else { &mut op.results[index] };
                value.buildable = constraint.buildable.into();
                if constraint.buildable && !is_operand && arity == Arity::One {
                    field.options.push("buildable".to_owned());
                }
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

    fn attribute_field(&mut self, op: &mut Declaration, index: usize, record: Record<'a>) -> Field {
        let (slot, attribute) = (Slot::Attribute(index), &mut op.attributes[index]);
        let marker = if attribute.is_property() { "prop" } else { "attr" };
        let constraint = if attribute.is_property() {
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
                kind: Some(Kind::Other("Attribute")),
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
        let has_default = attribute.presence.has_default();
        if attribute.presence.is_unit() {
            rust = if attribute.is_property() { "UnitProp" } else { "UnitAttr" }.to_owned();
        } else if attribute.presence.has_default() {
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
        attribute.facts.is_enum = matches!(constraint.kind, Kind::Enum(_)).into();
        attribute.facts.optional_parser = true;
        attribute.facts.reads_colon = constraint.is_generic().into();
        if constraint.is_generic() {
            attribute.facts.reads_colon_qualified = Fact::Yes;
            attribute.syntax = Some(ods_tokens::Syntax::ANY_ATTRIBUTE.into());
        }
        let is_optional = attribute.presence.is_optional() && !attribute.presence.is_unit();
        let kind = if attribute.presence.is_unit() { Kind::Bool } else { constraint.kind };
        Field {
            constraint: Some(rust),
            options: default.map(|value| format!("default = {value}")).into_iter().collect(),
            gaps,
            has_syntax: constraint.has_syntax,
            kind: Some(kind.clone()),
            hides_default: has_default && is_optional,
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

pub(super) fn lacks_syntax(fields: &[Field], slot: Slot) -> bool {
    fields.iter().any(|field| field.slot == slot && !field.has_syntax)
}

/// Gives each field a Rust name that is no other field's name in either language.
pub(super) fn name_fields(op: &mut Declaration) {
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
            Slot::Subgroup(index) => &mut op.subgroups[index].values.field,
        };
        field.ident = name;
    }
}

/// Whether `rename_all = "camelCase"` saves more renames than it needs.
pub(super) fn uses_camel_case(op: &Declaration, fields: &[Field]) -> bool {
    let named =
        || fields.iter().map(|field| op.field(field.slot)).filter(|field| !field.name.is_empty());
    let fitting = |respell: fn(&str) -> String| {
        named().filter(|field| respell(field.rust_name()) == field.name).count()
    };
    fitting(str::to_lower_camel_case) > fitting(str::to_owned)
}
