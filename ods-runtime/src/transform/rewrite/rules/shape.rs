//! The left side of a rule as data, from which tests make instances.

use std::any::Any;

use super::matching::Test;
use crate::{Ir, OpDef};

/// An op of a left side.
pub struct OpShape {
    /// Its kind. The definition may name the rule, so a constant cannot hold it.
    pub definition: fn() -> &'static OpDef,
    /// What is asked of each field, by its name in Rust.
    pub fields: &'static [(&'static str, &'static [Demand])],
    /// The field of the one result that is meant, if one is.
    pub result: Option<&'static str>,
}

/// One of the things that a pattern asks of what it is matched against.
pub enum Demand {
    /// It is the same wherever this name stands.
    Name(&'static str),
    /// It is defined by such an op.
    Op(&'static OpShape),
    /// It has these members. Any number of others may stand at the position that is given.
    List(&'static [&'static [Demand]], Option<usize>),
    /// It is there, or not.
    Present(bool),
    /// It is a constant.
    Constant,
    /// It is an integer: one of those listed, if any are.
    Int(&'static [fn(&Ir) -> Option<i64>]),
    /// It is a float: one of those listed, if any are.
    Float(&'static [fn(&Ir) -> Option<f64>]),
    /// It is best one of these values of the field's type.
    OneOf(&'static [FieldValue]),
    /// Its type, or the attribute, meets a constraint.
    Meets(Test),
}

/// Makes a value of the type that a field has in its op's struct.
pub type FieldValue = fn(&Ir) -> Option<Box<dyn Any>>;

/// Serves a [`FieldValue`].
pub fn boxed<T: 'static>(value: Option<T>) -> Option<Box<dyn Any>> {
    Some(Box::new(value?))
}
