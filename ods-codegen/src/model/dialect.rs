//! A dialect.

use syn::{Attribute, Expr, Ident, Path};

/// A dialect.
#[derive(Clone)]
pub struct Dialect {
    /// The name of the Rust struct.
    pub ident: Ident,
    /// Its doc comments.
    pub docs: Vec<Attribute>,
    /// The prefix of its ops, types and attributes.
    pub name: String,
    /// The path of the runtime crate.
    pub(crate) krate: Path,
    /// Its ops.
    pub ops: Vec<Path>,
    /// Its types.
    pub types: Vec<Path>,
    /// Its attributes.
    pub attrs: Vec<Path>,
    /// The dialects that are loaded with it.
    pub depends: Vec<Path>,
    /// The Rust traits that it implements as interfaces.
    pub interfaces: Vec<Path>,
    /// Runs when the dialect is loaded.
    pub(crate) setup: Option<Expr>,
    /// Whether ops that it does not list may carry its prefix.
    pub(crate) allow_unknown_ops: bool,
    /// Whether types and attributes that it does not list are kept as text.
    pub(crate) allow_unknown_types: bool,
    /// Whether both hold in a context that allows unregistered dialects.
    pub(crate) carry_unknown: bool,
    /// Whether its ops' round-trip warnings are errors.
    pub deny_round_trip: bool,
}
