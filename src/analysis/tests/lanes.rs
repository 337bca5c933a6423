//! Vectors give what the live gun's arithmetic does, on every instruction set that this machine has.

use proptest::{option::of as maybe, prelude::*, sample::select};

use super::{
    super::{
        hits::Trial,
        kill::{Duel, Opponent},
    },
    *,
};
use crate::sim::{
    Layers, Point, Zone,
    lanes::{InstructionSet, LaneJob, Lanes},
};

const SHOTS: u32 = 9;

fn any_scenario() -> impl Strategy<Value = Scenario> {
    let bursts = maybe((1..5_u32, 0.0..0.8).prop_map(|(shots, pause_s)| Bursts { shots, pause_s }));
    let off = prop::sample::subsequence(vec![Layer::Recovery, Layer::Drop], 0..=2);
    let view = (1.0..40.0, select(&Projection::ALL[..]), any::<bool>(), off);
    (any_build(), view, bursts, select(&[0.0, 0.2, 1.0][..]), any::<u64>()).prop_map(
        |(build, (distance_m, projection, aimed, off), bursts, hand_error, seed)| {
            let conditions = Conditions { aimed, layers: Layers::without(&off), ..Conditions::default() };
            Scenario { projection, seed, bursts, hand_error, ..Scenario::new(build, conditions, distance_m) }
        },
    )
}

/// Each shot's impacts, fired by the gun that patterns use. Only the hand comes from the trial.
fn by_the_scalar_gun(scenario: &Scenario, trial: &Trial, run: u64) -> Vec<Vec<Option<Point>>> {
    let hands = trial.volley.run(run).map(|(_, hand)| hand);
    scenario.run(run).zip(hands).map(|(shot, hand)| scenario.target().impacts(&shot, hand)).collect()
}

/// Every impact of a run in each lane, from this run on.
struct Impacts<'a>(&'a Trial<'a>, u64);

impl LaneJob for Impacts<'_> {
    type Output = Vec<Vec<Option<Point>>>;

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) -> Self::Output {
        let Self(Trial { volley, target }, first) = self;
        let mut shooter = volley.shooter::<L>(zero.count_from(first));
        let mut by_lane = vec![Vec::new(); L::COUNT];
        for cue in &volley.cues {
            let (shot, hand) = volley.fire(&mut shooter, cue);
            target.strike(&shot, hand, |impact| {
                for (lane, impacts) in by_lane.iter_mut().enumerate() {
                    impacts.push(Point::new(impact.x_m.as_slice()[lane], impact.y_m.as_slice()[lane]).on_wall());
                }
            });
        }
        by_lane
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn lanes_give_the_scalar_guns_impacts_hits_and_kills(
        scenario in any_scenario(),
        compensation in select(&[0.0, 0.8, 1.0][..]),
        first in 1..1_000_000_000_000_u64,
        count in 1..20_u64,
    ) {
        let trial = Trial::new(&scenario, SHOTS, compensation);
        let duel = Duel::new(&scenario, compensation, Opponent { health: 70.0, head_share: 0.0 });
        let fired: Vec<_> = (first..first + count.max(8)).map(|run| by_the_scalar_gun(&scenario, &trial, run)).collect();
        let counted = &fired[..count as usize];

        let in_zone = |impacts: &[Option<Point>], zone| impacts.iter().filter(|at| Zone::of(**at) == zone).count() as u32;
        let pellets = count as f64 * f64::from(scenario.loadout.pellet_count());
        let share = |shot: usize, zone| f64::from(counted.iter().map(|run| in_zone(&run[shot], zone)).sum::<u32>()) / pellets;
        let chances: Vec<_> = (0..SHOTS as usize).map(|shot| (share(shot, Zone::Body), share(shot, Zone::Head))).collect();
        let damage = scenario.hit_damage().unwrap();
        let killing_shot = |run: &Vec<Vec<Option<Point>>>| {
            (0..run.len()).find(|&last| {
                let so_far = run[..=last].concat();
                damage.of(in_zone(&so_far, Zone::Body).into(), in_zone(&so_far, Zone::Head).into()) >= 70.0
            })
        };
        let mut kills = vec![0; SHOTS as usize];
        for shot in counted.iter().filter_map(killing_shot) {
            kills[shot] += 1;
        }

        for &set in InstructionSet::available() {
            for (lane, run) in set.run(Impacts(&trial, first)).iter().zip(&fired) {
                prop_assert_eq!(lane, &run.concat(), "{}", set.id());
            }
            let hits = trial.count_on(set, first..first + count).chances(&scenario);
            prop_assert_eq!(&hits.iter().map(|hit| (hit.body, hit.head)).collect::<Vec<_>>(), &chances, "{}", set.id());
            let Some(duel) = &duel else { continue };
            let counted = duel.count_on(set, first..first + count);
            let in_first_magazine = SHOTS.min(scenario.loadout.magazine) as usize;
            let early = counted.at_shot.iter().copied().chain(std::iter::repeat(0)).take(in_first_magazine);
            prop_assert_eq!(&early.collect::<Vec<_>>(), &kills[..in_first_magazine], "{}", set.id());
            prop_assert_eq!(counted, duel.count_on(InstructionSet::available()[0], first..first + count), "{}", set.id());
        }
    }
}
