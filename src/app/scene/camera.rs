//! The camera: the shooter's eye, or an observer.

use bevy::{
    camera::{CameraOutputMode, ScalingMode, Viewport, visibility::RenderLayers},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::ClusterConfig,
    prelude::*,
};

use super::{colour, viewpoint::Viewpoint};
use crate::{
    app::{
        gun::{ShownGun, eye_position, on_wall, view::recoil_camera},
        state::{Graphics, OBSERVER_FIELD_DEG, Observer, Quality, Screen, Settings, ViewArea},
    },
    plugin::{RecoilCamera, orientation},
    report::palette,
    sim::{self, Eye, Point},
    view::CameraMode,
};

/// The place itself, which the side view leaves out.
pub(super) const SCENERY: RenderLayers = RenderLayers::layer(1);
/// This camera and the panels' draw into one picture, so both have the same of these.
pub(crate) const PLAIN_PICTURE: (Tonemapping, DebandDither, Msaa) =
    (Tonemapping::None, DebandDither::Disabled, Msaa::Off);
/// The panels' camera draws last, and is the only one that copies the picture to the window.
pub(crate) const PANELS_ORDER: isize = 1;

const NEAR_M: f32 = 0.05;
/// Beyond the sky's dome.
const FAR_M: f32 = 50_000.0;
/// The side view takes in all that is this far to either side of its centre.
const SIDE_DEPTH_M: f32 = 4_000.0;
/// An observer's camera stays above the ground.
const LOWEST_M: f32 = 0.2;

pub(super) fn spawn(mut commands: Commands) {
    let clear_color = ClearColorConfig::Custom(colour(palette::BACKGROUND, 1.0).into());
    // Drawing nothing while the library loads makes those frames quick, and the start with them.
    let camera = Camera { clear_color, is_active: false, output_mode: CameraOutputMode::Skip, ..default() };
    let follows = RecoilCamera::new(Entity::PLACEHOLDER);
    commands.spawn((Camera3d::default(), camera, ClusterConfig::Single, PLAIN_PICTURE, follows, SCENERY.with(0)));
}

pub(super) fn apply_quality(graphics: Res<Graphics>, mut cameras: Query<&mut Msaa>) {
    let samples = if graphics.0 == Quality::High { Msaa::Sample4 } else { Msaa::Off };
    for mut msaa in &mut cameras {
        msaa.set_if_neq(samples);
    }
}

pub(super) fn follow_shown_gun(mut camera: Single<&mut RecoilCamera>, shown: ShownGun, settings: Res<Settings>) {
    **camera = recoil_camera(shown.entity, &settings);
}

/// The plugin has put the camera at the shooter's eye. This moves it only for an observer, or between two stances.
pub(super) fn place(
    camera: Single<(&mut Transform, &RecoilCamera)>,
    shown: ShownGun,
    observer: Res<Observer>,
    viewpoint: Res<Viewpoint>,
) {
    let ((mut transform, recoil_camera), eye) = (camera.into_inner(), shown.eye());
    match observer.camera {
        CameraMode::FirstPerson if viewpoint.eye_y_m == eye.facing.y_m => {}
        CameraMode::FirstPerson => {
            // On its way, the eye looks at the same point of the wall as it will when it is there.
            let on_its_way = Eye { facing: Point::new(eye.facing.x_m, viewpoint.eye_y_m), ..eye };
            let (view, roll_deg) = recoil_camera.view(shown.pose);
            let view = eye.project(sim::Projection::Ray, view).map_or(view, |point| on_its_way.toward(point));
            *transform =
                Transform::from_translation(eye_position(on_its_way)).with_rotation(orientation(view, roll_deg));
        }
        CameraMode::Side => {
            *transform = Transform::from_translation(observer.centre).with_rotation(observer.rotation())
        }
        CameraMode::Orbit | CameraMode::Free => {
            let position = observer.centre + observer.backing();
            let above_ground = position.with_y(position.y.max(LOWEST_M));
            *transform = Transform::from_translation(above_ground).with_rotation(observer.rotation());
        }
    }
}

/// The space between the panels, kept inside the window however small that is.
fn viewport(view: &ViewArea, window: &Window) -> Viewport {
    let pixels = |at: Vec2| (at * window.scale_factor()).round().as_uvec2();
    let size = window.physical_size().max(UVec2::ONE);
    let low = pixels(view.rect.min).min(size - 1);
    Viewport { physical_position: low, physical_size: pixels(view.rect.max).clamp(low + 1, size) - low, ..default() }
}

pub(super) fn fit_to_view(
    mut camera: Single<&mut Camera, With<Camera3d>>,
    window: Single<&Window>,
    view: Res<ViewArea>,
    screen: Res<State<Screen>>,
) {
    camera.is_active = screen.has_view();
    camera.viewport = Some(viewport(&view, &window));
}

pub(super) fn set_lens(
    camera: Single<(&Camera, &Transform, &mut Projection, &mut RenderLayers), With<Camera3d>>,
    observer: Res<Observer>,
    shown: ShownGun,
    mut viewpoint: ResMut<Viewpoint>,
) {
    let (camera, transform, mut projection, mut layers) = camera.into_inner();
    let size = camera.viewport.as_ref().map_or(Vec2::ONE, |viewport| viewport.physical_size.as_vec2());
    let perspective = |field_deg: f32| {
        Projection::from(PerspectiveProjection { fov: field_deg.to_radians(), near: NEAR_M, far: FAR_M, ..default() })
    };
    *projection = match observer.camera {
        CameraMode::FirstPerson => perspective(viewpoint.field_deg as f32),
        CameraMode::Orbit | CameraMode::Free => perspective(OBSERVER_FIELD_DEG),
        CameraMode::Side => Projection::from(OrthographicProjection {
            scaling_mode: ScalingMode::FixedVertical { viewport_height: observer.span_m },
            near: -SIDE_DEPTH_M,
            far: SIDE_DEPTH_M,
            ..OrthographicProjection::default_3d()
        }),
    };
    projection.update(size.x, size.y);
    layers.set_if_neq(if observer.camera == CameraMode::Side { RenderLayers::default() } else { SCENERY.with(0) });
    viewpoint.position = transform.translation;
    viewpoint.clip_from_world = projection.get_clip_from_view() * transform.to_matrix().inverse();
    viewpoint.rotation = transform.rotation;

    // The point of the wall, and not the direction, since the eye may be on its way between two stances.
    let aim = match shown.eye().project(sim::Projection::Ray, shown.pose.aim) {
        Some(point) => on_wall(point) - transform.translation,
        None => orientation(shown.pose.aim, 0.0) * Vec3::NEG_Z,
    };
    let aim = transform.rotation.inverse() * aim;
    viewpoint.aim = aim.xy() / (-aim.z.min(-f32::EPSILON) * viewpoint.half_field_tan());
}
