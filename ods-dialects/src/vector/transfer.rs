//! Moving vectors to and from slices of memrefs and tensors, with padding and in any order of dimensions.

use std::ops::Range;

use ods_runtime::prelude::*;
use ods_runtime::{AffineExpr, AffineMap};

use super::shape::{
    Dim, Few, check_indices, check_ranked, dims, element, has_dims, row_bits, shape, vector_of,
};
use super::syntax::{Entries, Required, parse_entries, print_entries, take_entry};
use super::{MaskableOpInterface, fold, patterns};
use crate::destination::DestinationStyleOpInterface;

/// An op that moves a vector to or from a slice of a memref or a tensor.
pub trait VectorTransferOpInterface {
    /// What it moves, and where.
    fn access<'i>(&self, ir: &'i Ir) -> TransferAccess<'i>;
}

/// What a [`TransferRead`] and a [`TransferWrite`] have in common.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TransferAccess<'i> {
    /// The memref or tensor.
    pub base: Value,
    /// Where the slice starts.
    pub indices: &'i [Value],
    /// The vector that is read or written.
    pub vector: Value,
    /// For each dimension of the vector, the dimension of the base that it lies along, or 0 if it is broadcast.
    pub permutation_map: AffineMap,
    /// For each result of the map, whether the slice is known to stay inside the base.
    pub in_bounds: Items<'i, BoolAttr>,
    /// The lanes that take part, if not all do.
    pub mask: Option<Value>,
}

impl<'i> TransferAccess<'i> {
    /// An access in which all lanes take part. Set `mask` if not all do.
    pub fn new(
        base: Value,
        indices: &'i [Value],
        vector: Value,
        permutation_map: AffineMap,
        in_bounds: Items<'i, BoolAttr>,
    ) -> Self {
        Self { base, indices, vector, permutation_map, in_bounds, mask: None }
    }
}

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Transfer {
        attributes(permutation_map: AffineMapAttr, in_bounds: BoolArrayAttr);
        interfaces(VectorTransferOpInterface, MaskableOpInterface, DestinationStyleOpInterface);
        interfaces(MemoryEffectsOpInterface, ConditionallySpeculatable);
        patterns(patterns::mark_in_bounds, patterns::drop_full_mask, patterns::skip_cast);
    }

    /// Reads a vector from the slice of a memref or a tensor that starts at `indices`.
    ///
    /// `permutation_map` gives the dimension of `base` that each dimension of the vector lies along, or 0 to repeat the
    /// same elements; by default they are the trailing ones. Lanes that are out of bounds, or not set in `mask`, are
    /// `padding`. `in_bounds` promises for each dimension of the vector that none is out of bounds. The mask has the
    /// dimensions that are read, in the order of `base`. If the elements of `base` are vectors, they make up the trailing
    /// dimensions, which the map leaves out.
    ///
    /// ```mlir
    /// %column = vector.transfer_read %m[%i, %j], %zero {permutation_map = affine_map<(i, j) -> (i)>}
    ///     : memref<?x?xf32>, vector<8xf32>
    /// ```
    pub op TransferRead("vector.transfer_read"): Transfer + TypesMatchWith(base, padding, element_of) {
        operands(base: AnyShaped, indices: Variadic<Index>, padding: AnyType, mask: Optional<VectorOfNonZeroRankOf<I1>>);
        results(vector: AnyVectorOfAnyRank);
        format = r#"$base `[` $indices `]` `,` $padding (`,` custom<Required>($mask)^)? ``
            custom<MapAndTypes>("Order::BaseFirst", $permutation_map, $in_bounds, attr-dict, type($base), type($vector))
            implied<mask_type>(type($mask), type($vector), $permutation_map)"#;
        verify = verify_read;
        fold = fold::transfer_read;
    }

    /// Writes a vector to the slice that a [`TransferRead`] with the same operands reads. Lanes that are out of bounds,
    /// or not set in `mask`, are not written, and the map cannot repeat any. For a tensor, the result is the updated one.
    ///
    /// ```mlir
    /// %u = vector.transfer_write %v, %t[%i, %j] {in_bounds = [true]} : vector<8xf32>, tensor<?x?xf32>
    /// ```
    pub op TransferWrite("vector.transfer_write"): Transfer {
        operands(value_to_store: AnyVectorOfAnyRank, base: AnyShaped, indices: Variadic<Index>);
        operands(mask: Optional<VectorOfNonZeroRankOf<I1>>);
        results(result: Optional<AnyRankedTensor>);
        format = r#"$value_to_store `,` $base `[` $indices `]` (`,` custom<Required>($mask)^)? ``
            custom<MapAndTypes>("Order::VectorFirst", $permutation_map, $in_bounds, attr-dict,
                type($value_to_store), type($base))
            implied<mask_type>(type($mask), type($value_to_store), $permutation_map)
            implied<updated_type>(type($result), type($base))"#;
        verify = verify_write;
        fold = fold::transfer_write;
    }
}

impl TransferRead {
    /// Builds a read of a vector of type `ty` along the trailing dimensions of `base`, which may be out of bounds.
    ///
    /// # Errors
    /// If `base` has too few dimensions for that.
    pub fn minor(
        builder: &mut Builder,
        base: Value,
        indices: &[Value],
        padding: Value,
        ty: Type,
    ) -> Result<TransferReadHandle> {
        let map = default_map(builder.ctx(), base.ty(builder), ty)?;
        Ok(Self::build(
            builder,
            map,
            (&no_promises(builder.ctx(), map)).into(),
            base,
            indices,
            padding,
            None,
            ty,
        ))
    }
}

impl TransferWrite {
    /// Builds a write along the trailing dimensions of `base`, which may be out of bounds.
    ///
    /// # Errors
    /// If `base` has too few dimensions for that.
    pub fn minor(
        builder: &mut Builder,
        vector: Value,
        base: Value,
        indices: &[Value],
    ) -> Result<TransferWriteHandle> {
        let (ctx, ty) = (builder.ctx(), base.ty(builder));
        let map = default_map(ctx, ty, vector.ty(builder))?;
        Ok(Self::build(
            builder,
            map,
            (&no_promises(ctx, map)).into(),
            vector,
            base,
            indices,
            None,
            updated_type(ctx, ty)?,
        ))
    }
}

/// Implements the interfaces of a transfer whose vector is the field `$vector`, and which has `$effect` on a memref.
macro_rules! transfer_interfaces {
    ($handle:ty, $vector:ident, $effect:expr, inits = $inits:expr, passthru = $passthru:expr) => {
        impl VectorTransferOpInterface for $handle {
            fn access<'i>(&self, ir: &'i Ir) -> TransferAccess<'i> {
                TransferAccess {
                    base: self.base(ir),
                    indices: self.indices(ir),
                    vector: self.$vector(ir),
                    permutation_map: self.permutation_map(ir),
                    in_bounds: self.in_bounds(ir),
                    mask: self.mask(ir),
                }
            }
        }

        impl MaskableOpInterface for $handle {
            fn mask_type(&self, ir: &Ir) -> Option<Type> {
                mask_type(ir.ctx(), self.$vector(ir).ty(ir), self.permutation_map(ir)).ok()
            }

            fn supports_passthru(&self) -> bool {
                $passthru
            }
        }

        impl DestinationStyleOpInterface for $handle {
            fn inits(&self, _: &Ir) -> Range<usize> {
                $inits
            }
        }

        impl MemoryEffectsOpInterface for $handle {
            fn list_effects(&self, ir: &Ir) -> Option<Vec<Effect>> {
                let memref = Some(self.base(ir)).filter(|base| !base.ty(ir).is_tensor(ir.ctx()));
                Some(memref.map(|memref| $effect.on_value(memref)).into_iter().collect())
            }
        }

        impl ConditionallySpeculatable for $handle {
            fn can_speculate(&self, ir: &Ir) -> bool {
                self.base(ir).ty(ir).is_tensor(ir.ctx())
            }
        }
    };
}
transfer_interfaces!(TransferReadHandle, vector, MemRead, inits = 0..0, passthru = true);
transfer_interfaces!(TransferWriteHandle, value_to_store, MemWrite, inits = 1..2, passthru = false);

fn element_of(ctx: &Context, ty: Type) -> Option<Type> {
    ty.element_type(ctx)
}

#[expect(clippy::unnecessary_wraps, reason = "`implied` needs a `Result`")]
fn updated_type(ctx: &Context, base: Type) -> Result<Option<Type>> {
    Ok(base.is_tensor(ctx).then_some(base))
}

fn no_promises(ctx: &Context, map: AffineMap) -> Vec<bool> {
    vec![false; map.results(ctx).len()]
}

/// How many dimensions of `vector` lie along `base`, and not within its elements.
fn transfer_rank(ctx: &Context, base: Type, vector: Type) -> Option<usize> {
    let inner = base.element_type(ctx).filter(|inner| inner.is_vector(ctx));
    vector.rank(ctx)?.checked_sub(inner.and_then(|inner| inner.rank(ctx)).unwrap_or(0))
}

fn default_map(ctx: &Context, base: Type, vector: Type) -> Result<AffineMap> {
    let ranks = base.rank(ctx).zip(transfer_rank(ctx, base, vector));
    let Some((rank, moved)) = ranks.filter(|(rank, moved)| moved <= rank) else {
        let (vector, base) = (vector.display(ctx), base.display(ctx));
        return Err(Error::message(format!(
            "'{vector}' does not lie along the trailing dimensions of '{base}'"
        )));
    };
    let trailing: Few<_> =
        (rank - moved..rank).map(|dim| AffineExpr::dim(ctx, dim as u32)).collect();
    AffineMap::new(ctx, rank as u32, 0, &trailing)
}

/// Whether `map` gives its trailing dimensions, in their order.
fn is_minor_identity(ctx: &Context, map: AffineMap) -> bool {
    let mut trailing = (0..map.dim_count(ctx)).rev();
    map.results(ctx)
        .iter()
        .rev()
        .all(|result| result.as_dim(ctx).is_some_and(|dim| Some(dim) == trailing.next()))
}

/// The dimensions of `vector` that are not broadcast, in the order of the base. If there are none, a mask has one lane.
fn mask_dims(ctx: &Context, vector: Type, map: AffineMap) -> impl Iterator<Item = Dim> {
    let along = map.results(ctx).iter().zip(dims(ctx, vector));
    let mut moved: Few<_> =
        along.filter_map(|(result, dim)| Some((result.as_dim(ctx)?, dim))).collect();
    moved.sort_by_key(|&(position, _)| position);
    let lone = moved.is_empty().then_some(Dim::fixed(1));
    moved.into_iter().map(|(_, dim)| dim).chain(lone)
}

fn mask_type(ctx: &Context, vector: Type, map: AffineMap) -> Result<Type> {
    vector_of(ctx, mask_dims(ctx, vector, map), Type::I1)
}

fn check_transfer(op: OpId, ir: &Ir, access: TransferAccess) -> Result {
    let (ctx, map) = (ir.ctx(), access.permutation_map);
    let (base, vector, stored) =
        (access.base.ty(ir), access.vector.ty(ir), element(access.base, ir));
    check_ranked(op, ir, access.base)?;
    check_indices(op, ir, access.base, access.indices)?;
    let is_outdated =
        op.discardable_attrs(ir).iter().any(|(name, _)| name.as_bytes(ctx) == b"masked");
    ensure!(
        !is_outdated,
        op,
        ir,
        "cannot have the attribute 'masked', whose opposite is 'in_bounds'"
    );
    if stored != element(access.vector, ir)
        && let [Some(row), Some(unit)] = [vector, stored].map(|ty| row_bits(op, ir, ty))
    {
        ensure!(
            row.is_multiple_of(unit),
            op,
            ir,
            "needs rows of a multiple of {unit} bits, but has {row}"
        );
    }

    let (rank, results) = (shape(access.base, ir).len(), map.results(ctx));
    let Some(moved) = transfer_rank(ctx, base, vector) else {
        return Err(op.error(ir, "needs a vector of at least the rank of the base's elements"));
    };
    let fits =
        map.dim_count(ctx) as usize == rank && map.symbol_count(ctx) == 0 && results.len() == moved;
    ensure!(
        fits,
        op,
        ir,
        "needs a permutation map with {rank} dimensions, no symbols and {moved} results"
    );
    let is_valid = |(at, result): (usize, &AffineExpr)| match result.as_dim(ctx) {
        Some(_) => !results[..at].contains(result),
        None => result.as_constant(ctx) == Some(0),
    };
    let is_projection = results.iter().enumerate().all(is_valid);
    ensure!(
        is_projection,
        op,
        ir,
        "needs each result of its permutation map to be 0 or another dimension"
    );
    let promises = access.in_bounds.len();
    ensure!(promises == moved, op, ir, "needs {moved} flags in 'in_bounds', but has {promises}");
    if let Some(mask) = access.mask {
        ensure!(
            !stored.is_vector(ctx),
            op,
            ir,
            "cannot have a mask if the base's elements are vectors"
        );
        if !has_dims(ctx, mask.ty(ir), mask_dims(ctx, vector, map)) {
            let wanted = mask_type(ctx, vector, map)?.display(ctx);
            return Err(op.error(ir, format_args!("needs a mask of type '{wanted}'")));
        }
    }
    Ok(())
}

fn verify_read(op: TransferReadHandle, ir: &Ir) -> Result {
    check_transfer(*op, ir, op.access(ir))?;
    let (ctx, padding) = (ir.ctx(), op.padding(ir).ty(ir));
    let is_lane =
        padding.is_scalar(ctx) || padding.is_vector(ctx) || Type::vector(ctx, &[], padding).is_ok();
    ensure!(is_lane, op, ir, "needs a base whose elements a vector can hold");
    Ok(())
}

fn verify_write(op: TransferWriteHandle, ir: &Ir) -> Result {
    check_transfer(*op, ir, op.access(ir))?;
    let ctx = ir.ctx();
    let repeats =
        op.permutation_map(ir).results(ctx).iter().any(|result| result.as_dim(ctx).is_none());
    ensure!(!repeats, op, ir, "cannot broadcast a dimension");
    Ok(())
}

/// Which type a transfer shows first.
#[derive(Clone, Copy)]
enum Order {
    BaseFirst,
    VectorFirst,
}

impl Order {
    fn base_and_vector(self, first: Type, second: Type) -> (Type, Type) {
        match self {
            Self::BaseFirst => (first, second),
            Self::VectorFirst => (second, first),
        }
    }
}

/// `{in_bounds = […], permutation_map = …, others} : type, type`. The defaults of the two entries follow from the types.
struct MapAndTypes;

impl MapAndTypes {
    const STARTS: &[&str] = &[" ", "{", ":"];

    fn parse(
        parser: &mut OpParser,
        order: Order,
    ) -> Result<(AffineMap, Vec<bool>, Entries, Type, Type)> {
        let (ctx, offset, mut entries) = (parser.ctx(), parser.offset(), parse_entries(parser)?);
        let map = take_entry::<AffineMapAttr>(parser, offset, &mut entries, "permutation_map")?;
        let in_bounds = take_entry::<BoolArrayAttr>(parser, offset, &mut entries, "in_bounds")?;
        parser.expect(Token::Colon)?;
        let (offset, first) = (parser.offset(), parser.ty()?);
        let second = parser.expect(Token::Comma).and_then(|()| parser.ty())?;
        let (base, vector) = order.base_and_vector(first, second);
        if !base.is::<(AnyMemRef, AnyRankedTensor)>(ctx) || !vector.is_vector(ctx) {
            return Err(parser
                .error_at(offset, "a transfer is between a vector and a ranked memref or tensor"));
        }
        let map = map.map_or_else(|| parser.located(offset, default_map(ctx, base, vector)), Ok)?;
        Ok((
            map,
            in_bounds.map_or_else(|| no_promises(ctx, map), Items::to_vec),
            entries,
            first,
            second,
        ))
    }

    fn print(
        printer: &mut OpPrinter,
        order: Order,
        map: AffineMap,
        in_bounds: Items<BoolAttr>,
        entries: &[(Name, Attribute)],
        first: Type,
        second: Type,
    ) {
        let (ctx, (base, vector)) = (printer.ctx(), order.base_and_vector(first, second));
        // For these types, MLIR's parser would choose a map that its verifier refuses.
        let is_misread = base.rank(ctx) == Some(0) && vector.shape(ctx) == Some(&[1]);
        let shows_map = is_misread || !is_minor_identity(ctx, map);
        let promises = in_bounds.iter().any(|flag| flag);
        let shown = [
            promises.then(|| ("in_bounds", BoolArrayAttr::build(ctx, in_bounds))),
            shows_map.then(|| ("permutation_map", AffineMapAttr::build(ctx, map))),
        ];
        print_entries(printer, entries, shown.into_iter().flatten());
        printer.text(" : ");
        printer.types(&[first, second]);
    }
}
