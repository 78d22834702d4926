//! An op's inherent attributes and properties, laid out as the C++ that `mlir-tblgen` generates lays them out.

use super::format::SPARSE_SEGMENT_SIZES;
use super::{Reader, Writer};
use crate::define::constraint::forms::Storage;
use crate::define::op::{Layout, Presence, Role};
use crate::{AttrKind, Attribute, Context, OpKind, Result, Type};

/// How one slot is stored.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Attribute,
    OptionalAttribute,
    /// This many sizes of segments, in the short form.
    Sizes(usize),
    Property(Storage),
}

/// The slots of an op in the order in which they are stored.
pub(super) type Plan = Vec<(usize, Field)>;

/// The attributes by name, then the properties as declared, then the sizes of segments.
pub(super) fn plan(kind: &OpKind, version: u64) -> Plan {
    let Some(definition) = kind.definition() else { return vec![(0, Field::Attribute)] };
    let sizes =
        [Role::Operand, Role::Result].into_iter().filter_map(|role| match kind.layout(role) {
            Layout::Sized(slot) if version >= SPARSE_SEGMENT_SIZES => {
                Some((slot, Field::Sizes(definition.values(role).len())))
            }
            _ => None,
        });
    let is_sizes = |slot| sizes.clone().any(|(own, _)| own == slot);
    let attributes = kind.slots_by_name.iter().map(|&slot| (slot, &definition.attrs[slot]));
    let attributes = attributes
        .filter(|(slot, attr)| !attr.is_property && !attr.is_in_dictionary && !is_sizes(*slot));
    let is_required = |slot, presence| {
        matches!(presence, Presence::Required)
            || [Role::Operand, Role::Result]
                .map(|role| kind.layout(role))
                .contains(&Layout::Sized(slot))
    };
    let properties = definition.attrs.iter().enumerate().filter(|(_, attr)| attr.is_property);
    attributes
        .map(|(slot, attr)| {
            (
                slot,
                if is_required(slot, attr.presence) {
                    Field::Attribute
                } else {
                    Field::OptionalAttribute
                },
            )
        })
        .chain(properties.map(|(slot, attr)| (slot, Field::Property(attr.rule.storage))))
        .chain(sizes.clone())
        .collect()
}

/// Returns `None` if a slot lacks its value, or has one of the wrong kind.
pub(super) fn write(
    writer: &mut Writer<'_>,
    plan: &Plan,
    slots: &[Option<Attribute>],
) -> Option<()> {
    for &(slot, field) in plan {
        match field {
            Field::Attribute => writer.attribute(slots[slot]?),
            Field::OptionalAttribute => writer.optional_attribute(slots[slot]),
            Field::Sizes(_) => write_sizes(writer, slots[slot]?.as_i32_array(writer.ctx())?),
            Field::Property(storage) => write_property(writer, storage, slots[slot]?)?,
        }
    }
    Some(())
}

pub(super) fn read(
    reader: &mut Reader<'_>,
    plan: &Plan,
    slots: &mut [Option<Attribute>],
) -> Result {
    for &(slot, field) in plan {
        slots[slot] = match field {
            Field::Attribute => Some(reader.attribute()?),
            Field::OptionalAttribute => reader.optional_attribute()?,
            Field::Sizes(count) => {
                Some(Attribute::i32_array(reader.ctx(), &read_sizes(reader, count)?))
            }
            Field::Property(storage) => Some(read_property(reader, storage)?),
        };
    }
    Ok(())
}

/// The most bits that the position of a size can take.
const POSITION_BITS: u32 = 8;

/// All sizes; or, if at most half are not zero, each of those with its position in its lowest bits.
fn write_sizes(writer: &mut Writer<'_>, sizes: &[i32]) {
    let filled = (0u64..).zip(sizes).filter(|(_, size)| **size != 0);
    let (count, end) =
        (filled.clone().count(), filled.clone().last().map_or(0, |(position, _)| position + 1));
    let bits = end.next_power_of_two().trailing_zeros();
    if count > sizes.len() / 2 || bits > POSITION_BITS {
        writer.flagged(sizes.len(), false);
        return sizes.iter().for_each(|&size| writer.number(size as u64));
    }
    writer.flagged(count, true);
    if count > 0 {
        writer.number(bits.into());
        filled.for_each(|(position, &size)| writer.number((size as u64) << bits | position));
    }
}

fn read_sizes(reader: &mut Reader<'_>, length: usize) -> Result<Vec<i32>> {
    let (mut sizes, (count, has_positions)) = (vec![0; length], reader.flagged()?);
    let bits = if has_positions && count > 0 { reader.number_as::<u8>()?.into() } else { 0 };
    for next in 0..count {
        let number = reader.number()?;
        let position =
            if has_positions { (number % (1 << POSITION_BITS.min(bits))) as usize } else { next };
        match sizes.get_mut(position).filter(|_| bits <= POSITION_BITS) {
            Some(size) => *size = reader.narrowed(number >> bits)?,
            None => return Err(reader.error(format_args!("the op has only {length} segments"))),
        }
    }
    Ok(sizes)
}

/// What kind of attribute a plain property is, as its zero shows.
fn model(ctx: &Context, zero: Option<fn(&Context) -> Attribute>) -> &AttrKind {
    zero.map_or(Attribute::UNIT, |zero| zero(ctx)).kind(ctx)
}

fn write_property(writer: &mut Writer<'_>, storage: Storage, value: Attribute) -> Option<()> {
    let ctx = writer.ctx();
    match storage {
        Storage::Unit => writer.write(&(value != Attribute::FALSE)),
        Storage::List(member) | Storage::Optional(member) => {
            let members = value.as_array(ctx)?;
            match storage {
                Storage::List(_) => writer.number(members.len() as u64),
                _ => writer.write(&!members.is_empty()),
            }
            return members.iter().try_for_each(|&one| write_property(writer, *member, one));
        }
        Storage::Plain { zero, is_enum } => match (model(ctx, zero), value.kind(ctx)) {
            (AttrKind::Integer(Type::I1, _), _) => writer.write(&value.as_bool(ctx)?),
            (AttrKind::Integer(..), AttrKind::Integer(ty, number)) => {
                writer.number(if is_enum || ty.is_unsigned_integer(ctx) {
                    number.to_u64()?
                } else {
                    number.to_i64()?.cast_unsigned()
                });
            }
            (AttrKind::String(..), AttrKind::String(text, _)) => writer.name(*text),
            (AttrKind::DenseArray(model), AttrKind::DenseArray(array)) if holds_words(model) => {
                writer.number(array.len() as u64);
                for index in 0..array.len() {
                    writer.number(array.int(index)?.to_i64()?.cast_unsigned());
                }
            }
            (AttrKind::Integer(..) | AttrKind::String(..), _) => return None,
            _ => writer.attribute(value),
        },
    }
    Some(())
}

fn holds_words(array: &crate::DenseArray) -> bool {
    [Type::I32, Type::I64].contains(&array.element_type())
}

fn read_property(reader: &mut Reader<'_>, storage: Storage) -> Result<Attribute> {
    let ctx = reader.ctx();
    Ok(match storage {
        Storage::Unit => {
            if reader.read()? {
                Attribute::UNIT
            } else {
                Attribute::FALSE
            }
        }
        Storage::List(member) => {
            Attribute::array(ctx, &reader.list(|reader| read_property(reader, *member))?)
        }
        Storage::Optional(member) => Attribute::array(
            ctx,
            reader.read::<bool>()?.then(|| read_property(reader, *member)).transpose()?.as_slice(),
        ),
        Storage::Plain { zero, .. } => match model(ctx, zero) {
            AttrKind::Integer(Type::I1, _) => Attribute::bool(reader.read()?),
            AttrKind::Integer(ty, _) => {
                Attribute::integer(ctx, *ty, reader.number()?.cast_signed())
            }
            AttrKind::String(..) => Attribute::from_name(ctx, reader.name()?),
            AttrKind::DenseArray(model) if holds_words(model) => match model.element_type() {
                Type::I32 => {
                    Attribute::i32_array(ctx, &reader.list(|reader| Ok(reader.number()? as i32))?)
                }
                _ => Attribute::i64_array(
                    ctx,
                    &reader.list(|reader| Ok(reader.number()?.cast_signed()))?,
                ),
            },
            _ => reader.attribute()?,
        },
    })
}
