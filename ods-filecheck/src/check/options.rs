//! The checker's command line.

use super::directives::is_word;

#[derive(Default)]
pub(crate) struct Options {
    /// The file with the checks.
    pub(crate) checks: Option<String>,
    pub(crate) input: Option<String>,
    /// Empty for the default.
    pub(super) prefixes: Vec<String>,
    pub(super) comment_prefixes: Vec<String>,
    pub(super) forbidden: Vec<String>,
    pub(super) definitions: Vec<String>,
    pub(super) strict_whitespace: bool,
    pub(super) match_full_lines: bool,
    pub(super) enable_var_scope: bool,
    pub(super) allow_empty: bool,
    pub(super) allow_unused_prefixes: bool,
}

impl Options {
    pub(crate) fn parse(arguments: &[impl AsRef<str>]) -> Result<Self, String> {
        let (mut options, mut arguments) = (Self::default(), arguments.iter().map(AsRef::as_ref));
        while let Some(argument) = arguments.next() {
            let Some(flag) = argument.strip_prefix("--").or(argument.strip_prefix('-')) else {
                if options.checks.replace(argument.into()).is_some() {
                    return Err(format!("'{argument}' is a second file of checks"));
                }
                continue;
            };
            let (name, given) = match (flag.strip_prefix('D'), flag.split_once('=')) {
                (Some(definition), _) => ("D", Some(definition).filter(|text| !text.is_empty())),
                (_, Some((name, value))) => (name, Some(value)),
                _ => (flag, None),
            };
            let mut value =
                || given.or_else(|| arguments.next()).ok_or(format!("`{argument}` needs a value"));
            let switch = || match given {
                None | Some("true" | "True" | "TRUE" | "1") => Ok(true),
                Some("false" | "False" | "FALSE" | "0") => Ok(false),
                _ => Err(format!("`{argument}` must be true or false")),
            };
            match name {
                "check-prefix" | "check-prefixes" => {
                    options.prefixes.extend(value()?.split(',').map(String::from));
                }
                "comment-prefixes" => {
                    options.comment_prefixes.extend(value()?.split(',').map(String::from));
                }
                "implicit-check-not" => options.forbidden.push(value()?.into()),
                "D" => options.definitions.push(value()?.into()),
                "input-file" => options.input = Some(value()?.into()),
                "strict-whitespace" => options.strict_whitespace = switch()?,
                "match-full-lines" => options.match_full_lines = switch()?,
                "enable-var-scope" => options.enable_var_scope = switch()?,
                "allow-empty" => options.allow_empty = switch()?,
                "allow-unused-prefixes" => options.allow_unused_prefixes = switch()?,
                // These change no verdict.
                "dump-input" | "dump-input-context" | "dump-input-filter" => _ = value()?,
                "v" | "vv" | "color" => {}
                _ => return Err(format!("the option `{argument}` is not supported")),
            }
        }
        let all = [options.prefixes(), options.comment_prefixes()].concat();
        for (index, prefix) in all.iter().enumerate() {
            if prefix.is_empty() || !prefix.chars().all(is_word) {
                return Err(format!(
                    "the prefix `{prefix}` must be of letters, digits, `-` and `_`"
                ));
            } else if all[..index].contains(prefix) {
                return Err(format!("the prefix `{prefix}` is given twice"));
            }
        }
        Ok(options)
    }

    pub(super) fn prefixes(&self) -> Vec<&str> {
        or_else(&self.prefixes, &["CHECK"])
    }

    pub(super) fn comment_prefixes(&self) -> Vec<&str> {
        or_else(&self.comment_prefixes, &["COM", "RUN"])
    }

    /// Whether the blanks around a pattern are part of it.
    pub(super) fn keeps_margins(&self) -> bool {
        self.strict_whitespace && self.match_full_lines
    }
}

fn or_else<'a>(given: &'a [String], default: &[&'a str]) -> Vec<&'a str> {
    if given.is_empty() { default.into() } else { given.iter().map(String::as_str).collect() }
}
