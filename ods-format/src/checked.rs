//! A format that has passed every rule: each variable is a slot, and each type has a source.

use crate::Span;
use crate::diagnostic::Diagnostic;
use crate::model::{Declaration, Slot, TypeRule};
use crate::syntax::Whitespace;

/// A checked format.
#[derive(Clone, Debug)]
pub struct Format {
    /// What is printed and parsed, in order.
    pub elements: Vec<Element>,
    /// Where the types of each group of operands come from.
    pub operand_types: Vec<TypeSource>,
    /// Where the types of each group of results come from.
    pub result_types: Vec<TypeSource>,
    /// Where the types of each subgroup come from. One that needs none of its own counts as printed.
    pub subgroup_types: Vec<TypeSource>,
    /// The slots whose types are more than one trait away from the text. A constraint that can build the type wins.
    pub chained: Vec<Slot>,
    /// The lists of operands and the regions whose subgroups the format names.
    pub divided: Vec<Slot>,
    /// Those of the lists whose types are given subgroup by subgroup.
    pub typed_in_parts: Vec<Slot>,
    /// The regions that show an implicit terminator: always, or if a slot is present.
    pub terminators: Vec<(usize, Option<Slot>)>,
    /// The types in `%name: type`, which the location of the argument follows.
    pub typed_arguments: Vec<Span>,
    /// For each attribute, whether the format names it, so that the dictionaries leave it out.
    pub shown_attributes: Vec<bool>,
    /// Whether the operands are one flat list, `operands`.
    pub all_operands: bool,
    /// Whether the result types are one flat list.
    pub all_result_types: bool,
    /// Whether there is a `prop-dict` or a `prop-list`, which then holds the inherent attributes in place of
    /// `attr-dict`.
    pub has_prop_dict: bool,
    /// The attributes that are not written in their own way, with their forms. Those of `prop-list` are in its order.
    pub forms: Vec<(usize, AttrForm)>,
    /// The openers, lists and `struct`s whose parser looks at one more token before it takes a literal that could also
    /// belong to what follows them. The round-trip analysis finds them.
    pub lookaheads: Vec<Span>,
}

/// A way to write an attribute, other than that of its constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttrForm {
    /// `enum(…)`: just the case, or the flags.
    Enum,
    /// `quoted-enum(…)`: the same, but flags other than a single one are in a string.
    QuotedEnum,
    /// After its key in `prop-list`.
    Listed,
}

/// How the parser learns the type of an operand or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeSource {
    /// It is in the text, alone or in a flat list.
    Printed,
    /// The constraint builds it.
    Buildable,
    /// It is the slot's default type, unless the text gives another.
    Default,
    /// It is the type of these values, or of this printed attribute.
    Same(Slot),
    /// It is a function of such types.
    Transformed {
        /// The index in [`type_rules`](crate::model::Declaration::type_rules) of the `MatchWith` that has the function.
        rule: usize,
    },
    /// The op's `infer` hook gives it. If one result has this source, all do.
    Inferred,
}

/// One step of a format.
#[derive(Clone, Debug)]
pub struct Element {
    /// What it is.
    pub kind: ElementKind,
    /// Where it is in the format.
    pub span: Span,
    /// Whether the printer writes a space first, even if the element then writes nothing.
    ///
    /// Never set on groups, `oilist`s, flags and whitespace. Nor on dictionaries: `attr-dict` writes its own space
    /// unless it is empty, and `prop-dict` always does. A parameter that is left out takes its space with it.
    pub space_before: bool,
}

/// The kinds of [`Element`]. Indices are into the op's list of that kind.
#[derive(Clone, Debug)]
pub enum ElementKind {
    /// A keyword or punctuation.
    Literal(String),
    /// Printed, and never parsed.
    Whitespace(Whitespace),
    /// A group of operands.
    Operand(usize),
    /// Some of a list of operands, or the names of some arguments of a region.
    Subgroup(usize),
    /// An attribute, a property or a parameter.
    Attribute {
        /// Which one.
        index: usize,
        /// Whether it keeps its `#dialect.mnemonic` prefix.
        qualified: bool,
    },
    /// A unit attribute that its group or clause stands for: it prints nothing, and a parser that gets here sets it.
    Flag(usize),
    /// A region or a list of regions.
    Region(usize),
    /// A successor or a list of successors.
    Successor(usize),
    /// `operands`.
    Operands,
    /// `regions`.
    Regions,
    /// `successors`.
    Successors,
    /// `attr-dict` or `attr-dict-with-keyword`.
    AttrDict {
        /// Whether `attributes` comes first.
        keyword: bool,
    },
    /// `prop-dict`.
    PropDict,
    /// `prop-list`, which writes its own space unless it is empty.
    PropList,
    /// `type(…)`.
    Type {
        /// Whose types.
        of: TypeList,
        /// Whether a single type keeps its `!dialect.mnemonic` prefix.
        qualified: bool,
    },
    /// `functional-type(…, …)`.
    FunctionalType {
        /// The types before the arrow.
        inputs: TypeList,
        /// The types after it.
        results: TypeList,
    },
    /// `arrow-type(…)` or `arrow-type-list(…)`, which writes its own space unless there are no types.
    ArrowType {
        /// Whose types.
        of: TypeList,
        /// Whether a single type is in parentheses too.
        is_list: bool,
    },
    /// `each(…)`.
    Each(Each),
    /// `implied<function>(…)`: the first argument follows from the others, which are `ref`s. Without a function the
    /// name is empty.
    Implied(Custom),
    /// `params` or `struct(…)`: parameters with commas between those that are there.
    Params {
        /// Each is a parameter, or a custom directive that reads one.
        members: Vec<Element>,
        /// Whether each has its name in front, as in `struct`, and may come in any order.
        keyed: bool,
    },
    /// `custom<Name>(…)`.
    Custom(Custom),
    /// `(…)?` or `(…):(…)?`.
    Group(Group),
    /// `oilist(… | …)`.
    Oilist(Vec<Clause>),
}

/// The argument of `type` or `functional-type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeList {
    /// One group of operands.
    Operand(usize),
    /// One group of results.
    Result(usize),
    /// One subgroup.
    Subgroup(usize),
    /// All operands.
    Operands,
    /// All results.
    Results,
}

/// Lists of one length, written side by side.
#[derive(Clone, Debug)]
pub struct Each {
    /// What is written for each position. A list stands for its item there.
    pub row: Vec<Element>,
    /// The literal between two rows.
    pub separator: Option<String>,
    /// The lists, in the order of the row.
    pub columns: Vec<Column>,
}

/// One of the lists of an [`Each`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    /// The values, regions, successors or items of a slot.
    Slot(Slot),
    /// The types of its values.
    Types(Slot),
}

/// An optional group.
#[derive(Clone, Debug)]
pub struct Group {
    /// The first branch. Its first element other than whitespace is the guard.
    pub then: Vec<Element>,
    /// The second branch, often empty.
    pub otherwise: Vec<Element>,
    /// The anchor is present if any of these is: a list or region that is not empty, an attribute that is set and
    /// differs from its default.
    pub anchor: Vec<Slot>,
    /// If the anchor is the type of this slot, which has a default: then `anchor` is empty, and the anchor is present
    /// if the type is another.
    pub own_type: Option<Slot>,
    /// Where the anchor is in the format.
    pub anchor_span: Span,
    /// Whether the anchor is in the second branch, so that the first is printed when it is absent.
    pub inverted: bool,
}

/// One clause of an `oilist`.
#[derive(Clone, Debug)]
pub struct Clause {
    /// The literal that comes first if an earlier clause is printed. All of an `oilist` have it, or none.
    pub separator: Option<Element>,
    /// The literal that opens it.
    pub keyword: Element,
    /// The rest.
    pub elements: Vec<Element>,
    /// The clause is printed if any of these is present, in the sense of [`Group::anchor`].
    pub anchor: Vec<Slot>,
}

/// A call of a hand-written directive.
#[derive(Clone, Debug)]
pub struct Custom {
    /// The name between the angle brackets.
    pub name: String,
    /// Its arguments.
    pub arguments: Vec<Argument>,
}

/// An argument of a custom directive.
#[derive(Clone, Debug)]
pub struct Argument {
    /// What is passed.
    pub kind: ArgumentKind,
    /// Whether it is a `ref(…)` or a `later(…)`: parsed elsewhere, and only looked at here.
    pub is_ref: bool,
    /// Whether it is a `later(…)`, which is looked at once the whole op has been read.
    pub is_later: bool,
    /// Where it is in the format.
    pub span: Span,
}

/// The kinds of [`Argument`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ArgumentKind {
    /// Any slot but a result.
    Slot(Slot),
    /// `type(…)`.
    Type(TypeList),
    /// `attr-dict`.
    AttrDict,
    /// `prop-dict`; never in a `ref`.
    PropDict,
    /// `operands`; only in a `ref`.
    Operands,
    /// `regions`; only in a `ref`.
    Regions,
    /// `successors`; only in a `ref`.
    Successors,
    /// Code in quotes. The Rust front ends have checked that it is an expression.
    Code(String),
}

/// A rule that depends on a [deferred fact](crate::model::Fact::Deferred).
#[derive(Clone, Debug)]
pub struct Obligation {
    /// What must hold.
    pub requirement: Requirement,
    /// The error to give if it does not.
    pub error: Diagnostic,
}

/// What an [`Obligation`] asks of a constraint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Requirement {
    /// The constraint of this operand or result is buildable.
    Buildable(Slot),
    /// This attribute has a type.
    Typed(usize),
    /// This attribute holds just an enum.
    Enum(usize),
    /// An attribute does not read a `: type`.
    NoColon {
        /// The attribute.
        attribute: AttrUse,
        /// `mlir-tblgen` stops looking if one of these reads a `: type`, and the rule is then void.
        unless: Vec<AttrUse>,
    },
}

/// An attribute as a format spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttrUse {
    /// Which attribute.
    pub index: usize,
    /// Whether it is inside `qualified(…)`.
    pub qualified: bool,
}

impl Format {
    /// Whether `element` is among the [lookaheads](Self::lookaheads).
    pub fn looks_ahead(&self, element: &Element) -> bool {
        self.lookaheads.contains(&element.span)
    }

    /// Where the types of `slot` come from. Those of an attribute come with it.
    pub fn type_source(&self, slot: Slot) -> TypeSource {
        match slot {
            Slot::Operand(index) => self.operand_types[index],
            Slot::Result(index) => self.result_types[index],
            Slot::Subgroup(index) => self.subgroup_types[index],
            _ => TypeSource::Printed,
        }
    }

    /// `slots` and all that their types follow from, each once and after its sources.
    pub fn type_order(
        &self,
        declaration: &Declaration,
        slots: impl IntoIterator<Item = Slot>,
    ) -> Vec<Slot> {
        let mut order = Vec::new();
        slots.into_iter().for_each(|slot| self.add_after_sources(declaration, slot, &mut order));
        order
    }

    fn add_after_sources(&self, declaration: &Declaration, slot: Slot, order: &mut Vec<Slot>) {
        if !order.contains(&slot) {
            for origin in self.type_source(slot).origins(declaration) {
                self.add_after_sources(declaration, origin, order);
            }
            order.push(slot);
        }
    }

    /// The form of this attribute, unless it is written in its own way.
    pub fn form_of(&self, attribute: usize) -> Option<AttrForm> {
        self.forms.iter().find(|(index, _)| *index == attribute).map(|&(_, form)| form)
    }

    /// The attributes of `prop-list`, in its order.
    pub fn listed_attributes(&self) -> impl Iterator<Item = usize> {
        self.forms.iter().filter(|(_, form)| *form == AttrForm::Listed).map(|&(index, _)| index)
    }

    /// Whether the format shows the items of this attribute, in an `each`.
    pub fn shows_items(&self, attribute: usize) -> bool {
        let (column, mut found) = (Column::Slot(Slot::Attribute(attribute)), false);
        self.walk(|element| {
            found |=
                matches!(&element.kind, ElementKind::Each(each) if each.columns.contains(&column));
        });
        found
    }

    /// Whether the types of `slot` anchor a group that is printed only if they are not the default.
    pub fn anchors_own_type(&self, slot: Slot) -> bool {
        let mut found = false;
        self.walk(|element| {
            found |=
                matches!(&element.kind, ElementKind::Group(group) if group.own_type == Some(slot));
        });
        found
    }

    /// Calls `visit` on every element, outer ones first, including the keywords of clauses.
    pub fn walk<'a>(&'a self, mut visit: impl FnMut(&'a Element)) {
        self.elements.iter().for_each(|element| element.walk(&mut visit));
    }
}

impl Element {
    /// Calls `visit` on this element and then on every element within it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Element)) {
        visit(self);
        match &self.kind {
            ElementKind::Group(group) => {
                group.then.iter().chain(&group.otherwise).for_each(|inner| inner.walk(visit))
            }
            ElementKind::Params { members, .. } | ElementKind::Each(Each { row: members, .. }) => {
                members.iter().for_each(|inner| inner.walk(visit))
            }
            ElementKind::Oilist(clauses) => {
                for clause in clauses {
                    visit(&clause.keyword);
                    clause.elements.iter().for_each(|inner| inner.walk(visit));
                }
            }
            _ => {}
        }
    }

    /// The slot that this element is a variable for.
    pub fn slot(&self) -> Option<Slot> {
        match self.kind {
            ElementKind::Operand(index) => Some(Slot::Operand(index)),
            ElementKind::Attribute { index, .. } | ElementKind::Flag(index) => {
                Some(Slot::Attribute(index))
            }
            ElementKind::Subgroup(index) => Some(Slot::Subgroup(index)),
            ElementKind::Region(index) => Some(Slot::Region(index)),
            ElementKind::Successor(index) => Some(Slot::Successor(index)),
            _ => None,
        }
    }

    /// The slots that the element itself reads, apart from their types.
    pub fn bound_slots(&self) -> Vec<Slot> {
        match &self.kind {
            ElementKind::Custom(custom) => custom.bound_slots().collect(),
            _ => self.slot().into_iter().collect(),
        }
    }

    /// The slots whose values or types the element itself prints, as opposed to within a group or a clause.
    pub fn shown_slots(&self) -> Vec<Slot> {
        let of_argument = |argument: &Argument| match argument.kind {
            _ if argument.is_ref => None,
            ArgumentKind::Slot(slot) => Some(slot),
            ArgumentKind::Type(list) => list.slot(),
            _ => None,
        };
        match &self.kind {
            ElementKind::Type { of, .. } | ElementKind::ArrowType { of, .. } => {
                of.slot().into_iter().collect()
            }
            ElementKind::Each(each) => each.columns.iter().map(|column| column.slot()).collect(),
            ElementKind::FunctionalType { inputs, results } => {
                inputs.slot().into_iter().chain(results.slot()).collect()
            }
            ElementKind::Params { members, .. } => {
                members.iter().flat_map(Self::shown_slots).collect()
            }
            ElementKind::Custom(custom) => {
                custom.arguments.iter().filter_map(of_argument).collect()
            }
            _ => self.slot().into_iter().collect(),
        }
    }

    /// The slots whose types the element itself prints, or works out.
    pub fn typed_slots(&self) -> Vec<Slot> {
        match &self.kind {
            ElementKind::Type { .. }
            | ElementKind::ArrowType { .. }
            | ElementKind::FunctionalType { .. } => self.shown_slots(),
            ElementKind::Custom(custom) | ElementKind::Implied(custom) => {
                let typed = custom.arguments.iter().filter_map(|argument| match argument.kind {
                    ArgumentKind::Type(list) if !argument.is_ref => list.slot(),
                    _ => None,
                });
                typed.collect()
            }
            _ => Vec::new(),
        }
    }

    /// The positions of the attributes or parameters among the [shown slots](Self::shown_slots).
    pub fn shown_attributes(&self) -> Vec<usize> {
        self.shown_slots().into_iter().filter_map(Slot::attribute).collect()
    }

    /// The text of a literal.
    pub fn literal(&self) -> Option<&str> {
        match &self.kind {
            ElementKind::Literal(text) => Some(text),
            _ => None,
        }
    }

    /// Whether it is one of the whitespace literals.
    pub fn is_whitespace(&self) -> bool {
        matches!(self.kind, ElementKind::Whitespace(_))
    }
}

impl TypeSource {
    /// The slots whose types it passes on.
    pub fn origins(self, declaration: &Declaration) -> Vec<Slot> {
        match self {
            TypeSource::Same(from) => vec![from],
            TypeSource::Transformed { rule } => match &declaration.type_rules[rule] {
                TypeRule::MatchWith { from, .. } => from.clone(),
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }
}

impl Each {
    /// The element by which the parser tells whether a row comes next.
    pub fn opener(&self) -> &Element {
        self.row.iter().find(|element| !element.is_whitespace()).unwrap_or(&self.row[0])
    }

    /// What is printed between two rows.
    pub fn between(&self) -> String {
        let separator = self.separator.as_deref().unwrap_or_default();
        let before = if matches!(separator, "" | ",") { "" } else { " " };
        let after = if self.row[0].is_whitespace() || self.row[0].literal() == Some(",") {
            ""
        } else {
            " "
        };
        format!("{before}{separator}{after}")
    }
}

impl Column {
    /// Whose list it is.
    pub fn slot(self) -> Slot {
        let (Column::Slot(slot) | Column::Types(slot)) = self;
        slot
    }
}

impl Custom {
    /// The slots that it binds, apart from their types.
    pub fn bound_slots(&self) -> impl Iterator<Item = Slot> {
        self.arguments.iter().filter_map(|argument| match argument.kind {
            ArgumentKind::Slot(slot) if !argument.is_ref => Some(slot),
            _ => None,
        })
    }

    /// Whether it needs something that is parsed after it.
    pub fn waits(&self) -> bool {
        self.arguments.iter().any(|argument| argument.is_later)
    }
}

impl TypeList {
    /// The list of `slot`, if that holds values.
    pub fn of(slot: Slot) -> Option<TypeList> {
        match slot {
            Slot::Operand(index) => Some(TypeList::Operand(index)),
            Slot::Result(index) => Some(TypeList::Result(index)),
            Slot::Subgroup(index) => Some(TypeList::Subgroup(index)),
            _ => None,
        }
    }

    /// The slot, unless it is a flat list.
    pub fn slot(self) -> Option<Slot> {
        match self {
            TypeList::Operand(index) => Some(Slot::Operand(index)),
            TypeList::Result(index) => Some(Slot::Result(index)),
            TypeList::Subgroup(index) => Some(Slot::Subgroup(index)),
            TypeList::Operands | TypeList::Results => None,
        }
    }
}

impl Group {
    /// The one slot that is known to be present wherever the text has the branch with the anchor, and not by its own
    /// text.
    pub fn marks(&self) -> Option<Slot> {
        let [slot] = self.anchor[..] else { return None };
        (self.inverted || !self.then[self.guard()].shown_slots().contains(&slot)).then_some(slot)
    }

    /// The index in `then` of the element that decides which branch the parser takes: a literal, an operand, an
    /// attribute, a region or a custom directive.
    pub fn guard(&self) -> usize {
        self.then.iter().position(|element| !element.is_whitespace()).unwrap_or(0)
    }
}
