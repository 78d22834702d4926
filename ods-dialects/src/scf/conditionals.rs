//! Ops that run one of their regions once.

use ods_runtime::interfaces::FlowPoint;
use ods_runtime::prelude::*;

use super::{Yield, simplify};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Choice: RecursiveMemoryEffects {
        results(results: Variadic<AnyType>);
        rename_all = "camelCase";
        goes_to = chosen_region;
        patterns(simplify::inline_taken_region, simplify::prune_passed_values);
    }

    /// Runs one of two regions. Without results, the second may be empty.
    ///
    /// The first runs if the `i1` is true. The results are what the region that ran yields.
    ///
    /// ```mlir
    /// %r = scf.if %p -> (f32) {
    ///   scf.yield %a : f32
    /// } else {
    ///   scf.yield %b : f32
    /// }
    /// ```
    pub op If("scf.if"): Choice + SingleBlockImplicitTerminator<Yield> + NoRegionArguments + RecursivelySpeculatable {
        operands(condition: I1);
        regions(then_region: SizedRegion<1>, else_region: MaxSizedRegion<1>);
        flow(_ -> then_region, _ -> else_region, then_region -> results, else_region -> results);
        format = "$condition arrow-type-list($results) $then_region (`else` $else_region^)? attr-dict";
        patterns(simplify::merge_adjacent_ifs, simplify::propagate_condition, simplify::select_outside_values);
        patterns(simplify::drop_empty_else, simplify::swap_regions, simplify::merge_nested_ifs);
    }

    /// Runs the region of the case that equals an index, or else the default.
    ///
    /// No case may be repeated, and none runs on into the next. The results are what the region that ran yields.
    ///
    /// ```mlir
    /// %r = scf.index_switch %i -> f32
    /// case 2 {
    ///   scf.yield %a : f32
    /// }
    /// default {
    ///   scf.yield %b : f32
    /// }
    /// ```
    pub op IndexSwitch("scf.index_switch"): Choice + SingleBlockImplicitTerminator<Yield> {
        operands(arg: Index);
        attributes(cases: DenseI64ArrayAttr);
        regions(default_region: SizedRegion<1>, case_regions: Variadic<SizedRegion<1>>);
        flow(_ -> default_region, _ -> case_regions, default_region -> results, case_regions -> results);
        format = r"$arg attr-dict (`->` type($results)^)? ` `
            each<``>(`\n` `case` $cases with-terminator($case_regions)) `\n` `` `default` $default_region";
        verify = verify_switch;
    }

    /// Runs a region once. That region may have several blocks, even where the one around it may not.
    ///
    /// It takes no arguments. The results are the operands of the `scf.yield` that is reached. `no_inline` keeps it
    /// from being dissolved into the region around it.
    ///
    /// ```mlir
    /// %r = scf.execute_region -> f32 {
    ///   cf.br ^end
    /// ^end:
    ///   scf.yield %a : f32
    /// }
    /// ```
    pub op ExecuteRegion("scf.execute_region"): Choice {
        attributes(#[rename = "no_inline"] no_inline: UnitAttr);
        regions(region: MinSizedRegion<1>);
        flow(_ -> region, region -> results);
        format = "arrow-type($results) (`no_inline` $no_inline^)? $region attr-dict";
        verify = |op, ir| NoRegionArguments::verify(*op, ir);
        patterns(simplify::inline_blocks);
    }
}

impl If {
    /// Builds a conditional with both its regions. Each closure returns what its region yields.
    pub fn build_with(
        builder: &mut Builder,
        condition: Value,
        results: &[Type],
        then: impl FnOnce(&mut Builder) -> Vec<Value>,
        otherwise: impl FnOnce(&mut Builder) -> Vec<Value>,
    ) -> IfHandle {
        let op = Self::build(builder, condition, results);
        fill(builder, op.then_region(builder), then);
        fill(builder, op.else_region(builder), otherwise);
        op
    }
}

/// Adds a block to `region` that yields what `body` returns.
fn fill(builder: &mut Builder, region: Region, body: impl FnOnce(&mut Builder) -> Vec<Value>) {
    builder.fill(region, &[], |inside, _| {
        let values = body(inside);
        Yield::build(inside, &values);
    });
}

fn chosen_region(op: OpId, ir: &Ir, from: FlowPoint) -> Option<FlowPoint> {
    (from == FlowPoint::Outside)
        .then(|| simplify::taken_region(op, ir))
        .flatten()
        .map(FlowPoint::Region)
}

fn verify_switch(op: IndexSwitchHandle, ir: &Ir) -> Result {
    let (cases, regions) = (op.cases(ir), op.case_regions(ir).len());
    ensure!(
        cases.len() == regions,
        op,
        ir,
        "has {} case values for {regions} case regions",
        cases.len()
    );
    let mut seen = std::collections::HashSet::new();
    match cases.iter().find(|value| !seen.insert(**value)) {
        Some(value) => Err(op.error(ir, format_args!("has the case {value} twice"))),
        None => Ok(()),
    }
}
