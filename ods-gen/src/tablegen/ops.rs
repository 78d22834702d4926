//! Lowers the record of an op to the model, as far as checking its format needs.

use std::collections::BTreeMap;

use ods_format::model::{
    Arity, AttrFacts, AttrRole, AttrSlot, Declaration, Fact, Family, Field, Language, Presence,
    RegionSlot, Segments, Slot, SuccessorSlot, TypeRule, ValueSlot,
};

use super::{Record, syntax};

/// An op, and the records that it was made from.
pub struct LoweredOp<'a> {
    pub op: Declaration,
    /// The constraint of each slot, wrappers and all.
    pub constraints: BTreeMap<Slot, Record<'a>>,
    /// The `Arg` or `Res` around a slot's constraint, which describes it.
    pub variables: BTreeMap<Slot, Record<'a>>,
    /// Its traits, with lists flattened.
    pub traits: Vec<Record<'a>>,
}

pub fn lower_op(record: Record) -> LoweredOp {
    let name = match record.dialect_name() {
        "" => record.text("opName").to_owned(),
        dialect => format!("{dialect}.{}", record.text("opName")),
    };
    let traits = traits_of(record);
    let mut lowered = LoweredOp {
        op: Declaration::new(Family::Op, Language::TableGen, name),
        constraints: BTreeMap::new(),
        variables: BTreeMap::new(),
        traits,
    };
    for list in ["arguments", "results", "regions", "successors"] {
        for argument in record.dag(list) {
            if let Some(def) = argument.def {
                lowered.add_slot(list, argument.name, def);
            }
        }
    }
    lowered.link_sizes();
    for index in 0..lowered.traits.len() {
        lowered.add_trait(lowered.traits[index]);
    }
    lowered.op.infers = lowered.traits.iter().any(|&record| is_inference(record))
        && !lowered.traits_give_all_result_types();
    lowered.op.format = record.raw("assemblyFormat").map(str::to_owned);
    lowered
}

/// The traits of an op, a type or an attribute, with the members of lists and the bases of interfaces.
pub fn traits_of(record: Record) -> Vec<Record> {
    let mut traits = Vec::new();
    flatten(record.defs("traits"), &mut traits);
    traits
}

fn flatten<'a>(traits: Vec<Record<'a>>, into: &mut Vec<Record<'a>>) {
    for record in traits {
        if record.is("TraitList") {
            flatten(record.defs("traits"), into);
        } else if !into.iter().any(|known| known.name == record.name) {
            flatten(record.defs("baseInterfaces"), into);
            into.push(record);
        }
    }
}

pub fn is_inference(record: Record) -> bool {
    record.text("cppInterfaceName") == "InferTypeOpInterface"
        && record.text("cppNamespace") == "::mlir"
}

fn is_buildable(constraint: Record) -> bool {
    !constraint.base().text("builderCall").is_empty()
}

impl<'a> LoweredOp<'a> {
    fn add_slot(&mut self, list: &str, name: &str, def: Record<'a>) {
        let constraint = def.def("constraint").filter(|_| def.is("OpVariable")).unwrap_or(def);
        let (op, field) = (&mut self.op, Field::named(name));
        let slot = match list {
            "regions" => {
                let variadic = constraint.is("VariadicRegion");
                let needs_blocks = constraint.is("MinSizedRegion") || constraint.is("SizedRegion");
                let non_empty =
                    !variadic && needs_blocks && !constraint.text("summary").contains(" 0 ");
                op.regions.push(RegionSlot { field, variadic, non_empty });
                Slot::Region(op.regions.len() - 1)
            }
            "successors" => {
                op.successors.push(SuccessorSlot {
                    field,
                    variadic: constraint.is("VariadicSuccessor"),
                    non_empty: false,
                });
                Slot::Successor(op.successors.len() - 1)
            }
            "results" => {
                op.results.push(value_slot(field, constraint));
                Slot::Result(op.results.len() - 1)
            }
            _ if constraint.is("TypeConstraint") => {
                op.operands.push(value_slot(field, constraint));
                Slot::Operand(op.operands.len() - 1)
            }
            _ => {
                op.attributes.push(attr_slot(field, constraint));
                Slot::Attribute(op.attributes.len() - 1)
            }
        };
        op.fields.push(slot);
        self.constraints.insert(slot, constraint);
        if def.is("OpVariable") {
            self.variables.insert(slot, def);
        }
    }

    fn link_sizes(&mut self) {
        let Declaration { operands, attributes, .. } = &mut self.op;
        for (index, operand) in
            operands.iter_mut().enumerate().filter(|(_, operand)| operand.arity == Arity::Nested)
        {
            let name = self.constraints[&Slot::Operand(index)].text("segmentAttrName");
            operand.sizes = attributes.iter().position(|attribute| attribute.field.name == name);
        }
    }

    fn add_trait(&mut self, record: Record) {
        let op = &mut self.op;
        match if record.is_mlirs_own() { record.text("trait") } else { "" } {
            "IsTerminator" => op.terminator = true,
            "AttrSizedOperandSegments" => op.operand_segments = Segments::Stored,
            "AttrSizedResultSegments" => op.result_segments = Segments::Stored,
            _ if record.name == "SameVariadicOperandSize" => op.operand_segments = Segments::Equal,
            _ if record.name == "SameVariadicResultSize" => op.result_segments = Segments::Equal,
            _ => {
                let rule = type_rule(op, record);
                op.type_rules.extend(rule);
            }
        }
    }

    /// Whether `mlir-tblgen` writes the op's type inference itself, in which case its formats do not call it.
    fn traits_give_all_result_types(&self) -> bool {
        let op = &self.op;
        if op.results.iter().any(|result| result.arity.is_variable()) {
            return false;
        }
        if op.type_rules.iter().any(|rule| matches!(rule, TypeRule::SameOperandsAndResult)) {
            return op.operands.iter().any(|operand| !operand.arity.is_variable());
        }
        if self.traits.iter().any(|record| record.name == "InferTypeOpInterface") {
            return false;
        }
        let mut known: Vec<_> =
            op.results.iter().map(|result| result.buildable == Fact::Yes).collect();
        for _ in 0..known.len() {
            for rule in &op.type_rules {
                let (sources, targets) = match rule {
                    TypeRule::AllMatch(slots) => (slots.clone(), slots.clone()),
                    TypeRule::MatchWith { from, to, .. } => (from.clone(), vec![*to]),
                    _ => continue,
                };
                let has_source = sources
                    .iter()
                    .any(|slot| !matches!(slot, &Slot::Result(index) if !known[index]));
                for target in targets {
                    if let Slot::Result(index) = target {
                        known[index] |= has_source;
                    }
                }
            }
        }
        !known.contains(&false)
    }
}

/// The rule that a trait stands for, if it ties types in a way that formats can use.
pub fn type_rule(op: &Declaration, record: Record) -> Option<TypeRule> {
    let between = |from, to, ranged| {
        Some(TypeRule::MatchWith {
            from: vec![op.find(record.text(from))?],
            to: op.find(record.text(to))?,
            ranged,
        })
    };
    match record.name {
        "SameOperandsAndResultType" => Some(TypeRule::SameOperandsAndResult),
        "SameTypeOperands" => Some(TypeRule::SameOperands),
        _ if record.is("AllTypesMatch") => Some(TypeRule::AllMatch(
            record.texts("values").iter().filter_map(|name| op.find(name)).collect(),
        )),
        _ if record.is("TypesMatchWith") => {
            between("lhs", "rhs", record.is("RangedTypesMatchWith"))
        }
        _ if record.is("ShapedTypeMatchesElementCountAndTypes") => {
            between("shaped", "elements", true)
        }
        _ => None,
    }
}

fn value_slot(field: Field, constraint: Record) -> ValueSlot {
    let shapes = [
        ("VariadicOfVariadic", Arity::Nested),
        ("Variadic", Arity::Variadic),
        ("Optional", Arity::Optional),
    ];
    let arity = shapes
        .into_iter()
        .find(|(class, _)| constraint.is(class))
        .map_or(Arity::One, |(_, arity)| arity);
    ValueSlot {
        field,
        constraint: None,
        arity,
        buildable: is_buildable(constraint).into(),
        non_empty: constraint.flag("minSize"),
        sizes: None,
        has_default_type: false,
        syntax: Some(syntax::of_type(constraint.base())),
    }
}

fn attr_slot(field: Field, constraint: Record) -> AttrSlot {
    let property = constraint.is("Property");
    let presence = match (constraint.flag("isOptional"), constraint.text("defaultValue").is_empty())
    {
        _ if matches!(constraint.base().name, "UnitAttr" | "UnitProp") => Presence::Unit,
        (false, true) => Presence::Required,
        (true, true) => Presence::Optional,
        (false, false) => Presence::Default,
        (true, false) => Presence::OptionalDefault,
    };
    let has_fixed_type = constraint.def("valueType").is_some_and(is_buildable);
    let is_any_kind = matches!(constraint.text("storageType"), "" | "::mlir::Attribute");
    let cases = constraint.cases();
    let facts = AttrFacts {
        reads_colon: (!has_fixed_type && is_any_kind).into(),
        reads_colon_qualified: (!has_fixed_type).into(),
        // `mlir-tblgen` leaves this to the C++ compiler.
        typed: Fact::Yes,
        is_enum: cases.is_some().into(),
        optional_parser: !property || !constraint.text("optionalParser").is_empty(),
        unit_property: false,
    };
    let syntax = Some(if property {
        syntax::of_property(constraint)
    } else {
        syntax::of_attribute(constraint)
    });
    let role = if property { AttrRole::Property } else { AttrRole::Attribute };
    let enum_syntax = cases.map(|info| syntax::of_bare_enum(info).as_property());
    AttrSlot { field, role, presence, facts, is_list: false, syntax, enum_syntax }
}
