//! Translates type constraints.

use ods_codegen::code;

use super::cpp::{self, Predicate, capture, captures, number};
use super::report::Gap;
use super::rule::{self, Rule, fits_number_list, number_list};
use super::writer::Item;
use super::{Importer, names, prose, stock};
use crate::tablegen::Record;

/// A type constraint in Rust.
#[derive(Clone)]
pub struct TypeConstraint {
    pub rust: String,
    pub buildable: bool,
}

/// The builtin classes that are constraints, and the containers.
const CLASSES: [(&str, &str); 19] = [
    ("Type", "AnyType"),
    ("IndexType", "Index"),
    ("NoneType", "NoneType"),
    ("IntegerType", "AnyInteger"),
    ("FloatType", "AnyFloat"),
    ("ComplexType", "AnyComplex"),
    ("FunctionType", "FunctionType"),
    ("TupleType", "AnyTuple"),
    ("ShapedType", "AnyShaped"),
    ("TensorType", "AnyTensor"),
    ("RankedTensorType", "AnyRankedTensor"),
    ("UnrankedTensorType", "AnyUnrankedTensor"),
    ("BaseMemRefType", "AnyRankedOrUnrankedMemRef"),
    ("MemRefType", "AnyMemRef"),
    ("UnrankedMemRefType", "AnyUnrankedMemRef"),
    ("VectorType", "AnyVectorOfAnyRank"),
    ("FixedVectorType", "AnyFixedVectorOfAnyRank"),
    ("ScalableVectorType", "AnyScalableVectorOfAnyRank"),
    ("BFloat16Type", "BF16"),
];

/// The methods of `Type` without arguments.
const METHODS: [(&str, &str); 9] = [
    ("isIndex", "Index"),
    ("isInteger", "AnyInteger"),
    ("isSignlessInteger", "AnySignlessInteger"),
    ("isSignedInteger", "AnySignedInteger"),
    ("isUnsignedInteger", "AnyUnsignedInteger"),
    ("isSignlessIntOrIndex", "AnySignlessIntegerOrIndex"),
    ("isIntOrIndex", "AnyTypeOf<(AnyInteger, Index)>"),
    ("isIntOrFloat", "AnyTypeOf<(AnyInteger, AnyFloat)>"),
    ("isIntOrIndexOrFloat", "AnyTypeOf<(AnyInteger, Index, AnyFloat)>"),
];

/// The methods of `Type` that take a width.
const WIDTHS: [(&str, &str); 4] = [
    ("isInteger", "AnyI"),
    ("isSignlessInteger", "I"),
    ("isSignedInteger", "SI"),
    ("isUnsignedInteger", "UI"),
];

pub fn is_stock(record: Record) -> bool {
    record.place().0 == "CommonTypeConstraints.td"
        && !record.flag(crate::tablegen::HAS_OTHER_MEANING)
        && (stock::TYPES.contains(&record.name) || stock::BUILDABLE_TYPES.contains(&record.name))
}

/// The stock constraint for one of MLIR's own type classes.
pub fn builtin_class(class: &str) -> Option<&'static str> {
    CLASSES
        .iter()
        .find(|(known, _)| *known == class)
        .map(|&(_, name)| name)
        .or_else(|| float_class(class))
}

/// The stock constraint for a float class such as `Float8E5M2Type`.
pub fn float_class(class: &str) -> Option<&'static str> {
    let name = class
        .strip_suffix("Type")?
        .replace("BFloat", "BF")
        .replace("FloatTF", "TF")
        .replace("Float", "F");
    stock::BUILDABLE_TYPES.iter().copied().find(|known| *known == name && known.contains('F'))
}

impl<'a> Importer<'a> {
    /// The constraint of an operand, a result or a parameter, without `Variadic` or `Optional`.
    pub(super) fn type_constraint(&mut self, record: Record<'a>) -> TypeConstraint {
        if let Some(known) = self.type_constraints.get(record.name) {
            return known.clone();
        }
        let mut constraint = self.new_type_constraint(record);
        // What shape such a type has is only in C++, so it gets the benefit of the doubt.
        let shaped = self.shaped_in_cpp(record).into_iter().map(|def| self.definition(def).name);
        constraint.rust =
            rule::nested("AnyTypeOf", [constraint.rust].into_iter().chain(shaped).collect());
        self.type_constraints.insert(record.name, constraint.clone());
        constraint
    }

    /// The declared types with `ShapedTypeInterface`, if the constraint `record` admits any shaped type.
    pub(super) fn shaped_in_cpp(&self, record: Record<'a>) -> Vec<Record<'a>> {
        fn admits_shaped(predicate: Record) -> bool {
            match Predicate::of(predicate) {
                Predicate::Test(test) => test == "isa<ShapedType>($_self)",
                Predicate::Any(children) => children.into_iter().any(admits_shaped),
                // The first says what kind of type it is, and the others ask for more.
                Predicate::All(children) => children.first().copied().is_some_and(admits_shaped),
                _ => false,
            }
        }
        let is_shaped = |def: &Record| {
            def.defs("traits").iter().any(|own| own.text("cppInterfaceName") == "ShapedType")
        };
        let all = self.classes.iter().map(|&(_, def)| def).filter(is_shaped);
        if record.def("predicate").is_some_and(admits_shaped) { all.collect() } else { Vec::new() }
    }

    fn new_type_constraint(&mut self, record: Record<'a>) -> TypeConstraint {
        if is_stock(record) {
            return TypeConstraint {
                rust: record.name.to_owned(),
                buildable: stock::BUILDABLE_TYPES.contains(&record.name),
            };
        }
        let mut rule = record
            .def("predicate")
            .map_or_else(Rule::anything, |predicate| self.spelt_out(predicate, Some(record)));
        // The C++ class decides whether the type is printed with its prefix.
        match self.definition_of_class(record.text("cppType")).filter(|def| def.is("TypeDef")) {
            Some(def) => rule = Rule::all(vec![Rule::named(self.definition(def).name), rule]),
            None if self.is_definition(&rule.head()) => {
                rule = Rule::named(format!("AnyTypeOf<{}>", rule.rust()))
            }
            None => {}
        }
        let (rust, head) = (rule.rust(), rule.head());
        let is_fixed = stock::BUILDABLE_TYPES.contains(&head.as_str())
            || ["I<", "SI<", "UI<"].iter().any(|family| head.starts_with(family))
            || self
                .definitions
                .values()
                .any(|def| def.name == head && def.fields.is_empty() && !def.is_text);
        let builder = (!is_fixed)
            .then(|| self.type_expression(&cpp::normal(record.text("builderCall"))))
            .flatten();
        if builder.is_none() && (record.is_anonymous() || !rust.contains('<')) {
            return TypeConstraint { rust, buildable: is_fixed };
        }

        let name = self.constraint_name(record);
        let mut item = Item::default();
        item.docs(&prose::documentation_or(record.text("summary"), "", &name));
        match &builder {
            None => item.code(format!("pub type {name} = {rust};")),
            Some(builder) => item.code(format!(
                "pub struct {name};
                impl TypeConstraint for {name} {{
                    const BUILD: Option<fn(&Context) -> Type> = \
                        Some(|ctx| Self::build(ctx).expect(\"the type is valid\"));
                    const KIND: Option<&'static ods_runtime::TypeDef> = <{head} as TypeConstraint>::KIND;
                    const SYNTAX: Syntax = <{head} as TypeConstraint>::SYNTAX;
                    fn summary() -> String {{ {summary:?}.into() }}
                    fn matches(ctx: &Context, ty: Type) -> bool {{ <{rust}>::matches(ctx, ty) }}
                }}
                impl {name} {{ fn build({ctx}: &Context) -> Option<Type> {{ {body} }} }}",
                summary = prose::one_line(record.text("summary")),
                ctx = builder.context_name(),
                body = builder.optional(),
            )),
        };
        self.constraints.push(item);
        TypeConstraint { rust: name, buildable: is_fixed || builder.is_some() }
    }

    fn constraint_name(&mut self, record: Record) -> String {
        if record.is_anonymous() {
            return self.scope.claim(&[names::camel(
                &record.text("summary").chars().take(40).collect::<String>(),
                "Constraint",
            )]);
        }
        let (short, full) = (
            names::camel(names::unprefixed(record.name), "Constraint"),
            names::camel(record.name, "Constraint"),
        );
        // Another dialect's prefix says something, and the dialect's own does not.
        let is_own = record
            .name
            .to_lowercase()
            .replace('_', "")
            .starts_with(&self.report.dialect.replace('_', ""));
        self.scope.claim(&if is_own { vec![short, full] } else { vec![full] })
    }

    /// The rule for a predicate, by the name of its constraint if it has one.
    pub(super) fn type_rule(&mut self, predicate: Record<'a>) -> Rule {
        match self.type_predicates.get(predicate.name) {
            Some(&record) if !record.is("TypeDef") => {
                Rule::named(self.type_constraint(record).rust)
            }
            _ => self.spelt_out(predicate, None),
        }
    }

    /// `owner` is the constraint whose whole predicate this is.
    fn spelt_out(&mut self, predicate: Record<'a>, owner: Option<Record<'a>>) -> Rule {
        let mut each = |children: Vec<Record<'a>>| {
            children.into_iter().map(|child| self.type_rule(child)).collect()
        };
        let rule = match Predicate::of(predicate) {
            Predicate::All(children) => Some(Rule::all(each(children))),
            Predicate::Any(children) => Some(Rule::any(each(children))),
            Predicate::Elements(inner) => {
                Some(Rule::Container("ShapedOf", Box::new(self.type_rule(inner))))
            }
            // What is unknown admits every type, so its opposite would admit none.
            Predicate::Not(inner) if self.is_exact(inner) => {
                Some(Rule::named(format!("NotType<{}>", self.type_rule(inner).rust())))
            }
            Predicate::Test(test) => self.type_test(&test),
            _ => self.complex_parts(predicate),
        };
        rule.unwrap_or_else(|| self.unknown_type_test(predicate, owner))
    }

    fn complex_parts(&mut self, predicate: Record<'a>) -> Option<Rule> {
        let inner = *predicate.defs("children").first()?;
        let is_part = cpp::normal(predicate.text("replacement"))
            == "cast<ComplexType>($_self).getElementType()";
        is_part.then(|| Rule::Container("Complex", Box::new(self.type_rule(inner))))
    }

    /// Whether its rule admits no more than the predicate does.
    pub(super) fn is_exact(&mut self, predicate: Record<'a>) -> bool {
        match Predicate::of(predicate) {
            Predicate::All(children) | Predicate::Any(children) => {
                children.into_iter().all(|child| self.is_exact(child))
            }
            Predicate::Not(inner) | Predicate::Elements(inner) => self.is_exact(inner),
            Predicate::Test(test) => self.type_test(&test).is_some(),
            _ => false,
        }
    }

    /// The same for the constraints on types inside one on attributes.
    pub(super) fn has_exact_types(&mut self, attribute: Record<'a>) -> bool {
        let inner = attribute.def("baseAttr").into_iter();
        let tests = attribute.def("predicate").map(cpp::conjuncts).unwrap_or_default();
        let is_known = |test| match Predicate::of(test) {
            Predicate::HeldType(held) => self.is_exact(held),
            _ => true,
        };
        tests.into_iter().all(is_known)
            && inner
                .chain(attribute.defs("allowedAttributes"))
                .all(|inner| self.has_exact_types(inner))
    }

    pub(super) fn type_test(&mut self, test: &str) -> Option<Rule> {
        if let Some(classes) = capture("isa<@>($_self)", test) {
            return cpp::arguments(classes)
                .into_iter()
                .map(|class| self.type_class(class))
                .collect::<Option<_>>()
                .map(Rule::any);
        }
        if let Some(method) = capture("$_self.@()", test) {
            let float =
                stock::BUILDABLE_TYPES.iter().find(|name| method.strip_prefix("is") == Some(name));
            let named =
                METHODS.iter().find(|(known, _)| *known == method).map(|(_, name)| name).or(float);
            let has_values = (method == "hasTrait<ValueSemantics>")
                .then(|| Rule::container("ValueSemanticsContainerOf"));
            return named.map(|name| Rule::named(*name)).or(has_values);
        }
        for (method, family) in WIDTHS {
            if let Some(width) = number(&format!("$_self.{method}(@)"), test)
                .filter(|width| (0..1 << 24).contains(width))
            {
                let short = format!("{family}{width}");
                let is_stock =
                    [stock::BUILDABLE_TYPES, stock::TYPES].concat().contains(&short.as_str());
                return Some(Rule::named(if is_stock {
                    short
                } else {
                    format!("{family}<{width}>")
                }));
            }
        }
        if let Some(&[class, question]) = captures("cast<@>($_self).@", test).as_deref() {
            return match self.definition_of_class(class) {
                Some(def) => self.parameter_test(def, question),
                None => shape_test(question),
            };
        }
        (test == "true").then(Rule::anything)
    }

    fn type_class(&mut self, class: &str) -> Option<Rule> {
        builtin_class(class).map(Rule::named).or_else(|| {
            let def = self.definition_of_class(class).filter(|def| def.is("TypeDef"))?;
            Some(Rule::named(self.definition(def).name))
        })
    }

    /// `getParameter() == number`, asked of a declared type.
    fn parameter_test(&mut self, def: Record<'a>, question: &str) -> Option<Rule> {
        let &[getter, value] = &captures("get@()==@", question)?[..] else { return None };
        let (value, def) =
            (cpp::integer(value).filter(|value| (0..128).contains(value))?, self.definition(def));
        let field = def.field(getter).filter(|field| field.is_integer())?;
        let key = format!("{}.{}", def.name, field.name);
        if !self.helpers.contains_key(&key) {
            let name = self.scope.claim(&[format!(
                "{}With{}",
                def.name,
                names::camel(field.name.trim_start_matches("r#"), "")
            )]);
            let (owner, member, ty) = (&def.name, &field.name, &field.ty);
            let words = member.trim_start_matches("r#").replace('_', " ");
            let mut item = Item::default();
            item.docs(&format!("A [`{owner}`] whose {words} is `N`.")).code(format!(
                "pub struct {name}<const N: {ty}>;
                impl<const N: {ty}> TypeConstraint for {name}<N> {{
                    fn summary() -> String {{ format!(\"of {words} {{N}}\") }}
                    fn matches(ctx: &Context, ty: Type) -> bool {{ \
                        ty.get::<{owner}>(ctx).is_some_and(|ty| ty.{member} == N) }}
                }}"
            ));
            self.constraints.push(item);
            self.helpers.insert(key.clone(), name);
        }
        Some(Rule::named(format!("{}<{value}>", self.helpers[&key])))
    }

    /// A stand-in that admits every type, and marks the place for the real test.
    fn unknown_type_test(&mut self, predicate: Record, owner: Option<Record>) -> Rule {
        let condition = cpp::condition(predicate);
        if !self.helpers.contains_key(&condition) {
            let called = capture("isa<@>($_self)", &condition)
                .or_else(|| capture("@($_self)", &condition))
                .map(cpp::last_name);
            let name = match (owner.filter(|owner| !owner.is_anonymous()), called) {
                (Some(owner), _) => self.constraint_name(owner),
                (None, Some(called)) if called.len() < 60 => {
                    self.scope.claim(&[names::camel(called, "Condition")])
                }
                _ if !predicate.is_anonymous() => {
                    self.scope.claim(&[names::camel(predicate.name, "Condition")])
                }
                _ => self.scope.claim(&["Condition".to_owned()]),
            };
            let mut item = Item::default();
            item.docs(&prose::documentation_or(
                owner.map_or("", |owner| owner.text("summary")),
                "",
                &name,
            ));
            self.leave(
                &mut item,
                Gap::Check,
                &name,
                &format!("implement `TypeConstraint` for the C++ test {}", code(&condition)),
            );
            item.code(format!("pub type {name} = AnyType;"));
            self.constraints.push(item);
            self.helpers.insert(condition.clone(), name);
        }
        Rule::named(&self.helpers[&condition])
    }
}

/// A question about a shaped type.
fn shape_test(question: &str) -> Option<Rule> {
    let count = |pattern| number(pattern, question).filter(|count| (0..i64::MAX).contains(count));
    let at_least = |rank| Rule::named(format!("HasRankGreaterOrEqual<{rank}>"));
    let shape = || {
        let sizes = capture("getShape()==ArrayRef<int64_t>({@})", question)?;
        cpp::arguments(sizes)
            .into_iter()
            .map(cpp::integer)
            .collect::<Option<Vec<_>>>()
            .filter(|sizes| fits_number_list(sizes))
    };
    match question {
        "hasRank()" => Some(at_least(0)),
        "hasStaticShape()" => Some(Rule::named("HasStaticShape")),
        "isStrided()" => Some(Rule::named("AnyStridedMemRef")),
        "isScalable()" => Some(Rule::named("AnyScalableVectorOfAnyRank")),
        _ => (count("getRank()==@").map(|rank| Rule::OneOf("HasAnyRankOf", vec![rank])))
            .or_else(|| count("getRank()>=@").map(at_least))
            .or_else(|| count("getRank()>@").map(|rank| at_least(rank + 1)))
            .or_else(|| {
                count("getNumElements()==@").map(|length| Rule::OneOf("HasLength", vec![length]))
            })
            .or_else(|| {
                count("getNumElements()<=@")
                    .map(|most| Rule::named(format!("HasLengthBetween<0, {most}>")))
            })
            .or_else(|| {
                count("getNumElements()>=@")
                    .map(|least| Rule::named(format!("HasLengthBetween<{least}, {{ u64::MAX }}>")))
            })
            .or_else(|| {
                shape().map(|sizes| Rule::named(format!("HasShape<{}>", number_list(&sizes))))
            }),
    }
}
