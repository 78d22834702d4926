//! `affine.if`.

use ods_runtime::interfaces::FlowPoint;
use ods_runtime::prelude::*;

use super::directives::DimsAndSymbols;
use super::validity::verify_dims_and_symbols;
use super::{Yield, maps, simplify};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Runs its first region if its operands meet every constraint of the set `condition`, and else its second.
    ///
    /// The operands are valid dimensions and symbols. The results are what the region yields. Without results, the
    /// second region may be left out.
    ///
    /// ```mlir
    /// %x = affine.if affine_set<(d0)[s0] : (d0 >= 0, s0 - d0 - 1 >= 0)>(%i)[%n] -> f32 {
    ///   %element = affine.load %m[%i] : memref<?xf32>
    ///   affine.yield %element : f32
    /// } else {
    ///   affine.yield %padding : f32
    /// }
    /// ```
    pub op If("affine.if"):
        SingleBlockImplicitTerminator<Yield> + NoRegionArguments + RecursiveMemoryEffects + RecursivelySpeculatable
    {
        attributes(condition: IntegerSetAttr);
        operands(inputs: Variadic<Index>);
        results(results: Variadic<AnyType>);
        regions(then_region: SizedRegion<1>, else_region: MaxSizedRegion<1>);
        flow(_ -> then_region, _ -> else_region, then_region -> results, else_region -> results);
        goes_to = |op, ir, from| (from == FlowPoint::Outside).then(|| op.taken_region(ir))?.map(FlowPoint::Region);
        rename_all = "camelCase";
        format = "$condition `` custom<DimsAndSymbols>(ref($condition), $inputs) arrow-type($results)
            $then_region (`else` $else_region^)? attr-dict";
        verify = |op, ir| verify_dims_and_symbols(*op, ir, op.condition(ir), op.inputs(ir));
        patterns(simplify::inline_taken_region, simplify::drop_empty_else, simplify::compose_condition);
    }
}

impl IfHandle {
    /// The region that runs, if constants decide that.
    pub(super) fn taken_region(self, ir: &Ir) -> Option<Region> {
        let (set, mut is_certain) = (self.condition(ir), true);
        for constraint in set.constraints(ir.ctx()) {
            match maps::constant(ir, constraint.expr, set, self.inputs(ir)) {
                Some(value) if value < 0 || value > 0 && constraint.is_equality => {
                    return Some(self.else_region(ir));
                }
                value => is_certain &= value.is_some(),
            }
        }
        is_certain.then(|| self.then_region(ir))
    }
}
