//! Shows the proposed examples and the page's blocks, so that a wrong one is easy to see and mend.

use crate::output::terminal;
use cases::show::count;
use cases::{Example, Id, Part};
use console::truncate_str;

/// How much of an input is shown.
const PREVIEW_LINES: usize = 4;
const PREVIEW_WIDTH: usize = 60;

/// Shows those of the examples that are only proposed, and whether the page `has_other_blocks`.
pub fn show(id: Id, examples: &[Example], has_other_blocks: bool) {
    let proposed: Vec<_> = examples.iter().filter(|example| !example.proposed.is_empty()).collect();
    for example in &proposed {
        let mut heading =
            format!("{id}: proposed example {} in {}", example.index, id.manifest_name());
        for &part in &example.proposed {
            if let Some(answer) = &example.answers[part] {
                heading = format!("{heading}, part {part} = {answer}");
            }
        }
        if example.answers.is_empty() {
            heading += "; add its answer there, as in `part1 = 42`";
        }
        terminal::out(heading);
        let lines: Vec<_> = example.input.lines().collect();
        for line in lines.iter().take(PREVIEW_LINES) {
            terminal::out(format!("  | {}", truncate_str(line, PREVIEW_WIDTH, "…")));
        }
        if lines.len() > PREVIEW_LINES {
            terminal::out(format!("  | … {} lines in all", lines.len()));
        }
    }
    if !proposed.is_empty() && has_other_blocks {
        let command = format!("cargo day fetch {id} --blocks");
        terminal::out(format!("  if that is the wrong block, `{command}` lists the others"));
    }
}

/// Says that a part has no example, and offers the page's blocks.
pub fn show_doubt(id: Id, part: Part, blocks: &[(Part, String)]) {
    let remedy = format!("add one to {}", id.manifest_name());
    terminal::out(format!("{id}: no example is clear from the page for part {part}; {remedy}"));
    show_blocks(id, blocks);
}

/// Lists the page's blocks and inline code, with the numbers that `--block` takes.
pub fn show_blocks(id: Id, blocks: &[(Part, String)]) {
    terminal::out(if blocks.is_empty() {
        "  the page has no blocks of code".to_owned()
    } else {
        format!("  `cargo day fetch {id} --block N` takes one of the page's blocks as the example:")
    });
    for ((_, block), number) in blocks.iter().zip(1..) {
        let first = truncate_str(block.lines().next().unwrap_or_default(), PREVIEW_WIDTH, "…");
        terminal::out(format!(
            "  {number:>2}, {:>9}: {first}",
            count(block.lines().count(), "line")
        ));
    }
}
