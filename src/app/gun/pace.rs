//! The clock of the player's gun: slow motion, and stepping shot by shot.
//!
//! It is Bevy's virtual time, on which a stall counts for at most a second.

use bevy::prelude::*;

use crate::{
    app::state::{Director, GunRequest, Modes, Observer, Player, Tab},
    plugin::{GunInput, GunPose, GunState},
};

#[derive(Resource)]
pub(crate) struct Pace {
    /// The gun's seconds for each real one.
    pub speed: f64,
    /// The clock moves only by steps.
    pub paused: bool,
    step_s: f64,
}

impl Default for Pace {
    fn default() -> Self {
        Self { speed: 1.0, paused: false, step_s: 0.0 }
    }
}

impl Pace {
    /// A step leaves the trigger held, so going on lets go of it.
    pub fn resume(&mut self, input: &mut GunInput) {
        if self.paused {
            self.paused = false;
            input.set_trigger(false);
        }
    }

    fn step(&mut self, state: &GunState, pose: &GunPose, input: &mut GunInput) {
        self.paused = true;
        self.step_s = (state.next_shot_s() - pose.time_s).max(0.0);
        if state.is_firing() {
            return;
        }
        if pose.ammo == 0 || pose.reload.is_some() {
            input.restart();
        }
        input.set_trigger(false);
        input.set_trigger(true);
    }
}

pub(super) fn handle(
    mut requests: MessageReader<GunRequest>,
    mut pace: ResMut<Pace>,
    player: Single<(&GunState, &GunPose, &mut GunInput), With<Player>>,
    modes: Modes,
    observer: Res<Observer>,
) {
    let (state, pose, mut input) = player.into_inner();
    if modes.screen.is_changed() || modes.tab.is_changed() {
        pace.speed = 1.0;
    }
    if modes.screen.is_changed() || modes.director.is_changed() {
        pace.resume(&mut input);
    }
    for request in requests.read() {
        match *request {
            GunRequest::Clear => input.restart(),
            GunRequest::Speed(speed) => pace.speed = speed,
            GunRequest::Step => pace.step(state, pose, &mut input),
            GunRequest::Resume => pace.resume(&mut input),
            GunRequest::Reseed(_) => {}
        }
    }
    // In the first person there are no controls for the clock but Train's, so nothing else may leave it slow.
    if observer.is_first_person() {
        pace.resume(&mut input);
        if !modes.shows(Tab::Train) {
            pace.speed = pace.speed.max(1.0);
        }
    }
}

pub(super) fn set_clock(
    mut pace: ResMut<Pace>,
    mut input: Single<&mut GunInput, With<Player>>,
    director: Res<State<Director>>,
    time: Res<Time>,
) {
    // No time passes while the gun changes hands, so that no shot of one director's can be taken for the next one's.
    let length_s = if *director == Director::Replay || director.is_changed() {
        0.0
    } else if pace.paused {
        std::mem::take(&mut pace.step_s)
    } else {
        time.delta_secs_f64() * pace.speed
    };
    input.set_tick_length(length_s);
}
