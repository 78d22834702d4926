//! Reads what a file holds besides ops: alias definitions and the metadata section.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::elements::hex_bytes;
use super::{Parser, Token, excerpt};
use crate::values::attributes::ResourceValue;
use crate::values::uniquer::lock;
use crate::{
    Attribute, Blob, Context, Diagnostic, Element, Name, Resource, Result, Severity, Type,
};

/// The names that a file has defined or used so far.
#[derive(Default)]
pub(super) struct Definitions<'a> {
    /// By name, with its `#` or `!`.
    pub(super) aliases: HashMap<&'a [u8], Aliased>,
    /// The name and offset of each location alias that was used before its definition.
    pub(super) deferred: Vec<(&'a [u8], usize)>,
    /// Where carried text first has each name that was no alias then.
    pub(super) unbound: HashMap<&'a [u8], usize>,
    pub(super) names: FileNames,
}

/// What gets its meaning where the file first uses it.
#[derive(Default)]
pub(super) struct FileNames {
    /// By its number in this file.
    pub(super) distinct: HashMap<u64, Distinct>,
    pub(super) resources: HashMap<Name, Resource>,
    /// The kind and the name of each recursive type whose body has been read.
    pub(super) bodies: HashSet<(&'static str, Name)>,
}

/// What is known of a distinct attribute.
#[derive(Clone, Copy)]
pub(super) struct Distinct {
    /// Its number in the context.
    pub(super) serial: u64,
    /// What it refers to, unless only carried text has mentioned it.
    pub(super) referenced: Option<Attribute>,
}

/// What a name that starts with `#` or `!` stands for.
#[derive(Clone, Copy)]
pub(super) enum Aliased {
    Type(Type),
    Attribute(Attribute),
}

impl Aliased {
    pub(super) fn attribute(self, ctx: &Context) -> Attribute {
        match self {
            Self::Attribute(attribute) => attribute,
            Self::Type(ty) => Attribute::from_type(ctx, ty),
        }
    }
}

impl Parser<'_> {
    /// Reads an alias definition or a metadata section, if one is next.
    pub(crate) fn top_level_item(&mut self) -> Result<bool> {
        match self.token() {
            Token::Hash | Token::Bang => self.alias_definition()?,
            Token::MetadataOpen => {
                self.delimited(Token::MetadataOpen, Token::MetadataClose, Self::section)?
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn alias_definition(&mut self) -> Result {
        let (name, is_type) = (self.token_text(), self.token() == Token::Bang);
        if name.contains(&b'.') {
            return Err(self.error("an alias cannot have a `.` in its name, which marks a dialect"));
        } else if self.definitions.aliases.contains_key(name) {
            return Err(self.error(format!("the alias `{}` is defined twice", excerpt(name))));
        }
        let start = self.offset();
        self.advance();
        self.expect(Token::Equal)?;
        let value =
            if is_type { Aliased::Type(self.ty()?) } else { Aliased::Attribute(self.attribute()?) };
        if let Some(&offset) = self.definitions.unbound.get(name) {
            // MLIR accepts this, and so did earlier releases, which also wrote it.
            let name = excerpt(name);
            let message =
                format!("the alias `{name}` is defined after this, so here it stays a name");
            let warning = Diagnostic::new(Severity::Warning, self.location_at(offset), message);
            self.ctx.emit(warning.with_note(self.location_at(start), "it is defined here"));
        }
        self.definitions.aliases.insert(name, value);
        Ok(())
    }

    /// Whether an alias is next, as opposed to a type or attribute of a dialect.
    pub(super) fn at_alias(&self, sigil: Token) -> bool {
        self.token() == sigil
            && self.lexer.byte(self.lexer.end) != b'<'
            && self.token_text().iter().all(|byte| *byte != b'.')
    }

    pub(super) fn alias_value(&self, name: &[u8], offset: usize) -> Result<Aliased> {
        let value = self.definitions.aliases.get(name).copied();
        value.ok_or_else(|| {
            self.error_at(offset, format!("the alias `{}` is not defined", excerpt(name)))
        })
    }

    /// Reads the use of an alias.
    pub(super) fn alias(&mut self) -> Result<Aliased> {
        let (ctx, start) = (self.ctx, self.offset());
        let value = self.alias_value(self.token_text(), start)?;
        self.advance();
        let element = match value {
            Aliased::Type(ty) => Element::Type(ty),
            Aliased::Attribute(attribute) => {
                attribute.as_location(ctx).map_or(attribute.into(), Element::Location)
            }
        };
        let extent = element.extent(ctx);
        // The innermost item is a level of the extent, but not one of `nested`.
        if self.depth + extent.depth > self.most_depth + 1 {
            return Err(self.too_deep(start));
        }
        self.expand(start, extent.size.into())?;
        if let Element::Location(_) = element {
            // A location prints through an alias again, so it need only fit, however often it is used.
            self.expansion_left += u64::from(extent.size);
        }
        Ok(value)
    }

    /// Reads the name of a resource.
    pub(super) fn resource(&mut self) -> Result<Resource> {
        let key = Name::from_bytes(self.ctx, &self.keyword_or_string()?);
        self.resource_named(key)
    }

    pub(super) fn resource_named(&mut self, key: Name) -> Result<Resource> {
        self.inherit(|file, own| {
            file.resources.get(&key).map(|known| _ = own.resources.insert(key, *known))
        })?;
        Ok(*self
            .definitions
            .names
            .resources
            .entry(key)
            .or_insert_with(|| Resource::new(self.ctx, key)))
    }

    /// The distinct attribute that has the number `id` in this file.
    pub(super) fn distinct_entry(&mut self, id: u64) -> Result<&mut Distinct> {
        self.inherit(|file, own| {
            let known = file.distinct.get(&id).filter(|known| known.referenced.is_some());
            known.map(|known| _ = own.distinct.insert(id, *known))
        })?;
        let new = || Distinct { serial: self.ctx.uniquer.new_serial(), referenced: None };
        Ok(self.definitions.names.distinct.entry(id).or_insert_with(new))
    }

    fn section(&mut self) -> Result {
        let external = self.eat_keyword("external_resources");
        if !external && !self.eat_keyword("dialect_resources") {
            return Err(self.expected("`dialect_resources` or `external_resources`"));
        }
        self.expect(Token::Colon)?;
        self.delimited(Token::LBrace, Token::RBrace, |parser| {
            let start = parser.offset();
            let group = parser.keyword()?;
            parser.expect(Token::Colon)?;
            if !external && group != "builtin" {
                return Err(parser.error_at(
                    start,
                    format!("no dialect `{group}` that has resources is registered"),
                ));
            }
            let group = Name::new(parser.ctx, group);
            parser.delimited(Token::LBrace, Token::RBrace, |parser| {
                if external {
                    return parser.external_entry(group);
                }
                let resource = parser.resource()?;
                parser.expect(Token::Colon)?;
                resource.set_blob(parser.ctx, parser.blob()?);
                Ok(())
            })
        })
    }

    fn external_entry(&mut self, group: Name) -> Result {
        let ctx = self.ctx;
        let key = Name::from_bytes(ctx, &self.keyword_or_string()?);
        self.expect(Token::Colon)?;
        let value = match self.token_text() {
            b"true" | b"false" => ResourceValue::Bool(self.keyword()? == "true"),
            [b'"', b'0', b'x', ..] => ResourceValue::Blob(Arc::new(self.blob()?)),
            _ => ResourceValue::String(Name::from_bytes(ctx, &self.string()?)),
        };
        ctx.uniquer.note_aliasable();
        lock(&ctx.uniquer.resources.external).push((group, key, value));
        Ok(())
    }

    fn blob(&mut self) -> Result<Blob> {
        let start = self.offset();
        let token = self.take(Token::String)?;
        let read =
            hex_bytes(self.ctx, token).map(|(first, bytes)| (u32::from_le_bytes(first), bytes));
        let Some((alignment, bytes)) = read.filter(|(n, _)| *n == 0 || n.is_power_of_two()) else {
            let message = match hex_bytes::<0>(self.ctx, token) {
                Some(_) => "a blob must start with its alignment: a power of two, in four bytes",
                None => "expected `0x` and pairs of hexadecimal digits",
            };
            return Err(self.error_at(start, message));
        };
        Ok(Blob { alignment, bytes })
    }
}
