//! When each sound is heard: a fixed delay after its due time, since a shot is known up to a frame late.

/// After this long without a sound, the delay is chosen afresh.
const SILENCE_S: f64 = 0.5;
/// A frame longer than this is a stall, and does not set the delay.
const LONGEST_FRAME_S: f64 = 0.2;
/// The delay allows for a frame this much longer than any of late.
const FRAME_MARGIN: f64 = 1.1;
/// A sound that would come later than this means that the device has fallen behind.
const LONGEST_WAIT_S: f64 = 1.0;

/// One moment on both clocks.
#[derive(Clone, Copy)]
struct Anchor {
    gun_s: f64,
    device_s: f64,
}

#[derive(Default)]
pub(super) struct Timing {
    /// It holds for a whole spray.
    anchor: Option<Anchor>,
    last_sound_s: f64,
    now_s: f64,
    /// The longest recent frame, fading with time.
    frame_s: f64,
    speed: f64,
}

impl Timing {
    /// `now_s` is on the gun's clock, which runs at `speed`.
    pub fn begin_frame(&mut self, now_s: f64, real_s: f64, speed: f64) {
        if speed != self.speed || now_s <= self.now_s || now_s > self.last_sound_s + SILENCE_S * speed {
            self.anchor = None;
        }
        self.now_s = now_s;
        self.speed = speed;
        self.frame_s = real_s.min(LONGEST_FRAME_S).max(self.frame_s * (-real_s).exp());
    }

    /// Turns a time on the gun's clock into one on the device's, which now says `device_s` and moves by `step_s`.
    pub fn heard_at(&mut self, gun_s: f64, device_s: f64, step_s: f64) -> f64 {
        let heard_s = |anchor: Anchor| anchor.device_s + (gun_s - anchor.gun_s) / self.speed;
        let holds = |anchor: &Anchor| (device_s..device_s + LONGEST_WAIT_S).contains(&heard_s(*anchor));
        let afresh = Anchor { gun_s: self.now_s, device_s: device_s + FRAME_MARGIN * self.frame_s + step_s };
        let anchor = self.anchor.filter(holds).unwrap_or(afresh);
        self.anchor = Some(anchor);
        self.last_sound_s = gun_s;
        heard_s(anchor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shots_are_spaced_true_to_a_millisecond_at_any_frame_rate() {
        let (interval_s, step_s) = (60.0 / 900.0, 512.0 / 48_000.0);
        for frames_s in [&[1.0 / 7.0][..], &[1.0 / 20.0], &[1.0 / 60.0], &[1.0 / 144.0], &[0.031, 0.004, 0.017]] {
            let (mut timing, mut now_s, mut first_s, mut heard_s) = (Timing::default(), 0.0, None, Vec::new());
            for &frame_s in frames_s.iter().cycle() {
                now_s += frame_s;
                // The device asks for a whole buffer at a time.
                let device_s = f64::ceil(now_s / step_s) * step_s;
                timing.begin_frame(now_s, frame_s, 1.0);
                if now_s < 0.2 {
                    continue;
                }
                let first_s = *first_s.get_or_insert(now_s);
                let due_s = |fired: usize| first_s + fired as f64 * interval_s;
                while due_s(heard_s.len()) <= now_s {
                    let at_s = timing.heard_at(due_s(heard_s.len()), device_s, step_s);
                    assert!(at_s >= device_s, "{frames_s:?}: a sound is asked for too late");
                    heard_s.push(at_s);
                }
                if heard_s.len() >= 30 {
                    break;
                }
            }
            assert!(heard_s.windows(2).all(|pair| (pair[1] - pair[0] - interval_s).abs() < 0.001), "{frames_s:?}");
        }
    }
}
