//! `--verify-diagnostics`: compares diagnostics with comments such as `// expected-error@+1 {{text}}`.

use foldhash::HashMap;
use regex_lite::Regex;

use crate::{Context, Diagnostic, Location, Name, Severity, Source};

struct Expectation {
    severity: Severity,
    /// `None` for `@unknown`, and for `@below` until a line follows.
    line: Option<u32>,
    text: String,
    pattern: Regex,
    written_at: Location,
    is_met: bool,
}

/// Returns an error for each diagnostic that was not expected, and for each expectation that was not met.
pub(super) fn check(ctx: &Context, source: &Source<'_>, emitted: &[Diagnostic]) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    let mut expectations = read(ctx, source, &mut faults);
    let mut by_line = HashMap::<_, Vec<&mut Expectation>>::default();
    for wanted in &mut expectations {
        by_line.entry((wanted.line, wanted.severity)).or_default().push(wanted);
    }
    for diagnostic in
        emitted.iter().flat_map(|diagnostic| std::iter::once(diagnostic).chain(&diagnostic.notes))
    {
        let line = diagnostic
            .location
            .position(ctx)
            .filter(|(file, ..)| file.as_str(ctx) == source.name)
            .map(|(_, line, _)| line);
        let fitting = (by_line.get_mut(&(line, diagnostic.severity)).into_iter().flatten())
            .filter(|wanted| wanted.pattern.is_match(&diagnostic.message));
        match fitting.min_by_key(|wanted| wanted.is_met) {
            Some(wanted) => wanted.is_met = true,
            None => faults.push(error(
                diagnostic.location,
                format!("unexpected {}: {}", diagnostic.severity, diagnostic.message),
            )),
        }
    }
    let unmet = expectations.into_iter().filter(|wanted| !wanted.is_met);
    faults.extend(unmet.map(|wanted| {
        error(
            wanted.written_at,
            format!("expected {} \"{}\" was not produced", wanted.severity, wanted.text),
        )
    }));
    faults
}

fn error(location: Location, message: String) -> Diagnostic {
    Diagnostic::new(Severity::Error, location, message)
}

fn read(ctx: &Context, source: &Source<'_>, faults: &mut Vec<Diagnostic>) -> Vec<Expectation> {
    let pattern = r"expected-(error|note|remark|warning)(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}\s*$";
    let comment = Regex::new(pattern).expect("the pattern is valid");
    let (file, mut expectations) = (Name::new(ctx, source.name), Vec::<Expectation>::new());
    let (mut last_code, mut waiting) = (None, Vec::new());
    for (number, line) in (source.first_line..).zip(source.lines().map(String::from_utf8_lossy)) {
        let Some(found) = line.contains("expected-").then(|| comment.captures(&line)).flatten()
        else {
            last_code = Some(number);
            waiting.drain(..).for_each(|index: usize| expectations[index].line = last_code);
            continue;
        };
        let written_at = Location::file(
            ctx,
            file,
            number,
            found.get(0).map_or(1, |all| crate::ir::narrow(all.start() + 1)),
        );
        let pattern = if found.get(2).is_some() {
            with_regexes(&found[4])
        } else {
            regex_lite::escape(&found[4])
        };
        let Ok(pattern) = Regex::new(&pattern).map_err(|why| {
            faults.push(error(written_at, format!("bad regular expression: {why}")))
        }) else {
            continue;
        };
        let line = match found.get(3).map(|place| place.as_str()) {
            None => Some(number),
            Some("above") => last_code,
            Some("below") => {
                waiting.push(expectations.len());
                None
            }
            Some(offset) => {
                offset.parse().ok().and_then(|offset| number.checked_add_signed(offset))
            }
        };
        let severities = [Severity::Error, Severity::Warning, Severity::Remark, Severity::Note];
        let severity = severities
            .into_iter()
            .find(|severity| severity.to_string() == found[1])
            .unwrap_or(Severity::Error);
        expectations.push(Expectation {
            severity,
            line,
            text: found[4].into(),
            pattern,
            written_at,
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
