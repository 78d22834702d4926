//! What a dialect can say about its bytecode.

use super::{Encode, Reader, Writer};
use crate::{Context, DialectAttr, DialectType, Element, Ir, OpId, Result};

/// The interface of a dialect that encodes its types and attributes itself, or has versions.
///
/// Without it, they are stored as text. Ops need nothing: their encoding follows from their declaration.
pub trait BytecodeDialect: Send + Sync {
    /// The types and attributes that are not stored as text.
    fn encodings(&self) -> &'static [Encoding] {
        &[]
    }

    /// The numbers of today's version, the weightiest first. A file with a greater version is refused.
    fn version(&self) -> &'static [u64] {
        &[]
    }

    /// Brings a `module` up to date that was read from a file of the lesser version `from`, which is empty if the file
    /// has none. The module is verified only afterwards.
    ///
    /// # Errors
    /// If that cannot be done.
    fn upgrade(&self, ir: &mut Ir, module: OpId, from: &[u64]) -> Result {
        let _ = (ir, module, from);
        Ok(())
    }
}

/// What the dialect called `name` says about its bytecode, if it is registered and says anything.
pub(super) fn hooks_of(ctx: &Context, name: &str) -> Option<&'static dyn BytecodeDialect> {
    ctx.load_dialect(name)?.interface::<dyn BytecodeDialect>(ctx)
}

/// One kind of type or attribute, which is stored as its code and then as [`Encode`] says.
///
/// Types and attributes have their own codes. Stored files depend on them, so never give one to another kind.
#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    pub(super) code: u64,
    pub(super) is_type: bool,
    /// Writes the code and the value, if `Element` is of this kind and fits.
    pub(super) write: fn(&mut Writer<'_>, u64, Element) -> bool,
    pub(super) read: fn(&mut Reader<'_>) -> Result<Element>,
}

fn write<'c, T: Encode + 'c>(
    writer: &mut Writer<'c>,
    code: u64,
    find: impl FnOnce(&'c Context) -> Option<&'c T>,
) -> bool {
    let Some(value) = find(writer.ctx()).filter(|value| value.fits()) else { return false };
    writer.number(code);
    value.write(writer);
    true
}

impl Encoding {
    /// The type `T`.
    pub const fn ty<T: DialectType + Encode>(code: u64) -> Self {
        Self {
            code,
            is_type: true,
            write: |writer, code, element| {
                write(writer, code, |ctx| element.as_type()?.get::<T>(ctx))
            },
            read: |reader| Ok(T::read(reader)?.intern(reader.ctx())?.into()),
        }
    }

    /// The attribute `T`.
    pub const fn attribute<T: DialectAttr + Encode>(code: u64) -> Self {
        Self {
            code,
            is_type: false,
            write: |writer, code, element| matches!(element, Element::Attribute(attribute) if write(writer, code, |ctx| attribute.get::<T>(ctx))),
            read: |reader| Ok(T::read(reader)?.intern(reader.ctx())?.into()),
        }
    }
}
