//! Merges the new version's changes to a TOML file key by key, into the user's layout and comments.

use super::changes::Merged;
use crate::workspace::release::{Fingerprint, comment_above, item_meaning, meaning};
use anyhow::Result;
use cases::toml;
use std::collections::BTreeSet;
use toml_edit::{Array, Item, Table, Value};

struct Merge<'a> {
    base: &'a Fingerprint,
    /// The paths of keys that stay, even if the new version has dropped them.
    needed: &'a BTreeSet<String>,
    is_clean: bool,
}

/// In a conflict, the user's value stays.
pub fn merge(
    base: &Fingerprint,
    ours: &str,
    theirs: &str,
    needed: &BTreeSet<String>,
) -> Result<Merged> {
    let mut ours = toml::parse(ours)?;
    let mut merge = Merge { base, needed, is_clean: true };
    merge.tables("", &mut ours, toml::parse(theirs)?.as_table());
    Ok(Merged { text: Some(ours.to_string()), is_clean: merge.is_clean })
}

impl Merge<'_> {
    fn tables(&mut self, path: &str, ours: &mut Table, theirs: &Table) {
        for (name, _) in ours.clone().iter().filter(|(name, _)| !theirs.contains_key(name)) {
            self.drop_if_released(&format!("{path}.{name}"), ours, name);
        }
        for (name, new) in theirs {
            let path = format!("{path}.{name}");
            let Some(new_key) = theirs.key(name) else { continue };
            let Some((mut key, own)) = ours.get_key_value_mut(name) else {
                // What the user has deleted stays deleted.
                if !self.base.had_key(&path) {
                    ours.insert_formatted(new_key, new.clone());
                }
                continue;
            };
            let is_released = |decor| self.base.had_comments(comment_above(decor));
            if is_released(key.leaf_decor()) && !is_released(new_key.leaf_decor()) {
                key.leaf_decor_mut().clone_from(new_key.leaf_decor());
            }
            self.items(&path, own, new);
        }
    }

    fn items(&mut self, path: &str, own: &mut Item, new: &Item) {
        let is_settled = self.base.had_value(path, new) || item_meaning(own) == item_meaning(new);
        let is_as_released = self.base.had_value(path, own);
        match (own, new) {
            (Item::Table(own), Item::Table(new)) => self.tables(path, own, new),
            _ if is_settled => {}
            (Item::Value(Value::Array(own)), Item::Value(Value::Array(new))) => {
                self.arrays(path, own, new);
            }
            (Item::Value(own), Item::Value(new)) if is_as_released => {
                let comment = own.decor().clone();
                *own = new.clone();
                *own.decor_mut() = comment;
            }
            (own, _) if is_as_released => *own = new.clone(),
            _ => self.is_clean = false,
        }
    }

    /// Follows the new version in dropping a key, unless something in it is the user's.
    fn drop_if_released(&mut self, path: &str, ours: &mut Table, name: &str) {
        if self.needed.contains(path) {
            return;
        }
        if let Some(Item::Table(inner)) = ours.get_mut(name) {
            self.tables(path, inner, &Table::new());
            let comment = comment_above(inner.decor());
            if inner.is_empty() && self.base.had_key(path) && self.base.had_comments(comment) {
                ours.remove(name);
            }
        } else if self.base.had_line(path, ours, name) {
            ours.remove(name);
        }
    }

    /// Arrays are merged as sets.
    fn arrays(&self, path: &str, ours: &mut Array, theirs: &Array) {
        let has = |array: &Array, wanted: &Value| {
            array.iter().any(|element| meaning(element) == meaning(wanted))
        };
        ours.retain(|element| {
            has(theirs, element)
                || !self.base.had_element(path, element)
                || element.to_string().contains('#')
        });
        for element in theirs {
            if !self.base.had_element(path, element) && !has(ours, element) {
                ours.push(element.clone());
            }
        }
        if !ours.to_string().contains('\n') {
            ours.fmt();
        }
    }
}
