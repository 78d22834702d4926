//! Interfaces: Rust traits that can be called on an op, type, attribute or dialect of unknown kind.
//!
//! Any trait that can be a `dyn` object is one. Implement it for an op's handle, list it under `interfaces(…)`,
//! and reach it with [`OpId::interface_ref`]. To give it rules of its own, implement [`VerifiedInterface`].
//!
//! ```
//! use ods_runtime::interfaces::{InterfaceCheck, VerifiedInterface};
//! use ods_runtime::prelude::*;
//!
//! trait Cost {
//!     fn cycles(&self, ir: &Ir) -> i64;
//! }
//!
//! fn cycles(op: OpId, ir: &Ir) -> Option<i64> {
//!     Some(op.interface_ref::<dyn Cost>(ir)?.with(|cost| cost.cycles(ir)))
//! }
//!
//! impl VerifiedInterface for dyn Cost {
//!     const CHECKS: &'static [InterfaceCheck] = &[InterfaceCheck::BeforeRegions(|op, ir| {
//!         ensure!(cycles(op, ir) > Some(0), op, ir, "must take time");
//!         Ok(())
//!     })];
//! }
//!
//! #[derive(Dialect)]
//! #[dialect(name = "cpu", ops(Wait))]
//! pub struct Cpu;
//!
//! #[derive(Op)]
//! #[op(name = "cpu.wait", interfaces(Cost), format = "$ticks attr-dict")]
//! pub struct Wait {
//!     #[attr(I64Attr)]
//!     pub ticks: i64,
//! }
//!
//! impl Cost for WaitHandle {
//!     fn cycles(&self, ir: &Ir) -> i64 {
//!         self.ticks(ir)
//!     }
//! }
//!
//! let mut ctx = Context::new();
//! ctx.register::<Cpu>();
//! let mut ir = Ir::new(&ctx);
//! let module = ir.parse("cpu.wait 3 cpu.wait 4")?;
//! assert_eq!(module.walk(&ir).filter_map(|op| cycles(op, &ir)).sum::<i64>(), 7);
//! assert!(ir.parse("cpu.wait 0").unwrap_err().to_string().contains("must take time"));
//! # Ok::<(), Error>(())
//! ```

mod branch;
mod call;
mod checks;
mod function;
mod int_range;
mod lookup;
mod loops;
pub(crate) mod region_branch;

pub use branch::{BranchOpInterface, SuccessorOperands};
pub use call::{CallOpInterface, CallableOpInterface, Callee};
pub(crate) use checks::InterfaceChecks;
pub use checks::{InterfaceCheck, VerifiedInterface};
pub use function::FunctionOpInterface;
pub(crate) use function::check_function;
pub use int_range::InferIntRangeInterface;
pub use lookup::InterfaceRef;
pub use loops::{LoopCounter, LoopLikeOpInterface};
pub use region_branch::{
    FlowEdge, FlowPoint, RegionBranchOpInterface, RegionBranchTerminatorOpInterface,
};

pub use crate::values::types::ShapedType;

use crate::define::symbols::SymbolTables;
use crate::define::traits::{Effect, Effects};
use crate::values::types::quoted_types;
use crate::{Attribute, Builder, Context, Ir, OpId, Result, Type, Value};

/// An op that can work out its result types. The option `infer` implements it.
pub trait InferTypeOpInterface {
    /// The result types, from the operands, attributes and regions. The op may have no results yet.
    ///
    /// # Errors
    /// If the op is such that it has no result types.
    fn infer_result_types(&self, ir: &Ir) -> Result<Vec<Type>>;
}

impl VerifiedInterface for dyn InferTypeOpInterface {
    const CHECKS: &'static [InterfaceCheck] = &[InterfaceCheck::AfterRegions(verify_inferred)];
}

fn verify_inferred(op: OpId, ir: &Ir) -> Result {
    let Some(infers) = op.interface_ref::<dyn InferTypeOpInterface>(ir) else { return Ok(()) };
    let inferred = match infers.with(|op| op.infer_result_types(ir)) {
        // The function may be the stub that is not written.
        Err(_) if op.definition(ir).is_some_and(|op| op.unwritten.is_some()) => return Ok(()),
        inferred => inferred?,
    };
    let actual = op.results(ir).iter().map(|result| result.ty(ir));
    if actual.clone().eq(inferred.iter().copied()) {
        return Ok(());
    }
    let (inferred, actual) = (quoted_types(ir.ctx(), inferred), quoted_types(ir.ctx(), actual));
    Err(op.error(ir, format_args!("must have the result type {inferred}, but has {actual}")))
}

/// An op that refers to symbols, and checks what they name.
pub trait SymbolUserOpInterface {
    /// Checks the references, after all ops of the symbol table have been verified.
    ///
    /// # Errors
    /// If a symbol is missing, or of the wrong kind or type.
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result;
}

impl VerifiedInterface for dyn SymbolUserOpInterface {
    const CHECKS: &'static [InterfaceCheck] = &[InterfaceCheck::SymbolUses(verify_symbol_uses)];
}

fn verify_symbol_uses(op: OpId, ir: &Ir, symbols: &mut SymbolTables) -> Result {
    let Some(user) = op.interface_ref::<dyn SymbolUserOpInterface>(ir) else { return Ok(()) };
    user.with(|user| user.verify_symbol_uses(ir, symbols))
}

/// More about an op that has the trait [`Symbol`](crate::traits::Symbol).
pub trait SymbolOpInterface {
    /// Whether the op only declares what is defined elsewhere. A declaration cannot be public.
    fn is_declaration(&self, ir: &Ir) -> bool {
        let _ = ir;
        false
    }

    /// Whether the op may go without a name.
    fn is_optional_symbol(&self) -> bool {
        false
    }

    /// Whether the op may be removed if it is not public and nothing refers to it.
    fn can_discard(&self, ir: &Ir) -> bool {
        let _ = ir;
        true
    }
}

/// An op whose effects depend on its operands or attributes. Others declare theirs, with `effects(…)` or traits.
///
/// Implement one of the two methods. With neither, the op may do anything.
pub trait MemoryEffectsOpInterface {
    /// The kinds of effects that running this op may have. An allocation is of its results.
    fn memory_effects(&self, ir: &Ir) -> Effects {
        self.list_effects(ir).map_or(Effects::ALL, |effects| Effects::of(&effects))
    }

    /// Each effect, with what it is on; `None` leaves the answer to [`memory_effects`](Self::memory_effects).
    fn list_effects(&self, ir: &Ir) -> Option<Vec<Effect>> {
        let _ = ir;
        None
    }
}

/// An op of which only some regions are graphs. If all are, it has the trait
/// [`HasOnlyGraphRegion`](crate::traits::HasOnlyGraphRegion) instead.
pub trait RegionKindInterface {
    /// Whether a value may be used before it is defined in `region`. It counts only while that has one block.
    fn is_graph(&self, ir: &Ir, region: crate::Region) -> bool;
}

/// An op that is speculatable for some operands only, as a division is.
///
/// If it also has the trait [`RecursivelySpeculatable`](crate::traits::RecursivelySpeculatable), the ops inside it must
/// be speculatable too.
pub trait ConditionallySpeculatable {
    /// Whether this op ends and has no undefined behaviour.
    fn can_speculate(&self, ir: &Ir) -> bool;
}

/// A dialect that can turn the result of a fold into an op.
pub trait MaterializeConstant {
    /// Builds a [`ConstantLike`](crate::traits::ConstantLike) op that has `value` and the type `ty`, or nothing if
    /// the dialect has no such op.
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value>;
}

/// A dialect whose ops may be valid only while their operands are defined directly in an
/// [`AffineScope`](crate::traits::AffineScope). No op is sunk out of a block of such a scope that holds any of them.
pub trait UsesAffineSymbols {}

/// A dialect that checks the discardable attributes whose names start with its prefix, on any op.
pub trait VerifyDiscardableAttr {
    /// Checks one attribute of `op`.
    ///
    /// # Errors
    /// If the attribute is unknown, or wrong for this op.
    fn verify_discardable_attr(&self, ir: &Ir, op: OpId, name: &str, value: Attribute) -> Result;

    /// Checks one attribute that `function` gives its argument of the number `index`. By default any will do.
    ///
    /// # Errors
    /// If the attribute is unknown, or wrong for this argument.
    fn verify_argument_attr(
        &self,
        ir: &Ir,
        function: OpId,
        index: usize,
        name: &str,
        value: Attribute,
    ) -> Result {
        let _ = (ir, function, index, name, value);
        Ok(())
    }

    /// The same for its result of the number `index`.
    ///
    /// # Errors
    /// If the attribute is unknown, or wrong for this result.
    fn verify_result_attr(
        &self,
        ir: &Ir,
        function: OpId,
        index: usize,
        name: &str,
        value: Attribute,
    ) -> Result {
        let _ = (ir, function, index, name, value);
        Ok(())
    }
}

/// The dialect that checks the attributes of this name.
fn checker_of(ctx: &Context, name: &str) -> Option<&'static dyn VerifyDiscardableAttr> {
    ctx.load_dialect(name.split_once('.')?.0)?.interface(ctx)
}

/// Shows each discardable attribute of `op` to the dialect that its prefix names.
#[inline(never)]
pub(crate) fn verify_discardable(op: OpId, ir: &Ir) -> Result {
    let ctx = ir.ctx();
    for (name, value) in op.discardable_attrs(ir) {
        let name = name.as_str(ctx);
        if let Some(checker) = checker_of(ctx, name) {
            checker
                .verify_discardable_attr(ir, op, name, *value)
                .map_err(|error| error.or_at(op.location(ir)))?;
        }
    }
    Ok(())
}
