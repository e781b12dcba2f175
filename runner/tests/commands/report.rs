//! `report`, on results that the tests lay out themselves.

use crate::support::Sandbox;
use serde_json::{Value, json};
use std::fs;

pub fn machine() -> Value {
    json!({ "cpu": "Abacus <9>", "compiler": "rustc 1.95.0", "flags": "" })
}

pub fn measured(home: &Sandbox, id: &str, ns: u64) {
    let manifest = format!("{}/Cargo.toml", &id[..10]);
    if !home.path(&manifest).exists() {
        home.write(manifest, "");
    }
    // The digest of no code at all, which never changes.
    let code =
        json!({ "paths": [format!("{}/timed.rs", &id[..10])], "digest": "e3b0c44298fc1c14" });
    let note = json!({
        "machine": machine(), "input": "own", "peak_heap": 2048, "code": code, "serves_both_parts": false,
    });
    home.write(format!("target/criterion/{id}/note.json"), note.to_string());
    let estimates = json!({ "median": { "point_estimate": ns } });
    home.write(format!("target/criterion/{id}/new/estimates.json"), estimates.to_string());
}

#[test]
fn the_table_has_each_stage_totals_by_year_and_ranked_solutions() {
    let home = Sandbox::workspace();
    home.run("report").fails().says("run `cargo bench`");
    for (stage, ns) in [
        ("parse", 900),
        ("part1", 1000),
        ("part2", 3000),
        ("part1/slow", 5000),
        ("part1/quick", 500),
    ] {
        measured(&home, &format!("day2020_01/{stage}"), ns);
    }
    home.run("report").passes().omits("2020 total");
    measured(&home, "day2020_02/part1", 2_000_000);
    let ran = home.run("report");
    ran.passes().says("2020/1        900 ns    1.0 µs    3.0 µs    4.0 µs    2.0 KiB  own");
    ran.says("2020 total    900 ns    2.0 ms    3.0 µs    2.0 ms").says("A total is part 1 plus");
    ran.says("part 1: quick 500 ns (1.0x), default 1.0 µs (2.0x), slow 5.0 µs (10.0x)");
    ran.says("Measured on Abacus <9>, rustc 1.95.0, plain build.");
}

#[test]
fn write_changes_only_the_marked_section_and_the_days_measured() {
    let home = Sandbox::workspace();
    measured(&home, "day2020_01/part1", 111);
    measured(&home, "day2020_02/part1", 222);
    home.write("README.md", "mine");
    home.run("report --write").fails().says("<!-- benchmarks -->");
    home.write("README.md", "above\n<!-- benchmarks -->\n<!-- /benchmarks -->\nbelow");
    home.run("report --write").passes();

    fs::remove_dir_all(home.path("target")).unwrap();
    measured(&home, "day2020_02/part1", 333);
    home.run("report --write").passes();
    let readme = home.read("README.md");
    assert!(readme.starts_with("above\n<!-- benchmarks -->\n|") && readme.ends_with("-->\nbelow"));
    assert!(readme.contains("lib.rs) | - | 111 ns |") && readme.contains("lib.rs) | - | 333 ns |"));
    assert!(
        readme.contains("Abacus &lt;9>") && home.read("docs/benchmarks.svg").contains(">111 ns<")
    );
}

#[test]
fn writing_one_day_keeps_the_rows_of_the_others() {
    let home = Sandbox::workspace();
    home.write("README.md", "<!-- benchmarks -->\n<!-- /benchmarks -->");
    measured(&home, "day2020_01/part1", 111);
    measured(&home, "day2020_02/part1", 222);
    home.run("report --write").passes();
    measured(&home, "day2020_02/part1", 333);
    home.run("report 2020/2 --write").passes();
    for file in ["README.md", "docs/benchmarks.json", "docs/benchmarks.svg"] {
        let text = home.read(file);
        assert!(text.contains("2020/1") && text.contains("111") && text.contains("333"), "{text}");
    }
}

#[test]
fn a_generator_that_both_parts_share_counts_once() {
    let home = Sandbox::workspace();
    home.write("README.md", "<!-- benchmarks -->\n<!-- /benchmarks -->");
    for (day, parse, one, two) in [(1, 100, 110, 130), (2, 100, 110, 130), (3, 205, 200, 201)] {
        for (stage, ns) in [("parse", parse), ("part1", one), ("part2", two)] {
            measured(&home, &format!("day2020_0{day}/{stage}"), ns);
        }
    }
    for day in [1, 3] {
        let note = format!("target/criterion/day2020_0{day}/parse/note.json");
        home.edit(&note, "false", "true");
    }
    home.run("report --write").passes();

    // The README's figures remember it, for a machine that hasn't measured these days.
    fs::remove_dir_all(home.path("target")).unwrap();
    measured(&home, "day2021_01/part1", 1);
    home.run("report --write").passes();
    let readme = home.read("README.md");
    for row in [
        "01/src/lib.rs) | 100 ns | 110 ns | 130 ns | 140 ns |",
        "02/src/lib.rs) | 100 ns | 110 ns | 130 ns | 240 ns |",
        // Noise can make parsing alone seem slower than a whole part.
        "03/src/lib.rs) | 205 ns | 200 ns | 201 ns | 201 ns |",
        "| 2020 total |  | 405 ns | 420 ns | 461 ns | 581 ns |",
    ] {
        assert!(readme.contains(row), "no {row} in {readme}");
    }
}

#[test]
#[cfg(unix)]
fn the_readme_may_be_a_link_into_docs() {
    let home = Sandbox::workspace();
    measured(&home, "day2020_01/part1", 111);
    home.write("docs/README.md", "<!-- benchmarks -->\n<!-- /benchmarks -->");
    fs::remove_file(home.path("README.md")).unwrap();
    std::os::unix::fs::symlink("docs/README.md", home.path("README.md")).unwrap();
    home.run("report --write").passes();
    assert!(home.read("docs/README.md").contains("111 ns"));
}

#[test]
fn a_row_has_the_days_title_as_a_link_and_its_share_of_the_year() {
    let home = Sandbox::workspace();
    measured(&home, "day2020_01/part1", 750);
    measured(&home, "day2020_02/part1", 250);
    home.write("day2020_01/puzzle.toml", "title = 'A|B [*] <!-- stars -->'");
    // One function that solves both parts counts once.
    home.edit("target/criterion/day2020_02/part1/note.json", "false", "true");
    for _ in 0..2 {
        home.run("report --write").passes();
    }
    let readme = home.read("README.md");
    for row in [
        r"| 2020/1 | [A\|B \[\*\] \<\!-- stars --\>](day2020_01/src/lib.rs) | - | 750 ns | - | 750 ns | 2.0 KiB | ████████ 75% |",
        "| 2020/2 | [day2020\\_02](day2020_02/src/lib.rs) | - | 250 ns | with 1 | 250 ns | 2.0 KiB | ███ 25% |",
        "on a real input: 2020/1 part 2.",
    ] {
        assert!(readme.contains(row), "no {row} in {readme}");
    }
}

#[test]
fn only_a_whole_line_is_a_marker_and_unclear_pairs_are_refused() {
    let home = Sandbox::workspace();
    measured(&home, "day2020_01/part1", 111);
    let (stars, times) =
        ("<!-- stars -->\n<!-- /stars -->\n", "<!-- benchmarks -->\n<!-- /benchmarks -->\n");
    let mine = "\u{feff}The table follows <!-- stars -->, as `<!-- benchmarks -->` does.\nMine.\n";
    home.write("README.md", format!("{mine}{stars}Between.\n{times}Below.").replace('\n', "\r\n"));
    home.run("report --write").passes();
    let readme = home.read("README.md");
    assert_eq!(readme.matches('\n').count(), readme.matches("\r\n").count());
    let readme = readme.replace('\r', "");
    assert!(
        readme.starts_with(&format!(
            "{mine}<!-- stars -->\nNo stars yet.\n<!-- /stars -->\nBetween.\n"
        ))
    );
    assert!(readme.contains("111 ns") && readme.ends_with("<!-- /benchmarks -->\nBelow."));

    for unclear in [
        format!("<!-- stars -->\nMine.\n{stars}{times}"),
        format!("{stars}{times}Mine.\n{times}"),
        format!("<!-- stars -->\nMine.\n{times}<!-- /stars -->\n"),
        format!("{stars}<!-- /benchmarks -->\nMine.\n<!-- benchmarks -->\n"),
    ] {
        home.write("README.md", &unclear);
        home.run("report --write").fails().says("markers are unclear");
        assert_eq!(home.read("README.md"), unclear);
    }
}

#[test]
fn the_readme_has_only_times_of_todays_code_on_a_real_input_and_names_the_rest() {
    let home = Sandbox::workspace();
    for (day, ns) in [(1, 100), (2, 200), (3, 400), (4, 800)] {
        measured(&home, &format!("day2020_0{day}/part1"), ns);
    }
    measured(&home, "day2020_01/part2", 10);
    home.edit("target/criterion/day2020_04/part1/note.json", "own", "example");
    home.run("report --write").passes().says("2020 total         -    700 ns     10 ns    710 ns");
    assert!(!home.read("README.md").contains("800 ns"));

    // Neither this machine's results nor the stored figures outlast a change.
    home.write("day2020_03/timed.rs", "changed");
    for _ in 0..2 {
        home.run("report --write").passes().omits("400 ns");
        let readme = home.read("README.md");
        assert!(readme.contains("| 2020 total |  | - | 300 ns | 10 ns | 310 ns | - |"), "{readme}");
        assert!(readme.contains("on a real input: 2020/3 to 2020/4, 2020/2 part 2."), "{readme}");
        assert!(!readme.contains("400 ns") && !home.read("docs/benchmarks.svg").contains("2020/3"));
        let _ = fs::remove_dir_all(home.path("target"));
    }
}

#[cfg(unix)]
pub mod baseline {
    use super::{Sandbox, Value, json, machine};

    /// A measuring program that gives the next line of the file `paces` each time it is run.
    const PACE: &str = "#!/bin/sh
        [ $1 = --bench ] || exit
        cd ..; echo $AOC_INPUT_DIR >&2; head -1 paces; tail -n +2 paces > rest; mv rest paces
        [ ! -e save ] || echo '# saved' >> Cargo.toml";

    /// A workspace whose cargo builds that program.
    pub fn scripted() -> Sandbox {
        let home = Sandbox::workspace();
        home.write("day2020_01/Cargo.toml", "");
        home.write("pace.sh", PACE);
        let announce = |name| {
            let target = json!({ "name": name, "kind": ["bin"] });
            json!({ "target": target, "package_id": "", "manifest_path": "", "executable": home.path("pace") })
        };
        // `sh bench …` runs this script in place of `cargo bench …`.
        let script = format!(
            "cp pace.sh pace; chmod +x pace; echo '{}'; echo '{}'",
            announce("parts"),
            announce("check")
        );
        home.write("bench", script);
        home.with("CARGO", "sh")
    }

    fn pace(quickest: &Value) -> String {
        let mut pace =
            json!({ "id": "day2020_01/part1", "machine": machine(), "input_sha256": "ab" });
        pace["quickest"] = quickest.clone();
        pace.to_string() + "\n"
    }

    /// Each pair is the benchmark's time and the fixed workload's.
    pub fn will_measure(home: &Sandbox, times: &[(u32, u32)]) {
        let paces =
            times.iter().map(|(ns, fixed)| pace(&json!({ "ns": ns, "workload_ns": fixed })));
        home.write("paces", paces.collect::<String>());
    }

    #[test]
    fn a_slowdown_fails_and_neither_drift_nor_a_disturbance_does() {
        let home = scripted();
        home.run("report --check").fails().says("no baseline");
        will_measure(&home, &[(300, 15), (200, 11), (900, 10), (210, 10), (300, 15)]);
        home.run("report --save-baseline").passes();
        for (times, code, verdict) in [
            (&[(220, 10)][..], 0, "+10%  ok"),
            (&[(300, 15); 11], 0, "+0%  ok"),
            (&[(300, 10), (280, 10), (200, 10)], 0, "+0%  ok"),
            (&[(260, 10); 11], 1, "+30%  slower"),
            (&[(390, 15); 11], 1, "+30%  slower"),
            (&[(300, 15), (260, 10)], 1, "+30%  slower"),
        ] {
            will_measure(&home, times);
            home.run("report --check").exits(code).says(verdict);
        }
        home.write("paces", pace(&Value::Null));
        home.run("report --check").fails().says("failed");
    }

    #[test]
    fn times_do_not_count_if_a_source_is_saved_while_they_are_measured() {
        let home = scripted();
        will_measure(&home, &[(100, 10); 7]);
        home.run("report --save-baseline").passes();
        let baseline = home.read("benches/baseline.json");
        home.write("save", "");
        for command in ["report --check", "report --save-baseline"] {
            home.run(command).fails().says("the sources have changed").omits("ok");
        }
        assert_eq!(home.read("benches/baseline.json"), baseline);
    }

    #[test]
    fn a_baseline_of_another_machine_build_or_input_is_not_used() {
        let home = scripted();
        will_measure(&home, &[(1, 1); 5]);
        home.run("report --save-baseline --input-dir other").passes().says("/other");
        for (from, to) in
            [("Abacus", "Slide rule"), ("\"flags\":\"\"", "\"flags\":\"-O\""), ("\"ab\"", "\"cd\"")]
        {
            will_measure(&home, &[(1, 1)]);
            home.edit("paces", from, to);
            home.run("report --check").fails().says("isn't checked").says("fits none");
        }
    }
}
