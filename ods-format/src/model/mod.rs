//! What a format describes: an op, a type or an attribute, with no trace of the language that declared it.

mod syntax;

pub use syntax::Syntax;

/// The three kinds of things that have a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// An op.
    Op,
    /// A type.
    Type,
    /// An attribute.
    Attr,
}

/// What a declaration is written in. A few rules and remedies differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Rust, for the macros.
    Rust,
    /// TableGen, which gets the verdict of `mlir-tblgen`.
    TableGen,
}

/// An op, a type or an attribute, before its format is checked. The last two have only
/// [`attributes`](Self::attributes).
#[derive(Clone, Debug)]
pub struct Declaration {
    /// What it declares.
    pub family: Family,
    /// What it is written in.
    pub language: Language,
    /// The name in the IR, such as `calc.add`, without any sigil.
    pub name: String,
    /// The groups of operands.
    pub operands: Vec<ValueSlot>,
    /// The groups of results.
    pub results: Vec<ValueSlot>,
    /// The attributes and properties of an op, hidden ones last; or the parameters of a type or an attribute.
    pub attributes: Vec<AttrSlot>,
    /// The regions. Only the last may be a list.
    pub regions: Vec<RegionSlot>,
    /// The successors. Only the last may be a list.
    pub successors: Vec<SuccessorSlot>,
    /// The named parts of lists of operands, and of the arguments of regions. Those of one whole are in order.
    pub subgroups: Vec<Subgroup>,
    /// Every slot that was declared, in that order, but for the subgroups.
    pub fields: Vec<Slot>,
    /// How the operands are divided among their groups.
    pub operand_segments: Segments,
    /// How the results are divided among their groups.
    pub result_segments: Segments,
    /// The traits that tie types together, in the order of declaration.
    pub type_rules: Vec<TypeRule>,
    /// Whether the op ends its block.
    pub terminator: bool,
    /// Whether the op can compute its result types.
    pub infers: bool,
    /// Whether a directive with a stock name is taken for the stock one. For a macro, it may be the user's own.
    pub has_stock_directives: bool,
    /// Whether its format may have what MLIR 22 lacks, as one in Rust or on its way there may.
    pub goes_beyond_ods: bool,
    /// The names of the round-trip warnings that are waived.
    pub allow: Vec<String>,
    /// The declarative syntax.
    pub format: Option<String>,
}

/// One of an op's slots, by its index in the list of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slot {
    /// An index into [`Declaration::operands`].
    Operand(usize),
    /// An index into [`Declaration::results`].
    Result(usize),
    /// An index into [`Declaration::attributes`].
    Attribute(usize),
    /// An index into [`Declaration::regions`].
    Region(usize),
    /// An index into [`Declaration::successors`].
    Successor(usize),
    /// An index into [`Declaration::subgroups`].
    Subgroup(usize),
}

/// The names of a slot.
#[derive(Clone, Debug)]
pub struct Field {
    /// The name in the IR and in formats.
    pub name: String,
    /// The name in Rust, with any `r#`. The format of an op may use this too.
    pub ident: String,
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
#[derive(Clone, Debug)]
pub struct ValueSlot {
    /// Its names.
    pub field: Field,
    /// How its constraint is spelt in Rust; `None` if it has none there.
    pub constraint: Option<String>,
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
    /// Whether it has a type that the text may leave out.
    pub has_default_type: bool,
}

/// Some consecutive values of a longer list, with a name of their own.
#[derive(Clone, Debug)]
pub struct Subgroup {
    /// What they are.
    pub values: ValueSlot,
    /// The list of operands or results that they are in, or the region whose entry block has them as arguments.
    pub whole: Slot,
    /// How many they are.
    pub length: Length,
}

/// What tells the length of a [`Subgroup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// It is one value.
    One,
    /// It takes what the others leave.
    Rest,
    /// It is as long as this group of operands or results.
    Of(Slot),
    /// A function of the user's.
    Hook,
}

/// Whether an attribute or a parameter must be there, and what it means if it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// It must be there.
    Required,
    /// It may be absent.
    Optional,
    /// It is filled in when absent, as a `DefaultValuedAttr` is.
    Default,
    /// It may stay absent, and then reads as the default, as a `DefaultValuedOptionalAttr` does.
    OptionalDefault,
    /// A `UnitAttr`: being there is all it says.
    Unit,
}

/// What an [`AttrSlot`] is to its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttrRole {
    /// An inherent attribute of an op.
    Attribute,
    /// A property of an op: shown by `prop-dict`, and never by `attr-dict`.
    Property,
    /// A parameter of a type or an attribute.
    Parameter,
    /// The parameter that is an attribute's own type, and is written after it.
    SelfType,
}

/// An attribute, a property or a parameter.
#[derive(Clone, Debug)]
pub struct AttrSlot {
    /// Its names.
    pub field: Field,
    /// Which of those it is.
    pub role: AttrRole,
    /// Whether it may be absent.
    pub presence: Presence,
    /// What the format rules need to know of the constraint.
    pub facts: AttrFacts,
    /// Whether it is a parameter that holds a list. If its presence is [`Presence::Optional`], it is absent just when
    /// it is empty.
    pub is_list: bool,
    /// How it is written, or each item of a list; `None` if only rustc can tell.
    pub syntax: Option<Syntax>,
    /// How `enum(…)` writes it, if it is an enum and that is known without rustc.
    pub enum_syntax: Option<Syntax>,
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
    /// Whether it holds just an enum.
    pub is_enum: Fact,
    /// Whether a parser can find that it is absent. A property or a parameter that C++ reads may not.
    pub optional_parser: bool,
    /// Whether it is a `UnitProp`, for which a keyword can stand as for a `UnitAttr`.
    pub unit_property: bool,
}

/// A region, or a list of them.
#[derive(Clone, Debug)]
pub struct RegionSlot {
    /// Its names.
    pub field: Field,
    /// Whether it is a list.
    pub variadic: bool,
    /// Whether the list must have a member.
    pub non_empty: bool,
}

/// A successor, or a list of them.
#[derive(Clone, Debug)]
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

/// A trait that ties types together. Its slots are operands, results, subgroups or attributes.
#[derive(Clone, Debug)]
pub enum TypeRule {
    /// All operands and results have one type.
    SameOperandsAndResult,
    /// All operands have one type.
    SameOperands,
    /// These slots have one type.
    AllMatch(Vec<Slot>),
    /// The type of one slot is a function of those of others.
    MatchWith {
        /// The slots whose types are given to the function; at least one.
        from: Vec<Slot>,
        /// The slot whose type the function returns.
        to: Slot,
        /// Whether the function maps whole lists.
        ranged: bool,
    },
}

impl Family {
    /// Its name, with an article.
    pub fn noun(self) -> &'static str {
        match self {
            Family::Op => "an op",
            Family::Type => "a type",
            Family::Attr => "an attribute",
        }
    }

    /// Its name, without one.
    pub fn bare_noun(self) -> &'static str {
        match self {
            Family::Op => "op",
            Family::Type => "type",
            Family::Attr => "attribute",
        }
    }

    /// What stands before the name in the IR.
    pub fn sigil(self) -> &'static str {
        match self {
            Family::Op => "",
            Family::Type => "!",
            Family::Attr => "#",
        }
    }
}

impl Declaration {
    /// A declaration with no slots, traits or syntax.
    pub fn new(family: Family, language: Language, name: String) -> Self {
        Declaration {
            family,
            language,
            name,
            operands: Vec::new(),
            results: Vec::new(),
            attributes: Vec::new(),
            regions: Vec::new(),
            successors: Vec::new(),
            subgroups: Vec::new(),
            fields: Vec::new(),
            operand_segments: Segments::Implied,
            result_segments: Segments::Implied,
            type_rules: Vec::new(),
            terminator: false,
            infers: false,
            has_stock_directives: language == Language::TableGen,
            goes_beyond_ods: language == Language::Rust,
            allow: Vec::new(),
            format: None,
        }
    }

    /// Whether it is an op, and not a type or an attribute.
    pub fn is_op(&self) -> bool {
        self.family == Family::Op
    }

    /// The text of the format, which is empty if there is none.
    pub fn format_text(&self) -> &str {
        self.format.as_deref().unwrap_or_default()
    }

    /// Every slot, hidden ones too, kind by kind.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let attributes = (0..self.attributes.len()).map(Slot::Attribute);
        attributes
            .chain((0..self.operands.len()).map(Slot::Operand))
            .chain((0..self.regions.len()).map(Slot::Region))
            .chain((0..self.results.len()).map(Slot::Result))
            .chain((0..self.successors.len()).map(Slot::Successor))
            .chain((0..self.subgroups.len()).map(Slot::Subgroup))
    }

    /// The subgroups of a list of operands or of a region.
    pub fn subgroups_of(&self, whole: Slot) -> impl Iterator<Item = Slot> {
        let all = self.subgroups.iter().enumerate();
        all.filter(move |(_, part)| part.whole == whole).map(|(index, _)| Slot::Subgroup(index))
    }

    /// The list of operands or the region that `slot` is a subgroup of.
    pub fn whole_of(&self, slot: Slot) -> Option<Slot> {
        if let Slot::Subgroup(index) = slot { Some(self.subgroups[index].whole) } else { None }
    }

    /// Whether `slot` is a group of results, or a part of one.
    pub fn is_result(&self, slot: Slot) -> bool {
        matches!(self.whole_of(slot).unwrap_or(slot), Slot::Result(_))
    }

    /// Whether `slot` is among the arguments of a region.
    pub fn is_argument(&self, slot: Slot) -> bool {
        matches!(self.whole_of(slot), Some(Slot::Region(_)))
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
            Slot::Subgroup(index) => &self.subgroups[index].values.field,
        }
    }

    /// The operands, results or arguments that a slot stands for, if it does.
    pub fn value(&self, slot: Slot) -> Option<&ValueSlot> {
        match slot {
            Slot::Operand(index) => Some(&self.operands[index]),
            Slot::Result(index) => Some(&self.results[index]),
            Slot::Subgroup(index) => Some(&self.subgroups[index].values),
            _ => None,
        }
    }

    /// How many things a slot holds. An attribute that a format may leave out counts as optional.
    pub fn arity(&self, slot: Slot) -> Arity {
        let list = |variadic| if variadic { Arity::Variadic } else { Arity::One };
        match slot {
            Slot::Operand(index) => self.operands[index].arity,
            Slot::Result(index) => self.results[index].arity,
            Slot::Subgroup(index) => self.subgroups[index].values.arity,
            Slot::Attribute(index) if self.attributes[index].presence.is_required() => Arity::One,
            Slot::Attribute(_) => Arity::Optional,
            Slot::Region(index) => list(self.regions[index].variadic),
            Slot::Successor(index) => list(self.successors[index].variadic),
        }
    }

    /// The word for a slot's kind, such as `operand`.
    pub fn kind_of(&self, slot: Slot) -> &'static str {
        match slot {
            _ if self.is_argument(slot) => "argument",
            Slot::Subgroup(_) if self.is_result(slot) => "result",
            Slot::Operand(_) | Slot::Subgroup(_) => "operand",
            Slot::Result(_) => "result",
            Slot::Attribute(index) => match self.attributes[index].role {
                AttrRole::Attribute => "attribute",
                AttrRole::Property => "property",
                AttrRole::Parameter | AttrRole::SelfType => "parameter",
            },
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
}

impl Slot {
    /// Its index, if it is an attribute, a property or a parameter.
    pub fn attribute(self) -> Option<usize> {
        if let Slot::Attribute(index) = self { Some(index) } else { None }
    }
}

impl Field {
    /// A field that has one name in the IR and in Rust.
    pub fn named(name: &str) -> Self {
        Field { name: name.to_owned(), ident: name.to_owned() }
    }

    /// The Rust name, without any `r#`.
    pub fn rust_name(&self) -> &str {
        self.ident.trim_start_matches("r#")
    }
}

impl AttrSlot {
    /// A slot of whose constraint nothing is known yet.
    pub fn new(field: Field, role: AttrRole, presence: Presence) -> Self {
        let facts = AttrFacts {
            reads_colon: Fact::Deferred,
            reads_colon_qualified: Fact::Deferred,
            typed: Fact::Deferred,
            is_enum: Fact::Deferred,
            optional_parser: true,
            unit_property: false,
        };
        AttrSlot { field, role, presence, facts, is_list: false, syntax: None, enum_syntax: None }
    }

    /// Whether it is a property of an op.
    pub fn is_property(&self) -> bool {
        self.role == AttrRole::Property
    }

    /// Whether a keyword can stand for it, as for a `UnitAttr`.
    pub fn is_flag(&self) -> bool {
        self.presence.is_unit() || self.facts.unit_property
    }

    /// Whether it is an attribute's own type.
    pub fn is_self_type(&self) -> bool {
        self.role == AttrRole::SelfType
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

    /// How much of such a list one row of an `each` holds.
    pub fn of_row(self) -> Arity {
        if self == Arity::Nested { Arity::Variadic } else { Arity::One }
    }
}

impl Presence {
    /// Whether the text must always give the attribute.
    pub fn is_required(&self) -> bool {
        matches!(self, Presence::Required)
    }

    /// Whether a valid op can lack the attribute.
    pub fn is_optional(&self) -> bool {
        matches!(self, Presence::Optional | Presence::OptionalDefault | Presence::Unit)
    }

    /// Whether it is a `UnitAttr`.
    pub fn is_unit(&self) -> bool {
        matches!(self, Presence::Unit)
    }

    /// Whether a default stands for it when it is absent.
    pub fn has_default(&self) -> bool {
        matches!(self, Presence::Default | Presence::OptionalDefault)
    }
}

impl From<bool> for Fact {
    fn from(holds: bool) -> Self {
        if holds { Fact::Yes } else { Fact::No }
    }
}
