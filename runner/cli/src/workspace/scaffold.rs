//! Makes a day from the template, and leaves no workspace that cargo can't load.

use super::{health, list};
use anyhow::{Context, Result, ensure};
use cases::files::{lock_beside, unwritable};
use cases::workspace::{day_of, day_path};
use cases::{Id, Limit, Lock, Part, text, toml, walk};
use std::path::Path;
use std::{fs, io};

pub const TEMPLATE: &str = "days/template";

/// A file's name in its folder, and its content.
pub type NewFile = (String, Vec<u8>);

/// Waits for the sole right to add days. It isn't the root's lock, which mending its manifest takes.
pub fn lock(root: &Path) -> Result<Lock> {
    lock_beside(&root.join(TEMPLATE).join("Cargo.toml"))
}

/// Creates what is missing of the day, and gives the names of the new files.
pub fn scaffold(root: &Path, id: Id) -> Result<Vec<String>> {
    let mut missing = template(root, id).context(TEMPLATE)?;
    let _lock = lock(root)?;
    let path = day_path(root, id);
    let folder = root.join(&path);
    let is_new = !folder.join("Cargo.toml").exists();
    missing.retain(|(name, _)| folder.join(name).symlink_metadata().is_err());
    write(root, &folder, &missing).with_context(|| unwritable(&folder))?;
    let created: Vec<_> = missing.iter().map(|(name, _)| format!("{path}/{name}")).collect();
    match list::update(root, &[]).and_then(|_| health::ensure_loads(root)) {
        Ok(()) => Ok(created),
        Err(error) if is_new => {
            let _ = list::update(root, &[id]);
            for name in &created {
                delete(root, name);
            }
            let remedy = format!("if nothing else is at fault, mend {TEMPLATE}");
            Err(error.context(format!("{id} is not added; {remedy}")))
        }
        Err(error) => Err(error),
    }
}

/// Deletes a file if it can, and the folders of its day that this leaves empty.
fn delete(root: &Path, name: &str) {
    let _ = fs::remove_file(root.join(name));
    for folder in Path::new(name).ancestors().filter(|folder| day_of(folder).is_some()) {
        let _ = fs::remove_dir(root.join(folder));
    }
}

/// The template's files, filled in.
fn template(root: &Path, id: Id) -> Result<Vec<NewFile>> {
    let folder = root.join(TEMPLATE);
    ensure!(folder.join("Cargo.toml").is_file(), "it has no Cargo.toml; restore it with git");
    toml::read(&folder.join("Cargo.toml"))?;
    let mut filled = Vec::new();
    for name in walk::names_in(&folder) {
        let bytes = text::read_bytes(&folder.join(&name), Limit::FILE).context(name.clone())?;
        let mut content = bytes.unwrap_or_default();
        if let Ok(mut text) = text::decode(content.clone()) {
            if walk::is_code(&name) && !id.parts().contains(&Part::Two) {
                drop_part_two(&mut text);
            }
            content = fill(&text, id).into_bytes();
        }
        filled.push((name, content));
    }
    Ok(filled)
}

/// Drops that solver, from the blank line above it to its closing brace.
fn drop_part_two(code: &mut String) {
    const END: &str = "\n}\n";
    if let Some(attribute) =
        code.find("\n#[aoc(day__DAY__, part2)]").or(code.find("\npub fn part2"))
        && let Some(length) = code[attribute..].find(END)
    {
        let start = code[..=attribute].rfind("\n\n").map_or(attribute, |gap| gap + 1);
        code.replace_range(start..attribute + length + END.len(), "");
    }
}

fn fill(text: &str, id: Id) -> String {
    text.replace("__CRATE__", &id.crate_name())
        .replace("__YEAR__", &id.year.to_string())
        .replace("__DAY__", &id.day.to_string())
}

/// Writes `files` into `folder`. A new folder appears whole or not at all.
pub fn write(root: &Path, folder: &Path, files: &[NewFile]) -> io::Result<()> {
    let draft = root.join(".aoc-new");
    let _ = fs::remove_dir_all(&draft);
    let written = write_through(&draft, folder, files);
    let _ = fs::remove_dir_all(&draft);
    written
}

fn write_through(draft: &Path, folder: &Path, files: &[NewFile]) -> io::Result<()> {
    for (name, content) in files {
        fs::create_dir_all(draft.join(name).with_file_name(""))?;
        fs::write(draft.join(name), content)?;
    }
    if !folder.exists() {
        return platform::rename(draft, folder);
    }
    for (name, _) in files {
        fs::create_dir_all(folder.join(name).with_file_name(""))?;
        platform::rename(&draft.join(name), &folder.join(name))?;
    }
    Ok(())
}
