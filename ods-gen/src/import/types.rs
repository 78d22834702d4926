//! Translates type constraints.

use super::cpp::{self, Predicate, capture, captures, number};
use super::modules::Job;
use super::provided::export_key;
use super::report::Gap;
use super::rule::{self, Rule, fits_number_list, number_list};
use super::stubs::Task;
use super::writer::{self, Item};
use super::{Importer, names, paths, prose, stock};
use crate::tablegen::Record;

/// A type constraint in Rust.
#[derive(Clone)]
pub struct TypeConstraint {
    pub rust: String,
    /// What `rust` stands for, if that is a name which is declared for its summary.
    pub spelt_out: String,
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
                spelt_out: record.name.to_owned(),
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
        let summary = prose::one_line(record.text("summary"));
        // MLIR's classes make up summaries as ours do, and a declared type or a stub has one.
        let has_own_summary = !summary.is_empty()
            && (!record.is_anonymous() || record.classes().next_back() == Some("Type"))
            && !self.is_definition(&rust)
            && self.stubs.get(&rust).is_none();
        if builder.is_none() && !has_own_summary {
            return TypeConstraint { spelt_out: rust.clone(), rust, buildable: is_fixed };
        }

        let buildable = is_fixed || builder.is_some();
        if let Some(path) = self.provided.exported(&export_key(record)) {
            return TypeConstraint { spelt_out: path.clone(), rust: path, buildable };
        }
        let name = self.modules.claim_path(&self.home(record), &self.constraint_names(record));
        self.exports.insert(export_key(record), name.clone());
        let item = match &builder {
            None => named_constraint("type", &name, record, &rust),
            Some(builder) => {
                let mut item = Item::default();
                item.docs(&prose::documentation_or(&summary, "", paths::bare(&name))).code(format!(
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
                    ctx = builder.context_name(),
                    body = builder.optional(),
                ));
                item
            }
        };
        self.declare(
            &name,
            if builder.is_some() { Job::Constraints } else { Job::NamedConstraints },
            item,
        );
        let spelt_out = if builder.is_some() { name.clone() } else { rust };
        TypeConstraint { rust: name, spelt_out, buildable }
    }

    /// Names for a constraint, the best first.
    pub(super) fn constraint_names(&self, record: Record) -> Vec<String> {
        let words = record.text("summary").split(|c: char| !c.is_ascii_alphanumeric());
        let mut wishes =
            names::from_words(&Vec::from_iter(words.filter(|word| !word.is_empty())), "Constraint");
        // A summary says most at its end.
        let first = wishes.iter().rposition(|wish| wish.len() <= 40).unwrap_or(0);
        wishes.drain(..first);
        let kind = if record.is("TypeConstraint") { "Type" } else { "Attr" };
        if !record.is_anonymous() {
            let full = names::camel(record.name, "Constraint");
            // Another dialect's prefix says something, and the dialect's own does not.
            let is_own = self.own.iter().any(|own| {
                names::has_prefix(record.name, own.text("name"))
                    && self.modules.of_dialect(own.text("name")) == self.home(record)
            });
            let short = is_own.then(|| names::camel(names::unprefixed(record.name), "Constraint"));
            wishes = short.into_iter().chain([full]).collect();
        }
        wishes.extend(
            wishes
                .last()
                .map(|last| [format!("{last}{kind}"), format!("{last}Constraint")])
                .into_iter()
                .flatten(),
        );
        wishes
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
        if self.is_all_in_cpp(predicate) {
            return self.unknown_type_test(predicate, owner);
        }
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

    /// Whether no part of it is known or has a name, so that one stub serves as well as several.
    fn is_all_in_cpp(&mut self, predicate: Record<'a>) -> bool {
        match Predicate::of(predicate) {
            Predicate::All(parts) | Predicate::Any(parts) if !parts.is_empty() => {
                parts.into_iter().all(|part| {
                    !self.type_predicates.contains_key(part.name) && self.is_all_in_cpp(part)
                })
            }
            Predicate::Test(test) => self.type_test(&test).is_none(),
            _ => false,
        }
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
            let wish = format!(
                "{}With{}",
                paths::bare(&def.name),
                names::camel(field.name.trim_start_matches("r#"), "")
            );
            let module = paths::split(&def.name)
                .map_or_else(|| self.common_module(), |(module, _)| module.to_owned());
            let name = self.modules.claim_path(&module, &[wish]);
            let (owner, member, ty) = (&def.name, &field.name, &field.ty);
            let words = member.trim_start_matches("r#").replace('_', " ");
            let mut item = Item::default();
            item.docs(&format!("A `{}` whose {words} is `N`.", paths::bare(owner))).code(format!(
                "pub struct {name}<const N: {ty}>;
                impl<const N: {ty}> TypeConstraint for {name}<N> {{
                    fn summary() -> String {{ format!(\"of {words} {{N}}\") }}
                    fn matches(ctx: &Context, ty: Type) -> bool {{ \
                        ty.get::<{owner}>(ctx).is_some_and(|ty| ty.{member} == N) }}
                }}"
            ));
            self.declare(&name, Job::Constraints, item);
            self.helpers.insert(key.clone(), name);
        }
        Some(Rule::named(format!("{}<{value}>", self.helpers[&key])))
    }

    /// A stub that admits every type.
    fn unknown_type_test(&mut self, predicate: Record, owner: Option<Record>) -> Rule {
        let condition = cpp::whole_condition(predicate);
        let mut wishes = match owner.filter(|owner| !owner.is_anonymous()) {
            Some(owner) => self.constraint_names(owner),
            None => Vec::from_iter(
                (!predicate.is_anonymous()).then(|| names::camel(predicate.name, "Condition")),
            ),
        };
        wishes.extend(condition_names(&condition));
        let summary = owner.map_or("", |owner| owner.text("summary"));
        let summary = if summary.is_empty() {
            format!("a type for which {}", cpp::shortened(&condition))
        } else {
            prose::one_line(summary)
        };
        let interface = capture("isa<@>($_self)", &condition)
            .and_then(|class| self.interfaces.get(cpp::last_name(class)));
        let text = match interface {
            Some(_) => {
                "port a test for an interface, to `ty.interface::<dyn I>(ctx)` and any builtin types that C++ gives it to"
            }
            None => "port a condition on types; until then it admits all",
        };
        if let Some(interface) = interface {
            // The trait has the plain name.
            wishes.insert(
                0,
                format!(
                    "Any{}",
                    names::camel(interface.text("cppInterfaceName"), "").replace("Interface", "")
                ),
            );
        }
        let module = self.home(owner.unwrap_or(predicate));
        Rule::named(self.stub(
            &condition,
            (&module, &wishes),
            Task::new(Gap::Check, text, &condition),
            |name| {
                Item::of(format!(
                    "pub struct {name};
                impl TypeConstraint for {name} {{
                    const SYNTAX: Syntax = AnyType::SYNTAX;
                    fn summary() -> String {{ {summary:?}.into() }}
                    fn matches(ctx: &Context, ty: Type) -> bool {{ true }}
                }}"
                ))
            },
        ))
    }
}

/// Names for what tests a `condition` in C++.
pub fn condition_names(condition: &str) -> Vec<String> {
    let called = capture("isa<@>($_self)", condition).or_else(|| capture("@($_self)", condition));
    let called =
        called.map(cpp::last_name).filter(|name| name.len() < 60 && !name.contains(['(', ',']));
    let mut wishes = Vec::from_iter(called.map(|name| names::camel(name, "Condition")));
    wishes.extend(names::from_words(&cpp::telling_words(condition), "Condition"));
    // Two may differ only in their operators.
    let operators = [
        ("!=", " Unlike "),
        ("==", " Is "),
        (">=", " AtLeast "),
        ("<=", " AtMost "),
        ("||", " Either "),
        ("!", " Not "),
    ];
    let spelt =
        operators.iter().fold(condition.to_owned(), |text, (sign, word)| text.replace(sign, word));
    wishes.extend(names::from_words(&cpp::telling_words(&spelt), "Condition").pop());
    wishes
}

/// The declaration of a constraint on a `kind` of things, which keeps the summary of `record`.
pub fn named_constraint(kind: &str, path: &str, record: Record, rust: &str) -> Item {
    let (summary, mut item) = (prose::one_line(record.text("summary")), Item::default());
    let is_short = summary.len() < 100;
    item.docs(&prose::documentation_or(if is_short { &summary } else { "" }, "", record.name));
    let summary = writer::fill(format!("{summary:?}").split(' '), " ", 88).join(" \\\n    ");
    let (head, tail) = (format!("pub {kind} {path}({summary}) ="), writer::wrapped(rust) + ";");
    item.fixed(writer::fill([&*head, &tail].into_iter(), " ", 104).join("\n    "));
    item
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
