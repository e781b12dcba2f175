//! Finds a day's solvers by their names, and writes the code by which the runner gets to them.
//!
//! Functions that fit a plain day are only exported. The others get wrappers with the attributes.

use crate::OldDay;
use crate::function::{Function, functions};
use crate::outline::{Marks, Outline};
use cases::{Id, Part};

/// A solver's name is one of these starts and one of its part's endings, with any `_` between.
const STARTS: [&str; 8] = ["", "solve", "process", "run", "exec", "solution", "puzzle", "task"];
const ENDINGS: [[&str; 7]; 2] = [
    ["part1", "partone", "parta", "star1", "p1", "1", "a"],
    ["part2", "parttwo", "partb", "star2", "p2", "2", "b"],
];
/// A wrapper's first line, for old code that expects the line break which the runner takes off.
const LINE_BREAK: &str = "\n        let input = &format!(\"{input}\\n\"); // As its file ends.";

/// How the runner gets to one part's old solver.
pub struct Solver {
    /// A function with the `#[aoc]` attribute that calls it. `MODULE` stands for the day's module.
    wrapper: String,
    /// Whether code outside the day's module can call it.
    pub is_public: bool,
    /// Whether it gives the same answer with and without the input's final line break.
    pub ignores_line_break: bool,
    /// If it fits a plain day: its name there with its path in the day's module, and its parser's.
    pub exports: Option<[(&'static str, Option<String>); 2]>,
}

/// Marks a module whose path names the puzzle `id`, unless its code says otherwise. It gets a
/// solver for each part that it has a function for, and that isn't `solved` elsewhere.
pub fn mark(outline: &mut Outline, id: Id, solved: &Marks) {
    let is_of_others = outline.days().iter().any(|day| *day != id);
    let has_function = outline.all().iter().any(|piece| piece.keyword == "fn");
    if is_of_others || !has_function || outline.is_annotated() {
        return;
    }
    outline.is_list = false;
    outline.marks.insert((id, None));
    for &part in id.parts().iter().filter(|&&part| !solved.contains(&(id, Some(part)))) {
        if let Some(solver) = find(&functions(outline, "", true), id.day, part) {
            outline.marks.insert((id, Some(part)));
            outline.solvers.push(solver);
        }
    }
}

/// The first function that has a solver's name and shape, or else a `solve` that returns a pair.
fn find(all: &[Function], day: u8, part: Part) -> Option<Solver> {
    let endings = ENDINGS[part as usize - 1];
    let names = endings.iter().flat_map(|end| STARTS.map(|start| format!("{start}{end}")));
    let named = names.filter_map(|name| all.iter().find(|function| function.is(&name, day)));
    let single = named.filter(|function| !function.returns_tuple());
    let both = all.iter().filter(|function| function.is("solve", day) && function.returns_pair());
    single.chain(both).find_map(|function| solver(day, part, function, all))
}

/// The way to `function`, if that takes the text or what a parser makes of it.
fn solver(day: u8, part: Part, function: &Function, all: &[Function]) -> Option<Solver> {
    let parsers = all.iter().filter(|parser| parser.feeds(function));
    // The one in the solver's own module comes first.
    let parser = parsers.min_by_key(|parser| parser.modules != function.modules);
    let reader = parser.unwrap_or(function);
    let (mut parse, mut call) = (String::new(), reader.call_with_text()?);
    if let Some(parser) = parser {
        let may_fail = parser.returns_a("Option") || parser.returns_a("Result");
        parse =
            format!("\n        let parsed = {call}{};", if may_fail { ".unwrap()" } else { "" });
        call = function.call(match &function.takes {
            // The braces move the value, so that `parsed` needn't be `mut`.
            takes if takes.starts_with("&mut") => "&mut { parsed }",
            takes if takes.starts_with('&') => "&parsed",
            _ => "parsed",
        });
    }
    let (returns, result) = if function.returns_pair() {
        ("String", ["answer.0.to_string()", "answer.1.to_string()"][part as usize - 1])
    } else if function.returns_a("Option") {
        ("Option<String>", "Some(answer?.to_string())")
    } else if function.returns_a("Result") {
        ("Result<String, String>", r#"Ok(answer.map_err(|why| format!("{why:?}"))?.to_string())"#)
    } else {
        ("String", "answer.to_string()")
    };
    // In a module of its own, no name of the old code gets in its way.
    let wrapper = format!(
        "
mod wrapper{part} {{
    #[aoc_runner_derive::aoc(day{day}, part{part})]
    fn part{part}(input: &str) -> {returns} {{{LINE_BREAK}{parse}
        let answer = {call};
        {result}
    }}
}}
"
    );
    let name = if function.returns_pair() { "solve" } else { part.key() };
    let exports = [(name, Some(function.path())), ("parse", parser.map(Function::path))];
    let fits = reader.takes == "&str" && reader.fits_plain_day() && function.fits_plain_day();
    Some(Solver {
        wrapper,
        is_public: function.is_public && reader.is_public,
        ignores_line_break: reader.ignores_line_break(all, 0),
        exports: fits.then_some(exports),
    })
}

/// The code of the wrappers of `module`, which they reach through `path`.
pub fn wrappers(module: &Outline, day: &OldDay, path: &str) -> String {
    let mut code = String::new();
    for solver in &module.solvers {
        let line_break =
            if day.has_line_break && !solver.ignores_line_break { LINE_BREAK } else { "" };
        code += &solver.wrapper.replace("MODULE", path).replace(LINE_BREAK, line_break);
    }
    code
}
