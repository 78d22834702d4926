//! Reading and writing memrefs at affine subscripts.

use ods_runtime::AffineMap;
use ods_runtime::prelude::*;

use super::directives::Subscripts;
use super::maps::{self, check_input_count};
use super::simplify;
use super::validity::{Role, check_role, verify_dims_and_symbols};
use crate::memref::fold::skip_casts;
use crate::memref::{Either, GetGlobalHandle};
use crate::shapes::{check_same_element, element_of, shape};

/// A place in a memref: the results of `map`, applied to `operands`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Access<'i> {
    /// The memref.
    pub memref: Value,
    /// It has one result for each dimension of the memref.
    pub map: AffineMap,
    /// The dimensions of the map, and then its symbols.
    pub operands: &'i [Value],
}

impl<'i> Access<'i> {
    /// The access with these parts.
    pub fn new(memref: Value, map: AffineMap, operands: &'i [Value]) -> Self {
        Self { memref, map, operands }
    }
}

/// An op that names places in memrefs by affine subscripts.
pub trait AffineMapAccessInterface {
    /// The places, in the order of its operands.
    fn accesses<'i>(&self, ir: &'i Ir) -> Vec<Access<'i>>;
}

/// An op that does nothing but read from one such place.
pub trait AffineReadOpInterface {
    /// Where it reads, and the result that holds what it read.
    fn read_access<'i>(&self, ir: &'i Ir) -> (Access<'i>, Value);
}

/// An op that does nothing but write to one such place.
pub trait AffineWriteOpInterface {
    /// Where it writes, and the operand that it writes.
    fn write_access<'i>(&self, ir: &'i Ir) -> (Access<'i>, Value);
}

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Subscripted: MemRefsNormalizable {
        attributes(map: AffineMapAttr);
        interfaces(AffineMapAccessInterface);
        patterns(skip_casts, simplify::compose_map);
    }

    class Reading {
        operands(#[effects(MemRead)] memref: AnyMemRef, indices: Variadic<Index>);
        interfaces(AffineReadOpInterface);
    }

    class Writing<T> {
        operands(value: T, #[effects(MemWrite)] memref: AnyMemRef, indices: Variadic<Index>);
        interfaces(AffineWriteOpInterface);
    }

    /// Reads the element of `memref` at the subscripts that `map` makes of `indices`, which must be valid dimensions
    /// and symbols. A subscript that is out of bounds is undefined behaviour.
    ///
    /// ```mlir
    /// %x = affine.load %m[%i + 1, symbol(%n) - %j] : memref<8x?xf32>
    /// ```
    pub op Load("affine.load"): Reading + Subscripted + TypesMatchWith(memref, result, element_of) {
        results(result: AnyType);
        format = "$memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref)";
        verify = |op, ir| check_access(*op, ir, op.access(ir));
        fold = fold_load;
    }

    /// Writes `value` to the element of `memref` at the subscripts that `map` makes of `indices`, which must be valid
    /// dimensions and symbols. A subscript that is out of bounds is undefined behaviour.
    ///
    /// ```mlir
    /// affine.store %x, %m[%i floordiv 2, 0] : memref<8x?xf32>
    /// ```
    pub op Store("affine.store"): Writing<AnyType> + Subscripted + TypesMatchWith(memref, value, element_of) {
        format = "$value `,` $memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref)";
        verify = |op, ir| check_access(*op, ir, op.access(ir));
    }

    /// Reads a block of neighbouring elements, in the shape of the result, as a vector of the memref's element type.
    /// The subscripts are those of an `affine.load` of its first element. All of it must be in bounds.
    ///
    /// ```mlir
    /// %v = affine.vector_load %m[%i, %j * 8] : memref<4x64xf32>, vector<8xf32>
    /// ```
    pub op VectorLoad("affine.vector_load"): Reading + Subscripted {
        results(result: AnyVectorOfNonZeroRank);
        format = "$memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref) `,` type($result)";
        verify = |op, ir| check_vector_access(*op, ir, op.read_access(ir));
    }

    /// Writes a vector of the memref's element type to a block of neighbouring elements. The subscripts are those of
    /// an `affine.store` to its first element. All of it must be in bounds.
    ///
    /// ```mlir
    /// affine.vector_store %v, %m[%i, %j * 8] : memref<4x64xf32>, vector<8xf32>
    /// ```
    pub op VectorStore("affine.vector_store"): Writing<AnyVectorOfNonZeroRank> + Subscripted {
        format = "$value `,` $memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref) `,` type($value)";
        verify = |op, ir| check_vector_access(*op, ir, op.write_access(ir));
    }

    /// Hints that an element will soon be read or written, and should be brought into the cache for `data` or for
    /// `instr`uctions. The locality runs from 0, for one use, to 3, for many. It changes no value.
    ///
    /// ```mlir
    /// affine.prefetch %m[%i + 8], read, locality<3>, data : memref<400xf32>
    /// ```
    pub op Prefetch("affine.prefetch"): Subscripted {
        operands(memref: AnyMemRef, indices: Variadic<Index>);
        attributes(
            is_write: BoolAttr,
            locality_hint: ConfinedAttr<I32Attr, (IntMinValue<0>, IntMaxValue<3>)>,
            is_data_cache: BoolAttr,
        );
        rename_all = "camelCase";
        format = r#"$memref `` custom<Subscripts>($map, $indices) `,`
            custom<Either>($isWrite, "[\"read\", \"write\"]") `,` `locality` `<` $localityHint `>` `,`
            custom<Either>($isDataCache, "[\"instr\", \"data\"]") attr-dict `:` type($memref)"#;
        verify = verify_prefetch;
    }
}

macro_rules! single_accesses {
    ($($handle:ident $(: $interface:ident $method:ident $value:ident)?;)*) => {$(
        impl $handle {
            /// The place that it names.
            pub fn access<'i>(self, ir: &'i Ir) -> Access<'i> {
                Access::new(self.memref(ir), self.map(ir), self.indices(ir))
            }
        }

        impl AffineMapAccessInterface for $handle {
            fn accesses<'i>(&self, ir: &'i Ir) -> Vec<Access<'i>> {
                vec![self.access(ir)]
            }
        }

        $(impl $interface for $handle {
            fn $method<'i>(&self, ir: &'i Ir) -> (Access<'i>, Value) {
                (self.access(ir), self.$value(ir))
            }
        })?
    )*};
}
single_accesses! {
    LoadHandle: AffineReadOpInterface read_access result;
    VectorLoadHandle: AffineReadOpInterface read_access result;
    StoreHandle: AffineWriteOpInterface write_access value;
    VectorStoreHandle: AffineWriteOpInterface write_access value;
    PrefetchHandle;
}

fn check_rank(op: OpId, ir: &Ir, access: Access) -> Result {
    let (rank, given) = (shape(access.memref, ir).len(), access.map.results(ir.ctx()).len());
    ensure!(rank == given, op, ir, "needs as many subscripts as the rank, {rank}, but has {given}");
    Ok(())
}

fn check_access(op: OpId, ir: &Ir, access: Access) -> Result {
    check_rank(op, ir, access)?;
    verify_dims_and_symbols(op, ir, access.map, access.operands)
}

fn check_vector_access(op: OpId, ir: &Ir, (access, vector): (Access, Value)) -> Result {
    check_same_element(op, ir, access.memref, vector)?;
    check_access(op, ir, access)
}

fn verify_prefetch(op: PrefetchHandle, ir: &Ir) -> Result {
    let access = op.access(ir);
    check_rank(*op, ir, access)?;
    check_input_count(*op, ir, access.map, access.operands)?;
    // As in MLIR, a dimension will do for a symbol here.
    check_role(*op, ir, access.operands, Role::Dim)
}

/// An element of a constant global is a constant, if all are the same or the subscripts are known.
fn fold_load(op: LoadHandle, ir: &Ir) -> Option<Attribute> {
    let (ctx, Access { memref, map, operands }) = (ir.ctx(), op.access(ir));
    let contents = memref.defined_by::<GetGlobalHandle>(ir)?.constant_contents(ir)?;
    let element = contents.splat_value(ctx).or_else(|| {
        let mut subscripts = map.results(ctx).iter().zip(shape(memref, ir));
        let position = subscripts.try_fold(0_i64, |outer, (&subscript, &size)| {
            let index = maps::constant(ir, subscript, map, operands)
                .filter(|index| (0..size).contains(index))?;
            outer.checked_mul(size)?.checked_add(index)
        })?;
        contents.as_dense(ctx)?.element(ctx, position.cast_unsigned())
    })?;
    // No op can hold a signed or unsigned scalar.
    let ty = op.result(ir).ty(ir);
    let can_be_held = !ty.is_integer(ctx) || ty.is_signless_integer(ctx);
    (can_be_held && element.ty(ctx) == Some(ty)).then_some(element)
}
