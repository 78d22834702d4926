//! Joins the records of several files.
//!
//! Each file is read by itself, as its project's build does: together they might define one name twice.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::{Map, Value};

use super::Records;

/// How far records may be nested in each other before they count as different.
const DEEPEST: usize = 500;

impl Records {
    /// Adds the records of `other` that are not here yet. One whose name is taken gets a `'` after it.
    pub fn merge(&mut self, other: Records) {
        let mut own = Identities::of(&self.defs);
        let known: HashMap<u64, String> =
            names(&self.defs).map(|name| (own.get(name, DEEPEST), name.to_owned())).collect();
        let mut theirs = Identities::of(&other.defs);
        let (mut renamed, mut added) = (HashMap::new(), HashMap::new());
        for name in names(&other.defs) {
            let new_name = known.get(&theirs.get(name, DEEPEST)).cloned().unwrap_or_else(|| {
                let mut free = name.to_owned();
                while self.defs.contains_key(&free) {
                    free.push('\'');
                }
                added.insert(name, free.clone());
                free
            });
            renamed.insert(name, new_name);
        }
        for (name, new_name) in &added {
            let mut record = other.defs[*name].clone();
            rename_references(&mut record, &renamed);
            self.defs.insert(new_name.clone(), record);
        }
        for (class, members) in other.defs["!instanceof"].as_object().into_iter().flatten() {
            let members = members.as_array().into_iter().flatten();
            let new =
                members.filter_map(|name| added.get(name.as_str()?)).cloned().map(Value::from);
            let listed = &mut self.defs["!instanceof"][class];
            *listed = listed.as_array().into_iter().flatten().cloned().chain(new).collect();
        }
        self.roots.extend(other.roots.iter().filter_map(|name| renamed.get(&**name).cloned()));
        for file in other.files {
            if !self.files.iter().any(|known| known.path == file.path) {
                self.files.push(file);
            }
        }
        self.sources.extend(other.sources);
    }
}

fn names(defs: &Map<String, Value>) -> impl Iterator<Item = &str> {
    defs.keys().map(String::as_str).filter(|name| !name.starts_with('!'))
}

/// What tells a record from all others, in any dump. For one with a name, that is its name and its place. An
/// anonymous one has another number in each dump, so for that it is its contents.
struct Identities<'a> {
    defs: &'a Map<String, Value>,
    known: HashMap<&'a str, u64>,
}

impl<'a> Identities<'a> {
    fn of(defs: &'a Map<String, Value>) -> Self {
        Identities { defs, known: HashMap::new() }
    }

    fn get(&mut self, name: &'a str, depth: usize) -> u64 {
        if let Some(&identity) = self.known.get(name) {
            return identity;
        }
        let mut hasher = DefaultHasher::new();
        match self.defs.get(name) {
            Some(record) if record["!anonymous"] == true && depth > 0 => {
                // A record may name itself.
                self.known.insert(name, 0);
                self.hash(record, &mut hasher, depth - 1);
            }
            record => (name, record.map(|record| &record["!locs"])).hash(&mut hasher),
        }
        self.known.insert(name, hasher.finish());
        hasher.finish()
    }

    fn hash(&mut self, value: &'a Value, hasher: &mut DefaultHasher, depth: usize) {
        match value {
            Value::Object(fields) => {
                for (key, value) in fields {
                    match (key.as_str(), value) {
                        ("!name" | "!locs" | "printable", _) => {}
                        ("def", Value::String(name)) => self.get(name, depth).hash(hasher),
                        _ => {
                            key.hash(hasher);
                            self.hash(value, hasher, depth);
                        }
                    }
                }
            }
            Value::Array(items) => {
                items.len().hash(hasher);
                items.iter().for_each(|item| self.hash(item, hasher, depth));
            }
            plain => plain.hash(hasher),
        }
    }
}

fn rename_references(value: &mut Value, renamed: &HashMap<&str, String>) {
    match value {
        Value::Object(fields) => {
            if let Some(Value::String(name)) = fields.get_mut("def")
                && let Some(new_name) = renamed.get(name.as_str())
            {
                new_name.clone_into(name);
            }
            fields.values_mut().for_each(|value| rename_references(value, renamed));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| rename_references(item, renamed)),
        _ => {}
    }
}
