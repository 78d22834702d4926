//! Stack memory, addresses, and plain and atomic accesses.

use ods_runtime::prelude::*;

use super::fold;
use crate::llvm::{
    ArrayType, AtomicBinOp, AtomicOrdering, Dereferenceable, GepNoWrapFlags, LlvmFloat, LlvmVector,
    Loadable, Pointer, ScalarOrVectorOf, StructType, TargetExtType,
};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    pub(crate) class MemoryAccess {
        attributes(
            access_groups: Optional<TypedArrayAttrBase<crate::llvm::AccessGroup>>,
            alias_scopes: Optional<TypedArrayAttrBase<crate::llvm::AliasScope>>,
            noalias_scopes: Optional<TypedArrayAttrBase<crate::llvm::AliasScope>>,
            tbaa: Optional<TypedArrayAttrBase<crate::llvm::TbaaTag>>,
        );
    }
    class Access: MemoryAccess {
        attributes(alignment: Optional<I64Attr>, #[rename = "volatile_"] volatile: UnitAttr, syncscope: Optional<StrAttr>);
    }
    class Transfer: Access {
        attributes(nontemporal: UnitAttr, #[rename = "invariantGroup"] invariant_group: UnitAttr);
        attributes(ordering: AtomicOrdering = AtomicOrdering::NotAtomic);
        interfaces(MemoryEffectsOpInterface);
    }

    /// Takes room on the stack for a number of values of one type.
    ///
    /// The memory is not initialized, and lasts until the function returns. `alignment` is in bytes. `inalloca` marks
    /// memory in which the arguments of a call are put together.
    ///
    /// ```mlir
    /// %p = llvm.alloca %count x f64 {alignment = 8 : i64} : (i32) -> !llvm.ptr
    /// ```
    pub op Alloca("llvm.alloca") {
        operands(array_size: AnySignlessInteger);
        attributes(alignment: Optional<I64Attr>, elem_type: TypeAttr, inalloca: UnitAttr);
        results(#[effects(MemAlloc.resource(Effect::AUTOMATIC_ALLOCATION_SCOPE))] res: Pointer);
        format = "(`inalloca` $inalloca^)? $array_size `x` $elem_type `` custom<AlignedUnlessZero>(attr-dict)
            `:` functional-type($array_size, $res)";
        can_print = |op, ir| op.alignment(ir) != Some(0);
        verify = verify_alloca;
    }

    /// The address of an element, or of a part of one. It reads no memory.
    ///
    /// `base` points at values of the last type in the text. The first index steps over whole ones, and each further
    /// one goes into an array, a vector or a struct. That of a struct is a constant. With `inbounds` the result is
    /// poison if it leaves the allocation, and with `nusw` or `nuw` if the sum wraps around.
    ///
    /// ```mlir
    /// %field = llvm.getelementptr inbounds %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, f32)>
    /// ```
    pub op GetElementPtr("llvm.getelementptr"): Pure {
        operands(base: ScalarOrVectorOf<Pointer>, dynamic_indices: Variadic<ScalarOrVectorOf<AnySignlessInteger>>);
        attributes(#[rename = "rawConstantIndices"] raw_indices: DenseI32ArrayAttr, elem_type: TypeAttr);
        properties(#[rename = "noWrapFlags"] no_wrap: EnumProp<GepNoWrapFlags> = GepNoWrapFlags::NONE);
        results(res: ScalarOrVectorOf<Pointer>);
        format = "($no_wrap^)? $base `[` custom<Indices>($dynamic_indices, $raw_indices) `]` attr-dict
            `:` functional-type(operands, results) `,` $elem_type";
        can_print = |op, ir| !op.raw_indices(ir).is_empty();
        verify = verify_indices;
        fold = fold::element_address;
        patterns(fold::take_constant_indices);
    }

    /// Reads a value from memory.
    ///
    /// A `volatile` load is never removed or merged. An `atomic` one needs an `alignment`, and a number or pointer
    /// whose size is a power of two of bytes; it cannot release. `invariant` promises that the memory never changes.
    ///
    /// ```mlir
    /// %a = llvm.load %p : !llvm.ptr -> f32
    /// %b = llvm.load %p atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
    /// ```
    pub op Load("llvm.load"): Transfer {
        operands(#[effects(MemRead)] addr: Pointer);
        attributes(invariant: UnitAttr, dereferenceable: Optional<Dereferenceable>);
        results(res: Loadable);
        format = "(`volatile` $volatile^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
            (`invariant` $invariant^)? (`invariant_group` $invariant_group^)?
            (`dereferenceable` `` $dereferenceable^)? attr-dict `:` qualified(type($addr)) `->` type($res)";
        verify = verify_load;
        allow(lost_value);
    }

    /// Writes a value to memory.
    ///
    /// A `volatile` store is never removed or merged. An `atomic` one needs an `alignment`, and a number or pointer
    /// whose size is a power of two of bytes; it cannot acquire.
    ///
    /// ```mlir
    /// llvm.store %a, %p : f32, !llvm.ptr
    /// ```
    pub op Store("llvm.store"): Transfer {
        operands(value: Loadable, #[effects(MemWrite)] addr: Pointer);
        format = "(`volatile` $volatile^)? $value `,` $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
            (`invariant_group` $invariant_group^)? attr-dict `:` type($value) `,` qualified(type($addr))";
        verify = verify_store;
        allow(lost_value);
    }

    /// Combines a value in memory with another in one atomic step, and gives the old one.
    ///
    /// Operations that start with `f` take floats or fixed vectors of them, `xchg` takes a number or a pointer, and the
    /// others take integers of 8, 16, 32 or 64 bits. The ordering is `monotonic` or stronger.
    ///
    /// ```mlir
    /// %old = llvm.atomicrmw add %p, %one seq_cst : !llvm.ptr, i32
    /// ```
    pub op AtomicRmw("llvm.atomicrmw"): Access + AllTypesMatch(val, res) {
        attributes(bin_op: AtomicBinOp);
        operands(ptr: Pointer, val: (LlvmFloat, Pointer, AnySignlessInteger, LlvmVector));
        attributes(ordering: AtomicOrdering);
        results(res: AnyType);
        format = "(`volatile` $volatile^)? $bin_op $ptr `,` $val (`syncscope` `(` $syncscope^ `)`)? $ordering
            attr-dict `:` qualified(type($ptr)) `,` type($val)";
        verify = verify_update;
    }

    /// Writes `val` to memory if that holds `cmp`, in one atomic step.
    ///
    /// The result is a struct of the old value, and an `i1` that says whether it wrote. A `weak` one may fail for no
    /// reason. The orderings, for success and for failure, are `monotonic` or stronger, and the second cannot release.
    ///
    /// ```mlir
    /// %r = llvm.cmpxchg %p, %expected, %new acq_rel monotonic : !llvm.ptr, i32
    /// ```
    pub op CmpXchg("llvm.cmpxchg"): Access + AllTypesMatch(val, cmp) + TypesMatchWith(val, res, with_flag) {
        operands(ptr: Pointer, cmp: (AnySignlessInteger, Pointer), val: (AnySignlessInteger, Pointer));
        attributes(success_ordering: AtomicOrdering, failure_ordering: AtomicOrdering, weak: UnitAttr);
        results(res: StructType);
        format = "(`weak` $weak^)? (`volatile` $volatile^)? $ptr `,` $cmp `,` $val (`syncscope` `(` $syncscope^ `)`)?
            $success_ordering $failure_ordering attr-dict `:` qualified(type($ptr)) `,` type($val)";
        verify = verify_exchange;
    }

    /// Orders the accesses to memory before it and after it, as other threads see them.
    ///
    /// The ordering is `acquire`, `release`, `acq_rel` or `seq_cst`. `syncscope` narrows which threads count.
    ///
    /// ```mlir
    /// llvm.fence syncscope("agent") release
    /// ```
    pub op Fence("llvm.fence") {
        attributes(ordering: AtomicOrdering, syncscope: Optional<StrAttr>);
        format = "(`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict";
        verify = verify_fence;
    }
}

/// The attributes of an `llvm.alloca`, among which an alignment of zero means none.
struct AlignedUnlessZero;

impl AlignedUnlessZero {
    const STARTS: &[&str] = &[" ", "{", ""];

    fn parse(parser: &mut OpParser) -> Result<Vec<(Name, Attribute)>> {
        let ctx = parser.ctx();
        let entries = parser.optional_dictionary()?.as_dictionary(ctx).unwrap_or_default();
        let is_none = |(name, bytes): &(Name, Attribute)| {
            name.as_str(ctx) == "alignment" && bytes.as_int(ctx).is_some_and(Int::is_zero)
        };
        Ok(entries.iter().copied().filter(|entry| !is_none(entry)).collect())
    }

    fn print(printer: &mut OpPrinter, entries: &[(Name, Attribute)]) {
        printer.optional_dictionary(Attribute::dictionary(printer.ctx(), entries));
    }
}

fn verify_alloca(op: AllocaHandle, ir: &Ir) -> Result {
    let ty = op.elem_type(ir);
    let fits = !ty.is::<TargetExtType>(ir.ctx()) || ty.is::<Loadable>(ir.ctx());
    ensure!(fits, op, ir, "cannot keep a '{}' in memory", ty.display(ir.ctx()));
    Ok(())
}

impl GetElementPtr {
    /// What stands in `raw_indices` for an index that is an operand.
    pub const DYNAMIC_INDEX: i32 = i32::MIN;
}

/// `%i, 0, %j`
struct Indices;

impl Indices {
    fn parse(parser: &mut OpParser) -> Result<(Vec<Operand>, Vec<i32>)> {
        let (mut operands, mut numbers) = (Vec::new(), Vec::new());
        parser.comma_separated(|parser| {
            if parser.at_integer() {
                numbers.push(parser.integer()?);
            } else {
                operands.push(parser.operand()?);
                numbers.push(GetElementPtr::DYNAMIC_INDEX);
            }
            Ok(())
        })?;
        Ok((operands, numbers))
    }

    fn print(printer: &mut OpPrinter, operands: &[Value], numbers: &[i32]) {
        let mut operands = operands.iter();
        printer.comma_separated(numbers, |printer, &number| {
            match (number == GetElementPtr::DYNAMIC_INDEX).then(|| operands.next()).flatten() {
                Some(&operand) => printer.value(operand),
                None => printer.integer(number.into()),
            }
        });
    }
}

fn verify_indices(op: GetElementPtrHandle, ir: &Ir) -> Result {
    let (ctx, indices, operands) = (ir.ctx(), op.raw_indices(ir), op.dynamic_indices(ir).len());
    let gaps = indices.iter().filter(|&&index| index == GetElementPtr::DYNAMIC_INDEX).count();
    ensure!(
        gaps == operands,
        op,
        ir,
        "has {operands} operands for {gaps} indices that are not constant"
    );
    ensure!(
        op.no_wrap(ir).to_bits() != 1,
        op,
        ir,
        "cannot have `inbounds_flag` alone; write `inbounds`"
    );
    let mut ty = op.elem_type(ir);
    for (position, &index) in indices.iter().enumerate().skip(1) {
        let inner = if ty.is::<StructType>(ctx) {
            let is_constant = index != GetElementPtr::DYNAMIC_INDEX;
            ensure!(
                is_constant,
                op,
                ir,
                "needs a constant as index #{position}, which picks a field"
            );
            usize::try_from(index)
                .ok()
                .and_then(|index| StructType::fields_of(ctx, ty)?.get(index).copied())
        } else if ty.is_vector(ctx) {
            ty.element_type(ctx)
        } else {
            ty.get::<ArrayType>(ctx).map(|array| array.element)
        };
        let lacks = || {
            op.error(ir, format_args!("index #{position} names no part of '{}'", ty.display(ctx)))
        };
        ty = inner.ok_or_else(lacks)?;
    }
    Ok(())
}

pub(super) fn verify_dereferenceable(op: OpId, ir: &Ir, is_promised: bool) -> Result {
    let fits = !is_promised || op.results(ir)[0].ty(ir).is::<Pointer>(ir.ctx());
    ensure!(fits, op, ir, "must give a pointer to be `dereferenceable`");
    Ok(())
}

fn verify_atomic_type(op: OpId, ir: &Ir, ty: Type) -> Result {
    let ctx = ir.ctx();
    let has_size = ty.bit_width(ctx).is_none_or(|bits| bits >= 8 && bits.is_power_of_two());
    let fits = has_size && ty.is::<(AnyInteger, LlvmFloat, Pointer)>(ctx);
    ensure!(fits, op, ir, "cannot access a '{}' atomically", ty.display(ctx));
    Ok(())
}

/// Checks a load or a store of `value`, which cannot have the ordering `opposite`.
fn verify_ordering(
    op: OpId,
    ir: &Ir,
    value: Value,
    ordering: AtomicOrdering,
    opposite: AtomicOrdering,
) -> Result {
    if ordering == AtomicOrdering::NotAtomic {
        return Err(op.error(ir, "has a `syncscope`, but is not atomic"));
    }
    let is_allowed = ordering != opposite && ordering != AtomicOrdering::AcqRel;
    ensure!(is_allowed, op, ir, "cannot have the ordering `{}`", ordering.spelling());
    ensure!(op.attr(ir, "alignment").is_some(), op, ir, "is atomic, and so needs an `alignment`");
    verify_atomic_type(op, ir, value.ty(ir))
}

fn verify_load(op: LoadHandle, ir: &Ir) -> Result {
    if op.ordering(ir) != AtomicOrdering::NotAtomic || op.syncscope(ir).is_some() {
        verify_ordering(*op, ir, op.res(ir), op.ordering(ir), AtomicOrdering::Release)?;
    }
    verify_dereferenceable(*op, ir, op.dereferenceable(ir).is_some())
}

fn verify_store(op: StoreHandle, ir: &Ir) -> Result {
    if op.ordering(ir) != AtomicOrdering::NotAtomic || op.syncscope(ir).is_some() {
        verify_ordering(*op, ir, op.value(ir), op.ordering(ir), AtomicOrdering::Acquire)?;
    }
    Ok(())
}

fn synchronizes(ordering: AtomicOrdering) -> bool {
    !matches!(ordering, AtomicOrdering::NotAtomic | AtomicOrdering::Unordered)
}

/// What an access does beyond its own address: a device or another thread may answer it with anything.
fn wider_effects(is_volatile: bool, ordering: AtomicOrdering) -> Effects {
    if is_volatile || synchronizes(ordering) {
        Effects::READ | Effects::WRITE
    } else {
        Effects::NONE
    }
}

impl MemoryEffectsOpInterface for LoadHandle {
    fn memory_effects(&self, ir: &Ir) -> Effects {
        wider_effects(self.volatile(ir), self.ordering(ir))
    }
}

impl MemoryEffectsOpInterface for StoreHandle {
    fn memory_effects(&self, ir: &Ir) -> Effects {
        wider_effects(self.volatile(ir), self.ordering(ir))
    }
}

fn verify_update(op: AtomicRmwHandle, ir: &Ir) -> Result {
    let (ctx, ty, operation) = (ir.ctx(), op.val(ir).ty(ir), op.bin_op(ir).spelling());
    ensure!(
        synchronizes(op.ordering(ir)),
        op,
        ir,
        "needs the ordering `monotonic` or a stronger one"
    );
    let fits = match &*operation {
        "xchg" => return verify_atomic_type(*op, ir, ty),
        float if float.starts_with('f') => {
            ty.element_type_or_self(ctx).is::<LlvmFloat>(ctx)
                && !ty.scalable_dims(ctx).contains(&true)
        }
        _ => matches!(ty.integer_width(ctx), Some(8 | 16 | 32 | 64)),
    };
    ensure!(fits, op, ir, "cannot apply `{operation}` to a '{}'", ty.display(ctx));
    Ok(())
}

fn with_flag(ctx: &Context, ty: Type) -> Option<Type> {
    StructType::literal(ctx, &[ty, Type::I1]).ok()
}

fn verify_exchange(op: CmpXchgHandle, ir: &Ir) -> Result {
    let failure = op.failure_ordering(ir);
    let are_strong = synchronizes(op.success_ordering(ir)) && synchronizes(failure);
    ensure!(are_strong, op, ir, "needs orderings that are `monotonic` or stronger");
    let releases = matches!(failure, AtomicOrdering::Release | AtomicOrdering::AcqRel);
    ensure!(!releases, op, ir, "writes nothing when it fails, and so cannot release then");
    verify_atomic_type(*op, ir, op.val(ir).ty(ir))
}

fn verify_fence(op: FenceHandle, ir: &Ir) -> Result {
    let orders = synchronizes(op.ordering(ir)) && op.ordering(ir) != AtomicOrdering::Monotonic;
    ensure!(orders, op, ir, "needs an ordering that is stronger than `monotonic`");
    Ok(())
}
