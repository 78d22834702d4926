//! Symbols: ops that are referred to by name, and the tables that hold them.

use foldhash::HashMap;

use crate::define::interfaces::SymbolOpInterface;
use crate::define::traits::SymbolTable;
use crate::{Attribute, Error, InsertPoint, Ir, Name, OpId, Result, ensure};

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Visibility {
    /// Anyone, even outside the IR at hand.
    Public,
    /// Only ops inside the same symbol table.
    Private,
    /// Ops outside its symbol table too, but only in the IR at hand.
    Nested,
}

impl Visibility {
    pub(crate) const KEYWORDS: [&str; 3] = ["public", "private", "nested"];
}

impl OpId {
    /// The name of the symbol that the op defines: its `sym_name`.
    #[track_caller]
    pub fn symbol_name(self, ir: &Ir) -> Option<Name> {
        self.attr(ir, "sym_name")?.as_name(ir.ctx())
    }

    /// Who may refer to the symbol that the op defines.
    #[track_caller]
    pub fn symbol_visibility(self, ir: &Ir) -> Visibility {
        match self.attr(ir, "sym_visibility").and_then(|attr| attr.as_str(ir.ctx())) {
            Some("private") => Visibility::Private,
            Some("nested") => Visibility::Nested,
            _ => Visibility::Public,
        }
    }

    /// Changes who may refer to the symbol that the op defines.
    #[track_caller]
    pub fn set_symbol_visibility<'c>(self, ir: &mut impl AsMut<Ir<'c>>, visibility: Visibility) {
        let ir = ir.as_mut();
        match visibility {
            Visibility::Public => _ = self.remove_attr(ir, "sym_visibility"),
            _ => self.set_attr(
                ir,
                "sym_visibility",
                Attribute::string(ir.ctx(), Visibility::KEYWORDS[visibility as usize]),
            ),
        }
    }

    /// The table in which the op's symbol references are looked up: itself or the nearest one around it.
    /// There is none if an unregistered op, which may be a table, is in the way.
    pub fn nearest_symbol_table(self, ir: &Ir) -> Option<OpId> {
        let stops =
            |op: &OpId| op.has_trait::<SymbolTable>(ir) || op.may_be_unknown_symbol_table(ir);
        std::iter::once(self)
            .chain(self.ancestors(ir))
            .find(stops)
            .filter(|op| op.has_trait::<SymbolTable>(ir))
    }

    pub(crate) fn may_be_unknown_symbol_table(self, ir: &Ir) -> bool {
        self.kind(ir).dialect().is_none() && self.regions(ir).len() == 1
    }
}

/// Finds symbols by name. It reads each table once, so make edits to symbols through it, or use a new one.
#[derive(Debug, Default)]
pub struct SymbolTables {
    tables: HashMap<OpId, HashMap<Name, OpId>>,
    renamed: usize,
}

impl SymbolTables {
    /// A cache that has read no table yet.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn table(&mut self, ir: &Ir, table: OpId) -> &mut HashMap<Name, OpId> {
        self.tables.entry(table).or_insert_with(|| {
            let mut symbols = HashMap::default();
            members(ir, table).for_each(|(name, op)| _ = symbols.entry(name).or_insert(op));
            symbols
        })
    }

    /// A cache for another thread, which knows what this one does of `table`.
    pub(crate) fn fork(&self, table: OpId) -> Self {
        let known = self.tables.get(&table).map(|symbols| (table, symbols.clone()));
        Self { tables: known.into_iter().collect(), renamed: 0 }
    }

    /// The symbol called `name` directly inside the op `table`.
    pub fn lookup(&mut self, ir: &Ir, table: OpId, name: Name) -> Option<OpId> {
        self.table(ir, table).get(&name).copied().filter(|op| !op.is_erased(ir))
    }

    /// The op that a reference such as `@a::@b` names when the op `from` holds it.
    pub fn resolve(&mut self, ir: &Ir, from: OpId, reference: Attribute) -> Option<OpId> {
        self.resolve_in(ir, from.nearest_symbol_table(ir)?, reference)
    }

    /// The op that `reference` names, starting from `table`.
    pub(crate) fn resolve_in(
        &mut self,
        ir: &Ir,
        table: OpId,
        reference: Attribute,
    ) -> Option<OpId> {
        follow(ir, table, reference, |table, name| self.lookup(ir, table, name))
    }

    /// Moves `symbol` to the end of `table`, renames it if its name is taken, and returns its name.
    ///
    /// # Panics
    /// If `symbol` has no name, or `table` has no block.
    #[track_caller]
    pub fn insert(&mut self, ir: &mut Ir, table: OpId, symbol: OpId) -> Name {
        let (ctx, wanted) = (ir.ctx(), symbol.symbol_name(ir).expect("a symbol has a `sym_name`"));
        let mut name = wanted;
        while self.lookup(ir, table, name).is_some_and(|other| other != symbol) {
            name = Name::new(ctx, &format!("{}_{}", wanted.as_str(ctx), self.renamed));
            self.renamed += 1;
        }
        self.table(ir, table).insert(name, symbol);
        symbol.set_attr(ir, "sym_name", Attribute::from_name(ctx, name));
        let block = table
            .regions(ir)
            .first()
            .and_then(|body| body.entry(ir))
            .expect("a symbol table has a block");
        let terminator = block
            .last_op(ir)
            .filter(|last| last.has_trait::<crate::define::traits::Terminator>(ir));
        symbol.move_to(ir, terminator.map_or(InsertPoint::End(block), InsertPoint::Before));
        name
    }

    /// Checks that no two of the `members` of `table` have one name.
    pub(crate) fn verify_unique(
        &mut self,
        ir: &Ir,
        table: OpId,
        members: &[(Name, OpId)],
    ) -> Result {
        // Nested tables are mostly tiny, and never looked into.
        if members.len() <= 1 {
            return Ok(());
        }
        let mut symbols = HashMap::with_capacity_and_hasher(members.len(), Default::default());
        for &(name, op) in members {
            if let Some(first) = symbols.insert(name, op) {
                let message = format!("the symbol '{}' is defined twice", name.as_str(ir.ctx()));
                return Err(Error::new(op.location(ir), message)
                    .with_note(first.location(ir), "the first definition is here"));
            }
        }
        self.tables.insert(table, symbols);
        Ok(())
    }
}

/// The op that `reference` names from `table` on, where `lookup` finds a symbol directly inside a table.
#[inline]
pub(crate) fn follow(
    ir: &Ir,
    table: OpId,
    reference: Attribute,
    mut lookup: impl FnMut(OpId, Name) -> Option<OpId>,
) -> Option<OpId> {
    let (root, nested) = reference.as_symbol(ir.ctx())?;
    let root = lookup(table, root)?;
    nested.iter().try_fold(root, |table, name| {
        lookup(Some(table).filter(|op| op.has_trait::<SymbolTable>(ir))?, *name)
    })
}

pub(crate) fn members<'i, 'c>(
    ir: &'i Ir<'c>,
    table: OpId,
) -> impl Iterator<Item = (Name, OpId)> + use<'i, 'c> {
    table
        .regions(ir)
        .iter()
        .flat_map(|region| region.blocks(ir))
        .flat_map(|block| block.ops_far_apart(ir))
        .filter_map(|op| Some((op.symbol_name(ir)?, op)))
}

pub(crate) fn verify_symbol(op: OpId, ir: &Ir) -> Result {
    let details = op.interface_ref::<dyn SymbolOpInterface>(ir);
    if op.symbol_name(ir).is_none() {
        ensure!(
            details.is_some_and(|op| op.with(|op| op.is_optional_symbol())),
            op,
            ir,
            "needs a string attribute 'sym_name'"
        );
        return Ok(());
    }
    if let Some(visibility) = op.attr(ir, "sym_visibility") {
        let known =
            visibility.as_str(ir.ctx()).is_some_and(|word| Visibility::KEYWORDS.contains(&word));
        let found = visibility.display(ir.ctx());
        ensure!(
            known,
            op,
            ir,
            "must have the visibility \"public\", \"private\" or \"nested\", but has {found}"
        );
    }
    let declares = details.is_some_and(|op| op.with(|op| op.is_declaration(ir)));
    ensure!(
        !(declares && op.symbol_visibility(ir) == Visibility::Public),
        op,
        ir,
        "only declares its symbol, and so cannot be public; mark it `private`"
    );
    ensure!(op.results(ir).is_empty(), op, ir, "defines a symbol, and so cannot have results");
    let in_table = op.parent_op(ir).is_none_or(|parent| parent.might_have_trait::<SymbolTable>(ir));
    ensure!(in_table, op, ir, "defines a symbol, and so must stand directly inside a symbol table");
    Ok(())
}
