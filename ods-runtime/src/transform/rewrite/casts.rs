//! Removes the unrealized casts that undo each other.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::builtin::UnrealizedConversionCastHandle;
use crate::{Ir, OpId, Type, Value};

type Types = SmallVec<[Type; 2]>;

/// Where a cast stands in a chain, in which each takes exactly the results of the one before.
#[derive(Clone, Copy)]
struct Link {
    previous: Option<OpId>,
    first: OpId,
}

#[derive(Default)]
struct Chains {
    links: HashMap<OpId, Link>,
    /// The input types of the chains that start at a cast. They spare a search of a long chain in vain.
    inputs: HashSet<(OpId, Types)>,
}

/// Replaces each of `casts` that gives the types with which its chain began, or that it had on the way. Then erases
/// those that only others of them use.
pub(crate) fn reconcile(ir: &mut Ir, casts: &[OpId]) {
    let chosen: HashSet<OpId> = casts.iter().copied().collect();
    let mut chains = Chains::default();
    for cast in inputs_first(ir, casts) {
        let source = chains.add(ir, cast).filter(|_| chosen.contains(&cast));
        let Some(values) = source.map(|source| source.operands(ir).to_vec()) else { continue };
        // In a graph, a chain may be a circle.
        if values.iter().all(|value| value.defining_op(ir) != Some(cast)) {
            for (index, value) in values.into_iter().enumerate() {
                cast.results(ir)[index].replace_uses(ir, value);
            }
        }
    }
    erase_dead(ir, casts, chosen);
}

fn cast_of(ir: &Ir, value: Value) -> Option<OpId> {
    value.defined_by::<UnrealizedConversionCastHandle>(ir).map(OpId::from)
}

fn types(ir: &Ir, values: &[Value]) -> Types {
    values.iter().map(|value| value.ty(ir)).collect()
}

/// `casts` and those that they use, each after those that it uses. The order of the text need not be such.
fn inputs_first(ir: &Ir, casts: &[OpId]) -> Vec<OpId> {
    let (mut order, mut seen) = (Vec::with_capacity(casts.len()), HashSet::default());
    let mut pending: Vec<(OpId, bool)> = casts.iter().rev().map(|&cast| (cast, false)).collect();
    while let Some((cast, is_ready)) = pending.pop() {
        if is_ready {
            order.push(cast);
        } else if seen.insert(cast) {
            pending.push((cast, true));
            let earlier = cast.operands(ir).iter().filter_map(|&input| cast_of(ir, input));
            pending.extend(earlier.map(|earlier| (earlier, false)));
        }
    }
    order
}

impl Chains {
    /// Adds `cast`, and finds the cast of its chain whose inputs have the types of its results.
    fn add(&mut self, ir: &Ir, cast: OpId) -> Option<OpId> {
        let inputs = cast.operands(ir);
        let previous = (inputs.first().and_then(|&input| cast_of(ir, input)))
            .filter(|previous| previous.results(ir) == inputs && self.links.contains_key(previous));
        let first = previous.map_or(cast, |previous| self.links[&previous].first);
        self.links.insert(cast, Link { previous, first });
        let wanted = types(ir, cast.results(ir));
        let fits = |cast: &OpId| {
            cast.operands(ir).iter().map(|input| input.ty(ir)).eq(wanted.iter().copied())
        };
        if previous.is_some() {
            self.inputs.insert((first, types(ir, inputs)));
        }
        if fits(&first) {
            Some(first)
        } else if previous.is_some() && self.inputs.contains(&(first, wanted.clone())) {
            std::iter::successors(Some(cast), |cast| self.links[cast].previous).find(fits)
        } else {
            None
        }
    }
}

/// `doomed` starts as the set of all `casts`.
fn erase_dead(ir: &mut Ir, casts: &[OpId], mut doomed: HashSet<OpId>) {
    let is_needed = |cast: &OpId| {
        let mut users = cast.results(ir).iter().flat_map(|result| result.users(ir));
        users.any(|user| !doomed.contains(&user))
    };
    let mut live: Vec<OpId> = casts.iter().copied().filter(is_needed).collect();
    while let Some(cast) = live.pop() {
        if doomed.remove(&cast) {
            live.extend(cast.operands(ir).iter().filter_map(|&input| cast_of(ir, input)));
        }
    }
    let dead = || casts.iter().filter(|cast| doomed.contains(cast));
    // They may use each other in any order.
    dead().for_each(|cast| cast.set_operands(ir, &[]));
    dead().for_each(|cast| cast.erase(ir));
}
