//! The adventofcode.com client. It knows neither the days nor the terminal.
//!
//! This crate is no stable interface.

pub mod article;
pub mod calendar;
mod client;
pub mod endpoint;
pub mod examples;
mod html;
mod inputs;
pub mod leaderboard;
pub mod login;
pub mod network;
mod page;
mod reply;
mod stars;
mod state;

pub use client::{Client, Turn, Unanswered, page_url};
pub use login::Cookie;
pub use page::Page;
pub use reply::{Reply, ReplyKind};
pub use stars::Stars;
