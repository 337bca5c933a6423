//! A lesson in a link: the files that it needs, and the limits on one from a stranger.

use std::path::Path;

use super::{
    BUILT_IN, Content, LinkError,
    error::at_most,
    payload::{MAX_FILES, check_id, is_built_in},
};
use crate::{
    analysis::Setup,
    lesson::{self, Lesson, LessonSetup, Scene, Step},
    store::text::{excerpt, has_extension},
    weapon::{Catalogue, Item, catalogue::Origin},
};

const MAX_STEPS: usize = 100;
const MAX_QUESTIONS: usize = 10_000;
/// For each of a step's lists, whose entries cost time in every frame.
const MAX_LIST: usize = 20;

/// The catalogue on which a link's lesson runs: the built-in files, and over them the link's own.
pub(crate) fn lesson_catalogue(files: &[Item]) -> Catalogue {
    let mut catalogue = BUILT_IN.clone();
    for file in files {
        catalogue.insert(file.clone(), Origin::BuiltIn);
    }
    catalogue
}

impl Content {
    /// A step of this lesson, with copies of what the lesson takes from `catalogue`.
    pub fn lesson(lesson: &Lesson, step: usize, catalogue: &Catalogue) -> Self {
        let mut copy = lesson.clone();
        let mut files = Vec::new();
        let mut carry = |name: &mut String, item: Item| {
            // A path would mean nothing on another computer.
            if name.trim().to_lowercase() != item.id() {
                item.id().clone_into(name);
            }
            if !is_built_in(&item) && !files.contains(&item) {
                files.push(item);
            }
        };
        for scene in copy.steps.iter_mut().flat_map(Step::scenes_mut) {
            for name in scene.weapon.iter_mut().filter(|name| !lesson.has_own_weapon(name)) {
                if let Ok(weapon) = catalogue.weapon(name) {
                    carry(name, Item::Weapon(weapon));
                }
            }
            for name in scene.attachments.iter_mut().flatten().filter(|name| !lesson.has_own_attachment(name)) {
                if let Ok(attachment) = catalogue.attachment(name) {
                    carry(name, Item::Attachment(attachment));
                }
            }
        }
        Self::Lesson { lesson: copy, step: step.min(lesson.steps.len().saturating_sub(1)), files, is_class: false }
    }

    /// The same as a class link, or that link's start if this is no lesson for a class.
    pub fn for_class(self) -> Self {
        match self {
            Self::Lesson { lesson, step, files, .. } if lesson.needs_no_weapon() => {
                Self::Lesson { lesson, step, files, is_class: true }
            }
            _ => Self::Lesson { lesson: lesson::built_in().remove(0), step: 0, files: Vec::new(), is_class: true },
        }
    }
}

/// The number that begins a built-in lesson's id. It stays the same whatever lessons come after.
fn number_in(id: &str) -> Option<u32> {
    id.split('-').next()?.parse().ok()
}

fn every_built_in() -> impl Iterator<Item = Lesson> {
    lesson::built_in().into_iter().chain([lesson::PRACTICE.clone()])
}

/// Its number, or its id if it has none. `None` for a lesson that is not built in, or has been changed.
pub(super) fn built_in_name(lesson: &Lesson) -> Option<String> {
    let name = number_in(&lesson.id).map_or(lesson.id.clone(), |number| number.to_string());
    every_built_in().any(|built_in| built_in == *lesson).then_some(name)
}

/// A built-in lesson by its number or its whole id.
pub(super) fn built_in(name: &str) -> Result<Lesson, LinkError> {
    let number = name.parse().ok();
    let is_meant = |lesson: &Lesson| lesson.id == name || (number.is_some() && number_in(&lesson.id) == number);
    every_built_in().find(is_meant).ok_or_else(|| LinkError::unknown("lesson", name))
}

pub(super) fn setup_of_step(lesson: &Lesson, step: usize, files: &[Item]) -> Option<Setup> {
    let set = LessonSetup::set(lesson, &lesson_catalogue(files), &[&lesson.steps.get(step)?.scene]).ok()?;
    Some(set.to_fire())
}

/// Makes sure that every step can be set up from the link alone.
pub(super) fn check(lesson: &Lesson, files: &[Item]) -> Result<(), LinkError> {
    check_id(&lesson.id)?;
    at_most(MAX_STEPS, "steps of a lesson", lesson.steps.len())?;
    at_most(MAX_FILES, "weapons and attachments", files.len() + lesson.weapons.len() + lesson.attachments.len())?;
    for (index, file) in files.iter().enumerate() {
        if files[..index].iter().any(|earlier| (earlier.kind(), earlier.id()) == (file.kind(), file.id())) {
            return Err(LinkError::Invalid(format!("two files have the id `{}`", excerpt(file.id()))));
        }
    }
    let catalogue = lesson_catalogue(files);
    for step in &lesson.steps {
        at_most(MAX_LIST, "controls in a step", step.controls.len())?;
        at_most(MAX_LIST, "readouts in a step", step.readouts.len())?;
        at_most(MAX_LIST, "choices in a step", step.choices.len())?;
        at_most(MAX_LIST, "drawings in a step", step.draw.as_ref().map_or(0, Vec::len))?;
        at_most(MAX_LIST, "numbers in a question", step.question.numbers.len())?;
        at_most(MAX_LIST, "cases in a question", step.question.cases.len())?;
        let again = step.question.again.iter().map(|again| (&again.facts, &again.mistakes));
        for (facts, mistakes) in again.chain([(&step.question.facts, &step.question.mistakes)]) {
            at_most(MAX_LIST, "facts in a question", facts.len())?;
            at_most(MAX_LIST, "mistakes in a question", mistakes.len())?;
        }
        let scenes = step.scenes();
        for scene in &scenes {
            check_scene(scene, lesson, &catalogue)?;
        }
        LessonSetup::set(lesson, &catalogue, &scenes).map_err(|error| LinkError::Invalid(error.to_string()))?;
    }
    Ok(())
}

/// For a lesson that a link carries: every choice of numbers has to give a question.
pub(super) fn check_numbers(lesson: &Lesson) -> Result<(), LinkError> {
    at_most(
        MAX_QUESTIONS,
        "questions that a lesson can make",
        lesson.steps.iter().map(|step| step.question.choices()).sum(),
    )?;
    lesson.check_numbers().map_err(|(index, why)| LinkError::Invalid(format!("step {}: {why}", index + 1)))
}

fn check_scene(scene: &Scene, lesson: &Lesson, catalogue: &Catalogue) -> Result<(), LinkError> {
    at_most(MAX_LIST, "walls in a scene", scene.walls_m.as_ref().map_or(0, Vec::len))?;
    // A catalogue reads any other name as a path, and a link must never choose a file to be read.
    let id = |name: &str| (!has_extension(Path::new(name), "ron")).then(|| name.trim().to_lowercase());
    if let Some(name) = &scene.weapon
        && !lesson.has_own_weapon(name)
        && !id(name).is_some_and(|id| catalogue.weapons.contains_key(&id))
    {
        return Err(LinkError::unknown("weapon", name));
    }
    for name in scene.attachments.iter().flatten() {
        if !lesson.has_own_attachment(name) && !id(name).is_some_and(|id| catalogue.attachments.contains_key(&id)) {
            return Err(LinkError::unknown("attachment", name));
        }
    }
    Ok(())
}
