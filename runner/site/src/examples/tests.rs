//! Which examples are found on a page. The pages are invented, and written in the site's manner.

mod pages;

use super::{answer_for, candidates, pairs};
use crate::Page;
use cases::Part;

fn page(parts: &[&str]) -> Page {
    Page::parse(pages::page_of(parts)).unwrap()
}

/// `expected` has `input=answer` for each pair, and `|` between the parts. In it and in
/// `real_input`, `/` is a line break.
#[track_caller]
fn finds(real_input: &str, parts: &[&str], expected: &str) {
    let mut found = Vec::new();
    for part in pairs(&page(parts).articles, &real_input.replace('/', "\n")) {
        let pairs = part.iter().map(|pair| format!("{}={}", pair.input, pair.answer));
        found.push(pairs.collect::<Vec<_>>().join(" ").replace('\n', "/"));
    }
    assert_eq!(found.join(" | "), expected);
}

/// Real inputs.
const NAMES: &str = "fig/plum/quince/";
const POINTS: &str = "12,7/30,41/5,19/";
const NUMBERS: &str = "12,7,30,41,5,19/";

const TWO_SHELVES: &str = "For example, take this shelf:\n[a/b]\nIt holds {2} jars.
    Here is a larger example:\n[c/d/e]\nThat one holds {3}.\nHow many jars are on yours?";

#[test]
fn pictures_and_working_are_not_the_input() {
    let part = "The label on the door says:\n[PANTRY]\nA cracked jar counts {0}.
        Suppose you have this shelf:\n[a/b]\nAfter a night, the example becomes:\n[b/a]
        For example, if you nudge a jar, it wobbles:\n[b/~a]
        Consider this week:\n[Initial state:/a/b]\nThe jars weigh `4 + 5 = <em>9</em>` in all.
        <em>What do they weigh on day <code>7</code>?</em>";
    finds(NAMES, &[part], "a/b=9");
}

#[test]
fn each_result_goes_with_the_input_that_it_follows() {
    finds(NAMES, &[TWO_SHELVES], "a/b=2 c/d/e=3");
}

#[test]
fn part_two_goes_on_with_the_last_example_unless_it_names_or_shows_another() {
    for (part, expected) in [
        ("With lids, that makes {6}.", "c/d/e=6"),
        ("The first example has {4} lids. The larger example has {6}.", "a/b=4 c/d/e=6"),
        ("Take the same shelf again:\n[a/b]\nIt has {4} lids.", "a/b=4"),
        ("That makes {6}.\nHere's another example:\n[f/g]\nIt has {8}.", "c/d/e=6 f/g=8"),
    ] {
        finds(NAMES, &[TWO_SHELVES, part], &format!("a/b=2 c/d/e=3 | {expected}"));
    }
}

#[test]
fn examples_in_prose_and_in_lists_count() {
    let part = "Suppose the recipe is `1,2,3`:\n- Stir {1} time.\n- Stir {2} times.
        In this example, the `50`th stir takes `12` seconds.\nHere are more examples:
        - `4,4` takes `8` seconds (`4` for each).\n- `9` takes `3 * 3 = 9`, since `3` is its root.
        How long does your `50`th stir take?";
    finds(NUMBERS, &[part], "1,2,3=12 4,4=8 9=9");
}

#[test]
fn a_series_of_blocks_has_its_results_above_or_below_each() {
    finds(
        NAMES,
        &["Here are some examples:\n- Worth {1}:\n[a/b]\n- Worth {2}:\n[c/d]"],
        "a/b=1 c/d=2",
    );
    finds(NAMES, &["Here are some examples:\n[a/b]\nWorth {1}.\n[c/d]\nWorth {2}."], "a/b=1 c/d=2");
}

#[test]
fn what_is_in_doubt_is_left_out() {
    for part in [
        "For example:\n[a/b]\nThere are {7} red jars and {5} blue ones.\nWhat is their product?",
        "For example:\n[a/b]\nNothing is counted here.",
        "Suppose one lid says `cherry`. Suppose the other says `damson`. Together they give {3}.",
        "For example:\n- `ab` is sealed.\n- `cd` leaks through `2` cracks.",
        "The shelf leans:\n[a/b]\nIn total, {3} jars fall.",
    ] {
        finds(NAMES, &[part], "");
    }
}

#[test]
fn a_list_of_an_inputs_pieces_or_steps_holds_no_examples() {
    finds(
        NAMES,
        &["For example:\n[a/b]\nThat is {2}.\nMore examples of lines:\n- `c` is {1}."],
        "a/b=2",
    );
    finds(
        NAMES,
        &["For example:\n- `up` leads to `1`.\n- `in` leads to `2`.\nYou end at {2}."],
        "",
    );
}

const LAMPS: &str = "You have a list of lamps (your puzzle input). For example:\n[1,0/2,1]\n";

#[test]
fn a_picture_of_the_example_is_not_taken_for_an_input() {
    for picture in [
        "For example, you could draw a box like this:\n[.OO/.OO]",
        "For each of these, here is a wire that reaches it:\n[1,0: >/2,1: >>v]",
        "For example, here is one way to order them:\n[2,1/1,0]",
        "Consider the lamp at `2,1`:\n[.../..#]",
    ] {
        let part = format!("{LAMPS}{picture}\nThe largest box in this example has area {{4}}.");
        finds(POINTS, &[&part], "1,0/2,1=4");
    }
    finds(
        POINTS,
        &[&format!("{LAMPS}In this small example, the best row is worth {{4}}:\n[1,0]")],
        "1,0/2,1=4",
    );
}

#[test]
fn a_block_that_is_called_an_example_is_one_though_it_has_new_characters() {
    for caption in ["Here is a larger example:", "For example:", "Suppose you had these:"] {
        let part = format!("{LAMPS}It takes {{4}}.\n{caption}\n[-1,0/3,3]\nIt takes {{5}}.");
        finds(POINTS, &[&part], "1,0/2,1=4 -1,0/3,3=5");
    }
}

#[test]
fn a_bound_a_mark_or_a_number_in_passing_is_no_result() {
    let one = format!("{LAMPS}It takes {{4}} steps.");
    for two in [
        "In the example above, each would need more than {100} steps.",
        "In this example, each takes at least {100} steps.",
        "After a step, two lamps share a place, marked `2`.",
        "So the lamp on the left is `105` paces away.",
    ] {
        finds(POINTS, &[&one, two], "1,0/2,1=4 | ");
    }
}

#[test]
fn a_result_that_introduces_a_block_goes_with_that_block() {
    let rest = "It has a total of `10`.\nThis list has a total of {12}:\n[6,6]";
    finds(POINTS, &[&format!("{LAMPS}{rest}")], "1,0/2,1=10 6,6=12");
    finds(POINTS, &[&format!("{LAMPS}Here is another example:\n[5,5]\n{rest}")], "5,5=10 6,6=12");
    finds(POINTS, &[&format!("{LAMPS}This list has a total of {{12}}:\n[.#/#.]")], "1,0/2,1=12");
}

#[test]
fn a_block_that_is_unlike_the_real_input_is_no_example() {
    for (real_input, block) in [
        (POINTS, "..#/#.."),
        (POINTS, "1,0 goes to 2,1/2,1 stays"),
        (POINTS, "10/21"),
        (NUMBERS, "1,0/2,1"),
        ("fig/plum//quince", "a/b"),
    ] {
        finds(real_input, &[&format!("For example:\n[{block}]\nThat makes {{4}}.")], "");
    }
}

#[test]
fn the_example_is_found_behind_a_picture_and_may_differ_a_little_from_the_real_input() {
    let junk = format!("{0}/{0}", "ab?".repeat(70));
    for (real_input, block) in [
        (POINTS, "-1,0/2,1"),
        (NAMES, "jar_1/jar_2"),
        (NUMBERS, "1,0,/2,1"),
        ("1\t2/3\t4", "5 6/7 8"),
        (&junk, "abab"),
    ] {
        let part =
            format!("Here is a shelf:\n[|__|]\nYours is like this:\n[{block}]\nIt has {{4}}.");
        finds(real_input, &[&part], &format!("{block}=4"));
    }
}

#[test]
fn the_result_of_a_picture_does_not_go_to_the_example_before_it() {
    let part = format!("{LAMPS}It takes {{4}}.\nSuppose it were dark:\n[.#/#.]\nIt takes {{5}}.");
    finds(POINTS, &[&part], "1,0/2,1=4");
}

#[test]
fn the_first_input_needs_few_words_to_announce_it() {
    for caption in ["The shelves look like this:", "Suppose they would be filled as follows:"] {
        finds(NAMES, &[&format!("{caption}\n[a/b]\nThat is {{2}}.")], "a/b=2");
    }
}

#[test]
fn the_first_state_of_a_run_is_the_input_if_the_page_showed_none() {
    let run = "[Initial state:/a/b//After a day:/b/a]";
    finds(NAMES, &[&format!("Here is an example:\n{run}\nThat is {{2}}.")], "a/b=2");
}

#[test]
fn a_sentence_can_suppose_an_input_of_one_line() {
    let one = "For example, if your key were `lamps`, row one would be `lamps-1`:\n[.#/#.]
        In this example, `81` cells are lit.\nHow many cells are lit?";
    let two = "Suppose the key is `torch`. It has {3} rows. With `lamps`, there are {9}.";
    finds("beacon", &[one, two], "lamps=81 | torch=3 lamps=9");
    finds("370", &["For example, given a stride of `3`, you walk far. You end at {8}."], "3=8");
}

#[test]
fn a_piece_of_an_input_in_a_sentence_is_no_example() {
    finds(POINTS, &["Suppose a lamp is at `10,21`. Its brightness is {31}."], "");
    finds("a1,b2,c3", &["Suppose the jars are called `abcde`. That makes {5}."], "");
}

/// A part that works through the example `a/b`, and highlights nothing but what `text` does.
fn old_part(text: &str) -> String {
    format!("For example:\n[a/b]\n{text}")
}

#[test]
fn a_result_that_is_not_highlighted_is_told_by_the_words_around_it() {
    for text in [
        "So `7` jars are left on shelf `2`.\nHow many jars are left?",
        "In total there are `7`, all but jar `2`.\nHow many are left?",
        "The heaviest shelf has a weight of `7`. Jar `2` is light.\nWhat is the heaviest weight?",
        "The last one that falls is `7`.\nWhich falls last?",
        "In total, that is <em>7</em> of them.\nHow many are left?",
        "So the weight is `7`, and the height is `3 + 6 = 9`.\nWhat is the weight at height 9?",
    ] {
        finds(NAMES, &[&old_part(text)], "a/b=7");
    }
}

#[test]
fn a_word_is_a_result_unless_the_question_asks_for_a_number() {
    for text in ["After that, the top jar is `oak`.", "In this example, `oak` is on top."] {
        finds(NAMES, &[&old_part(&format!("{text}\nWhich jar is on top?"))], "a/b=oak");
        finds(NAMES, &[&old_part(&format!("{text}\nHow many jars are below it?"))], "");
    }
}

#[test]
fn a_name_a_symbol_or_a_number_of_the_task_is_no_result() {
    for text in [
        "So the first to stop might be robot `0`.\nHow many jars fall?",
        "In this example, the full jars are drawn as {O}.\nHow many jars are full?",
        "So you need to stack them to a height of `90`.\nHow many jars does that take?",
        "So far the total is `3`. In the end, the example stops at jar `5`.\nHow many jars fall?",
    ] {
        finds(NAMES, &[&old_part(text)], "");
    }
}

#[test]
fn part_two_need_not_highlight_its_result_but_must_speak_of_the_example() {
    let one = old_part("That is {2}.");
    finds(NAMES, &[&one, "In the example above, the total is now `6`."], "a/b=2 | a/b=6");
    let one = old_part("So the total is `2`.");
    finds(NAMES, &[&one, "So each lid has a weight of `6`."], "a/b=2 | ");
}

#[test]
fn a_list_that_ends_a_part_needs_no_announcement() {
    let list = "- `3,4`, worth `3 + 4 = 7`.\n- `1,2` and `2,1` both give `3`, since `0` is free.";
    finds(NUMBERS, &[&format!("Add them up.\n{list}\nWhat is yours worth?")], "3,4=7 1,2=3");
    finds(NUMBERS, &["Add them up.\n- Lamp `1` is worth `2`.\n- Lamp `3` is worth `6`."], "");
}

#[test]
fn an_items_result_is_not_in_its_explanation() {
    finds(NUMBERS, &["For example:\n- `3,4` gives `12`: it has `2` numbers."], "3,4=12");
}

#[test]
fn an_item_that_is_unlike_the_real_input_is_left_out_of_its_list() {
    let part = "For example:\n- `1,2` gives `3`.\n- `2,2` gives `4`.\n- `2,5` gives `7`.
        - `two` gives `2`.";
    finds(NUMBERS, &[part], "1,2=3 2,2=4 2,5=7");
}

#[test]
fn a_list_of_steps_or_of_ways_holds_no_examples() {
    for part in [
        "For example:\n- `1` grows to `12`.\n- `12` grows to `123`.",
        "For example, starting at `5`:\n- `1` leads to `6`.\n- `2` leads to `8`.",
        "For example, these fill a crate:\n- `1` and `9`\n- `4` and `6`",
    ] {
        finds(NUMBERS, &[part], "");
    }
}

#[test]
fn a_chosen_input_gets_its_own_result_or_else_the_last_one() {
    let page = page(&[TWO_SHELVES]);
    assert_eq!(answer_for(&page, Part::One, "a\nb").as_deref(), Some("2"));
    assert_eq!(answer_for(&page, Part::One, "#.\n.#").as_deref(), Some("3"));
    assert_eq!(answer_for(&page, Part::Two, "a\nb"), None);
}

#[test]
fn neither_a_run_of_states_nor_the_input_itself_makes_a_pair() {
    finds(NAMES, &["For example:\n[a/b//b/a]\nThat is {2}."], "");
    finds("beacon", &["For example, if the key is `lamps`, so the word is {lamps}.\nWhich?"], "");
}

#[test]
fn code_in_the_prose_is_offered_after_the_blocks_if_it_looks_like_the_input() {
    let page = page(&["Take `1,2`, `oak` and `1,2`:\n[#.]\n- Or `3,4`."]);
    let texts: Vec<_> = candidates(&page, "5,6").into_iter().map(|(_, text)| text).collect();
    assert_eq!(texts, ["#.", "1,2", "3,4"]);
}
