//! Writes the `{-# ... #-}` section at the end of a file.

use std::collections::hash_map::Entry;

use foldhash::{HashMap, HashSet};

use super::Printer;
use super::hex::Lent;
use crate::values::attributes::ResourceValue;

use crate::{Name, Resource};

/// The resources that have been mentioned, in order, and the key that each goes by.
#[derive(Clone, Default)]
pub(super) struct Used {
    order: Vec<Resource>,
    keys: HashMap<Resource, Name>,
    taken: HashSet<Name>,
}

impl Used {
    pub(super) fn len(&self) -> usize {
        self.order.len()
    }
}

#[cfg(feature = "bytecode")]
impl<'a> Printer<'a> {
    /// A printer for the types and attributes that bytecode holds as text. It knows these `resources`, and the
    /// numbers of these `distinct` attributes, and gives others numbers from `first_distinct` on.
    pub(crate) fn for_entries(
        ctx: &'a crate::Context,
        distinct: impl Iterator<Item = (u64, u64)>,
        first_distinct: u64,
        resources: &[Resource],
    ) -> Self {
        let mut printer = Self { distinct: distinct.collect(), first_distinct, ..Self::new(ctx) };
        resources.iter().for_each(|resource| printer.resource(*resource));
        printer.out.clear();
        printer
    }

    /// The resources that it knows, in order, each with its key.
    pub(crate) fn used_resources(&self) -> Vec<(Resource, Name)> {
        self.resources.order.iter().map(|used| (*used, self.resources.keys[used])).collect()
    }
}

impl Printer<'_> {
    /// Writes the key of a resource, with a number after it if another resource has that key.
    pub(in crate::text) fn resource(&mut self, resource: Resource) {
        let (ctx, used) = (self.ctx, &mut self.resources);
        if self.is_for_carrying {
            return self.keyword_or_string(ctx.uniquer.carried.key_of(ctx, resource).as_bytes(ctx));
        }
        if let Entry::Vacant(entry) = used.keys.entry(resource) {
            let (mut key, mut count) = (resource.key(ctx), 0);
            while !used.taken.insert(key) {
                count += 1;
                key = Name::new(ctx, &format!("{}_{count}", resource.key(ctx).as_str(ctx)));
            }
            entry.insert(key);
            used.order.push(resource);
        }
        let key = used.keys[&resource];
        self.keyword_or_string(key.as_bytes(ctx));
    }

    /// Writes the data of the resources that were mentioned, and what other tools left in the
    /// files that were read. If there is neither, it writes nothing.
    pub(crate) fn resources(&mut self) {
        let ctx = self.ctx;
        let entry = |used: &Resource| {
            Some((self.resources.keys[used], ResourceValue::Blob(used.blob(ctx)?)))
        };
        let blobs: Vec<_> = self.resources.order.iter().filter_map(entry).collect();
        let builtin =
            Vec::from_iter((!blobs.is_empty()).then(|| (Name::new(ctx, "builtin"), blobs)));
        let external = ctx.uniquer.resources.external_groups();
        let mut sections = vec![("dialect_resources", builtin), ("external_resources", external)];
        sections.retain(|(_, groups)| !groups.is_empty());
        if sections.is_empty() {
            return;
        }
        self.text("\n{-#");
        self.indented("  ", &sections, "\n#-}\n", |printer, (name, groups)| {
            printer.wrapped(name, ": {", |_| {});
            printer.indented("    ", groups, "\n  }", |printer, (group, entries)| {
                printer.wrapped(group.as_str(ctx), ": {", |_| {});
                printer.indented("      ", entries, "\n    }", Self::resource_entry);
            });
        });
    }

    /// Writes each item on a line of its own, with commas between them, and then `end`.
    fn indented<T>(&mut self, indent: &str, items: &[T], end: &str, write: impl Fn(&mut Self, &T)) {
        for (position, item) in items.iter().enumerate() {
            self.text(if position == 0 { "\n" } else { ",\n" });
            self.text(indent);
            write(self, item);
        }
        self.text(end);
    }

    fn resource_entry(&mut self, (key, value): &(Name, ResourceValue)) {
        self.keyword_or_string(key.as_bytes(self.ctx));
        self.text(": ");
        match value {
            ResourceValue::Bool(value) => self.boolean(*value),
            ResourceValue::String(text) => self.string(text.as_bytes(self.ctx)),
            ResourceValue::Blob(blob) => self.wrapped("\"0x", "\"", |printer| {
                printer.hex(&blob.alignment.to_le_bytes());
                printer.lent_hex(Lent::Resource(blob.clone()));
            }),
        }
    }
}
