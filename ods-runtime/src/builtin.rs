//! The `builtin` dialect, which every context has.
//!
//! Parsing puts the ops of a text into a [`Module`], unless the text is one already.
//!
//! ```
//! use ods_runtime::prelude::*;
//!
//! let ctx = Context::new();
//! let mut ir = Ir::new(&ctx);
//! let module = ir.parse("%unused = builtin.unrealized_conversion_cast to i32")?;
//! assert!(module.print(&ir).starts_with("module {"));
//! # Ok::<(), Error>(())
//! ```

use crate::prelude::*;
use crate::transform::inline::Transfer;

/// The ops that all IR may use.
#[derive(Debug, Dialect)]
#[dialect(name = "builtin", ops(Module, UnrealizedConversionCast), interfaces(Inliner))]
pub struct BuiltinDialect;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Holds a unit of IR: one block of ops in any order, which may define symbols.
    pub op Module("builtin.module"): AffineScope + IsolatedFromAbove + NoRegionArguments + SymbolTable
        + Symbol + GraphRegionNoTerminator {
        attributes(sym_name: Optional<SymbolNameAttr>, sym_visibility: Optional<StrAttr>);
        regions(body: SizedRegion<1>);
        interfaces(SymbolOpInterface);
        format = "($sym_name^)? attr-dict-with-keyword $body";
        default_dialect = "builtin";
        verify = verify_module;
    }

    /// Stands for a conversion between types that a later step must resolve. It has no meaning of its own.
    pub op UnrealizedConversionCast("builtin.unrealized_conversion_cast"): Pure {
        operands(inputs: Variadic<AnyType>);
        results(outputs: Variadic<AnyType>);
        format = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict";
        verify = |op, ir| {
            ensure!(!op.outputs(ir).is_empty(), op, ir, "must have at least one result");
            Ok(())
        };
        fold = fold_cast;
    }
}

impl Inliner for BuiltinDialect {
    fn can_inline_region(&self, _: &Ir, _: Region, _: Region, _: Transfer) -> bool {
        false
    }

    fn can_inline_op(&self, ir: &Ir, op: OpId, _: Region, _: Transfer) -> bool {
        op.is::<UnrealizedConversionCastHandle>(ir)
    }
}

impl SymbolOpInterface for ModuleHandle {
    fn is_optional_symbol(&self) -> bool {
        true
    }
}

impl ModuleHandle {
    /// The module's block, which is added if the module has just been built.
    pub fn block(self, ir: &mut Ir) -> Block {
        let body = self.body(ir);
        body.entry(ir).unwrap_or_else(|| body.add_block(ir, &[]))
    }
}

fn verify_module(op: OpId, ir: &Ir) -> Result {
    match op
        .discardable_attrs(ir)
        .iter()
        .map(|(name, _)| name.as_str(ir.ctx()))
        .find(|name| !name.contains('.'))
    {
        Some(name) => Err(op
            .error(ir, format_args!("has the attribute '{name}', which lacks a dialect's prefix"))),
        None => Ok(()),
    }
}

/// A cast to the same types, or back from another cast, does nothing.
fn fold_cast(op: UnrealizedConversionCastHandle, ir: &Ir) -> Option<Vec<Value>> {
    let (inputs, wanted) = (op.inputs(ir), ir.types_of(op.outputs(ir)));
    let earlier =
        inputs.first().and_then(|input| input.defined_by::<UnrealizedConversionCastHandle>(ir));
    let undone =
        earlier.filter(|earlier| earlier.outputs(ir) == inputs).map(|earlier| earlier.inputs(ir));
    [Some(inputs), undone]
        .into_iter()
        .flatten()
        .find(|values| ir.types_of(values) == wanted)
        .map(<[Value]>::to_vec)
}
