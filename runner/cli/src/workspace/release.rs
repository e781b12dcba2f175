//! What a release is: the files that `runner/release.toml` lists, as they were when it was sealed.
//!
//! The list has a [`Fingerprint`] of each file, and none of their text. That is enough to tell the
//! user's changes from the tool's, line by line, with no history in common. No command writes the
//! list: an upgrade copies it, like any other file of the tool.

use anyhow::{Context, Result, ensure};
use cases::{text, toml};
use source::freshness::digest;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};
use toml_edit::{Decor, Item, Table, Value};

/// The one name that an upgrade must know of a newer release.
pub const FILE: &str = "runner/release.toml";
/// The lists of the releases that came without one, oldest first.
const EARLIER: [&str; 2] =
    [include_str!("../../earlier/0.1.0.toml"), include_str!("../../earlier/0.2.0.toml")];
/// The length of a [`short_digest`].
const SHORT: usize = 4;

/// What an upgrade does with a file. The list has a table for each.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It is replaced, and any edit of the user's is merged in.
    Tool,
    /// It is replaced, unless `init` has removed these.
    Tests,
    /// It is the user's, and the release's changes are merged in.
    Shared,
    /// It is the user's from the start, and never touched.
    Starter,
}

pub struct Release {
    pub version: String,
    /// The arguments with which cargo shows that an upgraded workspace builds.
    pub check: Vec<String>,
    pub files: BTreeMap<String, (Role, Fingerprint)>,
}

/// What a file was, in digests.
#[derive(Clone, Default, PartialEq)]
pub struct Fingerprint {
    whole: String,
    /// A short digest of each line, in order.
    pub lines: Vec<String>,
    /// For a TOML file, a short digest of each of its [`facts`].
    facts: Vec<String>,
}

impl Release {
    /// The release that the workspace at `root` has.
    pub fn of(root: &Path) -> Result<Self> {
        match text::read_file(&root.join(FILE)).context(FILE)? {
            Some(list) => Self::parse(&list).context(FILE),
            None if super::migration::is_first_layout(root) => Self::parse(EARLIER[0]),
            None if root.join("runner/store").exists() => Self::parse(EARLIER[1]),
            None => anyhow::bail!("{FILE} is missing; restore it with git"),
        }
    }

    /// That one, and then the earlier ones, whose starters it may still have.
    pub fn with_earlier(root: &Path) -> Result<Vec<Self>> {
        [Self::of(root)].into_iter().chain(EARLIER.map(Self::parse)).collect()
    }

    pub fn parse(list: &str) -> Result<Self> {
        const DAMAGED: &str = "it is damaged; restore it with git";
        let list = toml::parse(list)?;
        toml::check_format(&list)?;
        let mut files = BTreeMap::new();
        let roles = [
            ("tool", Role::Tool),
            ("tests", Role::Tests),
            ("shared", Role::Shared),
            ("starter", Role::Starter),
        ];
        for (key, role) in roles {
            for (name, fingerprint) in toml::entries(list.get(key)) {
                let is_plain = |step| matches!(step, Component::Normal(name) if name != ".git");
                ensure!(
                    Path::new(name).components().all(is_plain),
                    "{name} is no file of a workspace"
                );
                let fingerprint = Fingerprint::parse(fingerprint.as_str().context(DAMAGED)?);
                files.insert(name.to_owned(), (role, fingerprint));
            }
        }
        let check = list.get("check").and_then(Item::as_array).into_iter().flatten();
        Ok(Self {
            version: toml::string(list.as_table(), "version")?.context(DAMAGED)?.to_owned(),
            check: check.filter_map(Value::as_str).map(str::to_owned).collect(),
            files,
        })
    }

    pub fn fingerprint(&self, name: &str) -> Option<&Fingerprint> {
        self.files.get(name).map(|(_, fingerprint)| fingerprint)
    }

    /// Whether the file is there below `root`, exactly as in this release.
    pub fn has_as_it_is(&self, root: &Path, name: &str) -> bool {
        match (self.fingerprint(name), read(root, name)) {
            (Some(fingerprint), Ok(Some(text))) => fingerprint.is_of(name, &text),
            _ => false,
        }
    }
}

impl Fingerprint {
    /// The form that the list has: the three kinds of digests, with a space between.
    pub fn describe(name: &str, text: &str) -> String {
        let lines: String = text.lines().map(short_digest).collect();
        let mut all_facts = Vec::new();
        if is_toml(name)
            && let Ok(document) = toml::parse(text)
        {
            facts("", &document, &mut all_facts);
        }
        let facts: String = all_facts.iter().map(|fact| short_digest(fact)).collect();
        format!("{} {lines} {facts}", whole_digest(name, text)).trim_end().to_owned()
    }

    fn parse(description: &str) -> Self {
        let mut words = description.split(' ');
        let whole = words.next().unwrap_or_default().to_owned();
        let mut digests = || {
            let chunks = words.next().unwrap_or_default().as_bytes().chunks(SHORT);
            chunks.map(|chunk| String::from_utf8_lossy(chunk).into_owned()).collect()
        };
        Self { whole, lines: digests(), facts: digests() }
    }

    /// Whether `text` is the file's.
    pub fn is_of(&self, name: &str, text: &str) -> bool {
        self.whole == whole_digest(name, text)
    }

    /// Whether the TOML file had the key at `path`, such as `.package.name`.
    pub fn had_key(&self, path: &str) -> bool {
        self.facts.contains(&short_digest(path))
    }

    /// Whether it had this value there.
    pub fn had_value(&self, path: &str, item: &Item) -> bool {
        self.had_key(&format!("{path} = {}", item_meaning(item)))
    }

    /// Whether it had the value of `key` in `table` there, and any comment that goes with it.
    pub fn had_line(&self, path: &str, table: &Table, key: &str) -> bool {
        let Some((key, item)) = table.get_key_value(key) else { return false };
        self.had_value(path, item)
            && self.had_comments(comment_above(key.leaf_decor()))
            && !item.to_string().contains('#')
    }

    /// Whether it had this element in the array there.
    pub fn had_element(&self, path: &str, element: &Value) -> bool {
        self.had_key(&format!("{path} has {}", meaning(element)))
    }

    /// Whether it had every comment in `text`.
    pub fn had_comments(&self, text: &str) -> bool {
        text.lines().all(|line| !line.contains('#') || self.lines.contains(&short_digest(line)))
    }
}

/// What a TOML table says, whatever its layout: each key, each value and each element of an array.
fn facts(path: &str, table: &Table, all: &mut Vec<String>) {
    for (key, item) in table {
        let path = format!("{path}.{key}");
        if let Some(inner) = item.as_table() {
            facts(&path, inner, all);
        } else {
            all.push(format!("{path} = {}", item_meaning(item)));
            for element in item.as_array().into_iter().flatten() {
                all.push(format!("{path} has {}", meaning(element)));
            }
        }
        all.push(path);
    }
}

/// The lines between a key or a table and what comes before it.
pub fn comment_above(decor: &Decor) -> &str {
    decor.prefix().and_then(|text| text.as_str()).unwrap_or_default()
}

/// An item without its layout and comments.
pub fn item_meaning(item: &Item) -> String {
    item.clone().into_value().map(|value| meaning(&value)).unwrap_or_default()
}

/// A value without its layout and comments.
pub fn meaning(value: &Value) -> String {
    match value {
        Value::String(text) => format!("\"{}\"", text.value()),
        Value::Array(array) => {
            format!("[{}]", array.iter().map(meaning).collect::<Vec<_>>().join(","))
        }
        Value::InlineTable(table) => {
            let mut pairs: Vec<_> =
                table.iter().map(|(key, value)| format!("{key}={}", meaning(value))).collect();
            pairs.sort();
            format!("{{{}}}", pairs.join(","))
        }
        other => other.clone().decorated("", "").to_string(),
    }
}

pub fn is_toml(name: &str) -> bool {
    Path::new(name).extension() == Some("toml".as_ref())
}

/// A file's text with `\n` line ends, or `None` if there is none.
pub fn read(root: &Path, name: &str) -> Result<Option<String>> {
    let path = root.join(name);
    ensure!(
        !fs::metadata(&path).is_ok_and(|found| found.is_dir()),
        "{name} is a folder; move it away"
    );
    text::read_file(&path).with_context(|| name.to_owned())
}

/// What `report --write` puts into the README is no change of the user's.
fn whole_digest(name: &str, text: &str) -> String {
    let mut text = text.to_owned();
    for mark in ["benchmarks", "stars"] {
        if name == "README.md"
            && let Some(start) = text.find(&format!("<!-- {mark} -->"))
            && let Some(length) = text[start..].find(&format!("<!-- /{mark} -->"))
        {
            text.drain(start..start + length);
        }
    }
    digest(text)[..16].to_owned()
}

/// 24 bits are plenty to tell a line from the one that was in its place.
pub fn short_digest(text: &str) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let bits = usize::from_str_radix(&digest(text)[..6], 16).unwrap_or_default();
    (0..SHORT).map(|place| char::from(DIGITS[bits >> (6 * place) & 63])).collect()
}
