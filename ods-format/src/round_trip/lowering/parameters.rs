//! The steps of parameters, `params` and `struct`.

use super::Lowering;
use crate::Span;
use crate::checked::{Element, ElementKind};
use crate::model::{Presence, Slot};
use crate::round_trip::presence::Part;
use crate::round_trip::steps::{ProbeKind, Step};
use crate::round_trip::tokens::{Aspect, Tokens};

impl Lowering<'_> {
    /// `$name`, which is left out with its space if it is optional and absent.
    pub(super) fn parameter(&mut self, element: &Element) -> Vec<Step> {
        let Some(slot) = element.slot() else { return Vec::new() };
        let mut present: Vec<_> = element.space_before.then_some(Step::Space).into_iter().collect();
        present.extend(self.member(element));
        let mut absent = vec![Step::probe(ProbeKind::Absent, self.takes(slot), element.span)];
        absent.extend(self.mlir_needs_parameter(element));
        vec![Step::branch(self.members(&[slot]), present, absent)]
    }

    /// `params`, whose parser looks past each comma for a member that may be left out.
    pub(super) fn params(&mut self, list: &Element, members: &[Element]) -> Vec<Step> {
        let (slots, span) = (list.shown_slots(), list.span);
        let mut steps = self.leading_space(list);
        for (position, (member, &slot)) in members.iter().zip(&slots).enumerate() {
            let earlier = self.members(&slots[..position]);
            let mut present = vec![self.comma(earlier.clone(), slot, span)];
            present.extend(self.member(member));
            let after_comma = ProbeKind::Opener(Span::default());
            let mut if_first = vec![Step::probe(ProbeKind::Absent, self.takes(slot), span)];
            if_first.extend(self.mlir_needs_parameter(member));
            let if_later = vec![Step::comma_probe(after_comma, self.takes(slot), span)];
            let absent = vec![Step::branch(earlier, if_later, if_first)];
            let mut step = Step::branch(self.members(&[slot]), present, absent);
            step.name(&format!("`${}`", self.declaration.field(slot).name));
            steps.push(step);
        }
        steps
    }

    /// `struct(…)`, whose parser takes the keys in any order, and so looks for the missing ones at its end.
    pub(super) fn keyed(&mut self, list: &Element, members: &[Element]) -> Vec<Step> {
        let (slots, span) = (list.shown_slots(), list.span);
        let (mut steps, mut missing) = (self.leading_space(list), Vec::new());
        for (position, (member, &slot)) in members.iter().zip(&slots).enumerate() {
            let key = &self.declaration.field(slot).name;
            let mut present = vec![self.comma(self.members(&slots[..position]), slot, span)];
            for token in [key, "="] {
                present.extend(Step::literal(token, span).into_iter().chain([Step::Space]));
            }
            present.extend(self.member(member));
            let after_comma = ProbeKind::Opener(Span::default());
            let absent = vec![Step::branch(
                self.members(&slots),
                vec![Step::comma_probe(after_comma, Tokens::of(&[key]), span)],
                vec![Step::probe(ProbeKind::Absent, Tokens::of(&[key]), span)],
            )];
            let mut both = [(present, Vec::new()), (Vec::new(), absent)]
                .map(|(present, absent)| Step::branch(self.members(&[slot]), present, absent));
            both.iter_mut().for_each(|step| step.name(&format!("`${key}`")));
            let [given, left_out] = both;
            steps.push(given);
            missing.push(left_out);
        }
        steps.extend(missing);
        steps
    }

    /// The note for a parameter that is left out where MLIR's parser of its C++ type wants one.
    pub(super) fn mlir_needs_parameter(&self, element: &Element) -> Option<Step> {
        let ElementKind::Attribute { index, .. } = element.kind else { return None };
        let cannot_skip = !self.declaration.attributes[index].facts.optional_parser;
        (cannot_skip && !self.declaration.is_op())
            .then(|| Step::probe(ProbeKind::MlirNeedsValue, Tokens::default(), element.span))
    }

    fn takes(&self, slot: Slot) -> Tokens {
        Tokens::of_slot(self.declaration, slot, Aspect::Takes)
    }

    fn leading_space(&self, list: &Element) -> Vec<Step> {
        let space = list.space_before.then_some(Step::Space).into_iter().collect();
        vec![Step::branch(self.members(&list.shown_slots()), space, Vec::new())]
    }

    /// The comma before `slot`, if any of the `earlier` members is there.
    fn comma(&self, earlier: Vec<Part>, slot: Slot, span: Span) -> Step {
        let comma = Step::literal(",", span).into_iter().chain([Step::Space]).collect();
        let mut step = Step::branch(earlier, comma, Vec::new());
        step.name(&format!("the comma before `${}`", self.declaration.field(slot).name));
        step
    }

    /// A parameter that is there, or a custom directive that reads one.
    fn member(&mut self, element: &Element) -> Vec<Step> {
        let ElementKind::Attribute { index, qualified } = element.kind else {
            return self.element(element);
        };
        let (slot, span) = (Slot::Attribute(index), element.span);
        let (parameter, item) =
            (&self.declaration.attributes[index], || self.value(slot, qualified, span));
        if !parameter.is_list {
            return item();
        }
        let second_item = Step::literal(",", span).into_iter().chain([Step::Space]).chain(item());
        let mut items = item();
        items.push(Step::branch(vec![Part::SecondItem(index)], second_item.collect(), Vec::new()));
        items.push(Step::comma_probe(ProbeKind::ListGoesOn, self.takes(slot), span));
        if parameter.presence == Presence::Optional {
            return items;
        }
        let empty = vec![Step::probe(ProbeKind::Absent, self.takes(slot), span)];
        vec![Step::branch(vec![Part::Item(index)], items, empty)]
    }
}
