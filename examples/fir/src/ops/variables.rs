//! The ops that tie memory to the variables of the source.

use ods_runtime::prelude::*;

use super::rank_of;
use crate::attributes::VariableFlags;
use crate::constraints::*;
use crate::types::*;

// Both ops declare a write, so that no pass erases an unused one or merges two that are alike.
define_ops! {
    /// Gives its operand back as a named variable, with its bounds, lengths and Fortran attributes.
    pub op Declare("fir.declare"): MemWrite {
        operands(memref: Variable, shape: Optional<AnyBounds>, typeparams: Variadic<AnyInt>);
        operands(dummy_scope: Optional<ScopeType>, storage: Optional<AnyRef>);
        attributes(storage_offset: UI64Attr = 0, uniq_name: StrAttr, fortran_attrs: Optional<VariableFlags>);
        attributes(data_attr: Optional<AnyAttr>, dummy_arg_no: Optional<UI32Attr>);
        results(result: Variable);
        format = "$memref (`(` $shape^ `)`)? (`typeparams` $typeparams^)? \
            (`dummy_scope` $dummy_scope^ (`arg` $dummy_arg_no^)?)? \
                (`storage` `(` $storage^ `[` $storage_offset `]` `)`)? \
            attr-dict `:` functional-type(operands, results)";
        allow(lost_value);
        verify = verify_declare;
    }

    /// Marks one run of a procedure, for the declarations of its arguments.
    pub op DummyScope("fir.dummy_scope"): MemWrite {
        results(#[buildable] result: ScopeType);
        format = "attr-dict `:` type(results)";
    }
}

fn verify_declare(op: DeclareHandle, ir: &Ir) -> Result {
    let (ctx, memref) = (ir.ctx(), op.memref(ir).ty(ir));
    let data = op.result(ir).ty(ir).data(ctx);
    let is_descriptor_address = memref.pointee(ctx).is_some_and(|held| held.is::<Descriptor>(ctx));

    // A descriptor has the lengths already, but they may be given again.
    let (scalar, given) = (data.scalar(ctx), op.typeparams(ir).len());
    let lengths = scalar
        .get::<RecordType>(ctx)
        .map_or(scalar.is::<CharType>(ctx).into(), |record| record.lengths().len());
    let has_descriptor = is_descriptor_address || memref.is::<Descriptor>(ctx);
    ensure!(
        given == lengths || (given < lengths && has_descriptor) || scalar.is_unregistered(ctx),
        op,
        ir,
        "has {given} length parameters, but '{}' takes {lengths}",
        scalar.display(ctx)
    );

    if let Some(array) = data.get::<ArrayType>(ctx) {
        let has_extents = op.shape(ir).is_some_and(|shape| shape.ty(ir).is::<AnyShape>(ctx));
        ensure!(
            has_extents || has_descriptor,
            op,
            ir,
            "declares an array without a descriptor, and so needs its extents"
        );
        if let Some(rank) = op.shape(ir).map(|shape| rank_of(ir, shape)) {
            ensure!(
                !is_descriptor_address,
                op,
                ir,
                "declares the address of a descriptor, and so takes no shape"
            );
            ensure!(
                array.rank() == Some(rank),
                op,
                ir,
                "has a shape of rank {rank} for '{}'",
                data.display(ctx)
            );
        }
    }
    verify_storage(op, ir)
}

/// Checks the place of a variable inside a `COMMON` block or an `EQUIVALENCE`.
fn verify_storage(op: DeclareHandle, ir: &Ir) -> Result {
    let (ctx, offset) = (ir.ctx(), op.storage_offset(ir));
    let Some(storage) = op.storage(ir) else {
        ensure!(offset == 0, op, ir, "has a storage offset, but no storage");
        return Ok(());
    };
    let array = storage.ty(ir).pointee(ctx).and_then(|ty| ty.get::<ArrayType>(ctx));
    let Some(&[size]) =
        array.filter(|array| array.element == Type::I8).and_then(ArrayType::static_extents)
    else {
        return Err(op.error(
            ir,
            "must have storage of a known number of bytes, such as '!fir.array<8xi8>'",
        ));
    };
    ensure!(
        offset <= size.unsigned_abs(),
        op,
        ir,
        "starts at byte {offset} of storage that has only {size}"
    );
    Ok(())
}
