//! Constants, which in LLVM IR are no instructions.

use std::collections::HashSet;

use ods_runtime::prelude::*;

use super::globals::holds_text;
use super::{AddressOf, BlockAddress, DsoLocalEquivalent};
use crate::llvm::{
    ArrayType, BlockAddressAttr, DsoLocalEquivalentAttr, LlvmDialect, LlvmType, Pointer,
    PoisonAttr, StructType, TargetExtType, TokenType, UndefAttr, ZeroAttr,
};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Filled: Pure + ConstantLike {
        results(res: LlvmType);
        format = "attr-dict `:` type($res)";
    }

    /// A number, or a vector, an array or a struct of them.
    ///
    /// An integer takes the width of the result, and a float may be given as an integer of its bits. A vector or an
    /// array takes dense elements, an array of `i8` also a string, and a struct an array with a number for each field.
    ///
    /// ```mlir
    /// %n = llvm.mlir.constant(42 : i32) : i32
    /// %v = llvm.mlir.constant(dense<[1.0, 2.0]> : vector<2xf32>) : vector<2xf32>
    /// ```
    pub op Constant("llvm.mlir.constant"): Filled {
        attributes(value: AnyAttr);
        format = "`(` $value `)` attr-dict `:` type($res)";
        verify = verify_constant;
        fold = typed_value;
    }

    /// The value of a type whose bits are all zero.
    ///
    /// For a pointer that is null. It serves structs and arrays of any size too.
    ///
    /// ```mlir
    /// %null = llvm.mlir.zero : !llvm.ptr
    /// ```
    pub op Zero("llvm.mlir.zero"): Filled {
        verify = verify_zero;
        fold = |op, ir| zero_of(ir.ctx(), op.res(ir).ty(ir));
    }

    /// A value of which each use may see any bits.
    ///
    /// Prefer `llvm.mlir.poison`, which leaves LLVM more freedom.
    ///
    /// ```mlir
    /// %any = llvm.mlir.undef : i32
    /// ```
    pub op Undef("llvm.mlir.undef"): Filled { fold = |_, ir| UndefAttr.intern(ir.ctx()).ok(); }

    /// A value that spoils whatever is computed from it.
    ///
    /// To pass it on or to replace its parts is harmless, but to branch on it or use it as an address is undefined
    /// behaviour.
    ///
    /// ```mlir
    /// %blank = llvm.mlir.poison : !llvm.struct<(i32, f32)>
    /// ```
    pub op Poison("llvm.mlir.poison"): Filled { fold = |_, ir| PoisonAttr.intern(ir.ctx()).ok(); }

    /// The token that stands for none.
    ///
    /// It is passed to an intrinsic that takes a token where there is none to give.
    ///
    /// ```mlir
    /// %none = llvm.mlir.none : !llvm.token
    /// ```
    pub op NoneToken("llvm.mlir.none"): Pure {
        results(res: TokenType);
        format = "attr-dict `:` qualified(type($res))";
    }
}

/// The value as folds expect it, which is in the type of the result.
fn typed_value(op: ConstantHandle, ir: &Ir) -> Option<Attribute> {
    let (ctx, value, ty) = (ir.ctx(), op.value(ir), op.res(ir).ty(ir));
    match value.kind(ctx) {
        _ if value.ty(ctx) == Some(ty) || ty.is::<(ArrayType, StructType)>(ctx) => Some(value),
        AttrKind::Integer(own, number) => {
            let is_signed = *own != Type::I1 && !own.is_unsigned_integer(ctx);
            Some(Attribute::from_int(ctx, ty, number.resize(ty.integer_width(ctx)?, is_signed)))
        }
        _ => None,
    }
}

pub(super) fn zero_of(ctx: &Context, ty: Type) -> Option<Attribute> {
    match ty {
        _ if ty.is_integer(ctx) => Some(Attribute::integer(ctx, ty, 0)),
        _ if ty.is_float(ctx) => Some(Attribute::float(ctx, ty, 0.0)),
        _ => ZeroAttr.intern(ctx).ok(),
    }
}

fn has_zero(ctx: &Context, ty: Type) -> bool {
    ty.get::<TargetExtType>(ctx).is_none_or(|target| target.has_zero(ctx))
}

fn verify_zero(op: ZeroHandle, ir: &Ir) -> Result {
    let ty = op.res(ir).ty(ir);
    ensure!(
        has_zero(ir.ctx(), ty),
        op,
        ir,
        "cannot give a '{}', which has no zero",
        ty.display(ir.ctx())
    );
    Ok(())
}

fn verify_constant(op: ConstantHandle, ir: &Ir) -> Result {
    let (ctx, ty) = (ir.ctx(), op.res(ir).ty(ir));
    check(ctx, op.value(ir), ty).map_err(|need| {
        op.error(ir, format_args!("cannot give its value as a '{}': {need}", ty.display(ctx)))
    })
}

/// If it fails, it says what is needed.
type Verdict = Result<(), &'static str>;

fn require(holds: bool, need: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(need) }
}

fn check(ctx: &Context, value: Attribute, ty: Type) -> Verdict {
    match value.kind(ctx) {
        AttrKind::Integer(..) => require(ty.is_integer(ctx), "an integer needs an integer type"),
        AttrKind::String(text, _) => require(
            holds_text(ctx, ty, text.as_bytes(ctx)),
            "a string needs an array of as many bytes",
        ),
        _ if ty.is::<StructType>(ctx) => {
            let is_number = |(item, field): (&Attribute, &Type)| {
                matches!(item.kind(ctx), AttrKind::Integer(..) | AttrKind::Float(_))
                    && item.ty(ctx) == Some(*field)
            };
            let fields = StructType::fields_of(ctx, ty).unwrap_or_default();
            let fits = |items: &[Attribute]| {
                items.len() == fields.len() && items.iter().zip(fields).all(is_number)
            };
            require(
                value.as_array(ctx).is_some_and(fits),
                "a struct needs an array with a number of each field's type",
            )
        }
        _ if ty.is::<TargetExtType>(ctx) => Err("a type of the target has no constants"),
        AttrKind::Float(number) => check_float(ctx, Type::float(number.format()), ty),
        AttrKind::Array(_) => check_array(ctx, value, ty),
        _ if value.is_elements(ctx) => check_elements(ctx, value, ty),
        _ => Err("it must be a number, a string, an array or elements"),
    }
}

fn check_float(ctx: &Context, own: Type, ty: Type) -> Verdict {
    require(!ty.is_float(ctx) || ty == own, "a float keeps its format")?;
    require(
        !ty.is_integer(ctx) || ty.bit_width(ctx) == own.bit_width(ctx),
        "a float needs an integer of its width",
    )
}

fn check_elements(ctx: &Context, value: Attribute, ty: Type) -> Verdict {
    let (mut inner, mut count) = (ty, Some(1u64));
    while let Some(array) = inner.get::<ArrayType>(ctx) {
        (inner, count) = (array.element, count.and_then(|count| count.checked_mul(array.len)));
    }
    if inner.scalable_dims(ctx).contains(&true) {
        return require(
            value.splat_value(ctx).is_some(),
            "a scalable vector needs one value for all elements",
        );
    }
    require(inner != ty || ty.is_vector(ctx), "elements need a vector or an array")?;
    let count = count.and_then(|count| count.checked_mul(inner.element_count(ctx).unwrap_or(1)));
    let own = value.ty(ctx).unwrap_or(Type::NONE);
    require(count == own.element_count(ctx), "the numbers of elements differ")?;
    let (own, element) = (own.element_type_or_self(ctx), inner.element_type_or_self(ctx));
    if own.is_float(ctx) {
        return check_float(ctx, own, element);
    }
    require(
        !own.is_integer(ctx) || element.is_integer(ctx),
        "integers need elements of an integer type",
    )
}

/// Checks nested lists, one level at a time, against arrays that end in structs.
fn check_array(ctx: &Context, value: Attribute, mut ty: Type) -> Verdict {
    require(ty.is::<ArrayType>(ctx), "a list needs an array or a struct")?;
    let is_stated = |item: &Attribute| {
        item.get::<ZeroAttr>(ctx).is_none() && item.get::<UndefAttr>(ctx).is_none()
    };
    let mut level = HashSet::from([value]);
    while !level.is_empty() {
        let array = ty.get::<ArrayType>(ctx);
        let length = array.map_or_else(
            || StructType::fields_of(ctx, ty).unwrap_or_default().len() as u64,
            |array| array.len,
        );
        let lists = level.iter().map(|list| list.as_array(ctx));
        let fit = lists.clone().all(|list| list.is_some_and(|list| list.len() as u64 == length));
        require(fit, "each array and struct needs a list of its length, zero or undef")?;
        let Some(array) = array else { break };
        ty = array.element;
        require(
            ty.is::<(ArrayType, StructType)>(ctx),
            "only arrays of structs take lists; others take dense elements",
        )?;
        level = lists.flatten().flatten().copied().filter(is_stated).collect();
    }
    Ok(())
}

impl MaterializeConstant for LlvmDialect {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        let ctx = builder.ctx();
        let is_pointer = ty.is::<Pointer>(ctx);
        let op: OpId = if !ty.is::<LlvmType>(ctx) {
            return None;
        } else if value.get::<UndefAttr>(ctx).is_some() {
            *Undef::build(builder, ty)
        } else if value.get::<PoisonAttr>(ctx).is_some() {
            *Poison::build(builder, ty)
        } else if value.get::<ZeroAttr>(ctx).is_some() && has_zero(ctx, ty) {
            *Zero::build(builder, ty)
        } else if let Some(name) = FlatSymbolRefAttr::view(ctx, value).filter(|_| is_pointer) {
            *AddressOf::build(builder, name, ty)
        } else if let Some(local) = value.get::<DsoLocalEquivalentAttr>(ctx).filter(|_| is_pointer)
        {
            *DsoLocalEquivalent::build(builder, FlatSymbolRefAttr::view(ctx, local.sym)?, ty)
        } else if let Some(block) = value.get::<BlockAddressAttr>(ctx).filter(|_| is_pointer) {
            *BlockAddress::build(builder, block, ty)
        } else {
            check(ctx, value, ty).ok()?;
            *Constant::build(builder, value, ty)
        };
        Some(op.results(builder)[0])
    }
}
