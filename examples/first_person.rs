//! A small shooting gallery on the plugin: `cargo run --example first_person`.
//!
//! Click to take the mouse, hold the left button to fire, `R` reloads and `Esc` frees the mouse. Three hits knock a
//! ball out. The blue dots are the computed pattern, drawn beside the holes.

use bevy::{
    core_pipeline::tonemapping::Tonemapping,
    input::mouse::AccumulatedMouseMotion,
    math::bounding::{BoundingSphere, RayCast3d},
    prelude::*,
    window::{CursorGrabMode, CursorOptions},
};
use recoil_range::{
    Angles, Firearm, GunEvent, GunEventKind, GunInput, PredictedPattern, RecoilCamera, RecoilPlugin, RecoilSystems,
};

const DEG_PER_COUNT: f64 = 0.033;
const WALL: Vec3 = Vec3::new(0.0, 0.0, -20.0);
const BALL_RADIUS_M: f32 = 0.45;
const PATTERN_SHIFT: Vec3 = Vec3::new(-2.0, 0.0, 0.0);

#[derive(Component)]
struct Health(f32);

/// Shows the computed point of the shot with this index.
#[derive(Component)]
struct Marker(usize);

#[derive(Resource)]
struct HoleLook(Mesh3d, MeshMaterial3d<StandardMaterial>);

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins.set(AssetPlugin { file_path: "examples/assets".into(), ..default() }))
        .add_plugins(RecoilPlugin::default())
        .insert_resource(ClearColor(Color::srgb(0.55, 0.72, 0.9)))
        .add_systems(Startup, (spawn_player, spawn_gallery).chain())
        .add_systems(Update, control.before(RecoilSystems::Equip))
        .add_systems(Update, (hit, show_pattern).after(RecoilSystems::Camera))
        .run()
}

fn spawn_player(mut commands: Commands, assets: Res<AssetServer>) {
    let firearm = Firearm::new(assets.load("carbine.weapon.ron"));
    let gun = commands.spawn((firearm, PredictedPattern::exact(), Transform::from_xyz(0.0, 1.65, 0.0))).id();
    commands.spawn((Camera3d::default(), Tonemapping::None, RecoilCamera::new(gun)));
}

fn spawn_gallery(
    mut commands: Commands,
    camera: Single<Entity, With<Camera>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<StandardMaterial>>,
) {
    let mut paint = |r, g, b| MeshMaterial3d(paints.add(Color::srgb(r, g, b)));
    let mut shape = |mesh: Mesh| Mesh3d(meshes.add(mesh));
    commands.spawn((
        DirectionalLight { illuminance: 3_000.0, ..default() },
        Transform::default().looking_to(Vec3::NEG_ONE, Vec3::Y),
    ));
    commands.spawn((shape(Plane3d::new(Vec3::Y, Vec2::splat(200.0)).into()), paint(0.35, 0.5, 0.3)));
    commands.spawn((
        shape(Rectangle::new(24.0, 22.0).into()),
        paint(0.25, 0.28, 0.33),
        Transform::from_translation(WALL),
    ));

    let ball = (shape(Sphere::new(BALL_RADIUS_M).into()), paint(0.95, 0.3, 0.25));
    for (x, y) in [(-5.5, 1.2), (-4.0, 2.4), (2.5, 1.65), (4.0, 2.8), (5.5, 1.0)] {
        commands.spawn((Health(100.0), ball.clone(), Transform::from_xyz(x, y, -16.0)));
    }
    let (dot, blue) = (shape(Sphere::new(0.07).into()), paint(0.3, 0.75, 1.0));
    for index in 0..24 {
        commands.spawn((Marker(index), dot.clone(), blue.clone()));
    }
    let crosshair = (dot.clone(), paint(1.0, 1.0, 1.0), Transform::from_xyz(0.0, 0.0, -14.0));
    commands.spawn((crosshair, ChildOf(*camera)));
    commands.insert_resource(HoleLook(dot, paint(1.0, 0.7, 0.1)));
}

fn control(
    mouse: Res<ButtonInput<MouseButton>>,
    keys: Res<ButtonInput<KeyCode>>,
    motion: Res<AccumulatedMouseMotion>,
    mut cursor: Single<&mut CursorOptions>,
    gun: Single<(&mut GunInput, &mut PredictedPattern)>,
) {
    let (mut input, mut pattern) = gun.into_inner();
    let has_mouse = !cursor.visible;
    if has_mouse {
        input.turn(Angles::new(motion.delta.x.into(), (-motion.delta.y).into()) * DEG_PER_COUNT);
        // A quick click can begin and end within one frame.
        if mouse.just_pressed(MouseButton::Left) {
            input.set_trigger(true);
        }
    }
    if !mouse.pressed(MouseButton::Left) {
        input.set_trigger(false);
    }
    if keys.just_pressed(KeyCode::KeyR) {
        input.reload();
        pattern.unpin();
    }
    if keys.just_pressed(KeyCode::Escape) {
        *cursor.as_mut() = CursorOptions::default();
    } else if !has_mouse && mouse.just_pressed(MouseButton::Left) {
        *cursor.as_mut() = CursorOptions { visible: false, grab_mode: CursorGrabMode::Locked, ..default() };
    }
}

fn on_wall(ray: Ray3d) -> Option<Vec3> {
    ray.plane_intersection_point(WALL, InfinitePlane3d::new(Vec3::Z))
}

fn hit(
    mut commands: Commands,
    mut events: MessageReader<GunEvent>,
    mut balls: Query<(Entity, &Transform, &mut Health)>,
    hole: Res<HoleLook>,
) {
    for event in events.read() {
        let GunEventKind::Shot(shot) = &event.kind else { continue };
        for ray in shot.rays() {
            let cast = RayCast3d::from_ray(ray, 100.0);
            let struck = balls.iter_mut().filter(|(.., health)| health.0 > 0.0).find_map(|(ball, place, health)| {
                let distance_m = cast.sphere_intersection_at(&BoundingSphere::new(place.translation, BALL_RADIUS_M))?;
                Some((ball, health, distance_m))
            });
            if let Some((ball, mut health, distance_m)) = struck {
                health.0 -= shot.damage_at(distance_m);
                if health.0 <= 0.0 {
                    commands.entity(ball).despawn();
                }
            } else if let Some(point) = on_wall(ray) {
                commands.spawn((hole.0.clone(), hole.1.clone(), Transform::from_translation(point)));
            }
        }
    }
}

fn show_pattern(gun: Single<(&PredictedPattern, &GlobalTransform)>, mut markers: Query<(&Marker, &mut Transform)>) {
    let (pattern, eye) = *gun;
    for (marker, mut transform) in &mut markers {
        if let Some(point) = pattern.rays(eye).nth(marker.0).and_then(on_wall) {
            transform.translation = point + PATTERN_SHIFT;
        }
    }
}
