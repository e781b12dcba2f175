//! Edits a day's `puzzle.toml`: the title, proposed examples, and their confirmation.
//! What the user wrote is only ever added to.

use super::proposals;
use crate::output::{terminal, usage};
use crate::workspace::Project;
use anyhow::{Context, Result, ensure};
use cases::show::count;
use cases::toml::{self, exact, literal};
use cases::{Example, Id, Manifest, Part};
use site::Page;
use site::examples::{self, Pair};
use std::num::NonZeroUsize;
use toml_edit::{
    Array, ArrayOfTables, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value,
};

/// The number that `--block` gives, if it is there.
pub type Block = Option<NonZeroUsize>;

/// Fills in the title, and proposes the page's examples for each part that has none. With `block`,
/// that one of the page's candidates is proposed. `input` is the user's real one.
pub fn propose(project: &Project, id: Id, page: &Page, input: &str, block: Block) -> Result<()> {
    let blocks = examples::candidates(page, input);
    if let Some(number) = block.filter(|number| number.get() > blocks.len()) {
        let blocks = count(blocks.len(), "block");
        return Err(usage(format!("the page has {blocks} of code, so no block {number}")));
    }
    let Some(folder) = project.folder(id) else { return Ok(()) };
    let pairs = examples::pairs(&page.articles, input);
    let (before, after) = toml::edit(&folder.join("puzzle.toml"), |document| {
        let before = manifest(document)?;
        if before.title.is_empty() && !page.title.is_empty() {
            toml::set(document.as_table_mut(), "title", &page.title);
        }
        let chosen = block.map(|number| &blocks[number.get() - 1]);
        let texts = pairs.iter().flatten().map(|pair| &pair.input);
        let lines = texts.chain(chosen.map(|(_, block)| block)).map(|text| text.lines().count());
        if before.examples.is_empty() && lines.max() == Some(1) {
            start_list(document);
        }
        for (&part, found) in id.parts().iter().zip(&pairs) {
            let known = manifest(document)?.examples;
            if known.iter().any(|example| serves(example, part)) {
                continue;
            }
            let corrected = correction(found, &pairs[0], &known).filter(|_| part == Part::Two);
            for pair in found {
                add(document, part, corrected.unwrap_or(&pair.input), Some(&pair.answer))?;
            }
        }
        if let Some((shown_in, block)) = chosen {
            choose(document, part_to_mend(id, page, *shown_in, &before.examples), block, page)?;
        }
        Ok((before, manifest(document)?))
    })?;
    let is_changed = before != after;
    if is_changed || block.is_some() {
        proposals::show(id, &after.examples, blocks.len() > 1);
    }
    let latest = if has_part_two(id, page) { Part::Two } else { Part::One };
    let has_example = after.examples.iter().any(|example| example.covers(latest));
    if !has_example && (is_changed || page.earned[latest].is_none()) {
        proposals::show_doubt(id, latest, &blocks);
    }
    Ok(())
}

/// Turns the proposed examples for which `passes` holds into ordinary ones.
pub fn confirm(project: &Project, id: Id, passes: impl Fn(&Example) -> bool) -> Result<()> {
    let Some(folder) = project.folder(id) else { return Ok(()) };
    let confirmed = toml::edit(&folder.join("puzzle.toml"), |document| {
        let mut confirmed = manifest(document)?.examples;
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
fn correction<'a>(two: &[Pair], one: &[Pair], known: &'a [Example]) -> Option<&'a str> {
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
    let known = manifest(document)?.examples;
    let twins: Vec<_> = known.iter().filter(|example| example.input == block).collect();
    if let Some(twin) = twins.iter().find(|twin| twin.covers(part)) {
        terminal::note(format!("{} has that block already", twin.label()));
        return Ok(());
    }
    let Some(old) = known.iter().rfind(|old| old.is_proposed(part) && old.covers(part)) else {
        return add(document, part, block, examples::answer_for(page, part, block).as_deref());
    };
    let has_additions = has_additions(&document["example"][old.index - 1], old);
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
        if twins.is_empty() || has_additions {
            toml::set(old_table, "input", literal(block));
            return Ok(());
        }
        // Another example has the block already, and takes the answer.
        match &mut document["example"] {
            Item::ArrayOfTables(tables) => drop(tables.remove(old.index - 1)),
            list => drop(list.as_array_mut().map(|list| list.remove(old.index - 1))),
        }
    }
    add(document, part, block, old.answers[part].as_deref())
}

/// Takes away the `guess` line, or only turns it off if it has a comment.
fn confirm_table(example: &mut dyn TableLike) {
    if !toml::remove_if_bare(example, "guess") {
        toml::set(example, "guess", false);
    }
}

fn take_answer(example: &mut dyn TableLike, part: Part) -> Result<()> {
    let problem = format!("the proposed answer to part {part} has your comment");
    ensure!(toml::remove_if_bare(example, part.key()), "{problem}; move that answer yourself");
    Ok(())
}

/// Whether a proposal has more than its `guess`, `input` and one answer: another key, or a comment.
fn has_additions(table: &Item, example: &Example) -> bool {
    let above = table.as_table().and_then(|table| table.decor().prefix()?.as_str());
    let text = format!("{}{table}", above.unwrap_or_default()).replace(&example.input, "");
    toml::entries(Some(table)).count() > 3 || text.contains('#')
}

/// Proposes an answer for an input: in the example that has the input, or else in a new one.
fn add(document: &mut DocumentMut, part: Part, input: &str, answer: Option<&str>) -> Result<()> {
    let known = manifest(document)?.examples;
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
        let index = 1 + known.iter().zip(1..).take_while(|(it, place)| it.index == *place).count();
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

fn manifest(document: &DocumentMut) -> Result<Manifest> {
    Manifest::from_bytes(document.to_string().as_bytes())
}

/// Puts a list, which has a line for each example, in place of the template's blank table. That
/// stays if the user has written in it.
fn start_list(document: &mut DocumentMut) {
    let tables = document.get("example").and_then(Item::as_array_of_tables);
    let tables: Vec<_> = tables.into_iter().flatten().collect();
    let comment = match tables[..] {
        [] if !document.contains_key("example") => "\n".into(),
        [blank] if blank.len() == 1 && !blank.to_string().contains('#') => {
            blank.decor().prefix().cloned().unwrap_or_default()
        }
        _ => return,
    };
    let (mut key, mut list) = (Key::new("example"), Array::new());
    key.leaf_decor_mut().set_prefix(comment);
    list.set_trailing_comma(true);
    document.remove("example");
    document.insert_formatted(&key, list.into());
}

/// The table of the example with this number, which is added if it is the next one.
fn table(document: &mut DocumentMut, index: usize) -> Result<&mut dyn TableLike> {
    let examples = document.entry("example").or_insert(ArrayOfTables::new().into());
    match examples {
        Item::ArrayOfTables(tables) if tables.len() < index => tables.push(Table::new()),
        Item::Value(Value::Array(list)) if list.len() < index => {
            // A comment on the last line stays there.
            let above = list.trailing().as_str().unwrap_or_default().trim_end().to_owned();
            list.push_formatted(Value::from(InlineTable::new()).decorated(above + "\n    ", ""));
            list.set_trailing("\n");
        }
        _ => {}
    }
    examples.get_mut(index - 1).and_then(Item::as_table_like_mut).context("an example went missing")
}
