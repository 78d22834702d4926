//! Which types stand for which.

use smallvec::{SmallVec, smallvec};

use crate::values::replace::{Replaced, Verdict};
use crate::{Context, Element, Ir, Result, Type, TypeKind, Value};

pub(super) type Types = SmallVec<[Type; 2]>;
type Rule = dyn Fn(&Context, Type) -> Option<Verdict> + Send + Sync;

/// Says which types stand for which after a [`Conversion`](super::Conversion).
#[derive(Default)]
pub struct TypeConverter {
    pub(super) rules: Vec<Box<Rule>>,
    /// Whether the parts of all types are converted, and not only those of functions.
    pub(super) looks_inside: bool,
}

impl std::fmt::Debug for TypeConverter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TypeConverter").finish_non_exhaustive()
    }
}

impl TypeConverter {
    /// The one type that stands for `ty`. The parts of a function type are converted; a type that no rule knows stays.
    ///
    /// For a type that becomes several or none, this is `ty`: ask [`TypeConverter::convert_all`].
    pub fn convert(&self, ctx: &Context, ty: Type) -> Type {
        if let [new] = self.parts_of(ctx, ty)[..] { new } else { ty }
    }

    /// What stands for `types`, in one list. One that cannot be converted stays, such as a tensor of what splits.
    pub fn convert_all(&self, ctx: &Context, types: &[Type]) -> Vec<Type> {
        types.iter().flat_map(|&ty| self.parts_of(ctx, ty)).collect()
    }

    /// Whether `ty` stays as it is, with all its parts.
    pub fn is_legal(&self, ctx: &Context, ty: Type) -> bool {
        self.try_convert(ctx, ty).is_ok_and(|new| new[..] == [ty])
    }

    /// Whether all of `values` have types that stay.
    pub fn are_legal(&self, ir: &Ir, values: &[Value]) -> bool {
        values.iter().all(|value| self.is_legal(ir.ctx(), value.ty(ir)))
    }

    pub(super) fn parts_of(&self, ctx: &Context, ty: Type) -> Types {
        self.try_convert(ctx, ty).unwrap_or_else(|_| smallvec![ty])
    }

    pub(super) fn try_convert(&self, ctx: &Context, ty: Type) -> Result<Types> {
        let mut first = match self.verdict(ctx, ty.into()) {
            Verdict::Becomes(Element::Type(new)) => return Ok(smallvec![new]),
            verdict => Some(verdict),
        };
        let mut rule = |element| first.take().unwrap_or_else(|| self.verdict(ctx, element));
        let mut replaced = Replaced::default();
        let new = replaced.replace(ctx, ty.into(), &mut rule)?;
        Ok(new.iter().filter_map(|element| element.as_type()).collect())
    }

    fn verdict(&self, ctx: &Context, element: Element) -> Verdict {
        let Element::Type(ty) = element else { return Verdict::Inside };
        self.rules.iter().rev().find_map(|rule| rule(ctx, ty)).unwrap_or_else(|| {
            match ty.kind(ctx) {
                _ if self.rules.is_empty() || ty.is_scalar(ctx) => Verdict::Becomes(element),
                TypeKind::Function { .. } => Verdict::Inside,
                _ if self.looks_inside => Verdict::Inside,
                _ => Verdict::Becomes(element),
            }
        })
    }
}
