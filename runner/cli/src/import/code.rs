//! Lays out a day's code: its old files as they are, and a `lib.rs` that declares only those.
//!
//! What days share is mounted with `#[path]`, not linked as a crate. So it is still a part of the
//! crate that uses it, and `crate::import::`, `pub`, macros and `impl`s mean what they meant.

use crate::import::needs::Needs;
use crate::import::outline::{Attribute, Item, Kind, Module};
use crate::import::paths::{name, tidy, way};
use crate::import::{Day, Files, data};
use std::fmt::Write;
use std::path::{Path, PathBuf};

/// Stands for the shared folder's name, which is chosen by what goes into it.
pub const SHARED: &str = "\0";

/// The files of a day's own folder, and those that it shares.
pub struct Code<'a> {
    day: &'a Day,
    needs: &'a Needs<'a>,
    pub own: Files,
    pub shared: Files,
}

impl<'a> Code<'a> {
    pub fn of(day: &'a Day, needs: &'a Needs<'a>) -> Self {
        let mut code = Self { day, needs, own: Files::new(), shared: Files::new() };
        let root = &day.source.root;
        let mut lib = code.index(root, Path::new("src/lib.rs"));
        let year = day.id.year;
        let _ = writeln!(lib, "\naoc_runner_derive::aoc_lib! {{ year = {year} }}");
        let lib = root.text.clone().filter(|_| code.is_whole()).unwrap_or(lib);
        code.own.insert("src/lib.rs".into(), lib.into());
        code
    }

    /// Whether the old crate is this day's alone, and its root can stay as it is.
    fn is_whole(&self) -> bool {
        let root = &self.day.source.root;
        let stays = |item: &Item| match item.kind {
            Kind::Entry => item.code.contains("aoc_lib!"),
            _ => {
                self.needs.has(item)
                    && !item.has("path")
                    && item.index().is_none()
                    && !item.is_stray
            }
        };
        self.day.source.days.len() == 1
            && root.items.iter().all(stays)
            && root.items.iter().any(|item| matches!(item.kind, Kind::Entry))
            && root.attributes.iter().all(|it| it.name() != "feature")
    }

    /// The needed items of a list of days, which goes into `file`.
    fn index(&mut self, module: &Module, file: &Path) -> String {
        let mut lines: Vec<_> = module.attributes.iter().filter_map(inner).collect();
        let needs = self.needs;
        for item in module.items.iter().filter(|item| needs.has(item)) {
            lines.extend(self.attributes(item, module.year));
            if let Some(inner) = item.module() {
                lines.push(self.module(item, inner, file));
            } else {
                self.data(item, module, file, false);
                lines.push(item.code.clone());
            }
        }
        lines.join("\n") + "\n"
    }

    /// The attributes that an item of a list of days has in this day's copy.
    fn attributes(&self, item: &Item, year: Option<u16>) -> Vec<String> {
        let is_own = item.days().contains(&self.day.id);
        let is_kept = |it: &&Attribute| match it.name().as_str() {
            "path" => false,
            // Features that chose between days have had their use.
            "cfg" => !(is_own && it.code.contains("feature")),
            _ => it.mark(year).is_none_or(|mark| mark.id() == Some(self.day.id)),
        };
        let kept = item.attributes.iter().filter(is_kept).map(|it| it.code.as_str());
        let added = match item.kind {
            // It takes nightly Rust, and serves only benchmarks.
            Kind::ExternCrate if item.names == ["test"] => Some("#[cfg(test)]"),
            Kind::ExternCrate if !item.has("macro_use") => None,
            _ => (!is_own).then_some("#[allow(unused)]"),
        };
        added.into_iter().chain(kept).map(str::to_owned).collect()
    }

    /// Places a module's files, and gives its declaration in the file `parent`.
    fn module(&mut self, item: &Item, module: &Module, parent: &Path) -> String {
        let (source, place) = (&self.day.source, &module.place);
        let is_index = item.index().is_some();
        if module.text.is_none() && !is_index {
            self.contents(module, parent, false);
            return format!("{} {}", item.code, module.body);
        }
        let is_own = item.days() == [self.day.id].into() && !source.borrowed.contains(&place.file);
        let is_shared = !is_own && !is_index && source.days.len() > 1;
        let has_files =
            module.all().iter().filter_map(|it| it.module()).any(|it| it.text.is_some());
        // `#[path]` makes a file look for its modules beside it, as a `mod.rs` does.
        let is_beside = module.text.is_some() && place.modules == place.paths;
        let file = if !is_beside && (is_index || is_shared && has_files) {
            self.moved(&place.modules).join("mod.rs")
        } else {
            self.moved(&place.file)
        };
        if is_index {
            let code = self.index(module, &file);
            self.own.insert(name(&file), code.into());
        } else {
            self.copy(module, &file, is_shared);
        }
        let target = if is_shared { Path::new("..").join(SHARED).join(&file) } else { file };
        let path = way(&parent.with_file_name(""), &target);
        let is_usual = |name| path == format!("{name}.rs") || path == format!("{name}/mod.rs");
        if item.names.iter().any(is_usual) && !item.has("path") {
            return format!("{};", item.code);
        }
        format!("#[path = \"{path}\"]\n{};", item.code)
    }

    fn copy(&mut self, module: &Module, file: &Path, is_shared: bool) {
        let files = if is_shared { &mut self.shared } else { &mut self.own };
        if let Ok(content) = std::fs::read(&module.place.file) {
            files.insert(name(file), content);
        }
        self.contents(module, file, is_shared);
    }

    /// Copies the files that the items of `module`, which is now in `file`, declare or name.
    fn contents(&mut self, module: &Module, file: &Path, is_shared: bool) {
        for item in &module.items {
            match item.module() {
                Some(inner) if inner.text.is_none() => self.contents(inner, file, is_shared),
                Some(inner) => self.copy(inner, &self.moved(&inner.place.file), is_shared),
                None => self.data(item, module, file, is_shared),
            }
        }
    }

    /// Copies what `item` may include beside its file, or read from the crate's folder.
    fn data(&mut self, item: &Item, module: &Module, file: &Path, is_shared: bool) {
        let (id, source) = (self.day.id, &self.day.source);
        let (old, new) = (module.place.file.with_file_name(""), file.with_file_name(""));
        for text in &item.mentions.strings {
            let beside = if is_shared { &mut self.shared } else { &mut self.own };
            data::copy(text, id, &old, &new, beside);
            data::copy(text, id, &source.package.folder, Path::new(""), &mut self.own);
            if !item.mentions.own_macros.is_empty() {
                data::copy(text, id, &source.root.place.paths, Path::new("src"), &mut self.own);
            }
        }
    }

    /// Where an old path goes: the old root's folder becomes `src`, and nothing goes further up
    /// than the new folder.
    fn moved(&self, old: &Path) -> PathBuf {
        let path = tidy(&Path::new("src").join(way(&self.day.source.root.place.paths, old)));
        path.iter().skip_while(|step| *step == "..").collect()
    }
}

/// An attribute of a whole list of days, as it goes into one day's.
fn inner(attribute: &Attribute) -> Option<String> {
    match attribute.name().as_str() {
        // With less code and a newer compiler, these would only stop the build.
        "doc" | "deny" | "forbid" => None,
        // Few days need it, and it may be stable by now.
        "feature" => Some(format!("// {}", attribute.code.replace('\n', "\n// "))),
        _ => Some(attribute.code.clone()),
    }
}
