//! Painting over the 3D view, at the places of things in the world.

use std::ops::Deref;

use bevy::{
    ecs::system::SystemParam,
    prelude::{Res, ResMut, Resource, Vec3},
};
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, text::LayoutJob, vec2};

use super::{PanelContext, theme};
use crate::{
    app::{
        scene::{view::OfMainView, viewpoint::Viewpoint},
        state::{Observer, Posing, Settings, ViewArea},
    },
    report::palette::{self, Colour},
    view::CameraMode,
};

const PLATE_PADDING: egui::Vec2 = vec2(theme::GAP, 3.0);
/// A plate looks this many small steps up and down for room.
const PLATE_STEPS: u8 = 40;
/// Blending is linear, so even this lets a bright sky show through a little.
const PLATE_OPACITY: f32 = 0.985;

/// The view in this pass, and what has been written on it so far.
#[derive(Resource)]
pub(crate) struct Sheet {
    pub painter: Painter,
    pub view: Rect,
    /// False while a screenshot is being taken.
    pub shows_hints: bool,
    /// The side view is a drawing, and follows the light theme. The range itself looks the same in both.
    is_light: bool,
    /// Where labels can be read: all of the view, unless a scope darkens most of it.
    readable: Rect,
    taken: Vec<Rect>,
}

impl Sheet {
    fn over(context: &PanelContext) -> Self {
        let painter = Painter::new(context.egui.clone(), egui::LayerId::background(), context.free);
        Self {
            painter,
            view: context.free,
            shows_hints: true,
            is_light: false,
            readable: context.free,
            taken: context.floats.clone(),
        }
    }

    /// A colour of the palette, as this view shows it. Any other stays as it is.
    pub fn tone(&self, colour: Color32) -> Color32 {
        let (red, green, blue, alpha) = colour.to_tuple();
        if self.is_light && alpha == u8::MAX {
            theme::paint(palette::on_light(Colour(red, green, blue)))
        } else {
            colour
        }
    }

    fn has_room_for(&self, area: Rect) -> bool {
        self.view.contains_rect(area) && !self.taken.iter().any(|taken| taken.intersects(area))
    }
}

impl Default for Sheet {
    fn default() -> Self {
        Self::over(&PanelContext::default())
    }
}

pub(crate) fn begin(
    context: Res<PanelContext>,
    mut sheet: ResMut<Sheet>,
    mut view: ResMut<ViewArea>,
    posing: Res<Posing>,
    settings: Res<Settings>,
    observer: Res<Observer>,
) {
    let is_light = settings.light_theme && observer.camera == CameraMode::Side;
    *sheet = Sheet { shows_hints: !posing.0, is_light, ..Sheet::over(&context) };
    view.buttons.clear();
}

/// Paints over the view, and keeps labels off each other.
#[derive(SystemParam)]
pub(crate) struct Canvas<'w, 's> {
    sheet: ResMut<'w, Sheet>,
    pub viewpoint: OfMainView<'w, 's, Viewpoint>,
}

impl Deref for Canvas<'_, '_> {
    type Target = Sheet;

    fn deref(&self) -> &Sheet {
        &self.sheet
    }
}

impl Canvas<'_, '_> {
    /// A point's place on screen, unless it is behind the camera.
    pub fn place(&self, point: Vec3) -> Option<Pos2> {
        self.viewpoint.project(point).map(|at| self.view.center() + vec2(at.x, -at.y) * self.view.size() / 2.0)
    }

    pub fn line_of_aim(&self) -> Pos2 {
        self.view.center() + vec2(self.viewpoint.aim.x, -self.viewpoint.aim.y) * self.view.height() / 2.0
    }

    pub fn line(&self, ends: [Vec3; 2], width: f32, colour: Color32) {
        if let Some([Some(from), Some(to)]) = self.viewpoint.clip(ends).map(|ends| ends.map(|end| self.place(end))) {
            self.painter.line_segment([from, to], (width, self.tone(colour)));
        }
    }

    /// A line through all these points.
    pub fn path(&self, points: &[Vec3], width: f32, colour: Color32) {
        for pair in points.windows(2) {
            self.line([pair[0], pair[1]], width, colour);
        }
    }

    pub fn reserve(&mut self, area: Rect) {
        self.sheet.taken.push(area);
    }

    pub fn keep_within(&mut self, area: Rect) {
        self.sheet.readable = area;
    }

    /// Writes a label if it fits inside the view and beside the earlier ones, and tells whether it did.
    pub fn label(&mut self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) -> bool {
        // Laid out without its colour, a label that fades is laid out only once.
        let galley = self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), Color32::PLACEHOLDER);
        let area = anchor.anchor_size(at, galley.size());
        let fits = self.has_room_for(area) && self.readable.contains_rect(area);
        if fits {
            self.painter.galley(area.min, galley, self.tone(colour));
            self.reserve(area.expand(1.0));
        }
        fits
    }

    /// The same on a dark plate.
    pub fn plate_if_room(&mut self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
        let text_size = self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), colour).size();
        let area = anchor.anchor_size(at, text_size + 2.0 * PLATE_PADDING);
        if self.has_room_for(area) && self.readable.contains_rect(area) {
            self.plate(at, anchor, text, size, colour);
        }
    }

    /// A label on a dark plate, which is moved to stay inside the view and off earlier ones.
    pub fn plate(&mut self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
        let (widest, colour) = (self.view.width() - 4.0 * PLATE_PADDING.x, self.tone(colour));
        let galley = self.painter.layout(text.to_owned(), FontId::proportional(size), colour, widest);
        let wanted = anchor.anchor_size(at, galley.size() + 2.0 * PLATE_PADDING);
        let inward =
            (self.view.min - wanted.min).max(egui::Vec2::ZERO) + (self.view.max - wanted.max).min(egui::Vec2::ZERO);
        let inside = wanted.translate(inward);
        let steps = (0..=PLATE_STEPS).flat_map(|step| [f32::from(step), -f32::from(step)]);
        let area = steps
            .map(|step| inside.translate(vec2(0.0, step * theme::TIGHT)))
            .find(|area| self.has_room_for(*area))
            .unwrap_or(inside);
        self.painter.rect_filled(area, theme::CORNER, self.tone(theme::BACKGROUND).gamma_multiply(PLATE_OPACITY));
        self.painter.galley(area.min + PLATE_PADDING, galley, colour);
        self.reserve(area);
    }

    /// Text of several styles on a roomier plate, which stays where it is put.
    pub fn card(&mut self, at: Pos2, anchor: Align2, mut text: LayoutJob, widest: f32) {
        let padding = vec2(theme::PADDING, theme::TIGHT + 1.0);
        text.wrap.max_width = widest;
        let galley = self.painter.layout_job(text);
        let area = anchor.anchor_size(at, galley.size() + 2.0 * padding);
        self.painter.rect_filled(area, theme::CORNER + 2, theme::BACKGROUND.gamma_multiply(PLATE_OPACITY));
        self.painter.galley(area.min + padding, galley, theme::TEXT);
        self.reserve(area);
    }
}
