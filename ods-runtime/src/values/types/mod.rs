//! Types: the builtin ones, and those that dialects declare.

mod dialect;
mod recursive;
mod shaped;
mod strides;

pub use dialect::{DialectType, TypeDef};
pub use recursive::RecursiveBody;
pub use shaped::{DYNAMIC, ShapedType};
pub use strides::Strides;

use crate::support::limits;
use crate::values::dialect_value::DialectValue;
use crate::values::element::measure;
use crate::values::uniquer::{Extent, table_id};
use crate::{Attribute, Context, Element, Error, FloatFormat, Name, Result};

table_id! {
    /// A uniqued type: equal types have equal ids within one [`Context`].
    Type
}

/// How an integer type reads its highest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: each op decides.
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
}

/// What a [`Type`] is.
#[derive(Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypeKind {
    /// `none`
    None,
    /// `index`
    Index,
    /// `i32`, `si8`, `ui64`: a width in bits and a signedness.
    Integer(u32, Signedness),
    /// `f32` and its like.
    Float(FloatFormat),
    /// `complex<f32>`
    Complex(Type),
    /// `tuple<i32, f32>`
    Tuple(Box<[Type]>),
    /// `(i32, i32) -> i1`
    Function {
        /// The types of the arguments.
        inputs: Box<[Type]>,
        /// The types of the results.
        results: Box<[Type]>,
    },
    /// `vector<4x[8]xf32>`
    Vector {
        /// The size of each dimension.
        shape: Box<[i64]>,
        /// For each dimension, whether its size is a multiple of the one given.
        scalable: Box<[bool]>,
        /// The type of the elements.
        element: Type,
    },
    /// `tensor<4x?xf32>`
    Tensor {
        /// The size of each dimension, or [`DYNAMIC`].
        shape: Box<[i64]>,
        /// The type of the elements.
        element: Type,
        /// Anything that says how the elements are stored.
        encoding: Option<Attribute>,
    },
    /// `tensor<*xf32>`
    UnrankedTensor(Type),
    /// `memref<4x?xf32, strided<[?, 1]>, 1>`
    MemRef {
        /// The size of each dimension, or [`DYNAMIC`].
        shape: Box<[i64]>,
        /// The type of the elements.
        element: Type,
        /// An affine map or strides; `None` for the identity.
        layout: Option<Attribute>,
        /// The memory space; `None` for the default one.
        space: Option<Attribute>,
    },
    /// `memref<*xf32>`
    UnrankedMemRef {
        /// The type of the elements.
        element: Type,
        /// The memory space; `None` for the default one.
        space: Option<Attribute>,
    },
    /// A type of an unregistered dialect, kept as text.
    Opaque {
        /// The name of the dialect.
        dialect: Name,
        /// Everything after that name.
        data: Name,
    },
    /// A type that a dialect declares. [`Type::get`] gives its value.
    Dialect(DialectValue<TypeDef>),
}

/// A tuple with more members than this prints through an alias.
pub(crate) const LONG_TUPLE: usize = 16;

impl TypeKind {
    pub(crate) fn for_each_part(&self, visit: &mut dyn FnMut(Element)) {
        let (types, more, attributes): (&[Type], &[Type], _) = match self {
            Self::Tuple(members) => (members, &[], [None; 2]),
            Self::Function { inputs, results } => (inputs, results, [None; 2]),
            Self::Complex(element)
            | Self::UnrankedTensor(element)
            | Self::Vector { element, .. } => (&[*element], &[], [None; 2]),
            Self::Tensor { element, encoding: extra, .. }
            | Self::UnrankedMemRef { element, space: extra } => (&[*element], &[], [*extra, None]),
            Self::MemRef { element, layout, space, .. } => (&[*element], &[], [*layout, *space]),
            Self::Dialect(value) => return value.item.for_each_part(visit),
            _ => return,
        };
        types.iter().chain(more).for_each(|&ty| visit(ty.into()));
        attributes.into_iter().flatten().for_each(|attribute| visit(attribute.into()));
    }

    fn measure(&self, ctx: &Context) -> Extent {
        let bytes = match self {
            Self::Vector { shape, .. }
            | Self::Tensor { shape, .. }
            | Self::MemRef { shape, .. } => 8 + 2 * shape.len(),
            Self::Opaque { dialect, data } => {
                dialect.as_bytes(ctx).len() + data.as_bytes(ctx).len()
            }
            Self::Tuple(members) if members.len() > LONG_TUPLE => {
                ctx.uniquer.note_aliasable();
                0
            }
            _ => 0,
        };
        measure(ctx, bytes, |visit| self.for_each_part(visit))
    }
}

const COMMON_WIDTHS: [u32; 5] = [1, 8, 16, 32, 64];
const FIRST_FLOAT: usize = 2 + COMMON_WIDTHS.len();

/// The types that every context starts with, in the order of their ids.
pub(crate) fn constants() -> impl Iterator<Item = TypeKind> {
    let integers = COMMON_WIDTHS.map(|width| TypeKind::Integer(width, Signedness::Signless));
    let floats = FloatFormat::ALL.iter().copied().map(TypeKind::Float);
    [TypeKind::None, TypeKind::Index].into_iter().chain(integers).chain(floats)
}

impl Type {
    /// `none`
    pub const NONE: Self = Self::from_index(0);
    /// `index`
    pub const INDEX: Self = Self::from_index(1);
    /// `i1`
    pub const I1: Self = Self::from_index(2);
    /// `i8`
    pub const I8: Self = Self::from_index(3);
    /// `i16`
    pub const I16: Self = Self::from_index(4);
    /// `i32`
    pub const I32: Self = Self::from_index(5);
    /// `i64`
    pub const I64: Self = Self::from_index(6);
    /// `f16`
    pub const F16: Self = Self::float(FloatFormat::F16);
    /// `bf16`
    pub const BF16: Self = Self::float(FloatFormat::BF16);
    /// `f32`
    pub const F32: Self = Self::float(FloatFormat::F32);
    /// `f64`
    pub const F64: Self = Self::float(FloatFormat::F64);
    /// `f80`
    pub const F80: Self = Self::float(FloatFormat::F80);
    /// `f128`
    pub const F128: Self = Self::float(FloatFormat::F128);

    fn intern(ctx: &Context, kind: TypeKind) -> Self {
        Self::from_index(ctx.uniquer.types.intern(kind, |kind| kind.measure(ctx)))
    }

    /// Finds a type by a key that borrows its lists, so that a known type allocates nothing.
    #[inline]
    fn intern_by(
        ctx: &Context,
        key: impl std::hash::Hash,
        matches: impl Fn(&TypeKind) -> bool,
        build: impl FnOnce() -> TypeKind,
    ) -> Self {
        Self::from_index(ctx.uniquer.types.intern_by(key, matches, || {
            let kind = build();
            let extent = kind.measure(ctx);
            (kind, extent)
        }))
    }

    /// The float type of a format.
    pub const fn float(format: FloatFormat) -> Self {
        Self::from_index(FIRST_FLOAT + format as usize)
    }

    /// The signless integer type of `width` bits.
    ///
    /// # Panics
    /// If `width` exceeds [`limits::INTEGER_WIDTH`].
    #[inline]
    #[track_caller]
    pub fn integer(ctx: &Context, width: u32) -> Self {
        match width {
            1 => Self::I1,
            8 => Self::I8,
            16 => Self::I16,
            32 => Self::I32,
            64 => Self::I64,
            _ => Self::integer_with(ctx, width, Signedness::Signless),
        }
    }

    /// The integer type of a width and a signedness.
    ///
    /// # Panics
    /// If `width` exceeds [`limits::INTEGER_WIDTH`].
    #[track_caller]
    pub fn integer_with(ctx: &Context, width: u32, signedness: Signedness) -> Self {
        assert!(width <= limits::INTEGER_WIDTH, "an integer type cannot have {width} bits");
        Self::intern(ctx, TypeKind::Integer(width, signedness))
    }

    /// `complex<element>`
    ///
    /// # Errors
    /// Unless `element` is an integer, a float or unregistered.
    pub fn complex(ctx: &Context, element: Self) -> Result<Self> {
        if element.bit_width(ctx).is_none() && !element.is_unregistered(ctx) {
            let element = element.display(ctx);
            return Err(Error::message(format!(
                "the parts of a complex number must be integers or floats, not `{element}`"
            )));
        }
        Ok(Self::intern(ctx, TypeKind::Complex(element)))
    }

    /// `tuple<members>`
    pub fn tuple(ctx: &Context, members: &[Self]) -> Self {
        Self::intern(ctx, TypeKind::Tuple(members.into()))
    }

    /// `(inputs) -> results`
    pub fn function(ctx: &Context, inputs: &[Self], results: &[Self]) -> Self {
        Self::intern_by(
            ctx,
            (inputs, results),
            |kind| matches!(kind, TypeKind::Function { inputs: i, results: r } if **i == *inputs && **r == *results),
            || TypeKind::Function { inputs: inputs.into(), results: results.into() },
        )
    }

    /// `!dialect<data>`, for a dialect that is not registered.
    ///
    /// # Errors
    /// If the name is not an identifier, or the context refuses unregistered dialects.
    pub fn opaque(ctx: &Context, dialect: Name, data: Name) -> Result<Self> {
        crate::values::dialect_value::check_opaque(ctx, dialect, "type")?;
        Ok(Self::intern(ctx, TypeKind::Opaque { dialect, data }))
    }

    /// What the type is.
    #[inline]
    pub fn kind(self, ctx: &Context) -> &TypeKind {
        ctx.uniquer.types.get(self.index())
    }

    /// Whether this is a type that is only carried as text. A check that would need to know it should pass.
    pub fn is_unregistered(self, ctx: &Context) -> bool {
        matches!(self.kind(ctx), TypeKind::Opaque { .. })
    }

    /// The width and signedness of an integer type.
    #[inline]
    pub fn as_integer(self, ctx: &Context) -> Option<(u32, Signedness)> {
        match self.index() {
            0 | 1 => None,
            index @ 2..FIRST_FLOAT => Some((COMMON_WIDTHS[index - 2], Signedness::Signless)),
            _ => match *self.kind(ctx) {
                TypeKind::Integer(width, signedness) => Some((width, signedness)),
                _ => None,
            },
        }
    }

    /// The width of an integer type. `index` has none.
    #[inline]
    pub fn integer_width(self, ctx: &Context) -> Option<u32> {
        Some(self.as_integer(ctx)?.0)
    }

    /// The format of a float type.
    #[inline]
    pub fn as_float(self, _ctx: &Context) -> Option<FloatFormat> {
        self.float_format()
    }

    #[inline]
    pub(crate) fn float_format(self) -> Option<FloatFormat> {
        FloatFormat::ALL.get(self.index().wrapping_sub(FIRST_FLOAT)).copied()
    }

    /// The width of an integer or float type.
    #[inline]
    pub fn bit_width(self, ctx: &Context) -> Option<u32> {
        self.float_format().map(FloatFormat::width).or_else(|| self.integer_width(ctx))
    }

    /// The width of the constants of an integer type or of `index`, whose constants have 64 bits.
    #[inline]
    pub fn constant_width(self, ctx: &Context) -> Option<u32> {
        if self == Self::INDEX { Some(64) } else { self.integer_width(ctx) }
    }

    /// Whether this is an integer type of any signedness.
    #[inline]
    pub fn is_integer(self, ctx: &Context) -> bool {
        self.as_integer(ctx).is_some()
    }

    /// Whether this is a type like `i32`.
    #[inline]
    pub fn is_signless_integer(self, ctx: &Context) -> bool {
        matches!(self.as_integer(ctx), Some((_, Signedness::Signless)))
    }

    /// Whether this is a type like `si32`.
    pub fn is_signed_integer(self, ctx: &Context) -> bool {
        matches!(self.as_integer(ctx), Some((_, Signedness::Signed)))
    }

    /// Whether this is a type like `ui32`.
    pub fn is_unsigned_integer(self, ctx: &Context) -> bool {
        matches!(self.as_integer(ctx), Some((_, Signedness::Unsigned)))
    }

    /// Whether this is a float type.
    #[inline]
    pub fn is_float(self, _ctx: &Context) -> bool {
        self.float_format().is_some()
    }

    /// Whether this is an integer type, a float type or `index`.
    #[inline]
    pub fn is_scalar(self, ctx: &Context) -> bool {
        self == Self::INDEX || self.bit_width(ctx).is_some()
    }

    /// The type of the parts of a complex type.
    pub fn as_complex(self, ctx: &Context) -> Option<Self> {
        if let TypeKind::Complex(element) = self.kind(ctx) { Some(*element) } else { None }
    }

    /// The members of a tuple type.
    pub fn as_tuple(self, ctx: &Context) -> Option<&[Self]> {
        if let TypeKind::Tuple(members) = self.kind(ctx) { Some(members) } else { None }
    }

    /// The inputs and results of a function type.
    #[inline]
    pub fn as_function(self, ctx: &Context) -> Option<(&[Self], &[Self])> {
        match self.kind(ctx) {
            TypeKind::Function { inputs, results } => Some((inputs, results)),
            _ => None,
        }
    }
}

pub(crate) fn quoted_types(ctx: &Context, types: impl IntoIterator<Item = Type>) -> String {
    let types: Vec<String> = types.into_iter().map(|ty| ty.display(ctx).to_string()).collect();
    format!(
        "'{}'",
        if let [only] = &types[..] { only.clone() } else { format!("({})", types.join(", ")) }
    )
}
