//! Three guns on a server's fixed clock, with no window: each empties a magazine at a wall 25 m away.
//!
//! `cargo run --no-default-features --features plugin --example headless`

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use recoil_range::{
    AttachmentAsset, Firearm, GunEvent, GunEventKind, GunInput, RecoilPlugin, RecoilSystems, Stance, WeaponAsset,
};

const WALL: Vec3 = Vec3::new(0.0, 0.0, -25.0);

#[derive(Component, Default)]
struct Tally {
    rays: u32,
    damage: f32,
    highest_m: f32,
}

fn main() -> AppExit {
    App::new()
        .add_plugins((MinimalPlugins, AssetPlugin::default(), RecoilPlugin::new(FixedUpdate)))
        // Each frame counts for a sixtieth of a second, so the run takes no longer than the machine needs.
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .add_systems(Startup, spawn_guns)
        .add_systems(FixedUpdate, (count, quit_when_all_are_done).chain().after(RecoilSystems::Fire))
        .run()
}

fn spawn_guns(mut commands: Commands, assets: Res<AssetServer>) {
    let gun = |id| Firearm::new(assets.load(WeaponAsset::built_in(id))).with_seed(7);
    let grip = assets.load(AttachmentAsset::built_in("vertical-grip"));
    for (name, firearm, stance) in [
        ("AKM, standing", gun("akm"), Stance::Stand),
        ("AKM with a grip, prone", gun("akm").with_attachment(grip), Stance::Prone),
        ("MP5, crouched", gun("mp5"), Stance::Crouch),
    ] {
        // What is held now still holds when the weapon has loaded.
        let mut input = GunInput::default();
        input.set_stance(stance);
        input.set_trigger(true);
        commands.spawn((Name::new(name), firearm, input, Tally::default()));
    }
}

fn count(mut commands: Commands, mut events: MessageReader<GunEvent>, mut guns: Query<(&Name, &mut Tally)>) {
    for event in events.read() {
        let Ok((name, mut tally)) = guns.get_mut(event.gun) else { continue };
        match &event.kind {
            GunEventKind::Shot(shot) => {
                for ray in shot.rays() {
                    let Some(distance_m) = ray.intersect_plane(WALL, InfinitePlane3d::new(Vec3::Z)) else { continue };
                    tally.rays += 1;
                    tally.damage += shot.damage_at(distance_m);
                    tally.highest_m = tally.highest_m.max(ray.get_point(distance_m).y);
                }
            }
            GunEventKind::SprayEnded => {
                println!(
                    "{name}: {} shots, {:.0} damage, up to {:.1} m high",
                    tally.rays, tally.damage, tally.highest_m
                );
                commands.entity(event.gun).despawn();
            }
            _ => {}
        }
    }
}

fn quit_when_all_are_done(guns: Query<&Firearm>, mut exit: MessageWriter<AppExit>) {
    if guns.is_empty() {
        exit.write(AppExit::Success);
    }
}
