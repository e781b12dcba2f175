//! Whether a program is of the sources that are there.
//!
//! **The rule:** a program answers for a day only while the list of what it was built from matches
//! the present, by content. A list has a line for each file, with its digest. [`Present`] writes
//! lists and checks them.
//!
//! A library's files get onto a list only with proof, because cargo compiles a crate again only for
//! a *newer* file: after `git mv`, or in a target folder that two clones share, it is content with
//! old code. [`Compiled::is_proven`] takes either of two proofs. The compiler leaves the digest of
//! each Rust file in the crate's metadata. For anything else, such as a data file or a procedural
//! macro, there is a receipt, which the runner writes when it has seen the crate compiled from
//! files that nobody touched meanwhile. A crate without proof is compiled again. So if the
//! metadata's format ever changes, that costs a build, and never an answer.

use cases::text::sha256;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

/// The files that every build depends on.
pub const SETTINGS: [&str; 3] = ["Cargo.toml", LOCK, ".cargo/config.toml"];
/// Only other people's crates count in it, so that a new day changes no list.
pub const LOCK: &str = "Cargo.lock";
/// The variable that gives a build its stamp.
pub const STAMP_VARIABLE: &str = "AOC_BUILD";

/// The most bytes that lie between a file's name and its digest in a crate's metadata.
const GAP: usize = 8;

/// The workspace as it is now. Each file is read once.
pub struct Present<'a> {
    root: &'a Path,
    digests: HashMap<String, String>,
}

impl<'a> Present<'a> {
    /// Reads nothing yet.
    pub fn new(root: &'a Path) -> Self {
        Self { root, digests: HashMap::new() }
    }

    /// The list of these files, which are named from the root. `$NAME` stands for a variable.
    pub fn list<'n>(&mut self, names: impl IntoIterator<Item = &'n str>) -> String {
        let mut list = String::new();
        for name in names {
            list.extend([self.digest(name), " ", name, "\n"]);
        }
        list
    }

    /// Whether everything on `list` is still as it says. An empty list never matches.
    pub fn matches(&mut self, list: &str) -> bool {
        let mut lines = list.lines().map(|line| line.split_once(' ').unwrap_or(("", line)));
        !list.is_empty() && lines.all(|(digest, name)| self.digest(name) == digest)
    }

    fn digest(&mut self, name: &str) -> &str {
        if !self.digests.contains_key(name) {
            let digest = self.content(name).map_or("none".to_owned(), digest);
            self.digests.insert(name.to_owned(), digest);
        }
        &self.digests[name]
    }

    fn content(&self, name: &str) -> Option<Vec<u8>> {
        if let Some(variable) = name.strip_prefix('$') {
            return Some(env::var_os(variable)?.into_encoded_bytes());
        }
        if name != LOCK {
            return fs::read(self.root.join(name)).ok();
        }
        let lock = fs::read_to_string(self.root.join(name)).ok()?.replace('\r', "");
        let foreign = lock.split("\n\n").filter(|package| package.contains("\nsource = "));
        Some(foreign.map(str::trim).collect::<String>().into_bytes())
    }
}

/// The names on a list.
pub fn names(list: &str) -> impl Iterator<Item = &str> {
    list.lines().filter_map(|line| Some(line.split_once(' ')?.1))
}

/// The digest that a list has for this content. It is MD5, as in the compiler's metadata.
pub fn digest(content: impl AsRef<[u8]>) -> String {
    format!("{:032x}", u128::from_be_bytes(md5::compute(content).0))
}

/// One compiled crate, and what the compiler says that it read.
pub struct Compiled {
    /// A file that the compiler wrote: a library, a procedural macro or a build script.
    pub output: PathBuf,
    /// Each file's path, as the compiler was given it.
    pub files: Vec<String>,
    /// Each variable that `env!` read, with its value.
    pub variables: Vec<(String, String)>,
}

impl Compiled {
    /// Reads the `.d` file that the compiler puts beside `output`. Without one it has no files.
    pub fn read(output: &Path) -> Self {
        let stem = output.file_stem().unwrap_or_default().to_string_lossy();
        let dep_info =
            output.with_file_name(format!("{}.d", stem.strip_prefix("lib").unwrap_or(&stem)));
        let rules = fs::read_to_string(dep_info).unwrap_or_default();
        let mut compiled = Self { output: output.to_owned(), files: vec![], variables: vec![] };
        for line in rules.lines() {
            if let Some(variable) = line.strip_prefix("# env-dep:") {
                let (name, value) = variable.split_once('=').unwrap_or((variable, ""));
                compiled.variables.push((name.to_owned(), value.replace(r"\\", r"\")));
            } else if let Some(file) = line.strip_suffix(':') {
                compiled.files.push(file.replace(r"\ ", " "));
            }
        }
        compiled
    }

    /// When it was last written.
    pub fn time(&self) -> Option<SystemTime> {
        let files = [self.output.clone(), self.output.with_extension("rlib")];
        files.iter().filter_map(|file| file.metadata().ok()?.modified().ok()).max()
    }

    /// Whether it was certainly compiled from its files as they are in `present`.
    pub fn is_proven(&self, present: &mut Present) -> bool {
        let receipt = fs::read_to_string(self.output.with_extension("receipt"));
        if receipt.is_ok_and(|receipt| receipt == self.receipt(present)) {
            return true;
        }
        let Ok(metadata) = fs::read(self.output.with_extension("rmeta")) else { return false };
        !self.files.is_empty() && self.files.iter().all(|file| has_digest(&metadata, file, present))
    }

    /// Notes that it was seen compiled from its files as they are in `present`.
    pub fn write_receipt(&self, present: &mut Present) {
        // Without the receipt it is only compiled once more.
        let _ = fs::write(self.output.with_extension("receipt"), self.receipt(present));
    }

    /// Its time ties a receipt to this one build.
    fn receipt(&self, present: &mut Present) -> String {
        format!("{:?}\n{}", self.time(), present.list(self.files.iter().map(String::as_str)))
    }
}

/// Whether a crate's metadata has the file's name, followed by its present digest.
fn has_digest(metadata: &[u8], file: &str, present: &mut Present) -> bool {
    let has = |hexadecimal: &str| {
        let pairs = (0..hexadecimal.len() - 1).step_by(2).map(|at| &hexadecimal[at..at + 2]);
        let bytes: Vec<_> = pairs.map(|pair| u8::from_str_radix(pair, 16).unwrap_or(0)).collect();
        memchr::memmem::find_iter(metadata, &bytes).any(|at| {
            (at.saturating_sub(GAP)..at).any(|end| metadata[..end].ends_with(file.as_bytes()))
        })
    };
    let Some(content) = present.content(file) else { return false };
    let md5 = digest(&content);
    // The MSVC toolchain uses SHA-256.
    md5 == present.digest(file) && (has(&md5) || has(&sha256(&content)))
}
