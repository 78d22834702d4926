//! Lowers a format to what its printer writes and where its parser looks ahead.

mod each;
mod parameters;
mod properties;

use ods_tokens::{class, same_token};

use super::presence::{Part, World};
use super::steps::{AFTER_KEYWORD, Branch, Probe, ProbeKind, Step, Text};
use super::tokens::{Aspect, Owner, Tokens};
use crate::Span;
use crate::checked::{Clause, Custom, Element, ElementKind, Format, Group, TypeList};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Arity, Declaration, Segments, Slot};
use crate::openings;
use crate::syntax::Whitespace;

pub(super) struct Plan {
    pub steps: Vec<Step>,
    /// Weaknesses of MLIR's parser that do not depend on what follows.
    pub notes: Vec<Diagnostic>,
}

const AFTER_SIGIL: &[&str] = &[class::WORD, "...", "-", "->"];

pub(super) fn lower(declaration: &Declaration, format: &Format, world: &World) -> Plan {
    let mut lowering = Lowering { declaration, format, world, row: None, notes: Vec::new() };
    let mut steps =
        vec![Step::probe(ProbeKind::Sticks, Tokens::of(AFTER_KEYWORD), Span::default())];
    steps.extend(lowering.sequence(&format.elements));
    Plan { steps, notes: lowering.notes }
}

fn probe_given(kind: ProbeKind, takes: &[&str], set: Tokens, holds: &str, span: Span) -> Step {
    let given = Some((set, Tokens::of(&[holds])));
    Step::Probe(Probe { given, ..Probe::new(kind, Tokens::of(takes), span) })
}

struct Lowering<'a> {
    declaration: &'a Declaration,
    format: &'a Format,
    world: &'a World,
    /// Which row of an `each` is being lowered: the first or the second.
    row: Option<usize>,
    notes: Vec<Diagnostic>,
}

impl Lowering<'_> {
    fn sequence(&mut self, elements: &[Element]) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut last_custom = None;
        for element in elements {
            // A parameter that is left out takes its space with it.
            let is_parameter = !self.declaration.is_op()
                && matches!(
                    element.kind,
                    ElementKind::Attribute { .. } | ElementKind::Params { .. }
                );
            let has_own_space = is_parameter || matches!(element.kind, ElementKind::Each(_));
            steps.extend((element.space_before && !has_own_space).then_some(Step::Space));
            steps.extend(self.element(element));
            // A directive that reads sizes, such as `DimensionList`, parts the `x` after them from the next word.
            if let Some((custom, span)) = last_custom
                && element.literal() == Some("x")
            {
                steps.pop_if(|step| matches!(step, Step::Probe(_)));
                steps.extend(Self::another_size(custom, span));
            }
            if !element.is_whitespace() {
                last_custom = match &element.kind {
                    ElementKind::Custom(custom) => Some((custom, element.span)),
                    _ => None,
                };
            }
        }
        steps
    }

    /// The probe of a `DimensionList` for a size after the format's own `x`.
    fn another_size(custom: &Custom, span: Span) -> Option<Step> {
        let sizes = Tokens::of(&[class::NUMBER, "?", "-"]);
        (custom.name == "DimensionList").then(|| Step::probe(ProbeKind::ValueGoesOn, sizes, span))
    }

    fn element(&mut self, element: &Element) -> Vec<Step> {
        let (declaration, span) = (self.declaration, element.span);
        let all = |count, slot: fn(usize) -> Slot| (0..count).map(slot).collect::<Vec<_>>();
        match &element.kind {
            ElementKind::Literal(literal) => Step::literal(literal, span).into(),
            ElementKind::Whitespace(Whitespace::Glue)
            | ElementKind::Flag(_)
            | ElementKind::Implied(_) => Vec::new(),
            ElementKind::Whitespace(Whitespace::Space) => vec![Step::Space],
            ElementKind::Whitespace(Whitespace::Newline) => vec![Step::Newline],
            ElementKind::Attribute { .. } if !declaration.is_op() => self.parameter(element),
            &ElementKind::Attribute { index, qualified } => {
                self.value(Slot::Attribute(index), qualified, span)
            }
            ElementKind::Params { members, keyed: true } => self.keyed(element, members),
            ElementKind::Params { members, keyed: false } => self.params(element, members),
            &ElementKind::Operand(index) => self.variable(Slot::Operand(index), "%", span),
            &ElementKind::Subgroup(index) => self.variable(Slot::Subgroup(index), "%", span),
            &ElementKind::Region(index) => self.variable(Slot::Region(index), "{", span),
            &ElementKind::Successor(index) => self.variable(Slot::Successor(index), "^", span),
            ElementKind::Operands => self.values(
                &all(declaration.operands.len(), Slot::Operand),
                Arity::Variadic,
                "%",
                span,
            ),
            ElementKind::Regions => self.values(
                &all(declaration.regions.len(), Slot::Region),
                Arity::Variadic,
                "{",
                span,
            ),
            ElementKind::Successors => self.values(
                &all(declaration.successors.len(), Slot::Successor),
                Arity::Variadic,
                "^",
                span,
            ),
            &ElementKind::AttrDict { keyword } => self.attr_dict(keyword, span),
            ElementKind::PropDict => self.prop_dict(span),
            ElementKind::PropList => self.prop_list(span),
            &ElementKind::Type { of, qualified } => self.types(of, qualified, span),
            &ElementKind::FunctionalType { results, .. } => {
                let mut steps = vec![Step::text("(", "(...) ->", span), Step::Space];
                steps.extend(match self.type_slots(results)[..] {
                    [only] => vec![Step::branch(
                        self.world.parts([only]),
                        self.value(only, true, span),
                        vec![Step::text("(", "()", span)],
                    )],
                    _ => vec![Step::text("(", "(...)", span)],
                });
                steps
            }
            &ElementKind::ArrowType { of, is_list } => self.arrow_type(of, is_list, span),
            ElementKind::Each(each) => self.each(element, each),
            ElementKind::Custom(custom) => self.custom(custom, span),
            ElementKind::Group(group) => self.group(group),
            ElementKind::Oilist(clauses) => self.oilist(clauses),
        }
    }

    /// How many things `slot` stands for here.
    fn arity(&self, slot: Slot) -> Arity {
        let arity = self.declaration.arity(slot);
        if self.row.is_some() { arity.of_row() } else { arity }
    }

    fn variable(&self, slot: Slot, start: &str, span: Span) -> Vec<Step> {
        self.values(&[slot], self.arity(slot), start, span)
    }

    fn arrow_type(&self, list: TypeList, is_list: bool, span: Span) -> Vec<Step> {
        let slots = self.type_slots(list);
        let sample = if is_list { "-> (i32)" } else { "-> i32" };
        let mut present = vec![Step::Space, Step::text("->", sample, span)];
        if let Some(&last) = slots.last().filter(|_| !is_list) {
            present.extend(self.value(last, true, span).into_iter().skip(1));
        }
        let absent = vec![Step::probe(ProbeKind::Absent, Tokens::of(&["->"]), span)];
        vec![Step::branch(self.members(&slots), present, absent)]
    }

    /// What makes a list of these slots non-empty.
    fn members(&self, slots: &[Slot]) -> Vec<Part> {
        if let Some(row) = self.row {
            return slots.iter().map(|&slot| Part::InRow(slot, row)).collect();
        }
        let fixed = slots.iter().any(|&slot| !self.declaration.arity(slot).is_variable());
        if fixed { vec![Part::Always] } else { self.world.parts(slots.iter().copied()) }
    }

    /// Operands, regions or successors, each starting with `start`.
    fn values(&self, slots: &[Slot], arity: Arity, start: &str, span: Span) -> Vec<Step> {
        let name = slots.first().map_or("", |&slot| &self.declaration.field(slot).name);
        let name = if name.is_empty() { "0" } else { name };
        let (start, mut item) = match start {
            _ if arity == Arity::Nested => ("(", vec![Step::text("(", format!("(%{name})"), span)]),
            "{" => (start, vec![Step::text(start, "{ ... }", span)]),
            _ => (
                start,
                vec![
                    Step::text(start, format!("{start}{name}"), span),
                    Step::probe(ProbeKind::Sticks, Tokens::of(AFTER_SIGIL), span),
                ],
            ),
        };
        if start == "%" {
            // MLIR takes any `#name` after a value for the number of a result.
            item.push(Step::probe(ProbeKind::MlirOnly, Tokens::of(&["#"]), span));
        }
        self.repeated(slots, arity, item, Tokens::of(&[start]), span)
    }

    fn repeated(
        &self,
        slots: &[Slot],
        arity: Arity,
        mut item: Vec<Step>,
        takes: Tokens,
        span: Span,
    ) -> Vec<Step> {
        if arity.is_list() {
            item.push(Step::comma_probe(ProbeKind::ListGoesOn, takes.clone(), span));
        }
        match arity {
            Arity::One => item,
            _ => {
                vec![Step::branch(
                    self.members(slots),
                    item,
                    vec![Step::probe(ProbeKind::Absent, takes, span)],
                )]
            }
        }
    }

    /// An attribute, a parameter, or the type of an operand or a result.
    fn value(&self, slot: Slot, qualified: bool, span: Span) -> Vec<Step> {
        let aspect = |aspect| Tokens::of_slot(self.declaration, slot, aspect);
        let starts = aspect(if qualified { Aspect::Qualified } else { Aspect::Starts });
        let (full, takes) = (Some(aspect(Aspect::Qualified)), aspect(Aspect::Takes));
        let mut steps = vec![Step::Text(Text { full, takes, ..Text::value(starts.clone(), span) })];
        let goes_on = aspect(Aspect::GoesOn);
        if !qualified {
            steps.push(Step::probe(ProbeKind::ValueGoesOn, goes_on.clone(), span));
            steps.push(Step::comma_probe(ProbeKind::AfterComma, aspect(Aspect::AfterComma), span));
        }
        if qualified && !self.declaration.is_op() {
            // Flags and lists have no other form, and `qualified` leaves them as they are.
            let comma = Probe::new(ProbeKind::AfterComma, Tokens::of(&[","]), span);
            let given = Some((starts.clone(), Tokens::of(&[class::WORD, class::STRING])));
            steps.push(Step::Probe(Probe {
                given,
                second: Some(aspect(Aspect::AfterComma)),
                ..comma
            }));
        }
        if slot.attribute().is_some() {
            steps.push(probe_given(ProbeKind::TwoColons, &[":"], goes_on.clone(), "::", span));
            if qualified {
                // The full form of a dialect's attribute may have a type, and so may a string.
                steps.push(probe_given(ProbeKind::ValueGoesOn, &[":"], starts, "#", span));
                steps.push(probe_given(ProbeKind::ValueGoesOn, &[":"], goes_on, ":", span));
            }
        }
        steps.push(Step::probe(ProbeKind::Sticks, aspect(Aspect::Sticks), span));
        steps
    }

    fn type_slots(&self, list: TypeList) -> Vec<Slot> {
        match list {
            TypeList::Operands => (0..self.declaration.operands.len()).map(Slot::Operand).collect(),
            TypeList::Results => (0..self.declaration.results.len()).map(Slot::Result).collect(),
            _ => list.slot().into_iter().collect(),
        }
    }

    fn types(&mut self, list: TypeList, qualified: bool, span: Span) -> Vec<Step> {
        let slots = self.type_slots(list);
        let arity = list.slot().map_or(Arity::Variadic, |slot| self.arity(slot));
        let (item, takes) = match slots[..] {
            _ if arity == Arity::Nested => {
                (vec![Step::text("(", "(i32)", span)], Tokens::of(&["("]))
            }
            [] => (Vec::new(), Tokens::any_type()),
            [only] => (
                self.value(only, qualified || arity != Arity::One || self.row.is_some(), span),
                Tokens::any_type(),
            ),
            [first, .., last] => {
                let mut steps = self.value(first, true, span);
                steps.truncate(1);
                steps.extend(self.value(last, true, span).into_iter().skip(1));
                (steps, Tokens::any_type())
            }
        };
        // Where a type is not the default, there is at least that one.
        let is_there = list.slot().is_some_and(|slot| self.format.anchors_own_type(slot));
        let mut steps = self.repeated(&slots, arity, item, takes, span);
        if is_there
            && arity != Arity::One
            && let Some(Step::Branch(branch)) = steps.first_mut()
        {
            return std::mem::take(&mut branch.present);
        }
        if let (Arity::Variadic, None, Some(Step::Branch(branch))) =
            (arity, self.row, steps.first_mut())
        {
            // MLIR wants at least one type here, whatever comes next.
            branch.absent.push(Step::probe(ProbeKind::MlirNeedsValue, Tokens::default(), span));
        }
        steps
    }

    /// What makes a dictionary of the attributes that the format does not name non-empty.
    fn unnamed_attributes(&self, with_properties: bool) -> Vec<Part> {
        let (declaration, format) = (self.declaration, self.format);
        let is_sizes = |index| {
            !with_properties
                && declaration.operands.iter().any(|operand| operand.sizes == Some(index))
        };
        let listed = |&index: &usize| {
            !format.shown_attributes[index]
                && !is_sizes(index)
                && (with_properties || !declaration.attributes[index].is_property())
        };
        let mut parts =
            self.world.parts((0..declaration.attributes.len()).filter(listed).map(Slot::Attribute));
        parts.extend(self.shows_segments().then_some(Part::Always));
        parts
    }

    /// Whether a flat list needs its segment sizes beside it.
    fn shows_segments(&self) -> bool {
        let (declaration, format) = (self.declaration, self.format);
        (format.all_operands && declaration.operand_segments == Segments::Stored)
            || (format.all_result_types && declaration.result_segments == Segments::Stored)
    }

    fn attr_dict(&self, keyword: bool, span: Span) -> Vec<Step> {
        let (start, sample) =
            if keyword { ("attributes", "attributes {a = 1}") } else { ("{", "{a = 1}") };
        let mut any_of = vec![Part::ExtraAttributes];
        if !self.format.has_prop_dict {
            any_of.extend(self.unnamed_attributes(false));
        }
        vec![Step::branch(
            any_of,
            vec![Step::Space, Step::text(start, sample, span)],
            vec![Step::probe(ProbeKind::Dictionary, Tokens::of(&[start]), span)],
        )]
    }

    fn prop_dict(&self, span: Span) -> Vec<Step> {
        if self.declaration.attributes.is_empty()
            && ![self.declaration.operand_segments, self.declaration.result_segments]
                .contains(&Segments::Stored)
        {
            return Vec::new();
        }
        let absent = vec![Step::probe(ProbeKind::Dictionary, Tokens::of(&["<"]), span)];
        vec![
            Step::Space,
            Step::branch(
                self.unnamed_attributes(true),
                vec![Step::text("<", "<{a = 1}>", span)],
                absent,
            ),
        ]
    }

    /// A directive that lists the empty token among its starts may print nothing.
    fn custom(&self, custom: &Custom, span: Span) -> Vec<Step> {
        let starts = Tokens::of_directive(self.declaration, &custom.name);
        // Whatever it says that it starts with, only running it tells whether it is there.
        let takes = Tokens::of(&[class::UNKNOWN]);
        // One that writes its own space sticks to nothing.
        let full = starts
            .known
            .is_empty()
            .then(|| Tokens::declared(Owner::Directive(custom.name.clone()), Aspect::Qualified));
        vec![Step::Branch(Branch {
            any_of: vec![Part::CustomText(span.start)],
            present: vec![Step::Text(Text { takes, full, ..Text::value(starts.clone(), span) })],
            absent: vec![Step::probe(ProbeKind::Absent, starts.clone(), span)],
            absent_given: Some((starts, Tokens::of(&[""]))),
        })]
    }

    /// The tokens at which the parser believes that `opener` comes next.
    fn taken_by(&self, opener: &Element) -> Tokens {
        match &opener.kind {
            ElementKind::Literal(literal) => Tokens::of(&[literal]),
            &ElementKind::Operand(index) if self.arity(Slot::Operand(index)) == Arity::Nested => {
                Tokens::of(&["("])
            }
            ElementKind::Operand(_) | ElementKind::Subgroup(_) => Tokens::of(&["%"]),
            ElementKind::Successor(_) => Tokens::of(&["^"]),
            ElementKind::Type { .. } => Tokens::any_type(),
            &ElementKind::Attribute { index, qualified } => {
                // An item is looked for in the form in which it is written.
                let aspect =
                    if qualified && self.row.is_some() { Aspect::Qualified } else { Aspect::Takes };
                Tokens::of_slot(self.declaration, Slot::Attribute(index), aspect)
            }
            ElementKind::Custom(custom) => Tokens::of_directive(self.declaration, &custom.name),
            ElementKind::Each(each) => {
                Lowering { row: Some(0), notes: Vec::new(), ..*self }.taken_by(each.opener())
            }
            ElementKind::Params { .. } => {
                let openings = openings::of_element(self.declaration, opener).unwrap_or_default();
                Tokens::of_openings(self.declaration, &openings)
            }
            _ => Tokens::of(&["{"]),
        }
    }

    fn group(&mut self, group: &Group) -> Vec<Step> {
        let guard = &group.then[group.guard()];
        let takes = self.taken_by(guard);
        let ends = group.otherwise.first().zip(group.otherwise.last());
        let other_branch = ends
            .map(|(first, last)| Span { start: first.span.start, end: last.span.end })
            .unwrap_or_default();
        let second = openings::after_opener(self.declaration, group)
            .filter(|_| self.row.is_none())
            .map(|openings| Tokens::of_openings(self.declaration, &openings));
        let opener = Probe::new(ProbeKind::Opener(other_branch), takes, guard.span);
        let mut otherwise = vec![Step::Probe(Probe { second, ..opener })];
        otherwise.extend(self.mlir_needs_parameter(guard));
        if let ElementKind::Attribute { index, .. } = guard.kind
            && self.declaration.is_op()
            && let Some(syntax) = self.declaration.attributes[index]
                .syntax
                .as_ref()
                .filter(|syntax| !syntax.mlir_takes.is_empty())
        {
            otherwise.push(Step::probe(
                ProbeKind::MlirOnly,
                Tokens::known(syntax.mlir_takes.clone()),
                guard.span,
            ));
            self.mlir_finds_attribute(guard);
        }
        otherwise.extend(self.sequence(&group.otherwise));
        let then = self.sequence(&group.then);
        let (present, absent) = if group.inverted { (otherwise, then) } else { (then, otherwise) };
        let anchor =
            if self.row.is_some() { self.members(&group.anchor) } else { self.world.anchor(group) };
        vec![Step::branch(anchor, present, absent)]
    }

    fn oilist(&mut self, clauses: &[Clause]) -> Vec<Step> {
        let probes = |clauses: &[Clause]| -> Vec<Step> {
            let keywords = clauses.iter().map(|clause| &clause.keyword);
            keywords
                .filter_map(|keyword| {
                    Some(Step::probe(
                        ProbeKind::Clause,
                        Tokens::of(&[keyword.literal()?]),
                        keyword.span,
                    ))
                })
                .collect()
        };
        let world = self.world;
        let any_of = |clauses: &[Clause]| {
            world.parts(clauses.iter().flat_map(|clause| clause.anchor.clone()))
        };
        let mut steps = Vec::new();
        for (index, clause) in clauses.iter().enumerate() {
            let mut present = Vec::new();
            if let Some(separator) = clause.separator.as_ref().filter(|_| index > 0) {
                let separator = self.sequence(std::slice::from_ref(separator));
                present.push(Step::branch(any_of(&clauses[..index]), separator, Vec::new()));
            }
            present.extend(probes(&clauses[..index]));
            present.extend(self.sequence(std::slice::from_ref(&clause.keyword)));
            present.extend(self.sequence(&clause.elements));
            steps.push(Step::branch(
                self.world.parts(clause.anchor.iter().copied()),
                present,
                Vec::new(),
            ));
            for element in &clause.elements {
                if let ElementKind::Attribute { index, .. } = element.kind
                    && self.declaration.attributes[index].presence.is_optional()
                {
                    self.mlir_finds_attribute(element);
                }
            }
        }
        if let Some(separator) = clauses.first().and_then(|clause| clause.separator.as_ref()) {
            let keywords: Vec<_> =
                clauses.iter().filter_map(|clause| clause.keyword.literal()).collect();
            let takes = Tokens::of(separator.literal().as_slice());
            let probe = Probe {
                second: Some(Tokens::of(&keywords)),
                ..Probe::new(ProbeKind::Clause, takes, separator.span)
            };
            steps.push(Step::branch(any_of(clauses), vec![Step::Probe(probe)], Vec::new()));
        }
        steps.extend(probes(clauses));
        steps
    }

    /// Where an attribute may be absent, MLIR looks only for its full form.
    fn mlir_finds_attribute(&mut self, element: &Element) {
        let ElementKind::Attribute { index, qualified: false } = element.kind else { return };
        let Some(syntax) = self.declaration.attributes[index]
            .syntax
            .as_ref()
            .filter(|syntax| !syntax.mlir_takes.is_empty())
        else {
            return;
        };
        if syntax.is_qualified_by("#")
            && syntax
                .starts
                .iter()
                .any(|start| !syntax.qualified.iter().any(|full| same_token(start, full)))
        {
            let attribute = &self.declaration.attributes[index].field.name;
            let message = format!(
                "we read this, MLIR does not: it prints `{attribute}` in short form, but looks for the full one"
            );
            let help = format!(
                "write `qualified(${attribute})`, or put it after a keyword in an optional group"
            );
            self.notes
                .push(Diagnostic::new(Code::MlirMisreads, message).at(element.span).help(help));
        }
    }
}
