//! The computed pattern on the wall: its markers, its band, its lines and the ghost.

use std::f64::consts::TAU;

use bevy::prelude::*;

use super::{
    colour,
    ink::{Ink, Shape, sheet},
    seen::Views,
    stage::Stage,
    thing::{Finish, Geometry, Visible},
    view::{InView, OfMainView},
    viewpoint::Viewpoint,
};
use crate::{
    app::{
        gun::{ShownGun, baseline::Baseline, on_wall},
        state::{Director, Presentation, Settings},
    },
    report::palette,
    sim::{
        PatternMode, Point,
        pattern::{Pattern, Spot},
    },
};

/// More markers than this would run together, so a longer pattern goes on as its line alone.
const MAX_MARKERS: usize = 200;
/// How far to the left the overlay stands, as a share of the distance: about 11°.
const BESIDE: f64 = 0.2;

/// How far the main view's overlay is shifted to the side; `None` while it is hidden.
#[derive(Resource, Default)]
pub(crate) struct OverlayShift(pub Option<Point>);

/// With what it was last drawn from.
#[derive(Component)]
pub(super) struct Overlay(Option<Drawn>);

pub(super) fn spawn(stage: &mut Stage) {
    stage.add((Overlay(None), sheet(Finish::InkOnWall, 1.0)));
}

pub(super) fn shift(
    mut shift: ResMut<OverlayShift>,
    shown: ShownGun,
    settings: Res<Settings>,
    viewpoint: OfMainView<Viewpoint>,
    presentation: Res<Presentation>,
) {
    let x_m = if settings.overlay_beside { -BESIDE * shown.eye().distance_m / viewpoint.zoom } else { 0.0 };
    // In a drill the guide takes its place.
    shift.0 = (presentation.shows_pattern && shown.gun().rep().is_none()).then_some(Point::new(x_m, 0.0));
}

/// All that the overlay's look depends on.
#[derive(PartialEq)]
struct Drawn {
    gun: Entity,
    revision: u64,
    has_circles: bool,
    has_ghost: bool,
}

pub(super) fn draw(
    views: Views,
    shift: Res<OverlayShift>,
    settings: Res<Settings>,
    baseline: Res<Baseline>,
    director: Res<State<Director>>,
    mut overlays: Query<(&InView, &mut Overlay, &mut Geometry, &mut Transform, &mut Visible)>,
) {
    for seen in views.iter() {
        let Some((_, mut overlay, mut geometry, mut transform, mut visible)) =
            overlays.iter_mut().find(|it| seen.has(it.0))
        else {
            continue;
        };
        // A narrow view has no room beside the spray.
        let shift = if seen.is_main { shift.0 } else { Some(Point::ZERO) };
        let placed = transform.with_translation(transform.translation.with_x(shift.unwrap_or_default().x_m as f32));
        transform.set_if_neq(placed);
        visible.0 = shift.is_some();

        let (prediction, is_live) = (seen.gun.prediction(), *director != Director::Replay);
        let has_ghost = seen.is_main && is_live && baseline.before.is_some();
        let has_circles = settings.spread_circles;
        let wanted = Some(Drawn { gun: seen.gun.entity, revision: prediction.revision, has_circles, has_ghost });
        // A replay that goes back counts its revisions from the start again.
        if overlay.0 != wanted || !is_live {
            overlay.0 = wanted;
            let has_band = seen.is_main && prediction.mode == PatternMode::Bounds;
            let ghost = if has_ghost { baseline.ghost(&prediction.pattern) } else { Vec::new() };
            trace(&mut Ink::over(&mut geometry), &prediction.pattern, has_band, &ghost, has_circles);
        }
    }
}

fn trace(ink: &mut Ink, pattern: &Pattern, has_band: bool, ghost: &[Spot], circles: bool) {
    let place = |spot: &Spot| spot.wall.map(on_wall);
    let marks = &pattern.marks;
    let computed = |alpha| colour(palette::COMPUTED, alpha);
    if has_band {
        let rungs: Vec<[Vec3; 2]> =
            marks.iter().filter_map(|mark| Some([place(&mark.left)?, place(&mark.right)?])).collect();
        for pair in rungs.windows(2) {
            ink.fill([pair[0][0], pair[0][1], pair[1][1], pair[1][0]], computed(0.07));
        }
        ink.line(rungs.iter().map(|[left, _]| *left), 1.0, computed(0.3));
        ink.line(rungs.iter().map(|[_, right]| *right), 1.0, computed(0.3));
    }
    for path in &pattern.paths {
        ink.line(path.iter().filter_map(place), 0.8, computed(0.22));
    }
    // The ghost often lies right under the new path, so it is broad and ends in a bar of its own.
    let ghost: Vec<Vec3> = ghost.iter().filter_map(place).collect();
    ink.line(ghost.iter().copied(), 2.5, colour(palette::BEFORE, 0.16));
    if let Some(end) = ghost.last() {
        ink.mark(*end, 5.0, Shape::Ring, colour(palette::BEFORE, 0.6));
    }
    for mark in marks.iter().take(MAX_MARKERS).filter(|_| circles) {
        let Some((centre, radius_m)) = mark.spot.wall.zip(mark.spread_m) else { continue };
        let around = (0..=20).map(|step| (TAU * f64::from(step) / 20.0).sin_cos());
        ink.line(around.map(|(sin, cos)| on_wall(centre + Point::new(cos, sin) * radius_m)), 0.8, computed(0.3));
    }
    ink.line(marks.iter().filter_map(|mark| place(&mark.spot)), 1.0, computed(0.45));
    for at in marks.iter().take(MAX_MARKERS).filter_map(|mark| place(&mark.spot)) {
        ink.mark(at, 3.2, Shape::Ring, computed(1.0));
    }
}
