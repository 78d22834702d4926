//! Types that dialects declare.

use std::any::Any;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::{Type, TypeKind};
use crate::declared::{self, DialectValue, Stored};
use crate::interface::InterfaceImpl;
use crate::{Context, Element, Error, Parser, Printer, Result};

/// What a dialect records about one of its types. It must live in a `static`.
pub struct TypeDef {
    pub(crate) name: &'static str,
    pub(crate) parse: fn(&mut Parser<'_>) -> Result<Type>,
    pub(crate) is_next: fn(&Parser<'_>) -> bool,
    pub(crate) interfaces: &'static [InterfaceImpl],
    pub(crate) memref_element: bool,
    pub(crate) vector_element: bool,
}

impl TypeDef {
    /// Describes `T` under its full name, such as `ptr.ptr`.
    pub const fn new<T: DialectType>(name: &'static str) -> Self {
        Self {
            name,
            parse: T::parse,
            is_next: T::is_next,
            interfaces: &[],
            memref_element: false,
            vector_element: false,
        }
    }

    /// Sets the interfaces that the type implements.
    pub const fn with_interfaces(self, interfaces: &'static [InterfaceImpl]) -> Self {
        Self { interfaces, ..self }
    }

    /// Lets memrefs hold the type.
    pub const fn memref_element(self) -> Self {
        Self { memref_element: true, ..self }
    }

    /// Lets vectors hold the type.
    pub const fn vector_element(self) -> Self {
        Self { vector_element: true, ..self }
    }

    /// The full name.
    pub fn name(&self) -> &'static str {
        self.name
    }
}

/// A type that a dialect declares. Implement it with `#[derive(Type)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a type of a dialect",
    note = "add `#[derive(Type)]` to it"
)]
pub trait DialectType: Any + Debug + Eq + Hash + Send + Sync + Sized {
    /// What the dialect records about it.
    const DEFINITION: &'static TypeDef;

    /// Reads what follows the type's name.
    fn parse(parser: &mut Parser<'_>) -> Result<Type>;

    /// Whether what follows the type's name is next, where the name may be left out.
    fn is_next(_parser: &Parser<'_>) -> bool {
        false
    }

    /// Hands this value's recursive body, if it has one, to the equal value that is `known`.
    fn complete(self, _ctx: &Context, _known: &Self) -> Result {
        Ok(())
    }

    /// Writes what follows the type's name.
    fn print(&self, printer: &mut Printer<'_>);

    /// Checks a value, the first time that it becomes a type.
    fn verify(&self, _ctx: &Context) -> Result {
        Ok(())
    }

    /// The name of the alias through which the type prints, if any.
    fn alias(&self, _ctx: &Context) -> Option<String> {
        None
    }

    /// Calls `visit` on the types and attributes among the parameters.
    fn for_each_part(&self, _visit: &mut dyn FnMut(Element)) {}

    /// The type that has this value.
    ///
    /// # Errors
    /// If [`DialectType::verify`] refuses the value.
    fn intern(self, ctx: &Context) -> Result<Type> {
        let key = declared::key(&self);
        let item: Box<dyn Stored> = match find(ctx, key, &|item| item.downcast_ref() == Some(&self))
        {
            Some(known) => {
                return known
                    .get(ctx)
                    .map_or(Ok(()), |value| self.complete(ctx, value))
                    .map(|()| known);
            }
            None => Box::new(StoredType(self)),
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

struct StoredType<T>(T);

declared::impl_stored!(StoredType, DialectType, |_value| None);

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

/// The body of a named type that may contain itself.
///
/// It takes no part in comparing or hashing, so the name alone identifies the type. Intern the
/// type with the default, unset body, and then once more with a body that refers to it.
#[derive(Clone, Debug)]
pub struct RecursiveBody<T>(OnceLock<T>);

impl<T> Default for RecursiveBody<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> RecursiveBody<T> {
    /// A body that is set. Interning its owner gives the type this body.
    pub fn new(body: T) -> Self {
        Self(body.into())
    }

    /// The body, if it has been set.
    pub fn get(&self) -> Option<&T> {
        self.0.get()
    }

    /// Sets the body.
    ///
    /// # Errors
    /// If a different body was set before.
    pub fn set(&self, body: T) -> Result
    where
        T: PartialEq,
    {
        match self.0.set(body) {
            Err(body) if self.get() != Some(&body) => {
                Err(Error::message("this type was given a different body before"))
            }
            _ => Ok(()),
        }
    }
}

impl<T> PartialEq for RecursiveBody<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for RecursiveBody<T> {}

impl<T> Hash for RecursiveBody<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
