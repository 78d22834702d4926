//! `linalg.generic`, and the ops that stand in the body of any structured op.

use ods_runtime::prelude::*;
use ods_runtime::{AffineMap, ValueOwner};

use super::structured::{Few, ask, loop_sizes, scalar_type, split};
use super::syntax::{self, Entries, InsOuts, dictionary, print_entries, results_for};
use super::{IteratorType, StructuredOp};
use crate::shapes::{compatible, shape};
use crate::tensor;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::named::Listed;

    /// Runs its body at each point of a space of loops, whose sizes follow from the shapes of the operands.
    ///
    /// `indexing_maps` has a map for each operand, from the loops to the element that the body takes. The body yields the
    /// new element of each output. `iterator_types` says which loops are reductions. `library_call` may name a function
    /// that does the same, and `doc` is free text.
    ///
    /// ```mlir
    /// %sums = linalg.generic {
    ///     indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
    ///     iterator_types = ["parallel", "reduction"]
    ///   } ins(%rows : tensor<4x8xf32>) outs(%zeros : tensor<4xf32>) {
    /// ^bb0(%in: f32, %out: f32):
    ///   %sum = arith.addf %in, %out : f32
    ///   linalg.yield %sum : f32
    /// } -> tensor<4xf32>
    /// ```
    pub op Generic("linalg.generic"): Listed {
        attributes(
            indexing_maps: AffineMapArrayAttr,
            iterator_types: TypedArrayAttrBase<IteratorType>,
            doc: Optional<StrAttr>,
            library_call: Optional<StrAttr>,
        );
        format = "custom<Traits>(attr-dict) `` custom<InsOuts>($inputs, type($inputs), $outputs, type($outputs))
            `` custom<OtherAttributes>(ref(attr-dict)) custom<WholeBody>($region) arrow-type($result_tensors)";
        argument_names = |op, region, ir, namer| name_scalars(*op, region, ir, namer, "out");
        patterns(skip_identity);
    }

    /// Ends the body of a structured op, with the new element of each output.
    pub op Yield("linalg.yield"): Pure + ReturnLike + Terminator {
        operands(values: Variadic<AnyType>);
        format = "($values^)? attr-dict (`:` type($values)^)?";
        allow(round_trip);
        verify = verify_yield;
    }

    /// Gives the counter of the loop `dim` of the structured op whose body it is in.
    pub op LoopIndex("linalg.index"): Pure + ods_runtime::traits::DependsOnParent {
        attributes(dim: ConfinedAttr<I64Attr, IntNonNegative>);
        results(#[buildable] result: Index);
        format = "$dim attr-dict `:` type($result)";
        verify = verify_index;
        fold = fold_index;
    }
}

impl Generic {
    /// Builds the op with a result for each output that is a tensor. `body` takes an element of each operand, and
    /// returns one for each output.
    pub fn build_with<'c>(
        builder: &mut Builder<'_, 'c>,
        inputs: &[Value],
        outputs: &[Value],
        maps: &[AffineMap],
        iterators: &[IteratorType],
        body: impl FnOnce(&mut Builder<'_, 'c>, &[Value]) -> Vec<Value>,
    ) -> GenericHandle {
        let results = results_for(builder, outputs);
        let op = Self::build(builder, inputs, outputs, maps.into(), iterators.into(), &results);
        fill(builder, *op, body);
        op
    }
}

/// Has `body` fill the empty region of a structured op, and yields what it returns.
pub(super) fn fill<'c>(
    builder: &mut Builder<'_, 'c>,
    op: OpId,
    body: impl FnOnce(&mut Builder<'_, 'c>, &[Value]) -> Vec<Value>,
) {
    let types = Few::from_iter(
        op.operands(builder).iter().map(|operand| scalar_type(builder.ctx(), operand.ty(builder))),
    );
    builder.fill(op.regions(builder)[0], &types, |inside, scalars| {
        let elements = body(inside, scalars);
        Yield::build(inside, &elements);
    });
}

impl StructuredOp for GenericHandle {
    fn maps(&self, ir: &Ir) -> Result<Vec<AffineMap>> {
        Ok(AffineMapArrayAttr::to_value(self.indexing_maps(ir)))
    }

    fn iterators(&self, ir: &Ir) -> Vec<IteratorType> {
        TypedArrayAttrBase::to_value(self.iterator_types(ir))
    }

    fn loop_count(&self, ir: &Ir) -> usize {
        self.iterator_types(ir).len()
    }
}

crate::destination::inits_in_group!(1: GenericHandle);
crate::__structured_effects!(GenericHandle);

/// Calls the elements of the inputs `in`, and the others `output`.
pub(super) fn name_scalars(op: OpId, body: Region, ir: &Ir, namer: &mut Namer, output: &str) {
    let inputs = split(op, ir).0.len();
    for (index, &scalar) in body.arguments(ir).iter().enumerate() {
        namer.value(scalar, if index < inputs { "in" } else { output });
    }
}

fn verify_yield(op: YieldHandle, ir: &Ir) -> Result {
    let Some(parent) = op.parent_op(ir).filter(|parent| parent.definition(ir).is_some()) else {
        return Ok(());
    };
    ensure!(ask(parent, ir, |_| ()).is_some(), op, ir, "must end the body of a structured op");
    let (values, outputs) = (op.values(ir), split(parent, ir).1);
    ensure!(
        values.len() == outputs.len(),
        op,
        ir,
        "has {} values for {} outputs",
        values.len(),
        outputs.len()
    );
    for (index, (value, output)) in values.iter().zip(outputs).enumerate() {
        let wanted = scalar_type(ir.ctx(), output.ty(ir));
        ensure!(
            value.ty(ir) == wanted,
            op,
            ir,
            "must yield '{}' for output #{index}",
            wanted.display(ir.ctx())
        );
    }
    Ok(())
}

fn verify_index(op: LoopIndexHandle, ir: &Ir) -> Result {
    let Some(parent) = op.parent_op(ir).filter(|parent| parent.definition(ir).is_some()) else {
        return Ok(());
    };
    let Some(loops) = ask(parent, ir, |parent| parent.loop_count(ir)) else {
        return Err(op.error(ir, "must be directly in the body of a structured op"));
    };
    ensure!(
        op.dim(ir) < loops as i64,
        op,
        ir,
        "asks for loop #{}, but there are {loops}",
        op.dim(ir)
    );
    Ok(())
}

/// A loop of one round counts only zero.
fn fold_index(op: LoopIndexHandle, ir: &Ir) -> Option<Attribute> {
    let parent = op.parent_op(ir)?;
    let (maps, loops) = ask(parent, ir, |parent| (parent.maps(ir), parent.loop_count(ir)))?;
    let size = (*loop_sizes(parent, ir, &maps.ok()?, loops).get(op.dim(ir) as usize)?)?;
    (size == 1).then(|| Attribute::integer(ir.ctx(), Type::INDEX, 0))
}

/// Replaces an op that only yields the elements of its operands, each at the place that it came from.
fn skip_identity(op: GenericHandle, builder: &mut Builder) -> Option<()> {
    let (ctx, body) = (builder.ctx(), op.region(builder));
    let end = body.ops(builder).next()?.cast::<YieldHandle>(builder)?;
    let map = op.indexing_maps(builder).iter().next()?;
    // Any other map could reach only some of the elements.
    map.as_permutation(ctx)?;
    op.indexing_maps(builder).iter().all(|other| other == map).then_some(())?;
    let origin = |scalar: &Value| match scalar.owner(builder) {
        ValueOwner::Block(block, position) if body.entry(builder) == Some(block) => {
            Some(op.operands(builder)[position])
        }
        _ => None,
    };
    let mut sources: Few<Value> = end.values(builder).iter().map(origin).collect::<Option<_>>()?;
    if op.results(builder).is_empty() {
        return (sources.as_slice() == op.outputs(builder)).then(|| builder.erase(*op));
    }
    let results = Few::from_slice(op.results(builder));
    let can_stand_for = |(&source, &result): (&Value, &Value)| {
        let (from, to) = (source.ty(builder), result.ty(builder));
        let mut sizes = shape(source, builder).iter().zip(shape(result, builder));
        // In a graph, the op can be given its own result.
        source.defining_op(builder) != Some(*op)
            && from.is_tensor(ctx)
            && from.encoding(ctx) == to.encoding(ctx)
            && sizes.all(|(&a, &b)| compatible(a, b))
    };
    sources.iter().zip(&results).all(can_stand_for).then_some(())?;
    for (source, result) in sources.iter_mut().zip(results) {
        let ty = result.ty(builder);
        if source.ty(builder) != ty {
            *source = tensor::Cast::build(builder, *source, ty).results(builder)[0];
        }
    }
    builder.replace(*op, &sources);
    Some(())
}

const ITERATORS: &str = "iterator_types";

/// Whether an attribute is one that `linalg.generic` declares.
fn is_trait(ctx: &Context, name: Name) -> bool {
    ["doc", "indexing_maps", ITERATORS, "library_call"].contains(&name.as_str(ctx))
}

/// `entries`, with `respell` applied to each of the iterator types.
fn with_iterators(
    ctx: &Context,
    mut entries: Entries,
    respell: impl Fn(Attribute) -> Option<Attribute>,
) -> Entries {
    for (_, value) in entries.iter_mut().filter(|(name, _)| name.as_str(ctx) == ITERATORS) {
        if let Some(kinds) = value.as_array(ctx) {
            *value = Attribute::array(
                ctx,
                &Few::from_iter(kinds.iter().map(|&kind| respell(kind).unwrap_or(kind))),
            );
        }
    }
    entries
}

/// The declared attributes in braces, with strings for the iterator types. It reads an alias of them too.
struct Traits;

impl Traits {
    const STARTS: &[&str] = &["{", "#"];

    fn parse(parser: &mut OpParser) -> Result<Entries> {
        let (start, ctx) = (parser.offset(), parser.ctx());
        let entries = parser
            .attribute()?
            .as_dictionary(ctx)
            .ok_or_else(|| parser.error_at(start, "expected a dictionary"))?;
        let respell = |kind: Attribute| {
            Some(IteratorType::build(ctx, IteratorType::from_spelling(kind.as_str(ctx)?)?))
        };
        let mut entries = with_iterators(ctx, entries.to_vec(), respell);
        entries.extend(dictionary(parser)?);
        Ok(entries)
    }

    fn print(printer: &mut OpPrinter, entries: &[(Name, Attribute)]) {
        let ctx = printer.ctx();
        let own = entries.iter().copied().filter(|(name, _)| is_trait(ctx, *name)).collect();
        let respell =
            |kind| Some(Attribute::string(ctx, &IteratorType::view(ctx, kind)?.spelling()));
        print_entries(printer, "", with_iterators(ctx, own, respell));
    }
}

/// `attrs = {…}`, with those that [`Traits`] leaves out.
struct OtherAttributes;

impl OtherAttributes {
    const STARTS: &[&str] = &[" ", "attrs", ""];

    fn parse(parser: &mut OpParser, _: &[(Name, Attribute)]) -> Result {
        if parser.eat_keyword("attrs") {
            parser.expect(Token::Equal)?;
            syntax::further_attributes(parser)?;
        }
        Ok(())
    }

    fn print(printer: &mut OpPrinter, entries: &[(Name, Attribute)]) {
        let ctx = printer.ctx();
        print_entries(
            printer,
            " attrs =  ",
            entries.iter().copied().filter(|(name, _)| !is_trait(ctx, *name)),
        );
    }
}

/// A region that must have its terminator, and shows it.
struct WholeBody;

impl WholeBody {
    const STARTS: &[&str] = &["{"];

    fn parse(parser: &mut OpParser) -> Result<Region> {
        parser.region(&[])
    }

    fn print(printer: &mut OpPrinter, body: Region) {
        printer.region(body, RegionStyle::FULL);
    }
}
