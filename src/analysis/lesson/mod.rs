//! Lessons: a file format, the set-up of each step, and a learner's way through one.

mod quantity;
mod run;
mod scene;
#[cfg(test)]
mod tests;

use std::path::Path;

use include_dir::{Dir, include_dir};
pub(crate) use quantity::{Quantity, inner_count, kick_after_one_shot};
pub(crate) use run::{LessonRun, StepPhase};
pub(crate) use scene::{CameraMode, LessonSetup, Scene};
use serde::{Deserialize, Serialize};

use crate::{
    store::{Check, FileError, Format, checked, ron, text},
    weapon::{
        AttachmentFile, Catalogue, WeaponFile,
        catalogue::id_of,
        units::{Amount, Positive},
    },
};

pub(crate) static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Lesson", deny_unknown_fields)]
pub(crate) struct Lesson {
    /// The file's name, under which progress is kept.
    #[serde(skip)]
    pub id: String,
    #[serde(default)]
    format: Format,
    #[serde(deserialize_with = "checked")]
    pub title: String,
    /// The wall's grid stays at this spacing, so that distance is seen to matter.
    pub grid_m: Option<Positive>,
    #[serde(default)]
    pub weapons: Vec<WeaponFile>,
    #[serde(default)]
    pub attachments: Vec<AttachmentFile>,
    #[serde(deserialize_with = "checked")]
    pub steps: Vec<Step>,
}

impl Check for Vec<Step> {
    fn check(&self) -> Result<(), String> {
        if self.is_empty() { Err("a lesson needs at least one step".into()) } else { Ok(()) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    pub text: String,
    #[serde(default)]
    pub scene: Scene,
    #[serde(default)]
    pub controls: Vec<Control>,
    #[serde(default)]
    pub readouts: Vec<Quantity>,
    #[serde(default)]
    pub figure: Figure,
    pub question: Question,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Question {
    pub ask: String,
    /// Changes to the step's scene.
    #[serde(default)]
    pub scene: Scene,
    pub answer: Quantity,
    pub tolerance_pct: Option<Amount>,
    pub explain: String,
}

/// What the learner may change while exploring.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Control {
    Pitch,
    Yaw,
    Distance,
    Zoom,
    Stance,
    /// Picks among the lesson's own weapons.
    Weapon,
    Attachments,
    Stacking,
    Layers,
}

/// The chart beside the range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Figure {
    #[default]
    Wall,
    SmallAngles,
    Multipliers,
    Circle,
    Recoveries,
    Corners,
}

impl Lesson {
    pub fn parse(text: &str, path: &Path) -> Result<Self, FileError> {
        Ok(ron::parse::<Self>(text, path)?.with_id(id_of(path)))
    }

    pub fn with_id(self, id: String) -> Self {
        Self { id, ..self }
    }

    /// Whether a scene that names this weapon needs no catalogue for it.
    pub fn has_own_weapon(&self, name: &str) -> bool {
        let id = text::slug(name);
        self.weapons.iter().any(|weapon| text::slug(&weapon.name) == id) || scene::pointer().id == id
    }

    pub fn has_own_attachment(&self, name: &str) -> bool {
        let id = text::slug(name);
        self.attachments.iter().any(|attachment| text::slug(&attachment.name) == id)
    }

    /// Reads a teacher's lesson, and checks that every weapon and attachment that it names can be found.
    pub fn read(path: &Path, catalogue: &Catalogue) -> Result<Self, FileError> {
        let lesson = Self::parse(&text::read(path, text::RON_LIMIT)?, path)?;
        for (index, step) in lesson.steps.iter().enumerate() {
            LessonSetup::set(&lesson, catalogue, &[&step.scene, &step.question.scene])
                .map_err(|error| FileError::new(path, error.to_string()).in_field(&format!("steps[{}]", index + 1)))?;
        }
        Ok(lesson)
    }
}

pub(crate) fn built_in() -> Vec<Lesson> {
    let files = ASSETS.get_dir("lessons").into_iter().flat_map(Dir::files);
    files.filter_map(|file| Lesson::parse(&text::decode(file.contents()), file.path()).ok()).collect()
}

/// The built-in lessons in order, then those in `folder`. One that has a built-in lesson's file name replaces it.
pub(crate) fn course(mut lessons: Vec<Lesson>, folder: &Path, catalogue: &Catalogue) -> (Vec<Lesson>, Vec<FileError>) {
    lessons.sort_by(|a, b| a.id.cmp(&b.id));
    let mut problems = Vec::new();
    for path in text::ron_files(folder).unwrap_or_default() {
        match Lesson::read(&path, catalogue) {
            Ok(lesson) => match lessons.iter_mut().find(|known| known.id == lesson.id) {
                Some(known) => *known = lesson,
                None => lessons.push(lesson),
            },
            Err(error) => problems.push(error),
        }
    }
    (lessons, problems)
}
