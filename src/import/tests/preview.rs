//! What the window shows before an import, and the corrections that it passes back.

use super::*;
use crate::import::{
    fields::{self, WEAPON},
    kind::Kind,
    preview::{Options, Outcome, Preview, Subject},
};
use crate::table::Source;

#[test]
fn a_tables_subject_is_told_from_its_columns() {
    for (text, subject) in [
        (STATS, Subject::Stats(Kind::Weapons)),
        ("Gun,Cadence,Clip\nTern,120,25\n", Subject::Stats(Kind::Weapons)),
        ("Name,Slot,Vertical,Horizontal\nStub,grip,-5,-3\n", Subject::Stats(Kind::Attachments)),
        (PATTERN, Subject::Shots),
        ("0,0\n0,1\n", Subject::Shots),
        ("loadout,shot,yaw_deg,pitch_deg\nakm,1,0,0\nakm,2,0,1\n", Subject::Shots),
        (r#"[{"name": "tern", "rpm": 600, "x": [0, 0], "y": [0, 1]}]"#, Subject::Shots),
        ("[[0, 0], [0, 1]]", Subject::Shots),
    ] {
        assert_eq!(with_file(text, |path| Options::guess(path, Source::File)).unwrap().subject, subject, "{text}");
    }
}

#[test]
fn a_correction_shows_in_the_sample_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let preview = |options: &Options| {
        with_file("Gun,Cadence,Clip\nTern,120,25\nSkua,,20\n", |path| Preview::new(path, options, folder.path()))
    };
    let mut options = Options::new(Subject::Stats(Kind::Weapons), Source::File);
    let first = preview(&options);
    assert!(matches!(first.outcome, Outcome::Unsettled));
    assert_eq!(first.questions[0].0.in_words(), "no column holds the rate of fire");
    let meanings: Vec<_> = first.columns.iter().map(|column| column.field.map(|field| field.id)).collect();
    assert_eq!(meanings, [Some("name"), None, Some("magazine")]);

    options.choices.set_unit(1, fields::named(WEAPON, "rpm").unwrap(), "ms/shot");
    let second = preview(&options);
    assert_eq!((second.columns[1].unit.as_str(), second.columns[1].sample.as_str()), ("ms/shot", "120 → 500 rpm"));
    assert!(matches!(&second.outcome, Outcome::Stats { results, occupied: 0, .. } if results.len() == 1));
    assert_eq!(second.notes[0], "Left out: line 3: Cadence: Skua has no rate of fire");
    assert!(!lines(&second.notes).contains("--"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    options.choices.assign(2, None);
    assert!(preview(&options).questions[0].0.in_words().contains("magazine"));
}
