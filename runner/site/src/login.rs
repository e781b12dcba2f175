//! The session cookie: reading it as people paste it, finding it, and storing it.

use crate::state;
use anyhow::{Context, Result, ensure};
use cases::{files, text, toml};
use std::env;
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

const FILE: &str = "login.toml";

/// A session cookie. It has no `Display` or `Debug`, so that it can't be printed by mistake.
pub struct Cookie {
    pub(crate) value: String,
    /// Where it was found, for a message that says it was refused.
    pub source: String,
    /// Whether it is another tool's, and so may be of an account that the user doesn't expect.
    pub is_borrowed: bool,
}

impl Cookie {
    /// Reads a cookie, with or without quotes, line ends and a `session=` before it.
    pub fn parse(pasted: &str, source: String) -> Result<Self> {
        let is_wrapping = |c: char| c.is_whitespace() || "\"';\u{feff}".contains(c);
        let value = pasted.rsplit("session=").next().unwrap_or_default();
        let value = value.split(is_wrapping).find(|word| !word.is_empty()).unwrap_or_default();
        ensure!(
            !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_hexdigit()),
            "the cookie from {source} isn't hexadecimal; copy the value of `session` from your \
             browser, and run `cargo day login`"
        );
        Ok(Self { value: value.to_owned(), source, is_borrowed: false })
    }

    /// The first cookie there is: `AOC_SESSION`, the stored login, or another tool's.
    pub fn find() -> Result<Option<Self>> {
        let own_file = Vec::from_iter(state::path(FILE).ok());
        for (variable, files, is_borrowed) in [
            ("AOC_SESSION", own_file, false),
            ("ADVENT_OF_CODE_SESSION", other_tools_files(), true),
        ] {
            let found = |pasted: &str, source| {
                Ok(Some(Self { is_borrowed, ..Self::parse(pasted, source)? }))
            };
            let pasted = env::var(variable).unwrap_or_default();
            if !pasted.trim().is_empty() {
                return found(&pasted, variable.to_owned());
            }
            for file in files {
                let source = file.display().to_string();
                if let Some(pasted) = cookie_in(&file).context(source.clone())? {
                    return found(&pasted, source);
                }
            }
        }
        Ok(None)
    }

    /// Stores this as the login, readable by its owner alone, and gives the file.
    pub fn store(&self, contact: Option<&str>) -> Result<PathBuf> {
        let path = state::path(FILE)?;
        let lock = files::lock_beside(&path)?;
        let mut login = read_toml(&path).context(path.display().to_string())?;
        toml::set(login.as_table_mut(), "format", files::FORMAT);
        toml::set(login.as_table_mut(), "session", &self.value);
        if let Some(contact) = contact {
            toml::set(login.as_table_mut(), "contact", contact);
        }
        lock.replace_privately(&path, login.to_string().as_bytes())?;
        Ok(path)
    }
}

/// The contact that `login` asked for.
pub fn stored_contact() -> Option<String> {
    let login = read_toml(&state::path(FILE).ok()?).ok()?;
    login.get("contact")?.as_str().map(str::to_owned)
}

fn cookie_in(path: &Path) -> Result<Option<String>> {
    if path.extension().is_some_and(|ending| ending == "toml") {
        return Ok(toml::string(read_toml(path)?.as_table(), "session")?.map(str::to_owned));
    }
    Ok(text::read_file(path)?.filter(|text| !text.trim().is_empty()))
}

fn read_toml(path: &Path) -> Result<DocumentMut> {
    let text = text::read_file(path)?.unwrap_or_default();
    let document = toml::parse(&text).context("it is damaged; delete it, and log in again")?;
    toml::check_format(&document)?;
    Ok(document)
}

/// Where aoc-cli, aocd and cargo-aoc keep a cookie, in that order.
fn other_tools_files() -> Vec<PathBuf> {
    let (home, settings) = (env::home_dir(), platform::config_dir());
    let aocd = env::var_os("AOCD_CONFIG_DIR").or(env::var_os("AOCD_DIR")).map(PathBuf::from);
    let places = [
        (&home, ".adventofcode.session"),
        (&settings, "adventofcode.session"),
        if aocd.is_some() { (&aocd, "token") } else { (&home, ".config/aocd/token") },
        (&settings, "cargo-aoc/credentials.toml"),
        (&settings, "com.github.gobanos.cargo-aoc/credentials.toml"),
        (&settings, "gobanos/cargo-aoc/config/credentials.toml"),
    ];
    places.iter().filter_map(|(folder, file)| Some(folder.as_ref()?.join(file))).collect()
}
