//! The adventofcode.com client. It knows neither the days nor the terminal.
//!
//! This crate is no stable interface.

pub mod article;
pub mod client;
mod endpoint;
pub mod guard;
mod html;
pub mod login;
pub mod page;
pub mod reply;
mod state;
