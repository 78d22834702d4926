//! Lowers `each`. Two rows show all that can meet: one row's end, and either the next row or what follows them.

use super::Lowering;
use crate::checked::{Each, Element};
use crate::openings;
use crate::round_trip::presence::Part;
use crate::round_trip::steps::{Probe, ProbeKind, Step};
use crate::round_trip::tokens::Tokens;

impl Lowering<'_> {
    pub(super) fn each(&mut self, element: &Element, each: &Each) -> Vec<Step> {
        let (span, opener) = (element.span, self.taken_by(element));
        let goes_on = match each.separator.as_deref() {
            Some(",") => Probe {
                second: openings::of_row(each).map(|_| opener.clone()),
                ..Probe::new(ProbeKind::ListGoesOn, Tokens::of(&[","]), span)
            },
            Some(separator) => Probe::new(ProbeKind::ValueGoesOn, Tokens::of(&[separator]), span),
            None => Probe::new(ProbeKind::ValueGoesOn, opener.clone(), span),
        };
        let between = each.between();
        let mut second = Vec::from_iter(between.starts_with(' ').then_some(Step::Space));
        second.extend(each.separator.iter().flat_map(|separator| Step::literal(separator, span)));
        second.extend(between.ends_with(' ').then_some(Step::Space));
        second.extend(self.row_of(each, 1));
        second.push(Step::Probe(goes_on.clone()));

        let mut first = Vec::from_iter(element.space_before.then_some(Step::Space));
        first.extend(self.row_of(each, 0));
        first.push(Step::branch(
            vec![Part::SecondRow(span.start)],
            second,
            vec![Step::Probe(goes_on)],
        ));
        let absent = vec![Step::probe(ProbeKind::Absent, opener, span)];
        // A list that is a required attribute is always there, but may be empty.
        let mut slots = element.shown_slots();
        slots.retain(|&slot| self.declaration.arity(slot).is_variable());
        let any_of = if slots.is_empty() {
            vec![Part::InRow(each.columns[0].slot(), 0)]
        } else {
            self.world.parts(slots)
        };
        vec![Step::branch(any_of, first, absent)]
    }

    fn row_of(&mut self, each: &Each, row: usize) -> Vec<Step> {
        self.row = Some(row);
        let steps = self.sequence(&each.row);
        self.row = None;
        steps
    }
}
