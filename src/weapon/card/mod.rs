//! The weapon card: each stat before and after the set-up, where it came from, and the arithmetic between.

mod optional;

use super::{
    Build, Loadout, Stacking, Stance,
    loadout::{KickForm, Recovery, Source, Stack},
    units::CM_PER_M,
};
use crate::store::numeral::significant;

const CARD_DIGITS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Number(f64),
    Count(u32),
    Word(String),
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{}", short(*number)),
            Self::Count(count) => write!(f, "{count}"),
            Self::Word(word) => write!(f, "{word}"),
        }
    }
}

/// Rounded for the card. Adding 0 turns −0 into 0.
fn short(number: f64) -> f64 {
    significant(number, CARD_DIGITS) + 0.0
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stat {
    pub id: &'static str,
    pub base: Value,
    pub value: Value,
    pub source: Source,
    /// The arithmetic, or a remark.
    pub note: String,
}

pub(crate) struct Card {
    pub stats: Vec<Stat>,
    /// `base × stance × attachments = result`, for the upward and the sideways kick.
    pub arithmetic: [String; 2],
    pub has_stances: bool,
}

impl Stack {
    /// The stacking written out: `1 − 0.1 − 0.3` or `0.9 × 0.7`.
    pub fn written(&self) -> String {
        let terms = self.percentages.iter().map(|pct| match self.rule {
            Stacking::Additive => format!(" {} {}", if *pct < 0.0 { '−' } else { '+' }, short(pct.abs() / 100.0)),
            Stacking::Multiplicative => format!(" × {}", short(1.0 + pct / 100.0)),
        });
        if self.percentages.is_empty() { String::new() } else { format!("1{}", terms.collect::<String>()) }
    }
}

/// The least and the greatest upward kick, and the widest sideways one; for a list, its mean and its widest.
fn typical_kick(form: &KickForm) -> ((f64, f64), f64) {
    match form {
        KickForm::Uniform { up_deg, yaw_deg, .. } => (*up_deg, yaw_deg.0.abs().max(yaw_deg.1.abs())),
        KickForm::Keyframes { kicks, .. } => {
            let mean = kicks.iter().map(|kick| kick.pitch.0).sum::<f64>() / kicks.len().max(1) as f64;
            ((mean, mean), kicks.iter().map(|kick| kick.yaw.0.abs()).fold(0.0, f64::max))
        }
    }
}

impl Card {
    /// "Before" is the bare weapon, standing still.
    pub fn new(loadout: &Loadout, stance: Stance, aimed: bool, moving: bool) -> Self {
        let bare = Loadout::from(Build::new(loadout.build.weapon.clone()));
        let file = &*loadout.build.weapon.file;
        let recoil = &loadout.recoil;
        let factors = &loadout.factors;
        let ((up_deg, up_max_deg), side_deg) = typical_kick(&recoil.form);
        let listed = matches!(recoil.form, KickForm::Keyframes { .. });
        let kick_source = if listed { Source::Inferred } else { Source::Stated };
        let stance_factor = recoil.stance.get(stance);
        let has_stances = Stance::ALL.into_iter().any(|stance| recoil.stance.get(stance) != 1.0);
        let unit = if matches!(recoil.recovery, Recovery::Punch(_)) { "°/s" } else { "°" };
        let product = |(low, high): (f64, f64), stack: &Stack| {
            let size = |by: f64, and_by: f64| {
                let [low, high] = [low, high].map(|base| short(base * by * and_by));
                if low == high { format!("{low}{unit}") } else { format!("{low} to {high}{unit}") }
            };
            let (base, result) = (size(1.0, 1.0), size(stance_factor, stack.factor));
            format!("{base} × {} × {} = {result}", short(stance_factor), short(stack.factor))
        };
        let arithmetic =
            [product((up_deg, up_max_deg), &factors.vertical), product((side_deg, side_deg), &factors.horizontal)];

        let number = |id, base, value, source, note: &str| Stat {
            id,
            base: Value::Number(base),
            value: Value::Number(value),
            source,
            note: note.to_owned(),
        };
        let fixed = |id, value, source| number(id, value, value, source, "");
        let same = |id, value: Value, source| Stat { id, base: value.clone(), value, source, note: String::new() };
        let word = |id, word: &str, source| same(id, Value::Word(word.to_lowercase()), source);
        let factor =
            |id, stack: &Stack| number(id, 1.0, stack.factor, Source::of(stack.percentages.first()), &stack.written());
        let cone = |loadout: &Loadout, stance, moving| loadout.spread.cone(stance, aimed).base_deg(moving);
        let spread_stack = if aimed && loadout.has_sights { &factors.spread } else { &factors.hip_spread };
        let stabilization: Vec<f64> =
            loadout.build.attachments.iter().filter_map(|fitted| Some(fitted.file.stabilization_pct?.0)).collect();
        let (recovery, recovery_note) = match recoil.recovery {
            Recovery::None => ("none", String::new()),
            Recovery::Linear { .. } => ("linear", String::new()),
            Recovery::Exponential { .. } => ("exponential", String::new()),
            Recovery::Spring { .. } => ("spring", String::new()),
            Recovery::Punch(punch) => ("punch", optional::punch_in_words(punch)),
        };
        let stance_note = if has_stances { stance.label() } else { "this weapon has no stance multipliers" };
        let start_source = match recoil.buildup.1 {
            Source::Fallback => Source::Fallback,
            _ => Source::of(file.recoil.buildup_start),
        };

        let mut stats = vec![
            number("rpm", bare.rpm, loadout.rpm, Source::Stated, &factors.rpm.written()),
            Stat {
                base: Value::Count(bare.magazine),
                ..same("magazine", Value::Count(loadout.magazine), Source::Stated)
            },
            fixed("reload_s", loadout.reload_s, Source::of(file.reload_s)),
            number("up_deg", up_deg, up_deg * stance_factor * factors.vertical.factor, kick_source, &arithmetic[0]),
            number(
                "side_deg",
                side_deg,
                side_deg * stance_factor * factors.horizontal.factor,
                kick_source,
                &arithmetic[1],
            ),
            word("pull", &format!("{:?}", recoil.pull.0), recoil.pull.1),
            number(
                "first_shot",
                bare.recoil.first_shot.0,
                recoil.first_shot.0,
                recoil.first_shot.1,
                &factors.first_shot.written(),
            ),
            number(
                "buildup_pct",
                100.0 * bare.recoil.buildup.0,
                100.0 * recoil.buildup.0,
                recoil.buildup.1,
                &factors.buildup.written(),
            ),
            same("buildup_start", Value::Count(recoil.buildup_start), start_source),
            number("stance_factor", 1.0, stance_factor, Source::of(file.stances), stance_note),
            Stat {
                base: Value::Word(bare.factors.vertical.rule.id().into()),
                ..word("stacking", factors.vertical.rule.id(), Source::of(loadout.build.stacking.or(file.stacking)))
            },
            factor("vertical_factor", &factors.vertical),
            factor("horizontal_factor", &factors.horizontal),
            fixed("deviation_deg", recoil.deviation_deg, Source::of(file.recoil.deviation_deg)),
            Stat { note: recovery_note, ..word("recovery", recovery, Source::of(file.recoil.recovery)) },
            fixed("camera_follow", recoil.camera_follow, Source::of(file.recoil.camera_follow)),
            number(
                "spread_deg",
                cone(&bare, Stance::Stand, false),
                cone(loadout, stance, moving),
                Source::of(file.spread),
                &spread_stack.written(),
            ),
            number(
                "stabilization_pct",
                0.0,
                stabilization.iter().sum::<f64>() + 0.0,
                Source::of(stabilization.first()),
                "no effect on the pattern",
            ),
            number("zoom", 1.0, loadout.zoom, if loadout.zoom > 1.0 { Source::Stated } else { Source::Default }, ""),
        ];
        if let (Some(before), Some(after)) = (bare.pellets, loadout.pellets) {
            let base = CM_PER_M * before.radius_m_at_15m;
            let value = CM_PER_M * after.radius_m_at_15m;
            stats.push(same("pellets", Value::Count(after.count), Source::Stated));
            stats.push(number("radius_cm_at_15m", base, value, Source::Stated, &factors.spread.written()));
        }
        if let (Some(stated), Some(before), Some(after)) = (&file.damage, &bare.damage, &loadout.damage) {
            let far_source = if stated.points.is_some() { Source::Stated } else { Source::of(stated.far) };
            stats.push(number("damage_near", before.near(), after.near(), Source::Stated, ""));
            stats.push(number("damage_far", before.far(), after.far(), far_source, ""));
        }
        stats.extend(optional::stats(
            &bare,
            loadout,
            loadout.spread.cone(stance, aimed),
            stance_factor * factors.vertical.factor,
        ));
        Self { stats, arithmetic, has_stances }
    }
}
