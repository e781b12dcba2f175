//! Reads Rust source without compiling it.
//!
//! [`Module`] reads a crate's modules, and [`library()`] finds the solvers in them.
//!
//! This crate is no stable interface.

mod library;
mod module;
mod place;
pub mod tokens;

pub use library::{Function, Library, library};
pub use module::{Item, Module, Signature};
pub use place::Place;
