//! `import`, on projects in the styles that people have.

use crate::support::stage::{Files, Stage, files_in, lay_out};
use std::fs;

/// One good day, and one that doesn't compile. It doesn't say its year.
const SMALL: &str = "
--- Cargo.toml
package = { name = 'small', edition = '2024' }
--- src/lib.rs
mod day1;
mod day2;
--- src/day1.rs
#[aoc_runner_derive::aoc(day1, part1)]
fn part1(input: &str) -> usize { input.len() }
--- src/day2.rs
#[aoc_runner_derive::aoc(day2, part1)]
fn part1(_: &str) -> u8 { missing }";

/// A stage with this project in its folder `old`.
fn stage_with(project: &str) -> (Stage, Files) {
    let stage = Stage::new().with("CARGO_NET_OFFLINE", "true");
    let project = project.replace('\r', "");
    let files = project.split("\n--- ").skip(1).map(|file| file.split_once('\n').unwrap());
    let files = files.map(|(name, text)| (format!("old/{name}"), format!("{text}\n").into()));
    let files = files.collect();
    lay_out(&files, &stage.dir);
    (stage, files)
}

#[test]
fn a_project_of_several_years_moves_in_unedited() {
    let (stage, old) = stage_with(include_str!("import/years.txt"));
    stage
        .run("import old")
        .fails()
        .says("found 10 days, and copied 10 inputs")
        .says("moved and built: 2015/1, 2019/1 to 2019/3, 2019/5, 2020/1 to 2020/4\n")
        .says("2019/4 doesn't build, and waits in day2019_04.parked")
        .says("nightly")
        .says("`cargo day 2015 2019 2020` with your old answers");
    assert_eq!(files_in(&stage.dir, "old"), old);
    for (from, to) in [
        ("y2019/src/day02/mod.rs", "day2019_02/src/day02/mod.rs"),
        ("y2019/src/day1.rs", "shared2019/src/day1.rs"),
        ("y2019/src/util.rs", "shared2019/src/util/mod.rs"),
        ("y2020/src/util.rs", "shared2020/src/util.rs"),
        ("common/src/lib.rs", "shared_common/src/lib.rs"),
    ] {
        assert_eq!(stage.read(&format!("old/{from}")), stage.read(to));
    }
    assert!(!stage.path("shared2019/src/day4.rs").exists());
    assert!(stage.read("day2019_02/Cargo.toml").contains("itoa = \"1.0.1\""));
    assert!(!stage.read("day2019_01/Cargo.toml").contains("itoa"));

    stage.run("--all --part 1 --json").passes().has("answer", "2016 6 5 3 25 122 22 3 104");
    stage
        .cargo("test --lib -p day2019_02")
        .passes()
        .says("reads_its_input ... ok")
        .omits("warning");
    assert_eq!(stage.read("day2020_01/data/mine.txt"), "ff\n");

    fs::remove_dir_all(stage.path("old")).unwrap();
    stage.git("init");
    let new = stage.git("ls-files --others --exclude-standard -- day2* shared* input");
    assert!(new.contains("day2020_01/puzzles/1.rs") && !new.contains(".txt"), "{new}");
}

#[test]
fn days_with_no_attributes_are_found_by_their_names() {
    let (stage, mut old) = stage_with(include_str!("import/names.txt"));
    // As an editor on Windows may save it.
    let day = "old/newer/src/bin/01.rs";
    old.insert(day.into(), format!("\u{feff}{}", stage.read(day).replace('\n', "\r\n")).into());
    lay_out(&old, &stage.dir);
    fs::create_dir(stage.path("2023")).unwrap();
    stage
        .run("import old")
        .fails()
        .says("found 7 days, and copied 7 inputs")
        .says("moved and built: 2016/1 to 2016/2, 2016/4 to 2016/5, 2022/2, 2023/1\n")
        .says("found a function for only one part of 2016/2")
        .says("see \"By hand\" in the manual's import.md: 2016/3\n");
    assert_eq!(files_in(&stage.dir, "old"), old);
    assert_eq!(stage.read(day), stage.read("2023/day2023_01/src/day01.rs"));
    let plain = "src/year2016/day01.rs";
    assert_eq!(
        stage.read(&format!("old/plain/{plain}")),
        stage.read(&format!("day2016_01/{plain}"))
    );
    for library in ["shared_advent_of_code", "shared_advent_of_code_2"] {
        assert!(!stage.read(&format!("{library}/src/lib.rs")).contains("ANSI_ITALIC"));
    }

    stage.run("--all --json").passes().has("answer", "6 3 4 - 7 14 2 xyxy 17 1 2 C 1 REAL");
    assert!(stage.read("day2022_02/puzzle.toml").contains("part2 = 9\nskip = "));
    stage.cargo("test --lib -p day2023_01").passes().says("3 passed").omits("warning");

    fs::remove_dir_all(stage.path("old")).unwrap();
    stage.git("init");
    for name in
        stage.git("ls-files --others --exclude-standard -- 2023 day2* shared* input").lines()
    {
        let text = stage.read(name);
        assert!(
            !["real\n", "secret", "unknown"].iter().any(|input| text.contains(input)),
            "{name}"
        );
    }
    assert!(stage.read("day2016_02/texts/mine.txt").starts_with("unknown"));
}

#[test]
fn a_day_that_fails_stops_no_other_and_a_second_import_tries_it_again() {
    let more_days = "
--- src/day3.rs
#[aoc(day3, part1)] fn f() { gone::f() }
--- src/day4.rs
#[aoc(day4, part1)] fn f() { itoa::f() }";
    let (stage, _) = stage_with(&format!("{SMALL}{more_days}"));
    let lines = "[dependencies]\nitoa = '999'\ngone.path = '../gone'";
    stage.write("old/Cargo.toml", stage.read("old/Cargo.toml") + lines);
    stage.add_counting_day("2021/1", "day2021_01");
    stage.write("input/2021/day1.txt", "mine");
    stage.write("old/input/2021/day1.txt", "theirs");
    stage
        .run("import old")
        .fails()
        .says("kept input/2021/day1.txt")
        .says("already here, and left alone: 2021/1\n")
        .says("cannot find value `missing`")
        .says("--> day2021_02.parked")
        .says("2021/3 can't be moved:\n    it needs `gone`")
        .says("2021/4 doesn't build")
        .says("itoa = \"^999\"");

    stage.edit("day2021_02.parked/src/day2.rs", "missing", "7");
    for day in ["old/src/day3.rs", "old/src/day4.rs"] {
        stage.write(day, "");
    }
    stage
        .run("import old")
        .passes()
        .says("moved and built: 2021/2\n")
        .says("without an input, which `cargo day fetch` gets: 2021/2\n");
    assert_eq!(stage.read("input/2021/day1.txt"), "mine");
    assert!(stage.read("day2021_01/src/lib.rs").contains("text.lines().count()"));
}

#[test]
fn what_cannot_be_imported_is_refused_with_what_to_do() {
    let (stage, _) = stage_with(SMALL);
    stage.run("import nowhere").fails().says("nowhere is no folder");
    stage.run("import .").fails().says("is this workspace");
    stage.run("import old/src").fails().says("found no Cargo.toml");
    stage.run("import common").fails().says("functions marked like `#[aoc(day1, part1)]`");
    stage.run("import old").fails().says("add an option such as `--year 2020`");
    stage.write("old/src/lib.rs", "mod lost;\n#[aoc(part1 = 7)] fn of_another_framework() {}");
    for day in ["old/src/day1.rs", "old/src/day2.rs"] {
        stage.write(day, "");
    }
    stage.run("import old").fails().says("found no day").says("lost.rs").omits("--year");
    stage.write("old/src/lib.rs", "#[aoc(day1, part1)] fn f() {} aoc_lib! { year = 2021 }");
    stage.run("import old --year 2020").exits(2).says("it is for 2021");
    assert!(!stage.path("day2021_01").exists() && !stage.path("input").exists());
}

#[cfg(unix)]
#[test]
fn a_killed_import_leaves_a_workspace_that_builds_and_the_next_one_finishes() {
    let (stage, _) = stage_with(SMALL);
    stage.write("old/src/day2.rs", stage.read("old/src/day2.rs") + &"\n".repeat(5000));
    stage.kill_in_mid_write("import old --year 2021");
    assert!(stage.path("day2021_01.parked").exists() && stage.path(".aoc-new").exists());
    stage.cargo("metadata --no-deps").passes();

    // For `cargo build`, `sh build` runs: the kill falls while both days are on trial.
    stage.write("metadata", "");
    stage.write(".aoc-resolve/update", "");
    stage.write("build", "kill -9 $PPID");
    let killed = stage.command("import old --year 2021").env("CARGO", "sh").output().unwrap();
    assert!(killed.status.code().is_none() && stage.path("day2021_02").exists());
    stage.run("import nowhere").fails();
    stage.cargo("build -p runner").passes();

    stage.run("import old --year 2021").fails().says("moved and built: 2021/1\n");
    assert!(
        stage.read(crate::support::stage::LIST).contains("day2021_01")
            && stage.path("day2021_02.parked").exists()
    );
}

#[test]
fn what_the_old_project_kept_out_of_git_stays_out() {
    let project = r#"
--- Cargo.toml
package = { name = 'aoc2021', edition = '2024' }
--- .gitignore
/config.toml
/src/secret.rs
*session*
/tests/*.txt
--- config.toml
cookie = 'private'
--- latest_session.txt
private
--- tests/test[1].txt
private
--- example.txt
public
--- notes.txt
private, though committed
--- src/lib.rs
mod day1;
mod secret;
--- src/secret.rs
pub const COOKIE: &str = "private";
--- src/day1.rs
const FILES: [&str; 5] = ["config.toml", "latest_session.txt", "tests/test[1].txt", "example.txt", "notes.txt"];
#[aoc_runner_derive::aoc(day1, part1)]
fn part1(_: &str) -> usize { FILES.len() + crate::secret::COOKIE.len() }"#;
    for is_committed in [true, false] {
        let (stage, _) = stage_with(project);
        if is_committed {
            for args in ["init", "add --all", "commit -m old"] {
                stage.git(&format!("-C old {args}"));
            }
        }
        stage.run("import old").passes().says("git ignores shared2021/src/secret.rs");
        fs::remove_dir_all(stage.path("old")).unwrap();
        stage.commit();
        let names = stage.git("ls-files day2* shared*");
        assert!(names.contains("example.txt") && names.contains("day1.rs"), "{names}");
        assert!(
            names
                .lines()
                .all(|name| name.ends_with(".gitignore") || !stage.read(name).contains("private")),
            "{names}"
        );
        assert!(stage.path("day2021_01/config.toml").exists());
    }
}

#[test]
fn functions_that_fit_need_no_wrapper_and_no_day_takes_what_it_does_not_use() {
    let (stage, _) = stage_with(include_str!("import/plain.txt"));
    stage.write("old/input/day5.txt", "");
    let ran = stage.run("import old");
    ran.fails()
        .says("moved and built: 2018/1 to 2018/6\n")
        .says("day09/main.rs belongs to no crate");
    ran.says("2018/4 may give other answers than before: day2018_04/src/day4.rs:2 has `\\r`");
    assert_eq!(ran.err.matches("may give other answers").count(), 1);
    assert!(!stage.path("input/2018/day5.txt").exists());

    stage.write("input/2018/day5.txt", "41\n");
    stage.run("--all --json").passes().has("answer", "2 a 7 - 3 4 1 - 42 - 1 x");
    let files = |day: &str| {
        let names = files_in(&stage.dir, day).into_values();
        names.map(|bytes| String::from_utf8(bytes).unwrap()).collect::<String>()
    };
    assert!(files("day2018_01").contains("pub use self::day1::parse;\npub use self::day1::part1;"));
    for day in ["day2018_01", "day2018_06"] {
        assert!(!files(day).contains("wrapper") && !files(day).contains("aoc-runner"), "{day}");
    }
    assert!(files("day2018_03").contains("wrapper1") && !files("day2018_03").contains("maker"));
    assert!(!files("day2018_03").contains("day1") && !files("day2018_05").contains("day1"));
    assert!(files("day2018_06").contains("maker = ") && !files("day2018_01").contains("maker = "));
    assert!((1..=6).all(|day| !files(&format!("day2018_0{day}")).contains("itoa = ")));
}

#[test]
fn a_day_whose_old_input_had_other_line_ends_is_named() {
    let (stage, _) = stage_with(SMALL);
    stage.write("old/input/2021/day1.txt", "a\r\nb\r\n");
    stage.run("import old").says("2021/1 may give other answers than before: its old input has");
}
