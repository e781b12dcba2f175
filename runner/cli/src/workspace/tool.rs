//! Where a workspace gets the tool from, and the lines of its `Cargo.toml` that say so.

use super::git;
use crate::output::progress::Progress;
use anyhow::{Context, Result, bail, ensure};
use cases::toml;
use import::relative_path;
use semver::Version;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fmt, fs, mem};
use toml_edit::{InlineTable, Item, Table};

/// Where the tool comes from.
#[derive(Clone, PartialEq)]
pub enum Source {
    /// One commit of a repository. The URL has no credentials.
    Git { url: String, rev: String },
    /// A folder, by its absolute path.
    Folder(PathBuf),
}

/// The tool's files, as some source has them.
pub struct Checkout {
    pub source: Source,
    /// For a git source this is a temporary clone, which is deleted with this value.
    pub folder: PathBuf,
}

/// Whether `folder` holds the tool itself, as its repository does.
pub fn is_in(folder: &Path) -> bool {
    folder.join("runner/puzzle/Cargo.toml").is_file()
}

impl Source {
    /// The source that the workspace at `root` names.
    pub fn of(root: &Path) -> Result<Self> {
        let manifest = toml::read(&root.join("Cargo.toml"))?;
        let get = |key| toml::text_at(&manifest, &["workspace", "dependencies", "puzzle", key]);
        match (get("git"), get("path")) {
            (Some(url), _) => {
                let rev = ["rev", "tag", "branch"].into_iter().find_map(get).unwrap_or("HEAD");
                Ok(Self::Git { url: public_url(url), rev: rev.to_owned() })
            }
            (_, Some(puzzle)) => Self::folder(&root.join(puzzle).join("../..")),
            _ => bail!("Cargo.toml names no `git` or `path` for `puzzle`; restore it with git"),
        }
    }

    /// The address at which others can find the tool that the workspace at `root` uses, if it has one.
    pub fn public_address(root: &Path) -> Option<String> {
        let source = match Self::of(root).ok()? {
            Self::Folder(clone) => Self::parse(&git::origin(&clone)?, None).ok()?,
            source @ Self::Git { .. } => source,
        };
        let Self::Git { url, .. } = source else { return None };
        Some(url).filter(|url| !url.starts_with("file:"))
    }

    /// The source that the user has named: a folder, or else a git URL, at `rev` or its head.
    pub fn parse(name: &str, rev: Option<&str>) -> Result<Self> {
        if !name.contains(':') || Path::new(name).exists() {
            return Self::folder(name.as_ref());
        }
        Ok(Self::Git { url: public_url(name), rev: rev.unwrap_or("HEAD").to_owned() })
    }

    fn folder(path: &Path) -> Result<Self> {
        let name = path.display();
        let remedy = "name a git URL, a clone, or an unpacked archive";
        ensure!(is_in(path), "{name} is no folder with the tool in it; {remedy}");
        Ok(Self::Folder(fs::canonicalize(path)?))
    }

    /// Gets the files. A repository is cloned into a hidden folder in `workspace`.
    pub fn check_out(&self, workspace: &Path) -> Result<Checkout> {
        let (url, rev) = match self {
            Self::Folder(at) => return Ok(Checkout { source: self.clone(), folder: at.clone() }),
            Self::Git { url, rev } => (url, rev),
        };
        let mut checkout = Checkout { source: self.clone(), folder: workspace.join(".aoc-tool") };
        let _ = fs::remove_dir_all(&checkout.folder);
        Progress::new(format!("cloning {url}"))
            .during(|| git::output(workspace, &["clone", "--quiet", "--", url, ".aoc-tool"]))
            .with_context(|| format!("can't get the tool from {url}"))?;
        let git = |arguments: &[&str]| git::output(&checkout.folder, arguments);
        git(&["checkout", "--quiet", rev, "--"])
            .with_context(|| format!("{url} has no commit, tag or branch `{rev}`"))?;
        ensure!(is_in(&checkout.folder), "{self} isn't the tool; check the address");
        let rev = git(&["rev-parse", "HEAD"])?.trim().to_owned();
        checkout.source = Self::Git { url: url.clone(), rev };
        Ok(checkout)
    }

    /// Has each of the tool's crates in the workspace's `Cargo.toml` come from here. It returns the
    /// lines that it has replaced.
    pub fn write(&self, root: &Path, manifest: &mut Table) -> Result<Vec<(String, Item)>> {
        let mut replaced = Vec::new();
        for (key, line) in toml::table(manifest, &["workspace", "dependencies"])?.iter_mut() {
            let package = line.get("package").and_then(Item::as_str).map(str::to_owned);
            let name = package.as_deref().unwrap_or(key.get());
            let Some(folder) = crate_folder(name) else { continue };
            let mut details = InlineTable::from_iter(package.map(|name| ("package", name)));
            match self {
                Self::Git { url, rev } => details.extend([("git", url), ("rev", rev)]),
                Self::Folder(tool) => {
                    let path = relative_path(fs::canonicalize(root)?, tool.join(folder));
                    details.insert("path", path.into());
                }
            }
            if let Some(old) = line.as_value() {
                *details.decor_mut() = old.decor().clone();
            }
            replaced.push((key.to_string(), mem::replace(line, details.into())));
        }
        Ok(replaced)
    }
}

/// The folder of a package in the tool's repository, if it is one that workspaces depend on.
fn crate_folder(package: &str) -> Option<String> {
    let is_ours = ["puzzle", "runner-cli", "runner-harness", "runner-testkit"].contains(&package);
    is_ours.then(|| format!("runner/{}", package.trim_start_matches("runner-")))
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Git { url, rev } => write!(f, "{url} at {rev:.10}"),
            Self::Folder(folder) => folder.display().fmt(f),
        }
    }
}

impl Checkout {
    /// The tool's version. One that can't be a dependency is refused.
    pub fn version(&self) -> Result<Version> {
        if !self.folder.join("runner/starter").is_dir() {
            bail!("{} is older than version 0.4.0, and can't be a dependency", self.source);
        }
        let manifest = toml::read(&self.folder.join("Cargo.toml"))?;
        let version = toml::text_at(&manifest, &["workspace", "package", "version"]);
        Ok(version.context("its Cargo.toml has no version")?.parse()?)
    }
}

impl Drop for Checkout {
    fn drop(&mut self) {
        if matches!(self.source, Source::Git { .. }) {
            let _ = fs::remove_dir_all(&self.folder);
        }
    }
}

/// The names of the packages in `Cargo.lock`.
pub fn locked_packages(root: &Path) -> BTreeSet<String> {
    let lock = toml::read(&root.join("Cargo.lock")).unwrap_or_default();
    let packages = lock.get("package").and_then(Item::as_array_of_tables).into_iter().flatten();
    packages.filter_map(|package| Some(package.get("name")?.as_str()?.to_owned())).collect()
}

/// Drops the profiles' lines for packages that were locked `before`, and that the tool no longer
/// uses. Cargo would warn of each on every run.
pub fn drop_unused_profiles(root: &Path, before: &BTreeSet<String>) -> Result<()> {
    let now = locked_packages(root);
    toml::edit(&root.join("Cargo.toml"), |manifest| {
        for (_, profile) in toml::table(manifest, &["profile"])?.iter_mut() {
            let packages = profile.as_table_like_mut().and_then(|it| it.get_mut("package"));
            if let Some(packages) = packages.and_then(Item::as_table_like_mut) {
                for name in before.difference(&now) {
                    packages.remove(name);
                }
            }
        }
        Ok(())
    })
}

/// A git address in the form that cargo takes, without any password or token.
pub fn public_url(address: &str) -> String {
    let (scheme, rest) = match address.split_once("://") {
        Some(("file", _)) => return address.to_owned(),
        Some((scheme, rest)) => (scheme, rest.to_owned()),
        // Git's short form, `user@host:path`.
        None => ("ssh", address.replacen(":/", ":", 1).replacen(':', "/", 1)),
    };
    let (login, place) = rest.rsplit_once('@').unwrap_or(("", &rest));
    let place = place.split(['?', '#']).next().unwrap_or_default();
    // An ssh user is no secret, and is needed. Over HTTP a token may stand in the user's place.
    match login.split(':').next() {
        Some(user) if scheme == "ssh" && !user.is_empty() => format!("ssh://{user}@{place}"),
        _ => format!("{scheme}://{place}"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_address_loses_its_credentials_and_takes_cargos_form() {
        for (address, public) in [
            ("https://host.test/a/b.git", "https://host.test/a/b.git"),
            ("https://token@host.test/a", "https://host.test/a"),
            ("https://me:p@ss/w#rd@host.test:8/a?private_token=x", "https://host.test:8/a"),
            ("ssh://git:secret@host.test/a", "ssh://git@host.test/a"),
            ("git@host.test:a/b.git", "ssh://git@host.test/a/b.git"),
            ("host.test:/srv/a", "ssh://host.test/srv/a"),
            ("file:///srv/me@work/a", "file:///srv/me@work/a"),
        ] {
            assert_eq!(super::public_url(address), public);
        }
    }
}
