//! Each limit, just past it and at ten times the usual size, with 1 GB of memory and 10 s of
//! processor time.

use crate::support::mock::{Mock, Reply, page};
use crate::support::stage::Stage;
use crate::support::{Ran, Sandbox};
use std::fs::File;

const MIB: usize = 1 << 20;

/// Runs the runner under those caps. The system kills a process that goes past either.
fn capped(home: &Sandbox, args: &str) -> Ran {
    let mut shell = home.start("sh", "-c");
    shell.arg(format!("ulimit -d 1000000; ulimit -t 10; exec \"$0\" {args}")).arg(home.program());
    Ran::of(&mut shell)
}

/// `piece`, repeated to just over this many bytes.
fn over(bytes: usize, piece: &str) -> String {
    piece.repeat(bytes / piece.len() + 1)
}

#[test]
fn an_input_in_a_file_or_a_stream() {
    let home = Sandbox::new();
    home.write("a.txt", "1\n".repeat(200_000));
    capped(&home, "2015/2 --input a.txt").passes().says("200000");
    capped(&home, "2015/2 --input - < a.txt").passes().says("200000");
    File::create(home.path("a.txt")).unwrap().set_len((1 << 30) + 1).unwrap();
    capped(&home, "2015/2 --input a.txt").fails().says("a.txt: it is over the limit of 1 GiB");
    capped(&home, "2015/2 --input /dev/zero").fails().says("zero: it is over the limit of 256 MiB");
}

#[test]
fn a_record() {
    let home = Sandbox::new();
    home.write("a.txt", "1");
    let submission = "[[guess]]\npart = 1\nanswer = '9'\nverdict = 'wrong'\n";
    home.write("a.toml", submission.repeat(200));
    capped(&home, "2015/2 --input a.txt --accept").passes();
    home.write("a.toml", over(2 * MIB, submission));
    capped(&home, "2015/2 --input a.txt").fails().says("a.toml: it is over the limit of 2 MiB");
}

#[test]
fn a_puzzle_toml_and_the_number_of_its_examples() {
    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    let (file, example) = ("day2020_01/puzzle.toml", "[[example]]\ninput = 'a'\npart1 = 1\n");
    stage.write(file, example.repeat(150));
    capped(&stage, "2020/1").passes().says("150 correct");
    stage.write(file, example.repeat(1001));
    capped(&stage, "2020/1").fails().says("puzzle.toml: it is over the limit of 1000 examples");
    stage.write(file, over(2 * MIB, "# Long.\n"));
    capped(&stage, "2020/1").fails().says("puzzle.toml: it is over the limit of 2 MiB");
}

#[test]
fn any_other_file() {
    let home = Sandbox::workspace();
    let readme = home.read("README.md");
    home.write("README.md", over(MIB, "Long.\n") + &readme);
    capped(&home, "report --write").passes();
    for name in ["docs/benchmarks.json", "README.md"] {
        home.write(name, over(16 * MIB, "Long.\n"));
        capped(&home, "report --write")
            .fails()
            .says(&format!("{name}: it is over the limit of 16 MiB"));
    }
}

#[test]
fn a_page() {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::workspace());
    home.run("new 2020/1").passes();
    let example = "<p>For example, take these, of which there are <code><em>3</em></code>:</p><pre>a\nb</pre>";
    for (html, refusal) in [
        (example.repeat(400), ""),
        (over(256 << 10, "word "), "limit of 256 KiB"),
        ("<em>".repeat(2001), "limit of 2000"),
        ("<p>a</p>".repeat(2001), "limit of 2000"),
    ] {
        mock.next("/1", Reply::Whole(200, page(0).replace("<ul>", &(html + "<ul>"))));
        capped(&home, "fetch 2020/1").exits(i32::from(!refusal.is_empty())).says(refusal);
    }
}

#[test]
fn a_source_file_that_is_imported() {
    let home = Sandbox::workspace();
    home.write("old/Cargo.toml", "package.name = 'aoc2020'");
    let nested = |depth| format!("fn main() {}{}", "{".repeat(depth), "}".repeat(depth));
    for (code, outcome) in [
        (nested(100) + &"fn f() {}\n".repeat(3000), "found 1 day"),
        (nested(201), "day01.rs is over the limit of 200 nested"),
        (nested(100_000), "day01.rs is over the limit of 200 nested"),
        (over(16 * MIB, "// Long.\n"), "day01.rs is over the limit of 16 MiB"),
    ] {
        home.write("old/src/bin/day01.rs", code);
        capped(&home, "import old").fails().says(outcome);
    }
}

#[test]
fn an_answer_and_what_a_solver_prints_in_a_test() {
    let home = Sandbox::new();
    home.write("a.txt", over(10_000, "x"));
    capped(&home, "2017/1 --part 1 --input a.txt").passes();
    home.write("a.txt", over(256 << 10, "x"));
    let ran = capped(&home, "2017/1 --part 1 --input a.txt");
    assert!(ran.fails().says("the answer is over the limit of 256 KiB").out.len() < 1000);

    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    stage.write("day2020_01/puzzle.toml", "[[example]]\ninput = 'a'\npart1 = 2");
    stage.edit("day2020_01/src/lib.rs", "* 1 ", "* { print!(\"{}\", \"x\".repeat(17 << 20)); 1 } ");
    let ran = stage.cargo("test -p day2020_01 --bins");
    assert!(
        ran.code == Some(101) && ran.out.len() < 17 * MIB && ran.out.contains("limit of 16 MiB")
    );
}
