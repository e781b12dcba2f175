//! An old function that may be a solver or a parser, as far as its text tells.

use crate::outline::{Outline, Piece};
use source::Signature;
use source::tokens::squeezed;

const PARSERS: [&str; 5] = ["parse", "parse_input", "parse_data", "generator", "input_generator"];
/// A parameter with one of these names gets a file's name, and not its text.
const FILE_NAMES: [&str; 4] = ["file", "path", "filename", "file_name"];
/// These give the same for a text with a final line break as without.
const BLIND_TO_LINE_BREAK: [&str; 5] =
    [".lines()", ".trim()", ".trim_end()", ".split_whitespace()", ".split_ascii_whitespace()"];

/// A function that takes one argument, returns something, and reads no file itself.
pub struct Function<'a> {
    piece: &'a Piece,
    /// The modules between the day's and it, as in `part1::`.
    pub modules: String,
    pub is_public: bool,
    parameter: String,
    /// The two types, without spaces or lifetimes. Only `'static` is kept, as in `&staticstr`.
    pub takes: String,
    returns: String,
}

/// Those of `outline`, which is reached through `modules`, and of the modules in it.
pub fn functions<'a>(outline: &'a Outline, modules: &str, is_public: bool) -> Vec<Function<'a>> {
    let mut found = Vec::new();
    // A wrapper can get into the day's module, but no deeper.
    for piece in outline.pieces.iter().filter(|piece| modules.is_empty() || piece.is_public()) {
        let is_public = is_public && piece.is_public();
        if let Some(inner) = &piece.inner {
            found.extend(functions(inner, &format!("{modules}{}::", piece.name), is_public));
        }
        let Some(Signature { parameter, returns, .. }) = piece.item.signature() else { continue };
        let Some((parameter, takes)) = parameter else { continue };
        let is_file_name = FILE_NAMES.iter().any(|ending| parameter.ends_with(ending));
        let reads_file = piece.code.contains("File::open")
            || piece.mentions.any_of(&["read_to_string"])
            || is_file_name && takes.to_lowercase().contains("str");
        if !reads_file && !returns.is_empty() && !returns.contains("<()") {
            let modules = modules.to_owned();
            found.push(Function { piece, modules, is_public, parameter, takes, returns });
        }
    }
    found
}

impl Function<'_> {
    /// Whether that is its name, or its name and its module's, as for `part1::solve`. The day's
    /// own name doesn't count, as in `day5_part1`.
    pub fn is(&self, name: &str, day: u8) -> bool {
        let days = [format!("day{day}"), format!("day{day:02}")];
        let words = self.piece.name.split('_').filter(|word| !days.iter().any(|day| day == word));
        let own: String = words.collect();
        own == name || own + &self.modules.replace(['_', ':'], "") == name
    }

    /// Whether it returns an `Option`, say.
    pub fn returns_a(&self, generic: &str) -> bool {
        self.returns.split_once('<').is_some_and(|(outer, _)| outer.ends_with(generic))
    }

    pub fn returns_tuple(&self) -> bool {
        self.returns.starts_with('(')
    }

    pub fn returns_pair(&self) -> bool {
        self.returns_tuple() && self.returns.matches(',').count() == 1
    }

    /// Whether a plain day may have it. An error type of its own may lack the `Error` trait.
    pub fn fits_plain_day(&self) -> bool {
        let names_its_error = self.returns_a("Result") && self.returns.contains(',');
        let has_own_error = names_its_error && !self.returns.contains("Box<dyn");
        self.piece.item.is_public() && self.is_public && !has_own_error
    }

    /// Its path from the day's module.
    pub fn path(&self) -> String {
        format!("{}{}", self.modules, self.piece.name)
    }

    /// `MODULE` stands for the path of the day's module.
    pub fn call(&self, argument: &str) -> String {
        format!("MODULE::{}({argument})", self.path())
    }

    /// Its call with the text, if that is what it takes.
    pub fn call_with_text(&self) -> Option<String> {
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
    pub fn feeds(&self, solver: &Self) -> bool {
        let name = self.piece.name.as_str();
        let is_own_step = solver.piece.code.replace(".parse", "").contains(&format!("{name}("));
        let fits = solver.takes == self.returns || solver.takes == "&[u8]";
        PARSERS.contains(&name) && (solver.call_with_text().is_none() || fits && !is_own_step)
    }

    /// Whether it surely can't tell if its text ends in a line break: it only takes the lines or
    /// words, or passes the text to one of `all` that does so. `depth` counts those calls.
    pub fn ignores_line_break(&self, all: &[Self], depth: usize) -> bool {
        let body = self.piece.item.tokens.last().map(ToString::to_string).unwrap_or_default();
        let body = squeezed(&body);
        let callees = || all.iter().filter(|it| depth < 3 && it.modules == self.modules);
        for (start, word) in body.match_indices(&self.parameter) {
            let (before, after) = (&body[..start], &body[start + word.len()..]);
            let call = before.strip_suffix('(').filter(|_| after.starts_with(')')).unwrap_or("");
            let name = call.rsplit(|c: char| !c.is_alphanumeric() && !"_.:".contains(c)).next();
            let callee = callees().find(|it| name == Some(&it.piece.name));
            // The first `input` in `parse_input(input)` is no use of the parameter.
            let is_blind = before.ends_with('_')
                || BLIND_TO_LINE_BREAK.iter().any(|method| after.starts_with(method))
                || callee.is_some_and(|it| it.ignores_line_break(all, depth + 1));
            if !is_blind {
                return false;
            }
        }
        body.contains(&self.parameter)
    }
}
