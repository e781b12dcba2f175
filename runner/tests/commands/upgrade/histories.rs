//! Random edits by the user and upstream, and several upgrades in turn.

use super::{COMMON, TOOL, pair, upgrade};
use crate::support::Sandbox;
use crate::support::stage::files_in;
use fastrand::Rng;

const MANIFEST: &str = "common/Cargo.toml";
/// Both sides may edit, delete or start any of these.
const FILES: [&str; 6] =
    [COMMON, "common/src/more.rs", TOOL, "docs/old.md", ".vscode/notes.txt", MANIFEST];

/// Makes one edit. Any line that it writes has `word` in it.
fn edit(home: &Sandbox, random: &mut Rng, word: &str) {
    let name = FILES[random.usize(..FILES.len())];
    let text = std::fs::read_to_string(home.path(name)).unwrap_or_default();
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    // The manifest's first line opens its table, and stays.
    let first = usize::from(name == MANIFEST);
    let at = random.usize(first..=lines.len());
    let key = lines.get(at).and_then(|line| line.split_once(" = ")).map_or(word, |(key, _)| key);
    let changed = format!("{key} = '{word}'");
    match random.u8(..12) {
        0 if name != MANIFEST => {
            let _ = std::fs::remove_file(home.path(name));
            return;
        }
        1..4 if at < lines.len() => lines[at] = changed,
        4..6 if at < lines.len() => {
            lines.remove(at);
        }
        6 if at < lines.len() => lines.insert(at, format!("# {word}")),
        // Real files repeat their lines.
        7 if name != MANIFEST => lines.insert(at, "}".to_owned()),
        _ => lines.insert(at, format!("{word} = 1")),
    }
    home.write(name, lines.join("\n") + "\n");
}

/// Each line that has `word`, with its file.
fn lines_with(home: &Sandbox, word: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for name in FILES {
        let text = std::fs::read_to_string(home.path(name)).unwrap_or_default();
        lines.extend(
            text.lines().filter(|line| line.contains(word)).map(|line| format!("{name}: {line}")),
        );
    }
    lines
}

#[test]
fn every_line_that_the_user_wrote_is_still_there_or_nothing_has_changed() {
    let (mut merged, mut refused) = (0, 0);
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let (ours, theirs) = pair();
        let lines: String =
            (0..12).map(|number| format!("key{number} = 1\n")).collect::<Vec<_>>().concat();
        for home in [&ours, &theirs] {
            for name in [COMMON, TOOL, "docs/old.md", MANIFEST] {
                home.write(name, format!("[dependencies]\n{lines}"));
            }
            home.seal("0.3.0");
        }
        for round in 0..5 {
            for step in 0..3 {
                edit(&ours, &mut random, &format!("mine_{round}_{step}"));
                edit(&theirs, &mut random, &format!("new_{round}_{step}"));
            }
            ours.commit();
            let (written, before) = (lines_with(&ours, "mine_"), files_in(&ours.dir, ""));
            let ran = upgrade(&ours, &theirs, "");
            if ran.code == Some(0) {
                merged += 1;
                let now = lines_with(&ours, "mine_");
                assert_eq!(
                    now.len(),
                    written.len(),
                    "seed {seed}, round {round}: {written:?} became {now:?}"
                );
                assert!(
                    written.iter().all(|line| now.contains(line)),
                    "seed {seed}, round {round}"
                );
                // And the tool's files have what upstream has just written.
                let fresh = lines_with(&theirs, &format!("new_{round}_"));
                let arrived = lines_with(&ours, "new_");
                assert!(
                    fresh
                        .iter()
                        .filter(|line| line.starts_with(TOOL))
                        .all(|line| arrived.contains(line))
                );
            } else {
                refused += 1;
                ran.fails().says("nothing is changed");
                assert!(files_in(&ours.dir, "") == before, "seed {seed}, round {round}");
            }
        }
    }
    assert!(merged > 15 && refused > 5, "{merged} merged and {refused} refused");
}
