//! Whatever is run, nothing private reaches git, and no line of the user's is lost.

use crate::support::Sandbox;
use crate::support::mock::{COOKIE, Mock, Reply};
use crate::support::stage::files_in;
use fastrand::Rng;

const KEY: &str = "5ec2e7ab";
/// Pieces of the mock's input and prose, the cookie and the key.
const PRIVATE: [&str; 5] = ["e\nf\ng", "kettle keeps", "hundred sips", COOKIE, KEY];
const INPUT_FOLDERS: [&str; 5] = ["input", "other", ".", "docs/deep/er", "common"];

/// Appends a line of the user's to one of the files that the tool writes too, if there is one.
fn write_a_line(home: &Sandbox, random: &mut Rng, line: &str) -> Option<String> {
    let ends =
        ["README.md", ".gitignore", "puzzle.toml", "day1.toml", "day1.md", "days/Cargo.toml"];
    let mut names: Vec<_> = files_in(&home.dir, "").into_keys().collect();
    names.retain(|name| ends.iter().any(|end| name.ends_with(end)));
    let name = random.choice(names)?;
    let text = home.read(&name);
    home.write(
        &name,
        if random.bool() { format!("{line}\n{text}") } else { format!("{text}\n{line}") },
    );
    Some(name)
}

#[test]
fn after_random_commands_git_stages_nothing_private_and_the_users_lines_are_all_there() {
    let mut successes = 0;
    for seed in 0..6 {
        let (mock, mut random) = (Mock::start(), Rng::with_seed(seed));
        let home = mock.visitor(Sandbox::workspace()).with("AOC_NOW", "2025-12-03T12:00:00Z");
        let home = home.with("AOC_INPUT_DIR", random.choice(INPUT_FOLDERS).unwrap());
        if seed % 2 == 0 {
            home.write(".gitignore", "target/");
        }
        home.git("init");
        let mut written = Vec::new();
        for step in 0..25 {
            let id = format!("202{}/{}", random.u8(0..2), random.u8(1..3));
            let folder = random.choice(INPUT_FOLDERS).unwrap();
            let ran = match random.u8(..9) {
                0 => home.run(&format!("new {id}")),
                1 => home.run(&format!("fetch {id}")),
                2 => home.run(&format!("fetch {id} --input-dir {folder}")),
                3 => home.run(&format!("read {id} --input-dir {folder}")),
                4 => {
                    // A puzzle that has no crate, so that nothing is built.
                    home.run("fetch 2022/1");
                    home.run(&format!(
                        "submit 2022/1 --answer {}",
                        random.choice([7, 700]).unwrap()
                    ))
                }
                5 => home.run(&format!("fetch {id} --block {}", random.u8(1..3))),
                6 => home.run("report --write"),
                7 => home.feed("login", COOKIE),
                _ => {
                    mock.next(KEY, Reply::Whole(200, r#"{"members":{}}"#.into()));
                    home.feed("leaderboard --link", format!("42?view_key={KEY}"))
                }
            };
            assert_ne!(ran.code, Some(101), "{ran:?}");
            successes += usize::from(ran.code == Some(0));
            let line = format!("# Line {step} is mine, and mentions <!-- stars -->.");
            written.extend(write_a_line(&home, &mut random, &line).map(|name| (name, line)));
        }
        home.git("add --all");
        for name in home.git("ls-files").lines() {
            let text = home.read(name);
            assert!(!PRIVATE.iter().any(|secret| text.contains(secret)), "seed {seed}: {name}");
        }
        for (name, line) in written {
            assert!(
                home.read(&name).lines().any(|kept| kept == line),
                "seed {seed}: {name} lost {line}"
            );
        }
    }
    assert!(successes > 100, "{successes}");
}

#[test]
fn an_input_its_text_and_its_times_are_ignored_in_any_folder() {
    let home = Mock::start().visitor(Sandbox::new());
    home.git("init");
    home.run("fetch 2015/1 --input-dir other").passes();
    home.run("2015/1 --input-dir other").passes();
    assert!(home.path("other/.times.json").exists());
    assert_eq!(home.git("status --porcelain"), "");
}
