//! Copying and freeing buffers.

use ods_runtime::prelude::*;

use crate::arith;
use crate::memref::fold::skip_casts;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Gives a buffer with the contents of `input`, which is to be freed by itself.
    ///
    /// The two may share their memory, so to write to either afterwards is undefined behaviour.
    ///
    /// ```mlir
    /// %own = bufferization.clone %m : memref<?xf32> to memref<?xf32>
    /// ```
    pub op CloneOp("bufferization.clone") {
        operands(#[effects(MemRead)] input: AnyRankedOrUnrankedMemRef);
        results(#[effects(MemWrite, MemAlloc)] output: AnyRankedOrUnrankedMemRef);
        format = "$input attr-dict `:` type($input) `to` type($output)";
        patterns(skip_casts);
    }

    /// Frees each of `memrefs` whose condition holds, unless it shares its allocation with one that is `retained`.
    ///
    /// An allocation that is listed several times is freed once. Each memref must be as it was allocated, not a view.
    /// There is a result for each retained memref: whether it shares an allocation with one whose condition holds, and
    /// so has taken over the duty to free that.
    ///
    /// ```mlir
    /// %owns = bufferization.dealloc (%a, %b : memref<2xf32>, memref<4xi8>) if (%p, %q) retain (%r : memref<?xf32>)
    /// ```
    pub op Dealloc("bufferization.dealloc"): TypesMatchWith(memrefs, conditions, condition_type) {
        operands(
            memrefs: Variadic<AnyRankedOrUnrankedMemRef>,
            conditions: Variadic<I1>,
            retained: Variadic<AnyRankedOrUnrankedMemRef>,
        );
        results(updated_conditions: Variadic<I1>);
        rename_all = "camelCase";
        format = "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
            (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict";
        infer = |op, ir| Ok(vec![Type::I1; op.retained(ir).len()]);
        verify = verify_dealloc;
        patterns(drop_false_conditions, erase_empty_dealloc);
    }
}

fn condition_type(_: &Context, _: Type) -> Option<Type> {
    Some(Type::I1)
}

fn verify_dealloc(op: DeallocHandle, ir: &Ir) -> Result {
    let (memrefs, conditions) = (op.memrefs(ir).len(), op.conditions(ir).len());
    ensure!(memrefs == conditions, op, ir, "has {conditions} conditions for {memrefs} memrefs");
    Ok(())
}

fn drop_false_conditions(op: DeallocHandle, builder: &mut Builder) -> bool {
    let pairs = op.memrefs(builder).iter().copied().zip(op.conditions(builder).iter().copied());
    let (memrefs, conditions): (Vec<_>, Vec<_>) = pairs
        .filter(|(_, condition)| condition.constant(builder) != Some(Attribute::FALSE))
        .unzip();
    let is_shorter = memrefs.len() < op.memrefs(builder).len();
    if is_shorter {
        op.set_memrefs(builder, &memrefs).set_conditions(builder, &conditions);
    }
    is_shorter
}

/// With nothing to free, there is no duty to pass on.
fn erase_empty_dealloc(op: DeallocHandle, builder: &mut Builder) -> bool {
    if !op.memrefs(builder).is_empty() {
        return false;
    }
    let results = match op.retained(builder).len() {
        0 => Vec::new(),
        count => vec![arith::Constant::integer(builder, Type::I1, 0); count],
    };
    builder.replace(op, &results);
    true
}
