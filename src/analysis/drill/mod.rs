//! Drills: a file format, the score of each rep, and the day's routine.

pub(crate) mod progress;
mod rep_score;
pub(crate) mod routine;
#[cfg(test)]
mod tests;

use std::path::Path;

use include_dir::Dir;
pub(crate) use rep_score::RepScore;
use serde::Deserialize;

use super::{DEFAULT_DISTANCE_M, score::Verdict};
use crate::{
    assets::ASSETS,
    recording::Recording,
    sim::{
        Angles, Conditions, Gun,
        rep::{Rep, Task},
    },
    store::{Check, FileError, Format, UserFile, bounded, checked, ron, text},
    weapon::{FireMode, Loadout, catalogue::id_of, units::Distance},
};

const MAX_REPS: usize = 50;
/// The built-in drills in the order of their cards. Any others follow them.
const ORDER: [&str; 6] = ["first-ten", WHOLE_SPRAY, "bursts", "transfer", "strafe", "from-memory"];
/// Whole magazines that are fired outside any drill count as this one.
pub(crate) const WHOLE_SPRAY: &str = "whole-spray";
/// From the end of one rep to the start of the next.
pub(crate) const REST_S: f64 = 1.2;

bounded! {
    Score(f64): 1.0, 100.0;
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Drill", deny_unknown_fields)]
pub(crate) struct Drill {
    /// The file's name, under which results are kept.
    #[serde(skip)]
    pub id: String,
    #[serde(default, rename = "format")]
    _format: Format,
    #[serde(deserialize_with = "checked")]
    pub title: String,
    /// What to do, in a line.
    #[serde(deserialize_with = "checked")]
    pub aim: String,
    #[serde(default = "usual_distance")]
    pub distance_m: Distance,
    #[serde(default, deserialize_with = "checked")]
    pub medals: Medals,
    #[serde(deserialize_with = "checked")]
    pub reps: Vec<Rep>,
}

fn usual_distance() -> Distance {
    Distance(DEFAULT_DISTANCE_M)
}

impl Check for Vec<Rep> {
    fn check(&self) -> Result<(), String> {
        match self.len() {
            1..=MAX_REPS => Ok(()),
            count => Err(format!("a drill has 1 to {MAX_REPS} reps, not {count}")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bronze => "Bronze",
            Self::Silver => "Silver",
            Self::Gold => "Gold",
        }
    }
}

/// The least score for each.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Medals {
    bronze: Score,
    silver: Score,
    gold: Score,
}

impl Default for Medals {
    fn default() -> Self {
        Self { bronze: Score(55.0), silver: Score(72.0), gold: Score(85.0) }
    }
}

impl Check for Medals {
    fn check(&self) -> Result<(), String> {
        let rises = self.bronze < self.silver && self.silver < self.gold;
        if rises { Ok(()) } else { Err("the scores must rise from bronze to silver to gold".into()) }
    }
}

impl Medals {
    fn all(self) -> [(Medal, f64); 3] {
        [(Medal::Bronze, self.bronze.0), (Medal::Silver, self.silver.0), (Medal::Gold, self.gold.0)]
    }

    /// It goes by the score as it is shown, in whole points.
    pub fn won_by(self, score: f64) -> Option<Medal> {
        self.all().into_iter().rfind(|(_, least)| score.round() >= *least).map(|(medal, _)| medal)
    }

    /// The next medal to win, and the score for it.
    pub fn after(self, score: f64) -> Option<(Medal, f64)> {
        self.all().into_iter().find(|(_, least)| score.round() < *least)
    }
}

impl Drill {
    pub fn parse(text: &str, path: &Path) -> Result<Self, FileError> {
        Ok(Self { id: id_of(path), ..ron::parse(text, path)? })
    }

    /// Whether a file is meant to be one, even if it is broken.
    pub fn is_meant_by(text: &str) -> bool {
        ron::has_field(text, "reps") || ron::has_field(text, "aim")
    }

    /// The one rep of a recording, to be fired again. It has no id, and its results are not kept.
    pub fn of_recording(recording: &Recording) -> Option<Self> {
        let start = &recording.header.start;
        Some(Self {
            id: String::new(),
            _format: Format,
            title: "Beat it".into(),
            aim: "The same figures, moving in the same way.".into(),
            distance_m: start.distance_m,
            medals: Medals::default(),
            reps: vec![start.rep.as_ref()?.rep.clone()],
        })
    }

    /// Why this loadout cannot do it.
    pub fn refusal(&self, loadout: &Loadout) -> Option<String> {
        let reason = self.reps.iter().find_map(|rep| refusal(rep, loadout))?;
        Some(format!("The {} {reason}.", loadout.build.weapon.file.name))
    }
}

fn refusal(rep: &Rep, loadout: &Loadout) -> Option<String> {
    let mode = Rep::fire_mode(loadout);
    let is_whole_magazine = rep.task == Task::Hold && rep.shots.is_none() && rep.guide.0 == 1.0;
    let fewest_shots = match (rep.task, mode) {
        // It is judged by its hits.
        (_, FireMode::Single | FireMode::Burst(_)) if is_whole_magazine => return None,
        (Task::Bursts(shots), FireMode::Burst(own)) if !(shots.0.0..=shots.1.0).contains(&own) => {
            return Some(format!("fires bursts of {own}, and this drill takes {} to {}", shots.0.0, shots.1.0));
        }
        (Task::Bursts(shots), FireMode::Auto | FireMode::Burst(_)) => shots.0.0,
        (_, FireMode::Single | FireMode::Burst(_)) => return Some("is not automatic".into()),
        (Task::Hold, _) => rep.shots.map_or(3, |shots| shots.0),
        (Task::Drop(hits), _) => hits.0 * rep.figures_m.len() as u32,
        (Task::Track, _) => 3,
    };
    if loadout.magazine < fewest_shots {
        return Some(format!("holds {}, and this drill takes {fewest_shots} shots", loadout.magazine));
    }
    let gun = Gun::new(loadout.clone().into(), Conditions::default(), DEFAULT_DISTANCE_M, 0);
    let has_recoil = gun.pull_to_come().take(fewest_shots as usize).any(|pull| pull != Angles::ZERO);
    (!has_recoil && matches!(rep.task, Task::Hold | Task::Bursts(_))).then(|| "has no recoil to control".into())
}

impl UserFile for Drill {
    fn id(&self) -> &str {
        &self.id
    }

    fn read_alone(path: &Path) -> Result<Self, FileError> {
        Self::parse(&text::read(path, text::RON_LIMIT)?, path)
    }
}

pub(crate) fn built_in() -> Vec<Drill> {
    let files = ASSETS.get_dir("drills").into_iter().flat_map(Dir::files);
    let mut drills: Vec<Drill> =
        files.filter_map(|file| Drill::parse(&text::decode(file.contents()), file.path()).ok()).collect();
    drills.sort_by_key(|drill| ORDER.iter().position(|id| *id == drill.id).unwrap_or(ORDER.len()));
    drills
}

/// The reps of a drill that have been fired.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally(pub Vec<(RepScore, Verdict)>);

impl Tally {
    /// The mean of the reps' scores.
    pub fn score(&self) -> f64 {
        self.0.iter().map(|(rep, _)| rep.score).sum::<f64>() / self.0.len().max(1) as f64
    }

    pub fn is_by_hits(&self) -> bool {
        self.0.iter().any(|(rep, _)| rep.is_by_hits)
    }

    /// That of a weak rep, but not of the one slip among ten.
    pub fn advice(&self) -> &str {
        let mut reps: Vec<_> = self.0.iter().map(|(rep, _)| rep).collect();
        reps.sort_by(|a, b| a.score.total_cmp(&b.score));
        reps.get(reps.len() / 4).map_or("", |rep| &rep.advice)
    }
}
