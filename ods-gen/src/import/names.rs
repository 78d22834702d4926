//! Rust names for what TableGen defines.

use std::collections::HashSet;

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

use super::stock;

/// The names that are taken in one scope.
#[derive(Default)]
pub struct Scope(HashSet<String>);

impl Scope {
    /// The scope of an imported module, in which the prelude's names stay visible.
    pub fn of_items() -> Scope {
        let lists =
            [stock::BUILDABLE_TYPES, stock::TYPES, stock::TRAITS, stock::OTHERS, stock::STANDARD];
        Scope(lists.concat().into_iter().map(str::to_owned).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    /// Takes the first of `wishes` that is free.
    pub fn claim(&mut self, wishes: &[String]) -> String {
        let name = first_free(wishes, |name| !self.has(name));
        self.0.insert(name.clone());
        name
    }
}

/// The first of `wishes` that is free. A number is the last resort.
pub fn first_free(wishes: &[String], is_free: impl Fn(&str) -> bool) -> String {
    let stem = wishes[0].trim_start_matches("r#");
    let numbered = (2..).map(|number| format!("{stem}{number}"));
    wishes.iter().cloned().chain(numbered).find(|name| is_free(name)).unwrap_or_default()
}

/// Names for a type, of more and more of the `words`.
pub fn from_words(words: &[&str], filler: &str) -> Vec<String> {
    let counts = words.len().min(3)..=words.len().min(24);
    counts.map(|count| camel(&words[..count].join(" "), filler)).collect()
}

/// Whether the name of a record starts with that of a dialect, and a `_`.
pub fn has_prefix(record_name: &str, dialect: &str) -> bool {
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    record_name.match_indices('_').any(|(end, _)| plain(&record_name[..end]) == plain(dialect))
}

fn ascii(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// A name for a type or a variant. `filler` goes before a name that starts with a digit.
pub fn camel(name: &str, filler: &str) -> String {
    match ascii(name).to_upper_camel_case() {
        name if name.starts_with(|c: char| c.is_ascii_alphabetic()) && name != "Self" => name,
        name => format!("{filler}{name}"),
    }
}

/// A name for a field or a function.
pub fn snake(name: &str, filler: &str) -> String {
    match ascii(name).to_snake_case() {
        name if name.is_empty() => filler.to_owned(),
        name if name.starts_with(|c: char| c.is_ascii_digit()) => format!("{filler}_{name}"),
        name if matches!(name.as_str(), "self" | "super" | "crate") => format!("{name}_"),
        name if name == "gen" || syn::parse_str::<syn::Ident>(&name).is_err() => {
            format!("r#{name}")
        }
        name => name,
    }
}

/// A name for a constant, which converting once more leaves as it is.
pub fn shouty(name: &str) -> String {
    match ascii(name).to_shouty_snake_case().to_lowercase().to_shouty_snake_case() {
        name if name.starts_with(|c: char| c.is_ascii_alphabetic()) => name,
        name => format!("FLAG_{name}").trim_end_matches('_').to_owned(),
    }
}

/// A record's name without the `Dialect_` that TableGen drops too.
pub fn unprefixed(record_name: &str) -> &str {
    record_name
        .split_once('_')
        .map(|(_, rest)| rest)
        .filter(|rest| !rest.is_empty())
        .unwrap_or(record_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_digits_and_clashes_are_handled() {
        assert_eq!(
            [snake("in", "x"), snake("self", "x"), snake("overflowFlags", "x"), snake("2d", "x")],
            ["r#in", "self_", "overflow_flags", "x_2d"]
        );
        assert_eq!(
            [camel("self", "Case"), camel("1D", "Case"), camel("", "Case")],
            ["CaseSelf", "Case1d", "Case"]
        );
        let mut scope = Scope::of_items();
        let wishes = ["Index".to_owned(), "MyIndex".to_owned()];
        assert_eq!([scope.claim(&wishes), scope.claim(&wishes)], ["MyIndex", "Index2"]);
    }
}
