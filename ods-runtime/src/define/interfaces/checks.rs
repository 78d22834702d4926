//! The verifiers of interfaces.

use std::any::Any;

use crate::define::interface_table::InterfaceImpl;
use crate::{Ir, OpId, Result, SymbolTables};

/// An interface with rules that every op which has it must meet. Implement it for the `dyn` type; the
/// [module's example](crate::interfaces) does.
pub trait VerifiedInterface: 'static {
    /// The checks, which the verifier runs whether the interface is declared or attached.
    const CHECKS: &'static [InterfaceCheck];
}

/// A check of an interface, and when it runs. The op's parts meet their constraints by then.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum InterfaceCheck {
    /// After the op's own `verify`, and before the ops inside it.
    BeforeRegions(fn(OpId, &Ir) -> Result),
    /// After the ops inside it, and before the op's own `verify_regions`.
    AfterRegions(fn(OpId, &Ir) -> Result),
    /// After all ops of the symbol table around the op.
    SymbolUses(fn(OpId, &Ir, &mut SymbolTables) -> Result),
}

/// The checks of all interfaces of one kind of op, by when they run.
#[derive(Default)]
pub(crate) struct InterfaceChecks {
    pub(crate) before_regions: Vec<fn(OpId, &Ir) -> Result>,
    pub(crate) after_regions: Vec<fn(OpId, &Ir) -> Result>,
    pub(crate) symbol_uses: Vec<fn(OpId, &Ir, &mut SymbolTables) -> Result>,
}

impl InterfaceChecks {
    pub(crate) fn of(interfaces: &[InterfaceImpl]) -> Self {
        let id = |interface: &InterfaceImpl| (interface.0 as &dyn Any).type_id();
        let mut checks = Self::default();
        for (index, interface) in interfaces.iter().enumerate() {
            // An interface that is both declared and attached is checked once.
            if interfaces[..index].iter().any(|earlier| id(earlier) == id(interface)) {
                continue;
            }
            for check in interface.0.checks() {
                match *check {
                    InterfaceCheck::BeforeRegions(check) => checks.before_regions.push(check),
                    InterfaceCheck::AfterRegions(check) => checks.after_regions.push(check),
                    InterfaceCheck::SymbolUses(check) => checks.symbol_uses.push(check),
                }
            }
        }
        checks
    }
}
