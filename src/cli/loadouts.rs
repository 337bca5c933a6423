//! What a `LOADOUT` names, be it ids, files or a link, and how options change that.

use super::Failure;
use crate::{
    analysis::{Setup, comparison::Comparison, demo::Lineup},
    link::{Content, Link},
    recording::WhatIf,
    sim::{Conditions, PatternMode},
    store::{OptionalNumber, text::printable},
    weapon::{Build, Catalogue, Stance},
};

/// Reads a `LOADOUT`. Ids and files give a link to their plain set-up, so that every command treats both alike.
pub(super) fn read(loadout: &str, catalogue: &Catalogue) -> Result<Link, Failure> {
    if Link::is_link(loadout) {
        return Ok(Link::read(loadout)?);
    }
    Ok(Link { seed: None, content: Content::Setup(Setup::new(catalogue.build(loadout)?)) })
}

/// The seed that a link states, or else that of its recording.
pub(super) fn seed_of(link: &Link) -> Option<u64> {
    match &link.content {
        Content::Spray(recording) => link.seed.or(Some(recording.header.start.seed)),
        _ => link.seed,
    }
}

fn check_stance(build: &Build, stance: Stance) -> Result<(), Failure> {
    if build.weapon.file.allows(stance) {
        return Ok(());
    }
    let id = printable(&build.weapon.id);
    Err(Failure::Other(format!("`{id}` cannot be fired {}; use --stance stand or crouch", stance.label())))
}

/// Refuses a stance that an option asks for, if one of these set-ups' weapons does not allow it.
pub(super) fn check_change(setups: &[Setup], change: &WhatIf) -> Result<(), Failure> {
    let Some(stance) = change.stance else { return Ok(()) };
    setups.iter().try_for_each(|setup| check_stance(change.build.as_ref().unwrap_or(&setup.build), stance))
}

pub(super) fn changed_setup(setup: &Setup, change: &WhatIf) -> Setup {
    Setup {
        build: change.build(&setup.build),
        conditions: Conditions {
            stance: change.stance.unwrap_or(setup.conditions.stance),
            aimed: change.aimed.unwrap_or(setup.conditions.aimed),
            moving: change.moving.unwrap_or(setup.conditions.moving),
            layers: change.layers(setup.conditions.layers),
            no_armour: change.no_armour.unwrap_or(setup.conditions.no_armour),
        },
        distance_m: change.distance.number_or(setup.distance_m),
        overlay: setup.overlay,
    }
}

/// The same kind of link, with options laid over it. A lesson sets the range up itself, and takes only the seed.
pub(super) fn changed_link(link: Link, change: &WhatIf, overlay: Option<PatternMode>) -> Link {
    let changed = |setup: &Setup| Setup { overlay: overlay.unwrap_or(setup.overlay), ..changed_setup(setup, change) };
    let changed_comparison = |comparison: Comparison| {
        let setups: Vec<Setup> = comparison.setups().iter().map(changed).collect();
        with_setups(comparison, &setups)
    };
    let content = match link.content {
        Content::Setup(setup) => Content::Setup(changed(&setup)),
        Content::Demo(setup, Lineup::Loadouts(all)) => {
            Content::Demo(changed(&setup), Lineup::Loadouts(all.iter().map(changed).collect()))
        }
        Content::Demo(setup, lineup) => Content::Demo(changed(&setup), lineup),
        Content::Comparison(comparison) => Content::Comparison(changed_comparison(comparison)),
        Content::Ranking(comparison) => Content::Ranking(changed_comparison(comparison)),
        Content::Spray(recording) => {
            let mut recording = change.apply(&recording);
            recording.header.overlay = overlay.unwrap_or(recording.header.overlay);
            Content::Spray(recording)
        }
        lesson @ Content::Lesson { .. } => {
            if overlay.is_some() || *change != (WhatIf { seed: change.seed, ..WhatIf::default() }) {
                super::say("note: a lesson has its own set-up, so of these options only --seed applies");
            }
            lesson
        }
    };
    Link { seed: change.seed.or(link.seed), content }
}

/// The comparison with these set-ups in place of its own.
pub(super) fn with_setups(comparison: Comparison, setups: &[Setup]) -> Comparison {
    let Comparison { loadouts, distance_m, conditions, overlay, .. } = Comparison::of(setups);
    Comparison { loadouts, distance_m, conditions, overlay, ..comparison }
}
