//! Finds the symbols around an op that a nested pipeline has copied out.

use foldhash::HashMap;

use crate::define::symbols::{follow, members};
use crate::define::traits::SymbolTable;
use crate::values::uniquer::lock;
use crate::{Attribute, Ir, Name, OpId, SymbolTables};

impl Ir<'_> {
    /// The symbol `name` of `table`. An index outlives edits, and is made again only when it proves wrong, so that
    /// even a fold, which can keep nothing, need not search.
    fn member_named(&self, table: OpId, name: Name) -> Option<OpId> {
        let mut indices = lock(&self.symbol_indices);
        let (version, index) =
            indices.entry(table).or_insert_with(|| (u64::MAX, HashMap::default()));
        let is_right = |op: &OpId| {
            !op.is_erased(self)
                && op.parent_op(self) == Some(table)
                && op.symbol_name(self) == Some(name)
        };
        if *version != self.version && !index.get(&name).is_some_and(is_right) {
            (*version, *index) = (self.version, members(self, table).collect());
        }
        index.get(&name).copied()
    }
}

impl SymbolTables {
    /// Like [`SymbolTables::resolve`], but in a nested pipeline it also finds the symbols around the pipeline's op.
    /// It does not read a table anew for each `SymbolTables`, so it suits folds and patterns.
    ///
    /// The symbol comes with the IR that holds it, in which to read its signature and attributes. Whether the same
    /// pipeline has already run on a neighbour is not specified, though threads make no difference to it.
    pub fn resolve_around<'i, 'c>(
        &mut self,
        ir: &'i Ir<'c>,
        from: OpId,
        reference: Attribute,
    ) -> Option<(&'i Ir<'c>, OpId)> {
        let (mut ir, mut from) = (ir, from);
        while !may_be_in_table(ir, from) {
            (ir, from) = ir.outer.as_ref().map(|(outer, original)| (&**outer, *original))?;
        }
        let table = from.nearest_symbol_table(ir)?;
        Some((ir, follow(ir, table, reference, |table, name| ir.member_named(table, name))?))
    }
}

/// Whether the search for a table, from `op` outwards, ends within `ir`.
fn may_be_in_table(ir: &Ir, op: OpId) -> bool {
    let mut around = std::iter::once(op).chain(op.ancestors(ir));
    around.any(|op| op.has_trait::<SymbolTable>(ir) || op.may_be_unknown_symbol_table(ir))
}
