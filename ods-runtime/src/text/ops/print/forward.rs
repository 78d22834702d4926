//! Repeats methods of [`Printer`](crate::Printer) on [`OpPrinter`].
//!
//! A call through `DerefMut` borrows the printer before its arguments are worked out, so that
//! `printer.ty(value.ty(printer.ir()))` would not compile.

use super::OpPrinter;
use crate::{AffineMap, Attribute, Float, IntegerSet, Location, Name, Type};

macro_rules! forward {
    ($($method:ident($kind:ty);)*) => {
        #[doc(hidden)]
        impl OpPrinter<'_, '_> {$(
            #[inline]
            pub fn $method(&mut self, argument: $kind) {
                self.text.$method(argument);
            }
        )*}
    };
}

forward! {
    text(&str);
    string(&[u8]);
    keyword_or_string(&[u8]);
    symbol_name(Name);
    boolean(bool);
    integer(i64);
    unsigned(u64);
    float(Float);
    size(i64);
    shape(&[i64]);
    shape_prefix(&[i64]);
    ty(Type);
    types(&[Type]);
    stripped_type(Type);
    arrow_types(impl IntoIterator<Item = Type>);
    attribute(Attribute);
    attribute_without_type(Attribute);
    stripped_attribute(Attribute);
    bracketed_array(Attribute);
    affine_map(AffineMap);
    integer_set(IntegerSet);
    location(Location);
}
