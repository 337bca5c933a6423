//! Streams rows as an aligned table, as CSV or as JSON.

use std::{
    fmt::Write as _,
    io::{self, Write},
};

use super::words;
use crate::{analysis::Scenario, store::text::printable};

/// A table takes its column widths from this many rows, and then streams.
const MEASURED_ROWS: usize = 2_000;
const MAX_COLUMN_CHARS: usize = 200;
/// CSV has nine decimals. A number below this rounds to zero there, and must not keep its minus sign.
const CSV_ZERO: f64 = 5e-10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Table,
    Csv,
    Json,
}

/// The key for CSV and JSON, then the table's heading and its decimals. A table leaves out a column with no heading.
#[derive(Clone, Copy)]
pub(crate) struct Column(pub &'static str, pub &'static str, pub usize);

/// What begins every row about a scenario.
const LEAD: [Column; 3] = [Column("loadout", "", 0), Column("stance", "", 0), Column("distance_m", "", 1)];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    Text(String),
    Count(u64),
    Number(f64),
    Flag(bool),
    Empty,
}

macro_rules! cell_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Cell {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
cell_from!(&str => Text, String => Text, u32 => Count, u64 => Count, bool => Flag);

impl From<f64> for Cell {
    fn from(value: f64) -> Self {
        if value.is_finite() { Self::Number(value + 0.0) } else { Self::Empty }
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// An array of cells from values of mixed types.
macro_rules! cells {
    ($($value:expr),* $(,)?) => { [$($crate::report::rows::Cell::from($value)),*] };
}
pub(crate) use cells;

impl Cell {
    fn write_csv(&self, out: &mut String) {
        let _ = match self {
            Self::Text(text) => {
                let text = printable(text);
                // The apostrophe keeps a spreadsheet from running the text as a formula.
                let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
                write!(out, "{guard}{text}")
            }
            Self::Count(count) => write!(out, "{count}"),
            Self::Number(number) => write!(out, "{:.9}", if number.abs() < CSV_ZERO { 0.0 } else { *number }),
            Self::Flag(flag) => write!(out, "{flag}"),
            Self::Empty => Ok(()),
        };
    }

    fn json(&self) -> serde_json::Value {
        match self {
            Self::Text(text) => text.as_str().into(),
            Self::Count(count) => (*count).into(),
            Self::Number(number) => (*number).into(),
            Self::Flag(flag) => (*flag).into(),
            Self::Empty => serde_json::Value::Null,
        }
    }

    /// The text for a table, and whether it is set flush left.
    fn shown(&self, decimals: usize) -> (String, bool) {
        match self {
            Self::Text(text) => (printable(text).into_owned(), true),
            Self::Count(count) => (count.to_string(), false),
            Self::Number(number) => (words::fixed(*number, decimals).replace('−', "-"), false),
            Self::Flag(flag) => ((if *flag { "yes" } else { "no" }).to_owned(), true),
            Self::Empty => ("-".to_owned(), false),
        }
    }
}

enum Sink<W: Write> {
    Table(TableSink<W>),
    /// With a buffer that each field is written into.
    Csv(Box<csv::Writer<W>>, String),
    /// With whether the opening `[` has been written.
    Json(W, bool),
}

pub(crate) struct Rows<W: Write> {
    sink: Sink<W>,
    columns: Vec<Column>,
    lead: Vec<Cell>,
}

/// Keeps the kind of an I/O error, so that a closed pipe is still known as one.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

impl<W: Write> Rows<W> {
    pub fn new(out: W, style: Style, columns: &[Column]) -> io::Result<Self> {
        let sink = match style {
            Style::Table => Sink::Table(TableSink { out, waiting: Vec::new(), layout: Vec::new(), started: false }),
            Style::Json => Sink::Json(out, false),
            Style::Csv => {
                let mut writer = csv::Writer::from_writer(out);
                writer.write_record(columns.iter().map(|column| column.0)).map_err(io_error)?;
                Sink::Csv(Box::new(writer), String::new())
            }
        };
        Ok(Self { sink, columns: columns.to_vec(), lead: Vec::new() })
    }

    /// For rows that begin with `loadout,stance,distance_m`. [`Self::scenario`] sets those.
    pub fn about_scenarios(out: W, style: Style, columns: &[Column]) -> io::Result<Self> {
        Self::new(out, style, &[&LEAD, columns].concat())
    }

    /// Shows the leading columns in a table too, for answers with one row a scenario.
    pub fn show_lead(&mut self) {
        for (column, heading) in self.columns.iter_mut().zip(["loadout", "stance", "at m"]) {
            column.1 = heading;
        }
    }

    pub fn lead_with(&mut self, scenario: &Scenario) {
        self.lead = cells![scenario.loadout.build.id(), scenario.conditions.stance.id(), scenario.distance_m].into();
    }

    /// Begins a scenario's rows, under a title that describes it.
    pub fn scenario(&mut self, scenario: &Scenario, detail: &str) -> io::Result<()> {
        self.lead_with(scenario);
        self.title(&format!("{}{detail}", scenario.description()))
    }

    /// Begins a new table under this line. CSV and JSON ignore it.
    pub fn title(&mut self, title: &str) -> io::Result<()> {
        let Sink::Table(table) = &mut self.sink else { return Ok(()) };
        table.print_waiting(&self.columns)?;
        table.layout.clear();
        let gap = if table.started { "\n" } else { "" };
        table.started = true;
        writeln!(table.out, "{gap}{}\n", printable(title))
    }

    /// A line under a table. CSV and JSON ignore it.
    pub fn note(&mut self, note: &str) -> io::Result<()> {
        let Sink::Table(table) = &mut self.sink else { return Ok(()) };
        table.print_waiting(&self.columns)?;
        let gap = if table.layout.is_empty() { "" } else { "\n" };
        table.layout.clear();
        writeln!(table.out, "{gap}{}", printable(note))
    }

    pub fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        debug_assert_eq!(self.lead.len() + cells.len(), self.columns.len());
        let cells = self.columns.iter().zip(self.lead.iter().chain(cells));
        match &mut self.sink {
            Sink::Table(table) => {
                let shown = cells.filter(|(column, _)| !column.1.is_empty()).map(|(column, cell)| cell.shown(column.2));
                table.waiting.push(shown.collect());
                if table.waiting.len() >= MEASURED_ROWS { table.print_waiting(&self.columns) } else { Ok(()) }
            }
            Sink::Csv(writer, field) => {
                for (_, cell) in cells {
                    field.clear();
                    cell.write_csv(field);
                    writer.write_field(&field).map_err(io_error)?;
                }
                writer.write_record(None::<&[u8]>).map_err(io_error)
            }
            Sink::Json(out, started) => {
                let members: Vec<String> =
                    cells.map(|(column, cell)| format!("\"{}\":{}", column.0, cell.json())).collect();
                let before = if *started { "," } else { "[" };
                *started = true;
                write!(out, "{before}\n{{{}}}", members.join(","))
            }
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.sink {
            Sink::Table(table) => table.print_waiting(&self.columns).and_then(|()| table.out.flush()),
            Sink::Csv(writer, _) => writer.flush(),
            Sink::Json(out, _) => out.flush(),
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        if let Sink::Json(out, started) = &mut self.sink {
            writeln!(out, "{}", if *started { "\n]" } else { "[]" })?;
        }
        self.flush()
    }
}

struct TableSink<W> {
    out: W,
    waiting: Vec<Vec<(String, bool)>>,
    /// Each column's width, and whether it is flush left. Empty until the headings are printed.
    layout: Vec<(usize, bool)>,
    started: bool,
}

impl<W: Write> TableSink<W> {
    fn print_waiting(&mut self, columns: &[Column]) -> io::Result<()> {
        let mut rows = std::mem::take(&mut self.waiting);
        if self.layout.is_empty() && !rows.is_empty() {
            let headings = columns.iter().filter(|column| !column.1.is_empty());
            rows.insert(0, headings.map(|column| (column.1.to_owned(), false)).collect());
            let measure = |index: usize| {
                let cells = || rows.iter().map(move |row| &row[index]);
                (
                    cells().map(|cell| cell.0.chars().count().min(MAX_COLUMN_CHARS)).max().unwrap_or(0),
                    cells().any(|cell| cell.1),
                )
            };
            self.layout = (0..rows[0].len()).map(measure).collect();
        }
        for row in rows {
            let mut line = String::new();
            for ((text, _), &(width, flush_left)) in row.iter().zip(&self.layout) {
                line += &if flush_left { format!("{text:<width$}  ") } else { format!("{text:>width$}  ") };
            }
            writeln!(self.out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
