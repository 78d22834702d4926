//! Translates the traits and interfaces of an op.

use ods_codegen::code;
use ods_codegen::model::LIKENESSES;
use ods_format::model::{Declaration, Slot, TypeRule};

use super::cpp::{self, capture};
use super::modules::Job;
use super::op_names::BUILTIN_MODULE;
use super::report::Gap;
use super::stubs::Task;
use super::writer::Item;
use super::{Importer, effects, names, prose, stock};
use crate::tablegen::{self, LoweredOp, Record};

/// What an op's traits come to.
#[derive(Default)]
pub struct Traits<'a> {
    /// The members of `traits(…)`.
    pub listed: Vec<String>,
    /// The rules among them that tie types.
    pub rules: Vec<TypeRule>,
    /// The rules whose transformers are in C++, and which are not among the listed ones.
    pub in_cpp: Vec<(Record<'a>, TypeRule)>,
    /// The project's interfaces.
    pub interfaces: Vec<Record<'a>>,
    /// MLIR's own interfaces that nothing stands for, in Markdown.
    pub unported: Vec<String>,
    /// The stub for a terminator that regions leave out, and that is not known here.
    pub unknown_terminator: Option<String>,
}

/// MLIR's traits that only pass on a call of type inference.
const ADAPTORS: [&str; 3] = ["InferTypeOpAdaptor", "InferShapedTypeOpAdaptor", "InferTensorType"];

/// The traits that have another name in C++.
const RENAMED: [(&str, &str); 13] = [
    ("IsTerminator", "Terminator"),
    ("IsIsolatedFromAbove", "IsolatedFromAbove"),
    ("IsCommutative", "Commutative"),
    ("IsIdempotent", "Idempotent"),
    ("IsInvolution", "Involution"),
    ("HasRecursiveMemoryEffects", "RecursiveMemoryEffects"),
    ("AlwaysSpeculatableImplTrait", "AlwaysSpeculatable"),
    ("RecursivelySpeculatableImplTrait", "RecursivelySpeculatable"),
    ("SymbolOpInterface", "Symbol"),
    ("AttrSizedOperandSegments", "AttrSizedOperandSegments"),
    ("AttrSizedResultSegments", "AttrSizedResultSegments"),
    ("SameVariadicOperandSize", "SameVariadicOperandSize"),
    ("SameVariadicResultSize", "SameVariadicResultSize"),
];

impl<'a> Importer<'a> {
    pub(super) fn traits(&mut self, lowered: &LoweredOp<'a>) -> Traits<'a> {
        let (op, mut traits) = (&lowered.op, Traits::default());
        for &record in &lowered.traits {
            let name = ["cppInterfaceName", "trait"]
                .into_iter()
                .map(|field| record.text(field))
                .find(|name| !name.is_empty());
            let name = name.unwrap_or(record.name).trim_start_matches("::mlir::OpTrait::");
            let renamed = RENAMED.iter().find(|(known, _)| *known == name).map(|&(_, rust)| rust);
            let stock = renamed.or(stock::TRAITS.iter().copied().find(|known| *known == name));
            if let Some(rule) = tablegen::type_rule(op, record) {
                self.tie(op, record, rule, &mut traits);
            } else if let Some(rust) = stock.filter(|_| record.is_mlirs_own()) {
                traits.listed.push(rust.to_owned());
            } else if effects::is_effect_list(record) {
                let is_empty = record.defs("effects").is_empty();
                traits.listed.extend(is_empty.then(|| "NoMemoryEffect".to_owned()));
            } else if record.is("PredOpTrait") {
                let rust = likeness(op, record).unwrap_or_else(|| self.predicate_stub(record, ""));
                traits.listed.push(rust);
            } else if !record.text("cppInterfaceName").is_empty() {
                self.other_interface(record, lowered, &mut traits);
            } else if !(record.is("GenInternalTrait")
                || (record.is_mlirs_own() && ADAPTORS.contains(&name)))
            {
                self.native_trait(record, name, &mut traits);
            }
        }
        traits.tidy(op);
        traits
    }

    fn other_interface(
        &mut self,
        record: Record<'a>,
        lowered: &LoweredOp,
        traits: &mut Traits<'a>,
    ) {
        let name = record.text("cppInterfaceName");
        let is_same = |other: &Record| {
            ["cppInterfaceName", "cppNamespace"]
                .iter()
                .all(|field| other.text(field) == record.text(field))
        };
        let is_speculatable = lowered
            .traits
            .iter()
            .any(|record| record.text("trait").contains("SpeculatableImplTrait"));
        let is_covered = [
            "MemoryEffectOpInterface",
            "RegionKindInterface",
            "InferTypeOpInterface",
            "OpAsmOpInterface",
        ]
        .contains(&name)
            || (name == "ConditionallySpeculatable" && is_speculatable);
        if !self.is_core_interface(record) {
            traits.interfaces.extend((!traits.interfaces.iter().any(is_same)).then_some(record));
        } else if !is_covered && !traits.unported.contains(&code(name)) {
            traits.unported.push(code(name));
        }
    }

    fn native_trait(&mut self, record: Record<'a>, written: &str, traits: &mut Traits) {
        let name = &*cpp::normal(&written.replace("mlir::ModuleOp", BUILTIN_MODULE));
        let argument = |pattern| capture(pattern, name).filter(|_| record.is_mlirs_own());
        let (mut gap, mut text) =
            (Gap::Check, "port the verifier of a trait, if it has one".to_owned());
        if let Some(classes) = argument("HasParent<@>::Impl") {
            let each =
                cpp::arguments(classes).into_iter().map(|class| Some(self.op_of_class(class)?.1));
            match each.collect::<Option<Vec<_>>>().as_deref() {
                Some([parent]) => return traits.listed.push(format!("HasParent<{parent}>")),
                Some(parents) if parents.len() <= 16 => {
                    return traits.listed.push(format!("HasParent<({})>", parents.join(", ")));
                }
                _ => text = format!("check that the op's parent is {}", code(classes)),
            }
        } else if let Some(class) = argument("SingleBlockImplicitTerminator<@>::Impl") {
            if let Some((_, terminator)) = self.op_of_class(class) {
                return traits.listed.push(format!("SingleBlockImplicitTerminator<{terminator}>"));
            }
            gap = Gap::Stub;
            text = format!(
                "import the file of {} too, or declare that op and make this an alias of `SingleBlockImplicitTerminator` of it",
                code(class)
            );
        }
        let (plain, namespace) =
            (name.replace("::Impl", ""), cpp::normal(record.text("cppNamespace")));
        let stem = names::camel(&plain, "Trait");
        let prefixed = names::camel(cpp::last_name(&namespace), "The") + &stem;
        let class = self.cpp.quote_class(plain.split('<').next().unwrap_or(&plain));
        let task = Task::new(
            gap,
            text,
            class.unwrap_or(format!("{namespace}::{plain}")).trim_start_matches("::"),
        );
        let place = (&*self.home(record), &[stem.clone(), prefixed, stem + "Trait"][..]);
        let stub = self.trait_stub(&format!("{namespace} {name}"), place, task);
        traits.unknown_terminator =
            traits.unknown_terminator.take().or((gap == Gap::Stub).then(|| stub.clone()));
        traits.listed.push(stub);
    }

    /// The stub for a `PredOpTrait`. An anonymous one is named `wish`, or else after its summary.
    pub(super) fn predicate_stub(&mut self, record: Record, wish: &str) -> String {
        let condition = record.def("predicate").map(cpp::whole_condition).unwrap_or_default();
        let summary = prose::one_line(record.text("summary"));
        let mut wishes = self.constraint_names(record);
        if record.is_anonymous() && !wish.is_empty() {
            wishes.insert(0, wish.to_owned());
        }
        wishes.truncate(wishes.len() - 2);
        let (first, more) = (wishes[0].clone(), super::types::condition_names(&condition));
        wishes.extend(more.iter().map(|words| format!("{first}By{words}")));
        let task = Task::new(
            Gap::Check,
            "port a condition on an op",
            format!("// {summary}\n{condition}"),
        );
        self.trait_stub(&condition, (&self.home(record), &wishes), task)
    }

    fn tie(
        &mut self,
        op: &Declaration,
        record: Record<'a>,
        rule: TypeRule,
        traits: &mut Traits<'a>,
    ) {
        let name = |slot: &Slot| op.field(*slot).ident.clone();
        let rust = match &rule {
            TypeRule::SameOperandsAndResult | TypeRule::SameOperands => {
                Some(record.name.to_owned())
            }
            TypeRule::AllMatch(slots) if slots.len() < 2 => return,
            TypeRule::AllMatch(slots) => Some(format!(
                "AllTypesMatch({})",
                slots.iter().map(name).collect::<Vec<_>>().join(", ")
            )),
            TypeRule::MatchWith { from, to, .. } => {
                self.transformer(op, record, from[0], *to).map(|(word, function)| {
                    format!("{word}({}, {}, {function})", name(&from[0]), name(to))
                })
            }
        };
        match rust {
            Some(rust) => {
                traits.listed.push(rust);
                traits.rules.push(rule);
            }
            None => traits.in_cpp.push((record, rule)),
        }
    }

    /// The trait word and the function for a rule that derives one type from another.
    fn transformer(
        &mut self,
        op: &Declaration,
        record: Record<'a>,
        from: Slot,
        to: Slot,
    ) -> Option<(&'static str, String)> {
        let code = match record.raw("transformer") {
            Some(code) => cpp::normal(code),
            None => "SmallVector<Type>(cast<ShapedType>($_self).getNumElements(),\
                cast<ShapedType>($_self).getElementType())"
                .to_owned(),
        };
        let test = record.def("predicate").map_or("", |predicate| predicate.text("predExpr"));
        if record.is("TypesMatchWith") && !tests_equality(test) {
            return None;
        }
        let expression = self.type_expression(&code)?;
        let (ctx, ty, body) =
            (expression.context_name(), expression.type_name(), expression.optional());
        let (word, source) = match (
            expression.is_list,
            op.arity(from).is_list(),
            op.arity(to).is_list(),
        ) {
            (false, false, _) => (
                "TypesMatchWith",
                format!("({ctx}: &Context, {ty}: Type) -> Option<Type> {{ {body} }}"),
            ),
            (false, true, true) if expression.is_identity() => (
                "RangedTypesMatchWith",
                "(_: &Context, types: &[Type]) -> Option<Vec<Type>> { Some(types.to_vec()) }"
                    .to_owned(),
            ),
            (true, false, true) => (
                "RangedTypesMatchWith",
                format!(
                    "({ctx}: &Context, types: &[Type]) -> Option<Vec<Type>> {{ let {ty} = *types.first()?; {body} }}"
                ),
            ),
            _ => return None,
        };
        if !self.helpers.contains_key(&source) {
            let last_call = code
                .trim_end_matches("()")
                .trim_end_matches("($_self)")
                .rsplit(['.', ':'])
                .next()
                .unwrap_or_default();
            let wish = match last_call
                .strip_prefix("get")
                .filter(|noun| noun.chars().all(|c| c.is_ascii_alphanumeric()))
            {
                _ if expression.is_identity() => {
                    if word == "TypesMatchWith" { "same_type" } else { "same_types" }.to_owned()
                }
                Some(noun) if !noun.is_empty() => {
                    format!("{}_of", names::snake(noun, "part").trim_start_matches("r#"))
                }
                _ => format!("type_of_{}", op.field(to).rust_name()),
            };
            let by = format!("{wish}_by_{}", op.field(from).rust_name());
            let words = names::from_words(&cpp::telling_words(&code), "The");
            let longer = Vec::from_iter(
                words.iter().map(|words| format!("{wish}_by_{}", names::snake(words, ""))),
            );
            let name =
                self.modules.claim_path(&self.common_module(), &[vec![wish, by], longer].concat());
            self.declare(
                &name,
                Job::Constraints,
                Item::of(format!("pub(crate) fn {name}{source}")),
            );
            self.helpers.insert(source.clone(), name);
        }
        Some((word, self.helpers[&source].clone()))
    }
}

impl Traits<'_> {
    /// Drops what another trait or the fields imply, and names the common pair.
    fn tidy(&mut self, op: &Declaration) {
        let has =
            |listed: &[String], name: &str| listed.iter().any(|known| known.starts_with(name));
        let variable = |values: &[ods_format::model::ValueSlot]| {
            values.iter().filter(|value| value.arity.is_variable()).count()
        };
        let is_pure =
            has(&self.listed, "NoMemoryEffect") && has(&self.listed, "AlwaysSpeculatable");
        let before = std::mem::take(&mut self.listed);
        for name in &before {
            let name = match name.as_str() {
                "NoMemoryEffect" | "AlwaysSpeculatable" if is_pure => "Pure",
                "SingleBlock" if has(&before, "SingleBlockImplicitTerminator") => continue,
                "AttrSizedOperandSegments" if variable(&op.operands) > 1 => continue,
                "AttrSizedResultSegments" if variable(&op.results) > 1 => continue,
                "SameVariadicOperandSize" if has(&before, "AttrSizedOperandSegments") => continue,
                "SameVariadicResultSize" if has(&before, "AttrSizedResultSegments") => continue,
                name => name,
            };
            if !self.listed.iter().any(|known| known == name) {
                self.listed.push(name.to_owned());
            }
        }
    }
}

/// Whether the C++ test of a `TypesMatchWith` compares for equality. It may be given any other comparison.
fn tests_equality(test: &str) -> bool {
    let test = cpp::normal(test);
    // `OptionalTypesMatchWith` first lets what is absent pass.
    let parts = cpp::captures("!get@()||!get@()||@", &test);
    let comparison = parts.map_or(test.as_str(), |parts| parts[2]);
    ["std::equal_to<>()(", "equal("].iter().any(|start| comparison.starts_with(start))
}

/// The word of the macros for a trait such as `AllShapesMatch`.
fn likeness(op: &Declaration, record: Record) -> Option<String> {
    let field = |name: &&str| op.find(name).map(|slot| op.field(slot).ident.clone());
    let fields = record.texts("values").iter().map(field).collect::<Option<Vec<_>>>()?;
    let word = LIKENESSES.into_iter().find(|class| record.is(class))?;
    (fields.len() > 1).then(|| format!("{word}({})", fields.join(", ")))
}
