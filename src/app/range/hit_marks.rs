//! What tells of a hit: the marker, the damage, the figure's health, and the time that a kill took.

use bevy::prelude::Res;
use bevy_egui::egui::{Align2, Color32, Shape, vec2};

use crate::{
    app::{
        gun::{ShownGun, on_wall},
        state::{Presentation, Settings},
        widgets::{
            canvas::Canvas,
            theme::{self, paint},
        },
    },
    report::{palette, words::fixed},
    sim::{Point, Zone, target::FIGURE},
    weapon::looks::ease,
};

/// How long the marker shows for a hit on the body, one on the head, and a kill.
const MARKER_S: [f64; 3] = [0.26, 0.32, 0.42];
/// It begins this many points wider, and closes in this time.
const MARKER_FLARE: f32 = 6.0;
const MARKER_SETTLES_S: f64 = 0.12;
const NUMBER_S: f64 = 0.9;
/// A damage number floats this many points to the right and upward.
const NUMBER_DRIFT: bevy_egui::egui::Vec2 = vec2(46.0, -22.0);
const HEALTH_BAR: bevy_egui::egui::Vec2 = vec2(48.0, 5.0);

pub(super) fn show(mut canvas: Canvas, shown: ShownGun, presentation: Res<Presentation>, settings: Res<Settings>) {
    let (figure, now_s) = (&shown.wall.figure, shown.pose.time_s);
    if !presentation.shows_weapon {
        return;
    }
    let kill = figure.last_kill.filter(|_| figure.is_down(now_s));
    for hit in figure.hits.iter().filter(|hit| now_s - hit.time_s < NUMBER_S) {
        let (colour, lasts_s) = match hit.strike.zone {
            _ if kill.is_some_and(|kill| kill.time_s == hit.time_s) => (theme::PROBLEM, MARKER_S[2]),
            Zone::Head => (paint(palette::YELLOW), MARKER_S[1]),
            _ => (Color32::WHITE, MARKER_S[0]),
        };
        let is_latest = figure.hits.back().is_some_and(|latest| latest.time_s == hit.time_s);
        if is_latest && now_s - hit.time_s < lasts_s {
            let unsettled =
                if settings.reduce_motion { 0.0 } else { 1.0 - ease((now_s - hit.time_s) / MARKER_SETTLES_S) };
            let (centre, from) = (canvas.line_of_aim(), 10.0 + MARKER_FLARE * unsettled as f32);
            let reach = from + if colour == Color32::WHITE { 6.0 } else { 10.0 };
            let ways = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)];
            canvas.painter.extend(
                ways.map(|way| Shape::line_segment([centre + way * from, centre + way * reach], (2.2, colour))),
            );
        }
        let beside = canvas.place(on_wall(Point::new(FIGURE.half_width_m, hit.strike.point.y_m)));
        if let Some((damage, at)) = hit.damage.zip(beside) {
            let age = ((now_s - hit.time_s) / NUMBER_S) as f32;
            let (at, colour) = (
                at + vec2(theme::PADDING, 0.0) + NUMBER_DRIFT * (2.0 * age).min(0.6 + 0.4 * age),
                colour.gamma_multiply((3.0 - 3.0 * age).min(1.0)),
            );
            canvas.label(at, Align2::LEFT_CENTER, &fixed(damage, 0), theme::TITLE, colour);
        }
    }

    // Beside the figure's shins, since shots go above it and the computed pattern stands on its other side.
    let Some(shins) = canvas.place(on_wall(Point::new(FIGURE.half_width_m, 0.8 * FIGURE.bottom_m))) else { return };
    let (beside, health) = (shins + vec2(theme::WIDE, 0.0), figure.health_share(now_s) as f32);
    if let Some(kill) = kill {
        let text = if kill.shots == 1 { "One shot".into() } else { format!("Down in {} s", fixed(kill.took_s, 2)) };
        canvas.plate_if_room(beside + vec2(theme::WIDE, 0.0), Align2::LEFT_CENTER, &text, theme::LEAD, theme::PROBLEM);
    } else if health < 1.0 {
        let bar = Align2::LEFT_CENTER.anchor_size(beside, HEALTH_BAR);
        canvas.painter.rect_filled(bar.expand(1.5), 3.0, Color32::BLACK);
        canvas.painter.rect_filled(bar.with_max_x(bar.left() + health * bar.width()), 2.0, theme::PROBLEM);
    }
}
