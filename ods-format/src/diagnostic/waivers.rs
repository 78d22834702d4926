//! The warnings that `allow(…)` can waive.

use super::{Code, Diagnostic, did_you_mean};

/// The kinds of warning, which are also the names that `allow(…)` takes, with `_` for `-`.
pub(crate) const WARNINGS: [Code; 11] = [
    Code::ListBeforeComma,
    Code::OpenEnd,
    Code::TakesFollower,
    Code::OpenerRepeated,
    Code::BranchesAlike,
    Code::AmbiguousBrace,
    Code::ValueGoesOn,
    Code::TokensGlued,
    Code::LostValue,
    Code::AbsentValue,
    Code::Unbalanced,
];

/// The name in `allow(…)` that waives a kind of warning.
pub fn waiver(code: Code) -> String {
    code.name().replace('-', "_")
}

/// The error for a name in `allow(…)` that is no kind of warning.
pub fn unknown_waiver(name: &str) -> Option<Diagnostic> {
    let waivers: Vec<_> = WARNINGS.into_iter().chain([Code::IncompleteOp]).map(waiver).collect();
    let known: Vec<_> = waivers.iter().map(String::as_str).chain(["round_trip"]).collect();
    (!known.contains(&name)).then(|| {
        let message = format!("`{name}` is not a warning that can be waived");
        Diagnostic::new(Code::UnknownOption, message).help(did_you_mean(name, &known))
    })
}
