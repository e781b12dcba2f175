//! Edits a day's `puzzle.toml`: the title, proposed examples, and their confirmation.
//! What the user wrote is only ever added to.

use super::proposals;
use crate::output::terminal;
use crate::output::usage;
use crate::workspace::Project;
use anyhow::{Context, Result};
use cases::id::{Answers, Id, Part};
use cases::manifest::{Example, Manifest, Params};
use site::examples::{self, Pair};
use site::page::Page;
use std::num::NonZeroUsize;
use toml_edit::{ArrayOfTables, DocumentMut, Table, Value};

/// Fills in the title, and proposes the page's examples for each part that has none. With `block`,
/// that block of the page is proposed as the input.
pub fn propose(project: &Project, id: Id, page: &Page, block: Option<NonZeroUsize>) -> Result<()> {
    let blocks = page.code_blocks();
    let chosen = block.map(|number| {
        let missing =
            || usage(format!("the page has {} blocks of code, so no block {number}", blocks.len()));
        blocks.get(number.get() - 1).ok_or_else(missing)
    });
    let chosen = chosen.transpose()?;
    let pairs = examples::pairs(&page.articles);
    let is_shown = |part: Part, input: &str| {
        blocks.iter().any(|(shown_in, block)| *shown_in <= part && block == input)
            || pairs.iter().take(part as usize).flatten().any(|pair| pair.input == input)
    };
    let is_paired = |input: &str| pairs.iter().flatten().any(|pair| pair.input == input);
    let before = project.manifest(id).ok();
    edit(project, id, |draft| {
        if draft.manifest.title.is_empty() && !page.title.is_empty() {
            cases::toml::set(draft.document, "title", &page.title);
        }
        for ((&part, pairs), article) in id.parts().iter().zip(&pairs).zip(&page.articles) {
            let is_covered = draft.examples().any(|it| covers(it, part));
            match (chosen, &pairs[..]) {
                (Some((shown_in, block)), _) if *shown_in == part => {
                    let own = pairs.iter().find(|pair| pair.input == *block);
                    let answer = own.map(|it| it.answer.clone());
                    let answer = answer.or_else(|| examples::last_result(article));
                    draft.choose(part, block, answer, |input| is_shown(part, input))?;
                }
                _ if is_covered => {}
                // Part 2 mostly reuses part 1's example, which the user may have corrected.
                (_, [pair]) if part == Part::Two && is_shown(Part::One, &pair.input) => {
                    let known = draft.examples().find(|it| it.input == pair.input);
                    let corrected = draft.examples().find(|it| !is_paired(&it.input));
                    let known = known.or(corrected).map(|it| it.input.clone());
                    let input = chosen.map(|(_, block)| block).or(known.as_ref());
                    draft.add(part, input.unwrap_or(&pair.input), Some(pair.answer.clone()))?;
                }
                _ => {
                    for Pair { input, answer } in pairs {
                        draft.add(part, input, Some(answer.clone()))?;
                    }
                }
            }
        }
        Ok(())
    })?;
    if let Some(after) = project.manifest(id).ok().filter(|after| before.as_ref() != Some(after)) {
        proposals::show(id, &after.examples, &blocks);
    }
    Ok(())
}

/// Turns the proposed examples for which `passes` holds into ordinary ones.
pub fn confirm(project: &Project, id: Id, passes: impl Fn(&Example) -> bool) -> Result<()> {
    let mut confirmed = Vec::new();
    edit(project, id, |draft| {
        confirmed.extend(
            draft.examples().filter(|it| !it.proposed.is_empty() && passes(it)).map(|it| it.index),
        );
        confirmed
            .iter()
            .try_for_each(|&index| draft.table(index).map(|it| drop(it.remove("guess"))))
    })?;
    for index in confirmed {
        terminal::out(format!("{id}: proposed example {index} passes, and is now a test"));
    }
    Ok(())
}

/// Whether a part needs no proposal, given this example.
fn covers(example: &Example, part: Part) -> bool {
    example.answers[part].is_some() || example.proposed.is_empty() && example.covers(part)
}

/// Changes the file, if the workspace has the day.
fn edit(project: &Project, id: Id, change: impl FnOnce(&mut Draft) -> Result<()>) -> Result<()> {
    let Some(folder) = project.folder(id) else { return Ok(()) };
    cases::toml::edit(&folder.join("puzzle.toml"), |document| {
        change(&mut Draft { manifest: Manifest::from_document(document)?, document })
    })
}

/// The file's text and its meaning, which a proposal changes together.
struct Draft<'a> {
    document: &'a mut DocumentMut,
    manifest: Manifest,
}

impl Draft<'_> {
    fn examples(&self) -> impl DoubleEndedIterator<Item = &Example> {
        self.manifest.examples.iter()
    }

    /// Puts `block` in place of the input of the part's last proposal that is still as the page
    /// shows it. The answers stay, since the user may have corrected them.
    fn choose(
        &mut self,
        part: Part,
        block: &str,
        answer: Option<String>,
        is_shown: impl Fn(&str) -> bool,
    ) -> Result<()> {
        if self.examples().any(|it| it.input == block && covers(it, part)) {
            return Ok(());
        }
        let is_replaced =
            |it: &&mut Example| !it.proposed.is_empty() && it.covers(part) && is_shown(&it.input);
        if let Some(old) = self.manifest.examples.iter_mut().rfind(is_replaced) {
            let index = old.index;
            if part == Part::One || old.answers[Part::One].is_none() {
                block.clone_into(&mut old.input);
                cases::toml::set(self.table(index)?, "input", literal(block));
            } else if old.answers[part].take_if(|old| Some(&*old) == answer.as_ref()).is_some() {
                // A block of part 2 is that part's alone, and gets an example of its own.
                self.table(index)?.remove(part.key());
            }
        }
        self.add(part, block, answer)
    }

    /// Proposes an answer for an input: in the proposal that has the input, or else in a new one.
    fn add(&mut self, part: Part, input: &str, answer: Option<String>) -> Result<()> {
        let same = self.examples().position(|it| !it.proposed.is_empty() && it.input == input);
        let at = same.map_or_else(|| self.start(input), Ok)?;
        let example = &mut self.manifest.examples[at];
        if let (None, Some(answer)) = (&example.answers[part], answer) {
            let (index, value) = (example.index, exact(&answer));
            example.answers[part] = Some(answer);
            cases::toml::set(self.table(index)?, part.key(), value);
        }
        Ok(())
    }

    /// Starts a proposal, in the template's empty example if that is there, and gives its place
    /// among the examples. It has the `params` that the user gave to the same input.
    fn start(&mut self, input: &str) -> Result<usize> {
        let twin = self.examples().find(|it| it.input == input).map(|it| it.index);
        let params = twin.and_then(|twin| self.table(twin).ok()?.get("params").cloned());
        let is_free = |&index: &usize| self.examples().all(|it| it.index != index);
        let index = (1..=self.manifest.examples.len() + 1).find(is_free).unwrap_or(1);
        let table = self.table(index)?;
        cases::toml::set(table, "guess", true);
        table.extend(params.map(|params| ("params", params)));
        cases::toml::set(table, "input", literal(input));
        let (input, answers, params) = (input.to_owned(), Answers::default(), Params::new());
        let example = Example {
            index,
            input,
            answers,
            params,
            proposed: Part::BOTH.to_vec(),
            ..Example::default()
        };
        self.manifest.examples.push(example);
        Ok(self.manifest.examples.len() - 1)
    }

    /// The table of the example with this number, which is added if it is the next one.
    fn table(&mut self, index: usize) -> Result<&mut Table> {
        let tables = self.document.entry("example").or_insert(ArrayOfTables::new().into());
        let tables = tables.as_array_of_tables_mut().context("`example` must be tables")?;
        if tables.len() < index {
            tables.push(Table::new());
        }
        tables.get_mut(index - 1).context("an example went missing")
    }
}

/// `input` on lines of its own between `'''`, where that is exact; the library quotes any other.
pub fn literal(input: &str) -> Value {
    let text = format!("{input}\n");
    let literal = format!("'''\n{text}'''").parse::<Value>().ok();
    literal.filter(|value| value.as_str() == Some(&text)).unwrap_or_else(|| text.into())
}

/// An answer as a number, where that is exact.
pub fn exact(text: &str) -> Value {
    let number = text.parse::<i64>().ok().filter(|number| number.to_string() == text);
    number.map_or_else(|| text.into(), Value::from)
}
