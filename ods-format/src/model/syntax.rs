//! How the members of a constraint are written, where that is known without rustc.

use ods_tokens::{Set, class, is_keyword, same_token};

/// The lists of an [`ods_tokens::Syntax`], made at run time.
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
    /// What is read as more of the value after a comma.
    pub after_comma: Vec<String>,
    /// What becomes part of its last token.
    pub sticks: Vec<String>,
}

impl From<ods_tokens::Syntax> for Syntax {
    fn from(stock: ods_tokens::Syntax) -> Self {
        let owned = |tokens: Set| tokens.to_vec().into_iter().map(str::to_owned).collect();
        Syntax {
            starts: owned(stock.starts),
            qualified: owned(stock.qualified),
            takes: owned(stock.takes),
            mlir_takes: Vec::new(),
            goes_on: owned(stock.goes_on),
            after_comma: owned(stock.after_comma),
            sticks: owned(stock.sticks),
        }
    }
}

impl Syntax {
    /// An enum whose cases have these `spellings`. One that is no keyword is quoted, and so may a set of flags be.
    pub fn of_enum(spellings: &[&str], has_flags: bool) -> Self {
        // The empty case is by custom the default, and so never written.
        let written = spellings.iter().filter(|spelling| !spelling.is_empty());
        let token =
            |&text: &&str| if is_keyword(text) { text.to_owned() } else { format!("{text:?}") };
        let mut starts: Vec<_> = written.map(token).collect();
        let takes = [&starts[..], &[class::QUOTED_KEYWORD.to_owned()]].concat();
        if has_flags || !spellings.iter().all(|spelling| is_keyword(spelling)) {
            starts.clone_from(&takes);
        }
        let sticks = vec![class::WORD.to_owned()];
        Syntax { qualified: starts.clone(), starts, takes, sticks, ..Syntax::default() }
    }

    /// The same enum where its flags print bare, with `separator` between them.
    pub fn with_separator(self, separator: &str) -> Self {
        if separator.trim() == "," { self.listed() } else { self }
    }

    /// The same enum as a property, whose flags are all bare or all in one string.
    pub fn as_property(mut self) -> Self {
        self.after_comma.retain(|token| is_keyword(token));
        self
    }

    /// Such a property, or the word `none`.
    pub fn or_none(mut self) -> Self {
        for tokens in [&mut self.starts, &mut self.qualified, &mut self.takes] {
            tokens.push("none".to_owned());
        }
        self.sticks.push(class::WORD.to_owned());
        self
    }

    /// A list of such values, which reads a comma only if another follows.
    pub fn listed(self) -> Self {
        Syntax { after_comma: self.takes.clone(), ..self }
    }

    /// Whether its full form can start with `token`.
    pub fn is_qualified_by(&self, token: &str) -> bool {
        self.qualified.iter().any(|start| same_token(start, token))
    }
}
