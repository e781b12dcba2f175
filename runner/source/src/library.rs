//! Finds a library's annotated functions, following its modules as the compiler does.
//!
//! It works on tokens, not on a syntax tree, so code of any edition reads alike.

use crate::Place;
use crate::tokens::{ends_item, is, name_of, squeezed, string, words};
use proc_macro2::TokenStream;
use proc_macro2::TokenTree::{self, Group, Ident};
use std::fs;
use std::path::{Path, PathBuf};

/// What a library's source holds.
#[derive(Default)]
pub struct Library {
    /// Each `#[aoc]`, in the order written.
    pub solvers: Vec<Annotation>,
    /// Each `#[aoc_generator]`.
    pub generators: Vec<Annotation>,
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

/// Where some items stand.
#[derive(Clone)]
struct Scope {
    place: Place,
    conditions: Vec<TokenStream>,
}

/// Reads the library of the crate in `folder`.
pub fn library(folder: &Path) -> Result<Library, String> {
    let mut library = Library::default();
    library.file(Place::root(folder.join("src").join("lib.rs")), Vec::new())?;
    Ok(library)
}

impl Library {
    fn file(&mut self, place: Place, conditions: Vec<TokenStream>) -> Result<(), String> {
        let name = place.file.display();
        let code = fs::read_to_string(&place.file);
        let tokens = code.map_err(|error| format!("can't read {name}: {error}"))?.parse();
        let tokens = tokens.map_err(|error| format!("{name}: {error}"))?;
        self.items(tokens, Scope { place, conditions })
    }

    fn items(&mut self, tokens: TokenStream, mut scope: Scope) -> Result<(), String> {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut attributes = Vec::new();
        let mut rest = tokens.as_slice();
        while !rest.is_empty() {
            let used = match rest {
                [hash, Group(attribute), ..] if is(hash, '#') => {
                    attributes.push(attribute.stream());
                    2
                }
                [hash, bang, Group(attribute), ..] if is(hash, '#') && is(bang, '!') => {
                    scope.conditions.extend(conditions(&[attribute.stream()]));
                    3
                }
                [Ident(word), Ident(name), body, ..] if word == "mod" => {
                    self.module(&name.to_string(), body, &std::mem::take(&mut attributes), &scope)?;
                    3
                }
                [Ident(word), ..] if word == "fn" => {
                    self.function(&std::mem::take(&mut attributes), rest, &scope)?;
                    1
                }
                _ => {
                    self.other(rest, &scope)?;
                    if ends_item(&rest[0]) {
                        attributes.clear();
                    }
                    1
                }
            };
            rest = &rest[used..];
        }
        Ok(())
    }

    fn module(
        &mut self,
        name: &str,
        body: &TokenTree,
        attributes: &[TokenStream],
        scope: &Scope,
    ) -> Result<(), String> {
        let conditions = [scope.conditions.clone(), conditions(attributes)].concat();
        if conditions.iter().any(|condition| words(condition.clone()) == ["cfg", "test"]) {
            return Ok(());
        }
        let place = scope.place.module(name, attributes, matches!(body, Group(_)));
        if let Group(inline) = body {
            return self.items(inline.stream(), Scope { place, conditions });
        }
        if !place.file.is_file() && !conditions.is_empty() {
            return Ok(());
        }
        self.file(place, conditions)
    }

    fn function(
        &mut self,
        attributes: &[TokenStream],
        tokens: &[TokenTree],
        scope: &Scope,
    ) -> Result<(), String> {
        for attribute in attributes {
            let generators_above = self.generators.len();
            let list = match name_of(attribute).as_str() {
                "aoc" => &mut self.solvers,
                "aoc_generator" => &mut self.generators,
                "cfg_attr" if words(attribute.clone()).iter().any(|word| word == "aoc") => {
                    return scope.refuse("`aoc` inside `cfg_attr`", "write `#[cfg]` and `#[aoc]`");
                }
                _ => continue,
            };
            list.push(Annotation {
                words: words(attribute.clone().into_iter().last().into_iter().collect()),
                conditions: [scope.conditions.clone(), conditions(attributes)].concat(),
                file: scope.place.file.clone(),
                only_todo: only_todo(tokens),
                generators_above,
            });
        }
        Ok(())
    }

    /// Looks at the start of `tokens` for an included file, or a solver that would be missed.
    fn other(&mut self, tokens: &[TokenTree], scope: &Scope) -> Result<(), String> {
        match tokens {
            [hash, Group(attribute), ..]
                if is(hash, '#') && name_of(&attribute.stream()) == "aoc" =>
            {
                scope.refuse(
                    "`#[aoc]` inside a macro, function or `impl`",
                    "put it on a function written directly in a module",
                )
            }
            [Ident(word), Ident(_), end, ..] if word == "mod" && is(end, ';') => {
                scope.refuse("`mod name;` inside a macro or function", "move it to the top level")
            }
            [Ident(word), Ident(next), ..] if word == "aoc" && next == "as" => {
                scope.refuse("`aoc` under another name", "import it as `aoc`")
            }
            [Ident(word), bang, Group(argument), ..] if word == "include" && is(bang, '!') => {
                let name = argument.stream().into_iter().next().as_ref().and_then(string);
                match name.map(|name| scope.place.file.with_file_name(name)) {
                    Some(file) if file.is_file() => {
                        self.file(Place::root(file), scope.conditions.clone())
                    }
                    _ => Ok(()),
                }
            }
            [Group(group), ..] => {
                let inner: Vec<_> = group.stream().into_iter().collect();
                (0..inner.len()).try_for_each(|start| self.other(&inner[start..], scope))
            }
            _ => Ok(()),
        }
    }
}

impl Scope {
    fn refuse(&self, what: &str, remedy: &str) -> Result<(), String> {
        Err(format!(
            "{}: solutions can't be found with {what}; {remedy}",
            self.place.file.display()
        ))
    }
}

/// The body of the function that `tokens` start with, if that is a `todo!` and nothing else.
fn only_todo(tokens: &[TokenTree]) -> Option<String> {
    let Group(body) = tokens.iter().find(|token| ends_item(token))? else { return None };
    let call: Vec<_> = body.stream().into_iter().filter(|token| !is(token, ';')).collect();
    matches!(call.as_slice(), [Ident(word), _, Group(_)] if word == "todo")
        .then(|| squeezed(&body.stream().to_string()))
}

fn conditions(attributes: &[TokenStream]) -> Vec<TokenStream> {
    attributes.iter().filter(|attribute| name_of(attribute) == "cfg").cloned().collect()
}
