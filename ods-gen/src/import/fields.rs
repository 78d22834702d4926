//! Translates the operands, results, attributes, regions and successors of an op.

use heck::ToLowerCamelCase;
use ods_codegen::code;
use ods_format::model::{Arity, Declaration, Fact, Presence, Slot};

use super::attributes::AttrConstraint;
use super::classes::Entry;
use super::modules::Job;
use super::names::{self, Scope};
use super::provided::export_key;
use super::report::Gap;
use super::stubs::{Task, UNWRITTEN};
use super::values::Kind;
use super::writer::Item;
use super::{Importer, cpp, effects, prose, types};
use crate::tablegen::{LoweredOp, Record};

/// A field of an op's struct.
pub struct Field {
    pub slot: Slot,
    /// The word of its list in `define_ops!`.
    list: &'static str,
    arity: Arity,
    /// The constraint, unless it admits everything.
    pub constraint: Option<String>,
    /// What is written in its place: the same with its summary, or with what it leaves to a stub.
    pub dressed: Option<String>,
    options: Vec<String>,
    default: Option<String>,
    pub ty: String,
    /// The kind of value that stands for it, if it is an attribute.
    pub kind: Option<Kind>,
    /// Whether it is an `Option` that is `None` where MLIR's patterns see a default.
    pub hides_default: bool,
    pub gaps: Vec<(Gap, String)>,
    /// Whether a format can show it as MLIR does.
    pub has_syntax: bool,
    /// The type or attribute that is carried as text, and must be written before a format can show it.
    pub waits_for: Option<String>,
    /// The C++ class that may print its type in a short form, if no record defines it.
    pub unknown_class: Option<String>,
}

impl Field {
    pub fn new(slot: Slot, list: &'static str, item: &str, arity: Arity) -> Field {
        let ty = match arity {
            Arity::One => item.to_owned(),
            Arity::Optional => format!("Option<{item}>"),
            Arity::Variadic => format!("Vec<{item}>"),
            Arity::Nested => format!("Vec<Vec<{item}>>"),
        };
        Field {
            slot,
            list,
            arity,
            constraint: None,
            dressed: None,
            default: None,
            waits_for: None,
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

    /// The field as `define_ops!` lists it.
    pub fn entry(&self, lowered: &LoweredOp, is_camel: bool) -> Entry {
        let (op, names) = (&lowered.op, lowered.op.field(self.slot));
        let variable = lowered.variables.get(&self.slot);
        let mut docs = Item::default();
        docs.docs(&prose::documentation(
            variable.map_or("", |variable| variable.text("summary")),
            "",
        ));
        let implied = if is_camel {
            names.rust_name().to_lower_camel_case()
        } else {
            names.rust_name().to_owned()
        };
        // Only among several results does it show that one has no name.
        let shows = !names.name.is_empty()
            || (matches!(self.slot, Slot::Result(_)) && op.results.len() > 1);
        let rename = (shows && implied != names.name).then(|| format!("rename = {:?}", names.name));
        let effects = variable
            .map(|variable| effects::members(&variable.defs("decorators")))
            .filter(|all| !all.is_empty());
        let effects = effects.map(|effects| format!("effects({})", effects.join(", ")));
        let options = self.options.iter().cloned().chain(effects).chain(rename);
        let anything = match self.slot {
            Slot::Region(_) => "AnyRegion",
            Slot::Successor(_) => "AnySuccessor",
            _ => "AnyType",
        };
        Entry {
            list: self.list,
            docs,
            head: String::from_iter(options.map(|option| format!("#[{option}] "))) + &names.ident,
            wrapper: match self.arity {
                Arity::One => None,
                Arity::Optional => Some("Optional"),
                Arity::Variadic => Some("Variadic"),
                Arity::Nested => Some("VariadicOfVariadic"),
            },
            constraint: self
                .dressed
                .as_deref()
                .or(self.constraint.as_deref())
                .unwrap_or(anything)
                .to_owned(),
            default: self.default.clone(),
        }
    }
}

impl<'a> Importer<'a> {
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
                let mut field = Field::new(
                    slot,
                    if is_operand { "operands" } else { "results" },
                    "Value",
                    arity,
                );
                let value =
                    if is_operand { &mut op.operands[index] } else { &mut op.results[index] };
                value.buildable = constraint.buildable.into();
                if constraint.buildable && !is_operand && arity == Arity::One {
                    field.options.push("buildable".to_owned());
                }
                field.dressed = Some(constraint.rust.clone());
                let is_stock = !constraint.spelt_out.contains(['<', ':']);
                let plain = if is_stock { constraint.spelt_out } else { constraint.rust };
                field.constraint = Some(plain).filter(|rust| rust != "AnyType");
                field.options.extend(value.non_empty.then(|| "non_empty".to_owned()));
                let sizes = record.text("segmentAttrName");
                field.options.extend(
                    (arity == Arity::Nested && sizes != format!("{}_sizes", value.field.name))
                        .then(|| format!("sizes = {sizes:?}")),
                );
                let class = cpp::normal(record.text("cppType"));
                match self.definition_of_class(&class) {
                    Some(def) => {
                        field.waits_for = Some(self.definition(def))
                            .filter(|def| !def.has_short_form)
                            .map(|def| def.name)
                    }
                    None if class.contains("::")
                        && !self.interfaces.contains_key(cpp::last_name(&class)) =>
                    {
                        field.unknown_class = Some(class)
                    }
                    None => {}
                }
                field
            }
            Slot::Region(_) | Slot::Successor(_) => {
                let (marker, item) = if matches!(slot, Slot::Region(_)) {
                    ("regions", "Region")
                } else {
                    ("successors", "Block")
                };
                let mut field = Field::new(slot, marker, item, arity);
                let test =
                    record.def("predicate").map(cpp::whole_condition).filter(|test| test != "true");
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
                match test.filter(|_| field.constraint.is_none()) {
                    Some(test) if marker == "regions" => {
                        field.dressed = Some(self.region_stub(record, &test))
                    }
                    Some(test) => {
                        field.gaps.push((Gap::Check, format!("it must meet {}", code(&test))))
                    }
                    None => {}
                }
                field
            }
        }
    }

    fn attribute_field(&mut self, op: &mut Declaration, index: usize, record: Record<'a>) -> Field {
        let (slot, attribute) = (Slot::Attribute(index), &mut op.attributes[index]);
        let marker = if attribute.is_property() { "properties" } else { "attributes" };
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

        let (mut rust, mut default) = (constraint.rust.clone(), None);
        let has_default = attribute.presence.has_default();
        if attribute.presence.is_unit() {
            rust = if attribute.is_property() { "UnitProp" } else { "UnitAttr" }.to_owned();
        } else if attribute.presence.has_default() {
            let plain = self.default_value(&constraint.kind, record.text("defaultValue"));
            default =
                plain.or_else(|| self.default_stub((&op.name, &attribute.field.name), record));
            if default.is_none() {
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
        let is_unit = attribute.presence.is_unit();
        let dressed = (!is_unit).then(|| self.dressed(record, &constraint));
        let kind = if is_unit { Kind::Bool } else { constraint.kind };
        Field {
            constraint: Some(rust),
            dressed,
            default,
            waits_for: constraint.waits_for,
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

    /// An attribute's `constraint` with a stub for what it does not check, under the name and the summary of `record`.
    fn dressed(&mut self, record: Record<'a>, constraint: &AttrConstraint) -> String {
        let is_wrapper = |record: &Record| record.is_anonymous() && !record.is("ConfinedAttr");
        let inner = |record: &Record<'a>| {
            record.def("baseAttr").or(record.def("baseProperty")).filter(|_| is_wrapper(record))
        };
        let record = std::iter::successors(Some(record), inner).last().unwrap_or(record);
        let (mut rust, module) = (constraint.rust.clone(), self.home(record));
        if !constraint.unchecked.is_empty() {
            let condition = constraint.unchecked.join("\n&& ");
            let own =
                (!record.is_anonymous()).then(|| format!("Is{}", self.constraint_names(record)[0]));
            let wishes = Vec::from_iter(own.into_iter().chain(
                types::condition_names(&condition).iter().map(|name| format!("{name}Test")),
            ));
            let task = Task::new(
                Gap::Check,
                "port a condition on attributes; until then it admits all",
                &condition,
            );
            let summary = format!("that is {}", prose::one_line(record.text("summary")));
            let stub =
                self.stub(&format!("attribute {condition}"), (&module, &wishes), task, |name| {
                    Item::of(format!(
                        "pub struct {name};
                    impl AttrPredicate for {name} {{
                        fn summary() -> String {{ {summary:?}.into() }}
                        fn holds(ctx: &Context, attr: Attribute) -> bool {{ true }}
                    }}"
                    ))
                });
            rust = format!("ConfinedAttr<{rust}, {stub}>");
        }
        let is_mlirs = ["CommonAttrConstraints.td", "Properties.td"].contains(&record.place().0)
            && constraint.unchecked.is_empty();
        if record.is_anonymous()
            || is_mlirs
            || !rust.contains('<')
            || record.is("EnumInfo")
            || record.text("summary").is_empty()
        {
            return rust;
        }
        if let Some(path) = self.provided.exported(&export_key(record)) {
            return path;
        }
        if !self.helpers.contains_key(record.name) {
            let path = self.modules.claim_path(&module, &self.constraint_names(record));
            self.declare(
                &path,
                Job::NamedConstraints,
                types::named_constraint("attr", &path, record, &rust),
            );
            self.exports.insert(export_key(record), path.clone());
            self.helpers.insert(record.name.to_owned(), path);
        }
        self.helpers[record.name].clone()
    }

    /// The default that C++ gives the attribute `name` of `op`, once its stub is written.
    fn default_stub(&mut self, (op, name): (&str, &str), constraint: Record) -> Option<String> {
        let written = constraint.text("defaultValue");
        let words = names::from_words(&cpp::telling_words(written), "The");
        let wishes = [names::camel(name, "The")].into_iter().chain(words);
        let wishes = Vec::from_iter(wishes.map(|wish| format!("Default{wish}")));
        let text = "build the default of an attribute, which is optional until then";
        let key = format!("default {} {}", constraint.text("storageType"), cpp::normal(written));
        let stub = self.stub(&key, (&self.module(), &wishes), Task::new(Gap::Syntax, text, written), |name| {
            Item::of(format!(
                "pub struct {name}; impl {name} {{ {UNWRITTEN} pub fn build(ctx: &Context) -> Attribute {{ todo!() }} }}"
            ))
        });
        self.stubs.note_subject(op, &stub);
        self.earlier.written.contains(&stub).then(|| format!("|ctx| {stub}::build(ctx)"))
    }

    fn region_stub(&mut self, record: Record, condition: &str) -> String {
        let own = (!record.is_anonymous()).then(|| names::camel(record.name, "The"));
        let wishes = Vec::from_iter(own.into_iter().chain(types::condition_names(condition)));
        let task = Task::new(
            Gap::Check,
            "port a condition on regions; until then it admits all",
            condition,
        );
        let summary = prose::one_line(record.text("summary"));
        self.stub(&format!("region {condition}"), (&self.home(record), &wishes), task, |name| {
            Item::of(format!(
                "pub struct {name};
                impl RegionConstraint for {name} {{
                    fn summary() -> String {{ {summary:?}.into() }}
                    fn matches(ir: &Ir, region: Region) -> bool {{ true }}
                }}"
            ))
        })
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
