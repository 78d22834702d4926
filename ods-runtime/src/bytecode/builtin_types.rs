//! The encodings of the builtin types.

use super::{Reader, Writer};
use crate::support::limits;
use crate::{AffineMap, Attribute, Result, Signedness, Type, TypeKind};

const INTEGER: u64 = 0;
const FUNCTION: u64 = 2;
const COMPLEX: u64 = 9;
const MEMREF: u64 = 10;
const MEMREF_IN_SPACE: u64 = 11;
const TENSOR: u64 = 13;
const ENCODED_TENSOR: u64 = 14;
const TUPLE: u64 = 15;
const UNRANKED_MEMREF: u64 = 16;
const UNRANKED_MEMREF_IN_SPACE: u64 = 17;
const UNRANKED_TENSOR: u64 = 18;
const VECTOR: u64 = 19;
const SCALABLE_VECTOR: u64 = 20;

/// The types that are all in their code. The small floats have none.
const PLAIN: [(u64, Type); 8] = [
    (1, Type::INDEX),
    (3, Type::BF16),
    (4, Type::F16),
    (5, Type::F32),
    (6, Type::F64),
    (7, Type::F80),
    (8, Type::F128),
    (12, Type::NONE),
];
const SIGNEDNESS: [Signedness; 3] =
    [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];

/// Writes `ty`, if it has an encoding.
pub(super) fn write(writer: &mut Writer<'_>, ty: Type) -> bool {
    let ctx = writer.ctx();
    // A kind with an optional attribute has a second code, after which that comes first.
    let start = |writer: &mut Writer<'_>, without, with, extra: &Option<Attribute>| {
        writer.number(extra.map_or(without, |_| with));
        extra.inspect(|extra| writer.attribute(*extra));
    };
    let shaped = |writer: &mut Writer<'_>, shape: &[i64], element: &Type| {
        writer.list(shape, Writer::write);
        writer.ty(*element);
    };
    match ty.kind(ctx) {
        TypeKind::Integer(width, signedness) => {
            writer.number(INTEGER);
            writer.number(u64::from(*width) << 2 | *signedness as u64);
        }
        TypeKind::Function { inputs, results } => {
            writer.number(FUNCTION);
            writer.list(inputs, Writer::write);
            writer.list(results, Writer::write);
        }
        TypeKind::Tuple(members) => {
            writer.number(TUPLE);
            writer.list(members, Writer::write);
        }
        kind @ (TypeKind::Complex(element) | TypeKind::UnrankedTensor(element)) => {
            writer.number(if matches!(kind, TypeKind::Complex(_)) {
                COMPLEX
            } else {
                UNRANKED_TENSOR
            });
            writer.ty(*element);
        }
        // Only a reader that knows the attribute can tell whether it is the layout or the space.
        TypeKind::MemRef { .. } if ty.may_have_unregistered_layout(ctx) => return false,
        TypeKind::MemRef { shape, element, layout, space } => {
            start(writer, MEMREF, MEMREF_IN_SPACE, space);
            shaped(writer, shape, element);
            let identity =
                || Attribute::affine_map(ctx, AffineMap::identity(ctx, shape.len() as u32));
            writer.attribute(layout.unwrap_or_else(identity));
        }
        TypeKind::UnrankedMemRef { element, space } => {
            start(writer, UNRANKED_MEMREF, UNRANKED_MEMREF_IN_SPACE, space);
            writer.ty(*element);
        }
        TypeKind::Tensor { shape, element, encoding } => {
            start(writer, TENSOR, ENCODED_TENSOR, encoding);
            shaped(writer, shape, element);
        }
        TypeKind::Vector { shape, scalable, element } => {
            let is_scalable = scalable.contains(&true);
            writer.number(if is_scalable { SCALABLE_VECTOR } else { VECTOR });
            if is_scalable {
                writer.list(scalable, Writer::write);
            }
            shaped(writer, shape, element);
        }
        _ => {
            return PLAIN
                .iter()
                .find(|plain| plain.1 == ty)
                .map(|plain| writer.number(plain.0))
                .is_some();
        }
    }
    true
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<Type> {
    let (ctx, code) = (reader.ctx(), reader.number()?);
    let has_extra = matches!(code, MEMREF_IN_SPACE | ENCODED_TENSOR | UNRANKED_MEMREF_IN_SPACE);
    let extra = has_extra.then(|| reader.attribute()).transpose()?;
    match code {
        INTEGER => match reader
            .number()
            .map(|bits| (u32::try_from(bits >> 2), SIGNEDNESS.get(bits as usize & 3)))?
        {
            (Ok(width @ ..=limits::INTEGER_WIDTH), Some(signedness)) => {
                Ok(Type::integer_with(ctx, width, *signedness))
            }
            _ => Err(reader.error("no integer type has this width and signedness")),
        },
        FUNCTION => Ok(Type::function(ctx, &reader.list(Reader::ty)?, &reader.list(Reader::ty)?)),
        TUPLE => Ok(Type::tuple(ctx, &reader.list(Reader::ty)?)),
        COMPLEX => Type::complex(ctx, reader.ty()?),
        UNRANKED_TENSOR => Type::unranked_tensor(ctx, reader.ty()?),
        UNRANKED_MEMREF | UNRANKED_MEMREF_IN_SPACE => {
            Type::unranked_memref(ctx, reader.ty()?, extra)
        }
        MEMREF | MEMREF_IN_SPACE => Type::memref(
            ctx,
            &reader.list(Reader::signed)?,
            reader.ty()?,
            Some(reader.attribute()?),
            extra,
        ),
        TENSOR | ENCODED_TENSOR => {
            Type::encoded_tensor(ctx, &reader.list(Reader::signed)?, reader.ty()?, extra)
        }
        VECTOR => Type::vector(ctx, &reader.list(Reader::signed)?, reader.ty()?),
        SCALABLE_VECTOR => {
            let scalable = reader.read::<Vec<bool>>()?;
            Type::scalable_vector(ctx, &reader.list(Reader::signed)?, &scalable, reader.ty()?)
        }
        _ => (PLAIN.iter().find(|plain| plain.0 == code).map(|plain| plain.1))
            .ok_or_else(|| reader.error(format_args!("no builtin type has the code {code}"))),
    }
}
