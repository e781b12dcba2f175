//! Chooses what one day needs of the crate that held all days.

use crate::import::Breadth;
use crate::import::mentions::Mentions;
use crate::import::outline::{Item, Kind, Module};
use cases::id::Id;
use std::path::PathBuf;
use std::ptr;

/// The day's own items, and all that they lead to by name.
pub struct Needs<'a> {
    id: Id,
    breadth: Breadth,
    items: Vec<&'a Item>,
    /// Whether a module has `use crate::import::*`, and so may use a trait without naming it.
    has_glob: bool,
    /// Of all the items.
    pub mentions: Mentions,
}

impl<'a> Needs<'a> {
    pub fn of(id: Id, root: &'a Module, breadth: Breadth) -> Self {
        let (items, has_glob, mentions) = Default::default();
        let mut needs = Self { id, breadth, items, has_glob, mentions };
        while needs.grow(root) {}
        needs
    }

    pub fn has(&self, item: &Item) -> bool {
        self.items.iter().any(|it| ptr::eq(*it, item))
    }

    /// The files of other days' modules among them.
    pub fn borrowed(self) -> impl Iterator<Item = &'a PathBuf> {
        let is_borrowed = move |item: &&Item| item.days().iter().any(|&id| id != self.id);
        let modules = self.items.into_iter().filter(is_borrowed).filter_map(Item::module);
        modules.map(|module| &module.place.file)
    }

    /// Adds what is wanted so far, and says whether there was any.
    fn grow(&mut self, index: &'a Module) -> bool {
        let mut has_grown = false;
        for item in &index.items {
            if !self.has(item) && self.wants(item, index) {
                self.add(item);
                has_grown = true;
            }
            if let Some(inner) = item.index().filter(|_| self.has(item)) {
                has_grown |= self.grow(inner);
            }
        }
        has_grown
    }

    fn add(&mut self, item: &'a Item) {
        self.items.push(item);
        if item.index().is_none() {
            item.all().iter().for_each(|it| self.mentions.add(&it.mentions));
            let is_upwards =
                |it: &Item| it.code.contains("crate::import::*") || it.code.contains("super::*");
            let inner = item.module().into_iter().flat_map(|module| &module.items);
            self.has_glob |= inner.filter(|it| matches!(it.kind, Kind::Glob)).any(is_upwards);
        }
    }

    fn wants(&self, item: &Item, index: &Module) -> bool {
        let days = item.days();
        let is_wide = self.breadth == Breadth::Everything;
        let is_named = item.names.iter().any(|name| self.mentions.words.contains(name));
        // To take another day along by mistake costs most, so for that a bare word isn't enough.
        let mut others =
            leads_to(item, index).filter(|it| it.days().iter().any(|&id| id != self.id)).peekable();
        match &item.kind {
            Kind::Entry => false,
            _ if days.contains(&self.id) => true,
            Kind::Module(module) => self.wants_module(item, module, index),
            Kind::ExternCrate => is_wide || self.wants_crate(item, index),
            Kind::Glob if others.peek().is_some() => {
                let mut exported = others.filter_map(Item::module).flat_map(|it| &it.items);
                exported.any(|it| it.code.starts_with("pub") && self.reaches(it))
            }
            _ if others.peek().is_some() => self.reaches(item),
            Kind::Glob => true,
            Kind::Use => is_named || is_wide || self.has_glob,
            Kind::Other => is_named || is_wide && days.is_empty(),
        }
    }

    fn wants_module(&self, item: &Item, module: &Module, index: &Module) -> bool {
        // Another year may have a module of the same name.
        if item.is_stray && item.has("path") && module.year != Some(self.id.year) {
            return false;
        }
        let has_macro = |it: &Item| {
            (item.has("macro_use") || it.has("macro_export"))
                && !it.mentions.own_macros.is_disjoint(&self.mentions.macros)
        };
        let is_taken_anyway =
            self.breadth == Breadth::Everything && !item.has("cfg") && !item.is_stray;
        item.names.iter().any(|name| self.mentions.paths.contains(name))
            || module.all().into_iter().any(has_macro)
            || item.days().is_empty() && (is_taken_anyway || self.is_tested_by(item, index))
    }

    fn wants_crate(&self, item: &Item, index: &Module) -> bool {
        let Mentions { paths, macros, .. } = &self.mentions;
        let is_used = |name: &String| {
            paths.contains(name) || macros.contains(name) || name.starts_with("aoc_runner")
        };
        // As `lazy_static!` is, which then explains itself.
        let is_a_crates = |name| index.items.iter().any(|it| it.names.contains(name));
        item.names.iter().any(is_used)
            || item.has("macro_use") && !self.mentions.foreign_macros().all(is_a_crates)
    }

    /// Whether `item` is named by a path or through a glob, and the name isn't one of the day's own.
    fn reaches(&self, item: &Item) -> bool {
        let own =
            self.items.iter().filter(|it| it.index().is_none() && it.days().contains(&self.id));
        let own = own.flat_map(|it| it.all()).filter(|it| matches!(it.kind, Kind::Other));
        let own: Vec<_> = own.flat_map(|it| &it.names).collect();
        let is_any_word = self.has_glob || self.breadth == Breadth::Everything;
        let names = if is_any_word { &self.mentions.words } else { &self.mentions.paths };
        item.names.iter().any(|name| names.contains(name) && !own.contains(&name))
    }

    /// Whether `item` is a module of tests for this day and no other.
    fn is_tested_by(&self, item: &Item, index: &Module) -> bool {
        let mut days = leads_to(item, index).flat_map(Item::days).peekable();
        item.has("cfg")
            && item.all().iter().any(|it| it.has("test"))
            && (days.peek().is_some() || index.days().len() == 1)
            && days.all(|id| id == self.id)
    }
}

/// The items of `index` that `item` names in a path.
fn leads_to<'a>(item: &'a Item, index: &'a Module) -> impl Iterator<Item = &'a Item> {
    let is_named = |name| item.all().iter().any(|it| it.mentions.paths.contains(name));
    index.items.iter().filter(move |other| other.names.iter().any(is_named))
}
