//! The weapon card, in a player's words. Hovering over a line shows its name in the file and its formula.

use bevy_egui::egui::{self, RichText, Ui};

use super::theme::tone;
use crate::{
    analysis::{
        Scenario,
        kill::{Ideal, Opponent},
    },
    app::widgets,
    report::{
        palette,
        words::{capitalised, count, trimmed},
    },
    sim::{Conditions, Gun},
    weapon::{Card, Loadout},
};

fn card(loadout: &Loadout, conditions: Conditions) -> Card {
    Card::new(loadout, conditions.stance, conditions.aimed, conditions.moving)
}

/// A stat's label and its unit.
fn label(id: &str) -> (String, &'static str) {
    let (label, unit) = match id {
        "rpm" => ("Rate of fire", " a minute"),
        "reload_s" => ("Reload", " s"),
        "burst_gap_s" => ("Gap between bursts", " s"),
        "up_deg" => ("Upward kick", "°"),
        "up_max_deg" => ("Upward kick, at most", "°"),
        "side_deg" => ("Sideways kick", "°"),
        "pull" => ("Pulls to the", ""),
        "first_shot" => ("First shot's kick", "×"),
        "buildup_pct" => ("Kick's growth a shot", " %"),
        "buildup_start" => ("Grows from shot", ""),
        "stance_factor" => ("Stance", "×"),
        "vertical_factor" => ("Attachments, upward", "×"),
        "horizontal_factor" => ("Attachments, sideways", "×"),
        "damage_factor" => ("Attachments, damage", "×"),
        "range_factor" => ("Attachments, range", "×"),
        "deviation_deg" => ("Random kick", "°"),
        "camera_follow" => ("View follows the kick", "×"),
        "count_tenfold_s" => ("Pattern winds back in", " s"),
        "spread_deg" => ("Spread", "°"),
        "spread_tenfold_s" => ("Spread settles in", " s"),
        "stabilization_pct" => ("Stabilization", " %"),
        "zoom" => ("Zoom", "×"),
        "radius_cm_at_15m" => ("Pellet cloud at 15 m", " cm"),
        "damage_near" => ("Damage, near", ""),
        "damage_far" => ("Damage, far", ""),
        "through_armour" => ("Gets through armour", "×"),
        "spread_early_tenfold_s" => ("Spread settles, early", " s"),
        "damage_points" => ("Damage by distance", ""),
        other => return (capitalised(other).replace('_', " "), ""),
    };
    (label.into(), unit)
}

/// What a player asks first.
pub(crate) fn brief(ui: &mut Ui, gun: &Gun) {
    let (loadout, conditions) = (gun.loadout(), gun.conditions());
    let Card { arithmetic: [up, side], has_stances, stats, .. } = card(loadout, conditions);
    let remark = if has_stances { "" } else { "\nThis weapon has no stance multipliers." };
    let scenario = Scenario::new(loadout.build.clone(), conditions, gun.eye().distance_m);
    let kill = Ideal::of(&scenario, Opponent::USUAL).map(|ideal| {
        let about = format!("ttk_s: every shot in the body from here, against {}", Opponent::USUAL.description());
        ("Ideal kill", ideal.description(), about)
    });
    let lines = [
        ("Rate of fire", format!("{} a minute", trimmed(loadout.rpm, 1)), "rpm".to_owned()),
        ("Magazine", count(loadout.magazine as usize, "round"), "magazine".into()),
    ];
    for (label, value, about) in lines.into_iter().chain(kill) {
        widgets::row(ui, label, |ui| ui.label(value).on_hover_text(about));
    }
    egui::CollapsingHeader::new("Every figure").show_unindented(ui, |ui| {
        for (label, sum, field) in [("Upward kick", up, "up_deg"), ("Sideways kick", side, "side_deg")] {
            widgets::row(ui, label, |ui| {
                ui.label(sum).on_hover_text(format!("{field} × stance × attachments{remark}"))
            });
        }
        for stat in stats {
            let ((label, unit), colour) = (label(stat.id), changed_colour(ui, stat.value != stat.base));
            let value = egui::Label::new(RichText::new(format!("{}{unit}", stat.value)).color(colour)).wrap();
            let (_, value) = egui::Sides::new().shrink_right().show(ui, |ui| ui.weak(label), |ui| ui.add(value));
            value.on_hover_text(format!("{} ({})\n{}", stat.id, stat.source.id(), stat.note).trim_end());
        }
    });
}

fn changed_colour(ui: &Ui, is_changed: bool) -> egui::Color32 {
    tone(ui, if is_changed { palette::COMPUTED } else { palette::TEXT })
}

pub(crate) fn full(ui: &mut Ui, loadout: &Loadout, conditions: Conditions) {
    let row = |stat: crate::weapon::Stat| {
        let (label, unit) = label(stat.id);
        let after = RichText::new(format!("{}{unit}", stat.value)).color(changed_colour(ui, stat.value != stat.base));
        let remarks =
            [stat.id.into(), stat.source.id().into(), stat.note].map(|text: String| RichText::new(text).weak());
        [label.into(), format!("{}{unit}", stat.base).into(), after].into_iter().chain(remarks).collect()
    };
    let rows: Vec<_> = card(loadout, conditions).stats.into_iter().map(row).collect();
    widgets::table(ui, "card", &["", "before", "after", "field", "source", "how"], rows);
}
