//! Finds a day's solvers by their names, and wraps them in functions that have the attributes.

use super::OldDay;
use super::outline::{Marks, Outline, Piece};
use cases::id::{Id, Part};
use proc_macro2::TokenStream;
use proc_macro2::TokenTree::Group;

/// A solver's name is one of these and one of its part's endings, with any `_` between.
const VERBS: [&str; 5] = ["", "solve", "process", "run", "solution"];
const ENDINGS: [&str; 2] = ["part1 partone parta star1 p1 1", "part2 parttwo partb star2 p2 2"];
const PARSERS: [&str; 5] = ["parse", "parse_input", "parse_data", "generator", "input_generator"];
/// The types that text may be taken as, each with the argument that gives it.
const TEXTS: [(&str, &str); 4] = [
    ("&str", "input"),
    ("&[u8]", "input.as_bytes()"),
    ("String", "input.to_owned()"),
    ("&String", "&input.to_owned()"),
];

/// How to get one part's answer from the old code.
pub struct Solver {
    part: Part,
    /// Whether that can be done from outside the day's file.
    pub is_public: bool,
    /// The wrapper's result, and its body, in which `DAY` stands for the path of the day's module.
    returns: &'static str,
    lines: Vec<String>,
}

/// A function that takes one argument, and returns something.
struct Function<'a> {
    piece: &'a Piece,
    /// The modules between the day's and it, as in `part1::`.
    modules: String,
    is_public: bool,
    /// These two types are without spaces and lifetimes.
    takes: String,
    returns: String,
}

/// Marks a module whose path names the puzzle `id`, unless its code says otherwise. It gets the
/// parts that aren't `solved` elsewhere.
pub fn mark(outline: &mut Outline, id: Id, solved: &Marks) {
    let all = outline.all();
    if outline.days().iter().any(|day| *day != id)
        || all.iter().any(|piece| piece.has("aoc"))
        || all.iter().all(|piece| piece.keyword != "fn")
    {
        return;
    }
    let (functions, mut solvers) = (functions(outline, "", true), Vec::new());
    for (&part, endings) in id.parts().iter().zip(ENDINGS) {
        let names =
            endings.split(' ').flat_map(|ending| VERBS.map(|verb| format!("{verb}{ending}")));
        let mut found =
            names.filter_map(|name| functions.iter().find(|function| function.is(&name)));
        if !solved.contains(&(id, Some(part))) {
            solvers.extend(found.find_map(|function| solver(part, function, &functions)));
        }
    }
    outline.marks.insert((id, None));
    outline.marks.extend(solvers.iter().map(|solver| (id, Some(solver.part))));
    (outline.solvers, outline.is_list) = (solvers, false);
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
    let text: String = rest.to_string().split(' ').filter(|word| !word.starts_with('\'')).collect();
    let (parameters, returns) = text.split_once(")->")?;
    let (name, takes) = parameters.trim_end_matches(',').split_once(':')?;
    let reads_file = ["file", "path"].iter().any(|word| name.contains(word))
        || ["File", "read_to_string"].iter().any(|&word| piece.mentions.words.contains(word));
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

    fn call(&self, argument: &str) -> String {
        format!("DAY::{}{}({argument})", self.modules, self.piece.name)
    }

    /// Its call with the text, if that is what it takes.
    fn call_with_text(&self) -> Option<String> {
        let (_, argument) = TEXTS.iter().find(|(text, _)| self.takes == *text)?;
        Some(self.call(argument))
    }

    /// Whether it is a parser that comes before `solver`, and isn't one of that one's own steps.
    fn feeds(&self, solver: &Self) -> bool {
        let is_own_step = solver.piece.mentions.words.contains(&self.piece.name);
        let fits = solver.takes == self.returns || solver.takes == "&[u8]";
        PARSERS.contains(&self.piece.name.as_str())
            && (solver.call_with_text().is_none() || fits && !is_own_step)
    }
}

/// How to call `function`, if it takes the text or what a parser makes of it, and gives an answer.
fn solver(part: Part, function: &Function, all: &[Function]) -> Option<Solver> {
    if function.returns.starts_with('(') || function.returns.contains("<()") {
        return None;
    }
    let (mut lines, mut is_public) = (Vec::new(), function.is_public);
    let mut call = function.call_with_text();
    if let Some(parser) = all.iter().find(|parser| parser.feeds(function)) {
        let may_fail = parser.returns_in("Option") || parser.returns_in("Result");
        let unwrap = if may_fail { ".unwrap()" } else { "" };
        lines.push(format!("let parsed = {}{unwrap};", parser.call_with_text()?));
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
    lines.extend([format!("let answer = {};", call?), result.to_owned()]);
    Some(Solver { part, is_public, returns, lines })
}

/// A function with the `#[aoc]` attribute for each solver of `module`, which is at `path`. They
/// stand in a module of their own, where no name of the old code gets in their way.
pub fn wrappers(module: &Outline, day: &OldDay, path: &str) -> String {
    let mut text = String::new();
    for Solver { part, returns, lines, .. } in &module.solvers {
        let mut body = lines.join("\n        ").replace("DAY", path);
        if day.has_line_break {
            body.insert_str(
                0,
                "let input = &format!(\"{input}\\n\"); // As in its file.\n        ",
            );
        }
        text += &format!(
            "\nmod wrapper{part} {{\n    #[aoc_runner_derive::aoc(day{}, part{part})]\n    \
             fn part{part}(input: &str) -> {returns} {{\n        {body}\n    }}\n}}\n",
            day.id.day
        );
    }
    text
}
