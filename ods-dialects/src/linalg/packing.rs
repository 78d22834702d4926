//! Cutting a tensor into tiles, and putting it together again.

use ods_runtime::prelude::*;

use super::structured::Few;
use crate::destination::{DestinationStyleOpInterface, inits_in_group};
use crate::shapes::dimensions::{are_distinct, is_permutation};
use crate::shapes::{check_index_list, compatible, element, shape, show};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Relayout: NoMemoryEffect + AllTypesMatch(dest, result) {
        operands(source: AnyRankedTensor, dest: AnyRankedTensor);
        results(result: AnyRankedTensor);
        interfaces(DestinationStyleOpInterface, ConditionallySpeculatable);
    }

    class Tiled {
        attributes(outer_dims_perm: Optional<DenseI64ArrayAttr> = &[], inner_dims_pos: DenseI64ArrayAttr);
        operands(inner_tiles: Variadic<Index>);
        attributes(static_inner_tiles: DenseI64ArrayAttr);
    }

    class Padded { operands(padding_value: Optional<AnyType>); }

    /// Gives `source` cut into tiles, in the shape of `dest`.
    ///
    /// Each dimension in `inner_dims_pos` is divided by its size in `inner_tiles`, and the tiles become further, innermost
    /// dimensions. The outer ones are then ordered by `outer_dims_perm`. A tile that is not full is filled with
    /// `padding_value`; without that, this is undefined.
    ///
    /// ```mlir
    /// %tiles = linalg.pack %m inner_dims_pos = [0, 1] inner_tiles = [8, 32] into %empty
    ///   : tensor<128x256xf32> -> tensor<16x8x8x32xf32>
    /// ```
    pub op Pack("linalg.pack"): Relayout + Padded + Tiled {
        format = "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?
            (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
            `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles)
            `into` $dest attr-dict `:` type($source) `->` type($dest)";
        result_names = "pack";
        verify = verify_pack;
        fold = |op, ir| fold_splat(ir, op.source(ir), op.padding_value(ir), op.result(ir));
    }

    /// Undoes a `linalg.pack` with the same attributes: gives the tiles of `source` in the shape of `dest`, without any
    /// padding.
    pub op Unpack("linalg.unpack"): Relayout + Tiled {
        format = "$source (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
            `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles)
            `into` $dest attr-dict `:` type($source) `->` type($dest)";
        result_names = "unpack";
        verify = |op, ir| op.tiling(ir).verify(*op, ir);
        fold = |op, ir| fold_splat(ir, op.source(ir), None, op.result(ir));
        patterns(undo_pack);
    }
}

inits_in_group!(1: PackHandle, UnpackHandle);

/// How a plain tensor and a packed one belong together.
struct Tiling<'i> {
    plain: Value,
    packed: Value,
    order: &'i [i64],
    dims: &'i [i64],
    sizes: &'i [i64],
    dynamic_sizes: &'i [Value],
}

impl PackHandle {
    fn tiling<'i>(self, ir: &'i Ir) -> Tiling<'i> {
        Tiling {
            plain: self.source(ir),
            packed: self.dest(ir),
            order: self.outer_dims_perm(ir),
            dims: self.inner_dims_pos(ir),
            sizes: self.static_inner_tiles(ir),
            dynamic_sizes: self.inner_tiles(ir),
        }
    }
}

impl UnpackHandle {
    fn tiling<'i>(self, ir: &'i Ir) -> Tiling<'i> {
        Tiling {
            plain: self.dest(ir),
            packed: self.source(ir),
            order: self.outer_dims_perm(ir),
            dims: self.inner_dims_pos(ir),
            sizes: self.static_inner_tiles(ir),
            dynamic_sizes: self.inner_tiles(ir),
        }
    }
}

impl Tiling<'_> {
    /// The size of each tile, if it is in the attribute or is a constant.
    fn known_sizes(&self, ir: &Ir) -> impl Iterator<Item = Option<i64>> {
        let mut values = self.dynamic_sizes.iter();
        self.sizes.iter().map(move |&size| {
            if size == DYNAMIC { values.next()?.constant_i64(ir) } else { Some(size) }
        })
    }

    fn verify(&self, op: OpId, ir: &Ir) -> Result {
        let (plain, packed) = (shape(self.plain, ir), shape(self.packed, ir));
        let rank = plain.len();
        ensure!(
            are_distinct(rank, self.dims),
            op,
            ir,
            "needs distinct dimensions below {rank} in `inner_dims_pos`"
        );
        let is_order = self.order.is_empty() || is_permutation(rank, self.order);
        ensure!(is_order, op, ir, "needs a permutation of {rank} dimensions in `outer_dims_perm`");
        check_index_list(op, ir, "tiles", self.sizes, self.dims.len(), self.dynamic_sizes.len())?;
        ensure!(
            self.known_sizes(ir).all(|size| size != Some(0)),
            op,
            ir,
            "cannot have a tile of size zero"
        );
        let mut outer = Few::from_slice(plain);
        for (&dim, &tile) in self.dims.iter().zip(self.sizes) {
            let size = &mut outer[dim as usize];
            *size = if *size == DYNAMIC || tile == DYNAMIC {
                DYNAMIC
            } else {
                size.cast_unsigned().div_ceil(tile.cast_unsigned()).cast_signed()
            };
        }
        if !self.order.is_empty() {
            outer = self.order.iter().map(|&dim| outer[dim as usize]).collect();
        }
        let fits = packed.get(rank..) == Some(self.sizes)
            && outer.iter().zip(packed).all(|(&a, &b)| compatible(a, b));
        ensure!(
            fits,
            op,
            ir,
            "needs a packed tensor of the sizes {}",
            show(&[&outer[..], self.sizes].concat())
        );
        Ok(())
    }

    /// Whether the sizes of the tiles and of what they divide are known.
    fn is_static(&self, ir: &Ir) -> bool {
        let outer = &shape(self.packed, ir)[shape(self.plain, ir).len()..];
        self.known_sizes(ir).all(|size| size.is_some())
            && !outer.contains(&DYNAMIC)
            && self.dims.iter().all(|&dim| shape(self.plain, ir)[dim as usize] != DYNAMIC)
    }
}

fn verify_pack(op: PackHandle, ir: &Ir) -> Result {
    let tiling = op.tiling(ir);
    tiling.verify(*op, ir)?;
    if let Some(padding) = op.padding_value(ir) {
        ensure!(
            padding.ty(ir) == element(tiling.plain, ir),
            op,
            ir,
            "needs a padding value of the type of its elements"
        );
        return Ok(());
    }
    let (plain, packed) = (shape(tiling.plain, ir), shape(tiling.packed, ir));
    let mut tiles_along = Few::from_slice(&packed[..plain.len()]);
    tiling.order.iter().zip(packed).for_each(|(&dim, &count)| tiles_along[dim as usize] = count);
    for (&dim, tile) in tiling.dims.iter().zip(tiling.known_sizes(ir)) {
        // If the tiles' size is unknown, their number must divide the dimension.
        let (size, divisor) = (plain[dim as usize], tile.unwrap_or(tiles_along[dim as usize]));
        let is_full = size == DYNAMIC
            || divisor == DYNAMIC
            || size.checked_rem(divisor).is_none_or(|rest| rest == 0);
        ensure!(
            is_full,
            op,
            ir,
            "needs a padding value, since the tiles do not fill dimension {dim} evenly"
        );
    }
    Ok(())
}

impl ConditionallySpeculatable for PackHandle {
    fn can_speculate(&self, ir: &Ir) -> bool {
        let tiling = self.tiling(ir);
        tiling.is_static(ir)
            || (self.padding_value(ir).is_some()
                && tiling.known_sizes(ir).all(|size| size.is_some()))
    }
}

impl ConditionallySpeculatable for UnpackHandle {
    fn can_speculate(&self, ir: &Ir) -> bool {
        self.tiling(ir).is_static(ir)
    }
}

/// One number everywhere stays that in any layout.
fn fold_splat(ir: &Ir, source: Value, padding: Option<Value>, result: Value) -> Option<Attribute> {
    let (ctx, ty) = (ir.ctx(), result.ty(ir));
    let number = source.constant(ir)?.splat_value(ctx)?;
    let is_uniform = padding.is_none_or(|padding| padding.constant(ir) == Some(number));
    Attribute::dense(ctx, ty, &[number])
        .ok()
        .filter(|_| is_uniform && ty.static_shape(ctx).is_some())
}

fn undo_pack(op: UnpackHandle, builder: &mut Builder) -> bool {
    let undone = op.source(builder).defined_by::<PackHandle>(builder).filter(|pack| {
        let (there, back) = (pack.tiling(builder), op.tiling(builder));
        // With unknown sizes, `dest` could be smaller than what was packed.
        there.plain.ty(builder) == back.plain.ty(builder)
            && !shape(there.plain, builder).contains(&DYNAMIC)
            && (there.order, there.dims, there.sizes, there.dynamic_sizes)
                == (back.order, back.dims, back.sizes, back.dynamic_sizes)
    });
    undone.map(|pack| pack.source(builder)).map(|source| builder.replace(*op, &[source])).is_some()
}
