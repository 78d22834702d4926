//! Sets of tokens, which are either known or left to rustc, and whether two of them meet.

use ods_tokens::{Syntax, class, is_keyword, same_token};

use crate::model::{Declaration, Language, Slot};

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

/// A list of a [`Syntax`].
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

/// The condition that two sets have a token in common.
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

    /// What a custom directive starts with. In Rust, even a stock name may be the user's own.
    pub(super) fn of_directive(declaration: &Declaration, name: &str) -> Tokens {
        match (declaration.language, name) {
            (Language::TableGen, "DimensionList") => Tokens::of(Syntax::DIMENSION_LIST.starts),
            _ => Tokens::Declared(Owner::Directive(name.to_owned()), Aspect::Starts),
        }
    }

    /// One aspect of a slot's constraint.
    pub(super) fn of_slot(declaration: &Declaration, slot: Slot, aspect: Aspect) -> Tokens {
        let syntax = match (slot, declaration.value(slot)) {
            (Slot::Attribute(index), _) => &declaration.attributes[index].syntax,
            (_, Some(value)) if value.syntax.is_some() || value.constraint.is_some() => {
                &value.syntax
            }
            _ => {
                return Tokens::of(match aspect {
                    Aspect::GoesOn => Syntax::ANY_TYPE.goes_on,
                    Aspect::Sticks => Syntax::ANY_TYPE.sticks,
                    _ => Syntax::ANY_TYPE.starts,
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
                    known.iter().filter(|token| declared.could_hold(token)).cloned().collect();
                let Some(first) = likely.first().cloned() else { return Meeting::Never };
                Meeting::Perhaps(Overlap(declared.clone(), Tokens::Known(likely)), Some(first))
            }
            _ => Meeting::Perhaps(Overlap(self.clone(), other.clone()), None),
        }
    }

    /// Rules out what no sensible constraint declares, since every condition left to rustc costs build time.
    fn could_hold(&self, token: &str) -> bool {
        match self {
            Tokens::Declared(Owner::Slot(_), Aspect::Sticks) => {
                token == "<" || same_token(token, class::WORD)
            }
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
