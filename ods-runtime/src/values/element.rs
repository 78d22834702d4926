//! Walks over the types, attributes and locations that others are made of.

use foldhash::HashSet;

use crate::values::uniquer::Extent;
use crate::{Attribute, Context, Location, Type};

/// A type, an attribute or a location: what these are made of in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Element {
    /// A type.
    Type(Type),
    /// An attribute.
    Attribute(Attribute),
    /// A location.
    Location(Location),
}

impl From<Type> for Element {
    fn from(ty: Type) -> Self {
        Self::Type(ty)
    }
}

impl From<Attribute> for Element {
    fn from(attribute: Attribute) -> Self {
        Self::Attribute(attribute)
    }
}

impl From<Location> for Element {
    fn from(location: Location) -> Self {
        Self::Location(location)
    }
}

impl Element {
    /// Calls `visit` on each element that this one holds directly.
    pub fn for_each_part(self, ctx: &Context, visit: &mut dyn FnMut(Element)) {
        match self {
            Self::Type(ty) => ty.kind(ctx).for_each_part(visit),
            Self::Attribute(attribute) => attribute.kind(ctx).for_each_part(visit),
            Self::Location(location) => location.kind(ctx).for_each_part(visit),
        }
    }

    /// Calls `visit` once on this element and once on each distinct element inside it, outermost
    /// first. It is safe on recursive types.
    pub fn walk(self, ctx: &Context, mut visit: impl FnMut(Element)) {
        visit(self);
        let mut pending = Vec::new();
        self.for_each_part(ctx, &mut |part| pending.push(part));
        pending.reverse();
        let mut seen = HashSet::default();
        while let Some(element) = pending.pop() {
            if element != self && seen.insert(element) {
                visit(element);
                let first = pending.len();
                element.for_each_part(ctx, &mut |part| pending.push(part));
                pending[first..].reverse();
            }
        }
    }

    pub(crate) fn as_type(self) -> Option<Type> {
        if let Self::Type(ty) = self { Some(ty) } else { None }
    }

    pub(crate) fn extent(self, ctx: &Context) -> Extent {
        match self {
            Self::Type(ty) => ctx.uniquer.types.extent(ty.index()),
            Self::Attribute(attribute) => ctx.uniquer.attributes.extent(attribute.index()),
            Self::Location(location) => location.extent(ctx),
        }
    }
}

/// The extent of an item with `bytes` of its own data and the parts that `parts` lists.
pub(crate) fn measure(
    ctx: &Context,
    bytes: usize,
    parts: impl FnOnce(&mut dyn FnMut(Element)),
) -> Extent {
    let mut extent = Extent::leaf(bytes);
    parts(&mut |part| extent = extent.holding(part.extent(ctx)));
    ctx.uniquer.noted(extent)
}
