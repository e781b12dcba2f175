//! Copies the files that a string in the code may name.

use crate::DraftFile;
use crate::layout::Layout;
use crate::paths::{names_through_links, parent, puzzle_in, within, year_in};
use cases::walk::is_code;
use cases::{Id, Limit, text};
use std::path::Path;

/// Copies what `text` names from the folder `old`, so that it names the same from the folder `new`
/// in the `layout`. Where it is only the start of a name, that is the files whose names tell the day.
pub fn copy(text: &str, day: Option<Id>, old: &Path, new: &str, layout: &mut Layout) {
    // As in `format!("{root}/input")` and `concat!(env!("CARGO_MANIFEST_DIR"), "/input")`.
    let text = text.strip_prefix('{').and_then(|rest| rest.split('}').nth(1)).unwrap_or(text);
    let text = text.trim_start_matches(['/', '\\']);
    let start = text.split('{').next().unwrap_or(text);
    let folder = if old.join(start).is_dir() { start } else { parent(start) };
    let mut names = vec![text.to_owned()];
    let may_be_folder = !old.join(text).is_file() && Path::new(folder).file_name().is_some();
    if may_be_folder && let Some(id) = day {
        for name in names_through_links(&old.join(folder)) {
            if puzzle_in(&name, year_in(&name).unwrap_or(id.year)) == day && !is_code(&name) {
                names.push(format!("{folder}/{name}"));
            }
        }
    }
    names.retain(|name| Path::new(name).is_relative() && old.join(name).is_file());
    for name in names {
        let file = old.join(&name);
        match text::read_bytes(&file, Limit::FILE) {
            Ok(content) => {
                let copy = DraftFile { content: content.unwrap_or_default(), origins: vec![file] };
                layout.files.entry(within(new, &name)).or_insert(copy);
            }
            Err(error) => layout.faults.push(format!("{}: {error:#}", file.display())),
        }
    }
}
