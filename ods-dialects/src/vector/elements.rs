//! Reading and replacing the elements and the rows of a vector.

use ods_runtime::interfaces::InferIntRangeInterface;
use ods_runtime::prelude::*;

use super::shape::{dims, element, has_dims, shape, vector_of, wrong_dims};
use super::{POISON_INDEX, fold, patterns};

/// The most elements that an op may list one by one. A short type could otherwise ask for any amount of memory.
const MOST_ELEMENTS: u64 = 1 << 22;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Source {
        operands(source: AnyVectorOfAnyRank);
    }

    class Destination {
        operands(value_to_store: AnyType, dest: AnyVectorOfAnyRank);
    }

    class Positioned: Pure {
        operands(dynamic_position: Variadic<Index>);
        attributes(static_position: DenseI64ArrayAttr);
        interfaces(InferIntRangeInterface);
    }

    /// Gives the part of `source` at a position in its leading dimensions: an element if the position has an index for
    /// each dimension, and else a vector of the others.
    ///
    /// An index that is [`DYNAMIC`] in the static list is the next value of the dynamic one. One that is
    /// [`POISON_INDEX`], or out of bounds when the program runs, gives poison.
    ///
    /// ```mlir
    /// %row = vector.extract %v[1, %i] : vector<8xf32> from vector<2x4x8xf32>
    /// ```
    pub op Extract("vector.extract"): Source + Positioned + AllElementTypesMatch(source, result) {
        results(result: AnyType);
        format = "$source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict
            `:` type($result) `from` type($source)";
        verify = verify_extract;
        fold = fold::extract;
        patterns(patterns::fix_extracted_position, patterns::join_extracts, patterns::skip_other_insert);
    }

    /// Gives `dest` with the element or the vector at a position replaced. Positions are those of [`Extract`].
    ///
    /// ```mlir
    /// %w = vector.insert %row, %v [1, %i] : vector<8xf32> into vector<2x4x8xf32>
    /// ```
    pub op Insert("vector.insert"):
        Destination + Positioned + AllElementTypesMatch(value_to_store, result) + AllTypesMatch(dest, result)
    {
        results(result: AnyVectorOfAnyRank);
        format = "$value_to_store `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict
            `:` type($value_to_store) `into` type($dest)";
        verify = verify_insert;
        fold = fold::insert;
        patterns(patterns::fix_inserted_position);
    }

    /// Makes a vector of a fixed length from one scalar for each of its elements, in row-major order.
    pub op FromElements("vector.from_elements"): Pure + RangedTypesMatchWith(dest, elements, element_types) {
        operands(elements: Variadic<AnyType>);
        results(dest: AnyFixedVectorOfAnyRank);
        format = "$elements attr-dict `:` type($dest)";
        fold = fold::from_elements;
    }

    /// Gives each element of a vector as a result of its own, in row-major order.
    pub op ToElements("vector.to_elements"): Source + Pure + RangedTypesMatchWith(source, elements, element_types) {
        results(elements: Variadic<AnyType>);
        format = "$source attr-dict `:` type($source)";
        fold = fold::to_elements;
    }
}

impl Extract {
    /// Builds an extraction at a position that is known, and works out its type.
    ///
    /// # Errors
    /// If `source` is no vector, or has fewer dimensions than the position.
    pub fn at(builder: &mut Builder, source: Value, position: &[i64]) -> Result<Value> {
        Self::at_mixed(builder, source, position, &[])
    }

    /// The same, where each [`DYNAMIC`] in `position` stands for the next of `values`.
    ///
    /// # Errors
    /// As [`Extract::at`].
    pub fn at_mixed(
        builder: &mut Builder,
        source: Value,
        position: &[i64],
        values: &[Value],
    ) -> Result<Value> {
        let (ctx, ty, scalar) = (builder.ctx(), source.ty(builder), element(source, builder));
        let part = match dims(ctx, ty)
            .len()
            .checked_sub(position.len())
            .filter(|_| ty.is_vector(ctx))
        {
            Some(0) => scalar,
            Some(_) => vector_of(ctx, dims(ctx, ty).skip(position.len()), scalar)?,
            None => {
                return Err(Error::message(format!("'{}' has no such position", ty.display(ctx))));
            }
        };
        Ok(Self::build(builder, source, values, position, part).result(builder))
    }
}

impl Insert {
    /// Builds an insertion at a position that is known.
    pub fn at(builder: &mut Builder, value: Value, dest: Value, position: &[i64]) -> Value {
        Self::build(builder, value, dest, &[], position).result(builder)
    }
}

fn element_types(ctx: &Context, vector: &[Type]) -> Option<Vec<Type>> {
    let vector = vector.first()?;
    let count = vector.element_count(ctx).filter(|&count| count <= MOST_ELEMENTS)?;
    Some(vec![vector.element_type(ctx)?; count as usize])
}

/// Checks a position in `whole`, and that the `part` there is no vector of rank 0.
fn check_position(
    op: OpId,
    ir: &Ir,
    whole: Value,
    part: Value,
    position: &[i64],
    values: &[Value],
) -> Result {
    ensure!(
        !has_dims(ir.ctx(), part.ty(ir), []),
        op,
        ir,
        "needs a scalar in place of a vector of rank 0"
    );
    let (wanted, given) =
        (position.iter().filter(|&&index| index == DYNAMIC).count(), values.len());
    ensure!(wanted == given, op, ir, "has {given} values for {wanted} dynamic indices");
    let sizes = shape(whole, ir);
    ensure!(
        position.len() <= sizes.len(),
        op,
        ir,
        "has more indices than the rank, {}",
        sizes.len()
    );
    for (&index, &size) in position.iter().zip(sizes) {
        let is_valid = index == DYNAMIC || (POISON_INDEX..size).contains(&index);
        ensure!(is_valid, op, ir, "has the index {index} in a dimension of size {size}");
    }
    Ok(())
}

fn verify_extract(op: ExtractHandle, ir: &Ir) -> Result {
    let (ctx, source, result, position) =
        (ir.ctx(), op.source(ir), op.result(ir), op.static_position(ir));
    check_position(*op, ir, source, result, position, op.dynamic_position(ir))?;
    let (rest, ty) = (dims(ctx, source.ty(ir)).skip(position.len()), result.ty(ir));
    // A scalar and a vector of one element can stand for each other.
    let (is_scalar, is_single) =
        (ty == element(source, ir), ty.is_vector(ctx) && shape(result, ir) == [1]);
    match shape(source, ir)[position.len()..] {
        [] => ensure!(
            is_scalar || is_single,
            op,
            ir,
            "has an index for each dimension, and so must give a scalar"
        ),
        [1] if is_scalar => {}
        _ if has_dims(ctx, ty, rest.clone()) => {}
        _ => return Err(wrong_dims(*op, ir, "a result", rest)),
    }
    Ok(())
}

fn verify_insert(op: InsertHandle, ir: &Ir) -> Result {
    let (value, dest, position) = (op.value_to_store(ir), op.dest(ir), op.static_position(ir));
    check_position(*op, ir, dest, value, position, op.dynamic_position(ir))?;
    let rank = if value.ty(ir).is_vector(ir.ctx()) { shape(value, ir).len() } else { 0 };
    let wanted = shape(dest, ir).len() - position.len();
    ensure!(
        rank == wanted,
        op,
        ir,
        "needs a value of rank {wanted} for this position, but has one of rank {rank}"
    );
    Ok(())
}
