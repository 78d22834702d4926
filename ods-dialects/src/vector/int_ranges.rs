//! The ranges of integer results. That of a vector holds for each of its elements.

use ods_runtime::IntRange;

use super::shape::{is_scalable, shape};
use super::*;
use crate::ranges::infer_ranges;

infer_ranges! {
    BroadcastHandle: |op, ir, range_of| range_of(op.source(ir));
    ExtractHandle: |op, ir, range_of| range_of(op.source(ir));
    InsertHandle: |op, ir, range_of| Some(range_of(op.value_to_store(ir))?.union(range_of(op.dest(ir))?));
    ShapeCastHandle: |op, ir, range_of| range_of(op.source(ir));
    TransposeHandle: |op, ir, range_of| range_of(op.vector(ir));
    StepHandle: |op, ir, _| {
        let last = shape(op.result(ir), ir)[0] - 1;
        (!is_scalable(op.result(ir), ir)).then(|| IntRange::new(i64::BITS, 0..=last.into()))
    };
}
