//! Sums of products.

use ods_runtime::AffineMap;
use ods_runtime::prelude::*;

use super::shape::{Dim, Few, dims, element, is_scalable, mask_like, shape, vector_of};
use super::syntax::{Entries, Required, parse_entries, print_entries, take_entry};
use super::{CombiningKind, IteratorType, MaskableOpInterface};

type IteratorTypes = TypedArrayAttrBase<IteratorType>;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Multiplies elements of `lhs` and `rhs` in a nest of loops, and combines the products into `acc` by `kind`.
    ///
    /// There is a loop for each of `iterator_types`. The three `indexing_maps` say which loop runs along each dimension
    /// of `lhs`, `rhs` and `acc`. At least one reduction runs along both factors. The elements of `acc` may be wider than
    /// theirs, and it is a scalar if all of their dimensions are contracted.
    ///
    /// ```mlir
    /// %product = vector.contract {
    ///     indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>,
    ///                      affine_map<(i, j, k) -> (i, j)>],
    ///     iterator_types = ["parallel", "parallel", "reduction"]
    /// } %a, %b, %c : vector<2x4xf32>, vector<4x3xf32> into vector<2x3xf32>
    /// ```
    pub op Contract("vector.contract"): Pure + AllElementTypesMatch(lhs, rhs) + AllElementTypesMatch(acc, result) {
        operands(lhs: AnyVectorOfNonZeroRank, rhs: AnyVectorOfNonZeroRank, acc: AnyType);
        attributes(indexing_maps: AffineMapArrayAttr, iterator_types: IteratorTypes);
        attributes(kind: CombiningKind = CombiningKind::Add);
        results(result: AnyType);
        interfaces(MaskableOpInterface);
        format = "custom<LoopsAndOperands>($indexing_maps, $iterator_types, $kind, $lhs, $rhs, $acc, attr-dict)
            `:` custom<FactorTypes>(type($lhs), type($rhs)) `into` type($result) implied(type($acc), type($result))";
        verify = verify_contract;
    }

    /// Multiplies each element of `lhs` by each of `rhs`, and combines the products into `acc`, if given, by `kind`.
    ///
    /// `lhs` has rank 1. If `rhs` has too, the result has a row for each element of `lhs`. If `rhs` is a scalar, the
    /// result is shaped like `lhs`.
    ///
    /// ```mlir
    /// %table = vector.outerproduct %a, %b : vector<4xf32>, vector<8xf32>
    /// ```
    pub op OuterProduct("vector.outerproduct"): Pure + AllElementTypesMatch(lhs, rhs, result) {
        operands(lhs: AnyVectorOfNonZeroRank, rhs: AnyType, acc: Optional<AnyVectorOfNonZeroRank>);
        attributes(kind: CombiningKind = CombiningKind::Add);
        results(result: AnyVectorOfNonZeroRank);
        interfaces(MaskableOpInterface);
        format = "$lhs `,` $rhs (`,` custom<Required>($acc)^)? `` custom<KindAndAttrs>(ref($acc), $kind, attr-dict)
            `:` type($lhs) `,` type($rhs) implied<table_type>(type($result), type($lhs), type($rhs))
            implied<table_type>(type($acc), type($lhs), type($rhs))";
        verify = verify_outer_product;
    }

    /// Gives `lhs * rhs + acc` for each lane of three vectors of floats, rounded only once.
    pub op Fma("vector.fma"): Pure + ElementwiseMappable + AllTypesMatch(lhs, rhs, acc, result) {
        operands(lhs: VectorOfAnyRankOf<AnyFloat>, rhs: VectorOfAnyRankOf<AnyFloat>, acc: VectorOfAnyRankOf<AnyFloat>);
        results(result: VectorOfAnyRankOf<AnyFloat>);
        format = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)";
    }
}

impl Contract {
    /// Builds a contraction from the loops that run along the dimensions of each operand, which are numbered from 0.
    /// Those that `acc` lacks are reductions. A matrix product is `[(a, &[0, 2]), (b, &[2, 1]), (c, &[0, 1])]`.
    ///
    /// # Errors
    /// If a loop has a number that no contraction of these operands can have.
    pub fn along(builder: &mut Builder, operands: [(Value, &[u32]); 3]) -> Result<ContractHandle> {
        let (ctx, [(lhs, _), (rhs, _), (acc, kept)]) = (builder.ctx(), operands);
        let named = operands.iter().flat_map(|(_, loops)| *loops);
        let count = named.clone().max().map_or(0, |last| last.saturating_add(1));
        if count as usize > named.count() {
            return Err(Error::message("the loops of a contraction must be numbered without gaps"));
        }
        let map = |(_, loops): &(Value, &[u32])| {
            let results: Vec<_> =
                loops.iter().map(|&at| ods_runtime::AffineExpr::dim(ctx, at)).collect();
            AffineMap::new(ctx, count, 0, &results)
        };
        let maps = operands.iter().map(map).collect::<Result<Vec<_>>>()?;
        let role =
            |at| if kept.contains(&at) { IteratorType::Parallel } else { IteratorType::Reduction };
        let iterators: Vec<_> = (0..count).map(role).collect();
        Ok(Self::build(
            builder,
            lhs,
            rhs,
            acc,
            (&maps).into(),
            (&iterators).into(),
            acc.ty(builder),
        ))
    }
}

impl OuterProduct {
    /// Builds an outer product of the type that its factors give.
    ///
    /// # Errors
    /// If `lhs` is not a vector with a dimension.
    pub fn of(
        builder: &mut Builder,
        lhs: Value,
        rhs: Value,
        acc: Option<Value>,
    ) -> Result<OuterProductHandle> {
        let ty = table_type(builder.ctx(), lhs.ty(builder), rhs.ty(builder))?;
        Ok(Self::build(builder, lhs, rhs, acc, ty))
    }
}

impl ContractHandle {
    /// The length of each loop, if a factor has a dimension along it.
    fn loops(self, ir: &Ir) -> Few<Option<Dim>> {
        let (ctx, mut loops) = (ir.ctx(), Few::from_elem(None, self.iterator_types(ir).len()));
        for (factor, map) in
            [self.lhs(ir), self.rhs(ir)].into_iter().zip(self.indexing_maps(ir).iter())
        {
            for (result, dim) in map.results(ctx).iter().zip(dims(ctx, factor.ty(ir))) {
                if let Some(length) = result.as_dim(ctx).and_then(|at| loops.get_mut(at as usize)) {
                    *length = Some(dim);
                }
            }
        }
        loops
    }
}

impl MaskableOpInterface for ContractHandle {
    fn mask_type(&self, ir: &Ir) -> Option<Type> {
        vector_of(ir.ctx(), self.loops(ir).into_iter().flatten(), Type::I1).ok()
    }
}

impl MaskableOpInterface for OuterProductHandle {
    fn mask_type(&self, ir: &Ir) -> Option<Type> {
        Some(mask_like(self.result(ir), ir))
    }
}

/// What is known of a loop of a contraction.
#[derive(Clone, Copy, Default)]
struct Loop {
    length: Option<i64>,
    /// Whether it runs along `lhs`, `rhs` and `acc`.
    runs_along: [bool; 3],
}

fn verify_contract(op: ContractHandle, ir: &Ir) -> Result {
    let (ctx, maps, iterators) = (ir.ctx(), op.indexing_maps(ir), op.iterator_types(ir));
    let factor = element(op.lhs(ir), ir);
    let is_signless = !factor.is_integer(ctx) || factor.is_signless_integer(ctx);
    ensure!(is_signless, op, ir, "cannot multiply signed or unsigned integers");
    ensure!(maps.len() == 3, op, ir, "needs 3 indexing maps, but has {}", maps.len());

    let (count, mut loops) = (iterators.len(), Few::from_elem(Loop::default(), iterators.len()));
    for (index, (map, operand)) in maps.iter().zip(op.operands(ir)).enumerate() {
        let sizes = if operand.ty(ir).is_vector(ctx) { shape(*operand, ir) } else { &[] };
        let (rank, results) = (sizes.len(), map.results(ctx));
        let fits = map.dim_count(ctx) as usize == count
            && map.symbol_count(ctx) == 0
            && results.len() == rank;
        ensure!(
            fits,
            op,
            ir,
            "needs map #{index} to have {count} dimensions, no symbols and {rank} results"
        );
        for (result, &size) in results.iter().zip(sizes) {
            let along = result.as_dim(ctx).map(|at| &mut loops[at as usize]);
            let Some(along) = along.filter(|along| !along.runs_along[index]) else {
                return Err(op.error(
                    ir,
                    format_args!("needs each result of map #{index} to be another loop"),
                ));
            };
            along.runs_along[index] = true;
            let length = *along.length.get_or_insert(size);
            ensure!(
                length == size,
                op,
                ir,
                "runs one loop along dimensions of the sizes {length} and {size}"
            );
        }
    }
    let is_used = |along: &Loop| along.runs_along[0] || along.runs_along[1];
    ensure!(loops.iter().all(is_used), op, ir, "has a loop that runs along neither factor");
    let is_contracted = |(along, role): &(&Loop, IteratorType)| {
        *role == IteratorType::Reduction && along.runs_along[0] && along.runs_along[1]
    };
    let contracted = loops.iter().zip(iterators.iter()).filter(is_contracted).count();
    ensure!(contracted > 0, op, ir, "needs a reduction that runs along both factors");

    let (acc, result) = (op.acc(ir).ty(ir), op.result(ir).ty(ir));
    if contracted == count {
        let are_scalars = !acc.is_vector(ctx) && !result.is_vector(ctx);
        ensure!(are_scalars, op, ir, "contracts every dimension, and so must give a scalar");
    } else {
        let fits = acc.is_vector(ctx) && acc == result;
        ensure!(fits, op, ir, "needs an accumulator and a result of one vector type");
    }
    op.kind(ir).check(
        *op,
        ir,
        if result.is_vector(ctx) { result.element_type_or_self(ctx) } else { result },
    )
}

/// The type of the outer product of these factors.
fn table_type(ctx: &Context, lhs: Type, rhs: Type) -> Result<Type> {
    let first_dim = |ty: Type| dims(ctx, ty).next().filter(|_| ty.is_vector(ctx));
    let rows = first_dim(lhs)
        .ok_or_else(|| Error::message("the first factor must be a vector of rank 1"))?;
    vector_of(ctx, [rows].into_iter().chain(first_dim(rhs)), lhs.element_type_or_self(ctx))
}

fn verify_outer_product(op: OuterProductHandle, ir: &Ir) -> Result {
    let (lhs, rhs, result) = (op.lhs(ir), op.rhs(ir), op.result(ir));
    let has_columns = rhs.ty(ir).is_vector(ir.ctx());
    let (rows, columns) = (shape(lhs, ir), if has_columns { shape(rhs, ir) } else { &[] });
    let are_flat = rows.len() == 1 && columns.len() == usize::from(has_columns);
    ensure!(are_flat, op, ir, "needs vectors of rank 1 as its factors");
    let fits = rows.iter().chain(columns).eq(shape(result, ir));
    ensure!(fits, op, ir, "needs a result with the dimensions of its factors");
    let only_rows_scale = has_columns && is_scalable(lhs, ir) && !is_scalable(rhs, ir);
    ensure!(!only_rows_scale, op, ir, "cannot have scalable rows of a fixed length");
    let is_alike = op.acc(ir).is_none_or(|acc| acc.ty(ir) == result.ty(ir));
    ensure!(is_alike, op, ir, "needs an accumulator of the type of its result");
    op.kind(ir).check(*op, ir, element(result, ir))
}

/// `{indexing_maps = […], iterator_types = ["reduction"], kind = …} %lhs, %rhs, %acc {others}`. Any entry may stand in
/// either dictionary, and the first may be an alias.
struct LoopsAndOperands;

impl LoopsAndOperands {
    const STARTS: &[&str] = &["{", "#"];

    #[expect(clippy::type_complexity, reason = "the format names them")]
    fn parse(
        parser: &mut OpParser,
    ) -> Result<(
        Vec<AffineMap>,
        Vec<IteratorType>,
        CombiningKind,
        Operand,
        Operand,
        Operand,
        Entries,
    )> {
        let (ctx, offset) = (parser.ctx(), parser.offset());
        let Some(first) = parser.attribute()?.as_dictionary(ctx) else {
            return Err(parser.error_at(offset, "expected a dictionary that describes the loops"));
        };
        let lhs = parser.operand()?;
        let rhs = parser.expect(Token::Comma).and_then(|()| parser.operand())?;
        let acc = parser.expect(Token::Comma).and_then(|()| parser.operand())?;
        let mut entries = parse_entries(parser)?;
        if let Some((name, _)) =
            entries.iter().find(|(name, _)| first.iter().any(|(other, _)| other == name))
        {
            return Err(parser
                .error_at(offset, format!("the attribute '{}' is given twice", name.as_str(ctx))));
        }
        entries.extend_from_slice(first);

        let maps = take_entry::<AffineMapArrayAttr>(parser, offset, &mut entries, "indexing_maps")?;
        let words = take_entry::<StrArrayAttr>(parser, offset, &mut entries, "iterator_types")?;
        let kind = take_entry::<CombiningKind>(parser, offset, &mut entries, "kind")?;
        let Some((maps, words)) = maps.zip(words) else {
            return Err(
                parser.error_at(offset, "a contraction needs 'indexing_maps' and 'iterator_types'")
            );
        };
        let Some(iterators) = words.iter().map(IteratorType::from_spelling).collect() else {
            return Err(parser.error_at(offset, r#"an iterator type is "parallel" or "reduction""#));
        };
        Ok((maps.to_vec(), iterators, kind.unwrap_or(CombiningKind::Add), lhs, rhs, acc, entries))
    }

    #[expect(clippy::too_many_arguments, reason = "the format names them")]
    fn print(
        printer: &mut OpPrinter,
        maps: Items<AffineMapAttr>,
        iterators: Items<IteratorType>,
        kind: CombiningKind,
        lhs: Value,
        rhs: Value,
        acc: Value,
        entries: &[(Name, Attribute)],
    ) {
        let ctx = printer.ctx();
        printer.text("{indexing_maps = ");
        printer.attribute(AffineMapArrayAttr::build(ctx, maps));
        printer.text(", iterator_types = [");
        printer.comma_separated(iterators.iter(), |printer, role| {
            printer.string(role.spelling().as_bytes())
        });
        printer.text("], kind = ");
        printer.attribute(CombiningKind::build(ctx, kind));
        printer.text("} ");
        printer.values(&[lhs, rhs, acc]);
        print_entries(printer, entries, None);
    }
}

/// `type, type`. Further types may follow, such as that of the accumulator, and mean nothing.
struct FactorTypes;

impl FactorTypes {
    fn parse(parser: &mut OpParser) -> Result<(Type, Type)> {
        let lhs = parser.ty()?;
        let rhs = parser.expect(Token::Comma).and_then(|()| parser.ty())?;
        while parser.eat(Token::Comma) {
            parser.ty()?;
        }
        Ok((lhs, rhs))
    }

    fn print(printer: &mut OpPrinter, lhs: Type, rhs: Type) {
        printer.types(&[lhs, rhs]);
    }
}

/// An `attr-dict` that shows even the default kind, if there is an accumulator.
struct KindAndAttrs;

impl KindAndAttrs {
    const STARTS: &[&str] = &[" ", "{", ""];

    fn parse(parser: &mut OpParser, _: Option<Operand>) -> Result<(CombiningKind, Entries)> {
        let (offset, mut entries) = (parser.offset(), parse_entries(parser)?);
        let kind = take_entry::<CombiningKind>(parser, offset, &mut entries, "kind")?;
        Ok((kind.unwrap_or(CombiningKind::Add), entries))
    }

    fn print(
        printer: &mut OpPrinter,
        acc: Option<Value>,
        kind: CombiningKind,
        entries: &[(Name, Attribute)],
    ) {
        let is_shown = acc.is_some() || kind != CombiningKind::Add;
        let kind = is_shown.then(|| ("kind", CombiningKind::build(printer.ctx(), kind)));
        print_entries(printer, entries, kind);
    }
}
