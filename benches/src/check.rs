//! The child process in which answers are checked before they are timed. It also counts the heap,
//! which keeps the counting allocator out of every program that is timed.

use peak_alloc::PeakAlloc;
use std::sync::atomic::{AtomicUsize, Ordering};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() {
    puzzle::child::serve_if_asked(&days::LINKED, Some(peak_since_last_call));
    eprintln!("this program only serves `cargo bench`");
}

fn peak_since_last_call() -> usize {
    static BEFORE: AtomicUsize = AtomicUsize::new(0);
    let peak = HEAP.peak_usage();
    HEAP.reset_peak_usage();
    peak.saturating_sub(BEFORE.swap(HEAP.current_usage(), Ordering::Relaxed))
}
