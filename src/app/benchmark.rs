//! `play --benchmark`: times the real window through a few workloads, prints the medians and quits.

use std::{
    collections::{HashMap, VecDeque},
    io::Write,
};

use bevy::{platform::time::Instant, prelude::*};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    analysis::Setup,
    app::{
        frame::RangeSystems,
        gun::wall::TargetWall,
        scene::render::Adapter,
        state::{AppState, GunRequest, Launch, Navigate, Player, SetupChange, UserSetup},
    },
    plugin::{GunInput, GunPose, GunState},
    sim::{
        PatternMode, Point,
        rep::{Aside, Rep, Strafe, Stride},
    },
    weapon::Item,
};

/// The frames of a turn: the first ones settle, and at least this many more are timed.
const SETTLING_FRAMES: usize = 30;
const TIMED_FRAMES: usize = 30;
/// The short workloads take turns, so that a machine whose speed drifts treats them alike.
const ROUNDS: usize = 8;

struct Workload {
    name: &'static str,
    /// Old holes that are on the wall when it begins.
    holes: usize,
    fires: bool,
    /// It begins with one spray of [`PELLET_STORM`], whose holes then stay fresh.
    is_storm: bool,
    /// It is the demo, with its four views.
    is_side_by_side: bool,
    /// Three figures strafe.
    has_figures: bool,
    /// The gun's seconds for each real one, and the least of them that the workload lasts.
    speed: f64,
    least_s: f64,
}

/// 40 shells of 256 pellets.
const PELLET_STORM: &str = r#"(format: 1, name: "Pellet storm", class: Shotgun, rpm: 3000, magazine: 40, fire_modes: [Auto],
    recoil: (kick: Ranged(up_deg: 0.4)), pellets: (count: 256, radius_cm_at_15m: 150))"#;

const QUIET: Workload = Workload {
    name: "no holes",
    holes: 0,
    fires: false,
    is_storm: false,
    is_side_by_side: false,
    has_figures: false,
    speed: 1.0,
    least_s: 0.0,
};
const SHORT: [Workload; 6] = [
    QUIET,
    Workload { name: "10,000 holes", holes: 10_000, ..QUIET },
    Workload { name: "10,240 fresh holes", is_storm: true, ..QUIET },
    Workload { name: "automatic fire, 30 paths", fires: true, ..QUIET },
    Workload { name: "three moving figures", has_figures: true, ..QUIET },
    Workload { name: "four views in fire", is_side_by_side: true, least_s: 3.0, ..QUIET },
];
/// It begins with a full wall, so that any growth in memory is a leak.
const SOAK: Workload =
    Workload { name: "10 minutes of fire", holes: 17_000, fires: true, speed: 30.0, least_s: 600.0, ..QUIET };
const LONG: [Workload; 2] = [SOAK, Workload { name: "10 more minutes", ..SOAK }];

#[derive(Default)]
struct Laps {
    frames_ms: Vec<f64>,
    /// The part of each frame that the range's own systems took.
    systems_ms: Vec<f64>,
}

#[derive(Resource)]
struct Stopwatch {
    /// The present turn, and those to come.
    turns: VecDeque<&'static Workload>,
    /// How many frames the present turn has had.
    frames: usize,
    began_s: f64,
    systems_began: Instant,
    /// By the name of their workload.
    laps: HashMap<&'static str, Laps>,
}

impl Default for Stopwatch {
    fn default() -> Self {
        let turns = SHORT.iter().cycle().take(ROUNDS * SHORT.len()).chain(&LONG).collect();
        Self { turns, frames: 0, began_s: 0.0, systems_began: Instant::now(), laps: HashMap::new() }
    }
}

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Launch>().benchmark {
        let systems = (direct.after(RangeSystems::Forms).before(RangeSystems::Library), lap.after(RangeSystems::Scene));
        app.init_resource::<Stopwatch>().add_systems(Update, systems.run_if(in_state(AppState::Running)));
        app.add_systems(OnEnter(AppState::Running), name_adapter);
    }
}

fn direct(
    mut watch: ResMut<Stopwatch>,
    player: Single<(&GunState, &mut GunInput, &mut TargetWall), With<Player>>,
    mut changes: MessageWriter<SetupChange>,
    mut requests: MessageWriter<GunRequest>,
    mut navigate: MessageWriter<Navigate>,
    setup: Res<UserSetup>,
    mut own_setup: Local<Option<Setup>>,
) {
    let (state, mut input, mut wall) = player.into_inner();
    let Some(&workload) = watch.turns.front() else { return };
    if watch.frames == 0 {
        watch.began_s = state.gun.now_s();
        let own = own_setup.get_or_insert_with(|| setup.0.clone());
        changes.write(SetupChange::Weapon(own.build.weapon.clone()));
        changes.write(SetupChange::Overlay(if workload.fires { PatternMode::Many } else { own.overlay }));
        if workload.is_storm {
            changes.write_batch(Item::parse(PELLET_STORM, "storm.ron".as_ref()).map(SetupChange::take));
        }
        navigate.write(if workload.is_side_by_side { Navigate::StartDemo } else { Navigate::TakeOver });
        requests.write(GunRequest::Speed(workload.speed));
        input.set_trigger(false);
        input.restart();
        input.set_trigger(workload.is_storm);
        if workload.has_figures {
            let strafe = Some(Strafe { speed_m_s: Stride(2.5), reach_m: Stride(2.0) });
            input.begin_rep(Rep { figures_m: [-3.0, 0.0, 3.0].map(Aside).into(), strafe, ..default() }, 1);
        }
    }
    // The wall is clear by the second frame.
    if watch.frames == 1 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..workload.holes {
            wall.add_hole(Point::new(rng.random_range(-12.0..12.0), rng.random_range(-1.5..15.0)), 0);
        }
    }
    if workload.is_storm && state.gun.ammo() > 0 {
        // The settling starts once every shell has landed.
        watch.frames = watch.frames.min(1);
    }
    if workload.fires && !state.is_firing() {
        input.set_trigger(false);
        input.restart_at(0.0, default());
        input.set_trigger(true);
    }
    watch.systems_began = Instant::now();
}

/// The resident memory in megabytes, where the system tells it.
fn memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: f64 =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?.parse().ok()?;
    Some(format!(", memory {:.0} MB", kilobytes / 1e3))
}

fn median(laps: &mut [f64]) -> f64 {
    laps.sort_by(f64::total_cmp);
    laps[laps.len() / 2]
}

/// A closed pipe is no reason to panic.
fn print(line: &str) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

fn name_adapter(adapter: Res<Adapter>) {
    print(&adapter.0.name);
}

fn lap(
    watch: ResMut<Stopwatch>,
    pose: Single<&GunPose, With<Player>>,
    time: Res<Time<Real>>,
    mut exit: MessageWriter<AppExit>,
) {
    let watch = watch.into_inner();
    let systems_ms = watch.systems_began.elapsed().as_secs_f64() * 1e3;
    let Some(&workload) = watch.turns.front() else { return };
    let laps = watch.laps.entry(workload.name).or_default();
    watch.frames += 1;
    if watch.frames > SETTLING_FRAMES {
        laps.frames_ms.push(time.delta_secs_f64() * 1e3);
        laps.systems_ms.push(systems_ms);
    }
    if watch.frames < SETTLING_FRAMES + TIMED_FRAMES || pose.time_s < watch.began_s + workload.least_s {
        return;
    }
    watch.frames = 0;
    watch.turns.pop_front();
    if watch.turns.iter().all(|later| later.name != workload.name) {
        let (frame_ms, systems_ms) = (median(&mut laps.frames_ms), median(&mut laps.systems_ms));
        let frame = format!("frame {frame_ms:.2} ms ({:.0} a second)", 1e3 / frame_ms);
        print(&format!("{}: {frame}, own systems {systems_ms:.3} ms{}", workload.name, memory().unwrap_or_default()));
    }
    if watch.turns.is_empty() {
        exit.write(AppExit::Success);
    }
}
