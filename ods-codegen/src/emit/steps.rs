//! The steps of an op's parser or printer: a script as far as that goes, and Rust for the rest.

use std::cell::RefCell;

use ods_format::checked::TypeList;
use ods_format::model::Slot;
use ods_tokens::script::{part, step, token_mark, write_number};
use proc_macro2::TokenStream;
use quote::quote;

use super::{local, number};

/// Steps that are taken one after another.
#[derive(Clone, Default)]
pub(super) struct Steps {
    /// Statements on the parser or the printer `p`, each with the script before it.
    code: Vec<(String, TokenStream)>,
    /// What comes after those.
    script: String,
    /// How many steps that has.
    count: usize,
}

impl Steps {
    /// A step of a script. Its arguments are added with the methods below.
    pub fn of(step: u8) -> Self {
        Self { count: 1, ..Self::default() }.mark(step)
    }

    fn mark(mut self, mark: u8) -> Self {
        self.script.push(char::from(mark));
        self
    }

    pub fn number(mut self, number: usize) -> Self {
        write_number(&mut self.script, number);
        self
    }

    pub fn text(self, text: &str) -> Self {
        let mut step = self.number(text.len());
        step.script.push_str(text);
        step
    }

    pub fn token(self, token: &str) -> Self {
        self.mark(token_mark(token))
    }

    pub fn slots(self, slots: &[usize]) -> Self {
        slots.iter().copied().fold(self.number(slots.len()), Self::number)
    }

    pub fn part(self, slot: Slot) -> Self {
        let (kind, index) = match slot {
            Slot::Operand(index) => (part::OPERAND, index),
            Slot::Result(index) => (part::RESULT, index),
            Slot::Attribute(index) => (part::ATTR, index),
            Slot::Region(index) => (part::REGION, index),
            Slot::Successor(index) => (part::SUCCESSOR, index),
            Slot::Subgroup(index) => (part::SUBGROUP, index),
        };
        self.mark(kind).number(index)
    }

    pub fn list(self, list: TypeList) -> Self {
        match (list.slot(), list) {
            (Some(slot), _) => self.part(slot),
            (None, TypeList::Operands) => self.mark(part::OPERANDS).number(0),
            (None, _) => self.mark(part::RESULTS).number(0),
        }
    }

    /// Statements.
    pub fn code(code: TokenStream) -> Self {
        Self { code: vec![(String::new(), code)], ..Self::default() }
    }

    /// These steps, and then the `next`.
    pub fn then(mut self, next: Self) -> Self {
        for (script, code) in next.code {
            self.code.push((std::mem::take(&mut self.script) + &script, code));
            self.count = 0;
        }
        self.script.push_str(&next.script);
        Self { count: self.count + next.count, ..self }
    }

    fn is_empty(&self) -> bool {
        self.code.is_empty() && self.script.is_empty()
    }
}

impl FromIterator<Steps> for Steps {
    fn from_iter<I: IntoIterator<Item = Self>>(steps: I) -> Self {
        steps.into_iter().fold(Self::default(), Self::then)
    }
}

/// A condition.
#[derive(Clone)]
pub(super) enum Test {
    /// Steps of a script that are tests.
    Script(Steps),
    /// An expression.
    Code(TokenStream),
}

/// The scripts of one op.
pub(super) struct Scripts(RefCell<Vec<String>>);

impl Scripts {
    /// Has only those of the whole parser and the whole printer, which are still empty.
    pub fn new() -> Self {
        Self(RefCell::new(vec![String::new(); 2]))
    }

    /// Makes `steps` the script of this number. If they need Rust, it returns their statements instead.
    pub fn set(&self, number: usize, steps: Steps) -> Option<TokenStream> {
        if !steps.code.is_empty() {
            return Some(self.statements(steps));
        }
        self.0.borrow_mut()[number] = steps.script;
        None
    }

    /// The string that holds them all.
    pub fn joined(self) -> String {
        let mut joined = String::new();
        for script in self.0.into_inner() {
            joined.push_str(&script);
            joined.push(char::from(step::END));
        }
        joined
    }

    /// The call that follows `script`.
    fn follow(&self, script: String) -> TokenStream {
        let mut scripts = self.0.borrow_mut();
        let (p, script_number) = (local("p"), number(scripts.len()));
        scripts.push(script);
        quote!(#p.follow(#script_number))
    }

    pub fn statements(&self, steps: Steps) -> TokenStream {
        let mut statements = TokenStream::new();
        for (script, code) in steps.code.into_iter().chain([(steps.script, TokenStream::new())]) {
            let follow = (!script.is_empty()).then(|| self.follow(script)).into_iter();
            statements.extend(quote!(#(#follow;)* #code));
        }
        statements
    }

    pub fn condition(&self, test: Test) -> TokenStream {
        match test {
            Test::Script(test) => self.follow(test.script),
            Test::Code(code) => code,
        }
    }

    /// The steps that choose between two others.
    pub fn choice(&self, test: Test, then: Steps, otherwise: Steps) -> Steps {
        match test {
            Test::Script(test) if then.code.is_empty() && otherwise.code.is_empty() => {
                let then = match otherwise.count {
                    0 => then,
                    count => then.then(Steps::of(step::SKIP).number(count)),
                };
                test.then(Steps::of(step::SKIP_UNLESS).number(then.count))
                    .then(then)
                    .then(otherwise)
            }
            test => {
                let (test, then) = (self.condition(test), self.statements(then));
                let otherwise =
                    (!otherwise.is_empty()).then(|| self.statements(otherwise)).into_iter();
                Steps::code(quote!(if #test { #then } #(else { #otherwise })*))
            }
        }
    }
}
