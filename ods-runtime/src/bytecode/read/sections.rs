//! The header of a file, and the sections that its ops refer to.

use std::sync::Arc;

use super::{Reader, ops};
use crate::bytecode::dialect::hooks_of;
use crate::bytecode::format::{self, MAGIC, PADDING, resource, section};
use crate::bytecode::{BytecodeDialect, VERSION};
use crate::support::limits;
use crate::text::ops::parse::ReadFile;
use crate::values::attributes::ResourceValue;
use crate::values::uniquer::lock;
use crate::{Blob, Ir, Location, Name, Resource, Result, Source};

const SECTION_NAMES: [&str; 9] = [
    "strings",
    "dialects",
    "types and attributes",
    "sizes of types and attributes",
    "ops",
    "resources",
    "sizes of resources",
    "a dialect's version",
    "properties",
];

/// A dialect as the file lists it.
pub(super) struct StoredDialect<'a> {
    pub name: &'a [u8],
    pub hooks: Option<&'static dyn BytecodeDialect>,
    pub version: Vec<u64>,
}

/// An op's name, and whether the op was registered with the writer.
pub(super) struct StoredName {
    pub name: Name,
    pub was_registered: bool,
}

pub(in crate::bytecode) fn file(ir: &mut Ir, source: Source<'_>) -> Result<ReadFile> {
    let (ctx, file_name) = (ir.ctx(), Name::new(ir.ctx(), source.name));
    let mut reader = Reader {
        ctx,
        file: source.text,
        rest: &source.text[MAGIC.len()..],
        location: Location::file(ctx, file_name, 0, 0),
        version: 0,
        strings: Vec::new(),
        dialects: Vec::new(),
        dialect: 0,
        tables: Default::default(),
        resources: Vec::new(),
        names: Default::default(),
        is_ours: false,
        expansion_left: limits::expansion(source.text),
    };
    reader.header()?;
    let (sections, end) = (reader.sections()?, reader.rest);
    let optional = |id: u8| sections[usize::from(id)].unwrap_or(end);
    let required = |reader: &Reader<'_>, id: u8| {
        let missing = || {
            reader
                .error(format_args!("the section of {} is missing", SECTION_NAMES[usize::from(id)]))
        };
        sections[usize::from(id)].ok_or_else(missing)
    };
    reader.within(required(&reader, section::STRINGS)?, Reader::strings)?;
    let names = reader.within(required(&reader, section::DIALECTS)?, Reader::dialects)?;
    let entries = required(&reader, section::ENTRIES)?;
    reader
        .within(required(&reader, section::ENTRY_SIZES)?, |reader| reader.entry_sizes(entries))?;
    reader.within(optional(section::RESOURCE_SIZES), |reader| {
        reader.resources(optional(section::RESOURCES))
    })?;
    let properties = reader.within(optional(section::PROPERTIES), |reader| {
        if reader.rest.is_empty() { Ok(Vec::new()) } else { reader.list(Reader::bytes) }
    })?;
    let block = reader.within(required(&reader, section::OPS)?, |reader| {
        ops::read(reader, ir, &names, &properties)
    })?;
    let file @ ReadFile { module, .. } = ir.file_of(block, file_name);
    for dialect in &reader.dialects {
        if let Some(hooks) = dialect.hooks.filter(|hooks| *dialect.version < *hooks.version()) {
            hooks
                .upgrade(ir, module, &dialect.version)
                .map_err(|error| error.or_at(reader.location))?;
        }
    }
    Ok(file)
}

fn dotted(version: &[u64]) -> String {
    if version.is_empty() {
        "none".into()
    } else {
        Vec::from_iter(version.iter().take(8).map(u64::to_string)).join(".")
    }
}

impl<'a> Reader<'a> {
    fn header(&mut self) -> Result {
        self.version = self.number()?;
        let producer =
            self.take(memchr::memchr(0, self.rest).ok_or_else(|| self.cut_short())? + 1)?;
        self.is_ours = producer.starts_with(format::PRODUCER.as_bytes());
        if self.version > VERSION {
            let (version, producer) =
                (self.version, producer[..producer.len().min(60) - 1].escape_ascii());
            return Err(self.error(format_args!(
                "this is version {version} of the bytecode, written by '{producer}'; the newest that can be read is {VERSION}"
            )));
        }
        Ok(())
    }

    /// Skips the padding up to a multiple of `alignment`, and takes `size` bytes.
    fn aligned(&mut self, alignment: u32, size: usize) -> Result<&'a [u8]> {
        if !alignment.is_power_of_two() {
            return Err(self.error(format_args!("the alignment {alignment} is no power of two")));
        }
        let padding =
            self.take(self.offset().next_multiple_of(alignment as usize) - self.offset())?;
        if padding.iter().any(|&byte| byte != PADDING) {
            return Err(self.error("the padding before this holds other bytes"));
        }
        self.take(size)
    }

    /// The id and the contents of the next section.
    pub(super) fn section(&mut self) -> Result<(u8, &'a [u8])> {
        let (id, size) = (self.byte()?, self.number_as()?);
        let alignment = if id & section::ALIGNED == 0 { 1 } else { self.number_as()? };
        Ok((id & !section::ALIGNED, self.aligned(alignment, size)?))
    }

    pub(super) fn inner_section(&mut self, id: u8) -> Result<&'a [u8]> {
        let (found, contents) = self.section()?;
        let wrong = || {
            self.error(format_args!(
                "expected a section of {} before this",
                SECTION_NAMES[usize::from(id)]
            ))
        };
        if found == id { Ok(contents) } else { Err(wrong()) }
    }

    fn sections(&mut self) -> Result<[Option<&'a [u8]>; SECTION_NAMES.len()]> {
        let mut sections = [None; SECTION_NAMES.len()];
        while !self.rest.is_empty() {
            let (id, contents) = self.section()?;
            if sections
                .get_mut(usize::from(id))
                .is_none_or(|section| section.replace(contents).is_some())
            {
                return Err(self.error(format_args!(
                    "the section before this has the id {id}, which is unknown or taken"
                )));
            }
        }
        Ok(sections)
    }

    /// The sizes come last to first, and count the zero that ends each string.
    fn strings(&mut self) -> Result {
        for size in self.list(Self::number_as::<usize>)?.into_iter().rev() {
            let Some((0, bytes)) = self.take(size)?.split_last() else {
                return Err(self.error("a string lacks its end"));
            };
            self.strings.push((bytes, None));
        }
        Ok(())
    }

    /// A string, and the flag that goes with it from the version `since` on.
    fn flagged_string(&mut self, since: u64) -> Result<(&'a [u8], bool)> {
        let (index, flag) =
            if self.version >= since { self.flagged()? } else { (self.number_as()?, false) };
        let string = self.string_at(index)?;
        self.expand(string.len() as u64).map(|()| (string, flag))
    }

    fn dialect(&mut self) -> Result<StoredDialect<'a>> {
        let (name, has_version) = self.flagged_string(format::DIALECT_VERSIONS)?;
        let definition =
            std::str::from_utf8(name).ok().and_then(|name| self.ctx.load_dialect(name));
        let hooks = definition.and_then(|known| hooks_of(self.ctx, known.name));
        if self.dialects.iter().any(|known| hooks.is_some() && known.name == name) {
            return Err(
                self.error(format_args!("the dialect '{}' is listed twice", name.escape_ascii()))
            );
        }
        let (stored, mut version) = (
            has_version.then(|| self.inner_section(section::DIALECT_VERSION)).transpose()?,
            Vec::new(),
        );
        if let Some(stored) = stored.filter(|_| definition.is_some()) {
            version = self.within(stored, |reader| {
                std::iter::from_fn(|| (!reader.rest.is_empty()).then(|| reader.number())).collect()
            })?;
        }
        let known = hooks.map_or(&[][..], |hooks| hooks.version());
        if *version > *known {
            let (name, version, known) = (name.escape_ascii(), dotted(&version), dotted(known));
            return Err(self.error(format_args!(
                "the dialect '{name}' has version {version} in this file, and {known} here"
            )));
        }
        Ok(StoredDialect { name, hooks, version })
    }

    /// Reads the dialects, and returns the names of the ops.
    fn dialects(&mut self) -> Result<Vec<StoredName>> {
        for _ in 0..self.count()? {
            let dialect = self.dialect()?;
            self.dialects.push(dialect);
        }
        if self.version >= format::OPTIONAL_ARGUMENT_LOCATIONS {
            self.count()?;
        }
        let mut names = Vec::new();
        while !self.rest.is_empty() {
            let dialect = self
                .index(self.dialects.len(), "dialect")
                .map(|index| self.dialects[index].name)?;
            for _ in 0..self.count()? {
                let (own, was_registered) = self.flagged_string(format::PROPERTIES)?;
                self.expand(dialect.len() as u64)?;
                let name =
                    if own.is_empty() { dialect.to_vec() } else { [dialect, own].join(&b'.') };
                if name.is_empty() || name.contains(&0) {
                    return Err(
                        self.error("the name of an op can neither be empty nor hold a zero byte")
                    );
                }
                names.push(StoredName { name: Name::from_bytes(self.ctx, &name), was_registered });
            }
        }
        Ok(names)
    }

    /// The key and the value of the next resource, whose bytes are the first of `data`.
    fn resource_entry(&mut self, data: &mut &'a [u8]) -> Result<(Name, Option<ResourceValue>)> {
        let (key, size, kind) = (self.name()?, self.number_as()?, self.byte()?);
        self.expand(key.as_bytes(self.ctx).len() as u64)?;
        let own = data.split_off(..size).ok_or_else(|| self.cut_short())?;
        let value = self.within(own, |reader| match kind {
            _ if own.is_empty() => Ok(None),
            resource::BOOL => Ok(Some(ResourceValue::Bool(reader.read()?))),
            resource::STRING => {
                let text = reader.name()?;
                reader
                    .expand(text.as_bytes(reader.ctx).len() as u64)
                    .map(|()| Some(ResourceValue::String(text)))
            }
            resource::BLOB => {
                let (alignment, size) = (reader.number_as()?, reader.number_as()?);
                Ok(Some(ResourceValue::Blob(Arc::new(Blob {
                    alignment,
                    bytes: reader.aligned(alignment, size)?.to_vec().into(),
                }))))
            }
            _ => Err(reader.error(format_args!("no resource is of the kind {kind}"))),
        })?;
        Ok((key, value))
    }

    /// Reads the groups that other tools left, and then those of dialects.
    fn resources(&mut self, mut data: &'a [u8]) -> Result {
        let ctx = self.ctx;
        for _ in 0..if self.rest.is_empty() { 0 } else { self.count()? } {
            let group = self.name()?;
            self.expand(group.as_bytes(ctx).len() as u64)?;
            if !crate::text::is_keyword(group.as_bytes(ctx)) {
                return Err(self.error("the name of a group of resources must be a keyword"));
            }
            for _ in 0..self.count()? {
                let (key, value) = self.resource_entry(&mut data)?;
                ctx.uniquer.note_aliasable();
                lock(&ctx.uniquer.resources.external)
                    .extend(value.map(|value| (group, key, value)));
            }
        }
        while !self.rest.is_empty() {
            let dialect = self
                .index(self.dialects.len(), "dialect")
                .map(|index| self.dialects[index].name)?;
            for _ in 0..self.count()? {
                let (key, value) = self.resource_entry(&mut data)?;
                let resource = Resource::new(ctx, key);
                match value {
                    _ if dialect != b"builtin" => {
                        return Err(self.error(format_args!(
                            "no dialect '{}' that has resources is registered",
                            dialect.escape_ascii()
                        )));
                    }
                    Some(ResourceValue::Blob(blob)) => {
                        resource.set_blob(ctx, Arc::unwrap_or_clone(blob))
                    }
                    Some(_) => return Err(self.error("a builtin resource must be a blob")),
                    None => {}
                }
                self.resources.push(resource);
                if self.names.resources.insert(key, resource).is_some() {
                    return Err(self.error("two resources have the same key"));
                }
            }
        }
        Ok(())
    }
}
