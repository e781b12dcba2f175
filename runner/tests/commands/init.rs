//! `init`.

use crate::support::stage::{NEW_WORKSPACE, Stage, files_in, lay_out, source};
use crate::support::{Ran, Sandbox};
use std::fs;

/// A repository with the tool as it is now. Its first commit is on the branch `main`.
pub fn repository() -> Sandbox {
    let tool = Sandbox::without_days();
    for top in
        ".cargo .gitattributes .vscode Cargo.lock Cargo.toml benches common days runner".split(' ')
    {
        lay_out(&files_in(source(), top), &tool.dir);
    }
    // Any command takes the days that weren't copied off the list.
    tool.run("status").passes();
    tool.commit();
    tool
}

pub fn url(repository: &Sandbox) -> String {
    let path = repository.dir.to_str().unwrap().replace('\\', "/").replace(' ', "%20");
    format!("file:///{}", path.trim_start_matches('/'))
}

pub fn head(repository: &Sandbox) -> String {
    repository.git("rev-parse HEAD").trim().to_owned()
}

#[test]
fn the_new_workspace_is_small_and_the_users_own() {
    let mut lines = 0;
    for (name, content) in NEW_WORKSPACE.iter() {
        let is_tools =
            ["docs/", "LICENSE", "day20", "runner/cli"].iter().any(|top| name.starts_with(top));
        assert!(!is_tools && !String::from_utf8_lossy(content).contains("2022/2"), "{name}");
        let is_rust = name.rsplit('.').next() == Some("rs");
        if is_rust && !name.starts_with("common/") && !name.starts_with("days/template/") {
            lines += String::from_utf8_lossy(content).lines().count();
        }
    }
    assert!((10..=30).contains(&lines), "{lines} lines");
}

#[test]
fn there_cargo_test_is_about_the_users_code_and_git_takes_only_the_record() {
    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    stage.write("input/2020/day1.txt", "a\nb");
    stage.write("input/2020/day1.md", "the site's prose");
    stage.run("2020/1 --accept").passes();
    // Without its own tests, `common` is quicker to compile.
    fs::remove_dir_all(stage.path("common/tests")).unwrap();
    stage.write("common/src/lib.rs", "#[test] fn of_common() {}");
    let ran = stage.cargo("test");
    ran.passes().says("recorded_answers ... ok").says("of_common ... ok").omits("warning");
    for line in
        ran.err.lines().filter(|line| line.contains("Running") || line.contains("Doc-tests"))
    {
        assert!(line.contains("common") || line.contains("day2020_01"), "{line}");
    }
    stage.commit();
    assert_eq!(stage.git("ls-files input"), "input/2020/day1.toml\n");

    // On a second machine the record has no input.
    fs::remove_file(stage.path("input/2020/day1.txt")).unwrap();
    stage.run("--all").passes().says("no input for 2020/1");
}

#[test]
fn a_clone_names_its_origin_at_the_last_commit_that_both_have() {
    let (tool, home) = (repository(), Sandbox::without_days());
    home.git(&format!("clone {} .", url(&tool)));
    home.write("notes.md", "never pushed");
    home.commit();
    home.run("init").exits(2).says("name a folder");
    home.run("init .").fails().says("holds the tool itself");
    home.run("init ../advent").passes();
    let manifest = home.read("../advent/Cargo.toml");
    let pin = format!("{{ git = \"{}\", rev = \"{}\" }}", url(&tool), head(&tool));
    assert_eq!(manifest.matches(&pin).count(), 3, "{manifest}");
    assert!(home.read("../advent/Cargo.lock").contains(&head(&tool)));
    assert!(home.path("../advent/.git").exists() && !home.path("../advent/.aoc-tool").exists());
    Ran::of(home.start(env!("CARGO"), "tree --locked").current_dir(home.path("../advent")))
        .passes()
        .omits("warning")
        .omits("error");

    // A token isn't repeated, even when the source can't be reached.
    home.git("remote set-url origin nowhere://me:s3cret@host.test/tool");
    home.run("init ../other").fails().says("nowhere://host.test/tool").omits("s3cret");
    assert!(files_in(&home.path("../other"), "").is_empty());
}

#[test]
fn a_clone_with_no_origin_or_one_at_home_is_named_by_a_relative_path() {
    let tool = repository();
    tool.run("init ../first").passes();
    tool.git("clone . ../clone");
    Ran::of(tool.command("init ../second").current_dir(tool.path("../clone"))).passes();
    for (workspace, path) in [("../first", "../my földer"), ("../second", "../clone")] {
        let line = format!("puzzle = {{ path = \"{path}/runner/puzzle\" }}");
        assert!(tool.read(&format!("{workspace}/Cargo.toml")).contains(&line));
        let home = tool.home().file_name().unwrap().to_str().unwrap();
        for (name, content) in files_in(&tool.path(workspace), "") {
            assert!(!String::from_utf8_lossy(&content).contains(home), "{name}");
        }
    }
}

#[test]
fn it_adds_what_is_missing_and_overwrites_nothing() {
    let home = Sandbox::without_days();
    let init = |folder: &str| Ran::of(home.command(&format!("init {folder} --tool")).arg(source()));
    home.run("init advent").exits(2).says("--tool");
    home.run("init advent --tool .").fails().says("no folder with the tool");
    home.write("other/Cargo.toml", "package.name = 'other'");
    init("other").fails().says("another project").says("import");

    home.write("advent/README.md", "mine");
    home.commit();
    init("advent").passes();
    assert!(home.read("advent/README.md") == "mine" && !home.path("advent/.git").exists());
    fs::remove_dir_all(home.path("advent/common/tests")).unwrap();
    home.write("advent/days/src/main.rs", "fn main() {}");
    home.edit("advent/Cargo.toml", "rustls.opt-level = 0", "# Mine.");
    home.commit();
    fs::remove_dir_all(home.path("advent/benches")).unwrap();
    Ran::of(home.command("init .").current_dir(home.path("advent"))).passes();
    assert_eq!(home.git("status --porcelain"), "");
}

#[test]
#[cfg(unix)]
fn after_a_kill_the_same_command_finishes() {
    let home = Sandbox::without_days();
    std::os::unix::fs::symlink(source(), home.path("../tool")).unwrap();
    home.kill_in_mid_write("init . --tool ../tool");
    home.run("init . --tool ../tool").passes();
    assert!(files_in(&home.dir, "").keys().eq(NEW_WORKSPACE.keys()));
    home.cargo("metadata --locked --format-version 1").passes();
}
