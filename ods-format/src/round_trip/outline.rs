//! Works out how the short form of a type or an attribute looks to the format around it.

use ods_tokens::{Syntax as Stock, class};

use super::path::Path;
use super::presence::World;
use super::steps::{ProbeKind, Step};
use super::tokens::{Owner, Tokens};
use crate::checked::Format;
use crate::model::{Declaration, Family, Syntax};

/// The lists of a [`Syntax`], which may refer to those of the parameters.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// What it prints first.
    pub starts: Tokens,
    /// What makes a parser believe that it is there.
    pub takes: Tokens,
    /// What it reads as more of itself.
    pub goes_on: Tokens,
    /// The same after a comma.
    pub after_comma: Tokens,
    /// What becomes part of its last token.
    pub sticks: Tokens,
}

impl Outline {
    /// Through how many short forms, one inside the other, an outline sees. A type may contain itself, and Rust's
    /// constants may not.
    pub const DEPTH: usize = 2;

    /// That of a type or an attribute that has no parameters, and so is always printed in full.
    pub fn bare(family: Family) -> Outline {
        let sigil = Tokens::of(&[family.sigil()]);
        let colon: &[&str] = if family == Family::Attr { &[":"] } else { &[] };
        Outline {
            starts: sigil.clone(),
            takes: sigil,
            goes_on: Tokens::of(colon),
            after_comma: Tokens::default(),
            sticks: Tokens::of(Stock::ANY_TYPE.sticks.tokens),
        }
    }

    /// Whether it refers to the syntax of a parameter.
    pub fn is_nested(&self) -> bool {
        [&self.starts, &self.takes, &self.goes_on, &self.after_comma, &self.sticks]
            .iter()
            .flat_map(|set| &set.declared)
            .any(|(owner, _)| matches!(owner, Owner::Slot(_)))
    }

    /// What is known of it without rustc.
    pub fn to_syntax(&self, family: Family) -> Syntax {
        let first = |set: &Tokens| {
            let unknown = (!set.declared.is_empty()).then(|| class::UNKNOWN.to_owned());
            set.known.iter().cloned().chain(unknown).collect()
        };
        Syntax {
            starts: first(&self.starts),
            qualified: vec![family.sigil().to_owned()],
            takes: first(&self.takes),
            mlir_takes: Vec::new(),
            goes_on: self.goes_on.known.clone(),
            after_comma: self.after_comma.known.clone(),
            sticks: self.sticks.known.clone(),
        }
    }
}

pub(super) fn of(
    declaration: &Declaration,
    format: &Format,
    world: &World,
    steps: &[Step],
) -> Outline {
    let (mut outline, bare) = (Outline::default(), Outline::bare(declaration.family));
    for (text, _) in Path::start(steps).next_texts(world) {
        let Some(text) = text else {
            // With nothing in its body, it is printed in full.
            outline.starts.add(&bare.starts);
            outline.goes_on.add(&bare.goes_on);
            outline.sticks.add(&bare.sticks);
            continue;
        };
        outline.starts.add(&text.starts);
        outline.takes.add(&text.takes);
    }
    outline.takes.add(&bare.takes);
    let mut parameters = declaration.attributes.iter().zip(&format.shown_attributes);
    if parameters.any(|(parameter, &is_shown)| parameter.is_self_type() && !is_shown) {
        outline.starts.add(&bare.starts);
    }
    Path::start(steps).for_each_probe(world, &mut |probe, path| {
        // A set cannot hang on a condition, so the colon after a qualified parameter is missed where rustc decides it.
        let is_doubtful = probe.given.is_some() && !path.only_if.is_empty();
        if !path.follows_text || probe.kind == ProbeKind::TwoColons || is_doubtful {
            return;
        }
        let is_sticks = probe.kind == ProbeKind::Sticks;
        let mut ends = path.next_texts(world).filter(|(text, _)| text.is_none());
        if !ends.any(|(_, path)| !(is_sticks && path.spaced)) {
            return;
        }
        match (probe.kind, &probe.second) {
            (ProbeKind::MlirOnly | ProbeKind::MlirNeedsValue, _) => {}
            (ProbeKind::Sticks, _) => outline.sticks.add(&probe.takes),
            (_, Some(second)) if probe.takes.is(",") => outline.after_comma.add(second),
            _ => outline.goes_on.add(&probe.takes),
        }
    });
    outline
}
