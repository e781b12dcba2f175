//! What the layouts of earlier releases need, beyond an upgrade's files.

use super::release::{Release, comment_above};
use super::{git, removal};
use crate::output::terminal;
use anyhow::Result;
use cases::{files, toml};
use std::fs;
use std::path::Path;
use toml_edit::Item;

/// Version 0.2.0 takes a source only if it has this file, and then fills it with its own notes.
pub const SHIPPED: &str = "runner/shipped.toml";
const SHIPPED_AS_RELEASED: &str = "\
# Version 0.2.0 upgrades only from a source that has this file. See release.toml.
format = 1
version = \"later\"
";

/// How version 0.2.0 found the days, and the start of its comment on that.
const OLD_PATTERN: &str = "d*[a_][y0-2][s0-9]/src/..";
const OLD_COMMENT: &str = "# The pattern finds `days`";

/// Whether the workspace still has the layout of version 0.1.0.
pub fn is_first_layout(root: &Path) -> bool {
    root.join("runner/days/Cargo.toml").is_file()
}

/// Does what an upgrade from version 0.2.0 has left undone, if anything, and says so.
pub fn finish_upgrade(root: &Path) -> Result<()> {
    let has_notes = root.join(SHIPPED).metadata().is_ok_and(|file| file.len() > 1000);
    let manifest = fs::read_to_string(root.join("Cargo.toml")).unwrap_or_default();
    let has_pattern = manifest.contains(OLD_PATTERN) || manifest.contains(OLD_COMMENT);
    if has_notes {
        keep_source(root)?;
        files::replace(&root.join(SHIPPED), SHIPPED_AS_RELEASED.as_bytes())?;
    }
    if has_pattern && drop_pattern(root)? {
        removal::remove_tool_tests(root, &Release::of(root)?);
    }
    if has_notes || has_pattern {
        terminal::note("finished the upgrade from version 0.2.0; commit what `git status` shows");
    }
    Ok(())
}

/// Moves the last upgrade's source to where it isn't committed.
pub fn keep_source(root: &Path) -> Result<()> {
    let shipped = toml::read(&root.join(SHIPPED))?;
    if let Some(source) = shipped.get("source").and_then(Item::as_str) {
        // Outside a repository there will be no upgrade to remember it for.
        let _ = git::remember_source(root, source);
    }
    Ok(())
}

/// Takes the pattern out of the root manifest, and says whether `init` had used it to leave the
/// tool's tests out of `cargo test`.
fn drop_pattern(root: &Path) -> Result<bool> {
    toml::edit(&root.join("Cargo.toml"), |manifest| {
        let Some(workspace) = manifest.get_mut("workspace").and_then(Item::as_table_mut) else {
            return Ok(false);
        };
        let defaults = workspace.get("default-members").map(Item::to_string);
        let was_initialised = defaults.is_some_and(|members| members.contains(OLD_PATTERN));
        if was_initialised {
            workspace.remove("default-members");
        }
        if let Some((mut key, Item::Value(toml_edit::Value::Array(members)))) =
            workspace.get_key_value_mut("members")
        {
            members.retain(|member| member.as_str() != Some(OLD_PATTERN));
            let comment = comment_above(key.leaf_decor());
            let kept: String = comment
                .split_inclusive('\n')
                .filter(|line| !line.starts_with(OLD_COMMENT))
                .collect();
            key.leaf_decor_mut().set_prefix(kept);
        }
        Ok(was_initialised)
    })
}
