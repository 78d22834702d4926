//! Attributes that dialects declare.

use std::any::Any;
use std::fmt;

use super::{AttrKind, Attribute};
use crate::define::interface_table::InterfaceImpl;
use crate::values::dialect_value::{self, Declared, DialectValue, Stored};
use crate::{Context, Parser, Replacements, Result, Type};

/// What a dialect records about one of its attributes.
pub struct AttrDef {
    pub(crate) name: &'static str,
    pub(crate) parse: fn(&mut Parser<'_>, Option<Type>) -> Result<Attribute>,
    pub(crate) rebuild: fn(&Context, Attribute, &mut Replacements<'_>) -> Result<Attribute>,
    pub(crate) interfaces: &'static [InterfaceImpl],
    pub(crate) memref_layout: bool,
    #[cfg_attr(not(feature = "testing"), allow(dead_code))]
    pub(crate) waives_round_trip: bool,
}

impl AttrDef {
    /// Describes `T` under its full name, such as `arith.fastmath`.
    #[doc(hidden)]
    pub const fn new<T: DialectAttr>(name: &'static str) -> Self {
        Self {
            name,
            parse: |parser, ty| T::parse(parser, ty)?.intern(parser.ctx()),
            rebuild: |ctx, attr, parts| {
                let rebuilt = attr.get::<T>(ctx).and_then(|value| value.with_parts(parts));
                rebuilt.map_or(Ok(attr), |value| value.intern(ctx))
            },
            interfaces: &[],
            memref_layout: false,
            waives_round_trip: false,
        }
    }

    /// Sets the interfaces that the attribute implements.
    #[doc(hidden)]
    pub const fn with_interfaces(self, interfaces: &'static [InterfaceImpl]) -> Self {
        Self { interfaces, ..self }
    }

    /// Lets the attribute be the layout of a memref.
    #[doc(hidden)]
    pub const fn memref_layout(self) -> Self {
        Self { memref_layout: true, ..self }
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

impl fmt::Debug for AttrDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AttrDef({})", self.name)
    }
}

/// An attribute that a dialect declares. Implement it only with `#[derive(Attr)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an attribute of a dialect",
    note = "add `#[derive(Attr)]` to it; a dialect lists an op under `ops(…)`, and a type under `types(…)`"
)]
pub trait DialectAttr: Declared {
    /// What the dialect records about it.
    const DEFINITION: &'static AttrDef;

    /// The attribute that has this value.
    ///
    /// # Errors
    /// If a constraint of a parameter, or the `verify` hook, refuses the value.
    fn intern(self, ctx: &Context) -> Result<Attribute> {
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

fn find(ctx: &Context, key: u64, matches: &dyn Fn(&dyn Any) -> bool) -> Option<Attribute> {
    let matches =
        |kind: &_| matches!(kind, AttrKind::Dialect(known) if matches(known.item.value()));
    let table = &ctx.uniquer.attributes;
    table.find(table.hash(key), matches).map(Attribute::from_index)
}

fn insert(ctx: &Context, key: u64, value: DialectValue<AttrDef>) -> Result<Attribute> {
    let extent = value.admit(ctx, value.definition.name)?;
    let table = &ctx.uniquer.attributes;
    Ok(Attribute::from_index(table.insert(table.hash(key), AttrKind::Dialect(value), extent)))
}

impl Attribute {
    /// The value of this attribute, if it is a `T`.
    #[inline]
    pub fn get<T: DialectAttr>(self, ctx: &Context) -> Option<&T> {
        let AttrKind::Dialect(value) = self.kind(ctx) else { return None };
        value.item.value().downcast_ref()
    }

    /// What its dialect records about this attribute, unless it is builtin or opaque.
    pub fn definition(self, ctx: &Context) -> Option<&'static AttrDef> {
        if let AttrKind::Dialect(value) = self.kind(ctx) { Some(value.definition) } else { None }
    }
}
