//! `leaderboard`.

use crate::support::mock::{COOKIE, Mock, Reply, page};
use crate::support::stage::files_in;
use crate::support::{Ran, Sandbox};
use serde_json::{Map, Value, json};

const PATH: &str = "/2025/leaderboard/private/view/42.json";
const KEY: &str = "5ec2e7ab";
const PATH_WITH_KEY: &str = "/2025/leaderboard/private/view/42.json?view_key=5ec2e7ab";
const LINK: &str = "https://adventofcode.com/2025/leaderboard/private/view/42?view_key=5ec2e7ab";
/// When 2025/1 unlocked.
const UNLOCK: u64 = 1_764_565_200;

fn member(id: u64, name: Option<&str>, score: u64, days: &Value) -> Value {
    let stars: usize =
        days.as_object().unwrap().values().map(|day| day.as_object().unwrap().len()).sum();
    json!({ "id": id, "name": name, "stars": stars, "local_score": score, "completion_day_level": days })
}

fn board(members: impl IntoIterator<Item = Value>) -> Reply {
    let members: Map<_, _> =
        members.into_iter().map(|member| (member["id"].to_string(), member)).collect();
    Reply::Whole(200, json!({ "event": "2025", "owner_id": 42, "members": members }).to_string())
}

fn three() -> Reply {
    let star = |after: u64| json!({ "get_star_ts": UNLOCK + after });
    let quoted = json!({ "get_star_ts": (UNLOCK + 200_000).to_string() });
    board([
        member(1, Some("idle"), 0, &json!({})),
        member(2, None, 5, &json!({ "1": { "1": quoted } })),
        member(
            3,
            Some("quick"),
            9,
            &json!({ "1": { "1": star(65), "2": star(3725) }, "2": { "1": star(90_000) } }),
        ),
    ])
}

/// Stars of 2025/1, each earned this many seconds after the unlock.
fn day_one(first: u64, second: Option<u64>) -> Value {
    let mut days = json!({ "1": { "1": { "get_star_ts": UNLOCK + first } } });
    if let Some(second) = second {
        days["1"]["2"] = json!({ "get_star_ts": UNLOCK + second });
    }
    days
}

/// Runs a command at this time of day, three days into the event.
fn at(home: &Sandbox, time: &str, args: &str) -> Ran {
    Ran::of(home.command(args).env("AOC_NOW", format!("2025-12-03T{time}:00Z")))
}

fn visitor() -> (Mock, Sandbox) {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::workspace());
    (mock, home)
}

#[test]
fn it_shows_ranks_and_stars_by_day() {
    let (mock, home) = visitor();
    mock.next(PATH, three());
    let table = "                             111
Rank  Score  Stars  123456789012  Name
>  1      9      3  */.           quick
   2      5      1  /..           (anonymous user #2)
   3      0      0  ...           idle
";
    at(&home, "23:00", "leaderboard 42").passes().says(table);
    let ran = at(&home, "23:00", "leaderboard 42 --json");
    ran.says(r#"{"rank":1,"id":3,"name":"quick","stars":3,"local_score":9}"#);
    ran.has("name", "quick - idle");
    at(&home, "23:00", "leaderboard 42 --json --day 1").has("part2_seconds", "3725 - -");
    let home = home.with("CLICOLOR_FORCE", "1");
    at(&home, "23:00", "leaderboard 42").says("\u{1b}[").says("  (anonymous user #2)\n");
}

#[test]
fn the_site_is_asked_once_in_15_minutes_and_the_copy_stays_out_of_the_workspace() {
    let (mock, home) = visitor();
    let files = || std::fs::read_dir(&home.dir).unwrap().count();
    let before = files();
    at(&home, "12:00", "leaderboard").exits(2).says("name the board");
    mock.next(PATH, three());
    at(&home, "12:00", "leaderboard 42").passes().says("less than a minute old");
    let ran = Ran::of(home.command("leaderboard").env("AOC_NOW", "2025-12-03T12:14:50Z"));
    ran.passes().says("quick").says("14 min old");
    assert_eq!((mock.requests(PATH).len(), files()), (1, before));
    mock.next(PATH, board([member(4, Some("new"), 0, &json!({}))]));
    at(&home, "12:16", "leaderboard").passes().says("new").omits("quick");
    assert_eq!((mock.requests("settings").len(), mock.requests("").len()), (1, 3));
}

#[test]
fn runners_that_start_together_share_one_request() {
    let (mock, home) = visitor();
    let home = home.with("AOC_SPACING_MS", "1");
    mock.next(PATH, three());
    for ran in home.run_together((0..4).map(|_| "leaderboard 42 --year 2025".to_owned())) {
        ran.passes().says("quick");
    }
    assert_eq!(mock.requests(PATH).len(), 1);
}

#[test]
fn two_hundred_strangers_names_stay_text_and_move_no_column() {
    let (mock, home) = visitor();
    let long = "長".repeat(300);
    let names = ["\u{1b}[2J\u{9b}31m\u{7}", "two\nlines\r\t\u{2028}", "\u{202e}backwards", &long];
    let members = (0..200).zip(names.iter().cycle());
    let members = members.map(|(id, name)| member(id, Some(name), id / 2, &day_one(0, None)));
    mock.next("/2020/leaderboard/private/view/42.json", board(members));
    for flags in ["--all", "--all --day 1", "--json"] {
        let ran = home.run(&format!("leaderboard 42 --year 2020 {flags}"));
        let is_command = |c: char| c != '\n' && c.is_control() || "\u{202e}\u{2028}".contains(c);
        assert!(!ran.passes().out.contains(is_command), "{}", ran.out);
        if flags == "--json" {
            assert_eq!(
                (&ran.rows()[199]["name"], &ran.rows()[199]["rank"]),
                (&json!(names[1]), &json!(199))
            );
            continue;
        }
        let rows = ran
            .out
            .lines()
            .filter(|line| line.get(13..20) == Some("    1  ") || line.contains(" -  "));
        let width = |line: &str| line.chars().count() + line.matches('長').count();
        assert_eq!(rows.filter(|line| width(line) <= 80).count(), 200);
    }
}

#[test]
fn a_failure_says_why_and_is_not_tried_again_at_once() {
    for (reply, cookie, why) in [
        (Reply::Whole(302, String::new()), "dead", "refused the login from AOC_SESSION"),
        (Reply::Whole(302, String::new()), COOKIE, "you aren't on board 42"),
        (Reply::Whole(200, page(0)), COOKIE, "no leaderboard"),
        (Reply::Whole(200, r#"{"members":{"1":{}}}"#.into()), COOKIE, "no leaderboard"),
        (Reply::Whole(503, String::new()), COOKIE, "status 503"),
        (Reply::Cut("{\"members\":{}}".into()), COOKIE, "no whole reply"),
    ] {
        let (mock, home) = visitor();
        let home = home.with("AOC_SESSION", cookie);
        mock.next(PATH, reply);
        at(&home, "12:00", "leaderboard 42").fails().says(why);
        at(&home, "12:05", "leaderboard 42").fails().says(why).says("asked again in 1");
        at(&home, "12:05", "leaderboard").exits(2);
        assert_eq!(mock.requests(PATH).len(), 1, "{why}");
    }
}

#[test]
fn a_new_login_or_a_connection_that_comes_back_need_not_wait() {
    let (mock, home) = visitor();
    let with = |name, value| Ran::of(home.command("leaderboard 42 --year 2025").env(name, value));
    mock.next(PATH, Reply::Whole(302, String::new()));
    with("AOC_SESSION", "dead".to_owned()).fails();
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    with("AOC_BASE_URL", format!("http://{closed}")).fails().says("check your connection");
    mock.next(PATH, three());
    home.run("leaderboard 42 --year 2025").passes().says("quick");
}

#[test]
fn a_day_or_year_that_is_not_open_is_refused_without_a_request() {
    let (mock, home) = visitor();
    for (flags, why) in
        [("--day 4", "2025/4 hasn't"), ("--day 13", "1 to 12"), ("--year 2026", "2026/1")]
    {
        at(&home, "12:00", &format!("leaderboard 42 {flags}")).exits(2).says(why);
    }
    assert!(mock.requests("").is_empty());
}

#[test]
fn a_copy_of_format_1_is_shown_when_the_site_fails_and_a_newer_one_is_left_alone() {
    let (mock, home) = visitor();
    let folder = home.settings().join("aoc-workspace/leaderboards");
    home.write(folder.join("last.json"), include_str!("../../formats/last-leaderboard-1.json"));
    home.write(folder.join("2025-42.json"), include_str!("../../formats/leaderboard-1.json"));
    mock.next(PATH, Reply::Whole(503, String::new()));
    at(&home, "12:30", "leaderboard").passes().says("quick").says("old copy").says("3 hours old");
    for (content, why) in [(r#"{"format":2}"#, "newer version"), ("[", "damaged")] {
        home.write(folder.join("2025-42.json"), content);
        at(&home, "13:00", "leaderboard").fails().says("2025-42.json").says(why);
    }
}

#[test]
fn a_days_race_is_in_that_days_order_and_its_json_in_the_years() {
    let (mock, home) = visitor();
    mock.next(
        PATH,
        board([
            member(1, Some("idle"), 90, &json!({})),
            member(2, Some("halfway"), 80, &day_one(10, None)),
            member(3, Some("me"), 70, &day_one(65, Some(3725))),
            member(4, Some("late"), 60, &day_one(200_000, Some(200_001))),
            member(5, Some("twin"), 50, &day_one(100, Some(160))),
            member(6, Some("other twin"), 40, &day_one(100, Some(160))),
            member(7, Some("first of all"), 30, &day_one(5, None)),
        ]),
    );
    let race = "\
Rank          Part 1          Part 2         Between  Name
   1        00:01:40        00:02:40        00:01:00  twin
   1        00:01:40        00:02:40        00:01:00  other twin
>  3        00:01:05        01:02:05        01:01:00  me
   4     2d 07:33:20     2d 07:33:21        00:00:01  late
   5        00:00:05               -               -  first of all
   6        00:00:10               -               -  halfway
";
    assert_eq!(at(&home, "23:00", "leaderboard 42 --day 1").passes().out, race);
    at(&home, "23:00", "leaderboard --day 2").passes().says("nobody on this board has a star");
    let ran = at(&home, "23:00", "leaderboard --day 1 --json");
    ran.has("id", "1 2 3 4 5 6 7").has("rank", "1 2 3 4 5 6 7");
}

#[test]
fn a_large_board_shows_its_top_and_you_unless_all_are_asked_for() {
    let (mock, home) = visitor();
    mock.next(PATH, board((1..=50).map(|id| member(id, None, id, &day_one(100 - id, None)))));
    for flags in ["", "--day 1"] {
        let ran = at(&home, "23:00", &format!("leaderboard 42 {flags}"));
        ran.passes().says("#31)\n> 48 ").says("#3)\n   … and 29 more; --all").omits("#30)");
        let ran = at(&home, "23:00", &format!("leaderboard 42 --all {flags}"));
        assert_eq!(ran.passes().omits("more").out.matches("anonymous").count(), 50);
    }
    assert_eq!(at(&home, "23:00", "leaderboard --json").rows().len(), 50);
}

#[test]
fn no_row_is_marked_where_the_site_does_not_say_who_you_are() {
    for (settings, asked) in
        [(Reply::Whole(200, page(0)), 1), (Reply::Whole(503, String::new()), 2)]
    {
        let (mock, home) = visitor();
        mock.next(PATH, three());
        mock.next("settings", settings);
        at(&home, "12:00", "leaderboard 42").passes().says("quick").omits(">");
        mock.next(PATH, three());
        at(&home, "13:00", "leaderboard 42").passes();
        assert_eq!(mock.requests("settings").len(), asked);
    }
}

#[test]
fn a_board_is_named_by_its_join_code_or_by_its_address_which_gives_the_year() {
    for (pasted, year) in [
        ("42-0a1b2c3d", 2025),
        ("https://adventofcode.com/2023/leaderboard/private/view/42", 2023),
        ("https://adventofcode.com/2023/leaderboard/private/view/42 --year 2024", 2024),
        ("adventofcode.com/2022/leaderboard/private/view/42.json", 2022),
        ("<https://adventofcode.com/2021/leaderboard/private/view/42/?order=stars#top>", 2021),
        ("https://adventofcode.com/leaderboard/private/view/42", 2025),
    ] {
        let (mock, home) = visitor();
        mock.next("/42.json", three());
        let ran = at(&home, "12:00", &format!("leaderboard {pasted}"));
        ran.passes().says(&format!("board 42 of {year}")).omits("0a1b2c3d");
        assert_eq!(mock.requests("")[0].path, PATH.replace("2025", &year.to_string()));
    }
}

#[test]
fn a_read_only_link_needs_no_login_and_its_key_is_kept_like_a_cookie() {
    let (mock, home) = visitor();
    let home = home.with("AOC_SESSION", "");
    at(&home, "12:00", "leaderboard 42").fails().says("cargo day login");
    for (time, args) in [("12:00", LINK), ("13:00", ""), ("14:00", "42 --json")] {
        mock.next(PATH_WITH_KEY, three());
        let ran = at(&home, time, &format!("leaderboard {args}"));
        ran.passes().says("quick").omits("old copy").omits(KEY).omits(">");
    }
    assert_eq!(mock.requests("").len(), 3);

    let mut holders = files_in(home.home(), "");
    holders.retain(|_, content| String::from_utf8_lossy(content).contains(KEY));
    let file = home.settings().join("aoc-workspace/leaderboards/key-42.json");
    let holders: Vec<_> = holders.keys().map(|name| home.home().join(name)).collect();
    assert_eq!(holders, [&*file]);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_link_that_is_refused_keeps_no_new_one_waiting_and_replaces_no_good_one() {
    let (mock, home) = visitor();
    let stale = format!("leaderboard {}", LINK.replace(KEY, "57a1e000"));
    mock.next("57a1e000", Reply::Whole(302, String::new()));
    at(&home, "12:00", &stale).fails().says("refused the read-only link").omits("57a1e000");
    at(&home, "12:01", &stale).fails().says("asked again").omits("57a1e000");
    mock.next(PATH_WITH_KEY, three());
    at(&home, "12:02", &format!("leaderboard {LINK}")).passes().says(">  1");

    mock.next("57a1e000", Reply::Cut("{}".into()));
    at(&home, "13:00", &stale).passes().says("old copy").omits("57a1e000");
    mock.next(PATH_WITH_KEY, three());
    at(&home, "13:01", "leaderboard").passes().omits("old copy");
}

#[test]
fn a_mistake_on_the_command_line_sends_nothing_and_shows_no_key() {
    let (mock, home) = visitor();
    for (args, why) in [
        ("LINK LINK", "name the board once"),
        ("42 LINK", "name the board once"),
        ("--day LINK", "name the board"),
        ("42 --day LINK", "--day: 2025 has days 1 to 12"),
        ("42 --year LINK", "--year: name a year"),
        ("LINK --day first", "--day: 2025 has days"),
        ("LINK --year 2014", "from 2015 on"),
        ("LINK --no-such-flag", "--no-such-flag"),
        ("42 --view_key=5ec2e7ab", "--view_key"),
        ("https://adventofcode.com/2025/leaderboard?view_key=5ec2e7ab", "name the board"),
        ("5ec2e7ab", "name the board"),
        ("2025/3", "name the board"),
        ("2025-3", "name the board"),
    ] {
        let args = format!("leaderboard {}", args.replace("LINK", LINK));
        at(&home, "12:00", &args).exits(2).says(why).omits(KEY);
    }
    assert!(mock.requests("").is_empty());
}

#[test]
fn a_key_and_a_users_id_of_format_1_still_work() {
    let (mock, home) = visitor();
    let folder = home.settings().join("aoc-workspace/leaderboards");
    home.write(folder.join("key-42.json"), include_str!("../../formats/leaderboard-key-1.json"));
    // The name holds the start of the cookie's SHA-256.
    home.write(
        folder.join("user-d41f6fab.json"),
        include_str!("../../formats/leaderboard-user-1.json"),
    );
    mock.next(PATH_WITH_KEY, three());
    at(&home, "12:00", "leaderboard 42").passes().says(">  1");
    assert_eq!(mock.requests("").len(), 1);
}

#[test]
fn a_link_can_be_given_at_a_prompt_where_cargo_does_not_repeat_it() {
    let (mock, home) = visitor();
    mock.next(PATH_WITH_KEY, three());
    let home = home.with("AOC_SESSION", "").with("AOC_NOW", "2025-12-03T12:00:00Z");
    home.feed("leaderboard --link", format!("{LINK}\r\n")).passes().says("quick").omits(KEY);
}
