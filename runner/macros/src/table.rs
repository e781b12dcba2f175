//! Writes a day's solutions as the constants that `puzzle::day` declares.

use crate::{annotated, plain};
use cases::workspace::root_above;
use cases::{Id, Limit, Part, Sources, text};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{format_ident, quote};
use source::tokens::{squeezed, words};
use source::{Function, Library};
use std::fs;
use std::path::{Path, PathBuf};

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

/// One solver of one part, of either kind. It becomes a `puzzle::day::Solution`.
pub struct Solution<'a> {
    pub solver: &'a Function,
    /// The `cfg`s under which it exists.
    pub conditions: &'a [TokenStream],
    pub part: Part,
    pub name: Option<&'a String>,
    pub generator: Generator,
    pub solves_both: bool,
    /// The code that calls it, given a `puzzle::call::Call` named `call`.
    pub call: TokenStream,
}

/// What parses the text for a solver.
#[derive(Clone, Copy, PartialEq)]
pub enum Generator {
    None,
    OfThisPart,
    /// One that serves both parts.
    Shared,
}

impl DayCrate {
    pub fn read(id: Id, folder: &Path) -> Result<Self, String> {
        let (library, root) = (source::library(folder)?, root_above(folder).unwrap_or(folder));
        let sources = crate::sources::of_day(root, id);
        Ok(Self { id, folder: folder.to_owned(), root: root.to_owned(), library, sources })
    }

    /// Its `Day`.
    pub fn table(&self) -> Result<TokenStream, String> {
        let solutions = self.solutions()?.into_iter().map(|solution| self.entry(solution));
        let solutions = solutions.collect::<Result<Vec<_>, _>>()?;
        let manifest = self.folder.join("puzzle.toml");
        let (id, name) = (self.id, self.id.manifest_name());
        let bytes =
            text::read_bytes(&manifest, Limit::TOML).map_err(|why| format!("{name}: {why:#}"));
        bytes?.ok_or(format!("{name}: it is missing; `cargo day new {id}` adds it"))?;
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

    /// Whether `part` has a solver that is more than a `todo!`.
    pub fn is_written(&self, part: Part) -> bool {
        let solutions = self.solutions().unwrap_or_default();
        solutions.iter().any(|found| found.part == part && found.solver.only_todo.is_none())
    }

    /// A message about `function`, which starts with its file and line.
    pub fn at(&self, function: &Function, message: &str) -> String {
        let file = function.file.strip_prefix(&self.root).unwrap_or(&function.file);
        format!("{}:{}: {message}", file.display().to_string().replace('\\', "/"), function.line())
    }

    fn solutions(&self) -> Result<Vec<Solution<'_>>, String> {
        let is_annotated =
            self.library.functions.iter().any(|function| !function.solves.is_empty());
        if is_annotated { annotated::solutions(self) } else { plain::solutions(self) }
    }

    fn entry(&self, solution: Solution) -> Result<TokenStream, String> {
        let Solution { solver, conditions, generator, solves_both, call, .. } = solution;
        let has_generator = generator != Generator::None;
        let shares_generator = generator == Generator::Shared;
        if conditions.iter().cloned().flat_map(words).any(|word| word == "feature") {
            let problem = "a solver can't depend on a feature; move the `cfg` into its body";
            return Err(self.at(solver, problem));
        }
        let template = || fs::read_to_string(self.root.join("days/template/src/lib.rs"));
        let body = match &solver.only_todo {
            None => quote!(Written),
            Some(todo) if template().is_ok_and(|code| squeezed(&code).contains(todo)) => {
                quote!(Template)
            }
            Some(_) => quote!(Todo),
        };
        let part = format_ident!("{}", format!("{:?}", solution.part));
        let name = solution.name.map_or(quote!(None), |name| quote!(Some(#name)));
        let conditions = conditions.iter().cloned().map(outside_tests);
        Ok(quote! {
            #(#[#conditions])*
            ::puzzle::day::Solution {
                part: ::puzzle::day::Part::#part,
                name: #name,
                has_generator: #has_generator,
                shares_generator: #shares_generator,
                solves_both: #solves_both,
                body: ::puzzle::day::Body::#body,
                call: |call| { #call },
            }
        })
    }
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
