//! Finds a day's solvers by their names, and wraps them in functions that have the attributes.

use crate::OldDay;
use crate::outline::{Marks, Outline, Piece};
use cases::id::{Id, Part};
use source::Signature;

/// A solver's name is one of these starts and one of its part's endings, with any `_` between.
const STARTS: [&str; 8] = ["", "solve", "process", "run", "exec", "solution", "puzzle", "task"];
const ENDINGS: [[&str; 7]; 2] = [
    ["part1", "partone", "parta", "star1", "p1", "1", "a"],
    ["part2", "parttwo", "partb", "star2", "p2", "2", "b"],
];
const PARSERS: [&str; 5] = ["parse", "parse_input", "parse_data", "generator", "input_generator"];
/// A parameter with one of these names gets a file's name, and not its text.
const FILE_NAMES: [&str; 4] = ["file", "path", "filename", "file_name"];
/// A wrapper's first line, for old code that expects the line break which the runner takes off.
const LINE_BREAK: &str = "\n        let input = &format!(\"{input}\\n\"); // As its file ends.";

/// A function that takes one argument, and returns something.
struct Function<'a> {
    piece: &'a Piece,
    /// The modules between the day's and it, as in `part1::`.
    modules: String,
    is_public: bool,
    /// The two types, without spaces or lifetimes. Only `'static` is kept, as in `&staticstr`.
    takes: String,
    returns: String,
}

/// A function with the `#[aoc]` attribute, which calls an old solver.
struct Wrapper {
    code: String,
    calls_private_code: bool,
}

/// Marks a module whose path names the puzzle `id`, unless its code says otherwise. It gets a
/// wrapper for each part that it has a function for, and that isn't `solved` elsewhere.
pub fn mark(outline: &mut Outline, id: Id, solved: &Marks) {
    let is_of_others = outline.days().iter().any(|day| *day != id);
    let has_function = outline.all().iter().any(|piece| piece.keyword == "fn");
    if is_of_others || !has_function || outline.is_annotated() {
        return;
    }
    outline.is_list = false;
    outline.marks.insert((id, None));
    for (&part, endings) in id.parts().iter().zip(ENDINGS) {
        if !solved.contains(&(id, Some(part)))
            && let Some(wrapper) = wrap_solver(&functions(outline, "", true), id.day, part, endings)
        {
            outline.marks.insert((id, Some(part)));
            outline.wrappers += &wrapper.code;
            outline.is_private |= wrapper.calls_private_code;
        }
    }
}

/// The wrapper of the first function that has a solver's name and a solver's shape.
fn wrap_solver(all: &[Function], day: u8, part: Part, endings: [&str; 7]) -> Option<Wrapper> {
    let names = endings.iter().flat_map(|end| STARTS.map(|start| format!("{start}{end}")));
    let mut solvers = names.filter_map(|name| all.iter().find(|function| function.is(&name, day)));
    solvers.find_map(|solver| wrapper(day, part, solver, all))
}

/// Those of `outline`, which is reached through `modules`, and of the modules in it.
fn functions<'a>(outline: &'a Outline, modules: &str, is_public: bool) -> Vec<Function<'a>> {
    let mut found = Vec::new();
    // A wrapper can get into the day's module, but no deeper.
    for piece in outline.pieces.iter().filter(|piece| modules.is_empty() || piece.is_public()) {
        let is_public = is_public && piece.is_public();
        if let Some(inner) = &piece.inner {
            found.extend(functions(inner, &format!("{modules}{}::", piece.name), is_public));
        } else if let Some((takes, returns)) = signature(piece) {
            found.push(Function { piece, modules: modules.to_owned(), is_public, takes, returns });
        }
    }
    found
}

/// The types of a function's one parameter and of its result, unless it reads a file itself.
fn signature(piece: &Piece) -> Option<(String, String)> {
    let Signature { parameter, returns, .. } = piece.item.signature()?;
    let (name, takes) = parameter?;
    let is_file_name = FILE_NAMES.iter().any(|ending| name.ends_with(ending));
    let reads_file = piece.code.contains("File::open")
        || piece.mentions.any_of(&["read_to_string"])
        || is_file_name && takes.to_lowercase().contains("str");
    (!reads_file && !returns.is_empty()).then_some((takes, returns))
}

impl Function<'_> {
    /// Whether that is its name, or its name and its module's, as for `part1::solve`. The day's
    /// own name doesn't count, as in `day5_part1`.
    fn is(&self, name: &str, day: u8) -> bool {
        let days = [format!("day{day}"), format!("day{day:02}")];
        let words = self.piece.name.split('_').filter(|word| !days.iter().any(|day| day == word));
        let own: String = words.collect();
        own == name || own + &self.modules.replace(['_', ':'], "") == name
    }

    /// Whether it returns an `Option`, say.
    fn returns_a(&self, generic: &str) -> bool {
        self.returns.split_once('<').is_some_and(|(outer, _)| outer.ends_with(generic))
    }

    /// `MODULE` stands for the path of the day's module.
    fn call(&self, argument: &str) -> String {
        format!("MODULE::{}{}({argument})", self.modules, self.piece.name)
    }

    /// Its call with the text, if that is what it takes.
    fn call_with_text(&self) -> Option<String> {
        Some(self.call(match self.takes.as_str() {
            "&str" => "input",
            "&staticstr" => "input.to_owned().leak()",
            "&[u8]" => "input.as_bytes()",
            "String" => "input.to_owned()",
            "&String" => "&input.to_owned()",
            _ => return None,
        }))
    }

    /// Whether it is a parser that comes before `solver`, and isn't one of that one's own steps.
    fn feeds(&self, solver: &Self) -> bool {
        let name = self.piece.name.as_str();
        let is_own_step = solver.piece.code.replace(".parse", "").contains(&format!("{name}("));
        let fits = solver.takes == self.returns || solver.takes == "&[u8]";
        PARSERS.contains(&name) && (solver.call_with_text().is_none() || fits && !is_own_step)
    }
}

/// A wrapper for `solver`, if that gives an answer and takes the text or what a parser makes of it.
fn wrapper(day: u8, part: Part, solver: &Function, all: &[Function]) -> Option<Wrapper> {
    if solver.returns.starts_with('(') || solver.returns.contains("<()") {
        return None;
    }
    let parsers = all.iter().filter(|parser| parser.feeds(solver));
    // The one in the solver's own module comes first.
    let parser = parsers.min_by_key(|parser| parser.modules != solver.modules);
    let mut parse = String::new();
    let call = if let Some(parser) = parser {
        let may_fail = parser.returns_a("Option") || parser.returns_a("Result");
        let unwrap = if may_fail { ".unwrap()" } else { "" };
        parse = format!("\n        let parsed = {}{unwrap};", parser.call_with_text()?);
        solver.call(match &solver.takes {
            // The braces move the value, so that `parsed` needn't be `mut`.
            takes if takes.starts_with("&mut") => "&mut { parsed }",
            takes if takes.starts_with('&') => "&parsed",
            _ => "parsed",
        })
    } else {
        solver.call_with_text()?
    };
    let (returns, result) = if solver.returns_a("Option") {
        ("Option<String>", "Some(answer?.to_string())")
    } else if solver.returns_a("Result") {
        ("Result<String, String>", r#"Ok(answer.map_err(|why| format!("{why:?}"))?.to_string())"#)
    } else {
        ("String", "answer.to_string()")
    };
    // In a module of its own, no name of the old code gets in its way.
    let code = format!(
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
    let calls_private_code = !solver.is_public || parser.is_some_and(|parser| !parser.is_public);
    Some(Wrapper { code, calls_private_code })
}

/// The code of the wrappers of `module`, which they reach through `path`.
pub fn wrappers(module: &Outline, day: &OldDay, path: &str) -> String {
    let code = module.wrappers.replace("MODULE", path);
    if day.has_line_break { code } else { code.replace(LINE_BREAK, "") }
}
