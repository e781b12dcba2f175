//! `upgrade`, from a repository whose tool is a stand-in that builds in a moment. `.ci/upgrade`
//! does it with the real one.

use crate::init::{head, url};
use crate::support::Sandbox;
use crate::support::stage::{LIST, NEW_WORKSPACE, lay_out};

const CLI: &str = "runner/cli/src/lib.rs";

/// Whatever it is asked, it prints one row with the status `correct`.
const STAND_IN: &str = r##"pub fn main(_: Option<()>) -> std::process::ExitCode {
    println!(r#"{{"year":2020,"day":1,"part":2,"input":"a.txt","status":"correct","answer":"7","expected":"6"}}"#);
    std::process::ExitCode::SUCCESS
}"##;

fn set_version(tool: &Sandbox, version: &str) {
    let members = "workspace.members = ['runner/cli']";
    tool.write("Cargo.toml", format!("{members}\nworkspace.package.version = '{version}'"));
    tool.commit();
}

/// The tool's repository, and a workspace that is pinned to its head.
fn pinned() -> (Sandbox, Sandbox) {
    let (tool, home) = (Sandbox::without_days(), Sandbox::without_days());
    for (folder, rest) in [
        ("puzzle", "name = 'puzzle'"),
        ("harness", "name = 'runner-harness'"),
        ("site", "name = 'runner-site'"),
        ("cli", "name = 'runner-cli'\n[dependencies]\nrunner-site.path = '../site'"),
    ] {
        tool.write(
            format!("runner/{folder}/Cargo.toml"),
            format!("[package]\nedition = '2024'\n{rest}"),
        );
        tool.write(format!("runner/{folder}/src/lib.rs"), "");
    }
    tool.write(CLI, STAND_IN);
    tool.write("runner/starter/README.md", "");
    set_version(&tool, env!("CARGO_PKG_VERSION"));

    lay_out(&NEW_WORKSPACE, &home.dir);
    // The template's dependencies would need the registry.
    let list = home.read(LIST);
    let lines = list.split_inclusive('\n').filter(|line| !line.contains("optional = true"));
    home.write(LIST, lines.collect::<String>());
    let pin = format!("{{ git = \"{}\", rev = \"{}\" }}", url(&tool), head(&tool));
    home.write(
        "Cargo.toml",
        format!(
            "[workspace]\nresolver = '3'\nmembers = ['benches', 'common', 'days', 'runner']\n\
             package = {{ version = '0.1.0', edition = '2024', publish = false }}\n\
             [workspace.dependencies]\npuzzle = {pin} # Mine.\nrunner-cli = {pin}\nrunner-harness = {pin}\n\
             [profile.dev.package]\nrunner-cli.opt-level = 0\nrunner-site.opt-level = 0\n"
        ),
    );
    home.cargo("generate-lockfile").passes();
    home.commit();
    (tool, home)
}

#[test]
fn it_moves_the_pin_and_nothing_else_and_leaves_no_warning() {
    let (tool, home) = pinned();
    home.run("upgrade").passes().says("stays at version");
    tool.edit("runner/cli/Cargo.toml", "runner-site.path = '../site'", "");
    set_version(&tool, "9.0.0");
    home.write("common/src/lib.rs", "// Not yet committed.");
    home.run("upgrade").passes().says("now version 9.0.0, and passed 1 check");
    assert_eq!(
        home.git("status --porcelain"),
        " M Cargo.lock\n M Cargo.toml\n M common/src/lib.rs\n"
    );
    let manifest = home.read("Cargo.toml");
    assert!(manifest.matches(&head(&tool)).count() == 3 && manifest.contains("} # Mine."));
    assert!(manifest.contains("runner-cli.opt-level"));
    home.cargo("--locked day").passes().omits("warning");
}

#[test]
fn a_tool_that_breaks_an_answer_or_does_not_build_is_put_back() {
    let (tool, home) = pinned();
    for (from, to, why) in [
        ("correct", "wrong", "2020/1, part 2, a.txt: got 7, expected 6"),
        ("correct", "unchecked", "2020/1, part 2, a.txt"),
        ("a.txt", "b.txt", "a.txt: it gives no answer"),
        ("println", "printn", "cannot find macro"),
    ] {
        tool.write(CLI, STAND_IN.replace(from, to));
        tool.commit();
        home.run("upgrade").fails().says("put back").says(why);
        assert_eq!(home.git("status --porcelain"), "");
    }
    home.run("upgrade file:///nowhere").fails().says("can't get the tool");
    home.run("upgrade --rev nothing").fails().says("no commit, tag or branch `nothing`");
    assert_eq!(home.git("status --porcelain --ignored"), "!! target/\n");
}

#[test]
fn it_goes_to_an_older_commit_or_version_only_when_told_to() {
    let (tool, home) = pinned();
    tool.git("tag first");
    tool.commit();
    home.run("upgrade").passes().says("is now version");
    home.commit();
    tool.git("reset --hard first");
    home.run("upgrade").fails().says("older").says("--rev");
    tool.git("reset --hard ORIG_HEAD");
    set_version(&tool, "0.3.9");
    home.run("upgrade").fails().says("older").says("--rev");
    assert_eq!(home.git("status --porcelain"), "");
    home.run("upgrade --rev first").passes();
    assert!(home.read("Cargo.toml").contains(tool.git("rev-parse first").trim()));
}

#[test]
fn with_a_folder_for_its_source_it_only_checks() {
    let (tool, home) = pinned();
    tool.git(&format!("clone . {}", home.home().join("tool").display()));
    home.run("upgrade ../tool --rev main").exits(2);
    home.run("upgrade ../tool").passes();
    assert!(home.read("Cargo.toml").contains("puzzle = { path = \"../tool/runner/puzzle\" }"));
    home.commit();
    home.edit(&format!("../tool/{CLI}"), "correct", "wrong");
    home.run("upgrade").fails().says("got 7, expected 6");
    assert_eq!(home.git("status --porcelain"), "");
}
