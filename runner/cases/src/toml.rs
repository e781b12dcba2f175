//! Reads and edits TOML files, with plain errors, and keeps their comments and layout.

use crate::workspace::name_of;
use crate::{Answers, Part, files, text};
use anyhow::{Context, Result, anyhow, bail};
use std::path::Path;
use toml_edit::{Document, DocumentMut, Item, Table, TableLike, Value};

/// Parses a file's text, for editing.
pub fn parse(text: &str) -> Result<DocumentMut> {
    Ok(parse_with_places(text)?.into_mut())
}

/// Parses a file's text, so that each key knows its place in it.
pub(crate) fn parse_with_places(text: &str) -> Result<Document<String>> {
    check_readable(text)?;
    text.parse().map_err(|error: toml_edit::TomlError| {
        let (line, column) = text::position(text, error.span().map_or(0, |span| span.start));
        let what = error.message().trim().replace('\n', ", ");
        let hint = if what.contains("overflow") {
            "; put so large a number in quotes"
        } else if text.lines().nth(line - 1) == Some("[[example]]") {
            "; add to the list `example = [ … ]`, or write each example as a table"
        } else {
            ""
        };
        anyhow!("line {line}, column {column}: not valid TOML: {what}{hint}")
    })
}

/// Fails if the text is too large to parse, or is in the middle of a merge.
pub(crate) fn check_readable(text: &str) -> Result<()> {
    text::Limit::TOML.check(text.len())?;
    text::ensure_merged(text)
}

/// Reads a file. A missing one is empty.
pub fn read(path: &Path) -> Result<DocumentMut> {
    let text = text::read_file(path).with_context(|| name_of(path))?;
    parse(&text.unwrap_or_default()).with_context(|| name_of(path))
}

/// Changes a file under its lock. It isn't written if that made no difference.
pub fn edit<T>(path: &Path, change: impl FnOnce(&mut DocumentMut) -> Result<T>) -> Result<T> {
    let lock = files::lock_beside(path)?;
    let mut document = read(path)?;
    let before = document.to_string();
    let result = change(&mut document).with_context(|| name_of(path))?;
    let after = document.to_string();
    if after != before {
        lock.replace(path, after.as_bytes())?;
    }
    Ok(result)
}

/// Sets `key`, keeping the comments around a value that it replaces.
pub fn set(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    let mut value = value.into();
    if let Some(old) = table.get(key).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    } else if let Some(last) = table.iter_mut().last().and_then(|(_, last)| last.as_value_mut())
        && last.decor().suffix().and_then(|space| space.as_str()) == Some(" ")
    {
        // That is the space before an inline table's `}`, which would now stand before a comma.
        last.decor_mut().set_suffix("");
    }
    *table.entry(key).or_insert(Item::None) = Item::Value(value);
}

/// Removes `key`, unless the user has written a comment above it or beside it. Returns whether it
/// is gone.
pub fn remove_if_bare(table: &mut dyn TableLike, key: &str) -> bool {
    let above = table.key(key).and_then(|key| key.leaf_decor().prefix()?.as_str());
    let beside = table.get(key).and_then(|item| item.as_value()?.decor().suffix()?.as_str());
    let is_bare = !above.into_iter().chain(beside).any(|space| space.contains('#'));
    if is_bare {
        table.remove(key);
    }
    is_bare
}

/// Refuses a file whose `format` this version doesn't know. One typed by hand needs none.
pub fn check_format(file: &Table) -> Result<()> {
    file.get("format").map_or(Ok(()), |format| files::check_format(format.as_integer()))
}

/// The item at the end of these keys, such as `workspace`, `dependencies`.
pub fn get<'a>(table: &'a Table, keys: &[&str]) -> Option<&'a Item> {
    let (first, rest) = keys.split_first()?;
    rest.iter().try_fold(table.get(first)?, |item, key| item.get(key))
}

/// The table at the end of these keys, for editing. It is added if it isn't there.
pub fn table<'a>(file: &'a mut Table, keys: &[&str]) -> Result<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = file;
    for key in keys {
        let mut empty = Table::new();
        empty.set_implicit(true);
        let inner = table.entry(key).or_insert(empty.into()).as_table_like_mut();
        table = inner.with_context(|| format!("`{key}` must be a table"))?;
    }
    Ok(table)
}

/// The keys and values of a table, if it is one.
pub fn entries(table: Option<&Item>) -> impl Iterator<Item = (&str, &Item)> {
    table.and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter())
}

/// The string at `key`, if the key is there.
pub fn string<'a>(table: &'a dyn TableLike, key: &str) -> Result<Option<&'a str>> {
    table.get(key).map(|item| item.as_str().context(format!("put `{key}` in quotes"))).transpose()
}

/// The whole number or string at `key`, if the key is there.
pub(crate) fn answer(table: &dyn TableLike, key: &str) -> Result<Option<String>> {
    match table.get(key) {
        None => Ok(None),
        Some(Item::Value(Value::Integer(number))) => Ok(Some(number.value().to_string())),
        Some(Item::Value(Value::String(text))) => Ok(Some(text.value().clone())),
        Some(_) => bail!("`{key}` must be a whole number, or text in quotes"),
    }
}

/// The keys `part1` and `part2`.
pub(crate) fn answers(table: &dyn TableLike) -> Result<Answers> {
    let mut answers = Answers::default();
    for part in Part::BOTH {
        answers[part] = answer(table, part.key())?;
    }
    Ok(answers)
}

/// `input` on lines of its own between `'''`. A single line, or a text that this would change, is
/// quoted as usual.
pub fn literal(input: &str) -> Value {
    let text = format!("{input}\n");
    let literal = format!("'''\n{text}'''").parse::<Value>().ok();
    let is_fit = |value: &Value| input.contains('\n') && value.as_str() == Some(&text);
    literal.filter(is_fit).unwrap_or_else(|| input.into())
}

/// An answer as a number, where that is exact.
pub fn exact(text: &str) -> Value {
    let number = text.parse::<i64>().ok().filter(|number| number.to_string() == text);
    number.map_or_else(|| text.into(), Value::from)
}

/// The string at the end of these keys, if there is one.
pub fn text_at<'a>(table: &'a Table, keys: &[&str]) -> Option<&'a str> {
    get(table, keys)?.as_str()
}
