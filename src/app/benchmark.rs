//! `play --benchmark`: times the real window through a few workloads, prints the medians and quits.

use std::io::Write;

use bevy::{platform::time::Instant, prelude::*, render::renderer::RenderAdapterInfo};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    RangeSystems,
    range::wall::TargetWall,
    state::{AppState, GunRequest, Launch, Player, SetupChange, UserSetup},
};
use crate::{
    plugin::{GunInput, GunPose, GunState},
    sim::{Input, PatternMode, Point},
    weapon::{Item, Named, WeaponFile},
};

const SETTLING_FRAMES: usize = 30;
const TIMED_FRAMES: usize = 120;

struct Workload {
    name: &'static str,
    /// Old holes that are added to the wall when it begins.
    holes: usize,
    fires: bool,
    /// It begins on a clean wall with one spray of [`PELLET_STORM`], whose holes then stay fresh.
    is_storm: bool,
    /// The gun's seconds for each real one, and the least of them that the workload lasts.
    speed: f64,
    least_s: f64,
}

/// 40 shells of 256 pellets.
const PELLET_STORM: &str = r#"(format: 1, name: "Pellet storm", class: Shotgun, rpm: 3000, magazine: 40, fire_modes: [Auto],
    recoil: (kick: Ranged(up_deg: 0.4)), pellets: (count: 256, radius_cm_at_15m: 150))"#;

const QUIET: Workload =
    Workload { name: "no holes", holes: 0, fires: false, is_storm: false, speed: 1.0, least_s: 0.0 };
/// It begins with a full wall, so that any growth in memory is a leak.
const SOAK: Workload =
    Workload { name: "10 minutes of fire", holes: 17_000, fires: true, speed: 30.0, least_s: 600.0, ..QUIET };
/// The first only warms up.
const WORKLOADS: [Workload; 7] = [
    QUIET,
    QUIET,
    Workload { name: "10,000 holes", holes: 10_000, ..QUIET },
    Workload { name: "10,240 fresh holes", is_storm: true, ..QUIET },
    Workload { name: "automatic fire, 30 paths", fires: true, ..QUIET },
    SOAK,
    Workload { name: "10 more minutes", ..SOAK },
];

#[derive(Resource, Default)]
struct Stopwatch {
    workload: usize,
    began_s: f64,
    systems_began: Option<Instant>,
    frames_ms: Vec<f64>,
    /// The part of each frame that the range's own systems took.
    systems_ms: Vec<f64>,
}

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Launch>().benchmark {
        let systems = (direct.after(RangeSystems::Forms).before(RangeSystems::Library), lap.after(RangeSystems::Scene));
        app.init_resource::<Stopwatch>().add_systems(Update, systems.run_if(in_state(AppState::Running)));
    }
}

fn direct(
    mut watch: ResMut<Stopwatch>,
    player: Single<(&GunState, &mut GunInput, &mut TargetWall), With<Player>>,
    mut changes: MessageWriter<SetupChange>,
    mut requests: MessageWriter<GunRequest>,
    setup: Res<UserSetup>,
    mut own_weapon: Local<Option<Named<WeaponFile>>>,
) {
    let (state, mut input, mut wall) = player.into_inner();
    let Some(workload) = WORKLOADS.get(watch.workload) else { return };
    if watch.frames_ms.is_empty() {
        watch.began_s = state.gun.now_s();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..workload.holes {
            wall.add_hole(Point::new(rng.random_range(-12.0..12.0), rng.random_range(-1.5..15.0)), 0);
        }
        changes.write_batch(own_weapon.take().map(SetupChange::Weapon));
        if workload.is_storm {
            *own_weapon = Some(setup.build.weapon.clone());
            changes.write_batch(Item::parse(PELLET_STORM, "storm.ron".as_ref()).map(SetupChange::take));
            input.send(Input::Clear);
            input.send(Input::Trigger(true));
        }
        if workload.fires && workload.holes == 0 {
            changes.write(SetupChange::Overlay(PatternMode::Many));
            input.send(Input::Clear);
        }
        requests.write(GunRequest::Speed(workload.speed));
    }
    if workload.is_storm && state.gun.ammo() > 0 {
        // The timing starts once every shell has landed.
        watch.frames_ms.truncate(1);
        watch.systems_ms.truncate(1);
    }
    if workload.fires && !state.gun.is_firing() {
        input.send(Input::Trigger(false));
        input.send(Input::Ready(0.0, default()));
        input.send(Input::Trigger(true));
    }
    watch.systems_began = Some(Instant::now());
}

/// The resident memory in megabytes, where the system tells it.
fn memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: f64 =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?.parse().ok()?;
    Some(format!(", memory {:.0} MB", kilobytes / 1e3))
}

/// Of the laps after the settling ones. It leaves the list empty for the next workload.
fn take_median(laps: &mut Vec<f64>) -> f64 {
    let mut timed = std::mem::take(laps).split_off(SETTLING_FRAMES);
    timed.sort_by(f64::total_cmp);
    timed[timed.len() / 2]
}

fn lap(
    mut watch: ResMut<Stopwatch>,
    pose: Single<&GunPose, With<Player>>,
    time: Res<Time<Real>>,
    adapter: Res<RenderAdapterInfo>,
    mut exit: MessageWriter<AppExit>,
) {
    let (Some(workload), Some(began)) = (WORKLOADS.get(watch.workload), watch.systems_began) else { return };
    watch.frames_ms.push(time.delta_secs_f64() * 1e3);
    watch.systems_ms.push(began.elapsed().as_secs_f64() * 1e3);
    if watch.frames_ms.len() < SETTLING_FRAMES + TIMED_FRAMES || pose.time_s < watch.began_s + workload.least_s {
        return;
    }
    let (frame_ms, systems_ms) = (take_median(&mut watch.frames_ms), take_median(&mut watch.systems_ms));
    let figures = format!("frame {frame_ms:.2} ms ({:.0} a second), own systems {systems_ms:.3} ms", 1e3 / frame_ms);
    let line = match watch.workload {
        0 => adapter.name.clone(),
        _ => format!("{}: {figures}{}", workload.name, memory().unwrap_or_default()),
    };
    // A closed pipe is no reason to panic.
    let _ = writeln!(std::io::stdout(), "{line}");
    watch.workload += 1;
    if watch.workload == WORKLOADS.len() {
        exit.write(AppExit::Success);
    }
}
