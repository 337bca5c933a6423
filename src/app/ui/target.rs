//! The target chart, the figures under it, and the magnified dummy.

use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::{Desk, chart, theme, widgets};
use crate::{
    analysis::{pattern::Spot, score::group_size_m},
    report::{
        chart::{Chart, Drawing, Marker},
        palette,
        wall::{Unit, WallChart},
        words::{self, metres},
    },
    sim::{
        Point, Projection,
        target::{BODY, DUMMY, HEAD},
    },
};

/// The computed pattern, the one before it and the live sprays, whole.
pub(super) fn wall_chart(desk: &Desk, live_only: bool) -> Chart {
    let (session, sprays) = (desk.range.shown(), &desk.board.sprays);
    let (pattern, distance_m) = (&session.prediction.pattern, desk.range.pose().eye.distance_m);
    // Metres run away toward the top of the wall and mean nothing beyond it.
    let is_above = |spot: &Spot| spot.wall.is_none_or(|point| point.y_m > 1.001 * desk.site.wall.top_m);
    let needs_degrees = sprays.back().is_some_and(|spray| spray.spots.iter().any(|(spot, _)| is_above(spot)))
        || pattern.marks.iter().any(|mark| is_above(&mark.spot));
    let mut wall = WallChart::new("Target", if needs_degrees { Unit::Degrees } else { desk.settings.chart_unit });
    let gun = &session.gun;
    wall.chart.set_up =
        format!("{}, seed {}", words::at_distance(&gun.loadout().build, gun.conditions(), distance_m), gun.seed());
    if !live_only {
        wall.add_dummy(distance_m);
    }
    if !live_only && desk.shift.0.is_some() {
        let ghost = if desk.range.playback.is_none() && !desk.learn.is_open() {
            desk.baseline.ghost(pattern)
        } else {
            Vec::new()
        };
        wall.add_pattern("computed", palette::COMPUTED, pattern, session.prediction.mode, desk.settings.spread_circles);
        let ghost = wall.places(ghost);
        if !ghost.is_empty() {
            wall.chart.add("before", palette::BEFORE, Drawing::Hairline(ghost));
        }
    }
    let shown = sprays.iter().skip(if live_only { sprays.len().saturating_sub(1) } else { 0 });
    for spray in shown {
        // Seen from the middle of the lane, so that the demo's sprays stand side by side in degrees too.
        let aside = spray.first.context.eye.facing.x_m;
        let yaw_deg = Projection::Ray.direction(Point::new(aside, 0.0), distance_m).yaw_deg
            + spray.first.context.eye.bullseye().yaw_deg;
        let spots = spray.spots.iter().map(|&(mut spot, shot)| {
            spot.angles.yaw_deg += yaw_deg;
            (spot, shot)
        });
        wall.add_points(&spray.label, spray.colour(), Marker::Cross, spots.clone());
        let top = wall.places(spots.map(|(spot, _)| spot)).into_iter().max_by(|a, b| a[1].total_cmp(&b[1]));
        if let Some(top) = top.filter(|_| spray.caption.is_some()) {
            wall.chart.add("", spray.colour(), Drawing::Label(top, words::degrees(spray.climb_deg)));
        }
    }
    let in_metres = wall.unit == Unit::Metres;
    for (index, wall_m) in desk.observer.walls_m.iter().enumerate().filter(|_| in_metres) {
        let spots = sprays.back().into_iter().flat_map(|spray| {
            spray.spots.iter().map(|(spot, shot)| (super::diagram::cut(spray, spot, *wall_m), *shot))
        });
        let spots = spots.map(|(wall, shot)| (Spot { wall, ..Spot::default() }, shot));
        wall.add_points(
            &format!("the last spray at {wall_m} m"),
            super::diagram::wall_colour(index),
            Marker::Dot,
            spots,
        );
    }
    wall.chart
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let mut live_only = ui.data(|data| data.get_temp(ui.id())).unwrap_or(false);
    let chart = wall_chart(desk, live_only && !desk.board.sprays.is_empty());
    ui.horizontal(|ui| {
        widgets::options(ui, &mut desk.settings.chart_unit, &Unit::ALL, Unit::label);
        ui.toggle_value(&mut live_only, "fit group").on_hover_text("Shows the last spray alone");
        chart::export(ui, &chart, &desk.exports);
    });
    let id = ui.id();
    ui.data_mut(|data| data.insert_temp(id, live_only));
    chart::show(ui, "target", &chart, ui.available_height() - 232.0 - 15.0 * chart.legend().len().max(3) as f32);
    chart::legend(ui, &chart);
    ui.separator();
    before_and_after(ui, desk);
    ui.separator();
    ui.horizontal_top(|ui| {
        dummy(ui, desk, 150.0);
        ui.vertical(|ui| last_spray(ui, desk));
    });
}

fn before_and_after(ui: &mut Ui, desk: &mut Desk) {
    let Some(now) = &desk.baseline.now else { return };
    let before = desk.baseline.before.as_ref();
    let [angle, height] = now.summary.against(before.map(|before| &before.summary));
    let was = before.map(|before| {
        format!("Before: {}", words::at_distance(&before.setup.build, before.setup.conditions, before.setup.distance_m))
    });
    ui.label(RichText::new(angle).size(16.0).color(theme::COMPUTED))
        .on_hover_text(was.unwrap_or("The nominal path of one magazine".into()));
    let mut pinned = desk.baseline.pinned;
    let pin = |ui: &mut Ui| {
        ui.checkbox(&mut pinned, "Pin").on_hover_text("Keeps the baseline through several changes").changed()
    };
    if egui::Sides::new().show(ui, |ui| ui.label(height), pin).1 {
        desk.baseline.set_pinned(pinned);
    }
}

fn last_spray(ui: &mut Ui, desk: &Desk) {
    let Some(spray) = desk.board.sprays.back() else {
        return drop(widgets::note(ui, "The dummy, magnified. Hits count in its two dark zones."));
    };
    let [miss, body, head] = spray.zones;
    ui.label(
        RichText::new(format!("{} of {} hit", body + head, body + head + miss))
            .size(16.0)
            .color(theme::paint(spray.colour())),
    );
    ui.label(format!("body {body} · head {head}"));
    if let Some(damage) = spray.last.context.loadout.damage {
        ui.label(format!(
            "damage {:.0}",
            damage.at(spray.last.context.eye.distance_m) * (f64::from(body) + damage.head * f64::from(head))
        ));
    }
    // The size is kept, since working it out takes 180 passes over the holes.
    let (id, key) =
        (ui.id().with("group"), (spray.number, spray.spots.len(), spray.spots.last().and_then(|spot| spot.0.wall)));
    let known = ui.data(|data| data.get_temp::<((u64, usize, Option<Point>), f64)>(id)).filter(|known| known.0 == key);
    let group_m =
        known.map_or_else(|| group_size_m(spray.spots.iter().filter_map(|spot| spot.0.wall)), |known| known.1);
    ui.data_mut(|data| data.insert_temp(id, (key, group_m)));
    ui.label(format!("group {}", metres(group_m)));
    ui.label(format!("climbed {}", words::degrees(spray.climb_deg)));
    if spray.off_wall > 0 {
        ui.label(format!("{} off the wall", spray.off_wall));
    }
}

pub(super) fn dummy(ui: &mut Ui, desk: &Desk, size: f32) {
    let (area, _) = ui.allocate_exact_size(vec2(0.9 * size, size), egui::Sense::hover());
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 3.0, theme::BACKGROUND);
    let place = |x_m: f64, y_m: f64| area.center() + vec2(x_m as f32, -0.26 - y_m as f32) * size / 2.3;
    for (patch, fill) in [
        (DUMMY, egui::Color32::from_rgb(0x5c, 0x55, 0x4a)),
        (BODY, theme::paint(palette::PANEL)),
        (HEAD, theme::paint(palette::PANEL)),
    ] {
        painter.rect_filled(
            egui::Rect::from_two_pos(
                place(-patch.half_width_m, patch.bottom_m),
                place(patch.half_width_m, patch.top_m),
            ),
            1.0,
            fill,
        );
    }
    painter.circle_stroke(place(0.0, 0.0), 0.11 * size / 2.3, (1.0, theme::MUTED));
    for spray in &desk.board.sprays {
        let holes = spray
            .spots
            .iter()
            .filter_map(|spot| spot.0.wall)
            .map(|hole| place(hole.x_m, hole.y_m))
            .filter(|at| area.contains(*at));
        holes.for_each(|at| chart::marker(&painter, Marker::Cross, at, theme::paint(spray.colour())));
    }
}
