//! The card's rows for the rules that only some weapons have, each said in words.

use super::{Stat, Value, short};
use crate::store::OptionalNumber;
use crate::weapon::{
    Loadout, Stance, defaults,
    file::{KickFile, Then},
    loadout::{Cone, Punch, Source, Stack},
    seeded::TABLE_LENGTH,
};

/// A longer list of damage points is shown by its first few and its last.
const MAX_POINTS_SHOWN: usize = 4;

fn stated(id: &'static str, value: Value, note: impl Into<String>) -> Stat {
    Stat { id, base: value.clone(), value, source: Source::Stated, note: note.into() }
}

fn no(id: &'static str, note: &str) -> Stat {
    stated(id, Value::Word("no".into()), note)
}

pub(super) fn punch_in_words(punch: Punch) -> String {
    let Punch { scale, velocity_decay_per_s: decay, rate_per_s: rate, deg_per_s, .. } = punch;
    let [scale, decay, rate, deg_per_s] = [scale, decay, rate, deg_per_s].map(short);
    format!("a kick is a speed that fades at {decay}/s; it returns at {rate}/s and {deg_per_s}°/s; all × {scale}")
}

fn kick(kick: &KickFile, up_factor: f64) -> Option<Stat> {
    match *kick {
        KickFile::Ranged { up_max_deg: Some(max), .. } => Some(Stat {
            value: Value::Number(max.0 * up_factor),
            ..stated("up_max_deg", Value::Number(max.0), "each kick goes up by a random size from up_deg to this")
        }),
        KickFile::Keyframes { ref kicks_deg, then: Some(Then::LoopFrom(entry)) } => {
            let note = format!("after keyframe {}, the pattern repeats from this one", kicks_deg.len());
            Some(stated("loop_from", Value::Count(entry.0), note))
        }
        KickFile::Seeded { seed, angle_deg, angle_variance_deg, size, size_variance, smooth } => {
            let note = format!(
                "{TABLE_LENGTH} fixed kicks of size {} ± {}, at {}° ± {}° from straight up{}",
                short(size.0),
                short(size_variance.number_or(0.0)),
                short(angle_deg.number_or(0.0)),
                short(angle_variance_deg.0),
                if smooth.unwrap_or(defaults::SMOOTH_TABLE) { ", smoothed" } else { "" },
            );
            Some(stated("seed", Value::Word(seed.0.to_string()), note))
        }
        _ => None,
    }
}

fn burst_gap(bare: &Loadout, loadout: &Loadout) -> Option<Stat> {
    let note = if loadout.burst_gap_s > loadout.interval_s {
        "the least time from a burst's last shot to the next one's first"
    } else {
        "no effect: it needs a Burst mode, and must be above one interval"
    };
    bare.build.weapon.file.burst_gap_s.map(|_| Stat {
        value: Value::Number(loadout.burst_gap_s),
        ..stated("burst_gap_s", Value::Number(bare.burst_gap_s), note)
    })
}

fn damage_points(loadout: &Loadout) -> Option<Stat> {
    loadout.build.weapon.file.damage.as_ref()?.points.as_ref()?;
    let points = loadout.damage.as_ref()?.points();
    let mut words: Vec<String> =
        points.iter().map(|(distance_m, damage)| format!("{} at {} m", short(*damage), short(*distance_m))).collect();
    if words.len() > MAX_POINTS_SHOWN {
        words.splice(MAX_POINTS_SHOWN - 2..words.len() - 1, ["…".to_owned()]);
    }
    Some(stated("damage_points", Value::Count(points.len() as u32), words.join(", ")))
}

/// A factor that some attachment changes.
fn factor(id: &'static str, stack: &Stack, meaning: &str) -> Option<Stat> {
    stack.percentages.first()?;
    let note = format!("{}, on {meaning}", stack.written());
    Some(Stat { value: Value::Number(stack.factor), ..stated(id, Value::Number(1.0), note) })
}

/// `bare` is the loadout's weapon alone. `up_factor` is what the stance and the attachments do to the upward kick.
pub(super) fn stats(bare: &Loadout, loadout: &Loadout, cone: Cone, up_factor: f64) -> impl Iterator<Item = Stat> {
    let file = &*loadout.build.weapon.file;
    let has_cost = loadout.build.attachments.iter().any(|fitted| fitted.file.cost.is_some());
    let tenfold = |id, tenfold_s: Option<f64>, note| Some(stated(id, Value::Number(tenfold_s?), note));
    [
        kick(&file.recoil.kick, up_factor),
        tenfold(
            "count_tenfold_s",
            loadout.recoil.count_tenfold_s,
            "in a pause, the place in the pattern falls tenfold in this time",
        ),
        burst_gap(bare, loadout),
        tenfold(
            "spread_tenfold_s",
            cone.tenfold.map(|tenfold| tenfold.late_s),
            "the cone's growth falls tenfold in this time, during fire too",
        ),
        tenfold(
            "spread_early_tenfold_s",
            cone.tenfold.filter(|tenfold| tenfold.early_s != tenfold.late_s).map(|tenfold| tenfold.early_s),
            "the same, in a spray's first shots",
        ),
        damage_points(loadout),
        (file.damage.as_ref().and_then(|damage| damage.through_armour)).map(|share| {
            stated("through_armour", Value::Number(share.0), "the share of a hit that armour lets through")
        }),
        factor("damage_factor", &loadout.factors.damage, "the damage"),
        factor("range_factor", &loadout.factors.range, "the falloff's distances"),
        has_cost.then(|| Stat {
            value: Value::Number(loadout.cost),
            ..stated("cost", Value::Number(0.0), "the attachments' costs, added up")
        }),
        (!loadout.has_sights).then(|| no("has_sights", "aimed fire is hip fire, and nothing zooms")),
        (!loadout.allows(Stance::Prone)).then(|| no("allows_prone", "it is fired standing or crouched")),
        (!file.takes_attachments()).then(|| no("takes_attachments", "no attachment fits")),
        file.game.clone().map(|game| stated("game", Value::Word(game), "")),
    ]
    .into_iter()
    .flatten()
}
