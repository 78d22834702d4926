//! Reasons about which of an op's optional parts can be present together.

use crate::checked::Group;
use crate::model::{Declaration, Segments, Slot, TypeRule};

/// Something that an op has or lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// A list or region that is not empty, or an attribute that is set and not at its default.
    Slot(Slot),
    /// A first item in the list parameter at this index, if it can be present without one.
    Item(usize),
    /// A second item in it.
    SecondItem(usize),
    /// A type of this slot that is not its default one.
    OwnType(Slot),
    /// A second row in the `each` that starts at this offset in the format.
    SecondRow(usize),
    /// Members in the first or the second row of a list of lists.
    InRow(Slot, usize),
    /// Attributes that the op does not declare.
    ExtraAttributes,
    /// Any text from the custom directive that starts at this offset in the format.
    CustomText(usize),
    /// Something that every op has.
    Always,
}

/// The claim that at least one of some parts is present, or that none is.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub any_of: Vec<Part>,
    pub holds: bool,
}

/// What is true of every valid op of one kind.
pub(super) struct World {
    /// Slots that are present together, each with the first of its set.
    twins: Vec<(Slot, Slot)>,
    facts: Vec<Claim>,
}

impl World {
    pub fn new(declaration: &Declaration) -> World {
        let mut world = World { twins: Vec::new(), facts: Vec::new() };
        let operands: Vec<_> = (0..declaration.operands.len()).map(Slot::Operand).collect();
        let results: Vec<_> = (0..declaration.results.len()).map(Slot::Result).collect();
        let is_variable =
            |slot: &Slot| declaration.value(*slot).is_some_and(|value| value.arity.is_variable());
        for (slots, segments) in
            [(&operands, declaration.operand_segments), (&results, declaration.result_segments)]
        {
            if segments == Segments::Equal {
                world.tie(slots.iter().copied().filter(is_variable));
            }
        }
        // A rule between two lists is nearly always one between their members.
        for rule in &declaration.type_rules {
            match rule {
                TypeRule::MatchWith { from, to, .. } => {
                    if let [from] = from[..] {
                        world.tie([from, *to].into_iter().filter(is_variable))
                    }
                }
                TypeRule::AllMatch(slots) => world.tie(slots.iter().copied().filter(is_variable)),
                TypeRule::SameOperands | TypeRule::SameOperandsAndResult => {}
            }
        }

        let mut present = vec![vec![Part::Always]];
        present.extend(
            declaration
                .slots()
                .filter(|&slot| is_always_present(declaration, slot))
                .map(|slot| world.parts([slot])),
        );
        if declaration.type_rules.iter().any(|rule| matches!(rule, TypeRule::SameOperandsAndResult))
        {
            present.extend(
                [operands, results]
                    .into_iter()
                    .filter(|slots| !slots.is_empty())
                    .map(|slots| world.parts(slots)),
            );
        }
        world.facts = present.into_iter().map(|any_of| Claim { any_of, holds: true }).collect();
        world
    }

    fn tie(&mut self, slots: impl Iterator<Item = Slot>) {
        let firsts: Vec<_> = slots.map(|slot| self.first_twin(slot)).collect();
        if let Some((&first, rest)) = firsts.split_first() {
            self.twins
                .extend(rest.iter().filter(|&&slot| slot != first).map(|&slot| (slot, first)));
        }
    }

    fn first_twin(&self, slot: Slot) -> Slot {
        self.twins
            .iter()
            .find(|(twin, _)| *twin == slot)
            .map_or(slot, |&(_, first)| self.first_twin(first))
    }

    pub fn parts(&self, slots: impl IntoIterator<Item = Slot>) -> Vec<Part> {
        slots.into_iter().map(|slot| Part::Slot(self.first_twin(slot))).collect()
    }

    /// What makes the anchor of `group` present.
    pub fn anchor(&self, group: &Group) -> Vec<Part> {
        let mut parts = self.parts(group.anchor.iter().copied());
        parts.extend(group.own_type.map(Part::OwnType));
        parts
    }

    /// A smallest set of present parts that meets all `claims`, if some valid op does.
    pub fn solve(&self, claims: &[Claim]) -> Option<Vec<Part>> {
        let is_absent =
            |part: &Part| claims.iter().any(|claim| !claim.holds && claim.any_of.contains(part));
        let mut present = Vec::new();
        for claim in self.facts.iter().chain(claims).filter(|claim| claim.holds) {
            if !claim.any_of.iter().any(|part| present.contains(part)) {
                present.push(*claim.any_of.iter().find(|part| !is_absent(part))?);
            }
        }
        Some(present)
    }

    /// The same, with one more claim.
    pub fn solve_with(
        &self,
        claims: &[Claim],
        any_of: Vec<Part>,
        holds: bool,
    ) -> Option<Vec<Part>> {
        self.solve(&[claims, &[Claim { any_of, holds }]].concat())
    }
}

fn is_always_present(declaration: &Declaration, slot: Slot) -> bool {
    match slot {
        // A single region is there, but may have no blocks.
        Slot::Region(index) => declaration.regions[index].non_empty,
        Slot::Successor(index) if declaration.successors[index].non_empty => true,
        _ => {
            !declaration.arity(slot).is_variable()
                || declaration.value(slot).is_some_and(|value| value.non_empty)
        }
    }
}
