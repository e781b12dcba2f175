//! Counts the heap that a solver holds.

pub use peak_alloc::PeakAlloc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The whole `main` of the program in which the benchmarks check answers and count the heap. It is
/// a program of its own, which keeps the counting allocator out of what is timed.
#[macro_export]
macro_rules! heap_counting_main {
    ($days:ident :: $linked:ident) => {
        $days::unless_a_day_has_an_allocator! {
            #[global_allocator]
            static HEAP: $crate::heap::PeakAlloc = $crate::heap::PeakAlloc;
        }

        fn main() {
            $crate::child::serve(&$days::$linked);
        }
    };
}

/// The most bytes that were held since the last call, beyond those that were held then. It is
/// `None` in a program that doesn't count them.
pub(crate) fn peak_since_last_call() -> Option<usize> {
    static BEFORE: AtomicUsize = AtomicUsize::new(0);
    let peak = PeakAlloc.peak_usage();
    PeakAlloc.reset_peak_usage();
    let before = BEFORE.swap(PeakAlloc.current_usage(), Ordering::Relaxed);
    (peak > 0).then(|| peak.saturating_sub(before))
}
