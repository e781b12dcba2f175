//! The two output streams. Writing never panics, and text on standard error is made harmless.

use anyhow::{Context, Result, bail};
use cases::show::printable;
use cases::{Limit, text};
use console::{Style, Term};
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::OnceLock;

/// The first failure to write a result.
static FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Prints a line of results. If that fails the command still finishes, so that nothing is left
/// half done and its exit status is true.
pub fn out(line: impl Display) {
    if let Err(error) = writeln!(io::stdout(), "{line}") {
        let _ = FAILURE.set(error);
    }
}

/// Whether results can no longer be printed.
pub fn is_closed() -> bool {
    FAILURE.get().is_some()
}

/// Fails if results were lost, unless the reader wanted no more, as with `| head -1`.
pub fn ensure_written() -> Result<()> {
    match FAILURE.get().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        Some(error) => bail!("can't write the results: {error}"),
        None => Ok(()),
    }
}

/// Says what is happening, or what to do next.
pub fn note(message: impl Display) {
    raw(format!("{}\n", printable(&message.to_string())).as_bytes());
}

/// Says what may be wrong.
pub fn warning(message: impl Display) {
    labelled("warning:", &Style::new().yellow(), message);
}

/// Says what went wrong.
pub fn error(message: impl Display) {
    labelled("error:", &Style::new().red(), message);
}

fn labelled(label: &str, colour: &Style, message: impl Display) {
    let label = colour.apply_to(label).bold().for_stderr();
    raw(format!("{label} {}\n", printable(&message.to_string())).as_bytes());
}

/// Asks for `what` without showing it as it is typed. A script can pipe it in instead.
pub fn read_secret(what: &str) -> Result<String> {
    if !io::stdin().is_terminal() {
        let bytes = text::read_stream(io::stdin(), Limit::SHORT);
        return bytes.and_then(text::decode).context("standard input");
    }
    raw(format!("{what} (not shown): ").as_bytes());
    Ok(Term::stderr().read_secure_line()?)
}

/// Makes the terminal fit for our own output, after a solver has had it.
pub fn tidy(was_cut_short: bool) {
    // A line's worth of spaces wraps only if the solver left its line unfinished.
    let (_, columns) = Term::stderr().size();
    raw(format!("{}\r", " ".repeat(columns.into())).as_bytes());
    if was_cut_short {
        // Plain colours, and a cursor that shows.
        raw(b"\x1b[0m\x1b[?25h");
    }
}

/// Passes bytes to standard error as they are.
pub fn raw(bytes: &[u8]) {
    let _ = io::stderr().write_all(bytes);
}
