//! Checks the formats of `TypeDef`s and `AttrDef`s.

use ods_codegen::diagnostic::Diagnostic;
use ods_codegen::params::{self, Family, Outline};

use super::Record;

/// The mistakes in the format of a type or an attribute.
pub fn format_mistakes(def: Record, format: &str) -> Vec<Diagnostic> {
    let parameters = def.dag("parameters").into_iter().map(|argument| Outline {
        name: argument.name,
        is_optional: argument.def.is_some_and(|def| !def.text("defaultValue").is_empty()),
        is_self_type: argument.def.is_some_and(|def| def.is("AttributeSelfTypeParameter")),
    });
    let family = if def.is("TypeDef") { Family::Type } else { Family::Attr };
    params::check_foreign(family, super::ops::ident(def.name), parameters, format)
}
