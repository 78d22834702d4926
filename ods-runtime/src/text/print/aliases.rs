//! Chooses, defines and uses aliases such as `#map1`.
//!
//! Everything is printed twice. The first run only notes what is printed, and inside what.

use std::borrow::Cow;
use std::fmt::Write;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::attributes::TypeSuffix;
use super::{Printer, Spellings};
use crate::support::stack::with_stack;
use crate::values::types::LONG_TUPLE;
use crate::{AttrKind, Attribute, Context, Element, Type, TypeKind};

/// Something that the first run met.
struct Seen {
    element: Element,
    name: Option<Cow<'static, str>>,
    /// Zero if no alias is involved. Otherwise it is more than that of every part.
    depth: u32,
    /// Whether only the locations after ops use it, so that its definition can come last.
    deferred: bool,
    /// Whether it is being printed, so that `depth` may still rise.
    is_open: bool,
    parts: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Collector {
    seen: Vec<Seen>,
    positions: HashMap<Element, usize>,
    /// What is being printed, if this is inside something.
    parent: Option<usize>,
    deferring: bool,
    /// Whether this serves an [`AliasProbe`].
    probing: bool,
}

impl Collector {
    /// Moves an element's definition, and those it relies on, ahead of the ops.
    fn require_early(&mut self, position: usize) {
        if !self.seen[position].deferred {
            return;
        }
        let mut pending = vec![position];
        while let Some(next) = pending.pop() {
            if std::mem::take(&mut self.seen[next].deferred) {
                pending.extend(&self.seen[next].parts);
            }
        }
    }
}

pub(super) struct Aliases {
    /// Each element, its alias with the `#` or `!`, and whether it is deferred.
    definitions: Vec<(Element, String, bool)>,
    positions: HashMap<Element, usize>,
}

fn suggested_name(ctx: &Context, element: Element) -> Option<Cow<'static, str>> {
    let item = match element {
        Element::Location(_) => return Some("loc".into()),
        Element::Type(ty) => match ty.kind(ctx) {
            TypeKind::Tuple(members) if members.len() > LONG_TUPLE => return Some("tuple".into()),
            TypeKind::Dialect(value) => &value.item,
            _ => return None,
        },
        Element::Attribute(attribute) => match attribute.kind(ctx) {
            AttrKind::AffineMap(_) => return Some("map".into()),
            AttrKind::IntegerSet(_) => return Some("set".into()),
            AttrKind::Distinct(_, to) if *to != Attribute::UNIT => return Some("distinct".into()),
            AttrKind::Dialect(value) => &value.item,
            _ => return None,
        },
    };
    item.alias(ctx).filter(|name| !name.is_empty()).map(|name| sanitize(name).into())
}

/// Makes any text a valid alias name.
fn sanitize(name: String) -> String {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"$_-".contains(&byte);
    let starts_with_digit = name.starts_with(|c: char| c.is_ascii_digit());
    if !starts_with_digit && name.bytes().all(is_allowed) {
        return name;
    }
    let mut valid = String::from(if starts_with_digit { "_" } else { "" });
    for byte in name.bytes() {
        match byte {
            b' ' => valid.push('_'),
            _ if is_allowed(byte) => valid.push(byte.into()),
            _ => drop(write!(valid, "{byte:X}")),
        }
    }
    valid
}

impl Aliases {
    fn new(ctx: &Context, mut seen: Vec<Seen>) -> Self {
        let is_type = |item: &Seen| matches!(item.element, Element::Type(_));
        seen.retain(|item| item.name.is_some());
        seen.sort_by(|a, b| (a.depth, !is_type(a), &a.name).cmp(&(b.depth, !is_type(b), &b.name)));
        let (mut used, mut counts) = (HashSet::default(), HashMap::<&str, usize>::default());
        let mut definitions = Vec::with_capacity(seen.len());
        for item in &seen {
            let base = item.name.as_deref().unwrap_or_default();
            let gap = if base.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
            let sigil = if is_type(item) { '!' } else { '#' };
            let count = counts.entry(base).or_default();
            let name = loop {
                let name =
                    if *count == 0 { base.to_owned() } else { format!("{base}{gap}{count}") };
                *count += 1;
                let alias = format!("{sigil}{name}");
                if !ctx.uniquer.carried.is_unbound(&alias) && used.insert(name) {
                    break alias;
                }
            };
            definitions.push((item.element, name, item.deferred));
        }
        let positions = definitions.iter().enumerate().map(|(at, item)| (item.0, at)).collect();
        Self { definitions, positions }
    }
}

/// Tells which types and attributes may show an alias, by trying each of them once.
pub(crate) struct AliasProbe<'a> {
    printer: Printer<'a>,
    /// By id.
    types: Vec<Option<bool>>,
    attributes: Vec<Option<bool>>,
}

impl<'a> AliasProbe<'a> {
    pub(crate) fn new(ctx: &'a Context) -> Self {
        // What is tried is printed as a part of this one, whose depth then gives the answer.
        let element = Attribute::UNIT.into();
        let root = Seen {
            element,
            name: None,
            depth: 0,
            deferred: false,
            is_open: true,
            parts: Vec::new(),
        };
        let collector =
            Collector { seen: vec![root], parent: Some(0), probing: true, ..Collector::default() };
        let printer = Printer { collector: Some(Box::new(collector)), ..Printer::new(ctx) };
        Self { printer, types: Vec::new(), attributes: Vec::new() }
    }

    #[inline]
    pub(crate) fn ty(&mut self, ty: Type) -> bool {
        let known = self.types.get(ty.index()).copied().flatten();
        known.unwrap_or_else(|| {
            Self::learn(&mut self.printer, &mut self.types, ty.index(), &|printer| printer.ty(ty))
        })
    }

    #[inline]
    pub(crate) fn attribute(&mut self, attr: Attribute) -> bool {
        let known = self.attributes.get(attr.index()).copied().flatten();
        known.unwrap_or_else(|| {
            Self::learn(&mut self.printer, &mut self.attributes, attr.index(), &|printer| {
                printer.attribute(attr)
            })
        })
    }

    #[inline(never)]
    fn learn(
        printer: &mut Printer,
        answers: &mut Vec<Option<bool>>,
        index: usize,
        write: &dyn Fn(&mut Printer),
    ) -> bool {
        write(printer);
        printer.out.clear();
        let answer = printer
            .collector
            .as_mut()
            .is_some_and(|collector| std::mem::take(&mut collector.seen[0].depth) != 0);
        answers.resize(answers.len().max(index + 1), None);
        answers[index] = Some(answer);
        answer
    }
}

impl Printer<'_> {
    /// Starts the first run, whose text is to be thrown away.
    pub(crate) fn begin_collecting(&mut self) {
        (self.types, self.attributes) = (Spellings::default(), Spellings::default());
        self.formatted = Default::default();
        (self.collector, self.aliases) = (Some(Box::default()), None);
    }

    #[inline]
    pub(crate) fn is_collecting(&self) -> bool {
        self.collector.is_some()
    }

    /// Ends the first run, empties the buffer, and names the aliases.
    pub(crate) fn end_collecting(&mut self) {
        let Some(collector) = self.collector.take() else { return };
        *self = Self { streams: self.streams, ..Self::abridging(self.ctx, self.abridgement) };
        self.aliases = Some(Arc::new(Aliases::new(self.ctx, collector.seen)));
    }

    /// How many things were numbered or listed in the order of their use.
    pub(crate) fn numbered(&self) -> usize {
        self.distinct.len() + self.resources.len()
    }

    /// A printer for another thread, which spells all alike that this one has met. Its text is right unless
    /// [`Self::numbered`] has risen.
    pub(crate) fn fork(&self) -> Self {
        let (aliases, distinct, resources) =
            (self.aliases.clone(), self.distinct.clone(), self.resources.clone());
        Self {
            aliases,
            distinct,
            resources,
            streams: self.streams,
            ..Self::abridging(self.ctx, self.abridgement)
        }
    }

    /// Writes the definitions that go before the ops.
    pub(crate) fn leading_aliases(&mut self) {
        self.alias_definitions(false);
    }

    /// Writes the definitions that only locations use, which go after the ops.
    pub(crate) fn deferred_aliases(&mut self) {
        self.alias_definitions(true);
    }

    fn alias_definitions(&mut self, deferred: bool) {
        let Some(aliases) = self.aliases.clone() else { return };
        for (position, (element, name, is_deferred)) in aliases.definitions.iter().enumerate() {
            if *is_deferred != deferred {
                continue;
            }
            self.defined = position;
            self.wrapped(name, " = ", |_| {});
            match *element {
                Element::Type(ty) => self.spell_type(ty),
                Element::Attribute(attribute) => {
                    self.spell_attribute(attribute, TypeSuffix::Always)
                }
                Element::Location(location) => self.whole_location(location),
            }
            self.text("\n");
        }
        self.defined = usize::MAX;
    }

    /// Runs `write`, letting what it prints be defined after the ops.
    pub(super) fn deferrable(&mut self, write: impl FnOnce(&mut Self)) {
        let Some(collector) = self.collector.as_mut().filter(|c| c.parent.is_none()) else {
            return write(self);
        };
        collector.deferring = true;
        write(self);
        if let Some(collector) = &mut self.collector {
            collector.deferring = false;
        }
    }

    /// Writes the element's alias, or else lets `spell` write the element.
    #[inline]
    pub(super) fn aliased(&mut self, element: Element, spell: impl FnOnce(&mut Self) + Send) {
        if self.is_collecting() {
            return self.collect(element, spell);
        }
        // A recursive type can meet its own alias before that is defined.
        if let Some(aliases) = &self.aliases
            && let Some(&position) = aliases.positions.get(&element)
            && position < self.defined
        {
            self.out.extend_from_slice(aliases.definitions[position].1.as_bytes());
        } else if self.out.len() <= self.limit {
            with_stack(|| spell(self));
        }
    }

    fn collect(&mut self, element: Element, spell: impl FnOnce(&mut Self) + Send) {
        let Some(collector) = &mut self.collector else { return };
        let (next, parent, deferred) =
            (collector.seen.len(), collector.parent, collector.deferring);
        let position = *collector.positions.entry(element).or_insert(next);
        if position == next {
            let name = suggested_name(self.ctx, element);
            let depth = name.is_some().into();
            collector.seen.push(Seen {
                element,
                name,
                depth,
                deferred,
                is_open: true,
                parts: Vec::new(),
            });
            collector.parent = Some(position);
            with_stack(|| spell(self));
        }
        let Some(collector) = &mut self.collector else { return };
        collector.parent = parent;
        collector.seen[position].is_open &= position != next;
        if !deferred {
            collector.require_early(position);
        }
        // What lies inside a recursive type may lead to an alias through the rest of that type.
        let seen = &collector.seen[position];
        let depth = seen.depth.max((collector.probing && seen.is_open).into());
        if let Some(parent) = parent.filter(|_| depth != 0) {
            let parent = &mut collector.seen[parent];
            parent.depth = parent.depth.max(depth + 1);
            parent.parts.push(position);
        }
    }
}
