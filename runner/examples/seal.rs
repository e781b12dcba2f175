//! For the tool's maintainers: prints `runner/release.toml` for the files that git tracks.
//!
//! `cargo run -p runner --example seal > runner/release.toml`

use cli::Fingerprint;
use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

/// The tables of the list, and the starts of the names in each. The first that fits counts, and a
/// file that fits none is no part of a release.
const ROLES: [(&str, &[&str]); 4] = [
    (
        "starter",
        &[
            "README.md",
            ".ci/",
            ".github/",
            "days/template/",
            "day2022_02/",
            "day2023_02/",
            "day2024_13/",
        ],
    ),
    ("tests", &["runner/tests/", "runner/benches/", "runner/examples/", "runner/fuzz/"]),
    ("tool", &["runner/", "benches/", "docs/"]),
    (
        "shared",
        &["common/", "days/", "Cargo.toml", ".cargo/", ".gitignore", ".gitattributes", ".vscode/"],
    ),
];
/// The list itself, and a user's figures.
const LEFT_OUT: [&str; 4] =
    ["runner/release.toml", "benches/baseline.json", "docs/benchmarks.json", "docs/benchmarks.svg"];

const HEAD: &str = r#"# The files of this release, by which `init` and `upgrade` tell your changes from the tool's.
# Each has a digest of its whole text, of each line and, if it is TOML, of each key. Don't edit it.
format = 1
# Libraries only, since Windows can't replace the program that is running.
check = ["build", "--lib", "--package=cli", "--package=days"]"#;

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let tracked = Command::new("git").arg("ls-files").current_dir(root).output()?.stdout;
    print!("{}", list(root, String::from_utf8(tracked)?.lines(), env!("CARGO_PKG_VERSION"))?);
    Ok(())
}

/// The list of a release that has those of `names` that fit a role.
pub fn list<'a>(
    root: &Path,
    names: impl Iterator<Item = &'a str>,
    version: &str,
) -> Result<String, Box<dyn Error>> {
    let mut tables: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for name in names.filter(|name| !LEFT_OUT.contains(name)) {
        let role =
            ROLES.iter().find(|(_, starts)| starts.iter().any(|start| name.starts_with(start)));
        let Some(&(role, _)) = role else { continue };
        let text =
            fs::read_to_string(root.join(name)).map_err(|error| format!("{name}: {error}"))?;
        let mut fingerprint = Fingerprint::describe(name, &text.replace("\r\n", "\n"));
        if role == "starter" || role == "tests" {
            // These are never merged, so their lines don't matter.
            fingerprint.truncate(fingerprint.find(' ').unwrap_or(fingerprint.len()));
        }
        tables.entry(role).or_default().push(format!("{name:?} = {fingerprint:?}"));
    }
    let mut list = format!("{HEAD}\nversion = {version:?}\n");
    for (role, lines) in tables {
        list.extend(["\n[", role, "]\n", &lines.join("\n"), "\n"]);
    }
    Ok(list)
}
