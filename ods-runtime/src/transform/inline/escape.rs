//! Whether memory that is allocated in a loop may still be used in a later round.

use foldhash::HashSet;

use crate::define::interfaces::{CallOpInterface, CallableOpInterface, Callee};
use crate::define::traits::{Effects, Terminator};
use crate::{Ir, OpId, Region, SymbolTables, Value};

/// How many uses are followed, before an escape is assumed. It keeps each call's cost constant.
const USES_FOLLOWED: usize = 4096;
/// Among how many functions an indirect call is known to choose, at most.
const CHOICES_FOLLOWED: usize = 16;

/// Whether the address that `allocation` gives, or one made from it, may be stored, yielded or passed along a branch.
pub(super) fn may_escape(ir: &Ir, allocation: OpId, symbols: &mut SymbolTables) -> bool {
    let dialect = |op: OpId| op.name(ir).split('.').next();
    let (mut addresses, mut seen, mut steps) =
        (allocation.results(ir).to_vec(), HashSet::default(), 0);
    while let Some(address) = addresses.pop() {
        if !seen.insert(address) {
            continue;
        }
        for user in address.users(ir) {
            steps += 1;
            if steps > USES_FOLLOWED
                || user.might_have_trait::<Terminator>(ir)
                || !user.regions(ir).is_empty()
            {
                return true;
            } else if let Some(call) = user.interface_ref::<dyn CallOpInterface>(ir) {
                let Some(bodies) =
                    bodies(ir, user, call.with(|call| call.call_target(ir)), symbols)
                else {
                    return true;
                };
                for body in bodies {
                    let pairs =
                        call.with(|call| call.call_arguments(ir)).iter().zip(body.arguments(ir));
                    addresses.extend(
                        pairs.filter(|(passed, _)| **passed == address).map(|(_, taken)| *taken),
                    );
                }
            } else if !user.may_have_effect(ir, Effects::READ | Effects::WRITE) {
                addresses.extend_from_slice(user.results(ir));
            } else {
                // An access through the address has no other operand that could be the place to store it in.
                let others = user.operands(ir).iter().chain(user.results(ir));
                let is_access = dialect(user) == dialect(allocation)
                    && !is_number(ir, address)
                    && others.filter(|value| !is_number(ir, **value)).count() == 1;
                if !is_access {
                    return true;
                }
            }
        }
    }
    false
}

fn is_number(ir: &Ir, value: Value) -> bool {
    let (ctx, ty) = (ir.ctx(), value.ty(ir));
    ty.constant_width(ctx).is_some() || ty.as_float(ctx).is_some()
}

/// The bodies that `call` may run, if all are known.
fn bodies(ir: &Ir, call: OpId, callee: Callee, symbols: &mut SymbolTables) -> Option<Vec<Region>> {
    let (mut pending, mut found) = (vec![callee], Vec::new());
    for _ in 0..2 * CHOICES_FOLLOWED {
        match pending.pop() {
            None => return Some(found),
            Some(Callee::Value(function)) => match function.constant(ir) {
                Some(symbol) => pending.push(Callee::Symbol(symbol)),
                None => pending.extend(choices(ir, function)?.map(Callee::Value)),
            },
            Some(named) => {
                let callable = named
                    .resolve(ir, call, symbols)?
                    .interface_ref::<dyn CallableOpInterface>(ir)?;
                found.push(callable.with(|callable| callable.callable_region(ir))?);
            }
        }
    }
    None
}

/// The two functions that `function` is one of, if an op selects it.
fn choices(ir: &Ir, function: Value) -> Option<[Value; 2]> {
    let op = function.defining_op(ir).filter(|op| op.regions(ir).is_empty())?;
    let &[condition, yes, no] = op.operands(ir) else { return None };
    let selects =
        ir.types_of(&[condition, yes, no]) == [crate::Type::I1, function.ty(ir), function.ty(ir)];
    (selects && !op.may_have_effect(ir, Effects::READ)).then_some([yes, no])
}
