//! The digest of each input that the site has given to a login, so that none is asked for twice.

use crate::state;
use anyhow::Result;
use cases::{Id, files, toml};
use std::path::PathBuf;

/// The digest of the input of `id`, if `account` has ever been given that.
pub fn digest(account: &str, id: Id) -> Result<Option<String>> {
    let file = toml::read(&path(account)?)?;
    toml::check_format(&file)?;
    Ok(toml::string(file.as_table(), &id.crate_name())?.map(str::to_owned))
}

/// Notes the digest of an input that has just been downloaded.
pub fn remember(account: &str, id: Id, digest: &str) -> Result<()> {
    toml::edit(&path(account)?, |file| {
        let file = file.as_table_mut();
        toml::check_format(file)?;
        toml::set(file, "format", files::FORMAT);
        toml::set(file, &id.crate_name(), digest);
        Ok(())
    })
}

fn path(account: &str) -> Result<PathBuf> {
    state::path(&format!("inputs-{account}.toml"))
}
