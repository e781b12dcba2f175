//! `fetch` and `read`.

#[path = "../../../site/src/examples/tests/pages.rs"]
mod pages;
mod proposals;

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
    home.run("fetch 2020/1").passes().says("  |   x <\n").says("--blocks");
    let proposed = "title = 'Tea \"&\" Tally'\n\n# Mine.\n[[example]]\ninput = '''\n  x <\n \ny\n'''\nguess = true\npart1 = 3\n";
    assert_eq!(home.read(MANIFEST), proposed);
    assert_eq!(home.read("input/2020/day1.txt"), INPUT);
    assert!(home.read("input/2020/day1.md").contains("a **list**"));
    home.run("fetch --all").passes();
    assert_eq!((mock.requests("input").len(), home.read(MANIFEST)), (1, proposed.into()));
}

#[test]
fn it_imports_earned_answers_and_never_overwrites_what_the_user_wrote() {
    let (mock, home) = with_day(2);
    let mine = "title = 'Mine'\n\n[[example]]\npart1 = 1\nparams = { n = 2 }\ninput = 'z'\n";
    home.write(MANIFEST, mine);
    home.write("input/2020/day1.txt", "a <\nb");
    home.write("input/2020/day1.toml", "part1 = 8");
    home.write("input/2020/day1.md", "My notes.");
    home.run("fetch 2020/1").passes().says("has 8 for part 1, but the site took 7");
    let added = "guess = \"part2\"\npart2 = 300\n";
    assert_eq!(home.read(MANIFEST), [mine, added].concat());
    let record = home.read("input/2020/day1.toml");
    assert!(record.starts_with("part1 = 8\n") && record.contains("part2 = \"700\""), "{record}");
    assert!(home.read("input/2020/day1.md").starts_with("My notes.\n\n## Day 1"));
    home.run("fetch 2020/1").passes();
    assert_eq!((home.read("input/2020/day1.txt"), mock.requests("").len()), ("a <\nb".into(), 2));
}

#[test]
fn the_last_days_second_star_is_taken_from_a_page_that_is_complete() {
    let (mock, home) = with_day(0);
    let home = home.with("AOC_NOW", "2026-01-01T00:00:00Z");
    mock.state().stars.insert("/2025/day/12".into(), 1);
    home.run("fetch 2025/12").passes();
    home.run("status 2025").passes().says("1 of 24 stars");

    // The last star has no answer to show.
    let complete = page(2).replace("<p>Your puzzle answer was <code>700</code>.</p>", "");
    mock.next("/12", Reply::Whole(200, complete));
    home.run("fetch 2025/12").passes();
    home.run("status 2025").passes().says("2 of 24 stars");
    let record = home.read("input/2025/day12.toml");
    assert!(record.contains("part = 2\nanswer = \"0\"\nverdict = \"correct\""), "{record}");
    assert!(!record.contains("part2"), "{record}");

    home.run("fetch 2025/12").passes();
    home.run("submit 2025/12 --part 2").passes().says("already solved");
    assert_eq!((mock.requests("/12").len(), mock.requests("answer").len()), (2, 0));
    assert_eq!(home.read("input/2025/day12.toml"), record);
}

#[test]
fn submit_learns_of_a_last_star_that_was_claimed_elsewhere() {
    let (mock, home) = with_day(0);
    let home = home.with("AOC_NOW", "2026-01-01T00:00:00Z");
    mock.state().stars.insert("/2025/day/12".into(), 1);
    home.run("fetch 2025/12").passes();
    mock.state().stars.insert("/2025/day/12".into(), 2);
    let complete = page(2).replace("<p>Your puzzle answer was <code>700</code>.</p>", "");
    mock.next("/12", Reply::Whole(200, complete));
    home.run("submit 2025/12").passes().says("part 2 is already solved");
    home.run("status 2025").passes().says("2 of 24 stars");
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
    home.run("new 2020/3").passes().says("fetching failed").says("next:");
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
        .says("\n      x <\n     \n    y\n")
        .says("  - Count `\u{a0}1` a line.");
    ran.omits("\u{1b}").omits("\u{7}").omits("sponsor").omits("Part Two");
    assert!(ran.out.lines().all(|line| line.chars().count() <= 80));
    assert_eq!(mock.requests("/1").len(), 1);

    mock.state().stars.insert("/2020/day/1".into(), 1);
    home.write("input/2020/day1.toml", "part1 = 7");
    home.run("read 2020/1").passes().says("Part Two");
    home.with("AOC_SESSION", "").run("read 2020/5").passes().says("kettle");
}

#[test]
fn read_shows_one_part_and_asks_the_site_only_for_a_part_two_that_it_lacks() {
    let (mock, home) = with_day(0);
    home.run("fetch 2020/1").passes();
    home.run("read 2020/1 --part 1").passes().says("kettle").omits("part 2");
    home.run("read 2020/1 --part 3").exits(2).says("1 or 2");
    assert_eq!(mock.requests("/1").len(), 1);
    home.run("read 2020/1 --part 2").fails().says("opens once part 1 is solved").omits("kettle");
    mock.next("/1", Reply::Whole(503, String::new()));
    home.run("read 2020/1 --part 2").fails().says("status 503").omits("opens once");

    mock.state().stars.insert("/2020/day/1".into(), 1);
    for _ in 0..2 {
        home.run("read 2020/1 --part 2").passes().says("hundred sips").omits("kettle");
    }
    home.run("read 2020/1 --part 1").passes().says("kettle").omits("sips");
    assert_eq!(mock.requests("/1").len(), 4);
    home.with("AOC_SESSION", "").run("read 2020/2 --part 2").fails().says("cargo day login");
}

#[test]
fn the_sites_answers_are_recorded_only_for_the_input_that_it_gave_to_the_login() {
    let (mock, home) = with_day(2);
    mock.state().inputs = None;
    home.write("input/2020/day1.txt", "2 3");
    home.run("fetch 2020/1").fails().says("not recorded").says("may be another account's");
    home.write("input/2020/day2.txt", "2 3");
    home.run("submit 2020/2 --answer 5 --force")
        .fails()
        .says("held back")
        .says("another account's");
    assert!(
        !home.path("input/2020/day1.toml").exists() && !home.path("input/2020/day2.toml").exists()
    );
    assert!(mock.requests("answer").is_empty());

    // The login's own input counts however it was saved, and is asked for only once.
    home.write("input/2020/day1.txt", crate::support::utf16(INPUT));
    home.run("fetch 2020/1").passes();
    assert!(home.read("input/2020/day1.toml").contains("700"));
    assert_eq!(mock.requests("1/input").len(), 1);
}

#[test]
fn new_takes_a_year_and_adds_each_open_day_that_is_missing() {
    let (mock, home) = with_day(0);
    let home = home.with("AOC_NOW", "2020-12-03T12:00:00Z");
    home.run("new 2020").passes().says("fetching 2020/3 (2 of 2)").says("watch 2020/2`");
    assert_eq!(mock.requests("input").len(), 2);
    assert!(home.read("day2020_03/puzzle.toml").contains("Tally"));
    assert!(!home.path("day2020_04").exists());
    home.run("new 2020").passes().says("every open day of that year is here");
    home.run("new 2019/2 2018/1").passes().says("created day2018_01\ncreated day2019_02\n");
    assert_eq!(mock.requests("input").len(), 4);
}

#[test]
#[cfg(target_os = "linux")]
fn read_open_hands_the_pages_address_to_the_browser() {
    use std::os::unix::fs::PermissionsExt;
    let (mock, home) = with_day(0);
    home.write("xdg-open", "#!/bin/sh\necho \"$1\" > opened");
    std::fs::set_permissions(home.path("xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    let folder = home.dir.clone();
    let home = home.with("PATH", folder);
    home.run("read 2020/1 --part 2 --open").passes();
    assert!(home.read("opened").ends_with("/2020/day/1#part2\n") && mock.requests("").is_empty());
}
