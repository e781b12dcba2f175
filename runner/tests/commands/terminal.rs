//! One day, run from a terminal: the solver has that terminal.

use crate::faults::unix::all_end;
use crate::support::stage::Stage;
use crate::support::{Live, Sandbox, eventually};
use nix::sys::termios::{LocalFlags, tcgetattr};
use std::fs::File;
use std::io::Write;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;

/// Starts `command` in a terminal of its own, and gives the terminal's keyboard too.
#[expect(unsafe_code, reason = "only a session's leader can take a terminal, before it starts")]
fn in_terminal(mut command: Command) -> (Live, File) {
    let terminal = nix::pty::openpty(None, None).unwrap();
    let (ours, theirs) = (File::from(terminal.master), terminal.slave);
    command.stdin(theirs.try_clone().unwrap()).stdout(theirs.try_clone().unwrap()).stderr(theirs);
    // SAFETY: both calls are safe between `fork` and `exec`.
    unsafe {
        command.pre_exec(|| {
            nix::unistd::setsid()?;
            nix::libc::ioctl(0, nix::libc::TIOCSCTTY as _, 0);
            Ok(())
        });
    }
    (Live::reading(command, ours.try_clone().unwrap()), ours)
}

fn obeying(order: &str) -> Sandbox {
    let home = Sandbox::new().with("NO_COLOR", "1");
    home.write("input/2015/day1.txt", order);
    home
}

#[test]
fn the_solver_has_all_three_streams_and_answers_stay_alone_on_standard_output() {
    let home = obeying("look around");
    let mut shell = home.start("sh", "-c");
    shell.arg("\"$0\" 2015/1 --part 1 --json > answers; echo over").arg(home.program());
    let (live, _keyboard) = in_terminal(shell);
    assert!(live.until("over").contains("no line end"));
    let answers = home.read("answers");
    assert!(answers.starts_with('{') && answers.contains("true true true"), "{answers}");
}

#[test]
fn among_several_days_or_jobs_it_has_none() {
    let home = obeying("look around");
    for args in ["2015/1 2015/2 --json", "2015/1 -j 2 --json"] {
        let (live, _keyboard) = in_terminal(home.command(args));
        assert!(live.until("\"answer\"").contains("false false false"));
    }
}

/// A day whose input obeys `order`, and gets only 2 s by default, since its example fails.
fn with_a_short_limit(order: &str) -> Stage {
    let stage = Stage::new().with("NO_COLOR", "1");
    stage.add_test_day("2015/1");
    stage.write("day2015_01/puzzle.toml", "[[example]]\ninput = 'a'\npart1 = 'b'");
    stage.write("input/2015/day1.txt", order);
    stage
}

#[test]
fn a_limit_that_was_asked_for_holds_even_at_the_keyboard() {
    let home = obeying("read a key");
    let (live, _keyboard) = in_terminal(home.command("2015/1 --part 1 --timeout 1"));
    live.until("no answer within 1.0 s");
}

#[test]
fn a_solver_that_opens_the_terminal_among_several_jobs_gets_an_error() {
    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    stage.write("input/2020/day1.txt", "a");
    let ask = r#"* std::io::Read::read(&mut std::fs::File::open("/dev/tty").unwrap(), &mut [0]).unwrap() "#;
    stage.edit("day2020_01/src/lib.rs", "* 1 ", ask);
    let (live, _keyboard) = in_terminal(stage.command("2020/1 --jobs 2"));
    assert!(live.until("Total").contains("asked for the terminal"));
}

#[test]
fn a_solver_that_waits_for_a_key_is_not_timed_out_and_nothing_is_drawn_over_it() {
    for (order, prompt, answer) in
        [("read a key", "press a key", "north"), ("raw", "is raw", "key 110")]
    {
        let home = with_a_short_limit(order);
        let mut shell = home.start("sh", "-c");
        shell.arg("\"$0\" 2015/1 --part 1; echo over; read line").arg(home.program());
        let (live, mut keyboard) = in_terminal(shell);
        live.until(prompt);
        // The limit must pass before the key comes.
        std::thread::sleep(std::time::Duration::from_millis(2300));
        keyboard.write_all(if order == "raw" { b"n" } else { b"north\n" }).unwrap();
        let output = live.until("over");
        assert!(
            output.contains(&format!("{answer}  unchecked")) && !output.contains("running"),
            "{output}"
        );
        assert!(
            tcgetattr(&keyboard)
                .unwrap()
                .local_flags
                .contains(LocalFlags::ECHO | LocalFlags::ICANON)
        );
    }
}

#[test]
fn a_solver_that_only_hangs_is_timed_out_with_what_it_started() {
    let home = obeying("spawn");
    let (live, _keyboard) = in_terminal(home.command("2015/1 --part 1 --timeout 1"));
    all_end(&live.until("no answer within").replace('\r', " "));
}

#[test]
fn ctrl_c_ends_the_runner_while_the_solver_has_the_keyboard() {
    let home = obeying("read a key\nnever reached");
    let (mut live, mut keyboard) = in_terminal(home.command("2015/1"));
    live.until("press a key");
    let runner = nix::unistd::Pid::from_raw(live.child.id().cast_signed());
    eventually("the solver had the terminal", || nix::unistd::tcgetpgrp(&keyboard) != Ok(runner));
    keyboard.write_all(b"\x03").unwrap();
    assert_eq!(live.child.wait().unwrap().signal(), Some(2));
}

#[test]
fn the_manuals_recipes_pause_on_an_example_under_watch() {
    let stage = Stage::new();
    stage.run("new 2025/3").passes();
    let page = include_str!("../../../docs/watching.md");
    stage.write(
        "day2025_03/src/lib.rs",
        page.split("```rust\n").nth(1).unwrap().split("```").next().unwrap(),
    );
    stage.write(
        "day2025_03/puzzle.toml",
        "[[example]]\ninput = '^.'\npart1 = 1\nparams.pause = true",
    );
    let (live, mut keyboard) = in_terminal(stage.command("watch 2025/3 --part 1"));
    live.until("step 1");
    // A save takes the terminal back from the solver, and the next one gets it again.
    stage.edit("day2025_03/src/lib.rs", "step {", "move {");
    assert!(!live.until("move 1").contains("correct"));
    keyboard.write_all(b"\n").unwrap();
    live.until("correct");
}
