//! Makes a plain day of an old one whose functions fit, with a `pub use` for each.

use crate::OldDay;
use crate::needs::Needs;
use crate::outline::{Outline, Piece};
use std::collections::BTreeMap;

/// The lines that end the day's `lib.rs`, or `None` if it needs wrappers.
pub fn exports(day: &OldDay, needs: &Needs) -> Option<String> {
    let (module, modules) = module_of(&day.root, day, "")?;
    let mut paths = BTreeMap::new();
    for solver in &module.solvers {
        let needs_line_break = day.has_line_break && !solver.ignores_line_break;
        for (name, path) in solver.exports.as_ref().filter(|_| !needs_line_break)? {
            let path = path.as_ref().map(|path| format!("{modules}{path}"));
            // Both parts get the same parser.
            if *paths.entry(*name).or_insert(path.clone()) != path {
                return None;
            }
        }
    }
    let mut lines = String::from("\n");
    let mut extra = namesakes(&day.root, needs);
    for (name, path) in paths.iter().filter_map(|(name, path)| Some((name, path.as_ref()?))) {
        extra.retain(|other| other != path);
        if path != name {
            lines += &format!("pub use self::{path} as {name};\n")
                .replace(&format!("::{name} as "), "::");
        }
    }
    let has_both_forms = paths.contains_key("solve") && paths.len() > 2;
    (extra.is_empty() && !has_both_forms && day.package.edition() != "2015").then_some(lines)
}

/// The paths of the functions that the runner would take for a plain day's.
fn namesakes(root: &Outline, needs: &Needs) -> Vec<String> {
    let is_solver =
        |it: &Piece| it.keyword == "fn" && ["part1", "part2", "solve"].contains(&&*it.name);
    let mut paths = Vec::new();
    for piece in root.pieces.iter().filter(|piece| !needs.splits(root) || needs.has(piece)) {
        if is_solver(piece) || piece.keyword == "fn" && piece.name == "parse" {
            paths.push(piece.name.clone());
        }
        let inner = piece.inner.iter().flat_map(|module| &module.pieces);
        for function in inner.filter(|it| it.is_public() && is_solver(it)) {
            paths.push(format!("{}::{}", piece.name, function.name));
        }
    }
    paths
}

/// The one module that has all of the day's solvers, with its path, if the crate's root can see it.
fn module_of<'a>(module: &'a Outline, day: &OldDay, path: &str) -> Option<(&'a Outline, String)> {
    let parts = day.root.marks.iter().filter(|(id, part)| *id == day.id && part.is_some()).count();
    if module.solvers.len() == parts && module.days() == [day.id].into() {
        return Some((module, path.to_owned()));
    }
    let mut visible = module.pieces.iter().filter(|piece| path.is_empty() || piece.is_public());
    visible.find_map(|it| module_of(it.inner.as_ref()?, day, &format!("{path}{}::", it.name)))
}
