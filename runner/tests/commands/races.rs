//! One run, one program, whatever is saved, moved or built meanwhile.
//!
//! Each race is held open by a gate: a solver or a compiler that waits for a file to appear.

use crate::support::mock::{INPUT, Mock};
use crate::support::stage::{Stage, files_in};
use crate::support::{Live, Ran, Sandbox};
use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

const LIB: &str = "day2020_01/src/lib.rs";

/// It counts lines, and waits at the gate on any text that starts with `gate`.
const GATED: &str = r#"use aoc_runner_derive::{aoc, aoc_lib};
fn count(text: &str) -> usize {
    if text.starts_with("gate") && !std::path::Path::new("open").exists() {
        println!("at the gate");
        while !std::path::Path::new("open").exists() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    }
    text.lines().count()
}
#[aoc(day1, part1)]
fn one(text: &str) -> usize { count(text) * 1 }
#[aoc(day1, part2)]
fn two(text: &str) -> usize { count(text) * 100 }
aoc_lib! { year = 2020 }"#;

fn gated() -> Stage {
    let stage = Stage::new();
    stage.run("new 2020/1").passes();
    stage.write(LIB, GATED);
    stage.write("day2020_01/puzzle.toml", "[[example]]\ninput = 'gate'\npart1 = 1");
    stage.write("input/2020/day1.txt", INPUT);
    stage
}

fn at_the_gate(stage: &Stage, mut command: Command) -> Live {
    let _ = fs::remove_file(stage.path("open"));
    command.args(["--timeout", "0"]);
    let live = Live::new(command);
    live.until("at the gate");
    live
}

/// Writes a file that is older than any build.
fn write_old(home: &Sandbox, name: &str, content: &str) {
    home.write(name, content);
    let file = File::options().write(true).open(home.path(name)).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30)).unwrap();
}

/// Has the runner use a compiler that runs `before` and `after` around this crate's library.
fn around_compiling(stage: &Stage, name: &str, before: &str, after: &str) -> Command {
    let script = format!(
        "#!/bin/sh\ncase \"$*\" in *'--crate-name {name} '*'--crate-type lib'*) ;; *) exec \"$@\";; esac\n\
         [ -e done ] && exec \"$@\"\n: > done\n{before}\n\"$@\" || exit\n{after}"
    );
    stage.write("wrapper.txt", script);
    // By another process, since a file that this one has just written may not be run yet.
    Ran::of(&mut stage.start("install", "wrapper.txt wrapper")).passes();
    let mut command = stage.command("2020/1 --json");
    command.env("RUSTC_WRAPPER", stage.path("wrapper"));
    command
}

#[test]
fn a_run_keeps_its_program_and_nothing_is_sent_or_accepted_once_the_sources_have_changed() {
    let (stage, mock) = (gated(), Mock::start());
    let save_a_bug_and_build_it = |number: &str| {
        stage.write(LIB, GATED.replace("* 1 ", &format!("* {number} ")).replace("* 100", "* 0"));
        stage.run("2020/1 --input input/2020/day1.txt").passes();
        stage.write("open", "");
    };

    let mut submit = stage.command("submit 2020/1");
    submit.envs(mock.variables());
    let live = at_the_gate(&stage, submit);
    save_a_bug_and_build_it("5");
    let output = live.until("nothing is sent");
    assert!(output.contains(" 7  unchecked") && output.contains("have changed"), "{output}");
    assert!(mock.requests("answer").is_empty());

    stage.write(LIB, GATED);
    let live = at_the_gate(&stage, stage.command("2020/1 --accept"));
    save_a_bug_and_build_it("6");
    let output = live.until("part 2 is not recorded");
    assert!(output.contains(" 700  unchecked") && output.contains("have changed"), "{output}");
    assert!(!stage.path("input/2020/day1.toml").exists());
}

#[test]
fn nothing_is_sent_once_the_examples_or_the_input_have_changed() {
    let (stage, mock) = (gated(), Mock::start());
    for name in ["day2020_01/puzzle.toml", "input/2020/day1.txt"] {
        let mut submit = stage.command("submit 2020/1");
        submit.envs(mock.variables());
        let live = at_the_gate(&stage, submit);
        let before = stage.read(name);
        stage.write(name, before.clone() + "0");
        stage.write("open", "");
        assert!(live.until("nothing is sent").contains("changed"));
        stage.write(name, before);
    }
    assert!(mock.requests("answer").is_empty());
}

#[test]
fn two_clones_that_share_a_target_folder_each_get_their_own_answers() {
    let stage = gated();
    let other = Sandbox::without_days().with("CARGO_TARGET_DIR", stage.path("target"));
    // With the same times, so that cargo takes the tool as it is built, and the day too.
    Ran::of(
        stage
            .start(
                "cp",
                "-pR .cargo Cargo.lock Cargo.toml benches common day2020_01 days input runner",
            )
            .arg(&other.dir),
    )
    .passes();
    other.write("open", "");
    write_old(&other, LIB, &GATED.replace("* 100", "* 200"));

    let live = at_the_gate(&stage, stage.command("2020/1 --json"));
    other.run("2020/1 --json").passes().has("answer", "1 7 1400");
    stage.write("open", "");
    assert!(live.until(r#""part":2"#).contains(r#""answer":"700""#));
    stage.run("2020/1 --json").passes().has("answer", "1 7 700");

    // A runner with its days linked in is replaced under its own feet.
    stage.cargo("build -p runner").passes();
    let live = at_the_gate(&stage, stage.start(stage.binary("runner"), "2020/1 --json"));
    other.write(LIB, other.read(LIB));
    other.cargo("build -p runner").passes();
    stage.write("open", "");
    assert!(live.until(r#""part":2"#).contains(r#""answer":"700""#));
}

#[test]
fn a_run_of_many_days_keeps_its_program_while_fewer_are_built() {
    let stage = gated();
    for day in 2..=5 {
        stage.add_counting_day(&format!("2020/{day}"), &format!("day2020_0{day}"));
        stage.write(format!("input/2020/day{day}.txt"), "a");
    }
    let live = at_the_gate(&stage, stage.command("--all --part 1 --json"));
    stage.write("common/src/lib.rs", "");
    stage.run("2020/2 2020/3 2020/4 2020/5 --part 1").passes();
    stage.write("open", "");
    let output = live.until(r#""day":5"#);
    assert_eq!(output.matches("unchecked").count(), 5, "{output}");
}

#[test]
fn an_older_file_that_is_moved_in_during_a_build_is_what_answers() {
    let stage = gated();
    stage.write("open", "");
    stage.write(LIB, GATED.replace("* 100", "* include_str!(\"data.in\").len()"));
    stage.write("day2020_01/src/data.in", "1");
    stage.run("2020/1 --json").has("answer", "1 7 7");
    for (name, older, answers) in
        [("day2020_01/src/data.in", "22", "1 7 14"), (LIB, GATED, "1 7 700")]
    {
        stage.write(LIB, stage.read(LIB) + "\n");
        write_old(&stage, "older", older);
        let _ = fs::remove_file(stage.path("done"));
        Ran::of(&mut around_compiling(&stage, "day2020_01", "", &format!("mv older {name}")))
            .has("answer", answers);
        stage.run("2020/1 --json").has("answer", answers);
    }
}

#[test]
fn a_file_that_is_there_only_while_it_is_compiled_never_answers() {
    let stage = gated();
    stage.write("open", "");
    write_old(&stage, "older", &GATED.replace("* 100", "* 3"));
    let (before, after) = (format!("mv {LIB} aside; mv older {LIB}"), format!("mv aside {LIB}"));
    Ran::of(&mut around_compiling(&stage, "day2020_01", &before, &after)).has("answer", "1 7 700");
    assert!(!stage.path("older").exists());
}

#[test]
fn an_older_file_in_a_procedural_macro_or_a_build_script_is_built() {
    let stage = gated();
    stage.write("open", "");
    let factor = |number| {
        format!(
            "#[proc_macro] pub fn factor(_: proc_macro::TokenStream) -> proc_macro::TokenStream {{ \"{number}\".parse().unwrap() }}"
        )
    };
    stage.write(
        "magic/Cargo.toml",
        "package = { name = 'magic', edition = '2024' }\nlib.proc-macro = true",
    );
    stage.write("magic/src/lib.rs", factor(2));
    stage.edit(
        "day2020_01/Cargo.toml",
        "[dependencies]",
        "[dependencies]\nmagic.path = '../magic'",
    );
    stage.edit(LIB, "* 100", "* magic::factor!()");
    stage.run("2020/1 --json").has("answer", "1 7 14");
    write_old(&stage, "magic/src/lib.rs", &factor(3));
    stage.run("2020/1 --json").has("answer", "1 7 21");

    let script = |number| format!("fn main() {{ println!(\"cargo::rustc-env=FACTOR={number}\") }}");
    stage.write("day2020_01/build.rs", script(4));
    stage.edit(LIB, "magic::factor!()", "env!(\"FACTOR\").parse::<usize>().unwrap()");
    stage.run("2020/1 --json").has("answer", "1 7 28");
    write_old(&stage, "day2020_01/build.rs", &script(5));
    // This has the old script run again, and the library compiled with what that gives.
    stage.write(LIB, stage.read(LIB) + "\n");
    stage.run("2020/1 --json").has("answer", "1 7 35");
}

#[test]
fn a_build_says_that_it_waits_for_another_cargo() {
    let stage = gated();
    let lock = File::create(stage.path("target/debug/.cargo-lock")).unwrap();
    lock.lock().unwrap();
    let live = Live::new(stage.command("2020/1 --part 2"));
    live.until("waiting for the lock of another cargo");
    drop(lock);
    live.until("700");
}

#[test]
fn a_long_build_shows_how_far_it_has_come() {
    let stage = gated();
    stage.write("open", "");
    let ran = Ran::of(&mut around_compiling(&stage, "day2020_01", "sleep 2.5", ""));
    let has_count =
        |line: &str| line.starts_with("building 2020/1") && line.contains(": day2020_01");
    assert!(ran.passes().err.lines().any(has_count), "{ran:?}");
}

#[test]
fn links_to_programs_do_not_pile_up_even_after_a_kill() {
    let stage = gated();
    drop(at_the_gate(&stage, stage.command("2020/1")));
    let links = || files_in(&stage.path("target/debug/running"), "").len();
    assert_eq!(links(), 1);
    stage.write("open", "");
    stage.run("2020/1").passes();
    assert_eq!(links(), 0);
}

#[test]
fn a_benchmark_does_not_count_if_a_source_is_saved_meanwhile() {
    let home = crate::report::baseline::scripted();
    let note = "target/criterion/day2020_01/part1/note.json";
    home.write("pace.sh", format!("#!/bin/sh\ncd ..; [ $1 = --bench ] || exit; sleep 0.1; : > {note}; echo '#' >> Cargo.toml"));
    home.write(note, "");
    home.run("bench 2020/1").fails().says("the sources have changed");
    assert!(!home.path(note).exists());
}
