//! Turns the fields of a draft into the op's slots.

use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Ident, LitStr, parse_quote};

use super::draft::{DraftField, Role};
use super::lower::Lowering;
use super::options::Case;
use super::tokens::is_named;
use crate::checked::{Obligation, Requirement};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{
    Arity, AttrFacts, AttrSlot, Fact, Field, Presence, RegionSlot, Segments, Slot, SuccessorSlot,
    ValueSlot,
};

impl Lowering {
    pub(super) fn add_fields(&mut self, fields: Vec<DraftField>, case: Option<Case>) {
        let mut nested = Vec::new();
        for mut draft in fields {
            let rust_name = draft.ident.unraw().to_string();
            let name = draft
                .rename
                .as_ref()
                .map(LitStr::value)
                .or_else(|| case.map(|case| case.apply(&rust_name)))
                .unwrap_or(rust_name);
            // A result without a name is numbered, where an op with several would name it.
            let unnamed = name.is_empty() && draft.role == Role::Result;
            if !self.name_is_free(
                &if unnamed { draft.ident.to_string() } else { name.clone() },
                &draft.ident,
            ) {
                self.incomplete = true;
                continue;
            }
            self.options_suit_arity(&draft);
            if draft.arity == Arity::Nested {
                nested.push((
                    self.op.operands.len(),
                    draft.sizes.as_ref().map_or_else(|| format!("{name}_sizes"), LitStr::value),
                ));
            }
            let promise = promise_to_build(&draft);
            let effects = std::mem::take(&mut draft.effects);
            let slot = self.add_field(draft, name);
            self.op.effects.extend(effects.into_iter().map(|effect| (Some(slot), effect)));
            if let (Slot::Result(index), Some(error)) = (slot, promise) {
                self.op.results[index].buildable = Fact::Yes;
                self.obligations
                    .push(Obligation { requirement: Requirement::Buildable(slot), error });
            }
            self.op.fields.push(slot);
        }
        for (operand, name) in nested {
            self.op.operands[operand].sizes = Some(self.sizes_attribute(operand, name));
        }
    }

    fn name_is_free(&mut self, name: &str, ident: &Ident) -> bool {
        let taken = |slot| self.op.field(slot).name == name || self.op.field(slot).ident == *ident;
        let (code, message) = if name.is_empty() {
            (Code::BadName, format!("field `{ident}` is renamed to nothing"))
        } else if matches!(name, "operandSegmentSizes" | "resultSegmentSizes") {
            (Code::DuplicateName, format!("`{name}` is kept for you, and cannot be a field"))
        } else if self.op.slots().any(taken) {
            (Code::DuplicateName, format!("the op has two fields named `{name}`"))
        } else {
            return true;
        };
        self.error(code, ident.span(), message, "give it another name");
        false
    }

    fn options_suit_arity(&mut self, field: &DraftField) {
        let (ident, site) = (&field.ident, field.ident.span());
        if field.non_empty && !field.arity.is_list() {
            self.error(
                Code::ConflictingOptions,
                site,
                format!("`{ident}` is not a list, so it cannot be `non_empty`"),
                "remove `non_empty`",
            );
        }
        if field.buildable && (field.arity != Arity::One || field.constraint.is_none()) {
            self.error(
                Code::ConflictingOptions,
                site,
                format!("`{ident}` is not a single result with a constraint, so it cannot be `buildable`"),
                "remove `buildable`",
            );
        }
        if field.sizes.is_some() && field.arity != Arity::Nested {
            self.error(
                Code::ConflictingOptions,
                site,
                format!("`{ident}` is not a list of lists, so it has no `sizes`"),
                "remove `sizes`",
            );
        }
    }

    fn add_field(&mut self, draft: DraftField, name: String) -> Slot {
        let DraftField { role, ident, docs, ty, constraint, arity, default, non_empty, .. } = draft;
        let field = Field { name, ident, docs, ty };
        let variadic = arity.is_list();
        let op = &mut self.op;
        match role {
            Role::Operand | Role::Result => {
                let buildable = if constraint.is_some() { Fact::Deferred } else { Fact::No };
                let (list, slot): (_, fn(usize) -> Slot) = if role == Role::Operand {
                    (&mut op.operands, Slot::Operand)
                } else {
                    (&mut op.results, Slot::Result)
                };
                list.push(ValueSlot {
                    field,
                    constraint,
                    arity,
                    buildable,
                    non_empty,
                    sizes: None,
                    syntax: None,
                });
                slot(list.len() - 1)
            }
            Role::Region => {
                op.regions.push(RegionSlot { field, constraint, variadic, non_empty });
                Slot::Region(op.regions.len() - 1)
            }
            Role::Successor => {
                let (site, constrained) = (
                    field.ident.span(),
                    constraint
                        .as_ref()
                        .is_some_and(|constraint| !is_named(constraint, "AnySuccessor")),
                );
                op.words.extend(constraint.filter(|_| !constrained));
                op.successors.push(SuccessorSlot { field, variadic, non_empty });
                if constrained {
                    self.error(
                        Code::FieldMarker,
                        site,
                        "a successor takes no constraint".to_owned(),
                        "remove it, and check the block in `verify`",
                    );
                }
                Slot::Successor(self.op.successors.len() - 1)
            }
            Role::Attribute | Role::Property => {
                let constraint = constraint.unwrap_or_else(|| self.missing_constraint(&field));
                let default = default
                    .or_else(|| is_named(&constraint, "UnitProp").then(|| parse_quote!(false)));
                let presence =
                    self.presence(&field, is_named(&constraint, "UnitAttr"), arity, default);
                let property = role == Role::Property;
                self.op.attributes.push(AttrSlot {
                    field,
                    constraint,
                    presence,
                    property,
                    hidden: false,
                    syntax: None,
                    facts: AttrFacts::DEFERRED,
                });
                Slot::Attribute(self.op.attributes.len() - 1)
            }
        }
    }

    fn missing_constraint(&mut self, field: &Field) -> syn::Type {
        let ident = &field.ident;
        let help = if field.ty.is_some() {
            "name one in the marker, as in `#[attr(I64Attr)]`".to_owned()
        } else {
            format!("name one, as in `{ident}: I64Attr`")
        };
        self.error(
            Code::FieldMarker,
            ident.span(),
            format!("attribute `{ident}` needs a constraint"),
            help,
        );
        let krate = &self.op.krate;
        parse_quote!(#krate::prelude::AnyAttr)
    }

    fn presence(
        &mut self,
        field: &Field,
        unit: bool,
        arity: Arity,
        default: Option<syn::Expr>,
    ) -> Presence {
        match (arity, default) {
            (arity, default) if unit => {
                if arity != Arity::One || default.is_some() {
                    let message = format!(
                        "`{}` is a `UnitAttr`, which is already optional and false by default",
                        field.ident
                    );
                    let help = if field.ty.is_some() {
                        "make the field a plain `bool`, with no default"
                    } else {
                        "write `UnitAttr` alone"
                    };
                    self.error(Code::FieldType, field.ident.span(), message, help);
                }
                Presence::Unit
            }
            (Arity::One, None) => Presence::Required,
            (Arity::One, Some(value)) => Presence::Default(value),
            (_, None) => Presence::Optional,
            (_, Some(value)) => Presence::OptionalDefault(value),
        }
    }

    /// The attribute that holds the lengths of a nested operand: the user's, or else a hidden one.
    fn sizes_attribute(&mut self, operand: usize, name: String) -> usize {
        if let Some(index) =
            self.op.attributes.iter().position(|attribute| attribute.field.name == name)
        {
            return index;
        }
        let (krate, ident) = (&self.op.krate, &self.op.operands[operand].field.ident);
        let field = Field::new(name, quote::format_ident!("{}_sizes", ident));
        let constraint = parse_quote!(#krate::prelude::DenseI32ArrayAttr);
        let facts = AttrFacts { reads_colon: Fact::No, ..AttrFacts::DEFERRED };
        self.op.attributes.push(AttrSlot {
            field,
            constraint,
            presence: Presence::Required,
            property: false,
            hidden: true,
            syntax: None,
            facts,
        });
        self.op.attributes.len() - 1
    }

    pub(super) fn only_the_last_is_a_list(&mut self) {
        let regions = (0..self.op.regions.len().saturating_sub(1)).map(Slot::Region);
        for slot in
            regions.chain((0..self.op.successors.len().saturating_sub(1)).map(Slot::Successor))
        {
            if self.op.arity(slot).is_list() {
                let message = format!(
                    "{} is a list, so it must be the last {}",
                    self.op.describe(slot),
                    self.op.kind_of(slot)
                );
                self.error(
                    Code::ListNotLast,
                    self.op.field(slot).ident.span(),
                    message,
                    "declare it after the others; an op can have one such list",
                );
            }
        }
    }

    pub(super) fn keep_segment_sizes(&mut self) {
        let op = &mut self.op;
        for (values, segments) in
            [(&op.operands, &mut op.operand_segments), (&op.results, &mut op.result_segments)]
        {
            if *segments == Segments::Implied
                && values.iter().filter(|value| value.arity.is_variable()).count() > 1
            {
                *segments = Segments::Stored;
            }
        }
    }
}

/// If the declaration says that a result's constraint gives its type, the error for when rustc finds otherwise.
fn promise_to_build(field: &DraftField) -> Option<Diagnostic> {
    let is_single_result = field.role == Role::Result && field.arity == Arity::One;
    let constraint = field.constraint.as_ref().filter(|_| is_single_result && field.buildable)?;
    let help = "remove `buildable`, or give the constraint a `BUILD`";
    let message = format!("the constraint of result `{}` cannot build its type", field.ident);
    Some(Diagnostic::new(Code::FieldMarker, message).on(constraint.span()).help(help))
}
