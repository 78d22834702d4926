//! Reading builtin attributes.

use super::{AttrKind, Attribute, DenseArray, DenseElements};
use crate::{AffineMap, Context, Float, Int, IntegerSet, Location, Name, Type};

macro_rules! views {
    ($($(#[$doc:meta])* $name:ident -> $view:ty { $pattern:pat => $value:expr })*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(self, ctx: &Context) -> Option<$view> {
            if let $pattern = self.kind(ctx) { Some($value) } else { None }
        }
    )*};
}

impl Attribute {
    views! {
        /// The bits of an integer.
        as_int -> &Int { AttrKind::Integer(_, value) => value }
        /// The exact value of a float.
        as_float -> Float { AttrKind::Float(value) => *value }
        /// The text of a string.
        as_name -> Name { AttrKind::String(text, _) => *text }
        /// The type that a type attribute holds.
        as_type -> Type { AttrKind::Type(ty) => *ty }
        /// The items of an array.
        as_array -> &[Self] { AttrKind::Array(items) => items }
        /// The entries of a dictionary, sorted by name.
        as_dictionary -> &[(Name, Self)] { AttrKind::Dictionary(entries) => entries }
        /// The first name of a symbol reference, and the names nested in it.
        as_symbol -> (Name, &[Name]) { AttrKind::Symbol(root, nested) => (*root, nested) }
        /// The map of an affine map attribute.
        as_affine_map -> AffineMap { AttrKind::AffineMap(map) => *map }
        /// The set of an integer set attribute.
        as_integer_set -> IntegerSet { AttrKind::IntegerSet(set) => *set }
        /// The contents of a dense array.
        as_dense_array -> &DenseArray { AttrKind::DenseArray(array) => array }
        /// The contents of dense integer, float or complex elements.
        as_dense -> &DenseElements { AttrKind::Dense(elements) => elements }
        /// The strides and the offset of a strided layout.
        as_strided -> (&[i64], i64) { AttrKind::Strided { strides, offset } => (strides, *offset) }
        /// The location that a location attribute holds.
        as_location -> Location { AttrKind::Location(location) => *location }
    }

    /// The value of an integer, if it fits. The bits of an unsigned type are zero-extended, and
    /// all others sign-extended, so `true` is -1.
    #[inline]
    pub fn as_i64(self, ctx: &Context) -> Option<i64> {
        let AttrKind::Integer(ty, value) = self.kind(ctx) else { return None };
        if ty.is_unsigned_integer(ctx) { value.to_u64()?.try_into().ok() } else { value.to_i64() }
    }

    /// The value of `true` or `false`.
    #[inline]
    pub fn as_bool(self, _ctx: &Context) -> Option<bool> {
        (self == Self::TRUE || self == Self::FALSE).then_some(self == Self::TRUE)
    }

    /// The nearest `f64` to a float.
    pub fn as_f64(self, ctx: &Context) -> Option<f64> {
        self.as_float(ctx).map(Float::to_f64)
    }

    /// The text of a string, with U+FFFD in place of bytes that are not UTF-8.
    pub fn as_str(self, ctx: &Context) -> Option<&str> {
        Some(self.as_name(ctx)?.as_str(ctx))
    }

    /// The name in a symbol reference that is not nested.
    pub fn as_flat_symbol(self, ctx: &Context) -> Option<Name> {
        self.as_symbol(ctx).and_then(|(root, nested)| nested.is_empty().then_some(root))
    }

    /// The value that a dictionary has under `name`.
    pub fn entry(self, ctx: &Context, name: &str) -> Option<Self> {
        let entries = self.as_dictionary(ctx)?;
        let at = entries.binary_search_by_key(&name.as_bytes(), |(key, _)| key.as_bytes(ctx));
        Some(entries[at.ok()?].1)
    }

    /// Whether this gives the elements of a shaped type: dense, sparse or in a resource.
    pub fn is_elements(self, ctx: &Context) -> bool {
        use AttrKind::{Dense, DenseResource, DenseStrings, Sparse};
        matches!(self.kind(ctx), Dense(_) | DenseStrings(..) | DenseResource(..) | Sparse { .. })
    }

    /// Whether this is an attribute that is only carried as text. A check that would need to know it should pass.
    pub fn is_unregistered(self, ctx: &Context) -> bool {
        matches!(self.kind(ctx), AttrKind::Opaque { .. })
    }

    /// Whether this can be the layout of a memref.
    pub fn is_memref_layout(self, ctx: &Context) -> bool {
        match self.kind(ctx) {
            AttrKind::AffineMap(_) | AttrKind::Strided { .. } => true,
            AttrKind::Dialect(value) => value.definition.memref_layout,
            _ => false,
        }
    }
}
