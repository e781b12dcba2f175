//! Inputs as people really save them, and their limits.

use crate::support::{Ran, Sandbox, utf16};
use std::io;
use std::process::Stdio;

/// Runs 2015/2 on `content`, from a file and from standard input.
fn both_ways(home: &Sandbox, content: &[u8]) -> [Ran; 2] {
    home.write("my ínput/a.txt", content);
    let from_file = Ran::of(home.command("2015/2 --json --input").arg("my ínput/a.txt"));
    [from_file, home.feed("2015/2 --json --input -", content)]
}

#[test]
fn line_ends_and_encodings_make_no_difference() {
    let home = Sandbox::new();
    let big_endian: Vec<_> = "\u{feff}1\n20".encode_utf16().flat_map(u16::to_be_bytes).collect();
    let texts = ["1\n20", "1\r\n20\r\n", "1\r20\r", "\u{feff}1\n20\n", "1\n20\n\n\r\n\n"];
    for content in texts.map(Vec::from).into_iter().chain([utf16("1\n20\n"), big_endian]) {
        for ran in both_ways(&home, &content) {
            ran.passes().has("answer", "21 210");
        }
    }
}

#[test]
fn spaces_are_never_trimmed() {
    let rows = Sandbox::new().feed("2015/1 --json --input -", "  a\r\nb \r\n\r\n").rows();
    assert_eq!([&rows[0]["answer"], &rows[1]["answer"]], ["  a", "b "]);
}

#[test]
fn what_is_no_input_is_named_for_what_it_is() {
    let home = Sandbox::new();
    let cases: [(&[u8], &str); 13] = [
        (b"", "empty"),
        (b"\r\n \n", "empty"),
        (b"Puzzle inputs differ by user.  Log in.", "login page"),
        (b"Don't ask for this before it unlocks!", "locked puzzle"),
        (b"<!DOCTYPE HTML>\n<html>", "web page"),
        (
            b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n",
            "Git LFS pointer",
        ),
        (b"U2FsdGVkX19kZW1v\n", "encrypted"),
        (b"\0GITCRYPT\0\xff\x01", "git-crypt unlock"),
        (b"<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> laptop\n", "line 1 starts a conflict"),
        (b"404 Not Found", "error page"),
        (b"1\n\x89PNG", "isn't text: line 2"),
        (b"1\0\n\0", "UTF-16 with no byte-order mark"),
        (b"\xff\xfe1\0\n", "isn't text"),
    ];
    for (content, cause) in cases {
        for ran in both_ways(&home, content) {
            ran.fails().has("status", "error error").says(cause);
        }
    }
    home.run("2015/2 --input gone.txt").fails().says("gone.txt: there is no such file");
}

#[test]
fn a_parse_error_shows_file_line_column_and_a_caret() {
    let home = Sandbox::new();
    home.write("a.txt", "1\n\u{a0}\t2é\u{1b}\n");
    let shown = "error: a.txt:2:4: expected the end of the line\n  \u{a0} 2é\u{fffd}\n     ^\n";
    assert_eq!(home.run("2015/2 --input a.txt").fails().err, shown);
}

#[test]
fn an_error_on_a_huge_line_shows_only_what_is_around_the_caret() {
    let ran = Sandbox::new().feed("2015/2 --input -", " ".repeat(1_000_000) + &"9".repeat(1000));
    ran.fails().says("standard input:1:1000001: expected a number from 0 to 18446744073709551615");
    let [_, line, caret] = ran.err.lines().collect::<Vec<_>>()[..] else { panic!("{}", ran.err) };
    assert_eq!(line.chars().position(|c| c == '9'), caret.find('^'));
    assert!(line.chars().count() <= 80);
}

#[test]
fn an_endless_standard_input_is_refused() {
    let home = Sandbox::new();
    let mut child = home.command("2015/2 --input -").stdin(Stdio::piped()).spawn().unwrap();
    io::copy(&mut io::repeat(b'1'), &mut child.stdin.take().unwrap()).unwrap_err();
    Ran::from(child.wait_with_output().unwrap()).fails().says("limit of 256 MiB");
}

#[test]
fn the_input_folder_moves_by_flag_or_by_variable() {
    let home = Sandbox::new().with("AOC_INPUT_DIR", "one");
    home.write("one/2015/day1.txt", "first");
    home.write("two/2015/day1.txt", "second");
    home.run("2015/1 --json --part 1").has("answer", "first").has("input", "one/2015/day1.txt");
    home.run("2015/1 --json --part 1 --input-dir two").has("answer", "second");
}

#[test]
#[cfg(unix)]
fn a_linked_input_folder_and_a_linked_record_stay_links() {
    let home = Sandbox::new();
    home.write("private/2015/day1.txt", "x");
    home.write("kept.toml", "");
    std::os::unix::fs::symlink("private", home.path("input")).unwrap();
    std::os::unix::fs::symlink("../../kept.toml", home.path("private/2015/day1.toml")).unwrap();
    home.run("2015/1 --accept").passes();
    assert!(home.read("kept.toml").contains("part1 = \"x\""));
}
