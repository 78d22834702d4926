//! The rules for the named arguments of regions, and for the named parts of a list of operands.

use super::{Binder, Part};
use crate::checked::{ElementKind, Format, TypeSource};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::Slot;

impl Binder<'_> {
    /// The lists and regions whose subgroups the format names. It must name all of them, or none.
    pub(super) fn divided_wholes(&mut self) -> Vec<Slot> {
        let (declaration, mut divided) = (self.declaration, Vec::new());
        for whole in declaration.slots() {
            let subgroups = || declaration.subgroups_of(whole);
            let named =
                |slot| self.ledger.place(Part::Slot(slot)).or(self.ledger.place(Part::Type(slot)));
            let Some(first) = subgroups().find_map(named) else {
                divided.extend(
                    subgroups()
                        .any(|slot| self.ledger.is_excused(Part::Slot(slot)))
                        .then_some(whole),
                );
                continue;
            };
            divided.push(whole);
            let rival = match whole {
                Slot::Region(_) => self.ledger.place(Part::Regions),
                _ => self.ledger.place(Part::Slot(whole)).or(self.ledger.place(Part::Operands)),
            };
            if let Some(rival) = rival {
                let (text, what) = (self.text(rival), declaration.describe(whole));
                let error = Diagnostic::new(
                    Code::Overlap,
                    format!("`{text}` already includes all of {what}"),
                );
                let help = format!("either keep `{text}` alone, or replace it by naming each one");
                self.error(error.at(first).label(rival, "overlaps with this").help(help));
                subgroups().for_each(|slot| self.ledger.excuse(Part::Type(slot)));
                continue;
            }
            let missing: Vec<_> =
                subgroups().filter(|&slot| self.ledger.is_missing(Part::Slot(slot))).collect();
            for slot in missing {
                let message = format!("{} is not in the format", declaration.describe(slot));
                let note = format!(
                    "a format names all the parts of {}, or none",
                    declaration.describe(whole)
                );
                let help =
                    format!("add `${}` where it should be printed", declaration.field(slot).name);
                self.error(
                    Diagnostic::new(Code::NeverBound, message).at(self.end()).note(note).help(help),
                );
                self.ledger.excuse(Part::Type(slot));
            }
        }
        divided
    }

    /// The types of the list `whole` are known, which leaves none for its subgroups to give.
    pub(super) fn no_part_has_a_type(&mut self, whole: Slot) {
        let mut types = self
            .declaration
            .subgroups_of(whole)
            .filter_map(|slot| self.ledger.place(Part::Type(slot)));
        if let Some(span) = types.next() {
            let message = format!(
                "the types of all of {} are known without this",
                self.declaration.describe(whole)
            );
            let help = "give the types of the list as a whole, or of each of its parts";
            self.error(Diagnostic::new(Code::Overlap, message).at(span).help(help));
        }
    }

    /// The ops in a region use its arguments, so the parser needs their names and types before it.
    pub(super) fn arguments_come_first(&mut self, format: &Format) {
        let declaration = self.declaration;
        for &region in format.divided.iter().filter(|whole| matches!(whole, Slot::Region(_))) {
            let Some(mut place) = self.ledger.place(Part::Slot(region)) else { continue };
            format.walk(|element| {
                if matches!(&element.kind, ElementKind::Custom(custom) if custom.bound_slots().any(|slot| slot == region)) {
                    place = element.span;
                }
            });
            let names = declaration.subgroups_of(region).map(Part::Slot);
            let roots =
                format.type_order(declaration, declaration.subgroups_of(region)).into_iter();
            let types = roots.filter_map(|slot| match (slot, format.type_source(slot)) {
                (Slot::Attribute(_), _) => Some(Part::Slot(slot)),
                (_, TypeSource::Printed | TypeSource::Default) => Some(Part::Type(slot)),
                _ => None,
            });
            let late = names.chain(types).filter(|&part| !self.ledger.is_known_before(part, place));
            let Some((part, span)) =
                late.filter_map(|part| Some((part, self.ledger.place(part)?))).next()
            else {
                continue;
            };
            let (what, whole) = (part.describe(declaration), declaration.describe(region));
            self.error(
                Diagnostic::new(
                    Code::ArgumentOrder,
                    format!("{what} is known only after {whole} has been read"),
                )
                .at(span)
                .label(place, "this needs it")
                .note(
                    "the names and types of a region's arguments are needed to read the ops in it",
                )
                .help("move it before the region"),
            );
        }
    }
}
