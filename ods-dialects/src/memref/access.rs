//! Reading and writing elements, and asking about a buffer.

use ods_runtime::prelude::*;

use super::{Alignment, fold};
use crate::arith::AtomicRmwKind;
use crate::shapes::{check_indices, element, element_of, fold_rank, is_known_dimension, shape};

type Number = (AnySignlessInteger, AnyFloat);

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Access: MemRefsNormalizable {
        attributes(nontemporal: Optional<BoolAttr> = false, alignment: Optional<Alignment>);
        verify = |op, ir| check_indices(op, ir, op.memref(ir), op.indices(ir));
    }

    /// Reads the element of `memref` at `indices`.
    ///
    /// It takes one index for each dimension; one that is out of bounds is undefined behaviour. `nontemporal` hints
    /// that the element will not soon be used again, and `alignment` promises that its address is a multiple of so many
    /// bytes.
    ///
    /// ```mlir
    /// %x = memref.load %m[%i, %j] : memref<4x?xf32>
    /// ```
    pub op Load("memref.load"): Access + TypesMatchWith(memref, result, element_of) {
        operands(#[effects(MemRead)] memref: AnyMemRef, indices: Variadic<Index>);
        results(result: AnyType);
        format = "$memref `[` $indices `]` attr-dict `:` type($memref)";
        patterns(fold::skip_casts);
    }

    /// Writes `value`, which has the element type of `memref`, to the element at `indices`.
    ///
    /// It takes one index for each dimension; one that is out of bounds is undefined behaviour. `nontemporal` hints
    /// that the element will not soon be used again, and `alignment` promises that its address is a multiple of so many
    /// bytes.
    ///
    /// ```mlir
    /// memref.store %x, %m[%i, %j] : memref<4x?xf32>
    /// ```
    pub op Store("memref.store"): Access + TypesMatchWith(memref, value, element_of) {
        operands(value: AnyType, #[effects(MemWrite)] memref: AnyMemRef, indices: Variadic<Index>);
        format = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
        patterns(fold::skip_casts);
    }

    /// Copies every element into another buffer of the same shape.
    ///
    /// The two have one element type, and may differ in layout and memory space. If their sizes differ when the program
    /// runs, the behaviour is undefined.
    ///
    /// ```mlir
    /// memref.copy %from, %to : memref<?xf32> to memref<?xf32, 1>
    /// ```
    pub op CopyOp("memref.copy"): SameOperandsElementType + SameOperandsShape {
        operands(#[effects(MemRead.full())] source: AnyRankedOrUnrankedMemRef);
        operands(#[effects(MemWrite.full())] target: AnyRankedOrUnrankedMemRef);
        format = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
        patterns(fold::erase_copy_to_itself);
    }

    /// Hints that an element will soon be used. The locality runs from 0, for once, to 3, for often.
    ///
    /// It says whether the use is a `read` or a `write`, and whether the cache is that for `data` or for
    /// `instr`uctions. It takes one index for each dimension, and changes no value.
    ///
    /// ```mlir
    /// memref.prefetch %m[%i], read, locality<3>, data : memref<400xf32>
    /// ```
    pub op Prefetch("memref.prefetch") {
        operands(#[effects(MemWrite)] memref: AnyMemRef, indices: Variadic<Index>);
        attributes(
            is_write: BoolAttr,
            locality_hint: ConfinedAttr<I32Attr, (IntMinValue<0>, IntMaxValue<3>)>,
            is_data_cache: BoolAttr,
        );
        rename_all = "camelCase";
        format = r#"$memref `[` $indices `]` `,` custom<Either>($isWrite, "[\"read\", \"write\"]") `,`
            `locality` `<` $localityHint `>` `,` custom<Either>($isDataCache, "[\"instr\", \"data\"]")
            attr-dict `:` type($memref)"#;
        verify = |op, ir| check_indices(op, ir, op.memref(ir), op.indices(ir));
        patterns(fold::skip_casts);
    }

    /// Combines an element with `value` in one indivisible step, and gives the element as it was.
    ///
    /// The kind must suit the element type, which is a signless integer or a float. It takes one index for each
    /// dimension, and they must be in bounds.
    ///
    /// ```mlir
    /// %old = memref.atomic_rmw addf %x, %m[%i] : (f32, memref<8xf32>) -> f32
    /// ```
    pub op AtomicRmw("memref.atomic_rmw"): AllTypesMatch(value, result)
        + TypesMatchWith(memref, value, element_of)
    {
        attributes(kind: AtomicRmwKind);
        operands(value: Number, #[effects(MemRead, MemWrite)] memref: MemRefOf<Number>, indices: Variadic<Index>);
        results(result: Number);
        format = "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` \
            type($result)";
        verify = verify_atomic;
    }

    /// Replaces an element, in one indivisible step, with what its body computes from it.
    ///
    /// The body takes the element as it is, and yields the new one. It may be run several times, and so cannot touch
    /// memory. The indices must be in bounds.
    ///
    /// ```mlir
    /// %r = memref.generic_atomic_rmw %m[%i] : memref<8xf32> {
    /// ^bb0(%old: f32):
    ///   %new = arith.mulf %old, %old : f32
    ///   memref.atomic_yield %new : f32
    /// }
    /// ```
    pub op GenericAtomicRmw("memref.generic_atomic_rmw"): SingleBlockImplicitTerminator<AtomicYield>
        + TypesMatchWith(memref, result, element_of)
    {
        operands(#[effects(MemRead, MemWrite)] memref: MemRefOf<Number>, indices: Variadic<Index>);
        results(result: Number);
        regions(body: AnyRegion);
        format = "$memref `[` $indices `]` `:` type($memref) $body attr-dict";
        verify_regions = verify_atomic_body;
    }

    /// Ends the body of a `memref.generic_atomic_rmw` with the new element.
    ///
    /// Its operand has the element type of that op's memref.
    pub op AtomicYield("memref.atomic_yield"): Pure + Terminator + ReturnLike + HasParent<GenericAtomicRmw> {
        operands(value: AnyType);
        format = "$value attr-dict `:` type($value)";
    }

    /// Gives the size of the dimension `index` of a memref, ranked or not.
    ///
    /// Dimensions count from 0, and the result is an index. To ask for one that is not less than the rank is undefined
    /// behaviour.
    ///
    /// ```mlir
    /// %columns = memref.dim %x, %c1 : memref<4x?xf32>
    /// ```
    pub op Dim("memref.dim"): NoMemoryEffect + MemRefsNormalizable {
        operands(source: AnyNon0RankedOrUnrankedMemRef, index: Index);
        results(result: Index);
        interfaces(ConditionallySpeculatable);
        format = "attr-dict $source `,` $index `:` type($source)";
        result_names = "dim";
        patterns(fold::skip_casts);
        fold = fold::dim;
    }

    /// Gives the number of dimensions of a memref.
    ///
    /// The result is an index. It is a constant unless the memref is unranked.
    ///
    /// ```mlir
    /// %rank = memref.rank %x : memref<*xf32>
    /// ```
    pub op Rank("memref.rank"): Pure {
        operands(memref: AnyRankedOrUnrankedMemRef);
        results(result: Index);
        format = "$memref attr-dict `:` type($memref)";
        fold = |op, ir| fold_rank(ir, op.memref(ir));
    }

    /// Gives the address from which the offset of a buffer counts.
    ///
    /// The offset is not added. This is meant for lowering, and for calls to code that takes pointers.
    ///
    /// ```mlir
    /// %address = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index
    /// ```
    pub op ExtractAlignedPointerAsIndex("memref.extract_aligned_pointer_as_index"): Pure {
        operands(source: AnyRankedOrUnrankedMemRef);
        results(#[buildable] aligned_pointer: Index);
        format = "$source `:` type($source) `->` type(results) attr-dict";
        result_names = "intptr";
    }

    /// Takes a strided buffer apart: its start, its offset, and the size and stride of each dimension.
    ///
    /// The start is a memref of rank 0. The others are indices, which count elements. `memref.reinterpret_cast` puts
    /// them together again.
    ///
    /// ```mlir
    /// %base, %offset, %size, %stride = memref.extract_strided_metadata %m
    ///   : memref<?xf32> -> memref<f32>, index, index, index
    /// ```
    pub op ExtractStridedMetadata("memref.extract_strided_metadata"): Pure + SameVariadicResultSize {
        operands(source: AnyStridedMemRef);
        results(
            base_buffer: AnyStridedMemRefOfRank<0>,
            offset: Index,
            sizes: Variadic<Index>,
            strides: Variadic<Index>,
        );
        format = "$source `:` type($source) `->` type(results) attr-dict";
        infer = infer_metadata;
        result_names = name_metadata;
    }
}

impl ConditionallySpeculatable for DimHandle {
    fn can_speculate(&self, ir: &Ir) -> bool {
        is_known_dimension(ir, self.source(ir), self.index(ir))
    }
}

fn verify_atomic(op: AtomicRmwHandle, ir: &Ir) -> Result {
    use AtomicRmwKind::{Addf, Assign, Maximumf, Maxnumf, Minimumf, Minnumf, Mulf};
    let (kind, ty) = (op.kind(ir), op.value(ir).ty(ir));
    let for_floats = matches!(kind, Addf | Maximumf | Maxnumf | Minimumf | Minnumf | Mulf);
    let applies = kind == Assign || for_floats == ty.is_float(ir.ctx());
    ensure!(applies, op, ir, "cannot apply `{}` to '{}'", kind.spelling(), ty.display(ir.ctx()));
    check_indices(op, ir, op.memref(ir), op.indices(ir))
}

fn verify_atomic_body(op: GenericAtomicRmwHandle, ir: &Ir) -> Result {
    let (body, ty) = (op.body(ir), op.result(ir).ty(ir));
    let yielded = body.ops(ir).last().map_or(&[][..], |last| last.operands(ir));
    let fits = ir.types_of(body.arguments(ir)) == [ty] && ir.types_of(yielded) == [ty];
    ensure!(fits, op, ir, "needs a body that takes and yields one '{}'", ty.display(ir.ctx()));
    // An unregistered op is let through, as it may have no effects. A registered one must declare that it has none.
    let touches_memory = |inner: &OpId| {
        inner.definition(ir).is_some() && inner.own_effects(ir).is_none_or(|own| !own.is_empty())
    };
    match body.walk(ir).find(touches_memory) {
        Some(inner) => {
            Err(inner.error(ir, "may touch memory, which the body of an atomic update cannot"))
        }
        None => Ok(()),
    }
}

fn infer_metadata(op: ExtractStridedMetadataHandle, ir: &Ir) -> Result<Vec<Type>> {
    let (ctx, source) = (ir.ctx(), op.source(ir));
    let mut types = vec![Type::INDEX; 2 + 2 * shape(source, ir).len()];
    types[0] = Type::memref(ctx, &[], element(source, ir), None, source.ty(ir).memory_space(ctx))?;
    Ok(types)
}

fn name_metadata(op: ExtractStridedMetadataHandle, ir: &Ir, namer: &mut Namer) {
    namer.value(op.base_buffer(ir), "base_buffer");
    namer.value(op.offset(ir), "offset");
    if let ([size, ..], [stride, ..]) = (op.sizes(ir), op.strides(ir)) {
        namer.value(*size, "sizes");
        namer.value(*stride, "strides");
    }
}

/// A boolean that is written as one of two words: that for false, or that for true.
pub(crate) struct Either;

impl Either {
    pub(crate) fn parse(parser: &mut OpParser, [no, yes]: [&str; 2]) -> Result<bool> {
        let value = parser.eat_keyword(yes);
        if value || parser.eat_keyword(no) {
            Ok(value)
        } else {
            Err(parser.expected(&format!("`{no}` or `{yes}`")))
        }
    }

    pub(crate) fn print(printer: &mut OpPrinter, value: bool, words: [&str; 2]) {
        printer.text(words[usize::from(value)]);
    }
}
