//! Attributes: the builtin ones, and those that dialects declare.

mod array;
mod build;
pub(crate) mod bytes;
mod dense;
mod dialect;
mod query;
mod resource;

pub use array::{ArrayElement, DenseArray};
pub use dense::DenseElements;
pub(crate) use dense::Scalar;
pub use dialect::{AttrDef, DialectAttr};
pub use resource::{Blob, Resource};
pub(crate) use resource::{ResourceValue, Resources};

use crate::values::dialect_value::DialectValue;
use crate::values::element::measure;
use crate::values::uniquer::{Extent, table_id};
use crate::{AffineMap, Context, Element, Float, Int, IntegerSet, Location, Name, Type};

table_id! {
    /// A uniqued constant: equal attributes have equal ids within one [`Context`].
    Attribute
}

/// What an [`Attribute`] is.
#[derive(Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AttrKind {
    /// `unit`
    Unit,
    /// `42 : i32`, and also `true` and `false`.
    Integer(Type, Int),
    /// `1.5 : f32`
    Float(Float),
    /// `"text"`, with its type, which is usually `none`.
    String(Name, Type),
    /// `i32`
    Type(Type),
    /// `[1, "two"]`
    Array(Box<[Attribute]>),
    /// `{a = 1, b}`, sorted by name.
    Dictionary(Box<[(Name, Attribute)]>),
    /// `@root::@nested`
    Symbol(Name, Box<[Name]>),
    /// `affine_map<(d0) -> (d0 + 1)>`
    AffineMap(AffineMap),
    /// `affine_set<(d0) : (d0 >= 0)>`
    IntegerSet(IntegerSet),
    /// `array<i32: 1, 2>`
    DenseArray(DenseArray),
    /// `dense<[1, 2]> : tensor<2xi32>`
    Dense(DenseElements),
    /// `dense<["a", "b"]> : tensor<2x!foo.string>`. One string stands for all elements.
    DenseStrings(Type, Box<[Name]>),
    /// `dense_resource<weights> : tensor<2xf32>`
    DenseResource(Type, Resource),
    /// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`
    Sparse {
        /// The shaped type.
        ty: Type,
        /// Dense `i64` elements: the position of each value.
        indices: Attribute,
        /// Dense elements: the values that are not zero.
        values: Attribute,
    },
    /// `strided<[4, 1], offset: ?>`
    Strided {
        /// The position of the first element, or [`DYNAMIC`](crate::DYNAMIC).
        offset: i64,
        /// The step along each dimension, or [`DYNAMIC`](crate::DYNAMIC).
        strides: Box<[i64]>,
    },
    /// `distinct[0]<42>`: a number that no other attribute has, and what it refers to.
    Distinct(u64, Attribute),
    /// `loc("file":1:2)`
    Location(Location),
    /// An attribute of an unregistered dialect, kept as text.
    Opaque {
        /// The name of the dialect.
        dialect: Name,
        /// Everything after that name.
        data: Name,
        /// Its type, which is usually `none`.
        ty: Type,
    },
    /// An attribute that a dialect declares. [`Attribute::get`] gives its value.
    Dialect(DialectValue<AttrDef>),
}

impl AttrKind {
    #[inline]
    fn ty(&self) -> Option<Type> {
        match self {
            Self::Integer(ty, _)
            | Self::String(_, ty)
            | Self::DenseStrings(ty, _)
            | Self::DenseResource(ty, _)
            | Self::Sparse { ty, .. }
            | Self::Opaque { ty, .. } => Some(*ty),
            Self::Float(value) => Some(Type::float(value.format())),
            Self::Dense(elements) => Some(elements.ty()),
            Self::Dialect(value) => value.item.self_type(),
            _ => None,
        }
    }

    pub(crate) fn for_each_part(&self, visit: &mut dyn FnMut(Element)) {
        match self {
            Self::Type(ty) => visit((*ty).into()),
            Self::Array(items) => items.iter().for_each(|&item| visit(item.into())),
            Self::Dictionary(entries) => entries.iter().for_each(|entry| visit(entry.1.into())),
            Self::DenseArray(array) => visit(array.element_type().into()),
            Self::Sparse { indices, values, .. } => {
                visit((*indices).into());
                visit((*values).into());
            }
            Self::Distinct(_, referenced) => visit((*referenced).into()),
            Self::Location(location) => visit((*location).into()),
            Self::Dialect(value) => return value.item.for_each_part(visit),
            _ => {}
        }
        if let Some(ty) = self.ty().filter(|&ty| ty != Type::NONE) {
            visit(ty.into());
        }
    }

    fn measure(&self, ctx: &Context) -> Extent {
        use AttrKind::{AffineMap, DenseResource, Distinct, IntegerSet, Location};
        if matches!(
            self,
            AffineMap(_) | IntegerSet(_) | Location(_) | Distinct(..) | DenseResource(..)
        ) {
            ctx.uniquer.note_aliasable();
        }
        let length = |name: &Name| name.as_bytes(ctx).len() + 2;
        let bytes = match self {
            Self::Integer(_, value) => value.width() as usize / 8,
            Self::String(text, _) => length(text),
            Self::Dictionary(entries) => entries.iter().map(|(name, _)| length(name)).sum(),
            Self::Symbol(root, nested) => length(root) + nested.iter().map(length).sum::<usize>(),
            AffineMap(map) => ctx.uniquer.maps.extent(map.index()).size as usize,
            IntegerSet(set) => ctx.uniquer.sets.extent(set.index()).size as usize,
            Self::DenseArray(array) => array.byte_count(),
            Self::Dense(elements) => 2 * elements.bytes.len(),
            Self::DenseStrings(_, strings) => strings.iter().map(length).sum(),
            DenseResource(_, resource) => length(&resource.key(ctx)),
            Self::Strided { strides, .. } => 4 * strides.len(),
            Self::Opaque { dialect, data, .. } => length(dialect) + length(data),
            _ => 0,
        };
        let mut extent = measure(ctx, bytes, |visit| self.for_each_part(visit));
        // The depth is that of the text: a type is written as itself, and elements in a list for each dimension.
        let listed = match self {
            Self::Type(_) => return Extent { depth: extent.depth - 1, ..extent },
            Self::Dense(elements) if !elements.is_splat() && elements.element_count() != 0 => {
                elements.ty()
            }
            Self::DenseStrings(ty, strings) if strings.len() > 1 => *ty,
            _ => return extent,
        };
        extent.depth =
            extent.depth.max(listed.rank(ctx).unwrap_or(0).try_into().unwrap_or(u32::MAX));
        ctx.uniquer.noted(extent)
    }
}

/// The attributes that every context starts with, in the order of their ids.
pub(crate) fn constants() -> [AttrKind; 5] {
    let [no, yes] = [false, true].map(|value| AttrKind::Integer(Type::I1, Int::from_bool(value)));
    [AttrKind::Unit, no, yes, AttrKind::Dictionary([].into()), AttrKind::Array([].into())]
}

impl Attribute {
    /// `unit`
    pub const UNIT: Self = Self::from_index(0);
    /// `false`
    pub const FALSE: Self = Self::from_index(1);
    /// `true`
    pub const TRUE: Self = Self::from_index(2);
    /// `{}`
    pub const EMPTY_DICTIONARY: Self = Self::from_index(3);
    /// `[]`
    pub const EMPTY_ARRAY: Self = Self::from_index(4);

    pub(crate) fn intern(ctx: &Context, kind: AttrKind) -> Self {
        Self::from_index(ctx.uniquer.attributes.intern(kind, |kind| kind.measure(ctx)))
    }

    /// Finds an attribute by a key that borrows its lists, so that a known one allocates nothing.
    #[inline]
    fn intern_by(
        ctx: &Context,
        key: impl std::hash::Hash,
        matches: impl Fn(&AttrKind) -> bool,
        build: impl FnOnce() -> AttrKind,
    ) -> Self {
        Self::from_index(ctx.uniquer.attributes.intern_by(key, matches, || {
            let kind = build();
            let extent = kind.measure(ctx);
            (kind, extent)
        }))
    }

    /// What the attribute is.
    #[inline]
    pub fn kind(self, ctx: &Context) -> &AttrKind {
        ctx.uniquer.attributes.get(self.index())
    }

    /// The type of an attribute that has one. A plain string has the type `none`.
    #[inline]
    pub fn ty(self, ctx: &Context) -> Option<Type> {
        self.kind(ctx).ty()
    }
}
