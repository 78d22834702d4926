//! How `collapse_shape` and `expand_shape` group dimensions.

use std::ops::Range;

use ods_runtime::prelude::*;

use super::{check_index_list, compatible, show};

/// Checks that each dimension of `collapsed` is the product of its group in `expanded`, and gives
/// the groups.
pub(crate) fn check_reassociation(
    op: OpId,
    ir: &Ir,
    groups: Items<I64ArrayAttr>,
    collapsed: &[i64],
    expanded: &[i64],
) -> Result<Vec<Range<usize>>> {
    let (low, high) = (collapsed.len(), expanded.len());
    ensure!(
        low <= high,
        op,
        ir,
        "has rank {low} on its collapsed side, but only {high} on its expanded side"
    );
    ensure!(
        groups.len() == low,
        op,
        ir,
        "needs {low} groups of dimensions, but has {}",
        groups.len()
    );
    let in_order = groups.iter().flat_map(Items::iter).eq(0..high as i64);
    ensure!(
        low == 0 || in_order,
        op,
        ir,
        "must have groups that list the {high} expanded dimensions in order"
    );
    let mut ranges = Vec::with_capacity(low);
    for (group, &size) in groups.iter().zip(collapsed) {
        let start = ranges.last().map_or(0, |last: &Range<usize>| last.end);
        let sizes = &expanded[start..start + group.len()];
        let product = match sizes.contains(&DYNAMIC) {
            true => DYNAMIC,
            false => sizes.iter().copied().fold(1, i64::wrapping_mul),
        };
        ensure!(
            product == size,
            op,
            ir,
            "groups the sizes {}, which do not make {}",
            show(sizes),
            show(&[size])
        );
        ranges.push(start..start + group.len());
    }
    Ok(ranges)
}

/// Checks the `output_shape` of an `expand_shape`, with its `dynamic` values, against the `sizes` of the result.
pub(crate) fn check_output_shape(
    op: OpId,
    ir: &Ir,
    given: &[i64],
    dynamic: usize,
    sizes: &[i64],
) -> Result {
    check_index_list(op, ir, "output sizes", given, sizes.len(), dynamic)?;
    ensure!(
        given.iter().all(|&size| size >= 0 || size == DYNAMIC),
        op,
        ir,
        "cannot have a negative output size"
    );
    let agree = given.iter().zip(sizes).all(|(&given, &size)| compatible(given, size));
    ensure!(agree, op, ir, "must have a result of the sizes {}", show(given));
    Ok(())
}
