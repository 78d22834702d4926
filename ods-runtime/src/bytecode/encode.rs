//! How the fields of types and attributes are written.

use super::{Reader, Writer};
use crate::{Attribute, Location, Name, Result, Type};

/// A value that has a form in bytecode. [`derive@super::Encode`] writes the fields of a struct in order.
///
/// | Rust | In bytecode |
/// | --- | --- |
/// | `u8` to `u64`; `i8` to `i64`; `f32`, `f64` | A number; a signed one; the bits as a signed one |
/// | `bool` | A byte |
/// | An enum that derives `Enum` and `Encode` | Its number |
/// | `String`, [`Name`] | A number in the table of strings |
/// | [`Type`](struct@Type), [`Attribute`], [`Location`] | A number in their tables |
/// | `Vec<T>` | The length, and the items |
/// | `Option<T>` | A `bool`, and the value; but one number for an attribute |
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no form in bytecode",
    note = "add `#[derive(Encode)]` to it, or implement `Encode`"
)]
pub trait Encode: Sized {
    /// Writes the value. That must take at least one byte, if it is ever the item of a list.
    fn write(&self, writer: &mut Writer<'_>);

    /// Reads what [`write`](Self::write) wrote.
    ///
    /// # Errors
    /// If the bytes are no such value.
    fn read(reader: &mut Reader<'_>) -> Result<Self>;

    /// Whether [`write`](Self::write) keeps all of the value. If not, the type or attribute is written as text.
    fn fits(&self) -> bool {
        true
    }

    #[doc(hidden)]
    fn write_optional(value: Option<&Self>, writer: &mut Writer<'_>) {
        writer.write(&value.is_some());
        value.inspect(|value| value.write(writer));
    }

    #[doc(hidden)]
    fn read_optional(reader: &mut Reader<'_>) -> Result<Option<Self>> {
        reader.read::<bool>()?.then(|| Self::read(reader)).transpose()
    }
}

macro_rules! encodings {
    ($($($rust:ty),+: |$value:ident, $writer:ident| $write:expr, |$reader:ident| $read:expr;)*) => {$($(
        impl Encode for $rust {
            fn write(&self, $writer: &mut Writer<'_>) {
                let $value = self;
                $write;
            }

            fn read($reader: &mut Reader<'_>) -> Result<Self> {
                $read
            }
        }
    )+)*};
}

encodings! {
    u8, u16, u32, u64: |value, writer| writer.number(*value as _), |reader| reader.number_as();
    i8, i16, i32, i64: |value, writer| writer.signed(*value as _), |reader| {
        let number = reader.signed()?;
        reader.narrowed(number)
    };
    f32: |value, writer| writer.signed(value.to_bits().into()), |reader| Ok(Self::from_bits(reader.signed()? as u32));
    f64: |value, writer| writer.signed(value.to_bits().cast_signed()),
        |reader| Ok(Self::from_bits(reader.signed()?.cast_unsigned()));
    bool: |value, writer| writer.byte((*value).into()), |reader| Ok(reader.byte()? != 0);
    Name: |value, writer| writer.name(*value), |reader| reader.name();
    String: |value, writer| writer.name(Name::new(writer.ctx(), value)), |reader| {
        let bytes = reader.name()?.as_bytes(reader.ctx());
        reader.expand(bytes.len() as u64)?;
        Self::from_utf8(bytes.to_vec()).map_err(|_| reader.error("a string is not UTF-8"))
    };
    Type: |value, writer| writer.ty(*value), |reader| reader.ty();
    Location: |value, writer| writer.location(*value), |reader| reader.location();
}

impl Encode for Attribute {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.attribute(*self);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        reader.attribute()
    }

    fn write_optional(value: Option<&Self>, writer: &mut Writer<'_>) {
        writer.optional_attribute(value.copied());
    }

    fn read_optional(reader: &mut Reader<'_>) -> Result<Option<Self>> {
        reader.optional_attribute()
    }
}

impl<T: Encode> Encode for Option<T> {
    fn write(&self, writer: &mut Writer<'_>) {
        T::write_optional(self.as_ref(), writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        T::read_optional(reader)
    }

    fn fits(&self) -> bool {
        self.iter().all(T::fits)
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.list(self, Writer::write);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        reader.list(T::read)
    }

    fn fits(&self) -> bool {
        self.iter().all(T::fits)
    }
}
