//! `watch`.

use crate::support::Live;
use crate::support::stage::Stage;
use std::fs;

#[test]
fn it_reruns_on_every_kind_of_save_and_survives_errors_and_hangs() {
    let stage = Stage::new();
    stage.add_test_day("2015/1");
    let (lib, input) = ("day2015_01/src/lib.rs", "input/2015/day1.txt");
    stage.write("helper/Cargo.toml", "[package]\nname = 'helper'\nedition = '2024'");
    stage.write("helper/src/lib.rs", "pub const MARK: &str = include_str!(\"../mark.dat\");");
    stage.write("helper/mark.dat", "!");
    stage.edit(
        "day2015_01/Cargo.toml",
        "[dependencies]",
        "[dependencies]\nhelper.path = '../helper'",
    );
    stage.edit(lib, "Ok(order.to_owned())", "Ok(order.to_owned() + helper::MARK)");
    let live = Live::new(stage.command("watch 2015/1 --part 1"));
    live.until("watching");

    stage.write(input, "first");
    live.until("first!");
    stage.write("helper/mark.dat", "?");
    live.until("first?");
    stage.write("helper/src/lib.rs", "pub const MARK: &str = typo;");
    live.until("cannot find value `typo`");
    stage.write("helper/src/lib.rs", "pub const MARK: &str = include_str!(\"../../new.dat\");");
    live.until("couldn't read");
    live.until("watching");
    stage.write("new.dat", ".");
    live.until("first.");

    stage.write(input, "hang");
    #[cfg_attr(windows, expect(unused_variables))]
    let hung = live.until("hangs");
    stage.write(input, "second");
    assert!(live.until("second.").contains("this run stops"));
    #[cfg(unix)]
    crate::faults::unix::all_end(&hung);
    live.until("watching");

    // Neither an editor's litter nor a solver's output starts a run; a save by rename does.
    stage.write("day2015_01/src/.lib.rs.swp", "");
    stage.write("day2015_01/picture.ppm", "");
    stage.write("day2015_01/src/lib.tmp", stage.read(lib).replace("helper::MARK", "\"-renamed\""));
    std::thread::sleep(std::time::Duration::from_millis(500));
    fs::rename(stage.path("day2015_01/src/lib.tmp"), stage.path(lib)).unwrap();
    let rerun = live.until("watching");
    assert!(rerun.contains("second-renamed") && rerun.matches("── saved").count() == 1, "{rerun}");

    #[cfg(unix)]
    {
        stage.write(input, "hang");
        let hung = live.until("hangs");
        crate::faults::unix::signal("-INT", &live);
        crate::faults::unix::all_end(&hung);
    }
}
