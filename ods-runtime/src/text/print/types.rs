//! Writes builtin types.

use super::Printer;
use super::attributes::TypeSuffix;
use crate::{DYNAMIC, Signedness, Type, TypeKind};

impl Printer<'_> {
    /// Writes a type.
    #[inline]
    pub fn ty(&mut self, ty: Type) {
        if !(self.open.is_empty() && self.types.append(ty.index(), &mut self.out)) {
            self.unfamiliar_type(ty);
        }
    }

    #[inline(never)]
    fn unfamiliar_type(&mut self, ty: Type) {
        let start = self.out.len();
        self.aliased(ty.into(), |printer| printer.spell_type(ty));
        if self.spells_plainly() {
            self.types.remember(ty.index(), &self.out[start..]);
        }
    }

    /// Writes types with commas between them.
    pub fn types(&mut self, types: &[Type]) {
        self.comma_separated(types.iter().copied(), Self::ty);
    }

    /// Writes `(a, b) -> c`.
    pub fn signature(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) {
        self.text("(");
        self.comma_separated(inputs, Self::ty);
        self.text(")");
        self.arrow_types(results);
    }

    /// Writes ` -> ` and result types, in parentheses unless there is one that is no function.
    pub fn arrow_types(&mut self, results: impl IntoIterator<Item = Type>) {
        self.text(" -> ");
        let mut results = results.into_iter();
        match (results.next(), results.next()) {
            (Some(only), None) if only.as_function(self.ctx).is_none() => self.ty(only),
            (first, second) => {
                self.text("(");
                self.comma_separated(first.into_iter().chain(second).chain(results), Self::ty);
                self.text(")");
            }
        }
    }

    /// Writes a size, stride or offset: a number, or `?` for [`DYNAMIC`].
    pub fn size(&mut self, size: i64) {
        if size == DYNAMIC { self.text("?") } else { self.integer(size) }
    }

    /// Writes sizes that are each followed by `x`, as in `4x?x`.
    pub fn shape_prefix(&mut self, shape: &[i64]) {
        for &size in shape {
            self.size(size);
            self.text("x");
        }
    }

    /// Writes sizes with `x` between them, as in `4x?`.
    pub fn shape(&mut self, shape: &[i64]) {
        if let Some((&last, rest)) = shape.split_last() {
            self.shape_prefix(rest);
            self.size(last);
        }
    }

    pub(super) fn spell_type(&mut self, ty: Type) {
        match ty.kind(self.ctx) {
            TypeKind::None => self.text("none"),
            TypeKind::Index => self.text("index"),
            TypeKind::Float(format) => self.text(format.name()),
            &TypeKind::Integer(width, signedness) => {
                self.text(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.integer(width.into());
            }
            TypeKind::Complex(part) => self.wrapped("complex<", ">", |p| p.ty(*part)),
            TypeKind::Tuple(members) => self.wrapped("tuple<", ">", |p| p.types(members)),
            TypeKind::Function { inputs, results } => {
                self.signature(inputs.iter().copied(), results.iter().copied());
            }
            TypeKind::Vector { shape, scalable, element } => self.wrapped("vector<", ">", |p| {
                for (&size, &scalable) in shape.iter().zip(scalable) {
                    let (open, close) = if scalable { ("[", "]x") } else { ("", "x") };
                    p.wrapped(open, close, |p| p.integer(size));
                }
                p.ty(*element);
            }),
            TypeKind::Tensor { shape, element, encoding } => self.wrapped("tensor<", ">", |p| {
                p.shape_prefix(shape);
                p.ty(*element);
                if let Some(encoding) = *encoding {
                    p.text(", ");
                    p.attribute(encoding);
                }
            }),
            TypeKind::UnrankedTensor(element) => self.wrapped("tensor<*x", ">", |p| p.ty(*element)),
            TypeKind::MemRef { element, space, .. }
            | TypeKind::UnrankedMemRef { element, space } => {
                self.text("memref<");
                match ty.shape(self.ctx) {
                    Some(shape) => self.shape_prefix(shape),
                    None => self.text("*x"),
                }
                self.ty(*element);
                for extra in ty.layout(self.ctx).into_iter().chain(*space) {
                    self.text(", ");
                    self.attribute_with(extra, TypeSuffix::UnlessDefault);
                }
                self.text(">");
            }
            &TypeKind::Opaque { dialect, data } => self.opaque("!", dialect, data),
            TypeKind::Dialect(value) => self.declared("!", value.definition.name, &*value.item),
        }
    }

    #[inline]
    pub(in crate::text) fn wrapped(
        &mut self,
        open: &str,
        close: &str,
        inside: impl FnOnce(&mut Self),
    ) {
        self.text(open);
        inside(self);
        self.text(close);
    }
}
