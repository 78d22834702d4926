//! Looking through addresses, descriptors and arrays.

use super::*;

/// Questions about a type that only FIR can answer.
pub trait FirType: Copy {
    /// What an address points at.
    fn pointee(self, ctx: &Context) -> Option<Type>;
    /// What a descriptor describes, without the `heap` or `ptr` around it.
    fn described(self, ctx: &Context) -> Option<Type>;
    /// The array or scalar behind an address, a descriptor or the address of one; else the type itself.
    fn data(self, ctx: &Context) -> Type;
    /// The element of an array; else the type itself.
    fn scalar(self, ctx: &Context) -> Type;
    /// The number of dimensions of an array, or of a shape, shift or slice. It is 0 for a scalar, and `None` if
    /// assumed.
    fn dimensions(self, ctx: &Context) -> Option<usize>;
    /// Whether an address or descriptor is marked `volatile`.
    fn is_volatile(self, ctx: &Context) -> bool;
}

impl FirType for Type {
    fn pointee(self, ctx: &Context) -> Option<Type> {
        let plain = self.get::<RefType>(ctx).map(|ty| ty.element);
        plain
            .or_else(|| Some(self.get::<HeapType>(ctx)?.0))
            .or_else(|| Some(self.get::<PtrType>(ctx)?.0))
            .or_else(|| Some(self.get::<LlvmPtrType>(ctx)?.0))
    }

    fn described(self, ctx: &Context) -> Option<Type> {
        let plain = self.get::<BoxType>(ctx).map(|ty| ty.element);
        let element = plain.or_else(|| Some(self.get::<ClassType>(ctx)?.element))?;
        Some(element.pointee(ctx).unwrap_or(element))
    }

    fn data(self, ctx: &Context) -> Type {
        let held = self.pointee(ctx).unwrap_or(self);
        held.described(ctx).or_else(|| held.pointee(ctx)).unwrap_or(held)
    }

    fn scalar(self, ctx: &Context) -> Type {
        self.get::<ArrayType>(ctx).map_or(self, |array| array.element)
    }

    fn dimensions(self, ctx: &Context) -> Option<usize> {
        if let Some(array) = self.get::<ArrayType>(ctx) {
            return array.rank();
        }
        let shape = self.get::<ShapeType>(ctx).map(|ty| ty.0);
        let rank = shape
            .or_else(|| Some(self.get::<ShapeShiftType>(ctx)?.0))
            .or_else(|| Some(self.get::<ShiftType>(ctx)?.0))
            .or_else(|| Some(self.get::<SliceType>(ctx)?.0));
        Some(rank.unwrap_or(0) as usize)
    }

    fn is_volatile(self, ctx: &Context) -> bool {
        self.get::<RefType>(ctx).is_some_and(|ty| ty.volatile)
            || self.get::<BoxType>(ctx).is_some_and(|ty| ty.volatile)
            || self.get::<ClassType>(ctx).is_some_and(|ty| ty.volatile)
    }
}
