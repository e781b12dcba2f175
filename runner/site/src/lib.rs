//! The adventofcode.com client. It knows neither the days nor the terminal.
//!
//! This crate is no stable interface.

pub mod article;
pub mod calendar;
pub mod client;
pub mod endpoint;
pub mod examples;
mod html;
mod inputs;
pub mod leaderboard;
pub mod login;
pub mod network;
pub mod page;
pub mod reply;
pub mod stars;
mod state;
