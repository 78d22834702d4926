//! The names that stand for resources and unknown aliases in text that is carried without being understood.

use std::sync::Mutex;

use foldhash::{HashMap, HashSet};

use super::uniquer::lock;
use crate::{Context, Name, Resource};

/// The names that the carried text of a context uses.
#[derive(Default)]
pub(crate) struct CarriedNames {
    /// By a key that no other resource has here, although those of two files may share one.
    resources: Mutex<HashMap<Name, Resource>>,
    /// What looks like an alias, but was not defined. The printer must not define it either.
    unbound: Mutex<HashSet<Box<[u8]>>>,
}

impl CarriedNames {
    /// The key that stands for `resource` in carried text.
    pub(crate) fn key_of(&self, ctx: &Context, resource: Resource) -> Name {
        let (mut resources, mut key) = (lock(&self.resources), resource.key(ctx));
        while *resources.entry(key).or_insert(resource) != resource {
            key = Name::new(ctx, &format!("{}_{}", key.as_str(ctx), resource.index()));
        }
        key
    }

    pub(crate) fn resource(&self, key: Name) -> Option<Resource> {
        lock(&self.resources).get(&key).copied()
    }

    pub(crate) fn note_unbound(&self, alias: &[u8]) {
        lock(&self.unbound).insert(alias.into());
    }

    pub(crate) fn is_unbound(&self, alias: &str) -> bool {
        lock(&self.unbound).contains(alias.as_bytes())
    }
}
