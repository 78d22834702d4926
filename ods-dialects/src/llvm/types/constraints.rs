//! Which types LLVM has, and the sets of them that ops take.

use std::collections::HashSet;
use std::marker::PhantomData;

use ods_runtime::Signedness;
use ods_runtime::prelude::*;

use super::{ArrayType, Pointer, PpcFp128, Signature, StructType, TargetExtType, VoidType};

/// Whether LLVM has `ty`, and every type inside it.
pub fn is_compatible(ctx: &Context, ty: Type) -> bool {
    verdict(ctx, ty).unwrap_or_else(|undecided| search(ctx, undecided))
}

/// Whether `ty` is compatible, or else the type with several parts on which that depends.
fn verdict(ctx: &Context, mut ty: Type) -> Result<bool, Type> {
    loop {
        ty = match ty.kind(ctx) {
            TypeKind::Vector { shape, element, .. } if shape.len() == 1 => *element,
            TypeKind::Dialect(_) if ty.is::<Pointer>(ctx) => return Ok(true),
            TypeKind::Dialect(_) => match (ty.get::<StructType>(ctx), ty.get::<ArrayType>(ctx)) {
                (Some(known), _) => return known.compatible.0.get().copied().ok_or(ty),
                (_, Some(array)) => array.element,
                _ if ty.is::<(Signature, TargetExtType)>(ctx) => return Err(ty),
                _ => return Ok(ty.is::<LlvmType>(ctx)),
            },
            _ => return Ok(ty.is::<LlvmType>(ctx)),
        };
    }
}

/// The types directly inside a struct, a signature or a target's type.
fn parts(ctx: &Context, ty: Type) -> impl Iterator<Item = Type> {
    let signature = ty.get::<Signature>(ctx);
    let list = StructType::fields_of(ctx, ty)
        .or(signature.map(|signature| &signature.params[..]))
        .or_else(|| Some(&ty.get::<TargetExtType>(ctx)?.types[..]));
    list.into_iter().flatten().copied().chain(signature.map(|signature| signature.result))
}

/// Looks through all that `root` holds, each type once, and lets the structs remember the answer.
fn search(ctx: &Context, root: Type) -> bool {
    let remember =
        |ty: Type, answer| ty.get::<StructType>(ctx).map(|ty| ty.compatible.0.set(answer));
    let (mut seen, mut pending, mut next) = (HashSet::new(), Vec::new(), Some(root));
    let mut is_final = true;
    while let Some(ty) = next {
        is_final &= !ty.get(ctx).is_some_and(StructType::is_only_declared);
        for part in parts(ctx, ty) {
            match verdict(ctx, part) {
                Ok(true) => {}
                Ok(false) => {
                    remember(root, false);
                    return false;
                }
                Err(inner) => pending.extend(seen.insert(inner).then_some(inner)),
            }
        }
        next = pending.pop();
    }
    for ty in seen.into_iter().chain([root]).filter(|_| is_final) {
        remember(ty, true);
    }
    true
}

fn is_builtin_float(ty: Type) -> bool {
    matches!(ty, Type::F16 | Type::BF16 | Type::F32 | Type::F64 | Type::F80 | Type::F128)
}

macro_rules! constraints {
    ($($(#[$attr:meta])* $name:ident($summary:literal) = |$ctx:ident, $ty:ident| $test:expr;)*) => {$(
        $(#[$attr])*
        #[derive(Debug)]
        pub struct $name;

        impl TypeConstraint for $name {
            const SYNTAX: Syntax = Syntax::ANY_TYPE;

            fn summary() -> String {
                $summary.into()
            }

            #[inline]
            fn matches($ctx: &Context, $ty: Type) -> bool {
                $test
            }
        }
    )*};
}

constraints! {
    /// A type that LLVM has. Unlike [`is_compatible`], this does not look at the types inside it.
    LlvmType("a type that LLVM has") = |ctx, ty| match ty.kind(ctx) {
        TypeKind::Integer(_, signedness) => *signedness == Signedness::Signless,
        TypeKind::Vector { shape, .. } => shape.len() == 1,
        TypeKind::Dialect(_) => ty.definition(ctx).is_some_and(|known| known.name().starts_with("llvm.")),
        _ => is_builtin_float(ty),
    };
    /// A float that LLVM has.
    LlvmFloat("a float that LLVM has") = |ctx, ty| is_builtin_float(ty) || ty.is::<PpcFp128>(ctx);
    /// A vector of one dimension, fixed or scalable, of signless integers, pointers or floats that LLVM has.
    LlvmVector("a vector that LLVM has") = |ctx, ty| match ty.kind(ctx) {
        TypeKind::Vector { shape, element, .. } => {
            shape.len() == 1 && element.is::<(AnySignlessInteger, LlvmFloat, Pointer)>(ctx)
        }
        _ => false,
    };
    /// A struct or an array.
    Aggregate("an LLVM struct or array") = |ctx, ty| ty.is::<(StructType, ArrayType)>(ctx);
    /// A type that LLVM has, but no struct or array.
    NonAggregate("a type that LLVM has, other than a struct or an array") =
        |ctx, ty| ty.is::<LlvmType>(ctx) && !ty.is::<Aggregate>(ctx);
    /// A type of which LLVM has values: neither `void` nor a function type.
    Primitive("a type of which LLVM has values") =
        |ctx, ty| ty.is::<LlvmType>(ctx) && !ty.is::<(VoidType, Signature)>(ctx);
    /// A type that can be loaded and stored.
    Loadable("a type that LLVM can load and store") = |ctx, ty| {
        ty.is::<Primitive>(ctx)
            && !ty.get(ctx).is_some_and(StructType::is_opaque)
            && ty.get::<TargetExtType>(ctx).is_none_or(|ty| ty.supports_memory_ops(ctx))
    };
}

/// An [`LlvmVector`] whose elements meet `T`.
#[derive(Debug)]
pub struct LlvmVectorOf<T>(PhantomData<T>);

impl<T: TypeConstraint> TypeConstraint for LlvmVectorOf<T> {
    const SYNTAX: Syntax = Syntax::starts_with(&["vector"]);

    fn summary() -> String {
        format!("a vector that LLVM has, each element of which is {}", T::summary())
    }

    fn matches(ctx: &Context, ty: Type) -> bool {
        ty.is::<LlvmVector>(ctx) && ty.element_type_or_self(ctx).is::<T>(ctx)
    }
}

/// A type that meets `T`, or an [`LlvmVector`] of such.
#[derive(Debug)]
pub struct ScalarOrVectorOf<T>(PhantomData<T>);

impl<T: TypeConstraint> TypeConstraint for ScalarOrVectorOf<T> {
    const SYNTAX: Syntax = Syntax::ANY_TYPE;

    fn summary() -> String {
        format!("{}, or a vector of such with one dimension", T::summary())
    }

    #[inline]
    fn matches(ctx: &Context, ty: Type) -> bool {
        ty.is::<T>(ctx) || ty.is::<LlvmVectorOf<T>>(ctx)
    }
}

/// `!llvm.ptr`, in address space 0. A format may leave it out.
#[derive(Debug)]
pub struct DefaultPointer;

impl TypeConstraint for DefaultPointer {
    const BUILD: Option<fn(&Context) -> Type> = Some(|ctx| Pointer::of(ctx, 0));
    const KIND: Option<&'static ods_runtime::TypeDef> = <Pointer as TypeConstraint>::KIND;
    const SYNTAX: Syntax = <Pointer as TypeConstraint>::SYNTAX;

    fn summary() -> String {
        "an LLVM pointer in address space 0".into()
    }

    fn matches(ctx: &Context, ty: Type) -> bool {
        ty.get(ctx) == Some(&Pointer::default())
    }
}
