//! The main view's camera: the shooter's eye, or an observer.

use bevy::{
    camera::{CameraOutputMode, ScalingMode, Viewport},
    prelude::*,
};

use super::{
    colour,
    hold::Hold,
    render::Pass,
    site::Site,
    view::{MainView, View},
    viewpoint::Viewpoint,
};
use crate::{
    app::{
        gun::{ShownGun, eye_position, on_wall, view::recoil_camera},
        state::{Director, Graphics, OBSERVER_FIELD_DEG, Observer, Quality, Screen, Settings, ViewArea},
    },
    plugin::{RecoilCamera, orientation},
    report::palette,
    sim::{self, Eye, Point},
    view::CameraMode,
};

/// The panels' camera draws last, and is the only one that copies the picture to the window.
pub(crate) const PANELS_ORDER: isize = 1;

const NEAR_M: f32 = 0.05;
/// Beyond the sky's dome.
const FAR_M: f32 = 50_000.0;
/// The side view takes in all that is this far to either side of its centre.
const SIDE_DEPTH_M: f32 = 4_000.0;
/// An observer's camera stays above the ground.
const LOWEST_M: f32 = 0.2;

/// Of those that draw into one picture, only the first may clear it.
pub(super) fn range_camera(order: isize, is_first: bool) -> impl Bundle {
    let background = ClearColorConfig::Custom(colour(palette::BACKGROUND, 1.0).into());
    let clear_color = if is_first { background } else { ClearColorConfig::None };
    // Drawing nothing while the library loads makes those frames quick, and the start with them.
    let camera = Camera { order, clear_color, is_active: false, output_mode: CameraOutputMode::Skip, ..default() };
    let measures = (Viewpoint::default(), Hold::default(), Site::default());
    (Pass::View.camera(camera), measures)
}

pub(super) fn perspective(field_deg: f32) -> Projection {
    Projection::from(PerspectiveProjection { fov: field_deg.to_radians(), near: NEAR_M, far: FAR_M, ..default() })
}

pub(super) fn spawn(mut commands: Commands) {
    let (view, follows) = (View::of(Entity::PLACEHOLDER), RecoilCamera::new(Entity::PLACEHOLDER));
    commands.spawn((MainView, view, range_camera(0, true), follows));
}

pub(super) fn apply_quality(graphics: Res<Graphics>, mut cameras: Query<&mut Msaa>) {
    let samples = if graphics.0 == Quality::High { Msaa::Sample4 } else { Msaa::Off };
    for mut msaa in &mut cameras {
        msaa.set_if_neq(samples);
    }
}

pub(super) fn follow_shown_gun(
    camera: Single<(&mut RecoilCamera, &mut View)>,
    shown: ShownGun,
    area: Res<ViewArea>,
    observer: Res<Observer>,
    settings: Res<Settings>,
) {
    let (mut camera, mut view) = camera.into_inner();
    *camera = recoil_camera(shown.entity, &settings);
    *view = View {
        gun: shown.entity,
        ink_scale: area.pixels_per_point,
        shows_scenery: observer.camera != CameraMode::Side,
    };
}

/// The plugin has put the camera at the shooter's eye. This moves it only for an observer, or between two stances.
pub(super) fn place(
    camera: Single<(&mut Transform, &RecoilCamera, &Viewpoint)>,
    shown: ShownGun,
    observer: Res<Observer>,
) {
    let ((mut transform, recoil_camera, viewpoint), eye) = (camera.into_inner(), shown.eye());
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

pub(super) fn fit_to_view(
    mut camera: Single<&mut Camera, With<MainView>>,
    window: Single<&Window>,
    view: Res<ViewArea>,
    screen: Res<State<Screen>>,
    director: Res<State<Director>>,
    settings: Res<Settings>,
) {
    let pixels = view.in_pixels(&window);
    // Only the side view has no sky to hide it.
    let ground = if settings.light_theme { palette::on_light(palette::BACKGROUND) } else { palette::BACKGROUND };
    camera.clear_color = ClearColorConfig::Custom(colour(ground, 1.0).into());
    camera.is_active = screen.has_view() && *director != Director::Demo;
    camera.viewport = Some(Viewport { physical_position: pixels.min, physical_size: pixels.size(), ..default() });
}

pub(super) fn set_lens(
    camera: Single<(&Camera, &Transform, &mut Projection, &mut Viewpoint), With<MainView>>,
    observer: Res<Observer>,
    shown: ShownGun,
) {
    let (camera, transform, mut projection, mut viewpoint) = camera.into_inner();
    let size = camera.viewport.as_ref().map_or(Vec2::ONE, |viewport| viewport.physical_size.as_vec2());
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
