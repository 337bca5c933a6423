//! The weapon card.

use bevy_egui::egui::{RichText, Ui};

use super::{theme, widgets};
use crate::{
    sim::Conditions,
    weapon::{Card, Loadout},
};

fn card(loadout: &Loadout, conditions: Conditions) -> Card {
    Card::new(loadout, conditions.stance, conditions.aimed, conditions.moving)
}

/// The arithmetic alone. Hovering shows the rest.
pub(super) fn brief(ui: &mut Ui, loadout: &Loadout, conditions: Conditions) {
    let Card { arithmetic: [up, side], has_stances, .. } = card(loadout, conditions);
    let lines = ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(format!("up {up}"));
        ui.label(format!("side {side}"));
        widgets::note(
            ui,
            if has_stances {
                "base × stance × attachments"
            } else {
                "base × stance × attachments. This weapon has no stance multipliers."
            },
        );
    });
    lines.response.on_hover_ui(|ui| full(ui, "brief", loadout, conditions));
}

pub(super) fn full(ui: &mut Ui, id: &str, loadout: &Loadout, conditions: Conditions) {
    let rows = card(loadout, conditions).stats.into_iter().map(|stat| {
        let after = RichText::new(stat.value.to_string()).color(if stat.value == stat.base {
            theme::TEXT
        } else {
            theme::COMPUTED
        });
        vec![
            stat.id.into(),
            stat.base.to_string().into(),
            after,
            RichText::new(stat.source.id()).weak(),
            RichText::new(stat.note).weak(),
        ]
    });
    widgets::table(ui, id, &["stat", "before", "after", "source", "how"], rows);
}
