//! Which of the user's crates a day uses, as cargo wrote it into `Cargo.lock`.

use cases::toml;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The tool's crates that a day names. What they use is the tool's affair.
const TOOL: [&str; 2] = ["puzzle", "runner-testkit"];

/// Who depends on whom, by the packages' names.
#[derive(Default)]
pub struct Graph {
    dependencies: BTreeMap<String, Vec<String>>,
    /// The packages that come from a folder, and not from a registry or from git.
    local: BTreeSet<String>,
}

impl Graph {
    /// Reads the workspace's lock file, unless it is missing or damaged.
    pub fn read(root: &Path) -> Option<Self> {
        let mut graph = Self::default();
        let lock = toml::read(&root.join("Cargo.lock")).ok()?;
        for package in lock.get("package")?.as_array_of_tables()? {
            let name = package.get("name")?.as_str()?;
            if !package.contains_key("source") {
                graph.local.insert(name.to_owned());
            }
            let dependencies = graph.dependencies.entry(name.to_owned()).or_default();
            let listed = package.get("dependencies").and_then(|list| list.as_array());
            for dependency in listed.into_iter().flatten() {
                // A version follows the name where there are several.
                dependencies.push(dependency.as_str()?.split(' ').next()?.to_owned());
            }
        }
        Some(graph)
    }

    /// `package`, and each of the user's packages that it uses, directly or not.
    pub fn own_packages<'a>(&'a self, package: &'a str) -> BTreeSet<&'a str> {
        let mut used = BTreeSet::new();
        let mut pending = vec![package];
        while let Some(name) = pending.pop() {
            if !TOOL.contains(&name) && used.insert(name) {
                pending
                    .extend(self.dependencies.get(name).into_iter().flatten().map(String::as_str));
            }
        }
        used.retain(|&name| name == package || self.local.contains(name));
        used
    }
}
