//! `remove`, years' folders, and a workspace that keeps loading.

use crate::support::mock::Mock;
use crate::support::stage::{LIST, NEW_WORKSPACE, Stage, lay_out};
use crate::support::{Ran, Sandbox};
use std::fs;

fn loads(home: &Sandbox) -> Ran {
    home.cargo("metadata --no-deps --format-version 1")
}

#[test]
fn a_users_crate_may_have_any_ordinary_name() {
    let stage = Stage::new();
    let names = [
        "cases", "cli", "harness", "import", "macros", "manual", "platform", "scan", "site",
        "source", "store",
    ];
    for name in names {
        stage.write(
            format!("{name}/Cargo.toml"),
            format!("package = {{ name = '{name}', edition = '2024' }}"),
        );
        stage.write(format!("{name}/src/lib.rs"), "");
    }
    stage.edit("Cargo.toml", "members = [", &format!("members = ['{}', ", names.join("', '")));
    loads(&stage).passes();
}

/// The recipe in `docs/workspace.md`.
#[test]
fn inputs_can_live_in_a_private_submodule() {
    let (home, private, second) =
        (Sandbox::workspace(), Sandbox::without_days(), Sandbox::without_days());
    home.run("new 2015/2").passes();
    home.write("input/2015/day2.txt", "5");
    home.write("input/2015/day2.toml", "part1 = 5");
    home.write("input/.times.json", "of this machine");
    home.commit();
    private.git("init --bare --initial-branch main ../inputs.git");
    let url = private.home().join("inputs.git").display().to_string();
    let manual = include_str!("../../../docs/workspace.md");
    let recipe = manual.split("## Keeping inputs private").nth(1).unwrap().split("```").nth(1);
    for line in recipe.unwrap().lines().skip(1) {
        if let Some(args) = line.strip_prefix("git ") {
            let args = args.split('"').next().unwrap().replace("-m ", "-m message");
            home.git(&args.replace("URL", &url));
        } else if line.starts_with("rm ") {
            fs::remove_file(home.path("input/2015/.gitignore")).unwrap();
        } else {
            home.write("input/.gitignore", line.split('\'').nth(1).unwrap());
        }
    }
    assert_eq!(home.git("ls-files input"), "input\n");
    // What is fetched from now on goes into the private repository too.
    let home = Mock::start().visitor(home);
    home.run("fetch 2015/3").passes();
    assert!(home.git("-C input status --porcelain").contains("2015/day3.txt"));

    let public = home.home().join("public.git").display().to_string();
    home.git(&format!("clone --bare . {public}"));
    second.git(&format!("clone --recurse-submodules {public} ."));
    assert_eq!(second.read("input/2015/day2.txt"), "5");
    assert!(!second.path("input/.times.json").exists());
}

#[test]
fn a_switch_of_branch_after_a_logged_in_new_leaves_nothing_behind() {
    let home = Mock::start().visitor(Sandbox::workspace());
    home.commit();
    home.git("switch -c wip");
    home.run("new 2020/1").passes().says("input in");
    home.commit();
    home.git("switch main");
    assert!(!home.path("day2020_01").exists());
    loads(&home).passes();
}

#[test]
fn leftover_folders_and_backup_copies_are_harmless() {
    let home = Sandbox::workspace();
    home.run("new 2020/2").passes();
    home.write("day2020_01/src/.lib.rs.swp", "");
    home.write("draft_01/src/notes.md", "");
    for copy in [
        "day2020_02_01",
        "day2020_02.bak",
        "day2020_02_v2",
        "day2020_02 copy",
        "day2020_02-old",
        "days_old",
    ] {
        home.write(format!("{copy}/Cargo.toml"), home.read("day2020_02/Cargo.toml"));
        home.write(format!("{copy}/src/lib.rs"), "");
    }
    loads(&home).passes();
    home.run("2020/1").exits(2).says("cargo day new 2020/1");
}

#[test]
fn the_workspace_may_lie_in_a_folder_with_brackets() {
    let mut home = Sandbox::workspace();
    let bracketed = home.home().join("aoc [2025]");
    fs::rename(&home.dir, &bracketed).unwrap();
    home.dir = bracketed;
    home.run("new 2020/2").passes();
    loads(&home).passes().says("day2020_02");
}

#[test]
fn any_command_brings_the_list_in_line_with_the_folders() {
    let home = Sandbox::workspace();
    home.run("new 2020/1").passes();
    home.run("new 2020/2").passes();
    fs::remove_dir_all(home.path("day2020_01")).unwrap();
    loads(&home).exits(101);
    home.run("report").says("brought days/Cargo.toml in line");
    loads(&home).passes();
    lay_out(&NEW_WORKSPACE, &home.dir);
    loads(&home).passes().omits("day2020_02");
    home.run("report");
    loads(&home).passes().says("day2020_02");
}

#[test]
fn a_manifest_that_stops_cargo_is_named() {
    let home = Sandbox::workspace();
    home.run("new 2020/1").passes();
    home.run("new 2020/2").passes();
    let manifest = home.read("day2020_02/Cargo.toml");
    for (from, to, cause) in [
        ("[lib]", "[lib", "day2020_02/Cargo.toml: line "),
        ("day2020_02", "day2020_01", "day2020_02/Cargo.toml must have `name"),
        ("itertools.", "itertols.", "itertols"),
    ] {
        home.write("day2020_02/Cargo.toml", manifest.replace(from, to));
        home.run("2020/1")
            .fails()
            .says("cargo can't load the workspace")
            .says(cause)
            .omits("benches");
    }
}

#[test]
fn new_never_leaves_a_workspace_that_will_not_load() {
    let home = Sandbox::workspace();
    home.run("new 2025/1").passes();
    home.cargo("remove --offline itertools -p day2025_01");
    assert!(!home.read("day2025_01/Cargo.toml").contains("itertools"));
    home.run("new 2025/2").passes();
    loads(&home).passes();

    home.edit("days/template/Cargo.toml", "itertools.", "unheard-of.");
    home.run("new 2025/3").fails().says("unheard-of").says("days/template");
    assert!(!home.path("day2025_03").exists());
    loads(&home).passes();
}

#[test]
fn remove_keeps_inputs_and_whatever_git_could_not_bring_back() {
    let home = Sandbox::workspace();
    for day in 1..=3 {
        home.run(&format!("new 2020/{day}")).passes();
    }
    home.run("remove 2020/1").fails().says("--force");
    home.edit(
        "day2020_03/Cargo.toml",
        "[dependencies]",
        "[dependencies]\nday2020_02.path = '../day2020_02'",
    );
    home.commit();
    home.run("remove 2020/2 --force")
        .fails()
        .says("day2020_03/Cargo.toml:")
        .says("uses the code of 2020/2");
    home.write("day2020_03/flamegraph.svg", "ignored");
    home.run("remove 2020").fails().says("day2020_03/flamegraph.svg");
    assert!(home.path("day2020_01").exists());

    home.write("input/2020/day1.txt", "kept");
    home.run("remove 2020/1").passes();
    home.run("remove 2020 --force").passes();
    assert!(!home.read(LIST).contains("day2020") && !home.path("day2020_03").exists());
    assert_eq!(home.read("input/2020/day1.txt"), "kept");
    loads(&home).passes();
}

#[test]
fn remove_keeps_a_repository_inside_the_day_and_is_not_stopped_by_a_comment() {
    let home = Sandbox::workspace();
    home.run("new 2020/1").passes();
    home.write("notes.rs", "let n = 1; // as in ../day2020_01/src/lib.rs");
    home.write("notes.toml", "#old.path = '../day2020_01'");
    home.commit();
    home.git("init day2020_01");
    home.run("remove 2020/1").fails().says("day2020_01/.git");
    home.run("remove 2020/1 --force").passes();
}

#[test]
fn remove_keeps_a_module_that_is_named_like_a_build_folder() {
    let home = Sandbox::workspace();
    home.run("new 2020/1").passes();
    home.commit();
    home.write("day2020_01/target/aoc/completed.json", "left by a build");
    home.write("day2020_01/src/target/mod.rs", "mine");
    home.run("remove 2020/1").fails().says("day2020_01/src/target/mod.rs");
    fs::remove_dir_all(home.path("day2020_01/src/target")).unwrap();
    home.run("remove 2020/1").passes();
}

#[test]
fn remove_names_whatever_uses_the_day_in_any_way() {
    let home = Sandbox::workspace();
    home.run("new 2020/1").passes();
    home.run("new 2020/2").passes();
    home.write("day2020_02/src/notes.rs", "// As in ../day2020_01/src/lib.rs");
    home.commit();
    for (file, line) in [
        ("day2020_02/src/lib.rs", "#[path = \"../../day2020_01/src/vm.rs\"] mod vm;"),
        ("day2020_02/Cargo.toml", "[dev-dependencies.first]\npath = '../day2020_01'"),
        ("viewer/Cargo.toml", "dependencies.day2020_01 = { path = \"../day2020_01/\" }"),
        ("Cargo.toml", "workspace.members = [\"day2020_01\"]"),
    ] {
        home.write(file, line);
        home.run("remove 2020/1 --force").fails().says(&format!("{file}:")).says("uses the code");
        home.git("stash -u");
    }
    home.run("remove 2020/1").passes();
}

#[test]
fn when_git_refuses_its_own_reason_is_shown() {
    let home = Sandbox::workspace();
    home.run("new 2020/1").passes();
    home.commit();
    let home = home.with("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1").with("GIT_CONFIG_NOSYSTEM", "1");
    home.run("remove 2020/1").fails().says("safe.directory").omits("commit it");
}

#[test]
fn a_day_may_lie_in_the_folder_of_its_year() {
    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    fs::create_dir(stage.path("2020")).unwrap();
    stage.add_counting_day("2020/2", "2020/day2020_02");
    stage.run("new 2021/1").passes().says("edit day2021_01/src/lib.rs");
    stage.write("2020/day2020_02/puzzle.toml", "[[example]]\ninput = 'a'\npart1 = 1");
    stage.write("input/2020/day1.txt", "a\nb");
    stage.write("input/2020/day2.txt", "a\nb\nc");
    Ran::of(stage.command("--accept --json").current_dir(stage.path("2020/day2020_02/src")))
        .passes()
        .has("input", "2020/day2020_02/puzzle.toml input/2020/day2.txt input/2020/day2.txt");
    stage.cargo("test -p day2020_02 --bins").passes().says("2 passed");

    // The list follows a day that is moved there, and a copy isn't passed over in silence.
    stage.write("2020/day2020_01/Cargo.toml", "");
    stage.run("2020").fails().says("in both day2020_01 and 2020/day2020_01");
    fs::remove_dir_all(stage.path("2020/day2020_01")).unwrap();
    fs::rename(stage.path("day2020_01"), stage.path("2020/day2020_01")).unwrap();
    stage.run("2020 --part 1 --json").passes().has("answer", "2 1 3");
    stage.commit();
    stage.run("remove 2020").passes();
    assert!(!stage.path("2020/day2020_01").exists() && loads(&stage).code == Some(0));
}

#[test]
fn a_crate_that_looks_like_a_day_and_is_none_is_named_with_the_reason() {
    let home = Sandbox::workspace();
    for folder in ["day2026_13", "day2020_1", "2021/day2020_02", "day2020_03.bak"] {
        home.write(format!("{folder}/Cargo.toml"), "");
    }
    let ran = home.run("--all");
    ran.says("day2026_13 is no day, since 2026 has days 1 to 12").omits(".bak");
    ran.says("day2020_1 is no day, since it must be day2020_01").says("2021/day2020_02 is no day");
}

#[test]
fn what_the_user_added_to_the_list_stays() {
    let home = Sandbox::workspace();
    home.edit(LIST, "default = [\n]", "default = [\"mine\"] # Mine.\nmine = []");
    home.run("new 2020/1").passes();
    home.edit(LIST, "\"day2020_01\",", "\"day2020_01\", # Slow.");
    home.run("new 2020/2").passes();
    let list = home.read(LIST);
    assert!(["\"mine\",", "] # Mine.", "# Slow."].iter().all(|text| list.contains(text)), "{list}");
}
