//! Reads `define_ops!`.

use std::collections::HashMap;

use ods_format::diagnostic::Code;
use proc_macro2::TokenStream;
use syn::{Path, Visibility};

use super::classes::{Class, Classes, Expansion, Part};
use super::draft::Draft;
use super::inherited::{inner_attributes, merge};
use super::items::{Item, OpItem, read_items};
use super::lower::lower;
use super::options::Options;
use super::parcel::{self, SharedClass};
use super::tokens::settings;
use super::uses::Use;
use crate::Mistake;
use crate::model::{Op, Read};

/// Reads the ops of a `define_ops!`. The outer errors are those that belong to no op.
pub fn define_ops(input: TokenStream) -> Read<Vec<Read<Op>>> {
    Items::read(input).resolve().ops
}

/// The input of a `define_ops!`, before its classes are expanded.
pub struct Items {
    /// Each class that it takes from another macro, in order.
    pub uses: Vec<Use>,
    /// What has arrived for the first so many of `uses`.
    parcels: Vec<TokenStream>,
    attrs: Vec<syn::Attribute>,
    ops: Vec<OpItem>,
    classes: Vec<Class>,
    errors: Vec<Mistake>,
}

/// What a `define_ops!` declares.
pub struct Resolved {
    /// Its ops. The outer errors are those that belong to none.
    pub ops: Read<Vec<Read<Op>>>,
    /// The classes that it offers to other macros.
    pub shared: Vec<SharedClass>,
}

impl Items {
    /// Reads what the user wrote, after any parcels that were [delivered](parcel::deliver) to it.
    pub fn read(input: TokenStream) -> Self {
        let (parcels, input) = parcel::delivered(input);
        let (mut uses, mut ops, mut classes, mut errors) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (attrs, input) = inner_attributes(input, &mut errors);
        for item in read_items(input, &mut errors) {
            match item {
                Item::Op(op) => ops.push(op),
                Item::Class(class) => classes.push(class),
                Item::Uses(more) => uses.extend(more),
            }
        }
        // Such a `use` may well name this macro's own class, for which it would wait for ever.
        uses.retain(|used| {
            let twin = classes.iter().find(|class| class.ident == used.name);
            errors.extend(twin.map(|_| used.clash()));
            twin.is_none()
        });
        Items { uses, parcels, attrs, ops, classes, errors }
    }

    /// The name of each of its own classes, and whether other macros can use it.
    pub fn classes(&self) -> impl Iterator<Item = (&syn::Ident, bool)> {
        self.classes.iter().map(|class| (&class.ident, class.is_shared()))
    }

    /// The first class that has yet to arrive.
    pub fn awaited(&self) -> Option<&Use> {
        self.uses.get(self.parcels.len())
    }

    /// The path of the runtime, if an op or a class at hand gives one.
    pub fn runtime(&self) -> Option<Path> {
        let arrived: Vec<_> = self.arrived().collect();
        let classes = self.classes.iter().chain(&arrived).flat_map(|class| &class.parts);
        runtime(self.ops.iter().flat_map(|op| &op.parts).chain(classes))
    }

    fn arrived(&self) -> impl Iterator<Item = Class> {
        self.uses.iter().enumerate().map(|(index, used)| {
            let class = self
                .parcels
                .get(index)
                .and_then(|parcel| parcel::unpack(parcel.clone(), &used.name));
            class.unwrap_or_else(|| Class {
                attrs: Vec::new(),
                vis: Visibility::Inherited,
                ident: used.name.clone(),
                parameters: None,
                parts: vec![Part::Lost(Some(used.unreadable()))],
            })
        })
    }

    /// Expands the classes.
    pub fn resolve(self) -> Resolved {
        let arrived: Vec<_> = self.arrived().collect();
        let Items { attrs, ops, classes, mut errors, .. } = self;
        let lost_item = !errors.is_empty();
        let classes = arrived.into_iter().chain(classes).collect();
        let classes = Classes::new(classes, ops.iter().map(|op| &op.parts[..]), &mut errors);
        let ops = read_ops(ops, &attrs, &classes, lost_item);
        let share = |mut class: Class| {
            // What an op here has drawn is not said again where the class is used.
            for part in &mut class.parts {
                if let Part::Lost(lost) = part {
                    lost.take_if(|lost| {
                        ops.iter().flat_map(|op| &op.errors).any(|said| said.is_same(lost))
                    });
                }
            }
            SharedClass::new(runtime(class.parts.iter().rev()), class)
        };
        let shared = classes.shared().map(share).collect();
        Resolved { ops: Read { item: ops, errors, is_incomplete: lost_item }, shared }
    }
}

/// The first `crate = path` among `parts`.
fn runtime<'a>(parts: impl Iterator<Item = &'a Part>) -> Option<Path> {
    let lines = parts.flat_map(|part| match part {
        Part::Lines(lines) => settings(lines.clone(), ';', &mut Vec::new()),
        _ => Vec::new(),
    });
    lines.filter(|line| line.key == "crate").find_map(|line| line.value("").ok())
}

fn read_ops(
    items: Vec<OpItem>,
    shared: &[syn::Attribute],
    classes: &Classes,
    lost_item: bool,
) -> Vec<Read<Op>> {
    let mut ops: Vec<Read<Op>> = Vec::new();
    let mut first_named = HashMap::new();
    for OpItem { attrs, vis, ident, name, parts } in items {
        let options = Options::default();
        let mut draft = Draft {
            ident,
            vis,
            attrs: Vec::new(),
            options,
            fields: Vec::new(),
            errors: Vec::new(),
            incomplete: lost_item,
        };
        let mut expansion = Expansion::default();
        classes.apply(parts, &mut draft, &mut expansion);
        draft.attrs = merge(shared.iter().chain(classes.attributes(&expansion)), attrs);
        draft.options.name = name.or(draft.options.name);
        let mut read = lower(draft);
        let is_always = read.item.cfgs().next().is_none() && !read.item.name.is_empty();
        let first =
            is_always.then(|| *first_named.entry(read.item.name.clone()).or_insert(ops.len()));
        if let Some(twin) = first.and_then(|index| ops.get(index)) {
            let message = format!(
                "`{}` and `{}` are both named `{}`",
                twin.item.ident, read.item.ident, twin.item.name
            );
            read.errors.push(
                Mistake::new(Code::DuplicateName, message)
                    .on(read.item.name_span)
                    .help("rename one of them"),
            );
        }
        ops.push(read);
    }
    ops
}
