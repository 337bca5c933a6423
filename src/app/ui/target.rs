//! The target chart, the figures under it, and the magnified hit zones.

use bevy::{
    ecs::system::SystemParam,
    prelude::{Local, MessageWriter, Res, ResMut, State},
};
use bevy_egui::egui::{self, Ui, vec2};

use super::{
    PanelContext, chart, layout,
    theme::{self, tone},
    widgets,
};
use crate::{
    app::{
        range::{
            baseline::Baseline,
            guns::ShownGun,
            wall::{Spray, TargetWall},
        },
        scene::{overlay::OverlayShift, site::Site},
        state::{Director, Form, Observer, PinBaseline, Presentation, Settings, settings::CardSize},
    },
    platform::Exports,
    report::{
        chart::{Chart, Drawing, Marker},
        palette::{self, Colour},
        wall::{Unit, WallChart},
        words::{self, metres},
    },
    sim::{
        Point, Projection,
        pattern::Spot,
        target::{BODY, FIGURE, HEAD},
    },
};

/// What stands under the chart, besides its legend.
const FIGURES_HEIGHT: f32 = 222.0;
const SMALL_CHART_HEIGHT: f32 = 200.0;
/// The magnified picture shows no more holes of a spray than this.
const MOST_MAGNIFIED: usize = 100;
const LEGEND_ROW_HEIGHT: f32 = 15.0;
/// The magnified figure's picture is this tall, and centred this high above the bullseye.
const FIGURE_VIEW_M: f32 = 2.3;
const FIGURE_CENTRE_M: f32 = -0.26;
const BULLSEYE_RADIUS_M: f32 = 0.11;

/// The colour of an observer's see-through wall.
pub(super) fn wall_colour(index: usize) -> Colour {
    if index.is_multiple_of(2) { palette::BEFORE } else { palette::MUTED }
}

/// What the chart of the wall shows.
#[derive(SystemParam)]
pub(super) struct OnTheWall<'w, 's> {
    pub shown: ShownGun<'w, 's>,
    baseline: Res<'w, Baseline>,
    director: Res<'w, State<Director>>,
    observer: Res<'w, Observer>,
    pub presentation: Res<'w, Presentation>,
    settings: Res<'w, Settings>,
    shift: Res<'w, OverlayShift>,
    site: Res<'w, Site>,
}

impl OnTheWall<'_, '_> {
    /// Metres run away toward the top of the wall and mean nothing beyond it.
    fn unit(&self) -> Unit {
        let is_above = |spot: &Spot| spot.wall.is_none_or(|point| point.y_m > 1.001 * self.site.wall.top_m);
        let last_spots = self.shown.wall.sprays.back().into_iter().flat_map(|spray| &spray.spots).map(|(spot, _)| spot);
        let marks = self.shown.prediction().pattern.marks.iter().map(|mark| &mark.spot);
        if last_spots.chain(marks).any(is_above) { Unit::Degrees } else { self.settings.chart_unit }
    }

    /// The computed pattern, the one before it and the live sprays, or else the last spray alone.
    pub fn chart(&self, last_spray_only: bool) -> Chart {
        let (gun, sprays, distance_m) = (self.shown.gun(), &self.shown.wall.sprays, self.shown.eye().distance_m);
        let mut wall = WallChart::new("Target", self.unit());
        let setup = words::at_distance(&gun.loadout().build, gun.conditions(), distance_m);
        wall.chart.set_up = format!("{setup}, seed {}", gun.seed());
        if let Some(last) = sprays.back().filter(|_| last_spray_only) {
            add_spray(&mut wall, last, distance_m);
        } else {
            if self.presentation.shows_weapon {
                wall.add_figure(distance_m);
            }
            self.add_computed(&mut wall);
            for spray in sprays {
                add_spray(&mut wall, spray, distance_m);
            }
        }
        if let Some(last) = sprays.back().filter(|_| wall.unit == Unit::Metres) {
            for (index, wall_m) in self.observer.walls_m.iter().enumerate() {
                let cut =
                    |(spot, shot): &(Spot, u32)| (Spot { wall: last.cut(spot, *wall_m), ..Spot::default() }, *shot);
                let name = format!("the last spray at {wall_m} m");
                wall.add_points(&name, wall_colour(index), Marker::Dot, last.spots.iter().map(cut));
            }
        }
        wall.chart
    }

    fn add_computed(&self, wall: &mut WallChart) {
        if self.shift.0.is_none() {
            return;
        }
        let prediction = self.shown.prediction();
        wall.add_pattern(
            "computed",
            palette::COMPUTED,
            &prediction.pattern,
            prediction.mode,
            self.settings.spread_circles,
        );
        let ghost = wall.places(self.baseline.ghost(&prediction.pattern));
        if *self.director == Director::Player && !ghost.is_empty() {
            wall.chart.add("before", palette::BEFORE, Drawing::Hairline(ghost));
        }
    }
}

fn add_spray(wall: &mut WallChart, spray: &Spray, distance_m: f64) {
    // Seen from the middle of the lane, so that the demo's sprays stand side by side in degrees too.
    let eye = spray.first.context.eye;
    let aside_deg =
        Projection::Ray.direction(Point::new(eye.facing.x_m, 0.0), distance_m).yaw_deg + eye.bullseye().yaw_deg;
    let spots = spray.spots.iter().map(|&(mut spot, shot)| {
        spot.angles.yaw_deg += aside_deg;
        (spot, shot)
    });
    wall.add_points(&spray.label, spray.colour(), Marker::Cross, spots.clone());
    if let Some(caption) = &spray.caption
        && let Some(top) = wall.places(spots.map(|(spot, _)| spot)).into_iter().max_by(|a, b| a[1].total_cmp(&b[1]))
    {
        wall.chart.add("", spray.colour(), Drawing::Label(top, caption.figure.clone()));
    }
}

/// What the panel remembers from frame to frame.
#[derive(Default)]
pub(super) struct Memory {
    fits_group: bool,
    /// The size of the last spray's group, with the stamp of the wall's last page when it was worked out.
    group_m: Option<(Option<u64>, f64)>,
}

/// The first line of the card that floats over the open range, with the buttons that size it.
pub(super) fn card_title(ui: &mut Ui, title: &str, size: &mut CardSize) {
    let (other, sign, about) = match size {
        CardSize::Large => (CardSize::Small, "↙", "Smaller"),
        CardSize::Small | CardSize::Away => (CardSize::Large, "↗", "Larger, with every figure"),
    };
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (wanted, sign, about) in [(CardSize::Away, "×", "Put away"), (other, sign, about)] {
            if ui.add(egui::Button::new(sign).frame_when_inactive(false)).on_hover_text(about).clicked() {
                *size = wanted;
            }
        }
    };
    egui::Sides::new().show(ui, |ui| ui.label(theme::strong(title, theme::BODY)), buttons);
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
    exports: Res<Exports>,
    mut pin: MessageWriter<PinBaseline>,
    mut memory: Local<Memory>,
) {
    let (size, has_title) = (context.card_size, context.is_open_range && !context.is_compact);
    context.right("target", |ui| {
        if has_title {
            settings.edit(|settings| card_title(ui, "Pattern", &mut settings.chart_card));
        }
        if size == CardSize::Small {
            chart::thumbnail(ui, &on_the_wall.chart(false), SMALL_CHART_HEIGHT);
            if let Some(now) = &on_the_wall.baseline.now {
                let [angle, height] = now.summary.against(None);
                ui.label(theme::strong(angle, theme::LEAD).color(tone(ui, palette::COMPUTED)));
                ui.weak(height);
            }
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
    let [angle, height] = now.summary.against(before.map(|before| &before.summary));
    let about = match before.map(|before| &before.setup) {
        Some(setup) => format!("Before: {}", words::at_distance(&setup.build, setup.conditions, setup.distance_m)),
        None => "The nominal path of one magazine".into(),
    };
    ui.label(theme::strong(angle, theme::LEAD).color(tone(ui, palette::COMPUTED))).on_hover_text(about);
    let mut pinned = baseline.pinned;
    let pin = |ui: &mut Ui| ui.checkbox(&mut pinned, "Pin").on_hover_text("Keeps the baseline through several changes");
    let (_, pin) = egui::Sides::new().show(ui, |ui| ui.label(height), pin);
    pin.changed().then_some(PinBaseline(pinned))
}

fn last_spray(ui: &mut Ui, wall: &TargetWall, memory: &mut Memory) {
    let Some(spray) = wall.sprays.back() else {
        widgets::note(ui, "The figure's body and head, magnified.");
        return;
    };
    let hits = format!("{} of {} hit", spray.hits(), spray.hits() + spray.misses);
    ui.label(theme::strong(hits, theme::LEAD).color(tone(ui, spray.colour())));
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

pub(super) fn figure(ui: &mut Ui, wall: &TargetWall, height: f32) {
    let (area, _) = ui.allocate_exact_size(vec2(0.9 * height, height), egui::Sense::hover());
    let (painter, points_per_m) = (ui.painter_at(area), height / FIGURE_VIEW_M);
    painter.rect_filled(area, theme::CORNER, tone(ui, palette::BACKGROUND));
    let place = |x_m: f64, y_m: f64| area.center() + vec2(x_m as f32, FIGURE_CENTRE_M - y_m as f32) * points_per_m;
    for (patch, fill) in [(FIGURE, palette::PANEL), (BODY, palette::HOVERED), (HEAD, palette::HOVERED)] {
        let corners = [place(-patch.half_width_m, patch.bottom_m), place(patch.half_width_m, patch.top_m)];
        painter.rect_filled(egui::Rect::from_points(&corners), 1.0, tone(ui, fill));
    }
    painter.circle_stroke(place(0.0, 0.0), BULLSEYE_RADIUS_M * points_per_m, (1.0, tone(ui, palette::MUTED)));
    for spray in &wall.sprays {
        for at in
            spray.holes().map(|hole| place(hole.x_m, hole.y_m)).filter(|at| area.contains(*at)).take(MOST_MAGNIFIED)
        {
            chart::marker(&painter, Marker::Cross, at, tone(ui, spray.colour()));
        }
    }
}
