//! Two branches, or two machines, that each add and remove days.

use crate::support::Sandbox;
use crate::support::stage::LIST;
use crate::support::{Ran, stage::Stage};

fn merge(home: &Sandbox, branch: &str) -> Ran {
    Ran::of(
        &mut home.start(
            "git",
            &format!("-c user.name=tests -c user.email=tests merge --no-edit {branch}"),
        ),
    )
}

#[test]
fn a_day_added_on_each_side_runs_at_once_and_cargo_completes_the_lock() {
    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    stage.commit();
    stage.git("switch -c laptop");
    stage.run("new 2020/2").passes();
    stage.run("remove 2020/1").passes();
    stage.commit();
    stage.git("switch main");
    stage.run("new 2020/3").passes();
    stage.commit();
    merge(&stage, "laptop").fails().says("Cargo.lock");

    stage.cargo("day 2020/2").passes();
    stage.git("add Cargo.lock");
    stage.git("commit --no-edit");
    stage
        .cargo("metadata --locked --offline --no-deps")
        .passes()
        .says("day2020_03")
        .omits("day2020_01");
    assert!(
        stage.read("Cargo.lock").contains("day2020_02")
            && stage.git("status --porcelain").is_empty()
    );
}

#[test]
fn a_built_runner_mends_conflict_markers_from_a_merge_without_the_attributes() {
    let stage = Stage::new();
    stage.write(".gitattributes", "");
    stage.commit();
    for (branch, day) in [("laptop", 2), ("desktop", 3)] {
        stage.git(&format!("switch -c {branch} main"));
        stage.run(&format!("new 2020/{day}")).passes();
        stage.commit();
    }
    merge(&stage, "laptop").fails();
    assert!(stage.read("Cargo.lock").contains("<<<<<<<") && stage.read(LIST).contains("<<<<<<<"));
    stage.run("status").passes().says("`git add Cargo.lock days/Cargo.toml`");
    stage
        .cargo("tree --locked --offline -p days --depth 1")
        .passes()
        .says("day2020_02")
        .says("day2020_03");
}

#[test]
fn after_any_merge_of_added_and_removed_days_cargo_loads_with_no_mending() {
    let home = Sandbox::workspace();
    let mut random = fastrand::Rng::with_seed(1);
    let folder = |day: u8| format!("day2020_{day:02}");
    // By hand, which is quicker than `new` and `remove`, and any command then updates the list.
    let toggle = |days: &[u8]| {
        for &day in days {
            if std::fs::remove_dir_all(home.path(&folder(day))).is_err() {
                home.write(
                    format!("{}/Cargo.toml", folder(day)),
                    format!("package.name = '{}'", folder(day)),
                );
                home.write(format!("{}/src/lib.rs", folder(day)), folder(day));
            }
        }
        home.run("status").passes();
        home.commit();
    };
    home.commit();
    for round in 0..20 {
        let mut days: Vec<u8> = (1..=(4 + round).min(25)).collect();
        random.shuffle(&mut days);
        home.git(&format!("switch -c side{round}"));
        toggle(&days[..2]);
        home.git("switch main");
        toggle(&days[2..4]);
        merge(&home, &format!("-X no-renames side{round}")).passes();
        let loaded = home.cargo("metadata --no-deps --format-version 1");
        for day in 1..=25 {
            assert_eq!(
                loaded.passes().out.contains(&folder(day)),
                home.path(&folder(day)).exists()
            );
        }
    }
}
