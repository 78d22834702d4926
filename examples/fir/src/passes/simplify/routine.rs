//! What a generated function is specialised for.

use ods_runtime::prelude::*;

use crate::types::*;

/// All that decides the body of a generated function.
#[derive(Clone, Copy, Debug)]
pub(super) struct Routine {
    pub(super) intrinsic: Intrinsic,
    pub(super) array: Data,
    pub(super) mask: Option<Data>,
    /// The type of the result, or of each index in it.
    pub(super) result: Type,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Intrinsic {
    Sum,
    Maxval,
    Count,
    Any,
    All,
    /// With its second vector.
    DotProduct(Data),
    Locate(Search),
}

/// A `MINLOC` or `MAXLOC`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Search {
    pub(super) greatest: bool,
    /// Whether the last of equal elements wins.
    pub(super) back: bool,
    /// Whether the result is one index, as with `DIM`, and not a vector of them.
    pub(super) scalar: bool,
}

/// An array, or with rank 0 a scalar.
#[derive(Clone, Copy, Debug)]
pub(super) struct Data {
    pub(super) element: Type,
    pub(super) rank: usize,
}

impl Data {
    /// Its type, with any extents.
    pub(super) fn ty(self, ctx: &Context) -> Type {
        if self.rank == 0 {
            self.element
        } else {
            ArrayType::get(ctx, &vec![DYNAMIC; self.rank], self.element)
        }
    }

    fn name(self, ctx: &Context) -> String {
        match self.element.get::<LogicalType>(ctx) {
            Some(LogicalType(kind)) => format!("l{kind}x{}", self.rank),
            None => format!("{}x{}", self.element.display(ctx), self.rank),
        }
    }
}

impl Routine {
    /// A name that no other routine has, such as `_ods_sum_f32x2_mask_l4x2_to_f32`.
    pub(super) fn name(&self, ctx: &Context) -> String {
        let intrinsic = match self.intrinsic {
            Intrinsic::Sum => "sum".into(),
            Intrinsic::Maxval => "maxval".into(),
            Intrinsic::Count => "count".into(),
            Intrinsic::Any => "any".into(),
            Intrinsic::All => "all".into(),
            Intrinsic::DotProduct(other) => format!("dot_product_{}", other.name(ctx)),
            Intrinsic::Locate(Search { greatest, back, scalar }) => {
                let words = [
                    if greatest { "maxloc" } else { "minloc" },
                    if scalar { "_dim" } else { "" },
                    if back { "_back" } else { "" },
                ];
                words.concat()
            }
        };
        let mask = self.mask.map(|mask| format!("_mask_{}", mask.name(ctx))).unwrap_or_default();
        format!("_ods_{intrinsic}_{}{mask}_to_{}", self.array.name(ctx), self.result.display(ctx))
    }

    /// The types of the arguments and of the results. The mask comes last. A search has no result, but takes first
    /// the address of a descriptor to allocate one in.
    pub(super) fn signature(&self, ctx: &Context) -> (Vec<Type>, Vec<Type>) {
        let descriptor = |data: Data| BoxType::get(ctx, data.ty(ctx));
        let (mut inputs, mut outputs) = (vec![descriptor(self.array)], vec![self.result]);
        match self.intrinsic {
            Intrinsic::DotProduct(other) => inputs.push(descriptor(other)),
            Intrinsic::Locate(search) => {
                let position = Data { element: self.result, rank: usize::from(!search.scalar) };
                inputs.insert(
                    0,
                    RefType::get(ctx, BoxType::get(ctx, HeapType::get(ctx, position.ty(ctx)))),
                );
                outputs.clear();
            }
            _ => {}
        }
        inputs.extend(self.mask.map(descriptor));
        (inputs, outputs)
    }
}
