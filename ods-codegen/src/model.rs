//! What every front end lowers to: an op or a dialect, with no trace of how it was declared.

use proc_macro2::Span;
use syn::{Attribute, Expr, Ident, Path, Type, Visibility};

use crate::round_trip::Syntax;

/// An op, before its format is checked.
#[derive(Clone)]
pub struct Op {
    /// The name of the Rust struct.
    pub ident: Ident,
    /// The visibility of the struct and of all that is generated for it.
    pub(crate) vis: Visibility,
    /// Doc comments, `cfg`s and, in `define_ops!`, whatever else belongs on the struct.
    pub attrs: Vec<Attribute>,
    /// The name in the IR, such as `calc.add`.
    pub name: String,
    /// Where the name was written.
    pub(crate) name_span: Span,
    /// The name of the typed handle.
    pub handle: Ident,
    /// The path of the runtime crate.
    pub(crate) krate: Path,
    /// The groups of operands.
    pub operands: Vec<ValueSlot>,
    /// The groups of results.
    pub results: Vec<ValueSlot>,
    /// The attributes and properties, hidden ones last.
    pub attributes: Vec<AttrSlot>,
    /// The regions. Only the last may be a list.
    pub regions: Vec<RegionSlot>,
    /// The successors. Only the last may be a list.
    pub successors: Vec<SuccessorSlot>,
    /// Every slot that is a field of the struct, in the order of declaration.
    pub fields: Vec<Slot>,
    /// How the operands are divided among their groups.
    pub operand_segments: Segments,
    /// How the results are divided among their groups.
    pub result_segments: Segments,
    /// The traits that tie types together, in the order of declaration.
    pub type_rules: Vec<TypeRule>,
    /// The traits such as `AllShapesMatch(a, b)`, which are verified but tell a format nothing.
    pub likenesses: Vec<(&'static str, Vec<Slot>)>,
    /// Whether the op ends its block.
    pub terminator: bool,
    /// The traits that are ordinary Rust types.
    pub traits: Vec<Type>,
    /// The effects on memory, each with the slot that it is on, if it is on one.
    pub effects: Vec<(Option<Slot>, Expr)>,
    /// The macros' own words that are also Rust types. Naming them makes the user's imports count as used.
    pub words: Vec<Type>,
    /// The Rust traits that the op implements as interfaces.
    pub interfaces: Vec<Path>,
    /// The canonicalization patterns.
    pub(crate) patterns: Vec<Expr>,
    /// The hand-written parts.
    pub hooks: Hooks,
    /// The dialect whose prefix is left out inside the op's regions.
    pub(crate) default_dialect: Option<String>,
    /// The round-trip warnings that are waived.
    pub(crate) allow: Vec<Ident>,
    /// The declarative syntax.
    pub format: Option<FormatString>,
}

/// A format as the user wrote it.
#[derive(Clone)]
pub struct FormatString {
    /// The value of the string.
    pub text: String,
    /// Where the string is. Warnings must carry this span, or rustc drops them.
    pub span: Span,
}

/// The functions that an op supplies itself.
#[derive(Clone, Default)]
pub struct Hooks {
    /// Runs after the generated checks and before the regions are verified.
    pub verify: Option<Expr>,
    /// Runs after the regions are verified.
    pub(crate) verify_regions: Option<Expr>,
    /// Computes the result types, so that formats and builders may leave them out.
    pub infer: Option<Expr>,
    /// Folds the op.
    pub fold: Option<Expr>,
    /// Reads a hand-written syntax. Set together with `print`, and never with a format.
    pub parse: Option<Expr>,
    /// Writes a hand-written syntax.
    pub print: Option<Expr>,
    /// Says whether the custom syntax can show this op.
    pub(crate) can_print: Option<Expr>,
    /// Suggests names for the results: a function, or a string that names them all.
    pub(crate) result_names: Option<Expr>,
    /// Suggests names for block arguments.
    pub(crate) argument_names: Option<Expr>,
    /// Suggests names for blocks.
    pub(crate) block_names: Option<Expr>,
}

/// One of an op's slots, by its index in the list of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slot {
    /// An index into [`Op::operands`].
    Operand(usize),
    /// An index into [`Op::results`].
    Result(usize),
    /// An index into [`Op::attributes`].
    Attribute(usize),
    /// An index into [`Op::regions`].
    Region(usize),
    /// An index into [`Op::successors`].
    Successor(usize),
}

/// What all slots have.
#[derive(Clone)]
pub struct Field {
    /// The name in the IR and in formats.
    pub name: String,
    /// The name of the Rust field.
    pub ident: Ident,
    /// The doc comments.
    pub docs: Vec<Attribute>,
    /// The field's type, if the user wrote a struct.
    pub ty: Option<Type>,
}

/// How many values, regions or successors a slot holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
    /// Any number of lists.
    Nested,
}

/// Something about a constraint that TableGen records state, and that a macro must leave to rustc.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// It holds.
    Yes,
    /// It does not hold.
    No,
    /// Only the compiler can tell.
    Deferred,
}

/// A group of operands or results.
#[derive(Clone)]
pub struct ValueSlot {
    /// Its names.
    pub field: Field,
    /// The constraint on each value's type; `None` admits every type.
    pub constraint: Option<Type>,
    /// How many values it holds. Results are never [`Arity::Nested`].
    pub arity: Arity,
    /// Whether the constraint admits just one type, and can build it.
    pub buildable: Fact,
    /// Whether the list must have a member.
    pub non_empty: bool,
    /// For [`Arity::Nested`], the index of the attribute that holds the lengths of the lists.
    pub sizes: Option<usize>,
    /// How its types are written; `None` if only rustc can tell.
    pub syntax: Option<Syntax>,
}

/// Whether an op must have an attribute, and what it means if it does not.
#[derive(Clone)]
pub enum Presence {
    /// It must be there.
    Required,
    /// It may be absent.
    Optional,
    /// It is filled in when absent, as a `DefaultValuedAttr` is.
    Default(Expr),
    /// It may stay absent, and then reads as the default, as a `DefaultValuedOptionalAttr` does.
    OptionalDefault(Expr),
    /// A `UnitAttr`: being there is all it says.
    Unit,
}

/// An attribute or a property.
#[derive(Clone)]
pub struct AttrSlot {
    /// Its names.
    pub field: Field,
    /// The attribute constraint.
    pub constraint: Type,
    /// Whether it may be absent.
    pub presence: Presence,
    /// Whether it is an ODS property: shown by `prop-dict`, and never by `attr-dict`.
    pub property: bool,
    /// Whether it holds the lengths of a nested operand and has no field of its own.
    pub hidden: bool,
    /// What the format rules need to know of the constraint.
    pub facts: AttrFacts,
    /// How it is written; `None` if only rustc can tell.
    pub syntax: Option<Syntax>,
}

/// What the format rules need to know of an attribute constraint.
#[derive(Clone, Copy, Debug)]
pub struct AttrFacts {
    /// Whether `$name` goes on to read a `: type`, as an attribute of any kind does.
    pub reads_colon: Fact,
    /// Whether `qualified($name)` does, which it does unless the attribute's type is fixed.
    pub reads_colon_qualified: Fact,
    /// Whether the attribute has a type that a value can share.
    pub typed: Fact,
    /// Whether a parser can find that it is absent. Only a property written in C++ cannot.
    pub optional_parser: bool,
}

/// A region, or a list of them.
#[derive(Clone)]
pub struct RegionSlot {
    /// Its names.
    pub field: Field,
    /// The constraint on each region; `None` admits every region.
    pub constraint: Option<Type>,
    /// Whether it is a list.
    pub variadic: bool,
    /// Whether the list must have a member.
    pub non_empty: bool,
}

/// A successor, or a list of them.
#[derive(Clone)]
pub struct SuccessorSlot {
    /// Its names.
    pub field: Field,
    /// Whether it is a list.
    pub variadic: bool,
    /// Whether the list must have a member.
    pub non_empty: bool,
}

/// How a flat list of operands or results is divided among its groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segments {
    /// At most one group has a variable length, and it takes what the others leave.
    Implied,
    /// `operandSegmentSizes` or `resultSegmentSizes` holds the length of every group.
    Stored,
    /// All groups of variable length are equally long.
    Equal,
}

/// The traits that ask for the types of some slots to be alike in one respect.
pub const LIKENESSES: [&str; 4] =
    ["AllShapesMatch", "AllRanksMatch", "AllElementTypesMatch", "AllElementCountsMatch"];

/// A trait that ties types together. Its slots are operands, results or attributes.
#[derive(Clone)]
pub enum TypeRule {
    /// All operands and results have one type.
    SameOperandsAndResult,
    /// All operands have one type.
    SameOperands,
    /// These slots have one type.
    AllMatch(Vec<Slot>),
    /// The type of one slot is a function of another's.
    MatchWith {
        /// The slot whose type is given to the function.
        from: Slot,
        /// The slot whose type the function returns.
        to: Slot,
        /// `fn(&Context, Type) -> Option<Type>`, or `fn(&Context, &[Type]) -> Option<Vec<Type>>` if `ranged`.
        with: Box<Expr>,
        /// Whether the function maps whole lists.
        ranged: bool,
    },
}

/// A dialect.
#[derive(Clone)]
pub struct Dialect {
    /// The name of the Rust struct.
    pub ident: Ident,
    /// Its doc comments.
    pub docs: Vec<Attribute>,
    /// The prefix of its ops, types and attributes.
    pub name: String,
    /// The path of the runtime crate.
    pub(crate) krate: Path,
    /// Its ops.
    pub ops: Vec<Path>,
    /// Its types.
    pub types: Vec<Path>,
    /// Its attributes.
    pub attrs: Vec<Path>,
    /// The dialects that are loaded with it.
    pub(crate) depends: Vec<Path>,
    /// The Rust traits that it implements as interfaces.
    pub interfaces: Vec<Path>,
    /// Runs when the dialect is loaded.
    pub(crate) setup: Option<Expr>,
    /// Whether ops that it does not list may carry its prefix.
    pub(crate) allow_unknown_ops: bool,
    /// Whether types and attributes that it does not list are kept as text.
    pub(crate) allow_unknown_types: bool,
    /// Whether its ops' round-trip warnings are errors.
    pub deny_round_trip: bool,
}

impl Op {
    /// An op with no slots, traits or syntax.
    pub fn new(ident: Ident, name: String) -> Self {
        Op {
            vis: Visibility::Inherited,
            attrs: Vec::new(),
            name,
            name_span: ident.span(),
            handle: quote::format_ident!("{}Handle", ident),
            ident,
            krate: default_crate(),
            operands: Vec::new(),
            results: Vec::new(),
            attributes: Vec::new(),
            regions: Vec::new(),
            successors: Vec::new(),
            fields: Vec::new(),
            operand_segments: Segments::Implied,
            result_segments: Segments::Implied,
            type_rules: Vec::new(),
            likenesses: Vec::new(),
            terminator: false,
            traits: Vec::new(),
            effects: Vec::new(),
            words: Vec::new(),
            interfaces: Vec::new(),
            patterns: Vec::new(),
            hooks: Hooks::default(),
            default_dialect: None,
            allow: Vec::new(),
            format: None,
        }
    }

    /// Every slot, hidden ones too, kind by kind.
    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let attributes = (0..self.attributes.len()).map(Slot::Attribute);
        attributes
            .chain((0..self.operands.len()).map(Slot::Operand))
            .chain((0..self.regions.len()).map(Slot::Region))
            .chain((0..self.results.len()).map(Slot::Result))
            .chain((0..self.successors.len()).map(Slot::Successor))
    }

    /// The slot with this name in the IR or, failing that, in Rust.
    pub fn find(&self, name: &str) -> Option<Slot> {
        let by_ir_name = self.slots().find(|&slot| self.field(slot).name == name);
        by_ir_name.or_else(|| self.slots().find(|&slot| self.field(slot).rust_name() == name))
    }

    /// The names of a slot.
    pub fn field(&self, slot: Slot) -> &Field {
        match slot {
            Slot::Operand(index) => &self.operands[index].field,
            Slot::Result(index) => &self.results[index].field,
            Slot::Attribute(index) => &self.attributes[index].field,
            Slot::Region(index) => &self.regions[index].field,
            Slot::Successor(index) => &self.successors[index].field,
        }
    }

    /// The operands or results that a slot stands for, if it does.
    pub fn value(&self, slot: Slot) -> Option<&ValueSlot> {
        match slot {
            Slot::Operand(index) => Some(&self.operands[index]),
            Slot::Result(index) => Some(&self.results[index]),
            _ => None,
        }
    }

    /// How many things a slot holds. An attribute that a format may leave out counts as optional.
    pub fn arity(&self, slot: Slot) -> Arity {
        let list = |variadic| if variadic { Arity::Variadic } else { Arity::One };
        match slot {
            Slot::Operand(index) => self.operands[index].arity,
            Slot::Result(index) => self.results[index].arity,
            Slot::Attribute(index) if self.attributes[index].presence.is_required() => Arity::One,
            Slot::Attribute(_) => Arity::Optional,
            Slot::Region(index) => list(self.regions[index].variadic),
            Slot::Successor(index) => list(self.successors[index].variadic),
        }
    }

    /// The word for a slot's kind, such as `operand`.
    pub fn kind_of(&self, slot: Slot) -> &'static str {
        match slot {
            Slot::Operand(_) => "operand",
            Slot::Result(_) => "result",
            Slot::Attribute(index) if self.attributes[index].property => "property",
            Slot::Attribute(_) => "attribute",
            Slot::Region(_) => "region",
            Slot::Successor(_) => "successor",
        }
    }

    /// A slot as messages name it: ``operand `lhs` ``.
    pub fn describe(&self, slot: Slot) -> String {
        match self.field(slot).name.as_str() {
            "" => format!("an unnamed {}", self.kind_of(slot)),
            name => format!("{} `{name}`", self.kind_of(slot)),
        }
    }

    /// The `#[cfg]` attributes, which belong on every generated item.
    pub(crate) fn cfgs(&self) -> impl Iterator<Item = &Attribute> {
        self.attrs.iter().filter(|attr| attr.path().is_ident("cfg"))
    }

    /// The doc comments.
    pub fn docs(&self) -> impl Iterator<Item = &Attribute> {
        self.attrs.iter().filter(|attr| is_doc_comment(attr))
    }
}

/// Whether `attr` is text, unlike `#[doc(hidden)]`.
pub(crate) fn is_doc_comment(attr: &Attribute) -> bool {
    matches!(&attr.meta, syn::Meta::NameValue(pair) if pair.path.is_ident("doc"))
}

impl Field {
    /// A field with no docs and no declared type.
    pub fn new(name: String, ident: Ident) -> Self {
        Field { name, ident, docs: Vec::new(), ty: None }
    }

    /// The Rust name, without any `r#`.
    pub fn rust_name(&self) -> String {
        syn::ext::IdentExt::unraw(&self.ident).to_string()
    }
}

impl Arity {
    /// Whether the count can differ from one op to the next.
    pub fn is_variable(self) -> bool {
        self != Arity::One
    }

    /// Whether there can be more than one.
    pub fn is_list(self) -> bool {
        matches!(self, Arity::Variadic | Arity::Nested)
    }
}

impl Presence {
    /// Whether the text must always give the attribute.
    pub(crate) fn is_required(&self) -> bool {
        matches!(self, Presence::Required)
    }

    /// Whether a valid op can lack the attribute.
    pub fn is_optional(&self) -> bool {
        matches!(self, Presence::Optional | Presence::OptionalDefault(_) | Presence::Unit)
    }

    /// Whether it is a `UnitAttr`.
    pub fn is_unit(&self) -> bool {
        matches!(self, Presence::Unit)
    }

    /// The default value.
    pub fn default(&self) -> Option<&Expr> {
        match self {
            Presence::Default(value) | Presence::OptionalDefault(value) => Some(value),
            _ => None,
        }
    }
}

impl From<bool> for Fact {
    fn from(holds: bool) -> Self {
        if holds { Fact::Yes } else { Fact::No }
    }
}

impl AttrFacts {
    /// The facts of a constraint that is only a Rust path.
    pub(crate) const DEFERRED: Self = AttrFacts {
        reads_colon: Fact::Deferred,
        reads_colon_qualified: Fact::Deferred,
        typed: Fact::Deferred,
        optional_parser: true,
    };
}

/// The path of the runtime crate, unless the user names another.
pub(crate) fn default_crate() -> Path {
    syn::parse_quote!(::ods_runtime)
}

/// The text of doc comments, one line for each, without the space after `///`.
pub fn doc_text<'a>(attrs: impl IntoIterator<Item = &'a Attribute>) -> String {
    let line = |attr: &Attribute| match &attr.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) if attr.path().is_ident("doc") => {
            let text = text.value();
            Some(text.strip_prefix(' ').unwrap_or(&text).to_owned())
        }
        _ => None,
    };
    attrs.into_iter().filter_map(line).collect::<Vec<_>>().join("\n")
}
