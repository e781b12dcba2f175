//! Finds a library's functions, following its modules as the compiler does.

use crate::tokens::{arguments, ends_item, is, name_of, squeezed, string, words};
use crate::{Module, Place, Signature};
use proc_macro2::TokenStream;
use proc_macro2::TokenTree::{self, Group, Ident};
use std::path::{Path, PathBuf};

/// The error says what keeps solutions from being found.
type Search = Result<(), String>;

/// What a library's source holds.
#[derive(Default)]
pub struct Library {
    /// Those that stand directly in a module, in the order written.
    pub functions: Vec<Function>,
    /// The words of each `pub use` in its root, with `*` for a glob.
    exports: Vec<Vec<String>>,
    /// The public modules in its root.
    pub public_modules: Vec<String>,
    /// Whether it has a `#[global_allocator]` under no `cfg`.
    pub has_allocator: bool,
}

/// A function, and where it stands.
pub struct Function {
    /// Its head.
    pub signature: Signature,
    /// The words of each of its `#[aoc]` attributes, such as `day2`, `part1`, `plain`.
    pub solves: Vec<Vec<String>>,
    /// The words of each of its `#[aoc_generator]` attributes.
    pub generates: Vec<Vec<String>>,
    /// The modules around it, from the root.
    pub modules: Vec<String>,
    /// Its `cfg` attributes, and those of the modules.
    pub conditions: Vec<TokenStream>,
    /// Its file.
    pub file: PathBuf,
    /// Its code without white space, up to its body.
    head: String,
    /// Its body, if that is a `todo!` and nothing else.
    pub only_todo: Option<String>,
}

impl Function {
    /// The number of its first line. Inside a macro tokens don't know that, so it is searched for.
    pub fn line(&self) -> usize {
        let text = std::fs::read_to_string(&self.file).unwrap_or_default();
        let lines: Vec<_> = text.lines().map(squeezed).collect();
        let starts_here = |&line: &usize| {
            let code = lines[line..lines.len().min(line + 20)].concat();
            !lines[line].is_empty() && code.starts_with(&self.head)
        };
        let mentions_it =
            || lines.iter().position(|line| line.contains(&format!("fn{}", self.signature.name)));
        1 + (0..lines.len()).find(starts_here).or_else(mentions_it).unwrap_or(0)
    }
}

/// Reads the library of the crate in `folder`.
pub fn library(folder: &Path) -> Result<Library, String> {
    let mut library = Library::default();
    let root = Module::read(Place::root(folder.join("src").join("lib.rs")))?;
    library.module(&root, &[], Vec::new())?;
    Ok(library)
}

impl Library {
    /// The functions that another crate reaches as `module::name`, or as `name` in the root. There
    /// are several if `cfg`s choose between them, or if a glob brings a namesake.
    pub fn public_functions(&self, module: Option<&String>, name: &str) -> Vec<&Function> {
        let is_found = |function: &&Function| {
            let is_written = function.signature.name == name && function.modules.iter().eq(module);
            let is_exported = || self.exports.iter().any(|it| self.exports_as(it, function, name));
            function.signature.is_public && (is_written || module.is_none() && is_exported())
        };
        let mut found: Vec<_> = self.functions.iter().filter(is_found).collect();
        // The root's own function hides one that a glob brings.
        found.sort_by_key(|function| !function.modules.is_empty());
        found
    }

    /// Whether the `pub use` with these `words` gives `function` this `name` in the root.
    fn exports_as(&self, words: &[String], function: &Function, name: &str) -> bool {
        let own = &function.signature.name;
        let namesakes = self.functions.iter().filter(|it| it.signature.name == *own);
        let modules = namesakes.filter_map(|it| it.modules.last());
        (0..words.len()).filter(|&at| words[at] == *own || words[at] == "*").any(|at| {
            let is_renamed = words.get(at + 1).is_some_and(|next| next == "as");
            let given = if is_renamed { words.get(at + 2) } else { Some(own) };
            // In `{slow::part1, quick::part2}`, each comes from the nearest module that has it.
            let from = words[..at].iter().rfind(|&word| modules.clone().any(|it| it == word));
            given.is_some_and(|given| given == name) && from == function.modules.last()
        })
    }

    /// Searches the module at `path`, which is compiled under the `cfg` attributes in `around`.
    fn module(&mut self, module: &Module, path: &[String], mut around: Vec<TokenStream>) -> Search {
        let file = &module.place.file;
        for item in &module.items {
            around.extend(item.inner_attribute().filter(is_condition));
            let mut conditions = around.clone();
            conditions.extend(item.attributes.iter().filter(|&cfg| is_condition(cfg)).cloned());
            let is_exported = path.is_empty() && item.is_public();
            if let Some((name, place)) = item.module(&module.place) {
                let is_test = conditions.iter().any(|cfg| words(cfg.clone()) == ["cfg", "test"]);
                if !is_test && (conditions.is_empty() || place.file.is_file()) {
                    self.public_modules.extend(is_exported.then(|| name.clone()));
                    let inner = Module::open(place, item)?;
                    self.module(&inner, &[path, &[name]].concat(), conditions)?;
                }
                continue;
            }
            if is_exported && item.tokens[1].to_string() == "use" {
                let tokens: TokenStream = item.tokens.iter().cloned().collect();
                let glob = tokens.to_string().contains('*').then(|| "*".to_owned());
                self.exports.push(words(tokens).into_iter().chain(glob).collect());
            }
            let attributes = |name: &str| -> Vec<_> {
                let named = item.attributes.iter().filter(|&tokens| name_of(tokens) == name);
                named.map(arguments).collect()
            };
            self.has_allocator |=
                !attributes("global_allocator").is_empty() && conditions.is_empty();
            if attributes("cfg_attr").concat().iter().any(|word| word == "aoc") {
                return refuse(file, "`aoc` inside `cfg_attr`", "write `#[cfg]` and `#[aoc]`");
            }
            if let Some(signature) = item.signature() {
                let head = item.tokens.iter().take_while(|token| !ends_item(token)).cloned();
                self.functions.push(Function {
                    signature,
                    solves: attributes("aoc"),
                    generates: attributes("aoc_generator"),
                    modules: path.to_vec(),
                    conditions,
                    file: file.clone(),
                    head: squeezed(&head.collect::<TokenStream>().to_string()),
                    only_todo: only_todo(&item.tokens),
                });
            }
            self.inside(&item.tokens, file, path, &around)?;
        }
        Ok(())
    }

    /// Looks inside an item for an included file, or a solver that would be missed.
    fn inside(
        &mut self,
        tokens: &[TokenTree],
        file: &Path,
        path: &[String],
        conditions: &[TokenStream],
    ) -> Search {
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
                        let module = Module::read(Place::root(included))?;
                        self.module(&module, path, conditions.to_vec())?;
                    }
                }
                [Group(group), ..] => {
                    self.inside(&Vec::from_iter(group.stream()), file, path, conditions)?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn refuse(file: &Path, what: &str, remedy: &str) -> Search {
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
