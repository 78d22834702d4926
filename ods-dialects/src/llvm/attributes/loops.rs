//! Hints on how to optimize a loop.

use ods_runtime::prelude::*;

use super::{AccessGroup, FusedLocation};

/// All hints for a loop. The branch back to its header holds them.
#[derive(Attr, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.loop_annotation", alias = "loop_annotation")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct LoopAnnotation {
    /// Whether only what is asked for here may be done.
    #[param(BoolAttr)]
    pub disable_nonforced: Option<Attribute>,
    /// How to vectorize it.
    #[param(LoopVectorize)]
    pub vectorize: Option<Attribute>,
    /// How to interleave its rounds.
    #[param(LoopInterleave)]
    pub interleave: Option<Attribute>,
    /// How to unroll it.
    #[param(LoopUnroll)]
    pub unroll: Option<Attribute>,
    /// How to unroll it and fuse the loops inside.
    #[param(LoopUnrollAndJam)]
    pub unroll_and_jam: Option<Attribute>,
    /// Whether to hoist code out of it.
    #[param(LoopLicm)]
    pub licm: Option<Attribute>,
    /// How to split it.
    #[param(LoopDistribute)]
    pub distribute: Option<Attribute>,
    /// How to overlap its rounds.
    #[param(LoopPipeline)]
    pub pipeline: Option<Attribute>,
    /// What was peeled off it.
    #[param(LoopPeeled)]
    pub peeled: Option<Attribute>,
    /// Whether to move conditions out of it.
    #[param(LoopUnswitch)]
    pub unswitch: Option<Attribute>,
    /// Whether it must end or have an effect.
    #[param(BoolAttr)]
    pub must_progress: Option<Attribute>,
    /// Whether it has been vectorized.
    #[param(BoolAttr)]
    pub is_vectorized: Option<Attribute>,
    /// Where it starts in the source.
    #[param(FusedLocation)]
    pub start_loc: Option<Attribute>,
    /// Where it ends in the source.
    #[param(FusedLocation)]
    pub end_loc: Option<Attribute>,
    /// The accesses that do not depend on other rounds.
    #[param(AccessGroup, optional)]
    pub parallel_accesses: Vec<Attribute>,
}

/// Hints on vectorizing a loop.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.loop_vectorize", alias = "loop_vectorize")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct LoopVectorize {
    /// Whether it is forbidden.
    #[param(BoolAttr)]
    pub disable: Option<Attribute>,
    /// Whether to mask the last round.
    #[param(BoolAttr)]
    pub predicate_enable: Option<Attribute>,
    /// Whether to use scalable vectors.
    #[param(BoolAttr)]
    pub scalable_enable: Option<Attribute>,
    /// The number of lanes.
    #[param(APIntAttr)]
    pub width: Option<Attribute>,
    /// The hints for the vector loop.
    #[param(LoopAnnotation)]
    pub followup_vectorized: Option<Attribute>,
    /// The hints for the loop over what is left.
    #[param(LoopAnnotation)]
    pub followup_epilogue: Option<Attribute>,
    /// The hints for every loop that comes of it.
    #[param(LoopAnnotation)]
    pub followup_all: Option<Attribute>,
}

/// A hint on interleaving the rounds of a loop.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.loop_interleave", alias = "loop_interleave", format = "`<` struct(params) `>`")]
pub struct LoopInterleave {
    /// How many rounds.
    #[param(APIntAttr)]
    pub count: Attribute,
}

/// Hints on unrolling a loop.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.loop_unroll", alias = "loop_unroll")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct LoopUnroll {
    /// Whether it is forbidden.
    #[param(BoolAttr)]
    pub disable: Option<Attribute>,
    /// How many copies of the body to make.
    #[param(APIntAttr)]
    pub count: Option<Attribute>,
    /// Whether it is forbidden if the number of rounds is not known.
    #[param(BoolAttr)]
    pub runtime_disable: Option<Attribute>,
    /// Whether to leave no loop.
    #[param(BoolAttr)]
    pub full: Option<Attribute>,
    /// The hints for the unrolled loop.
    #[param(LoopAnnotation)]
    pub followup_unrolled: Option<Attribute>,
    /// The hints for the loop over what is left.
    #[param(LoopAnnotation)]
    pub followup_remainder: Option<Attribute>,
    /// The hints for every loop that comes of it.
    #[param(LoopAnnotation)]
    pub followup_all: Option<Attribute>,
}

/// Hints on unrolling a loop and fusing the copies of the loop inside it.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.loop_unroll_and_jam", alias = "loop_unroll_and_jam")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct LoopUnrollAndJam {
    /// Whether it is forbidden.
    #[param(BoolAttr)]
    pub disable: Option<Attribute>,
    /// How many copies of the body to make.
    #[param(APIntAttr)]
    pub count: Option<Attribute>,
    /// The hints for the outer loop.
    #[param(LoopAnnotation)]
    pub followup_outer: Option<Attribute>,
    /// The hints for the fused loop.
    #[param(LoopAnnotation)]
    pub followup_inner: Option<Attribute>,
    /// The hints for the outer loop over what is left.
    #[param(LoopAnnotation)]
    pub followup_remainder_outer: Option<Attribute>,
    /// The hints for the loop inside that.
    #[param(LoopAnnotation)]
    pub followup_remainder_inner: Option<Attribute>,
    /// The hints for every loop that comes of it.
    #[param(LoopAnnotation)]
    pub followup_all: Option<Attribute>,
}

/// Hints on hoisting what does not change out of a loop.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.loop_licm", alias = "loop_licm")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct LoopLicm {
    /// Whether it is forbidden.
    #[param(BoolAttr)]
    pub disable: Option<Attribute>,
    /// Whether it is forbidden to copy the loop for that.
    #[param(BoolAttr)]
    pub versioning_disable: Option<Attribute>,
}

/// Hints on splitting a loop into several.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.loop_distribute", alias = "loop_distribute")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct LoopDistribute {
    /// Whether it is forbidden.
    #[param(BoolAttr)]
    pub disable: Option<Attribute>,
    /// The hints for the loops whose rounds are independent.
    #[param(LoopAnnotation)]
    pub followup_coincident: Option<Attribute>,
    /// The hints for the others.
    #[param(LoopAnnotation)]
    pub followup_sequential: Option<Attribute>,
    /// The hints for the copy that is not split.
    #[param(LoopAnnotation)]
    pub followup_fallback: Option<Attribute>,
    /// The hints for every loop that comes of it.
    #[param(LoopAnnotation)]
    pub followup_all: Option<Attribute>,
}

/// Hints on overlapping the rounds of a loop.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.loop_pipeline", alias = "loop_pipeline", format = "`<` struct(params) `>`")]
pub struct LoopPipeline {
    /// Whether it is forbidden.
    #[param(BoolAttr)]
    pub disable: Option<Attribute>,
    /// The cycles from the start of one round to that of the next.
    #[param(APIntAttr, rename = "initiationinterval")]
    pub initiation_interval: Option<Attribute>,
}

/// Says that rounds were peeled off a loop.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.loop_peeled", alias = "loop_peeled", format = "`<` struct(params) `>`")]
pub struct LoopPeeled {
    /// How many.
    #[param(APIntAttr)]
    pub count: Option<Attribute>,
}

/// A hint on moving conditions out of a loop.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.loop_unswitch", alias = "loop_unswitch")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct LoopUnswitch {
    /// Whether it is forbidden for those that change on some paths.
    #[param(BoolAttr)]
    pub partial_disable: Option<Attribute>,
}
