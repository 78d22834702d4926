//! The syntax of formats, shared by ops, types and attributes.
//!
//! The tree says what was written. What its variables mean, and which directive may stand where, is for binding.

mod parse;
mod spacing;

pub use parse::parse;
pub(crate) use spacing::Spacing;

use crate::Span;
use crate::diagnostic::Diagnostic;

/// The outcome of parsing a format.
#[derive(Clone, Debug)]
pub struct Parsed {
    /// The tree, with a best guess or [`NodeKind::Invalid`] at each mistake.
    pub nodes: Vec<Node>,
    /// The mistakes. They have their labels, but not yet their format.
    pub errors: Vec<Diagnostic>,
    /// Whether a quote or a parenthesis is unbalanced, so that binding the tree would only give false errors.
    pub(crate) garbled: bool,
}

/// An element of a format.
#[derive(Clone, Debug)]
pub struct Node {
    /// What it is.
    pub kind: NodeKind,
    /// Where it is.
    pub span: Span,
}

/// The kinds of [`Node`].
#[derive(Clone, Debug)]
pub enum NodeKind {
    /// A keyword or punctuation, without its backticks.
    Literal(String),
    /// One of the three whitespace literals.
    Whitespace(Whitespace),
    /// Code in double quotes, without them and unescaped.
    String(String),
    /// A variable, without its `$`.
    Variable(String),
    /// A directive of the plain shape, with as many arguments as it takes.
    Directive(Directive, Vec<Node>),
    /// `custom<Name>(…)`, with at least one argument.
    Custom {
        /// The name between the angle brackets.
        name: String,
        /// The arguments.
        arguments: Vec<Node>,
    },
    /// `oilist(… | …)` or ``oilist<`separator`>(… | …)``.
    Oilist {
        /// The literal between two clauses, if there is one.
        separator: Option<Box<Node>>,
        /// Each starts with a literal.
        clauses: Vec<Vec<Node>>,
    },
    /// `each(…)` or ``each<`separator`>(…)``.
    Each {
        /// The literal between two rows, if there is one.
        separator: Option<String>,
        /// The elements of one row; at least one.
        row: Vec<Node>,
    },
    /// `implied(…)` or `implied<function>(…)`, with at least two arguments.
    Implied {
        /// The name between the angle brackets.
        function: Option<String>,
        /// What is implied, and then by what.
        arguments: Vec<Node>,
    },
    /// `(…)?` or `(…):(…)?`.
    Group(Group),
    /// A mistake that has been reported, with whatever was written inside it.
    Invalid(Vec<Node>),
}

/// An optional group.
#[derive(Clone, Debug)]
pub struct Group {
    /// The first branch.
    pub then: Vec<Node>,
    /// The second branch, or nothing.
    pub otherwise: Vec<Node>,
    /// The element marked `^`, counting through both branches. It is missing only after an error.
    pub(crate) anchor: Option<usize>,
}

/// The whitespace literals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whitespace {
    /// The empty literal, which removes a space.
    Glue,
    /// One space.
    Space,
    /// A line break, and the indentation of the op.
    Newline,
}

/// The directives that have the plain shape `name` or `name(arguments)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Directive {
    /// `attr-dict`
    AttrDict,
    /// `attr-dict-with-keyword`
    AttrDictWithKeyword,
    /// `prop-dict`
    PropDict,
    /// `operands`
    Operands,
    /// `results`
    Results,
    /// `regions`
    Regions,
    /// `successors`
    Successors,
    /// `params`
    Params,
    /// `type(x)`
    Type,
    /// `functional-type(x, y)`
    FunctionalType,
    /// `qualified(x)`
    Qualified,
    /// `ref(x)`
    Ref,
    /// `struct(x, …)`
    Struct,
    /// `arrow-type(x)`
    ArrowType,
    /// `arrow-type-list(x)`
    ArrowTypeList,
    /// `with-terminator(region)` or `with-terminator(region, x)`
    WithTerminator,
    /// `later(x)`
    Later,
    /// `enum(x)`
    Enum,
    /// `quoted-enum(x)`
    QuotedEnum,
    /// `prop-list`
    PropList,
}

impl Directive {
    const ALL: [Directive; 20] = {
        use Directive::*;
        [
            AttrDict,
            AttrDictWithKeyword,
            PropDict,
            Operands,
            Results,
            Regions,
            Successors,
            Params,
            Type,
            FunctionalType,
            Qualified,
            Ref,
            Struct,
            ArrowType,
            ArrowTypeList,
            WithTerminator,
            Later,
            Enum,
            QuotedEnum,
            PropList,
        ]
    };

    /// How it is spelt.
    pub fn name(self) -> &'static str {
        match self {
            Directive::AttrDict => "attr-dict",
            Directive::AttrDictWithKeyword => "attr-dict-with-keyword",
            Directive::PropDict => "prop-dict",
            Directive::Operands => "operands",
            Directive::Results => "results",
            Directive::Regions => "regions",
            Directive::Successors => "successors",
            Directive::Params => "params",
            Directive::Type => "type",
            Directive::FunctionalType => "functional-type",
            Directive::Qualified => "qualified",
            Directive::Ref => "ref",
            Directive::Struct => "struct",
            Directive::ArrowType => "arrow-type",
            Directive::ArrowTypeList => "arrow-type-list",
            Directive::WithTerminator => "with-terminator",
            Directive::Later => "later",
            Directive::Enum => "enum",
            Directive::QuotedEnum => "quoted-enum",
            Directive::PropList => "prop-list",
        }
    }

    /// Whether MLIR 22 has it.
    pub(crate) fn is_mlirs(self) -> bool {
        use Directive::*;
        !matches!(
            self,
            ArrowType | ArrowTypeList | WithTerminator | Later | Enum | QuotedEnum | PropList
        )
    }

    fn named(name: &str) -> Option<Directive> {
        Directive::ALL.into_iter().find(|directive| directive.name() == name)
    }
}

impl Node {
    /// Calls `visit` on this node and then on every node within it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Node)) {
        visit(self);
        match &self.kind {
            NodeKind::Directive(_, inner)
            | NodeKind::Custom { arguments: inner, .. }
            | NodeKind::Implied { arguments: inner, .. }
            | NodeKind::Each { row: inner, .. }
            | NodeKind::Invalid(inner) => {
                inner.iter().for_each(|node| node.walk(visit));
            }
            NodeKind::Oilist { clauses, .. } => {
                clauses.iter().flatten().for_each(|node| node.walk(visit))
            }
            NodeKind::Group(group) => {
                group.then.iter().chain(&group.otherwise).for_each(|node| node.walk(visit))
            }
            NodeKind::Literal(_)
            | NodeKind::Whitespace(_)
            | NodeKind::String(_)
            | NodeKind::Variable(_) => {}
        }
    }
}
