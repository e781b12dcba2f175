//! Runs one part in a child process, so that no solver can take the runner down.
//!
//! The parent writes a request and the input to the child's standard input, and closes it.
//! The child's standard output and error share one pipe, which keeps a solver's prints in order.
//! The child's own messages travel in that pipe too, as lines that start with a mark.

mod call;
mod serve;

pub use call::{Observer, Program, Silent, Task};
pub use serve::serve_if_asked;

use crate::day::Key;
use crate::id::Id;
use crate::outcome::Outcome;
use crate::params::Params;
use serde_derive::{Deserialize, Serialize};

/// The argument that makes a program a child.
const FLAG: &str = "--aoc-child";
/// A NUL is all but absent from printed text, so the parent can scan for that one byte.
const MARK: &[u8] = b"\0aoc:";

#[derive(Serialize, Deserialize)]
enum Request {
    List,
    Solve { id: Id, key: Key, params: Params, input_bytes: usize },
}

#[derive(Serialize, Deserialize)]
enum Message {
    /// Sent only to learn whether the parent is still there.
    Heartbeat,
    Keys(Vec<Key>),
    Solved(Outcome),
}
