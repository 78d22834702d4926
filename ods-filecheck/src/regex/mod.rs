//! POSIX's extended regular expressions, which check lines are written in.
//!
//! The regex crates take the first alternative that matches where POSIX takes the longest, and cannot match a
//! variable on the line that defines it.

mod syntax;

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

pub(crate) use syntax::parse;

/// How many instructions a pattern may have, once its counted repetitions are written out.
const MAX_PROGRAM: usize = 100_000;
/// If a pattern uses a variable that it defines: how many states a search may visit from one line, and how many
/// more in all than one for each instruction and byte.
const MAX_STATES: usize = 1_000_000;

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

#[derive(Clone)]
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
    /// Any number of these bytes.
    AnyOf(Box<[bool; 256]>),
    /// Waits for all ways through the steps from `first` to here. The longest then goes on first.
    Longest {
        first: usize,
    },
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

/// Compiles a whole pattern, in which each outermost choice and repetition in turn takes as much as it can.
fn compile_longest<'n>(node: &'n Node, steps: &mut Vec<Step<'n>>) -> Result<(), String> {
    match node {
        Node::Sequence(parts) => parts.iter().try_for_each(|part| compile_longest(part, steps))?,
        Node::Choice(choices) if choices.len() == 1 => compile_longest(&choices[0], steps)?,
        Node::Capture(capture, part) => {
            steps.push(Step::Mark(2 * capture));
            compile_longest(part, steps)?;
            steps.push(Step::Mark(2 * capture + 1));
        }
        // Repeating one byte tries the longest first anyway.
        Node::Repeat { part, .. } if matches!(**part, Node::Set(_)) => compile(node, steps)?,
        Node::Choice(_) | Node::Repeat { .. } => {
            let first = steps.len();
            compile(node, steps)?;
            steps.push(Step::Longest { first });
        }
        _ => compile(node, steps)?,
    }
    Ok(())
}

/// `steps`, but a reused capture stands for any text of the bytes that the capture can hold.
fn loosen<'n>(steps: &[Step<'n>]) -> Vec<Step<'n>> {
    let bytes_of = |capture: usize| {
        let inside = (steps.iter())
            .skip_while(|step| !matches!(step, Step::Mark(mark) if *mark == 2 * capture))
            .take_while(|step| !matches!(step, Step::Mark(mark) if *mark == 2 * capture + 1));
        let mut bytes = Box::new([false; 256]);
        for step in inside {
            match step {
                Step::Text(text) => text.iter().for_each(|byte| bytes[usize::from(*byte)] = true),
                Step::Set(set) => bytes.iter_mut().zip(*set).for_each(|(all, one)| *all |= one),
                _ => {}
            }
        }
        bytes
    };
    Vec::from_iter(steps.iter().map(|step| match step {
        Step::Again(capture) => Step::AnyOf(bytes_of(*capture)),
        _ => step.clone(),
    }))
}

/// The longest of the leftmost matches of `node`, which has so many `captures`.
///
/// It backtracks, but passes no fork twice at one position. That is linear in the text unless a capture is reused.
/// Then a fork is passed once for each span of the capture, and the search gives up at [`MAX_STATES`].
pub(crate) fn find(node: &Node, captures: usize, text: &[u8]) -> Result<Option<Match>, String> {
    let mut steps = Vec::new();
    compile(node, &mut steps)?;
    if !steps.iter().any(|step| matches!(step, Step::Again(_))) {
        steps.clear();
        compile_longest(node, &mut steps)?;
        return Search::new(&steps, captures, text, &mut { usize::MAX }).among(0..=text.len());
    }
    // With a reused capture, FileCheck too takes the first alternative that gives the longest match.
    let mut budget = steps.len().saturating_mul(text.len()).saturating_add(MAX_STATES);
    let (loose, mut from) = (loosen(&steps), 0);
    // The linear search skips the lines on which no match can start.
    while let Some(rest) = text.get(from..) {
        let hope = Search::new(&loose, captures, rest, &mut budget).among(0..=rest.len())?;
        let Some(start) = hope.map(|hope| from + hope.span.start) else { break };
        let end = memchr::memchr(b'\n', &text[start..]).map_or(text.len(), |end| start + end);
        if let Some(found) = Search::new(&steps, captures, text, &mut budget).among(start..=end)? {
            return Ok(Some(found));
        }
        from = end + 1;
    }
    Ok(None)
}

struct Search<'s> {
    steps: &'s [Step<'s>],
    captures: usize,
    text: &'s [u8],
    /// How many more states may be visited.
    budget: &'s mut usize,
    /// The captures that the rest of a match may depend on.
    reused: Vec<usize>,
    /// For each fork, a bit for each position at which it was passed.
    passed: Vec<Vec<u8>>,
    /// The same if captures are reused: the fork, the position, and the bounds of those captures.
    passed_with: HashSet<Vec<usize>>,
}

impl<'s> Search<'s> {
    fn new(steps: &'s [Step<'s>], captures: usize, text: &'s [u8], budget: &'s mut usize) -> Self {
        let reused = Vec::from_iter(steps.iter().filter_map(|step| match step {
            Step::Again(capture) => Some(*capture),
            _ => None,
        }));
        let (passed, passed_with) = (vec![Vec::new(); steps.len()], HashSet::new());
        Self { steps, captures, text, budget, reused, passed, passed_with }
    }

    /// The match at the first of `starts` that has one.
    fn among(mut self, starts: RangeInclusive<usize>) -> Result<Option<Match>, String> {
        let head = match self.steps.iter().find(|it| !matches!(it, Step::Mark(_) | Step::Text([])))
        {
            Some(Step::Text(head)) => *head,
            _ => b"",
        };
        let text = &self.text[..self.text.len().min(starts.end() + head.len())];
        let (head, mut from) = (memchr::memmem::Finder::new(head), *starts.start());
        while let Some(skipped) = text.get(from..).and_then(|rest| head.find(rest)) {
            if let Some(found) = self.at(from + skipped)? {
                return Ok(Some(found));
            }
            from += skipped + 1;
        }
        Ok(None)
    }

    fn at(&mut self, start: usize) -> Result<Option<Match>, String> {
        let (text, mut best) = (self.text, None::<Match>);
        let mut pending = vec![(0, start, vec![0; 2 * self.captures])];
        // The ways that wait at a `Longest`, and the first step of the part that it ends.
        let (mut waiting, mut part) = (Vec::<(usize, usize, Vec<usize>)>::new(), 0);
        loop {
            if !waiting.is_empty() && pending.last().is_none_or(|(step, ..)| *step <= part) {
                waiting.sort_by_key(|(_, at, _)| *at);
                waiting.dedup_by_key(|(_, at, _)| *at);
                pending.append(&mut waiting);
            }
            let Some((mut step, mut at, mut marks)) = pending.pop() else { break };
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
                    Step::AnyOf(ref set) => self.is_new(step - 1, at, &marks)?.then(|| {
                        if text.get(at).is_some_and(|byte| set[*byte as usize]) {
                            pending.push((step - 1, at + 1, marks.clone()));
                        }
                        0
                    }),
                    Step::Longest { first } => {
                        part = first;
                        waiting.push((step, at, marks));
                        break;
                    }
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
        let is_new = if self.reused.is_empty() {
            let (bits, bit) = (&mut self.passed[fork], 1 << (at % 8));
            if bits.len() <= at / 8 {
                bits.resize(at / 8 + 64, 0);
            }
            let before = bits[at / 8];
            bits[at / 8] |= bit;
            before & bit == 0
        } else {
            let bounds = self.reused.iter().flat_map(|it| [marks[2 * it], marks[2 * it + 1]]);
            self.passed_with.insert([fork, at].into_iter().chain(bounds).collect())
        };
        if *self.budget == 0 || self.passed_with.len() > MAX_STATES {
            return Err(
                "the pattern can match in too many ways; make its variables narrower".into()
            );
        }
        *self.budget -= usize::from(is_new);
        Ok(is_new)
    }
}
