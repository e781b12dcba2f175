//! A day named without its year.

use crate::support::Sandbox;
use crate::support::mock::Mock;
use std::fs::File;
use std::time::{Duration, SystemTime};

#[test]
fn during_an_event_it_is_that_years_for_every_command_but_submit() {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::new()).with("AOC_NOW", "2015-12-13T12:00:00Z");
    home.run("2 --example --json")
        .passes()
        .says("taken as 2015/2")
        .says(r#"{"year":2015,"day":2,"#);
    home.run("fetch 07").passes().says("input/2015/day7.txt");
    home.run("read 7").passes().says("kettle");
    home.run("submit 7 --answer 7")
        .exits(2)
        .says("wants the year written out")
        .says("submit 2015/7");
    home.run("26").exits(2).says("2015 has days 1 to 25");
    assert!(mock.requests("answer").is_empty());
}

#[test]
fn between_events_it_is_in_the_year_of_the_day_edited_last() {
    let home = Sandbox::workspace().with("AOC_NOW", "2025-07-01T00:00:00Z");
    home.run("new 7").exits(2).says("add the year");
    home.run("new 2018/1").passes();
    home.run("new 2021/1").passes();
    let edited = File::options().write(true).open(home.path("day2018_01/src/lib.rs")).unwrap();
    edited.set_modified(SystemTime::now() + Duration::from_mins(1)).unwrap();
    home.run("new 7").passes().says("taken as 2018/7");
    assert!(home.path("day2018_07").is_dir());
    home.with("AOC_NOW", "2025-11-30T20:00:00Z").run("new 1").passes().says("taken as 2025/1");
}
