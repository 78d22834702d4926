//! A type or an attribute, which is declared by its parameters.

use ods_format::model::{
    AttrRole, AttrSlot, Declaration, Family, Field, Language, Presence, Syntax,
};
use ods_tokens::Syntax as Stock;
use proc_macro2::Span;
use syn::{Expr, Ident, Member, Path, Type};

use super::default_crate;
use crate::Mistake;
use crate::rust::{is_named, unwrap};

/// What `#[derive(Type)]` or `#[derive(Attr)]` declares.
#[derive(Clone)]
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
    /// The round-trip warnings that are waived.
    pub(crate) allow: Vec<Ident>,
    /// How the parameters are written, where that is known without rustc.
    syntaxes: Vec<Option<Syntax>>,
    /// `f32` and `f64`, if a parameter has them, each with the mistake that says so.
    pub(crate) floats: Vec<(Ident, Mistake)>,
}

#[derive(Clone)]
pub(crate) struct Parameter {
    /// What a format calls it.
    pub name: String,
    /// The field, or nothing for an enum, which is its own parameter.
    pub member: Option<Member>,
    pub ty: Type,
    pub constraint: Option<Type>,
    pub absence: Absence,
    pub is_self_type: bool,
    /// Whether it is a list between square brackets.
    pub is_bracketed: bool,
}

/// When a parameter is left out of the text.
#[derive(Clone)]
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
            allow: Vec::new(),
            syntaxes: Vec::new(),
            floats: Vec::new(),
        }
    }

    /// Whether the item is an enum, and so its own only parameter.
    pub(crate) fn is_enum(&self) -> bool {
        self.params.first().is_some_and(|param| param.member.is_none())
    }

    /// Each named field: its name in the text and in Rust, its type, and the default that is given for it.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &Ident, &Type, Option<&Expr>)> {
        self.params.iter().filter_map(|param| {
            let Some(Member::Named(ident)) = &param.member else { return None };
            let default = match &param.absence {
                Absence::AtDefault(default) => default.as_deref(),
                _ => None,
            };
            Some((param.name.as_str(), ident, &param.ty, default))
        })
    }

    /// The type that an op's field holds for it, if that is its only parameter and not itself.
    pub fn held(&self) -> Option<&Type> {
        self.params.first().filter(|_| self.transparent).map(|param| &param.ty)
    }

    /// Whether it has any parameter.
    pub fn has_parameters(&self) -> bool {
        !self.params.is_empty()
    }

    /// Whether `parse` and `print` give its syntax.
    pub fn has_hooks(&self) -> bool {
        self.parse.is_some()
    }

    /// Settles how the parameters are written, for a tool that cannot ask rustc. `syntax_of` gets the type of a
    /// parameter or of its items, and its constraint.
    pub fn resolve(&mut self, syntax_of: impl Fn(&Type, Option<&Type>) -> Option<Syntax>) {
        let own = self.ident.clone();
        let resolve = |param: &Parameter| match param.member {
            None => syntax_of(&syn::parse_quote!(#own), None),
            Some(_) => syntax_of(param.item(), param.constraint.as_ref()),
        };
        self.syntaxes = self.params.iter().map(resolve).collect();
    }

    /// What its format is checked against.
    pub fn declaration(&self) -> Declaration {
        let slot = |(index, param): (usize, &Parameter)| {
            let role = if param.is_self_type { AttrRole::SelfType } else { AttrRole::Parameter };
            let presence = match param.absence {
                Absence::Never => Presence::Required,
                Absence::AtDefault(None) if unwrap(&param.ty, "Vec").is_some() => {
                    Presence::Optional
                }
                _ => Presence::Default,
            };
            AttrSlot {
                is_list: param.is_list(),
                syntax: match self.syntaxes.get(index).cloned().flatten() {
                    _ if param.is_bracketed => Some(Stock::starts_with(&["["]).into()),
                    known => known.or_else(|| param.primitive_syntax()),
                },
                ..AttrSlot::new(Field::named(&param.name), role, presence)
            }
        };
        Declaration {
            attributes: self.params.iter().enumerate().map(slot).collect(),
            allow: self.allow.iter().map(Ident::to_string).collect(),
            has_stock_directives: !self.syntaxes.is_empty(),
            format: self.format.clone(),
            ..Declaration::new(self.family, Language::Rust, self.name.clone())
        }
    }
}

impl Parameter {
    pub fn is_optional(&self) -> bool {
        !matches!(self.absence, Absence::Never)
    }

    pub fn holds_list(&self) -> bool {
        unwrap(self.present(), "Vec").is_some()
    }

    /// Whether the format around it meets its items. One in brackets is a single value to it.
    pub fn is_list(&self) -> bool {
        self.holds_list() && !self.is_bracketed
    }

    /// The type of each item of a list, or else of the value.
    pub fn item(&self) -> &Type {
        unwrap(self.present(), "Vec").unwrap_or(self.present())
    }

    /// The syntax of one of the language's own types, which spares rustc the conditions on it.
    fn primitive_syntax(&self) -> Option<Syntax> {
        const INTEGERS: [&str; 10] =
            ["i8", "i16", "i32", "i64", "isize", "u8", "u16", "u32", "u64", "usize"];
        match self.item() {
            item if INTEGERS.iter().any(|name| is_named(item, name)) => {
                Some(Stock::BARE_NUMBER.into())
            }
            item if is_named(item, "bool") => Some(Stock::BARE_BOOL.into()),
            _ => None,
        }
    }

    /// The type of the value when it is there.
    fn present(&self) -> &Type {
        unwrap(&self.ty, "Option").or(unwrap(&self.ty, "RecursiveBody")).unwrap_or(&self.ty)
    }
}
