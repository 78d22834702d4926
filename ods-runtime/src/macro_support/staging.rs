//! The macros `build!` and `replace!`, which finish reading the IR before they borrow it to change it.

use smallvec::SmallVec;

use crate::{Builder, Ir, OpHandle, OpId, Value};

/// Calls an op's `build` with arguments that it could not take directly: `build!(b, AddI(product, x))`.
///
/// - An op with one result stands for that value.
/// - A list of values may be borrowed from the builder, as `op.values(b)` is.
/// - An argument may build an op itself. They are evaluated from left to right.
/// - `[a, b]` is a list whose members are treated in the same way.
///
/// The first argument is the name of a [`Builder`], or of a mutable reference to one. Each other must have a type of
/// its own: write `i64::from(n)`, not `n.into()`.
///
/// ```
/// use ods_runtime::builtin::UnrealizedConversionCast as Cast;
/// use ods_runtime::prelude::*;
/// use ods_runtime::{build, replace};
///
/// let ctx = Context::new();
/// let mut ir = Ir::new(&ctx);
/// let module = ir.parse("module {}")?;
/// let block = module.regions(&ir)[0].entry(&ir).unwrap();
/// let b = &mut Builder::at_end(&mut ir, block);
/// let first = build!(b, Cast([], [Type::I1]));
/// let second = build!(b, Cast([first, build!(b, Cast([], [Type::I8]))], [Type::I1, Type::I8]));
/// let third = build!(b, Cast(second.outputs(b), [Type::I16]));
/// replace!(b, second, second.inputs(b));
/// assert_eq!(third.inputs(b)[0], first.outputs(b)[0]);
/// # Ok::<(), Error>(())
/// ```
///
/// # Panics
/// If an op that stands for a value has more or less than one result.
#[macro_export]
macro_rules! build {
    ($builder:ident, $($op:ident)::+ ($($arguments:tt)*) $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::__private::staging::{Reborrow as _, StageAsItIs as _};
        $crate::__stage!($builder [$($op)::+] [] $($arguments)*)
    }};
}

/// [`Builder::replace`], with values that may be borrowed from the builder: `replace!(b, op, end.values(b))`.
///
/// The last argument is a list of values, one value, an op that stands for all its results, or `[a, b]` as in
/// [`build!`]. It may build that op.
#[macro_export]
macro_rules! replace {
    ($builder:ident, $op:expr, [$($value:expr),* $(,)?] $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::__private::staging::StageAsItIs as _;
        let (op, values) = ($op, [$($crate::__private::staging::Argument($value).stage(&$builder).pass()),*]);
        $builder.replace(op, &values)
    }};
    ($builder:ident, $op:expr, $values:expr $(,)?) => {{
        let (op, values) = ($op, $crate::__private::staging::Values::copy($values, &$builder));
        $builder.replace(op, &values)
    }};
}

/// Stages one argument after another. A `match` keeps the temporaries of each alive until the call.
#[doc(hidden)]
#[macro_export]
macro_rules! __stage {
    ($builder:ident [$($op:tt)*] [$($staged:expr,)*]) => {
        $($op)*::build($builder.reborrow_builder(), $($staged),*)
    };
    ($builder:ident $op:tt [$($staged:expr,)*] [$($member:expr),* $(,)?] $(, $($rest:tt)*)?) => {
        match [$($crate::__private::staging::Argument($member).stage(&$builder).pass()),*] {
            list => $crate::__stage!($builder $op [$($staged,)* &list,] $($($rest)*)?),
        }
    };
    ($builder:ident $op:tt [$($staged:expr,)*] $argument:expr $(, $($rest:tt)*)?) => {
        match $crate::__private::staging::Argument($argument).stage(&$builder) {
            argument => $crate::__stage!($builder $op [$($staged,)* argument.pass(),] $($($rest)*)?),
        }
    };
}

/// An argument as it was written. Its own `stage` is found before that of [`StageAsItIs`].
pub struct Argument<T>(pub T);

/// An argument that is passed by value.
pub struct Ready<T>(T);

/// A list that no longer borrows the IR.
pub struct Copied(SmallVec<[Value; 4]>);

impl Argument<&[Value]> {
    /// Copies the list.
    pub fn stage(self, _: &Ir) -> Copied {
        Copied(self.0.into())
    }
}

impl Argument<OpId> {
    /// Takes the op's only result.
    #[track_caller]
    pub fn stage(self, ir: &Ir) -> Ready<Value> {
        match *self.0.results(ir) {
            [result] => Ready(result),
            ref all => {
                panic!("'{}' has {} results, and so is not one value", self.0.name(ir), all.len())
            }
        }
    }
}

impl<H: OpHandle> Argument<H> {
    /// Takes the op's only result.
    #[track_caller]
    pub fn stage(self, ir: &Ir) -> Ready<Value> {
        Argument(self.0.id()).stage(ir)
    }
}

/// Serves all other arguments.
pub trait StageAsItIs<T> {
    /// Changes nothing.
    fn stage(self, ir: &Ir) -> Ready<T>;
}

impl<T> StageAsItIs<T> for Argument<T> {
    fn stage(self, _: &Ir) -> Ready<T> {
        Ready(self.0)
    }
}

impl<T> Ready<T> {
    /// What `build` gets.
    pub fn pass(self) -> T {
        self.0
    }
}

impl Copied {
    /// What `build` gets.
    pub fn pass(&self) -> &[Value] {
        &self.0
    }
}

/// Lets the macros take a builder and a reference to one alike.
pub trait Reborrow {
    /// The builder.
    fn reborrow_builder(&mut self) -> &mut Self {
        self
    }
}

impl Reborrow for Builder<'_, '_> {}

/// What [`replace!`] takes.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot replace the results of an op",
    label = "not a value, a list of values or an op"
)]
pub trait Values {
    /// The values, which no longer borrow the IR.
    fn copy(self, ir: &Ir) -> Vec<Value>;
}

impl<H: OpHandle> Values for H {
    #[track_caller]
    fn copy(self, ir: &Ir) -> Vec<Value> {
        self.id().copy(ir)
    }
}

impl Values for OpId {
    #[track_caller]
    fn copy(self, ir: &Ir) -> Vec<Value> {
        self.results(ir).to_vec()
    }
}

impl Values for Value {
    fn copy(self, _: &Ir) -> Vec<Value> {
        vec![self]
    }
}

impl Values for Vec<Value> {
    fn copy(self, _: &Ir) -> Vec<Value> {
        self
    }
}

impl Values for &Vec<Value> {
    fn copy(self, _: &Ir) -> Vec<Value> {
        self.clone()
    }
}

impl Values for &[Value] {
    fn copy(self, _: &Ir) -> Vec<Value> {
        self.to_vec()
    }
}

impl<const N: usize> Values for &[Value; N] {
    fn copy(self, _: &Ir) -> Vec<Value> {
        self.to_vec()
    }
}
