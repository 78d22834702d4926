//! Tests that go through several phases.

mod catalogue;
mod front;
mod fuzz;
mod params;
mod round_trip;
mod stock;

use proc_macro2::TokenStream;

use crate::check::{self, Checked};
use crate::model::{Op, Read};

fn define_ops(input: TokenStream) -> Read<Vec<Checked<Op>>> {
    check::family(crate::front::define_ops(input))
}

fn derive_op(input: &syn::DeriveInput) -> Checked<Op> {
    check::op(crate::front::derive_op(input))
}
