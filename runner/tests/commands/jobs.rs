//! `--jobs`.

use crate::support::Sandbox;

#[test]
fn parts_run_side_by_side_and_rows_and_prints_keep_their_order() {
    let home = Sandbox::new();
    home.write("input/2015/day1.txt", "meet a b\nmeet b a");
    let ran = home.run("2015/1 -j 2 --json --timeout 60");
    ran.passes().has("part", "1 2").has("answer", "meet a b meet b a");
    assert_eq!(ran.err, "a begins\na ends\nb begins\nb ends\n");
    assert!(!home.path("input/.times.json").exists());
    home.run("2015/1 --jobs 1").passes();
    assert!(home.path("input/.times.json").exists());
}

#[test]
fn any_number_of_jobs_gives_the_same_rows_and_records() {
    let results = ["1", "3", "0", "500"].map(|jobs| {
        let home = Sandbox::new();
        for input in ["2015/day1", "2015/day2", "2015/day3", "2016/day25"] {
            home.write(format!("input/{input}.txt"), "5\n6");
        }
        let mut rows = home.run(&format!("--all --accept --json --jobs {jobs}")).fails().rows();
        for row in rows.iter_mut().filter_map(|row| row.as_object_mut()) {
            row.retain(|field, _| !field.ends_with("_ns"));
        }
        assert!(rows.len() > 15 && !home.path("input/2016/day25.toml").exists());
        (rows, home.read("input/2015/day2.toml"))
    });
    assert!(results.iter().all(|result| *result == results[0]), "{results:#?}");
}

#[test]
fn each_part_has_its_own_time_limit() {
    let home = Sandbox::new();
    home.write("all/1.txt", "hang\nflood");
    home.write("all/2.txt", "abort\nfine");
    let ran = home.run("2015/1 -j 2 --json --timeout 1 --input all");
    ran.fails().has("status", "timeout timeout panic unchecked");
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_every_job() {
    use crate::faults::unix::signal;
    use crate::support::{Live, Ran, eventually};
    let home = Sandbox::new();
    home.write("a.txt", "meet a never\nmeet b never");
    let live = Live::new(home.command("2015/1 -j 2 --input a.txt"));
    eventually("both began", || home.path("a").exists() && home.path("b").exists());
    let processes = Ran::of(&mut home.start("ps", "-A -o ppid= -o pid=")).out;
    let runner = live.child.id().to_string();
    let children =
        processes.lines().filter_map(|line| line.trim().strip_prefix(&format!("{runner} ")));
    let children: Vec<_> = children.map(|pid| format!("pid {}", pid.trim())).collect();
    assert_eq!(children.len(), 2);
    signal("-INT", &live);
    crate::faults::unix::all_end(&children.join("\n"));
}
