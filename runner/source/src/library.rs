//! Finds a library's annotated functions, following its modules as the compiler does.

use crate::tokens::{arguments, ends_item, is, name_of, squeezed, string, words};
use crate::{Item, Module, Place};
use proc_macro2::TokenStream;
use proc_macro2::TokenTree::{self, Group, Ident};
use std::path::{Path, PathBuf};

/// What a library's source holds.
#[derive(Default)]
pub struct Library {
    /// Each `#[aoc]`, in the order written.
    pub solvers: Vec<Annotation>,
    /// Each `#[aoc_generator]`.
    pub generators: Vec<Annotation>,
    /// Whether it has a `#[global_allocator]` under no `cfg`.
    pub has_allocator: bool,
}

/// One attribute on a function.
pub struct Annotation {
    /// Such as `day2`, `part1`, `plain`.
    pub words: Vec<String>,
    /// The `cfg` attributes of the function and of the modules around it.
    pub conditions: Vec<TokenStream>,
    /// The file that it stands in.
    pub file: PathBuf,
    /// The function's body, if that is a `todo!` and nothing else.
    pub only_todo: Option<String>,
    /// How many generators come before it. Only those can serve it.
    pub generators_above: usize,
}

impl Annotation {
    /// Whether it names this day.
    pub fn is_for(&self, day: u8) -> bool {
        self.words.first().is_some_and(|word| word.trim_start_matches("day").parse() == Ok(day))
    }
}

/// Reads the library of the crate in `folder`.
pub fn library(folder: &Path) -> Result<Library, String> {
    let mut library = Library::default();
    library.module(&Module::read(Place::root(folder.join("src").join("lib.rs")))?, Vec::new())?;
    Ok(library)
}

impl Library {
    /// Searches a module that is compiled under the `cfg` attributes in `around`.
    fn module(&mut self, module: &Module, mut around: Vec<TokenStream>) -> Result<(), String> {
        let file = &module.place.file;
        for item in &module.items {
            around.extend(item.inner_attribute().filter(is_condition));
            let mut conditions = around.clone();
            conditions.extend(item.attributes.iter().filter(|&cfg| is_condition(cfg)).cloned());
            if let Some(place) = item.module(&module.place) {
                let is_test = conditions.iter().any(|cfg| words(cfg.clone()) == ["cfg", "test"]);
                if !is_test && (conditions.is_empty() || place.file.is_file()) {
                    self.module(&Module::open(place, item)?, conditions)?;
                }
                continue;
            }
            let is_allocator =
                item.attributes.iter().any(|tokens| name_of(tokens) == "global_allocator");
            self.has_allocator |= is_allocator && conditions.is_empty();
            if item.tokens.iter().any(|token| matches!(token, Ident(word) if word == "fn")) {
                self.function(item, file, &conditions)?;
            }
            self.inside(&item.tokens, file, &around)?;
        }
        Ok(())
    }

    fn function(&mut self, item: &Item, file: &Path, cfgs: &[TokenStream]) -> Result<(), String> {
        for attribute in &item.attributes {
            let generators_above = self.generators.len();
            let list = match name_of(attribute).as_str() {
                "aoc" => &mut self.solvers,
                "aoc_generator" => &mut self.generators,
                "cfg_attr" if words(attribute.clone()).iter().any(|word| word == "aoc") => {
                    return refuse(file, "`aoc` inside `cfg_attr`", "write `#[cfg]` and `#[aoc]`");
                }
                _ => continue,
            };
            list.push(Annotation {
                words: arguments(attribute),
                conditions: cfgs.to_vec(),
                file: file.to_owned(),
                only_todo: only_todo(&item.tokens),
                generators_above,
            });
        }
        Ok(())
    }

    /// Looks inside an item for an included file, or a solver that would be missed.
    fn inside(
        &mut self,
        tokens: &[TokenTree],
        file: &Path,
        conditions: &[TokenStream],
    ) -> Result<(), String> {
        for start in 0..tokens.len() {
            match &tokens[start..] {
                [hash, Group(attribute), ..]
                    if is(hash, '#') && name_of(&attribute.stream()) == "aoc" =>
                {
                    let remedy = "put it on a function written directly in a module";
                    return refuse(file, "`#[aoc]` inside a macro, function or `impl`", remedy);
                }
                [Ident(word), Ident(_), end, ..] if word == "mod" && is(end, ';') => {
                    let remedy = "move it to the top level";
                    return refuse(file, "`mod name;` inside a macro or function", remedy);
                }
                [Ident(word), Ident(next), ..] if word == "aoc" && next == "as" => {
                    return refuse(file, "`aoc` under another name", "import it as `aoc`");
                }
                [Ident(word), bang, Group(argument), ..] if word == "include" && is(bang, '!') => {
                    let name = argument.stream().into_iter().next().as_ref().and_then(string);
                    let included = file.with_file_name(name.unwrap_or_default());
                    if included.is_file() {
                        self.module(&Module::read(Place::root(included))?, conditions.to_vec())?;
                    }
                }
                [Group(group), ..] => {
                    self.inside(&Vec::from_iter(group.stream()), file, conditions)?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn refuse(file: &Path, what: &str, remedy: &str) -> Result<(), String> {
    Err(format!("{}: solutions can't be found with {what}; {remedy}", file.display()))
}

/// The body of the function in `tokens`, if that is a `todo!` and nothing else.
fn only_todo(tokens: &[TokenTree]) -> Option<String> {
    let Group(body) = tokens.iter().find(|token| ends_item(token))? else { return None };
    let call: Vec<_> = body.stream().into_iter().filter(|token| !is(token, ';')).collect();
    matches!(call.as_slice(), [Ident(word), _, Group(_)] if word == "todo")
        .then(|| squeezed(&body.stream().to_string()))
}

fn is_condition(attribute: &TokenStream) -> bool {
    name_of(attribute) == "cfg"
}
