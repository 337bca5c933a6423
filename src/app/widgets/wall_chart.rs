//! The wall as a chart, the magnified hit zones, and the title of the card that holds them.

use bevy::{
    ecs::system::SystemParam,
    prelude::{Res, State},
};
use bevy_egui::egui::{self, Ui, vec2};

use super::{
    picture,
    theme::{self, tone},
};
use crate::{
    app::{
        gun::{
            ShownGun,
            baseline::Baseline,
            wall::{Spray, TargetWall},
        },
        scene::{overlay::OverlayShift, site::Site, view::OfMainView},
        state::{Director, Observer, Presentation, Settings, settings::CardSize},
    },
    report::{
        chart::{Chart, Drawing, Marker},
        palette::{self, Colour},
        wall::{Unit, WallChart},
        words,
    },
    sim::{
        Point, Projection,
        pattern::Spot,
        target::{BODY, FIGURE, HEAD},
    },
};

/// The magnified picture shows no more holes of a spray than this.
const MOST_MAGNIFIED: usize = 100;
/// The magnified figure's picture is this tall, and centred this high above the bullseye.
const FIGURE_VIEW_M: f32 = 2.3;
const FIGURE_CENTRE_M: f32 = -0.26;
const BULLSEYE_RADIUS_M: f32 = 0.11;

/// The colour of an observer's see-through wall.
pub(crate) fn wall_colour(index: usize) -> Colour {
    if index.is_multiple_of(2) { palette::BEFORE } else { palette::MUTED }
}

/// What the chart of the wall shows.
#[derive(SystemParam)]
pub(crate) struct OnTheWall<'w, 's> {
    pub shown: ShownGun<'w, 's>,
    pub baseline: Res<'w, Baseline>,
    director: Res<'w, State<Director>>,
    observer: Res<'w, Observer>,
    pub presentation: Res<'w, Presentation>,
    settings: Res<'w, Settings>,
    shift: Res<'w, OverlayShift>,
    site: OfMainView<'w, 's, Site>,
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
    // Seen from the middle of the lane, so that a spray from one side stands there in degrees too.
    let eye = spray.first.context.eye;
    let aside_deg =
        Projection::Ray.direction(Point::new(eye.facing.x_m, 0.0), distance_m).yaw_deg + eye.bullseye().yaw_deg;
    let spots = spray.spots.iter().map(|&(mut spot, shot)| {
        spot.angles.yaw_deg += aside_deg;
        (spot, shot)
    });
    wall.add_points(&spray.label, spray.colour, Marker::Cross, spots);
}

/// The first line of the card that floats over the open range, with the buttons that size it.
pub(crate) fn card_title(ui: &mut Ui, title: &str, size: &mut CardSize) {
    let offered: &[_] = match size {
        CardSize::Large => &[(CardSize::Away, "×", "Put away"), (CardSize::Small, "↙", "Smaller")],
        CardSize::Small | CardSize::Away => &[(CardSize::Large, "↗", "Larger, with every figure")],
    };
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &(wanted, sign, about) in offered {
            if super::named(ui.add(egui::Button::new(sign).frame_when_inactive(false)), about)
                .on_hover_text(about)
                .clicked()
            {
                *size = wanted;
            }
        }
    };
    egui::Sides::new().show(ui, |ui| ui.label(theme::strong(title, theme::BODY)), buttons);
}

pub(crate) fn figure(ui: &mut Ui, wall: &TargetWall, height: f32) {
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
            picture::marker(&painter, Marker::Cross, at, tone(ui, spray.colour));
        }
    }
}
