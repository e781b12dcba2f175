//! Counts the heap that a solver holds.

pub use peak_alloc::PeakAlloc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The whole `main` of the program in which the benchmarks check answers and count the heap. It is
/// a program of its own, which keeps the counting allocator out of what is timed.
#[macro_export]
macro_rules! heap_counting_main {
    ($linked:expr) => {
        #[global_allocator]
        static HEAP: $crate::heap::PeakAlloc = $crate::heap::PeakAlloc;

        fn main() {
            $crate::child::serve_if_asked(&$linked, Some($crate::heap::peak_since_last_call));
            eprintln!("this program only serves `cargo bench`");
        }
    };
}

/// The most bytes that were held since the last call, beyond those that were held then.
pub fn peak_since_last_call() -> usize {
    static BEFORE: AtomicUsize = AtomicUsize::new(0);
    let peak = PeakAlloc.peak_usage();
    PeakAlloc.reset_peak_usage();
    peak.saturating_sub(BEFORE.swap(PeakAlloc.current_usage(), Ordering::Relaxed))
}
