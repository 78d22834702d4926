//! The steps of `prop-list`.

use super::Lowering;
use crate::Span;
use crate::model::Slot;
use crate::round_trip::presence::Part;
use crate::round_trip::steps::{ProbeKind, Step};
use crate::round_trip::tokens::Tokens;

impl Lowering<'_> {
    pub(super) fn prop_list(&self, span: Span) -> Vec<Step> {
        let spaced = |token| Step::literal(token, span).into_iter().chain([Step::Space]);
        let (mut earlier, mut steps) = (Vec::new(), vec![Step::Space]);
        steps.extend(Step::literal("<", span));
        if self.shows_segments() {
            earlier.push(Part::Always);
            steps.push(Step::text("operandSegmentSizes", "operandSegmentSizes = [...]", span));
        }
        for index in self.format.listed_attributes() {
            let (slot, attribute) = (Slot::Attribute(index), &self.declaration.attributes[index]);
            let mut present =
                vec![Step::branch(earlier.clone(), spaced(",").collect(), Vec::new())];
            present.extend(Step::literal(&attribute.field.name, span));
            if !attribute.is_flag() {
                present.extend([Step::Space].into_iter().chain(spaced("=")));
                let mut value = self.value(slot, false, span);
                // Here a property puts its flags in a string if they have commas.
                let reads_comma = |step: &Step| matches!(step, Step::Probe(probe) if probe.kind == ProbeKind::AfterComma);
                value.retain(|step| !(attribute.is_property() && reads_comma(step)));
                present.extend(value);
            }
            let mut member = Step::branch(self.members(&[slot]), present, Vec::new());
            member.name(&format!("`{}` in `prop-list`", attribute.field.name));
            steps.push(member);
            earlier.extend(self.members(&[slot]));
        }
        steps.extend(Step::literal(">", span));
        let absent = vec![Step::probe(ProbeKind::Dictionary, Tokens::of(&["<"]), span)];
        vec![Step::branch(earlier, steps, absent)]
    }
}
