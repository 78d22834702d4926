//! `affine.parallel`.

use std::collections::HashMap;

use ods_runtime::interfaces::{LoopCounter, LoopLikeOpInterface};
use ods_runtime::prelude::*;
use ods_runtime::{AffineExpr, AffineMap};

use super::directives::print_exprs;
use super::maps::{Numbering, as_folded, index_attr, input_count};
use super::validity::verify_dims_and_symbols;
use super::{Yield, simplify, yielded};
use crate::arith::AtomicRmwKind;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Runs its body for each point of a grid, in any order or all at once.
    ///
    /// Each counter goes from the greatest of its group of lower bounds up to, but not including, the least of its
    /// group of upper bounds, by a constant positive step. The groups are consecutive results of the two maps, which
    /// take valid dimensions and symbols. Each result combines what all points yield, as its entry in `reductions`
    /// says; without any point it is the neutral element of that.
    ///
    /// ```mlir
    /// %sum = affine.parallel (%i, %j) = (0, 0) to (8, min(symbol(%n), 64)) step (1, 2) reduce ("addf") -> (f32) {
    ///   %x = affine.load %m[%i, %j] : memref<8x64xf32>
    ///   affine.yield %x : f32
    /// }
    /// ```
    pub op Parallel("affine.parallel"): SingleBlockImplicitTerminator<Yield> + RecursiveMemoryEffects
        + RecursivelySpeculatable + AutomaticAllocationScope + MemRefsNormalizable
    {
        attributes(
            reductions: TypedArrayAttrBase<AtomicRmwKind>,
            lower_bounds_map: AffineMapAttr,
            /// How many results of the map belong to each counter.
            lower_bounds_groups: I32ElementsAttr,
            upper_bounds_map: AffineMapAttr,
            /// How many results of the map belong to each counter.
            upper_bounds_groups: I32ElementsAttr,
            steps: I64ArrayAttr,
        );
        operands(map_operands(
            #[length = |op, ir| input_count(ir.ctx(), op.lower_bounds_map(ir))] lower_bounds_operands: Variadic<Index>,
            upper_bounds_operands: Variadic<Index>,
        ): Variadic<Index>);
        results(results: Variadic<AnyType>);
        regions(region(counters: Variadic<Index>): SizedRegion<1>);
        interfaces(LoopLikeOpInterface);
        rename_all = "camelCase";
        format = r#"` ` `(` $counters `)`
            `=` custom<Groups>($lower_bounds_map, $lower_bounds_groups, $lower_bounds_operands, "\"max\"")
            `to` custom<Groups>($upper_bounds_map, $upper_bounds_groups, $upper_bounds_operands, "\"min\"")
            `` custom<Clauses>(ref($counters), $steps, $reductions) arrow-type-list($results) $region attr-dict"#;
        can_print = |op, ir| op.bounds(ir).iter().all(|(_, groups, _)| is_plain_list(ir.ctx(), *groups));
        verify = verify_parallel;
        verify_regions = verify_yielded;
        patterns(simplify::compose_parallel_bounds);
    }
}

impl ParallelHandle {
    /// The lower bounds and the upper, each as a map, its groups and its operands.
    pub(super) fn bounds<'i>(self, ir: &'i Ir) -> [(AffineMap, Attribute, &'i [Value]); 2] {
        [
            (
                self.lower_bounds_map(ir),
                self.lower_bounds_groups(ir),
                self.lower_bounds_operands(ir),
            ),
            (
                self.upper_bounds_map(ir),
                self.upper_bounds_groups(ir),
                self.upper_bounds_operands(ir),
            ),
        ]
    }
}

fn group_sizes(ctx: &Context, groups: Attribute) -> impl Iterator<Item = i64> {
    groups
        .as_dense(ctx)
        .into_iter()
        .flat_map(|sizes| sizes.ints())
        .map(|size| size.to_i64().unwrap_or(0))
}

/// The results of `map`, group by group.
fn grouped(
    ctx: &Context,
    map: AffineMap,
    groups: Attribute,
) -> impl Iterator<Item = &[AffineExpr]> {
    let mut rest = map.results(ctx);
    group_sizes(ctx, groups).map_while(move |size| rest.split_off(..usize::try_from(size).ok()?))
}

pub(super) fn groups_attr(ctx: &Context, sizes: &[i64]) -> Result<Attribute> {
    Attribute::dense_integers(ctx, Type::tensor(ctx, &[sizes.len() as i64], Type::I32)?, sizes)
}

/// Whether `groups` has the type that the parser gives it.
fn is_plain_list(ctx: &Context, groups: Attribute) -> bool {
    groups.ty(ctx).is_some_and(|ty| {
        ty.is_tensor(ctx) && ty.rank(ctx) == Some(1) && ty.encoding(ctx).is_none()
    })
}

fn verify_parallel(op: ParallelHandle, ir: &Ir) -> Result {
    let (ctx, rank, steps) = (ir.ctx(), op.counters(ir).len(), op.steps(ir).len());
    ensure!(steps == rank, op, ir, "has {steps} steps for {rank} counters");
    for (name, (map, groups, operands)) in ["lower", "upper"].into_iter().zip(op.bounds(ir)) {
        let count = groups.as_dense(ctx).map_or(0, |sizes| sizes.element_count());
        ensure!(count == rank as u64, op, ir, "has {count} {name} bounds for {rank} counters");
        let is_filled = group_sizes(ctx, groups).all(|size| size > 0);
        ensure!(is_filled, op, ir, "needs at least one expression in each {name} bound");
        let (wanted, given) =
            (group_sizes(ctx, groups).sum::<i64>(), map.results(ctx).len() as i64);
        ensure!(
            wanted == given,
            op,
            ir,
            "needs {wanted} results in the map of its {name} bounds, but has {given}"
        );
        verify_dims_and_symbols(*op, ir, map, operands)?;
    }
    let (kinds, results) = (op.reductions(ir), op.results(ir));
    ensure!(
        kinds.len() == results.len(),
        op,
        ir,
        "has {} reductions for {} results",
        kinds.len(),
        results.len()
    );
    for (kind, ty) in kinds.iter().zip(results.iter().map(|result| result.ty(ir))) {
        ensure!(
            can_reduce(ctx, kind, ty),
            op,
            ir,
            "cannot reduce '{}' with `{}`",
            ty.display(ctx),
            kind.spelling()
        );
    }
    Ok(())
}

fn can_reduce(ctx: &Context, kind: AtomicRmwKind, ty: Type) -> bool {
    use AtomicRmwKind::*;
    match kind {
        Assign => true,
        Addf | Mulf | Maximumf | Minimumf => ty.is_float(ctx),
        Addi | Muli | Andi | Ori => ty.is_integer(ctx),
        Maxs | Mins => ty.is_signed_integer(ctx),
        Maxu | Minu => ty.is_unsigned_integer(ctx),
        // MLIR 22 takes these for no type.
        Maxnumf | Minnumf | Xori => false,
    }
}

fn verify_yielded(op: ParallelHandle, ir: &Ir) -> Result {
    let types = |values: &'_ [Value]| ir.types_of(values);
    let fits = types(yielded(ir, op.region(ir))) == types(op.results(ir));
    ensure!(fits, op, ir, "must yield one value for each of its results, and of its type");
    Ok(())
}

impl LoopLikeOpInterface for ParallelHandle {
    fn loop_regions(&self, ir: &Ir) -> Vec<Region> {
        vec![self.region(ir)]
    }

    fn loop_counters(&self, ir: &Ir) -> Vec<LoopCounter> {
        let ctx = ir.ctx();
        let [lower, upper] = self.bounds(ir).map(|(map, groups, operands)| {
            grouped(ctx, map, groups).map(move |group| match *group {
                [only] => as_folded(ctx, only, map, operands),
                _ => None,
            })
        });
        let all = self.counters(ir).iter().zip(self.steps(ir).iter()).zip(lower.zip(upper));
        all.filter_map(|((&value, step), (lower, upper))| {
            (step > 0).then_some(LoopCounter::new(value, lower?, upper?, index_attr(ctx, step)))
        })
        .collect()
    }
}

/// `(0, max(%i, symbol(%n)))`
struct Groups;

impl Groups {
    const STARTS: &[&str] = &["("];

    fn parse(parser: &mut OpParser, keyword: &str) -> Result<(AffineMap, Attribute, Vec<Operand>)> {
        let (ctx, mut numbering, mut names) = (parser.ctx(), Numbering::default(), HashMap::new());
        let (mut results, mut sizes) = (Vec::new(), Vec::new());
        parser.delimited(Token::LParen, Token::RParen, |parser| {
            let (map, operands) = match parser.eat_keyword(keyword) {
                true => parser.affine_map_of_values(Token::LParen, Token::RParen)?,
                false => parser.affine_expr_of_values()?,
            };
            // Each group has numbered its values by itself, and now they share one map.
            let (dims, mut inputs) = (map.dim_count(ctx) as usize, Vec::new());
            for (position, operand) in operands.into_iter().enumerate() {
                let value = parser.resolve(operand, Type::INDEX)?;
                names.entry(value).or_insert(operand);
                inputs.push(numbering.expr(ctx, value, position >= dims));
            }
            let (dims, symbols) = inputs.split_at(dims);
            results.extend(map.results(ctx).iter().map(|expr| expr.substitute(ctx, dims, symbols)));
            sizes.push(map.results(ctx).len() as i64);
            Ok(())
        })?;
        let (map, values) = numbering.finish(ctx, &results);
        Ok((map, groups_attr(ctx, &sizes)?, values.iter().map(|value| names[value]).collect()))
    }

    fn print(
        printer: &mut OpPrinter,
        map: AffineMap,
        groups: Attribute,
        operands: &[Value],
        keyword: &str,
    ) {
        printer.text("(");
        printer.comma_separated(grouped(printer.ctx(), map, groups), |printer, group| {
            if group.len() == 1 {
                return print_exprs(printer, group, map, operands);
            }
            printer.text(keyword);
            printer.text("(");
            print_exprs(printer, group, map, operands);
            printer.text(")");
        });
        printer.text(")");
    }
}

/// ` step (1, 2) reduce ("addf", "muli")`. Steps that are all 1 are left out, and so is an empty list of reductions.
struct Clauses;

impl Clauses {
    const STARTS: &[&str] = &[" ", "step", "reduce", ""];

    fn parse(
        parser: &mut OpParser,
        counters: &[Argument],
    ) -> Result<(Vec<i64>, Vec<AtomicRmwKind>)> {
        let steps =
            if parser.eat_keyword("step") { Self::steps(parser)? } else { vec![1; counters.len()] };
        let kinds =
            if parser.eat_keyword("reduce") { Self::reductions(parser)? } else { Vec::new() };
        Ok((steps, kinds))
    }

    fn steps(parser: &mut OpParser) -> Result<Vec<i64>> {
        let (ctx, start) = (parser.ctx(), parser.offset());
        let (map, _) = parser.affine_map_of_values(Token::LParen, Token::RParen)?;
        let steps: Option<_> = map.results(ctx).iter().map(|step| step.as_constant(ctx)).collect();
        steps.ok_or_else(|| parser.error_at(start, "expected constants as the steps"))
    }

    fn reductions(parser: &mut OpParser) -> Result<Vec<AtomicRmwKind>> {
        let mut kinds = Vec::new();
        parser.expect(Token::LParen)?;
        parser.comma_separated(|parser| {
            let (start, name) = (parser.offset(), parser.attribute_of_type(Type::NONE)?);
            let kind = name.as_str(parser.ctx()).and_then(AtomicRmwKind::from_spelling);
            let unknown = || parser.error_at(start, "expected a reduction, such as \"addf\"");
            kinds.push(kind.ok_or_else(unknown)?);
            Ok(())
        })?;
        parser.expect(Token::RParen).map(|()| kinds)
    }

    fn print(
        printer: &mut OpPrinter,
        _: &[Value],
        steps: Items<I64Attr>,
        kinds: Items<AtomicRmwKind>,
    ) {
        if steps.iter().any(|step| step != 1) {
            printer.text(" step (");
            printer.comma_separated(steps.iter(), |printer, step| printer.integer(step));
            printer.text(")");
        }
        if !kinds.is_empty() {
            printer.text(" reduce (");
            printer.comma_separated(kinds.iter(), |printer, kind| {
                printer.string(kind.spelling().as_bytes())
            });
            printer.text(")");
        }
    }
}
