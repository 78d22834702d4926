//! Renaming a symbol, with the references to it.

use super::replacer::{Edit, Replacer};
use crate::analysis::symbol_references::References;
use crate::define::traits::SymbolTable;
use crate::{Attribute, Context, Ir, Name, OpId, Result, SymbolTables, ensure};

/// The ops that reach a symbol by one path, such as `@module::@function`.
struct Scope {
    table: OpId,
    path: Vec<Name>,
    ops: Vec<OpId>,
    /// The ops whose block arguments are in the scope.
    holders: Vec<OpId>,
}

impl SymbolTables {
    /// Gives `symbol` another name, and changes each reference to it or through it: in its own table, and in those
    /// around that. It takes time in proportion to the ops of these tables.
    ///
    /// # Errors
    /// If `symbol` is not a symbol in a table, the name is taken, or a reference stands in text that is only carried.
    /// The IR is then unchanged.
    pub fn rename(&mut self, ir: &mut Ir, symbol: OpId, name: Name) -> Result {
        let ctx = ir.ctx();
        let (Some(old), Some(table)) = (symbol.symbol_name(ir), table_around(ir, symbol)) else {
            return Err(symbol.error(ir, "is not a symbol in a table, and so cannot be renamed"));
        };
        match self.lookup(ir, table, name) {
            Some(other) if other == symbol => return Ok(()),
            Some(other) => {
                let fault = format!("cannot be renamed to '{}', which is taken", name.as_str(ctx));
                return Err(symbol.error(ir, fault).with_note(other.location(ir), "by this op"));
            }
            None => {}
        }
        let (scopes, mut edits) = (self.scopes(ir, table, old), Vec::new());
        for scope in &scopes {
            let mut replacer = Replacer::new(ctx).attributes(|attr| scope.renamed(ctx, attr, name));
            scope.ops.iter().try_for_each(|&op| replacer.plan(ir, op, &mut edits))?;
            scope.holders.iter().try_for_each(|&op| replacer.plan_arguments(ir, op, &mut edits))?;
        }
        let undo: Vec<Edit> = edits.into_iter().map(|edit| edit.apply(ir)).collect();
        if let Err(error) = scopes.iter().try_for_each(|scope| scope.check_none_is_left(ir)) {
            undo.into_iter().rev().for_each(|edit| _ = edit.apply(ir));
            return Err(error);
        }
        symbol.set_attr(ir, "sym_name", Attribute::from_name(ctx, name));
        let names = self.table(ir, table);
        names.remove(&old);
        names.insert(name, symbol);
        Ok(())
    }

    /// One scope for `table`, which has the symbol `name`, and one for each table around it that can name that.
    fn scopes(&mut self, ir: &Ir, table: OpId, name: Name) -> Vec<Scope> {
        let mut scopes = vec![self.scope(ir, table, vec![name])];
        while let Some(inner) = scopes.last()
            && let Some(name) = inner.table.symbol_name(ir)
            && let Some(outer) = table_around(ir, inner.table)
        {
            let path = std::iter::once(name).chain(inner.path.iter().copied()).collect();
            scopes.push(self.scope(ir, outer, path));
        }
        scopes
    }

    fn scope(&mut self, ir: &Ir, table: OpId, path: Vec<Name>) -> Scope {
        let mut scope = Scope { table, path, ops: Vec::new(), holders: Vec::new() };
        let mut walk = table.walk(ir);
        while let Some(op) = walk.next() {
            let is_table = op != table && op.has_trait::<SymbolTable>(ir);
            // An unregistered op may be a table too, which matters only if it has a symbol of that name.
            let hides = (is_table || op != table && op.may_be_unknown_symbol_table(ir))
                && self.lookup(ir, op, scope.path[0]).is_some();
            // A table's own attributes may be meant for the table around it.
            scope.ops.extend((!(is_table && hides)).then_some(op));
            if is_table || hides {
                walk.skip_regions();
            } else if !op.regions(ir).is_empty() {
                scope.holders.push(op);
            }
        }
        scope
    }
}

fn table_around(ir: &Ir, op: OpId) -> Option<OpId> {
    op.parent_op(ir).filter(|parent| parent.might_have_trait::<SymbolTable>(ir))
}

impl Scope {
    /// The names in `attr`, if it is a reference that starts with the path.
    fn names(&self, ctx: &Context, attr: Attribute) -> Option<Vec<Name>> {
        let (root, nested) = attr.as_symbol(ctx).filter(|(root, _)| *root == self.path[0])?;
        nested.starts_with(&self.path[1..]).then(|| [&[root], nested].concat())
    }

    fn renamed(&self, ctx: &Context, attr: Attribute, name: Name) -> Option<Attribute> {
        let mut names = self.names(ctx, attr)?;
        names[self.path.len() - 1] = name;
        Some(Attribute::nested_symbol(ctx, names[0], &names[1..]))
    }

    fn check_none_is_left(&self, ir: &Ir) -> Result {
        let (ctx, mut references) = (ir.ctx(), References::default());
        for &op in &self.ops {
            let mut left = None;
            references.of_op(ir, op, &mut |reference| {
                left = left.or(self.names(ctx, reference).map(|_| reference));
            });
            let shown = left.unwrap_or(Attribute::UNIT).display(ctx);
            ensure!(left.is_none(), op, ir, "has {shown} in text that cannot be changed");
        }
        Ok(())
    }
}
