//! Solvers that misbehave, runners that are killed, and disks that fail.

use crate::support::{Live, Ran, Sandbox};

#[test]
fn a_part_that_dies_marks_its_own_row_and_the_next_one_runs() {
    let home = Sandbox::new();
    for (order, message) in [
        ("panic", "the puppet tripped at day2015_01"),
        ("overflow", "attempt to add with overflow"),
        ("lose a worker", "attempt to add with overflow"),
        ("exit", "exited without an answer"),
        ("abort", "the solver aborted"),
    ] {
        let ran = home.feed("2015/1 --json --input -", format!("{order}\nfine"));
        ran.fails().has("status", "panic unchecked").has("answer", "- fine");
        assert!(ran.rows()[0]["error"]["message"].as_str().unwrap().contains(message), "{ran:?}");
    }
}

#[test]
fn a_recursion_without_end_is_named_for_what_it_is() {
    let ran = Sandbox::new().feed("2015/1 --json --input -", "recurse\nfine");
    ran.fails().has("status", "panic unchecked").says("stack overflow; look for a recursion");
}

#[test]
fn an_overflow_inside_the_standard_library_names_the_line_of_the_day() {
    let ran = Sandbox::new().feed("2015/2 --part 1 --input -", format!("{}\n1", u64::MAX));
    ran.fails().says("overflow at day2015_02");
}

#[test]
fn a_part_that_hangs_or_prints_without_end_times_out() {
    for order in ["hang", "flood"] {
        let ran = Sandbox::new().feed("2015/1 --json --part 1 --timeout 0.3 --input -", order);
        ran.fails().has("status", "timeout").has("error/message", "no answer within 300 ms");
    }
}

#[test]
fn what_a_solver_started_ends_with_it_however_it_ends() {
    for (order, flags, last_line) in [
        ("answer", "", "unchecked"),
        ("exit", "", "without an answer"),
        ("hang", "--timeout 5", "no answer within"),
        ("hang", "", "hangs"),
    ] {
        let home = Sandbox::new();
        home.write("a.txt", format!("fork, {order}"));
        let live =
            Live::new(home.command(&format!("2015/1 --part 1 --json --input a.txt {flags}")));
        let output = live.until(last_line);
        assert!(output.contains("is started"), "{output}");
        drop(live);
        #[cfg(unix)]
        unix::all_end(&output);
        // Windows keeps a folder for as long as any process works in it.
        #[cfg(windows)]
        crate::support::eventually("all ended", || std::fs::remove_dir_all(&home.dir).is_ok());
    }
}

#[test]
fn a_worker_that_ends_on_a_closed_channel_is_no_failure() {
    let ran = Sandbox::new().feed("2015/1 --json --part 1 --input -", "dismiss a worker");
    ran.passes().says("SendError").has("status", "unchecked");
}

#[test]
fn a_solver_that_reads_standard_input_finds_it_empty() {
    Sandbox::new().feed("2015/1 --json --input -", "stdin").has("answer", "0 0");
}

#[test]
fn a_long_part_shows_its_prints_and_that_it_is_running() {
    let home = Sandbox::new();
    home.write("input/2015/day1.txt", "hang");
    let live = Live::new(home.command("2015/1"));
    live.until("hangs");
    live.until("running 2015/1 part 1, your input: ");
}

#[test]
fn a_closed_pipe_is_no_error_and_the_exit_status_stays_true() {
    let home = Sandbox::new();
    for (args, code) in
        [("2015/2", 0), ("2016/25 --json", 1), ("completions zsh", 0), ("--help", 0)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Ran::of(home.command(args).stdout(writer)).exits(code).omits("panicked").omits("pipe");
    }
}

#[test]
fn a_solver_that_keeps_the_streams_locked_still_answers() {
    let ran =
        Sandbox::new().feed("2017/1 --json --part 1 --timeout 20 --input -", "leak the streams");
    ran.passes().has("status", "unchecked");
}

#[test]
fn a_folder_that_cannot_be_written_is_reported() {
    let home = Sandbox::new();
    home.write("a.txt", "x");
    // Permissions wouldn't stop root.
    home.write(".aoc-draft/in the way", "");
    home.run("2015/1 --accept --input a.txt")
        .fails()
        .says("can't write a.toml, which is unchanged");
}

#[test]
#[cfg(windows)]
fn a_record_that_another_program_has_open_is_replaced_once_it_lets_go() {
    use std::os::windows::fs::OpenOptionsExt;
    const OTHERS_MAY_ONLY_READ: u32 = 1;
    let home = Sandbox::new();
    home.write("a.txt", "x");
    home.write("a.toml", "");
    let mut options = std::fs::File::options();
    let held = options.read(true).share_mode(OTHERS_MAY_ONLY_READ).open(home.path("a.toml"));
    let runner = home.command("2015/1 --part 1 --accept --input a.txt").spawn().unwrap();
    // Seen on several looks, the draft has outlasted a refusal.
    let looks = std::cell::Cell::new(0);
    crate::support::eventually("the draft waited", || {
        looks.set(looks.get() + u32::from(home.path(".aoc-draft").exists()));
        looks.get() == 10
    });
    drop(held.unwrap());
    Ran::from(runner.wait_with_output().unwrap()).passes();
    assert!(home.read("a.toml").contains("part1"));
}

#[cfg(unix)]
pub mod unix {
    use crate::support::{Live, Ran, Sandbox, eventually};
    use std::process::Command;

    pub fn signal(name: &str, live: &Live) {
        Ran::of(Command::new("kill").args([name, &live.child.id().to_string()])).passes();
    }

    /// Waits for the end of each process that the puppet named in `output`.
    #[track_caller]
    pub fn all_end(output: &str) {
        let pids: Vec<_> = output
            .lines()
            .filter_map(|line| line.strip_prefix("pid ")?.split(' ').next())
            .collect();
        assert!(!pids.is_empty(), "{output}");
        for pid in pids {
            let state = || Ran::of(Command::new("ps").args(["-o", "stat=", "-p", pid])).out;
            eventually("the solver ended", || {
                state().trim().chars().next().is_none_or(|letter| letter == 'Z')
            });
        }
    }

    #[test]
    fn no_solver_outlives_the_runner_nor_does_what_it_started() {
        let home = Sandbox::new();
        home.write("a.txt", "spawn");
        for name in ["-INT", "-TERM"] {
            let live = Live::new(home.command("2015/1 --input a.txt"));
            let output = live.until("hangs");
            signal(name, &live);
            all_end(&output);
        }
    }

    #[test]
    fn a_solver_that_holds_the_streams_ends_with_the_runner_too() {
        let home = Sandbox::new();
        home.write("a.txt", "hold the streams");
        let live = Live::new(home.command("2017/1 --input a.txt"));
        let output = live.until("hangs");
        signal("-INT", &live);
        all_end(&output);
    }

    #[test]
    fn a_suspended_runner_gives_the_answer_and_does_not_count_that_time() {
        let home = Sandbox::new();
        // The solver ends while the runner is stopped, or else goes on for a moment after that.
        for (number, ends_meanwhile) in [true, true, true, false].into_iter().enumerate() {
            home.write("a.txt", format!("meet a b{number}"));
            let live = Live::new(home.command("2015/1 --part 1 --json --input a.txt --timeout 1"));
            live.until("a begins");
            signal("-STOP", &live);
            if ends_meanwhile {
                home.write(format!("b{number}"), "");
            }
            std::thread::sleep(std::time::Duration::from_millis(1100));
            signal("-CONT", &live);
            std::thread::sleep(std::time::Duration::from_millis(50));
            home.write(format!("b{number}"), "");
            assert!(live.until("status").contains("unchecked"));
        }
    }

    #[test]
    fn a_slow_reader_changes_no_verdict_and_loses_no_print() {
        let stage = crate::support::stage::Stage::new();
        stage.add_counting_day("2020/1", "day2020_01");
        let print =
            r#"* { (0..text.parse().unwrap()).for_each(|line: u32| println!("{line:>99}")); 1 } "#;
        stage.edit("day2020_01/src/lib.rs", "* 1 ", print);
        stage.run("2020/1 --example").fails();
        // The first fits in the pipes, so that the solver ends during the stall. The second has to wait.
        for lines in [1000, 9000] {
            stage.write("a.txt", lines.to_string());
            let mut shell = stage.start("sh", "-c");
            shell.arg("\"$0\" 2020/1 --part 1 --input a.txt --timeout 1 2>&1 | (sleep 2; cat)");
            let ran = Ran::of(shell.arg(stage.program()));
            assert!(
                ran.out.contains("unchecked") && ran.out.lines().count() > lines,
                "{:.300}",
                ran.out
            );
        }
    }

    #[test]
    fn a_runner_killed_in_mid_write_leaves_the_old_record() {
        let home = Sandbox::new();
        let old = "# kept\n".repeat(500) + "part1 = 'old'\n";
        home.write("a.txt", "new");
        home.write("a.toml", &old);
        let accept = "2015/1 --part 1 --accept --force --input a.txt";
        home.kill_in_mid_write(accept);
        assert!(home.read(".aoc-draft").starts_with("# kept"));
        assert_eq!(home.read("a.toml"), old);
        home.run(accept).passes().says("in place of old");
    }

    #[test]
    fn a_full_disk_leaves_the_record_whole() {
        let home = Sandbox::new();
        home.write("a.txt", "x");
        home.write("a.toml", "# kept");
        let mut shell = home.start("sh", "-c");
        shell
            .arg("trap '' XFSZ; ulimit -f 0; exec \"$0\" 2015/1 --accept --input a.txt")
            .arg(home.program());
        Ran::of(&mut shell).fails().says("can't write a.toml");
        assert_eq!(home.read("a.toml"), "# kept");
        assert!(!home.path(".aoc-draft").exists());
    }
}
