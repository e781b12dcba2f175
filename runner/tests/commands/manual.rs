//! The manual's commands parse, its links resolve, and its Rust compiles.

use crate::support::Sandbox;
use crate::support::stage::{Stage, files_in, lay_out, source};
use std::collections::BTreeMap;
use std::path::Path;

/// The pages whose Rust is no whole day, and is compiled as doctests.
const DOCTESTED: [&str; 3] = ["docs/parsing.md", "docs/recipes.md", "docs/watching.md"];

/// The README, the changelog and the manual. Someone who solves in a clone may replace the README.
fn pages() -> BTreeMap<String, String> {
    let files =
        ["docs", "README.md", "CHANGELOG.md"].into_iter().flat_map(|top| files_in(source(), top));
    let pages = files.filter(|(name, _)| name.rsplit('.').next() == Some("md"));
    let pages = pages.map(|(name, text)| (name, String::from_utf8(text).unwrap()));
    pages
        .filter(|(name, text)| {
            name != "README.md" || text.starts_with("# Advent of Code workspace")
        })
        .collect()
}

/// A page's prose, and each block of code with its language.
fn split(page: &str) -> (String, Vec<(&str, &str)>) {
    let pieces: Vec<_> = page.split("```").collect();
    let blocks = pieces.iter().skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    (pieces.iter().step_by(2).copied().collect(), blocks.collect())
}

#[test]
fn every_command_parses() {
    let home = Sandbox::new().with("AOC_NOW", "2024-12-25T12:00:00Z");
    let mut count = 0;
    for page in
        pages().values().map(String::as_str).chain([include_str!("../../starter/README.md")])
    {
        let (prose, blocks) = split(page);
        let shell = blocks.iter().filter(|(language, _)| ["sh", "console"].contains(language));
        let lines = shell.flat_map(|(_, block)| block.lines());
        for line in lines.chain(prose.split('`').skip(1).step_by(2)) {
            let line = line.trim_start_matches("$ ").split(['#', '>']).next().unwrap();
            let starts = ["cargo day ", "cargo run -p runner -- ", "runner "];
            if let Some(args) = starts.iter().find_map(|start| line.strip_prefix(start)) {
                let ran = home.run(args);
                let is_orderly = matches!(ran.code, Some(0..=2)) && !ran.err.contains("panicked");
                assert!(is_orderly && !ran.err.contains("try '--help'"), "{line}: {}", ran.err);
                count += 1;
            }
        }
    }
    assert!(count > 50 && home.run("new --no-such-flag").err.contains("try '--help'"));
}

#[test]
fn every_link_resolves() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches(['#', ' '])
            .chars()
            .filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let mut count = 0;
    for (name, page) in pages() {
        for link in split(&page).0.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
            // A user may have removed the models.
            if link.contains("://") || link.contains("day20") {
                continue;
            }
            let path = source().join(&name);
            let path = if file.is_empty() { path } else { path.with_file_name(file) };
            assert!(path.exists(), "{name} links to {link}");
            if !fragment.is_empty() {
                let target = split(&std::fs::read_to_string(path).unwrap()).0;
                let mut headings = target.lines().filter(|line| line.starts_with('#'));
                assert!(
                    headings.any(|heading| anchor(heading) == fragment),
                    "{name} links to {link}"
                );
            }
            count += 1;
        }
    }
    assert!(count > 30);
}

#[test]
fn every_day_in_it_compiles_and_passes_its_example() {
    let pages = pages();
    let blocks = |name: &str, language| {
        let blocks = split(&pages[name]).1.into_iter().filter(move |block| block.0 == language);
        blocks.map(|(_, code)| code)
    };
    let stage = Stage::new();
    stage.run("new 2025/3").passes();
    stage.write("day2025_03/puzzle.toml", blocks("docs/days.md", "toml").next().unwrap());
    let others = pages.keys().filter(|name| !DOCTESTED.contains(&name.as_str()));
    let days: Vec<_> = others.flat_map(|name| blocks(name, "rust")).collect();
    assert!(!days.is_empty());
    for code in days {
        stage.write("day2025_03/src/lib.rs", code);
        stage.run("2025/3 --part 1 --json").passes().has("status", "correct");
    }
}

#[test]
#[ignore = "it builds a dozen more crates; `.ci/run` includes it"]
fn every_recipe_compiles_and_passes() {
    // A crate apart, since a recipe's dependencies needn't be optimised for this.
    let home = Sandbox::without_days()
        .with("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("recipes"));
    let testkit =
        include_str!("../../testkit/Cargo.toml").split_once("[dev-dependencies]").unwrap().1;
    let common = format!("{:?}", source().join("common"));
    let dependencies = testkit.replace("\"../../common\"", &common);
    let package = "[package]\nname = 'manual'\nedition = '2024'\n[profile.dev]\ndebug = false";
    home.write("Cargo.toml", format!("{package}\n[dependencies]{dependencies}"));
    lay_out(&files_in(source(), "Cargo.lock"), &home.dir);
    let pages = pages();
    let text: String = DOCTESTED.iter().map(|&name| pages[name].as_str()).collect();
    // A whole day is no doctest. `terminal.rs` runs that one.
    let text = text.replace("```rust\nuse aoc_runner_derive", "```text\n");
    home.write("src/pages.md", &text);
    home.write("src/lib.rs", "#![doc = include_str!(\"pages.md\")]");
    home.cargo("test --doc")
        .passes()
        .says(&format!("{} passed", text.matches("```rust\n").count()));
}
