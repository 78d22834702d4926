//! Translates an op's effects on memory, and stands in for what passes would ask of its C++.
//!
//! What is only in C++ becomes an `impl` that gives the worst case, so that no pass touches the op until it is ported.

use super::Importer;
use super::cpp;
use super::ops::Subject;
use super::report::Gap;
use super::stubs::Task;
use crate::tablegen::{LoweredOp, Record};

const EFFECT_KINDS: [(&str, &str); 4] = [
    ("MemoryEffects::Read", "MemRead"),
    ("MemoryEffects::Write", "MemWrite"),
    ("MemoryEffects::Allocate", "MemAlloc"),
    ("MemoryEffects::Free", "MemFree"),
];

/// The methods of `Symbol` by which an op can say that it is still needed, under any name or visibility.
const SYMBOL_KEEPERS: [&str; 7] = [
    "canDiscardOnUseEmpty",
    "symbolKnownUseEmpty",
    "getNameAttr",
    "getVisibility",
    "isPublic",
    "isPrivate",
    "isNested",
];

/// Those of `records` that are effects on memory, in Rust.
pub(super) fn members(records: &[Record]) -> Vec<String> {
    records.iter().copied().filter_map(effect).collect()
}

fn effect(record: Record) -> Option<String> {
    let class = cpp::normal(record.text("effect"));
    let mut rust = EFFECT_KINDS.iter().find(|(known, _)| *known == class)?.1.to_owned();
    match cpp::normal(record.text("resource")).as_str() {
        "" | "SideEffects::DefaultResource" => {}
        "SideEffects::AutomaticAllocationScopeResource" => {
            rust += ".resource(Effect::AUTOMATIC_ALLOCATION_SCOPE)";
        }
        name => rust += &format!(".resource({name:?})"),
    }
    if let Some(stage @ 1..) = record.int("stage").and_then(|stage| u32::try_from(stage).ok()) {
        rust += &format!(".stage({stage})");
    }
    if record.flag("effectOnFullRegion") {
        rust += ".full()";
    }
    Some(rust)
}

/// Whether `record` is a list of effects on memory, such as `NoMemoryEffect` or `MemoryEffects<[MemRead]>`.
pub(super) fn is_effect_list(record: Record) -> bool {
    record.is("SideEffectsTraitBase")
        && cpp::normal(record.text("baseEffectName")) == "MemoryEffects::Effect"
}

fn is_effect_interface(record: Record) -> bool {
    record.text("cppInterfaceName") == "MemoryEffectOpInterface" && record.is_mlirs_own()
}

/// The effects that the op's traits put on the op as a whole.
pub(super) fn on_op<'a>(lowered: &LoweredOp<'a>) -> Vec<Record<'a>> {
    let lists = lowered.traits.iter().filter(|record| is_effect_list(**record));
    lists.flat_map(|list| list.defs("effects")).collect()
}

/// Whether C++ gives some or all of the op's effects. `mlir-tblgen` writes `getEffects` only from declared ones.
fn has_effects_in_cpp(lowered: &LoweredOp) -> bool {
    let on_fields = lowered.variables.values().flat_map(|variable| variable.defs("decorators"));
    let declared: Vec<_> =
        on_fields.filter(|record| record.is("MemoryEffect")).chain(on_op(lowered)).collect();
    let is_generated =
        !declared.is_empty() || lowered.traits.iter().any(|record| is_effect_list(*record));
    let is_hand_written = |record: &Record| {
        is_effect_interface(*record) && (record.is("DeclareInterfaceMethods") || !is_generated)
    };
    lowered.traits.iter().any(is_hand_written)
        || declared.into_iter().any(|record| effect(record).is_none())
}

/// Whether the op, or a trait of it other than `Symbol` itself, defines one of `Symbol`'s methods.
fn overrides(op: Record, lowered: &LoweredOp, method: &str) -> bool {
    let is_symbol = |record: &Record| record.text("cppInterfaceName") == "SymbolOpInterface";
    let fields = [
        "extraClassDeclaration",
        "extraConcreteClassDeclaration",
        "extraTraitClassDeclaration",
        "extraSharedClassDeclaration",
    ];
    // A definition has a type or a comment before its name, where a call has `return`, `.`, `->` or an operator.
    let defines = |record: &Record| {
        fields.iter().any(|field| {
            let code = cpp::normal(record.text(field));
            let mut before = code.match_indices(method).map(|(at, _)| code.split_at(at));
            before.any(|(before, rest)| {
                let follows_type = before.ends_with([' ', '/']) && !before.ends_with("return ");
                follows_type && rest[method.len()..].starts_with('(')
            })
        })
    };
    let is_listed = |record: &Record| record.texts("alwaysOverriddenMethods").contains(&method);
    lowered.traits.iter().any(is_listed)
        || lowered.traits.iter().filter(|record| !is_symbol(record)).chain([&op]).any(defines)
}

impl Importer<'_> {
    /// The interfaces of the runtime that stand in for the op's C++. Each gets a stub.
    pub(super) fn worst_cases(
        &mut self,
        op: &Subject,
        lowered: &LoweredOp,
        is_symbol: bool,
    ) -> Vec<String> {
        let mut interfaces = Vec::new();
        let mut stub = |interface: &str, gap, text: &str, methods: &[&str], body: &str| {
            let task = Task::new(gap, text, self.methods(op.record, methods));
            self.impl_stub(interface, (&op.handle(), &op.name), task, body);
            interfaces.push(interface.to_owned());
        };
        if has_effects_in_cpp(lowered) {
            let text = "port `getEffects`; until then the op may do anything to memory";
            let body = "fn memory_effects(&self, ir: &Ir) -> Effects { Effects::ALL }";
            stub("MemoryEffectsOpInterface", Gap::Behaviour, text, &["getEffects"], body);
        }
        let has_trait = |name: &str| {
            let is_named = |record: &Record| {
                [record.text("cppInterfaceName"), record.text("trait")].contains(&name)
            };
            lowered.traits.iter().any(|record| record.is_mlirs_own() && is_named(record))
        };
        if has_trait("RegionKindInterface") && !has_trait("HasOnlyGraphRegion") {
            let text = "port `getRegionKind`; until then each region of one block may be a graph";
            let body = "fn is_graph(&self, ir: &Ir, region: Region) -> bool { true }";
            stub(
                "ods_runtime::interfaces::RegionKindInterface",
                Gap::Check,
                text,
                &["getRegionKind"],
                body,
            );
        }
        let overridden = |method: &&str| is_symbol && overrides(op.record, lowered, method);
        let mut methods: Vec<_> = SYMBOL_KEEPERS.into_iter().filter(overridden).collect();
        let (mut body, mut gap) = (String::new(), Gap::Behaviour);
        if !methods.is_empty() {
            body += "fn can_discard(&self, ir: &Ir) -> bool { false }";
        }
        if overridden(&"isOptionalSymbol") {
            body += "fn is_optional_symbol(&self) -> bool { true }";
            methods.push("isOptionalSymbol");
            gap = Gap::Check;
        }
        if !methods.is_empty() {
            let text = format!(
                "port `{}`; until then the op is given the benefit of the doubt",
                methods.join("`, `")
            );
            stub("SymbolOpInterface", gap, &text, &methods, &body);
        }
        interfaces
    }
}
