//! Spreads inputs over threads.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::job::stack::with_large_stack;
use crate::{Error, ErrorKind};

/// Calls `work` for each item on up to `threads` threads, and `finish` with each result in the items' order.
/// A result is held only until those before it are finished.
pub(super) fn for_each_in_order<T: Sync, R: Send>(
    items: &[T],
    threads: Option<NonZeroUsize>,
    work: impl Fn(&T) -> R + Sync,
    mut finish: impl FnMut(&T, R) + Send,
) {
    #[cfg(feature = "native")]
    if let Some(pool) = pool(items.len(), threads) {
        return pool.install(|| in_parallel(items, &work, finish));
    }
    #[cfg(not(feature = "native"))]
    let _ = threads;
    with_large_stack(|| items.iter().for_each(|item| finish(item, work(item))));
}

/// `None` if one thread is enough, or if the system grants no more.
#[cfg(feature = "native")]
fn pool(items: usize, threads: Option<NonZeroUsize>) -> Option<rayon::ThreadPool> {
    if items < 2 {
        return None;
    }
    let threads = threads.or_else(|| std::thread::available_parallelism().ok())?.get().min(items);
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(crate::job::stack::SIZE);
    (threads > 1).then(|| builder.build().ok())?
}

#[cfg(feature = "native")]
fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync, finish: impl FnMut(&T, R) + Send) {
    use std::collections::BTreeMap;
    use std::sync::Mutex;

    use rayon::iter::{ParallelBridge, ParallelIterator};

    let queue = Mutex::new((0, BTreeMap::new(), finish));
    // The bridge hands out items in order, where splitting the slice would leave half of the results waiting.
    items.iter().enumerate().par_bridge().for_each(|(index, item)| {
        let result = work(item);
        let (next, waiting, finish) = &mut *queue.lock().expect("no thread panics while it finishes a result");
        waiting.insert(index, result);
        while let Some(result) = waiting.remove(next) {
            finish(&items[*next], result);
            *next += 1;
        }
    });
}

/// Keeps a fault of ours on one input from stopping the others.
pub(super) fn isolated<R>(name: &str, work: impl FnOnce() -> Result<R, Error>) -> Result<R, Error> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(Error::new(ErrorKind::Internal, format!("{name}: a fault in glsl-opt; please report it")))
    })
}
