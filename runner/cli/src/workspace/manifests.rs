//! What the user's crates inherit from the root manifest.

use super::files;
use cases::toml::{self, entries};
use std::collections::BTreeSet;
use std::path::Path;
use toml_edit::Item;

/// The lines of `[workspace.dependencies]` that the shipped template needs.
pub const USUAL_DEPENDENCIES: &str = r#"
aoc-runner = "0.3"
aoc-runner-derive = "0.3"
common = { path = "common" }
itertools = { version = "0.16", default-features = false, features = ["use_std"] }
puzzle = { path = "runner/puzzle" }
"#;

/// The path of a dependency's key in the root manifest.
pub fn dependency_path(name: &str) -> String {
    format!(".workspace.dependencies.{name}")
}

/// The paths of the keys that the user's crates and the template take with `workspace = true`.
pub fn inherited(root: &Path) -> BTreeSet<String> {
    let mut names = files::of_the_user(root);
    // Where version 0.1.0 had the template.
    names.push("runner/template/Cargo.toml".to_owned());
    let mut paths = BTreeSet::new();
    for name in names.iter().filter(|name| name.ends_with("/Cargo.toml")) {
        // Cargo will say what is wrong with one that can't be read.
        let manifest = toml::read(&root.join(name)).unwrap_or_default();
        let platforms = entries(manifest.get("target")).map(|(_, platform)| platform);
        for owner in platforms.chain([manifest.as_item()]) {
            for list in ["dependencies", "dev-dependencies", "build-dependencies"] {
                paths.extend(inherited_keys(owner.get(list)).map(dependency_path));
            }
        }
        let package = inherited_keys(manifest.get("package"));
        paths.extend(package.map(|key| format!(".workspace.package.{key}")));
        if toml::get(&manifest, &["lints", "workspace"]).is_some() {
            paths.insert(".workspace.lints".to_owned());
        }
    }
    paths
}

fn inherited_keys(table: Option<&Item>) -> impl Iterator<Item = &str> {
    entries(table).filter(|(_, item)| item.get("workspace").is_some()).map(|(key, _)| key)
}
