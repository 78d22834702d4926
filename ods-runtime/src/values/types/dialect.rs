//! Types that dialects declare.

use std::any::Any;
use std::fmt;

use super::{Type, TypeKind};
use crate::define::interface_table::InterfaceImpl;
use crate::values::dialect_value::{self, Declared, DialectValue, Stored};
use crate::{Context, Parser, Replacements, Result};

/// What a dialect records about one of its types.
pub struct TypeDef {
    pub(crate) name: &'static str,
    pub(crate) parse: fn(&mut Parser<'_>) -> Result<Type>,
    pub(crate) is_next: fn(&Parser<'_>) -> bool,
    pub(crate) rebuild: fn(&Context, Type, &mut Replacements<'_>) -> Result<Type>,
    pub(crate) interfaces: &'static [InterfaceImpl],
    pub(crate) memref_element: bool,
    pub(crate) vector_element: bool,
    #[cfg_attr(not(feature = "testing"), allow(dead_code))]
    pub(crate) waives_round_trip: bool,
}

impl TypeDef {
    /// Describes `T` under its full name, such as `ptr.ptr`.
    #[doc(hidden)]
    pub const fn new<T: DialectType>(name: &'static str) -> Self {
        Self {
            name,
            parse: |parser| T::parse(parser, None)?.intern(parser.ctx()),
            is_next: T::is_next,
            rebuild: |ctx, ty, parts| {
                let rebuilt = ty.get::<T>(ctx).and_then(|value| value.with_parts(parts));
                rebuilt.map_or(Ok(ty), |value| value.intern(ctx))
            },
            interfaces: &[],
            memref_element: false,
            vector_element: false,
            waives_round_trip: false,
        }
    }

    /// Sets the interfaces that the type implements.
    #[doc(hidden)]
    pub const fn with_interfaces(self, interfaces: &'static [InterfaceImpl]) -> Self {
        Self { interfaces, ..self }
    }

    /// Lets memrefs hold the type.
    #[doc(hidden)]
    pub const fn memref_element(self) -> Self {
        Self { memref_element: true, ..self }
    }

    /// Lets vectors hold the type.
    #[doc(hidden)]
    pub const fn vector_element(self) -> Self {
        Self { vector_element: true, ..self }
    }

    /// Notes that the declaration waives a round-trip warning, so that `testing` leaves it out.
    #[doc(hidden)]
    pub const fn waives_round_trip(self) -> Self {
        Self { waives_round_trip: true, ..self }
    }

    /// The full name.
    pub const fn name(&self) -> &'static str {
        self.name
    }
}

impl fmt::Debug for TypeDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TypeDef({})", self.name)
    }
}

/// A type that a dialect declares. Implement it only with `#[derive(Type)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a type of a dialect",
    note = "add `#[derive(Type)]` to it; a dialect lists an op under `ops(…)`, and an attribute under `attrs(…)`"
)]
pub trait DialectType: Declared {
    /// What the dialect records about it.
    const DEFINITION: &'static TypeDef;

    /// The type that has this value.
    ///
    /// # Errors
    /// If a constraint of a parameter, or the `verify` hook, refuses the value.
    fn intern(self, ctx: &Context) -> Result<Type> {
        let key = dialect_value::key(&self);
        let item: Box<dyn Stored> = match find(ctx, key, &|item| item.downcast_ref() == Some(&self))
        {
            Some(known) => {
                return known
                    .get(ctx)
                    .map_or(Ok(()), |value| self.complete(ctx, value))
                    .map(|()| known);
            }
            None => Box::new(self),
        };
        insert(ctx, key, DialectValue { definition: Self::DEFINITION, item })
    }
}

fn find(ctx: &Context, key: u64, matches: &dyn Fn(&dyn Any) -> bool) -> Option<Type> {
    let matches =
        |kind: &_| matches!(kind, TypeKind::Dialect(known) if matches(known.item.value()));
    ctx.uniquer.types.find(ctx.uniquer.types.hash(key), matches).map(Type::from_index)
}

fn insert(ctx: &Context, key: u64, value: DialectValue<TypeDef>) -> Result<Type> {
    let extent = value.admit(ctx, value.definition.name)?;
    let table = &ctx.uniquer.types;
    Ok(Type::from_index(table.insert(table.hash(key), TypeKind::Dialect(value), extent)))
}

impl Type {
    /// The value of this type, if it is a `T`.
    #[inline]
    pub fn get<T: DialectType>(self, ctx: &Context) -> Option<&T> {
        let TypeKind::Dialect(value) = self.kind(ctx) else { return None };
        value.item.value().downcast_ref()
    }

    /// What its dialect records about this type, unless it is builtin or opaque.
    pub fn definition(self, ctx: &Context) -> Option<&'static TypeDef> {
        if let TypeKind::Dialect(value) = self.kind(ctx) { Some(value.definition) } else { None }
    }
}
