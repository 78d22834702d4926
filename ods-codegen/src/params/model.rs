//! A declared type or attribute, and its checked format.

use syn::{Expr, Ident, Member, Path, Type};

use crate::format::Whitespace;
use crate::model::{FormatString, default_crate};

/// What is declared by its parameters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// A type.
    Type,
    /// An attribute.
    Attr,
}

impl Family {
    /// The name of the helper attribute.
    pub(super) fn marker(self) -> &'static str {
        if self == Self::Type { "ty" } else { "attr" }
    }

    pub(super) fn noun(self) -> &'static str {
        if self == Self::Type { "a type" } else { "an attribute" }
    }

    pub(super) fn sigil(self) -> &'static str {
        if self == Self::Type { "!" } else { "#" }
    }
}

pub(super) struct Def {
    pub family: Family,
    pub ident: Ident,
    pub krate: Path,
    /// With its dialect.
    pub name: String,
    pub summary: Option<String>,
    pub params: Vec<Param>,
    pub format: Option<FormatString>,
    pub parse: Option<Expr>,
    pub print: Option<Expr>,
    pub verify: Option<Expr>,
    pub alias: Option<Expr>,
    pub interfaces: Vec<Path>,
    /// Methods of the runtime's definition, such as `memref_element`.
    pub roles: Vec<Ident>,
    /// Whether an op's field holds the only parameter, and not the struct around it.
    pub transparent: bool,
    /// Whether it is for `mlir-tblgen`. Its custom directives are then C++, and its format may drop an optional
    /// parameter or show the self type, which our derives refuse.
    pub is_foreign: bool,
}

impl Def {
    pub fn new(family: Family, ident: Ident) -> Self {
        Def {
            family,
            ident,
            krate: default_crate(),
            name: String::new(),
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
            is_foreign: false,
        }
    }

    /// Whether the item is an enum, and so its own only parameter.
    pub fn is_enum(&self) -> bool {
        self.params.first().is_some_and(|param| param.member.is_none())
    }
}

pub(super) struct Param {
    /// What a format calls it.
    pub name: String,
    /// The field, or nothing for an enum, which is its own parameter.
    pub member: Option<Member>,
    pub ty: Type,
    pub constraint: Option<Type>,
    pub presence: Presence,
    pub is_self_type: bool,
}

pub(super) enum Presence {
    Required,
    /// Left out when it equals this, or else `Default::default()`.
    Default(Option<Box<Expr>>),
    /// Left out when it is unset, and inside itself.
    RecursiveBody,
}

impl Param {
    pub fn is_optional(&self) -> bool {
        !matches!(self.presence, Presence::Required)
    }
}

/// An element of a checked format. Numbers are positions among the parameters.
pub(super) enum Element {
    Literal(String),
    Whitespace(Whitespace),
    Value(Value),
    /// `params`, or `struct(...)` if `keyed`.
    List {
        members: Vec<Value>,
        keyed: bool,
    },
    Group {
        then: Vec<Element>,
        otherwise: Vec<Element>,
        anchors: Vec<usize>,
        inverted: bool,
    },
}

pub(super) enum Value {
    Param { index: usize, qualified: bool },
    Custom { name: String, arguments: Vec<Argument> },
}

pub(super) enum Argument {
    Bound(usize),
    Ref(usize),
    Code(String),
}

impl Value {
    /// The parameters that it reads.
    pub fn bound(&self) -> Vec<usize> {
        match self {
            Self::Param { index, .. } => vec![*index],
            Self::Custom { arguments, .. } => {
                let bound = |argument: &_| {
                    if let Argument::Bound(index) = *argument { Some(index) } else { None }
                };
                arguments.iter().filter_map(bound).collect()
            }
        }
    }
}

impl Element {
    /// The parameters that it reads itself, as opposed to within a group.
    pub fn bound(&self) -> Vec<usize> {
        match self {
            Self::Value(value) => value.bound(),
            Self::List { members, .. } => members.iter().flat_map(Value::bound).collect(),
            _ => Vec::new(),
        }
    }
}
