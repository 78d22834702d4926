//! The `fircg` dialect: ops of `fir` with their shapes and slices spelled out, ready for code generation.

use ods_runtime::prelude::*;

use crate::constraints::*;
use crate::types::RefType;

/// The `fircg` dialect.
#[derive(Debug, Dialect)]
#[dialect(name = "fircg", ops(ExtEmbox, ExtRebox, ExtArrayCoor), depends(crate::Fir))]
pub struct FirCg;

define_ops! {
    class Extended<T> {
        operands(base: T, shape: Variadic<AnyInt>, shift: Variadic<AnyInt>);
        operands(slice: Variadic<AnyInt>, subcomponent: Variadic<Coordinate>);
    }

    /// A `fir.embox` of an array.
    pub op ExtEmbox("fircg.ext_embox"): Extended<AnyRef> {
        operands(substr: Variadic<AnyInt>, len_params: Variadic<AnyInt>, source_box: Optional<Descriptor>);
        attributes(allocator_idx: Optional<I32Attr>);
        results(result: Descriptor);
        format = "$base (`(` $shape^ `)`)? (`origin` $shift^)? (`[` $slice^ `]`)? (`path` $subcomponent^)? \
            (`substr` $substr^)? (`typeparams` $len_params^)? (`source_box` $source_box^)? \
            attr-dict `:` functional-type(operands, results)";
    }

    /// A `fir.rebox`.
    pub op ExtRebox("fircg.ext_rebox"): Extended<Descriptor> {
        operands(substr: Variadic<AnyInt>);
        results(result: Descriptor);
        format = "$base (`(` $shape^ `)`)? (`origin` $shift^)? (`[` $slice^ `]`)? (`path` $subcomponent^)? \
            (`substr` $substr^)? attr-dict `:` functional-type(operands, results)";
    }

    /// A `fir.array_coor`.
    pub op ExtArrayCoor("fircg.ext_array_coor"): Extended<Variable> {
        operands(indices: Variadic<Coordinate>, len_params: Variadic<AnyInt>);
        results(result: RefType);
        format = "$base (`(` $shape^ `)`)? (`origin` $shift^)? (`[` $slice^ `]`)? (`path` $subcomponent^)? \
            `<` $indices `>` (`typeparams` $len_params^)? attr-dict `:` functional-type(operands, results)";
    }
}
