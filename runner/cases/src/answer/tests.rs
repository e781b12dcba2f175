use super::{is_blank, letters, same};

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

fn each_line(drawing: &str, change: impl Fn(&str) -> String) -> String {
    drawing.lines().map(change).collect::<Vec<_>>().join("\n")
}

#[test]
fn both_fonts_are_read_in_any_two_characters_and_with_any_margin() {
    for (drawing, word) in [(SIX, "HYPI"), (TEN, "XZ")] {
        let spaced = drawing.replace('.', " ");
        for form in [
            drawing.to_owned(),
            each_line(&spaced, |line| line.trim_end().replace('#', "█")),
            drawing.replace('#', "1").replace('.', "0"),
            drawing.replace('#', " ").replace('.', "@"),
            drawing.replace('#', "██").replace('.', "  "),
            format!("\n....\n{}\n....\n", each_line(drawing, |line| format!("...{line}.."))),
            each_line(drawing, |line| format!("    {line}")),
            drawing.replace('#', "# ").replace('.', ". "),
            each_line(&spaced, |line| line.replace(' ', "  ").replace('#', " #")),
            drawing.replace('#', "[]").replace('.', "  "),
            drawing.replace('#', "\x1b[1;33m#\x1b[0m").replace('.', "\x1b[2m.\x1b[m"),
        ] {
            assert_eq!(letters(&form).as_deref(), Some(word), "{form}");
        }
    }
}

#[test]
fn no_drawing_with_a_pixel_changed_passes_for_its_letters() {
    for (at, pixel) in SIX.char_indices().filter(|(_, pixel)| *pixel != '\n') {
        let flipped = if pixel == '#' { "." } else { "#" };
        let drawing = [&SIX[..at], flipped, &SIX[at + 1..]].concat();
        assert!(letters(&drawing).is_none() && !super::may_spell(&drawing, "HYPI"), "{drawing}");
    }
}

#[test]
fn only_the_space_around_an_answer_makes_no_difference() {
    assert!(same(" 42\n", "42") && same(SIX, "HYPI") && same("\n#. \n.#\n", "#.\n.#"));
    assert!(
        !same("042", "42") && !same("4 2", "42") && !same("hypi", SIX) && !same(" #\n#", "#\n#")
    );
}

#[test]
fn a_drawing_of_one_colour_is_blank_but_a_repeated_digit_is_not() {
    assert!(is_blank(" \n") && is_blank("...\n..."));
    assert!(!is_blank("111") && !is_blank(SIX));
}
