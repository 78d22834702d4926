//! The nested dags of rewrite patterns.

use serde_json::Value;

use super::{Record, Records};

/// A dag such as `(AddOp:$sum $x, I32:$y)`, or one of its arguments.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    records: &'a Records,
    value: &'a Value,
    /// The symbol that it binds or uses, without the `$`. It is empty for none, and for `$_`.
    pub symbol: &'a str,
}

impl<'a> Node<'a> {
    pub(super) fn new(records: &'a Records, value: &'a Value, outer_symbol: &'a Value) -> Self {
        let symbol =
            value["name"].as_str().or(outer_symbol.as_str()).filter(|symbol| *symbol != "_");
        Self { records, value, symbol: symbol.unwrap_or_default() }
    }

    /// The operator, if it is a dag.
    pub fn operator(self) -> Option<Record<'a>> {
        self.records.get(self.value["operator"]["def"].as_str()?)
    }

    /// Whether it is a dag whose operator has this name, as the directives do.
    pub fn is_directive(self, name: &str) -> bool {
        self.operator().is_some_and(|operator| operator.name == name)
    }

    pub fn arguments(self) -> Vec<Self> {
        let pairs = self.value["args"].as_array().into_iter().flatten();
        pairs.map(|pair| Self::new(self.records, &pair[0], &pair[1])).collect()
    }

    /// The record, if it is a leaf that names one.
    pub fn def(self) -> Option<Record<'a>> {
        self.records.get(self.value["def"].as_str()?)
    }

    pub fn text(self) -> Option<&'a str> {
        self.value.as_str()
    }

    pub fn int(self) -> Option<i64> {
        self.value.as_i64()
    }

    /// The ops in it, from the outside in.
    pub fn ops(self) -> Vec<Record<'a>> {
        let own = self.operator().filter(|operator| operator.is("Op"));
        own.into_iter().chain(self.arguments().into_iter().flat_map(Self::ops)).collect()
    }
}
