// The stock traits that never draw `incomplete-op`. `tests/tests/main/stock_traits.rs` includes this too, and
// confirms it.
undemanding_traits! {
    Pure NoMemoryEffect RecursiveMemoryEffects AlwaysSpeculatable RecursivelySpeculatable
    NoTerminator SingleBlock IsolatedFromAbove NoRegionArguments HasOnlyGraphRegion ReturnLike
    AutomaticAllocationScope AffineScope MemRefsNormalizable
    Commutative Idempotent Involution Elementwise Scalarizable Vectorizable Tensorizable
    SameOperandsShape SameOperandsAndResultShape SameOperandsAndResultRank ResultsBroadcastableShape
    SameOperandsElementType SameOperandsAndResultElementType
}
