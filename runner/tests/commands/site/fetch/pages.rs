//! Which examples are found on a page. The pages are invented, and written in the site's manner.

use runner_site::examples::pairs;
use runner_site::page::Page;

/// Each line of `part` is a paragraph, an item after `- `, or a block in brackets with `/` for its
/// line breaks. Code is between backticks, and highlighted code between braces.
fn article(part: &str) -> String {
    let mut html = String::new();
    for line in part.lines() {
        let mut line = line.trim().replace('{', "<code><em>").replace('}', "</em></code>");
        while line.contains('`') {
            line = line.replacen('`', "<code>", 1).replacen('`', "</code>", 1);
        }
        let element = if let Some(item) = line.strip_prefix("- ") {
            format!("<ul><li>{item}</li></ul>")
        } else if let Some(block) = line.strip_prefix('[') {
            format!("<pre><code>{}</code></pre>", block.replace(['/', ']'], "\n"))
        } else {
            format!("<p>{line}</p>")
        };
        html += &element;
    }
    format!("<article class='day-desc'>{html}</article>")
}

/// A page whose parts are written as for [`article`].
pub fn page_of(parts: &[&str]) -> String {
    format!("<main>{}</main>", parts.iter().copied().map(article).collect::<String>())
}

/// `expected` has `input=answer` for each pair, and `|` between the parts.
#[track_caller]
fn finds(parts: &[&str], expected: &str) {
    let mut found = Vec::new();
    for part in pairs(&Page::parse(page_of(parts)).unwrap().articles) {
        let pairs = part.iter().map(|pair| format!("{}={}", pair.input, pair.answer));
        found.push(pairs.collect::<Vec<_>>().join(" ").replace('\n', "/"));
    }
    assert_eq!(found.join(" | "), expected);
}

const TWO_SHELVES: &str = "For example, take this shelf:\n[a/b]\nIt holds {2} jars.
    Here is a larger example:\n[c/d/e]\nThat one holds {3}.\nHow many jars are on yours?";

#[test]
fn pictures_and_working_are_not_the_input() {
    let part = "The label on the door says:\n[PANTRY]\nA cracked jar counts {0}.
        Suppose you have this shelf:\n[a/b]\nAfter a night, the example becomes:\n[b/a]
        For example, if you nudge a jar, it wobbles:\n[b/~a]
        Consider this week:\n[Initial state:/a/b]\nThe jars weigh `4 + 5 = <em>9</em>` in all.
        <em>What do they weigh on day <code>7</code>?</em>";
    finds(&[part], "a/b=9");
}

#[test]
fn each_result_goes_with_the_input_that_it_follows() {
    finds(&[TWO_SHELVES], "a/b=2 c/d/e=3");
}

#[test]
fn part_two_goes_on_with_the_last_example_unless_it_names_or_shows_another() {
    for (part, expected) in [
        ("With lids, that makes {6}.", "c/d/e=6"),
        ("The first example has {4} lids. The larger example has {6}.", "a/b=4 c/d/e=6"),
        ("Take the same shelf again:\n[a/b]\nIt has {4} lids.", "a/b=4"),
        ("That makes {6}.\nHere's another example:\n[f/g]\nIt has {8}.", "c/d/e=6 f/g=8"),
    ] {
        finds(&[TWO_SHELVES, part], &format!("a/b=2 c/d/e=3 | {expected}"));
    }
}

#[test]
fn examples_in_prose_and_in_lists_count() {
    let part = "Suppose the recipe is `1,2,3`:\n- Stir {1} time.\n- Stir {2} times.
        In this example, the `50`th stir takes `12` seconds.\nHere are more examples:
        - `4,4` takes `8` seconds (`4` for each).\n- `9` takes `3 * 3 = 9`, since `3` is its root.
        How long does your `50`th stir take?";
    finds(&[part], "1,2,3=12 4,4=8 9=9");
}

#[test]
fn a_series_of_blocks_has_its_results_above_or_below_each() {
    finds(&["Here are some examples:\n- Worth {1}:\n[a/b]\n- Worth {2}:\n[c/d]"], "a/b=1 c/d=2");
    finds(&["Here are some examples:\n[a/b]\nWorth {1}.\n[c/d]\nWorth {2}."], "a/b=1 c/d=2");
}

#[test]
fn what_is_in_doubt_is_left_out() {
    for part in [
        "For example:\n[a/b]\nThere are {7} red jars and {5} blue ones.\nWhat is their product?",
        "For example:\n[a/b]\nNothing is counted here.",
        "Suppose one lid says `12345`. Suppose the other says `67890`. Together they give {3}.",
        "For example:\n- `ab` is sealed.\n- `cd` leaks through `2` cracks.",
        "The shelf leans:\n[a/b]\nIn total, {3} jars fall.",
    ] {
        finds(&[part], "");
    }
}

#[test]
fn a_list_of_an_inputs_pieces_or_steps_holds_no_examples() {
    finds(&["For example:\n[a/b]\nThat is {2}.\nMore examples of lines:\n- `c` is {1}."], "a/b=2");
    finds(&["For example:\n- `up` leads to `1`.\n- `in` leads to `2`.\nYou end at {2}."], "");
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
        finds(&[&part], "1,0/2,1=4");
    }
    finds(
        &[&format!("{LAMPS}In this small example, the best row is worth {{4}}:\n[1,0]")],
        "1,0/2,1=4",
    );
}

#[test]
fn a_block_that_is_called_an_example_is_one_whatever_it_holds() {
    for caption in ["Here is a larger example:", "For example:", "Suppose you had these:"] {
        let part = format!("{LAMPS}It takes {{4}}.\n{caption}\n[-1,0/x]\nIt takes {{5}}.");
        finds(&[&part], "1,0/2,1=4 -1,0/x=5");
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
        finds(&[&one, two], "1,0/2,1=4 | ");
    }
}

#[test]
fn a_result_that_introduces_a_block_goes_with_that_block() {
    let rest = "[5,5]\nIt has a total of `10`.\nThis list has a total of {12}:\n[6,6]";
    finds(&[&format!("{LAMPS}{rest}")], "6,6=12");
    finds(&[&format!("{LAMPS}Here is another example:\n{rest}")], "6,6=12");
    finds(&[&format!("{LAMPS}This list has a total of {{12}}:\n[.#/#.]")], "1,0/2,1=12");
}
