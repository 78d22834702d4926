//! Shows ids as what they stand for, in debug prints and messages.

use std::fmt::{self, Debug, Display, Formatter};

use crate::{Attribute, Ir, Location, Name, OpHandle, OpId, Type, Value, ValueOwner};

impl Ir<'_> {
    /// `item` as text, for `{}` and `{:?}` alike: `dbg!(ir.show(value))`.
    ///
    /// It takes a type, an attribute, a location, a name, a value, an op or a handle, and lists and options of them.
    /// What was erased is shown as that.
    ///
    /// ```
    /// use ods_runtime::prelude::*;
    ///
    /// let ctx = Context::new();
    /// let mut ir = Ir::new(&ctx);
    /// let module = ir.parse("%x = builtin.unrealized_conversion_cast to tensor<2xf32>")?;
    /// let results = module.walk(&ir).last().unwrap().results(&ir);
    /// assert_eq!(format!("{:?}", ir.show(ir.types_of(results))), "[tensor<2xf32>]");
    /// assert_eq!(
    ///     ir.show(results[0]).to_string(),
    ///     r#"result #0 of 'builtin.unrealized_conversion_cast' : tensor<2xf32> loc("<input>":1:6)"#
    /// );
    /// # Ok::<(), Error>(())
    /// ```
    pub fn show(&self, item: impl Show) -> impl Display + Debug {
        fmt::from_fn(move |f| item.show(self, f))
    }
}

/// What [`Ir::show`] takes.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be shown",
    note = "`show` takes types, attributes, locations, names, values and ops, and lists and options of them"
)]
pub trait Show {
    /// Writes it.
    fn show(&self, ir: &Ir, f: &mut Formatter<'_>) -> fmt::Result;
}

macro_rules! displayed {
    ($($item:ty)*) => {$(
        impl Show for $item {
            fn show(&self, ir: &Ir, f: &mut Formatter<'_>) -> fmt::Result {
                self.display(ir.ctx()).fmt(f)
            }
        }
    )*};
}
displayed!(Type Attribute Location);

impl Show for Name {
    fn show(&self, ir: &Ir, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str(ir.ctx()))
    }
}

// A value's name, such as `%0`, would take a walk over its whole function, and changes with every edit.
impl Show for Value {
    fn show(&self, ir: &Ir, f: &mut Formatter<'_>) -> fmt::Result {
        if self.is_erased(ir) {
            return write!(f, "{self:?}, which was erased");
        }
        match self.owner(ir) {
            ValueOwner::Op(op, index) => write!(f, "result #{index} of '{}'", op.name(ir))?,
            ValueOwner::Block(block, index) => {
                write!(f, "argument #{index} of a block")?;
                block.parent_op(ir).map_or(Ok(()), |op| write!(f, " in '{}'", op.name(ir)))?;
            }
        }
        write!(f, " : {} {}", ir.show(self.ty(ir)), ir.show(self.location(ir)))
    }
}

impl Show for OpId {
    fn show(&self, ir: &Ir, f: &mut Formatter<'_>) -> fmt::Result {
        if self.is_erased(ir) {
            return write!(f, "{self:?}, which was erased");
        }
        f.write_str(self.print(ir).trim_end())
    }
}

impl<H: OpHandle> Show for H {
    fn show(&self, ir: &Ir, f: &mut Formatter<'_>) -> fmt::Result {
        self.id().show(ir, f)
    }
}

impl<T: Show + Copy> Show for Option<T> {
    fn show(&self, ir: &Ir, f: &mut Formatter<'_>) -> fmt::Result {
        self.map(|item| ir.show(item)).fmt(f)
    }
}

fn list<T: Show + Copy>(items: &[T], ir: &Ir, f: &mut Formatter<'_>) -> fmt::Result {
    f.debug_list().entries(items.iter().map(|&item| ir.show(item))).finish()
}

impl<T: Show + Copy> Show for &[T] {
    fn show(&self, ir: &Ir, f: &mut Formatter<'_>) -> fmt::Result {
        list(self, ir, f)
    }
}

impl<T: Show + Copy, const N: usize> Show for [T; N] {
    fn show(&self, ir: &Ir, f: &mut Formatter<'_>) -> fmt::Result {
        list(self, ir, f)
    }
}

impl<T: Show + Copy> Show for Vec<T> {
    fn show(&self, ir: &Ir, f: &mut Formatter<'_>) -> fmt::Result {
        list(self, ir, f)
    }
}

impl<T: Show + Copy> Show for &Vec<T> {
    fn show(&self, ir: &Ir, f: &mut Formatter<'_>) -> fmt::Result {
        list(self, ir, f)
    }
}
