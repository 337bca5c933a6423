//! Lessons: a file format, the set-up of each step, and a learner's way through one.

mod hint;
mod marks;
mod numbers;
mod quantity;
mod question;
mod record;
mod run;
mod scene;
mod sum;
mod task;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

use std::{path::Path, sync::LazyLock};

use include_dir::{Dir, File};
pub(crate) use marks::{Role, Shape, WallMark};
pub(crate) use quantity::{PICTURED_WALL, Quantity, count_within, kick_after_one_shot};
pub(crate) use record::{Answered, tally};
pub(crate) use run::{LessonRun, StepPhase};
pub(crate) use scene::{LessonSetup, Scene};
use serde::{Deserialize, Serialize};
pub(crate) use sum::MAX_SUM_CHARS;
pub(crate) use task::Task;

use self::question::Question;
use crate::{
    assets::ASSETS,
    sim::Layer,
    store::{Check, FileError, Format, UserFile, UserFiles, checked, ron, text},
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<Group>,
    /// It goes beyond what its group needs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub extension: bool,
    /// Its questions come round and round, with nothing to explore between them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub endless: bool,
    /// The wall's grid stays at this spacing, so that distance is seen to matter.
    pub grid_m: Option<Positive>,
    #[serde(default)]
    pub weapons: Vec<WeaponFile>,
    #[serde(default)]
    pub attachments: Vec<AttachmentFile>,
    #[serde(deserialize_with = "checked")]
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Group {
    Angles,
    Recoil,
}

impl Group {
    pub fn name(self) -> &'static str {
        match self {
            Self::Angles => "Angles and distances",
            Self::Recoil => "How recoil works",
        }
    }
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
    /// Its own scene, its question's, and those of the question's cases or its second try.
    pub fn scenes(&self) -> Vec<&Scene> {
        let again = self.question.again.as_ref().map(|again| &again.scene);
        let cases = self.question.cases.iter().map(|case| &case.scene);
        [&self.scene, &self.question.scene].into_iter().chain(cases).chain(again).collect()
    }

    pub fn scenes_mut(&mut self) -> impl Iterator<Item = &mut Scene> {
        let again = self.question.again.as_mut().map(|again| &mut again.scene);
        let cases = self.question.cases.iter_mut().map(|case| &mut case.scene);
        [&mut self.scene, &mut self.question.scene].into_iter().chain(cases).chain(again)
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
    /// The sides have their names: opposite, adjacent and hypotenuse.
    Names,
    /// The wall keeps its size, where it would grow with the distance.
    SameWall,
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

    /// The first step, from 0, in which some choice of numbers gives no question, and why.
    pub fn check_numbers(&self) -> Result<(), (usize, String)> {
        self.steps
            .iter()
            .enumerate()
            .try_for_each(|(index, step)| step.question.check_choices().map_err(|why| (index, why)))
    }

    fn with_names_found(self, path: &Path, catalogue: &Catalogue) -> Result<Self, FileError> {
        for (index, step) in self.steps.iter().enumerate() {
            step.check_names(&self, catalogue)
                .map_err(|error| FileError::new(path, error).in_field(&format!("steps[{}]", index + 1)))?;
        }
        Ok(self)
    }

    /// Reads a teacher's lesson, and checks that every weapon and attachment that it names can be found.
    pub fn read(path: &Path, catalogue: &Catalogue) -> Result<Self, FileError> {
        Self::read_alone(path)?.with_names_found(path, catalogue)
    }

    /// Whether a file is meant to be one, even if it is broken.
    pub fn is_meant_by(text: &str) -> bool {
        ron::has_field(text, "steps")
    }

    /// Whether a class link lists it.
    pub fn is_for_class(&self) -> bool {
        self.group == Some(Group::Angles) && self.needs_no_weapon()
    }
}

impl UserFile for Lesson {
    fn id(&self) -> &str {
        &self.id
    }

    /// All of reading that needs no catalogue. It tries every question, so it is slow.
    fn read_alone(path: &Path) -> Result<Self, FileError> {
        let text = text::read(path, text::RON_LIMIT)?;
        let lesson = Self::parse(&text, path)?;
        lesson.check_numbers().map_err(|(index, why)| {
            let error = FileError::new(path, why).in_field(&format!("steps[{}].question", index + 1));
            FileError { line: ron::line_of_field(&text, "question", index), ..error }
        })?;
        Ok(lesson)
    }
}

fn parse_built_in(file: &File) -> Option<Lesson> {
    Lesson::parse(&text::decode(file.contents()), file.path()).ok()
}

pub(crate) fn built_in() -> Vec<Lesson> {
    ASSETS.get_dir("lessons").into_iter().flat_map(Dir::files).filter_map(parse_built_in).collect()
}

/// The endless one on the tangent. It has no number, so that a teacher's own lessons keep theirs.
pub(crate) static PRACTICE: LazyLock<Lesson> =
    LazyLock::new(|| ASSETS.get_file("practice.ron").and_then(parse_built_in).expect("a test reads it"));

/// As they are listed and follow each other: by group, with practice before a group's extensions.
pub(crate) fn in_order(course: &[Lesson], is_class: bool) -> Vec<&Lesson> {
    let mut listed: Vec<&Lesson> =
        course.iter().chain([&*PRACTICE]).filter(|it| !is_class || it.is_for_class()).collect();
    listed.sort_by_key(|lesson| (lesson.group.is_none(), lesson.group == Some(Group::Recoil), lesson.extension));
    listed
}

/// The built-in lessons in order, then the user's.
pub(crate) fn with_users(
    mut built_in: Vec<Lesson>,
    files: &mut UserFiles<Lesson>,
    folder: &Path,
    catalogue: &Catalogue,
) -> (Vec<Lesson>, Vec<FileError>) {
    built_in.sort_by(|a, b| a.id.cmp(&b.id));
    files.scan(built_in, folder, |lesson, path| lesson.with_names_found(path, catalogue))
}
