//! Affine expressions, and the maps and integer sets that are made of them.

mod expr;
mod map;
mod simplify;

pub(crate) use expr::ExprData;
pub use expr::{AffineExpr, AffineExprKind, AffineOp};
pub use map::{AffineConstraint, AffineMap, IntegerSet};
pub(crate) use map::{MapData, SetData};
