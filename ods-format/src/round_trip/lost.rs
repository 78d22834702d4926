//! Finds what an op can hold and its format cannot show, and what a format shows that the op can lack.

use super::explain::shown;
use super::presence::{Claim, Part, World};
use super::steps::Step;
use super::{Finding, example};
use crate::Span;
use crate::checked::{Element, ElementKind, Format, TypeSource};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{AttrRole, Declaration, Fact, Length, Presence, Slot};

pub(super) fn find(
    declaration: &Declaration,
    format: &Format,
    world: &World,
    steps: &[Step],
) -> Vec<Finding> {
    let mut search = Search { declaration, world, steps, reported: Vec::new(), found: Vec::new() };
    search.sequence(&format.elements, &mut Vec::new());
    search.every_value_is_shown(format);
    search.types_outlive_their_sources(format);
    search.empty_lists_are_shown(format);
    search.found
}

/// The condition under which a branch or a clause is printed.
struct Gate {
    claim: Claim,
    /// The anchor, or the keyword of the clause.
    span: Span,
}

struct Search<'a> {
    declaration: &'a Declaration,
    world: &'a World,
    steps: &'a [Step],
    reported: Vec<Slot>,
    found: Vec<Finding>,
}

impl Search<'_> {
    fn text(&self) -> &str {
        self.declaration.format_text()
    }

    /// Reports at most one finding for each slot.
    fn report(&mut self, slot: Slot, diagnostic: Diagnostic) {
        self.add(slot, Finding::certain(diagnostic));
    }

    fn add(&mut self, slot: Slot, finding: Finding) {
        if !self.reported.contains(&slot) {
            self.reported.push(slot);
            self.found.push(finding);
        }
    }

    fn lost(&self, message: String, present: &[Part]) -> Diagnostic {
        let example = example::printed(self.declaration, self.steps, present);
        let lead = match self.declaration.is_op() {
            true => "such an op falls back to the generic form, as the format gives only",
            false => "it is then lost, as the format gives only",
        };
        Diagnostic::new(Code::LostValue, message).note(shown(lead, &example))
    }

    fn sequence(&mut self, elements: &[Element], gates: &mut Vec<Gate>) {
        for element in elements {
            match &element.kind {
                ElementKind::Group(group) => {
                    // The user's function may tie the presence of the anchor to that of anything else.
                    let is_hooked = |slot: &Slot| matches!(*slot, Slot::Subgroup(index) if self.declaration.subgroups[index].length == Length::Hook);
                    if group.anchor.iter().any(is_hooked) {
                        continue;
                    }
                    let any_of = self.world.anchor(group);
                    for (branch, holds) in
                        [(&group.then, !group.inverted), (&group.otherwise, group.inverted)]
                    {
                        gates.push(Gate {
                            claim: Claim { any_of: any_of.clone(), holds },
                            span: group.anchor_span,
                        });
                        self.sequence(branch, gates);
                        if holds != group.inverted {
                            self.opener_is_present(&group.then[group.guard()], gates);
                        }
                        gates.pop();
                    }
                }
                ElementKind::Oilist(clauses) => {
                    for clause in clauses {
                        let claim = Claim {
                            any_of: self.world.parts(clause.anchor.iter().copied()),
                            holds: true,
                        };
                        gates.push(Gate { claim, span: clause.keyword.span });
                        self.sequence(&clause.elements, gates);
                        gates.pop();
                    }
                }
                // It anchors its group, and is left out only where it is the default.
                ElementKind::Type { of, .. }
                    if gates.last().is_some_and(|gate| {
                        gate.claim.any_of == Vec::from_iter(of.slot().map(Part::OwnType))
                            && gate.span == element.span
                    }) => {}
                _ => {
                    for slot in element.shown_slots() {
                        self.is_printed_when_present(slot, element.span, gates);
                    }
                    self.attribute_is_present(element, gates);
                }
            }
        }
    }

    fn is_printed_when_present(&mut self, slot: Slot, span: Span, gates: &[Gate]) {
        for gate in gates {
            let closed = Claim { holds: !gate.claim.holds, ..gate.claim.clone() };
            // Only a region with a block has arguments.
            let region =
                self.declaration.whole_of(slot).filter(|_| self.declaration.is_argument(slot));
            let has_block =
                region.map(|region| Claim { any_of: self.world.parts([region]), holds: true });
            let claims: Vec<_> = std::iter::once(closed).chain(has_block).collect();
            let Some(present) = self.world.solve_with(&claims, self.world.parts([slot]), true)
            else {
                continue;
            };
            let (what, anchor) =
                (self.declaration.describe(slot), gate.span.of(self.text()).trim_matches('`'));
            let (message, label) = match gate.claim.holds {
                _ if gate.claim.any_of.is_empty() => {
                    (format!("{what} is never printed"), "no variable makes this appear")
                }
                true => (
                    format!("{what} is not printed when `{anchor}` is absent"),
                    "only this decides",
                ),
                false => (
                    format!("{what} is not printed when `{anchor}` is present"),
                    "only this decides",
                ),
            };
            let diagnostic = self
                .lost(message, &present)
                .label(span, "this can be lost")
                .label(gate.span, label);
            self.report(
                slot,
                diagnostic.help("give it an optional group of its own, or move it out of this one"),
            );
        }
    }

    /// The parts of an op that gets past `gates` without any of `slots`, if there is one.
    fn can_lack(&self, slots: &[Slot], gates: &[Gate]) -> Option<Vec<Part>> {
        let claims: Vec<_> = gates.iter().map(|gate| gate.claim.clone()).collect();
        self.world.solve_with(&claims, self.world.parts(slots.iter().copied()), false)
    }

    fn attribute_is_present(&mut self, element: &Element, gates: &[Gate]) {
        let ElementKind::Attribute { index, .. } = element.kind else { return };
        let (slot, attribute) = (Slot::Attribute(index), &self.declaration.attributes[index]);
        if attribute.presence.is_optional()
            && attribute.role == AttrRole::Attribute
            && self.can_lack(&[slot], gates).is_some()
        {
            let name = &attribute.field.name;
            let what = self.declaration.describe(slot);
            let message = format!("{what} is optional, but is printed even when it is absent");
            let mut diagnostic = Diagnostic::new(Code::AbsentValue, message)
                .at(element.span)
                .note(format!(
                    "an op without `{name}` falls back to the generic form; MLIR crashes on it, or prints \
                     `<<NULL ATTRIBUTE>>`"
                ))
                .help(format!("make it the anchor of a group, as in (`{name}` ${name}^)?"));
            if let Some(gate) = gates.last() {
                diagnostic = diagnostic.label(gate.span, "this can be there without it");
            }
            self.report(slot, diagnostic);
        }
    }

    fn opener_is_present(&mut self, opener: &Element, gates: &[Gate]) {
        let slots = match opener.kind {
            ElementKind::Operand(_)
            | ElementKind::Subgroup(_)
            | ElementKind::Region(_)
            | ElementKind::Each(_)
            | ElementKind::Params { .. } => opener.shown_slots(),
            ElementKind::Attribute { .. } if !self.declaration.is_op() => opener.shown_slots(),
            _ => return,
        };
        if let (Some(present), Some(gate), Some(&slot)) =
            (self.can_lack(&slots, gates), gates.last(), slots.first())
        {
            let diagnostic = Diagnostic::new(
                Code::AbsentValue,
                format!(
                    "{} opens a group that is printed even when it is absent",
                    self.declaration.describe(slot)
                ),
            )
            .label(opener.span, "the parser looks for this")
            .label(gate.span, "but this decides")
            .note(shown(
                "this is printed, and the group is then overlooked",
                &example::printed(self.declaration, self.steps, &present),
            ))
            .help("open the group with a literal");
            self.report(slot, diagnostic);
        }
    }

    fn every_value_is_shown(&mut self, format: &Format) {
        for (index, attribute) in self.declaration.attributes.iter().enumerate() {
            let (slot, name) = (Slot::Attribute(index), &attribute.field.name);
            let help = match attribute.role {
                _ if format.shown_attributes[index] => continue,
                AttrRole::Property if !format.has_prop_dict => {
                    format!("add `${name}` or `prop-dict`; `attr-dict` does not show properties")
                }
                AttrRole::Parameter => format!("add `${name}`"),
                _ => continue,
            };
            let present = self.world.solve(&[]).unwrap_or_default();
            let message = format!("{} is never printed", self.declaration.describe(slot));
            let diagnostic = self.lost(message, &present).at(Span::end_of(self.text()));
            self.report(slot, diagnostic.help(help));
        }
    }

    /// An optional list that is empty prints nothing, so only a key or the literal of its own group can tell that
    /// from its absence.
    fn empty_lists_are_shown(&mut self, format: &Format) {
        let (mut marked, mut lists) = (Vec::new(), Vec::new());
        format.walk(|element| match &element.kind {
            ElementKind::Params { keyed: true, .. } => marked.extend(element.shown_slots()),
            ElementKind::Group(group) => marked.extend(group.marks()),
            &ElementKind::Attribute { index, .. } => lists.push((index, element.span)),
            _ => {}
        });
        for (index, span) in lists {
            let (slot, list) = (Slot::Attribute(index), &self.declaration.attributes[index]);
            if list.is_list && list.presence == Presence::Default && !marked.contains(&slot) {
                let (what, name) = (self.declaration.describe(slot), &list.field.name);
                let message = format!("{what} reads back as absent when it is an empty list");
                let help = format!(
                    "make it the anchor of a group that has brackets, as in (`[` ${name}^ `]`)?"
                );
                self.report(slot, Diagnostic::new(Code::LostValue, message).at(span).help(help));
            }
        }
    }

    fn types_outlive_their_sources(&mut self, format: &Format) {
        let declaration = self.declaration;
        let links = declaration.slots().flat_map(|slot| {
            let source = format.type_source(slot);
            source.origins(declaration).into_iter().map(move |from| (slot, source, from))
        });
        for (slot, source, from) in links {
            // A function of several lists may well make a type of empty ones.
            if source.origins(declaration).len() > 1 {
                continue;
            }
            if let Slot::Attribute(index) = from
                && !self.declaration.attributes[index].presence.is_optional()
            {
                continue;
            }
            // At the end of a chain, a constraint that builds the type wins. It cannot count results.
            let is_list_of_results =
                matches!(slot, Slot::Result(_)) && declaration.arity(slot).is_variable();
            let buildable = match declaration.value(slot) {
                Some(value) if format.chained.contains(&slot) && !is_list_of_results => {
                    value.buildable
                }
                _ => Fact::No,
            };
            if buildable == Fact::Yes {
                continue;
            }
            let (what, origin) = (self.declaration.describe(slot), self.declaration.describe(from));
            let has_it = [Claim { any_of: self.world.parts([slot]), holds: true }];
            let uncounted = is_list_of_results
                && matches!(source, TypeSource::Same(_))
                && self.world.parts([slot]) != self.world.parts([from]);
            let found = match self.world.solve_with(&has_it, self.world.parts([from]), false) {
                Some(present) => Some((
                    format!("the type of {what} is not printed when {origin} is absent"),
                    present,
                )),
                None if uncounted => self
                    .world
                    .solve(&[])
                    .map(|present| (format!("nothing shows how many values {what} has"), present)),
                None => None,
            };
            if let Some((message, present)) = found {
                let mut place = Span::end_of(self.text());
                format.walk(|element| {
                    if element.shown_slots().contains(&from) {
                        place = element.span;
                    }
                });
                let diagnostic =
                    self.lost(message, &present).label(place, "its type is taken from here");
                let help = format!("add `type(${})`", self.declaration.field(slot).name);
                let unless_buildable = (buildable == Fact::Deferred).then_some(slot);
                self.add(
                    slot,
                    Finding { unless_buildable, ..Finding::certain(diagnostic.help(help)) },
                );
            }
        }
    }
}
