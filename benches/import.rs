//! Times `import` as a user runs it: `cargo bench --no-default-features --bench import`.

mod program;

use std::{fs::File, io::Write, path::Path};

use program::Program;
use zip::{ZipWriter, write::SimpleFileOptions};

const SIZE: [usize; 2] = [3840, 2160];
const HOLES: usize = 30;

/// A grainy wall with a column of holes, of which the first is at 1920,1500.
fn draw_wall(path: &Path, radius: usize) {
    let level = |index: usize| {
        let (x, y) = (index % SIZE[0], index / SIZE[0]);
        let is_hole =
            (0..HOLES).any(|hole| x.abs_diff(1920).pow(2) + y.abs_diff(1500 - 40 * hole).pow(2) <= radius * radius);
        if is_hole { 30 } else { 150 + (index.wrapping_mul(2_654_435_761) >> 17 & 7) as u8 }
    };
    let samples: Vec<u8> = (0..SIZE[0] * SIZE[1]).flat_map(|index| [level(index); 3]).collect();
    let mut encoder = png::Encoder::new(File::create(path).expect("a file"), SIZE[0] as u32, SIZE[1] as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&samples)).expect("a picture");
}

fn write_workbook(path: &Path, rows: usize) {
    let text = |text: &str| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    let figures = |index: usize| [300 + index % 700, 30, 25].map(|figure| format!("<c><v>{figure}</v></c>")).concat();
    let body: String =
        (0..rows).map(|index| format!("<row>{}{}</row>", text(&format!("Gun {index}")), figures(index))).collect();
    let header = ["name", "rpm", "magazine", "damage"].map(text).concat();
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind, target| {
        format!(r#"<Relationships><Relationship Id="a" Type="{kinds}/{kind}" Target="{target}"/></Relationships>"#)
    };
    let mut archive = ZipWriter::new(File::create(path).expect("a file"));
    for (name, xml) in [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="Guns" r:id="a"/></sheets></workbook>"#.into()),
        (
            "xl/worksheets/sheet1.xml",
            format!("<worksheet><sheetData><row>{header}</row>{body}</sheetData></worksheet>"),
        ),
    ] {
        archive.start_file(name, SimpleFileOptions::default()).expect("a part");
        archive.write_all(xml.as_bytes()).expect("a part");
    }
    archive.finish().expect("a workbook");
}

fn main() {
    let program = Program::new();
    let (picture, workbook) = (program.home.path().join("wall.png"), program.home.path().join("guns.xlsx"));
    for radius in [4, 10] {
        draw_wall(&picture, radius);
        let call = format!("import picture {} --first 1920,1500 --fov 90", picture.display());
        assert!(program.output(&call).expect("a weapon").contains(&format!("magazine: {HOLES},")));
        println!("3840×2160, holes of {radius:>2} pixels' radius {:>6.2} s", program.seconds(&call));
    }
    for rows in [2_500, 5_000, 10_000] {
        write_workbook(&workbook, rows);
        let call =
            format!("import table {} --force -o {}", workbook.display(), program.home.path().join("made").display());
        println!("a workbook of {rows:>6} rows {:>17.2} s", program.seconds(&call));
    }
}
