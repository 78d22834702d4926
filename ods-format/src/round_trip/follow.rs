//! Compares what each probe takes with every token that can be printed next.

use ods_tokens::class;

use super::explain::{Conflict, Follower, explain};
use super::path::Path;
use super::presence::World;
use super::steps::{Place, Probe, ProbeKind, Step, Text};
use super::tokens::{Meeting, Owner, Tokens};
use super::{Finding, example};
use crate::Span;
use crate::diagnostic::Code;
use crate::model::Declaration;

/// The ops without results that are printed without a prefix, in a module or in a function.
const BARE_OP_NAMES: [&str; 4] = ["module", "return", "call", "call_indirect"];

#[derive(Default)]
pub(super) struct Found {
    pub findings: Vec<Finding>,
    /// The probes that need their second token.
    pub lookaheads: Vec<Span>,
}

pub(super) fn find(declaration: &Declaration, world: &World, steps: &[Step]) -> Found {
    let mut search =
        Search { declaration, world, steps, found: Found::default(), keys: Vec::new() };
    Path::start(steps).for_each_probe(world, &mut |probe, path| search.try_probe(probe, path));
    search.found
}

struct Search<'s> {
    declaration: &'s Declaration,
    world: &'s World,
    steps: &'s [Step],
    found: Found,
    /// The element and the kind of each finding.
    keys: Vec<(Place, Code)>,
}

impl<'s> Search<'s> {
    fn try_probe(&mut self, probe: &'s Probe, path: Path<'s>) {
        if probe.kind == ProbeKind::MlirNeedsValue {
            return self.report(Conflict::new(probe, Follower::Anything, None), &path);
        }
        if probe.takes.is_empty() || probe.second.as_ref().is_some_and(Tokens::is_empty) {
            return;
        }
        for (text, path) in path.next_texts(self.world) {
            if probe.kind == ProbeKind::Sticks && (path.spaced || text.is_none()) {
                continue;
            }
            // A short form may stand before a comma of the format around it.
            if text.is_none() && !self.declaration.is_op() && probe.takes.is(",") {
                self.look_ahead(probe);
            }
            // The short form of a dialect's attribute or type puts a space before a leading word by itself.
            let full =
                text.and_then(|text| text.full.clone()).filter(|_| probe.kind == ProbeKind::Sticks);
            let path = path.given(full.map(|full| (probe.takes.clone(), full)).as_ref());
            let Some(path) = path.and_then(|path| self.with_second_colon(probe, path)) else {
                continue;
            };
            let met = self.first_met(text, &probe.takes, Tokens::meets, path);
            let Some((follower, token, path)) = met else { continue };
            let conflict = Conflict::new(probe, follower, token.as_deref());
            let is_certain = match &probe.second {
                Some(second) if text.is_some_and(|text| text.is_literal) => {
                    self.try_second(conflict, second, path)
                }
                // Only a literal is a comma, whatever a constraint may say.
                _ if probe.kind == ProbeKind::AfterComma && !path.only_if.is_empty() => false,
                _ => {
                    self.report(conflict, &path);
                    path.only_if.is_empty()
                }
            };
            if is_certain && probe.second.is_none() {
                return;
            }
        }
    }

    /// The probe takes the literal that `path` has just passed, unless the token after that tells the two apart.
    /// Returns whether it surely does not.
    fn try_second(&mut self, conflict: Conflict, second: &Tokens, path: Path<'s>) -> bool {
        self.look_ahead(conflict.probe);
        // An empty `after_comma` says that the value reads no comma at all.
        let is_own_test = conflict.probe.kind == ProbeKind::AfterComma;
        let meets = if is_own_test { Tokens::meets } else { Tokens::may_meet };
        for (text, path) in path.clone().next_texts(self.world) {
            if let Some((next, token, path)) = self.first_met(text, second, meets, path) {
                let second = if let Follower::Text(text) = next { Some(text) } else { None };
                self.report(
                    Conflict { second: second.map(|text| (text, token.as_deref())), ..conflict },
                    &path,
                );
                if path.only_if.is_empty() {
                    return true;
                }
            }
        }
        if !(is_own_test && second.known.is_empty()) {
            self.report(Conflict { is_mlirs_alone: true, ..conflict }, &path);
        }
        false
    }

    fn look_ahead(&mut self, probe: &Probe) {
        let is_new = !self.found.lookaheads.contains(&probe.place.span);
        if is_new && probe.second.is_some() && probe.kind != ProbeKind::AfterComma {
            self.found.lookaheads.push(probe.place.span);
        }
    }

    /// Whether `takes` can meet `text`, or what follows the format. If so: which, at what token, and on what path.
    fn first_met(
        &self,
        text: Option<&'s Text>,
        takes: &Tokens,
        meets: fn(&Tokens, &Tokens) -> Meeting,
        mut path: Path<'s>,
    ) -> Option<(Follower<'s>, Option<String>, Path<'s>)> {
        let followers = match text {
            Some(text) => vec![(Follower::Text(text), text.starts.clone())],
            None => self.after_op(takes),
        };
        for (follower, starts) in followers {
            match meets(takes, &starts) {
                Meeting::Never => {}
                Meeting::At(token) => return Some((follower, Some(token), path)),
                Meeting::Perhaps(overlap, token) => {
                    path.only_if.push(overlap);
                    return Some((follower, token, path));
                }
            }
        }
        None
    }

    /// The path that goes on to a second colon, if the probe needs one.
    fn with_second_colon(&self, probe: &Probe, path: Path<'s>) -> Option<Path<'s>> {
        if probe.kind != ProbeKind::TwoColons {
            return Some(path);
        }
        let is_colon = |text: Option<&Text>| text.is_some_and(|text| text.starts.is(":"));
        path.next_texts(self.world).find(|(text, _)| is_colon(*text)).map(|(_, path)| path)
    }

    /// What can come after the op.
    fn after_op(&self, takes: &Tokens) -> Vec<(Follower<'s>, Tokens)> {
        let mut followers = Vec::new();
        // What follows a type or an attribute is for the format around it to judge.
        if !self.declaration.is_op() {
            return followers;
        }
        // Nearly every op ends in a type, and to ask rustc of each would cost more than it could find.
        let is_type = |(owner, _): &(Owner, _)| matches!(owner, Owner::Slot(slot) if slot.attribute().is_none());
        if takes.known.is_empty() && takes.declared.iter().all(is_type) {
            return followers;
        }
        if self.declaration.terminator || !self.declaration.successors.is_empty() {
            followers.push((Follower::NextBlock, Tokens::of(&["^"])));
        } else {
            let prefix = self.declaration.name.split_inclusive('.').next().unwrap_or_default();
            let mut starts: Vec<_> =
                ["%", class::OP_NAME].into_iter().chain(BARE_OP_NAMES).map(str::to_owned).collect();
            let is_sibling = |word: &&String| !prefix.is_empty() && word.starts_with(prefix);
            starts.extend(takes.known.iter().filter(is_sibling).cloned());
            followers.push((Follower::NextOp, Tokens::known(starts)));
        }
        // Only a format's own literals are held against these two, which no value starts with by design.
        if takes.known.len() == 1 && takes.declared.is_empty() {
            followers.extend([
                (Follower::EndOfRegion, Tokens::of(&["}"])),
                (Follower::Location, Tokens::of(&["loc"])),
            ]);
        }
        followers
    }

    fn report(&mut self, conflict: Conflict, path: &Path) {
        let present = self.world.solve(&path.claims).unwrap_or_default();
        let diagnostic = explain(
            self.declaration,
            &conflict,
            &example::misread(self.declaration, self.steps, &present, &conflict),
        );
        // One element gets one message of a kind: that of the nearest follower with which it is real.
        let key = (conflict.probe.place.clone(), diagnostic.code);
        let earlier =
            self.keys.iter().zip(&self.found.findings).filter(|(known, _)| **known == key);
        let unless: Vec<_> = earlier.map(|(_, finding)| finding.only_if.clone()).collect();
        let is_implied =
            |known: &Vec<_>| known.iter().all(|overlap| path.only_if.contains(overlap));
        if !unless.iter().any(is_implied) {
            self.keys.push(key);
            self.found.findings.push(Finding {
                diagnostic,
                only_if: path.only_if.clone(),
                unless,
                unless_buildable: None,
            });
        }
    }
}
