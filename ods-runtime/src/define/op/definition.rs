//! The static description of an op, which the macros write and the runtime reads.

use std::any::Any;

use ods_tokens::script;

use crate::define::constraint::{AttrConstraint, RegionConstraint, TypeConstraint};
use crate::define::interface_table::InterfaceImpl;
use crate::define::op::rewrite_hooks::{Folds, PatternDef};
use crate::define::op::subgroups::SubgroupDef;
use crate::define::op::ties::Tie;
use crate::define::traits::{Effect, TraitDef};
use crate::text::ops::Namer;
use crate::text::ops::parse::FormatParser;
use crate::text::ops::print::FormatPrinter;
use crate::{
    Attribute, Context, Ir, OpId, OpParser, OpPrinter, OpState, Parser, Printer, Region, Result,
    Type, TypeDef,
};

type ParseFn = for<'c> fn(&mut OpParser<'_, 'c>, &mut OpState<'c>) -> Result;
pub(super) type VerifyFn = fn(OpId, &Ir) -> Result;
type NameFn = fn(OpId, &Ir, &mut Namer);

/// What `#[derive(Op)]` records about an op.
pub struct OpDef {
    #[doc(hidden)]
    pub name: &'static str,
    /// Its doc comment, for editors.
    #[doc(hidden)]
    pub description: &'static str,
    /// Its format as it was written, if it has one.
    #[doc(hidden)]
    pub format: &'static str,
    #[doc(hidden)]
    pub operands: &'static [ValueDef],
    #[doc(hidden)]
    pub results: &'static [ValueDef],
    #[doc(hidden)]
    pub attrs: &'static [AttrSlot],
    #[doc(hidden)]
    pub regions: &'static [RegionDef],
    #[doc(hidden)]
    pub successors: &'static [SuccessorDef],
    #[doc(hidden)]
    pub subgroups: &'static [SubgroupDef],
    #[doc(hidden)]
    pub ties: &'static [Tie],
    #[doc(hidden)]
    pub traits: &'static [&'static TraitDef],
    #[doc(hidden)]
    pub effects: &'static [EffectDef],
    #[doc(hidden)]
    pub interfaces: &'static [InterfaceImpl],
    #[doc(hidden)]
    pub default_dialect: &'static str,
    #[doc(hidden)]
    pub parse: Option<ParseFn>,
    #[doc(hidden)]
    pub parse_format: Option<fn(&mut FormatParser)>,
    #[doc(hidden)]
    pub print_format: Option<fn(&mut FormatPrinter)>,
    /// The scripts that those two follow.
    #[doc(hidden)]
    pub scripts: &'static str,
    #[doc(hidden)]
    pub print: Option<fn(OpId, &mut OpPrinter)>,
    #[doc(hidden)]
    pub can_print: Option<fn(OpId, &Ir) -> bool>,
    /// Like `can_print`, but it looks only at what the op holds.
    #[doc(hidden)]
    pub format_fits: Option<fn(OpId, &Ir) -> bool>,
    #[doc(hidden)]
    pub verify: Option<VerifyFn>,
    #[doc(hidden)]
    pub verify_regions: Option<VerifyFn>,
    #[doc(hidden)]
    pub result_names: Option<NameFn>,
    #[doc(hidden)]
    pub argument_names: Option<fn(OpId, Region, &Ir, &mut Namer)>,
    #[doc(hidden)]
    pub block_names: Option<NameFn>,
    #[doc(hidden)]
    pub fold: Option<fn(OpId, &Ir) -> Option<Folds>>,
    #[doc(hidden)]
    pub patterns: &'static [PatternDef],
    /// Each applies the best rule of one set.
    #[doc(hidden)]
    pub rules: &'static [fn(OpId, &mut Ir) -> bool],
    /// The fields whose names in Rust are not those in the IR.
    #[doc(hidden)]
    pub renamed: &'static [(&'static str, &'static str)],
    /// The first of its `stubs(…)` that is not written yet.
    #[doc(hidden)]
    pub unwritten: Option<&'static str>,
    /// Whether `build` takes the type of some result.
    #[doc(hidden)]
    pub needs_result_types: bool,
    #[doc(hidden)]
    pub waives_round_trip: bool,
}

impl OpDef {
    #[doc(hidden)]
    pub const EMPTY: Self = Self {
        name: "",
        description: "",
        format: "",
        operands: &[],
        results: &[],
        attrs: &[],
        regions: &[],
        successors: &[],
        subgroups: &[],
        ties: &[],
        traits: &[],
        effects: &[],
        interfaces: &[],
        default_dialect: "",
        parse: None,
        parse_format: None,
        print_format: None,
        scripts: "",
        print: None,
        can_print: None,
        format_fits: None,
        verify: None,
        verify_regions: None,
        result_names: None,
        argument_names: None,
        block_names: None,
        fold: None,
        patterns: &[],
        rules: &[],
        renamed: &[],
        unwritten: None,
        needs_result_types: false,
        waives_round_trip: false,
    };

    /// What the definition of an op with a format starts from.
    #[doc(hidden)]
    pub const SCRIPTED: Self = Self {
        parse_format: Some(|parser| _ = parser.follow(script::PARSER)),
        print_format: Some(|printer| _ = printer.follow(script::PRINTER)),
        ..Self::EMPTY
    };

    /// The definition of an op that differs from this one in nothing else.
    #[doc(hidden)]
    pub const fn with_name(&self, name: &'static str, description: &'static str) -> Self {
        Self { name, description, ..*self }
    }

    /// The full name, such as `arith.addi`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    #[inline]
    pub(crate) fn values(&self, role: Role) -> &'static [ValueDef] {
        match role {
            Role::Operand => self.operands,
            Role::Result => self.results,
        }
    }

    pub(crate) fn slot_name(&self, slot: Slot) -> &'static str {
        match slot {
            Slot::Operand(group) => self.operands[group].name,
            Slot::Result(group) => self.results[group].name,
            Slot::Subgroup(index) => self.subgroups[index].values.name,
            Slot::Attr(slot) => self.attrs[slot].name,
        }
    }

    /// The group that `slot` is, unless it is an attribute.
    #[inline]
    pub(crate) fn group(&self, slot: Slot) -> Option<&'static ValueDef> {
        match slot {
            Slot::Operand(group) => Some(&self.operands[group]),
            Slot::Result(group) => Some(&self.results[group]),
            Slot::Subgroup(index) => Some(&self.subgroups[index].values),
            Slot::Attr(_) => None,
        }
    }
}

impl std::fmt::Debug for OpDef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "OpDef({})", self.name)
    }
}

/// Which of an op's two lists of values is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Its operands.
    Operand,
    /// Its results.
    Result,
}

impl Role {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Operand => "operand",
            Self::Result => "result",
        }
    }

    pub(crate) fn sizes_name(self) -> &'static str {
        match self {
            Self::Operand => "operandSegmentSizes",
            Self::Result => "resultSegmentSizes",
        }
    }
}

/// How many values a group holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
    /// One or more.
    NonEmpty,
    /// Lists, whose lengths are in the attribute slot of this number.
    Nested(usize),
}

/// A group of operands or results.
pub struct ValueDef {
    pub(crate) name: &'static str,
    pub(crate) arity: Arity,
    pub(crate) rule: &'static TypeRule,
    /// The type that its values have unless the text gives another.
    pub(crate) default_type: Option<fn(&Context) -> Type>,
}

/// A [`TypeConstraint`] as data.
pub(crate) struct TypeRule {
    pub(crate) summary: fn() -> String,
    pub(crate) matches: fn(&Context, Type) -> bool,
    pub(crate) build: Option<fn(&Context) -> Type>,
    pub(crate) definition: Option<&'static TypeDef>,
}

impl ValueDef {
    /// A group whose types meet `C`.
    pub const fn new<C: TypeConstraint>(name: &'static str, arity: Arity) -> Self {
        let rule = const {
            &TypeRule {
                summary: C::summary,
                matches: C::matches,
                build: C::BUILD,
                definition: C::KIND,
            }
        };
        Self { name, arity, rule, default_type: None }
    }

    /// Gives it a type that the text may leave out.
    #[must_use]
    pub const fn by_default(self, ty: fn(&Context) -> Type) -> Self {
        Self { default_type: Some(ty), ..self }
    }

    #[inline]
    pub(crate) fn is_variable(&self) -> bool {
        self.arity != Arity::One
    }
}

/// Whether an attribute must be there, and what stands for it if it is not.
#[derive(Clone, Copy)]
pub enum Presence {
    /// It must be given.
    Required,
    /// It may be absent.
    Optional,
    /// It is given this value if it is left out.
    Default(fn(&Context) -> Attribute),
    /// It may be absent, and then reads as this value.
    OptionalDefault(fn(&Context) -> Attribute),
}

/// An inherent attribute or a property.
pub struct AttrSlot {
    pub(crate) name: &'static str,
    pub(crate) presence: Presence,
    /// Properties are never part of the attribute dictionary.
    pub(crate) is_property: bool,
    /// Whether the generic form shows it beside the discardable attributes.
    pub(crate) is_in_dictionary: bool,
    pub(crate) rule: &'static AttrRule,
}

/// An [`AttrConstraint`] as data.
pub(crate) struct AttrRule {
    pub(crate) summary: fn() -> String,
    pub(crate) matches: fn(&Context, Attribute) -> bool,
    pub(crate) parse: fn(&mut Parser) -> Result<Attribute>,
    pub(crate) is_next: fn(&Parser) -> bool,
    pub(crate) print: fn(&mut Printer, Attribute),
    pub(crate) parse_qualified: fn(&mut Parser) -> Result<Attribute>,
    pub(crate) print_qualified: fn(&mut Printer, Attribute),
    pub(crate) zero: Option<fn(&Context) -> Attribute>,
    pub(crate) defaults_to_zero: bool,
    #[cfg(feature = "bytecode")]
    pub(crate) storage: crate::define::constraint::forms::Storage,
    pub(crate) to_field: fn(&Context, Option<Attribute>, &mut dyn Any),
    pub(crate) from_field: fn(&Context, &dyn Any) -> Option<Attribute>,
}

/// Reads an attribute into an `Option` of its field in the op's struct, which may be optional itself.
fn to_field<C: AttrConstraint>(ctx: &Context, attr: Option<Attribute>, field: &mut dyn Any) {
    let value = match attr {
        Some(attr) if let Some(view) = C::view(ctx, attr) => Some(C::to_value(view)),
        _ => None,
    };
    if let Some(required) = field.downcast_mut::<Option<C::Value>>() {
        *required = value;
    } else if let Some(optional) = field.downcast_mut::<Option<Option<C::Value>>>() {
        *optional = Some(value);
    }
}

/// The attribute for such a field.
fn from_field<C: AttrConstraint>(ctx: &Context, field: &dyn Any) -> Option<Attribute> {
    let value = match field.downcast_ref::<Option<C::Value>>() {
        Some(optional) => optional.as_ref(),
        None => field.downcast_ref::<C::Value>(),
    };
    Some(C::build(ctx, C::as_view(value?)))
}

impl AttrSlot {
    /// An attribute that meets `C`.
    pub const fn new<C: AttrConstraint>(name: &'static str, presence: Presence) -> Self {
        let rule = const {
            &AttrRule {
                summary: C::summary,
                matches: C::matches,
                parse: C::parse,
                is_next: C::is_next,
                print: C::print,
                parse_qualified: if C::KIND.is_some() {
                    |parser| parser.attribute()
                } else if C::HAS_SHORT_FORM {
                    // A dense array, which release 0.1.0 wrote in short form even here.
                    |parser| {
                        if parser.at_keyword("array") {
                            parser.attribute()
                        } else {
                            C::parse(parser)
                        }
                    }
                } else {
                    C::parse
                },
                print_qualified: if C::HAS_SHORT_FORM {
                    |printer, attr| printer.attribute(attr)
                } else {
                    C::print
                },
                zero: C::ZERO,
                defaults_to_zero: C::DEFAULTS_TO_ZERO,
                #[cfg(feature = "bytecode")]
                storage: C::STORAGE,
                to_field: to_field::<C>,
                from_field: from_field::<C>,
            }
        };
        Self { name, presence, is_property: false, is_in_dictionary: false, rule }
    }

    /// Has the generic form show it in its dictionary.
    #[must_use]
    pub const fn in_dictionary(self) -> Self {
        Self { is_in_dictionary: true, ..self }
    }

    /// Makes it a property.
    #[must_use]
    pub const fn property(self) -> Self {
        Self { is_property: true, ..self }
    }
}

/// A region, or the list of regions that ends an op's.
pub struct RegionDef {
    pub(crate) name: &'static str,
    pub(crate) arity: Arity,
    pub(crate) summary: fn() -> String,
    pub(crate) matches: fn(&Ir, Region) -> bool,
}

impl RegionDef {
    /// Regions that meet `C`.
    pub const fn new<C: RegionConstraint>(name: &'static str, arity: Arity) -> Self {
        Self { name, arity, summary: C::summary, matches: C::matches }
    }
}

/// A successor, or the list of successors that ends an op's.
pub struct SuccessorDef(pub &'static str, pub Arity);

/// An effect, and the field that it is declared on, if any.
#[derive(Clone, Copy)]
pub struct EffectDef(pub Option<Slot>, pub Effect);

/// A part of an op that has a type, by its position in the declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// A group of operands.
    Operand(usize),
    /// A group of results.
    Result(usize),
    /// Some of a list of operands, or of a region's arguments.
    Subgroup(usize),
    /// A typed attribute.
    Attr(usize),
}
