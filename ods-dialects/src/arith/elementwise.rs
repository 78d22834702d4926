//! Computes with constants, alike for single numbers and for vectors and tensors of them.

use ods_runtime::DenseElements;
use ods_runtime::prelude::*;

/// Past this many elements, a computed constant would cost more than the op that it replaces.
const MAX_ELEMENTS: u64 = 1 << 16;

/// An [`Int`] or a [`Float`].
pub(crate) trait Scalar: Sized {
    fn of(ctx: &Context, attr: Attribute) -> Option<Self>;
    fn at(elements: &DenseElements, position: u64) -> Option<Self>;
    fn into_attribute(self, ctx: &Context, ty: Type) -> Attribute;
    fn write(&self, bytes: &mut Vec<u8>);
}

impl Scalar for Int {
    fn of(ctx: &Context, attr: Attribute) -> Option<Self> {
        attr.as_int(ctx).cloned()
    }

    fn at(elements: &DenseElements, position: u64) -> Option<Self> {
        elements.int(position)
    }

    fn into_attribute(self, ctx: &Context, ty: Type) -> Attribute {
        Attribute::from_int(ctx, ty, self)
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        self.write_le_bytes(bytes);
    }
}

impl Scalar for Float {
    fn of(ctx: &Context, attr: Attribute) -> Option<Self> {
        attr.as_float(ctx)
    }

    fn at(elements: &DenseElements, position: u64) -> Option<Self> {
        elements.float(position)
    }

    fn into_attribute(self, ctx: &Context, _: Type) -> Attribute {
        Attribute::from_float(ctx, self)
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        self.write_le_bytes(bytes);
    }
}

fn dense(ctx: &Context, attr: Attribute) -> Option<&DenseElements> {
    if let AttrKind::Dense(elements) = attr.kind(ctx) { Some(elements) } else { None }
}

/// The number that `value` is, or that all its elements are.
#[inline]
pub(crate) fn uniform<S: Scalar>(ir: &Ir, value: Value) -> Option<S> {
    let (ctx, attr) = (ir.ctx(), value.constant(ir)?);
    S::of(ctx, attr).or_else(|| S::at(dense(ctx, attr).filter(|elements| elements.is_splat())?, 0))
}

/// The constant of type `ty` that is `value`, or whose elements all are.
pub(crate) fn splat(ctx: &Context, ty: Type, value: impl Scalar) -> Option<Folded> {
    if !ty.is_shaped(ctx) {
        return Some(value.into_attribute(ctx, ty).into());
    }
    let mut bytes = Vec::new();
    value.write(&mut bytes);
    Attribute::dense_from_bytes(ctx, ty, bytes).ok().map(Folded::from)
}

/// The first result of `op`, if its `N` operands are constant and `compute` is defined for every element.
#[inline]
pub(crate) fn map_constants<A: Scalar, R: Scalar, const N: usize>(
    op: OpId,
    ir: &Ir,
    compute: impl Fn([A; N]) -> Option<R>,
) -> Option<Folded> {
    map_constants_to(op, ir, 0, compute)
}

/// Like [`map_constants`], for the result of this number.
#[inline]
pub(crate) fn map_constants_to<A: Scalar, R: Scalar, const N: usize>(
    op: OpId,
    ir: &Ir,
    result: usize,
    compute: impl Fn([A; N]) -> Option<R>,
) -> Option<Folded> {
    map_elements(op, ir, result, &compute)
}

/// This is much code, so it is not compiled again for each `compute`.
fn map_elements<A: Scalar, R: Scalar, const N: usize>(
    op: OpId,
    ir: &Ir,
    result: usize,
    compute: &dyn Fn([A; N]) -> Option<R>,
) -> Option<Folded> {
    let (ctx, mut constants) = (ir.ctx(), [Attribute::UNIT; N]);
    for (constant, operand) in constants.iter_mut().zip(op.operands(ir)) {
        *constant = operand.constant(ir)?;
    }
    let ty = op.results(ir)[result].ty(ir);
    if !ty.is_shaped(ctx) {
        return splat(ctx, ty, compute(all(constants.map(|constant| A::of(ctx, constant)))?)?);
    }
    let operands = all(constants.map(|constant| dense(ctx, constant)))?;
    let count = if operands.iter().all(|elements| elements.is_splat()) {
        1
    } else {
        ty.element_count(ctx).filter(|count| *count <= MAX_ELEMENTS)?
    };
    let mut bytes = Vec::new();
    for position in 0..count {
        compute(all(operands.map(|elements| A::at(elements, position)))?)?.write(&mut bytes);
    }
    Attribute::dense_from_bytes(ctx, ty, bytes).ok().map(Folded::from)
}

fn all<T, const N: usize>(items: [Option<T>; N]) -> Option<[T; N]> {
    items
        .iter()
        .all(Option::is_some)
        .then(|| items.map(|item| item.expect("each item was checked")))
}
