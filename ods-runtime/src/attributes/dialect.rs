//! Attributes that dialects declare.

use std::any::Any;
use std::fmt::Debug;
use std::hash::Hash;

use super::{AttrKind, Attribute};
use crate::declared::{self, DialectValue, Stored};
use crate::interface::InterfaceImpl;
use crate::{Context, Element, Parser, Printer, Result, Type};

/// What a dialect records about one of its attributes. It must live in a `static`.
pub struct AttrDef {
    pub(crate) name: &'static str,
    pub(crate) parse: fn(&mut Parser<'_>, Option<Type>) -> Result<Attribute>,
    pub(crate) interfaces: &'static [InterfaceImpl],
    pub(crate) memref_layout: bool,
}

impl AttrDef {
    /// Describes `T` under its full name, such as `arith.fastmath`.
    pub const fn new<T: DialectAttr>(name: &'static str) -> Self {
        Self { name, parse: T::parse, interfaces: &[], memref_layout: false }
    }

    /// Sets the interfaces that the attribute implements.
    pub const fn with_interfaces(self, interfaces: &'static [InterfaceImpl]) -> Self {
        Self { interfaces, ..self }
    }

    /// Lets the attribute be the layout of a memref.
    pub const fn memref_layout(self) -> Self {
        Self { memref_layout: true, ..self }
    }

    /// The full name.
    pub fn name(&self) -> &'static str {
        self.name
    }
}

/// An attribute that a dialect declares. Implement it with `#[derive(Attr)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an attribute of a dialect",
    note = "add `#[derive(Attr)]` to it"
)]
pub trait DialectAttr: Any + Debug + Eq + Hash + Send + Sync + Sized {
    /// What the dialect records about it.
    const DEFINITION: &'static AttrDef;

    /// Reads what follows the attribute's name. `ty` is the type that stands after the attribute,
    /// or that the op expects of it.
    fn parse(parser: &mut Parser<'_>, ty: Option<Type>) -> Result<Attribute>;

    /// Whether what follows the attribute's name is next, where the name may be left out.
    fn is_next(_parser: &Parser<'_>) -> bool {
        false
    }

    /// Hands this value's recursive body, if it has one, to the equal value that is `known`.
    fn complete(self, _ctx: &Context, _known: &Self) -> Result {
        Ok(())
    }

    /// Writes what follows the attribute's name, without its type.
    fn print(&self, printer: &mut Printer<'_>);

    /// Checks a value, the first time that it becomes an attribute.
    fn verify(&self, _ctx: &Context) -> Result {
        Ok(())
    }

    /// The name of the alias through which the attribute prints, if any.
    fn alias(&self, _ctx: &Context) -> Option<String> {
        None
    }

    /// Calls `visit` on the types and attributes among the parameters.
    fn for_each_part(&self, _visit: &mut dyn FnMut(Element)) {}

    /// The type that is written after the attribute, if it has one.
    fn self_type(&self) -> Option<Type> {
        None
    }

    /// The attribute that has this value.
    ///
    /// # Errors
    /// If [`DialectAttr::verify`] refuses the value.
    fn intern(self, ctx: &Context) -> Result<Attribute> {
        let key = declared::key(&self);
        let item: Box<dyn Stored> = match find(ctx, key, &|item| item.downcast_ref() == Some(&self))
        {
            Some(known) => {
                return known
                    .get(ctx)
                    .map_or(Ok(()), |value| self.complete(ctx, value))
                    .map(|()| known);
            }
            None => Box::new(StoredAttr(self)),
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

struct StoredAttr<T>(T);

declared::impl_stored!(StoredAttr, DialectAttr, |value| value.self_type());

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
