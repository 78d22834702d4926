//! The verifier.
//!
//! It checks IR against the definitions of its ops. Start in this file; `visibility` checks that each use
//! may see its value.

#[cfg(feature = "driver")]
mod every_fault;
mod parts;
mod recent;
mod subgroups;
mod ties;
mod visibility;

use std::sync::Mutex;

#[cfg(feature = "driver")]
pub(crate) use every_fault::{verify_every_isolated_op, verify_whole_parts};
pub(crate) use parts::verify_inputs;
use recent::Recent;
pub(crate) use subgroups::{verify_subgroups, verify_written_lengths};
pub(crate) use ties::{describe_sources, solve_argument_types, solve_result_types};
use visibility::Scopes;

use crate::define::interfaces::verify_discardable;
use crate::define::op::parts::definition;
use crate::define::symbols::SymbolTables;
use crate::define::traits::{NoTerminator, SymbolTable};
use crate::ir::parallel;
use crate::values::uniquer::lock;
use crate::{Block, Error, Ir, Name, OpDef, OpId, OpKind, Region, Result, ensure};

/// So many users of the symbols of one table are checked side by side, in this many shares.
const MANY_USERS: usize = 4096;
const SHARES: usize = 8;

impl OpId {
    /// Checks this op and all those inside it.
    ///
    /// # Errors
    /// With the first fault found.
    #[track_caller]
    pub fn verify(self, ir: &Ir) -> Result {
        // An erased op panics here, at the caller's line.
        self.kind(ir);
        verify(self, ir).map_err(|error| error.rendered(ir.ctx(), None))
    }

    /// Whether the op is registered and meets its constraints and traits, so that its getters cannot panic.
    ///
    /// A verifier that looks at the op that defines an operand asks this first, as that op may come later in the text.
    /// No `verify` hook runs, and nothing inside the op is checked.
    #[track_caller]
    pub fn fits_declaration(self, ir: &Ir) -> bool {
        self.definition(ir).is_some() && verify_declaration(self, ir).is_ok()
    }
}

pub(crate) fn verify(root: OpId, ir: &Ir) -> Result {
    Verifier { may_fork: parallel::pays_off(ir), ..Verifier::around(ir, root) }.op(root)
}

/// Checks what is inside `op`, but not `op` itself, which may need the ops around it.
pub(crate) fn verify_inside(op: OpId, ir: &Ir) -> Result {
    Verifier::around(ir, op).regions(op)
}

/// Like [`verify`], without asking whether symbol references name anything.
#[cfg(feature = "testing")]
pub(crate) fn verify_without_symbol_uses(root: OpId, ir: &Ir) -> Result {
    Verifier { checks_symbol_uses: false, ..Verifier::around(ir, root) }.op(root)
}

/// Checks ops one at a time, without the ops inside them and without dominance.
#[derive(Default)]
pub(crate) struct LocalVerifier(Recent);

impl LocalVerifier {
    pub(crate) fn accepts(&mut self, ir: &Ir, op: OpId) -> bool {
        op.definition(ir).is_none_or(|definition| {
            // The numbers of moulds may change between two calls.
            verify_alone(op, ir, &mut self.0, None).is_ok()
                && verify_after_regions(op, ir, op.kind(ir), definition).is_ok()
        })
    }
}

struct Verifier<'i, 'c> {
    checks_symbol_uses: bool,
    may_fork: bool,
    ir: &'i Ir<'c>,
    scopes: Scopes,
    recent: Recent,
    /// The ops that use symbols. They are checked at the end of their symbol table.
    symbol_users: Vec<OpId>,
    /// The symbols of the tables that are open. Noting them on the way spares a second pass over each table.
    members: Vec<(Name, OpId)>,
    symbols: SymbolTables,
}

impl<'i, 'c> Verifier<'i, 'c> {
    fn around(ir: &'i Ir<'c>, op: OpId) -> Self {
        Self {
            ir,
            scopes: Scopes::around(ir, op),
            recent: Recent::default(),
            checks_symbol_uses: true,
            may_fork: false,
            symbol_users: Vec::new(),
            members: Vec::new(),
            symbols: SymbolTables::new(),
        }
    }

    #[inline(always)]
    fn op(&mut self, op: OpId) -> Result {
        let ir = self.ir;
        let (kind, mould, is_local) = (op.kind(ir), op.mould(ir), op.uses_only_its_block(ir));
        if kind.is_valid_anywhere
            && is_local
            && !op.has_extras(ir)
            && self.recent.by_mould.get(mould).is_some()
        {
            debug_assert!(self.op_in_full(op, None, false).is_ok());
            return Ok(());
        }
        self.op_in_full(op, mould, is_local)
    }

    #[inline(always)]
    fn op_in_full(&mut self, op: OpId, mould: Option<usize>, is_local: bool) -> Result {
        let ir = self.ir;
        let (kind, has_regions) = (op.kind(ir), !op.regions(ir).is_empty());
        verify_alone(op, ir, &mut self.recent, mould)?;
        if !is_local {
            self.scopes.check_operands(ir, op)?;
        }
        if !kind.interface_checks.symbol_uses.is_empty() && self.checks_symbol_uses {
            self.symbol_users.push(op);
        }
        if has_regions {
            crate::support::stack::with_stack(|| self.regions(op))?;
        }
        match kind.definition() {
            Some(definition) if kind.has_late_checks => {
                verify_after_regions(op, ir, kind, definition)
            }
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn ops(&mut self, block: Block, ops: impl Iterator<Item = OpId>, in_table: bool) -> Result {
        for op in ops {
            self.ir.fetch_ahead(op);
            self.scopes.stand_at(block, op);
            self.op(op)?;
            if in_table && let Some(name) = op.symbol_name(self.ir) {
                self.members.push((name, op));
            }
        }
        Ok(())
    }

    /// Verifies `runs` side by side. The fault that is reported is still the first in the text.
    fn fork(&mut self, block: Block, runs: Vec<parallel::Run>, in_table: bool) -> Result {
        let (ir, spare) = (self.ir, Mutex::new(Vec::new()));
        let outcomes = parallel::map(ir.ctx(), runs, |run| {
            let recent = lock(&spare).pop().unwrap_or_default();
            let mut verifier = Self { recent, ..Self::around(ir, run.first) };
            let outcome = verifier.ops(block, run.ops(ir), in_table);
            lock(&spare).push(verifier.recent);
            outcome.map(|()| (verifier.symbol_users, verifier.members))
        });
        for outcome in outcomes {
            let (users, members) = outcome?;
            self.symbol_users.extend(users);
            self.members.extend(members);
        }
        Ok(())
    }

    #[inline(never)]
    fn regions(&mut self, op: OpId) -> Result {
        let (ir, earlier_users, earlier_members) =
            (self.ir, self.symbol_users.len(), self.members.len());
        let is_table = op.has_trait::<SymbolTable>(ir);
        for &region in op.regions(ir) {
            check_blocks(ir, op, region)?;
            self.scopes.enter(ir, op, region);
            match region
                .single_block(ir)
                .filter(|_| self.may_fork)
                .and_then(|block| Some((block, parallel::runs(ir, block)?)))
            {
                Some((block, runs)) => self.fork(block, runs, is_table)?,
                None => region
                    .blocks(ir)
                    .try_for_each(|block| self.ops(block, block.ops(ir), is_table))?,
            }
            self.scopes.leave();
        }
        if is_table {
            self.symbols.verify_unique(ir, op, &self.members[earlier_members..])?;
            self.members.truncate(earlier_members);
            let users = &self.symbol_users[earlier_users..];
            if self.may_fork && users.len() >= MANY_USERS {
                self.symbols.table(ir, op);
                let shares = users.chunks(users.len().div_ceil(SHARES)).collect();
                let check = |users| verify_users(users, ir, &mut self.symbols.fork(op));
                parallel::map(ir.ctx(), shares, check).collect::<Result>()?;
            } else {
                verify_users(users, ir, &mut self.symbols)?;
            }
            self.symbol_users.truncate(earlier_users);
        }
        Ok(())
    }
}

fn verify_users(users: &[OpId], ir: &Ir, symbols: &mut SymbolTables) -> Result {
    users.chunks(32).try_for_each(|users| {
        ir.fetch(users);
        users.iter().try_for_each(|&user| verify_symbol_uses(user, ir, symbols))
    })
}

#[inline]
fn verify_symbol_uses(op: OpId, ir: &Ir, symbols: &mut SymbolTables) -> Result {
    (op.kind(ir).interface_checks.symbol_uses.iter())
        .try_for_each(|check| check(op, ir, symbols))
        .or_else(|fault| if may_use_unknown_symbol(op, ir, symbols) { Ok(()) } else { Err(fault) })
}

/// Whether an unregistered op may be the table of `user`, or is on the way to a symbol that it refers to.
#[cold]
fn may_use_unknown_symbol(user: OpId, ir: &Ir, symbols: &mut SymbolTables) -> bool {
    let is_unknown = |op: OpId| op.definition(ir).is_none();
    let may_be_table =
        |op: &OpId| op.might_have_trait::<SymbolTable>(ir) && op.regions(ir).len() == 1;
    let Some(table) = std::iter::once(user).chain(user.ancestors(ir)).find(may_be_table) else {
        return false;
    };
    let mut found = is_unknown(table);
    user.for_each_symbol_reference(ir, |reference| {
        let Some((root, nested)) = reference.as_symbol(ir.ctx()) else { return };
        let path = std::iter::once(&root).chain(nested).scan(table, |outer, &name| {
            *outer = symbols.lookup(ir, *outer, name)?;
            Some(*outer)
        });
        found |= path.into_iter().any(is_unknown);
    });
    found
}

/// All checks that come before those of the ops inside `op`.
#[inline(always)]
fn verify_alone(op: OpId, ir: &Ir, recent: &mut Recent, mould: Option<usize>) -> Result {
    let kind = op.kind(ir);
    let (has_regions, has_successors) = (!op.regions(ir).is_empty(), !op.successors(ir).is_empty());
    if !op.discardable_attrs(ir).is_empty() {
        verify_discardable(op, ir)?;
    }
    if has_successors {
        verify_successors(op, ir)?;
    }
    let Some(definition) = kind.definition() else {
        verify_operands_exist(op, ir)?;
        return check_unregistered(ir, kind).map_err(|error| error.or_at(op.location(ir)));
    };
    if recent.by_mould.get(mould).is_some() || verify_by_signature(op, ir, recent, mould)? {
        if has_regions
            || has_successors
            || definition.regions.len() + definition.successors.len() > 0
        {
            parts::verify_regions_and_successors(op, ir, definition)?;
        }
        if kind.has_length_hook {
            verify_subgroups(op, ir, definition)?;
            ties::verify(op, ir, definition)?;
        }
        kind.placed_checks.iter().try_for_each(|verify| verify(op, ir))?;
    }
    if let Some(verify) = definition.verify {
        verify(op, ir).map_err(|error| error.or_at(op.location(ir)))?;
    }
    run_checks(&kind.interface_checks.before_regions, op, ir)
}

/// Checks the attributes and types of `op`, and returns whether the rest of its declaration is still to be checked.
#[inline(never)]
fn verify_by_signature(
    op: OpId,
    ir: &Ir,
    recent: &mut Recent,
    mould: Option<usize>,
) -> Result<bool> {
    let is_known = recent.knows(op, ir)?;
    if is_known {
        parts::verify_attributes(op, ir, definition(op, ir))?;
    }
    recent.by_mould.set(mould, ());
    Ok(is_known)
}

#[inline(always)]
fn run_checks(checks: &[fn(OpId, &Ir) -> Result], op: OpId, ir: &Ir) -> Result {
    checks.iter().try_for_each(|check| check(op, ir).map_err(|error| error.or_at(op.location(ir))))
}

/// Checks the constraints and traits of an op whose signature is new.
#[inline(never)]
fn verify_declaration(op: OpId, ir: &Ir) -> Result {
    let definition = definition(op, ir);
    verify_operands_exist(op, ir)?;
    verify_inputs(op, ir, definition)?;
    parts::verify_outputs(op, ir, definition)?;
    verify_subgroups(op, ir, definition)?;
    ties::verify(op, ir, definition)?;
    definition.traits.iter().try_for_each(|known| (known.verify)(op, ir))
}

fn verify_operands_exist(op: OpId, ir: &Ir) -> Result {
    match op.operands(ir).iter().position(|value| value.is_erased(ir)) {
        Some(index) => Err(op.error(ir, format_args!("operand #{index} was erased"))),
        None => Ok(()),
    }
}

#[inline(never)]
fn verify_successors(op: OpId, ir: &Ir) -> Result {
    ensure!(
        op.next(ir).is_none(),
        op,
        ir,
        "has successors, and so must be the last op of its block"
    );
    let inside =
        |block: &Block| !block.is_erased(ir) && block.parent_region(ir) == op.parent_region(ir);
    ensure!(op.successors(ir).iter().all(inside), op, ir, "branches to a block outside its region");
    Ok(())
}

#[inline]
fn verify_after_regions(op: OpId, ir: &Ir, kind: &OpKind, definition: &OpDef) -> Result {
    if !definition.regions.is_empty() {
        definition.traits.iter().try_for_each(|known| (known.verify_regions)(op, ir))?;
    }
    run_checks(&kind.interface_checks.after_regions, op, ir)?;
    definition
        .verify_regions
        .map_or(Ok(()), |verify| verify(op, ir).map_err(|error| error.or_at(op.location(ir))))
}

/// Whether ops of a kind that no dialect declares may exist.
pub(crate) fn check_unregistered(ir: &Ir, kind: &OpKind) -> Result {
    let name = kind.name();
    match kind.dialect() {
        Some(dialect) if !dialect.allows_unknown_ops && !dialect.carries_unknown(ir.ctx()) => {
            let hint =
                crate::support::wording::suggestion(name, dialect.ops.iter().map(|op| op.name));
            Err(Error::message(format!("the dialect '{}' has no op '{name}'{hint}", dialect.name)))
        }
        None if !ir.ctx().allows_unregistered_dialects() => Err(Error::message(format!(
            "the dialect of '{name}' is not registered; register it, or pass --allow-unregistered-dialect"
        ))),
        _ => Ok(()),
    }
}

#[inline]
fn check_blocks(ir: &Ir, op: OpId, region: Region) -> Result {
    if let Some((branch, _)) = region.entry(ir).and_then(|entry| entry.branches(ir).next()) {
        return Err(branch.error(ir, "branches to the entry block of a region"));
    }
    if region.single_block(ir).is_some() && op.might_have_trait::<NoTerminator>(ir) {
        return Ok(());
    }
    match region
        .blocks(ir)
        .find(|block| block.terminator(ir).is_none())
        .map(|block| block.last_op(ir))
    {
        Some(Some(last)) => Err(last.error(ir, "ends a block, but is not a terminator")),
        Some(None) => Err(op.error(ir, "has an empty block, which needs a terminator")),
        None => Ok(()),
    }
}
