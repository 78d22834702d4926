//! Random choices that can be replayed, and made smaller. A lower number always means something simpler.

use std::hash::{BuildHasher, Hash};

/// How many smaller instances are tried at most.
const SHRINK_STEPS: usize = 2000;

pub(super) struct Choices {
    made: Vec<usize>,
    next: usize,
    /// The state of the generator. Without one, all choices beyond `made` are zero.
    state: Option<u64>,
}

impl Choices {
    pub(super) fn random(seed: impl Hash) -> Self {
        Self {
            made: Vec::new(),
            next: 0,
            state: Some(foldhash::quality::FixedState::default().hash_one(seed)),
        }
    }

    /// A number below `bound`, which must not be zero.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        if self.next == self.made.len() {
            // A linear congruential step, of which only the high bits are good.
            self.state = self
                .state
                .map(|state| state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
            self.made.push(self.state.map_or(0, |state| (state >> 33) as usize));
        }
        self.made[self.next] %= bound;
        self.next += 1;
        self.made[self.next - 1]
    }

    /// True once in `times`.
    pub(super) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == times - 1
    }

    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    /// Lowers and drops choices for as long as `fails` still gives a failure, and returns the last one.
    pub(super) fn shrink<F>(
        self,
        mut failure: F,
        mut fails: impl FnMut(&mut Self) -> Option<F>,
    ) -> F {
        let (mut best, mut steps) = (self.made, SHRINK_STEPS);
        'search: loop {
            for index in 0..best.len() {
                let replacements: [&[usize]; 3] = [&[], &[0], &[best[index].saturating_sub(1)]];
                for replacement in replacements {
                    let made = [&best[..index], replacement, &best[index + 1..]].concat();
                    let mut smaller = Self { made, next: 0, state: None };
                    let Some(left) = steps.checked_sub(1) else { return failure };
                    steps = left;
                    let Some(found) = fails(&mut smaller) else { continue };
                    smaller.made.truncate(smaller.next);
                    if (smaller.made.len(), &smaller.made) < (best.len(), &best) {
                        (best, failure) = (smaller.made, found);
                        continue 'search;
                    }
                }
            }
            return failure;
        }
    }
}
