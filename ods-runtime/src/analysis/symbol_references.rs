//! Finds the symbol references that ops hold, at any depth of their attributes, types and locations.

use foldhash::{HashMap, HashSet};

use crate::{
    AttrKind, Attribute, Context, Element, Ir, LocationKind, Name, OpId, Printer, Region, TypeKind,
};

impl OpId {
    /// Calls `visit` with each symbol reference that the op holds, however deeply: in its attributes, in the types of
    /// its operands, results and block arguments, and in its locations.
    ///
    /// In text that is carried for an unregistered type or attribute, each `@name` counts as one.
    pub fn for_each_symbol_reference(self, ir: &Ir, mut visit: impl FnMut(Attribute)) {
        References::default().of_op(ir, self, &mut visit);
    }
}

/// Remembers what it has searched, because many ops share their types, attributes and locations.
#[derive(Default)]
pub(crate) struct References {
    /// The elements that hold no reference.
    barren: HashSet<Element>,
    found: HashMap<Element, Vec<Attribute>>,
}

impl References {
    /// See [`OpId::for_each_symbol_reference`].
    pub(crate) fn of_op(&mut self, ir: &Ir, op: OpId, visit: &mut dyn FnMut(Attribute)) {
        self.of_attributes(ir, op, visit);
        self.of_element(ir.ctx(), op.location(ir).into(), visit);
        for value in op.operands(ir).iter().chain(op.results(ir)) {
            self.of_element(ir.ctx(), value.ty(ir).into(), visit);
        }
        op.regions(ir).iter().for_each(|region| self.of_block_arguments(ir, *region, visit));
    }

    pub(crate) fn of_attributes(&mut self, ir: &Ir, op: OpId, visit: &mut dyn FnMut(Attribute)) {
        let discardable = op.discardable_attrs(ir).iter().map(|(_, value)| *value);
        for attr in op.slots(ir).iter().flatten().copied().chain(discardable) {
            match attr.kind(ir.ctx()) {
                AttrKind::Symbol(..) => visit(attr),
                _ => self.of_element(ir.ctx(), attr.into(), visit),
            }
        }
    }

    pub(crate) fn of_block_arguments(
        &mut self,
        ir: &Ir,
        region: Region,
        visit: &mut dyn FnMut(Attribute),
    ) {
        for argument in region.blocks(ir).flat_map(|block| block.arguments(ir)) {
            self.of_element(ir.ctx(), argument.ty(ir).into(), visit);
            self.of_element(ir.ctx(), argument.location(ir).into(), visit);
        }
    }

    fn of_element(&mut self, ctx: &Context, top: Element, visit: &mut dyn FnMut(Attribute)) {
        if self.is_barren(ctx, top) {
            return;
        }
        if !self.found.contains_key(&top) {
            self.search(ctx, top);
        }
        self.found.get(&top).into_iter().flatten().copied().for_each(visit);
    }

    /// Whether `element` is known to hold no reference. The most common ones need no entry.
    fn is_barren(&self, ctx: &Context, element: Element) -> bool {
        let is_position = |location: crate::Location| {
            matches!(location.kind(ctx), LocationKind::Unknown | LocationKind::File { .. })
        };
        let is_plain = match element {
            Element::Type(ty) => {
                matches!(ty.kind(ctx), TypeKind::Index | TypeKind::Integer(..) | TypeKind::Float(_))
            }
            Element::Attribute(attr) => {
                matches!(attr.kind(ctx), AttrKind::Integer(..) | AttrKind::Float(_))
            }
            Element::Location(location) => match location.kind(ctx) {
                LocationKind::CallSite { callee, caller } => {
                    is_position(callee) && is_position(caller)
                }
                _ => is_position(location),
            },
        };
        is_plain || self.barren.contains(&element)
    }

    /// Enters `top` among those that are barren, or those with references.
    fn search(&mut self, ctx: &Context, top: Element) {
        let (mut seen, mut pending, mut references) = (HashSet::default(), vec![top], Vec::new());
        while let Some(element) = pending.pop() {
            if self.is_barren(ctx, element) || !seen.insert(element) {
                continue;
            }
            if let Some(known) = self.found.get(&element) {
                references.extend_from_slice(known);
                continue;
            }
            add_own_references(ctx, element, &mut references);
            let first = pending.len();
            element.for_each_part(ctx, &mut |part| pending.push(part));
            pending[first..].reverse();
        }
        if references.is_empty() {
            self.barren.extend(seen);
        } else {
            let mut listed = HashSet::default();
            references.retain(|reference| listed.insert(*reference));
            self.found.insert(top, references);
        }
    }
}

/// Adds the references that `element` is, or has in its own text.
fn add_own_references(ctx: &Context, element: Element, references: &mut Vec<Attribute>) {
    let mut scan = |text: &[u8]| add_spelled_references(ctx, text, references);
    match element {
        Element::Type(ty) => match ty.kind(ctx) {
            TypeKind::Opaque { data, .. } => scan(data.as_bytes(ctx)),
            TypeKind::Dialect(value) => scan(&Printer::own_text(ctx, &*value.item)),
            _ => {}
        },
        Element::Attribute(attr) => match attr.kind(ctx) {
            AttrKind::Symbol(..) => references.push(attr),
            AttrKind::Opaque { data, .. } => scan(data.as_bytes(ctx)),
            AttrKind::Dialect(value) => scan(&Printer::own_text(ctx, &*value.item)),
            _ => {}
        },
        Element::Location(_) => {}
    }
}

/// Adds each `@name` and `@name::@nested` in `text`. Those in strings count too: some dialects quote their syntax.
fn add_spelled_references(ctx: &Context, mut text: &[u8], references: &mut Vec<Attribute>) {
    while let Some(at) = text.iter().position(|byte| *byte == b'@') {
        text = &text[at + 1..];
        let mut names = Vec::new();
        while let Some((name, rest)) = split_name(text) {
            names.push(Name::from_bytes(ctx, &name));
            let nested = rest.trim_ascii_start().strip_prefix(b"::").map(<[u8]>::trim_ascii_start);
            // What looks like a quoted name may be the gap between two strings, so the search goes on inside it.
            let Some(nested) = nested.and_then(|nested| nested.strip_prefix(b"@")) else { break };
            text = nested;
        }
        if let [root, nested @ ..] = &names[..] {
            references.push(Attribute::nested_symbol(ctx, *root, nested));
        }
    }
}

/// The name, bare or quoted, that `text` starts with, and the text after it.
fn split_name(text: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    let Some(mut rest) = text.strip_prefix(b"\"") else {
        let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$.".contains(byte);
        let (name, rest) = text.split_at(text.iter().take_while(is_part).count());
        return (!name.is_empty()).then(|| (name.to_vec(), rest));
    };
    let (mut name, digit) = (Vec::new(), |byte: &u8| char::from(*byte).to_digit(16));
    loop {
        let (byte, after) = match rest {
            [] => return None,
            [b'"', after @ ..] => return Some((name, after)),
            [b'\\', b'n', after @ ..] => (b'\n', after),
            [b'\\', b't', after @ ..] => (b'\t', after),
            [b'\\', byte @ (b'"' | b'\\'), after @ ..] => (*byte, after),
            [b'\\', high, low, after @ ..] => ((digit(high)? << 4 | digit(low)?) as u8, after),
            [byte, after @ ..] => (*byte, after),
        };
        name.push(byte);
        rest = after;
    }
}
