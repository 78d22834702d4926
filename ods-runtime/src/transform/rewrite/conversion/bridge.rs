//! The casts that stand between the old types and the new while a conversion runs.

use foldhash::HashSet;

use super::{MAX_DEPTH, TypeConverter};
use crate::builtin::{UnrealizedConversionCast, UnrealizedConversionCastHandle};
use crate::values::types::quoted_types;
use crate::{Builder, Error, Ir, OpId, Type, Value};

/// The values of these types that `value` was cast from.
fn origin<'i>(ir: &'i Ir, value: Value, types: &[Type]) -> Option<&'i [Value]> {
    let inputs = |value: Value| {
        let cast = value.defined_by::<UnrealizedConversionCastHandle>(ir)?;
        (cast.outputs(ir).len() == 1).then(|| cast.inputs(ir))
    };
    let earlier = |values: &&[Value]| if let [only] = **values { inputs(only) } else { None };
    std::iter::successors(inputs(value), earlier)
        .take(MAX_DEPTH)
        .find(|values| values.iter().map(|value| value.ty(ir)).eq(types.iter().copied()))
}

/// `values` as one of the type `ty`, through a cast if need be.
pub(super) fn join(builder: &mut Builder, values: &[Value], ty: Type) -> Value {
    match *values {
        [only] if only.ty(builder) == ty => only,
        [only] if let Some(&[earlier]) = origin(builder, only, &[ty]) => earlier,
        _ => UnrealizedConversionCast::build(builder, values, &[ty]).outputs(builder)[0],
    }
}

/// `value` as values of these types, through a cast if need be.
pub(super) fn split(builder: &mut Builder, value: Value, types: &[Type]) -> Vec<Value> {
    if types.is_empty() {
        return Vec::new();
    }
    match origin(builder, value, types) {
        Some(earlier) => earlier.to_vec(),
        None => UnrealizedConversionCast::build(builder, &[value], types).outputs(builder).to_vec(),
    }
}

impl TypeConverter {
    /// One value for each result of `op`, from those that a pattern gave; `None` if there are too many or too few.
    pub(super) fn replacements(
        &self,
        builder: &mut Builder,
        op: OpId,
        given: Vec<Value>,
    ) -> Option<Vec<Value>> {
        let (ctx, results) = (builder.ctx(), builder.types_of(op.results(builder)));
        if given.iter().map(|value| value.ty(builder)).eq(results.iter().copied()) {
            return Some(given);
        }
        let counts: Vec<usize> = results.iter().map(|&ty| self.parts_of(ctx, ty).len()).collect();
        let flat = match counts.iter().all(|&count| count == 1) {
            true => given,
            false => self.flatten(builder, &given),
        };
        if flat.len() != counts.iter().sum::<usize>() {
            return None;
        }
        let mut rest = &flat[..];
        let joined = counts.into_iter().zip(results);
        joined.map(|(count, ty)| Some(join(builder, rest.split_off(..count)?, ty))).collect()
    }

    /// `values` in their converted types. A pattern may give a part that is yet to be converted, or to split in turn.
    fn flatten(&self, builder: &mut Builder, values: &[Value]) -> Vec<Value> {
        let mut flat = Vec::with_capacity(values.len());
        for &value in values {
            match self.parts_of(builder.ctx(), value.ty(builder))[..] {
                [ty] => flat.push(join(builder, &[value], ty)),
                ref types => flat.extend(split(builder, value, types)),
            }
        }
        flat
    }
}

/// The error for a cast that is among those `left` at the end.
pub(super) fn unresolved(ir: &Ir, cast: OpId, left: &HashSet<OpId>) -> Error {
    // What a pattern gave may have been cast to the old type on the way, which says nothing of what is wrong.
    let first = match *cast.operands(ir) {
        [only] => only.defining_op(ir).filter(|op| left.contains(op) && op.results(ir).len() == 1),
        _ => None,
    };
    let differs = |op: &OpId| ir.types_of(op.operands(ir)) != ir.types_of(cast.results(ir));
    let first = first.filter(differs).unwrap_or(cast);
    let (inputs, outputs) = (first.operands(ir), cast.results(ir));
    let [from, to] = [inputs, outputs].map(|values| quoted_types(ir.ctx(), ir.types_of(values)));
    let error = match inputs.first() {
        Some(input) => Error::new(
            input.location(ir),
            format!("after lowering, this value is {from} but is needed as {to}"),
        ),
        None => Error::new(
            first.location(ir),
            format!("after lowering, this value is gone but is needed as {to}"),
        ),
    };
    match outputs.iter().flat_map(|output| output.users(ir)).next() {
        Some(user) => {
            error.with_note(user.location(ir), format!("'{}' needs it here", user.name(ir)))
        }
        None => error,
    }
}
