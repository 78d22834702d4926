//! Every name in a text, and what it refers to.
//!
//! The parser records definitions and scopes. Uses are found by their tokens, so they are known in broken ops too.

use std::ops::Range;

use foldhash::HashMap;

use super::MOST_FAILURES;
use super::document::Part;
use super::scan::{each_token, opens_body};
use crate::text::ops::parse::record::Record;
use crate::traits::SymbolTable;
use crate::{Context, Ir, Name, Parser, Token};

/// A name of values, a block, a symbol or an alias, where it is defined or used.
pub(super) struct Mention {
    /// With its sigil. A symbol may also be defined by the string after `sym_name =`.
    pub(super) range: Range<usize>,
    pub(super) token: Token,
    /// For a definition, where it holds: that of a function's argument is the body.
    pub(super) scope: usize,
    /// Whether it follows a symbol and `::`.
    is_nested: bool,
    /// Whether it follows `=`, as the value of an attribute does.
    is_assigned: bool,
    /// The mention that defines it.
    target: Option<usize>,
    pub(super) defines: Option<Defined>,
}

#[derive(Clone, Copy)]
pub(super) enum Defined {
    /// By its position in [`Record::definitions`].
    Name(usize),
    /// By the position of its op in [`Record::ops`].
    Symbol(usize),
}

/// A part of a document that has been read.
pub(super) struct Names<'a, 'c> {
    pub(super) part: Part<'a>,
    pub(super) ir: &'a Ir<'c>,
    pub(super) record: Record,
    /// In the order of the text.
    pub(super) mentions: Vec<Mention>,
}

impl<'a> Names<'a, '_> {
    /// Reads `part`, and lets `look` see it.
    pub(super) fn with<T>(ctx: &Context, part: Part<'_>, look: impl FnOnce(&Names) -> T) -> T {
        let mut ir = Ir::new(ctx);
        let (record, _) =
            ctx.capture_diagnostics(|| ir.parse_with_recovery(part.source(), MOST_FAILURES));
        let mentions = mentions(part.text, &record);
        let mut names = Names { part, ir: &ir, record, mentions };
        names.mark_definitions();
        names.resolve();
        look(&names)
    }

    pub(super) fn text(&self, mention: &Mention) -> &'a str {
        &self.part.text[mention.range.clone()]
    }

    /// What all spellings of a name have in common: `@f`, `@"f"` and `"f"` are one symbol.
    pub(super) fn identity(&self, token: Token, text: &str) -> (Token, Name) {
        let ctx = self.ir.ctx();
        if !matches!(token, Token::At | Token::String) {
            return (token, Name::new(ctx, text));
        }
        let bare = text.strip_prefix('@').unwrap_or(text);
        let unquoted =
            bare.starts_with('"').then(|| Parser::new(ctx, bare).string().ok()).flatten();
        (Token::At, Name::from_bytes(ctx, unquoted.as_deref().unwrap_or(bare.as_bytes())))
    }

    pub(super) fn identity_of(&self, mention: &Mention) -> (Token, Name) {
        self.identity(mention.token, self.text(mention))
    }

    fn first_from(&self, offset: usize) -> usize {
        self.mentions.partition_point(|mention| mention.range.start < offset)
    }

    fn mark_definitions(&mut self) {
        for (index, definition) in self.record.definitions.iter().enumerate() {
            let at = self.first_from(definition.name.start);
            if let Some(mention) =
                self.mentions.get_mut(at).filter(|at| at.range == definition.name)
            {
                (mention.scope, mention.defines) = (definition.scope, Some(Defined::Name(index)));
            }
        }
        for (index, text) in self.record.ops.iter().enumerate() {
            let name = text.op.and_then(|op| op.symbol_name(self.ir));
            let may_be_symbol = text.op.is_none()
                && text.definition.is_some_and(|op| op.attrs.iter().any(|a| a.name == "sym_name"));
            if name.is_none() && !may_be_symbol {
                continue;
            }
            let is_generic = self.part.text[text.name.clone()].starts_with('"');
            let is_its_name = |&at: &usize| {
                let mention = &self.mentions[at];
                let may_be_custom =
                    mention.token == Token::At && !is_generic && !mention.is_assigned;
                (mention.token == Token::String || may_be_custom)
                    && mention.scope == text.scope
                    && name.is_none_or(|name| self.identity_of(mention).1 == name)
            };
            let mut own = self.first_from(text.span.start)..self.first_from(text.span.end);
            if let Some(at) = own.find(is_its_name) {
                self.mentions[at].defines = Some(Defined::Symbol(index));
            }
        }
    }

    fn resolve(&mut self) {
        let (mut visible, mut members) = (HashMap::default(), HashMap::default());
        for (index, mention) in self.definitions() {
            let name = self.identity_of(mention);
            visible.entry((mention.scope, name)).or_insert(index);
            if let (Token::At, Some(owner)) = (name.0, self.record.scopes[mention.scope].owner) {
                members.entry((owner, name)).or_insert(index);
            }
        }
        for index in 0..self.mentions.len() {
            let mention = &self.mentions[index];
            let name = self.identity_of(mention);
            let target = if mention.defines.is_some() {
                Some(index)
            } else if mention.is_nested {
                match self.definition_of(&self.mentions[index - 1]).and_then(|outer| outer.defines)
                {
                    Some(Defined::Symbol(table)) => members.get(&(table, name)).copied(),
                    _ => None,
                }
            } else if mention.token == Token::At {
                // The attributes of a symbol table may name its members.
                let own = self.op_around(mention).filter(|&op| self.is_symbol_table(op));
                own.and_then(|table| members.get(&(table, name)).copied()).or_else(|| {
                    let mut is_past_table = false;
                    let mut scopes = self.record.outwards(mention.scope).take_while(|&scope| {
                        let owner = self.record.scopes[scope].owner;
                        let is_table = owner.is_some_and(|op| self.is_symbol_table(op));
                        !std::mem::replace(&mut is_past_table, is_table)
                    });
                    scopes.find_map(|scope| visible.get(&(scope, name)).copied())
                })
            } else {
                let reach = match mention.token {
                    Token::String => 0,
                    Token::Caret => 1,
                    _ => usize::MAX,
                };
                let mut scopes = self.record.outwards(mention.scope).take(reach);
                scopes.find_map(|scope| visible.get(&(scope, name)).copied())
            };
            self.mentions[index].target = target;
        }
    }

    fn is_symbol_table(&self, op: usize) -> bool {
        self.record.ops[op].op.is_some_and(|op| op.has_trait::<SymbolTable>(self.ir))
    }

    /// The op in whose own text a use stands.
    fn op_around(&self, mention: &Mention) -> Option<usize> {
        let Record { ops, scopes, .. } = &self.record;
        let last = ops.partition_point(|op| op.span.start <= mention.range.start).checked_sub(1);
        std::iter::successors(last, |&op| scopes[ops[op].scope].owner)
            .find(|&op| ops[op].span.contains(&mention.range.start))
    }

    /// The mentions that define something, each with its position among all.
    pub(super) fn definitions(&self) -> impl Iterator<Item = (usize, &Mention)> {
        self.mentions.iter().enumerate().filter(|(_, mention)| mention.defines.is_some())
    }

    /// The name that a cursor at `offset` is in, or just after.
    pub(super) fn at(&self, offset: usize) -> Option<&Mention> {
        let started = &self.mentions[..self.first_from(offset + 1)];
        started.last().filter(|mention| offset <= mention.range.end)
    }

    pub(super) fn definition_of(&self, mention: &Mention) -> Option<&Mention> {
        Some(&self.mentions[mention.target?])
    }

    pub(super) fn definition_at(&self, offset: usize) -> Option<&Mention> {
        self.definition_of(self.at(offset)?)
    }

    /// `definition` and its uses.
    pub(super) fn mentions_of(&self, definition: &Mention) -> impl Iterator<Item = &Mention> {
        let target = definition.target;
        self.mentions.iter().filter(move |mention| mention.target == target)
    }
}

fn mentions(text: &str, record: &Record) -> Vec<Mention> {
    let mut found = Vec::new();
    // The tokens before, the latest last.
    let mut before = [(Token::Eof, &[][..]); 3];
    each_token(text.as_bytes(), |token, range, is_in_body| {
        let spelling = &text.as_bytes()[range.clone()];
        let is_name = match (token, before) {
            _ if opens_body(token, text.as_bytes(), range.end) => false,
            (Token::Percent | Token::Caret | Token::String, _) if is_in_body => false,
            // The number of a result.
            (Token::Hash, [.., (Token::Percent, _)]) => !spelling[1].is_ascii_digit(),
            (Token::Percent | Token::Caret | Token::At | Token::Hash | Token::Bang, _) => true,
            (Token::String, [_, (_, b"sym_name" | b"\"sym_name\""), (Token::Equal, _)]) => true,
            _ => false,
        };
        if is_name {
            let is_nested =
                before.map(|(token, _)| token) == [Token::At, Token::Colon, Token::Colon];
            let scope = record.scope_at(range.start);
            let is_assigned = before[2].0 == Token::Equal;
            found.push(Mention {
                range,
                token,
                scope,
                is_nested,
                is_assigned,
                target: None,
                defines: None,
            });
        }
        before = [before[1], before[2], (token, spelling)];
    });
    found
}
