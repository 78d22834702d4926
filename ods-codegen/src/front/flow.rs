//! Reads `flow(a -> b, …)`, and ties the types of what is forwarded.

use ods_format::diagnostic::{Code, did_you_mean};
use ods_format::model::{Slot, TypeRule};
use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Ident, Token};

use super::lower::Lowering;
use super::tokens::Setting;
use crate::Mistake;
use crate::model::{Arrow, FlowEnd, Op};

/// The two sides of an arrow. Each is `_`, a name, or names in parentheses.
pub(super) struct WrittenArrow([(Span, Vec<Ident>); 2]);

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Source,
    Target,
}

pub(super) fn read_arrows(setting: &Setting) -> Result<Vec<WrittenArrow>, Mistake> {
    let side = |input: ParseStream| {
        let span = input.span();
        if input.parse::<Option<Token![_]>>()?.is_some() {
            return Ok((span, Vec::new()));
        } else if !input.peek(syn::token::Paren) {
            return Ok((span, vec![Ident::parse_any(input)?]));
        }
        let names;
        syn::parenthesized!(names in input);
        syn::Result::Ok((
            span,
            Vec::from_iter(names.parse_terminated(Ident::parse_any, Token![,])?),
        ))
    };
    let (arrows, mistake) = setting.items("(inits -> carried, body -> results)", |input, _| {
        let (from, _, to) = (side(input)?, input.parse::<Token![->]>()?, side(input)?);
        Ok(WrittenArrow([from, to]))
    });
    mistake.map_or(Ok(arrows), Err)
}

fn error(site: Span, message: String, help: impl Into<String>) -> Mistake {
    Mistake::new(Code::BadFlow, message).on(site).help(help)
}

impl Lowering {
    pub(super) fn add_flow(&mut self, written: &[WrittenArrow]) {
        let before = self.errors.len();
        for arrow in written {
            match resolve(&self.op, arrow) {
                Ok(arrow) => self.op.flow.push(arrow),
                // It may name the very field that was lost.
                Err(_) if self.incomplete => {}
                Err(mistake) => self.errors.push(mistake),
            }
        }
        self.incomplete |= self.errors.len() > before;
        if !self.incomplete {
            self.errors.extend(is_whole(&self.op, written.first().map(|arrow| arrow.0[0].0)).err());
        }
        let ties = tied_slots(&self.op);
        self.op.declaration.type_rules.extend(ties.into_iter().map(TypeRule::AllMatch));
    }
}

fn resolve(op: &Op, WrittenArrow([from, to]): &WrittenArrow) -> Result<Arrow, Mistake> {
    let arrow = Arrow { from: end(op, &from.1, Side::Source)?, to: end(op, &to.1, Side::Target)? };
    if !arrow.from.values.is_empty() && arrow.to.values.is_empty() {
        let help = "name the arguments or the results that get them, or start the arrow with `_`";
        return Err(error(to.0, "nothing here takes the forwarded operands".to_owned(), help));
    } else if arrow.from == (FlowEnd { region: None, values: Vec::new() })
        && !arrow.to.values.is_empty()
    {
        let help = "name the operands that are forwarded; if the op makes the values itself, end the arrow with the region or `_`";
        return Err(error(from.0, "nothing here gives the values".to_owned(), help));
    } else if op
        .flow
        .iter()
        .any(|other| (other.from.region, other.to.region) == (arrow.from.region, arrow.to.region))
    {
        let help = "put all that goes this way on one arrow, as in `(a, b) -> (x, y)`";
        return Err(error(from.0, "another arrow joins the same two places".to_owned(), help));
    }
    Ok(arrow)
}

fn end(op: &Op, names: &[Ident], side: Side) -> Result<FlowEnd, Mistake> {
    let fits = |slot: Slot| match (op.whole_of(slot).unwrap_or(slot), side) {
        (Slot::Region(_), Side::Source) => !op.is_argument(slot),
        (Slot::Operand(_), Side::Source) | (Slot::Region(_) | Slot::Result(_), Side::Target) => {
            true
        }
        _ => false,
    };
    let mut slots = Vec::new();
    for name in names {
        let text = name.unraw().to_string();
        let Some(slot) = op.find(&text) else {
            let known: Vec<_> = op
                .slots()
                .filter(|&slot| fits(slot))
                .map(|slot| op.field(slot).rust_name())
                .collect();
            let help = if known.is_empty() {
                "declare it first".to_owned()
            } else {
                did_you_mean(&text, &known)
            };
            return Err(error(name.span(), format!("the op has no field named `{text}`"), help));
        };
        if !fits(slot) {
            let (verb, help) = match side {
                Side::Source => (
                    "start",
                    "an arrow starts with operands, a region, or `_` for the start of the op",
                ),
                Side::Target => (
                    "end",
                    "an arrow ends with a region or its arguments, results, or `_` for the end of the op",
                ),
            };
            return Err(error(
                name.span(),
                format!("an arrow cannot {verb} with {}", op.describe(slot)),
                help,
            ));
        }
        if slots.last().is_some_and(|&last| !follows(op, last, slot)) {
            let message =
                format!("{} does not come straight after the one before it", op.describe(slot));
            return Err(error(
                name.span(),
                message,
                "list groups of one kind, in the order in which they are declared",
            ));
        }
        slots.push(slot);
    }
    let region = match slots.first().map(|&slot| op.whole_of(slot).unwrap_or(slot)) {
        Some(Slot::Region(index)) => Some(index),
        _ => None,
    };
    slots.retain(|slot| !matches!(slot, Slot::Region(_)));
    Ok(FlowEnd { region, values: slots })
}

fn follows(op: &Op, earlier: Slot, later: Slot) -> bool {
    match (earlier, later) {
        (Slot::Operand(a), Slot::Operand(b)) | (Slot::Result(a), Slot::Result(b)) => a + 1 == b,
        (Slot::Subgroup(a), Slot::Subgroup(b)) => {
            a + 1 == b && op.whole_of(earlier) == op.whole_of(later)
        }
        _ => false,
    }
}

/// An analysis takes the arrows for all that can happen, so a missing one would have it call live code dead. `site` is
/// the first arrow.
fn is_whole(op: &Op, site: Option<Span>) -> Result<(), Mistake> {
    let Some(site) = site else {
        let hook = [("goes_to", &op.hooks.goes_to), ("counters", &op.hooks.counters)]
            .into_iter()
            .find(|(_, hook)| hook.is_some());
        return hook.map_or(Ok(()), |(name, _)| {
            Err(error(
                op.ident.span(),
                format!("`{name}` is given without `flow`"),
                "add `flow(...)`",
            ))
        });
    };
    for index in 0..op.regions.len() {
        let (what, name) =
            (op.describe(Slot::Region(index)), op.field(Slot::Region(index)).rust_name());
        if !op
            .flow
            .iter()
            .any(|arrow| arrow.to.region == Some(index) && arrow.from.region != Some(index))
        {
            return Err(error(
                site,
                format!("no arrow leads into {what}"),
                format!("add one, such as `_ -> {name}`"),
            ));
        } else if !op.flow.iter().any(|arrow| arrow.from.region == Some(index)) {
            return Err(error(
                site,
                format!("no arrow leads out of {what}"),
                format!("add one, such as `{name} -> _`"),
            ));
        }
    }
    let problem = match () {
        () if op.regions.is_empty() => {
            ("`flow` is for an op with regions", "remove it; a branch has `BranchOpInterface`")
        }
        () if op.flow.iter().all(|arrow| arrow.from.region.is_some()) => {
            ("no arrow starts outside the regions", "start one with operands, or with `_`")
        }
        () if op.flow.iter().all(|arrow| arrow.to.region.is_some()) => {
            ("no arrow ends outside the regions", "end one with results, or with `_`")
        }
        () if op.hooks.counters.is_some() && op.loop_regions().is_empty() => (
            "`counters` is given, but no region runs again",
            "add an arrow back, such as `body -> body`",
        ),
        () => return Ok(()),
    };
    Err(error(site, problem.0.to_owned(), problem.1))
}

/// The sets of slots that have the same types, because they forward to each other or get the same values.
fn tied_slots(op: &Op) -> Vec<Vec<Slot>> {
    let mut sets: Vec<Vec<Slot>> = Vec::new();
    for arrow in &op.flow {
        // A region hands the same values to all that it leads to.
        let siblings =
            op.flow.iter().filter(|other| arrow.from.region.is_some() && other.from == arrow.from);
        for others in siblings.map(|other| &other.to.values).chain([&arrow.from.values]) {
            let pairs = others.iter().copied().zip(arrow.to.values.iter().copied());
            let is_alike = others.len() == arrow.to.values.len()
                && pairs.clone().all(|(a, b)| op.arity(a) == op.arity(b));
            let has_one_list =
                others.iter().filter(|&&slot| op.arity(slot).is_variable()).count() <= 1;
            for (one, other) in
                pairs.filter(|(one, other)| is_alike && has_one_list && one != other)
            {
                let joined = sets.extract_if(.., |set| set.contains(&one) || set.contains(&other));
                let mut set: Vec<_> = joined.flatten().chain([one, other]).collect();
                set.sort();
                set.dedup();
                sets.push(set);
            }
        }
    }
    sets
}
