//! `leaderboard`.

use crate::support::mock::{COOKIE, Mock, Reply, page};
use crate::support::{Ran, Sandbox};
use serde_json::{Map, Value, json};

const PATH: &str = "/2025/leaderboard/private/view/42.json";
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
fn it_shows_ranks_stars_by_day_and_times() {
    let (mock, home) = visitor();
    mock.next(PATH, three());
    let table = "                             111
Rank  Score  Stars  123456789012  Name
   1      9      3  */.           quick
   2      5      1  /..           (anonymous user #2)
   3      0      0  ...           idle
";
    at(&home, "23:00", "leaderboard 42").passes().says(table);
    at(&home, "23:00", "leaderboard 42 --day 1")
        .says("   1      9      3        00:01:05        01:02:05  quick\n")
        .says("   2      5      1     2d 07:33:20               -  (anonymous");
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
    assert_eq!((mock.requests("").len(), files()), (1, before));
    mock.next(PATH, board([member(4, Some("new"), 0, &json!({}))]));
    at(&home, "12:16", "leaderboard").passes().says("new").omits("quick");
}

#[test]
fn runners_that_start_together_share_one_request() {
    let (mock, home) = visitor();
    let home = home.with("AOC_SPACING_MS", "1");
    mock.next(PATH, three());
    for ran in home.run_together((0..4).map(|_| "leaderboard 42 --year 2025".to_owned())) {
        ran.passes().says("quick");
    }
    assert_eq!(mock.requests("").len(), 1);
}

#[test]
fn two_hundred_strangers_names_stay_text_and_move_no_column() {
    let (mock, home) = visitor();
    let long = "長".repeat(300);
    let names = ["\u{1b}[2J\u{9b}31m\u{7}", "two\nlines\r\t\u{2028}", "\u{202e}backwards", &long];
    let members = (0..200).zip(names.iter().cycle());
    let members = members.map(|(id, name)| member(id, Some(name), id / 2, &json!({})));
    mock.next("/2020/leaderboard/private/view/42.json", board(members));
    for flags in ["", "--day 25", "--json"] {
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
        let rows = ran.out.lines().filter(|line| line.get(13..20) == Some("    0  "));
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
