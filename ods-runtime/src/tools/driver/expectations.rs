//! `--verify-diagnostics`: compares diagnostics with comments such as `// expected-error@+1 {{text}}`.

use std::ops::Range;

use foldhash::HashMap;
use regex_lite::Regex;

use crate::{Context, Diagnostic, Location, Name, Severity, Source};

/// How strictly diagnostics are compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    All,
    /// Those that no comment expects pass.
    OnlyExpected,
    /// The texts do not count, nor do notes that no comment expects.
    Places,
}

/// How a comment names its line.
#[derive(Clone, Copy)]
pub(super) enum Place {
    /// Its own line, or `@unknown`.
    Fixed,
    /// `@+1`.
    Offset,
    /// `@above` or `@below`.
    Neighbour,
}

pub(super) struct Expectation {
    pub(super) severity: Severity,
    /// `None` for `@unknown`, and for `@below` until a line follows.
    pub(super) line: Option<u32>,
    pub(super) place: Place,
    pub(super) written_on: u32,
    /// Where on that line it is, and in it the place behind the `@`, the `-re` and the text.
    pub(super) span: Range<usize>,
    spans: [Option<Range<usize>>; 3],
    text: String,
    pattern: Regex,
    pub(super) is_met: bool,
}

impl Expectation {
    /// Its `line`, with another place or another text.
    pub(super) fn rewritten(
        &self,
        line: &[u8],
        place: Option<String>,
        text: Option<&str>,
    ) -> Vec<u8> {
        let [place_span, regex_span, text_span] = self.spans.clone();
        let place = place.as_deref().and_then(|place| place.strip_prefix('@'));
        let mut line = line.to_vec();
        // From the end, so that the earlier spans still hold.
        for (span, new) in [(text_span, text), (place_span, place), (regex_span, text.map(|_| ""))]
        {
            span.zip(new).into_iter().for_each(|(span, new)| _ = line.splice(span, new.bytes()));
        }
        line
    }
}

/// Returns an error for each diagnostic that was not expected, and for each expectation that was not met.
pub(super) fn check(
    ctx: &Context,
    source: &Source<'_>,
    emitted: &[Diagnostic],
    mode: Mode,
) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    let mut expectations = read(ctx, source, &mut faults);
    let mut unexpected = meet(ctx, source, &mut expectations, with_notes(emitted), mode);
    unexpected.retain(|diagnostic| match mode {
        Mode::All => true,
        Mode::OnlyExpected => false,
        Mode::Places => diagnostic.severity != Severity::Note,
    });
    faults.extend(unexpected.into_iter().map(|diagnostic| {
        error(
            diagnostic.location,
            format!("unexpected {}: {}", diagnostic.severity, diagnostic.message),
        )
    }));
    faults.extend(expectations.into_iter().filter(|wanted| !wanted.is_met).map(|wanted| {
        let location = location(ctx, source, wanted.written_on, wanted.span.start);
        error(
            location,
            format!("expected {} \"{}\" was not produced", wanted.severity, wanted.text),
        )
    }));
    faults
}

pub(super) fn with_notes(emitted: &[Diagnostic]) -> impl Iterator<Item = &Diagnostic> {
    emitted.iter().flat_map(|diagnostic| std::iter::once(diagnostic).chain(&diagnostic.notes))
}

/// The line of `source` that a diagnostic is about.
pub(super) fn line_of(ctx: &Context, source: &Source<'_>, diagnostic: &Diagnostic) -> Option<u32> {
    let (file, line, _) = diagnostic.location.position(ctx)?;
    (file.as_str(ctx) == source.name).then_some(line)
}

/// Marks the expectations that `emitted` meet, and returns the diagnostics that meet none.
pub(super) fn meet<'d>(
    ctx: &Context,
    source: &Source<'_>,
    expectations: &mut [Expectation],
    emitted: impl Iterator<Item = &'d Diagnostic>,
    mode: Mode,
) -> Vec<&'d Diagnostic> {
    let mut by_line = HashMap::<_, Vec<&mut Expectation>>::default();
    for wanted in expectations {
        by_line.entry((wanted.line, wanted.severity)).or_default().push(wanted);
    }
    let is_unexpected = |diagnostic: &&Diagnostic| {
        let there = by_line.get_mut(&(line_of(ctx, source, diagnostic), diagnostic.severity));
        let fitting = (there.into_iter().flatten())
            .filter(|wanted| mode == Mode::Places || wanted.pattern.is_match(&diagnostic.message));
        fitting.min_by_key(|wanted| wanted.is_met).map(|wanted| wanted.is_met = true).is_none()
    };
    emitted.filter(is_unexpected).collect()
}

fn error(location: Location, message: String) -> Diagnostic {
    Diagnostic::new(Severity::Error, location, message)
}

fn location(ctx: &Context, source: &Source<'_>, line: u32, offset: usize) -> Location {
    Location::file(ctx, Name::new(ctx, source.name), line, crate::ir::narrow(offset + 1))
}

/// Each line of `source`, and the bytes that end it.
pub(super) fn lines_with_ends<'a>(
    source: &Source<'a>,
) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
    let mut rest = source.text;
    source.lines().map(move |line| {
        let (line, after) = rest.split_at(line.len());
        let end;
        (end, rest) =
            after.split_at(if after.starts_with(b"\r\n") { 2 } else { after.len().min(1) });
        (line, end)
    })
}

pub(super) fn read(
    ctx: &Context,
    source: &Source<'_>,
    faults: &mut Vec<Diagnostic>,
) -> Vec<Expectation> {
    let pattern = r"expected-(error|note|remark|warning)(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}\s*$";
    let comment = Regex::new(pattern).expect("the pattern is valid");
    let (mut expectations, mut last_code, mut waiting) =
        (Vec::<Expectation>::new(), None, Vec::new());
    for (number, bytes) in (source.first_line..).zip(source.lines()) {
        // A `?` for each byte that is no UTF-8 keeps the offsets.
        let line = bytes
            .utf8_chunks()
            .map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len()));
        let line: String = line.collect();
        let Some(found) = line.contains("expected-").then(|| comment.captures(&line)).flatten()
        else {
            last_code = Some(number);
            waiting.drain(..).for_each(|index: usize| expectations[index].line = last_code);
            continue;
        };
        let span = |group| found.get(group).map(|part| part.range());
        let whole = span(0).unwrap_or_default();
        let pattern = if found.get(2).is_some() {
            with_regexes(&found[4])
        } else {
            regex_lite::escape(&found[4])
        };
        let Ok(pattern) = Regex::new(&pattern).map_err(|why| {
            faults.push(error(
                location(ctx, source, number, whole.start),
                format!("bad regular expression: {why}"),
            ))
        }) else {
            continue;
        };
        let (place, line) = match found.get(3).map(|place| place.as_str()) {
            None => (Place::Fixed, Some(number)),
            Some("unknown") => (Place::Fixed, None),
            Some("above") => (Place::Neighbour, last_code),
            Some("below") => {
                waiting.push(expectations.len());
                (Place::Neighbour, None)
            }
            Some(offset) => (
                Place::Offset,
                offset.parse().ok().and_then(|offset| number.checked_add_signed(offset)),
            ),
        };
        let severities = [Severity::Error, Severity::Warning, Severity::Remark, Severity::Note];
        let severity = severities
            .into_iter()
            .find(|severity| severity.to_string() == found[1])
            .unwrap_or(Severity::Error);
        expectations.push(Expectation {
            severity,
            line,
            place,
            written_on: number,
            span: whole,
            spans: [3, 2, 4].map(span),
            text: found[4].into(),
            pattern,
            is_met: false,
        });
    }
    expectations
}

/// A pattern in which only the parts inside `{{…}}` are regular expressions.
fn with_regexes(mut text: &str) -> String {
    let mut pattern = String::new();
    while let Some((plain, (regex, rest))) =
        text.split_once("{{").and_then(|(plain, rest)| Some((plain, rest.split_once("}}")?)))
    {
        pattern += &format!("{}({regex})", regex_lite::escape(plain));
        text = rest;
    }
    pattern + &regex_lite::escape(text)
}
