//! Sets of tokens, which are either known or left to rustc, and whether two of them meet.

use ods_tokens::{Syntax, class, is_keyword, same_token};

use crate::model::{Declaration, Slot};
use crate::openings::Opening;

/// A set of tokens.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tokens {
    /// These.
    pub known: Vec<String>,
    /// And those in some Rust constants.
    pub declared: Vec<(Owner, Aspect)>,
}

/// What declares a set of tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The constraint of an attribute, operand or result, or the type of a parameter, in its `SYNTAX`.
    Slot(Slot),
    /// A custom directive, in its `STARTS`. Its [`Aspect::Qualified`] is what it starts with where no space comes first.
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
    /// `after_comma`
    AfterComma,
    /// `sticks`
    Sticks,
}

/// The condition that two sets have a token in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overlap {
    /// The two.
    pub sets: [Tokens; 2],
    /// Whether the condition also holds if either set is unknown.
    pub or_unknown: bool,
}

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
        Tokens::known(tokens.iter().map(|&token| token.to_owned()).collect())
    }

    pub(super) fn known(known: Vec<String>) -> Tokens {
        Tokens { known, declared: Vec::new() }
    }

    pub(super) fn declared(owner: Owner, aspect: Aspect) -> Tokens {
        Tokens { known: Vec::new(), declared: vec![(owner, aspect)] }
    }

    /// What any type starts with.
    pub(super) fn any_type() -> Tokens {
        Tokens::of(Syntax::ANY_TYPE.starts.tokens)
    }

    /// What a custom directive starts with.
    pub(super) fn of_directive(declaration: &Declaration, name: &str) -> Tokens {
        match (declaration.has_stock_directives, name) {
            (true, "DimensionList") => Tokens::of(Syntax::DIMENSION_LIST.starts.tokens),
            _ => Tokens::declared(Owner::Directive(name.to_owned()), Aspect::Starts),
        }
    }

    /// One aspect of a slot's constraint.
    pub(super) fn of_slot(declaration: &Declaration, slot: Slot, aspect: Aspect) -> Tokens {
        let any_type = Some(Syntax::ANY_TYPE.into());
        let syntax = match (slot, declaration.value(slot)) {
            (Slot::Attribute(index), _) => &declaration.attributes[index].syntax,
            (_, Some(value)) if value.syntax.is_some() || value.constraint.is_some() => {
                &value.syntax
            }
            _ => &any_type,
        };
        let Some(syntax) = syntax else { return Tokens::declared(Owner::Slot(slot), aspect) };
        let first = |tokens: &[String]| match tokens {
            [] => Tokens::of(&[class::UNKNOWN]),
            _ => Tokens::known(tokens.to_vec()),
        };
        match aspect {
            Aspect::Starts => first(&syntax.starts),
            Aspect::Qualified => first(&syntax.qualified),
            Aspect::Takes => first(&syntax.takes),
            Aspect::GoesOn => Tokens::known(syntax.goes_on.clone()),
            Aspect::AfterComma => Tokens::known(syntax.after_comma.clone()),
            Aspect::Sticks => Tokens::known(syntax.sticks.clone()),
        }
    }

    /// What a parser takes when it tests for any of `openings`.
    pub(super) fn of_openings(declaration: &Declaration, openings: &[Opening]) -> Tokens {
        let mut all = Tokens::default();
        for opening in openings {
            all.add(&match opening {
                Opening::Token(token) => Tokens::of(&[token]),
                Opening::Type => Tokens::any_type(),
                &Opening::Attribute(index) => {
                    Tokens::of_slot(declaration, Slot::Attribute(index), Aspect::Takes)
                }
            });
        }
        all
    }

    pub(super) fn is_empty(&self) -> bool {
        self.known.is_empty() && self.declared.is_empty()
    }

    /// Whether this is just the one `token`.
    pub(super) fn is(&self, token: &str) -> bool {
        self.known == [token] && self.declared.is_empty()
    }

    pub(super) fn add(&mut self, other: &Tokens) {
        fn unite<T: Clone + PartialEq>(ours: &mut Vec<T>, theirs: &[T]) {
            for item in theirs {
                ours.extend((!ours.contains(item)).then(|| item.clone()));
            }
        }
        unite(&mut self.known, &other.known);
        unite(&mut self.declared, &other.declared);
    }

    pub(super) fn meets(&self, other: &Tokens) -> Meeting {
        let mut pairs =
            other.known.iter().flat_map(|their| self.known.iter().map(move |our| (our, their)));
        if let Some((our, their)) = pairs.find(|(our, their)| same_token(our, their)) {
            return Meeting::At(if is_keyword(our) { our } else { their }.clone());
        }
        let (ours, theirs) = (self.likely_in(other), other.likely_in(self));
        let token = theirs.known.first().or(ours.known.first()).cloned();
        if ours.is_empty() || theirs.is_empty() {
            return Meeting::Never;
        }
        Meeting::Perhaps(Overlap { sets: [ours, theirs], or_unknown: false }, token)
    }

    /// The same for the tokens that tell two choices apart, which they do only if both are known.
    pub(super) fn may_meet(&self, other: &Tokens) -> Meeting {
        let is_unknown = |set: &Tokens| set.known.iter().any(|token| token == class::UNKNOWN);
        match self.meets(other) {
            Meeting::At(token) => Meeting::At(token),
            _ if is_unknown(self) || is_unknown(other) => Meeting::At(class::UNKNOWN.to_owned()),
            _ if self.declared.is_empty() && other.declared.is_empty() => Meeting::Never,
            _ => {
                let overlap = Overlap { sets: [self.clone(), other.clone()], or_unknown: true };
                Meeting::Perhaps(overlap, None)
            }
        }
    }

    /// This set without the known tokens that are surely not in the constants of `other`.
    fn likely_in(&self, other: &Tokens) -> Tokens {
        let is_likely = |token: &&String| other.declared.iter().any(|set| could_hold(set, token));
        let known = self.known.iter().filter(is_likely).cloned().collect();
        Tokens { known, declared: self.declared.clone() }
    }
}

/// Rules out what no sensible constraint declares, since every condition left to rustc costs build time.
fn could_hold((owner, aspect): &(Owner, Aspect), token: &str) -> bool {
    let is_foreign = matches!(token, "%" | "^" | ")" | "]" | "}" | ">");
    match (owner, aspect) {
        _ if token == class::UNKNOWN => false,
        (Owner::Directive(_), _) => true,
        (_, Aspect::Sticks) => matches!(token, "<" | "-" | "->") || same_token(token, class::WORD),
        (_, Aspect::GoesOn) => !is_foreign,
        _ => !is_foreign && !matches!(token, "," | ":"),
    }
}
