//! Diagnostics, placed among Rust tokens.

use ods_format::diagnostic::{Code, Diagnostic};
use proc_macro2::{Span, TokenStream};

/// What is wrong with a declaration, and the tokens that rustc should point at.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// What to say.
    pub diagnostic: Diagnostic,
    /// The tokens at fault. On stable Rust that is all of a format's string, so the message draws its own carets.
    pub site: Span,
}

impl Mistake {
    /// A mistake of the whole macro call, until it is placed with [`on`](Self::on).
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self::at(Span::call_site(), Diagnostic::new(code, message))
    }

    pub(crate) fn at(site: Span, diagnostic: Diagnostic) -> Self {
        Self { diagnostic, site }
    }

    /// Blames other tokens.
    #[must_use]
    pub(crate) fn on(self, site: Span) -> Self {
        Self { site, ..self }
    }

    /// Says what to write instead.
    #[must_use]
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { diagnostic: self.diagnostic.help(help), ..self }
    }

    /// Whether both say the same of the same tokens.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.diagnostic.message == other.diagnostic.message
            && format!("{:?}", self.site) == format!("{:?}", other.site)
    }

    /// A `compile_error!` with the rendered text.
    pub fn to_compile_error(&self) -> TokenStream {
        syn::Error::new(self.site, self.diagnostic.render()).to_compile_error()
    }
}

impl From<syn::Error> for Mistake {
    fn from(error: syn::Error) -> Self {
        Mistake::new(Code::Declaration, error.to_string()).on(error.span())
    }
}
