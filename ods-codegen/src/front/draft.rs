//! An op as either macro has read it, before names are resolved.

use ods_format::model::Arity;
use syn::{Attribute, Expr, Ident, LitStr, Type, Visibility};

use super::entries::read_subgroups;
use super::options::Options;
use super::tokens::Setting;
use crate::Mistake;

pub(super) struct Draft {
    pub ident: Ident,
    pub vis: Visibility,
    pub attrs: Vec<Attribute>,
    pub options: Options,
    pub fields: Vec<DraftField>,
    pub errors: Vec<Mistake>,
    /// Whether a field or a trait was lost to an error, so that checking the format would give false ones.
    pub incomplete: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Operand,
    Result,
    Attribute,
    Property,
    Region,
    Successor,
}

impl Role {
    pub const ALL: [Role; 6] = [
        Role::Operand,
        Role::Result,
        Role::Attribute,
        Role::Property,
        Role::Region,
        Role::Successor,
    ];
    /// The marker of each role on a struct's field.
    pub const MARKERS: [&str; 6] = ["operand", "result", "attr", "prop", "region", "successor"];
    /// The list of each role in `define_ops!`.
    pub const LISTS: [&str; 6] =
        ["operands", "results", "attributes", "properties", "regions", "successors"];

    pub fn is_attribute(self) -> bool {
        matches!(self, Role::Attribute | Role::Property)
    }

    pub fn admits(self, arity: Arity) -> bool {
        match arity {
            Arity::One => true,
            Arity::Optional => !matches!(self, Role::Region | Role::Successor),
            Arity::Variadic => !self.is_attribute(),
            Arity::Nested => self == Role::Operand,
        }
    }

    pub fn with_article(self) -> &'static str {
        ["an operand", "a result", "an attribute", "a property", "a region", "a successor"]
            [self as usize]
    }
}

pub(super) struct DraftField {
    pub role: Role,
    pub ident: Ident,
    pub docs: Vec<Attribute>,
    pub ty: Option<Type>,
    pub constraint: Option<Type>,
    pub arity: Arity,
    pub default: Option<Expr>,
    pub rename: Option<LitStr>,
    pub sizes: Option<LitStr>,
    pub non_empty: bool,
    pub buildable: bool,
    pub in_dictionary: bool,
    pub given: bool,
    pub effects: Vec<Expr>,
    pub default_type: Option<Expr>,
    /// The parts of a list of operands, or the arguments of a region.
    pub subgroups: Vec<DraftField>,
    /// Whether it is one of those. Its role is then that of an operand.
    pub is_subgroup: bool,
    pub length: Option<Expr>,
    /// Whether its constraint was lost to a mistake that has been reported.
    pub is_garbled: bool,
}

impl DraftField {
    pub fn new(role: Role, ident: Ident, docs: Vec<Attribute>) -> Self {
        DraftField {
            role,
            ident,
            docs,
            ty: None,
            constraint: None,
            arity: Arity::One,
            default: None,
            rename: None,
            sizes: None,
            non_empty: false,
            buildable: false,
            in_dictionary: false,
            given: false,
            effects: Vec::new(),
            default_type: None,
            subgroups: Vec::new(),
            is_subgroup: false,
            length: None,
            is_garbled: false,
        }
    }

    /// The options that a field of this role takes.
    pub fn keys(&self) -> &'static [&'static str] {
        match self.role {
            _ if self.is_subgroup => {
                &["rename", "non_empty", "buildable", "default_type", "length", "effects"]
            }
            Role::Operand => &["rename", "non_empty", "sizes", "effects", "default_type", "parts"],
            Role::Attribute => &["rename", "default", "effects", "in_dictionary"],
            Role::Property => &["rename", "default", "effects"],
            Role::Result => {
                &["rename", "non_empty", "buildable", "effects", "default_type", "parts", "given"]
            }
            Role::Region => &["rename", "non_empty", "arguments"],
            Role::Successor => &["rename", "non_empty"],
        }
    }

    pub fn set(&mut self, setting: &Setting) -> Result<(), Mistake> {
        match setting.name().as_str() {
            "effects" if !self.keys().contains(&"effects") => Err(setting
                .unknown(self.role.with_article(), self.keys())
                .help("effects go on the op, an operand, a result or an attribute")),
            key if !self.keys().contains(&key) => {
                let place = if self.is_subgroup {
                    "an argument or a part"
                } else {
                    self.role.with_article()
                };
                Err(setting.unknown(place, self.keys()))
            }
            "rename" => setting.once(&mut self.rename, setting.value("\"name\"")?),
            "sizes" => setting.once(&mut self.sizes, setting.value("\"attribute_name\"")?),
            "default" => setting.once(&mut self.default, setting.value("value")?),
            "default_type" => setting.once(&mut self.default_type, setting.value("Type::INDEX")?),
            "length" => setting.once(&mut self.length, setting.value("function")?),
            "parts" | "arguments" => read_subgroups(setting, &mut self.subgroups),
            "effects" => setting.list().map(|effects| self.effects.extend(effects)),
            "in_dictionary" => setting.flag().map(|()| self.in_dictionary = true),
            "given" => setting.flag().map(|()| self.given = true),
            "buildable" => setting.flag().map(|()| self.buildable = true),
            _ => setting.flag().map(|()| self.non_empty = true),
        }
    }
}
