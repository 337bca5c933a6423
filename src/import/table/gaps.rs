//! The fields that no column holds. One that an unused column seems to hold is a question, and any other is named.

use super::StatsTable;
use crate::import::{
    cells::Cells,
    columns::SAMPLE_ROWS,
    fields::{self, Field, WEAPON},
    kind::Kind,
    notes::{Note, listed},
    question::{Answer, Question},
};

/// A weapon without these is not the game's weapon.
const EXPECTED: [&str; 3] = ["near", "up_deg", "reload_s"];
/// These are asked about only if a heading hints at them.
const HINTED: [&str; 6] = ["head", "far", "pellets", "burst_rounds", "fits", "magazine_add"];

impl StatsTable {
    fn lacking(&self, ids: &'static [&'static str]) -> impl Iterator<Item = &'static Field> {
        let fields = ids.iter().filter_map(|id| fields::named(self.kind.fields(), id));
        fields.filter(|field| !self.columns.is_settled(field.id))
    }

    pub(super) fn ask_about_gaps(&mut self) {
        let mut questions = Vec::new();
        let among = |answers: &[Answer]| {
            let label = |answer: &Answer| {
                if let Answer::Column(_, column) = answer { Some(format!("`{}`", column.label)) } else { None }
            };
            answers.iter().filter_map(label).collect::<Vec<_>>().join(" or ")
        };
        let required = self.kind.required().iter().filter_map(|id| fields::named(self.kind.fields(), id));
        for field in required.filter(|field| !self.columns.has(field.id) && !self.columns.is_in_question(field.id)) {
            let mut answers = self.columns.likely_offers(field);
            let cause = match answers[..] {
                [] => format!("no column holds the {}", field.meaning),
                _ => format!("the {} could be in {}", field.meaning, among(&answers)),
            };
            answers.push(Answer::AnyColumn(field));
            answers.extend((field.id != "name").then_some(Answer::AnyValue(field)));
            questions.push(Question::new(self.table.error(cause), answers));
        }
        // A row asks for itself about a falloff that it has begun, and about the damages in a cell that has several.
        let has_falloff = ["far_share", "falloff_start_m", "falloff_end_m", "distances_m"]
            .iter()
            .any(|id| self.columns.is_settled(id))
            || self.rows().take(SAMPLE_ROWS).any(|row| Cells::new(&row, &self.columns).several("near").len() > 1);
        let is_open = |field: &&Field| match field.id {
            "far" => self.columns.has("near") && !has_falloff,
            "head" => self.columns.has("near"),
            "magazine_add" => !self.columns.is_settled("magazine"),
            _ => true,
        };
        for field in self.lacking(&EXPECTED).chain(self.lacking(&HINTED)).filter(is_open) {
            let mut answers = self.columns.likely_offers(field);
            let cause = self.table.error(match field.id {
                "far" => format!("{} could be about a falloff, which needs the {}", among(&answers), field.meaning),
                _ => format!("the {} could be in {}", field.meaning, among(&answers)),
            });
            if !answers.is_empty() {
                let share = fields::named(WEAPON, "far_share").filter(|_| field.id == "far");
                answers.extend(share.into_iter().flat_map(|share| self.columns.likely_offers(share)));
                answers.push(Answer::NoColumn(field));
                questions.push(Question::new(cause, answers));
            }
        }
        self.columns.questions.extend(questions);
        if self.kind == Kind::Weapons && !self.columns.has("up_deg") {
            let note = Note::guess("the table gives no recoil, so there is no upward kick");
            self.columns.notes.push(note.with_remedy("--map up_deg=COLUMN reads one"));
        }
    }

    /// What every weapon will lack, and the columns that nothing is read from.
    pub fn gaps(&self) -> Vec<Note> {
        let missing = |field: &Field| {
            let remedy = format!("--map {0}=COLUMN reads it, and --set {0}=VALUE supplies it", field.id);
            Note::remark(format!("no column gives the {}", field.meaning)).with_remedy(remedy)
        };
        let mut notes: Vec<Note> = self.lacking(&EXPECTED).filter(|field| field.id != "up_deg").map(missing).collect();
        let is_headed = |column: usize| self.table.headings.get(column).is_some_and(|heading| !heading.text.is_empty());
        let unused = self.columns.unused().filter(|(column, _)| is_headed(*column));
        let labels: Vec<String> =
            unused.map(|(_, label)| if label.contains(',') { format!("`{label}`") } else { label.clone() }).collect();
        notes.extend(
            (!labels.is_empty()).then(|| Note::remark(format!("these columns were not used: {}", listed(&labels)))),
        );
        notes
    }
}
