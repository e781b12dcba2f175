//! The settings of a workspace that held a copy of the tool, as all did before version 0.4.0.
//!
//! The step in `CHANGELOG.md` removes that copy. This changes the lines that pointed into it.

use super::STARTER;
use crate::workspace::list;
use anyhow::Result;
use cases::toml;
use std::fs;
use std::path::Path;
use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

/// How versions 0.1.0 and 0.2.0 made the days members. Neither finds one in a year's folder.
const OLD_PATTERNS: [&str; 2] = ["day*", "d*[a_][y0-2][s0-9]/src/.."];

/// Changes those lines, if the workspace at `root` has any, to what the files in `tool` have.
pub fn detach_tool(root: &Path, tool: &Path) -> Result<()> {
    let old = toml::read(&root.join("Cargo.toml"))?;
    if toml::get(&old, &["workspace", "dependencies", "runner-cli"]).is_some() {
        return Ok(());
    }
    let settings = toml::read(&tool.join(".cargo/config.toml"))?;
    toml::edit(&root.join(".cargo/config.toml"), |old| {
        if let Some(includes) = old.get_mut("include").and_then(Item::as_array_mut) {
            includes.retain(|file| file.as_str() != Some("../runner/config.toml"));
            if includes.is_empty() {
                old.remove("include");
            }
        }
        toml::table(old, &["alias"])?.remove("day");
        add_missing(old, &settings, &["alias"])?;
        add_missing(old, &settings, &["env"])
    })?;
    let empty_list = toml::parse(&list::without_days(&fs::read_to_string(tool.join(list::LIST))?))?;
    toml::edit(&root.join(list::LIST), |old| {
        toml::table(old, &["dependencies"])?.remove("puzzle");
        add_missing(old, &empty_list, &["dependencies"])
    })?;
    // This one is last, since it shows that the others are done.
    let starter = toml::read(&tool.join(STARTER).join("Cargo.toml"))?;
    toml::edit(&root.join("Cargo.toml"), |old| {
        drop_patterns(toml::table(old, &["workspace"])?);
        drop_tool_crates(toml::table(old, &["workspace", "dependencies"])?);
        add_missing(old, &starter, &["workspace", "package"])?;
        add_missing(old, &starter, &["workspace", "dependencies"])?;
        add_missing(old, &starter, &["profile", "dev", "package"])?;
        add_missing(old, &starter, &["profile", "bench", "package"])
    })
}

fn drop_patterns(workspace: &mut dyn TableLike) {
    let is_old = |member: &Value| member.as_str().is_some_and(|it| OLD_PATTERNS.contains(&it));
    let position = |list: &Item| list.as_array()?.iter().position(is_old);
    if workspace.get("default-members").and_then(position).is_some() {
        workspace.remove("default-members");
    }
    if let Some((mut key, members)) = workspace.get_key_value_mut("members")
        && let Some(index) = position(members)
        && let Some(members) = members.as_array_mut()
    {
        members.replace(index, "days");
        // Its comment explained the pattern.
        key.leaf_decor_mut().clear();
    }
}

/// Drops the dependencies that lay in `runner/`. The one that the models' tests use stays.
fn drop_tool_crates(dependencies: &mut dyn TableLike) {
    let mut gone = Vec::new();
    for (name, line) in dependencies.iter() {
        if line.get("path").and_then(Item::as_str) == Some(&format!("runner/{name}")) {
            gone.push(name.to_owned());
        }
    }
    for name in gone {
        dependencies.remove(&name);
        if name == "testkit" {
            let line = InlineTable::from_iter([("package", "runner-testkit")]);
            dependencies.insert(&name, line.into());
        }
    }
}

/// Gives the table at `keys` each line that it has in `new`, and lacks in `old`.
fn add_missing(old: &mut DocumentMut, new: &DocumentMut, keys: &[&str]) -> Result<()> {
    let (old, mut new) = (toml::table(old, keys)?, new.clone());
    let new = toml::table(&mut new, keys)?;
    for (name, _) in new.iter() {
        if let Some((key, line)) = new.get_key_value(name) {
            old.entry_format(key).or_insert(line.clone());
        }
    }
    Ok(())
}
