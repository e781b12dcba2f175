//! Reads files within limits, and turns bytes into text with `\n` line ends, however they were saved.

use anyhow::{Context, Result, bail, ensure};
use std::fmt;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

/// The most that is read of something.
#[derive(Clone, Copy)]
pub struct Limit {
    /// Its size.
    pub bytes: usize,
}

/// How files start that stand in for a text, what each is, and what to do.
const STAND_INS: [(&str, &str); 7] = [
    ("version https://git-lfs.", "a Git LFS pointer; get its content with `git lfs pull`"),
    ("\0GITCRYPT", "encrypted by git-crypt; run `git-crypt unlock`"),
    ("U2FsdGVkX1", "encrypted by OpenSSL or transcrypt; decrypt it"),
    ("Salted__", "encrypted by OpenSSL; decrypt it"),
    ("age-encryption.org/", "encrypted by age; decrypt it"),
    ("-----BEGIN AGE ", "encrypted by age; decrypt it"),
    ("-----BEGIN PGP MESSAGE", "encrypted by GnuPG; decrypt it"),
];

impl Limit {
    /// For a puzzle's input in a file.
    pub const INPUT: Self = Self { bytes: 1 << 30 };
    /// For a pipe or a device, whose size shows only once it has been read.
    pub const STREAM: Self = Self { bytes: 256 << 20 };
    /// For any other file, and for what is kept of a solver's prints.
    pub const FILE: Self = Self { bytes: 16 << 20 };
    /// For TOML, which takes many times its size once it is parsed.
    pub const TOML: Self = Self { bytes: 2 << 20 };
    /// For an answer, a solver's error, or a puzzle's page.
    pub const SHORT: Self = Self { bytes: 256 << 10 };

    /// Fails if this many bytes are too many.
    pub fn check(self, bytes: usize) -> Result<()> {
        ensure!(bytes <= self.bytes, "it is over the limit of {self}; use a smaller one");
        Ok(())
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.bytes.ilog2() {
            30.. => write!(f, "{} GiB", self.bytes >> 30),
            20.. => write!(f, "{} MiB", self.bytes >> 20),
            _ => write!(f, "{} KiB", self.bytes >> 10),
        }
    }
}

/// Reads a text file that is no puzzle input, or returns `None` if there is none.
pub fn read_file(path: &Path) -> Result<Option<String>> {
    read_bytes(path, Limit::FILE)?.map(decode).transpose()
}

/// Reads a file, or returns `None` if there is none.
pub fn read_bytes(path: &Path, limit: Limit) -> Result<Option<Vec<u8>>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        file => file.context("it can't be opened")?,
    };
    let metadata = file.metadata()?;
    limit.check(metadata.len().try_into().unwrap_or(usize::MAX))?;
    let limit =
        if metadata.is_file() || limit.bytes < Limit::STREAM.bytes { limit } else { Limit::STREAM };
    read_stream(file, limit).map(Some)
}

/// Reads a stream to its end.
pub fn read_stream(source: impl Read, limit: Limit) -> Result<Vec<u8>> {
    let (mut bytes, mut source) = (Vec::new(), source.take(limit.bytes as u64));
    source.read_to_end(&mut bytes).context("it can't be read")?;
    limit.check(bytes.len() + source.into_inner().read(&mut [0])?)?;
    Ok(bytes)
}

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    for (start, what) in STAND_INS {
        ensure!(!bytes.starts_with(start.as_bytes()), "it is {what}");
    }
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    if is_damaged {
        let (line, _) = position(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        let name = encoding.name();
        bail!("it isn't text: line {line} has bytes that aren't {name}; save it as UTF-8");
    }
    let problem = "it isn't text, or is UTF-16 with no byte-order mark; save it as UTF-8";
    ensure!(!text.contains('\0'), problem);
    let text = text.trim_start_matches('\u{feff}').to_owned();
    // Freed first, so that a huge input is never held three times.
    drop(bytes);
    Ok(unify_line_ends(text))
}

/// Fails if a merge has left git's conflict markers in `text`.
pub fn ensure_merged(text: &str) -> Result<()> {
    if let Some(end) = text.find("\n>>>>>>> ")
        && let Some(start) = text[..end].rfind("<<<<<<< ")
        && text[start..end].contains("\n=======")
    {
        let (line, _) = position(text, start);
        let remedy = "keep what you want of each side, and delete git's markers";
        bail!("line {line} starts a conflict from a merge; {remedy}");
    }
    Ok(())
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
