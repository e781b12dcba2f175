//! Checks answers and counts the heap for `cargo bench`, apart from the program that is timed.

puzzle::heap_counting_main!(days::LINKED);
