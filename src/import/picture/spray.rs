//! Traced sprays into a weapon, and one pattern measured against another.

use crate::{
    import::{notes::listed, pattern::keyframe_weapon},
    sim::Angles,
    store::{Bounded, numeral::significant},
    weapon::{
        AttachmentFile, Stance, WeaponFile,
        file::{ConeSize, GripFile, SpreadFile, StanceFile},
        units::{Multiplier, Percent, Rpm, SizeDeg},
    },
};

/// A screenshot tells an angle no closer than a thousandth of a degree.
const STEPS_PER_DEG: f64 = 1e3;
/// A factor whose standard error is larger than this is not stated.
const MOST_ERROR: f64 = 0.15;
/// A hole's place is never known closer than this, however well two patterns agree.
const LEAST_ERROR_DEG: f64 = 0.02;

/// The holes of one picture.
#[derive(Clone)]
pub(crate) struct Spray {
    /// What a message calls it.
    pub title: String,
    /// From the first.
    pub aims: Vec<Angles>,
}

/// The mean of one set-up's sprays.
pub(crate) struct Pattern {
    mean: Spray,
    pictures: usize,
    /// How far a hole lies from its shot's mean place, as a root mean square. One picture cannot tell.
    scatter_deg: Option<f64>,
}

/// What a part or a stance multiplies the kick by.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    /// `None` on an axis along which the pattern moves too little to tell.
    pub vertical: Option<f64>,
    pub horizontal: Option<f64>,
    /// The one factor that fits both best.
    both: f64,
}

/// Shots are paired by their number, so one that is missed would spoil all after it.
pub(crate) fn check_counts<'a>(sprays: impl IntoIterator<Item = &'a Spray> + Clone) -> Result<(), String> {
    let counts = || sprays.clone().into_iter().map(|spray| spray.aims.len());
    if counts().min() == counts().max() {
        return Ok(());
    }
    let each: Vec<String> =
        sprays.into_iter().map(|spray| format!("{} has {}", spray.title, spray.aims.len())).collect();
    Err(format!("the numbers of holes differ: {}", listed(&each)))
}

fn mean(angles: impl ExactSizeIterator<Item = Angles>) -> Angles {
    let share = (angles.len() as f64).recip();
    angles.fold(Angles::ZERO, |sum, each| sum + each * share)
}

impl Pattern {
    pub fn of(sprays: &[Spray]) -> Result<Self, String> {
        check_counts(sprays)?;
        let Some(Spray { title, aims: first }) = sprays.first().filter(|spray| spray.aims.len() > 1) else {
            return Err("a pattern needs at least two holes".into());
        };
        let (shots, pictures) = (first.len(), sprays.len());
        let aims: Vec<Angles> = (0..shots).map(|shot| mean(sprays.iter().map(|spray| spray.aims[shot]))).collect();
        // A spray is measured from its first hole, whose own scatter shifts all the others. That shift is taken out.
        let squares = |spray: &Spray| {
            let misses = || spray.aims.iter().zip(&aims).map(|(own, usual)| *own - *usual);
            let shift = mean(misses());
            misses().map(|miss| (miss - shift).length().powi(2)).sum::<f64>()
        };
        let scatter_deg = (pictures > 1)
            .then(|| (sprays.iter().map(squares).sum::<f64>() / ((pictures - 1) * (shots - 1)) as f64).sqrt());
        Ok(Self { mean: Spray { title: title.clone(), aims }, pictures, scatter_deg })
    }

    pub fn climb_deg(&self) -> f64 {
        self.mean.aims.iter().map(|aim| aim.pitch_deg).fold(0.0, f64::max)
    }

    pub fn weapon(&self, name: &str, game: Option<&str>, rpm: Rpm) -> WeaponFile {
        let round = |angle_deg: f64| (angle_deg * STEPS_PER_DEG).round() / STEPS_PER_DEG;
        let rounded: Vec<Angles> =
            self.mean.aims.iter().map(|aim| Angles::new(round(aim.yaw_deg), round(aim.pitch_deg))).collect();
        // Shots that fill a cone evenly lie 1 / √2 of its radius from its middle, as a root mean square.
        let radius =
            self.scatter_deg.map(|scatter_deg| SizeDeg::clamped(round(std::f64::consts::SQRT_2 * scatter_deg)));
        let cone = radius.map(|radius| GripFile::new(ConeSize::Deg(radius)));
        let source = match self.pictures {
            1 => "Traced from a screenshot of one spray, so its pattern includes that spray's spread".to_owned(),
            pictures => format!(
                "Traced from screenshots of {pictures} sprays: the pattern is their mean, and the spread their scatter"
            ),
        };
        WeaponFile {
            game: game.map(str::to_owned),
            source: Some(source),
            spread: cone.map(|_| SpreadFile { aimed: cone, hip: cone, ..SpreadFile::default() }),
            ..keyframe_weapon(name, rpm, rounded.windows(2).map(|pair| pair[1] - pair[0]))
        }
    }

    /// By least squares, on each axis.
    pub fn change_from(&self, before: &Self) -> Result<Change, String> {
        check_counts([&before.mean, &self.mean])?;
        let along = |axis: fn(&Angles) -> f64| -> Vec<(f64, f64)> {
            before.mean.aims.iter().map(axis).zip(self.mean.aims.iter().map(axis)).collect()
        };
        let (up, aside) = (along(|aim| aim.pitch_deg), along(|aim| aim.yaw_deg));
        let both = factor(&[&up[..], &aside].concat());
        let both = both
            .ok_or_else(|| format!("{} is too unlike {} to be the same weapon", self.mean.title, before.mean.title))?;
        Ok(Change { vertical: factor(&up), horizontal: factor(&aside), both })
    }
}

/// The factor that best takes the first of each pair to the second, if the pairs tell it.
fn factor(pairs: &[(f64, f64)]) -> Option<f64> {
    let sum = |term: &dyn Fn(f64, f64) -> f64| pairs.iter().map(|(before, after)| term(*before, *after)).sum::<f64>();
    let squares = sum(&|before, _| before * before);
    let factor = sum(&|before, after| before * after) / squares;
    let error_deg = (sum(&|before, after| (after - factor * before).powi(2)) / pairs.len() as f64).sqrt();
    (factor >= 0.0 && error_deg.max(LEAST_ERROR_DEG) / squares.sqrt() <= MOST_ERROR).then_some(factor)
}

impl Change {
    /// It fits only the weapon that it was measured on.
    pub fn attachment(self, name: &str, slot: &str, weapon_id: &str, weapon: &WeaponFile) -> AttachmentFile {
        let percent = |factor: f64| Percent::clamped((100.0 * (factor - 1.0)).round() + 0.0);
        AttachmentFile {
            name: name.into(),
            slot: slot.into(),
            game: weapon.game.clone(),
            source: Some(format!(
                "Traced from screenshots of the {} with and without it, which include their spread",
                weapon.name
            )),
            fits: Some(vec![weapon_id.into()]),
            vertical_pct: self.vertical.map(percent),
            horizontal_pct: self.horizontal.map(percent),
            ..AttachmentFile::default()
        }
    }

    /// A stance has one factor for both axes. Returns that.
    pub fn set_stance(self, weapon: &mut WeaponFile, stance: Stance) -> f64 {
        let (stances, factor) = (weapon.stances.get_or_insert_default(), significant(self.both, 2));
        let own = if stance == Stance::Prone { &mut stances.prone } else { &mut stances.crouch };
        *own = Some(StanceFile { recoil: Some(Multiplier::clamped(factor)), ..own.unwrap_or_default() });
        factor
    }
}
