//! Turns bytes, however an editor or a shell saved them, into text with `\n` line ends.

use anyhow::{Context, Result, anyhow, bail, ensure};
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

/// The most bytes that are read from one file or stream.
const LIMIT: u64 = 1 << 30;
const TOO_LARGE: &str = "it is over the limit of 1 GiB; use a smaller one";

/// Reads a text file, or gives `None` if there is none.
pub fn read_file(path: &Path) -> Result<Option<String>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        file => file.context("it can't be opened")?,
    };
    ensure!(file.metadata()?.len() <= LIMIT, TOO_LARGE);
    read(file).map(Some)
}

/// Reads a stream to its end.
pub fn read(mut source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    loop {
        // Growing by bounded steps, not by doubling, keeps memory near the limit.
        let step = bytes.len().clamp(1 << 16, 1 << 25);
        bytes.try_reserve_exact(step).context("it doesn't fit in memory")?;
        let read = source.by_ref().take(step as u64).read_to_end(&mut bytes);
        let read = read.context("it can't be read")?;
        ensure!(bytes.len() as u64 <= LIMIT, TOO_LARGE);
        if read < step {
            return decode(bytes);
        }
    }
}

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let mut text = match bytes.as_slice() {
        [0xff, 0xfe, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = valid.split(|&byte| byte == b'\n').count();
            anyhow!("it isn't text: line {line} has bytes that aren't UTF-8; save it as UTF-8")
        })?,
    };
    if text.contains('\0') {
        bail!("it isn't text, or is UTF-16 with no byte-order mark; save it as UTF-8");
    }
    let byte_order_marks = text.len() - text.trim_start_matches('\u{feff}').len();
    text.drain(..byte_order_marks);
    Ok(unify_line_ends(text))
}

/// Replaces CRLF and a lone CR by `\n`.
pub(crate) fn unify_line_ends(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    let unified = text.replace("\r\n", "\n");
    // Freed first, so that a huge input is never held three times.
    drop(text);
    unified.replace('\r', "\n")
}

/// The line and the column of a byte, both from 1, and the column in characters.
pub fn position(text: &str, byte: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(byte)];
    let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
    (before.split('\n').count(), column)
}

/// The SHA-256 of `content`, in hexadecimal.
pub fn sha256(content: impl AsRef<[u8]>) -> String {
    hmac_sha256::Hash::hash(content.as_ref()).map(|byte| format!("{byte:02x}")).concat()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd) = bytes.as_chunks();
    match char::decode_utf16(pairs.iter().copied().map(unit)).collect() {
        Ok(text) if odd.is_empty() => Ok(text),
        _ => bail!("it isn't text: it starts as UTF-16 but is damaged; save it again as UTF-8"),
    }
}
