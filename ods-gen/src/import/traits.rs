//! Translates the traits and interfaces of an op.

use ods_codegen::code;
use ods_codegen::model::LIKENESSES;
use ods_format::model::{Declaration, Slot, TypeRule};

use super::cpp::{self, capture};
use super::writer::Item;
use super::{Importer, effects, names, stock};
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
    pub unchecked: Vec<String>,
    pub unported: Vec<String>,
    /// Whether regions leave out a terminator that is not known here.
    pub has_unknown_terminator: bool,
}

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

/// Stands for `mlir::ModuleOp` among the classes that a trait names.
const BUILTIN_MODULE: &str = "builtin::ModuleOp";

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
                predicate(op, record, &mut traits);
            } else if !record.is_mlirs_own() {
                traits.unported.push(code(cpp::normal(name).trim_end_matches("::Impl")));
            } else if !effects::is_effect_interface(record) {
                self.other_trait(name, lowered, &mut traits);
            }
        }
        traits.tidy(op);
        traits
    }

    fn other_trait(&mut self, written: &str, lowered: &LoweredOp, traits: &mut Traits) {
        // The normal form has no `mlir::`, and a dialect may have a `ModuleOp` of its own.
        let name = &*cpp::normal(&written.replace("mlir::ModuleOp", BUILTIN_MODULE));
        let is_there = |wanted: &str| {
            lowered.traits.iter().any(|record| record.text("trait").contains(wanted))
        };
        if let Some(classes) = capture("HasParent<@>::Impl", name) {
            match cpp::arguments(classes)
                .into_iter()
                .map(|class| self.op_of_class(class))
                .collect::<Option<Vec<_>>>()
                .as_deref()
            {
                Some([parent]) => traits.listed.push(format!("HasParent<{parent}>")),
                Some(parents) if parents.len() <= 16 => {
                    traits.listed.push(format!("HasParent<({})>", parents.join(", ")))
                }
                _ => traits.unchecked.push(format!("that its parent is {}", code(classes))),
            }
        } else if let Some(class) = capture("SingleBlockImplicitTerminator<@>::Impl", name) {
            match self.op_of_class(class) {
                Some(terminator) => {
                    traits.listed.push(format!("SingleBlockImplicitTerminator<{terminator}>"))
                }
                None => {
                    traits.unchecked.push(format!("that its regions end in {}", code(class)));
                    traits.has_unknown_terminator = true;
                }
            }
        } else if !(name == "ConditionallySpeculatable" && is_there("SpeculatableImplTrait")
            || name == "RegionKindInterface")
        {
            traits.unported.push(code(name.trim_end_matches("::Impl")));
        }
    }

    fn op_of_class(&self, class: &str) -> Option<String> {
        let is_named = |full: &str| full == class || full.ends_with(&format!("::{class}"));
        let own =
            self.op_names.iter().find(|(full, _)| is_named(full)).map(|(_, rust)| rust.clone());
        own.or_else(|| {
            matches!(class, "ModuleOp" | BUILTIN_MODULE)
                .then(|| "ods_runtime::builtin::Module".to_owned())
        })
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
            let name = self.scope.claim(&[wish]);
            let mut item = Item::default();
            item.code(format!("fn {name}{source}"));
            self.functions.push(item);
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

fn predicate(op: &Declaration, record: Record, traits: &mut Traits) {
    let field = |name: &&str| op.find(name).map(|slot| op.field(slot).ident.clone());
    let fields = record.texts("values").iter().map(field).collect::<Option<Vec<_>>>();
    match (LIKENESSES.into_iter().find(|class| record.is(class)), fields) {
        (Some(word), Some(fields)) if fields.len() > 1 => {
            traits.listed.push(format!("{word}({})", fields.join(", ")));
        }
        _ => traits.unchecked.push(code(record.text("summary"))),
    }
}
