//! Makes a plain day of an old one whose functions fit, with a `pub use` for each.

use crate::OldDay;
use crate::needs::Needs;
use crate::outline::Outline;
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
    // The runner would take any other function of these names for a solution.
    let is_extra = |path: &String| {
        let is_solver = matches!(path.rsplit(':').next(), Some("part1" | "part2" | "solve"));
        (is_solver || path == "parse") && !paths.values().flatten().any(|known| known == path)
    };
    let mut visible = Vec::new();
    for piece in day.root.pieces.iter().filter(|piece| !needs.splits(&day.root) || needs.has(piece))
    {
        visible.extend((piece.keyword == "fn").then(|| piece.name.clone()));
        let inner =
            piece.inner.iter().flat_map(|module| &module.pieces).filter(|it| it.is_public());
        visible.extend(
            inner.filter(|it| it.keyword == "fn").map(|it| format!("{}::{}", piece.name, it.name)),
        );
    }
    let has_both_forms = paths.contains_key("solve") && paths.len() > 2;
    if visible.iter().any(is_extra) || has_both_forms || day.package.edition() == "2015" {
        return None;
    }
    let lines = paths.iter().filter_map(|(name, path)| {
        let path = path.as_ref().filter(|path| path != name)?;
        Some(format!("pub use self::{path} as {name};\n").replace(&format!("::{name} as "), "::"))
    });
    Some(format!("\n{}", lines.collect::<String>()))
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
