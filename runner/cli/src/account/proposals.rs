//! The proposed examples and the page's blocks, so that a wrong one is easy to see and to mend.

use crate::output::terminal;
use cases::id::{Id, Part};
use cases::manifest::Example;

/// How many lines of an input are shown.
const PREVIEW_LINES: usize = 4;

pub fn show(id: Id, examples: &[Example], blocks: &[(Part, String)]) {
    let (file, fetch) = (id.manifest_name(), format!("`cargo day fetch {id} --block N`"));
    for example in examples.iter().filter(|example| !example.proposed.is_empty()) {
        let mut heading = format!("{id}: proposed example {} in {file}", example.index);
        for &part in &example.proposed {
            if let Some(answer) = &example.answers[part] {
                heading = format!("{heading}, part {part} = {answer}");
            }
        }
        terminal::out(heading);
        let lines: Vec<_> = example.input.lines().collect();
        for line in lines.iter().take(PREVIEW_LINES) {
            terminal::out(format!("  | {}", clip(line)));
        }
        if lines.len() > PREVIEW_LINES {
            terminal::out(format!("  | … {} lines in all", lines.len()));
        }
    }
    if examples.is_empty() {
        terminal::out(format!("{id}: no example is clear from the page; add one to {file}"));
    }
    if examples.is_empty() && !blocks.is_empty() {
        terminal::out(format!("  or {fetch} takes one of its blocks:"));
    } else if examples.iter().any(|example| !example.proposed.is_empty()) && blocks.len() > 1 {
        terminal::out(format!("  if that is wrong, {fetch} takes another:"));
    } else {
        return;
    }
    for ((_, block), number) in blocks.iter().zip(1..) {
        let (lines, first) = (block.lines().count(), block.lines().next().unwrap_or_default());
        terminal::out(format!("  {number:>2}, {lines:>3} lines: {}", clip(first)));
    }
}

fn clip(line: &str) -> String {
    console::truncate_str(line, 60, "…").into_owned()
}
