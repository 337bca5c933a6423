//! One rep of a drill: the figures before the wall, how they move, and what the shooter has to do.
//!
//! A figure's place follows from the rep's seed and the gun's clock alone, so it is the same at any frame rate.

use serde::{Deserialize, Serialize};

use super::{Point, Stream, Zone, target::HEAD};
use crate::{
    store::{Check, Span, bounded, checked},
    weapon::{
        FireMode, Loadout,
        units::{Fraction, Rounds},
    },
};

pub(crate) const MAX_FIGURES: usize = 5;
/// A strafing figure repeats its path after this many turns. It is even, so that the path goes on to the other side.
const TURNS: usize = 64;
/// It turns somewhere between this share of its reach and all of it.
const NEAREST_TURN: f64 = 0.3;

bounded! {
    /// Metres to the right of the bullseye.
    Aside(f64): -20.0, 20.0;
    /// A figure's speed, or how far it goes.
    Stride(f64): 0.1, 10.0;
    /// Fewer shots than three say nothing about control.
    SprayShots(u32): 3.0, 10_000.0;
}

/// As a drill's file has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rep {
    pub task: Task,
    /// A whole magazine, unless it says.
    pub shots: Option<SprayShots>,
    pub aim_at: AimAt,
    #[serde(deserialize_with = "checked")]
    pub figures_m: Vec<Aside>,
    pub strafe: Option<Strafe>,
    /// How plainly the guide is drawn.
    pub guide: Fraction,
}

impl Default for Rep {
    fn default() -> Self {
        let figures_m = vec![Aside(0.0)];
        Self { task: Task::Hold, shots: None, aim_at: AimAt::Chest, figures_m, strafe: None, guide: Fraction(1.0) }
    }
}

impl Check for Vec<Aside> {
    fn check(&self) -> Result<(), String> {
        match self.len() {
            1..=MAX_FIGURES => Ok(()),
            count => Err(format!("must have 1 to {MAX_FIGURES} figures, not {count}")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Task {
    /// One spray, held on the mark.
    Hold,
    /// Bursts of this many shots, with a pause for the weapon to settle.
    Bursts(Span<SprayShots>),
    /// Each figure falls at this many hits, all in one spray.
    Drop(Rounds),
    /// One spray, with as many hits as can be.
    Track,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum AimAt {
    Chest,
    Head,
}

/// Running from side to side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Strafe {
    pub speed_m_s: Stride,
    pub reach_m: Stride,
}

impl Strafe {
    /// How far it is from its place. It runs out to a random distance, turns, and does the same on the other side.
    fn offset_m(self, seed: u64, elapsed_s: f64) -> f64 {
        let mut draws = Stream::new(seed);
        let mut side = if draws.uniform() < 0.5 { -1.0 } else { 1.0 };
        let turns_m = [(); TURNS].map(|()| self.reach_m.0 * (NEAREST_TURN + (1.0 - NEAREST_TURN) * draws.uniform()));
        let mut run_m = (self.speed_m_s.0 * elapsed_s.max(0.0)) % (2.0 * turns_m.iter().sum::<f64>());
        for turn_m in turns_m {
            if run_m <= 2.0 * turn_m {
                return side * (turn_m - (run_m - turn_m).abs());
            }
            run_m -= 2.0 * turn_m;
            side = -side;
        }
        0.0
    }
}

impl Rep {
    pub fn shots_of(&self, loadout: &Loadout) -> u32 {
        self.shots.map_or(loadout.magazine, |shots| shots.0.min(loadout.magazine))
    }

    /// Every rep is fired in the fastest mode that the weapon has.
    pub fn fire_mode(loadout: &Loadout) -> FireMode {
        let shots_a_pull = |mode: &FireMode| match *mode {
            FireMode::Auto => u32::MAX,
            FireMode::Burst(shots) => shots,
            FireMode::Single => 0,
        };
        loadout.fire_modes.iter().copied().max_by_key(shots_a_pull).unwrap_or(FireMode::Auto)
    }
}

/// A rep on a gun. A recording begins before its first shot, and so holds none of its progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LiveRep {
    pub rep: Rep,
    /// Of the figures' motion.
    pub seed: u64,
    pub began_s: f64,
    #[serde(skip)]
    pub fired: u32,
    /// When the weapon will have settled from the last shot of a burst.
    #[serde(skip)]
    pub settles_s: f64,
    #[serde(skip)]
    hits: [u32; MAX_FIGURES],
    #[serde(skip)]
    pub fell_s: [Option<f64>; MAX_FIGURES],
}

impl LiveRep {
    pub(super) fn new(rep: Rep, seed: u64, began_s: f64) -> Self {
        Self { rep, seed, began_s, fired: 0, settles_s: 0.0, hits: [0; MAX_FIGURES], fell_s: [None; MAX_FIGURES] }
    }

    /// How far to the right of the bullseye a figure is. It stops where it falls.
    pub fn place_m(&self, figure: usize, time_s: f64) -> Option<f64> {
        let home_m = self.rep.figures_m.get(figure)?.0;
        let elapsed_s = self.fell_s[figure].unwrap_or(time_s) - self.began_s;
        let seed = self.seed.wrapping_mul(MAX_FIGURES as u64).wrapping_add(figure as u64);
        Some(home_m + self.rep.strafe.map_or(0.0, |strafe| strafe.offset_m(seed, elapsed_s)))
    }

    pub fn lineup(&self, time_s: f64) -> Lineup {
        let standing_m = std::array::from_fn(|figure| self.place_m(figure, time_s).filter(|_| self.stands(figure)));
        let next = (0..self.rep.figures_m.len()).find(|figure| self.stands(*figure));
        let x_m = self.place_m(next.unwrap_or(self.rep.figures_m.len() - 1), time_s).unwrap_or_default();
        let y_m = if self.rep.aim_at == AimAt::Head { HEAD.bottom_m.midpoint(HEAD.top_m) } else { 0.0 };
        Lineup { standing_m, mark: Point::new(x_m, y_m) }
    }

    fn stands(&self, figure: usize) -> bool {
        self.fell_s[figure].is_none()
    }

    pub fn all_are_down(&self) -> bool {
        !(0..self.rep.figures_m.len()).any(|figure| self.stands(figure))
    }

    /// Tells whether the figure falls.
    pub(super) fn take_hit(&mut self, figure: usize, time_s: f64) -> bool {
        self.hits[figure] += 1;
        let falls = matches!(self.rep.task, Task::Drop(hits) if self.hits[figure] >= hits.0);
        self.fell_s[figure] = falls.then_some(time_s);
        falls
    }
}

/// The figures at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lineup {
    /// How far to the right of the bullseye each one that stands is.
    standing_m: [Option<f64>; MAX_FIGURES],
    /// The point to aim at, on the first of them.
    pub mark: Point,
}

/// Where a bullet or a pellet met a figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Strike {
    pub figure: usize,
    pub zone: Zone,
    /// From the figure's chest.
    pub point: Point,
}

impl Lineup {
    /// Outside a drill.
    pub const ONE_AT_THE_BULLSEYE: Self = Self { standing_m: [Some(0.0), None, None, None, None], mark: Point::ZERO };

    pub fn strike(&self, impact: Option<Point>) -> Option<Strike> {
        self.standing_m.iter().enumerate().find_map(|(figure, x_m)| {
            let point = impact? - Point::new((*x_m)?, 0.0);
            Some(Strike { figure, zone: Zone::of(Some(point)), point }).filter(|strike| strike.zone != Zone::Miss)
        })
    }

    pub fn zone(&self, impact: Option<Point>) -> Zone {
        self.strike(impact).map_or(Zone::Miss, |strike| strike.zone)
    }
}

/// What a shot in a rep met, and did.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct InRep {
    pub lineup: Lineup,
    pub drops_figure: bool,
    /// For the first shot of a burst: how much longer the weapon needed to settle.
    pub early_s: f64,
}
