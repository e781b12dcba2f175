//! Writes a day's tests: one for each example, and one for the recorded answers.
//!
//! A test with nothing to check must not count as passed, and only `#[ignore]` says that. So what
//! there is to check is looked up while the tests are compiled.

use crate::compiler_arguments;
use crate::table::DayCrate;
use cases::{Case, Example, InputDir, Manifest, Origin, Part};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use std::fs;
use std::path::{Path, PathBuf};

pub fn all(day: &DayCrate) -> TokenStream {
    let inputs = InputDir::within(&day.root);
    let recorded = inputs.recorded_inputs(day.id);
    let ignored = why_record_is_ignored(day, &inputs);
    let mut watched = vec![inputs.input(day.id).with_extension("toml")];
    watched.extend(recorded.iter().map(|input| input.with_extension("toml")));
    watched.extend(recorded.first().cloned());
    watched.retain(|file| file.is_file());
    let record_test = test("recorded_answers", &[quote!(Record)], ignored);

    // Cargo can't notice that a missing file has appeared. So the first example that runs also
    // looks for a record and, if none runs, the tests are compiled anew each time.
    let mut could_miss_a_record = ignored.is_some();
    let mut example_tests = Vec::new();
    match Manifest::read(&day.folder) {
        Ok(manifest) => {
            for example in &manifest.examples {
                let (index, ignored) = (example.index, why_example_is_ignored(day, example));
                let mut checks = vec![quote!(Example(#index))];
                if could_miss_a_record && ignored.is_none() {
                    checks.push(quote!(Record));
                    could_miss_a_record = false;
                }
                example_tests.push(test(&format!("examples::{}", name(example)), &checks, ignored));
            }
        }
        // This one fails, and says what is wrong with the file.
        Err(_) => example_tests.push(test("examples::can_be_read", &[quote!(Example(1))], None)),
    }
    if could_miss_a_record {
        watched.extend(file_newer_than_the_build(day));
    }

    let watched = watched.iter().map(|file| file.to_string_lossy());
    let variable = InputDir::VARIABLE;
    quote! {
        mod examples { #(#example_tests)* }
        #record_test
        #(const _: &[u8] = include_bytes!(#watched);)*
        const _: Option<&str> = option_env!(#variable);
    }
}

fn why_record_is_ignored(day: &DayCrate, inputs: &InputDir) -> Option<&'static str> {
    // A file that can't be read fails the test, which says why.
    let has_a_check = |input: &PathBuf| {
        let Ok(case) = Case::load(day.id, Origin::File(input.clone())) else { return true };
        Part::BOTH.into_iter().any(|part| case.expected(part).is_some() && day.is_written(part))
    };
    // Even without its input, a part that has lost its solver must fail.
    let has_lost_a_solver =
        inputs.recorded_parts(day.id).into_iter().any(|part| !day.is_written(part));
    let is_idle = !has_lost_a_solver && !inputs.recorded_inputs(day.id).iter().any(has_a_check);
    is_idle.then_some("there is no input with a recorded answer")
}

fn why_example_is_ignored<'a>(day: &DayCrate, example: &'a Example) -> Option<&'a str> {
    if let Some(why) = &example.skip {
        return Some(why);
    }
    let is_confirmed = |part| example.answers[part].is_some() && !example.is_proposed(part);
    if Part::BOTH.into_iter().any(|part| is_confirmed(part) && day.is_written(part)) {
        None
    } else if example.proposed.is_empty() {
        Some("it has no answer for a written part")
    } else {
        Some("it is only proposed; delete its `guess` line to make it a test")
    }
}

fn test(path: &str, checks: &[TokenStream], ignored: Option<&str>) -> TokenStream {
    let function = format_ident!("{}", path.trim_start_matches("examples::"));
    let ignore = ignored.map(|why| quote!(#[ignore = #why]));
    quote! {
        #[test]
        #ignore
        fn #function() {
            let checks = [#(::puzzle::testing::Check::#checks),*];
            ::puzzle::testing::test(&crate::LINKED, #path, &checks);
        }
    }
}

/// Such as `example_2_small`.
fn name(example: &Example) -> String {
    let label = example.label().to_lowercase();
    let words = label.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

fn file_newer_than_the_build(day: &DayCrate) -> Option<PathBuf> {
    let folder = compiler_arguments("--out-dir").pop()?;
    let file = Path::new(&folder).join(day.id.crate_name() + ".stamp");
    fs::write(&file, "\n").ok()?;
    Some(file)
}
