//! The computed pattern on the wall: an entity for each marker, and one for the band, the lines and the ghost.

use std::f64::consts::TAU;

use bevy::prelude::*;

use super::{
    colour,
    ink::{Ink, Inks, Shape, sheet},
    shown_if,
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

/// How far the overlay is shifted to the side; `None` while it is hidden.
#[derive(Resource, Default)]
pub(crate) struct OverlayShift(pub Option<Point>);

#[derive(Component)]
pub(super) struct Overlay;

#[derive(Component)]
pub(super) struct Lines;

/// The computed point of the shot with this index.
#[derive(Component)]
pub(super) struct Marker(usize);

pub(super) fn spawn(mut commands: Commands, inks: Res<Inks>, mut meshes: ResMut<Assets<Mesh>>) {
    let mut ring = Ink::default();
    ring.mark(Vec3::ZERO, 3.2, Shape::Ring, colour(palette::COMPUTED, 1.0));
    let ring = meshes.add(ring.mesh());
    commands.spawn((Overlay, Transform::default(), Visibility::Hidden)).with_children(|overlay| {
        overlay.spawn((Lines, sheet(meshes.add(Ink::default().mesh()), &inks.on_wall, 1.0)));
        for index in 0..MAX_MARKERS {
            overlay.spawn((Marker(index), Visibility::Hidden, sheet(ring.clone(), &inks.on_wall, 2.0)));
        }
    });
}

pub(super) fn shift(
    mut shift: ResMut<OverlayShift>,
    shown: ShownGun,
    settings: Res<Settings>,
    viewpoint: Res<Viewpoint>,
    presentation: Res<Presentation>,
) {
    let x_m = if settings.overlay_beside { -BESIDE * shown.eye().distance_m / viewpoint.zoom } else { 0.0 };
    let is_shown = presentation.shows_pattern && !shown.wall.shows_demo;
    shift.0 = is_shown.then_some(Point::new(x_m, 0.0));
}

pub(super) fn place(shift: Res<OverlayShift>, overlay: Single<(&mut Transform, &mut Visibility), With<Overlay>>) {
    let (mut transform, mut visibility) = overlay.into_inner();
    transform.set_if_neq(Transform::from_xyz(shift.0.unwrap_or_default().x_m as f32, 0.0, 0.0));
    visibility.set_if_neq(shown_if(shift.0.is_some()));
}

/// All that the overlay's look depends on.
#[derive(PartialEq)]
pub(super) struct Drawn {
    gun: Entity,
    revision: u64,
    has_circles: bool,
    has_ghost: bool,
}

pub(super) fn draw(
    shown: ShownGun,
    settings: Res<Settings>,
    baseline: Res<Baseline>,
    director: Res<State<Director>>,
    lines: Single<&Mesh3d, With<Lines>>,
    mut markers: Query<(&Marker, &mut Transform, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut drawn: Local<Option<Drawn>>,
) {
    let (prediction, is_live) = (shown.prediction(), *director != Director::Replay);
    let wanted = Some(Drawn {
        gun: shown.entity,
        revision: prediction.revision,
        has_circles: settings.spread_circles,
        has_ghost: baseline.before.is_some(),
    });
    // A replay that goes back counts its revisions from the start again.
    if *drawn == wanted && is_live {
        return;
    }
    *drawn = wanted;
    let ghost = if is_live { baseline.ghost(&prediction.pattern) } else { Vec::new() };
    Ink::redraw(&mut meshes, &lines, |ink| {
        trace(ink, &prediction.pattern, prediction.mode, &ghost, settings.spread_circles);
    });
    for (marker, mut transform, mut visibility) in &mut markers {
        let point = prediction.pattern.marks.get(marker.0).and_then(|mark| mark.spot.wall);
        visibility.set_if_neq(shown_if(point.is_some()));
        if let Some(point) = point {
            transform.translation = on_wall(point).with_z(transform.translation.z);
        }
    }
}

fn trace(ink: &mut Ink, pattern: &Pattern, mode: PatternMode, ghost: &[Spot], circles: bool) {
    let place = |spot: &Spot| spot.wall.map(on_wall);
    let marks = &pattern.marks;
    let computed = |alpha| colour(palette::COMPUTED, alpha);
    if mode == PatternMode::Bounds {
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
}
