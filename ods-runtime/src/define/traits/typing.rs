//! Traits that compare the shapes and element types of an op's values.

use super::op_traits;
use crate::{Context, DYNAMIC, Ir, OpId, Result, Type, Value, ensure};

op_traits! {
    sees_only_types = true;

    /// All operands have compatible shapes.
    SameOperandsShape => |op, ir| same_shape(op, ir, Compared::Operands);
    /// All operands and results have compatible shapes.
    SameOperandsAndResultShape => |op, ir| same_shape(op, ir, Compared::OperandsAndResults);
    /// All operands have one element type.
    SameOperandsElementType => |op, ir| same_element_type(op, ir, Compared::Operands);
    /// All operands and results have one element type.
    SameOperandsAndResultElementType => |op, ir| same_element_type(op, ir, Compared::OperandsAndResults);
    /// All ranked operands and results have one rank.
    SameOperandsAndResultRank => |op, ir| {
        let types = Compared::Operands.types(op, ir)?.chain(op.results(ir).iter().map(|value| value.ty(ir)));
        let mut ranks = types.filter_map(|ty| ty.rank(ir.ctx()));
        let first = ranks.next();
        ensure!(ranks.all(|rank| Some(rank) == first), op, ir, "must have operands and results of one rank");
        Ok(())
    };
    /// The operands' shapes broadcast to one shape, which each result may have.
    ResultsBroadcastableShape => verify_broadcast;
    /// On vectors and tensors, the op works on each element by itself.
    Elementwise: ELEMENTWISE => verify_elementwise;
    /// An elementwise op that also works on single elements.
    Scalarizable;
    /// An elementwise op that also works on vectors.
    Vectorizable;
    /// An elementwise op that also works on tensors.
    Tensorizable;
    /// Every result is an `i1`, or a vector or tensor of them.
    ResultsAreBoolLike => |op, ir| each(op, ir, op.results(ir), "results of `i1`", |_, ty| ty == Type::I1);
    /// Every result is a float, or a vector or tensor of them.
    ResultsAreFloatLike => |op, ir| each(op, ir, op.results(ir), "float results", |ctx, ty| ty.is_float(ctx));
    /// Every result is a signless integer or index, or a vector or tensor of them.
    ResultsAreSignlessIntegerLike => |op, ir| each(op, ir, op.results(ir), "integer results", is_integer);
    /// Every operand is a float, or a vector or tensor of them.
    OperandsAreFloatLike => |op, ir| each(op, ir, op.operands(ir), "float operands", |ctx, ty| ty.is_float(ctx));
    /// Every operand is a signless integer or index, or a vector or tensor of them.
    OperandsAreSignlessIntegerLike => |op, ir| each(op, ir, op.operands(ir), "integer operands", is_integer);
}

/// The op is elementwise, and works alike on single elements, vectors and tensors.
pub type ElementwiseMappable = (Elementwise, Scalarizable, Vectorizable, Tensorizable);

fn is_integer(ctx: &Context, ty: Type) -> bool {
    ty == Type::INDEX || ty.is_signless_integer(ctx)
}

/// What is inside any vectors and tensors. A memref is no container of values, and stands for itself.
fn scalar_of(ctx: &Context, mut ty: Type) -> Type {
    while ty.is_vector(ctx) || ty.is_tensor(ctx) {
        ty = ty.element_type_or_self(ctx);
    }
    ty
}

fn each(
    op: OpId,
    ir: &Ir,
    values: &[Value],
    wanted: &str,
    fits: fn(&Context, Type) -> bool,
) -> Result {
    let ctx = ir.ctx();
    match values.iter().map(|value| value.ty(ir)).find(|ty| !fits(ctx, scalar_of(ctx, *ty))) {
        Some(ty) => {
            Err(op.error(ir, format_args!("must have {wanted}, but has '{}'", ty.display(ctx))))
        }
        None => Ok(()),
    }
}

/// The values whose types a trait compares.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Compared {
    Operands,
    OperandsAndResults,
}

impl Compared {
    /// Their types. There must be at least one of each kind.
    fn types<'i>(self, op: OpId, ir: &'i Ir) -> Result<impl Iterator<Item = Type> + Clone + 'i> {
        let has_results = self == Compared::OperandsAndResults;
        let results = if has_results { op.results(ir) } else { &[] };
        ensure!(!op.operands(ir).is_empty(), op, ir, "must have at least one operand");
        ensure!(!has_results || !results.is_empty(), op, ir, "must have at least one result");
        Ok(op.operands(ir).iter().chain(results).map(|value| value.ty(ir)))
    }

    fn noun(self) -> &'static str {
        match self {
            Compared::Operands => "operands",
            Compared::OperandsAndResults => "operands and results",
        }
    }
}

fn same_shape(op: OpId, ir: &Ir, compared: Compared) -> Result {
    let compatible = have_compatible_shapes(ir.ctx(), compared.types(op, ir)?);
    ensure!(compatible, op, ir, "must have {} of one shape", compared.noun());
    Ok(())
}

fn same_element_type(op: OpId, ir: &Ir, compared: Compared) -> Result {
    let mut elements = compared.types(op, ir)?.map(|ty| ty.element_type_or_self(ir.ctx()));
    let first = elements.next();
    let are_same = elements.all(|ty| Some(ty) == first);
    ensure!(are_same, op, ir, "must have {} of one element type", compared.noun());
    Ok(())
}

/// Whether the types could have one shape at run time: none has a shape, or all do and agree on what is known.
pub fn have_compatible_shapes(
    ctx: &Context,
    types: impl IntoIterator<Item = Type, IntoIter: Clone>,
) -> bool {
    let types = types.into_iter();
    let shaped = types.clone().filter(|ty| ty.is_shaped(ctx)).count();
    if shaped == 0 || shaped != types.clone().count() {
        return shaped == 0;
    }
    let mut scalable = types.clone().map(|ty| ty.scalable_dims(ctx).contains(&true));
    let first = scalable.next();
    if scalable.any(|other| Some(other) != first) {
        return false;
    }
    let mut shapes = types.filter_map(|ty| ty.shape(ctx));
    let Some(mut known) = shapes.next().map(smallvec::SmallVec::<[i64; 6]>::from_slice) else {
        return true;
    };
    shapes.all(|shape| {
        shape.len() == known.len()
            && known.iter_mut().zip(shape).all(|(known, &size)| {
                if *known == DYNAMIC {
                    *known = size;
                }
                size == DYNAMIC || size == *known
            })
    })
}

/// Whether two types differ at most in how much of their shape they know.
fn are_compatible_types(ctx: &Context, a: Type, b: Type) -> bool {
    let sizes_agree = |(a, b): (&i64, &i64)| a == b || *a == DYNAMIC || *b == DYNAMIC;
    let shapes = a.shape(ctx).zip(b.shape(ctx));
    a.element_type_or_self(ctx) == b.element_type_or_self(ctx)
        && a.is_shaped(ctx) == b.is_shaped(ctx)
        && shapes.is_none_or(|(a, b)| a.len() == b.len() && a.iter().zip(b).all(sizes_agree))
}

/// Checks `SameOperandsAndResultType`, which lets shapes differ in what they know.
pub(crate) fn same_type_up_to_shape(op: OpId, ir: &Ir) -> Result {
    let (ctx, mut types) = (ir.ctx(), Compared::OperandsAndResults.types(op, ir)?);
    let result = op.results(ir)[0].ty(ir);
    // As in MLIR, encodings are compared only if the result has one.
    let encoding = result.encoding(ctx);
    let fits = |ty: Type| {
        are_compatible_types(ctx, ty, result)
            && (encoding.is_none() || ty.encoding(ctx) == encoding)
    };
    match types.find(|&ty| ty != result && !fits(ty)) {
        Some(ty) => Err(op.error(
            ir,
            format_args!(
                "must have operands and results of one type, but has '{}' and '{}'",
                ty.display(ctx),
                result.display(ctx)
            ),
        )),
        None => Ok(()),
    }
}

/// The size that two sizes stretch to; a size of 1 stretches to any other.
fn broadcast(a: i64, b: i64) -> Option<i64> {
    match (a, b) {
        (DYNAMIC, 0) | (0, DYNAMIC) => Some(DYNAMIC),
        (1, other) | (other, 1) | (DYNAMIC, other) | (other, DYNAMIC) => Some(other),
        _ => (a == b).then_some(a),
    }
}

fn verify_broadcast(op: OpId, ir: &Ir) -> Result {
    let (ctx, types) =
        (ir.ctx(), op.operands(ir).iter().chain(op.results(ir)).map(|value| value.ty(ir)));
    let mixes =
        types.clone().any(|ty| ty.is_vector(ctx)) && types.clone().any(|ty| ty.is_tensor(ctx));
    ensure!(!mixes, op, ir, "cannot broadcast vectors with tensors");
    // Shapes line up at their last dimension, so this one is kept backwards.
    let mut joint: Option<Vec<i64>> = None;
    for shape in types.clone().take(op.operands(ir).len()).filter_map(|ty| ty.shape(ctx)) {
        let joint = joint.get_or_insert_default();
        joint.resize(joint.len().max(shape.len()), 1);
        for (known, &size) in joint.iter_mut().zip(shape.iter().rev()) {
            *known = broadcast(*known, size)
                .ok_or_else(|| op.error(ir, "has operands whose shapes do not broadcast"))?;
        }
    }
    let Some(joint) = joint else { return Ok(()) };
    let agree = |(a, b): (&i64, &i64)| a == b || *a == DYNAMIC || *b == DYNAMIC;
    let fits =
        |shape: &[i64]| shape.len() >= joint.len() && shape.iter().rev().zip(&joint).all(agree);
    let mut results = types.skip(op.operands(ir).len()).filter_map(|ty| ty.shape(ctx));
    ensure!(
        results.all(fits),
        op,
        ir,
        "has a result that is not of the shape that its operands broadcast to"
    );
    Ok(())
}

fn verify_elementwise(op: OpId, ir: &Ir) -> Result {
    let ctx = ir.ctx();
    let is_container = |ty: &Type| ty.is_vector(ctx) || ty.is_tensor(ctx);
    let operands = op.operands(ir).iter().map(|value| value.ty(ir)).filter(is_container);
    let results = op.results(ir).iter().map(|value| value.ty(ir)).filter(is_container);
    let Some(first) = operands.clone().next() else {
        ensure!(
            results.count() == 0,
            op,
            ir,
            "has a vector or tensor result, and so needs such an operand"
        );
        return Ok(());
    };
    let all_results = !op.results(ir).is_empty() && results.clone().count() == op.results(ir).len();
    ensure!(
        all_results,
        op,
        ir,
        "has a vector or tensor operand, and so all its results must be such"
    );
    let all = operands.chain(results);
    let class = |ty: Type| std::mem::discriminant(ty.kind(ctx));
    let alike = all.clone().all(|ty| class(ty) == class(first)) && have_compatible_shapes(ctx, all);
    ensure!(alike, op, ir, "must have vector or tensor operands and results of one kind and shape");
    Ok(())
}
