//! The shape of the tool, as `docs/architecture.md` gives it.

use crate::support::stage::{files_in, source};

/// Each may use only those after it.
const LAYERS: [&str; 7] = ["commands", "account", "report", "run", "build", "workspace", "output"];

#[test]
fn the_modules_of_cli_use_each_other_one_way() {
    let mut uses = 0;
    for (name, code) in files_in(&source().join("runner/cli/src"), "") {
        let module = name.split(['/', '.']).next().unwrap();
        let Some(own) = LAYERS.iter().position(|&layer| layer == module) else { continue };
        for line in String::from_utf8(code).unwrap().lines() {
            let Some(path) = line.trim_start().strip_prefix("use crate::") else { continue };
            let used = path.split(|c: char| !c.is_alphabetic()).next().unwrap();
            assert!(LAYERS[own..].contains(&used), "{name} uses `crate::{used}`");
            uses += 1;
        }
    }
    assert!(uses > 50);
}
