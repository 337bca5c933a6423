//! A sheet's own damage a second, shots to kill and time to kill, held against what its other figures give.

use super::{
    cells::Cells,
    fields::{self, WEAPON},
    half_rules::PER_SHELL,
    quantity::written,
    question::{Answer, Question},
};
use crate::{
    analysis::{
        Scenario,
        kill::{Ideal, Opponent},
    },
    sim::{Cadence, Conditions},
    weapon::{Build, Named, WeaponFile},
};

pub(super) const OWN_TOTALS: [&str; 3] = ["dps", "shots_to_kill", "ttk_s"];
/// A sheet seldom says whose death it times, so the health that most of its rows agree with is taken.
pub(super) const USUAL_HEALTHS: [f64; 9] = [100.0, 150.0, 200.0, 250.0, 300.0, 125.0, 175.0, 225.0, 275.0];
/// Sheets round.
const TOLERANCE_SHARE: f64 = 0.04;
const TOLERANCE_S: f64 = 0.011;

/// With nothing fitted, at the muzzle.
pub(super) fn point_blank(weapon: &WeaponFile) -> Scenario {
    Scenario::new(Build::new(Named::new("", weapon.clone())), Conditions::default(), 0.0)
}

/// What a sheet could mean by this total, the usual meaning first.
fn readings(total: &str, scenario: &Scenario, health: f64) -> Option<Vec<f64>> {
    let (loadout, kill) = (&scenario.loadout, Ideal::of(scenario, Opponent { health, ..Opponent::USUAL })?);
    let (shot, rounds) = (scenario.hit_damage()?.body * f64::from(loadout.pellet_count()), f64::from(loadout.magazine));
    let magazine_s = Cadence::new(loadout, None).time_s(loadout.magazine.into());
    Some(match total {
        // Through the gaps between bursts, within a burst, and through a reload.
        "dps" => {
            vec![shot * rounds / magazine_s, shot / loadout.interval_s, shot * rounds / (magazine_s + loadout.reload_s)]
        }
        "shots_to_kill" => vec![kill.shots],
        // Some count the last shot's interval too.
        _ => vec![kill.time_s, kill.time_s + loadout.interval_s],
    })
}

impl Cells<'_> {
    /// Tells whether the row has any total that could be checked.
    pub(super) fn check_totals(&self, weapon: &WeaponFile, health: f64) -> Result<bool, Question> {
        let mut is_checked = false;
        for total in OWN_TOTALS {
            let Some((reading, Ok(Some(stated)))) = self.columns.get(total).map(|reading| (reading, self.raw(total)))
            else {
                continue;
            };
            let health = self.raw("health")?.unwrap_or(health);
            let Some(ours) = readings(total, &point_blank(weapon), health) else { continue };
            let tolerance = match total {
                "shots_to_kill" => 0.0,
                _ => (TOLERANCE_SHARE * stated).max(TOLERANCE_S),
            };
            is_checked = true;
            if ours.iter().all(|ours| (ours - stated).abs() > tolerance) {
                let unit = reading.field.quantity.own_unit();
                let against = if total == "dps" { String::new() } else { format!(" against {health} health") };
                let (label, stated, ours) = (&reading.label, written(stated, unit), written(ours[0], unit));
                let cause = format!("has {stated} under `{label}`, but its other figures give {ours}{against}");
                let per_shell = Some(PER_SHELL).filter(|_| weapon.pellets.is_some() && !self.has("damage_per"));
                let mut question =
                    self.ask(&cause, if total == "dps" { &[] } else { &["health"] }, per_shell.as_slice());
                question.answers.extend(
                    fields::named(WEAPON, "pellets").into_iter().flat_map(|field| self.columns.likely_offers(field)),
                );
                question.answers.push(Answer::NoColumn(reading.field));
                return Err(question);
            }
        }
        Ok(is_checked)
    }
}
