//! Sets of tokens, spelt as the runtime's `Syntax` spells them.

use crate::format::is_keyword;
use crate::model::{Op, Slot};

/// The names of the classes of tokens. Punctuation, sigils and keywords stand for themselves.
pub mod class {
    /// Any integer or float, without its sign.
    pub const NUMBER: &str = "<number>";
    /// Any string.
    pub const STRING: &str = "<string>";
    /// A string that spells a case of an enum.
    pub const QUOTED_KEYWORD: &str = "<quoted>";
    /// The keyword of any builtin type.
    pub const TYPE_KEYWORD: &str = "<type>";
    /// The keyword of any builtin attribute.
    pub const ATTRIBUTE_KEYWORD: &str = "<attribute>";
    /// Any keyword or number.
    pub const WORD: &str = "<word>";
    /// The quoted name of an op in generic form.
    pub(crate) const OP_NAME: &str = "<op>";
    /// Whatever can start a type.
    pub const ANY_TYPE: &[&str] = &[TYPE_KEYWORD, "!", "("];
    /// Whatever can start an attribute.
    pub const ANY_ATTRIBUTE: &[&str] =
        &[NUMBER, STRING, TYPE_KEYWORD, ATTRIBUTE_KEYWORD, "-", "[", "{", "(", "@", "#", "!"];
}

const TYPE_KEYWORDS: [&str; 22] = [
    "index", "none", "tensor", "memref", "vector", "complex", "tuple", "bf16", "tf32", "f16",
    "f32", "f64", "f80", "f128", "i1", "i8", "i16", "i32", "i64", "f8E5M2", "f8E4M3", "f8E4M3FN",
];
const ATTRIBUTE_KEYWORDS: [&str; 12] = [
    "true",
    "false",
    "unit",
    "dense",
    "sparse",
    "dense_resource",
    "array",
    "affine_map",
    "affine_set",
    "strided",
    "distinct",
    "loc",
];

/// The token that a case of an enum is written as. The empty case is by custom the default, and so never written.
pub fn case_token(spelling: &str) -> Option<String> {
    (!spelling.is_empty())
        .then(|| if is_keyword(spelling) { spelling.to_owned() } else { format!("{spelling:?}") })
}

/// How the members of a constraint are written. The fields are those of the runtime's `Syntax`.
#[derive(Clone, Debug, Default)]
pub struct Syntax {
    /// What a format prints first.
    pub starts: Vec<String>,
    /// What it prints first in full form.
    pub qualified: Vec<String>,
    /// What makes our parser believe that an optional attribute is there.
    pub takes: Vec<String>,
    /// The same for MLIR's parser.
    pub mlir_takes: Vec<String>,
    /// What is read as more of the value.
    pub goes_on: Vec<String>,
    /// What becomes part of its last token.
    pub sticks: Vec<String>,
}

/// A set of tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tokens {
    /// These.
    Known(Vec<String>),
    /// Those in a Rust constant.
    Declared(Owner, Aspect),
}

/// What declares a set of tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The constraint of an attribute, operand or result, in its `SYNTAX`.
    Slot(Slot),
    /// A custom directive, in its `STARTS`.
    Directive(String),
}

/// A field of [`Syntax`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// `starts`
    Starts,
    /// `qualified`
    Qualified,
    /// `takes`
    Takes,
    /// `goes_on`
    GoesOn,
    /// `sticks`
    Sticks,
}

/// The condition that two sets have a token in common. A known set already holds every spelling of its tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overlap(pub Tokens, pub Tokens);

/// Whether two sets have a token in common.
pub(super) enum Meeting {
    Never,
    /// They do: this one, as the second set spells it unless the first is more specific.
    At(String),
    /// It depends on constants. The token is the likely one, if either set is known.
    Perhaps(Overlap, Option<String>),
}

impl Tokens {
    pub(super) fn of(tokens: &[&str]) -> Tokens {
        Tokens::Known(tokens.iter().map(|&token| token.to_owned()).collect())
    }

    /// One aspect of a slot's constraint.
    pub(super) fn of_slot(op: &Op, slot: Slot, aspect: Aspect) -> Tokens {
        let syntax = match (slot, op.value(slot)) {
            (Slot::Attribute(index), _) => &op.attributes[index].syntax,
            (_, Some(value)) if value.syntax.is_some() || value.constraint.is_some() => {
                &value.syntax
            }
            _ => {
                return Tokens::of(match aspect {
                    Aspect::GoesOn => &[],
                    Aspect::Sticks => &["<", class::WORD],
                    _ => class::ANY_TYPE,
                });
            }
        };
        let Some(syntax) = syntax else { return Tokens::Declared(Owner::Slot(slot), aspect) };
        Tokens::Known(match aspect {
            Aspect::Starts => syntax.starts.clone(),
            Aspect::Qualified => syntax.qualified.clone(),
            Aspect::Takes => syntax.takes.clone(),
            Aspect::GoesOn => syntax.goes_on.clone(),
            Aspect::Sticks => syntax.sticks.clone(),
        })
    }

    pub(super) fn meets(&self, other: &Tokens) -> Meeting {
        match (self, other) {
            (Tokens::Known(ours), Tokens::Known(theirs)) => {
                let pairs =
                    theirs.iter().flat_map(|their| ours.iter().map(move |our| (our, their)));
                let mut common = pairs.filter(|(our, their)| same_token(our, their));
                common.next().map_or(Meeting::Never, |(our, their)| {
                    Meeting::At(if is_keyword(our) { our } else { their }.clone())
                })
            }
            (Tokens::Known(known), declared) | (declared, Tokens::Known(known)) => {
                let likely: Vec<_> =
                    known.iter().filter(|token| declared.could_hold(token)).collect();
                let Some(&first) = likely.first() else { return Meeting::Never };
                let spellings =
                    likely.iter().flat_map(|token| spellings(token)).map(str::to_owned).collect();
                Meeting::Perhaps(
                    Overlap(declared.clone(), Tokens::Known(spellings)),
                    Some(first.clone()),
                )
            }
            _ => Meeting::Perhaps(Overlap(self.clone(), other.clone()), None),
        }
    }

    /// Rules out what no sensible constraint declares, since every condition left to rustc costs build time.
    fn could_hold(&self, token: &str) -> bool {
        match self {
            Tokens::Declared(Owner::Slot(_), Aspect::Sticks) => token == "<" || is_word(token),
            Tokens::Declared(Owner::Slot(Slot::Attribute(_)), Aspect::GoesOn) => {
                matches!(token, ":" | "::" | "," | "<" | "(" | "[")
            }
            Tokens::Declared(Owner::Slot(_), Aspect::GoesOn) => matches!(token, "<" | "(" | "["),
            Tokens::Declared(Owner::Slot(_), _) => {
                !matches!(token, "%" | "^" | ")" | "]" | "}" | ">" | "," | ":")
            }
            _ => true,
        }
    }
}

pub(super) fn same_token(one: &str, other: &str) -> bool {
    // Two enums clash only in a case that they share, and those are listed one by one.
    if one == class::QUOTED_KEYWORD && other == class::QUOTED_KEYWORD {
        return false;
    }
    spellings(one).contains(&other)
        || spellings(other).contains(&one)
        || (one == class::WORD && is_word(other))
        || (other == class::WORD && is_word(one))
}

fn is_word(token: &str) -> bool {
    is_keyword(token)
        || [class::NUMBER, class::TYPE_KEYWORD, class::ATTRIBUTE_KEYWORD, class::WORD]
            .contains(&token)
}

/// A token, the classes that it is in, and the members that it has.
fn spellings(token: &str) -> Vec<&str> {
    let digits = |prefix| {
        token.strip_prefix(prefix).is_some_and(|width| {
            !width.is_empty() && width.bytes().all(|byte| byte.is_ascii_digit())
        })
    };
    let others: &[&str] = match token {
        class::TYPE_KEYWORD => &TYPE_KEYWORDS,
        class::ATTRIBUTE_KEYWORD => &ATTRIBUTE_KEYWORDS,
        class::STRING => &[class::QUOTED_KEYWORD, class::OP_NAME],
        class::QUOTED_KEYWORD => &[class::STRING],
        _ if TYPE_KEYWORDS.contains(&token) || ["i", "si", "ui"].into_iter().any(digits) => {
            &[class::TYPE_KEYWORD]
        }
        _ if ATTRIBUTE_KEYWORDS.contains(&token) => &[class::ATTRIBUTE_KEYWORD],
        _ => &[],
    };
    [&[token], others].concat()
}
