//! The steps that the parser of a format is made of.

mod directive;
mod each;
mod finish;
mod implied;
mod lists;
mod properties;
mod subgroups;

use std::ops::Range;

pub use directive::only;
use lists::{nested, operand_list, type_list};
pub use properties::Member;

use super::{Argument, OpParser, Operand};
use crate::define::constraint::AttrConstraint;
use crate::define::op::Arity;
pub use crate::define::op::parts::Values;
use crate::support::wording;
use crate::text::LastComma;
use crate::{
    Attribute, Block, Error, Name, OpDef, OpKind, OpState, Parser, Region, Result, Token, Type,
};

/// Reads one op by its format. After an error every step does nothing, so neither a script nor a function checks for one.
pub struct FormatParser<'p, 'a, 'c> {
    parser: &'p mut OpParser<'a, 'c>,
    op: &'p mut OpState<'c>,
    definition: &'static OpDef,
    draft: &'p mut Parts,
    error: Option<Error>,
    pending: Pending,
    /// How the next list ends.
    last_comma: LastComma,
}

/// Boxed so that taking one for reuse moves one word.
pub(super) type Draft = Box<Parts>;

/// What has been read of an op, in the order of the text.
#[derive(Default)]
pub(super) struct Parts {
    pub(super) operands: Vec<Operand>,
    pub(super) types: Vec<Type>,
    pub(super) entries: Vec<(Name, Attribute)>,
    /// The operand groups, the result groups, the subgroups, and then the two flat lists.
    groups: Vec<Group>,
    /// The arguments of regions, each with its subgroup.
    arguments: Vec<(usize, Argument)>,
    regions: Vec<(usize, Region)>,
    successors: Vec<(usize, Block)>,
}

#[derive(Clone, Default)]
struct Group {
    operands: Range<usize>,
    types: Range<usize>,
    /// Whether the one type is that of every operand of the group.
    is_shared: bool,
}

impl OpParser<'_, '_> {
    #[inline]
    pub(super) fn take_draft(&mut self) -> Draft {
        let mut draft = self.spare_drafts.pop().unwrap_or_default();
        draft.operands.clear();
        draft.types.clear();
        draft
    }
}

/// What is left to do once an op has been made.
#[derive(Default)]
pub(super) struct Pending {
    /// Whether its result types are still to be inferred.
    pub(super) infers: bool,
    /// Whether a custom directive has had the parser.
    pub(super) has_directive: bool,
    /// For each subgroup, how many values the text has, if the op could divide them otherwise. Mostly empty.
    pub(super) lengths: Vec<Option<usize>>,
}

/// Reads an op with the parser that its format has come to.
#[inline]
pub(super) fn run<'c>(
    parser: &mut OpParser<'_, 'c>,
    op: &mut OpState<'c>,
    definition: &'static OpDef,
    parse: fn(&mut FormatParser),
) -> Result<Pending> {
    let mut draft = parser.take_draft();
    draft.groups.clear();
    draft.arguments.clear();
    let groups = definition.operands.len() + definition.results.len() + definition.subgroups.len();
    draft.groups.resize(groups + 2, Group::default());
    let mut format = FormatParser {
        parser,
        op,
        definition,
        draft: &mut draft,
        error: None,
        pending: Pending::default(),
        last_comma: LastComma::Read,
    };
    parse(&mut format);
    format.error.take().map_or_else(|| format.finish(), Err)?;
    let pending = format.pending;
    parser.spare_drafts.push(draft);
    Ok(pending)
}

impl<'a, 'c> FormatParser<'_, 'a, 'c> {
    #[inline]
    fn step(&mut self, step: impl FnOnce(&mut Self) -> Result) {
        if self.error.is_none()
            && let Err(error) = step(self)
        {
            self.error = Some(error);
        }
    }

    #[inline]
    fn position(&self, values: Values) -> usize {
        match values {
            Values::Operand(group) => group,
            Values::Result(group) => self.definition.operands.len() + group,
            Values::Subgroup(index) => {
                self.definition.operands.len() + self.definition.results.len() + index
            }
            Values::Operands => self.draft.groups.len() - 2,
            Values::Results => self.draft.groups.len() - 1,
        }
    }

    #[inline]
    pub(crate) fn kind(&self) -> &'c OpKind {
        self.op.kind()
    }

    /// Reads punctuation.
    #[inline]
    pub(crate) fn token(&mut self, token: Token) {
        self.step(|this| this.parser.expect(token));
    }

    /// Reads a keyword.
    #[inline]
    pub(crate) fn keyword(&mut self, keyword: &str) {
        self.step(|this| this.parser.expect_keyword(keyword));
    }

    /// Reads punctuation if it comes next.
    #[inline]
    pub(crate) fn eat(&mut self, token: Token) -> bool {
        self.error.is_none() && self.parser.eat(token)
    }

    /// Reads a keyword if it comes next.
    #[inline]
    pub(crate) fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.error.is_none() && self.parser.eat_keyword(keyword)
    }

    /// Reads `literal` if it comes next, and `is_second` holds after it.
    pub fn eat_before(&mut self, literal: &str, is_second: fn(&Parser) -> bool) -> bool {
        let is_next = self.error.is_none() && self.parser.token_text() == literal.as_bytes();
        let found = is_next && self.parser.after_next(is_second);
        if found {
            self.parser.advance();
        }
        found
    }

    /// Has the next list leave a comma that none of its items follows.
    pub fn leave_last_comma(&mut self) {
        self.last_comma = LastComma::Left;
    }

    /// Whether a token of this kind comes next.
    #[inline]
    pub(crate) fn at(&self, token: Token) -> bool {
        self.error.is_none() && self.parser.token() == token
    }

    /// Whether the attribute of this slot comes next.
    pub fn at_attr(&self, slot: usize) -> bool {
        self.error.is_none() && (self.definition.attrs[slot].rule.is_next)(self.parser)
    }

    /// Whether a custom directive says that it comes next.
    pub fn at_custom(&self, is_next: fn(&OpParser) -> bool) -> bool {
        self.error.is_none() && is_next(self.parser)
    }

    /// Notes that the clause of an `oilist` that starts with `keyword` is here.
    pub fn clause(&mut self, seen: &mut bool, keyword: &str) {
        if std::mem::replace(seen, true) {
            self.step(|this| {
                Err(this.parser.error(format!("the clause `{keyword}` is given twice")))
            });
        }
    }

    /// Reads the `separator` after a clause, and returns whether another follows. Each starts with one of `keywords`.
    /// A separator that none follows is an error, unless it `may_be_left` to the rest of the format.
    pub fn next_clause(&mut self, separator: &str, keywords: &[&str], may_be_left: bool) -> bool {
        let at_clause = |parser: &Parser| {
            keywords.iter().any(|keyword| parser.token_text() == keyword.as_bytes())
        };
        let mut follows = false;
        self.step(|Self { parser, .. }| {
            if at_clause(parser) {
                return Err(parser.expected(&format!("`{separator}` between two clauses")));
            }
            if parser.token_text() != separator.as_bytes()
                || (may_be_left && !parser.after_next(at_clause))
            {
                return Ok(());
            }
            parser.advance();
            follows = at_clause(parser);
            let choices =
                || wording::list(keywords.iter().map(|keyword| format!("`{keyword}`")), "or");
            if follows { Ok(()) } else { Err(parser.expected(&choices())) }
        });
        follows
    }

    /// Reads a group of operands.
    #[inline]
    pub(crate) fn operand(&mut self, group: usize) {
        if self.definition.operands[group].arity != Arity::One {
            return self.operand_list(group);
        }
        self.step(|this| {
            let (start, operand) = (this.draft.operands.len(), this.parser.operand()?);
            this.draft.operands.push(operand);
            this.draft.groups[group].operands = start..start + 1;
            Ok(())
        });
    }

    #[inline(never)]
    fn operand_list(&mut self, group: usize) {
        self.step(|this| {
            let (operands, start) =
                (this.draft.operands.len(), this.parser.token() == Token::Percent);
            let comma = std::mem::take(&mut this.last_comma);
            match this.definition.operands[group].arity {
                Arity::Optional if !start => {}
                Arity::One | Arity::Optional => this.draft.operands.push(this.parser.operand()?),
                Arity::Variadic | Arity::NonEmpty => {
                    operand_list(this.parser, &mut this.draft.operands, comma)?
                }
                Arity::Nested(slot) => {
                    let sizes = nested(this.parser, &mut this.draft.operands, comma, operand_list)?;
                    this.op.slots[slot] = Some(Attribute::i32_array(this.parser.ctx(), &sizes));
                }
            }
            this.draft.groups[group].operands = operands..this.draft.operands.len();
            Ok(())
        });
    }

    /// Reads all operands as one list.
    pub fn operands(&mut self) {
        self.step(|this| {
            let (start, all) = (this.draft.operands.len(), this.position(Values::Operands));
            operand_list(
                this.parser,
                &mut this.draft.operands,
                std::mem::take(&mut this.last_comma),
            )?;
            this.draft.groups[all].operands = start..this.draft.operands.len();
            Ok(())
        });
    }

    /// Reads the types of `values`. A single one of a known kind may lack its prefix.
    #[inline]
    pub(crate) fn types(&mut self, values: Values) {
        self.read_types(values, false);
    }

    /// Reads the types of `values`, with their prefixes.
    pub fn qualified_types(&mut self, values: Values) {
        self.read_types(values, true);
    }

    #[inline]
    fn read_types(&mut self, values: Values, qualified: bool) {
        self.step(|this| {
            let (start, position) = (this.draft.types.len(), this.position(values));
            let (parser, types) = (&mut *this.parser, &mut this.draft.types);
            let declared = values.slot().and_then(|slot| this.definition.group(slot));
            match declared.map(|group| (group.arity, group.rule.definition)) {
                Some((Arity::One, Some(kind))) if !qualified => {
                    types.push(parser.stripped_type_of(kind)?)
                }
                Some((Arity::One, _)) => types.push(parser.ty()?),
                Some((Arity::Optional, _)) => {
                    types.extend(parser.at_type().then(|| parser.ty()).transpose()?)
                }
                Some((Arity::Nested(_), _)) => {
                    _ = nested(parser, types, std::mem::take(&mut this.last_comma), type_list)?
                }
                _ => type_list(parser, types, std::mem::take(&mut this.last_comma))?,
            }
            this.draft.groups[position].types = start..this.draft.types.len();
            Ok(())
        });
    }

    /// Reads `(inputs) -> results`.
    pub fn functional_type(&mut self, inputs: Values, results: Values) {
        self.step(|this| {
            let start = this.draft.types.len();
            // The op has no result types yet, so their list serves as scratch space.
            this.parser.signature_into(&mut this.draft.types, &mut this.op.result_types)?;
            let middle = this.draft.types.len();
            this.draft.types.append(&mut this.op.result_types);
            let (inputs, results) = (this.position(inputs), this.position(results));
            this.draft.groups[inputs].types = start..middle;
            this.draft.groups[results].types = middle..this.draft.types.len();
            Ok(())
        });
    }

    /// Reads `-> type` or `-> (types)`, if an arrow comes next.
    pub fn arrow_type(&mut self, values: Values) {
        self.step(|this| {
            let (offset, types) = (this.parser.offset(), this.parser.optional_arrow_types()?);
            // A type too many or too few would pass to the next group of results.
            if let Some(group) = values.slot().and_then(|slot| this.definition.group(slot)) {
                let wanted = match (group.arity, types.len()) {
                    (Arity::One, 0) if group.default_type.is_none() => Some("`->` and one type"),
                    (Arity::One | Arity::Optional, 2..) => Some("one type"),
                    _ => None,
                };
                if let Some(wanted) = wanted {
                    let found = wording::count(types.len(), "type");
                    let message = format!("expected {wanted} for '{}', found {found}", group.name);
                    return Err(this.parser.error_at(offset, message));
                }
            }
            this.set_types(values, &types);
            Ok(())
        });
    }

    /// Reads an attribute or a property.
    #[inline]
    pub(crate) fn attr(&mut self, slot: usize) {
        self.step(|this| {
            let (offset, declared) = (this.parser.offset(), &this.definition.attrs[slot]);
            let value = (declared.rule.parse)(this.parser)?;
            this.accept_attr(slot, value, offset)
        });
    }

    /// Reads an attribute with its prefix.
    pub fn qualified_attr(&mut self, slot: usize) {
        self.step(|this| {
            let (offset, declared) = (this.parser.offset(), &this.definition.attrs[slot]);
            let value = (declared.rule.parse_qualified)(this.parser)?;
            this.accept_attr(slot, value, offset)
        });
    }

    #[inline]
    fn accept_attr(&mut self, slot: usize, value: Attribute, offset: usize) -> Result {
        match self.op.slots[slot].replace(value) {
            Some(earlier) if earlier != value => {
                let name = self.definition.attrs[slot].name;
                Err(self.parser.error_at(offset, format!("the attribute '{name}' is given twice")))
            }
            _ => Ok(()),
        }
    }

    /// Sets a unit attribute.
    pub fn flag(&mut self, slot: usize) {
        self.op.slots[slot] = Some(Attribute::UNIT);
    }

    /// Reads `attr-dict`.
    #[inline]
    pub(crate) fn attr_dict(&mut self) {
        self.step(|this| this.parser.attr_dict(this.op));
    }

    /// Reads `attr-dict-with-keyword`.
    pub fn attr_dict_with_keyword(&mut self) {
        self.step(|this| this.parser.attr_dict_with_keyword(this.op));
    }

    /// Reads `prop-dict`, which cannot hold the slots that are `shown` elsewhere.
    pub fn prop_dict(&mut self, shown: &[usize]) {
        self.step(|this| {
            if !this.parser.eat(Token::Less) {
                return Ok(());
            }
            let (offset, mut entries) = (this.parser.offset(), Vec::new());
            this.parser.property_entries(&mut entries)?;
            this.set_properties(shown, &entries)
                .map_err(|error| error.or_at(this.parser.location_at(offset)))?;
            this.parser.expect(Token::Greater)
        });
    }

    /// Reads a region or a list of them.
    pub fn region(&mut self, group: usize) {
        self.read_regions(group, self.definition.regions[group].arity);
    }

    /// Reads all regions as one list.
    pub fn regions(&mut self) {
        self.read_regions(usize::MAX, Arity::Variadic);
    }

    fn read_regions(&mut self, group: usize, arity: Arity) {
        self.step(|this| {
            let is_item = |parser: &Parser| parser.token() == Token::LBrace;
            let comma = std::mem::take(&mut this.last_comma);
            let mut more = arity == Arity::One || is_item(this.parser);
            while more {
                let region = this.parser.region(&[])?;
                this.parser.complete_region(this.op, region);
                this.draft.regions.push((group, region));
                more = arity != Arity::One && comma.continues(this.parser, is_item);
            }
            Ok(())
        });
    }

    /// Reads a successor or a list of them.
    pub fn successor(&mut self, group: usize) {
        self.read_successors(group, self.definition.successors[group].1);
    }

    /// Reads all successors as one list.
    pub fn successors(&mut self) {
        self.read_successors(usize::MAX, Arity::Variadic);
    }

    fn read_successors(&mut self, group: usize, arity: Arity) {
        self.step(|this| {
            let is_item = |parser: &Parser| parser.token() == Token::Caret;
            let comma = std::mem::take(&mut this.last_comma);
            let mut more = arity == Arity::One || is_item(this.parser);
            while more {
                this.draft.successors.push((group, this.parser.successor()?));
                more = arity != Arity::One && comma.continues(this.parser, is_item);
            }
            Ok(())
        });
    }

    /// Calls a custom directive.
    pub fn custom(&mut self, call: fn(&mut FormatParser) -> Result) {
        self.step(|this| {
            let offset = this.parser.offset();
            call(this).map_err(|error| error.or_at(this.parser.location_at(offset)))
        });
    }

    /// Calls the `parse` of a directive that waits for the end of the op, and returns its place and what it has read.
    pub fn start_custom<T>(
        &mut self,
        call: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Option<(usize, T)> {
        let (offset, mut read) = (self.parser.offset(), None);
        self.step(|this| {
            read = Some(call(this).map_err(|error| error.or_at(this.parser.location_at(offset)))?);
            Ok(())
        });
        read.map(|read| (offset, read))
    }

    /// Calls the `resolve` of such a directive.
    pub fn finish_custom<T>(
        &mut self,
        started: Option<(usize, T)>,
        call: impl FnOnce(&mut Self, T) -> Result,
    ) {
        if let Some((offset, read)) = started {
            self.step(|this| {
                call(this, read).map_err(|error| error.or_at(this.parser.location_at(offset)))
            });
        }
    }

    /// The parser to hand to a custom directive.
    pub fn parser(&mut self) -> &mut OpParser<'a, 'c> {
        self.pending.has_directive = true;
        self.parser
    }
}
