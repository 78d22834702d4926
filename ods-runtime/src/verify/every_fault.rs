//! Goes through IR that is known to be wrong once more, for the first fault of each isolated op.

use super::recent::Recent;
use super::visibility::Scopes;
use super::{check_blocks, verify, verify_after_regions, verify_alone, verify_symbol_uses};
use crate::define::symbols::SymbolTables;
use crate::define::traits::{IsolatedFromAbove, SymbolTable};
use crate::support::stack::with_stack;
use crate::{Error, Ir, OpId, Result};

/// Like [`verify`], but finds a fault for each isolated op that has one. It returns the last in the text, and emits
/// the others.
pub(crate) fn verify_every_isolated_op(root: OpId, ir: &Ir) -> Result {
    let ctx = ir.ctx();
    let (outcome, remarks) = ctx.capture_diagnostics(|| verify(root, ir));
    let Err(first) = outcome else {
        remarks.into_iter().for_each(|remark| ctx.emit(remark));
        return Ok(());
    };
    let mut search = Search {
        ir,
        scopes: Scopes::around(ir, root),
        recent: Recent::default(),
        symbols: SymbolTables::new(),
        symbol_users: Vec::new(),
        are_symbols_sound: true,
        visited: 0,
        has_fault: vec![false],
        faults: Vec::new(),
    };
    search.op(root, 0);
    search.faults.sort_by_key(|(rank, _)| *rank);
    let last = search.faults.pop().map_or(first, |(_, fault)| fault);
    search.faults.into_iter().for_each(|(_, fault)| ctx.emit(fault));
    Err(last)
}

/// Verifies what can be of IR that has holes, and emits each fault. Those are the isolated ops that are not among the
/// `incomplete`, and that use no value which is defined nowhere.
pub(crate) fn verify_whole_parts(root: OpId, ir: &Ir, mut incomplete: foldhash::HashSet<OpId>) {
    for op in root.walk(ir) {
        if op.operands(ir).iter().any(|value| value.parent_block(ir).is_none()) {
            // What is around an incomplete op is known to be so too.
            std::iter::once(op).chain(op.ancestors(ir)).all(|op| incomplete.insert(op));
        }
    }
    let mut walk = root.walk(ir);
    while let Some(op) = walk.next() {
        if !incomplete.contains(&op) {
            if op.has_trait::<IsolatedFromAbove>(ir) {
                verify_every_isolated_op(op, ir).unwrap_or_else(|fault| ir.ctx().emit(fault));
            }
            walk.skip_regions();
        } else if !op.fits_declaration(ir) {
            // The verifiers of what it holds may rely on it.
            walk.skip_regions();
        }
    }
}

/// Where an op stands.
#[derive(Clone, Copy)]
struct Place {
    /// How many ops come before it in the text.
    rank: usize,
    /// The number of the innermost isolated op at or around it.
    owner: usize,
}

struct Search<'i, 'c> {
    ir: &'i Ir<'c>,
    scopes: Scopes,
    recent: Recent,
    symbols: SymbolTables,
    /// Waiting for the end of their symbol table.
    symbol_users: Vec<(OpId, Place)>,
    /// Whether every symbol so far has passed its own checks, on which those of its users rely.
    are_symbols_sound: bool,
    visited: usize,
    /// By the number of an isolated op.
    has_fault: Vec<bool>,
    /// Each with the rank of its op.
    faults: Vec<(usize, Error)>,
}

impl Search<'_, '_> {
    /// Runs `check` unless the owner has a fault, which the check may assume it has not. Returns whether it passed.
    fn check(&mut self, place: Place, check: impl FnOnce(&mut Self) -> Result) -> bool {
        if !self.has_fault[place.owner]
            && let Err(fault) = check(self)
        {
            self.has_fault[place.owner] = true;
            self.faults.push((place.rank, fault));
        }
        !self.has_fault[place.owner]
    }

    fn op(&mut self, op: OpId, mut owner: usize) {
        let (ir, kind) = (self.ir, op.kind(self.ir));
        if op.has_trait::<IsolatedFromAbove>(ir) {
            owner = self.has_fault.len();
            self.has_fault.push(false);
        }
        let (place, earlier_faults) = (Place { rank: self.visited, owner }, self.faults.len());
        self.visited += 1;
        let is_sound = self.check(place, |search| {
            verify_alone(op, ir, &mut search.recent, None)?;
            search.scopes.check_operands(ir, op)
        });
        // What is inside an unregistered op cannot rely on it.
        if !is_sound && kind.definition().is_some() {
            self.are_symbols_sound &= op.attr(ir, "sym_name").is_none();
            return;
        }
        if !kind.interface_checks.symbol_uses.is_empty() {
            self.symbol_users.push((op, place));
        }
        with_stack(|| self.regions(op, place));
        if let Some(definition) = kind.definition().filter(|_| self.faults.len() == earlier_faults)
        {
            self.check(place, |_| verify_after_regions(op, ir, kind, definition));
        }
    }

    fn regions(&mut self, op: OpId, place: Place) {
        let (ir, earlier_users) = (self.ir, self.symbol_users.len());
        let (mut members, mut ranks) = (Vec::new(), Vec::new());
        for &region in op.regions(ir) {
            self.check(place, |_| check_blocks(ir, op, region));
            self.scopes.enter(ir, op, region);
            for block in region.blocks(ir) {
                for inner in block.ops(ir) {
                    self.scopes.stand_at(block, inner);
                    if let Some(name) = inner.symbol_name(ir) {
                        members.push((name, inner));
                        ranks.push(self.visited);
                    }
                    self.op(inner, place.owner);
                }
            }
            self.scopes.leave();
        }
        if op.has_trait::<SymbolTable>(ir) {
            let users = self.symbol_users.split_off(earlier_users);
            let mut names = foldhash::HashSet::default();
            let twin = members.iter().position(|(name, _)| !names.insert(*name));
            let rank = twin.map_or(place.rank, |twin| ranks[twin]);
            self.check(Place { rank, ..place }, |search| {
                search.symbols.verify_unique(ir, op, &members)
            });
            if self.are_symbols_sound {
                for (user, place) in users {
                    self.check(place, |search| verify_symbol_uses(user, ir, &mut search.symbols));
                }
            }
        }
    }
}
