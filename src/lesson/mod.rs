//! Lessons: a file format, the set-up of each step, and a learner's way through one.

mod hint;
mod marks;
mod quantity;
mod question;
mod run;
mod scene;
mod sum;
mod task;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

use std::path::Path;

use include_dir::Dir;
pub(crate) use marks::{Role, Shape, WallMark};
pub(crate) use quantity::{Quantity, count_within, kick_after_one_shot};
pub(crate) use run::{LessonRun, StepPhase};
pub(crate) use scene::{LessonSetup, Scene};
use serde::{Deserialize, Serialize};
pub(crate) use sum::MAX_SUM_CHARS;
pub(crate) use task::Task;

use self::question::Question;
use crate::{
    assets::ASSETS,
    sim::Layer,
    store::{Check, FileError, Format, checked, ron, text},
    weapon::{AttachmentFile, Catalogue, WeaponFile, catalogue::id_of, units::Positive},
};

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
    /// The names of the weapons and attachments that the controls offer. With none, they offer all the lesson's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
    #[serde(default)]
    pub readouts: Vec<Quantity>,
    #[serde(default)]
    pub figure: SideChart,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draw: Option<Vec<Drawn>>,
    #[serde(deserialize_with = "checked")]
    pub question: Question,
}

impl Step {
    /// Its own scene, its question's and its second try's, each of which changes the one before.
    pub fn scenes(&self) -> Vec<&Scene> {
        let again = self.question.again.as_ref().map(|again| &again.scene);
        [&self.scene, &self.question.scene].into_iter().chain(again).collect()
    }

    pub fn scenes_mut(&mut self) -> impl Iterator<Item = &mut Scene> {
        let again = self.question.again.as_mut().map(|again| &mut again.scene);
        [&mut self.scene, &mut self.question.scene].into_iter().chain(again)
    }

    /// A step that does not say has the formula.
    pub fn draws(&self, drawn: Drawn) -> bool {
        self.draw.as_deref().unwrap_or(&[Drawn::Formula]).contains(&drawn)
    }

    /// Whether its controls offer the lesson's own weapon or attachment with this id.
    pub fn offers(&self, id: &str) -> bool {
        self.choices.is_empty() || self.choices.iter().any(|name| text::slug(name) == id)
    }

    fn check_names(&self, lesson: &Lesson, catalogue: &Catalogue) -> Result<(), String> {
        if let Some(name) =
            self.choices.iter().find(|name| !lesson.has_own_weapon(name) && !lesson.has_own_attachment(name))
        {
            return Err(format!(
                "the choice `{}` is none of the lesson's own weapons and attachments",
                text::excerpt(name)
            ));
        }
        LessonSetup::set(lesson, catalogue, &self.scenes()).map_err(|error| error.to_string())?;
        Ok(())
    }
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
    /// Switches this layer alone.
    Layer(Layer),
}

/// The chart beside the range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum SideChart {
    #[default]
    Wall,
    SmallAngles,
    Multipliers,
    Circle,
    Recoveries,
    Corners,
    /// No chart, which leaves its room to the range.
    Hidden,
}

/// What a step adds to the picture, besides its readouts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Drawn {
    /// Above the triangle: `25 m × tan 10° = 4.408 m`.
    Formula,
    /// Above the triangle: height ÷ distance. The panel lists it for each shot.
    Ratio,
    /// The same, under its name.
    Tangent,
    /// The arc about the shooter, from the foot of the wall to the ray.
    Arc,
    /// The ray's height on each see-through wall, even while the question is open.
    Heights,
    Band,
    /// The spread's circle, and one of half its radius.
    Rings,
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
            step.check_names(&lesson, catalogue)
                .map_err(|error| FileError::new(path, error).in_field(&format!("steps[{}]", index + 1)))?;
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
