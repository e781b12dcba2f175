//! `upgrade`, always between folders that share no history. `.ci/upgrade` tries the real releases.

mod histories;

use crate::support::stage::{Files, LIST, Stage, files_in, lay_out, starting_files, tool_names};
use crate::support::{Ran, Sandbox};
use std::fs;
use std::path::Path;

const COMMON: &str = "common/src/lib.rs";
const TOOL: &str = "runner/src/lib.rs";

/// A workspace and its newer version, both with a tool that is only a few words.
fn pair() -> (Sandbox, Sandbox) {
    let [ours, theirs] = [(); 2].map(|()| {
        let home = Sandbox::workspace();
        home.write(TOOL, "// one\n\n\n// two\n");
        home.write("docs/old.md", "old");
        home.write("day2022_02/Cargo.toml", "a model");
        home.write(COMMON, "mod a;\nmod b;\n");
        home.seal("0.3.0");
        // Their cargo succeeds without building.
        let script = home.home().join("true.cmd");
        home.write(&script, "@exit 0");
        home.with("CARGO", if cfg!(windows) { script } else { "true".into() })
    });
    fs::remove_dir_all(ours.path("day2022_02")).unwrap();
    ours.commit();
    (ours, theirs)
}

/// Releases what `theirs` has now, and upgrades from it.
fn upgrade(ours: &Sandbox, theirs: &Sandbox, flags: &str) -> Ran {
    theirs.seal("0.4.0");
    upgrade_from(ours, &theirs.dir, flags)
}

fn upgrade_from(home: &Sandbox, source: &Path, flags: &str) -> Ran {
    Ran::of(home.command(&format!("upgrade {flags}")).arg(source))
}

#[test]
fn it_replaces_the_tool_merges_what_is_shared_and_keeps_the_rest() {
    let (ours, theirs) = pair();
    let users = [
        "README.md",
        "days/template/src/lib.rs",
        "benches/baseline.json",
        "docs/benchmarks.json",
        "docs/notes.md",
    ];
    for name in users {
        ours.write(name, "mine");
    }
    for name in &users[..4] {
        theirs.write(name, "theirs");
    }
    ours.write(COMMON, "mod a;\nmod b;\npub mod mine;\n");
    theirs.write(COMMON, "mod a;\nmod better;\n");
    ours.edit(TOOL, "one", "my one");
    theirs.edit(TOOL, "two", "new two");
    ours.edit("Cargo.toml", "fastrand = \"2\"", "# Mine.\nregex = '1'");
    theirs.edit("Cargo.toml", "fastrand = \"2\"", "fastrand = \"3\"\nadded = \"1\"");
    fs::rename(theirs.path("docs/old.md"), theirs.path("docs/new.md")).unwrap();
    upgrade(&ours, &theirs, "").fails().says("commit or stash your work first");
    ours.commit();

    upgrade(&ours, &theirs, "").passes().says("from 0.3.0 to 0.4.0");
    assert!(users.iter().all(|name| ours.read(name) == "mine"));
    assert_eq!(ours.read(COMMON), "mod a;\nmod better;\npub mod mine;\n");
    assert_eq!(ours.read(TOOL), "// my one\n\n\n// new two\n");
    let manifest = ours.read("Cargo.toml");
    assert!(
        manifest.contains("# Mine.\nregex = '1'")
            && manifest.contains("added")
            && !manifest.contains("fastrand")
    );
    assert!(ours.path("docs/new.md").exists() && !ours.path("docs/old.md").exists());
    assert!(!ours.path("day2022_02").exists());

    // The source is remembered, and the next merge starts from what it gave.
    ours.commit();
    theirs.write(COMMON, "mod ace;\nmod better;\n");
    theirs.seal("0.5.0");
    ours.run("upgrade").passes().says("kept your change to runner/src/lib.rs");
    assert_eq!(ours.read(COMMON), "mod ace;\nmod better;\npub mod mine;\n");
}

#[test]
fn a_line_that_both_sides_add_in_one_place_is_there_once() {
    let (ours, theirs) = pair();
    ours.write(COMMON, "mod own;\nmod both;\nmod a;\nmod b;\nmod last;\n");
    theirs.write(COMMON, "mod both;\nmod a;\nmod b;\nmod new;\nmod last;\n");
    ours.commit();
    upgrade(&ours, &theirs, "").passes();
    assert_eq!(ours.read(COMMON), "mod own;\nmod both;\nmod a;\nmod b;\nmod new;\nmod last;\n");
}

#[test]
fn only_a_releases_own_files_are_taken_and_a_changed_one_is_refused() {
    let (ours, theirs) = pair();
    ours.write("common/src/mine.rs", "mine");
    ours.commit();
    theirs.seal("0.4.0");
    theirs.write("common/src/mine.rs", "somebody else's");
    theirs.write("common/src/.lib.rs.swp", [0xff, 0]);
    theirs.write("runner/notes.md", "");
    upgrade_from(&ours, &theirs.dir, "").passes();
    assert_eq!(ours.git("status --porcelain"), " M runner/release.toml\n");
    ours.commit();

    theirs.run("init").passes();
    upgrade_from(&ours, &theirs.dir, "--force").fails().says("somebody's workspace");
    assert_eq!(ours.git("status --porcelain"), "");
}

#[test]
fn an_edit_to_the_tool_is_merged_every_time_even_with_no_history() {
    let (ours, theirs) = pair();
    ours.edit(TOOL, "one", "mine");
    for addition in ["// three\n", "// four\n"] {
        fs::remove_dir_all(ours.path(".git")).unwrap();
        ours.commit();
        theirs.write(TOOL, theirs.read(TOOL) + addition);
        upgrade(&ours, &theirs, "").passes();
        assert_eq!(ours.read(TOOL), theirs.read(TOOL).replace("one", "mine"));
    }
}

#[test]
fn a_list_of_format_1_still_tells_the_users_lines_and_keys_from_the_tools() {
    let (ours, theirs) = pair();
    ours.write("runner/release.toml", include_str!("../formats/release-1.toml"));
    ours.edit(TOOL, "one", "mine");
    theirs.edit(TOOL, "two", "theirs");
    ours.write("common/sample.toml", "a = 'mine'\nb = [2]\n");
    theirs.write("common/sample.toml", "a = 1\nb = [3]\n");
    ours.commit();
    upgrade(&ours, &theirs, "").passes();
    assert_eq!(ours.read(TOOL), "// mine\n\n\n// theirs\n");
    assert_eq!(ours.read("common/sample.toml"), "a = 'mine'\nb = [3]\n");
}

#[test]
fn a_workspace_that_its_repository_ignores_is_refused_and_one_in_a_subfolder_is_undone_alone() {
    let (ours, theirs) = pair();
    fs::remove_dir_all(ours.path(".git")).unwrap();
    ours.edit("docs/old.md", "old", "mine");
    theirs.write("docs/old.md", "theirs");
    ours.write("../.gitignore", "*");
    ours.git("-C .. init");
    upgrade(&ours, &theirs, "--force").fails().says("ignores it");
    assert_eq!(ours.read("docs/old.md"), "mine");

    ours.write("../.gitignore", "");
    ours.git("add .");
    ours.git("commit -m work");
    ours.write("../thesis.txt", "not committed");
    ours.write("input/2020/day1.toml", "part1 = 1");
    ours.git("add --force input");
    let ran = upgrade(&ours, &theirs, "--force");
    let undo = ran.err.split('`').find_map(|code| code.strip_prefix("git ")).unwrap();
    ours.git(undo);
    assert_eq!(ours.read("docs/old.md"), "mine");
    assert!(ours.path("../thesis.txt").exists() && ours.path("input/2020/day1.toml").exists());
}

#[test]
fn an_edit_that_git_ignores_is_not_replaced() {
    let (ours, theirs) = pair();
    ours.git("update-index --assume-unchanged docs/old.md");
    ours.write("docs/old.md", "mine");
    theirs.write("docs/old.md", "theirs");
    upgrade(&ours, &theirs, "--force").fails().says("git couldn't bring back docs/old.md");
    assert_eq!(ours.read("docs/old.md"), "mine");
}

#[test]
fn new_inputs_in_a_submodule_do_not_stop_it() {
    let (ours, theirs) = pair();
    ours.write("input/2020/day1.txt", "1");
    for args in
        ["-C input init", "-C input add .", "-C input commit -m inputs", "add --force input"]
    {
        ours.git(args);
    }
    ours.commit();
    ours.write("input/2020/day1.txt", "changed");
    ours.write("input/2020/day2.txt", "new");
    upgrade(&ours, &theirs, "").passes();
}

#[test]
fn the_source_is_remembered_but_neither_committed_nor_shown_with_its_token() {
    let (ours, theirs) = pair();
    upgrade(&ours, &theirs, "").passes();
    let secret = theirs.home().file_name().unwrap().to_str().unwrap();
    let holds_it = |content: &Vec<u8>| String::from_utf8_lossy(content).contains(secret);
    assert!(!files_in(&ours.dir, "").values().any(holds_it));
    ours.commit();
    ours.run("upgrade").passes();
    ours.run("upgrade file://t0ken@localhost/nowhere")
        .fails()
        .says("localhost/nowhere")
        .omits("t0ken");
}

#[test]
#[cfg(unix)]
fn killed_in_mid_write_one_git_command_undoes_it() {
    let (ours, theirs) = pair();
    theirs.write("benches/added.rs", "");
    theirs.write("runner/long.rs", "x".repeat(5000));
    theirs.seal("0.4.0");
    std::os::unix::fs::symlink(&theirs.dir, ours.home().join("source")).unwrap();
    ours.kill_in_mid_write("upgrade ../source");
    assert!(ours.path("benches/added.rs").exists() && !ours.path("runner/long.rs").exists());
    ours.git("stash -u");
    assert_eq!(ours.git("status --porcelain"), "");
    ours.cargo("metadata --no-deps --format-version 1").passes();
}

#[test]
fn a_conflict_changes_nothing_unless_forced_and_one_git_command_undoes_all() {
    let (ours, theirs) = pair();
    for (home, word) in [(&ours, "mine"), (&theirs, "theirs")] {
        home.edit(COMMON, "mod b", &format!("mod {word}"));
        home.edit(TOOL, "two", word);
        home.write("common/src/both.rs", word);
        home.edit("Cargo.toml", "fastrand = \"2\"", &format!("fastrand = '{word}'"));
    }
    theirs.write("runner/added.rs", "");
    ours.commit();
    upgrade(&ours, &theirs, "")
        .fails()
        .says(COMMON)
        .says(TOOL)
        .says("common/src/both.rs")
        .says("Cargo.toml");
    assert_eq!(ours.git("status --porcelain"), "");

    upgrade(&ours, &theirs, "--force").fails().says("`git stash -u`");
    assert!(
        ours.read(COMMON).contains("<<<<<<< yours\nmod mine;")
            && ours.read(TOOL).contains("theirs")
    );
    assert!(ours.read("Cargo.toml").contains("fastrand = 'mine'"));
    ours.git("stash -u");
    assert!(ours.git("status --porcelain").is_empty() && !ours.path("runner/added.rs").exists());
}

#[test]
fn the_source_may_be_a_git_url_or_an_archive_but_nothing_older_or_foreign() {
    let (ours, theirs) = pair();
    theirs.write("docs/new.md", "");
    theirs.seal("0.10.0");
    theirs.commit();
    theirs.git("archive --prefix tool/ -o ../tool.tar.gz HEAD");
    theirs.git("clone --bare . ../tool.git");
    let bare = theirs.home().join("tool.git");
    for source in
        [theirs.home().join("tool.tar.gz"), format!("file://{}", bare.display()).into(), bare]
    {
        upgrade_from(&ours, &source, "").passes();
        assert!(ours.path("docs/new.md").exists());
        ours.git("stash -u");
    }
    theirs.run("upgrade").exits(2).says("name the source");
    upgrade_from(&theirs, &ours.dir, "").fails().says("the newer 0.10.0");
    upgrade_from(&ours, &theirs.path("Cargo.toml"), "").fails().says("can't upgrade from");
    upgrade_from(&ours, &ours.dir, "").fails().says("this workspace");
    theirs.edit("runner/release.toml", "[tool]\n", "[tool]\n'../outside' = ''\n");
    upgrade_from(&ours, &theirs.dir, "").fails().says("no file of a workspace");
    assert_eq!(ours.git("status --porcelain"), "");
}

#[test]
fn a_later_release_may_have_any_folders_and_the_tools_tests_stay_away_after_init() {
    let (ours, theirs) = pair();
    theirs.write("runner/tests/new.rs", "");
    theirs.write("docs/moved.md", "moved");
    theirs.seal("0.4.0");
    theirs.edit("runner/release.toml", "docs/moved.md", "manual/moved.md");
    theirs.write("manual/moved.md", "moved");
    upgrade_from(&ours, &theirs.dir, "").passes();
    assert!(ours.path("manual/moved.md").exists() && !ours.path("runner/tests").exists());
}

/// Today's files.
fn today() -> Sandbox {
    let source = Sandbox::without_days();
    lay_out(&starting_files(), &source.dir);
    for name in tool_names() {
        lay_out(&files_in(crate::support::stage::source(), &name), &source.dir);
    }
    source
}

#[test]
fn a_workspace_in_the_layout_of_version_0_1_0_is_migrated_and_its_day_compiles_unedited() {
    let sample: toml_edit::DocumentMut =
        include_str!("../formats/workspace-1.toml").parse().unwrap();
    let texts = sample["texts"].as_table().unwrap().iter();
    let mut old: Files =
        texts.map(|(name, text)| (name.to_owned(), text.as_str().unwrap().into())).collect();
    old.insert("Cargo.toml".into(), include_bytes!("../formats/root-manifest-1.toml").into());
    // The models take long to compile, and `.ci/upgrade` has them.
    old.retain(|name, _| {
        !["day2022", "day2023", "day2024"].iter().any(|model| name.starts_with(model))
    });
    // So that the tool needn't be compiled again, its present files are there already.
    let stage = Stage::new();
    fs::remove_file(stage.path("runner/release.toml")).unwrap();
    fs::remove_dir_all(stage.path("days")).unwrap();
    lay_out(&old, &stage.dir);
    stage.write(COMMON, stage.read(COMMON) + "pub mod mine;\n");
    stage.write("common/src/mine.rs", "pub fn double(n: u64) -> u64 { 2 * n }");
    stage.write("runner/template/notes.md", "my template");
    stage.commit();
    stage.run("--all").fails().says("version 0.1.0").says("upgrade");

    let today = today();
    lay_out(&files_in(&stage.dir, "common"), &today.dir);
    today.seal(env!("CARGO_PKG_VERSION"));
    upgrade_from(&stage, &today.dir, "").passes();
    assert_eq!(stage.git("status --porcelain -- day20*"), "");
    for gone in ["days.md", "runner/days", "runner/template"] {
        assert!(!stage.path(gone).exists(), "{gone}");
    }
    let manifest = stage.read("Cargo.toml");
    assert!(manifest.contains("anyhow") && !manifest.contains("toml_edit"), "{manifest}");
    stage.run("--all --json").passes().has("status", "correct correct").omits("warning");
    stage.run("new 2020/2").passes().says("day2020_02/notes.md");
}

#[test]
fn the_first_command_finishes_what_an_upgrade_by_version_0_2_0_left() {
    let (ours, theirs) = pair();
    ours.write("runner/tests/tool.rs", "");
    ours.seal("0.3.0");
    let notes = include_str!("../formats/shipped-1.toml");
    ours.write(
        "runner/shipped.toml",
        notes.replace("../newer", &theirs.dir.display().to_string().replace('\\', "/")),
    );
    let old = "# The pattern finds `days` and each `dayYYYY_DD`, but no backup copy or leftover folder.\n\
        default-members = [\"benches\", \"common\", \"d*[a_][y0-2][s0-9]/src/..\"]\nmembers =";
    ours.edit("Cargo.toml", "members =", old);

    ours.run("status").passes().says("finished the upgrade");
    let manifest = ours.read("Cargo.toml");
    assert!(!manifest.contains("default-members") && !manifest.contains("pattern"), "{manifest}");
    assert!(
        !ours.read("runner/shipped.toml").contains("source =")
            && !ours.path("runner/tests").exists()
    );
    ours.commit();
    ours.run("upgrade").passes().omits("finished");
    assert!(ours.read(LIST).contains("[features]"));
}

#[test]
fn a_method_of_the_users_that_a_new_one_collides_with_is_named() {
    let stage = Stage::new();
    let method = "pub struct Board;\nimpl Board { pub fn flipped(&self) {} }\n";
    stage.write(COMMON, "mod mine;\n");
    stage.write("common/src/mine.rs", "");
    stage.seal("0.3.0");
    let theirs = Sandbox::without_days();
    lay_out(&files_in(&stage.dir, ""), &theirs.dir);
    theirs.write(COMMON, format!("mod mine;\n{method}"));
    stage.write("common/src/mine.rs", "impl crate::Board { pub fn flipped(&self) {} }");
    stage.commit();
    upgrade(&stage, &theirs, "").fails().says("`flipped`").says("rename yours");
}
