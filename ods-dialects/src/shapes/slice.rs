//! Parts of a shaped value that are given by offsets, sizes and strides.

use ods_runtime::prelude::*;

use super::{count_dynamic, show};

/// The three lists of a slice, with [`DYNAMIC`] where an operand gives the number.
#[derive(PartialEq)]
pub(crate) struct Slice<'c> {
    pub offsets: &'c [i64],
    pub sizes: &'c [i64],
    pub strides: &'c [i64],
    /// The operands of each of the three.
    pub operands: [&'c [Value]; 3],
}

/// The [`Slice`] of any op that has the usual six fields.
macro_rules! slice_of {
    ($op:expr, $ir:expr) => {
        $crate::shapes::Slice {
            offsets: $op.static_offsets($ir),
            sizes: $op.static_sizes($ir),
            strides: $op.static_strides($ir),
            operands: [$op.offsets($ir), $op.sizes($ir), $op.strides($ir)],
        }
    };
}
pub(crate) use slice_of;

/// Checks the length of a `DynamicIndexList`, and that it has an operand for each dynamic entry.
pub(crate) fn check_index_list(
    op: OpId,
    ir: &Ir,
    what: &str,
    list: &[i64],
    length: usize,
    operands: usize,
) -> Result {
    ensure!(list.len() == length, op, ir, "needs {length} {what}, but has {}", list.len());
    let dynamic = count_dynamic(list);
    ensure!(
        dynamic == operands,
        op,
        ir,
        "has {dynamic} dynamic {what}, but {operands} operands for them"
    );
    Ok(())
}

/// Checks that `reduced` is `sizes` without some of its ones.
fn check_rank_reduction(op: OpId, ir: &Ir, sizes: &[i64], reduced: &[i64]) -> Result {
    let mut kept = reduced.iter().peekable();
    let fits = sizes.iter().all(|size| kept.next_if_eq(&size).is_some() || *size == 1)
        && kept.next().is_none();
    ensure!(
        fits,
        op,
        ir,
        "has a slice of shape {}, which is not its sizes {} with or without their ones",
        show(reduced),
        show(sizes)
    );
    Ok(())
}

impl Slice<'_> {
    /// Whether this is known to be all of `whole`, in order.
    pub fn covers(&self, whole: Value, ir: &Ir) -> bool {
        let all = |list: &[i64], number| list.iter().all(|&item| item == number);
        whole.ty(ir).static_shape(ir.ctx()) == Some(self.sizes)
            && all(self.offsets, 0)
            && all(self.strides, 1)
    }

    /// Checks the lists by themselves.
    pub fn check_lists(&self, op: OpId, ir: &Ir, offset_count: usize, rank: usize) -> Result {
        check_index_list(op, ir, "offsets", self.offsets, offset_count, self.operands[0].len())?;
        check_index_list(op, ir, "sizes", self.sizes, rank, self.operands[1].len())?;
        check_index_list(op, ir, "strides", self.strides, rank, self.operands[2].len())?;
        let negative = self.offsets.iter().chain(self.sizes).any(|&n| n < 0 && n != DYNAMIC);
        ensure!(!negative, op, ir, "cannot have a negative offset or size");
        Ok(())
    }

    /// Checks that this takes a part of the shape `part` from within the shape `whole`.
    pub fn check_within(&self, op: OpId, ir: &Ir, whole: &[i64], part: &[i64]) -> Result {
        self.check_lists(op, ir, whole.len(), whole.len())?;
        check_rank_reduction(op, ir, self.sizes, part)?;
        for (dim, &extent) in whole.iter().enumerate() {
            let (first, size, stride) = (self.offsets[dim], self.sizes[dim], self.strides[dim]);
            if extent == DYNAMIC || first == DYNAMIC {
                continue;
            }
            let known = size != DYNAMIC && stride != DYNAMIC;
            let last =
                if known { first.wrapping_add((size - 1).wrapping_mul(stride)) } else { first };
            if let Some(outside) = [first, last].into_iter().find(|&index| index >= extent) {
                let message =
                    format!("reaches index {outside} of dimension {dim}, whose size is {extent}");
                return Err(op.error(ir, message));
            }
        }
        Ok(())
    }
}
