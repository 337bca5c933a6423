//! The main view's camera: the shooter's eye, or an observer.

use bevy::prelude::*;

use super::{
    hold::Hold,
    site::Site,
    view::{MainView, Placement, View},
    viewpoint::Viewpoint,
};
use crate::{
    app::{
        gun::{ShownGun, eye_position, on_wall, view::recoil_camera},
        state::{Director, OBSERVER_FIELD_DEG, Observer, Screen, Settings, ViewArea},
    },
    plugin::{RecoilCamera, orientation},
    sim::{Eye, Point, Projection},
    view::CameraMode,
};

const NEAR_M: f32 = 0.05;
/// The side view takes in all that is this far to either side of its centre.
const SIDE_DEPTH_M: f32 = 4_000.0;
/// An observer's camera stays above the ground.
const LOWEST_M: f32 = 0.2;

/// What every view has besides its [`View`].
pub(super) fn camera() -> impl Bundle {
    (Transform::default(), Placement::default(), Viewpoint::default(), Hold::default(), Site::default())
}

/// Its depth is reversed, and has no far end.
pub(super) fn perspective(field_deg: f32, aspect: f32) -> Mat4 {
    Mat4::perspective_infinite_reverse_rh(field_deg.to_radians(), aspect, NEAR_M)
}

pub(super) fn spawn(mut commands: Commands) {
    let (view, follows) = (View::of(Entity::PLACEHOLDER), RecoilCamera::new(Entity::PLACEHOLDER));
    commands.spawn((MainView, view, camera(), follows));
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
            let view = eye.project(Projection::Ray, view).map_or(view, |point| on_its_way.toward(point));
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
    mut placement: Single<&mut Placement, With<MainView>>,
    window: Single<&Window>,
    view: Res<ViewArea>,
    screen: Res<State<Screen>>,
    director: Res<State<Director>>,
) {
    placement.is_shown = screen.has_view() && *director != Director::Demo;
    placement.pixels = view.in_pixels(&window);
}

pub(super) fn set_lens(
    camera: Single<(&Placement, &Transform, &mut Viewpoint), With<MainView>>,
    observer: Res<Observer>,
    shown: ShownGun,
) {
    let (placement, transform, mut viewpoint) = camera.into_inner();
    let lens = match observer.camera {
        CameraMode::FirstPerson => perspective(viewpoint.field_deg as f32, placement.aspect()),
        CameraMode::Orbit | CameraMode::Free => perspective(OBSERVER_FIELD_DEG, placement.aspect()),
        CameraMode::Side => {
            let half = Vec2::new(placement.aspect(), 1.0) * observer.span_m / 2.0;
            Mat4::orthographic_rh(-half.x, half.x, -half.y, half.y, SIDE_DEPTH_M, -SIDE_DEPTH_M)
        }
    };
    viewpoint.position = transform.translation;
    viewpoint.clip_from_world = lens * transform.to_matrix().inverse();
    viewpoint.rotation = transform.rotation;

    // The point of the wall, and not the direction, since the eye may be on its way between two stances.
    let aim = match shown.eye().project(Projection::Ray, shown.pose.aim) {
        Some(point) => on_wall(point) - transform.translation,
        None => orientation(shown.pose.aim, 0.0) * Vec3::NEG_Z,
    };
    let aim = transform.rotation.inverse() * aim;
    viewpoint.aim = aim.xy() / (-aim.z.min(-f32::EPSILON) * viewpoint.half_field_tan());
}
