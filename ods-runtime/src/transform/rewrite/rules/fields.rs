//! Finds the fields of an op's struct in its definition, while the compiler evaluates constants.
//!
//! A rule names a field twice: in a closure, from which rustc knows that it exists and what type it has, and as a
//! string, which leads here to its place in the op. So an op needs no code of its own for rules.

use std::marker::PhantomData;

use crate::define::op::parts::Part;
use crate::support::const_str::equal;
use crate::{Op, OpDef, OpHandle};

/// The definition of the op `O`.
pub const fn definition<O: Op>() -> &'static OpDef {
    <O::Handle as OpHandle>::DEFINITION
}

/// The type of the field that a closure picks.
#[inline]
pub fn field_type<O, T>(_: fn(&O) -> &T) -> PhantomData<T> {
    PhantomData
}

/// The type of a value.
#[inline]
pub fn type_of<T>(_: &T) -> PhantomData<T> {
    PhantomData
}

/// The part that the field `name` of `O` holds. If there is none, rustc reports the closure beside it.
pub const fn part<O: Op>(name: &str) -> Part {
    match find(definition::<O>(), name) {
        Some(part) => part,
        None => Part::Operand(0),
    }
}

pub(crate) const fn find(op: &OpDef, field: &str) -> Option<Part> {
    let (mut name, mut index) = (field, 0);
    while index < op.renamed.len() {
        if equal(op.renamed[index].0, field) {
            name = op.renamed[index].1;
        }
        index += 1;
    }
    // Constants have neither iterators nor closures.
    macro_rules! search {
        ($($list:ident.$name:tt => $part:ident),*) => {$(
            index = 0;
            while index < op.$list.len() {
                if equal(op.$list[index].$name, name) {
                    return Some(Part::$part(index));
                }
                index += 1;
            }
        )*};
    }
    search!(
        operands.name => Operand,
        attrs.name => Attr,
        results.name => Result,
        regions.name => Region,
        successors.0 => Successor
    );
    None
}
