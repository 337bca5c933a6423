//! Tables as people really save them: any separator, a title above the header, blank rows, units in headings, JSON
//! or a workbook.

mod header;
pub(crate) mod heading;
pub(crate) mod json;
pub(crate) mod unit;
mod workbook;

use std::path::{Path, PathBuf};

use csv::StringRecord;

use self::{
    header::Header,
    heading::{Heading, key},
    json::RowKind,
    unit::{Dimension, Unit},
};
use crate::store::{
    FileError,
    numeral::{Notation, split_unit},
    text::{self, TABLE_LIMIT, excerpt},
};

const MAX_LINE_BYTES: usize = 1 << 20;
/// How many rows are looked at to tell whether the decimal mark is a comma or a point.
const NOTATION_ROWS: usize = 10_000;

/// The factor from a unit to degrees or seconds. Lengths have none: only a distance could turn one into an angle.
fn known_scale(name: &str) -> Option<f64> {
    let unit = Unit::named(name)?;
    match unit.dimension {
        Dimension::Angle | Dimension::Time | Dimension::Count => Some(unit.size),
        Dimension::Length | Dimension::DeviceLength | Dimension::Ratio | Dimension::Rate | Dimension::Speed => None,
    }
}

/// Where a table's cells are, given its path.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Source {
    /// The file. In a workbook, the sheet with the most known headings.
    #[default]
    File,
    Sheet(String),
    /// These cells, copied from a spreadsheet. The path only names them.
    Pasted(String),
}

pub(crate) struct Table {
    pub path: PathBuf,
    /// Empty if no row looks like a header.
    pub headings: Vec<Heading>,
    /// In a workbook: this sheet's name, and then those of the others that are not empty.
    pub sheets: Vec<String>,
    body: Body,
    notation: Notation,
}

enum Body {
    Csv { text: String, separator: u8, header_rows: usize },
    Json(Vec<StringRecord>),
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

impl Body {
    /// The records below the header, each with its line or, in JSON, its number.
    fn records(&self) -> Box<dyn Iterator<Item = (usize, StringRecord)> + '_> {
        match self {
            Self::Csv { text, separator, header_rows } => Box::new(records(text, *separator).skip(*header_rows)),
            Self::Json(rows) => Box::new((1..).zip(rows.iter().cloned())),
        }
    }
}

/// As much of a text as can hold a header.
fn top_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_LINE_BYTES)]
}

impl Table {
    /// Reads a table of measurements, whose header is the row with the most headings that `known` accepts.
    pub fn read(path: &Path, source: &Source, known: impl Fn(&Heading) -> bool) -> Result<Self, FileError> {
        Self::read_as(RowKind::Sample, path, source, known)
    }

    pub fn read_as(
        kind: RowKind,
        path: &Path,
        source: &Source,
        known: impl Fn(&Heading) -> bool,
    ) -> Result<Self, FileError> {
        let bytes = match source {
            Source::Pasted(text) if text.len() as u64 > TABLE_LIMIT.bytes => return Err(TABLE_LIMIT.refusal(path)),
            Source::Pasted(text) => text.clone().into_bytes(),
            Source::File | Source::Sheet(_) => text::read_bytes(path, TABLE_LIMIT)?,
        };
        let (text, sheets) = match source {
            _ if workbook::is_workbook(&bytes) => {
                choose_sheet(&bytes, source, |text| Header::find(top_of(text), kind, &known).known)
                    .map_err(|why| FileError::new(path, why))?
            }
            Source::Sheet(_) => return Err(FileError::new(path, "only an .xlsx or .ods workbook has sheets")),
            Source::File | Source::Pasted(_) => (text::whole(text::decode(&bytes), path)?, Vec::new()),
        };
        if text.trim().is_empty() {
            return Err(FileError::new(
                path,
                if sheets.is_empty() { "the file is empty" } else { "the sheet is empty" },
            ));
        }
        let (is_json, mut notation) = (sheets.is_empty() && json::is_json(&text, path), Notation::default());
        if is_json || !sheets.is_empty() {
            // Their own numbers have a decimal point, whatever their texts have.
            notation.learn("0.5");
        }
        let (headings, body) = if is_json {
            let (headings, rows) = json::read(&text, path, kind, &known)?;
            (headings, Body::Json(rows))
        } else if let Some(index) = text.lines().position(|line| line.len() > MAX_LINE_BYTES) {
            return Err(FileError::new(path, "this line is longer than the limit of 1 MiB").on_line(index + 1));
        } else {
            let Header { separator, rows, headings, .. } = Header::find(top_of(&text), kind, &known);
            (headings, Body::Csv { text, separator, header_rows: rows })
        };
        for (_, record) in body.records().take(NOTATION_ROWS) {
            for cell in &record {
                notation.learn(cell);
            }
        }
        Ok(Self { path: path.into(), headings, sheets, body, notation })
    }

    pub fn is_json(&self) -> bool {
        matches!(self.body, Body::Json(_))
    }

    /// What to call each column: its heading, or the words above its numbers, or else its place.
    pub fn labels(&self) -> Vec<String> {
        let mut texts: Vec<String> = self.headings.iter().map(|heading| heading.text.clone()).collect();
        if texts.is_empty() {
            let width = self.data_rows().next().map_or(0, |row| row.cells.len());
            let above = self.rows().take_while(|row| !row.has_numbers()).filter(|row| row.cells.len() == width).last();
            texts = (0..width).map(|at| above.as_ref().and_then(|row| row.text(at)).unwrap_or("").to_owned()).collect();
        }
        let label =
            |(at, text): (usize, String)| if text.is_empty() { format!("column {}", at + 1) } else { excerpt(&text) };
        texts.into_iter().enumerate().map(label).collect()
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
        // A header that is repeated above each group of rows may have the group's name in its first cell.
        let ignored = usize::from(self.headings.len() > 2);
        let repeats_header = move |cells: &StringRecord| {
            cells.iter().map(str::trim).skip(ignored).eq(self.headings.iter().map(|h| &h.text).skip(ignored))
        };
        let records = self.body.records().filter(move |(_, cells)| !repeats_header(cells));
        records.map(|(line, cells)| Row { table: self, line, cells })
    }

    /// Without remarks. With no known header, a title or unknown headings may stand above the numbers.
    pub fn data_and_totals(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows().skip_while(|row| self.headings.is_empty() && !row.has_numbers()).filter(|row| !row.is_remark())
    }

    /// Without remarks and totals.
    pub fn data_rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.data_and_totals().filter(|row| !row.is_labelled_total())
    }

    pub fn error(&self, message: impl Into<String>) -> FileError {
        FileError::new(&self.path, message)
    }
}

/// The text of the sheet that is wanted, or else of the first that rates best, and the names of all, with its own first.
fn choose_sheet(bytes: &[u8], source: &Source, rate: impl Fn(&str) -> usize) -> Result<(String, Vec<String>), String> {
    let mut sheets = workbook::sheets(bytes)?;
    let chosen = match source {
        Source::Sheet(wanted) => {
            sheets.iter().position(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase()).ok_or_else(|| {
                let nearest = text::nearest(wanted, sheets.iter().map(|sheet| sheet.name.as_str())).unwrap_or_default();
                format!("no sheet is called `{}`; did you mean `{}`?", excerpt(wanted), excerpt(nearest))
            })?
        }
        _ => {
            let rating = |place: &usize| (rate(&sheets[*place].text), !sheets[*place].text.is_empty());
            (0..sheets.len()).rev().max_by_key(rating).ok_or("the workbook has no sheet")?
        }
    };
    let workbook::Sheet { name, text, .. } = sheets.remove(chosen);
    let others = sheets.into_iter().filter(|sheet| !sheet.text.is_empty()).map(|sheet| sheet.name);
    Ok((text, [name].into_iter().chain(others).collect()))
}

pub(crate) struct Row<'a> {
    table: &'a Table,
    line: usize,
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
        let (value, unit) = self.figure(column, cell, |unit| known_scale(unit).is_some())?;
        let heading_unit = self.table.headings.get(column).map(|heading| heading.unit.as_str());
        Ok(Some(value * unit.as_deref().or(heading_unit).and_then(known_scale).unwrap_or(1.0)))
    }

    /// The number in `text`, which is this column's cell or a part of it, and the unit after it if `is_unit` takes that.
    pub fn figure(
        &self,
        column: usize,
        text: &str,
        is_unit: impl Fn(&str) -> bool,
    ) -> Result<(f64, Option<String>), FileError> {
        let (number, unit) = split_unit(text);
        let unit = unit.to_lowercase();
        let (number, unit) = if number.is_empty() {
            (text, None)
        } else if is_unit(&unit) {
            (number, Some(unit))
        } else if self.table.headings.get(column).is_some_and(|heading| heading.has_unit(&unit)) {
            (number, None)
        } else {
            // If it ends in a word that is no unit, parsing all of it gives an error that quotes all of it.
            (text, None)
        };
        Ok((self.table.notation.parse(number).map_err(|error| self.error_in(column, error.to_string()))?, unit))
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
            (unit.is_empty() || Unit::named(unit).is_some()) && self.table.notation.parse(number).is_ok()
        })
    }

    /// The cells that have a value.
    pub fn filled(&self) -> Vec<&str> {
        (0..self.cells.len()).filter_map(|column| self.text(column)).collect()
    }

    /// A remark or a row of totals under the data.
    pub fn is_footer(&self) -> bool {
        self.is_remark() || self.is_labelled_total()
    }

    pub fn is_remark(&self) -> bool {
        matches!(self.filled()[..], [only] if only.contains([' ', ':'])) && !self.has_numbers()
    }

    pub fn is_labelled_total(&self) -> bool {
        let labels = ["total", "totals", "subtotal", "grandtotal", "sum", "average", "mean"];
        self.filled().first().is_some_and(|cell| labels.contains(&&*key(cell)))
    }

    /// `line 7`, or `record 7` in JSON.
    pub fn place(&self) -> String {
        format!("{} {}", if self.table.is_json() { "record" } else { "line" }, self.line)
    }

    pub fn error(&self, message: impl Into<String>) -> FileError {
        let error = self.table.error(message);
        if self.table.is_json() { error.in_field(&self.place()) } else { error.on_line(self.line) }
    }

    pub fn error_in(&self, column: usize, message: impl Into<String>) -> FileError {
        let heading = self.table.headings.get(column).map(|heading| excerpt(&heading.text));
        let label = heading.filter(|text| !text.is_empty()).unwrap_or_else(|| format!("column {}", column + 1));
        let field = if self.table.is_json() { format!("{}: {label}", self.place()) } else { label };
        self.error(message).in_field(&field)
    }
}
