//! What a web page is told: that the range is ready, and, if a script of the page asks, all that is on screen.

use bevy::prelude::*;
use bevy_egui::{EguiFullOutput, PrimaryEguiContext, egui};
use serde_json::json;

use super::PanelContext;
use crate::{
    app::{gun::ShownGun, state::Controls},
    platform,
};

/// The first frame lays the panels out, and the second fits the view between them.
const FRAMES_TO_READY: u32 = 2;

/// A piece of painted text.
pub(crate) struct Painted {
    pub text: String,
    /// The part that is in sight.
    pub area: egui::Rect,
}

/// Adds the text in a shape, as far as `clip` lets it show.
pub(crate) fn gather_text(shape: &egui::Shape, clip: egui::Rect, found: &mut Vec<Painted>) {
    match shape {
        egui::Shape::Vec(shapes) => shapes.iter().for_each(|shape| gather_text(shape, clip, found)),
        egui::Shape::Text(shape) => {
            // In a row that wraps, a label begins with the room that the controls before it take.
            let (lines, ink) = (shape.galley.rect, shape.galley.mesh_bounds);
            let area = lines.with_min_x(lines.left().max(ink.left())).translate(shape.pos.to_vec2()).intersect(clip);
            if area.is_positive() {
                found.push(Painted { text: shape.galley.text().replace('\n', " "), area });
            }
        }
        _ => {}
    }
}

pub(crate) fn announce_ready(mut frames: Local<u32>) {
    *frames = frames.saturating_add(1);
    if *frames == FRAMES_TO_READY {
        platform::announce_ready();
    }
}

pub(crate) fn publish(
    output: Single<&EguiFullOutput, With<PrimaryEguiContext>>,
    panels: Res<PanelContext>,
    shown: ShownGun,
    controls: Res<Controls>,
    mut frame: Local<u64>,
) {
    let mut painted = Vec::new();
    for clipped in output.0.iter().flat_map(|output| &output.shapes) {
        gather_text(&clipped.shape, clipped.clip_rect, &mut painted);
    }
    let texts = painted.into_iter().map(|Painted { text, area }| {
        let area = panels.to_window(area);
        json!({ "text": text, "x": area.min.x, "y": area.min.y, "width": area.width(), "height": area.height() })
    });
    let holes = shown.wall.sprays.back().into_iter().flat_map(|spray| spray.holes());
    let gun = shown.gun();
    *frame += 1;
    let screen = json!({
        "frame": *frame,
        "aiming": controls.aiming,
        "seed": gun.seed(),
        "setup": {
            "loadout": gun.loadout().build.id(),
            "stance": gun.conditions().stance.id(),
            "distance_m": shown.eye().distance_m,
        },
        "time_s": shown.pose.time_s,
        "hand_deg": shown.pose.hand,
        "pinch_zoom": controls.pinch_zoom,
        "ammo": shown.pose.ammo,
        "holes": holes.map(|hole| [hole.x_m, hole.y_m]).collect::<Vec<_>>(),
        "texts": texts.collect::<Vec<_>>(),
    });
    platform::publish(&screen.to_string());
}
