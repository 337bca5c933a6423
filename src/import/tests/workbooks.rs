//! Excel's and OpenDocument's files.

use std::io::{Cursor, Write};

use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::*;
use crate::table::Source;

fn results(path: &Path, source: Source) -> Result<Vec<String>, FileError> {
    let mut choices = Choices { source, ..Choices::default() };
    choices.columns.push(Nameable::IN_TABLE.mapping("rpm=3").unwrap());
    let choices = if choices.source == Source::File { choices } else { Choices { columns: Vec::new(), ..choices } };
    let table = StatsTable::open(path, &table::Options { choices, ..Default::default() })?;
    let summary = table.run(Path::new("nowhere"), Existing::Keep, |_, _| Ok(()), |_| {})?;
    Ok(summary.written.iter().map(|row| row.join(" | ")).chain([lines(&summary.notes)]).collect())
}

/// The workbook with the text of each of its parts changed.
fn rewritten(name: &str, change: impl Fn(String) -> String) -> Result<Vec<String>, FileError> {
    let mut old = ZipArchive::new(Cursor::new(std::fs::read(case_path(name)).unwrap())).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut new = ZipWriter::new(file.as_file());
    for index in 0..old.len() {
        let part = old.by_index(index).unwrap();
        new.start_file(part.name().unwrap(), SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        new.write_all(change(std::io::read_to_string(part).unwrap()).as_bytes()).unwrap();
    }
    new.finish().unwrap();
    results(file.path(), Source::File)
}

#[test]
fn the_sheet_with_the_weapons_is_found_and_another_can_be_named() {
    for name in ["sheets/guns.xlsx", "sheets/guns.ods"] {
        let expected = [
            "avocet-a1 | 620 | 30 | – | 0.45° | 27.5 | 27.5 | 0.29 s",
            "brant | 1125 | 25 | – | 0.3° | 18 | 18 | 0.267 s",
            "the sheet `Guns` was read, and not `Read me`, `Parts`; --sheet names another",
        ];
        assert_eq!(results(&case_path(name), Source::File).unwrap(), expected);
        assert_eq!(
            results(&case_path(name), Source::Sheet("parts".into())).unwrap()[0],
            "stub | grip | all | vertical −12 %"
        );
        assert!(
            results(&case_path(name), Source::Sheet("Gun".into())).unwrap_err().message.contains("did you mean `Guns`")
        );
    }
}

#[test]
fn a_small_workbook_that_comes_to_a_vast_one_is_refused() {
    let padded = format!("{}<sheetData>", " ".repeat(20_000_000));
    let far_cells: String =
        (7..4_000).map(|row| format!(r#"<row r="{row}"><c r="XFD{row}"><v>1</v></c></row>"#)).collect();
    for (name, from, to) in [
        ("sheets/guns.xlsx", "<sheetData>", &padded[..]),
        ("sheets/guns.xlsx", "</sheetData>", &format!("{far_cells}</sheetData>")),
        (
            "sheets/guns.ods",
            r#"table:number-columns-repeated="1024""#,
            r#"table:number-columns-repeated="90" office:value="1""#,
        ),
    ] {
        let error = rewritten(name, |text| text.replace(from, to)).unwrap_err();
        assert!(error.message.contains("more than the limit of 50 MB"), "{from}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_damaged_workbook_is_refused_or_read(is_excel: bool, from in r#"[0-9"rtv=]"#, to in r#"|0|-1|99999999999|x|<"#) {
        let name = if is_excel { "sheets/guns.xlsx" } else { "sheets/guns.ods" };
        let change = |text: String| match text.find("Avocet").or(text.find("<sheetData>")) {
            Some(at) => format!("{}{}", &text[..at], text[at..].replacen(&from, &to, 3)),
            None => text,
        };
        prop_assert!(rewritten(name, change).map_or_else(|error| !error.message.is_empty(), |rows| rows.len() <= 4));
    }
}
