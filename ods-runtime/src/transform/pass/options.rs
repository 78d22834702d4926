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

/// The pieces of `text` between the separators that are outside quotes and braces.
fn split(text: &str, is_separator: fn(char) -> bool) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote) = (0usize, None);
    let separates = move |c: char| {
        match (c, quote) {
            (_, Some(open)) => quote = (c != open).then_some(open),
            ('"' | '\'', None) => quote = Some(c),
            ('{', None) => depth += 1,
            ('}', None) => depth = depth.saturating_sub(1),
            _ => return depth == 0 && is_separator(c),
        }
        false
    };
    text.split(separates).filter(|piece| !piece.is_empty())
}

/// `text` without the quotes or braces around it, unless those are of two items, as in `"a","b"`.
fn unquoted(text: &str) -> &str {
    let pairs = [('"', '"'), ('\'', '\''), ('{', '}')];
    let inside =
        pairs.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    inside.filter(|_| split(text, |c| c == ',').count() == 1).unwrap_or(text)
}

/// The value of a flag or an option that is on or off, in any of LLVM's spellings.
pub(crate) fn boolean(text: &str) -> Option<bool> {
    match text {
        "" | "true" | "True" | "TRUE" | "1" => Some(true),
        "false" | "False" | "FALSE" | "0" => Some(false),
        _ => None,
    }
}

impl PassOptions {
    /// Splits `text` at spaces outside quotes and braces. A name alone means `name=true`.
    pub(super) fn parse(pass: &str, text: &str) -> Self {
        let pair = |entry: &str| {
            let (name, value) = entry.split_once('=').unwrap_or((entry, "true"));
            (name.to_owned(), unquoted(value).to_owned())
        };
        let given = split(text, char::is_whitespace).map(pair).collect();
        Self { pass: pass.into(), given, asked: Vec::new() }
    }

    /// The value of the option `name`, if it is given.
    ///
    /// # Errors
    /// If it cannot be read as a `T`.
    pub fn get<T: FromStr<Err: std::fmt::Display>>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>> {
        self.text(name).map(|text| self.read(name, &text)).transpose()
    }

    /// The values of the option `name`, which has commas between them, if it is given.
    ///
    /// # Errors
    /// If one cannot be read as a `T`.
    pub fn list<T: FromStr<Err: std::fmt::Display>>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<Vec<T>>> {
        let Some(text) = self.text(name) else { return Ok(None) };
        let items = split(&text, |c| c == ',');
        items.map(|item| self.read(name, unquoted(item.trim()))).collect::<Result<_>>().map(Some)
    }

    fn text(&mut self, name: &'static str) -> Option<String> {
        self.asked.push(name);
        self.given.iter().rfind(|(given, _)| given == name).map(|(_, value)| value.clone())
    }

    fn read<T: FromStr<Err: std::fmt::Display>>(&self, name: &str, text: &str) -> Result<T> {
        let pass = &self.pass;
        let as_boolean =
            |why| boolean(text).and_then(|value| value.to_string().parse().ok()).ok_or(why);
        text.parse().or_else(as_boolean).map_err(|why| {
            Error::message(format!("the option '{name}' of '{pass}' cannot be '{text}': {why}"))
        })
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

#[cfg(test)]
mod tests {
    use super::PassOptions;

    #[test]
    fn a_list_is_split_outside_quotes_and_braces() {
        let mut options = PassOptions::parse("tile", r#"sizes={4, 8} names="a,b","c" bad=1,x"#);
        assert_eq!(options.list::<u8>("sizes").unwrap(), Some(vec![4, 8]));
        assert_eq!(options.list::<String>("names").unwrap().unwrap(), ["a,b", "c"]);
        assert_eq!(options.list::<u8>("absent").unwrap(), None);
        assert!(options.list::<u8>("bad").unwrap_err().to_string().contains("cannot be 'x'"));
    }
}
