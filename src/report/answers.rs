//! The columns of each answer. Scripts depend on the keys: add to them, and rename none.

use std::io::{self, Write};

use super::rows::{Cell, Column, Rows, cells};
use crate::{
    analysis::{
        Scenario,
        history::Attempt,
        hits::Chance,
        kill::{T100, table::KillTime},
        stats::AxisStats,
    },
    sim::{
        PatternMode, Point,
        pattern::{Mark, Pattern},
    },
};

pub(crate) fn x_m(point: Option<Point>) -> Option<f64> {
    point.map(|point| point.x_m)
}

pub(crate) fn y_m(point: Option<Point>) -> Option<f64> {
    point.map(|point| point.y_m)
}

pub(crate) const PATTERN: [Column; 14] = [
    Column("path", "path", 0),
    Column("shot", "shot", 0),
    Column("time_s", "time s", 3),
    Column("yaw_deg", "yaw °", 3),
    Column("pitch_deg", "pitch °", 3),
    Column("x_m", "x m", 3),
    Column("y_m", "y m", 3),
    Column("yaw_min_deg", "left °", 2),
    Column("yaw_max_deg", "right °", 2),
    Column("x_min_m", "left m", 2),
    Column("x_max_m", "right m", 2),
    Column("kick_multiplier", "kick ×", 2),
    Column("spread_deg", "spread °", 2),
    Column("spread_m", "spread m", 3),
];

/// Writes the rows of [`PATTERN`] for a scenario: one path, or `paths` of them in the mode `many`.
pub(crate) fn write_pattern(
    rows: &mut Rows<impl Write>,
    scenario: &Scenario,
    shots: u32,
    mode: PatternMode,
    paths: u32,
) -> io::Result<()> {
    write_pattern_with_progress(rows, scenario, shots, mode, paths, || {})
}

/// [`write_pattern`], with a call after each path.
pub(crate) fn write_pattern_with_progress(
    rows: &mut Rows<impl Write>,
    scenario: &Scenario,
    shots: u32,
    mode: PatternMode,
    paths: u32,
    on_path: impl Fn(),
) -> io::Result<()> {
    let (paths, mode) = if mode == PatternMode::Many { (paths, PatternMode::Random) } else { (1, mode) };
    rows.lead_with(scenario);
    for path in 1..=paths {
        for mark in &Pattern::of_run(scenario, path.into(), shots, mode).marks {
            rows.row(&pattern(path, mark))?;
        }
        on_path();
    }
    Ok(())
}

fn pattern(path: u32, mark: &Mark) -> [Cell; 14] {
    cells![
        path,
        mark.shot,
        mark.time_s,
        mark.spot.angles.yaw_deg,
        mark.spot.angles.pitch_deg,
        x_m(mark.spot.wall),
        y_m(mark.spot.wall),
        mark.left.angles.yaw_deg,
        mark.right.angles.yaw_deg,
        x_m(mark.left.wall),
        x_m(mark.right.wall),
        mark.multiplier,
        mark.spread_deg,
        mark.spread_m,
    ]
}

pub(crate) const STATS: [Column; 13] = [
    Column("shot", "shot", 0),
    Column("yaw_mean_deg", "yaw °", 3),
    Column("yaw_var", "var °²", 4),
    Column("yaw_p10_deg", "p10 °", 3),
    Column("yaw_p90_deg", "p90 °", 3),
    Column("pitch_mean_deg", "pitch °", 3),
    Column("pitch_var", "var °²", 4),
    Column("pitch_p10_deg", "p10 °", 3),
    Column("pitch_p90_deg", "p90 °", 3),
    Column("kick_yaw_mean_deg", "kick yaw °", 3),
    Column("kick_yaw_var", "var °²", 4),
    Column("kick_pitch_mean_deg", "kick pitch °", 3),
    Column("kick_pitch_var", "var °²", 4),
];

pub(crate) fn stats(shot: u32, axes: &[AxisStats; 2]) -> Vec<Cell> {
    let aims = axes.iter().flat_map(|axis| cells![axis.aim.mean, axis.aim.variance(), axis.p10_deg, axis.p90_deg]);
    let kicks = axes.iter().flat_map(|axis| cells![axis.kick.mean, axis.kick.variance()]);
    cells![shot].into_iter().chain(aims).chain(kicks).collect()
}

pub(crate) const HITS: [Column; 4] = [
    Column("shot", "shot", 0),
    Column("p_body", "p(body)", 4),
    Column("p_head", "p(head)", 4),
    Column("damage_mean", "mean damage", 2),
];

pub(crate) fn hits(shot: u32, chance: &Chance) -> [Cell; 4] {
    cells![shot, chance.body, chance.head, chance.damage]
}

pub(crate) const TTK: [Column; 7] = [
    Column("damage", "damage", 2),
    Column("shots_to_kill", "shots to kill", 2),
    Column("ttk_s", "ideal s", 3),
    Column("t100_median_s", "T100 median s", 3),
    Column("t100_mean_s", "T100 mean s", 3),
    Column("finished", "finished", 4),
    Column("expected_s", "expected s", 3),
];

pub(crate) fn ttk(scenario: &Scenario, time: KillTime, t100: T100) -> [Cell; 7] {
    let hit = scenario.hit_damage();
    // Only a share of headshots makes a fraction.
    let shots = |shots: f64| if shots.fract() == 0.0 { Cell::Count(shots as u64) } else { shots.into() };
    cells![
        hit.map(|hit| hit.body * f64::from(scenario.loadout.pellet_count())),
        time.ideal.map(|ideal| shots(ideal.shots)),
        time.ideal.map(|ideal| ideal.time_s),
        t100.median_s,
        t100.mean_s,
        hit.map(|_| t100.finished),
        time.expected.map(|expected| expected.time_s),
    ]
}

pub(crate) const HISTORY: [Column; 10] = [
    Column("unix_time_s", "", 0),
    Column("loadout", "", 0),
    Column("stance", "", 0),
    Column("distance_m", "", 0),
    Column("speed", "", 0),
    Column("shots", "", 0),
    Column("pellets", "", 0),
    Column("hits", "", 0),
    Column("group_m", "", 0),
    Column("score", "", 0),
];

pub(crate) fn history(attempt: &Attempt) -> [Cell; 10] {
    let Attempt { unix_time_s, stance, distance_m, speed, shots, pellets, hits, group_m, score, .. } = *attempt;
    cells![
        unix_time_s,
        attempt.loadout.as_str(),
        stance.id(),
        distance_m.0,
        speed.0,
        shots,
        pellets,
        hits,
        group_m.0,
        score.0
    ]
}
