//! Dialects: named sets of ops, types and attributes.

use crate::define::interface_table::InterfaceImpl;
use crate::{AttrDef, Context, OpDef, TypeDef};

/// A dialect. Implement it only with `#[derive(Dialect)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a dialect",
    note = "add `#[derive(Dialect)]` to it"
)]
pub trait Dialect: 'static {
    /// The prefix of its ops, such as `arith`.
    const NAME: &'static str;
    /// Everything in it.
    const DEFINITION: &'static DialectDef;
}

/// What `#[derive(Dialect)]` records about a dialect.
pub struct DialectDef {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub ops: &'static [&'static OpDef],
    #[doc(hidden)]
    pub types: &'static [&'static TypeDef],
    #[doc(hidden)]
    pub attrs: &'static [&'static AttrDef],
    /// Functions, so that two dialects can depend on each other.
    #[doc(hidden)]
    pub depends: &'static [fn() -> &'static DialectDef],
    #[doc(hidden)]
    pub interfaces: &'static [InterfaceImpl],
    #[doc(hidden)]
    pub setup: Option<fn(&mut Context)>,
    #[doc(hidden)]
    pub allows_unknown_ops: bool,
    #[doc(hidden)]
    pub allows_unknown_types: bool,
    #[doc(hidden)]
    pub carries_unknown: bool,
}

impl DialectDef {
    /// Whether what it does not list counts as unregistered, and `ctx` allows that.
    pub(crate) fn carries_unknown(&self, ctx: &Context) -> bool {
        self.carries_unknown && ctx.allows_unregistered_dialects()
    }

    /// The prefix of the dialect's ops.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The dialect's ops.
    pub fn ops(&self) -> &'static [&'static OpDef] {
        self.ops
    }

    /// The dialect's types.
    pub fn types(&self) -> &'static [&'static TypeDef] {
        self.types
    }

    /// The dialect's attributes.
    pub fn attrs(&self) -> &'static [&'static AttrDef] {
        self.attrs
    }
}

impl std::fmt::Debug for DialectDef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "DialectDef({})", self.name)
    }
}
