//! `fetch` and `read`.

mod pages;

use crate::support::mock::{INPUT, Mock, Reply, logged_out_page, page};
use crate::support::{Live, Sandbox, eventually};

const MANIFEST: &str = "day2020_01/puzzle.toml";

/// A workspace with an unfetched 2020/1, for an account with this many stars on it.
fn with_day(stars: usize) -> (Mock, Sandbox) {
    let (mock, home) = (Mock::start(), Sandbox::workspace());
    home.run("new 2020/1").passes();
    home.write(MANIFEST, "title = ''\n\n# Mine.\n[[example]]\ninput = ''\n");
    mock.state().stars.insert("/2020/day/1".into(), stars);
    let home = mock.visitor(home);
    (mock, home)
}

#[test]
fn it_stores_the_input_once_and_proposes_the_title_and_an_example() {
    let (mock, home) = with_day(0);
    home.run("fetch 2020/1").passes().says("  |   x <\n").says("--block N");
    let proposed = "title = 'Tea \"&\" Tally'\n\n# Mine.\n[[example]]\ninput = '''\n  x <\n\ny\n'''\nguess = true\npart1 = 3\n";
    assert_eq!(home.read(MANIFEST), proposed);
    assert_eq!(home.read("input/2020/day1.txt"), INPUT);
    assert!(home.read("input/2020/day1.md").contains("a **list**"));
    home.run("fetch --all").passes();
    assert_eq!((mock.requests("input").len(), home.read(MANIFEST)), (1, proposed.into()));
}

#[test]
fn block_takes_another_block_in_place_of_the_proposed_one() {
    let (_mock, home) = with_day(1);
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

/// A page whose parts have this text.
fn page_of(parts: &[&str]) -> Reply {
    let articles = parts.iter().map(|part| format!("<article class='day-desc'>{part}</article>"));
    Reply::Whole(200, format!("<main>{}</main>", articles.collect::<Vec<_>>().concat()))
}

#[test]
fn several_examples_are_proposed_and_part_two_adds_to_each_or_brings_its_own() {
    let one = "<h2>Day 1: Jars</h2><p>For example:</p><pre>a\nb\n</pre><p>It has <code><em>2</em></code>.</p>\
        <p>Here is a larger example:</p><pre>c\nd\ne\n</pre><p>It has <code><em>3</em></code>.</p>";
    let two = "<p>The first example has <code><em>07</em></code>.</p><p>Here is another example:</p>\
        <pre>f\n</pre><p>It has <code><em>9</em></code>.</p><p>It looks so:</p><pre>g\n</pre>";
    let (mock, home) = with_day(0);
    mock.next("/1", page_of(&[one]));
    home.run("fetch 2020/1")
        .passes()
        .says("proposed example 2 in day2020_01/puzzle.toml, part 1 = 3");
    mock.next("/1", page_of(&[one, two]));
    home.run("fetch 2020/1").passes();
    let expected = "title = \"Jars\"\n\n# Mine.\n\
        [[example]]\ninput = '''\na\nb\n'''\nguess = true\npart1 = 2\npart2 = \"07\"\n\n\
        [[example]]\nguess = true\ninput = '''\nc\nd\ne\n'''\npart1 = 3\n\n\
        [[example]]\nguess = true\ninput = '''\nf\n'''\npart2 = 9\n";
    assert_eq!(home.read(MANIFEST), expected);
    home.run("fetch 2020/1 --block 4").passes();
    assert_eq!(home.read(MANIFEST), expected.replace("\nf\n", "\ng\n"));

    // Part 2 follows the example that was corrected, not the first.
    home.write(
        MANIFEST,
        "[[example]]\ninput = \"a\\nb\"\npart1 = 2\n[[example]]\ninput = 'cde'\npart1 = 3",
    );
    mock.next("/1", page_of(&[one, "<p>Now it has <code><em>6</em></code>.</p>"]));
    home.run("fetch 2020/1").passes().says("part 2 = 6\n  | cde\n");
}

#[test]
fn nothing_is_proposed_from_an_unclear_page_until_a_block_is_chosen() {
    let (mock, home) = with_day(0);
    mock.next(
        "/1",
        page_of(&["<h2>Day 1: Jars</h2><p>For example:</p><pre>a\n</pre><p>Count.</p>"]),
    );
    home.run("fetch 2020/1").passes().says("no example is clear").says(" 1,   1 lines: a");
    assert!(!home.read(MANIFEST).contains("guess"));
    home.run("fetch 2020/1 --block 1").passes().says("puzzle.toml\n  | a\n");
}

#[test]
fn a_block_of_part_two_takes_that_parts_answer_to_an_example_of_its_own() {
    let (mock, home) = with_day(0);
    let two = page(1).replace("<p>Each cup", "<pre>sip\n</pre><p>Each cup");
    mock.next("/1", Reply::Whole(200, two));
    home.run("fetch 2020/1").passes().says("part 1 = 3, part 2 = 300");
    let ran = home.run("fetch 2020/1 --block 3");
    ran.passes().says("toml, part 1 = 3\n  |   x <").says("toml, part 2 = 300\n  | sip\n");
}

#[test]
fn it_imports_earned_answers_and_never_overwrites_what_the_user_wrote() {
    let (mock, home) = with_day(2);
    let mine = "title = 'Mine'\n\n[[example]]\npart1 = 1\nparams = { n = 2 }\ninput = 'z'\n";
    home.write(MANIFEST, mine);
    home.write("input/2020/day1.txt", "typed");
    home.write("input/2020/day1.toml", "part1 = 8");
    home.write("input/2020/day1.md", "My notes.");
    home.run("fetch 2020/1").passes().says("has 8 for part 1, but the site took 7");
    let added =
        "\n[[example]]\nguess = true\nparams = { n = 2 }\ninput = '''\nz\n'''\npart2 = 300\n";
    assert_eq!(home.read(MANIFEST), [mine, added].concat());
    let record = home.read("input/2020/day1.toml");
    assert!(record.starts_with("part1 = 8\n") && record.contains("part2 = \"700\""), "{record}");
    assert!(home.read("input/2020/day1.md").starts_with("My notes.\n\n## Day 1"));
    home.run("fetch 2020/1").passes();
    assert_eq!((home.read("input/2020/day1.txt"), mock.requests("").len()), ("typed".into(), 1));
}

#[test]
fn a_year_means_its_open_days_and_nothing_is_sent_before_unlock() {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::without_days()).with("AOC_NOW", "2025-12-03T04:59:00Z");
    home.run("fetch 2026").fails().says("2026/1 unlocks in");
    home.run("read 2025/3").fails().says("unlocks in 1m");
    assert!(mock.requests("").is_empty());
    home.run("fetch 2025").passes().says("(2 of 2)");
    assert_eq!(mock.requests("input").len(), 2);
}

#[test]
fn new_fetches_when_there_is_a_login_and_still_scaffolds_when_that_fails() {
    let (mock, home) = with_day(0);
    home.run("new 2020/2").passes();
    assert_eq!(home.read("input/2020/day2.txt"), INPUT);
    mock.next("input", Reply::Cut(INPUT.into()));
    home.run("new 2020/3").passes().says("nothing was fetched").says("next:");
}

#[test]
fn no_failure_is_kept_as_the_input() {
    let (mock, home) = with_day(0);
    let home = home.with("AOC_TIMEOUT_MS", "1500");
    for (reply, cause) in [
        (
            Reply::Whole(400, "Puzzle inputs differ by user.".into()),
            "refused the login from AOC_SESSION",
        ),
        (Reply::Whole(200, "Puzzle inputs differ by user.".into()), "refused the login"),
        (Reply::Whole(200, logged_out_page()), "refused the login"),
        (Reply::Whole(302, String::new()), "refused the login"),
        (Reply::Whole(500, "<html>Internal Server Error".into()), "malformed cookie"),
        (Reply::Whole(404, "Not before it unlocks!".into()), "still locked"),
        (Reply::Whole(404, "404 Not Found".into()), "no such puzzle"),
        (Reply::Whole(503, String::new()), "status 503"),
        (Reply::Whole(200, String::new()), "no puzzle input"),
        (Reply::Whole(200, page(0)), "no puzzle input"),
        (Reply::Whole(200, "1\n".repeat(5 << 20)), "no whole reply"),
        (Reply::Cut(INPUT.into()), "no whole reply"),
        (Reply::CutWithoutLength("123456\n".into()), "cut short"),
        (Reply::Stalled(INPUT.into()), "no whole reply"),
    ] {
        mock.next("input", reply);
        home.run("fetch 2020/1").fails().says(cause);
        assert!(!home.path("input/2020/day1.txt").exists(), "{cause}");
    }
    assert!(mock.requests("elsewhere").is_empty());
}

#[test]
#[cfg(unix)]
fn an_input_that_cannot_be_read_is_never_said_to_be_there() {
    let mock = Mock::start();
    for link in ["input/2015/day1.txt", "input/2015", "input"] {
        let home = mock.visitor(Sandbox::new());
        std::fs::create_dir_all(home.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink("gone", home.path(link)).unwrap();
        let message = format!("{link} is a link to gone, which isn't there");
        home.run("fetch 2015/1").fails().says(&message).omits("already there");
        home.run("2015/1 --input input/2015/day1.txt").fails().says(&message);
    }
    let home = mock.visitor(Sandbox::without_days());
    home.write("input/2015/day1.txt", "");
    home.run("fetch 2015/1").fails().says("it is empty").omits("already there");
    assert!(mock.requests("").is_empty());
}

#[test]
fn killed_in_mid_download_it_leaves_no_input() {
    let (mock, home) = with_day(0);
    mock.next("input", Reply::Stalled(INPUT.into()));
    let live = Live::new(home.command("fetch 2020/1"));
    eventually("the request came", || !mock.requests("input").is_empty());
    drop(live);
    assert!(!home.path("input/2020/day1.txt").exists());
    home.run("fetch 2020/1").passes();
}

#[test]
fn a_page_that_is_logged_out_or_cut_changes_nothing() {
    let (mock, home) = with_day(0);
    let before = home.read(MANIFEST);
    for (reply, cause) in [
        (Reply::Whole(200, logged_out_page()), "refused the login from AOC_SESSION"),
        (Reply::CutWithoutLength(page(2)), "no whole puzzle page"),
    ] {
        mock.next("/1", reply);
        home.run("fetch 2020/1").fails().says(cause);
        assert!(home.read(MANIFEST) == before && !home.path("input/2020/day1.md").exists());
    }
}

#[test]
fn read_wraps_prose_keeps_code_drops_control_characters_and_uses_the_stored_copy() {
    let (mock, home) = with_day(0);
    home.run("fetch 2020/1").passes();
    let ran = home.run("read 2020/1");
    ran.passes()
        .says("a *list*")
        .says("\n      x <\n    \n    y\n")
        .says("  - Count `\u{a0}1` a line.");
    ran.omits("\u{1b}").omits("\u{7}").omits("sponsor").omits("Part Two");
    assert!(ran.out.lines().all(|line| line.chars().count() <= 80));
    assert_eq!(mock.requests("/1").len(), 1);

    mock.state().stars.insert("/2020/day/1".into(), 1);
    home.write("input/2020/day1.toml", "part1 = 7");
    home.run("read 2020/1").passes().says("Part Two");
    home.with("AOC_SESSION", "").run("read 2020/5").passes().says("kettle");
}
