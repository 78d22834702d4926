//! Which values can be dimensions, and which can be symbols.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use ods_runtime::ValueOwner;
use ods_runtime::analysis::Analysis;
use ods_runtime::prelude::*;

use super::maps::{AffineInputs, check_input_count, split};
use super::{ApplyHandle, DelinearizeIndexHandle, ForHandle, LinearizeIndexHandle, ParallelHandle};
use crate::memref;
use crate::shapes::{count_dynamic, shape};

/// An op with at most this many operands is looked at again for each use, which is quicker than remembering it.
const FEW_OPERANDS: usize = 8;

/// The nearest region around `op` that belongs to an op with the trait [`AffineScope`], such as a function's body.
pub fn affine_scope(op: OpId, ir: &Ir) -> Option<Region> {
    Scope::known(op, ir).region
}

/// Whether `value` can be a symbol for the ops whose [`affine_scope`] is `scope`. It must be an index, and one of these:
///
/// - defined directly in `scope`, or outside it;
/// - a constant;
/// - the result of a pure op whose operands are all valid symbols;
/// - the size of a dimension of a memref or tensor that is defined directly in a scope;
/// - the size of a dimension of a `memref.alloc`, `view` or `subview` that is static or was given as a valid symbol.
///
/// What is found out about a long computation is kept until the IR changes.
pub fn is_valid_symbol(value: Value, ir: &Ir, scope: Option<Region>) -> bool {
    Scope { region: scope, trusts_unknown: false }.role(value, ir) == Role::Symbol
}

/// Whether `value` can be a dimension for the ops whose [`affine_scope`] is `scope`. It must be one of these:
///
/// - a [valid symbol](is_valid_symbol);
/// - a counter of an `affine.for` or an `affine.parallel`;
/// - a result of an `affine.apply`, `linearize_index` or `delinearize_index` whose operands are all valid dimensions.
pub fn is_valid_dim(value: Value, ir: &Ir, scope: Option<Region>) -> bool {
    Scope { region: scope, trusts_unknown: false }.role(value, ir) >= Role::Dim
}

/// Checks that `operands` of `op` are a valid value for each dimension of `map`, and then for each symbol.
///
/// An unregistered op is taken to be a scope, and to give symbols.
///
/// # Errors
/// If their number is wrong, or one cannot have its role.
pub fn verify_dims_and_symbols(
    op: OpId,
    ir: &Ir,
    map: impl AffineInputs,
    operands: &[Value],
) -> Result {
    check_input_count(op, ir, map, operands)?;
    let (dims, symbols) = split(ir.ctx(), map, operands);
    check_role(op, ir, dims, Role::Dim)?;
    check_role(op, ir, symbols, Role::Symbol)
}

pub(super) fn check_role(op: OpId, ir: &Ir, values: &[Value], wanted: Role) -> Result {
    let mut scope = None;
    let is_unfit = |&&value: &&Value| {
        !(wanted == Role::Dim && is_counter(value, ir))
            && scope.get_or_insert_with(|| Scope::assumed(op, ir)).role(value, ir) < wanted
    };
    let Some(value) = values.iter().find(is_unfit) else { return Ok(()) };
    let message = match wanted {
        Role::Symbol => {
            "uses a value as a symbol that is not known to be a fixed index in its affine scope"
        }
        _ => {
            "uses a value as a dimension that is neither a symbol nor an affine function of affine loop counters"
        }
    };
    Err(op.error(ir, message).with_note(value.location(ir), "it is defined here"))
}

/// The most that a value can be. A symbol can also be a dimension.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Neither,
    Dim,
    Symbol,
}

/// Where a question about roles is asked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Scope {
    region: Option<Region>,
    /// Whether unregistered ops get the benefit of the doubt.
    trusts_unknown: bool,
}

impl Scope {
    pub(super) fn known(op: OpId, ir: &Ir) -> Self {
        Self::around(op, ir, false)
    }

    pub(super) fn assumed(op: OpId, ir: &Ir) -> Self {
        Self::around(op, ir, true)
    }

    /// The scope of the ops in `region`.
    pub(super) fn inside(region: Region, ir: &Ir) -> Self {
        Self::from_region(Some(region), ir, false)
    }

    fn around(op: OpId, ir: &Ir, trusts_unknown: bool) -> Self {
        Self::from_region(op.parent_region(ir), ir, trusts_unknown)
    }

    fn from_region(region: Option<Region>, ir: &Ir, trusts_unknown: bool) -> Self {
        let mut scope = Self { region, trusts_unknown };
        while let Some(owner) = scope.region.and_then(|region| region.parent_op(ir)) {
            if scope.opens_scope(owner, ir) {
                return scope;
            }
            scope.region = owner.parent_region(ir);
        }
        Self { region: None, trusts_unknown }
    }

    fn opens_scope(self, op: OpId, ir: &Ir) -> bool {
        op.has_trait::<AffineScope>(ir) || self.trusts_unknown && op.definition(ir).is_none()
    }

    /// Whether `value` is defined directly in any scope.
    pub(super) fn is_top_level(self, value: Value, ir: &Ir) -> bool {
        let owner = value.parent_region(ir).and_then(|region| region.parent_op(ir));
        owner.is_some_and(|owner| self.opens_scope(owner, ir))
    }

    fn is_fixed_inside(self, value: Value, ir: &Ir) -> bool {
        let outward = |region: &Region| {
            region
                .parent_op(ir)
                .filter(|op| !op.has_trait::<IsolatedFromAbove>(ir))?
                .parent_region(ir)
        };
        let home = value.parent_region(ir);
        std::iter::successors(self.region, outward).any(|region| Some(region) == home)
    }

    /// The role of `value`, or else the op whose operands decide it.
    pub(super) fn evident_role(self, value: Value, ir: &Ir) -> Result<Role, OpId> {
        if value.is_erased(ir) || value.ty(ir) != Type::INDEX {
            return Ok(Role::Neither);
        } else if self.is_fixed_inside(value, ir) {
            return Ok(Role::Symbol);
        }
        match value.defining_op(ir) {
            None => Ok(if is_counter(value, ir) { Role::Dim } else { Role::Neither }),
            Some(op) if op.has_trait::<ConstantLike>(ir) => Ok(Role::Symbol),
            Some(op) if op.definition(ir).is_none() => {
                Ok(if self.trusts_unknown { Role::Symbol } else { Role::Neither })
            }
            Some(op) => match measured(op, ir) {
                Some(source) if self.is_top_level(source, ir) => Ok(Role::Symbol),
                _ => Err(op),
            },
        }
    }

    pub(super) fn role(self, value: Value, ir: &Ir) -> Role {
        self.evident_role(value, ir).unwrap_or_else(|op| {
            self.shallow_role(op, ir).unwrap_or_else(|| {
                let owner = self.region.and_then(|region| region.parent_op(ir));
                let root = owner.or_else(|| op.ancestors(ir).last()).unwrap_or(op);
                let memory = ir.analysis::<Memory>(root);
                memory.0.lock().unwrap_or_else(PoisonError::into_inner).role(self, op, ir)
            })
        })
    }

    /// The role of the results of a small pure op whose operands have evident roles.
    fn shallow_role(self, op: OpId, ir: &Ir) -> Option<Role> {
        let operands = op.operands(ir);
        if operands.len() > FEW_OPERANDS || !is_always_pure(op, ir) {
            return None;
        }
        let least = operands.iter().try_fold(Role::Symbol, |least, &operand| {
            Some(least.min(self.evident_role(operand, ir).ok()?))
        });
        Some(passed_on(op, ir, least?))
    }
}

fn is_counter(value: Value, ir: &Ir) -> bool {
    if value.is_erased(ir) || value.ty(ir) != Type::INDEX {
        return false;
    }
    let ValueOwner::Block(block, position) = value.owner(ir) else { return false };
    block
        .parent_op(ir)
        .is_some_and(|op| op.is::<ForHandle>(ir) && position == 0 || op.is::<ParallelHandle>(ir))
}

/// The memref or tensor of which `op` gives a size.
pub(super) fn measured(op: OpId, ir: &Ir) -> Option<Value> {
    let is_dim = op.is::<memref::DimHandle>(ir);
    #[cfg(feature = "tensor")]
    let is_dim = is_dim || op.is::<crate::tensor::DimHandle>(ir);
    op.operands(ir).first().copied().filter(|source| is_dim && !source.is_erased(ir))
}

fn is_always_pure(op: OpId, ir: &Ir) -> bool {
    op.has_trait::<AlwaysSpeculatable>(ir) && op.has_trait::<NoMemoryEffect>(ir)
}

fn is_pure(op: OpId, ir: &Ir) -> bool {
    is_always_pure(op, ir)
        || op.walk(ir).all(|inner| inner.fits_declaration(ir))
            && op.is_speculatable(ir)
            && !op.may_have_effect(ir, Effects::ALL)
}

/// The role of the results of `op`, where that of the values on which they depend is `least`.
fn passed_on(op: OpId, ir: &Ir, least: Role) -> Role {
    let is_affine = || {
        op.is::<ApplyHandle>(ir)
            || op.is::<LinearizeIndexHandle>(ir)
            || op.is::<DelinearizeIndexHandle>(ir)
    };
    if least == Role::Dim && !is_affine() { Role::Neither } else { least }
}

/// What has been found out so far. It starts empty, so that a question costs only as much as its answer depends on.
#[derive(Default)]
struct Memory(Mutex<Findings>);

impl Analysis for Memory {
    fn compute(_: &Ir, _: OpId) -> Self {
        Self::default()
    }
}

#[derive(Default)]
struct Findings {
    /// An op that is being worked on counts as `Neither`, which ends a cycle.
    roles: HashMap<(Scope, OpId), Role>,
    /// The memref at the start of a chain of casts, if all in it are ranked.
    uncast: HashMap<Value, Option<Value>>,
}

impl Findings {
    fn role(&mut self, scope: Scope, first: OpId, ir: &Ir) -> Role {
        // Each op that is being worked on, the values that it still waits for, and the least role of the others.
        let mut open: Vec<(OpId, &[Value], Role)> = Vec::new();
        let mut next = Err(first);
        loop {
            let role = match next.or_else(|op| self.roles.get(&(scope, op)).copied().ok_or(op)) {
                Ok(role) => role,
                Err(op) => {
                    self.roles.insert((scope, op), Role::Neither);
                    let inputs = self.inputs(op, ir);
                    open.push((op, inputs.unwrap_or_default(), Role::Symbol));
                    if inputs.is_some() { Role::Symbol } else { Role::Neither }
                }
            };
            let Some((op, waiting, least)) = open.pop() else { return role };
            next = match (waiting, least.min(role)) {
                ([value, rest @ ..], least) if least > Role::Neither => {
                    open.push((op, rest, least));
                    scope.evident_role(*value, ir)
                }
                (_, least) => {
                    let role = passed_on(op, ir, least);
                    self.roles.insert((scope, op), role);
                    Ok(role)
                }
            };
        }
    }

    /// The values that alone decide the results of `op`, if there are such.
    fn inputs<'i>(&mut self, op: OpId, ir: &'i Ir) -> Option<&'i [Value]> {
        let Some(source) = measured(op, ir) else {
            return is_pure(op, ir).then(|| op.operands(ir));
        };
        let position =
            op.operands(ir).get(1).filter(|index| !index.is_erased(ir))?.constant_i64(ir)?;
        let (position, source) = (usize::try_from(position).ok()?, self.without_casts(source, ir)?);
        let maker = source.defining_op(ir).filter(|maker| maker.fits_declaration(ir))?;
        let given = (maker.cast(ir).map(|alloc: memref::AllocHandle| alloc.dynamic_sizes(ir)))
            .or_else(|| maker.cast(ir).map(|view: memref::ViewHandle| view.sizes(ir)))
            .or_else(|| maker.cast(ir).map(|view: memref::SubViewHandle| view.sizes(ir)))?;
        let sizes = shape(source, ir);
        match *sizes.get(position)? {
            DYNAMIC => given.get(count_dynamic(&sizes[..position])).map(std::slice::from_ref),
            _ => Some(&[]),
        }
    }

    fn without_casts(&mut self, mut memref: Value, ir: &Ir) -> Option<Value> {
        let mut chain = Vec::new();
        let start = loop {
            if let Some(&known) = self.uncast.get(&memref) {
                break known;
            }
            let Some(cast) = memref.defined_by::<memref::CastHandle>(ir) else {
                break Some(memref);
            };
            self.uncast.insert(memref, None);
            chain.push(memref);
            match *cast.operands(ir) {
                [source] if !source.is_erased(ir) && source.ty(ir).rank(ir.ctx()).is_some() => {
                    memref = source
                }
                _ => break None,
            }
        };
        self.uncast.extend(chain.into_iter().map(|cast| (cast, start)));
        start
    }
}
