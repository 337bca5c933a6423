//! The cameras: the shooter's eye or an observer, and the weapon's own in front of it.

use bevy::{
    camera::{CameraOutputMode, ScalingMode, Viewport, visibility::RenderLayers},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::{ClusterConfig, GlobalClusterSettings},
    math::DVec3,
    prelude::*,
};
use bevy_egui::{PrimaryEguiContext, egui};

use super::{
    RangeSystems,
    bindings::Action,
    engine::Graphics,
    input::{Controls, Pressed},
    range::{Happened, Range},
    scene::colour,
    settings::{Quality, Settings, narrowed_deg},
    ui::{Layout, Learn, Screen},
};
use crate::{
    analysis::lesson::CameraMode as Mode,
    report::{log::Sample, palette},
    sim::{
        Angles, Eye, Layer, Point, Projection as Ray, STANDING_EYE_M,
        motion::{ModelPose, Motion, breath},
    },
};

/// What only the first person and the orbit see: the place itself.
pub(super) const SCENERY: RenderLayers = RenderLayers::layer(1);
pub(super) const WEAPON: RenderLayers = RenderLayers::layer(2);
const WEAPON_FIELD_DEG: f32 = 50.0;
const OBSERVER_FIELD_DEG: f32 = 40.0;

/// The world has the wall in the plane z = 0 and the ground in y = 0. The shooter looks along −z.
pub(super) fn on_wall(point: Point) -> Vec3 {
    DVec3::new(point.x_m, point.y_m + STANDING_EYE_M, 0.0).as_vec3()
}

pub(super) fn eye_position(eye: Eye) -> Vec3 {
    on_wall(eye.facing) + Vec3::Z * eye.distance_m as f32
}

/// Yaw about the world's up axis, then pitch, then roll.
pub(super) fn orientation(angles: Angles, roll_deg: f64) -> Quat {
    let [yaw, pitch, roll] =
        [-angles.wrapped().yaw_deg, angles.pitch_deg, roll_deg].map(|degrees| degrees.to_radians() as f32);
    Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
}

#[derive(Resource)]
pub(super) struct Observer {
    pub camera: Mode,
    /// Keeps the whole triangle in view.
    pub follow: bool,
    /// The distances of further, see-through walls.
    pub walls_m: Vec<f64>,
    pub look: Angles,
    pub centre: Vec3,
    /// The height that the view spans at its centre.
    pub span_m: f32,
}

impl Default for Observer {
    fn default() -> Self {
        Self {
            camera: Mode::FirstPerson,
            follow: true,
            walls_m: Vec::new(),
            look: Angles::ZERO,
            centre: Vec3::ZERO,
            span_m: 30.0,
        }
    }
}

impl Observer {
    pub fn switch(&mut self, camera: Mode) {
        // The free camera sets off from wherever the last one was.
        self.follow = camera != Mode::Free || self.camera == Mode::FirstPerson;
        if self.follow {
            self.look = if camera == Mode::Side { Angles::new(-90.0, 0.0) } else { Angles::new(-42.0, -12.0) };
        }
        self.camera = camera;
    }

    fn backing(&self) -> Vec3 {
        orientation(self.look, 0.0) * Vec3::Z * self.span_m / (2.0 * (OBSERVER_FIELD_DEG / 2.0).to_radians().tan())
    }

    /// `by` is a drag as a share of the view's height.
    pub fn drag(&mut self, by: Vec2, pans: bool) {
        if pans || self.camera == Mode::Side {
            self.follow = false;
            self.centre += orientation(self.look, 0.0) * Vec3::new(-by.x, by.y, 0.0) * self.span_m;
            return;
        }
        let position = self.centre + self.backing();
        self.look += Angles::new(by.x.into(), (-by.y).into()) * 120.0;
        self.look.pitch_deg = self.look.pitch_deg.clamp(-85.0, 85.0);
        if self.camera == Mode::Free {
            (self.follow, self.centre) = (false, position - self.backing());
        }
    }

    pub fn zoom(&mut self, factor: f32) {
        (self.follow, self.span_m) = (false, (self.span_m / factor).clamp(0.5, 8_000.0));
    }
}

/// This frame's picture: every layer's share in it, and how the world maps onto the screen.
#[derive(Resource, Default)]
pub(super) struct Sight {
    pub sample: Sample,
    pub model: ModelPose,
    /// From 0 at the hip to 1 aimed.
    pub raised: f64,
    pub zoom: f64,
    pub transform: Transform,
    clip_from_world: Mat4,
    /// The eye's height against the bullseye, on its way to the stance's.
    eye_y_m: f64,
    roll_deg: f64,
    motion: Motion,
}

impl Sight {
    /// A point's place in the view's rectangle, unless it is behind the camera.
    pub fn project(&self, view: egui::Rect, point: Vec3) -> Option<egui::Pos2> {
        let clip = self.clip_from_world * point.extend(1.0);
        (clip.w > 1e-3).then(|| view.center() + egui::vec2(clip.x, -clip.y) / clip.w * view.size() / 2.0)
    }

    /// The part of a segment that is in front of the camera.
    pub fn segment(&self, view: egui::Rect, ends: [Vec3; 2]) -> Option<[egui::Pos2; 2]> {
        let depths = ends.map(|end| (self.clip_from_world * end.extend(1.0)).w - 0.05);
        let cut = ends[0].lerp(ends[1], depths[0] / (depths[0] - depths[1]));
        let end = |index: usize| self.project(view, if depths[index] < 0.0 { cut } else { ends[index] });
        (depths[0] >= 0.0 || depths[1] >= 0.0).then(|| Some([end(0)?, end(1)?]))?
    }
}

#[derive(Component)]
struct WorldCamera;

#[derive(Component)]
struct WeaponCamera;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Observer>()
        .insert_resource(Sight { zoom: 1.0, raised: 1.0, ..default() })
        .add_systems(Startup, spawn);
    app.add_systems(Update, (mix_layers, observe, place, apply_quality).chain().in_set(RangeSystems::Camera));
}

/// The three cameras draw into one picture, and only the last copies it to the window.
fn spawn(mut commands: Commands, mut clusters: ResMut<GlobalClusterSettings>) {
    // There are no lights to sort into clusters.
    clusters.gpu_clustering = None;
    let plain = (Tonemapping::None, DebandDither::Disabled, Msaa::Off);
    let layer = |order, clear_color| Camera { order, clear_color, output_mode: CameraOutputMode::Skip, ..default() };
    let backdrop = ClearColorConfig::Custom(colour(palette::BACKGROUND, 1.0).into());
    commands.spawn((WorldCamera, Camera3d::default(), ClusterConfig::Single, layer(0, backdrop), plain));
    let lens = Projection::from(PerspectiveProjection { fov: WEAPON_FIELD_DEG.to_radians(), near: 0.02, ..default() });
    commands.spawn((
        WeaponCamera,
        Camera3d::default(),
        ClusterConfig::Single,
        layer(1, ClearColorConfig::None),
        lens,
        WEAPON,
        plain,
    ));
    let panels = Camera { order: 2, clear_color: ClearColorConfig::None, ..default() };
    commands.spawn((PrimaryEguiContext, Camera2d, panels, RenderLayers::none(), plain));
}

fn apply_quality(graphics: Res<Graphics>, mut cameras: Query<&mut Msaa>) {
    let samples = if graphics.0 == Quality::High { Msaa::Sample4 } else { Msaa::Off };
    for mut msaa in &mut cameras {
        msaa.set_if_neq(samples);
    }
}

/// `view = hand + camera_follow · kick + shake + sway`.
pub(super) fn mix_layers(
    mut sight: ResMut<Sight>,
    (range, settings, learn, time): (Res<Range>, Res<Settings>, Res<Learn>, Res<Time<Real>>),
    mut happened: MessageReader<Happened>,
) {
    let mut shots = 0;
    for happened in happened.read() {
        match happened.shot() {
            Some(shot) => {
                sight.motion.add(shot);
                shots += 1;
            }
            None if happened.event().is_none() => sight.motion = Motion::default(),
            None => {}
        }
    }
    let (gun, now_s, pose) = (&range.shown().gun, range.now_s(), range.pose());
    let (looks, conditions) = (&gun.loadout().looks, gun.conditions());
    let strength = |layer, chosen: f64| chosen * f64::from(settings.shows(layer, conditions));
    let (shake, roll_deg) = sight.motion.shake(looks, now_s);
    let shaking = strength(Layer::Shake, settings.shake.0);
    let (shake, sway) = (shake * shaking, breath(looks, now_s) * strength(Layer::Sway, settings.sway.0));
    let ModelPose { translation_cm, rotation_deg } = sight.motion.model(now_s);
    let [translation_cm, rotation_deg] = [translation_cm, rotation_deg]
        .map(|axes| axes.map(|value| value * strength(Layer::Animation, settings.weapon_motion.0)));
    (sight.model, sight.roll_deg) = (ModelPose { translation_cm, rotation_deg }, roll_deg * shaking);
    let (tick, last_shot_s) = (range.frame.tick, Some(gun.last_shot_s()).filter(|shot_s| *shot_s >= 0.0));
    let view = pose.view + shake + sway;
    sight.sample =
        Sample { time_s: now_s, tick, shots, hand: pose.hand, kick: pose.kick, shake, sway, view, last_shot_s };

    let settle = |value: f64, target: f64, rate_per_s: f64| {
        let left = (value - target) * (-rate_per_s * time.delta_secs_f64()).exp();
        if left.abs() < 1e-4 || settings.reduce_motion { target } else { target + left }
    };
    sight.raised = settle(sight.raised, conditions.aimed.into(), 16.0);
    sight.eye_y_m = settle(sight.eye_y_m, pose.eye.facing.y_m, 10.0);
    sight.zoom = settle(sight.zoom, if conditions.aimed { gun.loadout().zoom } else { 1.0 } * learn.zoom(), 16.0);
}

fn observe(
    mut observer: ResMut<Observer>,
    (range, layout, controls, time): (Res<Range>, Res<Layout>, Res<Controls>, Res<Time<Real>>),
    mut pressed: MessageReader<Pressed>,
    learn: Res<Learn>,
) {
    for _ in pressed.read().filter(|pressed| pressed.0 == Action::Camera) {
        let next = Mode::ALL[(observer.camera as usize + 1) % Mode::ALL.len()];
        observer.switch(next);
    }
    let (right, forward) = controls.heading();
    if observer.camera == Mode::Free && (right, forward) != (0.0, 0.0) {
        let step = orientation(observer.look, 0.0)
            * DVec3::new(right, 0.0, -forward).as_vec3()
            * observer.span_m
            * time.delta_secs();
        (observer.follow, observer.centre) = (false, observer.centre + step * 0.6);
    }
    if observer.follow {
        // The frame takes in the whole coming pattern, so that it holds still during a spray.
        let eye = range.pose().eye;
        let marks = range.shown().prediction.pattern.marks.iter().filter_map(|mark| mark.spot.wall);
        let distance_m = eye.distance_m as f32;
        let top_m = marks.map(|point| point.y_m as f32).fold(0.38 * distance_m, f32::max).min(1.2 * distance_m) + 2.0;
        let length_m = if learn.is_open() { distance_m.max(learn.longest_m() as f32) } else { distance_m };
        let breadth = if observer.camera == Mode::Side { 1.3 } else { 1.25 };
        observer.span_m = (breadth * (length_m + 1.0) / layout.view.aspect_ratio()).max(1.7 * top_m);
        observer.centre = Vec3::new(
            eye.facing.x_m as f32,
            (0.45 * top_m).max(0.2 * observer.span_m * f32::from(observer.camera == Mode::Side)),
            0.46 * length_m,
        );
    }
}

type Lens<'a> = (Entity, &'a mut Camera, &'a mut Projection, &'a mut Transform);

fn place(
    (mut commands, mut sight): (Commands, ResMut<Sight>),
    (range, settings, learn): (Res<Range>, Res<Settings>, Res<Learn>),
    (observer, layout): (Res<Observer>, Res<Layout>),
    window: Single<&Window>,
    world: Single<Lens, With<WorldCamera>>,
    mut weapon: Single<&mut Camera, (With<WeaponCamera>, Without<WorldCamera>)>,
    mut had_scenery: Local<Option<bool>>,
) {
    let (entity, mut camera, mut projection, mut transform) = world.into_inner();
    let viewport = viewport(&layout, window.physical_size());
    let aspect_ratio = viewport.physical_size.x as f32 / viewport.physical_size.y as f32;
    let perspective = |field_deg: f32| {
        Projection::from(PerspectiveProjection {
            fov: field_deg.to_radians(),
            aspect_ratio,
            near: 0.05,
            far: 50_000.0,
            ..default()
        })
    };
    let rotation = orientation(observer.look, 0.0);
    (*transform, *projection) = match observer.camera {
        Mode::FirstPerson => {
            // While the eye is on its way to a new stance, it looks at the same point of the wall as the true one.
            let (eye, view) = (range.pose().eye, sight.sample.view);
            let shown = Eye { facing: Point::new(eye.facing.x_m, sight.eye_y_m), ..eye };
            let view = eye.project(Ray::Ray, view).map_or(view, |point| shown.toward(point));
            let field_deg = narrowed_deg(settings.vertical_field_deg(), sight.zoom) as f32;
            (
                Transform::from_translation(eye_position(shown)).with_rotation(orientation(view, sight.roll_deg)),
                perspective(field_deg),
            )
        }
        Mode::Side => {
            let scaling_mode = ScalingMode::Fixed { width: observer.span_m * aspect_ratio, height: observer.span_m };
            let flat = OrthographicProjection {
                scaling_mode,
                near: -4_000.0,
                far: 4_000.0,
                ..OrthographicProjection::default_3d()
            };
            (Transform::from_translation(observer.centre).with_rotation(rotation), flat.into())
        }
        Mode::Orbit | Mode::Free => {
            let position = (observer.centre + observer.backing()).max(Vec3::new(f32::MIN, 0.2, f32::MIN));
            (Transform::from_translation(position).with_rotation(rotation), perspective(OBSERVER_FIELD_DEG))
        }
    };
    projection.update(viewport.physical_size.x as f32, viewport.physical_size.y as f32);
    sight.transform = *transform;
    sight.clip_from_world = projection.get_clip_from_view() * transform.to_matrix().inverse();

    let has_scenery = observer.camera != Mode::Side;
    if had_scenery.replace(has_scenery) != Some(has_scenery) {
        commands.entity(entity).insert(if has_scenery { SCENERY.with(0) } else { RenderLayers::default() });
    }
    camera.is_active = layout.screen != Screen::Compare;
    weapon.is_active = camera.is_active && observer.camera == Mode::FirstPerson && !learn.hides_weapon(&settings);
    (camera.viewport, weapon.viewport) = (Some(viewport.clone()), Some(viewport));
}

/// The space between the panels, kept inside the window however small that is.
fn viewport(layout: &Layout, window: UVec2) -> Viewport {
    let pixels = |at: egui::Pos2| (Vec2::new(at.x, at.y) * layout.pixels_per_point).round().as_uvec2();
    let window = window.max(UVec2::ONE);
    let low = pixels(layout.view.min).min(window - 1);
    Viewport {
        physical_position: low,
        physical_size: pixels(layout.view.max).clamp(low + 1, window) - low,
        ..default()
    }
}
