//! Reads `define_ops!`.

use std::collections::HashMap;

use ods_format::diagnostic::Code;
use proc_macro2::TokenStream;

use super::classes::{Classes, Expansion};
use super::draft::Draft;
use super::inherited::{inner_attributes, merge};
use super::items::{Item, OpItem, read_items};
use super::lower::lower;
use super::options::Options;
use crate::Mistake;
use crate::model::{Op, Read};

/// Reads the input of `define_ops!`. The outer errors are those that belong to no op.
pub fn define_ops(input: TokenStream) -> Read<Vec<Read<Op>>> {
    let (mut items, mut classes, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    let (shared, input) = inner_attributes(input, &mut errors);
    for item in read_items(input, &mut errors) {
        match item {
            Item::Op(op) => items.push(op),
            Item::Class(class) => classes.push(class),
        }
    }
    let lost_item = !errors.is_empty();
    let classes = Classes::new(classes, items.iter().map(|item| &item.body), &mut errors);

    let mut ops: Vec<Read<Op>> = Vec::new();
    let mut first_named = HashMap::new();
    for OpItem { attrs, vis, ident, name, body } in items {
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
        classes.apply(&body, &mut draft, &mut expansion);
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
    Read { item: ops, errors, is_incomplete: lost_item }
}
