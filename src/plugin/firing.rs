//! The tick: every gun takes its inputs and moves on in time.

use bevy::prelude::*;

use super::{GunInput, GunState, PredictedPattern, SprayClips};
use crate::{session::Stepper, sim::Event};

type Parts<'a> = (&'a mut GunState, &'a mut GunInput, Option<&'a mut PredictedPattern>, Option<&'a mut SprayClips>);

pub(super) fn fire(time: Res<Time>, mut guns: Query<Parts>) {
    for (state, mut input, pattern, clips) in &mut guns {
        let GunState { gun, frame, log, clicks, motion, .. } = state.into_inner();
        let mut pattern = pattern.map(Mut::into_inner);
        log.clear();
        frame.tick += 1;
        frame.overlay = pattern.as_mut().and_then(|pattern| pattern.take_redraw());

        let mut stepper = Stepper {
            gun,
            prediction: pattern.as_mut().map(|pattern| &mut pattern.prediction),
            clips: clips.map(|clips| &mut **clips.into_inner()),
            log,
        };
        match input.take_recorded() {
            Some(frames) => frames.iter().for_each(|frame| stepper.step(frame)),
            None => {
                input.fill(frame, stepper.gun, clicks, time.delta_secs_f64());
                stepper.step(frame);
                if let Some(shots) = input.shots_to_fire.take() {
                    *clicks = stepper.gun.clicks_for(shots);
                }
            }
        }

        if let Some(pattern) = pattern {
            pattern.prediction.follow(gun);
        }
        for entry in log {
            if let Event::Shot(shot) = &entry.event {
                motion.add(shot);
            }
        }
    }
}
