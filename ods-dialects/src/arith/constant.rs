//! `arith.constant`.

use ods_runtime::prelude::*;

/// An integer, a float, or a vector, tensor or memref of constants.
///
/// The attribute gives the type of the result. An integer must be signless, and a scalable vector must have one value
/// for all elements.
///
/// ```mlir
/// %n = arith.constant 42 : i32
/// %v = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
/// ```
#[derive(Debug, Op)]
#[non_exhaustive]
#[op(name = "arith.constant", traits(ConstantLike, Pure, AllTypesMatch(value, result)))]
#[op(format = "attr-dict $value", verify = verify, result_names = name_result)]
#[op(fold = |op, ir| op.attr(ir, "value"))]
pub struct Constant {
    /// The value, which also gives the type.
    #[attr(TypedAttr)]
    pub value: Attribute,
    /// The constant.
    #[result]
    pub result: Value,
}

impl Constant {
    /// Builds an integer or index constant.
    ///
    /// # Panics
    /// If `ty` is neither.
    pub fn integer(builder: &mut Builder, ty: Type, value: i64) -> Value {
        Self::build(builder, Attribute::integer(builder.ctx(), ty, value)).result(builder)
    }

    /// Builds the float constant nearest to `value`.
    ///
    /// # Panics
    /// If `ty` is not a float type.
    pub fn float(builder: &mut Builder, ty: Type, value: f64) -> Value {
        Self::build(builder, Attribute::float(builder.ctx(), ty, value)).result(builder)
    }
}

/// Builds an `arith.constant` of type `ty`, if it can hold `value`.
pub fn materialize(builder: &mut Builder, value: Attribute, ty: Type) -> Option<Value> {
    let fits = value.ty(builder.ctx()) == Some(ty) && fault(builder.ctx(), value, ty).is_none();
    fits.then(|| Constant::build(builder, value).result(builder))
}

fn fault(ctx: &Context, value: Attribute, ty: Type) -> Option<&'static str> {
    match value.kind(ctx) {
        AttrKind::Float(_) => None,
        _ if ty.is_integer(ctx) && !ty.is_signless_integer(ctx) => {
            Some("cannot be a signed or unsigned integer")
        }
        AttrKind::Integer(..) => None,
        _ if value.is_unregistered(ctx) && (ty.is_shaped(ctx) || ty.is_unregistered(ctx)) => None,
        _ if !value.is_elements(ctx) => {
            Some("must be an integer, a float, or the elements of a shaped type")
        }
        _ if ty.scalable_dims(ctx).contains(&true) && value.splat_value(ctx).is_none() => {
            Some("is a scalable vector, and so must have one value for all elements")
        }
        _ => None,
    }
}

fn verify(op: ConstantHandle, ir: &Ir) -> Result {
    fault(ir.ctx(), op.value(ir), op.result(ir).ty(ir))
        .map_or(Ok(()), |fault| Err(op.error(ir, fault)))
}

/// `%true`, `%c4` for an index, `%c4_i32`, or `%cst`.
fn name_result(op: ConstantHandle, ir: &Ir, namer: &mut Namer) {
    let (ctx, result) = (ir.ctx(), op.result(ir));
    match op.value(ir).kind(ctx) {
        AttrKind::Integer(Type::I1, value) => {
            namer.value(result, if value.is_zero() { "false" } else { "true" })
        }
        AttrKind::Integer(ty, value) => {
            let (mut name, mut digits) = (String::with_capacity(32), itoa::Buffer::new());
            name.push('c');
            match value.to_i64() {
                Some(small) => name.push_str(digits.format(small)),
                None => name.push_str(&value.to_string()),
            }
            if let Some(width) = ty.integer_width(ctx) {
                name.push_str("_i");
                name.push_str(digits.format(width));
            }
            namer.value(result, &name);
        }
        _ => namer.value(result, "cst"),
    }
}
