//! Calls, and what they call.

use crate::define::symbols::SymbolTables;
use crate::{Attribute, Ir, Name, OpId, Region, Type, Value};

/// What a call calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    /// The op that a symbol reference names.
    Symbol(Attribute),
    /// A function that is a value.
    Value(Value),
}

impl Callee {
    /// The symbol called `name`, as the accessor of a `FlatSymbolRefAttr` gives it.
    pub fn named(ir: &Ir, name: &str) -> Self {
        Self::Symbol(Attribute::symbol(ir.ctx(), Name::new(ir.ctx(), name)))
    }

    /// The op that `call` calls, if that can be known.
    pub fn resolve(self, ir: &Ir, call: OpId, symbols: &mut SymbolTables) -> Option<OpId> {
        match self {
            Self::Symbol(reference) => symbols.resolve(ir, call, reference),
            Self::Value(value) => value.defining_op(ir),
        }
    }
}

/// An op that runs a callable and has its results.
pub trait CallOpInterface {
    /// What it calls.
    fn call_target(&self, ir: &Ir) -> Callee;

    /// The operands that are passed to the callee.
    fn call_arguments<'i>(&self, ir: &'i Ir) -> &'i [Value];
}

/// An op that can be called.
pub trait CallableOpInterface {
    /// What runs when it is called; `None` if that is defined elsewhere.
    fn callable_region(&self, ir: &Ir) -> Option<Region>;

    /// The types of its arguments and of its results.
    fn signature<'c>(&self, ir: &Ir<'c>) -> (&'c [Type], &'c [Type]);
}
