//! Every stage recurses as deep as its input nests, which is more than a thread's usual stack holds.

/// Enough for any input within the limits. Only the pages that a run touches cost memory.
#[cfg(not(target_family = "wasm"))]
pub(crate) const SIZE: usize = 64 << 20;

/// Runs `work` on a stack of about [`SIZE`]. Where there already is one, this costs nothing.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn with_large_stack<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(SIZE - (1 << 20), SIZE, work)
}

/// A WebAssembly module gets its stack size from the linker.
#[cfg(target_family = "wasm")]
pub(crate) fn with_large_stack<R>(work: impl FnOnce() -> R) -> R {
    work()
}
