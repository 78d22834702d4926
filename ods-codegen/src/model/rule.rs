//! Rewrite rules.

use proc_macro2::{Span, TokenStream};
use syn::{Attribute, Ident, Path, Type, Visibility};

/// The input of one `define_rules!`.
pub(crate) struct Rules {
    pub krate: Path,
    /// The static that holds them all, if one is asked for.
    pub set: Option<Heading>,
    pub rules: Vec<Rule>,
}

/// How a rule or a set is declared.
pub(crate) struct Heading {
    /// Those that belong on the Rust item.
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub ident: Ident,
}

impl Heading {
    pub fn cfgs(&self) -> impl Iterator<Item = &Attribute> {
        self.attrs.iter().filter(|attr| attr.path().is_ident("cfg"))
    }
}

pub(crate) struct Rule {
    pub heading: Heading,
    pub benefit: Option<u32>,
    pub commutes: bool,
    pub is_exact: bool,
    /// A rule with a mistake has none.
    pub sides: Option<Sides>,
}

pub(crate) struct Sides {
    /// The name of the root's handle.
    pub name: Option<Ident>,
    pub root: OpPattern,
    pub guard: Option<TokenStream>,
    pub right: Build,
}

pub(crate) struct OpPattern {
    pub path: Path,
    pub fields: Vec<FieldPattern>,
    /// The one result that is meant.
    pub result: Option<Ident>,
}

pub(crate) struct FieldPattern {
    pub field: Ident,
    pub pattern: Pattern,
    /// Whether it and the next may change places.
    pub opens_either: bool,
}

pub(crate) enum Pattern {
    Any,
    /// A name, and what follows its `@`.
    Name(Ident, Box<Pattern>),
    Op(OpPattern),
    List(Span, Vec<Pattern>, Option<Rest>),
    /// A word such as `constant` or `Some`, around a pattern.
    Wrapped(Wrapper, Span, Box<Pattern>),
    /// `None`.
    Absent(Span),
    /// `pattern is Constraint`.
    Constrained(Box<Pattern>, Box<Type>),
    /// `A | B`, or just one of them.
    OneOf(Vec<Choice>),
}

/// The `..` of a list.
pub(crate) struct Rest {
    /// How many members stand in front of it.
    pub position: usize,
    pub name: Option<Ident>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wrapper {
    Constant,
    Splat,
    Int,
    Float,
    OneUse,
    Attr,
    Parts,
    Some,
}

pub(crate) enum Choice {
    /// A literal, a path or a block.
    Equal(TokenStream),
    /// A range pattern, and those of its bounds that are written.
    Range(TokenStream, Vec<TokenStream>),
}

/// A right side, or a part of one.
pub(crate) enum Build {
    Name(Ident),
    Rust(TokenStream),
    Op(NewOp),
    List(Span, Vec<Build>),
    Constant(NewConstant),
    /// `attr(…)`.
    Attribute(Span, TokenStream),
    /// `with_builder(…)`.
    ByHand(Span, TokenStream),
    Block(Vec<Statement>, Box<Build>),
}

pub(crate) struct NewOp {
    pub path: Path,
    pub fields: Vec<(Ident, Build)>,
    pub result: Option<Ident>,
    /// What follows `->`, for each group of results. It is `None` for `_`.
    pub types: Vec<Option<TokenStream>>,
}

pub(crate) struct NewConstant {
    /// `Constant`, `Int` or `Float`.
    pub sort: Wrapper,
    pub span: Span,
    pub value: TokenStream,
    pub ty: Option<TokenStream>,
}

pub(crate) enum Statement {
    Let(Ident, Build),
    Rust(TokenStream),
}

impl Pattern {
    /// Calls `visit` for it and for each pattern inside it, in the order of the text.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Name(_, inner) | Self::Wrapped(_, _, inner) | Self::Constrained(inner, _) => {
                inner.walk(visit)
            }
            Self::Op(op) => op.walk(visit),
            Self::List(_, members, _) => members.iter().for_each(|member| member.walk(visit)),
            Self::Any | Self::Absent(_) | Self::OneOf(_) => {}
        }
    }
}

impl OpPattern {
    /// Calls `visit` for each pattern inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Pattern)) {
        self.fields.iter().for_each(|field| field.pattern.walk(visit));
    }
}

impl Sides {
    /// Each place where the left side has a name.
    pub fn names(&self) -> Vec<&Ident> {
        let mut names = Vec::from_iter(&self.name);
        self.root.walk(&mut |pattern| match pattern {
            Pattern::Name(name, _) | Pattern::List(_, _, Some(Rest { name: Some(name), .. })) => {
                names.push(name)
            }
            _ => {}
        });
        names
    }
}

impl Build {
    /// Calls `visit` for it and for each part of it, in the order of the text.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Op(op) => op.fields.iter().for_each(|(_, field)| field.walk(visit)),
            Self::List(_, members) => members.iter().for_each(|member| member.walk(visit)),
            Self::Block(statements, last) => {
                for statement in statements {
                    if let Statement::Let(_, value) = statement {
                        value.walk(visit);
                    }
                }
                last.walk(visit);
            }
            _ => {}
        }
    }

    /// All the plain Rust in it.
    pub fn rust(&self) -> TokenStream {
        let mut all = TokenStream::new();
        self.walk(&mut |part| match part {
            Self::Rust(code) | Self::Attribute(_, code) | Self::ByHand(_, code) => {
                all.extend(code.clone())
            }
            Self::Op(op) => all.extend(op.types.iter().flatten().cloned()),
            Self::Constant(constant) => {
                all.extend([&constant.value].into_iter().chain(&constant.ty).cloned())
            }
            Self::Block(statements, _) => all.extend(statements.iter().filter_map(|statement| {
                if let Statement::Rust(code) = statement { Some(code.clone()) } else { None }
            })),
            Self::Name(_) | Self::List(..) => {}
        });
        all
    }
}
