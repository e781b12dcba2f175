//! A file for each verb.

pub mod completions;
pub mod new;
pub mod run;
pub mod watch;
