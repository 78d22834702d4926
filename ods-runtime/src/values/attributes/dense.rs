//! The elements of a shaped type, given in full or sparsely.

use super::bytes::Bytes;
use super::{AttrKind, Attribute};
use crate::support::limits;
use crate::{Context, Error, Float, FloatFormat, Int, Name, Result, Type};

/// How one number is kept: in as few whole bytes as hold it, least significant first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    Int(u32),
    Float(FloatFormat),
}

impl Scalar {
    pub(crate) fn of(ctx: &Context, ty: Type) -> Result<Self> {
        match (ty.float_format(), ty.constant_width(ctx)) {
            (Some(format), _) => Ok(Self::Float(format)),
            (_, Some(width)) if width <= limits::CONSTANT_WIDTH => Ok(Self::Int(width)),
            (_, Some(width)) => Err(Error::message(format!(
                "a constant of {width} bits is past the limit of {} bits",
                limits::CONSTANT_WIDTH
            ))),
            _ => {
                Err(Error::message(format!("a number cannot have the type `{}`", ty.display(ctx))))
            }
        }
    }

    pub(crate) fn size(self) -> usize {
        let width = match self {
            Self::Int(width) => width,
            Self::Float(format) => format.width(),
        };
        width.div_ceil(8) as usize
    }

    pub(super) fn int(self, bytes: &[u8]) -> Option<Int> {
        if let Self::Int(width) = self { Some(Int::from_le_bytes(width, bytes)) } else { None }
    }

    pub(super) fn float(self, bytes: &[u8]) -> Option<Float> {
        if let Self::Float(format) = self {
            Some(Float::from_le_bytes(format, bytes))
        } else {
            None
        }
    }
}

/// Every element of a vector, tensor or memref of numbers, in row-major order.
///
/// Its numbers are read by position. A complex element is two of them, the real part first.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct DenseElements {
    ty: Type,
    scalar: Scalar,
    is_complex: bool,
    is_splat: bool,
    count: u64,
    pub(crate) bytes: Bytes,
}

impl DenseElements {
    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The number of elements.
    pub fn element_count(&self) -> u64 {
        self.count
    }

    /// Whether all elements are the same, in which case only one is kept.
    pub fn is_splat(&self) -> bool {
        self.is_splat
    }

    /// The elements that are kept. Each number takes as few whole bytes as hold it, least
    /// significant first.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.all()
    }

    fn raw(&self, position: u64) -> Option<&[u8]> {
        let (parts, size) = (1 + u64::from(self.is_complex), self.scalar.size());
        let kept = if self.is_splat { position % parts } else { position };
        (position / parts < self.count.max(self.is_splat.into()))
            .then(|| &self.bytes()[kept as usize * size..][..size])
    }

    /// The number at `position`, if there is one and it is an integer.
    pub fn int(&self, position: u64) -> Option<Int> {
        self.scalar.int(self.raw(position)?)
    }

    /// The number at `position`, if there is one and it is a float.
    pub fn float(&self, position: u64) -> Option<Float> {
        self.scalar.float(self.raw(position)?)
    }

    /// Every number, if they are integers.
    pub fn ints(&self) -> impl Iterator<Item = Int> {
        (0..self.count.saturating_mul(1 + u64::from(self.is_complex))).map_while(|at| self.int(at))
    }

    /// Every number, if they are floats.
    pub fn floats(&self) -> impl Iterator<Item = Float> {
        (0..self.count.saturating_mul(1 + u64::from(self.is_complex)))
            .map_while(|at| self.float(at))
    }

    /// The element at `index` as an attribute. A complex one is an array of its two parts.
    pub fn element(&self, ctx: &Context, index: u64) -> Option<Attribute> {
        let element = self.ty.element_type(ctx)?;
        let number = |ty, position| match self.scalar {
            Scalar::Int(_) => Some(Attribute::from_int(ctx, ty, self.int(position)?)),
            Scalar::Float(_) => Some(Attribute::from_float(ctx, self.float(position)?)),
        };
        let Some(part) = element.as_complex(ctx) else { return number(element, index) };
        let real = index.checked_mul(2)?;
        Some(Attribute::array(ctx, &[number(part, real)?, number(part, real + 1)?]))
    }
}

impl Attribute {
    /// The element type and the number of elements of a type that elements can have.
    pub(crate) fn elements_of(ctx: &Context, ty: Type) -> Result<(Type, u64)> {
        ty.element_type(ctx).zip(ty.element_count(ctx)).ok_or_else(|| {
            Error::message(format!(
                "elements need a vector, tensor or memref type of a static shape, not `{}`",
                ty.display(ctx)
            ))
        })
    }

    /// Dense elements from bytes laid out as in [`DenseElements::bytes`]: all elements, or one.
    ///
    /// # Errors
    /// Unless `ty` is a static shape of numbers, and `bytes` has one of the two lengths.
    pub fn dense_from_bytes(ctx: &Context, ty: Type, bytes: Vec<u8>) -> Result<Self> {
        Self::dense_of(ctx, ty, bytes.into())
    }

    pub(crate) fn dense_of(ctx: &Context, ty: Type, mut bytes: Bytes) -> Result<Self> {
        let (element, count) = Self::elements_of(ctx, ty)?;
        let part = element.as_complex(ctx);
        let scalar = Scalar::of(ctx, part.unwrap_or(element))?;
        let size = scalar.size() << u8::from(part.is_some());
        let is_splat = match bytes.len() {
            0 if count == 0 => false,
            length if length == size => true,
            length if length as u64 == count.saturating_mul(size as u64) => bytes.repeat(size),
            length => {
                return Err(Error::message(format!(
                    "{length} bytes are neither one element of `{}` nor all of them",
                    ty.display(ctx)
                )));
            }
        };
        if is_splat && bytes.len() > size {
            bytes = bytes.all()[..size].to_vec().into();
        }
        let is_complex = part.is_some();
        let elements = DenseElements { ty, scalar, is_complex, is_splat, count, bytes };
        Ok(Self::intern(ctx, AttrKind::Dense(elements)))
    }

    /// Dense elements from integer or float attributes: all elements, or one for all. A complex
    /// element is an array of its two parts.
    ///
    /// # Errors
    /// If the values do not have the element type of `ty`, or there is a wrong number of them.
    pub fn dense(ctx: &Context, ty: Type, values: &[Self]) -> Result<Self> {
        let (element, _) = Self::elements_of(ctx, ty)?;
        let part = element.as_complex(ctx);
        let mut bytes = Vec::new();
        for value in values {
            let pair = value.as_array(ctx).filter(|parts| part.is_some() && parts.len() == 2);
            for number in pair.unwrap_or(std::slice::from_ref(value)) {
                let fits = number.ty(ctx) == Some(pair.and(part).unwrap_or(element));
                match number.kind(ctx) {
                    AttrKind::Integer(_, int) if fits => int.write_le_bytes(&mut bytes),
                    AttrKind::Float(float) if fits => float.write_le_bytes(&mut bytes),
                    _ => {
                        let (value, ty) = (value.display(ctx), ty.display(ctx));
                        return Err(Error::message(format!("`{value}` is no element of `{ty}`")));
                    }
                }
            }
        }
        Self::dense_from_bytes(ctx, ty, bytes)
    }

    /// Dense integer elements, truncated or sign-extended to the element type of `ty`.
    ///
    /// # Errors
    /// Unless `ty` is a static shape of integers, with one value for each element or one for all.
    pub fn dense_integers(ctx: &Context, ty: Type, values: &[i64]) -> Result<Self> {
        let Scalar::Int(width) = Scalar::of(ctx, Self::elements_of(ctx, ty)?.0)? else {
            return Err(Error::message(format!("`{}` does not hold integers", ty.display(ctx))));
        };
        let mut bytes = Vec::new();
        values.iter().for_each(|&value| Int::new(width, value).write_le_bytes(&mut bytes));
        Self::dense_from_bytes(ctx, ty, bytes)
    }

    /// Dense float elements, each rounded to the nearest value of the element type of `ty`.
    ///
    /// # Errors
    /// Unless `ty` is a static shape of floats, with one value for each element or one for all.
    pub fn dense_floats(ctx: &Context, ty: Type, values: &[f64]) -> Result<Self> {
        let Some(format) = Self::elements_of(ctx, ty)?.0.float_format() else {
            return Err(Error::message(format!("`{}` does not hold floats", ty.display(ctx))));
        };
        let mut bytes = Vec::new();
        values.iter().for_each(|&value| Float::new(format, value).write_le_bytes(&mut bytes));
        Self::dense_from_bytes(ctx, ty, bytes)
    }

    /// Dense string elements: all of them, or one for all.
    ///
    /// # Errors
    /// Unless `ty` has a static shape that the strings fill.
    pub fn dense_strings(ctx: &Context, ty: Type, strings: &[Name]) -> Result<Self> {
        let (_, count) = Self::elements_of(ctx, ty)?;
        if strings.len() != 1 && strings.len() as u64 != count {
            let (given, ty) = (strings.len(), ty.display(ctx));
            return Err(Error::message(format!("{given} strings do not fill `{ty}`")));
        }
        let is_splat = strings.len() > 1 && strings.iter().all(|&string| string == strings[0]);
        let kept = if is_splat { &strings[..1] } else { strings };
        Ok(Self::intern(ctx, AttrKind::DenseStrings(ty, kept.into())))
    }

    /// Elements that are zero except for the dense `values` at the dense `indices`.
    ///
    /// # Errors
    /// Unless there is one position inside `ty` for each value.
    pub fn sparse(ctx: &Context, ty: Type, indices: Self, values: Self) -> Result<Self> {
        Self::elements_of(ctx, ty)?;
        let shape = ty.shape(ctx).unwrap_or_default();
        let shape_of = |attribute: Self| attribute.ty(ctx)?.shape(ctx);
        let is_dense = matches!(values.kind(ctx), AttrKind::Dense(_) | AttrKind::DenseStrings(..));
        let (true, Some(&[count])) = (is_dense, shape_of(values)) else {
            return Err(Error::message("sparse values must be a flat list"));
        };
        let rank = shape.len() as i64;
        let fits =
            shape_of(indices).is_some_and(|of| of == [count, rank] || rank == 1 && of == [count]);
        let Some(positions) = indices.as_dense(ctx).filter(|_| fits) else {
            return Err(Error::message(format!(
                "the indices must be {count} lists of {rank}: one list for each value"
            )));
        };
        let checked = if positions.is_splat { shape.len() } else { usize::MAX };
        for (index, &size) in positions.ints().zip(shape.iter().cycle()).take(checked) {
            if index.to_u64().is_none_or(|index| index >= size as u64) {
                let (index, ty) = (index.to_big(true), ty.display(ctx));
                return Err(Error::message(format!("the index {index} is outside `{ty}`")));
            }
        }
        Ok(Self::intern(ctx, AttrKind::Sparse { ty, indices, values }))
    }

    /// The one value of dense elements that are all the same.
    pub fn splat_value(self, ctx: &Context) -> Option<Self> {
        self.as_dense(ctx).filter(|elements| elements.is_splat)?.element(ctx, 0)
    }
}
