//! A flat list, read as the lists whose lengths an attribute holds.

use crate::{Attribute, Context, Value};

/// The lists of a variadic-of-variadic operand, in order.
#[derive(Clone, Debug)]
pub struct Lists<'i, T = Value> {
    sizes: std::slice::Iter<'i, i32>,
    rest: &'i [T],
}

impl<'i, T> Iterator for Lists<'i, T> {
    type Item = &'i [T];

    fn next(&mut self) -> Option<&'i [T]> {
        self.rest.split_off(..usize::try_from(*self.sizes.next()?).ok()?)
    }
}

impl Lists<'_> {
    /// Copies the lists.
    pub fn to_vecs(&self) -> Vec<Vec<Value>> {
        self.clone().map(<[Value]>::to_vec).collect()
    }
}

pub(crate) fn split<'i, T>(
    ctx: &'i Context,
    sizes: Option<Attribute>,
    items: &'i [T],
) -> Lists<'i, T> {
    Lists {
        sizes: sizes.and_then(|sizes| sizes.as_i32_array(ctx)).unwrap_or_default().iter(),
        rest: items,
    }
}
