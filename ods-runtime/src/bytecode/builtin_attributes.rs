//! The encodings of the builtin attributes and of locations.

use std::borrow::Cow;

use super::{Reader, Writer};
use crate::text::{pack_bits, unpack_bits};
use crate::values::attributes::Scalar;
use crate::{AttrKind, Attribute, Element, Float, Int, Location, LocationKind, Name, Result, Type};

const ARRAY: u64 = 0;
const DICTIONARY: u64 = 1;
const STRING: u64 = 2;
const TYPED_STRING: u64 = 3;
const FLAT_SYMBOL: u64 = 4;
const SYMBOL: u64 = 5;
const TYPE: u64 = 6;
const UNIT: u64 = 7;
const INTEGER: u64 = 8;
const FLOAT: u64 = 9;
const CALL_SITE: u64 = 10;
pub(super) const POSITION: u64 = 11;
const FUSED: u64 = 12;
const FUSED_WITH_METADATA: u64 = 13;
const NAMED: u64 = 14;
const UNKNOWN: u64 = 15;
const DENSE_RESOURCE: u64 = 16;
const DENSE_ARRAY: u64 = 17;
const DENSE: u64 = 18;
const DENSE_STRINGS: u64 = 19;
const SPARSE: u64 = 20;
const DISTINCT: u64 = 21;
const RANGE: u64 = 22;

/// Whether elements of this shaped type are stored eight to a byte.
fn is_packed(ctx: &crate::Context, ty: Type) -> bool {
    ty.element_type_or_self(ctx).integer_width(ctx) == Some(1)
}

/// Writes an integer whose width the reader knows: a byte, a signed number, or a list of those.
fn write_int(writer: &mut Writer<'_>, value: &Int) {
    match (value.width(), value.to_u64()) {
        (..=8, Some(small)) => writer.byte(small as u8),
        (..=64, Some(word)) => writer.signed(word.cast_signed()),
        _ => {
            let mut bytes = Vec::new();
            value.write_le_bytes(&mut bytes);
            bytes.resize(
                8 * (value.width() - value.leading_zeros()).div_ceil(64).max(1) as usize,
                0,
            );
            writer
                .list(bytes.as_chunks().0, |writer, word| writer.signed(i64::from_le_bytes(*word)));
        }
    }
}

fn read_int(reader: &mut Reader<'_>, width: u32) -> Result<Int> {
    Ok(match width {
        ..=8 => Int::from_u64(width, reader.byte()?.into()),
        9..=64 => Int::new(width, reader.signed()?),
        _ => {
            reader.expand((width / 8).into())?;
            let mut bytes =
                reader.list(|reader| reader.signed().map(i64::to_le_bytes))?.into_flattened();
            bytes.resize(width.div_ceil(8) as usize, 0);
            Int::from_le_bytes(width, &bytes)
        }
    })
}

pub(super) fn write_string(writer: &mut Writer<'_>, text: Name) {
    writer.number(STRING);
    writer.name(text);
}

/// Writes `attribute`, if it has an encoding. It is neither a plain string nor a location.
pub(super) fn write(writer: &mut Writer<'_>, attribute: Attribute) -> bool {
    let ctx = writer.ctx();
    let typed = |writer: &mut Writer<'_>, code, ty| {
        writer.number(code);
        writer.ty(ty);
    };
    match attribute.kind(ctx) {
        AttrKind::Unit => writer.number(UNIT),
        AttrKind::Type(ty) => typed(writer, TYPE, *ty),
        AttrKind::Integer(ty, value) => {
            typed(writer, INTEGER, *ty);
            write_int(writer, value);
        }
        AttrKind::Float(value) => {
            typed(writer, FLOAT, Type::float(value.format()));
            let width = value.format().width();
            write_int(
                writer,
                &Int::from_le_bytes(
                    width,
                    &value.to_bits().to_le_bytes()[..width.div_ceil(8) as usize],
                ),
            );
        }
        AttrKind::String(text, ty) => {
            writer.number(TYPED_STRING);
            writer.name(*text);
            writer.ty(*ty);
        }
        AttrKind::Array(items) => {
            writer.number(ARRAY);
            writer.list(items, Writer::write);
        }
        AttrKind::Dictionary(entries) => {
            writer.number(DICTIONARY);
            writer.list(entries, |writer, (name, value)| {
                writer.string_attribute(*name);
                writer.attribute(*value);
            });
        }
        AttrKind::Symbol(root, nested) => {
            writer.number(if nested.is_empty() { FLAT_SYMBOL } else { SYMBOL });
            writer.string_attribute(*root);
            if !nested.is_empty() {
                writer.list(nested, |writer, name| writer.attribute(Attribute::symbol(ctx, *name)));
            }
        }
        AttrKind::DenseArray(array) => {
            typed(writer, DENSE_ARRAY, array.element_type());
            writer.number(array.len() as u64);
            let mut bytes = Vec::new();
            for index in 0..array.len() {
                array.int(index).inspect(|int| int.write_le_bytes(&mut bytes));
                array.float(index).inspect(|float| float.write_le_bytes(&mut bytes));
            }
            writer.blob(bytes.into());
        }
        AttrKind::Dense(elements) => {
            typed(writer, DENSE, elements.ty());
            writer.blob(match (is_packed(ctx, elements.ty()), elements.is_splat()) {
                (false, _) => Cow::Borrowed(elements.bytes()),
                (true, true) => vec![(elements.bytes()[0] & 1).wrapping_neg()].into(),
                (true, false) => pack_bits(elements.bytes()).into(),
            });
        }
        AttrKind::DenseStrings(ty, strings) => {
            typed(writer, DENSE_STRINGS, *ty);
            writer.number((strings.len() == 1).into());
            strings.iter().for_each(|string| writer.name(*string));
        }
        AttrKind::DenseResource(ty, resource) => {
            typed(writer, DENSE_RESOURCE, *ty);
            writer.resource(*resource);
        }
        AttrKind::Sparse { ty, indices, values } => {
            typed(writer, SPARSE, *ty);
            writer.attribute(*indices);
            writer.attribute(*values);
        }
        AttrKind::Distinct(_, referenced) => {
            writer.number(DISTINCT);
            writer.attribute(*referenced);
        }
        _ => return false,
    }
    true
}

pub(super) fn write_location(writer: &mut Writer<'_>, location: Location) {
    match location.kind(writer.ctx()) {
        LocationKind::Unknown => writer.number(UNKNOWN),
        LocationKind::File { file, start, end } => {
            writer.number(RANGE);
            writer.string_attribute(file);
            match (start, end) {
                ((line, from), (last, to)) if line == last => {
                    writer.list(&[line, from, to], Writer::write)
                }
                _ => writer.list(&[start.0, start.1, end.0, end.1], Writer::write),
            }
        }
        LocationKind::Named { name, child } => {
            writer.number(NAMED);
            writer.string_attribute(name);
            writer.location(child);
        }
        LocationKind::CallSite { callee, caller } => {
            writer.number(CALL_SITE);
            writer.location(callee);
            writer.location(caller);
        }
        LocationKind::Fused { parts, metadata } => {
            writer.number(metadata.map_or(FUSED, |_| FUSED_WITH_METADATA));
            writer.list(parts, Writer::write);
            metadata.inspect(|metadata| writer.attribute(*metadata));
        }
    }
}

#[inline]
fn read_string(reader: &mut Reader<'_>) -> Result<Name> {
    match reader.attribute()?.kind(reader.ctx()) {
        AttrKind::String(text, _) => Ok(*text),
        _ => Err(reader.error("expected a string attribute")),
    }
}

/// A string that each location that has it prints anew.
#[inline]
fn read_label(reader: &mut Reader<'_>) -> Result<Name> {
    let label = read_string(reader)?;
    reader.expand(label.as_bytes(reader.ctx()).len() as u64).map(|()| label)
}

/// The type of elements. Making those takes time for each of its dimensions.
fn read_shaped(reader: &mut Reader<'_>) -> Result<Type> {
    let ty = reader.ty()?;
    reader.expand(8 * ty.rank(reader.ctx()).unwrap_or(0) as u64).map(|()| ty)
}

/// Reads what follows the code [`POSITION`].
fn read_position(reader: &mut Reader<'_>) -> Result<Location> {
    Ok(Location::file(reader.ctx(), read_label(reader)?, reader.number_as()?, reader.number_as()?))
}

/// Reads the attribute or location that is the entry of this `number`.
pub(super) fn read(reader: &mut Reader<'_>, number: usize) -> Result<Element> {
    let (ctx, code) = (reader.ctx(), reader.number()?);
    let location = match code {
        UNKNOWN => Location::UNKNOWN,
        POSITION => read_position(reader)?,
        RANGE => {
            let file = read_label(reader)?;
            let (start, end) = match reader.read::<Vec<u32>>()?[..] {
                [] => ((0, 0), (0, 0)),
                [line] => ((line, 0), (line, 0)),
                [line, column] => ((line, column), (line, column)),
                [line, from, to] => ((line, from), (line, to)),
                [line, from, last, to] => ((line, from), (last, to)),
                _ => return Err(reader.error("a range has at most four numbers")),
            };
            Location::range(ctx, file, start, end)
        }
        NAMED => Location::named(ctx, read_label(reader)?, reader.location()?),
        CALL_SITE => Location::call_site(ctx, reader.location()?, reader.location()?),
        FUSED | FUSED_WITH_METADATA => {
            let parts = reader.list(Reader::location)?;
            // Those that are fused themselves may be opened up.
            for part in &parts {
                if let LocationKind::Fused { parts, .. } = part.kind(ctx) {
                    reader.expand(size_of_val(parts) as u64)?;
                }
            }
            Location::fused(ctx, &parts, (code != FUSED).then(|| reader.attribute()).transpose()?)
        }
        DISTINCT => {
            let referenced = reader.attribute()?;
            return Ok(reader.distinct(number, referenced).into());
        }
        _ => return read_attribute(reader, code).map(Element::Attribute),
    };
    Ok(location.into())
}

fn read_attribute(reader: &mut Reader<'_>, code: u64) -> Result<Attribute> {
    let ctx = reader.ctx();
    Ok(match code {
        UNIT => Attribute::UNIT,
        TYPE => Attribute::from_type(ctx, reader.ty()?),
        STRING => Attribute::from_name(ctx, reader.name()?),
        TYPED_STRING => Attribute::typed_string(ctx, reader.name()?, reader.ty()?),
        ARRAY => Attribute::array(ctx, &reader.list(Reader::attribute)?),
        DICTIONARY => {
            let entries = reader.list(|reader| Ok((read_string(reader)?, reader.attribute()?)))?;
            // Sorting compares the names.
            reader.expand(entries.iter().map(|(name, _)| name.as_bytes(ctx).len() as u64).sum())?;
            let dictionary = Attribute::dictionary(ctx, &entries);
            let is_whole =
                dictionary.as_dictionary(ctx).is_some_and(|kept| kept.len() == entries.len());
            if !is_whole || entries.iter().any(|(name, _)| name.as_bytes(ctx).is_empty()) {
                return Err(reader.error("a dictionary has a name twice, or an empty one"));
            }
            dictionary
        }
        FLAT_SYMBOL => Attribute::symbol(ctx, read_string(reader)?),
        SYMBOL => {
            let flat = |reader: &mut Reader<'_>| match reader.attribute()?.kind(ctx) {
                AttrKind::Symbol(name, nested) if nested.is_empty() => Ok(*name),
                _ => Err(reader.error("expected a flat symbol")),
            };
            Attribute::nested_symbol(ctx, read_string(reader)?, &reader.list(flat)?)
        }
        INTEGER | FLOAT => match reader.ty().and_then(|ty| Ok((ty, Scalar::of(ctx, ty)?)))? {
            (ty, Scalar::Int(width)) if code == INTEGER => {
                Attribute::from_int(ctx, ty, read_int(reader, width)?)
            }
            (_, Scalar::Float(format)) if code == FLOAT => {
                let mut bytes = Vec::new();
                read_int(reader, format.width())?.write_le_bytes(&mut bytes);
                Attribute::from_float(ctx, Float::from_le_bytes(format, &bytes))
            }
            _ => return Err(reader.error("a number has a type of the wrong kind")),
        },
        DENSE_ARRAY => {
            let (element, count, bytes) = (reader.ty()?, reader.number_as()?, reader.bytes()?);
            // Elements of no bits take no bytes.
            reader.expand(count as u64)?;
            Attribute::dense_array(ctx, element, count, bytes)?
        }
        DENSE => {
            let (ty, bytes) = (read_shaped(reader)?, reader.bytes()?);
            let bytes = match is_packed(ctx, ty) {
                true => unpack_bits(bytes, Attribute::elements_of(ctx, ty)?.1),
                false => Some(bytes.to_vec()),
            };
            Attribute::dense_from_bytes(
                ctx,
                ty,
                bytes.ok_or_else(|| reader.error("expected one bit for each element"))?,
            )?
        }
        DENSE_STRINGS => {
            let ty = read_shaped(reader)?;
            let count = if reader.number()? == 0 { Attribute::elements_of(ctx, ty)?.1 } else { 1 };
            Attribute::dense_strings(
                ctx,
                ty,
                &(0..count).map(|_| reader.name()).collect::<Result<Vec<_>>>()?,
            )?
        }
        DENSE_RESOURCE => Attribute::dense_resource(ctx, reader.ty()?, reader.resource()?)?,
        SPARSE => {
            let (ty, indices, values) =
                (read_shaped(reader)?, reader.attribute()?, reader.attribute()?);
            let positions = indices
                .as_dense(ctx)
                .filter(|dense| dense.ty().element_type(ctx) == Some(Type::I64));
            let positions = positions.ok_or_else(|| {
                reader.error("the indices of sparse elements must be dense `i64`s")
            })?;
            // Even equal indices are printed one by one.
            reader.expand(positions.element_count().saturating_mul(8))?;
            Attribute::sparse(ctx, ty, indices, values)?
        }
        _ => return Err(reader.error(format_args!("no builtin attribute has the code {code}"))),
    })
}
