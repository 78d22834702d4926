//! Lets a recursion go deeper than one thread's stack, by going on in a scoped thread while the first one waits.
//!
//! Safe Rust cannot ask how much stack is left, but it can tell how much has been used: the distance between the
//! addresses of two locals. So the outermost level notes where it stands, and each level inside compares with that.

use std::cell::Cell;
use std::thread::{self, ThreadId};

/// What a recursion may use of its caller's stack at first. Ordinary IR stays far below it.
const FIRST_SHARE: usize = 256 << 10;
/// The stack of a thread that takes over. Only the pages that are touched cost memory.
const NEW_STACK: usize = 16 << 20;
/// What is left free of that stack: [`MOST_GROWTH`], and room for one level of a dialect's own code.
const NEW_STACK_RESERVE: usize = 2 << 20;
/// How much a share grows each time that it was too small. Otherwise, a long list of items that each reach just past
/// the share would start a thread for each.
const GROWTH: usize = 32 << 10;
/// The most that a share grows by. With [`FIRST_SHARE`], that is half of the smallest common stack: the 1 MiB of a
/// main thread on Windows. Rayon's workers and test threads have 2 MiB.
const MOST_GROWTH: usize = 256 << 10;

thread_local! {
    /// The address at which the outermost level on this thread stands; zero outside any recursion.
    static BASE: Cell<usize> = const { Cell::new(0) };
    /// How far from [`BASE`] a level may start.
    static SHARE: Cell<usize> = const { Cell::new(0) };
    /// On a thread that has taken over, the thread in which the recursion began.
    static ORIGIN: Cell<Option<ThreadId>> = const { Cell::new(None) };
}

/// Runs one level of a recursion, on a new stack if it has used its share of this one.
#[inline]
pub(crate) fn with_stack<T: Send>(level: impl FnOnce() -> T + Send) -> T {
    match Level::enter() {
        Some(_level) => level(),
        None => move_level(level),
    }
}

#[cold]
#[inline(never)]
fn move_level<T: Send>(level: impl FnOnce() -> T + Send) -> T {
    let (mut level, mut result) = (Some(level), None);
    let mut run = || result = level.take().map(|level| level());
    if !on_new_stack(&mut run, &mut || ()) {
        run();
    }
    result.expect("the level has run once")
}

/// A level of a recursion that has room on this thread's stack.
pub(crate) struct Level {
    is_outermost: bool,
}

impl Level {
    /// `None` if the level must run [`on_new_stack`].
    #[inline]
    pub(crate) fn enter() -> Option<Self> {
        let (base, here) = (BASE.get(), position());
        if base == 0 {
            BASE.set(here);
            SHARE.set(FIRST_SHARE);
            return Some(Self { is_outermost: true });
        }
        (base.abs_diff(here) < SHARE.get()).then_some(Self { is_outermost: false })
    }
}

impl Drop for Level {
    #[inline]
    fn drop(&mut self) {
        if self.is_outermost {
            BASE.set(0);
        }
    }
}

#[inline(always)]
fn position() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(&local).addr()
}

/// Runs `work` on a new thread and `meanwhile` on this one, and waits for both. A panic is passed on.
///
/// If no thread can be started, it runs neither and returns `false`. This stack is then all there is.
pub(crate) fn on_new_stack(work: &mut (dyn FnMut() + Send), meanwhile: &mut dyn FnMut()) -> bool {
    let first_share = if has_taken_over() { NEW_STACK - NEW_STACK_RESERVE } else { FIRST_SHARE };
    SHARE.set((SHARE.get() + GROWTH).min(first_share + MOST_GROWTH));
    let origin = origin();
    thread::scope(|scope| {
        let started = thread::Builder::new().stack_size(NEW_STACK).spawn_scoped(scope, move || {
            BASE.set(position());
            SHARE.set(NEW_STACK - NEW_STACK_RESERVE);
            ORIGIN.set(Some(origin));
            work();
        });
        let Ok(thread) = started else { return false };
        meanwhile();
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        true
    })
}

/// The thread whose work this one does: itself, unless it has taken over a recursion.
pub(crate) fn origin() -> ThreadId {
    ORIGIN.get().unwrap_or_else(|| thread::current().id())
}

/// Whether this thread goes on with the recursion of another, which waits for it.
pub(crate) fn has_taken_over() -> bool {
    ORIGIN.get().is_some()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::hint::black_box;

    use super::*;

    /// Calls `bottom` under `depth` levels of at least 1 KiB each.
    fn descend(depth: usize, bottom: &mut (dyn FnMut() + Send)) {
        let ballast = black_box([0_u8; 1024]);
        match depth {
            0 => bottom(),
            _ => with_stack(|| descend(depth - 1, bottom)),
        }
        black_box(&ballast);
    }

    #[test]
    fn a_recursion_outgrows_several_stacks_and_keeps_its_origin() {
        let mut found = None;
        descend(2 * NEW_STACK / 1024, &mut || found = Some((has_taken_over(), origin())));
        assert_eq!(found, Some((true, thread::current().id())));
    }

    #[test]
    fn hovering_at_any_depth_starts_at_most_one_thread() {
        for depth in 1..=FIRST_SHARE / 1024 + 8 {
            let mut threads = HashSet::new();
            descend(depth, &mut || {
                for _ in 0..20 {
                    descend(2, &mut || _ = threads.insert(thread::current().id()));
                }
            });
            threads.remove(&thread::current().id());
            assert!(threads.len() <= 1, "{} threads at depth {depth}", threads.len());
        }
    }

    #[test]
    #[should_panic = "at the bottom"]
    fn a_panic_keeps_its_message() {
        descend(1024, &mut || panic!("at the bottom"));
    }
}
