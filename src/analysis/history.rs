//! Training results, kept between runs: a header line, then one line for each drill, and for each spray outside one.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{drill::Tally, score::Verdict};
use crate::{
    platform::files,
    store::{
        FileError, Format,
        lines::{self, Lines},
        ron,
        text::TABLE_LIMIT,
        write::{self, Existing},
    },
    weapon::{
        Build, Stance,
        units::{Amount, Distance, Fraction},
    },
};

/// The trend compares the mean of this many latest scores with the mean of as many before them.
const TREND_SPRAYS: usize = 5;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    format: Format,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attempt {
    pub unix_time_s: u64,
    /// The id and the modifiers, with the attachments in the order in which they were fitted.
    pub loadout: String,
    pub stance: Stance,
    pub distance_m: Distance,
    pub speed: Fraction,
    pub shots: u32,
    pub magazine: u32,
    pub pellets: u32,
    pub hits: u32,
    pub group_m: Amount,
    pub score: Amount,
    /// The id of the drill whose result this is. The counts are then over all its reps, and the group is their mean.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drill: Option<String>,
    /// The score is not one of control.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_hits: bool,
}

/// What a history is kept under. The order in which attachments were fitted makes no difference to it.
pub(crate) fn key(build: &Build) -> String {
    sort_attachments(&stored_name(build))
}

/// The loadout's id, with its modifiers if it has any: `akm+vertical-grip (+10 %, +0 %)`.
fn stored_name(build: &Build) -> String {
    match (build.vertical_pct.0, build.horizontal_pct.0) {
        (0.0, 0.0) => build.id(),
        (vertical, horizontal) => format!("{} ({vertical:+} %, {horizontal:+} %)", build.id()),
    }
}

/// A [`stored_name`] with its attachments in alphabetical order.
fn sort_attachments(name: &str) -> String {
    // The modifiers have `+` signs of their own, so they are split off first.
    let (id, modifiers) = match name.rfind(" (") {
        Some(start) if name.ends_with(" %)") => name.split_at(start),
        _ => (name, ""),
    };
    let mut parts: Vec<&str> = id.split('+').collect();
    parts[1..].sort_unstable();
    parts.join("+") + modifiers
}

impl Attempt {
    /// `None` for a spray that has no score.
    pub fn new(verdict: &Verdict, speed: f64, unix_time_s: u64) -> Option<Self> {
        Self::over(&[verdict], verdict.control?.score, speed, unix_time_s)
    }

    pub fn of_drill(id: &str, tally: &Tally, unix_time_s: u64) -> Option<Self> {
        let verdicts: Vec<&Verdict> = tally.0.iter().map(|(_, verdict)| verdict).collect();
        let attempt = Self::over(&verdicts, tally.score(), 1.0, unix_time_s)?;
        Some(Self { drill: Some(id.into()), by_hits: tally.is_by_hits(), ..attempt })
    }

    fn over(verdicts: &[&Verdict], score: f64, speed: f64, unix_time_s: u64) -> Option<Self> {
        let first = &verdicts.first()?.shots.first()?.context;
        let sum = |part: fn(&Verdict) -> usize| verdicts.iter().map(|verdict| part(verdict) as u32).sum();
        Some(Self {
            unix_time_s,
            loadout: stored_name(&first.loadout.build),
            stance: first.conditions.stance,
            distance_m: Distance(first.eye.distance_m),
            speed: Fraction(speed),
            shots: sum(|verdict| verdict.shots.len()),
            magazine: first.loadout.magazine,
            pellets: sum(|verdict| verdict.pellets),
            hits: sum(|verdict| verdict.hits),
            group_m: Amount(verdicts.iter().map(|verdict| verdict.group_m).sum::<f64>() / verdicts.len() as f64),
            score: Amount(score),
            drill: None,
            by_hits: false,
        })
    }

    /// A whole magazine at full speed. Only such a spray can be the best.
    pub fn is_full(&self) -> bool {
        self.shots >= self.magazine && self.speed.0 >= 1.0
    }
}

#[derive(Debug)]
pub(crate) struct History {
    path: PathBuf,
    pub attempts: Vec<Attempt>,
    /// Why the file may not be added to.
    locked: Option<FileError>,
    needs_line_end: bool,
}

impl History {
    /// Reads every line that can be read. The others stay in the file, and the first is reported.
    pub fn load(path: &Path) -> (Self, Option<FileError>) {
        let mut history = Self { path: path.into(), attempts: Vec::new(), locked: None, needs_line_end: false };
        let mut problem = None;
        if !is_blank(path) {
            history.locked = history.read(&mut problem).err();
        }
        let problem = history.locked.clone().or(problem);
        (history, problem)
    }

    fn read(&mut self, problem: &mut Option<FileError>) -> Result<(), FileError> {
        let text = lines::read_across_gaps(&self.path, TABLE_LIMIT)?;
        let mut lines = Lines::new(&text, &self.path);
        lines.header::<Header>()?;
        while let Some(line) = lines.read() {
            match line {
                Ok(attempt) => self.attempts.push(attempt),
                Err(error) => {
                    problem.get_or_insert(error);
                }
            }
        }
        self.needs_line_end = !text.ends_with('\n');
        Ok(())
    }

    pub fn add(&mut self, attempt: Attempt) -> Result<(), FileError> {
        let line = format!("{}{}", if self.needs_line_end { "\n" } else { "" }, ron::to_line(&attempt));
        self.attempts.push(attempt);
        if let Some(error) = &self.locked {
            return Err(error.clone());
        }
        if is_blank(&self.path) {
            write::atomically(&self.path, ron::to_line(&Header { format: Format }).as_bytes(), Existing::Replace)?;
        }
        self.needs_line_end = false;
        files::append(&self.path, line.as_bytes()).map_err(|error| FileError::io(&self.path, &error))
    }

    /// The attempts with this [`key`], oldest first.
    pub fn with<'a>(&'a self, key: &'a str) -> impl DoubleEndedIterator<Item = &'a Attempt> {
        let key = sort_attachments(key);
        // This runs every frame, so the cheap comparisons come first.
        let matches = move |name: &str| name == key || (name.len() == key.len() && sort_attachments(name) == key);
        self.attempts.iter().filter(move |attempt| matches(&attempt.loadout))
    }

    /// Of those, the sprays outside any drill.
    pub fn of<'a>(&'a self, key: &'a str) -> impl DoubleEndedIterator<Item = &'a Attempt> {
        self.with(key).filter(|attempt| attempt.drill.is_none())
    }

    pub fn best(&self, key: &str) -> Option<f64> {
        self.of(key).filter(|attempt| attempt.is_full()).map(|attempt| attempt.score.0).reduce(f64::max)
    }

    /// The mean of the latest scores, and its change from the ones before.
    pub fn trend(&self, key: &str) -> Option<(f64, Option<f64>)> {
        let scores: Vec<f64> = self.of(key).rev().take(2 * TREND_SPRAYS).map(|attempt| attempt.score.0).collect();
        let mut means = scores.chunks(TREND_SPRAYS).map(|chunk| chunk.iter().sum::<f64>() / chunk.len() as f64);
        let recent = means.next()?;
        Some((recent, means.next().map(|earlier| recent - earlier)))
    }
}

fn is_blank(path: &Path) -> bool {
    files::info(path).map_or_else(|error| error.kind() == std::io::ErrorKind::NotFound, |info| info.bytes == 0)
}
