//! Between one index and a position in a grid.

use ods_runtime::prelude::*;

use super::maps::index_attr;
use crate::shapes::count_dynamic;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class InBasis: Pure {
        operands(dynamic_basis: Variadic<Index>);
        attributes(static_basis: DenseI64ArrayAttr);
        patterns(fix_constant_sizes);
    }

    class Linear {
        operands(linear_index: Index);
    }

    class Multi {
        operands(multi_index: Variadic<Index>);
    }

    /// Splits an index into its position in a row-major grid whose sizes are the basis.
    ///
    /// The basis may leave out the outermost size, which never affects the results. The other results lie between
    /// zero and their size. A size that is not positive is undefined behaviour. [`DYNAMIC`] in the static basis stands
    /// for the next value of the dynamic one.
    ///
    /// ```mlir
    /// // %at floordiv (%n * 8), (%at floordiv 8) mod %n, and %at mod 8
    /// %position:3 = affine.delinearize_index %at into (%n, 8) : index, index, index
    /// ```
    pub op DelinearizeIndex("affine.delinearize_index"): Linear + InBasis {
        results(multi_index: Variadic<Index>);
        format = "$linear_index `into` custom<Basis>($dynamic_basis, $static_basis) attr-dict `:` type($multi_index)";
        can_print = |op, ir| !op.multi_index(ir).is_empty();
        verify = verify_delinearize;
        fold = fold_delinearize;
    }

    /// Joins a position in a row-major grid, whose sizes are the basis, into one index.
    ///
    /// The basis may leave out the outermost size, which never affects the result. `disjoint` promises that each index
    /// lies between zero and its size; if one does not, the result is poison. [`DYNAMIC`] in the static basis stands
    /// for the next value of the dynamic one.
    ///
    /// ```mlir
    /// // (%i * %n + %j) * 8 + %k
    /// %at = affine.linearize_index disjoint [%i, %j, %k] by (%n, 8) : index
    /// ```
    pub op LinearizeIndex("affine.linearize_index"): Multi + InBasis {
        properties(disjoint: UnitProp);
        results(#[buildable] linear_index: Index);
        format = "(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by` custom<Basis>($dynamic_basis, $static_basis)
            attr-dict `:` type($linear_index)";
        verify = |op, ir| check_basis(*op, ir, op.multi_index(ir), op.basis(ir));
        fold = fold_linearize;
    }
}

/// `(4, %n)`
#[derive(Clone, Copy, PartialEq)]
struct Basis<'i> {
    fixed: &'i [i64],
    values: &'i [Value],
}

impl Basis<'_> {
    const STARTS: &'static [&'static str] = &["("];

    fn parse(parser: &mut OpParser) -> Result<(Vec<Operand>, Vec<i64>)> {
        parser.expect(Token::LParen)?;
        DynamicIndexList::parse_until(parser, Token::RParen)
    }

    fn print(printer: &mut OpPrinter, values: &[Value], fixed: &[i64]) {
        printer.text("(");
        DynamicIndexList::print_items(printer, values, fixed);
        printer.text(")");
    }

    /// The sizes that matter to a position of `rank` indices: all but the outermost.
    fn inner(self, rank: usize) -> Self {
        let (outer, fixed) =
            self.fixed.split_at((self.fixed.len() + 1).saturating_sub(rank).min(self.fixed.len()));
        Self { fixed, values: self.values.get(count_dynamic(outer)..).unwrap_or_default() }
    }

    /// Each size, if it is a positive constant.
    fn constants(self, ir: &Ir) -> impl Iterator<Item = Option<i64>> {
        let mut values = self.values.iter();
        self.fixed.iter().map(move |&size| {
            let size = if size == DYNAMIC { values.next()?.constant_i64(ir)? } else { size };
            (size > 0).then_some(size)
        })
    }
}

impl DelinearizeIndexHandle {
    fn basis<'i>(self, ir: &'i Ir) -> Basis<'i> {
        Basis { fixed: self.static_basis(ir), values: self.dynamic_basis(ir) }
    }
}

impl LinearizeIndexHandle {
    fn basis<'i>(self, ir: &'i Ir) -> Basis<'i> {
        Basis { fixed: self.static_basis(ir), values: self.dynamic_basis(ir) }
    }
}

fn check_basis(op: OpId, ir: &Ir, position: &[Value], basis: Basis) -> Result {
    let (rank, sizes) = (position.len(), basis.fixed.len());
    let fits = rank == sizes || rank == sizes + 1;
    ensure!(
        fits,
        op,
        ir,
        "has {sizes} sizes for {rank} indices; only the first index may go without"
    );
    let (wanted, given) = (count_dynamic(basis.fixed), basis.values.len());
    ensure!(wanted == given, op, ir, "has {given} values for {wanted} dynamic sizes");
    Ok(())
}

fn verify_delinearize(op: DelinearizeIndexHandle, ir: &Ir) -> Result {
    let are_positive = op.static_basis(ir).iter().all(|&size| size > 0 || size == DYNAMIC);
    ensure!(are_positive, op, ir, "must have positive sizes");
    check_basis(*op, ir, op.multi_index(ir), op.basis(ir))
}

fn fold_delinearize(op: DelinearizeIndexHandle, ir: &Ir) -> Option<Vec<Folded>> {
    let (linear, rank) = (op.linear_index(ir), op.multi_index(ir).len());
    let basis = op.basis(ir).inner(rank);
    if rank == 1 {
        return Some(vec![linear.into()]);
    } else if let Some(joined) = linear.defined_by::<LinearizeIndexHandle>(ir) {
        let position = joined.multi_index(ir);
        if joined.disjoint(ir) && position.len() == rank && joined.basis(ir).inner(rank) == basis {
            return Some(position.iter().map(|&index| index.into()).collect());
        }
    }
    let (mut rest, mut position) = (linear.constant_i64(ir)?, Vec::new());
    for size in basis.constants(ir).collect::<Option<Vec<_>>>()?.into_iter().rev() {
        position.push(rest.rem_euclid(size));
        rest = rest.div_euclid(size);
    }
    position.extend((rank > 0).then_some(rest));
    Some(position.into_iter().rev().map(|index| index_attr(ir.ctx(), index).into()).collect())
}

fn fold_linearize(op: LinearizeIndexHandle, ir: &Ir) -> Option<Folded> {
    let position = op.multi_index(ir);
    let basis = op.basis(ir).inner(position.len());
    let (first, rest) = match position {
        [] => return Some(index_attr(ir.ctx(), 0).into()),
        [only] => return Some((*only).into()),
        [first, rest @ ..] => (first, rest),
    };
    if let Some(parted) = first.defined_by::<DelinearizeIndexHandle>(ir)
        && parted.multi_index(ir) == position
        && parted.basis(ir).inner(position.len()) == basis
    {
        return Some(parted.linear_index(ir).into());
    }
    let linear = rest
        .iter()
        .zip(basis.constants(ir))
        .try_fold(first.constant_i64(ir)?, |outer, (index, size)| {
            outer.checked_mul(size?)?.checked_add(index.constant_i64(ir)?)
        });
    Some(index_attr(ir.ctx(), linear?).into())
}

/// Moves the sizes that are positive constants to the static basis.
fn fix_constant_sizes(op: OpId, builder: &mut Builder) -> Option<()> {
    const DYNAMIC_BASIS: usize = 1;
    let (ctx, values) = (builder.ctx(), op.operand_group(builder, DYNAMIC_BASIS));
    let is_open = |value: &Value| value.constant_i64(builder).is_none_or(|size| size <= 0);
    if values.iter().all(is_open) {
        return None;
    }
    let basis = Basis { fixed: op.attr(builder, "static_basis")?.as_i64_array(ctx)?, values };
    let sizes = basis.constants(builder).zip(basis.fixed);
    let fixed: Vec<i64> = sizes.map(|(constant, &size)| constant.unwrap_or(size)).collect();
    let open: Vec<Value> = values.iter().copied().filter(is_open).collect();
    op.set_operand_group(builder, DYNAMIC_BASIS, &open);
    op.set_attr(builder, "static_basis", Attribute::i64_array(ctx, &fixed));
    Some(())
}
