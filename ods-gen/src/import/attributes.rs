//! Translates the constraints of attributes.

use super::cpp::{self, Predicate, capture, number};
use super::rule::{fits_number_list, nested, number_list};
use super::values::Kind;
use super::{Importer, paths};
use crate::tablegen::Record;

/// An attribute constraint in Rust.
#[derive(Clone)]
pub struct AttrConstraint {
    pub rust: String,
    /// The Rust value that stands for an attribute.
    pub kind: Kind,
    /// Whether every member has a type.
    pub typed: bool,
    /// Whether a format writes it as MLIR does.
    pub has_syntax: bool,
    /// The attribute that is carried as text, and must be written before a format can show it.
    pub waits_for: Option<String>,
    /// What it does not check, in C++.
    pub unchecked: Vec<String>,
}

impl AttrConstraint {
    pub(super) fn new(rust: impl Into<String>, kind: Kind) -> Self {
        let rust = rust.into();
        let typed = matches!(kind, Kind::Integer(_) | Kind::Float(_) | Kind::Bool)
            || [
                "TypedAttr",
                "TypedStrAttr",
                "StrAttr",
                "APIntAttr",
                "IntegerAttrOf",
                "FloatAttrOf",
            ]
            .iter()
            .any(|name| rust.starts_with(name))
            || rust.contains("ElementsAttr");
        AttrConstraint {
            rust,
            kind,
            typed,
            has_syntax: true,
            waits_for: None,
            unchecked: Vec::new(),
        }
    }

    /// Whether it admits attributes of any kind, and writes them in full.
    pub fn is_generic(&self) -> bool {
        self.rust.trim_start_matches("ConfinedAttr<").starts_with("AnyAttr")
    }
}

/// The storage classes that have a constraint of the same name.
const SAME_NAME: [(&str, Kind); 19] = [
    ("BoolAttr", Kind::Bool),
    ("UnitAttr", Kind::Bool),
    ("TypeAttr", Kind::Other("Type")),
    ("ArrayAttr", Kind::Slice("Attribute")),
    ("DictionaryAttr", Kind::Other("Attribute")),
    ("SymbolRefAttr", Kind::Other("Attribute")),
    ("FlatSymbolRefAttr", Kind::Text),
    ("TypedAttr", Kind::Other("Attribute")),
    ("ElementsAttr", Kind::Other("Attribute")),
    ("LocationAttr", Kind::Other("Location")),
    ("AffineMapAttr", Kind::Other("ods_runtime::AffineMap")),
    ("IntegerSetAttr", Kind::Other("ods_runtime::IntegerSet")),
    ("DenseBoolArrayAttr", Kind::Slice("bool")),
    ("DenseI8ArrayAttr", Kind::Slice("i8")),
    ("DenseI16ArrayAttr", Kind::Slice("i16")),
    ("DenseI32ArrayAttr", Kind::Slice("i32")),
    ("DenseI64ArrayAttr", Kind::Slice("i64")),
    ("DenseF32ArrayAttr", Kind::Slice("f32")),
    ("DenseF64ArrayAttr", Kind::Slice("f64")),
];

/// The storage classes that do not.
const OTHER_NAME: [(&str, &str); 8] = [
    ("Attribute", "AnyAttr"),
    ("", "AnyAttr"),
    ("IntegerAttr", "APIntAttr"),
    ("FloatAttr", "FloatAttrOf<AnyFloat>"),
    ("DenseElementsAttr", "DenseElementsAttrOf<AnyShaped>"),
    ("DenseIntElementsAttr", "AnyIntElementsAttr"),
    ("DenseFPElementsAttr", "DenseElementsAttrOf<ShapedOf<AnyFloat>>"),
    ("DenseStringElementsAttr", "StringElementsAttr"),
];

/// The types that numbers have a constraint and a Rust type for.
const NUMBERS: [(&str, Kind); 15] = [
    ("Index", Kind::Integer("i64")),
    ("I8", Kind::Integer("i8")),
    ("I16", Kind::Integer("i16")),
    ("I32", Kind::Integer("i32")),
    ("I64", Kind::Integer("i64")),
    ("SI8", Kind::Integer("i8")),
    ("SI16", Kind::Integer("i16")),
    ("SI32", Kind::Integer("i32")),
    ("SI64", Kind::Integer("i64")),
    ("UI8", Kind::Integer("u8")),
    ("UI16", Kind::Integer("u16")),
    ("UI32", Kind::Integer("u32")),
    ("UI64", Kind::Integer("u64")),
    ("F32", Kind::Float("f32")),
    ("F64", Kind::Float("f64")),
];

const ARRAYS: [(&str, &str); 11] = [
    ("I32Attr", "I32ArrayAttr"),
    ("I64Attr", "I64ArrayAttr"),
    ("F32Attr", "F32ArrayAttr"),
    ("F64Attr", "F64ArrayAttr"),
    ("BoolAttr", "BoolArrayAttr"),
    ("StrAttr", "StrArrayAttr"),
    ("TypeAttr", "TypeArrayAttr"),
    ("DictionaryAttr", "DictArrayAttr"),
    ("SymbolRefAttr", "SymbolRefArrayAttr"),
    ("FlatSymbolRefAttr", "FlatSymbolRefArrayAttr"),
    ("AffineMapAttr", "AffineMapArrayAttr"),
];

/// The constraint for one of MLIR's own attribute classes.
pub fn of_class(class: &str) -> Option<AttrConstraint> {
    let same = SAME_NAME
        .iter()
        .find(|(known, _)| *known == class)
        .map(|(name, kind)| AttrConstraint::new(*name, kind.clone()));
    let other = || {
        OTHER_NAME
            .iter()
            .find(|(known, _)| *known == class)
            .map(|(_, name)| AttrConstraint::new(*name, Kind::Other("Attribute")))
    };
    same.or_else(other)
        .or_else(|| (class == "StringAttr").then(|| AttrConstraint::new("StrAttr", Kind::Text)))
}

impl<'a> Importer<'a> {
    /// The constraint of an attribute, whatever says whether it is optional.
    pub(super) fn attr_constraint(&mut self, record: Record<'a>) -> AttrConstraint {
        if let Some(base) = record.def("baseAttr") {
            let constraint = self.attr_constraint(base);
            let own = record.def("predicate").map(cpp::conjuncts).unwrap_or_default();
            let inherited = base.def("predicate").map(cpp::conjuncts).unwrap_or_default();
            return confine(
                constraint,
                own.into_iter()
                    .filter(|test| !inherited.iter().any(|known| known.name == test.name)),
            );
        }
        if record.is("EnumAttrInfo") {
            let name = self.enumeration(record);
            // One of another crate may be an attribute of its dialect too.
            let rust = if paths::split(&name).is_some() {
                name.clone()
            } else {
                format!("IntEnumAttr<{name}>")
            };
            return AttrConstraint::new(rust, Kind::Enum(name));
        }
        if record.is("AnyAttrOf") {
            let members: Vec<_> = record
                .defs("allowedAttributes")
                .into_iter()
                .map(|member| self.attr_constraint(member))
                .collect();
            let mut rust: Vec<_> = members.iter().map(|member| member.rust.clone()).collect();
            // One member alone would be written in its short form.
            rust.extend(rust.first().cloned().filter(|_| rust.len() == 1));
            let unchecked = members.into_iter().flat_map(|member| member.unchecked).collect();
            let rust =
                if rust.is_empty() { "AnyAttr".to_owned() } else { nested("AnyAttrOf", rust) };
            return AttrConstraint {
                unchecked,
                ..AttrConstraint::new(rust, Kind::Other("Attribute"))
            };
        }
        let storage = cpp::normal(record.text("storageType"));
        let mut tests = record.def("predicate").map(cpp::conjuncts).unwrap_or_default();
        let is_about_kind = |test: &str| {
            test == "true"
                || capture("isa<@>($_self)", test)
                    .is_some_and(|class| cpp::last_name(class) == cpp::last_name(&storage))
        };
        let constraint = match (
            self.definition_of_class(&storage).filter(|def| def.is("AttrDef")),
            of_class(&storage),
        ) {
            (Some(def), _) => {
                let def = self.definition(def);
                let waits_for = (!def.has_short_form).then(|| def.name.clone());
                AttrConstraint { waits_for, ..AttrConstraint::new(def.name, def.kind) }
            }
            (None, Some(class)) => self.narrowed(record, class, &mut tests),
            // An interface has no short form, and an attribute class that is only in C++ may have one.
            (None, None) => {
                let is_interface = record.is("AttrInterface")
                    || self.interfaces.contains_key(cpp::last_name(&storage));
                let unchecked = vec![format!("isa<{storage}>($_self)")];
                AttrConstraint {
                    unchecked,
                    has_syntax: is_interface,
                    ..AttrConstraint::new("AnyAttr", Kind::Other("Attribute"))
                }
            }
        };
        confine(
            constraint,
            tests.into_iter().filter(|&test| {
                !matches!(Predicate::of(test), Predicate::Test(text) if is_about_kind(&text))
            }),
        )
    }

    /// The same, or for a bare condition such as `IntMinValue<2>`, the constraint that asks just that.
    pub(super) fn attr_test(&mut self, record: Record<'a>) -> AttrConstraint {
        if record.is("Attr") {
            return self.attr_constraint(record);
        }
        let tests = record.def("predicate").map(cpp::conjuncts).unwrap_or_default();
        confine(AttrConstraint::new("AnyAttr", Kind::Other("Attribute")), tests.into_iter())
    }

    /// Narrows the constraint of a builtin class by the record's other fields, and takes the `tests` that this covers.
    fn narrowed(
        &mut self,
        record: Record<'a>,
        class: AttrConstraint,
        tests: &mut Vec<Record<'a>>,
    ) -> AttrConstraint {
        let is_of_own_type = |test: &Record| {
            matches!(Predicate::of(*test), Predicate::Test(text)
            if text.contains("($_self).getType()") && !text.contains("&&"))
        };
        match class.rust.as_str() {
            "StrAttr" if record.name == "SymbolNameAttr" => {
                AttrConstraint::new("SymbolNameAttr", Kind::Text)
            }
            "StrAttr" if record.is("TypedStrAttr") => {
                let Some(ty) = record.def("valueType").map(|ty| self.type_constraint(ty)) else {
                    return class;
                };
                tests.retain(|test| !test.is("SubstLeaves"));
                AttrConstraint::new(format!("TypedStrAttr<{}>", ty.rust), Kind::Text)
            }
            "APIntAttr" | "FloatAttrOf<AnyFloat>" => {
                let Some(ty) = record.def("valueType").map(|ty| self.type_constraint(ty)) else {
                    return class;
                };
                let ty = super::types::TypeConstraint { rust: ty.spelt_out.clone(), ..ty };
                tests.retain(|test| !is_of_own_type(test));
                let family =
                    if class.rust == "APIntAttr" { "IntegerAttrOf" } else { "FloatAttrOf" };
                match NUMBERS.iter().find(|(name, _)| *name == ty.rust) {
                    Some((name, kind)) => AttrConstraint::new(format!("{name}Attr"), kind.clone()),
                    None if ty.rust == "I1" => AttrConstraint::new("BoolAttr", Kind::Bool),
                    None => AttrConstraint {
                        has_syntax: !ty.buildable,
                        ..AttrConstraint::new(format!("{family}<{}>", ty.rust), class.kind)
                    },
                }
            }
            "AnyIntElementsAttr" => {
                let pattern = "cast<DenseIntElementsAttr>($_self).getType().getElementType().@";
                let element = |test: Record| match capture(pattern, &cpp::condition(test))? {
                    "isIndex()" => Some("Index".to_owned()),
                    question => number("isSignlessInteger(@)", question)
                        .filter(|width| (1..4096).contains(width))
                        .map(|width| format!("I<{width}>")),
                };
                let Some((position, element)) = tests
                    .iter()
                    .enumerate()
                    .find_map(|(position, &test)| Some((position, element(test)?)))
                else {
                    return class;
                };
                tests.remove(position);
                AttrConstraint::new(format!("DenseElementsAttrOf<ShapedOf<{element}>>"), class.kind)
            }
            "TypeAttr" => {
                let held = |test: Record<'a>| {
                    if let Predicate::HeldType(inner) = Predicate::of(test) {
                        Some(inner)
                    } else {
                        None
                    }
                };
                let rules: Vec<_> = tests
                    .iter()
                    .filter_map(|&test| held(test))
                    .map(|inner| self.type_rule(inner))
                    .collect();
                tests.retain(|&test| {
                    held(test).is_none()
                        && cpp::condition(test) != "isa<Type>(cast<TypeAttr>($_self).getValue())"
                });
                match super::rule::Rule::all(rules).rust().as_str() {
                    "AnyType" => class,
                    rule => {
                        tests.retain(|&test| {
                            capture(
                                "isa<@>(cast<TypeAttr>($_self).getValue())",
                                &cpp::condition(test),
                            )
                            .is_none()
                        });
                        AttrConstraint::new(format!("TypeAttrOf<{rule}>"), class.kind)
                    }
                }
            }
            "ArrayAttr" => {
                let Some(member) =
                    record.def("elementAttr").map(|member| self.attr_constraint(member))
                else {
                    return class;
                };
                tests.retain(|&test| !matches!(Predicate::of(test), Predicate::Members));
                let short = ARRAYS
                    .iter()
                    .find(|(known, _)| *known == member.rust)
                    .map(|(_, array)| (*array).to_owned());
                let rust = short.unwrap_or_else(|| format!("TypedArrayAttrBase<{}>", member.rust));
                let unchecked = member
                    .unchecked
                    .iter()
                    .map(|what| format!("/* of each member */ {what}"))
                    .collect();
                AttrConstraint {
                    unchecked,
                    typed: false,
                    ..AttrConstraint::new(rust, Kind::Items(Box::new(member.kind)))
                }
            }
            _ => class,
        }
    }
}

/// Adds the `tests` that have a Rust condition, and notes the others.
fn confine<'a>(
    mut constraint: AttrConstraint,
    tests: impl Iterator<Item = Record<'a>>,
) -> AttrConstraint {
    let mut conditions = Vec::new();
    for test in tests {
        match condition(test) {
            Some(condition) => conditions.push(condition),
            None => constraint.unchecked.push(cpp::whole_condition(test)),
        }
    }
    for some in conditions.chunks(8) {
        let conditions =
            if some.len() == 1 { some.concat() } else { format!("({})", some.join(", ")) };
        constraint.rust = format!("ConfinedAttr<{}, {conditions}>", constraint.rust);
    }
    constraint
}

fn condition(test: Record) -> Option<String> {
    let equals =
        |test: Record| number("cast<IntegerAttr>($_self).getInt()==@", &cpp::condition(test));
    let text = match Predicate::of(test) {
        Predicate::Test(text) => text,
        Predicate::Any(cases) => {
            let values = cases
                .into_iter()
                .map(equals)
                .collect::<Option<Vec<_>>>()
                .filter(|values| fits_number_list(values))?;
            return Some(format!("IntIsOneOf<{}>", number_list(&values)));
        }
        _ => return None,
    };
    if let Some(values) = capture("is_contained({@},cast<IntegerAttr>($_self).getInt())", &text) {
        let values =
            cpp::arguments(values).into_iter().map(cpp::integer).collect::<Option<Vec<_>>>()?;
        return fits_number_list(&values).then(|| format!("IntIsOneOf<{}>", number_list(&values)));
    }
    let counted = [
        ("cast<IntegerAttr>($_self).getInt()>=@", "IntMinValue"),
        ("cast<IntegerAttr>($_self).getInt()<=@", "IntMaxValue"),
        ("cast<IntegerAttr>($_self).getInt()!=@", "IntNEQValue"),
        ("cast<ArrayAttr>($_self).size()==@", "ArrayCount"),
        ("cast<ArrayAttr>($_self).size()>=@", "ArrayMinCount"),
        ("cast<ArrayAttr>($_self).size()<=@", "ArrayMaxCount"),
        ("cast<DenseArrayAttr>($_self).size()==@", "ArrayCount"),
        ("cast<DenseArrayAttr>($_self).size()>=@", "ArrayMinCount"),
        ("cast<DenseArrayAttr>($_self).size()<=@", "ArrayMaxCount"),
    ];
    let plain = [
        ("!cast<IntegerAttr>($_self).getValue().isNegative()", "IntNonNegative"),
        ("cast<IntegerAttr>($_self).getValue().isStrictlyPositive()", "IntPositive"),
        ("cast<IntegerAttr>($_self).getValue().isPowerOf2()", "IntPowerOf2"),
        (
            "all_of(cast<@>($_self).asArrayRef(),[&](auto v){return v>0;})",
            "DenseArrayStrictlyPositive",
        ),
        ("all_of(cast<@>($_self).asArrayRef(),[&](auto v){return v>=0;})", "DenseArrayNonNegative"),
        ("is_sorted(cast<@>($_self).asArrayRef())", "DenseArraySorted"),
    ];
    let with_number = |(pattern, name): &(&str, &str)| {
        number(pattern, &text)
            .filter(|number| *number >= 0 || name.starts_with("Int"))
            .map(|number| format!("{name}<{number}>"))
    };
    let without = || {
        plain
            .iter()
            .find(|(pattern, _)| cpp::captures(pattern, &text).is_some())
            .map(|(_, name)| (*name).to_owned())
    };
    counted.iter().find_map(with_number).or_else(without)
}
