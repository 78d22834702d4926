//! `--update-diagnostics`: rewrites a file's `expected-…` comments to what the driver says.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::expectations::{self, Expectation, Mode, Place};
use crate::{Context, Diagnostic, Severity, Source};

/// A comment as it is to be written. Lines have their old numbers.
struct Comment {
    severity: Severity,
    /// `None` for `@unknown`.
    target: Option<u32>,
    text: String,
}

enum Edit {
    /// It stays, with this text if it gets another.
    Keep(Expectation, Option<String>),
    Remove(Range<usize>),
}

/// The edits to all parts of one file.
#[derive(Default)]
pub(super) struct Update {
    /// By the line of the comment.
    edits: BTreeMap<u32, Edit>,
    /// By the line that they go in front of.
    added: BTreeMap<u32, Vec<Comment>>,
    targets: BTreeSet<u32>,
}

impl Update {
    /// Notes what must change for `part` to expect just what was `emitted`. Returns the faults of its comments.
    pub(super) fn add(
        &mut self,
        ctx: &Context,
        part: &Source<'_>,
        emitted: &[Diagnostic],
    ) -> Vec<Diagnostic> {
        let mut faults = Vec::new();
        let mut wanted = expectations::read(ctx, part, &mut faults);
        let all = expectations::with_notes(emitted);
        let unexpected = expectations::meet(ctx, part, &mut wanted, all, Mode::All);
        let mut reworded = BTreeMap::new();
        self.targets.extend(wanted.iter().filter(|one| one.is_met).filter_map(|one| one.line));
        for diagnostic in unexpected {
            let (severity, target) =
                (diagnostic.severity, expectations::line_of(ctx, part, diagnostic));
            let text = diagnostic.message.lines().next().unwrap_or_default().to_owned();
            self.targets.extend(target);
            match wanted
                .iter_mut()
                .find(|one| !one.is_met && (one.severity, one.line) == (severity, target))
            {
                Some(outdated) => {
                    outdated.is_met = true;
                    reworded.insert(outdated.written_on, text);
                }
                None => {
                    // A later part starts on the line of its marker.
                    let first = part.first_line + u32::from(part.first_line > 1);
                    let line = target.map_or(first, |target| target.max(first));
                    self.added.entry(line).or_default().push(Comment { severity, target, text });
                }
            }
        }
        for one in wanted {
            let (line, text) = (one.written_on, reworded.remove(&one.written_on));
            self.edits.insert(
                line,
                if one.is_met { Edit::Keep(one, text) } else { Edit::Remove(one.span) },
            );
        }
        faults
    }

    /// The text of `file` after the edits.
    pub(super) fn apply(&self, file: &Source<'_>) -> Vec<u8> {
        let lines: Vec<(&[u8], &[u8])> = expectations::lines_with_ends(file).collect();
        let old_numbers = || (1u32..).zip(&lines);
        let is_dropped = |number: u32, line: &[u8]| match self.edits.get(&number) {
            Some(Edit::Remove(span)) => {
                code_before(line, span).is_empty() && !self.targets.contains(&number)
            }
            _ => false,
        };
        let (mut next, mut new_numbers) = (1, vec![0]);
        for (number, (line, _)) in old_numbers() {
            next += self.added.get(&number).map_or(0, Vec::len) as i64;
            new_numbers.push(next);
            next += i64::from(!is_dropped(number, line));
        }
        let offset = |from: i64, target: Option<u32>| match target
            .and_then(|target| new_numbers.get(target as usize))
        {
            Some(target) => format!("@{:+}", target - from),
            None => "@unknown".to_owned(),
        };

        let (mut text, usual_end) =
            (Vec::new(), lines.first().map(|line| line.1).filter(|end| !end.is_empty()));
        for (number, &(line, end)) in old_numbers() {
            let (own, added) = (
                new_numbers[number as usize],
                self.added.get(&number).map_or(&[][..], Vec::as_slice),
            );
            for (from, comment) in (own - added.len() as i64..).zip(added) {
                text.extend(&line[..line.len() - line.trim_ascii_start().len()]);
                let place = offset(from, comment.target);
                text.extend(
                    format!("// expected-{} {place} {{{{{}}}}}", comment.severity, comment.text)
                        .bytes(),
                );
                text.extend(usual_end.unwrap_or(b"\n"));
            }
            match self.edits.get(&number) {
                _ if is_dropped(number, line) => continue,
                None => text.extend(line),
                Some(Edit::Remove(span)) => text.extend(code_before(line, span)),
                Some(Edit::Keep(kept, new_text)) => {
                    let place = (!self.still_leads_there(kept, &new_numbers))
                        .then(|| offset(own, kept.line));
                    text.extend(kept.rewritten(line, place, new_text.as_deref()));
                }
            }
            text.extend(end);
        }
        text
    }

    /// Whether the place that `kept` has in its text still means the same line.
    fn still_leads_there(&self, kept: &Expectation, new_numbers: &[i64]) -> bool {
        let Some(target) = kept.line else { return true };
        let (low, high) = (kept.written_on.min(target), kept.written_on.max(target));
        match kept.place {
            Place::Offset => {
                let moved =
                    new_numbers.get(high as usize).map(|new| new - new_numbers[low as usize]);
                moved == Some(i64::from(high - low))
            }
            // These skip lines with comments, and a line that loses its comment may stay.
            Place::Neighbour => {
                !self.edits.range(low..high).any(|(_, edit)| matches!(edit, Edit::Remove(_)))
            }
            Place::Fixed => true,
        }
    }
}

/// What is left of `line` without the expectation at `span`, and without the `//` if nothing else follows that.
fn code_before<'a>(line: &'a [u8], span: &Range<usize>) -> &'a [u8] {
    let before = line[..span.start].trim_ascii_end();
    before.strip_suffix(b"//").unwrap_or(before).trim_ascii_end()
}
