//! An answer is that of the sources that are there, whatever their files' times say.

use crate::support::Ran;
use crate::support::mock::{INPUT, Mock};
use crate::support::stage::Stage;
use std::collections::BTreeSet;
use std::fs::File;
use std::time::SystemTime;

const LIB: &str = "day2020_01/src/lib.rs";

/// Changes a file as `git mv` or `cp -p` of an older one does, so that cargo sees no need to build.
pub fn swap_in(stage: &Stage, name: &str, from: &str, to: &str) {
    stage.edit(name, from, to);
    let file = File::options().write(true).open(stage.path(name)).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30)).unwrap();
}

#[test]
fn an_older_file_in_place_of_any_source_is_built_whoever_built_the_last() {
    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    stage.write("input/2020/day1.txt", "a");
    stage.write(
        "common/src/lib.rs",
        stage.read("common/src/lib.rs") + "pub const EXTRA: usize = 5;",
    );
    stage.write("day2020_01/src/hidden.rs", "pub const N: usize = 1;");
    // A module that only the compiler can find.
    let declare =
        "macro_rules! declare { ($name:ident) => { mod $name; } } declare!(hidden);\naoc_lib!";
    stage.edit(LIB, "aoc_lib! {", &format!("{declare} {{"));
    stage.edit(LIB, "* 100", "* hidden::N * common::EXTRA");
    let linked = || Ran::of(&mut stage.start(stage.binary("runner"), "--all --json"));

    stage.cargo("build -p runner").passes();
    swap_in(&stage, LIB, "* 1 ", "* 2 ");
    linked().has("answer", "2 5");
    swap_in(&stage, "day2020_01/src/hidden.rs", "= 1", "= 3");
    // Cargo links the old library into a new runner, which must not vouch for it.
    stage.write("days/src/lib.rs", stage.read("days/src/lib.rs") + "\n");
    stage.cargo("run -p runner -- --all --json").has("answer", "2 15");
    swap_in(&stage, "common/src/lib.rs", "EXTRA: usize = 5", "EXTRA: usize = 7");
    stage.run("2020/1 --json").has("answer", "2 21");

    stage.write("day2020_01/src/data.in", "four");
    stage.edit(LIB, "* 2 ", "* include_str!(\"data.in\").len() ");
    stage.cargo("build -p day2020_01").passes();
    swap_in(&stage, "day2020_01/src/data.in", "four", "seventy");
    let mock = Mock::start();
    mock.state().inputs = Some(stage.path("input"));
    Ran::of(stage.command("submit 2020/1").envs(mock.variables())).passes().says("7 is right");

    // What is proven isn't built again.
    stage.run("2020/1").passes();
    let built = || stage.binary("day2020_01").metadata().unwrap().modified().unwrap();
    let before = built();
    stage.run("2020/1").says("correct");
    assert_eq!(built(), before);
}

#[test]
fn a_day_alone_gets_what_cargo_builds_for_it_alone_and_so_does_a_record() {
    let (stage, mock) = (Stage::new(), Mock::start());
    stage.write(
        "shared/Cargo.toml",
        "package = { name = 'shared', edition = '2024' }\nfeatures.big = []",
    );
    stage.write(
        "shared/src/lib.rs",
        "pub const N: usize = if cfg!(feature = \"big\") { 2 } else { 1 };",
    );
    for (day, features) in [(1, "[]"), (2, "['big']")] {
        let name = format!("day2020_0{day}");
        stage.add_counting_day(&format!("2020/{day}"), &name);
        let line =
            format!("[dependencies]\nshared = {{ path = '../shared', features = {features} }}");
        stage.edit(&format!("{name}/Cargo.toml"), "[dependencies]", &line);
        stage.edit(&format!("{name}/src/lib.rs"), "* 1 ", "* shared::N ");
        stage.write(format!("input/2020/day{day}.txt"), INPUT);
    }
    stage.run("--all --part 1").passes();
    stage.run("2020/1 --part 1 --json").has("answer", "7");
    Ran::of(stage.command("submit 2020/1").envs(mock.variables())).passes().says("7 is right");
    stage.run("--all --part 1 --accept --json").passes().has("answer", "3 7 14");
}

#[test]
fn what_a_build_script_a_variable_or_a_manifest_outside_gives_is_what_cargo_would_build() {
    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    stage.write("input/2020/day1.txt", "a");
    let outside = stage.home().join("outside");
    let manifest =
        "package = { name = 'outside', edition = '2024' }\nfeatures = { big = [], default = [] }";
    stage.write(outside.join("Cargo.toml"), manifest);
    stage.write(
        outside.join("src/lib.rs"),
        "pub const N: usize = if cfg!(feature = \"big\") { 2 } else { 1 };",
    );
    stage.edit(
        "day2020_01/Cargo.toml",
        "[dependencies]",
        &format!("[dependencies]\noutside.path = {outside:?}"),
    );
    stage.write("day2020_01/data.in", "four");
    stage.write(
        "day2020_01/build.rs",
        r#"fn main() {
            println!("cargo::rerun-if-changed=data.in");
            std::fs::copy("data.in", std::env::var("OUT_DIR").unwrap() + "/table").unwrap();
        }"#,
    );
    stage.edit(LIB, "* 1 ", r#"* include_bytes!(concat!(env!("OUT_DIR"), "/table")).len() "#);
    stage.edit(LIB, "* 100", r#"* option_env!("CARGO_N").map_or(0, str::len) * outside::N"#);
    let run = |value| Ran::of(stage.command("2020/1 --json").env("CARGO_N", value));
    run("x").passes().has("answer", "4 1");
    stage.write("day2020_01/puzzle.toml", "title = 'Of no use to the script'");
    run("xxx").passes().has("answer", "4 3");
    stage.write(outside.join("Cargo.toml"), manifest.replace("default = []", "default = ['big']"));
    run("xxx").passes().has("answer", "4 6");
    swap_in(&stage, "day2020_01/data.in", "four", "seventy");
    stage.write(LIB, stage.read(LIB) + "\n");
    run("xxx").passes().has("answer", "7 6");
}

#[test]
fn plain_cargo_fails_on_old_code_says_why_and_then_builds_it() {
    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    stage.write("day2020_01/puzzle.toml", "[[example]]\ninput = 'a'\npart1 = 1");
    // A crate that the day depends on only through another.
    stage.write("deep/Cargo.toml", "package = { name = 'deep', edition = '2024' }");
    stage.write("deep/src/lib.rs", "pub const N: usize = 1;");
    stage.write("common/src/lib.rs", "pub use deep::N;");
    stage.edit("common/Cargo.toml", "[dependencies]", "[dependencies]\ndeep.path = '../deep'");
    stage.edit(LIB, "* 1 ", "* common::N ");
    for (command, file, from, to) in [
        ("test -p day2020_01 --bins", LIB, "* common::N ", "* common::N * 2 "),
        ("run -p day2020_01", "deep/src/lib.rs", "= 1", "= 2"),
    ] {
        stage.cargo(command).passes();
        swap_in(&stage, file, from, to);
        stage.cargo(command).says("this is old code").says(file).omits("correct").omits("... ok");
        stage.cargo(command).says("got 2, expected 1");
        stage.edit(file, to, from);
    }
}

#[test]
fn cargo_run_compiles_no_day_twice_whatever_features_the_runner_turns_on() {
    let stage = Stage::new();
    for day in 1..=2 {
        stage.add_counting_day(&format!("2020/{day}"), &format!("day2020_0{day}"));
        stage.write(format!("input/2020/day{day}.txt"), "a");
    }
    let line = "[dependencies]\nconsole = { version = '0.16', default-features = false }";
    stage.edit("day2020_01/Cargo.toml", "[dependencies]", line);
    stage.cargo("build -p runner --offline").passes();
    let builds = || {
        let files = stage.path("target/debug/deps").read_dir().unwrap().flatten();
        let days =
            files.filter(|file| file.file_name().to_string_lossy().starts_with("libday2020"));
        days.map(|file| (file.path(), file.metadata().unwrap().modified().unwrap()))
            .collect::<BTreeSet<_>>()
    };
    let before = builds();
    stage.cargo("run -p runner -- --all --part 2 --json").has("answer", "100 100");
    assert!(!before.is_empty() && builds() == before);
}

#[test]
fn days_with_allocators_of_their_own_run_and_cargo_run_names_two_that_clash() {
    let stage = Stage::new();
    for day in 1..=2 {
        let (name, allocator) =
            (format!("day2020_0{day}"), "#[global_allocator] static A: System = System;");
        stage.add_counting_day(&format!("2020/{day}"), &name);
        stage.edit(
            &format!("{name}/src/lib.rs"),
            "aoc_lib! {",
            &format!("use std::alloc::System; {allocator} aoc_lib! {{"),
        );
        stage.write(format!("input/2020/day{day}.txt"), "a");
    }
    stage.run("--all --part 2 --json").passes().has("answer", "100 100");
    stage
        .cargo("run -p runner -- --all")
        .exits(101)
        .says("2020/1 and 2020/2 each set a #[global_allocator]");
}

#[test]
fn a_built_runner_notices_an_edit_to_a_patched_crate() {
    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    stage.write("input/2020/day1.txt", "a");
    stage.write("fork/Cargo.toml", "package = { name = 'fastrand', version = '2.99.0' }");
    stage.write("fork/src/lib.rs", "pub const N: usize = 3;");
    stage.write(
        "Cargo.toml",
        stage.read("Cargo.toml") + "[patch.crates-io]\nfastrand.path = 'fork'",
    );
    stage.edit("day2020_01/Cargo.toml", "[dependencies]", "[dependencies]\nfastrand = '2.99'");
    stage.edit(LIB, "* 100", "* fastrand::N");
    stage.cargo("build -p runner --offline").passes();
    stage.edit("fork/src/lib.rs", "3", "4");
    Ran::of(&mut stage.start(stage.binary("runner"), "--all --json")).has("answer", "1 4");
}

#[test]
fn a_day_of_another_version_says_so() {
    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    let built = stage.cargo("build -p day2020_01 --message-format json").passes().rows();
    Ran::of(&mut stage.start(stage.binary("day2020_01"), "--aoc-child 9.9.9"))
        .exits(2)
        .says("version 9.9.9");
    stage.run("--version").passes().says(env!("CARGO_PKG_VERSION"));

    // No test's build may overwrite one of the user's, as it would with MSVC in a shared folder.
    let files: Vec<_> =
        built.iter().filter_map(|unit| unit["filenames"].as_array()).flatten().collect();
    assert!(
        files.len() > 10
            && files
                .iter()
                .all(|file| file.as_str().unwrap().starts_with(stage.dir.to_str().unwrap()))
    );
}
