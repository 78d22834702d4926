//! The ops of `fir`.

mod call;
mod control;
mod coordinates;
mod descriptors;
mod globals;
mod memory;
mod shapes;
mod values;
mod variables;

pub use call::*;
pub use control::*;
pub use coordinates::*;
pub use descriptors::*;
pub use globals::*;
pub use memory::*;
use ods_runtime::prelude::*;
pub use shapes::*;
pub use values::*;
pub use variables::*;

use crate::types::{CharType, FirType, RecordType};

/// The rank of the shape, shift or slice `value`.
fn rank_of(ir: &Ir, value: Value) -> usize {
    value.ty(ir).dimensions(ir.ctx()).unwrap_or(0)
}

/// How many lengths it takes to know the size of a `scalar`.
fn open_lengths(ctx: &Context, scalar: Type) -> usize {
    match scalar.get::<RecordType>(ctx) {
        Some(record) => record.lengths().len(),
        None => scalar.get::<CharType>(ctx).is_some_and(|string| string.length == DYNAMIC).into(),
    }
}

/// Checks that `op` is `given` the lengths that `scalar` leaves open.
fn verify_lengths(op: OpId, ir: &Ir, scalar: Type, given: &[Value]) -> Result {
    if scalar.is_unregistered(ir.ctx()) {
        return Ok(());
    }
    let (given, open, scalar) =
        (given.len(), open_lengths(ir.ctx(), scalar), scalar.display(ir.ctx()));
    ensure!(given == open, op, ir, "has {given} length parameters, but '{scalar}' takes {open}");
    Ok(())
}
