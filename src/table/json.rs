//! JSON laid out as a table: records or parallel lists, at the top or under keys.

use std::{collections::HashMap, path::Path};

use csv::StringRecord;
use serde_json::{Map, Value};

use super::heading::{Heading, PATH_MARK};
use crate::store::{
    FileError,
    text::{Limit, excerpt},
};

/// Lower than a CSV's, since JSON is held in memory whole and at many times its size.
const LIMIT: Limit = Limit { bytes: 10_000_000, label: "10 MB for JSON" };
const MAX_COLUMNS: usize = 2_000;
/// A value beside a list is repeated in each of its rows, so a table can be far larger than its file.
const MAX_TABLE_BYTES: usize = 200_000_000;
const ROW_OVERHEAD_BYTES: usize = 200;
/// Within a record, values are read down to this many keys, and from this many objects of each list.
const MAX_DEPTH: usize = 4;
const MAX_LISTED_OBJECTS: usize = 64;

/// Columns for what JSON says by its shape: the key that an object stands under, the key that a list of records stands
/// under, and the number of the list that a sample is in.
pub(crate) const KEY_COLUMN: &str = "key";
pub(crate) const GROUP_COLUMN: &str = "group";
pub(crate) const LIST_COLUMN: &str = "list";

/// What a row of a table stands for, which decides what becomes of a list within an object.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RowKind {
    /// A thing with properties. Its lists stay in one cell each.
    Record,
    /// A measurement. Lists run down the rows, and the values beside them are repeated.
    Sample,
}

type Object = Map<String, Value>;
/// A heading and the text under it.
type Cell = (String, String);

/// A CSV may begin with a bracket too, as in `[deg],[deg]`, but then no JSON value follows it.
pub(super) fn is_json(text: &str, path: &Path) -> bool {
    let starts_like_json = text.trim_start().starts_with(['[', '{']);
    if super::text::has_extension(path, "json") {
        starts_like_json || text.contains('{')
    } else {
        starts_like_json && values(text).next().is_some_and(|value| value.is_ok())
    }
}

/// One value, or one a line.
fn values(text: &str) -> impl Iterator<Item = serde_json::Result<Value>> {
    let within_limit = &text[..text.floor_char_boundary(LIMIT.bytes as usize)];
    serde_json::Deserializer::from_str(within_limit).into_iter()
}

pub(super) fn read(
    text: &str,
    path: &Path,
    kind: RowKind,
    known: &dyn Fn(&Heading) -> bool,
) -> Result<(Vec<Heading>, Vec<StringRecord>), FileError> {
    if text.len() as u64 > LIMIT.bytes {
        return Err(LIMIT.refusal(path));
    }
    let values: Result<Vec<Value>, _> = values(text).collect();
    let mut values = values.map_err(|error| FileError::new(path, format!("this is not valid JSON: {error}")))?;
    let top = if values.len() == 1 { values.remove(0) } else { Value::Array(values) };
    let mut layout = Layout {
        known,
        columns: HashMap::new(),
        headings: Vec::new(),
        rows: Vec::new(),
        inherited: Vec::new(),
        lists: 0,
        bytes: 0,
    };
    match kind {
        RowKind::Record => layout.records(&top),
        RowKind::Sample => layout.samples(&top),
    }
    .map_err(|why| FileError::new(path, why))?;

    // Objects that say nothing known, beside others that do, are about the file: its version, its author.
    let any_known = layout.rows.iter().any(|(_, is_known)| *is_known);
    let rows = layout.rows.into_iter().filter(|(_, is_known)| *is_known || !any_known).map(|(row, _)| row);
    let rows: Vec<StringRecord> = rows.collect();
    if rows.is_empty() {
        return Err(FileError::new(path, "this JSON holds neither a list of records nor lists of values"));
    }
    Ok((layout.headings, rows))
}

fn plain_text(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::String(text) => Some(text.clone()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        Value::Array(_) | Value::Object(_) => None,
    }
}

fn is_plain(value: &Value) -> bool {
    !value.is_array() && !value.is_object()
}

fn plain_list(value: &Value) -> Option<&Vec<Value>> {
    value.as_array().filter(|list| list.iter().all(is_plain))
}

fn plain_cells(object: &Object) -> Vec<Cell> {
    object.iter().filter_map(|(key, value)| Some((excerpt(key), plain_text(value)?))).collect()
}

fn plain_lists(object: &Object) -> Vec<(&String, &Vec<Value>)> {
    object.iter().filter_map(|(key, value)| Some((key, plain_list(value)?))).collect()
}

/// The members that hold objects, or lists of lists.
fn containers(object: &Object) -> Vec<(&String, &Value)> {
    object.iter().filter(|(_, value)| !is_plain(value) && plain_list(value).is_none()).collect()
}

/// A record's values, each under the path to it: `stats.ranges.1.damage`.
fn flatten(value: &Value, path: &str, depth: usize, cells: &mut Vec<Cell>) {
    let below = |key: &str| if depth == 0 { excerpt(key) } else { format!("{path}{PATH_MARK}{}", excerpt(key)) };
    if let Some(text) = plain_text(value) {
        cells.push((path.to_owned(), text));
    } else if let Some(list) = plain_list(value) {
        cells.push((path.to_owned(), list.iter().filter_map(plain_text).collect::<Vec<_>>().join("/")));
    } else if depth < MAX_DEPTH {
        for (key, member) in value.as_object().into_iter().flatten() {
            flatten(member, &below(key), depth + 1, cells);
        }
        for (index, entry) in value.as_array().into_iter().flatten().take(MAX_LISTED_OBJECTS).enumerate() {
            flatten(entry, &below(&(index + 1).to_string()), depth + 1, cells);
        }
    }
}

/// A table in the making.
struct Layout<'a> {
    known: &'a dyn Fn(&Heading) -> bool,
    /// Each heading's place, and whether it is a known one.
    columns: HashMap<String, (usize, bool)>,
    headings: Vec<Heading>,
    /// Each with whether any value of its own is under a known heading.
    rows: Vec<(StringRecord, bool)>,
    /// What the objects around the present one give to all their rows, the innermost last.
    inherited: Vec<Cell>,
    lists: usize,
    bytes: usize,
}

type Laid = Result<(), String>;

impl Layout<'_> {
    fn is_known(&self, key: &str) -> bool {
        self.columns.get(key).map_or_else(|| (self.known)(&Heading::new(&excerpt(key))), |(_, is_known)| *is_known)
    }

    fn has_known_figure(&self, object: &Object) -> bool {
        let is_figure = |value: &Value| {
            value.is_number() || value.as_str().is_some_and(|text| text.starts_with(|c: char| c.is_ascii_digit()))
        };
        object.iter().any(|(key, value)| is_figure(value) && self.is_known(key))
    }

    fn records(&mut self, value: &Value) -> Laid {
        match value {
            Value::Array(list) => self.list(list, Self::record),
            Value::Object(object) if 2 * plain_lists(object).len() > object.len() => self.parallel(object),
            Value::Object(object) if self.has_known_figure(object) || containers(object).is_empty() => {
                self.record(value)
            }
            Value::Object(object) => {
                let members = containers(object);
                members.iter().try_for_each(|(key, member)| {
                    let is_group = member.is_array() && members.len() > 1;
                    let column = if member.is_object() { Some(KEY_COLUMN) } else { is_group.then_some(GROUP_COLUMN) };
                    let cell = column.map(|column| (column.to_owned(), (*key).clone()));
                    self.inheriting(cell, |layout| layout.records(member))
                })
            }
            _ => Ok(()),
        }
    }

    fn record(&mut self, value: &Value) -> Laid {
        let mut cells = Vec::new();
        flatten(value, "", 0, &mut cells);
        self.row(cells)
    }

    fn samples(&mut self, value: &Value) -> Laid {
        let Value::Object(object) = value else {
            return value.as_array().map_or(Ok(()), |list| self.numbered(|layout| layout.list(list, Self::samples)));
        };
        let lists = plain_lists(object);
        let members = containers(object);
        let has_known_list = lists.iter().any(|(key, _)| self.is_known(key));
        if !has_known_list && self.has_known_figure(object) {
            self.row(plain_cells(object))
        } else if has_known_list || (members.is_empty() && !lists.is_empty()) {
            self.numbered(|layout| layout.parallel(object))
        } else if members.is_empty() {
            self.row(plain_cells(object))
        } else {
            self.inheriting(plain_cells(object), |layout| {
                members.iter().try_for_each(|(key, member)| {
                    let cell = (members.len() > 1).then(|| (KEY_COLUMN.to_owned(), (*key).clone()));
                    layout.inheriting(cell, |layout| layout.samples(member))
                })
            })
        }
    }

    /// An entry that is a list of plain values is a row, under the first entry if that is all words.
    fn list(&mut self, list: &[Value], lay_out: fn(&mut Self, &Value) -> Laid) -> Laid {
        let is_word = |value: &Value| value.as_str().is_some_and(|text| text.starts_with(char::is_alphabetic));
        let header = list.first().and_then(plain_list).filter(|first| first.iter().all(is_word));
        for entry in list.iter().skip(usize::from(header.is_some())).filter(|entry| !is_plain(entry)) {
            let Some(values) = plain_list(entry) else {
                lay_out(self, entry)?;
                continue;
            };
            let heading = |index: usize| {
                let named = header.and_then(|header| header.get(index)?.as_str());
                named.map_or_else(|| (index + 1).to_string(), excerpt)
            };
            let texts = values.iter().filter_map(plain_text);
            self.row(texts.enumerate().map(|(index, text)| (heading(index), text)).collect())?;
        }
        Ok(())
    }

    /// A row for each place in the object's lists. A list that ends early leaves blank cells.
    fn parallel(&mut self, object: &Object) -> Laid {
        let lists = plain_lists(object);
        let longest_known = lists.iter().filter(|(key, _)| self.is_known(key)).map(|(_, list)| list.len()).max();
        let length = longest_known.or(lists.iter().map(|(_, list)| list.len()).max()).unwrap_or(0);
        self.inheriting(plain_cells(object), |layout| {
            (0..length).try_for_each(|index| {
                let text = |list: &[Value]| list.get(index).and_then(plain_text).unwrap_or_default();
                layout.row(lists.iter().map(|(key, list)| (excerpt(key), text(list))).collect())
            })
        })
    }

    fn numbered(&mut self, lay_out: impl FnOnce(&mut Self) -> Laid) -> Laid {
        self.lists += 1;
        self.inheriting([(LIST_COLUMN.to_owned(), self.lists.to_string())], lay_out)
    }

    fn inheriting(&mut self, cells: impl IntoIterator<Item = Cell>, lay_out: impl FnOnce(&mut Self) -> Laid) -> Laid {
        let before = self.inherited.len();
        self.inherited.extend(cells);
        let laid = lay_out(self);
        self.inherited.truncate(before);
        laid
    }

    fn row(&mut self, own: Vec<Cell>) -> Laid {
        let mut texts: Vec<Option<&str>> = Vec::new();
        let mut says_something_known = false;
        for (place, (path, text)) in own.iter().chain(self.inherited.iter().rev()).enumerate() {
            if !self.columns.contains_key(path) {
                if self.headings.len() == MAX_COLUMNS {
                    return Err(format!("this JSON has more than the limit of {MAX_COLUMNS} different keys"));
                }
                let heading = Heading::of_path(path);
                self.columns.insert(path.clone(), (self.headings.len(), (self.known)(&heading)));
                self.headings.push(heading);
            }
            let (column, is_known) = self.columns[path];
            says_something_known |= is_known && place < own.len();
            texts.resize(texts.len().max(column + 1), None);
            texts[column].get_or_insert(text);
        }
        let record: StringRecord = texts.into_iter().map(Option::unwrap_or_default).collect();
        self.bytes += record.as_slice().len() + size_of::<usize>() * record.len() + ROW_OVERHEAD_BYTES;
        if self.bytes > MAX_TABLE_BYTES {
            return Err("as a table, this JSON is larger than the limit of 200 MB".into());
        }
        if !own.is_empty() {
            self.rows.push((record, says_something_known));
        }
        Ok(())
    }
}
