//! What is in a crate's source, and whether a build is of that source.
//!
//! [`Module`] reads a crate's modules, and [`library()`] finds the solvers in them. [`freshness`]
//! compares what a crate was compiled from with the files that are there now.
//!
//! This crate is no stable interface.

pub mod files;
pub mod freshness;
mod library;
pub mod lock;
mod module;
mod place;
pub mod tokens;

pub use library::{Annotation, Library, library};
pub use module::{Item, Module};
pub use place::Place;
