//! The sheets of an Excel or OpenDocument workbook, each as text with tabs between its cells.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::store::text::TABLE_LIMIT;

/// An OpenDocument sheet is held as one rectangle, of which a small file can make a vast one by repeating a cell.
const MOST_CELLS: u64 = 2_000_000;
const ODS_CELLS: &str = "content.xml";

pub(super) struct Sheet {
    pub name: String,
    pub text: String,
    /// The row and the column of the last cell.
    end: (usize, usize),
}

/// Both kinds are ZIP archives.
pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn too_large() -> String {
    format!("the workbook unpacks to more than the limit of {}", TABLE_LIMIT.label)
}

fn unreadable(error: impl std::fmt::Display) -> String {
    format!("this is neither an .xlsx nor an .ods workbook, or it is damaged ({error})")
}

pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let is_open_document = check_size(bytes)?;
    let mut sheets = Sheets { all: Vec::new(), bytes: 0 };
    if is_open_document {
        let mut workbook = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
        for name in workbook.sheet_names() {
            let range = workbook.worksheet_range(&name).map_err(unreadable)?;
            sheets.begin(name);
            let (top, left) = range.start().unwrap_or_default();
            range
                .used_cells()
                .try_for_each(|(row, column, cell)| sheets.add(top as usize + row, left as usize + column, cell))?;
        }
    } else {
        let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        let is_of_cells = |sheet: &&calamine::Sheet| sheet.typ == calamine::SheetType::WorkSheet;
        let names: Vec<String> =
            workbook.sheets_metadata().iter().filter(is_of_cells).map(|sheet| sheet.name.clone()).collect();
        for name in names {
            let mut cells = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
            sheets.begin(name);
            while let Some(cell) = cells.next_cell().map_err(unreadable)? {
                let (row, column) = cell.get_position();
                sheets.add(row as usize, column as usize, &cell.get_value().clone().into())?;
            }
        }
    }
    Ok(sheets.all)
}

struct Sheets {
    all: Vec<Sheet>,
    bytes: usize,
}

impl Sheets {
    fn begin(&mut self, name: String) {
        self.all.push(Sheet { name, text: String::new(), end: (0, 0) });
    }

    /// Cells come in reading order. Rows that are skipped stay as empty lines, so that a line's number is its row's.
    fn add(&mut self, row: usize, column: usize, cell: &Data) -> Result<(), String> {
        let Some(sheet) = self.all.last_mut().filter(|_| *cell != Data::Empty) else { return Ok(()) };
        if (row, column) <= sheet.end && !sheet.text.is_empty() {
            return Err(unreadable("its cells are out of order"));
        }
        let (lines, tabs) = (row - sheet.end.0, if row == sheet.end.0 { column - sheet.end.1 } else { column });
        let text = cell.to_string().replace(['\t', '\n', '\r'], " ");
        let text = if text.contains('"') { format!("\"{}\"", text.replace('"', "\"\"")) } else { text };
        self.bytes = self.bytes.saturating_add(lines).saturating_add(tabs).saturating_add(text.len());
        if self.bytes as u64 > TABLE_LIMIT.bytes {
            return Err(too_large());
        }
        sheet.text.extend(std::iter::repeat_n('\n', lines).chain(std::iter::repeat_n('\t', tabs)).chain(text.chars()));
        sheet.end = (row, column);
        Ok(())
    }
}

/// Unpacks the archive into nothing, since the sizes that it states may be false. Tells whether it is OpenDocument.
fn check_size(bytes: &[u8]) -> Result<bool, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut left = TABLE_LIMIT.bytes;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(unreadable)?;
        left.checked_sub(entry.size()).ok_or_else(too_large)?;
        let size = io::copy(&mut entry.take(left + 1), &mut io::sink()).map_err(unreadable)?;
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    let lists = archive.file_names().flatten().filter(|name| name.to_lowercase().contains("sharedstrings"));
    for name in lists.map(String::from).collect::<Vec<_>>() {
        check_stated_count(BufReader::new(archive.by_name(&name).map_err(unreadable)?))?;
    }
    let Ok(cells) = archive.by_name(ODS_CELLS) else { return Ok(false) };
    check_repeats(BufReader::new(cells)).map(|()| true)
}

/// Room is made for as many texts as an Excel workbook says it has, before any is read.
fn check_stated_count(xml: impl BufRead) -> Result<(), String> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(xml), Vec::new());
    loop {
        match reader.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(tag) if tag.local_name().as_ref() == "sst" => {
                return if times(&tag, "uniqueCount") > MOST_CELLS as f64 { Err(too_large()) } else { Ok(()) };
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// The count in a tag's attribute, or 1. It is a floating-point number, so that no product of counts overflows.
fn times(tag: &BytesStart, attribute: &str) -> f64 {
    let stated = tag.try_get_attribute(attribute).ok().flatten();
    stated.and_then(|stated| stated.value.parse().ok()).unwrap_or(1.0)
}

/// Adds up what an OpenDocument's repeated rows, cells and spaces come to.
fn check_repeats(xml: impl BufRead) -> Result<(), String> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(xml), Vec::new());
    let (mut row, mut column, mut row_copies, mut copies, mut widest) = (0.0, 0.0, 1.0, 1.0, 0.0_f64);
    let (mut earlier_cells, mut cells, mut bytes) = (0.0, 0.0, 0.0);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(tag) | Event::Empty(tag) => match tag.name().as_ref() {
                "table:table" => (row, widest, earlier_cells) = (0.0, 0.0, cells),
                "table:table-row" => {
                    row_copies = times(&tag, "table:number-rows-repeated");
                    (row, column) = (row + row_copies, 0.0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let in_row = times(&tag, "table:number-columns-repeated");
                    (column, copies) = (column + in_row, in_row * row_copies);
                    // Every sheet ends in empty cells, a million rows of them, which cost nothing.
                    if tag.contains("office:") || tag.contains("table:formula") {
                        widest = widest.max(column);
                        (cells, bytes) = (earlier_cells + row * widest, bytes + copies * tag.len() as f64);
                    }
                }
                "text:s" => bytes += copies * times(&tag, "text:c"),
                _ => {}
            },
            Event::Text(text) if !text.trim().is_empty() => bytes += copies * text.len() as f64,
            Event::Eof => return Ok(()),
            _ => {}
        }
        if cells > MOST_CELLS as f64 || bytes > TABLE_LIMIT.bytes as f64 {
            return Err(too_large());
        }
    }
}
