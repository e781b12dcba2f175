//! The cookie, and the client's manners.

mod network;

use crate::support::mock::{COOKIE, Mock, Reply, verdict};
use crate::support::{Ran, Sandbox, utf16};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

fn stranger(mock: &Mock) -> Sandbox {
    mock.visitor(Sandbox::without_days()).with("AOC_SESSION", "")
}

#[test]
fn a_cookie_is_taken_however_it_was_pasted_stored_privately_and_never_shown() {
    let mock = Mock::start();
    let pasted = [
        format!("{COOKIE}\n"),
        format!(" \"session={COOKIE}\"\r\n"),
        format!("Cookie: a=b; session={COOKIE}; c=d"),
    ];
    for pasted in pasted.map(String::into_bytes).into_iter().chain([utf16(COOKIE)]) {
        let home = stranger(&mock);
        home.run("fetch 2015/1").fails().says("cargo day login");
        home.feed("login", pasted).passes().omits(COOKIE);
        assert_eq!(std::fs::read_dir(&home.dir).unwrap().count(), 0);
        home.run("fetch 2015/1").passes().omits(COOKIE);
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let login = home.settings().join("aoc-workspace/login.toml");
            assert_eq!(login.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        }
    }
}

#[test]
fn a_cookie_that_is_dead_malformed_or_an_argument_is_neither_stored_nor_shown() {
    let home = stranger(&Mock::start());
    home.feed("login", "abcdef12").fails().says("refused the login").omits("abcdef12");
    home.feed("login", "secret!").fails().says("hexadecimal").omits("secret");
    home.run(&format!("login {COOKIE}")).exits(2).omits(COOKIE);
    assert!(!home.settings().join("aoc-workspace/login.toml").exists());
}

#[test]
fn other_tools_cookies_are_found_and_the_variable_comes_first() {
    let mock = Mock::start();
    for (file, content) in [
        (".adventofcode.session", utf16(COOKIE)),
        ("SETTINGS/adventofcode.session", COOKIE.into()),
        (".config/aocd/token", format!("{COOKIE} a comment").into()),
        ("SETTINGS/cargo-aoc/credentials.toml", format!("session = '{COOKIE}'").into()),
    ] {
        let home = stranger(&mock);
        home.write(
            home.home().join(file.replace("SETTINGS", home.settings().to_str().unwrap())),
            content,
        );
        home.run("fetch 2015/1")
            .passes()
            .says("another tool's login")
            .says(file.rsplit('/').next().unwrap());
        let ran = home.with("AOC_SESSION", "dead").run("fetch 2015/2");
        ran.fails().says("login from AOC_SESSION").omits("another tool");
    }
}

#[test]
fn requests_name_the_tool_and_a_real_contact_or_are_not_sent() {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::workspace()).with("AOC_CONTACT", "");
    for args in ["fetch 2015/1", "login --help"] {
        home.run(args).says("whoever maintains").says("your repository");
    }
    home.run("fetch 2015/1").fails().says("AOC_CONTACT");
    Ran::of(home.command("fetch 2015/1").env("AOC_CONTACT", "a\r\nX: y"))
        .fails()
        .says("one plain line");
    assert!(mock.requests("").is_empty());

    let tool = "dependencies.puzzle.git = 'https://me:secret@host.test/tool'";
    home.write(
        "Cargo.toml",
        format!("[workspace]\n{tool}\npackage.repository = 'https://secret@host.test/mine'"),
    );
    home.feed("login --contact the-user", COOKIE).passes();
    home.run("fetch 2015/1").passes();
    for request in mock.requests("") {
        assert!(request.headers.contains("user-agent: aoc-workspace/"));
        assert!(
            request.headers.contains("(https://host.test/tool; https://host.test/mine; the-user)")
        );
    }
}

#[test]
fn requests_are_spaced_across_processes() {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::without_days()).with("AOC_SPACING_MS", "150");
    for ran in home.run_together((1..=3).map(|day| format!("fetch 2015/{day}"))) {
        ran.passes();
    }
    let requests = mock.requests("");
    assert_eq!(requests.len(), 6);
    assert!(
        requests.windows(2).all(|pair| pair[1].time - pair[0].time >= Duration::from_millis(149))
    );
}

#[test]
fn a_reply_that_echoes_the_cookie_is_shown_without_it() {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::without_days());
    home.run("fetch 2015/1").passes();
    mock.next("answer", Reply::Whole(200, verdict(&format!("Hello \u{1b}[2J{COOKIE}"))));
    home.run("submit 2015/1 --answer 1").fails().says("Hello").omits(COOKIE).omits("\u{1b}");
}

#[test]
fn an_answer_that_found_no_connection_is_not_judged_and_may_be_sent_again() {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::without_days());
    home.run("fetch 2015/1").passes();
    // Once its queue is full, a socket that never accepts lets no connection be made.
    let deaf = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = deaf.local_addr().unwrap();
    while TcpStream::connect_timeout(&address, Duration::from_millis(200)).is_ok() {}
    let mut submit = home.command("submit 2015/1 --answer 7");
    submit.env("AOC_BASE_URL", format!("http://{address}"));
    // The time runs out before the attempt to connect, and then within it.
    for millis in ["0", "5", "300"] {
        Ran::of(submit.env("AOC_TIMEOUT_MS", millis)).fails().says("not judged");
    }
    drop(deaf);
    Ran::of(&mut submit).fails().says("not judged");
    home.run("submit 2015/1 --answer 7").passes();
}

#[test]
fn an_answer_arrives_as_it_was_written() {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::without_days());
    home.write("input/2015/day1.txt", "7");
    Ran::of(home.command("submit 2015/1 --answer").arg("a b,-1&é+")).fails();
    assert_eq!(mock.requests("answer")[0].body, "level=1&answer=a+b%2C-1%26%C3%A9%2B");
}

#[test]
fn running_a_day_sends_nothing() {
    let mock = Mock::start();
    mock.visitor(Sandbox::new()).run("2015/2").passes();
    assert!(mock.requests("").is_empty());
}
