//! Turns the list of days into a table, with what each day was compiled from.

use crate::compiler_arguments;
use crate::table::{self, DayCrate};
use cases::id::Id;
use cases::toml;
use proc_macro2::TokenStream;
use quote::quote;
use source::freshness::{Compiled, Present, SETTINGS, STAMP_VARIABLE};
use source::lock::Graph;
use std::collections::BTreeMap;
use std::env;
use std::path::Path;

/// The folder of each crate that the list names and this build uses, from the root.
type Folders = BTreeMap<String, String>;

/// The `Linked` for the list in `folder`.
pub fn all_days(folder: &Path) -> Result<TokenStream, String> {
    let root = folder.with_file_name("");
    let folders = listed(folder)?;
    // When the runner builds a program, it finds out for itself what went into it.
    let sources = match env::var_os(STAMP_VARIABLE) {
        Some(_) => BTreeMap::new(),
        None => sources(&root, &folders).unwrap_or_default(),
    };
    let mut days = Vec::new();
    for (name, folder) in &folders {
        if let Some(id) = Id::from_crate_name(name) {
            let sources = sources.get(name).map_or("", String::as_str);
            days.push(DayCrate::read(id, &root.join(folder))?.table(sources)?);
        }
    }
    let linked = table::linked(&days);
    // Included only so that cargo compiles the list again when they change.
    let settings = SETTINGS.iter().map(|name| root.join(name)).filter(|file| file.is_file());
    let settings = settings.map(|file| file.to_string_lossy().into_owned());
    Ok(quote!({
        #(const _: &[u8] = include_bytes!(#settings);)*
        #linked
    }))
}

fn listed(folder: &Path) -> Result<Folders, String> {
    let list = toml::read(&folder.join("Cargo.toml")).map_err(|error| format!("{error:#}"))?;
    let conditions = compiler_arguments("--cfg");
    let mut folders = Folders::new();
    for (name, entry) in toml::entries(list.get("dependencies")) {
        let is_used =
            entry.get("optional").is_none() || conditions.contains(&format!("feature=\"{name}\""));
        if is_used && let Some(path) = entry.get("path").and_then(|path| path.as_str()) {
            folders.insert(name.to_owned(), path.trim_start_matches("../").to_owned());
        }
    }
    Ok(folders)
}

/// The list of sources of each crate that uses only listed crates, all of them proven.
fn sources(root: &Path, folders: &Folders) -> Option<BTreeMap<String, String>> {
    let graph = Graph::read(root)?;
    let mut present = Present::new(root);
    let libraries = compiler_arguments("--extern");
    let mut proven = BTreeMap::new();
    for (name, folder) in folders {
        let prefix = format!("{}=", name.replace('-', "_"));
        let library = libraries.iter().find_map(|library| library.strip_prefix(&prefix))?;
        let mut compiled = Compiled::read(library.as_ref());
        let script = format!("{folder}/build.rs");
        // What a build script or a variable has given to a crate, no file tells.
        let is_of_files_alone = !root.join(&script).exists() && compiled.variables.is_empty();
        if is_of_files_alone && compiled.is_proven(&mut present) {
            compiled.files.extend([format!("{folder}/Cargo.toml"), script]);
            proven.insert(name.as_str(), present.list(compiled.files.iter().map(String::as_str)));
        }
    }
    let mut sources = BTreeMap::new();
    for name in folders.keys() {
        let used = graph.own_packages(name);
        if used.iter().all(|package| proven.contains_key(package)) {
            let lists: String = used.iter().map(|package| proven[package].as_str()).collect();
            sources.insert(name.clone(), present.list(SETTINGS) + &lists);
        }
    }
    Some(sources)
}
