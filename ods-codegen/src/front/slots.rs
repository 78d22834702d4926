//! Turns the fields of a draft into the op's slots.

use ods_format::diagnostic::Code;
use ods_format::model::{
    Arity, AttrRole, AttrSlot, Fact, Field, Presence, RegionSlot, Segments, Slot, SuccessorSlot,
    ValueSlot,
};
use syn::ext::IdentExt;
use syn::{Ident, LitStr, parse_quote};

use super::draft::{DraftField, Role};
use super::lower::Lowering;
use super::options::Case;
use super::spellings;
use crate::model::RustField;
use crate::rust::{first_argument, is_named, spelt};

/// As in ODS, an `OptionalProp` has a default without being given one: it holds nothing.
fn is_optional_property(constraint: &syn::Type) -> bool {
    is_named(constraint, "OptionalProp")
        || first_argument(constraint, "ConfinedProp").is_some_and(is_optional_property)
}

pub(super) fn name_in_ir(field: &DraftField, case: Option<Case>) -> String {
    let rust_name = field.ident.unraw().to_string();
    let renamed = field.rename.as_ref().map(LitStr::value);
    renamed.or_else(|| case.map(|case| case.apply(&rust_name))).unwrap_or(rust_name)
}

/// The values that `draft` declares.
pub(super) fn value_slot(draft: &DraftField, name: String) -> ValueSlot {
    let buildable = match draft.constraint {
        Some(_) if draft.buildable && draft.arity == Arity::One => Fact::Yes,
        Some(_) => Fact::Deferred,
        None => Fact::No,
    };
    ValueSlot {
        field: Field { name, ident: draft.ident.to_string() },
        constraint: draft.constraint.as_ref().map(spelt),
        arity: draft.arity,
        buildable,
        non_empty: draft.non_empty,
        sizes: None,
        syntax: None,
        has_default_type: draft.default_type.is_some(),
    }
}

/// The Rust that `draft` was written with.
pub(super) fn rust_field(draft: DraftField) -> RustField {
    let suspicion = spellings::suspicion(&draft);
    let DraftField { ident, docs, ty, constraint, default, default_type, length, .. } = draft;
    RustField { ident, docs, ty, constraint, suspicion, default: default.or(default_type), length }
}

impl Lowering {
    pub(super) fn add_fields(&mut self, fields: Vec<DraftField>, case: Option<Case>) {
        let mut nested = Vec::new();
        for mut draft in fields {
            let name = name_in_ir(&draft, case);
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
            if let Some(mistake) = spellings::default_in_constraint(&mut draft) {
                self.errors.push(mistake);
                self.incomplete = true;
            }
            if draft.arity == Arity::Nested {
                nested.push((
                    self.op.operands.len(),
                    draft.sizes.as_ref().map_or_else(|| format!("{name}_sizes"), LitStr::value),
                ));
            }
            let effects = std::mem::take(&mut draft.effects);
            let subgroups = std::mem::take(&mut draft.subgroups);
            let DraftField { in_dictionary, given, .. } = draft;
            let slot = self.add_field(draft, name);
            self.op.in_dictionary.extend(in_dictionary.then_some(slot));
            self.op.given.extend(given.then_some(slot));
            self.add_subgroups(slot, subgroups, case);
            self.op.effects.extend(effects.into_iter().map(|effect| (Some(slot), effect)));
            self.op.declaration.fields.push(slot);
        }
        for (operand, name) in nested {
            self.op.declaration.operands[operand].sizes = Some(self.sizes_attribute(operand, name));
        }
    }

    pub(super) fn name_is_free(&mut self, name: &str, ident: &Ident) -> bool {
        let taken = |slot| self.op.field(slot).name == name || self.op.rust(slot).ident == *ident;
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

    pub(super) fn options_suit_arity(&mut self, field: &DraftField) {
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
        if field.default_type.is_some() && field.role == Role::Result && field.arity != Arity::One {
            let message = format!(
                "only the types in the text tell how many `{ident}` are, so it cannot have a `default_type`"
            );
            self.error(Code::ConflictingOptions, site, message, "remove `default_type`");
        }
        if field.length.is_some() && field.arity == Arity::One {
            let message = format!("`{ident}` is one value, so it has no `length`");
            self.error(Code::ConflictingOptions, site, message, "remove `length`");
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

    fn add_field(&mut self, mut draft: DraftField, name: String) -> Slot {
        let DraftField { role, arity, non_empty, .. } = draft;
        let values = value_slot(&draft, name);
        let field = values.field.clone();
        let suspicion = spellings::suspicion(&draft);
        if draft.is_garbled && role.is_attribute() {
            (draft.constraint, draft.default) = (Some(self.any_attribute()), None);
        }
        let mut rust = RustField { suspicion, ..rust_field(draft) };
        let (op, variadic) = (&mut self.op.declaration, arity.is_list());
        let slot = match role {
            Role::Operand => {
                op.operands.push(values);
                Slot::Operand(op.operands.len() - 1)
            }
            Role::Result => {
                op.results.push(values);
                Slot::Result(op.results.len() - 1)
            }
            Role::Region => {
                op.regions.push(RegionSlot { field, variadic, non_empty });
                Slot::Region(op.regions.len() - 1)
            }
            Role::Successor => {
                op.successors.push(SuccessorSlot { field, variadic, non_empty });
                self.successor_is_unconstrained(&mut rust);
                Slot::Successor(self.op.successors.len() - 1)
            }
            Role::Attribute => self.add_attribute(field, AttrRole::Attribute, arity, &mut rust),
            Role::Property => self.add_attribute(field, AttrRole::Property, arity, &mut rust),
        };
        self.op.rust_fields.insert(slot, rust);
        slot
    }

    fn successor_is_unconstrained(&mut self, field: &mut RustField) {
        match field.constraint.take() {
            Some(word) if is_named(&word, "AnySuccessor") => self.op.words.push(word),
            Some(_) => self.error(
                Code::FieldMarker,
                field.ident.span(),
                "a successor takes no constraint".to_owned(),
                "remove it, and check the block in `verify`",
            ),
            None => {}
        }
    }

    fn add_attribute(
        &mut self,
        field: Field,
        role: AttrRole,
        arity: Arity,
        rust: &mut RustField,
    ) -> Slot {
        let constraint = rust.constraint.take().unwrap_or_else(|| self.missing_constraint(rust));
        let is_unit_property = is_named(&constraint, "UnitProp");
        if is_unit_property && rust.default.is_none() {
            rust.default = Some(parse_quote!(false));
        }
        let presence = match (arity, &rust.default) {
            _ if is_named(&constraint, "UnitAttr") => self.unit_presence(rust, arity),
            (Arity::One, None)
                if role == AttrRole::Property && is_optional_property(&constraint) =>
            {
                Presence::Default
            }
            (Arity::One, None) => Presence::Required,
            (Arity::One, Some(_)) => Presence::Default,
            (_, None) => Presence::Optional,
            (_, Some(_)) => Presence::OptionalDefault,
        };
        rust.constraint = Some(constraint);
        let mut slot = AttrSlot::new(field, role, presence);
        slot.facts.unit_property = is_unit_property;
        self.op.declaration.attributes.push(slot);
        Slot::Attribute(self.op.attributes.len() - 1)
    }

    fn missing_constraint(&mut self, field: &mut RustField) -> syn::Type {
        // In `name = I64Attr`, what looks like a default is the constraint.
        field.default = None;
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
        // Its type and its syntax are unknown.
        field.ty = None;
        self.incomplete = true;
        self.any_attribute()
    }

    fn any_attribute(&self) -> syn::Type {
        let krate = &self.op.krate;
        parse_quote!(#krate::prelude::AnyAttr)
    }

    fn unit_presence(&mut self, field: &mut RustField, arity: Arity) -> Presence {
        if field.default.take().is_some() || arity != Arity::One {
            let ident = &field.ident;
            let message = format!(
                "`{ident}` is a `UnitAttr`, which is already optional and false by default"
            );
            let help = match field.ty {
                Some(_) => "make the field a plain `bool`, with no default",
                None => "write `UnitAttr` alone",
            };
            self.error(Code::FieldType, ident.span(), message, help);
        }
        Presence::Unit
    }

    /// The attribute that holds the lengths of a nested operand: the user's, or else a hidden one.
    fn sizes_attribute(&mut self, operand: usize, name: String) -> usize {
        if let Some(index) =
            self.op.attributes.iter().position(|attribute| attribute.field.name == name)
        {
            return index;
        }
        let (krate, index) = (&self.op.krate, self.op.attributes.len());
        let ident = quote::format_ident!("{}_sizes", self.op.rust(Slot::Operand(operand)).ident);
        let field = Field { name, ident: ident.to_string() };
        let constraint = Some(parse_quote!(#krate::prelude::DenseI32ArrayAttr));
        let mut slot = AttrSlot::new(field, AttrRole::Attribute, Presence::Required);
        slot.facts.reads_colon = Fact::No;
        self.op.declaration.attributes.push(slot);
        let (docs, suspicion) = (Vec::new(), None);
        let rust =
            RustField { ident, docs, ty: None, constraint, suspicion, default: None, length: None };
        self.op.rust_fields.insert(Slot::Attribute(index), rust);
        index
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
                    self.op.rust(slot).ident.span(),
                    message,
                    "declare it after the others; an op can have one such list",
                );
            }
        }
    }

    pub(super) fn keep_segment_sizes(&mut self) {
        let op = &mut self.op.declaration;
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
