//! Every sound, and those that a shot makes.

use std::sync::Arc;

use super::{
    shot::shot,
    synth::{MIDDLE, Metal, Track},
};
use crate::{
    app::gun::figure::Figure,
    platform::{Cue, Sound},
    plugin::GunEventKind,
    sim::{Shot, Zone},
    weapon::{Loadout, part::Voice},
};

/// A hit is heard this long after its shot, so that the two can be told apart.
const HIT_DELAY_S: f64 = 0.06;
const MAGAZINE_OUT_PITCH: f64 = 0.85;
const TAKES: usize = 5;
/// Enough for every view of a demo, and the weapon in hand.
const KEPT_VOICES: usize = 6;
/// Each shot's pitch and gain are within these shares of the voice's own.
const DETUNE: f64 = 0.03;
const UNEVENNESS: f64 = 0.08;
/// Steps of these lengths round a circle never come back to the same place, so no two shots are alike.
const WANDER: [f64; 2] = [0.618_033_988_749_895, 0.414_213_562_373_095];

pub(super) struct Bank {
    /// The takes so far of the voices that were last asked for, the latest last.
    shots: Vec<(Voice, Vec<Sound>)>,
    ready: Option<Arc<Loadout>>,
    dry_fire: Sound,
    pub magazine: Sound,
    /// One soft note, in place of a shot.
    lamp: Sound,
    hit: Sound,
    head_hit: Sound,
    kill: Sound,
}

pub(super) fn cue(sound: &Sound, pitch: f64, gain: f64) -> Cue {
    Cue { sound: sound.clone(), pitch, gain: gain as f32 }
}

/// Each blow is its time, and the metal's pitch, ring and click.
fn struck(gain: f32, blows: &[[f32; 4]]) -> Sound {
    let mut track = Track::new(1);
    for &[at_s, pitch_hz, ring_s, click] in blows {
        track.strike(at_s, MIDDLE, Metal { pitch_hz, ring_s, click, gain });
    }
    track.finish()
}

impl Default for Bank {
    fn default() -> Self {
        Self {
            shots: Vec::new(),
            ready: None,
            dry_fire: struck(0.16, &[[0.0, 1_900.0, 0.006, 1.5]]),
            magazine: struck(0.18, &[[0.0, 820.0, 0.012, 0.9], [0.13, 540.0, 0.022, 1.5]]),
            lamp: struck(0.1, &[[0.0, 880.0, 0.06, 0.0]]),
            // A body is a dull knock, a head rings like a bell, and a kill is two rising notes.
            hit: struck(0.19, &[[0.0, 330.0, 0.018, 0.9]]),
            head_hit: struck(0.2, &[[0.0, 1_760.0, 0.11, 0.3]]),
            kill: struck(0.16, &[[0.0, 660.0, 0.07, 0.0], [0.09, 990.0, 0.12, 0.0]]),
        }
    }
}

impl Bank {
    /// Call it in each frame. It is quick once the loadout has all its takes.
    pub fn prepare(&mut self, loadout: &Arc<Loadout>) {
        if !self.ready.as_ref().is_some_and(|ready| Arc::ptr_eq(ready, loadout)) {
            self.ready = (self.takes(loadout.voice()).len() == TAKES).then(|| loadout.clone());
        }
    }

    /// Makes one more take if the voice lacks any, since making them all at once would hold up a frame.
    fn takes(&mut self, voice: Voice) -> &[Sound] {
        let known = self.shots.iter().position(|(known, _)| *known == voice);
        let mut takes = known.map(|place| self.shots.remove(place).1).unwrap_or_default();
        if takes.len() < TAKES {
            takes.push(shot(voice, takes.len() as u64));
        }
        self.shots.drain(..(self.shots.len() + 1).saturating_sub(KEPT_VOICES));
        &self.shots.push_mut((voice, takes)).1
    }

    /// Each with how long after the event it comes. Without a weapon, only the lamp is heard.
    pub fn cues_for(&mut self, event: &GunEventKind, figure: &Figure, has_weapon: bool) -> Vec<(f64, Cue)> {
        match event {
            GunEventKind::Shot(fired) if has_weapon => self.cues_of(&fired.shot, figure),
            GunEventKind::Shot(_) => vec![(0.0, cue(&self.lamp, 1.0, 1.0))],
            GunEventKind::DryFire if has_weapon => vec![(0.0, cue(&self.dry_fire, 1.0, 1.0))],
            GunEventKind::Reload if has_weapon => vec![(0.0, cue(&self.magazine, MAGAZINE_OUT_PITCH, 1.0))],
            _ => Vec::new(),
        }
    }

    /// The report, and the hit if there is one, each with how long after the shot it comes.
    pub fn cues_of(&mut self, shot: &Shot, figure: &Figure) -> Vec<(f64, Cue)> {
        let (voice, turn) = (shot.context.loadout.voice(), u64::from(shot.discharge.number) + 97 * shot.spray);
        let [detune, unevenness] = WANDER.map(|step| 2.0 * (step * turn as f64).fract() - 1.0);
        let takes = self.takes(voice);
        let (pitch, gain) = (voice.tone.pitch * (1.0 + DETUNE * detune), 1.0 + UNEVENNESS * unevenness);
        let mut cues = vec![(0.0, cue(&takes[turn as usize % takes.len()], pitch, gain))];
        let zones: Vec<Zone> = shot.impacts().into_iter().map(|impact| shot.lineup().zone(impact)).collect();
        if zones.contains(&Zone::Head) {
            cues.push((HIT_DELAY_S, cue(&self.head_hit, 1.0, 1.0)));
        } else if zones.contains(&Zone::Body) {
            cues.push((HIT_DELAY_S, cue(&self.hit, 1.0, 1.0)));
        }
        let drops_figure = shot.in_rep.as_ref().is_some_and(|in_rep| in_rep.drops_figure);
        if drops_figure || figure.last_kill.is_some_and(|kill| kill.time_s == shot.context.time_s) {
            cues.push((2.0 * HIT_DELAY_S, cue(&self.kill, 1.0, 1.0)));
        }
        cues
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        plugin::FiredShot,
        sim::{Conditions, Event, Gun, Input},
        weapon::testing::{built_in, loaded},
    };

    #[test]
    fn without_a_weapon_nothing_but_the_lamp_is_heard() {
        let mut events = vec![GunEventKind::DryFire, GunEventKind::Reload];
        Gun::new(loaded(built_in("akm")), Conditions::default(), 25.0, 1).apply(
            0.0,
            &Input::Trigger(true),
            &mut |event| {
                if let Event::Shot(shot) = event {
                    events.push(GunEventKind::Shot(FiredShot { shot: Box::new(shot), place: Default::default() }));
                }
            },
        );
        let mut bank = Bank::default();
        let mut which_are_the_lamp = |has_weapon| -> Vec<bool> {
            let cues: Vec<_> = events.iter().flat_map(|it| bank.cues_for(it, &Figure::default(), has_weapon)).collect();
            cues.iter().map(|(_, cue)| cue.sound == bank.lamp).collect()
        };
        assert_eq!(which_are_the_lamp(false), [true]);
        // The click, the magazine, the report and the hit.
        assert_eq!(which_are_the_lamp(true), [false; 4]);
    }
}
