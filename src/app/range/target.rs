//! The chart of the wall beside the range, and the figures under it.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Ui};

use crate::{
    analysis::{DEFAULT_DISTANCE_M, Scenario, holds::holds_m},
    app::{
        gun::{baseline::Baseline, wall::TargetWall},
        state::{Answering, Dialog, Focus, Form, Panels, PinBaseline, Settings, settings::CardSize},
        widgets::{
            self, PanelContext, chart, layout,
            theme::{self, tone},
            wall_chart::{OnTheWall, card_title, figure},
        },
    },
    platform::{Exports, Job},
    report::{
        palette,
        wall::Unit,
        words::{self, metres},
    },
};

/// What stands under the chart, besides its legend.
const FIGURES_HEIGHT: f32 = 264.0;
const SMALL_CHART_HEIGHT: f32 = 200.0;
const LEGEND_ROW_HEIGHT: f32 = 15.0;

/// What the panel remembers from frame to frame.
#[derive(Default)]
pub(super) struct Memory {
    fits_group: bool,
    holds_m: Answering<Scenario, Option<u32>>,
    /// The size of the last spray's group, with the stamp of the wall's last page when it was worked out.
    group_m: Option<(Option<u64>, f64)>,
}

/// Brings the card back once it has been put away.
pub(super) fn card_button(mut context: ResMut<PanelContext>, mut settings: Form<Settings>) {
    if context.card_size == CardSize::Away {
        let (corner, frame) =
            (context.clear.shrink(theme::GAP).right_top(), theme::card_frame(&context.egui, theme::TIGHT));
        if context
            .float("chart button", egui::Align2::RIGHT_TOP, corner, frame, |ui| {
                ui.selectable_label(false, "Chart").clicked()
            })
            .0
        {
            settings.edit(|settings| settings.chart_card = CardSize::Small);
        }
    }
}

/// Takes the right panel unless a tab has something of its own for it.
pub(super) fn show(
    mut context: ResMut<PanelContext>,
    on_the_wall: OnTheWall,
    mut settings: Form<Settings>,
    mut panels: Form<Panels>,
    focus: Res<Focus>,
    exports: Res<Exports>,
    mut pin: MessageWriter<PinBaseline>,
    mut memory: Local<Memory>,
) {
    let (size, has_title) = (context.card_size, context.is_open_range && !context.is_compact);
    let (gun, hand_error) = (on_the_wall.shown.gun(), settings.hand_error.0);
    let mut holds = |ui: &mut Ui, memory: &mut Memory| {
        if !focus.is_mid_gesture() {
            let scenario =
                Scenario { hand_error, ..Scenario::of(gun.loadout().clone(), gun.conditions(), DEFAULT_DISTANCE_M) };
            memory.holds_m.ask(scenario, |scenario| Job::start(std::iter::once_with(move || holds_m(&scenario))));
        }
        let button = egui::Button::new(memory.holds_m.answer.map_or("holds a body to…".into(), words::holds));
        if ui
            .add(button)
            .on_hover_text("Where 80 % of the first ten shots still hit. Click to see it from the side")
            .clicked()
        {
            panels.edit(|panels| panels.dialogs.open(Dialog::Cones));
        }
    };
    context.right("target", |ui| {
        if has_title {
            settings.edit(|settings| card_title(ui, "Pattern", &mut settings.chart_card));
        }
        if size == CardSize::Small {
            chart::thumbnail(ui, &on_the_wall.chart(false), SMALL_CHART_HEIGHT);
            if let Some(now) = &on_the_wall.baseline.now {
                ui.label(theme::strong(now.figure(), theme::LEAD).color(tone(ui, palette::COMPUTED)));
                ui.weak(now.on_the_wall());
            }
            holds(ui, &mut memory);
            return;
        }
        layout::tall_enough(ui, |ui| {
            let chart = on_the_wall.chart(memory.fits_group);
            ui.horizontal(|ui| {
                settings.edit(|settings| widgets::options(ui, &mut settings.chart_unit, &Unit::ALL, Unit::label));
                ui.toggle_value(&mut memory.fits_group, "fit group").on_hover_text("Shows the last spray alone");
                chart::export(ui, &chart, &exports);
            });
            let below = FIGURES_HEIGHT + LEGEND_ROW_HEIGHT * chart.legend().len().max(3) as f32;
            chart::show(ui, "target", &chart, ui.available_height() - below);
            chart::legend(ui, &chart);
            ui.separator();
            pin.write_batch(before_and_after(ui, &on_the_wall.baseline));
            holds(ui, &mut memory);
            ui.separator();
            ui.horizontal_top(|ui| {
                figure(ui, on_the_wall.shown.wall, 130.0);
                ui.vertical(|ui| last_spray(ui, on_the_wall.shown.wall, &mut memory));
            });
        });
    });
}

fn before_and_after(ui: &mut Ui, baseline: &Baseline) -> Option<PinBaseline> {
    let (now, before) = (baseline.now.as_ref()?, baseline.before.as_ref());
    ui.label(theme::strong(now.figure(), theme::LEAD).color(tone(ui, palette::COMPUTED)));
    let mut pinned = baseline.pinned;
    let pin = |ui: &mut Ui| ui.checkbox(&mut pinned, "Pin").on_hover_text("Keeps the baseline through several changes");
    let (_, pin) = egui::Sides::new().show(ui, |ui| ui.label(now.on_the_wall()), pin);
    if let Some(against) = before.and_then(|before| now.against(before)) {
        ui.add(egui::Label::new(egui::RichText::new(against).small().weak()).truncate());
    }
    pin.changed().then_some(PinBaseline(pinned))
}

fn last_spray(ui: &mut Ui, wall: &TargetWall, memory: &mut Memory) {
    let Some(spray) = wall.sprays.back() else {
        widgets::note(ui, "The figure's body and head, magnified.");
        return;
    };
    let hits = format!("{} of {} hit", spray.hits(), spray.hits() + spray.misses);
    ui.label(theme::strong(hits, theme::LEAD).color(tone(ui, spray.colour)));
    ui.label(format!("body {} · head {}", spray.body_hits, spray.head_hits));
    if let Some(damage) = spray.damage() {
        ui.label(format!("damage {damage:.0}"));
    }
    let stamp = wall.pages.back().map(|page| page.stamp);
    memory.group_m.take_if(|(known_at, _)| *known_at != stamp);
    let (_, group_m) = memory.group_m.get_or_insert_with(|| (stamp, spray.group_m()));
    ui.label(format!("group {}", metres(*group_m)));
    ui.label(format!("climbed {}", words::degrees(spray.climb_deg)));
    if spray.off_wall > 0 {
        ui.label(format!("{} off the wall", spray.off_wall));
    }
}
