//! Lets parked days into the workspace, and parks again those that don't build.

use super::folders::parked;
use super::{Fate, resolve};
use crate::build::Programs;
use crate::output::terminal;
use crate::workspace::list::{self, ON_TRIAL};
use anyhow::{Context, Result};
use cases::files;
use cases::id::Id;
use cases::workspace::name_of;
use std::collections::BTreeMap;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path};

/// The compiler's errors for an unstable feature.
const NIGHTLY: [&str; 2] = ["error[E0658]", "error[E0554]"];

/// Tries these parked days, and gives the fate of each.
pub fn admit(root: &'static Path, days: &[Id]) -> Result<BTreeMap<Id, Fate>> {
    let (mut days, mut fates) = (days.to_vec(), BTreeMap::new());
    for (id, why) in resolve::refused(root, &days)? {
        fates.insert(id, Fate::Parked(reason(root, id, &why)));
    }
    days.retain(|id| !fates.contains_key(id));
    if days.is_empty() {
        return Ok(fates);
    }
    for &id in &days {
        let (from, to) = (parked(root, id), root.join(id.crate_name()));
        let moved = fs::write(from.join(ON_TRIAL), "").and_then(|()| platform::rename(&from, &to));
        moved.with_context(|| files::unwritable(&from))?;
    }
    terminal::note(format!("trying {}", super::ranges(&days)));
    let mut in_doubt = Vec::new();
    list::update(root, &[])?;
    for (id, built) in Programs::separately(root, &days)?.days {
        if let Err(errors) = built {
            park(root, id)?;
            // An error outside its own code may be of something that only another day uses.
            let is_own = errors.contains(&format!("--> {}", id.crate_name()));
            let needs_nightly = NIGHTLY.iter().any(|code| errors.contains(code));
            if !is_own && !needs_nightly && days.len() > 1 {
                in_doubt.push(id);
            }
            fates.insert(id, Fate::Parked(reason(root, id, &errors)));
        } else {
            let mark = root.join(id.crate_name()).join(ON_TRIAL);
            fs::remove_file(&mark).with_context(|| files::unwritable(&mark))?;
            fates.insert(id, Fate::Moved);
        }
    }
    list::update(root, &[])?;
    for id in in_doubt {
        fates.extend(admit(root, &[id])?);
    }
    Ok(fates)
}

/// Takes a day that is on trial out of cargo's sight.
pub fn park(root: &Path, id: Id) -> Result<()> {
    let (from, to) = (root.join(id.crate_name()), parked(root, id));
    list::update(root, &[id])?;
    platform::rename(&from, &to)
        .with_context(|| format!("can't rename {}; import again", name_of(&from)))?;
    let _ = fs::remove_file(to.join(ON_TRIAL));
    Ok(())
}

/// The first error, and where it is now that the day is parked.
fn reason(root: &Path, id: Id, errors: &str) -> String {
    let nightly = NIGHTLY.iter().find_map(|code| errors.find(code));
    let lines = errors[nightly.unwrap_or(0)..].lines().map(str::trim);
    let lines: Vec<_> = lines.filter(|line| !["", "Caused by:"].contains(line)).take(3).collect();
    let (name, lib) = (id.crate_name(), fs::read_to_string(parked(root, id).join("src/lib.rs")));
    let note = match nightly {
        Some(_) => "\nthat takes nightly Rust",
        // One that was since withdrawn gives an ordinary error.
        None if lib.is_ok_and(|lib| lib.contains("/* #![feature(")) => {
            "\nit may need a nightly feature that its src/lib.rs names"
        }
        None => "",
    };
    match lines[..] {
        [error, place, ..] if place.starts_with("-->") => {
            let place = place.replace(MAIN_SEPARATOR, "/");
            let shared = place.rsplit_once("../").map(|(_, file)| format!("--> {file}"));
            let own = place.replacen(&name, &format!("{name}.parked"), 1);
            format!("{error}\n{}{note}", shared.unwrap_or(own))
        }
        // Cargo's own error, whose cause follows it.
        _ => lines.join("\n"),
    }
}
