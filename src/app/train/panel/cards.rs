//! What Train opens on: today's ten minutes, and a card for each drill.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align2, FontId, Rect, Sense, Ui, text::LayoutJob, vec2};

use super::verdict::paint_medal;
use crate::{
    analysis::drill::{Drill, progress::Progress},
    app::{
        gun::ShownGun,
        library::Library,
        state::{DrillRequest, EditedSetup, Form, Panels, Settings, SetupChange},
        train::Training,
        widgets::{
            self, PanelContext, note, own_game,
            theme::{self, GAP, PADDING, WIDE, tone},
            weapon_picker,
        },
    },
    report::{palette, words::fixed},
    store::text::printable,
};

const COLUMNS: usize = 3;
const CARD: egui::Vec2 = vec2(264.0, 124.0);
const COMPACT_CARD_HEIGHT: f32 = 96.0;
const MEDAL_RADIUS: f32 = 11.0;
/// A card's small chart has the medians of this many days.
const CHARTED_DAYS: usize = 14;
const CHART: egui::Vec2 = vec2(64.0, 20.0);

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    mut panels: Form<Panels>,
    mut settings: Form<Settings>,
    mut requests: MessageWriter<DrillRequest>,
    mut changes: MessageWriter<SetupChange>,
    training: Res<Training>,
    library: Res<Library>,
    setup: Res<EditedSetup>,
    shown: ShownGun,
) {
    if !panels.shows_drills || panels.hidden {
        return;
    }
    let (room, loadout, is_compact) = (context.clear.shrink(GAP), shown.gun().loadout(), context.is_compact);
    let margin = if is_compact { GAP } else { WIDE };
    let width = (COLUMNS as f32 * (CARD.x + GAP) - GAP).min(room.width() - 2.0 * margin);
    let size = vec2((width + GAP) / COLUMNS as f32 - GAP, if is_compact { COMPACT_CARD_HEIGHT } else { CARD.y });
    let (frame, has_keys) = (theme::card_frame(&context.egui, margin), panels.dialogs.top().is_none());
    let mut is_left = has_keys && context.egui.memory(|memory| memory.top_modal_layer().is_none());
    is_left &= context.egui.input(|input| input.key_pressed(egui::Key::Escape));
    context.float("drills", Align2::CENTER_CENTER, room.center(), frame, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
        ui.spacing_mut().interact_size.y = 32.0;
        ui.horizontal(|ui| {
            let routine = training.routine(&library.drills, loadout);
            if let Some(first) = routine.first() {
                requests
                    .write_batch(widgets::default_button(ui, "▶ Today's ten minutes").then_some(DrillRequest::Routine));
                ui.add(
                    egui::Label::new(egui::RichText::new(format!("begins with {}", printable(&first.title))).weak())
                        .truncate(),
                );
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                is_left |= ui.button("Free practice").on_hover_text("Any spray gets a score and advice").clicked();
                let picked = weapon_picker::button(ui, &setup.build, &library.catalogue, Some(&settings));
                changes.write_batch(picked.map(SetupChange::Weapon));
            });
        });
        widgets::up_to_height(ui, room.height() - 2.0 * margin - ui.min_rect().height() - GAP, |ui| {
            for row in library.drills.chunks(COLUMNS) {
                ui.horizontal(|ui| {
                    for drill in row {
                        if card(ui, size, drill, &training.progress(drill, &setup.build), drill.refusal(loadout)) {
                            requests.write(DrillRequest::Start(Box::new(drill.clone())));
                        }
                    }
                });
            }
            for problem in &library.drill_problems {
                ui.colored_label(tone(ui, palette::PROBLEM), problem.to_string());
            }
            if settings.plays.is_none() {
                ui.horizontal(|ui| {
                    changes.write_batch(own_game::menu(ui, &mut settings, &library.catalogue));
                    note(ui, "Sets the field of view, the sensitivity's scale and a weapon as your game has them.");
                });
            }
        });
    });
    if is_left {
        panels.edit(|panels| panels.shows_drills = false);
    }
}

/// Tells whether it was clicked.
fn card(ui: &mut Ui, size: egui::Vec2, drill: &Drill, progress: &Progress, refusal: Option<String>) -> bool {
    let (area, response) = ui.allocate_exact_size(size, Sense::click());
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    widgets::card_ground(ui, &response, false);
    let (inside, painter) = (area.shrink(if size.y < CARD.y { GAP } else { PADDING }), ui.painter_at(area));
    let below = widgets::card_heading(ui, inside.with_max_x(inside.right() - 2.0 * MEDAL_RADIUS - GAP), &drill.title);
    let medal = progress.best().and_then(|best| drill.medals.won_by(best));
    paint_medal(ui, inside.right_top() + vec2(-MEDAL_RADIUS, MEDAL_RADIUS - 3.0), MEDAL_RADIUS, medal);

    let (text, colour) = refusal.as_ref().map_or((&drill.aim, palette::MUTED), |reason| (reason, palette::PROBLEM));
    let mut job =
        LayoutJob::simple(printable(text).into(), FontId::proportional(theme::BODY), tone(ui, colour), inside.width());
    job.wrap.max_rows = 2;
    painter.galley(below + vec2(0.0, theme::TIGHT), painter.layout_job(job), tone(ui, colour));

    let record = match progress.days.last().zip(progress.best()) {
        Some((day, best)) => format!("best {} · {} {}", fixed(best, 0), day.name(), fixed(day.median, 0)),
        None if refusal.is_none() => "not tried yet".into(),
        None => String::new(),
    };
    let font = FontId::proportional(theme::SMALL);
    painter.text(inside.left_bottom(), Align2::LEFT_BOTTOM, &record, font, tone(ui, palette::TEXT));
    let (chart, days) = (Rect::from_min_max(inside.max - CHART, inside.max), progress.days.iter().rev());
    for (day, back) in days.take(CHARTED_DAYS).zip(0_u8..) {
        let x = chart.right() - f32::from(back) * chart.width() / CHARTED_DAYS as f32;
        let top = chart.bottom() - (chart.height() * day.median as f32 / 100.0).max(1.0);
        painter.vline(x, top..=chart.bottom(), (3.0, tone(ui, palette::COMPUTED)));
    }
    let won = medal.map_or(String::new(), |medal| format!(" {}.", medal.name()));
    widgets::named(response, &format!("{}. {text} {record}.{won}", drill.title))
        .on_hover_text(printable(text))
        .clicked()
}
