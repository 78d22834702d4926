//! Walks the steps of a format along the paths that its printer can take.

use super::presence::{Claim, World};
use super::steps::{Branch, Probe, Step, Text};
use super::tokens::{Meeting, Overlap, Tokens};

/// How many steps are followed from one probe. Only a long run of groups that print nothing either way needs more.
const BUDGET: usize = 4096;

/// A place among the steps, and what must be true of an op whose printer gets there.
#[derive(Clone, Default)]
pub(super) struct Path<'s> {
    /// What is left of each enclosing sequence, the innermost last.
    rest: Vec<&'s [Step]>,
    pub claims: Vec<Claim>,
    pub only_if: Vec<Overlap>,
    pub spaced: bool,
    /// Whether any text can have been printed before the probe at which it starts.
    pub follows_text: bool,
}

impl<'s> Path<'s> {
    pub fn start(steps: &'s [Step]) -> Self {
        Path { rest: vec![steps], ..Path::default() }
    }

    /// Every text that can come next, nearest first; `None` for the end of the format.
    pub fn next_texts(self, world: &'s World) -> impl Iterator<Item = (Option<&'s Text>, Self)> {
        let (mut open, mut budget) = (vec![self], BUDGET);
        std::iter::from_fn(move || {
            loop {
                budget = budget.checked_sub(1)?;
                let mut path = open.pop()?;
                match path.next() {
                    None => return Some((None, path)),
                    Some(Step::Text(text)) => return Some((Some(text), path)),
                    // To go both ways through each branch that prints nothing would double the paths at each.
                    Some(step @ Step::Branch(_)) if !holds(step, &is_printed) => open.push(path),
                    Some(Step::Branch(branch)) => open.extend(path.forks(branch, world)),
                    Some(Step::Probe(_)) => open.push(path),
                    Some(Step::Space | Step::Newline) => open.push(Path { spaced: true, ..path }),
                }
            }
        })
    }

    /// Calls `visit` on every probe in the innermost sequence, with the path that goes on from it.
    pub fn for_each_probe(mut self, world: &World, visit: &mut impl FnMut(&'s Probe, Self)) {
        let Some(sequence) = self.rest.pop() else { return };
        for (index, step) in sequence.iter().enumerate() {
            self.rest.push(&sequence[index + 1..]);
            match step {
                Step::Branch(branch) => {
                    self.forks(branch, world).for_each(|fork| fork.for_each_probe(world, visit))
                }
                Step::Probe(probe) => {
                    if let Some(path) = self.clone().given(probe.given.as_ref()) {
                        visit(probe, path);
                    }
                }
                _ => {}
            }
            self.follows_text |= holds(step, &|step| matches!(step, Step::Text(_)));
            self.rest.pop();
        }
    }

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
    pub fn given(mut self, sets: Option<&(Tokens, Tokens)>) -> Option<Self> {
        match sets.map(|(one, other)| one.meets(other)) {
            Some(Meeting::Never) => return None,
            Some(Meeting::Perhaps(overlap, _)) => self.only_if.push(overlap),
            Some(Meeting::At(_)) | None => {}
        }
        Some(self)
    }

    /// The ways into a branch that some valid op takes, the one for absence first.
    fn forks(&self, branch: &'s Branch, world: &World) -> impl Iterator<Item = Path<'s>> + use<'s> {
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

/// Whether `step`, or one within it, is `wanted`.
fn holds(step: &Step, wanted: &dyn Fn(&Step) -> bool) -> bool {
    match step {
        Step::Branch(branch) => {
            branch.present.iter().chain(&branch.absent).any(|step| holds(step, wanted))
        }
        _ => wanted(step),
    }
}

fn is_printed(step: &Step) -> bool {
    !matches!(step, Step::Probe(_))
}
