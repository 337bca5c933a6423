//! CSV as people really save it: any separator, a title above the header, blank rows, units in headings.

use std::path::{Path, PathBuf};

use csv::StringRecord;

use super::{
    FileError,
    numeral::{Notation, split_unit},
    text::{self, TABLE_LIMIT, excerpt},
    unit::{Dimension, Unit},
};

const SEPARATORS: [u8; 4] = [b';', b'\t', b',', b'|'];
/// How many rows may stand above the header.
const TITLE_ROWS: usize = 50;
const MAX_LINE_BYTES: usize = 1 << 20;
/// How many rows are looked at to tell whether the decimal mark is a comma or a point.
const NOTATION_ROWS: usize = 10_000;
/// A cell longer than this is text, not a unit.
const MAX_UNIT_BYTES: usize = 12;

/// A column's heading. `Yaw (°)` has the key `yaw` and the unit `°`.
pub(crate) struct Heading {
    pub text: String,
    pub key: String,
    pub unit: String,
}

/// Letters and digits in lower case, so that `Rate of fire` and `rate_of_fire` are one name.
pub(crate) fn key(name: &str) -> String {
    name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

impl Heading {
    fn new(text: &str) -> Self {
        let (name, unit) = text.split_once(['(', '[', ',']).unwrap_or((text, ""));
        let unit = unit.trim().trim_end_matches([')', ']']).trim().to_lowercase();
        // The suffix `_ms` is milliseconds only after a time: in `speed_ms` it is metres a second.
        let is_time = ["time", "reload", "delay", "reset", "rise"].iter().any(|word| key(name).contains(word));
        let in_milliseconds = is_time && (name.trim().to_lowercase().ends_with("_ms") || key(name) == "timems");
        let unit = if in_milliseconds { "ms".to_owned() } else { unit };
        Self { text: text.trim().to_owned(), key: key(name), unit }
    }

    /// Whether this is the column `name`, its unit written as a suffix or in brackets.
    pub fn is(&self, name: &str) -> bool {
        let name = key(name);
        let unit = if self.text.contains('°') { "deg".into() } else { key(&self.unit.replace('%', "pct")) };
        !name.is_empty() && (self.key == name || key(&self.text) == name || format!("{}{unit}", self.key) == name)
    }

    /// The factor to degrees or seconds for a cell that ends in `unit`, or `None` if that word is no unit here.
    fn scale(&self, unit: &str) -> Option<f64> {
        let own = known_scale(&self.unit).unwrap_or(1.0);
        let is_own =
            unit.is_empty() || unit == self.unit || self.text.ends_with(&format!("_{}", unit.replace('/', "_")));
        if is_own { Some(own) } else { known_scale(unit) }
    }
}

/// The factor from a unit to degrees or seconds. Lengths have none: only a distance could turn one into an angle.
fn known_scale(name: &str) -> Option<f64> {
    let unit = Unit::named(name)?;
    match unit.dimension {
        Dimension::Angle | Dimension::Time | Dimension::Count => Some(unit.size),
        Dimension::Length | Dimension::DeviceLength | Dimension::Ratio => None,
    }
}

/// The cells of a row that gives the columns' units, as data loggers write under the header.
fn units_in(record: &StringRecord) -> Option<Vec<String>> {
    let units: Vec<String> =
        record.iter().map(|cell| cell.trim().trim_matches(['(', ')', '[', ']']).to_lowercase()).collect();
    let is_unit = |unit: &String| Unit::named(unit).is_some();
    let could_be_data = |unit: &String| unit.contains(char::is_numeric) || unit.len() > MAX_UNIT_BYTES;
    let only_dashes = units.iter().all(|unit| unit.trim_matches(['-', '–', '—', ':']).is_empty());
    (only_dashes || (units.iter().any(is_unit) && !units.iter().any(could_be_data))).then_some(units)
}

pub(crate) struct Table {
    pub path: PathBuf,
    /// Empty if no row looks like a header.
    pub headings: Vec<Heading>,
    text: String,
    separator: u8,
    header_rows: usize,
    notation: Notation,
}

/// The records of a text with their line numbers, without blank rows, `#` comments and Markdown fences.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().flatten().filter_map(move |record| {
        let position = record.position()?;
        // `csv` places a record at the first of the empty lines before it, so those are counted on.
        let rest = &text.as_bytes()[position.byte() as usize..];
        let line = position.line() as usize + rest.iter().take_while(|&&byte| byte == b'\n').count();
        let filled = record.iter().filter(|cell| !cell.trim().is_empty()).count();
        let comment =
            record.get(0).is_some_and(|cell| cell.starts_with("# ") || (filled == 1 && cell.starts_with(['#', '`'])));
        (filled > 0 && !comment).then_some((line, record))
    })
}

/// How a table begins.
struct Header {
    separator: u8,
    /// How many records stand above the data.
    rows: usize,
    headings: Vec<Heading>,
}

impl Header {
    /// Tries each separator on each of the first rows, and takes the first with the most `known` headings.
    fn find(text: &str, known: impl Fn(&Heading) -> bool) -> Option<Self> {
        let mut best = None;
        let mut most_known = 0;
        for separator in SEPARATORS {
            for (index, (_, record)) in records(text, separator).take(TITLE_ROWS).enumerate() {
                let headings: Vec<Heading> = record.iter().map(Heading::new).collect();
                let count = headings.iter().filter(|heading| known(heading)).count();
                if count > most_known {
                    most_known = count;
                    best = Some(Self { separator, rows: index + 1, headings });
                }
            }
        }
        best
    }

    /// For a table with no header. Its last line is the likeliest to be data, and so shows the separator.
    fn absent(text: &str) -> Self {
        let last = text.trim_end().lines().last().unwrap_or_default();
        let separator = SEPARATORS.into_iter().find(|&mark| last.contains(char::from(mark))).unwrap_or(b',');
        Self { separator, rows: 0, headings: Vec::new() }
    }
}

impl Table {
    /// Reads a table whose header is the row with the most headings that `known` accepts.
    pub fn read(path: &Path, known: impl Fn(&Heading) -> bool) -> Result<Self, FileError> {
        Self::parse(text::read(path, TABLE_LIMIT)?, path, known)
    }

    pub fn parse(text: String, path: &Path, known: impl Fn(&Heading) -> bool) -> Result<Self, FileError> {
        if text.trim().is_empty() {
            return Err(FileError::new(path, "the file is empty"));
        }
        if let Some(index) = text.lines().position(|line| line.len() > MAX_LINE_BYTES) {
            return Err(FileError::new(path, "this line is longer than the limit of 1 MiB").on_line(index + 1));
        }
        let top = &text[..text.floor_char_boundary(MAX_LINE_BYTES)];
        let Header { separator, rows: mut header_rows, mut headings } =
            Header::find(top, known).unwrap_or_else(|| Header::absent(top));
        let below_header = records(top, separator).nth(header_rows).filter(|_| header_rows > 0);
        if let Some(units) = below_header.and_then(|(_, record)| units_in(&record)) {
            for (heading, unit) in headings.iter_mut().zip(units) {
                if heading.unit.is_empty() {
                    heading.unit = unit;
                }
            }
            header_rows += 1;
        }
        let mut notation = Notation::default();
        for (_, record) in records(&text, separator).skip(header_rows).take(NOTATION_ROWS) {
            for cell in &record {
                notation.learn(cell);
            }
        }
        Ok(Self { path: path.into(), headings, text, separator, header_rows, notation })
    }

    /// The column of the first of these names that the table has.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>, FileError> {
        for name in names {
            let mut found = (0..self.headings.len()).filter(|&index| self.headings[index].is(name));
            match (found.next(), found.next()) {
                (Some(_), Some(_)) => return Err(self.error(format!("two columns are named `{name}`; rename one"))),
                (Some(index), None) => return Ok(Some(index)),
                _ => {}
            }
        }
        Ok(None)
    }

    /// The rows below the header, parsed as they are asked for.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let repeats_header =
            |cells: &StringRecord| cells.iter().map(str::trim).eq(self.headings.iter().map(|h| &h.text));
        records(&self.text, self.separator)
            .skip(self.header_rows)
            .filter(move |(_, cells)| !repeats_header(cells))
            .map(|(line, cells)| Row { table: self, line, cells })
    }

    pub fn error(&self, message: impl Into<String>) -> FileError {
        FileError::new(&self.path, message)
    }
}

pub(crate) struct Row<'a> {
    table: &'a Table,
    pub line: usize,
    cells: StringRecord,
}

impl Row<'_> {
    /// The cell's text, unless it is blank or one of the usual marks for "no value".
    pub fn text(&self, column: usize) -> Option<&str> {
        let cell = self.cells.get(column)?.trim();
        let blank = ["", "-", "–", "—", "n/a", "na", "#n/a", "null"].iter().any(|mark| cell.eq_ignore_ascii_case(mark));
        (!blank).then_some(cell)
    }

    /// The cell's number, in degrees or seconds if it or its heading names another unit of angle or time.
    pub fn number(&self, column: usize) -> Result<Option<f64>, FileError> {
        let Some(cell) = self.text(column) else { return Ok(None) };
        let (number, unit) = split_unit(cell);
        let scale = self.table.headings.get(column).unwrap_or(&Heading::new("")).scale(&unit.to_lowercase());
        let (number, scale) = match scale {
            Some(scale) if !number.is_empty() => (number, scale),
            // The cell ends in a word that is no unit. Parsing all of it gives an error that quotes all of it.
            _ => (cell, 1.0),
        };
        let value = self.table.notation.parse(number).map_err(|message| self.error_in(column, message))?;
        Ok(Some(value * scale))
    }

    pub fn required(&self, column: usize) -> Result<f64, FileError> {
        self.number(column)?.ok_or_else(|| self.error_in(column, "the value is missing"))
    }

    /// Cells beyond the header mean that the row was split in the wrong places.
    pub fn check_width(&self) -> Result<(), FileError> {
        let width = self.table.headings.len();
        if width > 0 && (width..self.cells.len()).any(|column| self.text(column).is_some()) {
            let found = self.cells.len();
            return Err(self.error(format!(
                "{found} cells under {width} headings; quote values with a decimal comma, or separate with semicolons"
            )));
        }
        Ok(())
    }

    pub fn has_numbers(&self) -> bool {
        self.cells.iter().map(split_unit).any(|(number, unit)| {
            (unit.is_empty() || known_scale(unit).is_some()) && self.table.notation.parse(number).is_ok()
        })
    }

    /// A remark or a row of totals under the data.
    pub fn is_footer(&self) -> bool {
        let filled: Vec<&str> = (0..self.cells.len()).filter_map(|column| self.text(column)).collect();
        let total = filled.first().is_some_and(|cell| ["total", "totals", "sum", "average"].contains(&&*key(cell)));
        total || (filled.len() == 1 && !self.has_numbers() && filled[0].contains([' ', ':']))
    }

    pub fn error(&self, message: impl Into<String>) -> FileError {
        self.table.error(message).on_line(self.line)
    }

    pub fn error_in(&self, column: usize, message: impl Into<String>) -> FileError {
        let heading = self.table.headings.get(column).map(|heading| excerpt(&heading.text));
        self.error(message).in_field(&heading.unwrap_or_else(|| format!("column {}", column + 1)))
    }
}
