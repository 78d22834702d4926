//! Constructors of the simpler builtin attributes.

use super::{AttrKind, Attribute};
use crate::{AffineMap, Context, Float, Int, IntegerSet, Name, Result, Type};

impl Attribute {
    /// `true` or `false`.
    pub const fn bool(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    /// `value : ty`, truncated or sign-extended to the width of the type.
    ///
    /// # Panics
    /// Unless `ty` is an integer type or `index`.
    #[track_caller]
    pub fn integer(ctx: &Context, ty: Type, value: i64) -> Self {
        let width = ty.constant_width(ctx).expect("an integer needs an integer type or `index`");
        Self::intern(ctx, AttrKind::Integer(ty, Int::new(width, value)))
    }

    /// `value : ty`
    ///
    /// # Panics
    /// Unless `ty` is an integer type or `index`, and as wide as `value`.
    #[track_caller]
    pub fn from_int(ctx: &Context, ty: Type, value: Int) -> Self {
        assert_eq!(
            ty.constant_width(ctx),
            Some(value.width()),
            "the type does not fit the integer"
        );
        Self::intern(ctx, AttrKind::Integer(ty, value))
    }

    /// `value : ty`, rounded to the nearest value of the type.
    ///
    /// # Panics
    /// Unless `ty` is a float type.
    #[track_caller]
    pub fn float(ctx: &Context, ty: Type, value: f64) -> Self {
        let format = ty.float_format().expect("a float needs a float type");
        Self::from_float(ctx, Float::new(format, value))
    }

    /// The float, with the type of its format.
    pub fn from_float(ctx: &Context, value: Float) -> Self {
        Self::intern(ctx, AttrKind::Float(value))
    }

    /// `"text"`
    pub fn string(ctx: &Context, text: &str) -> Self {
        Self::from_name(ctx, Name::new(ctx, text))
    }

    /// The string attribute of an interned string.
    pub fn from_name(ctx: &Context, text: Name) -> Self {
        Self::typed_string(ctx, text, Type::NONE)
    }

    /// `"text" : ty`
    pub fn typed_string(ctx: &Context, text: Name, ty: Type) -> Self {
        Self::intern(ctx, AttrKind::String(text, ty))
    }

    /// The attribute that holds a type.
    pub fn from_type(ctx: &Context, ty: Type) -> Self {
        Self::intern(ctx, AttrKind::Type(ty))
    }

    /// `[items]`
    pub fn array(ctx: &Context, items: &[Self]) -> Self {
        Self::intern(ctx, AttrKind::Array(items.into()))
    }

    /// `{entries}`, sorted by name. Of entries with one name, the last is kept.
    pub fn dictionary(ctx: &Context, entries: &[(Name, Self)]) -> Self {
        if entries.is_empty() {
            return Self::EMPTY_DICTIONARY;
        }
        let mut entries = entries.to_vec();
        entries.sort_by_key(|(name, _)| name.as_bytes(ctx));
        entries.dedup_by(|later, kept| {
            let repeated = later.0 == kept.0;
            if repeated {
                *kept = *later;
            }
            repeated
        });
        Self::intern(ctx, AttrKind::Dictionary(entries.into()))
    }

    /// `@name`
    pub fn symbol(ctx: &Context, name: Name) -> Self {
        Self::nested_symbol(ctx, name, &[])
    }

    /// `@root::@nested`
    pub fn nested_symbol(ctx: &Context, root: Name, nested: &[Name]) -> Self {
        Self::intern(ctx, AttrKind::Symbol(root, nested.into()))
    }

    /// `loc(location)`
    pub fn location(ctx: &Context, location: crate::Location) -> Self {
        Self::intern(ctx, AttrKind::Location(location))
    }

    /// `affine_map<map>`
    pub fn affine_map(ctx: &Context, map: AffineMap) -> Self {
        Self::intern(ctx, AttrKind::AffineMap(map))
    }

    /// `affine_set<set>`
    pub fn integer_set(ctx: &Context, set: IntegerSet) -> Self {
        Self::intern(ctx, AttrKind::IntegerSet(set))
    }

    /// `strided<[strides], offset: offset>`
    pub fn strided(ctx: &Context, strides: &[i64], offset: i64) -> Self {
        Self::intern(ctx, AttrKind::Strided { offset, strides: strides.into() })
    }

    /// A new attribute that refers to `referenced` and equals no other.
    pub fn distinct(ctx: &Context, referenced: Self) -> Self {
        Self::intern(ctx, AttrKind::Distinct(ctx.uniquer.new_serial(), referenced))
    }

    /// `#dialect<data> : ty`, for a dialect that is not registered.
    ///
    /// # Errors
    /// If the name is not an identifier, or the context refuses unregistered dialects.
    pub fn opaque(ctx: &Context, dialect: Name, data: Name, ty: Type) -> Result<Self> {
        crate::values::dialect_value::check_opaque(ctx, dialect, "attribute")?;
        Ok(Self::intern(ctx, AttrKind::Opaque { dialect, data, ty }))
    }
}
