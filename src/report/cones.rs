//! How far set-ups hold a body, seen from the side: each one's cone of fire, and the figure where the two meet.

use super::{
    chart::round_step,
    palette::{self, Colour},
    picture::{Anchor, Font, Mark, Picture, Xy},
    words::{count, holds, metres, trimmed},
};
use crate::{
    analysis::{
        Scenario,
        holds::{HELD_SHARE, cone_radius_m, counted_shots, holds_m},
    },
    model::Shape,
    sim::target::{BODY, FIGURE, HEAD},
};

const WIDTH: f64 = 1200.0;
const MARGIN: f64 = 40.0;
const LANES_TOP: f64 = 128.0;
/// The lanes share this height, and none takes more than half.
const LANES_HEIGHT: f64 = 500.0;
const FOOT: f64 = 47.0;
/// Where the muzzle is, and where the furthest figure stands.
const LANE_X: (f64, f64) = (MARGIN + 130.0, WIDTH - MARGIN - 230.0);
/// A lane's height in metres. Heights are drawn far larger than distances, or the cone would be a line.
const LANE_M: f64 = 2.5;
/// The bullseye is this far below the lane's top.
const AIM_BELOW_TOP_M: f64 = 1.05;

const HEADLINE: Font = Font::strong(36.0);
const SUBTITLE: Font = Font::plain(20.0);
const NAME: Font = Font::strong(19.0);
const DISTANCE: Font = Font::strong(32.0);
const SMALL: Font = Font::plain(16.0);

pub(crate) struct Lane {
    pub name: String,
    pub colour: Colour,
    pub scenario: Scenario,
}

/// There is at least one lane, and all have the first one's hand.
pub(crate) fn picture(lanes: &[Lane]) -> Picture {
    let height = LANES_HEIGHT / lanes.len().max(2) as f64;
    let foot_y = LANES_TOP + height * lanes.len() as f64;
    let mut picture = Picture::new([WIDTH, foot_y + FOOT], palette::BACKGROUND);
    let (first, width) = (&lanes[0].scenario, WIDTH - 2.0 * MARGIN);
    let rule = format!(
        "Up to there, {} % of the first {} hit the body or the head, with a pull that is up to {} % off",
        100.0 * HELD_SHARE,
        count(counted_shots(first) as usize, "shot"),
        trimmed(100.0 * first.hand_error, 0),
    );
    picture.text("How far it holds a body", [MARGIN, 66.0], Anchor::Start, HEADLINE, palette::TEXT);
    picture.text_within(width, &rule, [MARGIN, 100.0], Anchor::Start, SUBTITLE, palette::MUTED);

    let distances_m: Vec<Option<u32>> = lanes.iter().map(|lane| holds_m(&lane.scenario)).collect();
    let furthest_m = f64::from(distances_m.iter().flatten().copied().max().unwrap_or(1));
    let x_of = |distance_m: f64| LANE_X.0 + (LANE_X.1 - LANE_X.0) * distance_m / furthest_m;
    let step_m = round_step(furthest_m / 6.0);
    for mark_m in (0..).map(|mark| f64::from(mark) * step_m).take_while(|mark_m| *mark_m <= furthest_m) {
        picture.line([[x_of(mark_m), LANES_TOP], [x_of(mark_m), foot_y]], 1.0, palette::GRID);
        let label = format!("{} m", trimmed(mark_m, 1));
        picture.text(&label, [x_of(mark_m), foot_y + 24.0], Anchor::Middle, SMALL, palette::MUTED);
    }
    for (index, (lane, held_m)) in lanes.iter().zip(distances_m).enumerate() {
        let top = LANES_TOP + height * index as f64;
        draw_lane(&mut picture, lane, held_m.map(|held_m| (held_m, x_of(held_m.into()))), top, height / LANE_M);
    }
    picture
}

/// `held` is the distance and its x.
fn draw_lane(picture: &mut Picture, lane: &Lane, held: Option<(u32, f64)>, top: f64, pixels_per_m: f64) {
    let y_of = |above_aim_m: f64| top + (AIM_BELOW_TOP_M - above_aim_m) * pixels_per_m;
    let (aim_y, weapon_size) = (y_of(0.0), [LANE_X.0 - MARGIN, 56.0]);
    picture.outline(&Shape::of(&lane.scenario.loadout), [MARGIN, aim_y - 22.0], weapon_size, lane.colour);
    picture.text_within(LANE_X.1 - MARGIN, &lane.name, [MARGIN, aim_y - 30.0], Anchor::Start, NAME, lane.colour);
    let Some((held_m, x)) = held else {
        return picture.text(&holds(None), [LANE_X.0 + 16.0, aim_y + 6.0], Anchor::Start, NAME, palette::TEXT);
    };
    let plate = |half_width_m: f64, bottom_m, top_m| {
        let corners: [Xy; 2] = [[x, y_of(top_m)], [x + 2.0 * half_width_m * pixels_per_m, y_of(bottom_m)]];
        Mark::Plate { corners, radius: 0.07 * pixels_per_m }
    };
    picture.add(plate(0.1, FIGURE.bottom_m, BODY.bottom_m), palette::HOVERED);
    picture.add(plate(0.13, BODY.bottom_m, BODY.top_m), palette::BEFORE);
    picture.add(plate(0.11, HEAD.bottom_m + 0.02, HEAD.top_m), palette::BEFORE);

    let radius_m = cone_radius_m(&lane.scenario, held_m);
    let [upper, lower] = [radius_m, -radius_m].map(|edge_m| [x, y_of(edge_m.clamp(-AIM_BELOW_TOP_M, AIM_BELOW_TOP_M))]);
    picture.marks.push(((Mark::Polygon(vec![[LANE_X.0, aim_y], upper, lower]), 0.3), lane.colour));
    picture.line([upper, [LANE_X.0, aim_y], lower], 2.0, lane.colour);
    let words_x = x + 0.26 * pixels_per_m + 14.0;
    picture.text(&format!("{held_m} m"), [words_x, aim_y + 4.0], Anchor::Start, DISTANCE, palette::TEXT);
    let cone = format!("a cone of {}", metres(2.0 * radius_m));
    picture.text(&cone, [words_x, aim_y + 28.0], Anchor::Start, SMALL, palette::MUTED);
}
