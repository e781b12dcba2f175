//! The commands, tested by running the real binary in a temporary folder with a temporary home.
//!
//! They use the days in `days/`, never the workspace's own, which users are free to replace.

mod bare_day;
mod benchmarks;
mod drawings;
mod examples;
mod faults;
mod freshness;
mod import;
mod init;
mod inputs;
mod jobs;
mod layers;
mod layout;
#[cfg(unix)]
mod limits;
mod manual;
mod merges;
mod new;
mod own;
mod plain;
mod privacy;
mod promises;
#[cfg(unix)]
mod races;
mod recipes;
mod records;
mod report;
mod running;
mod site;
mod steady;
mod support;
#[cfg(unix)]
mod terminal;
mod upgrade;
mod watch;
mod workspace;
