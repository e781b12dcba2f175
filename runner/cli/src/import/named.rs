//! Finds a day's solvers by their names, and wraps them in functions that have the attributes.

use super::OldDay;
use super::outline::{Marks, Outline, Piece};
use cases::id::{Id, Part};
use proc_macro2::TokenStream;
use proc_macro2::TokenTree::Group;

/// A solver's name is one of these starts and one of its part's endings, with any `_` between.
const STARTS: [&str; 7] = ["", "solve", "process", "run", "solution", "puzzle", "task"];
const ENDINGS: [&str; 2] = ["part1 partone parta star1 p1 1", "part2 parttwo partb star2 p2 2"];
const PARSERS: [&str; 5] = ["parse", "parse_input", "parse_data", "generator", "input_generator"];
/// A wrapper's first statement, for code that used to get its input as it is in the file.
const LINE_BREAK: &str = "\n        let input = &format!(\"{input}\\n\"); // As its file ends.";

/// A function that takes one argument, and returns something.
struct Function<'a> {
    piece: &'a Piece,
    /// The modules between the day's and it, as in `part1::`.
    modules: String,
    is_public: bool,
    /// These two types are without spaces, and without lifetimes but `static`.
    takes: String,
    returns: String,
}

/// Marks a module whose path names the puzzle `id`, unless its code says otherwise. It gets a
/// wrapper for each part that it has a function for, and that isn't `solved` elsewhere.
pub fn mark(outline: &mut Outline, id: Id, solved: &Marks) {
    let all = outline.all();
    let is_of_others = outline.days().iter().any(|day| *day != id);
    let has_function = all.iter().any(|piece| piece.keyword == "fn");
    if is_of_others || !has_function || outline.is_annotated() {
        return;
    }
    let functions = functions(outline, "", true);
    let (mut marks, mut code, mut is_private) = (vec![(id, None)], String::new(), false);
    for (&part, endings) in id.parts().iter().zip(ENDINGS) {
        let names = endings.split(' ').flat_map(|end| STARTS.map(|start| format!("{start}{end}")));
        let mut found = names.filter_map(|name| functions.iter().find(|found| found.is(&name)));
        let wrapped = found.find_map(|function| wrapper(id.day, part, function, &functions));
        if let Some((wrapper, is_public)) = wrapped.filter(|_| !solved.contains(&(id, Some(part))))
        {
            marks.push((id, Some(part)));
            code += &wrapper;
            is_private |= !is_public;
        }
    }
    outline.marks.extend(marks);
    (outline.wrappers, outline.is_private, outline.is_list) = (code, is_private, false);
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
    let (_body, head) = piece.item.tokens.split_last()?;
    let rest = head.iter().skip_while(|token| token.to_string() != "fn");
    let rest: TokenStream = rest.skip_while(|token| !matches!(token, Group(_))).cloned().collect();
    let text = rest.to_string().replace("'static", "static").replace('\'', " '");
    let text: String = text.split(' ').filter(|word| !word.starts_with('\'')).collect();
    let (parameters, returns) = text.split_once(")->")?;
    let (name, takes) = parameters.trim_end_matches(',').split_once(':')?;
    let is_file_name = name.contains("file") || name.contains("path");
    let reads_file = is_file_name || piece.mentions.any_of(&["File", "read_to_string"]);
    if piece.keyword != "fn" || reads_file || takes.replace("::", "").contains(':') {
        return None;
    }
    Some((takes.to_owned(), returns.to_owned()))
}

impl Function<'_> {
    /// Whether that is its name, or its name and its module's, as for `part1::solve`.
    fn is(&self, name: &str) -> bool {
        let own = self.piece.name.replace('_', "");
        own == name || own + &self.modules.replace(['_', ':'], "") == name
    }

    fn returns_in(&self, wrapper: &str) -> bool {
        self.returns.split_once('<').is_some_and(|(outer, _)| outer.ends_with(wrapper))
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

/// A function with the `#[aoc]` attribute that calls `function`, if that gives an answer and takes
/// the text or what a parser makes of it. The flag says whether all that it calls is public.
fn wrapper(day: u8, part: Part, function: &Function, all: &[Function]) -> Option<(String, bool)> {
    if function.returns.starts_with('(') || function.returns.contains("<()") {
        return None;
    }
    let (mut parse, mut is_public) = (String::new(), function.is_public);
    let mut call = function.call_with_text();
    if let Some(parser) = all.iter().find(|parser| parser.feeds(function)) {
        let may_fail = parser.returns_in("Option") || parser.returns_in("Result");
        let unwrap = if may_fail { ".unwrap()" } else { "" };
        parse = format!("\n        let parsed = {}{unwrap};", parser.call_with_text()?);
        is_public &= parser.is_public;
        call = Some(function.call(match &function.takes {
            takes if takes.starts_with("&mut") => "&mut { parsed }",
            takes if takes.starts_with('&') => "&parsed",
            _ => "parsed",
        }));
    }
    let (returns, result) = if function.returns_in("Option") {
        ("Option<String>", "Some(answer?.to_string())")
    } else if function.returns_in("Result") {
        ("Result<String, String>", r#"Ok(answer.map_err(|why| format!("{why:?}"))?.to_string())"#)
    } else {
        ("String", "answer.to_string()")
    };
    // In a module of its own, no name of the old code gets in its way.
    let call = call?;
    let code = format!(
        "\nmod wrapper{part} {{\n    #[aoc_runner_derive::aoc(day{day}, part{part})]\n    \
         fn part{part}(input: &str) -> {returns} {{{LINE_BREAK}{parse}\n        \
         let answer = {call};\n        {result}\n    }}\n}}\n"
    );
    Some((code, is_public))
}

/// The code of the wrappers of `module`, which they reach through `path`.
pub fn wrappers(module: &Outline, day: &OldDay, path: &str) -> String {
    let code = module.wrappers.replace("MODULE", path);
    if day.has_line_break { code } else { code.replace(LINE_BREAK, "") }
}
