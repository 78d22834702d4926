//! What the types and the attributes that dialects declare have in common.

use std::any::{Any, TypeId};
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};

use crate::values::element::measure;
use crate::values::uniquer::Extent;
use crate::{Context, Element, Error, Name, Parser, Printer, Replacements, Result, Type};

/// What `#[derive(Type)]` and `#[derive(Attr)]` write.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a type nor an attribute of a dialect",
    note = "add `#[derive(Type)]` or `#[derive(Attr)]` to it"
)]
pub trait Declared: Any + fmt::Debug + Eq + Hash + Send + Sync + Sized {
    /// Reads what follows the name. `ty` is the type that stands after an attribute, or that its op expects of it.
    fn parse(parser: &mut Parser<'_>, ty: Option<Type>) -> Result<Self>;

    /// Whether what follows the name is next, where the name may be left out.
    fn is_next(parser: &Parser<'_>) -> bool;

    /// Writes what follows the name, without an attribute's type.
    fn print(&self, printer: &mut Printer<'_>);

    /// Checks a value, the first time that it is interned.
    fn verify(&self, ctx: &Context) -> Result;

    /// Calls `visit` on the types and attributes among the parameters.
    fn for_each_part(&self, visit: &mut dyn FnMut(Element));

    /// A copy with other types and attributes among the parameters; `None` if there are no parameters.
    fn with_parts(&self, _parts: &mut Replacements<'_>) -> Option<Self> {
        None
    }

    /// Hands this value's recursive body, if it has one, to the equal value that is `known`.
    fn complete(self, _ctx: &Context, _known: &Self) -> Result {
        Ok(())
    }

    /// The name of the alias through which it prints, if any.
    fn alias(&self, _ctx: &Context) -> Option<String> {
        None
    }

    /// The type that is written after an attribute, if it has one.
    fn self_type(&self) -> Option<Type> {
        None
    }

    /// Whether that type has to be written after it to be read back.
    fn needs_type_suffix(&self, _ctx: &Context) -> bool {
        self.self_type().is_some_and(|ty| ty != Type::NONE)
    }
}

/// A user's value, with its Rust type erased.
pub(crate) trait Stored: Send + Sync {
    fn value(&self) -> &dyn Any;
    fn equals(&self, other: &dyn Any) -> bool;
    fn debug(&self) -> &dyn fmt::Debug;
    /// About how many bytes of its own the value has.
    fn size(&self) -> usize;
    fn print(&self, printer: &mut Printer<'_>);
    fn verify(&self, ctx: &Context) -> Result;
    fn alias(&self, ctx: &Context) -> Option<String>;
    fn for_each_part(&self, visit: &mut dyn FnMut(Element));
    fn self_type(&self) -> Option<Type>;
    fn needs_type_suffix(&self, ctx: &Context) -> bool;
}

impl<T: Declared> Stored for T {
    fn value(&self) -> &dyn Any {
        self
    }
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
    fn debug(&self) -> &dyn fmt::Debug {
        self
    }
    fn size(&self) -> usize {
        let mut counter = ByteCounter(0);
        self.hash(&mut counter);
        counter.0
    }
    fn print(&self, printer: &mut Printer<'_>) {
        Declared::print(self, printer);
    }
    fn verify(&self, ctx: &Context) -> Result {
        Declared::verify(self, ctx)
    }
    fn alias(&self, ctx: &Context) -> Option<String> {
        Declared::alias(self, ctx)
    }
    fn for_each_part(&self, visit: &mut dyn FnMut(Element)) {
        Declared::for_each_part(self, visit);
    }
    fn self_type(&self) -> Option<Type> {
        Declared::self_type(self)
    }
    fn needs_type_suffix(&self, ctx: &Context) -> bool {
        Declared::needs_type_suffix(self, ctx)
    }
}

/// Counts the bytes of whatever is hashed, which is the one thing that every parameter can do.
struct ByteCounter(usize);

impl Hasher for ByteCounter {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}

/// The value of a type or attribute that a dialect declares, and its definition `D`.
pub struct DialectValue<D: 'static> {
    pub(crate) definition: &'static D,
    pub(crate) item: Box<dyn Stored>,
}

impl<D> DialectValue<D> {
    /// Checks a value that is new to the context, and measures it.
    pub(crate) fn admit(&self, ctx: &Context, name: &str) -> Result<Extent> {
        self.item.verify(ctx)?;
        let bytes = name.len() + self.item.size();
        let extent = measure(ctx, bytes, |visit| self.item.for_each_part(visit));
        if self.item.alias(ctx).is_none_or(|alias| alias.is_empty()) {
            return Ok(extent);
        }
        // Its parts are written once, however often it is used. Debug information relies on that.
        ctx.uniquer.note_aliasable();
        Ok(Extent { depth: extent.depth, ..Extent::leaf(bytes) })
    }
}

impl<D> PartialEq for DialectValue<D> {
    fn eq(&self, other: &Self) -> bool {
        self.item.equals(other.item.value())
    }
}

impl<D> Eq for DialectValue<D> {}

impl<D> Hash for DialectValue<D> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.item.value().type_id().hash(state);
    }
}

impl<D> fmt::Debug for DialectValue<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.item.debug().fmt(f)
    }
}

/// Condenses a value for lookups, so that the rest of uniquing is not generic.
pub(crate) fn key<T: Any + Hash>(value: &T) -> u64 {
    foldhash::fast::FixedState::default().hash_one((TypeId::of::<T>(), value))
}

/// Checks that a type or attribute (`what`) of `dialect` may be kept as text.
pub(crate) fn check_opaque(ctx: &Context, dialect: Name, what: &str) -> Result {
    let name = dialect.as_str(ctx);
    let valid = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.bytes().all(|c| c.is_ascii_alphanumeric() || matches!(c, b'_' | b'$'));
    if !valid {
        Err(Error::message(format!("`{name}` cannot be the name of a dialect")))
    } else if ctx.allows_unregistered_dialects()
        || ctx.load_dialect(name).is_some_and(|known| known.allows_unknown_types)
    {
        Ok(())
    } else {
        Err(Error::message(format!(
            "this {what} belongs to the dialect `{name}`, which is not registered; \
             `--allow-unregistered-dialect` keeps it as text"
        )))
    }
}
