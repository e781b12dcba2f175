//! What `fetch` writes into `puzzle.toml`, and how `--block` mends it.

use super::pages::page_of;
use super::{MANIFEST, with_day};
use crate::support::Sandbox;
use crate::support::mock::{Mock, Reply, page};
use crate::support::stage::Stage;

const JARS: &str =
    "For example:\n[a/b]\nIt has {2}.\nHere is a larger example:\n[c/d/e]\nIt has {3}.";
/// Blocks 1 and 2 are examples, and block 3 is a picture.
const SHELF: &str =
    "For example:\n[a/b]\nIt has {2}.\nHere is a larger example:\n[c/d/e]\nIt has {3}.
    It looks like this:\n[X/Y/Z]";
const FIRST: &str = "[[example]]\ninput = \"a\\nb\"\npart1 = 2\n";
const SECOND: &str = "[[example]]\ninput = \"c\\nd\\ne\"\npart1 = 3\n";
const PROPOSED: &str = "guess = \"part2\"\npart2 = 6\n";

/// The next page has these parts, and shows each but the last as solved.
fn serve(mock: &Mock, parts: &[&str]) {
    let solved = "</article><p>Your puzzle answer was <code>7</code>.</p><article";
    mock.next("/1", Reply::Whole(200, page_of(parts).replace("</article><article", solved)));
}

/// A day whose part 1 is solved and has these examples, once this part 2 is fetched.
fn after_part_one(examples: &str, part_two: &str) -> Sandbox {
    let (mock, home) = with_day(0);
    home.write(MANIFEST, examples);
    serve(&mock, &[SHELF, part_two]);
    home.run("fetch 2020/1").passes();
    home
}

#[test]
fn block_takes_another_block_in_place_of_the_proposed_one() {
    let (_mock, home) = with_day(2);
    home.run("fetch 2020/1").passes();
    home.run("fetch 2020/1 --block 2").passes().says(
        "example 1 in day2020_01/puzzle.toml, part 1 = 3, part 2 = 300\n  | p\n  | q\n  | '''\n",
    );
    assert_eq!(home.read(MANIFEST).matches("[[example]]").count(), 1);
    home.edit(MANIFEST, "part1 = 3", "part1 = 15 # corrected");
    home.run("fetch 2020/1 --block 1").passes().says("part 1 = 15, part 2 = 300\n  |   x <");
    assert!(home.read(MANIFEST).contains("part1 = 15 # corrected"));
    home.run("fetch 2020/1 --block 3").exits(2).says("2 blocks");
}

#[test]
fn several_examples_are_proposed_and_part_two_adds_to_each_or_brings_its_own() {
    let two = "The first example has {07}.\nHere is another example:\n[f]\nIt has {9}.\nSo:\n[g]";
    let (mock, home) = with_day(0);
    serve(&mock, &[JARS]);
    home.run("fetch 2020/1")
        .passes()
        .says("proposed example 2 in day2020_01/puzzle.toml, part 1 = 3");
    serve(&mock, &[JARS, two]);
    home.run("fetch 2020/1").passes();
    let expected = "title = ''\n\n# Mine.\n\
        [[example]]\ninput = '''\na\nb\n'''\nguess = true\npart1 = 2\npart2 = \"07\"\n\n\
        [[example]]\nguess = true\ninput = '''\nc\nd\ne\n'''\npart1 = 3\n\n\
        [[example]]\nguess = true\ninput = \"f\"\npart2 = 9\n";
    assert_eq!(home.read(MANIFEST), expected);
    home.run("fetch 2020/1 --block 4").passes();
    assert_eq!(home.read(MANIFEST), expected.replace("\"f\"", "\"g\""));
}

#[test]
fn part_two_joins_the_example_of_part_one_even_where_that_was_corrected() {
    for second in [SECOND, "[[example]]\ninput = 'cde'\npart1 = 3\n"] {
        let home = after_part_one(&[FIRST, second].concat(), "Now it has {6}.");
        assert_eq!(home.read(MANIFEST), [FIRST, second, PROPOSED].concat());
    }
}

#[test]
fn after_part_one_a_block_goes_to_the_proposal_of_part_two() {
    let home = after_part_one(&[FIRST, SECOND].concat(), "Now it has {6}.");
    home.run("fetch 2020/1 --block 1").passes().says("proposed example 1").says("part 2 = 6");
    assert_eq!(home.read(MANIFEST), [FIRST, PROPOSED, SECOND].concat());
    home.run("fetch 2020/1 --block 3").passes();
    let own = "\n[[example]]\nguess = true\ninput = '''\nX\nY\nZ\n'''\npart2 = 6\n";
    assert_eq!(home.read(MANIFEST), [FIRST, SECOND, own].concat());
    home.run("fetch 2020/1 --block 2").passes();
    assert_eq!(home.read(MANIFEST), [FIRST, SECOND, PROPOSED].concat());
}

#[test]
fn a_block_leaves_the_proposal_of_a_solved_part_one_alone() {
    let (_mock, home) = with_day(1);
    let ran = home.run("fetch 2020/1 --block 2");
    ran.passes().says("toml, part 1 = 3\n  |   x <").says("toml, part 2 = 300\n  | p\n");
}

#[test]
fn a_proposal_that_the_user_has_added_to_is_kept_when_it_takes_a_block() {
    for (from, to) in [
        ("part2 = 6", "part2 = 6\nparams = { days = 80 }"),
        ("part2 = 6", "part2 = 6 # Is it?"),
        ("[[example]]\nguess", "# Odd.\n[[example]]\nguess"),
    ] {
        let home = after_part_one(FIRST, "Here is another example:\n[f]\nIt has {6}.");
        home.edit(MANIFEST, from, to);
        let before = home.read(MANIFEST);
        home.run("fetch 2020/1 --block 1").passes();
        assert_eq!(home.read(MANIFEST), before.replace("\"f\"", "'''\na\nb\n'''"));
    }
}

#[test]
fn a_comment_on_a_proposed_answer_is_never_dropped() {
    let home = after_part_one(&[FIRST, SECOND].concat(), "Now it has {6}.");
    home.edit(MANIFEST, "part2 = 6", "part2 = 6 # Is it?");
    home.run("fetch 2020/1 --block 1").fails().says("has your comment");
    home.edit(MANIFEST, "6 # Is it?", "6");
    home.edit(MANIFEST, "guess =", "# Is it?\nguess =");
    home.run("fetch 2020/1 --block 1").passes();
    assert!(home.read(MANIFEST).contains("# Is it?\nguess = false"));
}

#[test]
fn nothing_is_proposed_from_an_unclear_page_until_a_block_is_chosen() {
    let (mock, home) = with_day(0);
    home.write(MANIFEST, "");
    mock.next("/1", Reply::Whole(200, page(0).replace("<code><em>3</em></code>", "some")));
    home.run("fetch 2020/1").passes().says("no example is clear").says(" 2,   3 lines: p");
    assert!(!home.read(MANIFEST).contains("guess"));
    home.run("fetch 2020/1 --block 2").passes().says("add its answer there").says("\n  | p\n");
}

#[test]
fn a_block_of_part_two_takes_that_parts_answer_to_an_example_of_its_own() {
    let (mock, home) = with_day(0);
    let two = page(2).replace("<p>Each cup", "<pre>sip\n</pre><p>Each cup");
    mock.next("/1", Reply::Whole(200, two));
    home.run("fetch 2020/1").passes().says("part 1 = 3, part 2 = 300");
    let ran = home.run("fetch 2020/1 --block 3");
    ran.passes().says("toml, part 1 = 3\n  |   x <").says("toml, part 2 = 300\n  | sip\n");
}

#[test]
fn one_example_serves_both_parts_and_each_answer_is_a_test_once_its_star_is_earned() {
    let (mock, mut stage) = (Mock::start(), Stage::new());
    stage.add_counting_day("2020/1", "day2020_01");
    for (name, value) in mock.variables() {
        stage = stage.with(name, value);
    }
    stage.run("fetch 2020/1").passes();
    stage.run("submit 2020/1").passes().says("example 1 passes, and is now a test");
    assert_eq!(stage.read(MANIFEST).matches("\n[[example]]").count(), 1);

    stage.edit(MANIFEST, "part2 = 300", "part2 = 301");
    stage.run("2020/1 --example").passes().says("proposed");
    stage.edit(MANIFEST, "\npart1 = 3", "\npart1 = 4");
    stage.run("2020/1 --example").fails();
    stage.edit(MANIFEST, "\npart1 = 4", "\npart1 = 3");
    stage.edit(MANIFEST, "part2 = 301", "part2 = 300");

    stage.run("submit 2020/1").passes().says("example 1 passes, and is now a test");
    stage.edit(MANIFEST, "part2 = 300", "part2 = 301");
    stage.run("2020/1 --example").fails();
}

#[test]
fn the_blocks_are_listed_only_when_asked_for_or_when_the_open_part_has_no_example() {
    let (mock, home) = with_day(0);
    serve(&mock, &[SHELF]);
    home.run("fetch 2020/1").passes().says("`cargo day fetch 2020/1 --blocks`").omits("lines: X");
    let before = home.read(MANIFEST);
    home.run("fetch 2020/1 --blocks").passes().says("--block N").says(" 3,   3 lines: X");
    assert_eq!((mock.requests("/1").len(), home.read(MANIFEST)), (1, before));

    serve(&mock, &[SHELF, "Now count the lids."]);
    let ran = home.run("fetch 2020/1");
    ran.passes().says("no example is clear from the page for part 2").says("lines: X");

    home.run("fetch 2020/2 --blocks").passes().says(" 2,   3 lines: p");
    home.run("fetch 2020 --blocks").exits(2).says("exactly one puzzle");
    home.run("fetch 2020/1 --blocks --block 1").exits(2).says("cannot be used with");
}

#[test]
fn a_chosen_block_comes_with_its_own_result_and_one_that_is_there_already_says_so() {
    let (mock, home) = with_day(0);
    home.write(MANIFEST, SECOND);
    serve(&mock, &[SHELF]);
    home.run("fetch 2020/1 --block 1").passes().says("part 1 = 2\n  | a\n");
    home.run("fetch 2020/1 --block 2").passes().says("example 1 has that block already");
}

#[test]
fn an_example_that_is_only_for_part_two_takes_a_block_in_place() {
    let (mock, home) = with_day(0);
    home.write(MANIFEST, format!("{FIRST}[[example]]\ninput = \"c\\nd\\ne\"\n{PROPOSED}"));
    serve(&mock, &[SHELF, "Now it has {6}."]);
    home.run("fetch 2020/1 --block 3").passes().says("example 2 in").says("part 2 = 6\n  | X\n");
    assert_eq!(home.read(MANIFEST).matches("[[example]]").count(), 2);
}

#[test]
fn examples_of_one_line_take_one_line_each() {
    let one = "For example:\n- `ab` is worth {1}.\n- `a` is worth {2}.";
    let (mock, home) = with_day(0);
    serve(&mock, &[one]);
    home.run("fetch 2020/1").passes();
    serve(&mock, &[one, "For example:\n- `a` is worth {5}.\n- `c` is worth {6}."]);
    home.run("fetch 2020/1").passes();
    let expected = r#"title = ''

# Mine.
example = [
    { guess = true, input = "ab", part1 = 1 },
    { guess = true, input = "a", part1 = 2, part2 = 5 },
    { guess = true, input = "c", part2 = 6 },
]
"#;
    assert_eq!(home.read(MANIFEST), expected);
}

#[test]
fn a_list_that_the_user_wrote_is_added_to_and_keeps_its_comments() {
    let list = "example = [\n  { input = \"c\\nd\\ne\", part1 = 3 }, # mine\n]\n";
    let home = after_part_one(list, "Now it has {6}.\nHere is another example:\n[f]\nIt has {9}.");
    let expected = "example = [\n  { input = \"c\\nd\\ne\", part1 = 3, guess = \"part2\", part2 = 6 }, \
        # mine\n    { guess = true, input = \"f\", part2 = 9 },\n]\n";
    assert_eq!(home.read(MANIFEST), expected);
}

#[test]
fn code_in_the_prose_is_offered_where_nothing_is_proposed() {
    let (mock, home) = with_day(0);
    serve(&mock, &["A lid marked `3+4` or `oak` is shut.\nThat makes {7}."]);
    home.run("fetch 2020/1").passes().says("no example is clear");
    home.run("fetch 2020/1 --blocks").passes().says(" 1,    1 line: oak").omits("3+4");
    home.run("fetch 2020/1 --block 1").passes();
    assert!(home.read(MANIFEST).contains("    { guess = true, input = \"oak\", part1 = 7 },\n"));
}
