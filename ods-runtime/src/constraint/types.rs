//! Constraints on types.

use super::TypeConstraint;
use crate::{Context, Type};

/// Any type.
#[derive(Debug)]
pub struct AnyType;

impl TypeConstraint for AnyType {
    fn summary() -> String {
        "any type".into()
    }
    fn matches(_: &Context, _: Type) -> bool {
        true
    }
}
