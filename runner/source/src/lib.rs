//! What is in a crate's source, and whether a build is of that source.
//!
//! [`library()`] follows a crate's modules and finds its solvers. [`freshness`] compares what a crate
//! was compiled from with the files that are there now.
//!
//! This crate is no stable interface.

pub mod freshness;
mod library;
pub mod lock;
mod place;
pub mod tokens;

pub use library::{Annotation, Library, library};
pub use place::Place;
