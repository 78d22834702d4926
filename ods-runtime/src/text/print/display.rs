//! Shows types, attributes and locations in messages.

use std::fmt;

use super::Printer;
use crate::{AffineExpr, AffineMap, Attribute, Context, IntegerSet, Location, Type};

/// How much of an item a message shows, unless it asks for all with `{:#}`.
const SHOWN: usize = 2000;

fn display<'a>(ctx: &'a Context, write: impl Fn(&mut Printer<'a>)) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let mut printer = Printer::new(ctx);
        printer.limit = if f.alternate() { usize::MAX - 1 } else { SHOWN };
        write(&mut printer);
        if printer.out.len() > printer.limit {
            printer.out.truncate(printer.limit);
            printer.text("...");
        }
        f.pad(&String::from_utf8_lossy(&printer.out))
    })
}

macro_rules! displays {
    ($($item:ty => $method:ident),*) => {$(
        impl $item {
            /// Its text, without aliases. `{}` cuts very long text short; `{:#}` shows all of it.
            pub fn display(self, ctx: &Context) -> impl fmt::Display {
                display(ctx, move |printer| printer.$method(self))
            }
        }
    )*};
}
displays!(Type => ty, Attribute => attribute, Location => location, AffineMap => affine_map);
displays!(AffineExpr => affine_expr, IntegerSet => integer_set);
