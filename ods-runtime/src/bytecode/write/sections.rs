//! Puts a file together.

use std::ops::Range;

use foldhash::HashMap;

use super::Writer;
use super::numbering::{self, Dialects, Item, Spans, Table};
use super::ops::OpWriter;
use super::tape::{Numbers, Output};
use crate::bytecode::dialect::hooks_of;
use crate::bytecode::format::{self, resource, section};
use crate::bytecode::properties::Plan;
use crate::bytecode::{VERSION, builtin_attributes};
use crate::values::attributes::ResourceValue;
use crate::{Error, Ir, Name, OpId, OpKind, Printer, Result};

/// A greater alignment would only make the file grow by as much.
const MOST_ALIGNMENT: u32 = 1 << 24;

pub(in crate::bytecode) fn file<'c>(root: OpId, ir: &Ir<'c>, version: u64) -> Result<Output<'c>> {
    if version > VERSION {
        return Err(Error::message(format!(
            "there is no version {version} of the bytecode; the newest is {VERSION}"
        )));
    }
    let (ctx, mut writer) = (ir.ctx(), Writer::new(ir.ctx()));
    let mut ops = OpWriter::new(&mut writer, ir, root, version);
    let (tokens, properties) = ops.write(root)?;
    let (mut kinds, mut dialects) = (ops.kinds, Dialects::new(Name::new(ctx, "builtin")));
    kinds.dialects = kinds
        .items
        .iter()
        .map(|(kind, _)| dialects.number(Name::from_bytes(ctx, halves(ctx, kind).0)))
        .collect();
    let spans = writer.encode_entries(&mut dialects);
    let orders = [writer.attributes.order(), writer.types.order(), kinds.order()];
    let [attributes, types, op_names] = orders.each_ref().map(|order| numbering::numbers(order));
    let mut numbers = Numbers { attributes, types, op_names, ..Numbers::default() };

    let (mut file, mut printer) =
        (Output::default(), writer.text_printer(ctx, &numbers.attributes));
    file.bytes.extend(format::MAGIC);
    file.number(version);
    file.bytes.extend(
        format::PRODUCER.bytes().chain(concat!(" ", env!("CARGO_PKG_VERSION"), "\0").bytes()),
    );
    file.section(
        section::DIALECTS,
        writer.dialect_section(&dialects, &kinds, &orders[2], version)?,
        1,
    );
    let (sizes, entries) =
        writer.entry_sections(&spans, [&orders[0], &orders[1]], &numbers, &mut printer);
    file.section(section::ENTRY_SIZES, sizes, 1);
    file.section(section::ENTRIES, entries, 1);
    let (properties, mut ops) =
        (writer.property_section(properties, &mut numbers), Output::default());
    numbers.spell_models(&writer.tape);
    ops.bytes.reserve(6 * tokens.len());
    ops.tokens(&writer.tape, tokens, &numbers);
    file.section(section::OPS, ops, 1);
    writer.resource_sections(&mut file, &printer)?;
    file.section(section::STRINGS, writer.string_section(), 1);
    if version >= format::PROPERTIES {
        file.section(section::PROPERTIES, properties, 1);
    }
    Ok(file)
}

/// An op's name before and after its first dot. One that would not read back from those is kept whole.
fn halves<'c>(ctx: &'c crate::Context, kind: &OpKind) -> (&'c [u8], &'c [u8]) {
    let name = kind.name.as_bytes(ctx);
    memchr::memchr(b'.', name)
        .filter(|dot| dot + 1 < name.len())
        .map_or((name, &[]), |dot| (&name[..dot], &name[dot + 1..]))
}

impl<'c> Writer<'c> {
    /// A string, with a flag if the version has one.
    fn flagged_string(&mut self, out: &mut Output<'c>, name: Name, flag: Option<bool>) {
        let number = self.string_number(name);
        out.number(flag.map_or(number, |flag| number << 1 | u64::from(flag)));
    }

    fn dialect_section(
        &mut self,
        dialects: &Dialects,
        kinds: &Table<(&OpKind, Plan)>,
        order: &[u32],
        version: u64,
    ) -> Result<Output<'c>> {
        let (ctx, mut out) = (self.ctx, Output::default());
        out.number(dialects.names.len());
        for &name in &dialects.names {
            let hooks = hooks_of(ctx, name.as_str(ctx));
            let own = hooks.map_or(&[][..], |hooks| hooks.version());
            let has_version = (version >= format::DIALECT_VERSIONS).then_some(!own.is_empty());
            self.flagged_string(&mut out, name, has_version);
            if has_version == Some(true) {
                let mut numbers = Output::default();
                own.iter().for_each(|&number| numbers.number(number));
                out.section(section::DIALECT_VERSION, numbers, 1);
            } else if !own.is_empty() {
                let name = name.as_str(ctx);
                return Err(Error::message(format!(
                    "version 0 of the bytecode has no place for the version of the dialect '{name}'"
                )));
            }
        }
        if version >= format::OPTIONAL_ARGUMENT_LOCATIONS {
            out.number(order.len());
        }
        kinds.groups(order, &mut out, |out, place| {
            let kind = kinds.items[place].0;
            let is_registered =
                (version >= format::PROPERTIES).then_some(kind.definition().is_some());
            self.flagged_string(out, Name::from_bytes(ctx, halves(ctx, kind).1), is_registered);
        });
        Ok(out)
    }

    /// The sizes of the attributes and types, and their bytes.
    fn entry_sections(
        &self,
        spans: &(Spans, Spans),
        orders: [&[u32]; 2],
        numbers: &Numbers,
        printer: &mut Printer<'_>,
    ) -> (Output<'c>, Output<'c>) {
        let (mut sizes, mut entries) = (Output::default(), Output::default());
        let attributes = orders[0].len() + self.positions.len();
        sizes.bytes.reserve(2 * attributes);
        entries.bytes.reserve(10 * attributes);
        sizes.number(attributes);
        sizes.number(orders[1].len());
        let encoded = |entries: &mut Output<'c>, span: &Range<u32>| {
            entries.tokens(&self.tape, span.start as usize..span.end as usize, numbers);
            true
        };
        let text = |entries: &mut Output<'c>, printer: &mut Printer<'_>| {
            entries.bytes.append(&mut printer.out);
            entries.bytes.push(0);
            false
        };
        self.attributes.groups(orders[0], &mut sizes, |sizes, place| {
            let (start, item) = (entries.len(), self.attributes.items[place]);
            let is_encoded = match item {
                Item::Location(location)
                    if let Some(at) = numbering::position(self.ctx, location) =>
                {
                    self.position(&mut entries, at, numbers);
                    true
                }
                Item::Attribute(attribute) if spans.0[place].is_empty() => {
                    printer.attribute(attribute);
                    text(&mut entries, printer)
                }
                _ => encoded(&mut entries, &spans.0[place]),
            };
            sizes.number((entries.len() - start) << 1 | usize::from(is_encoded));
        });
        if !self.positions.is_empty() {
            // They are one more group, of the first dialect.
            sizes.number(0);
            sizes.number(self.positions.len());
        }
        self.position_entries(&mut sizes, &mut entries, numbers);
        self.types.groups(orders[1], &mut sizes, |sizes, place| {
            let start = entries.len();
            let is_encoded = if spans.1[place].is_empty() {
                printer.ty(self.types.items[place]);
                text(&mut entries, printer)
            } else {
                encoded(&mut entries, &spans.1[place])
            };
            sizes.number((entries.len() - start) << 1 | usize::from(is_encoded));
        });
        (sizes, entries)
    }

    #[inline(always)]
    fn position(
        &self,
        entries: &mut Output<'c>,
        (file, line, column): (Name, u32, u32),
        numbers: &Numbers,
    ) {
        entries.number(builtin_attributes::POSITION);
        entries.number(numbers.attributes[self.known_string_attributes[file.index()] as usize - 1]);
        entries.number(line);
        entries.number(column);
    }

    #[inline(never)]
    fn position_entries(
        &self,
        sizes: &mut Output<'c>,
        entries: &mut Output<'c>,
        numbers: &Numbers,
    ) {
        for at in self.positions.iter().filter_map(|location| location.packed_position()) {
            let start = entries.bytes.len();
            self.position(entries, at, numbers);
            sizes.number((entries.bytes.len() - start) << 1 | 1);
        }
    }

    /// Ops of different kinds may have the same bytes, and then share them.
    fn property_section(&self, sets: Vec<Range<usize>>, numbers: &mut Numbers) -> Output<'c> {
        let (mut known, mut all) = (HashMap::default(), Vec::new());
        for tokens in sets {
            let (mut set, next) = (Output::default(), known.len() as u32);
            set.tokens(&self.tape, tokens, numbers);
            numbers.properties.push(*known.entry(set.bytes).or_insert_with_key(|bytes| {
                format::push_number(&mut all, bytes.len() as u64);
                all.extend_from_slice(bytes);
                next
            }));
        }
        let mut out = Output::default();
        out.number(known.len());
        out.bytes.append(&mut all);
        out
    }

    fn resource_sections(&mut self, file: &mut Output<'c>, printer: &Printer<'_>) -> Result {
        let (ctx, mut sizes, mut data, mut alignment) =
            (self.ctx, Output::default(), Output::default(), 1);
        let mut entry =
            |writer: &mut Self, sizes: &mut Output<'c>, key: Name, value: Option<ResourceValue>| {
                let start = data.len();
                let kind = match value {
                    None => resource::BLOB,
                    Some(ResourceValue::Bool(value)) => {
                        data.bytes.push(value.into());
                        resource::BOOL
                    }
                    Some(ResourceValue::String(text)) => {
                        data.number(writer.string_number(text));
                        resource::STRING
                    }
                    Some(ResourceValue::Blob(blob)) => {
                        let own = blob.alignment.max(1);
                        if own > MOST_ALIGNMENT {
                            let key = key.as_str(ctx);
                            return Err(Error::message(format!(
                                "the alignment of '{key}' is past the limit of {MOST_ALIGNMENT}"
                            )));
                        }
                        alignment = alignment.max(own);
                        data.number(own);
                        data.number(blob.bytes.len());
                        data.align(own);
                        data.resource(blob);
                        resource::BLOB
                    }
                };
                sizes.number(writer.string_number(key));
                sizes.number(data.len() - start);
                sizes.bytes.push(kind);
                Ok(())
            };
        let external = ctx.uniquer.resources.external_groups();
        sizes.number(external.len());
        for (group, entries) in external {
            sizes.number(self.string_number(group));
            sizes.number(entries.len());
            entries
                .into_iter()
                .try_for_each(|(key, value)| entry(self, &mut sizes, key, Some(value)))?;
        }
        let used = printer.used_resources();
        if !used.is_empty() {
            sizes.number(0);
            sizes.number(used.len());
            for (resource, key) in used {
                entry(self, &mut sizes, key, resource.blob(ctx).map(ResourceValue::Blob))?;
            }
        }
        file.section(section::RESOURCE_SIZES, sizes, 1);
        file.section(section::RESOURCES, data, alignment);
        Ok(())
    }

    fn string_section(&self) -> Output<'c> {
        let (mut out, strings) =
            (Output::default(), self.strings.iter().map(|name| name.as_bytes(self.ctx)));
        out.number(strings.len());
        strings.clone().rev().for_each(|bytes| out.number(bytes.len() + 1));
        for bytes in strings {
            out.bytes.extend_from_slice(bytes);
            out.bytes.push(0);
        }
        out
    }
}
