//! Which callables may have callers that an analysis does not see.

use foldhash::HashSet;

use crate::analysis::symbol_references::References;
use crate::define::interfaces::{CallOpInterface, Callee};
use crate::define::traits::{Symbol, SymbolTable};
use crate::{Ir, Name, OpId, SymbolTables, Visibility};

/// Finds callees, and tells whether all calls of one are known.
pub(super) struct Callables {
    root: OpId,
    symbols: SymbolTables,
    /// The names in all references but those by which a call finds its callee. They are searched on first need.
    escaped: Option<HashSet<Name>>,
}

impl Callables {
    pub fn new(root: OpId) -> Self {
        Self { root, symbols: SymbolTables::new(), escaped: None }
    }

    /// What `call` calls, if it is a call and that is inside the root.
    pub fn callee(&mut self, ir: &Ir, call: OpId) -> Option<OpId> {
        let target =
            call.interface_ref::<dyn CallOpInterface>(ir)?.with(|call| call.call_target(ir));
        target
            .resolve(ir, call, &mut self.symbols)
            .filter(|&callee| callee != self.root && self.root.contains(ir, callee))
    }

    /// Whether `callable` may be called by other than the calls inside the root that name it.
    pub fn is_open(&mut self, ir: &Ir, callable: OpId) -> bool {
        let is_hidden = callable != self.root
            && callable.has_trait::<Symbol>(ir)
            && callable.symbol_visibility(ir) == Visibility::Private
            && callable.parent_op(ir).is_some_and(|table| table.has_trait::<SymbolTable>(ir));
        let Some(name) = callable.symbol_name(ir).filter(|_| is_hidden) else { return true };
        let escaped = self.escaped.take().unwrap_or_else(|| self.escaped_names(ir));
        self.escaped.insert(escaped).contains(&name)
    }

    /// Going by names errs on the safe side, also where a reference leads through an unregistered op.
    fn escaped_names(&mut self, ir: &Ir) -> HashSet<Name> {
        let (mut names, mut references) = (HashSet::default(), References::default());
        for op in self.root.walk(ir) {
            let target = op
                .interface_ref::<dyn CallOpInterface>(ir)
                .map(|call| call.with(|call| call.call_target(ir)));
            let mut called = target.filter(|_| op != self.root && self.callee(ir, op).is_some());
            references.of_op(ir, op, &mut |reference| {
                if called.take_if(|called| *called == Callee::Symbol(reference)).is_none()
                    && let Some((root, nested)) = reference.as_symbol(ir.ctx())
                {
                    names.extend(nested.iter().copied().chain([root]));
                }
            });
        }
        names
    }
}
