//! Making masks, and running an op under one.

use ods_runtime::prelude::*;
use ods_runtime::traits::QualifiesNestedOps;

use super::shape::{Dim, dims, shape};
use super::syntax::Required;
use super::{fold, patterns};

/// An op that a [`MaskingOpInterface`] can restrict to some lanes.
pub trait MaskableOpInterface {
    /// The type that its mask must have; `None` if no mask fits it.
    fn mask_type(&self, ir: &Ir) -> Option<Type>;

    /// Whether the lanes of its result that are masked off can be taken from another vector.
    fn supports_passthru(&self) -> bool {
        false
    }
}

/// An op that runs the op inside it on some lanes only.
pub trait MaskingOpInterface {
    /// The lanes that take part.
    fn mask(&self, ir: &Ir) -> Value;

    /// The op inside, if there is one.
    fn masked_op(&self, ir: &Ir) -> Option<OpId>;

    /// What the other lanes of the result are taken from.
    fn passthru(&self, ir: &Ir) -> Option<Value>;
}

/// Whether `op` stands directly inside a [`MaskingOpInterface`]. It then means something else than it would outside, so
/// a rewrite must leave it alone or take the mask into account.
pub fn is_masked(op: OpId, ir: &Ir) -> bool {
    op.parent_op(ir)
        .is_some_and(|parent| parent.interface_ref::<dyn MaskingOpInterface>(ir).is_some())
}

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Gives a mask in which a lane is set if each of its indices is below the size that is listed for that dimension.
    ///
    /// The sizes are all 0 or all positive, and that of a scalable dimension is 0 or all of it. A mask of rank 0 has one
    /// size, 0 or 1.
    ///
    /// ```mlir
    /// %corner = vector.constant_mask [3, 2] : vector<4x8xi1>
    /// ```
    pub op ConstantMask("vector.constant_mask"): Pure {
        attributes(mask_dim_sizes: DenseI64ArrayAttr);
        results(result: VectorOfAnyRankOf<I1>);
        format = "$mask_dim_sizes attr-dict `:` type($result)";
        verify = verify_constant_mask;
        fold = fold::constant_mask;
    }

    /// Like a [`ConstantMask`], but with sizes that are values. Each is clamped between 0 and its dimension.
    pub op CreateMask("vector.create_mask"): Pure {
        operands(sizes: Variadic<Index>);
        results(result: VectorOfAnyRankOf<I1>);
        format = "$sizes attr-dict `:` type($result)";
        verify = |op, ir| check_size_count(*op, ir, op.result(ir), op.sizes(ir).len());
        patterns(patterns::fix_mask_sizes);
    }

    /// Runs one op, a [`MaskableOpInterface`], on the lanes that are set in `mask`, and gives its results. The other lanes
    /// touch no memory and add nothing to a reduction. In the result of a read, they are those of `passthru`, if given.
    ///
    /// The region may also just yield values from outside.
    ///
    /// ```mlir
    /// %sum = vector.mask %lanes { vector.reduction <add>, %v : vector<8xf32> into f32 } : vector<8xi1> -> f32
    /// ```
    pub op Mask("vector.mask"): SingleBlockImplicitTerminator<Yield> + RecursiveMemoryEffects + NoRegionArguments
        + QualifiesNestedOps
    {
        operands(mask: VectorOfNonZeroRankOf<I1>, passthru: Optional<AnyType>);
        results(results: Variadic<AnyType>);
        regions(mask_region: SizedRegion<1>);
        interfaces(MaskingOpInterface);
        format = "$mask (`,` custom<Required>($passthru)^)? custom<MaskedOp>($mask_region) attr-dict
            `:` type($mask) arrow-type($results) implied<passthru_type>(type($passthru), type($results))";
        can_print = MaskedOp::can_print;
        verify_regions = verify_mask;
        patterns(patterns::dissolve_mask);
    }

    /// Ends the region of a `vector.mask`, with the values that become its results.
    pub op Yield("vector.yield"): Pure + ReturnLike + Terminator {
        operands(values: Variadic<AnyType>);
        format = "attr-dict ($values^ `:` type($values))?";
    }
}

impl Mask {
    /// Builds a mask around the one op that `masked` builds, with the same results.
    pub fn around<H: Into<OpId>>(
        builder: &mut Builder,
        mask: Value,
        passthru: Option<Value>,
        masked: impl FnOnce(&mut Builder) -> H,
    ) -> MaskHandle {
        // The op is built first, as it gives the types. Whatever else the closure builds so stays in front of the mask.
        let inner = masked(builder).into();
        let results = inner.results(builder).to_vec();
        let op = Self::build(builder, mask, passthru, &builder.types_of(&results));
        let end =
            builder.fill(op.mask_region(builder), &[], |inside, _| Yield::build(inside, &results));
        inner.move_to(builder, InsertPoint::Before(*end));
        op
    }
}

impl MaskHandle {
    pub(super) fn terminator(self, ir: &Ir) -> Option<OpId> {
        self.mask_region(ir).entry(ir)?.last_op(ir)
    }
}

impl MaskingOpInterface for MaskHandle {
    fn mask(&self, ir: &Ir) -> Value {
        MaskHandle::mask(*self, ir)
    }

    fn masked_op(&self, ir: &Ir) -> Option<OpId> {
        self.terminator(ir)?.previous(ir)
    }

    fn passthru(&self, ir: &Ir) -> Option<Value> {
        MaskHandle::passthru(*self, ir)
    }
}

/// The dimensions that the sizes of a mask refer to. One of rank 0 has a single lane.
pub(super) fn mask_dims<'c>(mask: Value, ir: &Ir<'c>) -> impl Iterator<Item = Dim> + use<'c> {
    dims(ir.ctx(), mask.ty(ir)).chain(shape(mask, ir).is_empty().then_some(Dim::fixed(1)))
}

fn check_size_count(op: OpId, ir: &Ir, mask: Value, given: usize) -> Result {
    let wanted = mask_dims(mask, ir).count();
    ensure!(given == wanted, op, ir, "needs {wanted} sizes, but has {given}");
    Ok(())
}

fn verify_constant_mask(op: ConstantMaskHandle, ir: &Ir) -> Result {
    let (mask, sizes) = (op.result(ir), op.mask_dim_sizes(ir));
    check_size_count(*op, ir, mask, sizes.len())?;
    for (&size, dim) in sizes.iter().zip(mask_dims(mask, ir)) {
        ensure!((0..=dim.size).contains(&size), op, ir, "cannot set {size} lanes of {}", dim.size);
        let is_uniform = size == 0 || size == dim.size;
        ensure!(
            is_uniform || !dim.is_scalable,
            op,
            ir,
            "must set all or none of a scalable dimension"
        );
    }
    let agree = !sizes.contains(&0) || sizes.iter().all(|&size| size == 0);
    ensure!(agree, op, ir, "must have only sizes of 0 if it has one");
    Ok(())
}

fn verify_mask(op: MaskHandle, ir: &Ir) -> Result {
    let (ctx, results) = (ir.ctx(), op.results(ir));
    let Some(yielded) = op.terminator(ir).map(|end| end.operands(ir)) else {
        return Err(op.error(ir, "must have a region that ends in 'vector.yield'"));
    };
    ensure!(
        yielded.len() == results.len(),
        op,
        ir,
        "yields {} values for {} results",
        yielded.len(),
        results.len()
    );
    let Some(inner) = op.masked_op(ir) else { return Ok(()) };
    ensure!(inner.previous(ir).is_none(), op, ir, "can only mask one op");
    ensure!(inner.results(ir) == yielded, op, ir, "must yield the results of the op that it masks");
    let types = results.iter().map(|result| result.ty(ir));
    let are_alike = types.clone().eq(yielded.iter().map(|value| value.ty(ir)));
    ensure!(are_alike, op, ir, "must have the result types of the op that it masks");
    ensure!(
        types.clone().filter(|ty| ty.is_vector(ctx)).count() <= 1,
        op,
        ir,
        "can only give one vector"
    );
    if let Some(passthru) = op.passthru(ir) {
        ensure!(
            types.eq([passthru.ty(ir)]),
            op,
            ir,
            "needs one result, of the type of its passthru"
        );
    }
    if inner.definition(ir).is_none() {
        return Ok(());
    }
    let maskable = inner.interface_ref::<dyn MaskableOpInterface>(ir);
    let asked =
        maskable.map(|inner| inner.with(|inner| (inner.mask_type(ir), inner.supports_passthru())));
    let Some((Some(wanted), supports_passthru)) = asked else {
        return Err(op.error(ir, format_args!("cannot mask '{}'", inner.name(ir))));
    };
    ensure!(op.mask(ir).ty(ir) == wanted, op, ir, "needs a mask of type '{}'", wanted.display(ctx));
    let may_pass = supports_passthru || op.passthru(ir).is_none();
    ensure!(may_pass, op, ir, "cannot have a passthru for '{}'", inner.name(ir));
    Ok(())
}

fn passthru_type(_: &Context, results: &[Type]) -> Result<Type> {
    results.first().copied().ok_or_else(|| Error::message("a mask with a passthru needs a result"))
}

/// `{ op }`: the first op of the region, on one line. The yield of its results is left out.
struct MaskedOp;

impl MaskedOp {
    const STARTS: &[&str] = &["{"];

    fn parse(parser: &mut OpParser) -> Result<Region> {
        let region = parser.region(&[])?;
        let ir = parser.ir();
        let block = region.entry(ir).unwrap_or_else(|| region.add_block(ir, &[]));
        let last = block.last_op(ir);
        if !last.is_some_and(|last| last.is::<YieldHandle>(ir)) {
            let results = last.map_or(Vec::new(), |last| last.results(ir).to_vec());
            let end = Yield::build(&mut Builder::at_end(ir, block), &results);
            parser.when_made(move |op, ir| {
                let location = op.location(ir);
                end.set_location(ir, location);
                Ok(())
            });
        }
        Ok(region)
    }

    fn print(printer: &mut OpPrinter, region: Region) {
        printer.text("{ ");
        region.ops(printer.ir()).take(1).for_each(|first| printer.embedded_op(first));
        printer.text(" }");
    }

    fn can_print(op: MaskHandle, ir: &Ir) -> bool {
        op.masked_op(ir).is_none()
            || op.terminator(ir).is_some_and(|end| end.discardable_attrs(ir).is_empty())
    }
}
