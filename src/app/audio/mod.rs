//! Sound. Bevy's own starts sounds on frame boundaries, which would turn an even rattle into a stutter.

mod bank;
mod shot;
mod soundtrack;
mod synth;
mod timing;

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};
pub(super) use soundtrack::Soundtrack;

use self::{
    bank::{Bank, cue},
    timing::Timing,
};
use crate::{
    app::{
        frame::RangeSystems,
        gun::{GunView, Heard, Shown, pace::Pace, replay::Replay},
        state::{Presentation, Settings},
    },
    platform::{Cue, Speaker},
    plugin::{GunEvent, GunState},
};

const MAGAZINE_IN_PITCH: f64 = 1.1;
const MAGAZINE_IN_GAIN: f64 = 1.2;
/// The new magazine is heard at this share of a reload, when it is seen to go in.
const MAGAZINE_IN_AT: f64 = 0.72;

/// The sound device is checked this often.
const CHECK_EVERY: Duration = Duration::from_secs(3);

struct Audio {
    speaker: Speaker,
    timing: Timing,
    bank: Bank,
    magazine_is_out: bool,
}

/// `None` while the machine has no sound device.
struct Output(Option<Audio>);

impl Output {
    fn open() -> Self {
        let audio =
            |speaker| Audio { speaker, timing: Timing::default(), bank: Bank::default(), magazine_is_out: false };
        Self(Speaker::open().map(audio))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.insert_non_send(Output::open()).add_plugins(systems);
}

pub(super) fn systems(app: &mut App) {
    app.add_systems(
        Update,
        (follow_device.run_if(on_real_timer(CHECK_EVERY)), play).chain().in_set(RangeSystems::Sound),
    );
}

/// Asking the system can hold up a frame, so it is never done in a spray.
fn follow_device(mut output: NonSendMut<Output>, guns: Query<&GunState>) {
    if !guns.iter().any(GunState::is_firing) && output.0.as_mut().is_none_or(|audio| audio.speaker.is_lost()) {
        // The old stream is closed first, since some devices take only one.
        output.0 = None;
        *output = Output::open();
    }
}

fn play(
    mut output: NonSendMut<Output>,
    mut events: MessageReader<GunEvent>,
    guns: Query<GunView>,
    shown: Single<Entity, With<Shown>>,
    heard: Option<Single<(Entity, &Heard)>>,
    replay: Option<Single<&Replay>>,
    pace: Res<Pace>,
    settings: Res<Settings>,
    presentation: Res<Presentation>,
    time: Res<Time>,
) {
    let Some(Audio { speaker, timing, bank, magazine_is_out }) = &mut output.0 else {
        events.clear();
        return;
    };
    let usual = || (*shown, replay.as_ref().map_or(pace.speed, |replay| replay.speed));
    let (gun, speed) = heard.map_or_else(usual, |heard| (heard.0, heard.1.speed));
    let Ok(shown) = guns.get(gun) else { return };
    let now_s = shown.pose.time_s;
    timing.begin_frame(now_s, time.delta_secs_f64(), speed);

    // A weapon's sounds are made as it is picked up, so that its first shot need not wait for them.
    bank.prepare(shown.gun().loadout());

    let mut cues = Vec::new();
    let is_audible = replay.is_none_or(|replay| !replay.has_jumped);
    for event in events.read().filter(|event| event.gun == shown.entity && is_audible) {
        let sounds = bank.cues_for(&event.kind, &shown.wall.figure, presentation.shows_weapon);
        cues.extend(sounds.into_iter().map(|(after_s, cue)| (event.time_s + after_s, cue)));
    }
    let was_out = *magazine_is_out;
    *magazine_is_out = presentation.shows_weapon && shown.pose.reload.is_some_and(|progress| progress < MAGAZINE_IN_AT);
    if was_out && !*magazine_is_out {
        cues.push((now_s, cue(&bank.magazine, MAGAZINE_IN_PITCH, MAGAZINE_IN_GAIN)));
    }

    // The ear hears the square of the slider as an even rise.
    let volume = settings.volume.0.powi(2) as f32;
    for (time_s, cue) in cues {
        let at_s = timing.heard_at(time_s, speaker.now_s(), speaker.step_s());
        speaker.play(at_s, Cue { gain: cue.gain * volume, ..cue });
    }
}
