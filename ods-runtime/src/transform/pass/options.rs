//! The options of a pass, as in `canonicalize{max-iterations=3}`.

use std::str::FromStr;

use crate::support::wording;
use crate::{Error, Result};

/// The `name=value` pairs that a pass is given. One that the pass does not ask for is an error.
#[derive(Debug)]
pub struct PassOptions {
    pass: String,
    given: Vec<(String, String)>,
    asked: Vec<&'static str>,
}

impl PassOptions {
    /// Splits `text` at spaces outside quotes and braces. A name alone means `name=true`.
    pub(super) fn parse(pass: &str, text: &str) -> Self {
        let (mut depth, mut quote) = (0usize, None);
        let separates = |c: char| {
            match (c, quote) {
                (_, Some(open)) => quote = (c != open).then_some(open),
                ('"' | '\'', None) => quote = Some(c),
                ('{', None) => depth += 1,
                ('}', None) => depth = depth.saturating_sub(1),
                _ => return depth == 0 && c.is_whitespace(),
            }
            false
        };
        let pair = |entry: &str| {
            let (name, value) = entry.split_once('=').unwrap_or((entry, "true"));
            let inside = [('"', '"'), ('\'', '\''), ('{', '}')]
                .into_iter()
                .find_map(|(open, close)| value.strip_prefix(open)?.strip_suffix(close));
            (name.to_owned(), inside.unwrap_or(value).to_owned())
        };
        Self {
            pass: pass.into(),
            given: text.split(separates).filter(|entry| !entry.is_empty()).map(pair).collect(),
            asked: Vec::new(),
        }
    }

    /// The value of the option `name`, if it is given.
    ///
    /// # Errors
    /// If it cannot be read as a `T`.
    pub fn get<T: FromStr<Err: std::fmt::Display>>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>> {
        self.asked.push(name);
        let Some((_, value)) = self.given.iter().rfind(|(given, _)| given == name) else {
            return Ok(None);
        };
        let bad = |why| {
            Error::message(format!(
                "the option '{name}' of '{}' cannot be '{value}': {why}",
                self.pass
            ))
        };
        value.parse().map(Some).map_err(bad)
    }

    pub(super) fn finish(self) -> Result {
        let Some((name, _)) =
            self.given.iter().find(|(name, _)| !self.asked.contains(&name.as_str()))
        else {
            return Ok(());
        };
        let known = if self.asked.is_empty() {
            "none".into()
        } else {
            wording::list(self.asked.iter().map(|name| format!("'{name}'")), "and")
        };
        Err(Error::message(format!(
            "the pass '{}' has no option '{name}'; it has {known}",
            self.pass
        )))
    }
}
