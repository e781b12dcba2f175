//! Writes a draft, and keeps all that may be private among its files out of git.

use crate::workspace::scaffold::{self, NewFile};
use crate::workspace::{git, private};
use anyhow::{Context, Result};
use cases::walk::is_code;
use cases::workspace::day_path;
use cases::{Id, files};
use import::{Contents, DraftFile, OldProject, crate_folder};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// The folder in which a day waits that isn't known to build.
pub fn parked(root: &Path, id: Id) -> String {
    format!("{}.parked", day_path(root, id))
}

/// Adds what is missing of a draft, and returns the names of the code in it that git is to ignore.
pub fn write(root: &Path, old: &OldProject, mut draft: Contents) -> Result<Vec<String>> {
    draft.retain(|path, _| root.join(path).symlink_metadata().is_err());
    let mut folders: BTreeMap<&str, (Vec<NewFile>, Vec<String>)> = BTreeMap::new();
    let mut hidden_code = Vec::new();
    for (path, copy) in &draft {
        let folder = crate_folder(path);
        let name = &path[folder.len() + 1..];
        let (files, patterns) = folders.entry(folder).or_default();
        files.push((name.to_owned(), copy.content.clone()));
        if !is_public(root, old, name, copy) {
            patterns.push(pattern(name));
            hidden_code.extend(is_code(name).then(|| path.replace(".parked/", "/")));
        }
    }
    // The shared folders come first, so that no day is without them.
    for (folder, (mut files, patterns)) in folders.into_iter().rev() {
        let folder = root.join(folder);
        let patterns = patterns.iter().map(String::as_str);
        if let Some(text) = private::with_patterns(&folder.join(".gitignore"), patterns)? {
            files.retain(|(name, _)| name != ".gitignore");
            // First, so that no file is there before its line.
            files.insert(0, (".gitignore".into(), text.into()));
        }
        scaffold::write(root, &folder, &files).with_context(|| files::unwritable(&folder))?;
    }
    Ok(hidden_code)
}

/// The line of a `.gitignore` for this one file.
fn pattern(name: &str) -> String {
    let escape = |c: char| if r"\*?[ ".contains(c) { format!("\\{c}") } else { c.into() };
    format!("/{}", name.chars().map(escape).collect::<String>())
}

/// Whether a file may be committed: it is new, or it is code or an example that was committed.
fn is_public(root: &Path, old: &OldProject, name: &str, copy: &DraftFile) -> bool {
    let name = name.to_lowercase();
    let is_input =
        |input| fs::read(input).is_ok_and(|input| input.trim_ascii() == copy.content.trim_ascii());
    let is_test = name.rsplit('/').next().is_some_and(|file| file.starts_with("test"));
    let is_example = (is_test || name.contains("ample")) && !old.inputs.values().any(is_input);
    copy.origins.is_empty()
        || (is_code(&name) || name == "readme.md" || is_example)
            && copy.origins.iter().all(|file| is_committed(root, &old.folder, file))
}

/// Whether git has a file of the old project. Of a project that has never been committed, such as
/// an unpacked archive, it is whether git would take the file.
fn is_committed(root: &Path, project: &Path, file: &Path) -> bool {
    let package =
        file.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).unwrap_or(project);
    let lists = |file: &Path, options: &[&str]| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let arguments = [&["--literal-pathspecs"], options, &["--", &name]].concat();
        git::output(&file.with_file_name(""), &arguments).is_ok_and(|names| !names.is_empty())
    };
    if lists(&package.join("Cargo.toml"), &["ls-files"]) {
        return lists(file, &["ls-files"]);
    }
    // Git needs a repository to read the project's rules, so it gets an empty one.
    let (empty, top) =
        (root.join(".aoc-git"), if file.starts_with(project) { project } else { package });
    let _ = git::output(root, &["init", "--bare", "--template=", ".aoc-git"]);
    let places =
        [format!("--git-dir={}", empty.display()), format!("--work-tree={}", top.display())];
    let is_taken =
        lists(file, &[&places[0], &places[1], "ls-files", "--others", "--exclude-standard"]);
    let _ = fs::remove_dir_all(empty);
    is_taken
}
