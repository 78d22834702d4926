//! Finds the formats that are valid, but print text that cannot be read back.
//!
//! A format is lowered to the steps that its printer takes, with a probe wherever the printer has left
//! something out or ended something and the parser would look for more. A probe that can see a token it would take
//! is a finding. Every path keeps track of which values are present, so that impossible ones raise no alarm.
//!
//! Where a probe meets a literal and the token after that tells the two apart, the parser is told to look ahead, and
//! only MLIR is left to misread the text.

mod brackets;
mod example;
mod explain;
mod follow;
mod lost;
mod lowering;
mod outline;
mod path;
mod presence;
mod steps;
mod tokens;

pub use outline::Outline;
pub use tokens::{Aspect, Overlap, Owner, Tokens};

use std::borrow::Cow;

use crate::Span;
use crate::checked::{AttrForm, Format};
use crate::diagnostic::{Diagnostic, WARNINGS, waiver};
use crate::model::{Declaration, Language, Slot};

/// Text that may be misread.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The two places, an example and a repair.
    pub diagnostic: Diagnostic,
    /// It is real only if all of these hold, which rustc must work out. Empty if it is certain.
    pub only_if: Vec<Overlap>,
    /// The conditions of the earlier findings that say the same of the same element. If one is real, this one is not
    /// worth a message.
    pub unless: Vec<Vec<Overlap>>,
    /// It is void if the constraint of this slot builds its type, which rustc must work out too.
    pub unless_buildable: Option<Slot>,
}

impl Finding {
    fn certain(diagnostic: Diagnostic) -> Finding {
        Finding { diagnostic, only_if: Vec::new(), unless: Vec::new(), unless_buildable: None }
    }

    /// Whether it is real whatever rustc finds.
    pub fn is_certain(&self) -> bool {
        self.only_if.is_empty() && self.unless_buildable.is_none()
    }
}

/// All that the analysis has to say of a format.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// What cannot be read back, less what the declaration waives.
    pub warnings: Vec<Finding>,
    /// What we read back and MLIR does not.
    pub notes: Vec<Diagnostic>,
}

/// What the analysis gives.
pub(crate) struct Analysis {
    pub findings: Findings,
    pub lookaheads: Vec<Span>,
    /// An op has none.
    pub outline: Option<Outline>,
}

/// Analyses the checked format of a declaration.
pub(crate) fn analyse(declaration: &Declaration, format: &Format) -> Analysis {
    let declaration = &*as_written(declaration, format);
    let world = presence::World::new(declaration);
    let plan = lowering::lower(declaration, format, &world);
    let follow::Found { findings, lookaheads } = follow::find(declaration, &world, &plan.steps);
    let is_op = declaration.is_op();
    let lost = lost::find(declaration, format, &world, &plan.steps).into_iter();
    let unbalanced = (!is_op).then(|| brackets::find(format)).flatten();
    let all = lost.chain(unbalanced.into_iter().map(Finding::certain)).chain(findings);
    Analysis {
        findings: sort(declaration, all.chain(plan.notes.into_iter().map(Finding::certain))),
        lookaheads,
        outline: (!is_op).then(|| outline::of(declaration, format, &world, &plan.steps)),
    }
}

/// The syntax that is known of an attribute is that of `$name`, and not of the items in an `each` or of a bare enum.
fn as_written<'a>(declaration: &'a Declaration, format: &Format) -> Cow<'a, Declaration> {
    let mut changed = Cow::Borrowed(declaration);
    for (index, attribute) in declaration.attributes.iter().enumerate() {
        if attribute.syntax.is_some() && format.shows_items(index) {
            changed.to_mut().attributes[index].syntax = None;
        }
        if let Some(form @ (AttrForm::Enum | AttrForm::QuotedEnum)) = format.form_of(index) {
            let mut syntax = attribute.enum_syntax.clone();
            if let (AttrForm::QuotedEnum, Some(syntax)) = (form, &mut syntax) {
                syntax.after_comma.clear();
            }
            changed.to_mut().attributes[index].syntax = syntax;
        }
    }
    changed
}

/// The outline alone, for one who holds a type or an attribute and has no use for its findings.
pub(crate) fn outline(declaration: &Declaration, format: &Format) -> Outline {
    let world = presence::World::new(declaration);
    outline::of(declaration, format, &world, &lowering::lower(declaration, format, &world).steps)
}

/// Tells warnings from notes, and drops what is waived or said twice.
fn sort(declaration: &Declaration, all: impl Iterator<Item = Finding>) -> Findings {
    let source = declaration.format_text();
    let (warnings, notes): (Vec<_>, Vec<_>) =
        all.partition(|found| WARNINGS.contains(&found.diagnostic.code));
    let place = |diagnostic: &Diagnostic| diagnostic.labels.first().map(|label| label.span);
    let is_news = |note: &Finding| {
        let repeats = |warning: &Finding| {
            warning.is_certain() && place(&warning.diagnostic) == place(&note.diagnostic)
        };
        note.is_certain() && !warnings.iter().any(repeats)
    };
    let notes =
        notes.into_iter().filter(is_news).map(|note| note.diagnostic.in_format(source)).collect();
    let is_waived =
        |code| declaration.allow.iter().any(|name| name == "round_trip" || *name == waiver(code));
    let warnings = warnings.into_iter().filter(|found| !is_waived(found.diagnostic.code));
    let warnings = warnings.map(|found| {
        let mut help = found.diagnostic.help.clone().unwrap_or_default();
        // TableGen has no way to waive a warning.
        if declaration.language == Language::Rust {
            let name = waiver(found.diagnostic.code);
            help += &format!("\nif this cannot happen, say so with `allow({name})`");
        }
        Finding { diagnostic: found.diagnostic.help(help).in_format(source), ..found }
    });
    Findings { warnings: warnings.collect(), notes }
}
