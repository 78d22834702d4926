//! The ops that allocate, read and write memory.

use ods_runtime::prelude::*;

use super::{open_lengths, verify_lengths};
use crate::constraints::*;
use crate::types::*;

define_ops! {
    class Allocation<T, RESOURCE> {
        attributes(in_type: TypeAttr, uniq_name: Optional<StrAttr>, bindc_name: Optional<StrAttr>);
        operands(typeparams: Variadic<AnyInt>, #[default_type = Type::INDEX] shape: Variadic<AnyInt>);
        results(#[effects(MemAlloc.resource(RESOURCE))] result: T);
        verify = |op, ir| verify_allocation(*op, ir, op.in_type(ir));
    }
    class Access {
        attributes(
            tbaa: Optional<ArrayAttr>,
            nontemporal: UnitAttr,
            #[rename = "accessGroups"] access_groups: Optional<ArrayAttr>,
        );
        interfaces(MemoryEffectsOpInterface);
    }

    /// Allocates on the stack. It takes the lengths and extents that the type leaves open.
    pub op Alloca("fir.alloca"): Allocation<RefType, Effect::AUTOMATIC_ALLOCATION_SCOPE> {
        attributes(pinned: UnitAttr);
        format = "$in_type (`(` $typeparams^ `:` type($typeparams) `)`)? (`,` $shape^)? attr-dict
            implied<on_stack>(type($result), $in_type)";
    }

    /// Allocates on the heap. It takes the lengths and extents that the type leaves open.
    pub op AllocMem("fir.allocmem"): Allocation<HeapType, Effect::DEFAULT_RESOURCE> {
        format = "$in_type (`(` $typeparams^ `:` type($typeparams) `)`)? (`,` $shape^)? attr-dict
            implied<on_heap>(type($result), $in_type)";
    }

    /// Frees what `fir.allocmem` gave.
    pub op FreeMem("fir.freemem") {
        operands(#[effects(MemFree)] heapref: HeapType);
        format = "$heapref attr-dict `:` qualified(type($heapref))";
    }

    /// Reads what is at an address.
    pub op Load("fir.load"): Access + TypesMatchWith(memref, result, pointee) {
        operands(memref: AnyRef);
        results(result: AnyType);
        format = "$memref attr-dict `:` type($memref)";
    }

    /// Writes a value to an address.
    pub op Store("fir.store"): Access + TypesMatchWith(memref, value, pointee) {
        operands(value: AnyType, memref: AnyRef);
        format = "$value `to` $memref attr-dict `:` type($memref)";
    }
}

fn pointee(ctx: &Context, address: Type) -> Option<Type> {
    address.pointee(ctx)
}

/// A volatile access also reads and writes what no value names.
fn access_effects(ir: &Ir, address: Value, usual: Effect) -> Vec<Effect> {
    let mut effects = vec![usual.on_value(address)];
    if address.ty(ir).is_volatile(ir.ctx()) {
        effects.extend([MemRead.resource("Volatile"), MemWrite.resource("Volatile")]);
    }
    effects
}

impl MemoryEffectsOpInterface for LoadHandle {
    fn list_effects(&self, ir: &Ir) -> Option<Vec<Effect>> {
        Some(access_effects(ir, self.memref(ir), MemRead.into()))
    }
}

impl MemoryEffectsOpInterface for StoreHandle {
    fn list_effects(&self, ir: &Ir) -> Option<Vec<Effect>> {
        Some(access_effects(ir, self.memref(ir), MemWrite.into()))
    }
}

fn on_stack(ctx: &Context, element: Type) -> Result<Type> {
    RefType { element, volatile: false }.intern(ctx)
}

fn on_heap(ctx: &Context, element: Type) -> Result<Type> {
    HeapType(element).intern(ctx)
}

fn verify_allocation(op: OpId, ir: &Ir, ty: Type) -> Result {
    let (ctx, [lengths, extents]) = (ir.ctx(), [0, 1].map(|group| op.operand_group(ir, group)));
    ensure!(!ty.is::<RefType>(ctx), op, ir, "cannot allocate a '!fir.ref'");
    ensure!(
        is_sized(ctx, ty, extents.len()),
        op,
        ir,
        "cannot tell the size of '{}' from {} extents",
        ty.display(ctx),
        extents.len()
    );
    let scalar = ty.scalar(ctx);
    if lengths.is_empty() && (scalar.is::<RecordType>(ctx) || open_lengths(ctx, scalar) == 0) {
        return Ok(());
    }
    verify_lengths(op, ir, scalar, lengths)
}

/// Whether `extents` numbers fill the gaps in an array, and no record has an array with gaps.
fn is_sized(ctx: &Context, ty: Type, extents: usize) -> bool {
    let (mut pending, mut seen) = (vec![(ty, extents)], std::collections::HashSet::new());
    while let Some((ty, given)) = pending.pop() {
        if let Some(array) = ty.get::<ArrayType>(ctx) {
            if array.rank().is_none()
                || array.extents.iter().filter(|extent| **extent == DYNAMIC).count() > given
            {
                return false;
            }
        } else if let Some(record) = ty.get::<RecordType>(ctx).filter(|_| seen.insert(ty)) {
            pending.extend(record.components().iter().map(|(_, component)| (*component, 0)));
        }
    }
    true
}
