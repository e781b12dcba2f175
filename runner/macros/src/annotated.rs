//! The solutions of a day that has `#[aoc]` attributes.
//!
//! For each attribute, `aoc-runner` writes a function such as `Factory::day3_part1`, which is what
//! gets called.

use crate::table::{DayCrate, Solution};
use cases::id::Part;
use quote::{format_ident, quote};
use std::fs;

pub fn solutions(day: &DayCrate) -> Result<Vec<Solution<'_>>, String> {
    let (number, library) = (day.id.day, format_ident!("{}", day.id.crate_name()));
    let is_for_day = |words: &[String]| {
        words.first().is_some_and(|word| word.trim_start_matches("day").parse() == Ok(number))
    };
    let (mut solutions, mut generators) = (Vec::new(), Vec::new());
    for solver in &day.library.functions {
        for words in &solver.solves {
            // A file that the day takes from elsewhere may serve other days too.
            let is_own = || {
                fs::canonicalize(&solver.file).is_ok_and(|file| {
                    day.folder.canonicalize().is_ok_and(|folder| file.starts_with(folder))
                })
            };
            let (true, Some(part)) = (is_for_day(words), part_of(words)) else {
                if is_own() {
                    return Err(day.at(
                        solver,
                        &format!(
                            "write `day{number}` and a part, as in `#[aoc(day{number}, part1)]`"
                        ),
                    ));
                }
                continue;
            };
            // Only a generator above a solver can serve it.
            let name = words.get(2);
            let mut serving = generators.iter().filter(|&&words: &&&Vec<String>| {
                part_of(words).is_none_or(|only| only == part)
                    && words.get(2).is_none_or(|only| Some(only) == name)
            });
            let has_generator = serving.clone().next().is_some();
            let shares_generator = has_generator && serving.all(|words| part_of(words).is_none());

            // These are the names that `aoc_lib!` gives.
            let suffix = name.map(|name| format!("_{}", name.to_lowercase())).unwrap_or_default();
            let function = format_ident!("day{number}_part{}{suffix}", part as u8);
            let owner = format_ident!(
                "Day{number}Part{}{}",
                part as u8,
                name.map_or(String::new(), |name| name.to_uppercase())
            );
            let call =
                quote!(call.annotated(<::#library::Factory as ::#library::#owner>::#function));
            solutions.push(Solution {
                solver,
                part,
                name,
                has_generator,
                shares_generator,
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
