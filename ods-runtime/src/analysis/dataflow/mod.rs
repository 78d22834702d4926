//! Analyses that follow control flow through branches, regions and calls.
//!
//! `discovery` finds what can run, and where values and control go, into a `graph`. The solvers in `sparse` and `dense`
//! run a user's analysis over that graph, and `stock` and `ranges` have those that we ship.

mod dense;
mod discovery;
mod graph;
mod openness;
mod ranges;
mod sparse;
mod stock;

use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, Hash};

pub use dense::{DenseBackward, DenseForward, PointStates};
pub use ranges::IntRanges;
pub use sparse::{SparseBackward, SparseForward};
pub use stock::{Constants, DeadCode, Liveness};

/// What an analysis knows of a value, or at a point of the program.
///
/// A solver ends once no join changes anything, so a state must not be able to grow for ever.
pub trait Lattice: Clone {
    /// Makes this cover `other` too, as where two paths meet, and returns whether that changed it.
    fn join(&mut self, other: &Self) -> bool;
}

/// Something that holds on at least one path.
impl Lattice for bool {
    fn join(&mut self, other: &Self) -> bool {
        !std::mem::replace(self, *self || *other) && *other
    }
}

/// The members that are there on at least one path.
impl<T: Clone + Ord> Lattice for BTreeSet<T> {
    fn join(&mut self, other: &Self) -> bool {
        let before = self.len();
        self.extend(other.iter().cloned());
        self.len() > before
    }
}

/// The members that are there on at least one path.
impl<T: Clone + Eq + Hash, S: BuildHasher + Clone> Lattice for HashSet<T, S> {
    fn join(&mut self, other: &Self) -> bool {
        let before = self.len();
        self.extend(other.iter().cloned());
        self.len() > before
    }
}
