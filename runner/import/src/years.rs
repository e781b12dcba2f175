//! Which year an old crate is for. A module's name can still say otherwise for its own days.

use crate::package::Package;
use crate::paths::{names_through_links, relative_path, year_in};
use cases::toml;
use proc_macro2::TokenStream;
use source::tokens::squeezed;
use source::{Module, Place};
use std::collections::BTreeSet;
use std::path::Path;

/// The year of the crate whose root is `file`, in the project at `top`. What the user has `given`
/// counts for less than the code and its path, and for more than any hint.
pub fn of(file: &Path, package: &Package, top: &Path, given: Option<u16>) -> Option<u16> {
    let last_two_folders = relative_path(top.ancestors().nth(2).unwrap_or(top), top);
    stated(file)
        .or_else(|| stated(&package.folder.join("src/main.rs")))
        .or_else(|| year_in(&relative_path(top, file)))
        .or(given)
        .or_else(|| package.folder.ancestors().find_map(configured))
        .or_else(|| of_inputs(&package.folder))
        .or_else(|| year_in(package.get("package", "name")?))
        .or_else(|| year_in(&last_two_folders))
}

/// The one in this file's `aoc_lib!` or `aoc_main!`.
fn stated(file: &Path) -> Option<u16> {
    let module = Module::read(Place::root(file.to_owned())).ok()?;
    let mut items = module.items.iter().map(|item| TokenStream::from_iter(item.tokens.clone()));
    items.find_map(|item| {
        let code = squeezed(&item.to_string()).replace("aoc_main!", "aoc_lib!");
        year_in(code.split_once("aoc_lib!")?.1.get(1..)?.strip_prefix("year=")?.get(..4)?)
    })
}

/// The `AOC_YEAR` of fspoettel's template.
fn configured(folder: &Path) -> Option<u16> {
    let settings = toml::read(&folder.join(".cargo/config.toml")).ok()?;
    year_in(toml::get(&settings, &["env", "AOC_YEAR"])?.as_str()?)
}

/// That of the folders in `input`, if there is just one.
fn of_inputs(folder: &Path) -> Option<u16> {
    let names = names_through_links(&folder.join("input"));
    let years: BTreeSet<_> = names.iter().filter_map(|name| year_in(name)).collect();
    years.first().copied().filter(|_| years.len() == 1)
}
