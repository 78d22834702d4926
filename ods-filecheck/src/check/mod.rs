//! The checker: holds a text against the check lines of a file.

mod directives;
mod numbers;
mod options;
mod pattern;

use std::ops::Range;

pub(crate) use directives::first_check_line;
use directives::{Directive, Kind};
pub(crate) use options::Options;
use pattern::Variables;

use crate::Failure;

/// Holds `input` against the check lines in `checks`. The `arguments` are options of LLVM's `FileCheck`.
///
/// ```
/// use ods_filecheck::check;
///
/// let checks = "CHECK: [[X:%.*]] = make
///               CHECK-NEXT: use [[X]]";
/// assert!(check(checks, "%a = make\nuse %a", &[]).is_ok());
/// assert!(check(checks, "%a = make\nuse %b", &[]).is_err());
/// ```
///
/// # Errors
///
/// If a check does not hold, if there is none, or if a check or an option is malformed or not supported.
pub fn check(checks: &str, input: &str, arguments: &[&str]) -> Result<(), Failure> {
    let options = Options::parse(arguments).map_err(Failure)?;
    if let Some(file) = options.checks.as_ref().or(options.input.as_ref()) {
        return Err(Failure(format!("`check` reads no file, but '{file}' is named")));
    }
    check_with(Text { name: "<checks>", text: checks }, input, &options)
        .map_err(|(Fault::Mismatch(message) | Fault::Error(message))| Failure(message))
}

/// Why checks do not pass.
pub(crate) enum Fault {
    /// The input is not as they say.
    Mismatch(String),
    /// They could not be carried out, so there is no verdict.
    Error(String),
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self::Error(message)
    }
}

/// A text, and what messages call it.
#[derive(Clone, Copy)]
pub(crate) struct Text<'t> {
    pub(crate) name: &'t str,
    pub(crate) text: &'t str,
}

pub(crate) fn check_with(checks: Text<'_>, input: &str, options: &Options) -> Checked<()> {
    let mut variables = Variables::default();
    options.definitions.iter().try_for_each(|definition| variables.define(definition))?;
    let text = canonical(checks.text, options);
    let directives = directives::read(Text { text: &text, ..checks }, options)?;
    if input.is_empty() && !options.allow_empty {
        return Err(format!("{}: error: the input is empty; see --allow-empty", checks.name).into());
    }
    let input = canonical(input, options);
    let mut checker = Checker { file: checks.name, input: input.as_bytes(), variables };
    // Labels are found first. They cut the input into parts, out of which no other check can stray.
    let mut start = 0;
    for (index, part) in directives.split_inclusive(|it| it.kind == Kind::Label).enumerate() {
        let end = match part.last() {
            Some(label) if label.kind == Kind::Label => {
                checker.need(label, start..input.len())?.end
            }
            _ => input.len(),
        };
        if index > 0 && options.enable_var_scope {
            checker.variables.keep_only_globals();
        }
        for run in part.split_inclusive(Directive::is_ordered) {
            start = checker.run(run, start..end)?;
        }
        start = end;
    }
    Ok(())
}

/// `text` with Unix's line ends and, unless they count, one space for each run of blanks.
fn canonical(text: &str, options: &Options) -> String {
    let mut canonical = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            ' ' | '\t' if options.strict_whitespace => canonical.push(c),
            ' ' | '\t' if canonical.ends_with(' ') => {}
            '\t' => canonical.push(' '),
            _ => canonical.push(c),
        }
    }
    canonical
}

/// How many lines end in `text`. A carriage return ends one too, unless it is paired with a line feed.
fn line_ends(mut text: &[u8]) -> usize {
    let mut count = 0;
    while let Some(at) = memchr::memchr2(b'\n', b'\r', text) {
        let is_pair = matches!(text[at..], [b'\n', b'\r', ..] | [b'\r', b'\n', ..]);
        (count, text) = (count + 1, &text[at + 1 + usize::from(is_pair)..]);
    }
    count
}

struct Checker<'t> {
    file: &'t str,
    input: &'t [u8],
    variables: Variables,
}

type Checked<T> = Result<T, Fault>;

impl Checker<'_> {
    /// Checks any `-DAG` and `-NOT`, and the one ordered directive behind them. Returns where the last match ends.
    fn run(&mut self, run: &[Directive<'_>], within: Range<usize>) -> Checked<usize> {
        let (mut start, mut forbidden) = (within.start, &run[..0]);
        for group in run.chunk_by(|a, b| a.kind == b.kind) {
            let span = match group[0].kind {
                Kind::Not => {
                    forbidden = group;
                    continue;
                }
                Kind::Dag => self.in_any_order(group, start..within.end)?,
                _ => self.in_order(&group[0], start..within.end)?,
            };
            self.forbid(std::mem::take(&mut forbidden), start..span.start)?;
            start = span.end;
        }
        self.forbid(forbidden, start..within.end)?;
        Ok(start)
    }

    fn in_order(&mut self, check: &Directive<'_>, within: Range<usize>) -> Checked<Range<usize>> {
        let mut span = self.need(check, within.clone())?;
        let wanted_lines = match check.kind {
            Kind::Times(count) => {
                for found in 1..count {
                    let rest = span.end..within.end;
                    let Some(next) = self.find(check, rest.clone())? else {
                        let message = format!("found only {found} of {count}");
                        return Err(self.fault(check, &message, "the search started", rest.start));
                    };
                    if std::mem::replace(&mut span.end, next.end) == next.end {
                        // An empty match would be found any number of times.
                        break;
                    }
                }
                return Ok(span);
            }
            Kind::Same => 0,
            Kind::Next => 1,
            Kind::Empty => {
                // Its pattern starts with the end of the line before.
                span.start += 1;
                1
            }
            _ => return Ok(span),
        };
        let lines = line_ends(&self.input[within.start..span.start]);
        if lines != wanted_lines {
            let wanted = if wanted_lines == 0 { "the same" } else { "the next" };
            let message =
                format!("the first match is on line {}, not on {wanted}", self.line(span.start));
            return Err(self.fault(check, &message, "the last match ended", within.start));
        }
        Ok(span)
    }

    /// Gives each of `group` its first match that overlaps no earlier one's. Returns the span of them all.
    fn in_any_order(
        &mut self,
        group: &[Directive<'_>],
        within: Range<usize>,
    ) -> Checked<Range<usize>> {
        let mut taken = Vec::<Range<usize>>::new();
        for check in group {
            let (mut start, mut index) = (within.start, 0);
            loop {
                let span = self.need(check, start..within.end)?;
                index += taken[index..].partition_point(|other| other.end <= span.start);
                match taken.get(index) {
                    Some(other) if other.start < span.end => {
                        (start, index) = (other.end, index + 1)
                    }
                    _ => break taken.insert(index, span),
                }
            }
        }
        Ok(taken[0].start..taken[taken.len() - 1].end)
    }

    fn forbid(&mut self, checks: &[Directive<'_>], within: Range<usize>) -> Checked<()> {
        checks.iter().try_for_each(|check| match self.find(check, within.clone())? {
            Some(span) => Err(self.fault(check, "this must not match", "it matches", span.start)),
            None => Ok(()),
        })
    }

    fn need(&mut self, check: &Directive<'_>, within: Range<usize>) -> Checked<Range<usize>> {
        self.find(check, within.clone())?.ok_or_else(|| {
            let message = match within.end == self.input.len() {
                true => "no match".into(),
                false => {
                    format!("no match up to the next label, on line {}", self.line(within.end))
                }
            };
            self.fault(check, &message, "the search started", within.start)
        })
    }

    fn find(
        &mut self,
        check: &Directive<'_>,
        within: Range<usize>,
    ) -> Checked<Option<Range<usize>>> {
        let start = within.start;
        match check.pattern.find(&self.input[within], &mut self.variables) {
            Ok(span) => Ok(span.map(|span| start + span.start..start + span.end)),
            Err(message) => {
                Err(directives::fault(self.file, check.line, check.text, &message).into())
            }
        }
    }

    fn line(&self, at: usize) -> usize {
        memchr::memchr_iter(b'\n', &self.input[..at]).count() + 1
    }

    /// Shows `check`, and the input around `at`, where the `event` was.
    fn fault(&self, check: &Directive<'_>, message: &str, event: &str, at: usize) -> Fault {
        let line = self.line(at);
        let line_start = memchr::memrchr(b'\n', &self.input[..at]).map_or(0, |end| end + 1);
        let column = String::from_utf8_lossy(&self.input[line_start..at]).chars().count();
        let mut text = directives::fault(self.file, check.line, check.text, message);
        text += &check.pattern.values(&self.variables);
        text += "\nin the input:";
        let lines = (1..).zip(self.input.split(|byte| *byte == b'\n'));
        for (number, shown) in lines.take(line + 10).skip(line.saturating_sub(4)) {
            text += format!("\n{number:5} | {}", String::from_utf8_lossy(shown)).trim_end();
            if number == line {
                text += &format!("\n      | {}^ {event} here", " ".repeat(column));
            }
        }
        Fault::Mismatch(text)
    }
}
