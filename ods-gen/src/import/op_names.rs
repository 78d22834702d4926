//! Chooses the ops to declare, gives each its Rust name, and finds one by its class in C++.

use std::collections::HashSet;

use super::report::Gap;
use super::{Importer, can_declare_in, cpp, names, paths};
use crate::tablegen::Record;

/// Stands for `mlir::ModuleOp` in C++ of normal form, which has no `mlir::`. A dialect may have its own `ModuleOp`.
pub const BUILTIN_MODULE: &str = "builtin::ModuleOp";

pub fn op_name(op: Record) -> String {
    format!("{}.{}", op.dialect_name(), op.text("opName"))
}

fn class_of(op: Record) -> String {
    cpp::normal(&format!(
        "{}::{}",
        op.text("cppNamespace"),
        names::unprefixed(op.name).trim_end_matches('\'')
    ))
}

impl<'a> Importer<'a> {
    /// Lists the ops of the project's dialects, and those `others` that no other crate holds.
    pub(super) fn name_ops(&mut self, others: &[Record<'a>]) {
        let mut ops: Vec<_> = self.records.of_class("Op");
        ops.retain(|op| self.is_own(op.dialect_name()));
        let mut listed: HashSet<_> = ops.iter().map(|op| op.name).collect();
        ops.extend(
            others.iter().filter(|op| self.is_ours_to_declare(**op) && listed.insert(op.name)),
        );
        let mut seen = HashSet::new();
        ops.retain(|&op| {
            let is_usable = !op.text("opName").is_empty() && seen.insert(op_name(op));
            if !is_usable {
                self.report.add(
                    Gap::Syntax,
                    op.name,
                    "it is left out, as its name is taken or is empty",
                );
            }
            is_usable
        });
        // Of `relu` and `relu_`, the plainer one gets the plain name.
        let mut by_plainness = Vec::from_iter(0..ops.len());
        by_plainness.sort_by_key(|&position| ops[position].text("opName").matches('_').count());
        self.ops = ops.into_iter().map(|op| (op, String::new())).collect();
        for position in by_plainness {
            self.ops[position].1 = self.name_op(self.ops[position].0);
        }
    }

    /// Whether `key` is the name of an op, or of a class of ops.
    pub(super) fn names_ops(&self, key: &str) -> bool {
        self.records.of_class("Op").into_iter().any(|op| op_name(op) == key || op.is(key))
    }

    fn is_ours_to_declare(&self, op: Record) -> bool {
        can_declare_in(op.dialect_name()) && self.provided.get(op.dialect_name()).is_none()
    }

    /// Every op ends in `Op`, so that none hides a constraint such as `Index`.
    fn name_op(&mut self, op: Record) -> String {
        if let Some(path) = self.earlier.declared.get(&op_name(op)) {
            return path.clone();
        }
        let (class, name) = (names::unprefixed(op.name).trim_end_matches('\''), op.text("opName"));
        let stem = names::camel(
            if op.is_anonymous() { name } else { class.strip_suffix("Op").unwrap_or(class) },
            "The",
        );
        let spelt_out = names::camel(&name.replace('_', " underscore "), "The");
        let prefixed = names::camel(op.dialect_name(), "The") + &stem;
        let others = match self.is_own(op.dialect_name()) {
            true => [names::camel(name, "The"), spelt_out, prefixed],
            false => [prefixed, names::camel(name, "The"), spelt_out],
        };
        let wishes = Vec::from_iter([stem].iter().chain(&others).map(|stem| format!("{stem}Op")));
        let module = self.modules.of_dialect(op.dialect_name());
        let path = self.modules.claim_path(&module, &wishes);
        self.modules.claim(&module, &[format!("{}Handle", paths::bare(&path))]);
        path
    }

    /// The name and the path of the op that has a C++ `class`. One of another dialect is imported for it.
    pub(super) fn op_of_class(&mut self, class: &str) -> Option<(String, String)> {
        let is_named = |op: &Record| {
            let full = class_of(*op);
            full == class || full.ends_with(&format!("::{class}"))
        };
        let declared = self.ops.iter().filter(|(op, _)| is_named(op));
        // A pass is in no dialect, so its `ModuleOp` is MLIR's.
        let declared =
            declared.filter(|(op, _)| class != "ModuleOp" || op.dialect_name() == self.dialect);
        if let Some((op, path)) = declared.min_by_key(|(op, _)| op.dialect_name() != self.dialect) {
            return Some((op_name(*op), path.clone()));
        }
        if matches!(class, "ModuleOp" | BUILTIN_MODULE) {
            return Some(("builtin.module".to_owned(), "ods_runtime::builtin::Module".to_owned()));
        }
        match self.records.of_class("Op").into_iter().find(is_named) {
            Some(op) if self.is_ours_to_declare(op) && !self.is_own(op.dialect_name()) => {
                let path = self.name_op(op);
                self.ops.push((op, path.clone()));
                Some((op_name(op), path))
            }
            Some(op) => self
                .provided
                .get(&op_name(op))
                .map(|entry| (entry.name.clone(), entry.path.clone())),
            None => {
                let mut names = class.rsplit("::");
                let (stem, dialect) =
                    (names.next()?.trim_end_matches("Op"), names.next()?.to_lowercase() + ".");
                let mut ops = self.provided.starting(&dialect);
                let found =
                    ops.find(|entry| paths::bare(&entry.path).trim_end_matches("Op") == stem)?;
                Some((found.name.clone(), found.path.clone()))
            }
        }
    }
}
