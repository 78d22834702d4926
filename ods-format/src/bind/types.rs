//! Finds a source for the type of every operand and result.

use std::collections::BTreeMap;

use super::{Binder, Part};
use crate::checked::{Requirement, TypeSource};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Declaration, Fact, Language, Slot, TypeRule};

/// Where the types of an op's values come from.
pub(super) struct Sources {
    pub operands: Vec<TypeSource>,
    pub results: Vec<TypeSource>,
    pub subgroups: Vec<TypeSource>,
    pub chained: Vec<Slot>,
    pub typed_in_parts: Vec<Slot>,
}

type Implied = BTreeMap<Slot, TypeSource>;

impl Binder<'_> {
    pub(super) fn type_sources(&mut self, divided: &[Slot]) -> Sources {
        let (declaration, mut implied) = (self.declaration, self.implied_types());
        let mut chained = Vec::new();
        while declaration.language == Language::Rust
            && let Some((slot, source)) = self.next_in_chain(&implied, divided)
        {
            implied.insert(slot, source);
            chained.push(slot);
        }
        let lists = divided.iter().copied().filter(|whole| matches!(whole, Slot::Operand(_)));
        let (typed_as_wholes, typed_in_parts): (Vec<_>, _) =
            lists.partition(|&whole| self.needs_types(whole, &implied, divided));
        typed_as_wholes.into_iter().for_each(|whole| self.no_part_has_a_type(whole));
        let is_inferred = self.results_are_inferred();
        let mut sources = |count, slot: fn(usize) -> Slot| {
            let source = |slot| match slot {
                Slot::Result(_) if is_inferred => TypeSource::Inferred,
                _ if !self.needs_types(slot, &implied, divided) => TypeSource::Printed,
                _ => self.type_source(slot, &implied),
            };
            (0..count).map(slot).map(source).collect()
        };
        Sources {
            operands: sources(declaration.operands.len(), Slot::Operand),
            results: sources(declaration.results.len(), Slot::Result),
            subgroups: sources(declaration.subgroups.len(), Slot::Subgroup),
            chained,
            typed_in_parts,
        }
    }

    /// Whether the parser must find types for `slot` itself. A list of operands that is written in parts gets them
    /// as a whole or part by part, and a block's label gives those of arguments that the format does not name.
    fn needs_types(&self, slot: Slot, implied: &Implied, divided: &[Slot]) -> bool {
        let has_types = |slot| {
            self.is_in_flat_list(slot) || self.names_type_of(slot) || implied.contains_key(&slot)
        };
        match (slot, self.declaration.whole_of(slot)) {
            (Slot::Operand(_), _) => !divided.contains(&slot) || has_types(slot),
            (_, Some(whole @ Slot::Operand(_))) => divided.contains(&whole) && !has_types(whole),
            (_, Some(region)) => divided.contains(&region),
            _ => true,
        }
    }

    fn is_in_flat_list(&self, slot: Slot) -> bool {
        Part::Type(slot).whole().is_some_and(|whole| self.ledger.place(whole).is_some())
    }

    /// A slot without a type to which a trait passes on types that are themselves implied, or several at once.
    fn next_in_chain(&self, implied: &Implied, divided: &[Slot]) -> Option<(Slot, TypeSource)> {
        let declaration = self.declaration;
        let is_open = |slot: Slot| {
            declaration.value(slot).is_some()
                && !self.is_in_flat_list(slot)
                && !(matches!(slot, Slot::Result(_)) && self.results_are_inferred())
                && self.needs_types(slot, implied, divided)
        };
        let is_known =
            |slot: Slot| self.names_type_of(slot) || (implied.contains_key(&slot) && is_open(slot));
        let is_wanted = |slot: Slot| is_open(slot) && !is_known(slot);
        declaration.type_rules.iter().enumerate().find_map(|(rule, tie)| match tie {
            TypeRule::MatchWith { from, to, .. } => (is_wanted(*to)
                && from.iter().all(|&slot| is_known(slot)))
            .then_some((*to, TypeSource::Transformed { rule })),
            _ => {
                let members = members(declaration, tie);
                let find =
                    |test: &dyn Fn(Slot) -> bool| members.iter().copied().find(|&slot| test(slot));
                Some((find(&is_wanted)?, TypeSource::Same(find(&is_known)?)))
            }
        })
    }

    /// Inference is all or nothing: it gives no result its type once the format gives one.
    fn results_are_inferred(&self) -> bool {
        self.declaration.infers
            && self.ledger.place(Part::ResultTypes).is_none()
            && (0..self.declaration.results.len())
                .all(|index| !self.names_type_of(Slot::Result(index)))
    }

    /// Whether the format gives this slot's type under its own name, so that a trait can pass it on.
    fn names_type_of(&self, slot: Slot) -> bool {
        match slot {
            Slot::Attribute(index) => {
                !self.declaration.attributes[index].is_property()
                    && self.ledger.place(Part::Slot(slot)).is_some()
            }
            _ => self.ledger.place(Part::Type(slot)).is_some() || self.has_default_type(slot),
        }
    }

    fn has_default_type(&self, slot: Slot) -> bool {
        self.declaration.value(slot).is_some_and(|value| value.has_default_type)
            && !self.is_in_flat_list(slot)
    }

    /// The types that are one trait away from a printed one. The last trait that applies wins.
    fn implied_types(&self) -> Implied {
        let mut implied = BTreeMap::new();
        for (rule, tie) in self.declaration.type_rules.iter().enumerate() {
            let members = members(self.declaration, tie);
            let mut named = members.iter().copied().filter(|&slot| self.names_type_of(slot));
            let source = match tie {
                TypeRule::MatchWith { from, to, .. } => {
                    let is_known = from.iter().all(|&slot| self.names_type_of(slot));
                    implied.extend(is_known.then_some((*to, TypeSource::Transformed { rule })));
                    continue;
                }
                TypeRule::AllMatch(_) => named.next_back(),
                TypeRule::SameOperands | TypeRule::SameOperandsAndResult => named.next(),
            };
            if let Some(source) = source {
                implied.extend(members.iter().map(|&slot| (slot, TypeSource::Same(source))));
            }
        }
        implied
    }

    fn type_source(&mut self, slot: Slot, implied: &Implied) -> TypeSource {
        if self.has_default_type(slot) {
            return TypeSource::Default;
        } else if self.is_in_flat_list(slot) || self.names_type_of(slot) {
            return TypeSource::Printed;
        }
        let Some(&source) = implied.get(&slot) else {
            if !self.missing_type_is_explained(slot) {
                self.type_is_buildable(slot);
            }
            return TypeSource::Buildable;
        };
        for index in source.origins(self.declaration).into_iter().filter_map(Slot::attribute) {
            self.attribute_is_typed(index, slot);
        }
        source
    }

    /// Whether another error accounts for the missing type: one in an element that would have given it, or the same
    /// error on a value that it is tied to.
    fn missing_type_is_explained(&self, slot: Slot) -> bool {
        let excused = |slot| {
            let part = if matches!(slot, Slot::Attribute(_)) {
                Part::Slot(slot)
            } else {
                Part::Type(slot)
            };
            self.ledger.is_excused(part)
                || part.whole().is_some_and(|whole| self.ledger.is_excused(whole))
        };
        excused(slot)
            || self
                .declaration
                .type_rules
                .iter()
                .any(|rule| sources_for(self.declaration, rule, slot).into_iter().any(excused))
    }

    fn attribute_is_typed(&mut self, index: usize, value: Slot) {
        let (declaration, attribute) = (self.declaration, Slot::Attribute(index));
        let message = format!(
            "{} takes its type from {}, which need not have one",
            declaration.describe(value),
            declaration.describe(attribute)
        );
        let error = Diagnostic::new(Code::UntypedAttribute, message)
            .at(self.ledger.place(Part::Slot(attribute)).unwrap_or(self.end()))
            .help(format!(
                "use a typed constraint such as `TypedAttr`, or add `type(${})`",
                declaration.field(value).name
            ));
        self.require(declaration.attributes[index].facts.typed, Requirement::Typed(index), error);
    }

    fn type_is_buildable(&mut self, slot: Slot) {
        let Some(value) = self.declaration.value(slot) else { return };
        let is_result = matches!(slot, Slot::Result(_));
        // Beside a named operand, `operands` is an error already, and the repair may be to remove it.
        let is_named = |index| self.ledger.place(Part::Slot(Slot::Operand(index))).is_some();
        let is_flat =
            matches!(slot, Slot::Operand(_)) && !(0..self.declaration.operands.len()).any(is_named);
        let flat_operands = self.ledger.place(Part::Operands).filter(|_| is_flat);
        let place = self.ledger.place(Part::Slot(slot)).or(flat_operands).unwrap_or(self.end());
        let mut error = Diagnostic::new(
            Code::MissingType,
            format!("the type of {} is never given", self.declaration.describe(slot)),
        )
        .at(place);

        let uncounted = value.arity.is_variable() && (is_result || flat_operands.is_some());
        if uncounted && value.buildable != Fact::No {
            error = error.note(
                "even if its constraint fixes the type, only the types in the text tell \
                how many there are",
            );
        } else if value.buildable == Fact::Deferred {
            error = error.note("its constraint admits more than one type");
        }
        if is_result && self.declaration.infers {
            error = error.note("result types are inferred only if the format gives none of them");
        }
        let tied: Vec<_> = self
            .declaration
            .type_rules
            .iter()
            .flat_map(|rule| sources_for(self.declaration, rule, slot))
            .collect();
        let own = match value.field.name.as_str() {
            "" => Part::Type(slot).whole().unwrap_or(Part::Type(slot)).spelling(self.declaration),
            _ => Part::Type(slot).spelling(self.declaration),
        };
        let help = match tied.iter().rfind(|&&other| self.declaration.value(other).is_some()) {
            Some(&other) => {
                error =
                    error.note("a trait passes a type on only from a `type($name)` in the format");
                format!("add `{own}` or `{}`", Part::Type(other).spelling(self.declaration))
            }
            None if matches!(slot, Slot::Subgroup(_)) => {
                format!("add `{own}`, or a trait that implies it, such as `AllTypesMatch`")
            }
            None if is_result => format!(
                "add `{own}`, or a trait that implies it, such as `SameOperandsAndResultType`"
            ),
            None => format!("add `{own}`, or a trait that implies it, such as `SameTypeOperands`"),
        };
        let holds = if uncounted { Fact::No } else { value.buildable };
        // If a tied value has the same constraint, its obligation covers this one: one mistake gives one error.
        let spelling = |slot| self.declaration.value(slot).map(|value| &value.constraint);
        let is_asked = |&other: &Slot| {
            self.obligations.iter().any(|known| known.requirement == Requirement::Buildable(other))
        };
        if holds == Fact::Deferred
            && tied
                .iter()
                .filter(|other| is_asked(other))
                .any(|&other| spelling(other) == spelling(slot))
        {
            return;
        }
        if holds == Fact::No {
            self.ledger.excuse(Part::Type(slot));
        }
        self.require(holds, Requirement::Buildable(slot), error.help(help));
    }
}

/// The slots that a rule gives one and the same type.
fn members(declaration: &Declaration, rule: &TypeRule) -> Vec<Slot> {
    let operands = (0..declaration.operands.len()).map(Slot::Operand);
    match rule {
        TypeRule::SameOperands => operands.collect(),
        TypeRule::SameOperandsAndResult => {
            operands.chain((0..declaration.results.len()).map(Slot::Result)).collect()
        }
        TypeRule::AllMatch(slots) => slots.clone(),
        TypeRule::MatchWith { .. } => Vec::new(),
    }
}

/// The other slots from which a rule could give `slot` its type.
fn sources_for(declaration: &Declaration, rule: &TypeRule, slot: Slot) -> Vec<Slot> {
    let members = members(declaration, rule);
    match rule {
        TypeRule::MatchWith { from, to, .. } if *to == slot => from.clone(),
        _ if members.contains(&slot) => {
            members.into_iter().filter(|&other| other != slot).collect()
        }
        _ => Vec::new(),
    }
}
