//! Inlining, which is allowed only where copying the body is all that it takes.

use ods_runtime::build;
use ods_runtime::inline::Transfer;
use ods_runtime::prelude::*;

use super::{Br, CallHandle, FuncHandle, ReturnHandle};
use crate::llvm::{Linkage, LlvmDialect, Signature, TailCallKind};

/// The attributes of a callee that are only hints or promises, or concern only its symbol.
const DROPPABLE: &[&str] = &[
    "CConv",
    "alignment",
    "always_inline",
    "arg_attrs",
    "comdat",
    "dso_local",
    "frame_pointer",
    "function_entry_count",
    "function_type",
    "inline_hint",
    "linkage",
    "memory_effects",
    "no_unwind",
    "res_attrs",
    "sym_name",
    "sym_visibility",
    "tune_cpu",
    "unnamed_addr",
    "uwtable_kind",
    "visibility_",
    "will_return",
];

/// The same among the strings of its `passthrough`.
const DROPPABLE_PASSTHROUGH: &[&str] = &[
    "cold",
    "hot",
    "mustprogress",
    "nocallback",
    "nofree",
    "nonlazybind",
    "norecurse",
    "noreturn",
    "nosync",
];

/// The attributes that decide what a body compiles to, and so must be the same in the caller.
const SHARED: &[&str] = &[
    "denormal_fp_math",
    "denormal_fp_math_f32",
    "fp_contract",
    "no_infs_fp_math",
    "no_nans_fp_math",
    "no_signed_zeros_fp_math",
    "prefer_vector_width",
    "reciprocal_estimates",
    "section",
    "target_cpu",
    "target_features",
    "vscale_range",
];

/// With these, passing an argument copies or places memory.
const PASSED_IN_MEMORY: &[&str] = &["llvm.byval", "llvm.inalloca", "llvm.preallocated"];

/// The starts of the names of ops that refer to their function, its frame or its blocks, or might.
const TIED_OPS: &[&str] = &[
    "llvm.blocktag",
    "llvm.call_intrinsic",
    "llvm.indirectbr",
    "llvm.inline_asm",
    "llvm.intr.coro.",
    "llvm.intr.experimental.",
    "llvm.intr.vastart",
    "llvm.invoke",
    "llvm.landingpad",
    "llvm.resume",
];

/// Attributes that hold for one run of a function, so that each copy would need its own.
const TIED_ATTRS: &[&str] =
    &["access_groups", "alias_scopes", "inalloca", "loop_annotation", "noalias_scopes"];

/// The functions of C that return twice, which spoils the locals of whatever function they end up in.
const RETURNS_TWICE: &[&str] = &["getcontext", "savectx", "setjmp", "sigsetjmp", "vfork"];

fn passes_in_memory(ir: &Ir, op: OpId, arguments: usize) -> bool {
    let has = |index, name| op.argument_attrs(ir, index).entry(ir.ctx(), name).is_some();
    (0..arguments).any(|index| PASSED_IN_MEMORY.iter().any(|name| has(index, name)))
}

fn suits_caller(ir: &Ir, callee: FuncHandle, caller: FuncHandle) -> bool {
    let ctx = ir.ctx();
    let is_hint = |entry: &Attribute| {
        entry.as_str(ctx).is_some_and(|word| DROPPABLE_PASSTHROUGH.contains(&word))
    };
    SHARED.iter().all(|name| callee.attr(ir, name) == caller.attr(ir, name))
        && callee.inherent_attrs(ir).all(|(name, value)| match name.as_str(ctx) {
            "passthrough" => value.as_array(ctx).is_some_and(|entries| entries.iter().all(is_hint)),
            name => DROPPABLE.contains(&name) || SHARED.contains(&name),
        })
}

impl Inliner for LlvmDialect {
    fn can_inline_call(&self, ir: &Ir, call: OpId, callable: OpId, _: Transfer) -> bool {
        let (Some(call), Some(callee), Some(caller)) = (
            call.cast::<CallHandle>(ir),
            callable.cast::<FuncHandle>(ir),
            FuncHandle::around(ir, call),
        ) else {
            return false;
        };
        let is_variadic =
            callee.function_type(ir).get::<Signature>(ir.ctx()).is_none_or(|ty| ty.variadic);
        let may_be_replaced =
            matches!(callee.linkage(ir), Linkage::Weak | Linkage::Linkonce | Linkage::ExternWeak);
        let arguments = call.call_arguments(ir).len();
        !(is_variadic || may_be_replaced || call.no_inline(ir) || caller.optimize_none(ir))
            && call.tail_call_kind(ir) != TailCallKind::MustTail
            && call.op_bundle_tags(ir).is_none()
            && !passes_in_memory(ir, *call, arguments)
            && !passes_in_memory(ir, callable, arguments)
            && suits_caller(ir, callee, caller)
    }

    fn can_inline_region(&self, ir: &Ir, destination: Region, _: Region, _: Transfer) -> bool {
        destination.parent_op(ir).is_some_and(|owner| owner.is::<FuncHandle>(ir))
    }

    fn can_inline_op(&self, ir: &Ir, op: OpId, _: Region, _: Transfer) -> bool {
        // `tail` promises that the callee leaves this frame alone, and the frame is about to grow.
        let is_plain = |call: CallHandle| {
            matches!(call.tail_call_kind(ir), TailCallKind::None | TailCallKind::NoTail)
                && call
                    .callee(ir)
                    .is_none_or(|name| !RETURNS_TWICE.contains(&name.trim_start_matches('_')))
        };
        op.definition(ir).is_some()
            && !TIED_OPS.iter().any(|start| op.name(ir).starts_with(start))
            && TIED_ATTRS.iter().all(|name| op.attr(ir, name).is_none())
            && op.cast(ir).is_none_or(is_plain)
    }

    fn allows_single_block(&self, ir: &Ir, terminator: OpId) -> bool {
        terminator.is::<ReturnHandle>(ir)
    }

    fn can_branch(&self, _: &Ir, _: OpId) -> bool {
        true
    }

    fn branch_from_terminator(&self, builder: &mut Builder, terminator: OpId, after: Block) {
        if terminator.is::<ReturnHandle>(builder) {
            build!(builder, Br(terminator.operands(builder), after));
            builder.erase(terminator);
        }
    }
}
