//! What a demo fires: a few set-ups that differ in one thing, each for the same number of shots.

pub(crate) mod metric;

use super::{Scenario, Setup, label};
use crate::{
    sim::{Conditions, PITCH_STOP_DEG},
    store::OptionalNumber,
    weapon::{AttachmentFile, Build, Catalogue, Named, Stance, WeaponFile},
};

/// This many views stand side by side.
pub(crate) const MAX_ROUNDS: usize = 4;
/// The first round is the user's weapon, so there is room for this many attachments or other weapons.
pub(crate) const MAX_RIVALS: usize = MAX_ROUNDS - 1;
/// A long magazine is cut short, to keep an audience's attention.
const MAX_SHOTS: u32 = 45;
/// Every round has the random draws of the spray with this number, so a seed fixes the whole demo.
pub(crate) const LUCK_OF_SPRAY: u64 = 1;
const USUAL_DISTANCES_M: [f64; MAX_ROUNDS] = [10.0, 25.0, 50.0, 100.0];

/// The kind of thing that a demo compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// The bare weapon in each stance, and then with its attachments.
    Overview,
    Stances,
    Attachments,
    Weapons,
    Distances,
    /// Any set-ups at all.
    Loadouts,
}

impl Subject {
    pub const ALL: [Self; 6] =
        [Self::Overview, Self::Stances, Self::Attachments, Self::Weapons, Self::Distances, Self::Loadouts];

    /// The word that links and options use.
    pub fn id(self) -> &'static str {
        match self {
            Self::Overview => "overview",
            Self::Stances => "stances",
            Self::Attachments => "attachments",
            Self::Weapons => "weapons",
            Self::Distances => "distances",
            Self::Loadouts => "loadouts",
        }
    }
}

/// What a demo compares. An empty list leaves the pick to [`Lineup::filled`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Lineup {
    Overview,
    Stances,
    /// Each alone on the weapon, against none.
    Attachments(Vec<Named<AttachmentFile>>),
    /// Against the weapon in hand.
    Weapons(Vec<Named<WeaponFile>>),
    /// In metres.
    Distances(Vec<f64>),
    /// In place of the set-up in hand. They differ only in their builds and stances.
    Loadouts(Vec<Setup>),
}

impl From<Subject> for Lineup {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Overview => Self::Overview,
            Subject::Stances => Self::Stances,
            Subject::Attachments => Self::Attachments(Vec::new()),
            Subject::Weapons => Self::Weapons(Vec::new()),
            Subject::Distances => Self::Distances(Vec::new()),
            Subject::Loadouts => Self::Loadouts(Vec::new()),
        }
    }
}

impl Lineup {
    /// For a user who has not chosen. No stance changes a shotgun's cloud, so a shotgun shows its attachments.
    pub fn suited_to(build: &Build) -> Self {
        let file = &build.weapon.file;
        if file.pellets.is_some() && file.takes_attachments() { Subject::Attachments.into() } else { Self::Overview }
    }

    pub fn subject(&self) -> Subject {
        match self {
            Self::Overview => Subject::Overview,
            Self::Stances => Subject::Stances,
            Self::Attachments(_) => Subject::Attachments,
            Self::Weapons(_) => Subject::Weapons,
            Self::Distances(_) => Subject::Distances,
            Self::Loadouts(_) => Subject::Loadouts,
        }
    }

    /// Says why a list that was typed cannot be fired with this weapon.
    pub fn check(&self, weapon: &Named<WeaponFile>) -> Result<(), String> {
        let room_for = |count: usize| match count {
            0..=MAX_RIVALS => Ok(()),
            _ => Err(format!("a demo has room for {MAX_RIVALS} {}, not {count}", self.subject().id())),
        };
        match self {
            Self::Overview | Self::Stances | Self::Loadouts(_) => Ok(()),
            Self::Attachments(attachments) => {
                room_for(attachments.len())?;
                attachments.iter().try_for_each(|attachment| Build::new(weapon.clone()).attach(attachment.clone()))
            }
            Self::Weapons(weapons) if weapons.contains(weapon) => {
                Err(format!("`{}` is in the demo already; name the weapons to compare it with", weapon.id))
            }
            Self::Weapons(weapons) => room_for(weapons.len()),
            Self::Distances(distances_m) => match ascending(distances_m).len() {
                0 | 2..=MAX_ROUNDS => Ok(()),
                count => Err(format!("a demo compares 2 to {MAX_ROUNDS} different distances, not {count}")),
            },
        }
    }

    /// Without whatever does not go with this build, and with a pick in place of an empty list.
    pub fn filled(&self, build: &Build, catalogue: &Catalogue) -> Self {
        match self {
            Self::Overview | Self::Stances | Self::Loadouts(_) => self.clone(),
            Self::Attachments(chosen) => {
                let fitting = chosen.iter().filter(|attachment| attachment.file.fits(&build.weapon));
                Self::Attachments(or_else(fitting.cloned().collect(), || telling_attachments(build, catalogue)))
            }
            Self::Weapons(chosen) => {
                let others = chosen.iter().filter(|weapon| **weapon != build.weapon);
                Self::Weapons(or_else(others.cloned().collect(), || rival_weapons(&build.weapon, catalogue)))
            }
            Self::Distances(chosen) => Self::Distances(or_else(ascending(chosen), || USUAL_DISTANCES_M.into())),
        }
    }
}

fn or_else<T>(list: Vec<T>, pick: impl FnOnce() -> Vec<T>) -> Vec<T> {
    if list.is_empty() { pick() } else { list }
}

fn ascending(distances_m: &[f64]) -> Vec<f64> {
    let mut sorted = distances_m.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.dedup();
    sorted
}

/// Those that are fitted, or else those that most lessen the climb or a shotgun's cloud, with the best last.
fn telling_attachments(build: &Build, catalogue: &Catalogue) -> Vec<Named<AttachmentFile>> {
    if !build.attachments.is_empty() {
        return build.attachments.iter().take(MAX_RIVALS).cloned().collect();
    }
    let effect = |attachment: &Named<AttachmentFile>| match build.weapon.file.pellets {
        Some(_) => attachment.file.spread_pct.number_or(0.0),
        None => attachment.file.vertical_pct.number_or(0.0),
    };
    let mut fitting: Vec<_> = catalogue.fitting(&build.weapon).collect();
    fitting.sort_by(|a, b| effect(a).total_cmp(&effect(b)));
    fitting.dedup_by_key(|attachment| effect(attachment));
    fitting.into_iter().take(MAX_RIVALS).rev().cloned().collect()
}

/// Weapons of the same class, those of the same game first. A weapon that is alone in its class gets any others.
fn rival_weapons(own: &Named<WeaponFile>, catalogue: &Catalogue) -> Vec<Named<WeaponFile>> {
    let mut others: Vec<_> = catalogue.weapons.values().map(|entry| &entry.named).collect();
    others.retain(|other| other.id != own.id);
    let is_same_class = |other: &&Named<WeaponFile>| other.file.class() == own.file.class();
    if others.iter().any(is_same_class) {
        others.retain(is_same_class);
    }
    others.sort_by_key(|other| other.file.game != own.file.game);
    others.into_iter().take(MAX_RIVALS).cloned().collect()
}

/// What sets a round apart from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Stance,
    Attachments,
    Weapon,
    Distance,
    /// More than one of those.
    Several,
}

/// One spray of a demo.
#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub setup: Setup,
    pub feature: Feature,
}

/// The rounds of a demo. There is at least one, and the others are measured against the first.
pub(crate) fn rounds(setup: &Setup, lineup: &Lineup, catalogue: &Catalogue) -> Vec<Round> {
    let (own, own_stance) = (&setup.build, setup.conditions.stance);
    let round = |feature, build: Build, stance| {
        let conditions = Conditions { stance, ..setup.conditions }.allowed_by(&build.weapon.file);
        Round { setup: Setup { build, conditions, ..*setup }, feature }
    };
    let in_each_stance = |build: &Build| -> Vec<Round> {
        let stances = Stance::ALL.into_iter().filter(|&stance| build.weapon.file.allows(stance));
        stances.map(|stance| round(Feature::Stance, build.clone(), stance)).collect()
    };
    match lineup.filled(own, catalogue) {
        Lineup::Overview => {
            let bare = Build { stacking: own.stacking, ..Build::new(own.weapon.clone()) };
            let fitted = if *own == bare { with_steadiest_attachment(&bare, catalogue) } else { own.clone() };
            let mut rounds = in_each_stance(&bare);
            rounds.extend((fitted != bare).then(|| round(Feature::Attachments, fitted, Stance::Stand)));
            rounds
        }
        Lineup::Stances => in_each_stance(own),
        Lineup::Attachments(chosen) => {
            let sets = [Vec::new()].into_iter().chain(chosen.into_iter().map(|attachment| vec![attachment]));
            sets.map(|attachments| round(Feature::Attachments, Build { attachments, ..own.clone() }, own_stance))
                .collect()
        }
        Lineup::Weapons(rivals) => {
            let with_weapon = |weapon| {
                let mut build = own.clone();
                build.set_weapon(weapon);
                round(Feature::Weapon, build, own_stance)
            };
            [own.weapon.clone()].into_iter().chain(rivals).map(with_weapon).collect()
        }
        Lineup::Distances(distances_m) => {
            let here = round(Feature::Distance, own.clone(), own_stance);
            let at = |distance_m| Round { setup: Setup { distance_m, ..here.setup.clone() }, ..here };
            distances_m.into_iter().map(at).collect()
        }
        Lineup::Loadouts(setups) => {
            let mut fired = sort_out(&setups).0;
            if fired.is_empty() {
                fired.push(Setup { conditions: setup.conditions.allowed_by(&own.weapon.file), ..setup.clone() });
            }
            fired.iter().map(|setup| Round { setup: setup.clone(), feature: difference(setup, &fired[0]) }).collect()
        }
    }
}

fn difference(setup: &Setup, first: &Setup) -> Feature {
    let is_first_bare = first.build == Build::new(setup.build.weapon.clone());
    match (setup.build == first.build, setup.conditions.stance == first.conditions.stance) {
        (true, false) => Feature::Stance,
        (false, true) if is_first_bare => Feature::Attachments,
        _ => Feature::Several,
    }
}

fn cannot_take(build: &Build, stance: Stance) -> Option<String> {
    let (file, stance_name) = (&build.weapon.file, stance.label());
    (!file.allows(stance)).then(|| format!("{}, {stance_name} (it cannot be fired so)", build.label()))
}

/// The set-ups that are fired, each once, and why each of the others is not.
fn sort_out(setups: &[Setup]) -> (Vec<Setup>, Vec<String>) {
    let (mut fired, mut left_out) = (Vec::new(), Vec::new());
    for setup in setups {
        match cannot_take(&setup.build, setup.conditions.stance) {
            Some(reason) => left_out.push(reason),
            None if fired.contains(setup) => {}
            None if fired.len() < MAX_ROUNDS => fired.push(setup.clone()),
            None => {
                left_out.push(format!("{} (there is room for {MAX_ROUNDS})", label(&setup.build, setup.conditions)))
            }
        }
    }
    (fired, left_out)
}

/// What was asked for and is not among the [`rounds`], each by name and with the reason.
pub(crate) fn left_out(build: &Build, lineup: &Lineup) -> Vec<String> {
    let bare = Build::new(build.weapon.clone());
    match lineup {
        Lineup::Overview | Lineup::Stances => {
            Stance::ALL.into_iter().filter_map(|stance| cannot_take(&bare, stance)).collect()
        }
        Lineup::Attachments(chosen) => {
            let misfits = chosen.iter().filter(|attachment| !attachment.file.fits(&build.weapon));
            misfits.map(|misfit| format!("{} (it does not fit the {})", misfit.file.name, bare.label())).collect()
        }
        Lineup::Weapons(_) | Lineup::Distances(_) => Vec::new(),
        Lineup::Loadouts(setups) => sort_out(setups).1,
    }
}

fn with_steadiest_attachment(bare: &Build, catalogue: &Catalogue) -> Build {
    let effect = |attachment: &AttachmentFile| attachment.vertical_pct.number_or(0.0);
    let best = catalogue.fitting(&bare.weapon).min_by(|a, b| effect(&a.file).total_cmp(&effect(&b.file)));
    Build { attachments: best.into_iter().cloned().collect(), ..bare.clone() }
}

/// How many shots each round has: as many as every one of the magazines holds, and every climb has room for.
pub(crate) fn shots(rounds: &[Round]) -> u32 {
    rounds.iter().map(|round| shots_below_ceiling(&round.setup)).fold(MAX_SHOTS, u32::min)
}

/// Climbs that have all reached the weapon's ceiling look the same, whatever slowed them on the way.
fn shots_below_ceiling(setup: &Setup) -> u32 {
    let scenario = Scenario::new(setup.build.clone(), setup.conditions, setup.distance_m);
    let ceiling_deg = scenario.loadout.recoil.pitch_max_deg.min(PITCH_STOP_DEG);
    let shots = scenario.loadout.magazine.min(MAX_SHOTS);
    let fired = scenario.nominal().take(shots as usize);
    match fired.take_while(|shot| shot.carried.pitch_deg < ceiling_deg).count() {
        // The very first kick reaches it, so a shorter spray would show no more.
        0 | 1 => shots,
        below => below as u32,
    }
}
