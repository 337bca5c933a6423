//! The band: how far to the left and to the right the kick sum could be at each shot.

use super::{Angles, Beat, INSTANT_S, Rules, Spring, SteadyFire, recovery::KickSum};
use crate::weapon::loadout::{Punch, Recovery};

/// The least and the greatest yaw, for each shot.
type Edges = Vec<(f64, f64)>;

impl SteadyFire<'_> {
    /// For each of the coming shots, the least and the greatest yaw that it could carry.
    pub fn band(&self, shots: u32) -> Edges {
        let beats: Vec<Beat> = self.beats().take(shots as usize).collect();
        let follow = self.rules.loadout.recoil.camera_follow;
        let run = &self.spray_state.run;
        let mut start = run.kick;
        let mut handed = (run.handed.yaw_deg, run.handed.yaw_deg);
        let mut band = Vec::with_capacity(beats.len());
        for spray in beats.chunk_by(|_, next| !next.hands_over) {
            // One shot more, to see what the hand takes over when the next spray begins.
            let end = beats.len().min(band.len() + spray.len() + 1);
            let edges = self.rules.edges(start, &beats[band.len()..end]);
            band.extend(edges[..spray.len()].iter().map(|(left, right)| (handed.0 + left, handed.1 + right)));
            if let Some((left, right)) = edges.get(spray.len()) {
                handed = (handed.0 + follow * left, handed.1 + follow * right);
            }
            start = KickSum::ZERO;
        }
        band
    }
}

impl Rules<'_> {
    /// `beats` is not empty.
    fn edges(&self, start: KickSum, beats: &[Beat]) -> Edges {
        match self.recovery {
            Recovery::Spring { stiffness, damping } => self.spring_edges(Spring { stiffness, damping }, start, beats),
            Recovery::Punch(punch) => self.punch_edges(punch, start, beats),
            _ => self.summed_edges(start, beats),
        }
    }

    fn limited_edges(&self, left_deg: f64, right_deg: f64) -> (f64, f64) {
        let limited = |yaw_deg| self.limited(Angles::new(yaw_deg, 0.0)).yaw_deg;
        (limited(left_deg), limited(right_deg))
    }

    /// A spring is linear, so each earlier kick adds its reach times the spring's response since. That response is
    /// positive in the first half of each swing. In the second half it is negative, which swaps the two sides.
    fn spring_edges(&self, spring: Spring, start: KickSum, beats: &[Beat]) -> Edges {
        let swing_s = spring.swing_s();
        let phase_s = |beat: &Beat| (beat.time_s - beats[0].time_s) % swing_s;
        let mut earlier = KicksByPhase::new(self.recovery, beats.iter().map(phase_s).collect());
        let edges = beats.iter().map(|beat| {
            let (now_s, half_s) = (phase_s(beat), swing_s / 2.0);
            let below = |phase_s| earlier.below(phase_s, beat.time_s);
            let all = below(f64::INFINITY);
            let swapped = if now_s < half_s {
                below(now_s + half_s) - below(now_s)
            } else {
                all - (below(now_s) - below(now_s - half_s))
            };
            let leftover_deg = start.carried_to(self.recovery, beat.time_s).at.yaw_deg;
            let swap_deg = swapped.pitch_deg - swapped.yaw_deg;
            let (left_deg, right_deg) = self.reach(beat).yaw_deg;
            earlier.add(now_s, beat.time_s, Angles::new(left_deg, right_deg) * self.launch);
            self.limited_edges(leftover_deg + all.yaw_deg + swap_deg, leftover_deg + all.pitch_deg - swap_deg)
        });
        edges.collect()
    }

    /// A punch is not linear, but its steady pull toward zero never drives two paths apart. So no path strays further
    /// from the nominal one than it would without that pull. With fixed kicks, both edges are the nominal path.
    fn punch_edges(&self, punch: Punch, mut nominal: KickSum, beats: &[Beat]) -> Edges {
        let without_pull = Recovery::Punch(Punch { deg_per_s: 0.0, ..punch });
        let mut stray = KickSum::ZERO;
        let edges = beats.iter().map(|beat| {
            let stray_deg =
                stray.push(without_pull, beat.time_s, Angles::new(self.launch * self.reach(beat).stray, 0.0));
            let middle = nominal.push(self.recovery, beat.time_s, self.nominal_kick(beat) * self.launch);
            self.limited_edges(middle.yaw_deg - stray_deg.yaw_deg, middle.yaw_deg + stray_deg.yaw_deg)
        });
        edges.collect()
    }

    /// Each edge is the running sum of the reaches to its side.
    fn summed_edges(&self, start: KickSum, beats: &[Beat]) -> Edges {
        let leftover = start.carried_to(self.recovery, beats[0].time_s).at;
        let (mut left, mut right, mut longest_deg) = (leftover.yaw_deg, leftover.yaw_deg, leftover.length());
        let mut edges = vec![(left, right)];
        for (beat, next) in beats.iter().zip(&beats[1..]) {
            let reach = self.reach(beat);
            (left, right) = self.limited_edges(left + reach.yaw_deg.0, right + reach.yaw_deg.1);
            longest_deg += reach.longest;
            let gap_s = next.time_s - beat.time_s;
            let recovering_s = gap_s - self.loadout.recoil.delay_s;
            if self.recovery.returns() && recovering_s > INSTANT_S {
                // Recovery can only lead toward zero, so the band is widened to zero. A pause also narrows it, by as
                // much as the longest possible kick sum recovers.
                let is_pause = gap_s > self.loadout.interval_s + INSTANT_S;
                let share = if is_pause { self.recovery.share_left(longest_deg, recovering_s) } else { 1.0 };
                (left, right, longest_deg) = ((left * share).min(0.0), (right * share).max(0.0), longest_deg * share);
            }
            edges.push((left, right));
        }
        edges
    }
}

/// The motions that kicks have given a spring, summed by where in its swing each came. It is a Fenwick tree, so that a
/// spring that never comes to rest costs `log n` a shot and not `n`.
///
/// A spring treats both axes alike, so each motion holds the left reaches as its yaw and the right ones as its pitch.
struct KicksByPhase {
    spring: Recovery,
    /// Of every kick that will be added, in rising order.
    phases_s: Vec<f64>,
    /// Entry `i` sums the kicks of the ranks from `i & (i + 1)` to `i`.
    sums: Vec<KickSum>,
}

impl KicksByPhase {
    fn new(spring: Recovery, mut phases_s: Vec<f64>) -> Self {
        phases_s.sort_by(f64::total_cmp);
        Self { spring, sums: vec![KickSum::ZERO; phases_s.len()], phases_s }
    }

    fn rank(&self, phase_s: f64) -> usize {
        self.phases_s.partition_point(|other_s| *other_s < phase_s)
    }

    fn add(&mut self, phase_s: f64, time_s: f64, velocity: Angles) {
        let mut index = self.rank(phase_s);
        while let Some(sum) = self.sums.get_mut(index) {
            sum.push(self.spring, time_s, velocity);
            index |= index + 1;
        }
    }

    /// Where the kicks of a phase below this one have together brought the spring by this time.
    fn below(&self, phase_s: f64, time_s: f64) -> Angles {
        let mut total = Angles::ZERO;
        let mut end = self.rank(phase_s);
        while end > 0 {
            total += self.sums[end - 1].carried_to(self.spring, time_s).at;
            end &= end - 1;
        }
        total
    }
}
