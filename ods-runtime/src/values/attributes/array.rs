//! `array<i32: 1, 2, 3>`

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::dense::Scalar;
use super::{AttrKind, Attribute};
use crate::{Context, Error, Float, FloatFormat, Int, Result, Type};

/// A flat list of integers or floats of one type.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct DenseArray {
    element: Type,
    scalar: Scalar,
    data: Data,
}

/// The two commonest element types are kept as themselves, so that they can be lent as slices.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Data {
    I32(Box<[i32]>),
    I64(Box<[i64]>),
    /// Boxed, as every attribute takes as much memory as the largest kind.
    Bytes(Box<Encoded>),
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Encoded {
    count: usize,
    bytes: Box<[u8]>,
    lent: Lent,
}

impl Data {
    fn encoded(count: usize, bytes: Box<[u8]>) -> Self {
        Self::Bytes(Box::new(Encoded { count, bytes, lent: Lent::default() }))
    }
}

/// The elements of the other types as a Rust slice, made the first time that they are asked for.
#[derive(Debug, Default)]
struct Lent(OnceLock<Box<dyn Any + Send + Sync>>);

impl PartialEq for Lent {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Lent {}

impl Hash for Lent {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A Rust type that a dense array can lend its elements as.
///
/// Only this crate implements it.
pub trait ArrayElement: Copy + Send + Sync + 'static {
    /// The element type of such an array.
    #[doc(hidden)]
    const TYPE: Type;
    /// How that type is written.
    #[doc(hidden)]
    const NAME: &'static str;

    /// The dense array of `values`.
    #[doc(hidden)]
    fn array(ctx: &Context, values: &[Self]) -> Attribute;

    /// The elements of `array`, if they have this type.
    #[doc(hidden)]
    fn slice(array: &DenseArray) -> Option<&[Self]>;
}

macro_rules! kept_as_themselves {
    ($($rust:ident $variant:ident $build:ident),*) => {$(
        impl ArrayElement for $rust {
            const TYPE: Type = Type::$variant;
            const NAME: &'static str = stringify!($rust);

            fn array(ctx: &Context, values: &[Self]) -> Attribute {
                Attribute::$build(ctx, values)
            }

            #[inline]
            fn slice(array: &DenseArray) -> Option<&[Self]> {
                if let Data::$variant(values) = &array.data { Some(values) } else { None }
            }
        }
    )*};
}
kept_as_themselves!(i32 I32 i32_array, i64 I64 i64_array);

macro_rules! kept_as_bytes {
    ($($rust:ident: $ty:ident $name:literal, $scalar:expr, $encode:expr, $decode:expr;)*) => {$(
        impl ArrayElement for $rust {
            const TYPE: Type = Type::$ty;
            const NAME: &'static str = $name;

            fn array(ctx: &Context, values: &[Self]) -> Attribute {
                let bytes = values.iter().copied().flat_map($encode).collect();
                Attribute::from_dense_array(ctx, Self::TYPE, $scalar, Data::encoded(values.len(), bytes))
            }

            fn slice(array: &DenseArray) -> Option<&[Self]> {
                let (Data::Bytes(encoded), Type::$ty) = (&array.data, array.element) else { return None };
                let decode = || encoded.bytes.as_chunks().0.iter().copied().map($decode).collect::<Vec<Self>>();
                encoded.lent.0.get_or_init(|| Box::new(decode())).downcast_ref::<Vec<Self>>().map(Vec::as_slice)
            }
        }
    )*};
}
kept_as_bytes! {
    bool: I1 "i1", Scalar::Int(1), |value| [u8::from(value)], |[byte]: [u8; 1]| byte != 0;
    i8: I8 "i8", Scalar::Int(8), i8::to_le_bytes, i8::from_le_bytes;
    i16: I16 "i16", Scalar::Int(16), i16::to_le_bytes, i16::from_le_bytes;
    f32: F32 "f32", Scalar::Float(FloatFormat::F32), f32::to_le_bytes, f32::from_le_bytes;
    f64: F64 "f64", Scalar::Float(FloatFormat::F64), f64::to_le_bytes, f64::from_le_bytes;
}

impl DenseArray {
    /// The type of the elements.
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        match &self.data {
            Data::I32(values) => values.len(),
            Data::I64(values) => values.len(),
            Data::Bytes(encoded) => encoded.count,
        }
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(super) fn byte_count(&self) -> usize {
        self.len() * self.scalar.size().max(1)
    }

    fn raw(&self, index: usize) -> Option<&[u8]> {
        let (Data::Bytes(encoded), size) = (&self.data, self.scalar.size()) else {
            return None;
        };
        (index < encoded.count).then(|| &encoded.bytes[index * size..][..size])
    }

    /// The element at `index`, if there is one and it is an integer.
    pub fn int(&self, index: usize) -> Option<Int> {
        match &self.data {
            Data::I32(values) => Some(Int::new(32, (*values.get(index)?).into())),
            Data::I64(values) => Some(Int::new(64, *values.get(index)?)),
            Data::Bytes(..) => self.scalar.int(self.raw(index)?),
        }
    }

    /// The element at `index`, if there is one and it is a float.
    pub fn float(&self, index: usize) -> Option<Float> {
        self.scalar.float(self.raw(index)?)
    }

    /// How an array keeps its elements, if it can hold `element`.
    pub(crate) fn scalar_for(ctx: &Context, element: Type) -> Result<Scalar> {
        match element.bit_width(ctx) {
            Some(width) if width == 1 || width % 8 == 0 => Scalar::of(ctx, element),
            _ => Err(Error::message(format!(
                "a dense array holds `i1`, or integers or floats of whole bytes, not `{}`",
                element.display(ctx)
            ))),
        }
    }
}

fn decoded<T, const N: usize>(bytes: &[u8], decode: impl Fn([u8; N]) -> T) -> SmallVec<[T; 8]> {
    bytes.as_chunks().0.iter().copied().map(decode).collect()
}

impl Attribute {
    fn from_dense_array(ctx: &Context, element: Type, scalar: Scalar, data: Data) -> Self {
        Self::intern(ctx, AttrKind::DenseArray(DenseArray { element, scalar, data }))
    }

    /// The only way to an array that is not kept as bytes, as it is found by a key of its own.
    #[inline]
    fn from_integers<T: ArrayElement + Eq + Hash>(
        ctx: &Context,
        values: &[T],
        keep: fn(Box<[T]>) -> Data,
    ) -> Self {
        let matches = |kind: &_| {
            matches!(kind, AttrKind::DenseArray(array)
                if T::slice(array).is_some_and(|known| known.iter().eq(values)))
        };
        Self::intern_by(ctx, values, matches, || {
            let (scalar, data) = (Scalar::Int(8 * size_of::<T>() as u32), keep(values.into()));
            AttrKind::DenseArray(DenseArray { element: T::TYPE, scalar, data })
        })
    }

    /// `array<i32: values>`
    pub fn i32_array(ctx: &Context, values: &[i32]) -> Self {
        Self::from_integers(ctx, values, Data::I32)
    }

    /// `array<i64: values>`
    pub fn i64_array(ctx: &Context, values: &[i64]) -> Self {
        Self::from_integers(ctx, values, Data::I64)
    }

    /// `array<i1: values>`
    pub fn bool_array(ctx: &Context, values: &[bool]) -> Self {
        bool::array(ctx, values)
    }

    /// A dense array of `count` elements, each given as little-endian bytes.
    ///
    /// # Errors
    /// If a dense array cannot hold `element`, or `bytes` has the wrong length.
    pub fn dense_array(ctx: &Context, element: Type, count: usize, bytes: &[u8]) -> Result<Self> {
        let scalar = DenseArray::scalar_for(ctx, element)?;
        if count.checked_mul(scalar.size()) != Some(bytes.len()) {
            return Err(Error::message(format!(
                "{} bytes do not make {count} elements",
                bytes.len()
            )));
        }
        Ok(match element {
            Type::I32 => Self::i32_array(ctx, &decoded(bytes, i32::from_le_bytes)),
            Type::I64 => Self::i64_array(ctx, &decoded(bytes, i64::from_le_bytes)),
            _ => Self::from_dense_array(ctx, element, scalar, Data::encoded(count, bytes.into())),
        })
    }

    /// The elements of an `array<i32>`.
    #[inline]
    pub fn as_i32_array(self, ctx: &Context) -> Option<&[i32]> {
        i32::slice(self.as_dense_array(ctx)?)
    }

    /// The elements of an `array<i64>`.
    #[inline]
    pub fn as_i64_array(self, ctx: &Context) -> Option<&[i64]> {
        i64::slice(self.as_dense_array(ctx)?)
    }
}
