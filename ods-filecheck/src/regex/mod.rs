//! POSIX's extended regular expressions, which check lines are written in.
//!
//! The regex crates take the first alternative that matches where POSIX takes the longest, and cannot match a
//! variable on the line that defines it.

mod syntax;

use std::collections::HashSet;
use std::ops::Range;

pub(crate) use syntax::parse;

/// How many instructions a pattern may have, once its counted repetitions are written out.
const MAX_PROGRAM: usize = 100_000;
/// How many states a search may remember, if the pattern uses a variable that it defines.
const MAX_STATES: usize = 2_000_000;

/// A part of a pattern.
#[derive(Clone)]
pub(crate) enum Node {
    Text(Vec<u8>),
    /// Whether each byte is a member.
    Set(Box<[bool; 256]>),
    LineStart,
    LineEnd,
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Repeat {
        part: Box<Node>,
        min: usize,
        max: Option<usize>,
    },
    Capture(usize, Box<Node>),
    /// The text of an earlier capture.
    Again(usize),
}

enum Step<'n> {
    Text(&'n [u8]),
    Set(&'n [bool; 256]),
    LineStart,
    LineEnd,
    /// Goes on with the next step, and later with this other one.
    Fork(usize),
    Jump(usize),
    Mark(usize),
    Again(usize),
}

/// Where a pattern matched, and each of its captures.
pub(crate) struct Match {
    pub(crate) span: Range<usize>,
    pub(crate) captures: Vec<Range<usize>>,
}

fn compile<'n>(node: &'n Node, steps: &mut Vec<Step<'n>>) -> Result<(), String> {
    if steps.len() > MAX_PROGRAM {
        return Err("the pattern is too large".into());
    }
    let reserve = |steps: &mut Vec<Step<'n>>| {
        steps.push(Step::Jump(0));
        steps.len() - 1
    };
    match node {
        Node::Text(text) => steps.push(Step::Text(text)),
        Node::Set(set) => steps.push(Step::Set(set)),
        Node::LineStart => steps.push(Step::LineStart),
        Node::LineEnd => steps.push(Step::LineEnd),
        Node::Again(capture) => steps.push(Step::Again(*capture)),
        Node::Sequence(parts) => parts.iter().try_for_each(|part| compile(part, steps))?,
        Node::Capture(capture, part) => {
            steps.push(Step::Mark(2 * capture));
            compile(part, steps)?;
            steps.push(Step::Mark(2 * capture + 1));
        }
        Node::Choice(choices) => {
            let mut exits = Vec::new();
            for (index, choice) in choices.iter().enumerate() {
                let fork = (index + 1 < choices.len()).then(|| reserve(steps));
                compile(choice, steps)?;
                if let Some(fork) = fork {
                    exits.push(reserve(steps));
                    steps[fork] = Step::Fork(steps.len());
                }
            }
            exits.into_iter().for_each(|exit| steps[exit] = Step::Jump(steps.len()));
        }
        Node::Repeat { part, min, max } => {
            // It counts against the limit, even if the part has no steps.
            steps.push(Step::Text(b""));
            (0..*min).try_for_each(|_| compile(part, steps))?;
            let mut forks = Vec::new();
            for _ in *min..max.unwrap_or(min + 1) {
                forks.push(reserve(steps));
                compile(part, steps)?;
            }
            if max.is_none() {
                steps.push(Step::Jump(forks[0]));
            }
            forks.into_iter().for_each(|fork| steps[fork] = Step::Fork(steps.len()));
        }
    }
    Ok(())
}

/// The longest of the leftmost matches of `node`, which has so many `captures`.
///
/// It backtracks, but passes no fork twice at one position, so that the time is linear in the text.
pub(crate) fn find(node: &Node, captures: usize, text: &[u8]) -> Result<Option<Match>, String> {
    let mut steps = Vec::new();
    compile(node, &mut steps)?;
    let mut search = Search {
        reused: Vec::from_iter(steps.iter().filter_map(|step| match step {
            Step::Again(capture) => Some(*capture),
            _ => None,
        })),
        passed: vec![Vec::new(); steps.len()],
        passed_with: HashSet::new(),
        steps: &steps,
        captures,
        text,
    };
    let head = match steps.iter().find(|step| !matches!(step, Step::Mark(_) | Step::Text([]))) {
        Some(Step::Text(head)) => *head,
        _ => b"",
    };
    let (head, mut from) = (memchr::memmem::Finder::new(head), 0);
    while let Some(skipped) = text.get(from..).and_then(|rest| head.find(rest)) {
        if let Some(found) = search.at(from + skipped)? {
            return Ok(Some(found));
        }
        from += skipped + 1;
    }
    Ok(None)
}

struct Search<'s> {
    steps: &'s [Step<'s>],
    captures: usize,
    text: &'s [u8],
    /// The captures that the rest of a match may depend on.
    reused: Vec<usize>,
    /// For each fork, a bit for each position at which it was passed.
    passed: Vec<Vec<u8>>,
    /// The same if captures are reused: the fork, the position, and the bounds of those captures.
    passed_with: HashSet<Vec<usize>>,
}

impl Search<'_> {
    fn at(&mut self, start: usize) -> Result<Option<Match>, String> {
        let (text, mut best) = (self.text, None::<Match>);
        if !self.reused.is_empty() {
            self.passed_with = HashSet::new();
        }
        let mut pending = vec![(0, start, vec![0; 2 * self.captures])];
        while let Some((mut step, mut at, mut marks)) = pending.pop() {
            loop {
                let Some(now) = self.steps.get(step) else {
                    if best.as_ref().is_none_or(|best| at > best.span.end) {
                        let captures = marks.chunks(2).map(|ends| ends[0]..ends[1]).collect();
                        best = Some(Match { span: start..at, captures });
                    }
                    break;
                };
                step += 1;
                let exactly =
                    |wanted: &[u8]| text[at..].starts_with(wanted).then_some(wanted.len());
                let taken = match *now {
                    Step::Text(wanted) => exactly(wanted),
                    Step::Again(index) => exactly(&text[marks[2 * index]..marks[2 * index + 1]]),
                    Step::Set(set) => text.get(at).filter(|byte| set[**byte as usize]).map(|_| 1),
                    Step::LineStart => (at == 0 || text[at - 1] == b'\n').then_some(0),
                    Step::LineEnd => text.get(at).is_none_or(|byte| *byte == b'\n').then_some(0),
                    Step::Fork(other) => self.is_new(step - 1, at, &marks)?.then(|| {
                        pending.push((other, at, marks.clone()));
                        0
                    }),
                    Step::Jump(target) => {
                        step = target;
                        Some(0)
                    }
                    Step::Mark(index) => {
                        marks[index] = at;
                        Some(0)
                    }
                };
                let Some(taken) = taken else { break };
                at += taken;
            }
        }
        Ok(best)
    }

    fn is_new(&mut self, fork: usize, at: usize, marks: &[usize]) -> Result<bool, String> {
        if self.reused.is_empty() {
            let (bits, bit) = (&mut self.passed[fork], 1 << (at % 8));
            if bits.len() <= at / 8 {
                bits.resize(at / 8 + 64, 0);
            }
            let before = bits[at / 8];
            bits[at / 8] |= bit;
            return Ok(before & bit == 0);
        } else if self.passed_with.len() > MAX_STATES {
            return Err(
                "the pattern can match in too many ways; make its variables narrower".into()
            );
        }
        let bounds = self.reused.iter().flat_map(|index| [marks[2 * index], marks[2 * index + 1]]);
        Ok(self.passed_with.insert([fork, at].into_iter().chain(bounds).collect()))
    }
}
