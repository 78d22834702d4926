//! The limits on nesting, as they apply to what was read.
//!
//! Printing can add levels: the module around the ops, terminators that were implied, the function type and the lists
//! of attributes in a generic function, the brackets of dense elements. So the limits are on the IR, which is the same
//! in every form, and the text may go a little deeper.

use crate::support::limits::{self, REGION_DEPTH};
use crate::{Element, Error, Ir, OpId, Result, Value};

pub(crate) fn regions_too_deep() -> String {
    format!("regions are nested more than {REGION_DEPTH} deep, which is the limit")
}

/// Checks the regions inside the body of `module`.
pub(super) fn check_regions(module: OpId, ir: &Ir) -> Result {
    let mut pending = vec![(module, 0)];
    while let Some((op, depth)) = pending.pop() {
        for region in op.regions(ir) {
            if depth > REGION_DEPTH {
                return Err(Error::new(op.location(ir), regions_too_deep()));
            }
            pending.extend(region.ops(ir).map(|inner| (inner, depth + 1)));
        }
    }
    Ok(())
}

/// Checks the types, attributes and locations of every op in `module`.
pub(crate) fn check_elements(module: OpId, ir: &Ir) -> Result {
    if !ir.ctx().uniquer.has_deep_element.load(std::sync::atomic::Ordering::Relaxed) {
        return Ok(());
    }
    let is_deep = |element: Element| element.extent(ir.ctx()).depth > limits::HELD_NESTING;
    let is_deep_value =
        |value: &Value| is_deep(value.ty(ir).into()) || is_deep(value.location(ir).into());
    let holds_deep = |op: &OpId| {
        let discardable = op.discardable_attrs(ir).iter().map(|(_, value)| value);
        let mut blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        is_deep(op.location(ir).into())
            || op.slots(ir).iter().flatten().chain(discardable).any(|&value| is_deep(value.into()))
            || op.results(ir).iter().any(is_deep_value)
            || blocks.any(|block| block.arguments(ir).iter().any(is_deep_value))
    };
    let Some(op) = module.walk(ir).find(holds_deep) else { return Ok(()) };
    let limit = limits::NESTING;
    Err(op.error(ir, format_args!("holds something that nests past the limit of {limit} levels")))
}
