//! The gun on screen, and where it stands in the world.

use bevy::{ecs::query::QueryData, math::DVec3, prelude::*};

use super::wall::TargetWall;
use crate::{
    app::state::{Director, Player, Settings},
    plugin::{GunPose, GunState, PredictedPattern},
    session::prediction::Prediction,
    sim::{Event, Eye, Gun, Point, STANDING_EYE_M, Shot, motion::ModelPose},
};

/// On the one gun that the main view, the overlay and the panels show.
#[derive(Component)]
pub(crate) struct Shown;

/// On a gun of the demo's, which has a view of its own.
#[derive(Component)]
pub(crate) struct InDemo;

/// On a gun that is heard in place of the shown one.
#[derive(Component)]
pub(crate) struct Heard {
    /// The gun's seconds for each real one.
    pub speed: f64,
}

/// How far from the wall this gun's firing line is. Walking leaves it behind.
#[derive(Component)]
pub(crate) struct FiringLine(pub f64);

/// A gun with all that it has put on the wall, to read.
#[derive(QueryData)]
pub(crate) struct GunView {
    pub entity: Entity,
    pub state: &'static GunState,
    pub pose: &'static GunPose,
    pub wall: &'static TargetWall,
    pub firing_line: &'static FiringLine,
    pattern: &'static PredictedPattern,
}

pub(crate) type ShownGun<'w, 's> = Single<'w, 's, GunView, With<Shown>>;

impl GunViewItem<'_, '_> {
    pub fn gun(&self) -> &Gun {
        &self.state.gun
    }

    pub fn prediction(&self) -> &Prediction {
        &self.pattern.prediction
    }

    pub fn eye(&self) -> Eye {
        self.state.gun.eye()
    }

    /// How far the kick has moved the weapon's model, by as much as the user wants to see.
    pub fn model(&self, settings: &Settings) -> ModelPose {
        let ModelPose { translation_cm, rotation_deg } = self.pose.model;
        let scaled = |axes: [f64; 3]| axes.map(|value| value * settings.share_of(settings.weapon_motion));
        ModelPose { translation_cm: scaled(translation_cm), rotation_deg: scaled(rotation_deg) }
    }

    /// Those of this frame.
    pub fn shots(&self) -> impl Iterator<Item = &Shot> {
        self.state.log.iter().filter_map(|entry| if let Event::Shot(shot) = &entry.event { Some(shot) } else { None })
    }
}

/// The world has the wall in the plane z = 0 and the ground in y = 0. The shooter looks along −z.
pub(crate) fn on_wall(point: Point) -> Vec3 {
    DVec3::new(point.x_m, point.y_m + STANDING_EYE_M, 0.0).as_vec3()
}

pub(crate) fn eye_position(eye: Eye) -> Vec3 {
    on_wall(eye.facing) + Vec3::Z * eye.distance_m as f32
}

pub(super) fn choose(
    mut commands: Commands,
    director: Res<State<Director>>,
    guns: Query<(Entity, Has<Player>, Has<Shown>), (With<GunState>, Without<InDemo>)>,
) {
    for (gun, is_player, is_shown) in &guns {
        let should_show = is_player != (*director == Director::Replay);
        if should_show && !is_shown {
            commands.entity(gun).insert(Shown);
        } else if is_shown && !should_show {
            commands.entity(gun).remove::<Shown>();
        }
    }
}

/// On the range the gun's own state says where the shooter stands, and the entity is put there for the camera.
pub(super) fn stand_at_eye(mut guns: Query<(&GunState, &mut Transform)>) {
    for (state, mut transform) in &mut guns {
        transform.translation = eye_position(state.gun.eye());
    }
}
