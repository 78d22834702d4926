//! Writes builtin attributes.

use super::Printer;
use super::elements::Many;
use crate::{AttrKind, Attribute, Element, Name, Type};

/// When `: type` follows an attribute that has a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeSuffix {
    Always,
    /// Not for the types that a bare number is read as.
    UnlessDefault,
    Never,
}

impl Printer<'_> {
    /// Writes an attribute.
    pub fn attribute(&mut self, attribute: Attribute) {
        if self.open.is_empty() && self.attributes.append(attribute.index(), &mut self.out) {
            return;
        }
        let start = self.out.len();
        self.attribute_with(attribute, TypeSuffix::Always);
        if self.spells_plainly() {
            self.attributes.remember(attribute.index(), &self.out[start..]);
        }
    }

    /// Writes an attribute without the `: type` after it.
    pub fn attribute_without_type(&mut self, attribute: Attribute) {
        self.attribute_with(attribute, TypeSuffix::Never);
    }

    /// Writes `name = value`, or only the name if the value is `unit`.
    pub fn named_attribute(&mut self, name: Name, value: Attribute) {
        self.keyword_or_string(name.as_bytes(self.ctx));
        if value != Attribute::UNIT {
            self.text(" = ");
            self.attribute(value);
        }
    }

    pub(super) fn attribute_with(&mut self, attribute: Attribute, suffix: TypeSuffix) {
        let element = attribute.as_location(self.ctx).map_or(attribute.into(), Element::Location);
        self.aliased(element, |printer| printer.spell_attribute(attribute, suffix));
    }

    pub(super) fn spell_attribute(&mut self, attribute: Attribute, suffix: TypeSuffix) {
        let ctx = self.ctx;
        let mut has_default_type = false;
        match attribute.kind(ctx) {
            _ if self.elides(attribute) => self.text("dense_resource<__elided__>"),
            AttrKind::Unit => self.text("unit"),
            AttrKind::Integer(Type::I1, value) => return self.boolean(!value.is_zero()),
            AttrKind::Integer(ty, value) => {
                value.write_decimal(!ty.is_unsigned_integer(ctx), &mut self.out);
                has_default_type = *ty == Type::I64;
            }
            AttrKind::Float(_) if self.is_collecting() => {}
            AttrKind::Float(value) => {
                let is_hex = value.write_literal(&mut self.out);
                has_default_type = !is_hex && Type::float(value.format()) == Type::F64;
            }
            AttrKind::String(text, _) => self.string(text.as_bytes(ctx)),
            AttrKind::Type(ty) => self.ty(*ty),
            AttrKind::Array(items) => self.wrapped("[", "]", |p| {
                p.comma_separated(items, |p, &item| {
                    p.attribute_with(item, TypeSuffix::UnlessDefault)
                });
            }),
            AttrKind::Dictionary(entries) => self.wrapped("{", "}", |p| {
                p.comma_separated(entries, |p, &(name, value)| p.named_attribute(name, value));
            }),
            AttrKind::Symbol(root, nested) => {
                self.symbol_name(*root);
                for &name in nested {
                    self.text("::");
                    self.symbol_name(name);
                }
            }
            AttrKind::AffineMap(map) => self.wrapped("affine_map<", ">", |p| p.affine_map(*map)),
            AttrKind::IntegerSet(set) => self.wrapped("affine_set<", ">", |p| p.integer_set(*set)),
            AttrKind::DenseArray(array) => self.wrapped("array<", ">", |p| {
                p.ty(array.element_type());
                p.text(if array.is_empty() { "" } else { ": " });
                p.array_elements(array);
            }),
            AttrKind::Dense(_) | AttrKind::DenseStrings(..) => {
                self.wrapped("dense<", ">", |p| p.elements(attribute, Many::AsHex));
            }
            AttrKind::DenseResource(_, resource) => {
                self.wrapped("dense_resource<", ">", |p| p.resource(*resource));
            }
            &AttrKind::Sparse { indices, values, .. } => self.wrapped("sparse<", ">", |p| {
                if indices.as_dense(ctx).is_some_and(|indices| indices.element_count() != 0) {
                    p.elements(indices, Many::AsList);
                    p.text(", ");
                    p.elements(values, Many::AsHex);
                }
            }),
            AttrKind::Strided { offset, strides } => self.wrapped("strided<", ">", |p| {
                p.wrapped("[", "]", |p| p.comma_separated(strides.iter().copied(), Self::size));
                if *offset != 0 {
                    p.text(", offset: ");
                    p.size(*offset);
                }
            }),
            &AttrKind::Distinct(serial, referenced) => {
                self.wrapped("distinct[", "]<", |p| p.distinct_id(serial));
                if referenced != Attribute::UNIT {
                    self.attribute(referenced);
                }
                self.text(">");
            }
            AttrKind::Location(location) => self.whole_location(*location),
            &AttrKind::Opaque { dialect, data, .. } => self.opaque("#", dialect, data),
            AttrKind::Dialect(value) => self.declared("#", value.definition.name, &*value.item),
        }
        let elided =
            suffix == TypeSuffix::Never || suffix == TypeSuffix::UnlessDefault && has_default_type;
        // `none` goes without saying, unless the attribute has another default.
        let is_needed = || matches!(attribute.kind(ctx), AttrKind::Dialect(value) if value.item.needs_type_suffix(ctx));
        if let Some(ty) =
            attribute.ty(ctx).filter(|&ty| !elided && (ty != Type::NONE || is_needed()))
        {
            self.text(" : ");
            self.ty(ty);
        }
    }

    /// Writes `true` or `false`.
    pub fn boolean(&mut self, value: bool) {
        self.text(if value { "true" } else { "false" });
    }
}
