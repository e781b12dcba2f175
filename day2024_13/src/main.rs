//! This day's own binary, and the test of its examples.

puzzle::main!();
