//! `new`, as far as it needs no compiler.

use crate::support::Sandbox;
use crate::support::stage::LIST;
use std::fs;

#[test]
fn it_creates_only_what_is_missing_and_ends_with_the_next_command() {
    let home = Sandbox::workspace();
    let ran = home.run("new 2025/3");
    assert!(ran.passes().out.ends_with("`cargo day watch 2025/3`\n"));
    let registry = home.read(LIST);
    assert!(registry.contains("\nday2025_03 = { path = \"../day2025_03\", optional = true }\n"));

    home.write("day2025_03/src/lib.rs", "mine");
    fs::remove_file(home.path("day2025_03/src/main.rs")).unwrap();
    home.run("new 2025/3")
        .passes()
        .says("created day2025_03/src/main.rs")
        .omits("created day2025_03/src/lib.rs");
    home.run("new 2025/3").passes().says("already complete");
    assert_eq!((home.read("day2025_03/src/lib.rs"), home.read(LIST)), ("mine".into(), registry));
}

#[test]
fn it_uses_the_template_as_the_user_left_it() {
    let home = Sandbox::workspace();
    home.write("days/template/notes/todo.md", "__CRATE__ is day __DAY__ of __YEAR__");
    home.run("new 2025/3").passes();
    assert_eq!(home.read("day2025_03/notes/todo.md"), "day2025_03 is day 3 of 2025");
    home.write("days/template/Cargo.toml", "[package");
    home.run("new 2025/4").fails().says("days/template/Cargo.toml");
    assert!(!home.path("day2025_04").exists());
}

#[test]
fn it_knows_the_calendar() {
    let home = Sandbox::workspace();
    for impossible in ["2025/13", "2024/26", "2014/1"] {
        home.run(&format!("new {impossible}")).exits(2);
    }
    for (id, name, has_part_2) in
        [("2025/12", "2025_12", false), ("2024/25", "2024_25", false), ("2024/12", "2024_12", true)]
    {
        home.run(&format!("new {id}")).passes();
        assert_eq!(home.read(&format!("day{name}/src/lib.rs")).contains("part2"), has_part_2);
    }
    Sandbox::new().run("new 2025/3").fails().says("needs the workspace");
}

#[test]
fn with_no_name_it_takes_the_puzzle_that_is_open_or_about_to_open_in_any_time_zone() {
    let at =
        |time| Sandbox::workspace().with("AOC_NOW", time).with("TZ", "Pacific/Auckland").run("new");
    at("2025-11-30T23:00:00Z").says("watch 2025/1`");
    at("2025-12-03T00:30:00Z").says("watch 2025/2`");
    at("2025-12-03T04:50:00Z").says("watch 2025/3`");
    at("2025-12-03T05:00:00Z").says("watch 2025/3`");
    at("2025-12-13T04:50:00Z").says("watch 2025/12`");
    at("2025-12-13T05:00:00Z").exits(2).says("no puzzle opens today");
    at("2025-07-01T05:00:00Z").exits(2);
}

#[test]
fn twenty_at_once_are_all_registered() {
    let home = Sandbox::workspace();
    for ran in home.run_together((1..=20).map(|day| format!("new 2020/{day}"))) {
        ran.passes();
    }
    assert_eq!(home.read(LIST).lines().filter(|line| line.starts_with("day2020_")).count(), 20);
}

#[test]
#[cfg(unix)]
fn killed_in_mid_write_it_leaves_a_whole_day_or_none() {
    let home = Sandbox::workspace();
    home.write("days/template/notes.md", "x".repeat(5000));
    home.kill_in_mid_write("new 2020/1");
    assert!(home.path(".aoc-new/Cargo.toml").exists() && !home.path("day2020_01").exists());

    // And now in the list's turn.
    let home = Sandbox::workspace();
    home.write("days/template/src/lib.rs", "");
    let list = home.read(LIST) + &"# long\n".repeat(500);
    home.write(LIST, &list);
    home.kill_in_mid_write("new 2020/1");
    assert!(home.path("day2020_01/src/main.rs").exists() && home.read(LIST) == list);
    home.cargo("metadata --no-deps --format-version 1").passes();
    home.run("new 2020/1").passes();
    assert!(home.read(LIST).contains("day2020_01"));
}
