//! Turns the arguments of regions, and the parts of lists of operands, into subgroups.

use ods_format::diagnostic::Code;
use ods_format::model::{Arity, Declaration, Length, Slot, Subgroup, TypeRule};

use super::draft::DraftField;
use super::lower::Lowering;
use super::options::Case;
use super::slots::{name_in_ir, rust_field, value_slot};

impl Lowering {
    pub(super) fn add_subgroups(
        &mut self,
        whole: Slot,
        drafts: Vec<DraftField>,
        case: Option<Case>,
    ) {
        let (wanted, message, help) = match whole {
            Slot::Region(_) => (
                Arity::One,
                "is a list, so its arguments cannot have names",
                "check them in `verify`",
            ),
            _ => (
                Arity::Variadic,
                "is not a plain list, so it cannot have parts",
                "make it `Variadic`, or a `Vec<Value>`",
            ),
        };
        if !drafts.is_empty() && self.op.arity(whole) != wanted {
            let message = format!("{} {message}", self.op.describe(whole));
            self.error(Code::FieldType, self.op.rust(whole).ident.span(), message, help);
            self.incomplete = true;
            return;
        }
        for mut draft in drafts {
            let name = name_in_ir(&draft, case);
            if !self.name_is_free(&name, &draft.ident) {
                self.incomplete = true;
                continue;
            }
            if draft.arity == Arity::Nested {
                let message =
                    format!("`{name}` is a part of one list, so it cannot be a list of lists");
                self.error(Code::FieldType, draft.ident.span(), message, "write `Variadic<C>`");
                draft.arity = Arity::Variadic;
            }
            self.options_suit_arity(&draft);
            let length = match (draft.arity, &draft.length) {
                (Arity::One, _) => Length::One,
                (_, Some(_)) => Length::Hook,
                (_, None) => Length::Rest,
            };
            let slot = Slot::Subgroup(self.op.subgroups.len());
            self.op.declaration.subgroups.push(Subgroup {
                values: value_slot(&draft, name),
                whole,
                length,
            });
            self.op.effects.extend(draft.effects.drain(..).map(|effect| (Some(slot), effect)));
            self.op.rust_fields.insert(slot, rust_field(draft));
        }
    }

    /// A subgroup is as long as a list that a trait ties it to. One of each whole can take the rest.
    pub(super) fn settle_lengths(&mut self) {
        for whole in self.op.slots() {
            let all = self
                .op
                .subgroups
                .iter()
                .enumerate()
                .filter(|(_, subgroup)| subgroup.whole == whole);
            let with = |length| {
                all.clone()
                    .filter(move |(_, subgroup)| subgroup.length == length)
                    .map(|(index, _)| index)
            };
            let (last_hook, open) =
                (with(Length::Hook).next_back(), with(Length::Rest).collect::<Vec<_>>());
            // The rest is counted from the end, and a function may read all that is before it.
            let rest = open
                .iter()
                .copied()
                .rfind(|&index| Some(index) > last_hook && counterpart(&self.op, index).is_none());
            for index in open.into_iter().filter(|&index| Some(index) != rest) {
                match counterpart(&self.op, index) {
                    Some(other) => self.op.declaration.subgroups[index].length = Length::Of(other),
                    None if self.incomplete => {}
                    None => {
                        let (slot, name) =
                            (Slot::Subgroup(index), &self.op.subgroups[index].values.field.ident);
                        let message = format!(
                            "nothing tells where {} ends, as a list after it varies too",
                            self.op.describe(slot)
                        );
                        let help = format!(
                            "tie it to a list of operands or results, as in `AllTypesMatch({name}, inputs)`, or give it `#[length = function]`"
                        );
                        self.error(
                            Code::UnknownLength,
                            self.op.rust(slot).ident.span(),
                            message,
                            help,
                        );
                    }
                }
            }
        }
    }
}

/// The operands, or else the results, that a trait matches with a subgroup member by member.
fn counterpart(op: &Declaration, index: usize) -> Option<Slot> {
    let slot = Slot::Subgroup(index);
    let tied = op.type_rules.iter().map(|rule| match rule {
        TypeRule::AllMatch(slots) => slots.clone(),
        TypeRule::MatchWith { from, to, ranged: false } if from.len() == 1 => vec![from[0], *to],
        _ => Vec::new(),
    });
    let others = tied.filter(|slots| slots.contains(&slot)).flatten();
    let is_list = |other: &Slot| {
        matches!(other, Slot::Operand(_) | Slot::Result(_)) && op.arity(*other) == op.arity(slot)
    };
    others.filter(is_list).filter(|&other| other != op.subgroups[index].whole).min()
}
