//! The pass `symbol-dce`.

use foldhash::HashSet;

use super::Pass;
use crate::analysis::symbol_references::References;
use crate::define::interfaces::SymbolOpInterface;
use crate::define::traits::{Symbol, SymbolTable};
use crate::{Attribute, Ir, OpId, Result, SymbolTables, Visibility, ensure};

/// Removes the symbols that nothing outside the IR can name, and that no live op refers to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SymbolDce;

impl Pass for SymbolDce {
    fn name(&self) -> &'static str {
        "symbol-dce"
    }

    fn run(&self, ir: &mut Ir, op: OpId) -> Result {
        ensure!(
            op.has_trait::<SymbolTable>(ir),
            op,
            ir,
            "is not a symbol table, so 'symbol-dce' cannot run on it"
        );
        erase_dead_symbols(ir, op, |_, _| true);
        Ok(())
    }
}

struct Liveness {
    symbols: SymbolTables,
    /// The symbols that go unless something is found to refer to them.
    doomed: HashSet<OpId>,
    /// Live ops that are yet to be searched, each with the table that it stands in.
    pending: Vec<(OpId, OpId)>,
}

/// Erases the dead symbols inside `root` that `may_erase` picks.
pub(crate) fn erase_dead_symbols(ir: &mut Ir, root: OpId, may_erase: fn(&Ir, OpId) -> bool) {
    let candidates: Vec<OpId> = root
        .walk(ir)
        .skip(1)
        .filter(|op| is_discardable(ir, *op, root) && may_erase(ir, *op))
        .collect();
    if candidates.is_empty() {
        return;
    }
    let mut live = Liveness {
        symbols: SymbolTables::new(),
        doomed: candidates.iter().copied().collect(),
        pending: vec![(root, root)],
    };
    let mut references = References::default();
    while let Some((op, table)) = live.pending.pop() {
        live.search(ir, &mut references, op, table);
    }
    for op in candidates {
        if live.doomed.contains(&op) && !op.is_erased(ir) {
            op.erase(ir);
            ir.add_statistic("num-dce'd", 1);
        }
    }
}

fn is_discardable(ir: &Ir, op: OpId, root: OpId) -> bool {
    if !op.has_trait::<Symbol>(ir) || op.symbol_name(ir).is_none() || op.is_used(ir) {
        return false;
    }
    let Some(table) = op.parent_op(ir).filter(|parent| parent.has_trait::<SymbolTable>(ir)) else {
        return false;
    };
    let is_private = |op: OpId| op.symbol_visibility(ir) == Visibility::Private;
    let is_hidden = match op.symbol_visibility(ir) {
        Visibility::Public => false,
        Visibility::Private => true,
        // If the root is a part of larger IR, that can name these.
        Visibility::Nested => {
            let mut tables = std::iter::once(table)
                .chain(table.ancestors(ir))
                .take_while(|outer| *outer != root);
            root.parent_block(ir).is_none() || tables.any(is_private)
        }
    };
    is_hidden
        && op
            .interface_ref::<dyn SymbolOpInterface>(ir)
            .is_none_or(|op| op.with(|op| op.can_discard(ir)))
}

impl Liveness {
    fn search(&mut self, ir: &Ir, references: &mut References, top: OpId, table: OpId) {
        let inner_table = if top.has_trait::<SymbolTable>(ir) { top } else { table };
        // A table's own attributes may be meant for the table around it.
        references.of_op(ir, top, &mut |reference| {
            [table, inner_table].into_iter().for_each(|table| self.keep(ir, table, reference))
        });
        let mut walk = top.walk(ir);
        walk.next();
        while let Some(op) = walk.next() {
            let is_doomed = op.has_trait::<Symbol>(ir) && self.doomed.contains(&op);
            if is_doomed || op.has_trait::<SymbolTable>(ir) {
                walk.skip_regions();
                self.pending.extend((!is_doomed).then_some((op, inner_table)));
            } else {
                references.of_op(ir, op, &mut |reference| self.keep(ir, inner_table, reference));
            }
        }
    }

    /// Keeps each symbol along `reference`.
    fn keep(&mut self, ir: &Ir, mut table: OpId, reference: Attribute) {
        let Some((first, rest)) = reference.as_symbol(ir.ctx()) else { return };
        for name in std::iter::once(&first).chain(rest) {
            let Some(symbol) = self.symbols.lookup(ir, table, *name) else { return };
            if self.doomed.remove(&symbol) {
                self.pending.push((symbol, table));
            }
            table = symbol;
        }
    }
}
