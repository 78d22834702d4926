//! Compares what each probe takes with every token that can be printed next.

use ods_tokens::class;

use super::explain::{Conflict, Follower, explain};
use super::presence::{Claim, World};
use super::steps::{Probe, ProbeKind, Step, Text};
use super::tokens::{Meeting, Overlap, Tokens};
use super::{Finding, example};
use crate::model::Declaration;

/// How many steps are followed from one probe. Only a long run of groups that print nothing either way needs more.
const BUDGET: usize = 4096;

/// The ops without results that are printed without a prefix, in a module or in a function.
const BARE_OP_NAMES: [&str; 4] = ["module", "return", "call", "call_indirect"];

/// A place among the steps, and what must be true of an op whose printer gets there.
#[derive(Clone, Default)]
struct Path<'s> {
    /// What is left of each enclosing sequence, the innermost last.
    rest: Vec<&'s [Step]>,
    claims: Vec<Claim>,
    only_if: Vec<Overlap>,
    spaced: bool,
}

impl<'s> Path<'s> {
    fn next(&mut self) -> Option<&'s Step> {
        loop {
            match self.rest.pop()? {
                [] => {}
                [step, rest @ ..] => {
                    self.rest.push(rest);
                    return Some(step);
                }
            }
        }
    }

    /// Adds the condition that two sets overlap, unless they cannot.
    fn given(mut self, sets: Option<&(Tokens, Tokens)>) -> Option<Self> {
        match sets.map(|(one, other)| one.meets(other)) {
            Some(Meeting::Never) => return None,
            Some(Meeting::Perhaps(overlap, _)) => self.only_if.push(overlap),
            Some(Meeting::At(_)) | None => {}
        }
        Some(self)
    }

    /// The ways into a branch that some valid op takes, the one for absence first.
    fn forks(
        &self,
        branch: &'s super::steps::Branch,
        world: &World,
    ) -> impl Iterator<Item = Path<'s>> + use<'s> {
        let fork = |steps: &'s [Step], holds| {
            let mut path = self.clone();
            path.rest.push(steps);
            path.claims.push(Claim { any_of: branch.any_of.clone(), holds });
            world.solve(&path.claims).map(|_| path)
        };
        let absent =
            fork(&branch.absent, false).and_then(|path| path.given(branch.absent_given.as_ref()));
        absent.into_iter().chain(fork(&branch.present, true))
    }
}

pub(super) fn find(declaration: &Declaration, world: &World, steps: &[Step]) -> Vec<Finding> {
    let mut search = Search { declaration, world, steps, findings: Vec::new() };
    search.visit(Path { rest: vec![steps], ..Path::default() });
    search.findings
}

struct Search<'s> {
    declaration: &'s Declaration,
    world: &'s World,
    steps: &'s [Step],
    findings: Vec<Finding>,
}

impl<'s> Search<'s> {
    /// Tries every probe in the innermost sequence of `path`.
    fn visit(&mut self, mut path: Path<'s>) {
        let Some(sequence) = path.rest.pop() else { return };
        for (index, step) in sequence.iter().enumerate() {
            path.rest.push(&sequence[index + 1..]);
            match step {
                Step::Branch(branch) => {
                    path.forks(branch, self.world).for_each(|fork| self.visit(fork))
                }
                Step::Probe(probe) => {
                    if let Some(path) = path.clone().given(probe.given.as_ref()) {
                        self.try_probe(probe, path);
                    }
                }
                _ => {}
            }
            path.rest.pop();
        }
    }

    /// Every text that can come next, nearest first; `None` for the end of the op.
    fn next_texts(
        &self,
        path: Path<'s>,
    ) -> impl Iterator<Item = (Option<&'s Text>, Path<'s>)> + use<'s> {
        let (mut open, mut budget, world) = (vec![path], BUDGET, self.world);
        std::iter::from_fn(move || {
            loop {
                budget = budget.checked_sub(1)?;
                let mut path = open.pop()?;
                match path.next() {
                    None => return Some((None, path)),
                    Some(Step::Text(text)) => return Some((Some(text), path)),
                    Some(Step::Branch(branch)) => open.extend(path.forks(branch, world)),
                    Some(Step::Probe(_)) => open.push(path),
                    Some(Step::Space | Step::Newline) => open.push(Path { spaced: true, ..path }),
                }
            }
        })
    }

    fn try_probe(&mut self, probe: &'s Probe, path: Path<'s>) {
        if probe.takes == Tokens::Known(Vec::new()) {
            if probe.kind == ProbeKind::MlirOnly {
                self.report(probe, Follower::Anything, None, &path);
            }
            return;
        }
        for (text, path) in self.next_texts(path) {
            if probe.kind == ProbeKind::Sticks && (path.spaced || text.is_none()) {
                continue;
            }
            // The short form of a dialect's attribute or type puts a space before a leading word by itself.
            let full =
                text.and_then(|text| text.full.clone()).filter(|_| probe.kind == ProbeKind::Sticks);
            let path = path.given(full.map(|full| (probe.takes.clone(), full)).as_ref());
            let Some(mut path) = path.and_then(|path| self.with_second_colon(probe, path)) else {
                continue;
            };
            let followers = match text {
                Some(text) => vec![(Follower::Text(text), text.starts.clone())],
                None => self.after_op(&probe.takes),
            };
            let Some((follower, meeting)) = followers
                .into_iter()
                .map(|(follower, starts)| (follower, probe.takes.meets(&starts)))
                .find(|(_, meeting)| !matches!(meeting, Meeting::Never))
            else {
                continue;
            };
            let token = match meeting {
                Meeting::Perhaps(overlap, token) => {
                    path.only_if.push(overlap);
                    token
                }
                Meeting::At(token) => Some(token),
                Meeting::Never => None,
            };
            self.report(probe, follower, token.as_deref(), &path);
            if path.only_if.is_empty() {
                return;
            }
        }
    }

    /// The path that goes on to a second colon, if the probe needs one.
    fn with_second_colon(&self, probe: &Probe, path: Path<'s>) -> Option<Path<'s>> {
        if probe.kind != ProbeKind::TwoColons {
            return Some(path);
        }
        let is_colon =
            |text: Option<&Text>| text.is_some_and(|text| text.starts == Tokens::of(&[":"]));
        self.next_texts(path).find(|(text, _)| is_colon(*text)).map(|(_, path)| path)
    }

    /// What can come after the op.
    fn after_op(&self, takes: &Tokens) -> Vec<(Follower<'s>, Tokens)> {
        let mut followers = Vec::new();
        // What follows a type or an attribute is for the format around it to judge.
        if !self.declaration.is_op() {
            return followers;
        }
        if self.declaration.terminator || !self.declaration.successors.is_empty() {
            followers.push((Follower::NextBlock, Tokens::of(&["^"])));
        } else {
            let prefix = self.declaration.name.split_inclusive('.').next().unwrap_or_default();
            let mut starts: Vec<_> =
                ["%", class::OP_NAME].into_iter().chain(BARE_OP_NAMES).map(str::to_owned).collect();
            if let Tokens::Known(takes) = takes {
                starts.extend(
                    takes
                        .iter()
                        .filter(|word| !prefix.is_empty() && word.starts_with(prefix))
                        .cloned(),
                );
            }
            followers.push((Follower::NextOp, Tokens::Known(starts)));
        }
        // Only a format's own literals are held against these two, which no value starts with by design.
        if matches!(takes, Tokens::Known(takes) if takes.len() == 1) {
            followers.extend([
                (Follower::EndOfRegion, Tokens::of(&["}"])),
                (Follower::Location, Tokens::of(&["loc"])),
            ]);
        }
        followers
    }

    fn report(&mut self, probe: &Probe, follower: Follower, token: Option<&str>, path: &Path) {
        let conflict = Conflict { probe, follower, token };
        let present = self.world.solve(&path.claims).unwrap_or_default();
        let diagnostic = explain(
            self.declaration,
            &conflict,
            &example::misread(self.declaration, self.steps, &present, &conflict),
        );
        let places = |finding: &Finding| {
            finding.diagnostic.labels.iter().map(|label| label.span).collect::<Vec<_>>()
        };
        let finding = Finding { diagnostic, only_if: path.only_if.clone() };
        let repeats = |known: &Finding| {
            known.diagnostic.code == finding.diagnostic.code
                && places(known) == places(&finding)
                && known.only_if.iter().all(|overlap| finding.only_if.contains(overlap))
        };
        if !self.findings.iter().any(repeats) {
            self.findings.push(finding);
        }
    }
}
