//! A type or an attribute, which is declared by its parameters.

use ods_format::model::{AttrRole, AttrSlot, Declaration, Family, Field, Language, Presence};
use proc_macro2::Span;
use syn::{Expr, Ident, Member, Path, Type};

use super::default_crate;

/// What `#[derive(Type)]` or `#[derive(Attr)]` declares.
pub struct AttrOrType {
    /// Which of the two it is.
    pub family: Family,
    /// The name of the Rust item.
    pub ident: Ident,
    /// The name in the IR, with its dialect.
    pub name: String,
    pub(crate) krate: Path,
    pub(crate) summary: Option<String>,
    pub(crate) params: Vec<Parameter>,
    pub(crate) format: Option<String>,
    pub(crate) format_span: Span,
    pub(crate) parse: Option<Expr>,
    pub(crate) print: Option<Expr>,
    pub(crate) verify: Option<Expr>,
    pub(crate) alias: Option<Expr>,
    pub(crate) interfaces: Vec<Path>,
    /// Methods of the runtime's definition, such as `memref_element`.
    pub(crate) roles: Vec<Ident>,
    /// Whether an op's field holds the only parameter, and not the struct around it.
    pub(crate) transparent: bool,
}

pub(crate) struct Parameter {
    /// What a format calls it.
    pub name: String,
    /// The field, or nothing for an enum, which is its own parameter.
    pub member: Option<Member>,
    pub ty: Type,
    pub constraint: Option<Type>,
    pub absence: Absence,
    pub is_self_type: bool,
}

/// When a parameter is left out of the text.
pub(crate) enum Absence {
    Never,
    /// When it equals this, or else `Default::default()`.
    AtDefault(Option<Box<Expr>>),
    /// When it is unset, and inside itself.
    InRecursion,
}

impl AttrOrType {
    pub(crate) fn new(family: Family, ident: Ident) -> Self {
        AttrOrType {
            family,
            format_span: ident.span(),
            ident,
            name: String::new(),
            krate: default_crate(),
            summary: None,
            params: Vec::new(),
            format: None,
            parse: None,
            print: None,
            verify: None,
            alias: None,
            interfaces: Vec::new(),
            roles: Vec::new(),
            transparent: false,
        }
    }

    /// Whether the item is an enum, and so its own only parameter.
    pub(crate) fn is_enum(&self) -> bool {
        self.params.first().is_some_and(|param| param.member.is_none())
    }

    /// What its format is checked against.
    pub fn declaration(&self) -> Declaration {
        let slot = |param: &Parameter| {
            let role = if param.is_self_type { AttrRole::SelfType } else { AttrRole::Parameter };
            let presence = if param.is_optional() { Presence::Default } else { Presence::Required };
            AttrSlot::new(Field::named(&param.name), role, presence)
        };
        Declaration {
            attributes: self.params.iter().map(slot).collect(),
            format: self.format.clone(),
            ..Declaration::new(self.family, Language::Rust, self.name.clone())
        }
    }
}

impl Parameter {
    pub fn is_optional(&self) -> bool {
        !matches!(self.absence, Absence::Never)
    }
}
