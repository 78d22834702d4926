//! Classes for other modules and crates.

#[doc(hidden)]
pub use renamed as runtime;
use renamed::{Ir, OpId, define_ops};

/// A constraint that users of the classes do not import.
pub type Small = renamed::constraint::I8;

/// A hook that they do not import either.
///
/// # Errors
/// If the op has an attribute `wrong`.
pub fn is_right(op: OpId, ir: &Ir<'_>) -> renamed::Result {
    renamed::ensure!(op.attr(ir, "wrong").is_none(), op, ir, "is wrong");
    Ok(())
}

mod private {
    renamed::define_ops! {
        class Checked {
            crate = crate::classes::runtime;
            verify = |op, ir| crate::classes::is_right(*op, ir);
        }
        /// Has a doc comment with a [broken link].
        #[derive(Debug)]
        pub class Narrow<T>: Checked {
            operands(input: T);
            results(output: crate::classes::Small);
            format = "$input attr-dict `:` type($input)";
        }
        pub(crate) class Unused;
    }
}

define_ops! {
    pub use private::Narrow as Narrowing;

    pub class Counted: Narrowing<crate::classes::Small> { attributes(count: crate::classes::runtime::constraint::I64Attr = 1); }
    #[cfg(not(test))]
    pub class InTheLibrary;
    #[cfg(test)]
    pub class InItsOwnTests;

    /// An op of a class from another module.
    pub op Shrink("s.shrink"): Narrowing<renamed::constraint::I32>;
}
