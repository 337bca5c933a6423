//! Fires half a second from a game loop while pulling down, and prints where each bullet lands.
//!
//! `cargo run --no-default-features --example fire -- akm+vertical-grip`

use recoil_range::{Angles, Error, Gun, Stance, Weapon};

const FRAME_S: f64 = 1.0 / 60.0;
const DISTANCE_M: f64 = 25.0;

fn main() -> Result<(), Error> {
    let weapon = Weapon::load(&std::env::args().nth(1).unwrap_or_else(|| "akm".into()))?;
    println!("{}, crouched, at {DISTANCE_M} m", weapon.name());

    let mut gun = Gun::new(&weapon, 7);
    gun.set_stance(0.0, Stance::Crouch);
    gun.set_trigger(0.0, true);
    for frame in 0..30 {
        let start_s = f64::from(frame) * FRAME_S;
        // A game would pass this frame's mouse motion here, and point its camera at `gun.view()` afterwards.
        gun.turn(start_s, Angles::new(0.0, -4.0 * FRAME_S), FRAME_S);
        for shot in gun.advance(start_s + FRAME_S) {
            for hole in shot.impacts(DISTANCE_M) {
                println!(
                    "shot {} at {:.3} s: x {:+.3} m, y {:+.3} m",
                    shot.number(),
                    shot.time_s(),
                    hole.x_m,
                    hole.y_m
                );
            }
        }
    }
    println!("{} rounds left", gun.ammo());
    Ok(())
}
