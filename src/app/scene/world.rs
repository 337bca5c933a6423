//! The place: it is laid out again whenever the firing line moves.

use bevy::{camera::visibility::NoFrustumCulling, prelude::*};

use super::{
    props, redraw, shown_if,
    solid::{Finish, Surface},
};
use crate::{
    analysis::lesson::CameraMode as Camera,
    app::{
        RangeSystems,
        camera::{Observer, SCENERY, Sight, eye_position, mix_layers, orientation},
        engine::Graphics,
        range::{Range, board::WallSize, demo::Demo},
        settings::Quality,
        ui::Learn,
    },
    report::chart::round_step,
    sim::Angles,
    weapon::Stance,
};

/// The measures of the place.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(in crate::app) struct Site {
    pub station_m: f64,
    pub wall: WallSize,
    pub grid_m: f64,
    detailed: bool,
}

impl Site {
    /// Each distance board's distance from the firing line, the middle of its face, and its height.
    pub fn boards(&self) -> impl Iterator<Item = (f64, Vec3, f32)> {
        let mut marks = [1000.0, 500.0, 200.0, 100.0, 50.0, 20.0, 10.0, 5.0]
            .into_iter()
            .filter(|mark_m| *mark_m < 0.9 * self.station_m);
        // Beyond 50 m they would all stand on the horizon, one behind the other.
        let marks = marks.next().into_iter().chain(marks.filter(|mark_m| *mark_m <= 20.0));
        // Each is as large on screen as the others, and stands clear of the wall.
        marks.zip([-0.58, -0.6, -0.56]).map(|(mark_m, side)| {
            let (reach, height) = (mark_m as f32, 0.042 * mark_m as f32);
            (mark_m, Vec3::new(side * reach, 0.25 + 0.6 * height, (self.station_m - mark_m) as f32), height)
        })
    }
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Part {
    Sky,
    Ground,
    Wall,
    Landscape,
    FiringLine,
}

#[derive(Component)]
struct Shooter(Stance);

/// The measures alone, which need no renderer.
pub(in crate::app) fn site_plugin(app: &mut App) {
    app.insert_resource(Site { station_m: 0.0, wall: WallSize::at(0.0), grid_m: 1.0, detailed: false });
    app.add_systems(Update, survey.after(mix_layers).in_set(RangeSystems::Camera));
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(site_plugin).add_systems(Startup, spawn);
    app.add_systems(
        Update,
        (lay_out.run_if(resource_changed::<Site>), pose_shooter, clear_the_line).in_set(RangeSystems::Show),
    );
}

fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<Surface>>) {
    let [solid, ground, wall] =
        [Finish::Solid, Finish::Ground, Finish::Wall].map(|finish| materials.add(Surface::new(finish)));
    for (part, material) in [
        (Part::Wall, &wall),
        (Part::FiringLine, &solid),
        (Part::Landscape, &solid),
        (Part::Ground, &ground),
        (Part::Sky, &solid),
    ] {
        let mesh = if part == Part::Sky { props::sky() } else { default() }.mesh();
        commands.spawn((part, Mesh3d(meshes.add(mesh)), MeshMaterial3d(material.clone()), NoFrustumCulling, SCENERY));
    }
    for stance in Stance::ALL {
        commands.spawn((
            Shooter(stance),
            Mesh3d(meshes.add(props::shooter(stance).mesh())),
            MeshMaterial3d(solid.clone()),
            Visibility::Hidden,
        ));
    }
}

fn survey(mut site: ResMut<Site>, range: Res<Range>, sight: Res<Sight>, learn: Res<Learn>, graphics: Res<Graphics>) {
    let (station_m, distance_m) = (range.shown_station_m(), range.pose().eye.distance_m);
    site.set_if_neq(Site {
        station_m,
        wall: WallSize::at(station_m.max(distance_m.floor())),
        grid_m: learn.grid_m().unwrap_or_else(|| round_step(distance_m / (30.0 * sight.zoom))),
        detailed: graphics.0 > Quality::Low,
    });
}

fn lay_out(
    site: Res<Site>,
    parts: Query<(&Part, &Mesh3d, &MeshMaterial3d<Surface>)>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<Surface>>),
) {
    for (part, mesh, material) in &parts {
        let solid = match part {
            Part::Sky => continue,
            Part::Ground => props::ground(&site),
            Part::Wall => props::wall_face(&site),
            Part::Landscape => props::landscape(&site, if site.detailed { 260 } else { 90 }),
            Part::FiringLine => props::firing_line(site.station_m as f32),
        };
        redraw(&mut meshes, mesh, solid.mesh());
        materials
            .get_mut(&material.0)
            .iter_mut()
            .for_each(|surface| surface.lay_out(site.grid_m, site.station_m, site.detailed));
    }
}

/// The demo steps sideways, where the sandbags would be in its way.
fn clear_the_line(demo: Res<Demo>, mut parts: Query<(&Part, &mut Visibility)>) {
    for (_, mut visibility) in parts.iter_mut().filter(|(part, _)| **part == Part::FiringLine) {
        visibility.set_if_neq(shown_if(!demo.is_running()));
    }
}

fn pose_shooter(
    range: Res<Range>,
    observer: Res<Observer>,
    mut figures: Query<(&Shooter, &mut Transform, &mut Visibility)>,
) {
    for (shooter, mut transform, mut visibility) in &mut figures {
        let shown = observer.camera != Camera::FirstPerson && shooter.0 == range.shown().gun.conditions().stance;
        visibility.set_if_neq(shown_if(shown));
        if shown {
            let pose = range.pose();
            let facing = orientation(Angles::new(pose.aim.yaw_deg, 0.0), 0.0);
            *transform = Transform::from_translation(eye_position(pose.eye).with_y(0.0)).with_rotation(facing);
        }
    }
}
