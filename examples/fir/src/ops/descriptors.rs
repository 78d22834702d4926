//! The ops that make and read descriptors.

use ods_runtime::prelude::*;

use super::{SliceHandle, rank_of, verify_lengths};
use crate::constraints::*;
use crate::types::*;

// An op with several results would name them after its fields. Flang numbers them, so such ops turn that off.
define_ops! {
    class Query<T>: NoMemoryEffect {
        operands(value: T);
        format = "operands attr-dict `:` functional-type(operands, results)";
    }

    /// Makes a descriptor for what is at an address, or for a section of it.
    pub op Embox("fir.embox"): NoMemoryEffect {
        operands(memref: AnyRef, shape: Optional<AnyShape>, slice: Optional<SliceType>);
        operands(typeparams: Variadic<AnyInt>, source_box: Optional<Descriptor>);
        attributes(#[rename = "accessMap"] access_map: Optional<AffineMapAttr>, allocator_idx: Optional<I32Attr>);
        results(result: Descriptor);
        format = "$memref (`(` $shape^ `)`)? (`[` $slice^ `]`)? (`typeparams` $typeparams^)? \
            (`source_box` $source_box^)? (`map` $access_map^)? attr-dict `:` functional-type(operands, results)";
        verify = verify_embox;
    }

    /// Makes a descriptor from another, with new bounds or for a section.
    pub op Rebox("fir.rebox"): NoMemoryEffect {
        operands(source: Descriptor, shape: Optional<AnyBounds>, slice: Optional<SliceType>);
        results(result: Descriptor);
        format = "$source (`(` $shape^ `)`)? (`[` $slice^ `]`)? attr-dict `:` functional-type(operands, results)";
        verify = verify_rebox;
    }

    /// The address in a descriptor.
    pub op BoxAddr("fir.box_addr"): Query<AnyBox> {
        results(result: AnyTypeOf<(AnyRef, FunctionType)>);
        fold = fold_address;
    }

    /// The origin, the extent and the stride in bytes of one dimension, counted from 0.
    pub op BoxDims("fir.box_dims"): NoMemoryEffect {
        operands(value: Descriptor, dim: AnyInt);
        results(#[buildable] origin: Index, #[buildable] extent: Index, #[buildable] stride: Index);
        result_names = |_, _, _| {};
        infer = |_, _| Ok(vec![Type::INDEX; 3]);
        format = "$value `,` $dim attr-dict `:` functional-type(operands, results)";
    }

    /// The bytes in one element.
    pub op BoxEleSize("fir.box_elesize"): Query<Descriptor> { results(result: AnyInt); }

    /// Pairs the address of a string with its length.
    pub op EmboxChar("fir.emboxchar"): Pure {
        operands(memref: AnyRef, length: AnyInt);
        results(result: BoxCharType);
        format = "$memref `,` $length attr-dict `:` functional-type(operands, results)";
        verify = verify_embox_char;
    }

    /// The address and the length of a string.
    pub op UnboxChar("fir.unboxchar"): Query<BoxCharType> {
        results(address: RefType, length: AnyInt);
        result_names = |_, _, _| {};
    }

    /// Stands for an optional argument that is left out.
    pub op Absent("fir.absent"): Pure {
        results(result: MaybeAbsent);
        format = "type($result) attr-dict";
    }

    /// Whether an optional argument was given.
    pub op IsPresent("fir.is_present"): Query<MaybeAbsent> { results(result: BoolLike); }
}

fn verify_embox(op: EmboxHandle, ir: &Ir) -> Result {
    let (ctx, memref) = (ir.ctx(), op.memref(ir).ty(ir));
    let data = memref.pointee(ctx).unwrap_or(memref);
    // As in Flang, the lengths are counted only if some are given, and not for a string of dynamic length, which uses
    // the first and ignores the rest.
    let is_open_string =
        data.scalar(ctx).get::<CharType>(ctx).is_some_and(|string| string.length == DYNAMIC);
    if !op.typeparams(ir).is_empty() && !is_open_string {
        verify_lengths(*op, ir, data.scalar(ctx), op.typeparams(ir))?;
    }
    let has_bounds = op.shape(ir).or(op.slice(ir)).is_some();
    ensure!(
        !has_bounds || data.is::<ArrayType>(ctx),
        op,
        ir,
        "describes a scalar, and so takes no shape or slice"
    );
    let is_polymorphic = op.result(ir).ty(ir).is::<ClassType>(ctx);
    ensure!(
        op.source_box(ir).is_none() || is_polymorphic,
        op,
        ir,
        "has a source box, and so must give a '!fir.class'"
    );
    Ok(())
}

fn verify_rebox(op: ReboxHandle, ir: &Ir) -> Result {
    let ctx = ir.ctx();
    let [from, to] = [op.source(ir), op.result(ir)].map(|value| value.ty(ir).data(ctx));
    let Some((rank, result_rank)) = from.dimensions(ctx).zip(to.dimensions(ctx)) else {
        return Err(op.error(ir, "can neither take nor give a descriptor of assumed rank"));
    };
    let (shape, slice) = (op.shape(ir), op.slice(ir));
    let shift = shape.filter(|shape| shape.ty(ir).is::<ShiftType>(ctx));
    ensure!(
        slice.is_none() || shape == shift,
        op,
        ir,
        "has a slice, and so its shape can only be a shift"
    );
    for (noun, given) in [("shift", shift), ("slice", slice)] {
        let given = given.map_or(rank, |value| rank_of(ir, value));
        ensure!(
            given == rank,
            op,
            ir,
            "has a {noun} of rank {given} for a descriptor of rank {rank}"
        );
    }
    let expected = match slice {
        Some(slice) => {
            slice.defined_by::<SliceHandle>(ir).map_or(result_rank, |slice| slice.section_rank(ir))
        }
        None => shape.map_or(rank, |shape| rank_of(ir, shape)),
    };
    ensure!(
        result_rank == expected,
        op,
        ir,
        "gives a descriptor of rank {result_rank}, but its operands make rank {expected}"
    );
    let (from, to) = (from.scalar(ctx), to.scalar(ctx));
    ensure!(
        can_view_as(ctx, from, to, slice.is_some()),
        op,
        ir,
        "cannot view elements of '{}' as '{}'",
        from.display(ctx),
        to.display(ctx)
    );
    Ok(())
}

/// Whether a descriptor of `from`s can give one of `to`s. A slice may pick a part of each element.
fn can_view_as(ctx: &Context, from: Type, to: Type, is_sliced: bool) -> bool {
    let is_unknown = from.is_unregistered(ctx) || to.is_unregistered(ctx);
    if from == to || to == Type::NONE || from.is::<RecordType>(ctx) || is_unknown {
        true
    } else if let Some(from) = from.get::<CharType>(ctx) {
        let fits =
            |to: &CharType| from.length == to.length || [from.length, to.length].contains(&DYNAMIC);
        is_sliced || to.get(ctx).is_some_and(fits)
    } else if from == Type::NONE {
        to.is::<RecordType>(ctx)
    } else {
        is_sliced && from.is::<Complex<AnyFloat>>(ctx) && to.is_float(ctx)
    }
}

fn verify_embox_char(op: EmboxCharHandle, ir: &Ir) -> Result {
    let pointee = op.memref(ir).ty(ir).pointee(ir.ctx());
    ensure!(
        pointee.is_some_and(|ty| ty.is::<CharType>(ir.ctx())),
        op,
        ir,
        "must be given the address of a string"
    );
    Ok(())
}

fn fold_address(op: BoxAddrHandle, ir: &Ir) -> Option<Value> {
    let embox =
        op.value(ir).defined_by::<EmboxHandle>(ir).filter(|embox| embox.slice(ir).is_none())?;
    Some(embox.memref(ir)).filter(|memref| memref.ty(ir) == op.result(ir).ty(ir))
}
