//! Writes a day's solvers as the constants that `puzzle::day` declares.

use cases::id::{Id, Part};
use cases::sources::Sources;
use cases::text::{self, Limit};
use cases::workspace::root_above;
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{format_ident, quote};
use source::tokens::{squeezed, words};
use source::{Annotation, Library};
use std::fs;
use std::path::{Path, PathBuf};

/// As `puzzle::day::Body`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Body {
    Template,
    Todo,
    Written,
}

/// A day's crate, as its source shows it.
pub struct DayCrate {
    pub id: Id,
    pub folder: PathBuf,
    /// The workspace that it lies in.
    pub root: PathBuf,
    pub library: Library,
    /// What its libraries were compiled from.
    pub sources: Sources,
}

impl DayCrate {
    pub fn read(id: Id, folder: &Path) -> Result<Self, String> {
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_default();
        let mut library = source::library(folder)?;
        // A file that it takes from elsewhere may serve other days too.
        library
            .solvers
            .retain(|solver| solver.is_for(id.day) || real(&solver.file).starts_with(real(folder)));
        let root = root_above(folder).unwrap_or(folder).to_owned();
        let sources = crate::sources::of_day(&root, id);
        Ok(Self { id, folder: folder.to_owned(), root, library, sources })
    }

    /// Its `Day`.
    pub fn table(&self) -> Result<TokenStream, String> {
        let mut solutions = Vec::new();
        for solver in &self.library.solvers {
            let solution = self.solution(solver);
            solutions.push(solution.map_err(|why| format!("{}: {why}", solver.file.display()))?);
        }
        let manifest = self.folder.join("puzzle.toml");
        match text::read_bytes(&manifest, Limit::TOML) {
            Ok(Some(_)) => {}
            Ok(None) => {
                return Err(format!("puzzle.toml is missing; `cargo day new {}` adds it", self.id));
            }
            Err(error) => return Err(format!("{}: {error:#}", self.id.manifest_name())),
        }
        let (manifest, sources) = (manifest.to_string_lossy(), self.sources.to_string());
        let Id { year, day } = self.id;
        Ok(quote! {
            ::puzzle::day::Day {
                id: ::puzzle::day::Id { year: #year, day: #day },
                manifest: include_bytes!(#manifest),
                solutions: &[#(#solutions),*],
                sources: #sources,
            }
        })
    }

    /// How far each solver of `part` is written.
    pub fn bodies(&self, part: Part) -> impl Iterator<Item = Body> {
        let solves = move |solver: &&Annotation| solver.words.iter().any(|word| word == part.key());
        self.library.solvers.iter().filter(solves).map(|solver| self.body(solver))
    }

    fn body(&self, solver: &Annotation) -> Body {
        let Some(todo) = &solver.only_todo else { return Body::Written };
        let template = fs::read_to_string(self.root.join("days/template/src/lib.rs"));
        if squeezed(&template.unwrap_or_default()).contains(todo) {
            Body::Template
        } else {
            Body::Todo
        }
    }

    fn solution(&self, solver: &Annotation) -> Result<TokenStream, String> {
        let (day, crate_name) = (self.id.day, self.id.crate_name());
        let [written_day, part, name @ ..] = solver.words.as_slice() else {
            return Err(format!("write a solver's attribute as `#[aoc(day{day}, part1)]`"));
        };
        if !solver.is_for(day) {
            return Err(format!(
                "{crate_name} holds a solver for `{written_day}`; write `day{day}`"
            ));
        }
        if solver.conditions.iter().cloned().flat_map(words).any(|word| word == "feature") {
            return Err("a solver can't depend on a feature; move the `cfg` into its body".into());
        }
        let name = name.first();
        let generators = &self.library.generators[..solver.generators_above];
        let mut serving = generators.iter().filter(|generator| {
            generator.is_for(day)
                && part_of(generator).is_none_or(|only| only == part)
                && generator.words.get(2).is_none_or(|only| Some(only) == name)
        });
        let has_generator = serving.clone().next().is_some();
        let has_days_generator =
            has_generator && serving.all(|generator| part_of(generator).is_none());

        // These are the names that `aoc_lib!` gives.
        let number = part.trim_start_matches("part");
        let mut function = format_ident!("day{day}_part{number}");
        let mut owner = format_ident!("Day{day}Part{number}");
        if let Some(name) = name {
            function = format_ident!("{function}_{}", name.to_lowercase());
            owner = format_ident!("{owner}{}", name.to_uppercase());
        }

        let library = format_ident!("{crate_name}");
        let part = format_ident!("{}", if number == "1" { "One" } else { "Two" });
        let body = format_ident!("{}", format!("{:?}", self.body(solver)));
        let name = name.map_or(quote!(None), |name| quote!(Some(#name)));
        let conditions = solver.conditions.iter().cloned().map(outside_tests);
        Ok(quote! {
            #(#[#conditions])*
            ::puzzle::day::Solution {
                part: ::puzzle::day::Part::#part,
                name: #name,
                has_generator: #has_generator,
                has_days_generator: #has_days_generator,
                body: ::puzzle::day::Body::#body,
                generate: <::#library::Factory as ::#library::#owner>::#function,
            }
        })
    }
}

/// The part that a generator is for. `aoc-runner` takes one whose second word is no part, as in
/// `#[aoc_generator(day1, quick)]`, for the whole day's.
fn part_of(generator: &Annotation) -> Option<&String> {
    generator.words.get(1).filter(|word| Part::BOTH.iter().any(|part| part.key() == *word))
}

/// A condition as the library sees it, which is never built as a test when it is linked.
fn outside_tests(condition: TokenStream) -> TokenStream {
    let mut tokens = TokenStream::new();
    for token in condition {
        match token {
            TokenTree::Ident(word) if word == "test" => tokens.extend(quote!(any())),
            TokenTree::Group(group) => {
                let group = Group::new(group.delimiter(), outside_tests(group.stream()));
                tokens.extend([TokenTree::from(group)]);
            }
            other => tokens.extend([other]),
        }
    }
    tokens
}
