//! The pattern of what is on the bench, over that of the bare weapon.

use bevy_egui::egui::{self, Rect, Ui};

use crate::{
    analysis::Setup,
    app::widgets::{
        self, chart,
        theme::{self, tone},
    },
    report::{palette, readout::before_and_after},
    weapon::Build,
};

const WORDS_HEIGHT: f32 = 40.0;
/// A longer pattern shows nothing more at this size.
const MOST_SHOTS: u32 = 100;

/// A build that is pointed at is held against the set-up's own, and that one against the bare weapon.
pub(super) fn show(ui: &mut Ui, area: Rect, setup: &Setup, shown: Build) {
    let is_preview = shown != setup.build;
    let before = if is_preview { setup.build.clone() } else { Build { attachments: Vec::new(), ..shown.clone() } };
    let shots = setup.build.weapon.file.magazine.0.min(MOST_SHOTS);
    let (chart, after, change) = before_and_after(&Setup { build: before, ..setup.clone() }, shown, shots);
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(area).layout(egui::Layout::top_down(egui::Align::Min)));
    ui.spacing_mut().item_spacing.y = 0.0;
    chart::thumbnail(ui, &chart, area.height() - WORDS_HEIGHT);
    ui.add_space(theme::TIGHT);
    ui.add(egui::Label::new(theme::strong(after.figure(), theme::LEAD).color(tone(ui, palette::COMPUTED))).truncate());
    let against = if is_preview { "against what is fitted" } else { "against no attachments" };
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    widgets::note(ui, change.map_or(after.on_the_wall(), |change| format!("{change} {against}")));
}
