//! Finds the check lines of a file.

use super::pattern::Pattern;
use super::{Options, Text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// `CHECK` and `CHECK-COUNT-n`.
    Times(usize),
    Next,
    Same,
    Empty,
    Not,
    Dag,
    Label,
}

pub(super) struct Directive<'t> {
    pub(super) kind: Kind,
    pub(super) pattern: Pattern,
    /// Its line and the text of that. For `--implicit-check-not`, they are 0 and the pattern.
    pub(super) line: usize,
    pub(super) text: &'t str,
}

impl Directive<'_> {
    /// Whether it matches after the ordered directive before it, and ends a run of `-DAG` and `-NOT`.
    pub(super) fn is_ordered(&self) -> bool {
        !matches!(self.kind, Kind::Not | Kind::Dag)
    }
}

pub(super) fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}

/// An error at a line of the checks, or at `--implicit-check-not` for line 0.
pub(super) fn fault(file: &str, line: usize, text: &str, message: &str) -> String {
    match line {
        0 => format!("error: {message}\n  --implicit-check-not='{text}'"),
        _ => format!("{file}:{line}: error: {message}\n  {}", text.trim()),
    }
}

/// The directives of `checks`, which are those of `--implicit-check-not` too, each time that they hold.
pub(super) fn read<'t>(
    checks: Text<'t>,
    options: &'t Options,
) -> Result<Vec<Directive<'t>>, String> {
    let (prefixes, comments) = (options.prefixes(), options.comment_prefixes());
    let (mut directives, mut unused) = (Vec::new(), prefixes.clone());
    let forbid = |directives: &mut Vec<Directive<'t>>| {
        options.forbidden.iter().try_for_each(|text| {
            let pattern = Pattern::parse(text, Kind::Not, false, 0, options)
                .map_err(|message| fault(checks.name, 0, text, &message))?;
            directives.push(Directive { kind: Kind::Not, pattern, line: 0, text });
            Ok::<_, String>(())
        })
    };
    forbid(&mut directives)?;
    for (line, text) in lines(checks.text) {
        let fault = |message: &str| fault(checks.name, line, text, message);
        let Some((prefix, head)) = find(text, &prefixes, &comments) else { continue };
        let Head { kind, is_literal, mut rest } = head.map_err(fault)?;
        unused.retain(|other| *other != prefix);
        if !options.keeps_margins() {
            rest = rest.trim_start_matches([' ', '\t']);
        }
        if matches!(kind, Kind::Next | Kind::Same | Kind::Empty)
            && !directives.iter().any(Directive::is_ordered)
        {
            return Err(fault(&format!("no `{prefix}:` comes before this, for it to follow")));
        }
        let pattern =
            Pattern::parse(rest, kind, is_literal, line, options).map_err(|text| fault(&text))?;
        directives.push(Directive { kind, pattern, line, text });
        if directives.last().is_some_and(Directive::is_ordered) {
            forbid(&mut directives)?;
        }
    }
    let only_forbids = options.prefixes.is_empty() && !options.forbidden.is_empty();
    let may_be_unused = options.allow_unused_prefixes && unused.len() < prefixes.len();
    match unused.first() {
        Some(prefix) if !only_forbids && !may_be_unused => {
            Err(format!("{}: error: no line has the prefix `{prefix}:`", checks.name))
        }
        _ => Ok(directives),
    }
}

/// The number of the first line with a directive under the default prefix.
pub(crate) fn first_check_line(text: &str) -> Option<usize> {
    let options = Options::default();
    let (prefixes, comments) = (options.prefixes(), options.comment_prefixes());
    lines(text).find(|(_, text)| find(text, &prefixes, &comments).is_some()).map(|(line, _)| line)
}

/// The lines of `text` and their numbers. A lone carriage return ends a directive too.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).flat_map(|(line, text)| text.split('\r').map(move |text| (line, text)))
}

/// What follows the prefix, up to the colon.
struct Head<'t> {
    kind: Kind,
    is_literal: bool,
    rest: &'t str,
}

/// The first directive on a line, and its prefix, unless a comment comes before it.
fn find<'t, 'p>(
    line: &'t str,
    prefixes: &[&'p str],
    comments: &[&str],
) -> Option<(&'p str, Result<Head<'t>, &'static str>)> {
    let mut is_in_word = false;
    for (at, c) in line.char_indices() {
        if !std::mem::replace(&mut is_in_word, is_word(c)) && is_in_word {
            let after = |prefix: &str| line[at..].strip_prefix(prefix);
            if comments.iter().filter_map(|prefix| after(prefix)).any(|rest| rest.starts_with(':'))
            {
                return None;
            }
            let heads = prefixes.iter().filter_map(|prefix| Some((*prefix, head(after(prefix)?)?)));
            if let found @ Some(_) = heads.max_by_key(|(prefix, _)| prefix.len()) {
                return found;
            }
        }
    }
    None
}

fn head(text: &str) -> Option<Result<Head<'_>, &'static str>> {
    const SUFFIXES: [(&str, Kind); 6] = [
        ("NEXT", Kind::Next),
        ("SAME", Kind::Same),
        ("EMPTY", Kind::Empty),
        ("NOT", Kind::Not),
        ("DAG", Kind::Dag),
        ("LABEL", Kind::Label),
    ];
    let (suffix, rest) = text.split_at(text.find(|c| !is_word(c)).unwrap_or(text.len()));
    let named = |name: &str| SUFFIXES.iter().find(|known| known.0 == name).map(|known| known.1);
    let kind = match suffix.strip_prefix(['-', '_']) {
        None if suffix.is_empty() => Kind::Times(1),
        None => return None,
        Some(name) if let Some(count) = name.strip_prefix("COUNT-") => match count.parse() {
            Ok(count @ 1..) if rest.starts_with([':', '{']) => Kind::Times(count),
            _ => return Some(Err("`-COUNT-` needs a number above 0, and then a colon")),
        },
        Some(name) => match name.strip_prefix("NOT-").or(name.strip_suffix("-NOT")).map(named) {
            Some(Some(Kind::Next | Kind::Same | Kind::Empty | Kind::Dag))
                if rest.starts_with(':') =>
            {
                return Some(Err("`-NOT` goes with no other suffix"));
            }
            _ => named(name)?,
        },
    };
    let (is_literal, rest) = match rest.strip_prefix(':') {
        Some(rest) => (false, rest),
        None => {
            let (modifiers, rest) = rest.strip_prefix('{')?.split_once("}:")?;
            modifiers.split(',').all(|name| name.trim() == "LITERAL").then_some((true, rest))?
        }
    };
    Some(match suffix.starts_with('_') {
        true => Err("a suffix follows its prefix after a `-`, not a `_`"),
        false => Ok(Head { kind, is_literal, rest }),
    })
}
