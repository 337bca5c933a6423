//! Where a CSV's header is, and what it says. It may have a title above it, units below it, and up to three rows.

use csv::StringRecord;

use super::{heading::Heading, json::RowKind, records, unit::Unit};

const SEPARATORS: [u8; 4] = [b';', b'\t', b',', b'|'];
/// How many rows may stand above the header.
const TITLE_ROWS: usize = 50;
const MOST_STACKED_ROWS: usize = 3;
/// A cell longer than this is text, not a unit.
const MAX_UNIT_BYTES: usize = 12;

/// How a table begins.
pub(super) struct Header {
    pub separator: u8,
    /// How many records stand above the data.
    pub rows: usize,
    /// Empty if no row looks like a header.
    pub headings: Vec<Heading>,
    /// How many of the headings are known ones.
    pub known: usize,
}

impl Header {
    /// Tries each separator on each of the first rows, and takes the first with the most `known` headings.
    pub fn find(text: &str, kind: RowKind, known: &dyn Fn(&Heading) -> bool) -> Self {
        // With no header, the last line is the likeliest to be data, and so shows the separator.
        let last = text.trim_end().lines().last().unwrap_or_default();
        let separator = SEPARATORS.into_iter().find(|&mark| last.contains(char::from(mark))).unwrap_or(b',');
        let mut best = Self { separator, rows: 0, headings: Vec::new(), known: 0 };
        for separator in SEPARATORS {
            for (index, (_, record)) in records(text, separator).take(TITLE_ROWS).enumerate() {
                let headings: Vec<Heading> = record.iter().map(Heading::new).collect();
                let count = headings.iter().filter(|heading| known(heading)).count();
                if count > best.known {
                    best = Self { separator, rows: index + 1, headings, known: count };
                }
            }
        }
        if best.rows > 0 {
            let top = records(text, best.separator).take(best.rows + MOST_STACKED_ROWS).map(|(_, record)| record);
            let top: Vec<StringRecord> = top.collect();
            if kind == RowKind::Record {
                best.stack(&top, known);
            }
            best.take_units(&top);
        }
        best
    }

    /// Takes in the rows that group the headings from above, or divide them below.
    fn stack(&mut self, top: &[StringRecord], known: &dyn Fn(&Heading) -> bool) {
        let filled = |row: &'_ StringRecord| row.iter().filter(|cell| !cell.trim().is_empty()).count();
        let is_blank = |row: &StringRecord, column: usize| row.get(column).is_none_or(|cell| cell.trim().is_empty());
        // A title stands alone in the first column, and a remark such as `Patch: 1.4` has a colon.
        let is_headings = |row: &&StringRecord| {
            let is_figure = |cell: &str| cell.trim().replace(',', ".").parse::<f64>().is_ok();
            (filled(row) > 1 || is_blank(row, 0)) && !row.iter().any(|cell| is_figure(cell) || cell.contains(':'))
        };
        let own = &top[self.rows - 1];
        let first_column = (0..own.len()).find(|column| !is_blank(own, *column)).unwrap_or(0);
        let divides = |row: &&StringRecord| {
            is_headings(row) && is_blank(row, first_column) && filled(row) > 1 && units_in(row).is_none()
        };
        let has_merged_cell =
            |row: &StringRecord| (0..row.len()).any(|column| is_blank(own, column) && !is_blank(row, column));
        let below = top[self.rows..].iter().take(MOST_STACKED_ROWS - 1).take_while(divides).count();
        let below = if top[self.rows..][..below].iter().any(has_merged_cell) { below } else { 0 };

        let above =
            top[..self.rows - 1].iter().rev().take(MOST_STACKED_ROWS - 1 - below).take_while(is_headings).count();
        let above = &top[self.rows - 1 - above..self.rows - 1];
        let mut keys: Vec<&String> =
            self.headings.iter().map(|heading| &heading.key).filter(|key| !key.is_empty()).collect();
        keys.sort();
        let has_twins = keys.windows(2).any(|pair| pair[0] == pair[1]);
        let groups = has_twins || above.iter().flatten().any(|cell| known(&Heading::new(cell)));

        let rows = &top[self.rows - 1 - if groups { above.len() } else { 0 }..self.rows + below];
        if rows.len() > 1 {
            (self.headings, self.rows) = (stacked(rows), self.rows + below);
        }
    }

    fn take_units(&mut self, top: &[StringRecord]) {
        let Some(units) = top.get(self.rows).and_then(units_in) else { return };
        for (heading, unit) in self.headings.iter_mut().zip(units).filter(|(heading, _)| heading.unit.is_empty()) {
            heading.unit = unit;
        }
        self.rows += 1;
    }
}

/// A cell that was merged across columns is saved in the first of them. It reaches up to the next cell in its own row
/// or in one above.
fn stacked(rows: &[StringRecord]) -> Vec<Heading> {
    let mut reaching = vec![""; rows.len()];
    let heading = |column: usize| {
        let own: Vec<&str> = rows.iter().map(|row| row.get(column).unwrap_or_default().trim()).collect();
        let Some(first) = own.iter().position(|cell| !cell.is_empty()) else { return Heading::new("") };
        reaching[first..].copy_from_slice(&own[first..]);
        Heading::stacked(&reaching.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>())
    };
    (0..rows.iter().map(StringRecord::len).max().unwrap_or(0)).map(heading).collect()
}

/// The cells of a row that gives the columns' units, as data loggers write under the header.
fn units_in(record: &StringRecord) -> Option<Vec<String>> {
    let units: Vec<String> =
        record.iter().map(|cell| cell.trim().trim_matches(['(', ')', '[', ']']).to_lowercase()).collect();
    let is_unit = |unit: &String| Unit::named(unit).is_some();
    let could_be_data =
        |unit: &String| !is_unit(unit) && (unit.contains(char::is_numeric) || unit.len() > MAX_UNIT_BYTES);
    let only_dashes = units.iter().all(|unit| unit.trim_matches(['-', '–', '—', ':']).is_empty());
    (only_dashes || (units.iter().any(is_unit) && !units.iter().any(could_be_data))).then_some(units)
}
