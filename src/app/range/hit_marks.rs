//! What tells of a hit: the marker, the damage, the figure's health, and the time that a kill took.

use bevy::prelude::Res;
use bevy_egui::egui::{Align2, Color32, Rect, Shape, vec2};

use crate::{
    app::{
        gun::{ShownGun, on_wall},
        state::Presentation,
        widgets::{
            canvas::Canvas,
            theme::{self, paint, strong_font},
        },
    },
    report::{palette, words::fixed},
    sim::{Point, Zone, target::FIGURE},
};

const MARKER_S: f64 = 0.16;
const NUMBER_S: f64 = 0.9;
/// A damage number floats this many points to the right and upward.
const NUMBER_DRIFT: bevy_egui::egui::Vec2 = vec2(22.0, -46.0);
const HEALTH_BAR: bevy_egui::egui::Vec2 = vec2(48.0, 5.0);

pub(super) fn show(mut canvas: Canvas, shown: ShownGun, presentation: Res<Presentation>) {
    let (figure, now_s) = (&shown.wall.figure, shown.pose.time_s);
    if !presentation.shows_weapon {
        return;
    }
    let kill = figure.last_kill.filter(|_| figure.is_down(now_s));
    for hit in figure.hits.iter().filter(|hit| now_s - hit.time_s < NUMBER_S) {
        let colour = match hit.zone {
            _ if kill.is_some_and(|kill| kill.time_s == hit.time_s) => theme::PROBLEM,
            Zone::Head => paint(palette::YELLOW),
            _ => Color32::WHITE,
        };
        if now_s - hit.time_s < MARKER_S {
            let (centre, reach) = (canvas.line_of_aim(), if colour == Color32::WHITE { 16.0 } else { 20.0 });
            let ways = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)];
            canvas.painter.extend(
                ways.map(|way| Shape::line_segment([centre + way * 10.0, centre + way * reach], (2.2, colour))),
            );
        }
        let beside = canvas.place(on_wall(Point::new(FIGURE.half_width_m, hit.point.y_m)));
        if let Some((damage, at)) = hit.damage.zip(beside) {
            let age = ((now_s - hit.time_s) / NUMBER_S) as f32;
            let (at, colour) = (
                at + vec2(theme::PADDING, 0.0) + NUMBER_DRIFT * (2.0 * age).min(0.6 + 0.4 * age),
                colour.gamma_multiply((3.0 - 3.0 * age).min(1.0)),
            );
            canvas.painter.text(at, Align2::LEFT_CENTER, fixed(damage, 0), strong_font(theme::TITLE), colour);
        }
    }

    let Some(crown) = canvas.place(on_wall(Point::new(0.0, FIGURE.top_m))) else { return };
    let (above, health) = (crown - vec2(0.0, theme::PADDING), figure.health_share(now_s) as f32);
    if let Some(kill) = kill.filter(|_| canvas.view.contains(above)) {
        let text = if kill.shots == 1 { "One shot".into() } else { format!("Down in {} s", fixed(kill.took_s, 2)) };
        canvas.plate(above, Align2::CENTER_BOTTOM, &text, theme::LEAD, theme::PROBLEM);
    } else if health < 1.0 {
        let bar = Rect::from_center_size(above, HEALTH_BAR);
        canvas.painter.rect_filled(bar.expand(1.5), 3.0, Color32::BLACK);
        canvas.painter.rect_filled(bar.with_max_x(bar.left() + health * bar.width()), 2.0, theme::PROBLEM);
    }
}
