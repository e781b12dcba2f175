//! The solutions of a day that has `#[aoc]` attributes.
//!
//! For each attribute, `aoc-runner` writes a function such as `Factory::day3_part1`, which is what
//! gets called.

use crate::table::{DayCrate, Generator, Solution};
use cases::Part;
use quote::{format_ident, quote};

pub fn solutions(day: &DayCrate) -> Result<Vec<Solution<'_>>, String> {
    let (number, library) = (day.id.day, format_ident!("{}", day.id.crate_name()));
    let is_for_day = |words: &[String]| {
        words.first().is_some_and(|word| word.trim_start_matches("day").parse() == Ok(number))
    };
    let folder = day.folder.canonicalize().unwrap_or_default();
    let (mut solutions, mut generators) = (Vec::new(), Vec::<&Vec<String>>::new());
    for solver in &day.library.functions {
        for words in &solver.solves {
            let Some(part) = part_of(words).filter(|_| is_for_day(words)) else {
                // A file that the day takes from elsewhere may serve other days too.
                if !solver.file.canonicalize().is_ok_and(|file| file.starts_with(&folder)) {
                    continue;
                }
                let example = format!("`#[aoc(day{number}, part1)]`");
                let problem = format!("write `day{number}` and a part, as in {example}");
                return Err(day.at(solver, &problem));
            };
            // Only a generator above a solver can serve it.
            let (name, mut generator) = (words.get(2), Generator::None);
            for words in generators.iter().filter(|it| it.get(2).is_none() || it.get(2) == name) {
                match part_of(words) {
                    Some(only) if only == part => generator = Generator::OfThisPart,
                    None if generator == Generator::None => generator = Generator::Shared,
                    _ => {}
                }
            }

            // These are the names that `aoc_lib!` gives.
            let lower = name.map(|name| format!("_{}", name.to_lowercase())).unwrap_or_default();
            let upper = name.map(|name| name.to_uppercase()).unwrap_or_default();
            let function = format_ident!("day{number}_part{}{lower}", part as u8);
            let owner = format_ident!("Day{number}Part{}{upper}", part as u8);
            let call =
                quote!(call.annotated(<::#library::Factory as ::#library::#owner>::#function));
            solutions.push(Solution {
                solver,
                conditions: &solver.conditions,
                part,
                name,
                generator,
                solves_both: false,
                call,
            });
        }
        generators.extend(solver.generates.iter().filter(|words| is_for_day(words)));
    }
    Ok(solutions)
}

/// The part that an attribute names. `aoc-runner` takes a generator whose second word is no part, as
/// in `#[aoc_generator(day1, quick)]`, for the whole day's.
fn part_of(words: &[String]) -> Option<Part> {
    Part::BOTH.into_iter().find(|part| words.get(1).is_some_and(|word| word == part.key()))
}
