//! Answers that are drawn letters. The mirror's answer is its input.

use crate::support::mock::Mock;
use crate::support::{Ran, Sandbox};

/// The wide Y touches the next letter, and the I has a margin of its own.
const SIX: &str = "\
#..#.#...####...###
#..#.#...##..#...#.
####..#.#.#..#...#.
#..#...#..###....#.
#..#...#..#......#.
#..#...#..#.....###";

const TEN: &str = "\
#....#..######
#....#.......#
.#..#........#
.#..#.......#.
..##.......#..
..##......#...
.#..#....#....
.#..#...#.....
#....#..#.....
#....#..######";

fn show(drawing: &str, record: &str) -> Ran {
    let home = Sandbox::new();
    home.write("a.txt", drawing);
    home.write("a.toml", record);
    home.run("2017/1 --part 1 --json --input a.txt")
}

#[test]
fn a_drawing_keeps_its_form_and_passes_for_its_letters_unless_a_pixel_differs() {
    let coloured = SIX.replace('#', "\x1b[1;33m#\x1b[0m");
    let ran = show(&coloured, "part1 = 'HYPI'");
    ran.passes().has("letters", "HYPI").has("status", "correct").has("answer", &coloured);
    show(&SIX.replacen('#', ".", 1), "part1 = 'HYPI'")
        .fails()
        .has("status", "wrong")
        .has("letters", "-");
}

#[test]
fn a_blank_drawing_or_other_letters_are_wrong() {
    for drawing in [&SIX.replace('#', "."), &SIX.replace('.', "#"), "nothing", TEN] {
        show(drawing, "part1 = 'HYPI'").fails().has("status", "wrong");
    }
}

#[test]
fn not_even_force_records_a_blank_answer() {
    let home = Sandbox::new();
    home.write("a.toml", "part1 = 'HYPI'");
    for blank in [&SIX.replace('#', "."), "nothing"] {
        home.write("a.txt", blank);
        home.run("2017/1 --part 1 --input a.txt --accept --force").fails().says("blank");
    }
    assert_eq!(home.read("a.toml"), "part1 = 'HYPI'");
}

#[test]
fn a_letter_that_the_font_lacks_is_left_to_the_eye_and_the_others_still_count() {
    let tee = SIX.replace(".....###", "......#.");
    show(&tee, "part1 = 'HYPT'").passes().has("status", "unchecked").has("letters", "-");
    show(&tee, "part1 = 'HYRT'").fails();
    show(SIX, "part1 = 'HYPT'").fails();
}

#[test]
fn a_record_that_holds_a_drawing_still_checks_it() {
    let record = |drawing: &str| format!("part1 = '''\n{drawing}\n'''");
    show(&SIX.replace('#', "X"), &record(SIX)).passes().has("status", "correct");
    show("\n#.\n.# ", &record("#.\n.#")).passes().has("status", "correct");
    show(TEN, &record(SIX)).fails();
}

#[test]
fn the_letters_are_shown_beside_the_drawing_accepted_and_sent() {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::new());
    home.write("input/2017/day1.txt", SIX.replacen('#', ".", 1));
    home.run("submit 2017/1 --force").fails().says("held back").says("--answer");
    home.write("input/2017/day1.txt", SIX);
    home.run("2017/1 --accept").passes().says(" HYPI  unchecked").says("        ####..#.#");
    assert!(home.read("input/2017/day1.toml").contains("part1 = \"HYPI\""));
    home.run("submit 2017/1");
    let sent: Vec<_> = mock.requests("answer").into_iter().map(|request| request.body).collect();
    assert_eq!(sent, ["level=1&answer=HYPI"]);
}
