//! Makes a day from the template, so that at no moment is the workspace one that cargo can't load.

use anyhow::{Context, Result};
use puzzle::files::{self, Lock};
use puzzle::id::{Id, Part};
use puzzle::workspace::{REGISTRY, name_of};
use std::path::{Path, PathBuf};
use std::{fs, io};
use toml_edit::{DocumentMut, InlineTable, Item};

const TEMPLATE: &str = "runner/template";

/// Creates what is missing of the day, and gives a line for each thing done.
pub fn scaffold(root: &Path, id: Id) -> Result<Vec<String>> {
    let lock = files::lock_beside(&root.join(REGISTRY))?;
    let mut template = Vec::new();
    read_template(&root.join(TEMPLATE), Path::new(""), id, &mut template).context(TEMPLATE)?;
    let manifest = template.iter().find(|(path, _)| path == "Cargo.toml");
    let manifest = manifest.with_context(|| format!("{TEMPLATE} has no Cargo.toml; restore it"))?;
    let manifest = String::from_utf8_lossy(&manifest.1).parse::<DocumentMut>();
    manifest.with_context(|| format!("{TEMPLATE}/Cargo.toml must be mended first"))?;

    let folder = root.join(id.crate_name());
    template.retain(|(path, _)| folder.join(path).symlink_metadata().is_err());
    // Under a name that `members = ["day*"]` doesn't match, until it is whole.
    let draft = root.join(".aoc-new");
    let written = write(&draft, &folder, &template);
    let _ = fs::remove_dir_all(&draft);
    written.with_context(|| files::unwritable(&folder))?;

    let created =
        template.iter().map(|(path, _)| format!("created {}", name_of(&folder.join(path))));
    let registered = register(&lock, root, id)?.then(|| format!("registered it in {REGISTRY}"));
    Ok(created.chain(registered).collect())
}

/// Adds each file under `template/below`, filled in, to `files`.
fn read_template(
    template: &Path,
    below: &Path,
    id: Id,
    files: &mut Vec<(PathBuf, Vec<u8>)>,
) -> io::Result<()> {
    for entry in fs::read_dir(template.join(below))? {
        let path = below.join(entry?.file_name());
        if template.join(&path).is_dir() {
            read_template(template, &path, id, files)?;
        } else {
            let bytes = fs::read(template.join(&path))?;
            let is_rust = path.extension().is_some_and(|ending| ending == "rs");
            let filled = puzzle::text::decode(bytes.clone()).map(|text| fill(&text, id, is_rust));
            files.push((path, filled.map_or(bytes, String::into_bytes)));
        }
    }
    files.sort();
    Ok(())
}

fn fill(text: &str, id: Id, is_rust: bool) -> String {
    let mut text = text.to_owned();
    // A year's last day has no part 2: drop that function, up to its closing brace.
    if is_rust
        && !id.parts().contains(&Part::Two)
        && let Some(attribute) = text.find("\n#[aoc(day__DAY__, part2)]")
        && let Some(length) = text[attribute..].find("\n}\n")
    {
        let start = text[..=attribute].rfind("\n\n").map_or(attribute, |gap| gap + 1);
        text.replace_range(start..attribute + length + "\n}\n".len(), "");
    }
    text.replace("__CRATE__", &id.crate_name())
        .replace("__YEAR__", &id.year.to_string())
        .replace("__DAY__", &id.day.to_string())
}

fn write(draft: &Path, folder: &Path, files: &[(PathBuf, Vec<u8>)]) -> io::Result<()> {
    let _ = fs::remove_dir_all(draft);
    for (path, content) in files {
        fs::create_dir_all(draft.join(path).with_file_name(""))?;
        fs::write(draft.join(path), content)?;
    }
    if !folder.exists() {
        return fs::rename(draft, folder);
    }
    for (path, _) in files {
        fs::create_dir_all(folder.join(path).with_file_name(""))?;
        fs::rename(draft.join(path), folder.join(path))?;
    }
    Ok(())
}

/// Adds the day's line, in order, and says whether it was missing.
fn register(lock: &Lock, root: &Path, id: Id) -> Result<bool> {
    let (path, name) = (root.join(REGISTRY), id.crate_name());
    let mut registry: DocumentMut = fs::read_to_string(&path)?.parse().context(REGISTRY)?;
    let days = registry.get_mut("dependencies").and_then(Item::as_table_mut);
    let days = days.with_context(|| format!("{REGISTRY} has no [dependencies]; restore it"))?;
    if days.contains_key(&name) {
        return Ok(false);
    }
    days.insert(&name, InlineTable::from_iter([("path", format!("../../{name}"))]).into());
    days.sort_values();
    lock.replace(&path, registry.to_string().as_bytes())?;
    Ok(true)
}
