//! Checks the data layout of a module.

use std::collections::HashMap;

use ods_runtime::builtin::ModuleHandle;
use ods_runtime::prelude::*;

use super::{DataLayoutEntry, DataLayoutSpec, EntryKey};

/// A type that has rules for its entry in a data layout. List it under `interfaces(…)`.
pub trait TypeLayout {
    /// Checks what a layout says of this type.
    ///
    /// # Errors
    /// If that is wrong. The message follows the words "the entry for" and the type.
    fn verify_entry(&self, ctx: &Context, value: Attribute) -> Result;

    /// Whether a module may say `inner` of this type, inside one that says `outer`. By default it may.
    fn may_override(&self, ctx: &Context, outer: Attribute, inner: Attribute) -> bool {
        let _ = (ctx, outer, inner);
        true
    }
}

pub(super) fn verify(ir: &Ir, module: OpId, spec: &DataLayoutSpec) -> Result {
    let ctx = ir.ctx();
    let around = module.ancestors(ir).filter(|&op| op != module && op.is::<ModuleHandle>(ir));
    let mut inherited = HashMap::new();
    for entry in around.filter_map(|op| DataLayoutSpec::of(ir, op)).flat_map(|spec| &spec.entries.0)
    {
        inherited.entry(entry.key).or_insert(entry.value);
    }
    for &DataLayoutEntry { key, value } in &spec.entries.0 {
        let checked = match key {
            EntryKey::Type(ty) => check_type(ctx, ty, value),
            EntryKey::Name(name) => check_name(ctx, name.as_str(ctx), value),
        };
        let agrees = inherited.get(&key).is_none_or(|&outer| match key {
            EntryKey::Type(ty) => ty
                .interface::<dyn TypeLayout>(ctx)
                .is_none_or(|rules| rules.may_override(ctx, outer, value)),
            EntryKey::Name(_) => outer == value,
        });
        let fault = match checked {
            Err(error) => error.into_diagnostic().message,
            Ok(()) if agrees => continue,
            Ok(()) => "conflicts with that of a module around it".into(),
        };
        return Err(module
            .error(ir, format!("has a data layout whose entry for `{}` {fault}", key.text(ctx))));
    }
    Ok(())
}

fn require(holds: bool, fault: &str) -> Result {
    if holds { Ok(()) } else { Err(Error::message(fault)) }
}

fn check_type(ctx: &Context, ty: Type, value: Attribute) -> Result {
    if let Some(rules) = ty.interface::<dyn TypeLayout>(ctx) {
        return rules.verify_entry(ctx, value);
    }
    match ty.kind(ctx) {
        TypeKind::Index => require(APIntAttr::matches(ctx, value), "must be an integer"),
        TypeKind::Integer(..) | TypeKind::Float(_) => check_alignments(ctx, value),
        _ => {
            // A type of another dialect may have rules that were never declared here.
            let is_foreign =
                ty.definition(ctx).is_some_and(|known| !known.name().starts_with("llvm."));
            require(is_foreign || ty.is_unregistered(ctx), "cannot be given: that type takes none")
        }
    }
}

fn check_name(ctx: &Context, name: &str, value: Attribute) -> Result {
    match name.strip_prefix("dlti.") {
        Some("endianness") => require(
            matches!(value.as_str(ctx), Some("big" | "little")),
            r#"must be "big" or "little""#,
        ),
        Some(
            "default_memory_space"
            | "alloca_memory_space"
            | "program_memory_space"
            | "global_memory_space"
            | "stack_alignment"
            | "function_pointer_alignment"
            | "legal_int_widths"
            | "mangling_mode",
        )
        | None => Ok(()),
        Some(_) => Err(Error::message("is none that `dlti` defines")),
    }
}

/// Checks the entry of a scalar or a struct.
pub(crate) fn check_alignments(ctx: &Context, value: Attribute) -> Result {
    let fits = match layout_numbers(ctx, value).as_deref() {
        Some([required, preferred]) => required <= preferred,
        numbers => matches!(numbers, Some([_])),
    };
    require(
        fits,
        "must be dense `i64` elements: an alignment, and perhaps a preferred one that is no less",
    )
}

/// The numbers of an entry, if it is dense `i64` elements, and no more of them than any type takes.
pub(crate) fn layout_numbers(ctx: &Context, value: Attribute) -> Option<Vec<u64>> {
    let dense = value.as_dense(ctx)?;
    if dense.ty().element_type(ctx) != Some(Type::I64) || dense.element_count() > 4 {
        return None;
    }
    dense.ints().map(|number| number.to_u64()).collect()
}
