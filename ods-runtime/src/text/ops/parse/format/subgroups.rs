//! Reads the parts of a list of operands, and the arguments that a format names before their region.

use super::directive::of_group;
use super::{Argument, Arity, FormatParser, Values};
use crate::define::op::subgroups::Whole;
use crate::support::wording;
use crate::{Error, Parser, Result, Token, Type};

impl FormatParser<'_, '_, '_> {
    pub(super) fn is_argument(&self, values: Values) -> Option<usize> {
        let Values::Subgroup(index) = values else { return None };
        matches!(self.definition.subgroups[index].whole, Whole::Region(_)).then_some(index)
    }

    /// How many operands or arguments have been read for `values`.
    pub fn count(&self, values: Values) -> usize {
        match self.is_argument(values) {
            Some(index) => self.draft.arguments.iter().filter(|(of, _)| *of == index).count(),
            None => self.draft.groups[self.position(values)].operands.len(),
        }
    }

    /// Reads one more of `values`, straight after any others.
    pub(super) fn one_more(&mut self, values: Values) -> Result {
        if let Some(index) = self.is_argument(values) {
            self.draft.arguments.push((index, self.parser.argument(Type::NONE)?));
            return Ok(());
        }
        let (position, end) = (self.position(values), self.draft.operands.len());
        self.draft.operands.push(self.parser.operand()?);
        let read = &mut self.draft.groups[position].operands;
        *read = end - read.len()..end + 1;
        Ok(())
    }

    /// Reads a subgroup.
    pub fn subgroup(&mut self, index: usize) {
        self.step(|this| {
            let is_item = |parser: &Parser| parser.token() == Token::Percent;
            let (arity, comma) = (
                this.definition.subgroups[index].values.arity,
                std::mem::take(&mut this.last_comma),
            );
            let mut more = arity == Arity::One || is_item(this.parser);
            while more {
                this.one_more(Values::Subgroup(index))?;
                more = !matches!(arity, Arity::One | Arity::Optional)
                    && comma.continues(this.parser, is_item);
            }
            Ok(())
        });
    }

    /// Reads the location of the last argument, which may follow its type.
    pub fn argument_location(&mut self, index: usize) {
        self.step(|this| match this.draft.arguments.last_mut() {
            Some((of, argument)) if *of == index => this.parser.read_location_of(argument),
            _ => Ok(()),
        });
    }

    /// Stores the arguments of a subgroup.
    pub fn set_arguments(&mut self, index: usize, arguments: &[Argument]) {
        self.draft.arguments.extend(arguments.iter().map(|argument| (index, *argument)));
    }

    /// The arguments that were read for a subgroup.
    pub fn read_arguments(&self, index: usize) -> Vec<Argument> {
        of_group(&self.draft.arguments, Some(index))
    }

    /// Notes how the text divides `whole`. Where only one subgroup varies in length, there is no other way.
    fn note_lengths(&mut self, whole: Whole) {
        let subgroups = self.definition.subgroups_of(whole);
        if subgroups.clone().filter(|(_, subgroup)| subgroup.values.is_variable()).count() > 1 {
            self.pending.lengths.resize(self.definition.subgroups.len(), None);
            for (index, _) in subgroups {
                self.pending.lengths[index] = Some(self.count(Values::Subgroup(index)));
            }
        }
    }

    /// Gives the arguments of a region their types, which are known by now.
    pub fn type_arguments(&mut self, region: usize) {
        self.note_lengths(Whole::Region(region));
        self.step(|this| {
            for (index, subgroup) in this.definition.subgroups_of(Whole::Region(region)) {
                let values = Values::Subgroup(index);
                this.spread_type(values);
                let (count, position) = (this.count(values), this.position(values));
                let types = &this.draft.types[this.draft.groups[position].types.clone()];
                if types.len() != count {
                    let (names, types) =
                        (wording::count(count, "name"), wording::count(types.len(), "type"));
                    return Err(Error::message(format!(
                        "expected one type for each argument in '{}', found {names} and {types}",
                        subgroup.values.name
                    )));
                }
                let arguments = this.draft.arguments.iter_mut().filter(|(of, _)| *of == index);
                arguments.zip(types).for_each(|((_, argument), ty)| argument.ty = *ty);
            }
            Ok(())
        });
    }

    /// Reads a region whose arguments have been read. If it `is_optional`, its braces cannot be empty.
    pub fn region_with_arguments(&mut self, group: usize, is_optional: bool) {
        self.step(|this| {
            let subgroups = this.definition.subgroups_of(Whole::Region(group));
            let named = subgroups.flat_map(|(index, _)| {
                this.draft.arguments.iter().filter(move |(of, _)| *of == index)
            });
            let arguments: smallvec::SmallVec<[Argument; 4]> =
                named.map(|(_, argument)| *argument).collect();
            let (offset, region) = (this.parser.offset(), this.parser.region(&arguments)?);
            this.parser.complete_region(this.op, region);
            if is_optional && region.is_empty(this.parser.ir) {
                let name = this.definition.regions[group].name;
                return Err(this.parser.error_at(
                    offset,
                    format!(
                        "the region '{name}' cannot be empty; to have none, leave out its braces"
                    ),
                ));
            }
            this.draft.regions.push((group, region));
            Ok(())
        });
    }

    /// Puts the subgroups of a list of operands together, and their types unless it `has_own_types`.
    pub fn join_subgroups(&mut self, group: usize, has_own_types: bool) {
        self.note_lengths(Whole::Operand(group));
        self.step(|this| {
            let subgroups = this
                .definition
                .subgroups_of(Whole::Operand(group))
                .map(|(index, _)| Values::Subgroup(index));
            subgroups.clone().for_each(|values| this.spread_type(values));
            let (operands, types) = (this.draft.operands.len(), this.draft.types.len());
            for values in subgroups {
                let part = this.draft.groups[this.position(values)].clone();
                if !has_own_types && part.operands.len() != part.types.len() {
                    return Err(this.parser.wrong_count(
                        &this.draft.operands[part.operands],
                        &this.draft.types[part.types],
                    ));
                }
                this.draft.operands.extend_from_within(part.operands);
                this.draft.types.extend_from_within(part.types);
            }
            this.draft.groups[group].operands = operands..this.draft.operands.len();
            if !has_own_types {
                this.draft.groups[group].types = types..this.draft.types.len();
            }
            Ok(())
        });
    }
}
