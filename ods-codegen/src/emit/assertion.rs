//! Errors that a constant decides, and that rustc therefore has to give.
//!
//! A panic in a constant would start with "evaluation panicked", and have its primary span in `core`. So the constant
//! becomes the argument of a local trait that is implemented only for `true`, and whose complaint is our message.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use crate::Mistake;

/// A constant expression of the type `()`, which fails to compile with `error` unless the constant `holds` is true.
pub(super) fn assertion(holds: &TokenStream, error: &Mistake) -> TokenStream {
    let complaint = complaint(&escaped(&error.diagnostic.render()));
    let check = quote_spanned!(error.site=> <() as __Holds<{ #holds }>>::Kept);
    quote!({
        #complaint
        trait __Holds<const HOLDS: bool> { type Kept; }
        // For a blanket impl, rustc does not go on to show where the trait is implemented.
        #[diagnostic::do_not_recommend]
        impl<T> __Holds<true> for T { type Kept = (); }
        let _: #check;
    })
}

/// The attribute that makes `template` the error for a trait that is not implemented. `{Name}` is a type parameter.
pub(super) fn complaint(template: &str) -> TokenStream {
    quote!(#[diagnostic::on_unimplemented(message = #template, label = "here")])
}

/// `text` as a part of a [`complaint`].
pub(super) fn escaped(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}
