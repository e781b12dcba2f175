//! Writes what was found as the constants that `puzzle::day` declares.

use crate::scan::{Annotation, Library, words};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{format_ident, quote};
use std::path::Path;

/// The year and day in a name such as `day2023_02`.
pub fn date(name: &str) -> Option<(u16, u8)> {
    let (year, day) = name.strip_prefix("day")?.split_once('_').filter(|_| name.len() == 10)?;
    Some((year.parse().ok()?, day.parse().ok()?))
}

/// The `Day` for the crate `name` in `folder`.
pub fn day(name: &str, folder: &Path, library: &Library) -> Result<TokenStream, String> {
    let (year, day) =
        date(name).ok_or(format!("name this crate like `day2023_02`, not `{name}`"))?;
    let solutions = library.solvers.iter().map(|solver| {
        solution(name, day, solver, &library.generators)
            .map_err(|problem| format!("{}: {problem}", solver.file.display()))
    });
    let solutions = solutions.collect::<Result<Vec<_>, _>>()?;
    let manifest = folder.join("puzzle.toml");
    if !manifest.is_file() {
        return Err(format!("{name} has no puzzle.toml; `cargo day new {year}/{day}` adds one"));
    }
    let manifest = manifest.to_string_lossy();
    Ok(quote! {
        ::puzzle::day::Day {
            id: ::puzzle::id::Id { year: #year, day: #day },
            manifest: include_bytes!(#manifest),
            solutions: &[#(#solutions),*],
        }
    })
}

fn solution(
    krate: &str,
    day: u8,
    solver: &Annotation,
    generators: &[Annotation],
) -> Result<TokenStream, String> {
    let [written_day, part, name @ ..] = solver.words.as_slice() else {
        return Err(format!("write a solver's attribute as `#[aoc(day{day}, part1)]`"));
    };
    if written_day.trim_start_matches("day").parse() != Ok(day) {
        return Err(format!("{krate} holds a solver for `{written_day}`; write `day{day}`"));
    }
    if solver.conditions.iter().flat_map(|c| words(c.clone())).any(|word| word == "feature") {
        return Err("a solver can't depend on a feature; move the `cfg` into its body".into());
    }
    let name = name.first();
    let has_generator = generators.iter().any(|generator| {
        generator.words.get(1).is_none_or(|only| only == part)
            && generator.words.get(2).is_none_or(|only| Some(only) == name)
    });

    // These are the names that `aoc_lib!` gives.
    let number = part.trim_start_matches("part");
    let (lower, upper) = name
        .map(|name| (format!("_{}", name.to_lowercase()), name.to_uppercase()))
        .unwrap_or_default();
    let function = format_ident!("day{day}_part{number}{lower}");
    let owner = format_ident!("Day{day}Part{number}{upper}");

    let krate = format_ident!("{krate}");
    let part = format_ident!("{}", if number == "1" { "One" } else { "Two" });
    let name = name.map_or(quote!(None), |name| quote!(Some(#name)));
    let conditions = solver.conditions.iter().cloned().map(outside_tests);
    Ok(quote! {
        #(#[#conditions])*
        ::puzzle::day::Solution {
            part: ::puzzle::id::Part::#part,
            name: #name,
            has_generator: #has_generator,
            generate: <::#krate::Factory as ::#krate::#owner>::#function,
        }
    })
}

/// A condition as the library sees it, which is never built as a test when it is linked.
fn outside_tests(condition: TokenStream) -> TokenStream {
    let tokens = condition.into_iter().map(|token| match token {
        TokenTree::Ident(word) if word == "test" => quote!(any()),
        TokenTree::Group(group) => {
            TokenTree::from(Group::new(group.delimiter(), outside_tests(group.stream()))).into()
        }
        token => token.into(),
    });
    tokens.collect()
}

/// The `Snapshot` of the crate `name`, unless it is built from files that can't be listed.
pub fn snapshot(root: &Path, name: &str, library: &Library) -> Option<TokenStream> {
    let folder = root.join(name);
    if library.has_unknown_files || folder.join("build.rs").exists() {
        return None;
    }
    let manifests = [folder.join("Cargo.toml"), root.join("Cargo.toml")];
    let files = library.files.iter().chain(&manifests).map(|file| {
        let relative = file.strip_prefix(root).unwrap_or(file).to_string_lossy();
        let absolute = file.to_string_lossy();
        quote!((#relative, include_bytes!(#absolute)))
    });
    Some(quote!(::puzzle::day::Snapshot { folder: #name, files: &[#(#files),*] }))
}
