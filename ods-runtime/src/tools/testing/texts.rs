//! Finds texts that a parser accepts, without knowing its syntax: a text grows by any piece that it reads on through.

use std::cell::RefCell;
use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use super::choices::Choices;
use crate::text::is_keyword;
use crate::{Context, Parser, Result, Token};

const CLOSERS: &[&str] = &[">", ")", "]", "}"];
const SEPARATORS: &[&str] = &["<", "(", "[", "{", "=", ":", "->", "?", "*", "+", "|", "x", "..."];
const NUMBERS: &[&str] =
    &["0", "1", "2", "3", "4", "7", "8", "16", "32", "64", "255", "-1", "-7", "4294967296"];
const OTHERS: &[&str] = &[
    "true",
    "false",
    "1.5",
    "-0.25",
    "\"a\"",
    "\"two words\\0A\"",
    "\"\"",
    "@a",
    "a",
    "<4>",
    "(d0) -> (d0)",
];

/// How many pieces a text has at most.
const LONGEST: usize = 80;
/// How many different texts a parser is given at most: this many, and some more for each value that is wanted.
const READS: usize = 1500;
const READS_PER_VALUE: usize = 250;
/// After how many walks in a row that find nothing new a search ends.
const FRUITLESS_WALKS: usize = 80;
/// How many values are exchanged in a text that is refused: while nothing has been found, and afterwards.
const FIRST_REPAIRS: usize = 200;
const LATER_REPAIRS: usize = 8;

/// The pieces that stand for values, in classes whose members can mostly replace each other.
pub(super) struct Vocabulary([Vec<String>; 4]);

impl Vocabulary {
    pub(super) fn new(types: Vec<String>, attributes: Vec<String>) -> Self {
        let owned = |pieces: &[&str]| pieces.iter().map(ToString::to_string).collect();
        Self([owned(NUMBERS), owned(OTHERS), types, attributes])
    }

    /// Finds up to `wanted` values that `parse` gives, those of the shortest texts first.
    pub(super) fn explore<T: Copy + PartialEq>(
        &self,
        ctx: &Context,
        seed: impl Hash,
        wanted: usize,
        parse: &dyn Fn(&mut Parser) -> Result<T>,
    ) -> Vec<T> {
        let choices = Choices::random(seed);
        let mut search = Search {
            ctx,
            vocabulary: self,
            parse,
            choices,
            known: HashMap::default(),
            words: HashMap::default(),
            found: Vec::new(),
        };
        let mut fruitless = 0;
        while search.found.len() < wanted
            && search.known.len() < READS + wanted * READS_PER_VALUE
            && fruitless < FRUITLESS_WALKS
        {
            let before = search.found.len();
            search.walk();
            fruitless = if search.found.len() == before { fruitless + 1 } else { 0 };
        }
        search.found.sort_by_cached_key(|(_, pieces)| joined(pieces).len());
        search.found.into_iter().map(|(value, _)| value).collect()
    }
}

#[derive(Clone)]
enum Outcome<T> {
    Accepted(T),
    /// The parser wants more.
    Unfinished,
    /// It read all of the text, and a constraint or a verifier refused the value with this message.
    Refused(String),
    /// It stopped before the end.
    Wrong,
}

#[derive(Clone)]
struct Piece {
    text: String,
    /// Its class in the vocabulary, if it is from there.
    class: Option<usize>,
}

fn joined(pieces: &[Piece]) -> String {
    pieces.iter().flat_map(|piece| [" ", &piece.text]).collect()
}

/// Where the next piece is taken from.
#[derive(Clone, Copy)]
enum Supply {
    Words,
    Punctuation(&'static [&'static str]),
    Comma,
    Class(usize),
}

const VALUES: [Supply; 5] =
    [Supply::Words, Supply::Class(0), Supply::Class(1), Supply::Class(2), Supply::Class(3)];

struct Search<'a, T> {
    ctx: &'a Context,
    vocabulary: &'a Vocabulary,
    parse: &'a dyn Fn(&mut Parser) -> Result<T>,
    choices: Choices,
    known: HashMap<String, Outcome<T>>,
    words: HashMap<String, Vec<String>>,
    /// Each value, and its text.
    found: Vec<(T, Vec<Piece>)>,
}

impl<T: Copy + PartialEq> Search<'_, T> {
    fn read(&mut self, text: &str) -> Outcome<T> {
        if let Some(known) = self.known.get(text) {
            return known.clone();
        }
        let mut parser = Parser::new(self.ctx, text);
        let outcome = match (self.parse)(&mut parser) {
            _ if parser.token() != Token::Eof => Outcome::Wrong,
            Ok(value) => Outcome::Accepted(value),
            Err(error)
                if [parser.location(), parser.location_at(text.len())]
                    .contains(&error.diagnostic().location) =>
            {
                Outcome::Unfinished
            }
            Err(error) => Outcome::Refused(error.diagnostic().message.to_string()),
        };
        self.known.insert(text.to_owned(), outcome.clone());
        outcome
    }

    /// The words that the parser looks for at the end of `text`, or names in its error. Few texts are asked for
    /// them, and noting them takes longer than reading.
    fn words(&mut self, text: &str) -> Vec<String> {
        if let Some(known) = self.words.get(text) {
            return known.clone();
        }
        // It counts as one of the texts that were tried.
        self.read(text);
        let mut parser = Parser::new(self.ctx, text);
        parser.missed_keywords = Some(RefCell::default());
        let result = (self.parse)(&mut parser);
        let mut words = parser.missed_keywords.take().unwrap_or_default().into_inner();
        words
            .iter_mut()
            .filter(|word| !is_keyword(word.as_bytes()))
            .for_each(|word| *word = format!("{word:?}"));
        if let Err(error) = &result {
            words.extend(
                error.diagnostic().message.split('`').skip(1).step_by(2).map(str::to_owned),
            );
        }
        words.retain(|word| !word.is_empty() && word != "_");
        self.words.insert(text.to_owned(), words.clone());
        words
    }

    fn keep(&mut self, value: T, pieces: &[Piece]) {
        if self.found.iter().all(|(known, _)| *known != value) {
            self.found.push((value, pieces.to_vec()));
        }
    }

    /// The beginning of a text that was accepted, or nothing. It gets a walk past a verifier that is hard to please.
    fn start(&mut self) -> Vec<Piece> {
        if self.found.is_empty() || self.choices.one_in(2) {
            return Vec::new();
        }
        let (_, pieces) = &self.found[self.choices.below(self.found.len())];
        // What is optional mostly comes late.
        let length = self.choices.below(pieces.len() + 1).max(self.choices.below(pieces.len() + 1));
        pieces[..length].to_vec()
    }

    /// A word that may follow `text`, and is in no text that was accepted. It opens a part of the syntax that is new.
    fn new_word(&mut self, text: &str) -> Option<Vec<Piece>> {
        let mut words = self.words(text);
        words.retain(|word| {
            self.found.iter().flat_map(|(_, pieces)| pieces).all(|piece| piece.text != *word)
        });
        words.retain(|word| is_keyword(word.as_bytes()));
        let word = self.shuffled(words).pop().filter(|word| self.goes_on(text, word))?;
        Some(vec![Piece { text: word, class: None }])
    }

    fn goes_on(&mut self, text: &str, piece: &str) -> bool {
        !matches!(self.read(&[text, piece].join(" ")), Outcome::Wrong)
    }

    /// Grows one text.
    fn walk(&mut self) {
        let mut pieces = self.start();
        let mut supplies =
            [Supply::Punctuation(CLOSERS), Supply::Punctuation(SEPARATORS), Supply::Comma].to_vec();
        supplies.extend(VALUES);
        while pieces.len() < LONGEST {
            let text = joined(&pieces);
            match self.read(&text) {
                // Something optional may still follow.
                Outcome::Accepted(value) => self.keep(value, &pieces),
                Outcome::Unfinished => {}
                Outcome::Refused(message) if self.repair(&mut pieces, &message) => continue,
                Outcome::Refused(_) | Outcome::Wrong => return,
            }
            let new = if self.found.is_empty() || self.choices.one_in(4) {
                None
            } else {
                self.new_word(&text)
            };
            let Some(more) = new.or_else(|| self.next(&text, &supplies)) else { return };
            pieces.extend(more);
        }
    }

    fn shuffled<I>(&mut self, mut items: Vec<I>) -> Vec<I> {
        for last in (1..items.len()).rev() {
            items.swap(last, self.choices.below(last + 1));
        }
        items
    }

    /// Something from one of the `supplies` that the parser reads after `text`.
    fn next(&mut self, text: &str, supplies: &[Supply]) -> Option<Vec<Piece>> {
        self.shuffled(supplies.to_vec()).into_iter().find_map(|supply| {
            let (candidates, class) = match supply {
                // A parser names the words that it knows only once it has seen a wrong one.
                Supply::Words => {
                    ([self.words(text), self.words(&format!("{text} _"))].concat(), None)
                }
                Supply::Punctuation(all) => (all.iter().map(ToString::to_string).collect(), None),
                Supply::Comma => (vec![",".to_owned()], None),
                Supply::Class(class) => {
                    let all = &self.vocabulary.0[class];
                    (
                        (0..4).map(|_| all[self.choices.below(all.len())].clone()).collect(),
                        Some(class),
                    )
                }
            };
            let mut candidates = self.shuffled(candidates).into_iter();
            match (candidates.find(|piece| self.goes_on(text, piece)), supply) {
                (Some(text), _) => Some(vec![Piece { text, class }]),
                // A list reads a comma only if an item follows.
                (None, Supply::Comma) => {
                    let mut pieces = self.next(&format!("{text} ,"), &VALUES)?;
                    pieces.insert(0, Piece { text: ",".to_owned(), class: None });
                    Some(pieces)
                }
                (None, _) => None,
            }
        })
    }

    /// Exchanges the values in a text that was refused. A change is kept if it leads to a new complaint.
    /// It tells whether the complaints came to an end.
    fn repair(&mut self, pieces: &mut [Piece], message: &str) -> bool {
        let complaint =
            |message: &str| message.split(", but ").next().unwrap_or_default().to_owned();
        let mut heard = HashSet::from_iter([complaint(message)]);
        let values: Vec<_> =
            pieces.iter().enumerate().filter_map(|(at, piece)| Some((at, piece.class?))).collect();
        for _ in 0..if self.found.is_empty() { FIRST_REPAIRS } else { LATER_REPAIRS } {
            let Some((at, class)) = self.choices.pick(&values) else { break };
            // A number or a string may be there as an attribute.
            let class = if self.choices.one_in(4) {
                self.choices.below(self.vocabulary.0.len())
            } else {
                class
            };
            let all = &self.vocabulary.0[class];
            let old =
                std::mem::replace(&mut pieces[at].text, all[self.choices.below(all.len())].clone());
            match self.read(&joined(pieces)) {
                Outcome::Accepted(_) | Outcome::Unfinished => return true,
                Outcome::Refused(message) if heard.insert(complaint(&message)) => {}
                _ => pieces[at].text = old,
            }
        }
        false
    }
}
