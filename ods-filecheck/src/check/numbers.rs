//! Numeric variables and expressions: what stands in `[[#…]]`.

use super::pattern::{Variables, split_name};
use crate::regex::{self, Node};

/// How a number is written: `%u`, `%d`, `%x` or `%X`, with at least so many digits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Format {
    letter: char,
    digits: usize,
}

impl Format {
    const UNSIGNED: Self = Self { letter: 'u', digits: 0 };

    fn parse(text: &str) -> Option<Self> {
        let letter = text.chars().next_back().filter(|letter| "udxX".contains(*letter))?;
        let digits = match text[..text.len() - 1].strip_prefix('%')? {
            "" => 0,
            precision => precision.strip_prefix('.')?.parse::<u8>().ok()?.into(),
        };
        Some(Self { letter, digits })
    }

    /// What matches any number.
    pub(super) fn any(self) -> Result<Node, String> {
        let sign = if self.letter == 'd' { "-?" } else { "" };
        let letters = match self.letter {
            'x' => "a-f",
            'X' => "A-F",
            _ => "",
        };
        regex::parse(&match self.digits {
            0 => format!("{sign}[0-9{letters}]+"),
            digits => format!("{sign}([1-9{letters}][0-9{letters}]*)?[0-9{letters}]{{{digits}}}"),
        })
    }

    pub(super) fn write(self, value: i128) -> Result<String, String> {
        let (size, digits) = (value.unsigned_abs(), self.digits);
        Ok(match self.letter {
            'd' if value < 0 => format!("-{size:0digits$}"),
            _ if value < 0 => {
                return Err(format!("{value} is negative, and needs the format `%d`"));
            }
            'x' => format!("{size:0digits$x}"),
            'X' => format!("{size:0digits$X}"),
            _ => format!("{size:0digits$}"),
        })
    }

    pub(super) fn read(self, text: &str) -> Result<i128, String> {
        i128::from_str_radix(text, if "xX".contains(self.letter) { 16 } else { 10 })
            .map_err(|_| format!("{text} is too large; numbers have 128 bits"))
    }
}

enum Term {
    Constant(i128),
    Variable(String),
}

/// `%x, NAME: A + 1`, of which each part may be absent.
pub(super) struct Number {
    format: Option<Format>,
    pub(super) defines: Option<String>,
    /// Each with whether it is subtracted.
    terms: Vec<(bool, Term)>,
}

impl Number {
    /// Reads `text`, in which `@LINE` is `line`.
    pub(super) fn parse(text: &str, line: usize) -> Result<Self, String> {
        let unsupported = || {
            format!(
                "`{text}` is not supported: a number is `%x, NAME: A + 1`, with only `+` and `-`"
            )
        };
        let (mut number, mut rest) =
            (Self { format: None, defines: None, terms: Vec::new() }, text);
        if let Some((format, after)) = rest.split_once(',') {
            number.format = Some(Format::parse(format.trim()).ok_or_else(unsupported)?);
            rest = after;
        }
        if let Some((name, after)) = rest.split_once(':') {
            let Some((name, "")) = split_name(name.trim()) else { return Err(unsupported()) };
            (number.defines, rest) = (Some(name.into()), after);
        }
        rest = rest.trim();
        rest = rest.strip_prefix("==").filter(|rest| !rest.is_empty()).unwrap_or(rest).trim();
        while !rest.is_empty() {
            let is_subtracted = !number.terms.is_empty() && rest.starts_with('-');
            if !number.terms.is_empty() {
                rest = rest.strip_prefix(['+', '-']).ok_or_else(unsupported)?.trim();
            }
            let (term, after) = term(rest, line).ok_or_else(unsupported)?;
            number.terms.push((is_subtracted, term));
            rest = after.trim();
        }
        Ok(number)
    }

    pub(super) fn uses(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().filter_map(|(_, term)| match term {
            Term::Variable(name) => Some(name.as_str()),
            Term::Constant(_) => None,
        })
    }

    /// The value, unless any will do, and its format: the one that is given, or else that of the variables.
    pub(super) fn evaluate(&self, variables: &Variables) -> Result<(Option<i128>, Format), String> {
        let (mut sum, mut format) = (0i128, self.format);
        for (is_subtracted, term) in &self.terms {
            let value = match term {
                Term::Constant(value) => *value,
                Term::Variable(name) => {
                    let (value, own) = variables.number(name)?;
                    if self.format.is_none() && *format.get_or_insert(own) != own {
                        return Err("the variables differ in format; give one, as in `%u,`".into());
                    }
                    value
                }
            };
            sum = if *is_subtracted { sum.checked_sub(value) } else { sum.checked_add(value) }
                .ok_or("the sum is too large; numbers have 128 bits")?;
        }
        Ok(((!self.terms.is_empty()).then_some(sum), format.unwrap_or(Format::UNSIGNED)))
    }
}

fn term(text: &str, line: usize) -> Option<(Term, &str)> {
    if let Some(rest) = text.strip_prefix("@LINE").filter(|_| line > 0) {
        return Some((Term::Constant(line as i128), rest));
    } else if let Some((name, rest)) = split_name(text) {
        return Some((Term::Variable(name.into()), rest));
    }
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let end = text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len());
    let (digits, radix) = match &text[..end] {
        literal if let Some(digits) = literal.strip_prefix("0x") => (digits, 16),
        literal => (literal, if literal.starts_with('0') { 8 } else { 10 }),
    };
    Some((Term::Constant(sign * i128::from_str_radix(digits, radix).ok()?), &text[end..]))
}
