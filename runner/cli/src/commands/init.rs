//! `init`: makes a workspace that depends on the tool. It only adds files, so after a failure the
//! same command finishes the job.

mod earlier;

use super::args::InitArgs;
use crate::output::{terminal, usage};
use crate::workspace::tool::{self, Source};
use crate::workspace::{cargo, git, list, scaffold};
use anyhow::{Context, Result, bail, ensure};
use cases::files::{self, unwritable};
use cases::walk::names_in;
use cases::{toml, workspace};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

/// The files that a workspace has just as the tool's own repository does.
const SAME_FILES: [&str; 14] = [
    ".cargo/config.toml",
    ".gitattributes",
    ".vscode/launch.json",
    ".vscode/settings.json",
    "Cargo.lock",
    "benches/Cargo.toml",
    "benches/src/check.rs",
    "benches/src/parts.rs",
    list::LIST,
    "days/src/lib.rs",
    "days/src/main.rs",
    "runner/Cargo.toml",
    "runner/src/bin/day.rs",
    "runner/src/main.rs",
];
/// The folder of those that differ, such as the README.
const STARTER: &str = "runner/starter";
/// Each of these is copied whole or not at all, since a file of ours may not fit among the user's.
const FOLDERS: [&str; 2] = ["common", scaffold::TEMPLATE];

pub fn init(args: &InitArgs) -> Result<ExitCode> {
    let ask = "name a folder for your workspace, as in `cargo day init ../advent`";
    let root = args.dir.as_deref().ok_or_else(|| usage(ask))?;
    let name = root.display();
    let older = "see CHANGELOG.md if it is yours from before 0.4.0";
    ensure!(!tool::is_in(root), "{name} holds the tool itself; {ask}, or {older}");
    let source = args.tool.as_ref().map_or_else(own_source, |name| Source::parse(name, None))?;
    let manifest = toml::read(&root.join("Cargo.toml"))?;
    if !manifest.is_empty()
        && toml::get(&manifest, &["workspace", "dependencies", "puzzle"]).is_none()
    {
        bail!("{name} holds another project; {ask}, and move its days in with `cargo day import`");
    }

    fs::create_dir_all(root).with_context(|| unwritable(root))?;
    let checkout = source.check_out(root)?;
    let version = checkout.version()?;
    let locked = tool::locked_packages(root);
    copy_files(&checkout.folder, root)?;
    list::update(root, &[])?;
    earlier::detach_tool(root, &checkout.folder)?;
    toml::edit(&root.join("Cargo.toml"), |manifest| checkout.source.write(root, manifest))?;
    if git::output(root, &["rev-parse", "--git-dir"]).is_err() {
        git::output(root, &["init", "--quiet"])?;
    }
    cargo::resolve(root)
        .context("cargo can't load the new workspace; mend that, and run this again")?;
    tool::drop_unused_profiles(root, &locked)?;
    terminal::out(format!("{name} is yours, and uses version {version} from {}", checkout.source));
    terminal::out("next: go there, commit it, and add a day with `cargo day new`");
    Ok(ExitCode::SUCCESS)
}

fn copy_files(tool: &Path, root: &Path) -> Result<()> {
    let read =
        |path: PathBuf| fs::read(&path).with_context(|| format!("can't read {}", path.display()));
    let mut copies = Vec::new();
    for name in names_in(&tool.join(STARTER)) {
        copies.push((read(tool.join(STARTER).join(&name))?, name));
    }
    for name in SAME_FILES {
        let mut content = read(tool.join(name))?;
        if name == list::LIST {
            content = list::without_days(&cases::text::decode(content)?).into();
        }
        copies.push((content, name.to_owned()));
    }
    for (content, name) in copies {
        if root.join(&name).symlink_metadata().is_err() {
            files::replace(&root.join(name), &content)?;
        }
    }
    for folder in FOLDERS.into_iter().filter(|folder| !root.join(folder).exists()) {
        let mut files = Vec::new();
        for name in names_in(&tool.join(folder)) {
            files.push((name.clone(), read(tool.join(folder).join(name))?));
        }
        scaffold::write(root, &root.join(folder), &files)
            .context(unwritable(&root.join(folder)))?;
    }
    Ok(())
}

/// Where this program's own tool came from.
fn own_source() -> Result<Source> {
    // `cargo run` sets this variable, and may have been started from any folder.
    let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let root = package.as_deref().and_then(workspace::root_above).or(workspace::root());
    let ask = "say where the tool is: add `--tool` and a git URL or a folder";
    let root = root.ok_or_else(|| usage(format!("this runner is installed, so {ask}")))?;
    origin(root).filter(|_| tool::is_in(root)).map_or_else(|| Source::of(root), Ok)
}

/// The repository that `clone` is a clone of, at the last commit that both have.
fn origin(clone: &Path) -> Option<Source> {
    let git = |arguments: &[&str]| Some(git::output(clone, arguments).ok()?.trim().to_owned());
    let mut url = git::origin(clone)?;
    let folder = Path::new(url.trim_start_matches("file://"));
    if folder.is_absolute() {
        // The address is committed, and mustn't give away the user's home folder.
        if env::home_dir().is_some_and(|home| folder.starts_with(home)) {
            return None;
        }
        url = format!("file://{}", folder.display());
    }
    let branches = git(&["rev-parse", "--remotes=origin"])?;
    let arguments: Vec<_> = ["merge-base", "HEAD"].into_iter().chain(branches.lines()).collect();
    let rev = git(&arguments).or_else(|| git(&["rev-parse", "HEAD"]))?;
    Source::parse(&url, Some(&rev)).ok()
}
