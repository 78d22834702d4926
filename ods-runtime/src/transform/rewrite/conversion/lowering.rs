//! What a lowering pattern is given, and what it gives back.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use super::TypeConverter;
use crate::{OpId, Type, Value};

/// What a lowering pattern made of its op.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Lowered {
    /// These values stand for its results, and it can be erased. A result whose type splits takes one for each part.
    Replaced(Vec<Value>),
    /// It was changed where it stands.
    InPlace,
    /// The results of this op stand for its own, as in [`Lowered::Replaced`].
    ReplacedBy(OpId),
    /// It can be erased. Whatever uses its results must go too, before the conversion ends.
    Erased,
}

impl Lowered {
    /// [`Lowered::ReplacedBy`], from the handle that a builder gives.
    pub fn by(op: impl Into<OpId>) -> Self {
        Self::ReplacedBy(op.into())
    }
}

impl From<Value> for Lowered {
    fn from(value: Value) -> Self {
        Self::Replaced(vec![value])
    }
}

impl From<Vec<Value>> for Lowered {
    fn from(values: Vec<Value>) -> Self {
        Self::Replaced(values)
    }
}

/// What a lowering pattern can ask besides its op. It dereferences to the [`TypeConverter`].
#[derive(Debug)]
pub struct Lowering<'a> {
    pub(super) types: &'a TypeConverter,
    pub(super) operand_types: &'a [Type],
    /// The operands that become several values or none.
    pub(super) split: HashMap<Value, Vec<Value>>,
    pub(super) reason: Mutex<Option<String>>,
}

impl Lowering<'_> {
    /// The types that the op's operands had before they were converted.
    pub fn original_operand_types(&self) -> &[Type] {
        self.operand_types
    }

    /// The values that stand for an operand of the op. One whose type splits is still in the op as it was; any other
    /// has been converted there, and stands for itself.
    pub fn parts(&self, operand: Value) -> Vec<Value> {
        self.all_parts(&[operand])
    }

    /// The [parts](Lowering::parts) of each of `operands`, in one list.
    pub fn all_parts(&self, operands: &[Value]) -> Vec<Value> {
        operands.iter().flat_map(|operand| self.lend_parts(operand)).copied().collect()
    }

    pub(super) fn lend_parts<'s>(&'s self, operand: &'s Value) -> &'s [Value] {
        self.split.get(operand).map_or(std::slice::from_ref(operand), Vec::as_slice)
    }

    /// Says why the pattern does not apply, and gives the `None` for it to return. If no other pattern lowers the op,
    /// the error has the reason.
    #[must_use = "return this from the pattern"]
    pub fn decline<T>(&self, reason: impl fmt::Display) -> Option<T> {
        *self.reason.lock().unwrap_or_else(PoisonError::into_inner) = Some(reason.to_string());
        None
    }

    pub(super) fn take_reason(&mut self) -> Option<String> {
        self.reason.get_mut().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl std::ops::Deref for Lowering<'_> {
    type Target = TypeConverter;

    fn deref(&self) -> &TypeConverter {
        self.types
    }
}
