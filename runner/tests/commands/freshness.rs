//! An answer is that of the sources that are there, whatever their files' times say.

use crate::support::Ran;
use crate::support::mock::Mock;
use crate::support::stage::Stage;
use std::fs::File;
use std::time::SystemTime;

const LIB: &str = "day2020_01/src/lib.rs";

/// Changes a file as `git mv` or `cp -p` of an older one does, so that cargo sees no need to build.
fn swap_in(stage: &Stage, name: &str, from: &str, to: &str) {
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
    Ran::of(stage.command("submit 2020/1").envs(mock.variables())).passes().says("7 is right");

    // What is proven isn't built again.
    stage.run("2020/1").passes();
    let built = || stage.binary("day2020_01").metadata().unwrap().modified().unwrap();
    let before = built();
    stage.run("2020/1").says("correct");
    assert_eq!(built(), before);
}

#[test]
fn a_built_runner_notices_other_locked_versions_but_needs_no_cargo_for_a_new_day() {
    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    stage.write("input/2020/day1.txt", "a");
    stage.cargo("build -p runner").passes();
    let without_cargo =
        || Ran::of(stage.start(stage.binary("runner"), "2020/1").env("CARGO", "none"));
    stage.run("new 2020/2").passes();
    without_cargo().passes();
    stage.edit("Cargo.lock", "name = \"either\"\nversion = \"", "name = \"either\"\nversion = \"9");
    without_cargo().fails().says("can't start cargo");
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
