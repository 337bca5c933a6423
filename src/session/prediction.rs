//! The overlay's pattern: the live gun run ahead with a still hand.

use crate::sim::{
    Angles, GameInput, Gun, Input, PatternMode, Point, Projection, Shot, SprayRng,
    pattern::{MANY_PATHS, Pattern, Projector},
};

/// The paths of `many` stop at this length. Longer ones take more than a frame to redraw, and show nothing new.
const MAX_PATH_SHOTS: u32 = 200;

#[derive(Clone, Debug, Default)]
pub(crate) struct Prediction {
    pub mode: PatternMode,
    pub pattern: Pattern,
    /// Rises whenever the pattern changes.
    pub revision: u64,
    /// Pinned by a shot 1, instead of following the aim.
    anchored: bool,
    /// The aim and the eye that the pattern was last drawn from while following.
    followed: Option<(Angles, crate::sim::Eye)>,
}

impl Prediction {
    pub fn new(mode: PatternMode) -> Self {
        Self { mode, ..Self::default() }
    }

    fn run_ahead(&self, gun: &Gun, spray: u64) -> Pattern {
        let mut steady_fire = gun.run_ahead();
        steady_fire.hand = steady_fire.hand.wrapped();
        let projector = Projector::new(gun.pose(gun.now_s()).eye, Projection::Ray);
        let shots = if gun.is_mid_spray(gun.now_s()) { gun.ammo() } else { gun.loadout().magazine };
        let mut pattern = Pattern::trace(&steady_fire, projector, shots, self.mode);
        if self.mode == PatternMode::Many {
            let rngs = (0..MANY_PATHS).map(|path| SprayRng::seeded(gun.seed(), spray + u64::from(path)));
            pattern.add_paths(&steady_fire, projector, shots.min(MAX_PATH_SHOTS), rngs);
        }
        pattern
    }

    fn show(&mut self, pattern: Pattern) {
        self.pattern = pattern;
        self.revision += 1;
    }

    /// `gun` is about to fire shot 1.
    pub fn anchor(&mut self, gun: &Gun) {
        self.show(self.run_ahead(gun, gun.sprays() + 1));
        self.anchored = true;
    }

    /// Called after the gun has taken an input.
    pub fn note(&mut self, input: &Input, gun: &Gun) {
        use Input::*;
        match input {
            Stance(_) | Moving(_) | Distance(_) | Loadout(_) | Layers(_) | Ready(..) | Rep(..) | Clear | DrawsOf(_) => {
                self.redraw(gun)
            }
            Game(GameInput::RecoilScale(_)) => self.redraw(gun),
            // Lowering the sights to look at a finished spray should not take its pattern away.
            Aimed(_) | Walk(..) => self.followed = None,
            Trigger(_) | Turn(..) | GlideBack(_) | Reload | NextFireMode | NoArmour(_) | Game(_) => {}
        }
    }

    /// After a change of set-up. In the middle of a spray, the markers of the shots already fired stay.
    pub fn redraw(&mut self, gun: &Gun) {
        self.followed = None;
        self.anchored = self.anchored && gun.is_mid_spray(gun.now_s());
        if self.anchored {
            let mut rest = self.run_ahead(gun, gun.sprays());
            let next = rest.marks.first().map_or(u32::MAX, |mark| mark.shot);
            rest.marks.splice(..0, self.pattern.marks.iter().take_while(|mark| mark.shot < next).copied());
            self.show(rest);
        }
    }

    /// Keeps an unanchored pattern on the aim.
    pub fn follow(&mut self, gun: &Gun) {
        let pose = gun.pose(gun.now_s());
        let current = Some((pose.aim, pose.eye));
        if !self.anchored && self.followed != current {
            self.followed = current;
            self.show(self.run_ahead(gun, gun.sprays() + 1));
        }
    }

    /// Where this shot's marker is on the wall.
    pub fn marker(&self, shot: &Shot) -> Option<Point> {
        self.pattern.marks.get(shot.discharge.number as usize - 1)?.spot.wall
    }
}
