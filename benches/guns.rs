//! Times 1,000 guns that all fire at once: `cargo bench --no-default-features --features plugin --bench guns`.

use std::time::{Duration, Instant};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use recoil_range::{Angles, Firearm, GunEvent, GunEventKind, GunInput, GunPose, RecoilPlugin, WeaponAsset};

const GUNS: usize = 1_000;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const WARM_UP_FRAMES: usize = 60;
const TIMED_FRAMES: usize = 3_000;

#[derive(Resource, Default)]
struct Shots(usize);

/// The AKM, with a magazine that outlasts the run.
fn weapon() -> WeaponAsset {
    let text = include_str!("../weapons/akm.ron").replace("magazine: 30", "magazine: 1000");
    WeaponAsset::from_ron("akm", &text).expect("the AKM's file is valid")
}

/// Every gun pulls down against its kick in every frame, as a player would.
fn pull_down(mut guns: Query<&mut GunInput>) {
    for mut input in &mut guns {
        input.turn(Angles::new(0.0, -8.0 * FRAME.as_secs_f64()));
    }
}

fn count(mut events: MessageReader<GunEvent>, mut shots: ResMut<Shots>) {
    shots.0 += events.read().filter(|event| matches!(event.kind, GunEventKind::Shot(_))).count();
}

/// With `stagger`, the guns open fire over six frames. Without it, all their shots fall in the same frames.
fn measure(name: &str, stagger: bool) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), RecoilPlugin::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .init_resource::<Shots>()
        .add_systems(PreUpdate, pull_down)
        .add_systems(PostUpdate, count);
    let weapon = app.world_mut().resource_mut::<Assets<WeaponAsset>>().add(weapon());
    let guns: Vec<Entity> = (0..GUNS).map(|_| app.world_mut().spawn(Firearm::new(weapon.clone())).id()).collect();
    for frame in 0..WARM_UP_FRAMES {
        for (_, gun) in guns.iter().enumerate().filter(|(index, _)| !stagger || index % 6 <= frame) {
            app.world_mut().get_mut::<GunInput>(*gun).expect("a firearm has an input").set_trigger(true);
        }
        app.update();
    }

    app.insert_resource(Shots(0));
    let time_frame = |_| {
        let start = Instant::now();
        app.update();
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut frames_ms: Vec<f64> = (0..TIMED_FRAMES).map(time_frame).collect();
    frames_ms.sort_by(f64::total_cmp);
    let mean_ms = frames_ms.iter().sum::<f64>() / TIMED_FRAMES as f64;
    let (median_ms, slow_ms) = (frames_ms[TIMED_FRAMES / 2], frames_ms[TIMED_FRAMES * 95 / 100]);
    let shots = app.world().resource::<Shots>().0;
    assert!(guns.iter().all(|gun| app.world().get::<GunPose>(*gun).is_some_and(|pose| pose.ammo > 0)));
    println!(
        "{name:<10} mean {mean_ms:.3} ms, median {median_ms:.3} ms, 95th percentile {slow_ms:.3} ms, {shots} shots"
    );
}

fn main() {
    measure("staggered", true);
    measure("in step", false);
}
