//! Builds a day's table of solutions from its `#[aoc]` attributes.
//!
//! `aoc-runner` keeps its own list in one file that every crate overwrites, so these macros read
//! the day's source instead, and call the `Factory` functions that `aoc_lib!` generated there.

mod scan;
mod table;

use proc_macro2::TokenStream;
use quote::quote;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// A day's whole `src/main.rs`: its own binary, and the test of its examples.
#[proc_macro]
pub fn main(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(|folder| {
        let name = env::var("CARGO_PKG_NAME").map_err(|error| error.to_string())?;
        let day = table::day(&name, folder, &scan::library(folder)?)?;
        Ok(quote! {
            static DAY: ::puzzle::day::Day = #day;

            fn main() -> ::std::process::ExitCode {
                ::puzzle::standalone::main(&DAY)
            }

            #[test]
            fn examples() {
                ::puzzle::standalone::test_examples(&DAY);
            }
        })
    })
}

/// A `puzzle::day::Linked` that holds each day among the calling crate's dependencies.
#[proc_macro]
pub fn linked(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(|folder| {
        let root = folder.ancestors().nth(2).ok_or("call this macro from `runner/days`")?;
        let (mut days, mut snapshots) = (Vec::new(), Vec::new());
        for name in registered(&read(&folder.join("Cargo.toml"))?) {
            let library = scan::library(&root.join(name))?;
            days.push(table::day(name, &root.join(name), &library)?);
            snapshots.extend(table::snapshot(root, name, &library));
        }
        if let Ok(common) = scan::library(&root.join("common")) {
            snapshots.extend(table::snapshot(root, "common", &common));
        }
        Ok(quote!(::puzzle::day::Linked { days: &[#(#days),*], snapshots: &[#(#snapshots),*] }))
    })
}

/// Runs `build` on the calling crate's folder, and turns its complaint into a compile error.
fn expand(build: impl Fn(&Path) -> Result<TokenStream, String>) -> proc_macro::TokenStream {
    let folder = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    build(&folder).unwrap_or_else(|message| quote!(::core::compile_error! { #message })).into()
}

/// The days that a manifest's lines start with, oldest first.
fn registered(manifest: &str) -> Vec<&str> {
    let mut names: Vec<_> = manifest
        .lines()
        .map(|line| line.trim().trim_start_matches("[dependencies.").trim_start_matches('"'))
        .filter_map(|line| line.split([' ', '\t', '=', '.', ']', '"']).next())
        .filter(|key| table::date(key).is_some())
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn read(path: &Path) -> Result<String, String> {
    fs::read_to_string(path).map_err(|error| format!("can't read {}: {error}", path.display()))
}
