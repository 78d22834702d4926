//! Jobs that are done side by side, and whose results are taken in order while later jobs are still under way.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::values::uniquer::lock;

/// Taking the results is serial, so more threads would only wait.
const MOST_THREADS: usize = 8;

/// Sets up what a thread needs for its jobs, and hands the function that does one to its argument.
pub(crate) type Worker<'a, J, R> = dyn Fn(&mut dyn FnMut(&mut dyn FnMut(J) -> R)) + Sync + 'a;

struct Queue<'a, J, R> {
    jobs: &'a mut (dyn Iterator<Item = J> + Send),
    /// Of the jobs that have been started, from the first whose result has not been taken.
    results: VecDeque<Option<R>>,
    taken: usize,
    /// How many results may wait, which bounds the memory.
    room: usize,
    is_over: bool,
}

impl<J, R> Queue<'_, J, R> {
    /// The next job and its number.
    fn start(&mut self) -> Option<(J, usize)> {
        let job = (self.results.len() < self.room).then(|| self.jobs.next())??;
        self.results.push_back(None);
        Some((job, self.taken + self.results.len() - 1))
    }
}

struct Shared<'a, J, R> {
    queue: Mutex<Queue<'a, J, R>>,
    has_changed: Condvar,
}

/// Tells the other threads to stop when one is done, or panics.
struct End<'s, 'a, J, R>(&'s Shared<'a, J, R>);

impl<J, R> Drop for End<'_, '_, J, R> {
    fn drop(&mut self) {
        lock(&self.0.queue).is_over = true;
        self.0.has_changed.notify_all();
    }
}

impl<J, R> Shared<'_, J, R> {
    /// Does jobs until all is over. The one thread that has `take` puts that first, and says when it is.
    fn serve(&self, work: &mut dyn FnMut(J) -> R, mut take: Option<&mut dyn FnMut(R) -> bool>) {
        let mut queue = lock(&self.queue);
        while !queue.is_over {
            if let Some(take) = &mut take
                && let Some(result) =
                    queue.results.pop_front_if(|result| result.is_some()).flatten()
            {
                queue.taken += 1;
                drop(queue);
                self.has_changed.notify_all();
                if !take(result) {
                    return;
                }
                queue = lock(&self.queue);
            } else if let Some((job, number)) = queue.start() {
                drop(queue);
                let result = work(job);
                queue = lock(&self.queue);
                let place = number - queue.taken;
                queue.results[place] = Some(result);
                self.has_changed.notify_all();
            } else if take.is_some() && queue.results.is_empty() {
                return;
            } else {
                queue = self.has_changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
            }
        }
    }
}

/// Has the `jobs` done on several threads, and calls `take` on this one with each result in turn, until it says no.
pub(crate) fn in_order<J, R: Send>(
    jobs: &mut (dyn Iterator<Item = J> + Send),
    worker: &Worker<'_, J, R>,
    take: &mut dyn FnMut(R) -> bool,
) {
    let threads = super::threads().min(MOST_THREADS);
    let queue =
        Queue { jobs, results: VecDeque::new(), taken: 0, room: 3 * threads, is_over: false };
    let shared = Shared { queue: Mutex::new(queue), has_changed: Condvar::new() };
    let mut lead = || {
        let _end = End(&shared);
        worker(&mut |work| shared.serve(work, Some(&mut *take)));
    };
    #[cfg(feature = "parallel")]
    rayon::in_place_scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|_| {
                let _end = End(&shared);
                worker(&mut |work| shared.serve(work, None));
            });
        }
        lead();
    });
    #[cfg(not(feature = "parallel"))]
    lead();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_until_one_is_refused() {
        for last in [0, 500, 2000] {
            let mut seen = Vec::new();
            in_order(&mut (0..1000), &|serve| serve(&mut |job: u32| job), &mut |result| {
                seen.push(result);
                result < last
            });
            assert!(seen.into_iter().eq(0..=last.min(999)));
        }
    }

    #[test]
    #[should_panic = "job 77"]
    fn a_panic_on_any_thread_is_passed_on() {
        let worker: &Worker<u32, ()> = &|serve| serve(&mut |job| assert!(job != 77, "job {job}"));
        in_order(&mut (0..1000), worker, &mut |()| true);
    }
}
