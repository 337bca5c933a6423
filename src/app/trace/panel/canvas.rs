//! The picture with its holes numbered. It zooms and pans, and takes the clicks and strokes of the chosen tool.

use bevy_egui::egui::{
    self, Align2, Color32, ColorImage, Painter, Pos2, Rect, Response, Sense, Stroke, TextureHandle, TextureOptions, Ui,
    Vec2, pos2, vec2,
};

use crate::{
    app::{
        trace::{
            TraceRequest,
            tracing::{Measure, Tool, Traced, Tracing},
        },
        widgets::theme::{self, GAP, TIGHT, paint},
    },
    import::picture::{
        holes::{Holes, MOST_HOLES},
        order,
        screenshot::{Pixel, Screenshot},
    },
    report::palette,
};

/// In points on the screen: by how much a finger may miss a hole, and the least radius of a ring.
const REACH: f32 = 10.0;
const LEAST_RING: f32 = 5.0;
/// In points for each pixel of the picture.
const MOST_ZOOM: f32 = 16.0;
const MOST_FITTED_ZOOM: f32 = 4.0;
const ZOOM_PER_SCROLLED_POINT: f32 = 0.004;
/// The holes are framed with this share of the area around them.
const MARGIN_SHARE: f32 = 0.12;
const LONGEST_TEXTURE_SIDE: usize = 4096;
const INK: Color32 = paint(palette::YELLOW);

/// Where the picture lies on the screen.
#[derive(Clone, Copy, PartialEq)]
struct View {
    /// Of its top left corner.
    origin: Pos2,
    zoom: f32,
}

impl View {
    /// With this part of the picture in the middle of the area.
    fn framing(part: Rect, area: Rect, most_zoom: f32) -> Self {
        let zoom = (area.size() / part.size().max(Vec2::splat(1.0))).min_elem().min(most_zoom);
        Self { origin: area.center() - zoom * part.center().to_vec2(), zoom }
    }

    fn to_screen(self, place: Pixel) -> Pos2 {
        self.origin + self.zoom * vec2(place.x as f32, place.y as f32)
    }

    fn to_picture(self, at: Pos2) -> Pixel {
        let place = (at - self.origin) / self.zoom;
        Pixel { x: place.x.into(), y: place.y.into() }
    }
}

#[derive(Default)]
pub(in crate::app::trace) struct Canvas {
    /// With the number of its picture.
    texture: Option<(u32, TextureHandle)>,
    /// With what it was framed for: the picture, whether that had holes, and the area.
    view: Option<((u32, bool, Rect), View)>,
    stroke: Vec<Pixel>,
}

/// Every second pixel or fewer, if the picture is larger than a texture can be.
fn texture_of(ui: &Ui, picture: &Screenshot) -> TextureHandle {
    let longest = ui.input(|input| input.max_texture_side).min(LONGEST_TEXTURE_SIDE);
    let step = picture.width.max(picture.height).div_ceil(longest);
    let size = [picture.width, picture.height].map(|side| side.div_ceil(step));
    let colour = |index: usize| {
        let [red, green, blue] = picture.colour((index % size[0] * step) as isize, (index / size[0] * step) as isize);
        Color32::from_rgb(red, green, blue)
    };
    let image = ColorImage::new(size, (0..size[0] * size[1]).map(colour).collect());
    ui.ctx().load_texture("screenshot", image, TextureOptions::LINEAR)
}

impl Canvas {
    /// `progress` is that of a search that is running.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        tracing: &mut Tracing,
        progress: Option<f32>,
    ) -> Option<TraceRequest> {
        let shown = tracing.pictures.get_mut(tracing.shown)?;
        let (picture, has_holes) = (shown.picture.0.clone(), shown.holes.places.len() > 1);
        let whole = Rect::from_min_size(Pos2::ZERO, vec2(picture.width as f32, picture.height as f32));
        let all_of_it = View::framing(whole, area, MOST_FITTED_ZOOM);
        // Holes that are marked by hand leave the view where the user has put it.
        let is_by_hand = |(number, _, place): &(u32, bool, Rect)| {
            (*number, *place) == (shown.number, area) && shown.holes.places.len() <= 2
        };
        let subject = (shown.number, has_holes, area);
        let kept = self.view.filter(|(framed_for, _)| *framed_for == subject || is_by_hand(framed_for));
        let mut view = kept.map(|(_, view)| view).unwrap_or_else(|| {
            let holes = Rect::from_points(
                &shown.holes.places.iter().map(|hole| pos2(hole.x as f32, hole.y as f32)).collect::<Vec<_>>(),
            );
            if has_holes {
                View::framing(holes, area.shrink2(MARGIN_SHARE * area.size()), MOST_FITTED_ZOOM)
            } else {
                all_of_it
            }
        });

        let response = ui.interact(area, ui.id().with("picture"), Sense::click_and_drag());
        let draws =
            matches!(tracing.tool, Tool::Order | Tool::Ruler) && ui.input(|input| input.multi_touch().is_none());
        move_view(ui, &response, &mut view, !draws, all_of_it.zoom);
        let request = if draws {
            self.follow_stroke(ui, &response, view, tracing.tool, &mut shown.holes, &mut tracing.ruler);
            None
        } else {
            self.stroke.clear();
            let click = response.interact_pointer_pos().filter(|_| response.clicked() && progress.is_none());
            click
                .map(|at| view.to_picture(at))
                .filter(|click| picture.contains(*click))
                .and_then(|click| take_click(shown, tracing.tool, click, view))
        };

        self.texture.take_if(|(number, _)| *number != shown.number);
        let (_, texture) = self.texture.get_or_insert_with(|| (shown.number, texture_of(ui, &picture)));
        let painter = ui.painter_at(area);
        painter.rect_filled(area, theme::CORNER, theme::BACKGROUND);
        let on_screen = Rect::from_min_size(view.origin, view.zoom * whole.size());
        painter.image(texture.id(), on_screen, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        paint_holes(&painter, view, &shown.holes);
        let ruler = tracing.ruler.filter(|_| matches!(tracing.measure, Some(Measure::Angle | Measure::Length)));
        for line in [&self.stroke[..], ruler.as_ref().map_or(&[][..], |ends| &ends[..])] {
            painter.line(line.iter().map(|place| view.to_screen(*place)).collect(), Stroke::new(2.5, theme::COMPUTED));
        }
        plate(
            &painter,
            area.center_bottom() - vec2(0.0, GAP),
            Align2::CENTER_BOTTOM,
            &hint(shown, tracing.tool, progress),
            theme::BODY,
            theme::TEXT,
        );
        let button = Rect::from_min_size(area.min + vec2(GAP, GAP), vec2(110.0, 26.0));
        if view != all_of_it && ui.place(button, egui::Button::new("Whole picture")).clicked() {
            view = all_of_it;
        }
        self.view = Some((subject, view));
        request
    }

    fn follow_stroke(
        &mut self,
        ui: &Ui,
        response: &Response,
        view: View,
        tool: Tool,
        holes: &mut Holes,
        ruler: &mut Option<[Pixel; 2]>,
    ) {
        // A drag is only told from a click once it has gone some way.
        let start = ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started());
        let now = response.interact_pointer_pos().filter(|_| response.dragged() || response.drag_stopped());
        self.stroke.extend(start.into_iter().chain(now).map(|at| view.to_picture(at)));
        self.stroke.dedup();
        if let (Tool::Ruler, &[from, .., to]) = (tool, &self.stroke[..]) {
            (self.stroke, *ruler) = (vec![from], Some([from, to]));
        }
        if response.drag_stopped() {
            order::by_stroke(
                &mut holes.places,
                &std::mem::take(&mut self.stroke),
                f64::from(REACH / view.zoom).max(2.0 * holes.radius),
            );
        }
    }
}

/// The wheel or a pinch zooms about the pointer.
fn move_view(ui: &Ui, response: &Response, view: &mut View, drags: bool, least_zoom: f32) {
    let (pinch, scrolled, touch) =
        ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta.y, input.multi_touch()));
    if let Some(about) = touch.map(|touch| touch.center_pos).or(response.hover_pos()) {
        let zoom = (view.zoom * pinch * (ZOOM_PER_SCROLLED_POINT * scrolled).exp()).max(least_zoom).min(MOST_ZOOM);
        *view = View { origin: about + (view.origin - about) * (zoom / view.zoom), zoom };
    }
    view.origin +=
        touch.map_or(if drags { response.drag_delta() } else { Vec2::ZERO }, |touch| touch.translation_delta);
}

fn take_click(shown: &mut Traced, tool: Tool, click: Pixel, view: View) -> Option<TraceRequest> {
    let (leeway, Holes { places, radius }) = (f64::from(REACH / view.zoom), &mut shown.holes);
    let nearest = places.iter().copied().min_by(|a, b| a.distance(click).total_cmp(&b.distance(click)));
    let Some(nearest) = nearest else { return Some(TraceRequest::Find(click, leeway)) };
    let place = places.iter().position(|hole| *hole == nearest)?;
    match (tool, nearest.distance(click) <= leeway.max(*radius)) {
        (Tool::Twice, true) if places.get(place + 1) == Some(&nearest) => _ = places.remove(place),
        (Tool::Twice, true) => places.insert(place, nearest),
        (Tool::AddOrRemove, true) => places.retain(|hole| *hole != nearest),
        (Tool::AddOrRemove, false) if places.len() < MOST_HOLES => order::insert(places, click),
        _ => {}
    }
    None
}

fn hint(shown: &Traced, tool: Tool, progress: Option<f32>) -> String {
    let text = match (progress, tool) {
        (Some(progress), _) => return format!("Looking for the others… {:.0} %", 100.0 * progress),
        (_, Tool::Ruler) => "Drag between two points whose angle or distance you know",
        _ if shown.missed.is_some() && shown.holes.places.is_empty() => {
            "There is no hole there. Zoom in, and click the first hole"
        }
        _ if shown.holes.places.is_empty() => "Click the first hole",
        (_, Tool::AddOrRemove) => "Click to add a hole or to remove one · the wheel or a pinch zooms",
        (_, Tool::Twice) => "Click a hole that two shots made",
        (_, Tool::Order) => "Draw a stroke through the holes, in the order in which they were fired",
    };
    text.into()
}

fn plate(painter: &Painter, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
    let galley = painter.layout(text.into(), theme::strong_font(size), colour, painter.clip_rect().width() - 4.0 * GAP);
    let padding = vec2(TIGHT, if size > theme::SMALL { TIGHT } else { 0.0 });
    let area = anchor.anchor_size(at, galley.size() + 2.0 * padding);
    painter.rect_filled(area, TIGHT, Color32::from_black_alpha(200));
    painter.galley(area.min + padding, galley, colour);
}

fn paint_holes(painter: &Painter, view: View, holes: &Holes) {
    let ring = (1.5 * view.zoom * holes.radius as f32).max(LEAST_RING);
    let path: Vec<Pos2> = holes.places.iter().map(|hole| view.to_screen(*hole)).collect();
    for step in path.windows(2).filter(|step| step[0].distance(step[1]) > 2.0 * ring) {
        let out = ring * (step[1] - step[0]).normalized();
        painter.line_segment([step[0] + out, step[1] - out], (1.5, INK));
    }
    let (mut number, mut labelled) = (1, Vec::<Pos2>::new());
    for shots in path.chunk_by(|a, b| a == b) {
        painter.circle_stroke(shots[0], ring, (3.5, Color32::from_black_alpha(140)));
        painter.circle_stroke(shots[0], ring, (1.5, INK));
        // Zooming in makes room for the others.
        let is_crowded = |other: &Pos2| {
            (other.y - shots[0].y).abs() < 1.25 * theme::SMALL && (other.x - shots[0].x).abs() < 2.0 * theme::SMALL
        };
        if !labelled.iter().any(is_crowded) {
            let text = if shots.len() > 1 { format!("{number}, {}", number + 1) } else { number.to_string() };
            plate(painter, shots[0] + vec2(ring + TIGHT, 0.0), Align2::LEFT_CENTER, &text, theme::SMALL, INK);
            labelled.push(shots[0]);
        }
        number += shots.len();
    }
}
