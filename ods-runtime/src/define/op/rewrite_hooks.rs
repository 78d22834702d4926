//! What the `fold` and `patterns` of an op's declaration return.

use std::cell::RefCell;

use smallvec::SmallVec;

use crate::define::traits::ConstantLike;
use crate::{Attribute, Builder, Ir, OpId, Value};

/// What one result of an op is known to be.
///
/// A `fold` function returns an `Option` of this, of a [`Value`] or of an [`Attribute`], or, for an op with several
/// results, of an array or vector of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Folded {
    /// A value that exists already.
    Value(Value),
    /// A constant.
    Constant(Attribute),
}

impl From<Value> for Folded {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Attribute> for Folded {
    fn from(constant: Attribute) -> Self {
        Self::Constant(constant)
    }
}

/// One [`Folded`] for each result.
pub type Folds = SmallVec<[Folded; 2]>;

/// What a `fold` function may return in its `Option`.
#[diagnostic::on_unimplemented(
    message = "a `fold` function cannot return `Option<{Self}>`",
    note = "return an `Option` of `Value`, `Attribute` or `Folded`, or of an array or `Vec` of them"
)]
pub trait IntoFolds {
    /// One entry for each result.
    fn into_folds(self) -> Folds;
}

macro_rules! single_folds {
    ($($single:ty)*) => {$(
        impl IntoFolds for $single {
            fn into_folds(self) -> Folds {
                [self].into_folds()
            }
        }
    )*};
}
single_folds!(Value Attribute Folded);

impl<T: Into<Folded>, const N: usize> IntoFolds for [T; N] {
    fn into_folds(self) -> Folds {
        self.into_iter().map(Into::into).collect()
    }
}

impl<T: Into<Folded>> IntoFolds for Vec<T> {
    fn into_folds(self) -> Folds {
        self.into_iter().map(Into::into).collect()
    }
}

/// Converts what a `fold` function returned.
pub fn folds(returned: Option<impl IntoFolds>) -> Option<Folds> {
    returned.map(IntoFolds::into_folds)
}

/// A pattern of an op's declaration, with its name.
pub struct PatternDef(pub &'static str, pub fn(OpId, &mut Builder) -> bool);

/// What a pattern may return to say whether it changed the IR.
///
/// Only this crate implements it.
#[diagnostic::on_unimplemented(
    message = "a pattern cannot return `{Self}`",
    note = "return whether it applied, as a `bool` or an `Option<()>`"
)]
pub trait Applied {
    /// Whether the pattern applied.
    #[doc(hidden)]
    fn applied(self) -> bool;
}

impl Applied for bool {
    fn applied(self) -> bool {
        self
    }
}

impl Applied for Option<()> {
    fn applied(self) -> bool {
        self.is_some()
    }
}

thread_local! {
    /// What an analysis takes for constants while it asks an op about them, sorted by value. So folds and choices of a
    /// branch, which read the IR, serve analyses too. It is not in the `Ir`, which threads share.
    static ASSUMED: RefCell<Vec<(Value, Attribute)>> = const { RefCell::new(Vec::new()) };
}

/// Calls `ask` while [`Value::constant`] gives `constants` for their values.
pub(crate) fn assuming<T>(
    constants: impl Iterator<Item = (Value, Attribute)>,
    ask: impl FnOnce() -> T,
) -> T {
    /// Forgets them even if `ask` panics.
    struct Forget;

    impl Drop for Forget {
        fn drop(&mut self) {
            ASSUMED.with_borrow_mut(Vec::clear);
        }
    }

    let _forget = Forget;
    ASSUMED.with_borrow_mut(|assumed| {
        assumed.extend(constants);
        assumed.sort_unstable_by_key(|(value, _)| *value);
    });
    ask()
}

fn assumed(value: Value) -> Option<Attribute> {
    ASSUMED.with_borrow(|assumed| {
        Some(assumed[assumed.binary_search_by_key(&value, |(known, _)| *known).ok()?].1)
    })
}

impl Value {
    /// The constant that the value is, if a [`ConstantLike`] op defines it. While an analysis tries an op's `fold`, this
    /// also gives what it knows of that op's operands.
    #[inline]
    #[track_caller]
    pub fn constant(self, ir: &Ir) -> Option<Attribute> {
        let Some(op) = self.defining_op(ir).filter(|op| op.has_trait::<ConstantLike>(ir)) else {
            return assumed(self);
        };
        match op.definition(ir)?.fold?(op, ir)?[..] {
            [Folded::Constant(constant)] => Some(constant),
            _ => None,
        }
    }

    /// The constant integer that the value is, read as signed.
    #[track_caller]
    pub fn constant_i64(self, ir: &Ir) -> Option<i64> {
        self.constant(ir)?.as_i64(ir.ctx())
    }
}
