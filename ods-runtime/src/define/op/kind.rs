//! What a context works out, once, about each op name that it meets.

use std::sync::OnceLock;

use super::definition::VerifyFn;
use super::script::{self, Script, Step};
use super::subgroups::Length;
use super::{Arity, EffectDef, OpDef, Presence, Role, Slot, ValueDef};
use crate::define::interface_table::{self, InterfaceImpl};
use crate::define::interfaces::{InterfaceChecks, MemoryEffectsOpInterface};
use crate::define::traits::Flags;
use crate::values::context::Subject;
use crate::{Attribute, Context, DialectDef, Name};

/// What all ops of one name share in a [`Context`].
pub struct OpKind {
    text: Box<str>,
    pub(crate) name: Name,
    dialect: Option<&'static DialectDef>,
    definition: Option<&'static OpDef>,
    pub(crate) flags: Flags,
    pub(crate) implicit_terminator: Option<&'static str>,
    pub(crate) slots: Box<[SlotInfo]>,
    /// The numbers of the named slots, sorted by name.
    pub(crate) slots_by_name: Box<[usize]>,
    pub(crate) interfaces: Box<[InterfaceImpl]>,
    pub(crate) interface_checks: InterfaceChecks,
    /// The name without its dialect, if it may be written so where that dialect is the default.
    pub(crate) short_name: Option<(&'static str, &'static str)>,
    /// Whether the name needs no escapes inside quotes.
    pub(crate) is_plain: bool,
    layouts: [Layout; 2],
    /// The verifiers of the traits that look at more than types.
    pub(crate) placed_checks: Box<[VerifyFn]>,
    /// Whether anything is to be verified after the ops inside.
    pub(crate) has_late_checks: bool,
    /// Whether an op is valid if one with the same attributes and types is.
    pub(crate) is_valid_anywhere: bool,
    /// Whether its results and blocks are simply numbered.
    pub(crate) has_no_names: bool,
    /// Whether a function tells the length of a subgroup, and so that may depend on anything.
    pub(crate) has_length_hook: bool,
    /// The slots that the checks of operand and result types depend on.
    pub(crate) typing_slots: Box<[TypingSlot]>,
    scripts: OnceLock<Box<[Script]>>,
}

/// How a slot bears on which types an op's operands and results may have.
#[derive(Clone, Copy)]
pub(crate) enum TypingSlot {
    /// It holds the lengths of groups or lists.
    Sizes(usize),
    /// The type of its attribute is tied to another.
    Tied(usize),
}

fn typing_slots(definition: &OpDef) -> Box<[TypingSlot]> {
    let is_tied = |slot| definition.ties.iter().any(|tie| tie.names(Slot::Attr(slot)));
    let holds_sizes = |slot: usize| {
        [Role::Operand, Role::Result].into_iter().any(|role| {
            definition.attrs[slot].name == role.sizes_name()
                || definition.values(role).iter().any(|group| group.arity == Arity::Nested(slot))
        })
    };
    (0..definition.attrs.len())
        .filter_map(|slot| match holds_sizes(slot) {
            true => Some(TypingSlot::Sizes(slot)),
            false => is_tied(slot).then_some(TypingSlot::Tied(slot)),
        })
        .collect()
}

/// An effect on a field gives the op the trait of its name, so that `has_trait::<MemRead>` holds of a load.
fn effect_flags(definition: &OpDef, EffectDef(field, effect): &EffectDef) -> Flags {
    let may_be_absent = field.is_some_and(|slot| match slot {
        Slot::Operand(_) | Slot::Result(_) => {
            definition.group(slot).is_some_and(|group| group.is_variable())
        }
        Slot::Subgroup(_) | Slot::Attr(_) => true,
    });
    let mut flags = Flags::KNOWN_EFFECTS | effect.kind.flags();
    flags.set(Flags::COMPUTED_EFFECTS, may_be_absent);
    flags
}

pub(crate) struct SlotInfo {
    pub(crate) name: Name,
    /// What the slot reads as when it is empty.
    pub(crate) default: Option<Attribute>,
    /// What a new op gets if the slot is empty.
    pub(crate) initial: Option<Attribute>,
    /// The default, if it meets the constraint.
    pub(crate) trusted: Option<Attribute>,
}

/// How a flat list of values splits into groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// One value to each group.
    Fixed,
    /// The group of this number takes what the others leave. The second number is how many others there are.
    Rest(usize, usize),
    /// The groups of variable length share the rest equally.
    Shared,
    /// The attribute in this slot lists the lengths.
    Sized(usize),
}

impl OpKind {
    pub(crate) fn new(
        ctx: &Context,
        name: Name,
        dialect: Option<&'static DialectDef>,
        definition: Option<&'static OpDef>,
    ) -> Self {
        let declared = definition.unwrap_or(&OpDef::EMPTY);
        let mut slots: Vec<SlotInfo> = (declared.attrs.iter())
            .map(|attr| {
                let (default, initial) = match attr.presence {
                    Presence::Required if attr.is_property => {
                        (attr.rule.zero.filter(|_| attr.rule.defaults_to_zero), attr.rule.zero)
                    }
                    Presence::Required | Presence::Optional => (None, None),
                    Presence::Default(make) => (Some(make), Some(make)),
                    Presence::OptionalDefault(make) => (Some(make), None),
                };
                let (default, initial) =
                    (default.map(|make| make(ctx)), initial.map(|make| make(ctx)));
                let trusted = default.filter(|default| (attr.rule.matches)(ctx, *default));
                SlotInfo { name: Name::new(ctx, attr.name), default, initial, trusted }
            })
            .collect();
        for role in [Role::Operand, Role::Result] {
            if let Some(slot) =
                declared.attrs.iter().position(|attr| attr.name == role.sizes_name())
            {
                slots[slot].initial =
                    Some(Attribute::i32_array(ctx, &vec![0; declared.values(role).len()]));
            }
        }
        let mut slots_by_name: Box<[usize]> = (0..slots.len()).collect();
        slots_by_name.sort_by_key(|&slot| declared.attrs[slot].name);
        if definition.is_none() {
            slots.push(SlotInfo { name, default: None, initial: None, trusted: None });
        }

        let attached = ctx.attached(Subject::Op(declared.name));
        let interfaces: Box<[_]> = attached.iter().chain(declared.interfaces).copied().collect();
        let mut flags =
            declared.traits.iter().fold(Flags::empty(), |flags, known| flags | known.flags);
        if interface_table::find::<dyn MemoryEffectsOpInterface>(&interfaces).is_some() {
            flags |= Flags::COMPUTED_EFFECTS;
        }
        flags |= declared.effects.iter().map(|effect| effect_flags(declared, effect)).collect();

        let interface_checks = InterfaceChecks::of(&interfaces);
        let placed_checks: Box<[_]> =
            (declared.traits.iter().filter(|known| !known.sees_only_types))
                .map(|known| known.verify)
                .collect();
        let has_late_checks = !declared.regions.is_empty()
            || declared.verify_regions.is_some()
            || !interface_checks.after_regions.is_empty();
        let has_length_hook =
            (declared.subgroups.iter()).any(|subgroup| matches!(subgroup.length, Length::Hook(_)));
        Self {
            has_late_checks,
            is_valid_anywhere: !has_late_checks
                && !has_length_hook
                && declared.successors.is_empty()
                && declared.verify.is_none()
                && placed_checks.is_empty()
                && interface_checks.before_regions.is_empty()
                && interface_checks.symbol_uses.is_empty(),
            has_no_names: declared.block_names.is_none()
                && declared.result_names.is_none()
                && declared.results.len() <= 1,
            has_length_hook,
            text: name.as_str(ctx).into(),
            name,
            dialect,
            definition,
            flags,
            implicit_terminator: declared.traits.iter().find_map(|known| known.implicit_terminator),
            slots: slots.into(),
            slots_by_name,
            interface_checks,
            interfaces,
            short_name: declared.name.split_once('.').filter(|(_, rest)| !rest.contains('.')),
            is_plain: declared
                .name
                .bytes()
                .all(|byte| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\\')),
            placed_checks,
            typing_slots: typing_slots(declared),
            scripts: OnceLock::new(),
            layouts: [Role::Operand, Role::Result].map(|role| {
                match declared.attrs.iter().position(|attr| attr.name == role.sizes_name()) {
                    Some(slot) => Layout::Sized(slot),
                    None => {
                        let groups = declared.values(role);
                        match (
                            groups.iter().position(ValueDef::is_variable),
                            groups.iter().rposition(ValueDef::is_variable),
                        ) {
                            (Some(first), Some(last)) if first == last => {
                                Layout::Rest(first, groups.len() - 1)
                            }
                            (Some(_), _) => Layout::Shared,
                            (None, _) => Layout::Fixed,
                        }
                    }
                }
            }),
        }
    }

    /// The script of this number, of the op's format.
    #[inline]
    pub(crate) fn script(&self, number: usize) -> &[Step] {
        &self.scripts.get_or_init(|| script::decode(self.definition.map_or("", |op| op.scripts)))
            [number]
    }

    /// The full name, such as `arith.addi`.
    #[inline]
    pub fn name(&self) -> &str {
        &self.text
    }

    /// The registered dialect that the name's prefix names.
    #[inline]
    pub fn dialect(&self) -> Option<&'static DialectDef> {
        self.dialect
    }

    /// The op's declaration; `None` if it is unregistered.
    #[inline]
    pub fn definition(&self) -> Option<&'static OpDef> {
        self.definition
    }

    #[inline]
    pub(crate) fn layout(&self, role: Role) -> Layout {
        self.layouts[role as usize]
    }

    #[inline]
    pub(crate) fn has_segment_sizes(&self) -> bool {
        self.layouts.iter().any(|layout| matches!(layout, Layout::Sized(_)))
    }

    /// Inlined, so that a name that is a constant is compared without a call.
    #[inline(always)]
    pub(crate) fn slot_named(&self, name: &str) -> Option<usize> {
        self.definition?.attrs.iter().position(|attr| attr.name == name)
    }

    /// The slot that an entry called `name` in an attribute dictionary or, if `properties`, in `<{…}>` fills.
    pub(crate) fn slot_for_entry(
        &self,
        ctx: &Context,
        name: Name,
        properties: bool,
    ) -> Option<usize> {
        let attrs = self.definition?.attrs;
        let slot = self.slots.iter().position(|slot| slot.name == name).or_else(|| {
            match name.as_bytes(ctx) {
                // MLIR still reads the older spelling.
                b"operand_segment_sizes" => self.slot_named(Role::Operand.sizes_name()),
                b"result_segment_sizes" => self.slot_named(Role::Result.sizes_name()),
                _ => None,
            }
        });
        slot.filter(|&slot| properties || !attrs[slot].is_property)
    }
}

impl std::fmt::Debug for OpKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "OpKind({})", self.text)
    }
}
