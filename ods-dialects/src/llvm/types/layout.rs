//! What a data layout may say of the types of `llvm`.

use ods_runtime::prelude::*;

use super::{ArrayType, Pointer, PpcFp128, StructType};
use crate::dlti::{TypeLayout, check_alignments, layout_numbers};

/// Whether what is aligned to `outer` is also aligned to `inner`.
fn implies(outer: u64, inner: u64) -> bool {
    outer >= inner && outer.checked_rem(inner) == Some(0)
}

impl TypeLayout for Pointer {
    fn verify_entry(&self, ctx: &Context, value: Attribute) -> Result {
        match layout_numbers(ctx, value).as_deref() {
            Some(&[_, required, preferred] | &[_, required, preferred, _])
                if required <= preferred =>
            {
                Ok(())
            }
            _ => Err(Error::message(
                "must be dense `i64` elements: a size, an alignment, a preferred alignment that is no less, \
                 and perhaps the width of an index",
            )),
        }
    }

    fn may_override(&self, ctx: &Context, outer: Attribute, inner: Attribute) -> bool {
        match (layout_numbers(ctx, outer).as_deref(), layout_numbers(ctx, inner).as_deref()) {
            (Some(&[size, outer, ..]), Some(&[inner_size, inner, ..])) => {
                size == inner_size && implies(outer, inner)
            }
            _ => false,
        }
    }
}

impl TypeLayout for StructType {
    fn verify_entry(&self, ctx: &Context, value: Attribute) -> Result {
        if !self.fields().is_empty() {
            return Err(Error::message(
                "cannot be given; `!llvm.struct<()>` stands for all structs",
            ));
        }
        check_alignments(ctx, value)
    }

    fn may_override(&self, ctx: &Context, outer: Attribute, inner: Attribute) -> bool {
        let required = |value| layout_numbers(ctx, value)?.first().copied();
        required(outer).zip(required(inner)).is_some_and(|(outer, inner)| implies(outer, inner))
    }
}

impl TypeLayout for PpcFp128 {
    fn verify_entry(&self, ctx: &Context, value: Attribute) -> Result {
        check_alignments(ctx, value)
    }
}

/// The layout of an array follows from that of its elements, so its entries mean nothing.
impl TypeLayout for ArrayType {
    fn verify_entry(&self, _: &Context, _: Attribute) -> Result {
        Ok(())
    }
}
