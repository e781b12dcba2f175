//! Edits a day's `puzzle.toml`: the title, proposed examples, and their confirmation.
//! What the user wrote is only ever added to.

use super::proposals;
use crate::output::{terminal, usage};
use crate::workspace::Project;
use anyhow::{Context, Result, ensure};
use cases::id::{Id, Part};
use cases::manifest::{Example, Manifest};
use cases::show::count;
use cases::toml::{self, exact, literal};
use site::examples::{self, ExamplePair};
use site::page::Page;
use std::num::NonZeroUsize;
use toml_edit::{ArrayOfTables, DocumentMut, Table};

/// Fills in the title, and proposes the page's examples for each part that has none. With `block`,
/// that block of the page is proposed as the input.
pub fn propose(project: &Project, id: Id, page: &Page, block: Option<NonZeroUsize>) -> Result<()> {
    let blocks = page.code_blocks();
    if let Some(number) = block {
        let problem =
            format!("the page has {} of code, so no block {number}", count(blocks.len(), "block"));
        ensure!(number.get() <= blocks.len(), usage(problem));
    }
    let Some(folder) = project.folder(id) else { return Ok(()) };
    let pairs = examples::pairs(&page.articles);
    let (before, after) = toml::edit(&folder.join("puzzle.toml"), |document| {
        let before = Manifest::from_document(document)?;
        if before.title.is_empty() && !page.title.is_empty() {
            toml::set(document, "title", &page.title);
        }
        for (&part, found) in id.parts().iter().zip(&pairs) {
            let known = examples_in(document)?;
            if known.iter().any(|example| serves(example, part)) {
                continue;
            }
            let corrected =
                if part == Part::Two { correction(found, &pairs[0], &known) } else { None };
            for pair in found {
                add(document, part, corrected.unwrap_or(&pair.input), Some(&pair.answer))?;
            }
        }
        if let Some(number) = block {
            let (shown_in, block) = &blocks[number.get() - 1];
            choose(document, part_to_mend(id, page, *shown_in, &before.examples), block, page)?;
        }
        Ok((before, Manifest::from_document(document)?))
    })?;
    let is_changed = before != after;
    if is_changed || block.is_some() {
        proposals::show(id, &after.examples, page);
    }
    let latest = if has_part_two(id, page) { Part::Two } else { Part::One };
    let has_example = after.examples.iter().any(|example| example.covers(latest));
    if !has_example && (is_changed || page.earned[latest].is_none()) {
        proposals::show_doubt(id, latest, page);
    }
    Ok(())
}

/// Turns the proposed examples for which `passes` holds into ordinary ones.
pub fn confirm(project: &Project, id: Id, passes: impl Fn(&Example) -> bool) -> Result<()> {
    let Some(folder) = project.folder(id) else { return Ok(()) };
    let confirmed = toml::edit(&folder.join("puzzle.toml"), |document| {
        let mut confirmed = examples_in(document)?;
        confirmed.retain(|example| !example.proposed.is_empty() && passes(example));
        for example in &confirmed {
            confirm_table(table(document, example.index)?);
        }
        Ok(confirmed)
    })?;
    for Example { index, .. } in confirmed {
        terminal::out(format!("{id}: proposed example {index} passes, and is now a test"));
    }
    Ok(())
}

/// Whether this example leaves `part` in no need of a proposal.
fn serves(example: &Example, part: Part) -> bool {
    example.answers[part].is_some() || (example.covers(part) && !example.is_proposed(part))
}

/// Part 2 mostly reuses an example of part 1. If the user has put another text in its place, this
/// is that text.
fn correction<'a>(
    two: &[ExamplePair],
    one: &[ExamplePair],
    known: &'a [Example],
) -> Option<&'a str> {
    let [reused] = two else { return None };
    let is_of_part_one = |input: &str| one.iter().any(|pair| pair.input == input);
    if !is_of_part_one(&reused.input) || known.iter().any(|example| example.input == reused.input) {
        return None;
    }
    Some(&known.iter().find(|example| !is_of_part_one(&example.input))?.input)
}

fn has_part_two(id: Id, page: &Page) -> bool {
    page.articles.len() > 1 && id.parts().contains(&Part::Two)
}

/// The part that a chosen block is for: the open one. Of a puzzle that was solved before, it is
/// part 1 until that has a confirmed example.
fn part_to_mend(id: Id, page: &Page, shown_in: Part, known: &[Example]) -> Part {
    let is_confirmed =
        |example: &Example| example.covers(Part::One) && !example.is_proposed(Part::One);
    let is_past_part_one =
        !page.is_complete || shown_in == Part::Two || known.iter().any(is_confirmed);
    if has_part_two(id, page) && is_past_part_one { Part::Two } else { Part::One }
}

/// Makes `block` the input of the part's last proposal. Its answer stays, since the user may have
/// corrected that. If the user has changed its input, the block gets an example of its own.
fn choose(document: &mut DocumentMut, part: Part, block: &str, page: &Page) -> Result<()> {
    let known = examples_in(document)?;
    let twins: Vec<_> = known.iter().filter(|example| example.input == block).collect();
    if let Some(twin) = twins.iter().find(|twin| twin.covers(part)) {
        terminal::note(format!("{} has that block already", twin.label()));
        return Ok(());
    }
    let Some(old) = known.iter().rfind(|old| old.is_proposed(part) && old.covers(part)) else {
        return add(document, part, block, examples::answer_for(page, part, block).as_deref());
    };
    let old_table = table(document, old.index)?;
    let has_both_answers = Part::BOTH.iter().all(|&part| old.answers[part].is_some());
    if has_both_answers && old.proposed == [part] {
        // The rest of that example is confirmed, so only this part's answer moves.
        take_answer(old_table, part)?;
        confirm_table(old_table);
    } else if part == Part::Two && old.answers[Part::One].is_some() {
        // Part 1 keeps its own proposal.
        take_answer(old_table, part)?;
    } else if page.quotes(&old.input) {
        if twins.is_empty() || has_additions(old_table, old) {
            toml::set(old_table, "input", literal(block));
            return Ok(());
        }
        // Another example has the block already, and takes the answer.
        tables(document)?.remove(old.index - 1);
    }
    add(document, part, block, old.answers[part].as_deref())
}

/// Takes away the `guess` line, or only turns it off if it has a comment.
fn confirm_table(example: &mut Table) {
    if !toml::remove_if_bare(example, "guess") {
        toml::set(example, "guess", false);
    }
}

fn take_answer(example: &mut Table, part: Part) -> Result<()> {
    let is_gone = toml::remove_if_bare(example, part.key());
    ensure!(
        is_gone,
        "the proposed answer to part {part} has your comment; move that answer yourself"
    );
    Ok(())
}

/// Whether a proposal has more than its `guess`, `input` and one answer: another key, or a comment.
fn has_additions(table: &Table, example: &Example) -> bool {
    let above = table.decor().prefix().and_then(|text| text.as_str()).unwrap_or_default();
    table.len() > 3 || format!("{above}{table}").replace(&example.input, "").contains('#')
}

/// Proposes an answer for an input: in the example that has the input, or else in a new one.
fn add(document: &mut DocumentMut, part: Part, input: &str, answer: Option<&str>) -> Result<()> {
    let known = examples_in(document)?;
    let twin = known.iter().find(|twin| twin.input == input && twin.answers[part].is_none());
    let example = if let (Some(twin), Some(_)) = (twin, answer) {
        let example = table(document, twin.index)?;
        if twin.proposed.is_empty() {
            toml::set(example, "guess", part.key());
        } else if !twin.is_proposed(part) {
            toml::set(example, "guess", true);
        }
        example
    } else {
        // The template's empty example isn't among the known ones, so it is filled first.
        let mut index = 1;
        while known.iter().any(|example| example.index == index) {
            index += 1;
        }
        let example = table(document, index)?;
        toml::set(example, "guess", true);
        toml::set(example, "input", literal(input));
        example
    };
    if let Some(answer) = answer {
        toml::set(example, part.key(), exact(answer));
    }
    Ok(())
}

fn examples_in(document: &DocumentMut) -> Result<Vec<Example>> {
    Ok(Manifest::from_document(document)?.examples)
}

/// The table of the example with this number, which is added if it is the next one.
fn table(document: &mut DocumentMut, index: usize) -> Result<&mut Table> {
    let tables = tables(document)?;
    if tables.len() < index {
        tables.push(Table::new());
    }
    tables.get_mut(index - 1).context("an example went missing")
}

fn tables(document: &mut DocumentMut) -> Result<&mut ArrayOfTables> {
    let tables = document.entry("example").or_insert(ArrayOfTables::new().into());
    tables.as_array_of_tables_mut().context("`example` must be tables")
}
