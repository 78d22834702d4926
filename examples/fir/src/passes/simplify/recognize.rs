//! Which calls can be replaced, and by what.

use ods_runtime::prelude::*;

use super::routine::{Data, Intrinsic, Routine, Search};
use crate::ops::*;
use crate::types::*;

/// The numbers on which generated code computes just as the runtime does.
type Number = (I8, I16, I32, I64, I128, F32, F64, F80, F128);

/// A call that can be replaced.
pub(super) struct Site {
    pub(super) routine: Routine,
    /// The arguments for the routine, still to be converted to its types.
    pub(super) arguments: Vec<Value>,
}

impl Site {
    pub(super) fn of(ir: &Ir, call: CallHandle, symbols: &mut SymbolTables) -> Option<Self> {
        let (ctx, callee) = (ir.ctx(), call.callee(ir)?);
        let name = callee.as_flat_symbol(ctx)?.as_str(ctx).strip_prefix("_FortranA")?;
        // A function with a body is the user's own, even if it is named like one of Fortran's runtime.
        symbols
            .resolve(ir, *call, callee)?
            .regions(ir)
            .iter()
            .all(|body| body.is_empty(ir))
            .then_some(())?;

        // Drop the type and kind from a name such as `SumReal8`: the operands and the result tell them.
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let stem = ["Integer", "Real", "Logical"]
            .iter()
            .find_map(|ty| stem.strip_suffix(ty))
            .unwrap_or(stem);
        let greatest = stem.starts_with("Max");
        match (stem, call.args(ir), ir.types_of(call.results(ir)).as_slice()) {
            ("Sum" | "Maxval", &[array, _, _, dim, mask], &[result]) => {
                let intrinsic = if greatest { Intrinsic::Maxval } else { Intrinsic::Sum };
                let site = Self::over::<Number>(ir, intrinsic, array, result)?
                    .along(ir, dim)?
                    .masked(ir, mask)?;
                (site.routine.array.element == result).then_some(site)
            }
            ("Count", &[array, _, _, dim], &[Type::I64]) => {
                Self::over::<LogicalType>(ir, Intrinsic::Count, array, Type::I64)?.along(ir, dim)
            }
            ("Any", &[array, _, _, dim], &[Type::I1]) => {
                Self::over::<LogicalType>(ir, Intrinsic::Any, array, Type::I1)?.along(ir, dim)
            }
            ("All", &[array, _, _, dim], &[Type::I1]) => {
                Self::over::<LogicalType>(ir, Intrinsic::All, array, Type::I1)?.along(ir, dim)
            }
            ("DotProduct", &[left, right, _, _], &[Type::I1]) => {
                Self::product::<LogicalType>(ir, left, right, Type::I1)
            }
            ("DotProduct", &[left, right, _, _], &[result]) if result.is::<Number>(ctx) => {
                Self::product::<Number>(ir, left, right, result)
            }
            ("Minloc" | "Maxloc", &[out, array, kind, _, _, mask, back], []) => {
                let search = Search { greatest, back: constant(ir, back)? != 0, scalar: false };
                Self::search(ir, search, out, array, kind)?.masked(ir, mask)
            }
            ("MinlocDim" | "MaxlocDim", &[out, array, kind, dim, _, _, mask, back], []) => {
                let search = Search { greatest, back: constant(ir, back)? != 0, scalar: true };
                let site =
                    Self::search(ir, search, out, array, kind)?.along(ir, dim)?.masked(ir, mask)?;
                (site.routine.array.rank == 1).then_some(site)
            }
            _ => None,
        }
    }

    /// A reduction of an array of `Element`s.
    fn over<Element: TypeConstraint>(
        ir: &Ir,
        intrinsic: Intrinsic,
        array: Value,
        result: Type,
    ) -> Option<Self> {
        let (descriptor, array) =
            typed::<Element>(ir, array).filter(|(_, array)| array.rank > 0)?;
        Some(Self {
            routine: Routine { intrinsic, array, mask: None, result },
            arguments: vec![descriptor],
        })
    }

    fn product<Element: TypeConstraint>(
        ir: &Ir,
        left: Value,
        right: Value,
        result: Type,
    ) -> Option<Self> {
        let (descriptor, other) = typed::<Element>(ir, right)?;
        let mut site = Self::over::<Element>(ir, Intrinsic::DotProduct(other), left, result)?;
        site.arguments.push(descriptor);
        (site.routine.array.rank == 1 && other.rank == 1).then_some(site)
    }

    fn search(ir: &Ir, search: Search, out: Value, array: Value, kind: Value) -> Option<Self> {
        let bytes = u32::try_from(constant(ir, kind)?)
            .ok()
            .filter(|bytes| matches!(bytes, 1 | 2 | 4 | 8 | 16))?;
        let mut site = Self::over::<Number>(
            ir,
            Intrinsic::Locate(search),
            array,
            Type::integer(ir.ctx(), 8 * bytes),
        )?;
        site.arguments.insert(0, out);
        out.ty(ir).is::<RefType>(ir.ctx()).then_some(site)
    }

    /// Leaves a `DIM` that is plainly wrong for the runtime to report. It takes 0 for none.
    fn along(self, ir: &Ir, dim: Value) -> Option<Self> {
        constant(ir, dim)
            .map_or(self.routine.array.rank == 1, |dim| matches!(dim, 0 | 1))
            .then_some(self)
    }

    fn masked(mut self, ir: &Ir, mask: Value) -> Option<Self> {
        if sources(ir, mask).any(|source| source.defined_by::<AbsentHandle>(ir).is_some()) {
            return Some(self);
        }
        let (descriptor, mask) = typed::<(LogicalType, I1)>(ir, mask)?;
        self.routine.mask = Some(mask);
        self.arguments.push(descriptor);
        [0, self.routine.array.rank].contains(&mask.rank).then_some(self)
    }
}

/// `value`, and what it was converted from, step by step.
fn sources<'i>(ir: &'i Ir, value: Value) -> impl Iterator<Item = Value> + 'i {
    // Only unreachable code can hold a cycle of conversions, and no real chain is this long.
    std::iter::successors(Some(value), |value| {
        Some(value.defined_by::<ConvertHandle>(ir)?.value(ir))
    })
    .take(16)
}

/// The value of an integer, if it is so small that no conversion on its way has changed it.
fn constant(ir: &Ir, value: Value) -> Option<i64> {
    let source = sources(ir, value).last()?;
    let number = source
        .constant(ir)?
        .as_bool(ir.ctx())
        .map(i64::from)
        .or_else(|| source.constant_i64(ir))?;
    let is_narrowed = sources(ir, value).any(|step| !step.ty(ir).is::<(Number, Index)>(ir.ctx()));
    (0..=if is_narrowed { 1 } else { i8::MAX.into() }).contains(&number).then_some(number)
}

/// The descriptor that `erased` was before it lost its type, if that is one of `Element`s and of a known rank.
fn typed<Element: TypeConstraint>(ir: &Ir, erased: Value) -> Option<(Value, Data)> {
    let ctx = ir.ctx();
    sources(ir, erased).find_map(|descriptor| {
        let ty = descriptor.ty(ir);
        let data = ty.described(ctx).filter(|_| ty.is::<BoxType>(ctx) && !ty.is_volatile(ctx))?;
        let element = Some(data.scalar(ctx)).filter(|element| element.is::<Element>(ctx))?;
        Some((descriptor, Data { element, rank: data.dimensions(ctx)? }))
    })
}
