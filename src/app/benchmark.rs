//! `play --benchmark`: times the real window through a few scenes, prints the medians and quits.

use std::time::Instant;

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Call, Phase, RangeSystems,
    range::{Range, Setup, board::Board},
};
use crate::sim::{Input, PatternMode, Point};

const SETTLING_FRAMES: usize = 30;
const TIMED_FRAMES: usize = 120;
/// Each long scene is this much of the gun's time, run at thirty times the speed.
const SOAK_S: f64 = 600.0;

#[derive(Clone, Copy, PartialEq)]
enum Scene {
    Empty,
    Holes,
    Firing,
    Soak,
}

const SCENES: [(Scene, &str); 6] = [
    (Scene::Empty, "warming up"),
    (Scene::Empty, "no holes"),
    (Scene::Holes, "10,000 holes"),
    (Scene::Firing, "automatic fire, 30 paths"),
    (Scene::Soak, "10 minutes of fire"),
    (Scene::Soak, "10 more minutes"),
];

#[derive(Resource, Default)]
struct Stopwatch {
    scene: usize,
    began_s: f64,
    systems_began: Option<Instant>,
    /// Milliseconds for each whole frame, and for the range's own systems in it.
    laps: Vec<[f64; 2]>,
}

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Call>().options.benchmark {
        let systems = (direct.before(RangeSystems::Input), lap.after(RangeSystems::Show));
        app.init_resource::<Stopwatch>().add_systems(Update, systems.run_if(in_state(Phase::Running)));
    }
}

fn direct(mut watch: ResMut<Stopwatch>, mut range: ResMut<Range>, mut setup: ResMut<Setup>, mut board: ResMut<Board>) {
    let Some(&(scene, _)) = SCENES.get(watch.scene) else { return };
    if watch.laps.is_empty() {
        watch.began_s = range.now_s();
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
        // The long scenes begin with a full wall, so that any growth in them is a leak.
        for _ in 0..[0, 10_000, 0, 17_000][scene as usize] {
            board.add_hole(Point::new(dice.random_range(-12.0..12.0), dice.random_range(-1.5..15.0)), 0);
        }
        if scene == Scene::Firing {
            setup.overlay = PatternMode::Many;
            range.send(Input::Clear);
        }
        range.speed = if scene == Scene::Soak { 30.0 } else { 1.0 };
    }
    if matches!(scene, Scene::Firing | Scene::Soak) && !range.live.gun.is_firing() {
        [Input::Trigger(false), Input::Ready(0.0, default()), Input::Trigger(true)]
            .into_iter()
            .for_each(|input| range.send(input));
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

fn lap(
    mut watch: ResMut<Stopwatch>,
    (range, time, adapter): (Res<Range>, Res<Time<Real>>, Res<RenderAdapterInfo>),
    mut exit: MessageWriter<AppExit>,
) {
    let (Some(&(scene, name)), Some(began)) = (SCENES.get(watch.scene), watch.systems_began) else { return };
    watch.laps.push([time.delta_secs_f64() * 1e3, began.elapsed().as_secs_f64() * 1e3]);
    if watch.laps.len() < SETTLING_FRAMES + TIMED_FRAMES
        || (scene == Scene::Soak && range.now_s() < watch.began_s + SOAK_S)
    {
        return;
    }
    let [frame_ms, systems_ms] = [0, 1].map(|which| {
        let mut laps: Vec<f64> = watch.laps[SETTLING_FRAMES..].iter().map(|lap| lap[which]).collect();
        laps.sort_by(f64::total_cmp);
        laps[laps.len() / 2]
    });
    let figures = format!("frame {frame_ms:.2} ms ({:.0} a second), own systems {systems_ms:.3} ms", 1e3 / frame_ms);
    let line = if watch.scene == 0 {
        adapter.name.clone()
    } else {
        format!("{name}: {figures}{}", memory().unwrap_or_default())
    };
    let _ = std::io::Write::write_all(&mut std::io::stdout(), format!("{line}\n").as_bytes());
    watch.laps.clear();
    watch.scene += 1;
    if watch.scene == SCENES.len() {
        exit.write(AppExit::Success);
    }
}
